//! Shrinks one page by trying other widths and orders. The budget is counted in work and never in
//! time, so the result is the same on every machine.

use super::Page;
use super::bin::{Bin, Cell};
use crate::graphics::atlas::{Effort, Settings};
use rayon::prelude::*;
use std::cmp::Reverse;

/// Trials that run side by side between two looks at the budget.
const BATCH: usize = 8;
/// How many ways [`sort`] knows.
const ORDERS: usize = 4;

pub fn tallest_first(cells: &mut [Cell], rotate: bool) {
    sort(cells, 0, rotate);
}

fn sort(cells: &mut [Cell], order: usize, rotate: bool) {
    cells.sort_unstable_by_key(|cell| {
        let (width, height) = (cell.width, cell.height);
        let (width, height) = if rotate { (width.max(height), width.min(height)) } else { (width, height) };
        let key = [(height, width), (width * height, height), (width + height, height), (width, height)][order];
        (Reverse(key), cell.index)
    });
}

fn page_size(bin: &Bin, settings: &Settings) -> (u32, u32) {
    let side = |edge: u32| if settings.pot { edge.next_power_of_two() } else { edge };
    (side(bin.extent.0 - settings.padding), side(bin.extent.1 - settings.padding))
}

/// Lower is better. Between pages of nearly the same area, the best effort takes the narrower, which
/// compresses better because more rows lie within deflate's reach. Otherwise the squarer wins.
fn cost(bin: &Bin, settings: &Settings) -> u64 {
    let (width, height) = page_size(bin, settings);
    // Sixteen to a doubling, without floats, which differ between machines.
    let log = |side: u32| u64::from(u128::from(side).pow(8).ilog2()) * 2;
    let surcharge = match settings.effort {
        Effort::Best if !settings.pot => log(width) * 2,
        _ => log(width).abs_diff(log(height)),
    };
    u64::from(width * height) * (10_000 + surcharge)
}

/// The smallest page found for `cells`, which `first` already holds.
pub fn tighten(first: Bin, cells: Vec<Cell>, settings: &Settings) -> Page {
    let orders: [Vec<Cell>; ORDERS] = std::array::from_fn(|order| {
        let mut sorted = cells.clone();
        sort(&mut sorted, order, settings.rotate);
        sorted
    });
    let widths = widths(&cells, settings);
    let trials: Vec<_> = widths.iter().flat_map(|&width| orders.iter().map(move |order| (width, order))).collect();
    let run = |&(width, order): &(u32, &Vec<Cell>)| {
        let room = (width + settings.padding, settings.page_side() + settings.padding);
        let mut bin = Bin::new(room, order, settings.rotate);
        (order.iter().all(|cell| bin.insert(cell)), bin)
    };
    let work_a_cell = match settings.effort {
        Effort::Fast => 1_500,
        Effort::Best => 100_000,
    };
    let (mut best, mut work) = (first, 0);
    for batch in trials.chunks(BATCH) {
        for (whole, bin) in batch.par_iter().map(run).collect::<Vec<_>>() {
            work += bin.work;
            if whole && cost(&bin, settings) < cost(&best, settings) {
                best = bin;
            }
        }
        // Few cells leave few ways to fill a gap, so they get more trials each.
        if work > work_a_cell * cells.len().max(100) as u64 {
            break;
        }
    }
    Page { size: page_size(&best, settings), spots: best.spots }
}

/// Page widths worth a trial, ordered so that any first few are spread over the range.
fn widths(cells: &[Cell], settings: &Settings) -> Vec<u32> {
    let (side, area) = (settings.page_side(), super::area(cells));
    let needs = |cell: &Cell| if settings.rotate { cell.width.min(cell.height) } else { cell.width };
    let widest = cells.iter().map(needs).max().unwrap_or(0).saturating_sub(settings.padding);
    let least = widest.max((area / u64::from(side + settings.padding)) as u32).min(side);
    if settings.pot {
        return (0..=side.ilog2()).map(|power| 1 << power).filter(|&width| width >= least / 2).collect();
    }
    let square = area.isqrt() as u32;
    let low = least.max(square / if settings.effort == Effort::Best { 8 } else { 3 }).clamp(1, side);
    let count = (square * 3 / 2).clamp(low, side) - low + 1;
    let bits = count.next_power_of_two().ilog2();
    let spread = (0..1u32 << bits).map(|step| step.reverse_bits().checked_shr(32 - bits).unwrap_or(0));
    spread.filter(|&step| step < count).map(|step| low + step).collect()
}
