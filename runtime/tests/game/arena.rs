//! Matches drawn as text, one character a tile.
//!
//! Tiles are those of map files. `1` to `4` are the seats, which face up, `B` is a base, and
//! `^ > v <` are enemy spawns with one basic tank each. A drawing smaller than the smallest map is
//! filled up with steel to the right and below.

use std::ops::{Deref, DerefMut};
use tankyard_runtime::tanks::{PickupKind, Tank, World};
use tankyard_runtime::*;

pub const IDLE: Input = Input::IDLE;
pub const UP: Input = Input::UP;
pub const DOWN: Input = Input::DOWN;
pub const LEFT: Input = Input::LEFT;
pub const RIGHT: Input = Input::RIGHT;
pub const FIRE: Input = Input::FIRE;

/// Enemies come at once, and the players have no shield.
pub const AT_ONCE: &str = "sparkle_time: 0, spawn_interval: 1, spawn_shield: 0, first_carrier: 0";
/// Enemies neither drive nor shoot.
pub const HARMLESS: &str = "basic_speed: 0, fast_speed: 0, power_speed: 0, armour_speed: 0, enemy_bullets: 0";

#[derive(Clone)]
pub struct Sketch(pub Setup);

pub fn sketch(drawing: &str) -> Sketch {
    let rows: Vec<_> = drawing.split_whitespace().collect();
    let mut terrain = Terrain::new(rows[0].len().max(4), rows.len().max(4)).unwrap();
    terrain.fill(terrain.bounds(), Tile::Steel);
    let mut map = Map::new(terrain);
    let mut marks = Vec::new();
    for (row, y) in rows.iter().zip(0..) {
        for (symbol, x) in row.chars().zip(0..) {
            let (at, tile) = (Point::new(2 * x, 2 * y), Tile::from_symbol(symbol));
            map.terrain.fill(Rect::square(at, 2), tile.unwrap_or(Tile::Grass));
            marks.extend(tile.is_none().then_some((symbol, at)));
        }
    }
    marks.sort_by_key(|&(symbol, _)| symbol.to_digit(10));
    map.spawns.extend(marks.into_iter().map(|(symbol, at)| match symbol {
        'B' => Spawn::new(SpawnKind::Base, at),
        '1'..='4' => Spawn::new(SpawnKind::Player, at),
        _ => Spawn { kind: SpawnKind::Enemy, at, facing: Facing::ALL["^>v<".find(symbol).unwrap()] },
    }));
    let [seats, enemies] = [SpawnKind::Player, SpawnKind::Enemy].map(|kind| map.spawns_of(kind).count());
    map.waves.extend((enemies > 0).then_some(Wave { tank: EnemyKind::Basic, count: enemies as u16 }));
    let mut setup = Setup::new(map);
    setup.seats = seats;
    Sketch(setup)
}

/// `drawing` turned clockwise until what was up is `way`, and filled up to a square first.
pub fn turned(drawing: &str, way: Facing) -> Sketch {
    let mut rows: Vec<Vec<char>> = drawing.split_whitespace().map(|row| row.chars().collect()).collect();
    let side = rows.len().max(rows[0].len()).max(4);
    rows.resize(side, Vec::new());
    for row in &mut rows {
        row.resize(side, '@');
    }
    for _ in 0..way as usize {
        let turn = |symbol| "^>v<".find(symbol).map_or(symbol, |index| char::from(b">v<^"[index]));
        rows = (0..side).map(|y| (0..side).map(|x| turn(rows[side - 1 - x][y])).collect()).collect();
    }
    sketch(&rows.join(&' ').into_iter().collect::<String>())
}

impl Sketch {
    pub fn rules(mut self, rules: &str) -> Self {
        self.0.rules = self.0.rules.with(&ron::from_str(&format!("({rules})")).unwrap());
        self
    }

    /// Enemies are targets that stand on their spawns from the start.
    pub fn targets(self) -> Self {
        self.rules(AT_ONCE).rules(HARMLESS)
    }

    pub fn waves(mut self, waves: &[(EnemyKind, u16)]) -> Self {
        self.0.map.waves = waves.iter().map(|&(tank, count)| Wave { tank, count }).collect();
        self
    }

    pub fn versus(mut self) -> Self {
        self.0.map.mode = Mode::Versus;
        self
    }

    pub fn seed(mut self, seed: u64) -> Self {
        self.0.seed = seed;
        self
    }

    pub fn start(&self) -> Arena {
        let game = Game::new(&self.0);
        Arena { log: game.events().iter().map(|event| (0, event.kind)).collect(), game }
    }
}

/// A match, and every event of it with its tick.
#[derive(Clone)]
pub struct Arena {
    pub game: Game,
    pub log: Vec<(u32, EventKind)>,
}

impl Deref for Arena {
    type Target = Game;
    fn deref(&self) -> &Game {
        &self.game
    }
}

impl DerefMut for Arena {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.game
    }
}

impl Arena {
    pub fn all_hold(&mut self, ticks: u32, inputs: &[Input]) -> &mut Self {
        for _ in 0..ticks {
            self.game.step(inputs);
            self.log.extend(self.game.events().iter().map(|event| (self.game.tick(), event.kind)));
        }
        self
    }

    pub fn hold(&mut self, ticks: u32, input: Input) -> &mut Self {
        self.all_hold(ticks, &[input])
    }

    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        self.hold(ticks, IDLE)
    }

    /// Fires once, the way that the first seat faces, and waits for the bullet to land.
    pub fn shoot(&mut self) -> &mut Self {
        self.hold(1, FIRE).wait(60)
    }

    /// Lets `bots` play until the match ends or reaches `last_tick`.
    pub fn play(&mut self, bots: &mut [Bot], last_tick: u32) -> &mut Self {
        while !self.is_over() && self.tick() < last_tick {
            let mut inputs = Inputs::default();
            for bot in bots.iter_mut() {
                inputs[bot.seat()] = bot.input(&self.game);
            }
            self.all_hold(1, &inputs);
        }
        self
    }

    /// Lays a pickup under the first seat, by way of the serialised state, and waits a tick for it to be taken.
    pub fn give(&mut self, kind: PickupKind) -> &mut Self {
        let node = self.at(0).cell(QUARTER);
        let pickup = format!("pickup:Some((id:0,kind:{kind:?},node:(x:{},y:{})))", node.x, node.y);
        self.game = ron::from_str(&ron::to_string(&self.game).unwrap().replace("pickup:None", &pickup)).unwrap();
        self.wait(1)
    }

    pub fn world(&self) -> &World {
        self.game.world().unwrap()
    }

    pub fn player(&self, seat: usize) -> &Tank {
        self.world().player(seat).unwrap()
    }

    /// The top left of a seat's tank, in pixels.
    pub fn at(&self, seat: usize) -> Point {
        self.player(seat).rect().origin()
    }

    pub fn enemies(&self) -> Vec<&Tank> {
        self.world().tanks().filter(|tank| tank.side().seat().is_none()).collect()
    }

    pub fn own(&self) -> Standing {
        self.standing(0).unwrap()
    }

    pub fn ticks_of(&self, kind: EventKind) -> Vec<u32> {
        self.log.iter().filter(|&&(_, logged)| logged == kind).map(|&(tick, _)| tick).collect()
    }

    pub fn count(&self, kind: EventKind) -> usize {
        self.ticks_of(kind).len()
    }

    /// Checks the quarters from the map's top left on, one character each.
    #[track_caller]
    pub fn has_quarters(&self, expected: &str) {
        let expected: Vec<_> = expected.split_whitespace().collect();
        let text = |row: &[Cell]| row[..expected[0].len()].iter().map(|cell| cell.tile.info().symbol).collect();
        assert_eq!(self.ground().rows().take(expected.len()).map(text).collect::<Vec<String>>(), expected);
    }
}

pub fn px(x: i32, y: i32) -> Point {
    Point::new(x, y)
}

/// Every 8 px piece under `area`, in pixels, that stops bullets.
pub fn pieces(world: &World, area: Rect) -> Vec<Point> {
    area.cells(PIECE).points().filter(|&piece| world.field().stops_bullets(piece)).collect()
}

#[track_caller]
pub fn assert_nothing_overlaps(game: &Game) {
    let (world, tick) = (game.world().unwrap(), game.tick());
    for tank in world.tanks() {
        let blocks = |quarter| {
            game.ground().get(quarter).is_none_or(|cell| cell.tile.info().blocks_tanks)
                || world.field().is_base(quarter)
        };
        assert!(!tank.rect().cells(QUARTER).points().any(blocks), "in a wall at tick {tick}: {tank:?}");
        let others = world.tanks().filter(|other| other.rect().overlaps(tank.rect()));
        assert_eq!(others.count(), 1, "in another tank at tick {tick}: {tank:?}");
    }
}
