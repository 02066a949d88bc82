//! Decides which page each sprite goes on, and where.

mod bin;
mod search;

use super::settings::Settings;
use crate::base::progress::{Progress, Stage};
use crate::graphics::threads::Threads;
use anyhow::{Result, ensure};
use bin::{Bin, Cell, area};
use search::Page;
use std::cmp::Reverse;
use std::collections::HashSet;

/// Filling a page looks at every sprite that is still waiting, so the number of pages bounds the time.
const MAX_PAGES: usize = 200;

/// Cells that belong on one page.
type Group = Vec<Cell>;

/// Lays out sprites of `sizes`, each of which fits a page. Each list of indices in `together`
/// shares a page if one can hold it.
pub fn arrange(
    sizes: &[(u32, u32)],
    together: Vec<Vec<usize>>,
    settings: &Settings,
    threads: Threads,
    progress: Progress,
) -> Result<Vec<Page>> {
    let margin = 2 * settings.extrude + settings.padding;
    let cell = |(index, size): (usize, &(u32, u32))| Cell { index, width: size.0 + margin, height: size.1 + margin };
    let cells: Vec<Cell> = sizes.iter().enumerate().map(cell).collect();
    // The last row and column need no padding, so the room is that much larger than the page.
    let room = Room { side: settings.page_side() + settings.padding, rotate: settings.rotate };

    let mut waiting = room.groups(&cells, together);
    let mut bins = Vec::new();
    while !waiting.is_empty() {
        ensure!(
            bins.len() < MAX_PAGES,
            "the sprites need more than the limit of {MAX_PAGES} pages; allow larger pages"
        );
        progress.go_on()?;
        bins.push(room.fill(&mut waiting, &cells));
    }

    let stage = Stage::start(progress, "arranging", bins.len());
    let tighten = |bin: Bin| {
        let own = bin.spots.iter().map(|spot| cells[spot.index]).collect();
        let page = search::tighten(bin, own, settings, threads);
        stage.advance(1);
        page
    };
    Ok(threads.map(bins, tighten))
}

/// The space on a page of the largest size.
struct Room {
    side: u32,
    rotate: bool,
}

impl Room {
    fn area(&self) -> u64 {
        u64::from(self.side).pow(2)
    }

    /// Joins the lists that share a cell. Groups with a large cell come first, and the rest stay in
    /// the order of their names, which gives every page a mix of sizes.
    fn groups(&self, cells: &[Cell], together: Vec<Vec<usize>>) -> Vec<Group> {
        let mut sets = Sets((0..cells.len()).collect());
        let mut areas: Vec<u64> = cells.iter().map(Cell::area).collect();
        for list in together {
            let mut roots: Vec<usize> = list.into_iter().map(|index| sets.root(index)).collect();
            roots.sort_unstable();
            roots.dedup();
            let joined = roots.iter().map(|&root| areas[root]).sum();
            if joined <= self.area() {
                for &root in &roots {
                    sets.0[root] = roots[0];
                }
                areas[roots[0]] = joined;
            }
        }
        let mut groups = vec![Group::new(); cells.len()];
        for cell in cells {
            groups[sets.root(cell.index)].push(*cell);
        }
        groups.retain(|group| !group.is_empty());
        for group in &mut groups {
            search::tallest_first(group, self.rotate);
        }
        let large = |group: &Group| group.iter().map(Cell::area).max().filter(|&area| area > self.area() / 64);
        groups.sort_by_cached_key(|group| Reverse(large(group)));
        groups
    }

    /// Moves at least one cell from `waiting` to a new page.
    fn fill(&self, waiting: &mut Vec<Group>, all: &[Cell]) -> Bin {
        let mut total = 0;
        let fitting = waiting.iter().take_while(|group| {
            total += area(group);
            total <= self.area()
        });
        let mut chosen: Vec<Group> = waiting.drain(..fitting.count()).collect();
        let mut bin = loop {
            let mut cells = chosen.concat();
            search::tallest_first(&mut cells, self.rotate);
            let mut bin = Bin::new((self.side, self.side), all, self.rotate);
            cells.retain(|cell| !bin.insert(cell));
            if cells.is_empty() {
                break bin;
            }
            if chosen.iter().all(|group| group.len() == 1) || chosen.len() == 1 {
                let left: HashSet<usize> = cells.iter().map(|cell| cell.index).collect();
                let left = chosen.concat().into_iter().filter(|cell| left.contains(&cell.index));
                waiting.splice(..0, left.map(|cell| vec![cell]));
                break bin;
            }
            // Give back whole groups, of at least the area that did not fit.
            let mut excess = area(&cells).max(self.area() / 100);
            while excess > 0
                && chosen.len() > 1
                && let Some(group) = chosen.pop()
            {
                excess = excess.saturating_sub(area(&group));
                waiting.insert(0, group);
            }
        };
        let mut spare = self.area() - bin.spots.iter().map(|spot| all[spot.index].area()).sum::<u64>();
        waiting.retain(|group| {
            let added = area(group) <= spare && add(&mut bin, group);
            spare -= if added { area(group) } else { 0 };
            !added
        });
        bin
    }
}

/// Places all of `group` or none of it.
fn add(bin: &mut Bin, group: &[Cell]) -> bool {
    if let [cell] = group {
        return bin.insert(cell);
    }
    let Some(mut trial) = bin.has_room(&group[0]).then(|| bin.clone()) else { return false };
    let fits = group.iter().all(|cell| trial.insert(cell));
    if fits {
        *bin = trial;
    }
    fits
}

/// Disjoint sets, as each member's parent.
struct Sets(Vec<usize>);

impl Sets {
    fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }
}
