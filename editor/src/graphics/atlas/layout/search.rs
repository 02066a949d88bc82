//! Shrinks one page by trying other widths and orders. The budget is counted in work and never in
//! time, so the result is the same on every machine.

use super::bin::{Bin, Cell, Spot, area};
use crate::graphics::atlas::settings::{Effort, Settings};
use crate::graphics::threads::Threads;
use std::cmp::Reverse;

/// Trials that run side by side between two looks at the budget.
const BATCH: usize = 8;

pub struct Page {
    pub size: (u32, u32),
    /// The top left of each sprite's extrusion.
    pub spots: Vec<Spot>,
}

/// The measure by which the largest cells are placed first.
#[derive(Clone, Copy)]
enum Order {
    Height,
    Area,
    Perimeter,
    Width,
}

pub fn tallest_first(cells: &mut [Cell], rotate: bool) {
    sort(cells, Order::Height, rotate);
}

fn sort(cells: &mut [Cell], order: Order, rotate: bool) {
    cells.sort_unstable_by_key(|cell| {
        let (width, height) = (cell.width, cell.height);
        let (width, height) = if rotate { (width.max(height), width.min(height)) } else { (width, height) };
        let key = match order {
            Order::Height => (height, width),
            Order::Area => (width * height, height),
            Order::Perimeter => (width + height, height),
            Order::Width => (width, height),
        };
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
    // Sixteen times the base-2 logarithm. It avoids floats, whose logarithms differ between machines.
    let log = |side: u32| u64::from(u128::from(side).pow(8).ilog2()) * 2;
    let surcharge = match settings.effort {
        Effort::Best if !settings.pot => log(width) * 2,
        _ => log(width).abs_diff(log(height)),
    };
    u64::from(width * height) * (10_000 + surcharge)
}

/// The smallest page found for `cells`, which `first` already holds.
pub fn tighten(first: Bin, cells: Vec<Cell>, settings: &Settings, threads: Threads) -> Page {
    let orders = [Order::Height, Order::Area, Order::Perimeter, Order::Width].map(|order| {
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
    let work_per_cell = match settings.effort {
        Effort::Fast => 1_500,
        Effort::Best => 100_000,
    };
    let (mut best, mut work) = (first, 0);
    for batch in trials.chunks(BATCH) {
        for (all_fit, bin) in threads.map(batch, run) {
            work += bin.work;
            if all_fit && cost(&bin, settings) < cost(&best, settings) {
                best = bin;
            }
        }
        // Few cells leave few ways to fill a gap, so they get more trials each.
        if work > work_per_cell * cells.len().max(100) as u64 {
            break;
        }
    }
    Page { size: page_size(&best, settings), spots: best.spots }
}

/// Page widths worth a trial, ordered so that any first few are spread over the range.
fn widths(cells: &[Cell], settings: &Settings) -> Vec<u32> {
    let (side, area) = (settings.page_side(), area(cells));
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
