//! What every validator needs to know about a level, worked out once.

use super::Fix;
use super::areas::Areas;
use super::fix::Edit;
use super::grid::under;
use super::shots::Shots;
use super::tunnel::{Digging, Tunnel};
use std::cell::OnceCell;
use tankyard_runtime::tanks::Field;
use tankyard_runtime::{EnemyKind, Level, MAX_SEATS, Map, Point, Rules, Spawn, SpawnKind, Tile};

/// A player or enemy spawn that a tank can start from.
#[derive(Clone, Copy)]
pub struct Start {
    /// Its place among the spawns of its kind, from 0: for a player, the seat.
    pub number: usize,
    pub spawn: Spawn,
    pub area: usize,
}

pub struct Survey<'a> {
    pub map: &'a Map,
    pub rules: &'a Rules,
    pub digging: Digging,
    /// The field in which brick stands for whatever can be shot away, and steel for what cannot.
    pub field: Field,
    pub areas: Areas,
    /// Spawns in lasting walls are left out. They have an error of their own, and would cause more.
    pub players: Vec<Start>,
    /// Empty if the level has no waves.
    pub enemies: Vec<Start>,
    pub players_shoot: bool,
    pub enemies_shoot: bool,
    /// False where every enemy is a turret, which stays on its spawn and never turns.
    pub enemies_drive: bool,
    /// Each seat's line of fire, worked out only if it cannot simply drive to its target.
    pub shots: [OnceCell<Shots>; MAX_SEATS],
    /// The areas that would be left with no terrain at all: only bases divide these.
    between_bases: OnceCell<Areas>,
}

impl<'a> Survey<'a> {
    pub fn new(level: &'a Level) -> Self {
        let (map, rules) = (&level.map, &level.rules);
        let has_waves = map.enemy_count() > 0;
        let players_shoot = (if rules.start_stars >= 2 { rules.star_bullets } else { rules.player_bullets }) > 0;
        let enemies_shoot = has_waves && rules.enemy_bullets > 0;
        let (digging, field) = if players_shoot && rules.start_stars >= 3 && rules.star_steel_depth > 0 {
            (Digging::BrickAndSteel, field_with(map, Tile::Steel, Tile::Brick))
        } else if players_shoot || enemies_shoot {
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
            enemies_drive: map.waves.iter().any(|wave| wave.count > 0 && drives(wave.tank, rules)),
            shots: Default::default(),
            between_bases: OnceCell::new(),
            map,
            rules,
            digging,
            field,
            areas,
            players_shoot,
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
        (!to.is_empty()).then(|| Fix::new(label, Edit::Tunnel(Tunnel::discreet(from, to, self.digging))))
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
    quarters.for_each(|at| changed.terrain.set(at, new));
    Field::new(&changed)
}

fn drives(kind: EnemyKind, rules: &Rules) -> bool {
    match kind {
        EnemyKind::Basic => rules.basic_speed > 0,
        EnemyKind::Fast => rules.fast_speed > 0,
        EnemyKind::Power => rules.power_speed > 0,
        EnemyKind::Armour => rules.armour_speed > 0,
        _ => true,
    }
}
