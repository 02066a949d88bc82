//! Shrinks one page by trying other widths and orders. The budget is counted in work and never in
//! time, so the result is the same on every machine.

use super::Page;
use super::bin::{Bin, Cell};
use crate::atlas::{Effort, Settings};
use rayon::prelude::*;
use std::cmp::Reverse;

/// Trials that run side by side before the best of them becomes the one to beat.
const BATCH: usize = 8;

pub fn tallest_first(cells: &mut [Cell], rotate: bool) {
    sort(cells, 0, rotate);
}

const ORDERS: usize = 4;

fn sort(cells: &mut [Cell], order: usize, rotate: bool) {
    cells.sort_unstable_by_key(|cell| {
        let (width, height) = (cell.width, cell.height);
        let (width, height) = if rotate { (width.max(height), width.min(height)) } else { (width, height) };
        let key = [(height, width), (width * height, height), (width + height, height), (width, height)][order];
        (Reverse(key), cell.index)
    });
}

/// The size of the page that holds cells up to `extent`.
fn page_size(extent: (u32, u32), settings: &Settings) -> (u32, u32) {
    let side =
        |edge: u32| if settings.pot { (edge - settings.padding).next_power_of_two() } else { edge - settings.padding };
    (side(extent.0), side(extent.1))
}

/// The smallest page found for `cells`, which `first` already holds. `all` counts the cells of every page.
pub fn tighten(first: Bin, cells: Vec<Cell>, all: usize, settings: &Settings) -> Page {
    let cost = |bin: &Bin| {
        let (width, height) = page_size(bin.extent, settings);
        (width * height, width.max(height))
    };
    let orders: Vec<Vec<Cell>> = (0..ORDERS)
        .map(|order| {
            let mut sorted = cells.clone();
            sort(&mut sorted, order, settings.rotate);
            sorted
        })
        .collect();
    let widths = widths(&cells, settings);
    let budget = match settings.effort {
        Effort::Fast => 4_000 * cells.len() as u64,
        Effort::Best => 100_000 * cells.len() as u64,
    };
    let _ = all;
    let (mut best, mut work) = (first, 0);
    let trials: Vec<_> = widths.iter().flat_map(|&width| orders.iter().map(move |order| (width, order))).collect();
    for batch in trials.chunks(BATCH) {
        let run = |&(width, order): &(u32, &Vec<Cell>)| {
            let mut bin =
                Bin::new((width + settings.padding, settings.page_side() + settings.padding), order, settings.rotate);
            (order.iter().all(|cell| bin.insert(cell)), bin)
        };
        for (whole, bin) in batch.par_iter().map(run).collect::<Vec<_>>() {
            work += bin.work;
            if whole && cost(&bin) < cost(&best) {
                best = bin;
            }
        }
        if work > budget {
            break;
        }
    }
    Page { size: page_size(best.extent, settings), spots: best.spots }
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
    let low = least.max(square / 2).min(side);
    let count = (square * 3 / 2).clamp(low, side) - low + 1;
    let bits = count.next_power_of_two().ilog2();
    let spread = (0..1u32 << bits).map(|step| step.reverse_bits().checked_shr(32 - bits).unwrap_or(0));
    spread.filter(|&step| step < count).map(|step| low + step).collect()
}
