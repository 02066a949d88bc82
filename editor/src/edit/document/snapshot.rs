//! One state of a level in the editor: the map, and what is selected on it.

use super::{Clip, Content, Undoable};
use crate::base::store;
use std::sync::Arc;
use tankyard_runtime::{Map, MapError, ParseError, Point, Rect, Spawn, SpawnKind, Terrain};

#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    map: Arc<Map>,
    selection: Option<Selection>,
}

/// A selection floats: it remembers what it covers, so moving it twice destroys nothing on the way.
#[derive(Clone, Debug, PartialEq)]
pub struct Selection {
    pub clip: Arc<Clip>,
    /// The clip's top left, in quarters.
    pub at: Point,
    /// The map without the clip.
    under: Arc<Map>,
}

impl Selection {
    /// Its bounding box, in quarters.
    pub fn area(&self) -> Rect {
        self.clip.bounds().moved(self.at)
    }

    pub fn contains(&self, quarter: Point) -> bool {
        self.clip.get(quarter - self.at).is_some()
    }

    /// A sentence about the spawns that the selection covers or leaves behind, if there are any.
    pub fn caution(&self) -> Option<String> {
        let name = |kinds: Vec<SpawnKind>| match kinds[..] {
            [] => None,
            [SpawnKind::Base] => Some("the base".to_owned()),
            [kind] => Some(format!("the {} spawn", kind.name())),
            _ => Some(format!("{} spawns", kinds.len())),
        };
        let spawns = || self.clip.spawns.iter().map(|(_, spawn)| (spawn.kind, spawn.area().moved(self.at)));
        let is_replaced = |old: &&Spawn| !spawns().any(|(kind, area)| kind == old.kind && area == old.area());
        let covered = self.under.spawns.iter().filter(|spawn| spawn.area().points().all(|at| self.contains(at)));
        if let Some(name) = name(covered.filter(is_replaced).map(|spawn| spawn.kind).collect()) {
            return Some(format!("Left here, the selection deletes {name}."));
        }
        let outside = spawns().filter(|&(_, area)| !self.under.terrain.bounds().encloses(area));
        Some(format!(
            "The selection is over the edge, and leaves {} behind on the map.",
            name(outside.map(|(kind, _)| kind).collect())?
        ))
    }
}

impl Snapshot {
    pub fn new(map: Map) -> Self {
        Self { map: Arc::new(map), selection: None }
    }

    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    /// The map, to change it. This ends the selection.
    pub fn map_mut(&mut self) -> &mut Map {
        self.selection = None;
        Arc::make_mut(&mut self.map)
    }

    pub fn selection(&self) -> Option<&Selection> {
        self.selection.as_ref()
    }

    /// Selects the quarters in `areas` and the spawns wholly on them; with no areas, nothing.
    pub fn select(&mut self, areas: &[Rect]) {
        let mut under = Map::clone(&self.map);
        self.selection = Clip::lift(&mut under, areas).map(|(clip, at)| Selection {
            clip: Arc::new(clip),
            at,
            under: Arc::new(under),
        });
    }

    /// Puts `clip` on the map with its top left at the quarter `at`, selected.
    pub fn paste(&mut self, clip: Clip, at: Point) {
        self.settle(Selection { clip: Arc::new(clip), at, under: self.map.clone() });
    }

    fn settle(&mut self, selection: Selection) {
        let mut map = Map::clone(&selection.under);
        selection.clip.put_keeping_spawns(&mut map, selection.at);
        (self.map, self.selection) = (Arc::new(map), Some(selection));
    }

    /// Moves the selection by `offset` quarters.
    pub fn move_selection(&mut self, offset: Point) {
        if let Some(selection) = self.selection.clone().filter(|_| offset != Point::default()) {
            self.settle(Selection { at: selection.at + offset, ..selection });
        }
    }

    /// Replaces the selection by `change` of it, about its middle and kept on the map where it fits.
    pub fn reshape_selection(&mut self, change: impl FnOnce(&Clip) -> Clip) {
        let Some(selection) = self.selection.clone() else { return };
        let clip = change(&selection.clip);
        let (old, new, bounds) = (selection.area(), clip.bounds(), self.map.terrain.bounds());
        let mut at = selection.at;
        if (old.w, old.h) != (new.w, new.h) {
            // In whole tiles, so that what was on the tile grid stays on it.
            at = at + Point::new((old.w - new.w) / 4, (old.h - new.h) / 4) * 2;
            at = Point::new(at.x.min(bounds.w - new.w).max(0), at.y.min(bounds.h - new.h).max(0));
        }
        self.settle(Selection { clip: Arc::new(clip), at, ..selection });
    }

    pub fn delete_selection(&mut self) {
        if let Some(selection) = self.selection.take() {
            self.map = selection.under;
        }
    }

    /// Changes the size in tiles. `anchor` is the side that stays put on each axis: 0 the start,
    /// 1 the middle, 2 the end. Spawns that would fall off are dropped.
    pub fn resize(&mut self, width: usize, height: usize, anchor: Point) -> Result<(), MapError> {
        let terrain = Terrain::new(width, height)?;
        let (old, new) = (self.map.terrain.bounds(), terrain.bounds());
        let offset = Point::new((new.w - old.w) / 2 * anchor.x / 2, (new.h - old.h) / 2 * anchor.y / 2) * 2;
        let map = self.map_mut();
        if let Some((clip, _)) = Clip::lift(map, &[old]) {
            map.terrain = terrain;
            clip.put(map, offset);
        }
        Ok(())
    }
}

fn map_bytes(map: &Arc<Map>, before: &Arc<Map>) -> usize {
    if Arc::ptr_eq(map, before) {
        return 0;
    }
    let texts = [&map.name, &map.author, &map.notes].into_iter().chain(&map.comments);
    let lists = size_of_val(&map.spawns[..]) + size_of_val(&map.waves[..]) + 32 * map.rules.iter().count();
    size_of::<Map>()
        + lists
        + texts.map(|text| size_of::<String>() + text.len()).sum::<usize>()
        + map.terrain.bytes_apart_from(&before.terrain)
}

impl Undoable for Snapshot {
    fn same_content(&self, other: &Self) -> bool {
        self.map == other.map
    }

    fn bytes_apart_from(&self, before: &Self) -> usize {
        let held = |selection: &Selection| selection.clip.bytes() + map_bytes(&selection.under, &self.map);
        // A selection made on the state before is charged here, since making it was no step.
        map_bytes(&self.map, &before.map) + self.selection.iter().chain(&before.selection).map(held).sum::<usize>()
    }
}

impl Content for Snapshot {
    fn parse(text: &str) -> Result<Self, ParseError> {
        Map::from_ron(text).map(Self::new)
    }

    fn text(&self) -> anyhow::Result<String> {
        store::map_text(&self.map)
    }
}
