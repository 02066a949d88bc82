//! What every validator needs to know about a level, worked out once.

mod reach;
mod shots;

use super::areas::Areas;
use super::arrivals::Group;
use super::fix::Edit;
use super::grid::under;
use super::tunnel::{Digging, Tunnel};
use super::{Fix, Place};
use reach::Reach;
use std::cell::OnceCell;
use tankyard_runtime::tanks::{Field, Gun};
use tankyard_runtime::{Level, MAX_SEATS, Map, Point, Rules, Spawn, SpawnKind, Tile};

/// A player or enemy spawn that a tank can start from.
#[derive(Clone, Copy)]
pub struct Start {
    /// Its place among the spawns of its kind, from 0: for a player, the seat.
    pub number: usize,
    pub spawn: Spawn,
    pub area: usize,
}

impl Start {
    /// Such as `player 2 or 3`, or `None` if there are no `players`.
    pub fn any_of<'a>(players: impl Iterator<Item = &'a Self>) -> Option<String> {
        let numbers: Vec<_> = players.map(|player| (player.number + 1).to_string()).collect();
        (!numbers.is_empty()).then(|| format!("player {}", numbers.join(" or ")))
    }
}

pub struct Survey<'a> {
    pub map: &'a Map,
    pub rules: &'a Rules,
    pub digging: Digging,
    /// The field in which brick stands for whatever can be shot away, and steel for what cannot.
    pub field: Field,
    pub areas: Areas,
    /// Spawns in unbreakable walls are left out. They have their own error, and would only cause further ones.
    pub players: Vec<Start>,
    /// Empty if the level has no waves.
    pub enemies: Vec<Start>,
    pub place: Place,
    /// The gun that players start with.
    pub gun: Gun,
    pub enemies_shoot: bool,
    /// The waves' enemies, in one group or two.
    pub groups: Vec<Group>,
    pub reach: Reach,
    /// The areas that would be left with no terrain at all: only bases divide these.
    between_bases: OnceCell<Areas>,
}

impl<'a> Survey<'a> {
    pub fn new(level: &'a Level, place: Place) -> Self {
        let (map, rules) = (&level.map, &level.rules);
        let has_waves = map.enemy_count() > 0;
        let gun = Gun::of_player(rules.start_stars as u32, rules);
        let enemies_shoot = map.waves.iter().any(|wave| wave.count > 0 && Gun::of_enemy(wave.tank, rules).fires());
        let (digging, field) = if gun.fires() && gun.damage(rules).steel > 0 {
            (Digging::BrickAndSteel, field_with(map, Tile::Steel, Tile::Brick))
        } else if gun.fires() || enemies_shoot {
            (Digging::Brick, Field::new(map))
        } else {
            (Digging::Nothing, field_with(map, Tile::Brick, Tile::Steel))
        };
        let areas = Areas::new(field.nodes(), |node| field.is_passable(node));
        let starts = |kind, most| {
            let spawns = map.spawns_of(kind).take(most).enumerate();
            spawns.filter_map(|(number, &spawn)| Some(Start { number, spawn, area: areas.of(spawn.at)? })).collect()
        };
        Self {
            players: starts(SpawnKind::Player, MAX_SEATS),
            enemies: starts(SpawnKind::Enemy, if has_waves { usize::MAX } else { 0 }),
            groups: Group::all(map, rules),
            reach: Reach::default(),
            between_bases: OnceCell::new(),
            map,
            rules,
            digging,
            field,
            areas,
            place,
            gun,
            enemies_shoot,
        }
    }

    /// The fix that lets a tank drive from the node `from` to one of `to`, unless bases are in the way.
    pub fn way(&self, label: &'static str, from: Point, to: impl IntoIterator<Item = Point>) -> Option<Fix> {
        let fits = |node| self.field.nodes().contains(node) && !under(node).points().any(|at| self.field.is_base(at));
        let joined = |node| {
            // It takes two bases to shut anything in.
            self.field.bases().len() < 2 || {
                let areas = self.between_bases.get_or_init(|| Areas::new(self.field.nodes(), fits));
                areas.of(node) == areas.of(from)
            }
        };
        let to: Vec<_> = to.into_iter().filter(|&node| fits(node) && joined(node)).collect();
        (!to.is_empty()).then(|| Fix::new(label, Edit::Tunnel(Tunnel::thinnest(from, to, self.digging))))
    }

    /// False if every enemy is a turret.
    pub fn enemies_drive(&self) -> bool {
        self.groups.iter().any(|group| group.drives)
    }

    pub fn player_nodes(&self) -> impl Iterator<Item = Point> {
        self.players.iter().map(|player| player.spawn.at)
    }

    pub fn enemy_nodes(&self) -> impl Iterator<Item = Point> {
        self.enemies.iter().map(|enemy| enemy.spawn.at)
    }
}

fn field_with(map: &Map, old: Tile, new: Tile) -> Field {
    let mut changed = map.clone();
    let quarters = map.terrain.bounds().points().filter(|&at| map.terrain.get(at) == Some(old));
    for at in quarters {
        changed.terrain.set(at, new);
    }
    Field::new(&changed)
}
