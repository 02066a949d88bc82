//! Random matches: any terrain, spawns anywhere, and rules from all over their ranges.

use tankyard_runtime::*;

pub const TANKS: &[Mode] = &[Mode::Defend, Mode::Versus];

pub fn setup(seed: u64) -> Setup {
    setup_of(TANKS, seed)
}

/// The last states of many random matches, in one number.
pub fn digest(modes: &[Mode]) -> u64 {
    (0..200).fold(0u64, |digest, seed| {
        let (mut game, mut monkey) = (Game::new(&setup_of(modes, seed)), Monkey::new(seed));
        for _ in 0..600 {
            monkey.step(&mut game);
        }
        digest.rotate_left(7) ^ game.hash()
    })
}

pub fn setup_of(modes: &[Mode], seed: u64) -> Setup {
    let random = &mut Random::new(seed, 100);
    let mut side = || 4 + random.below(10) as usize;
    let mut map = Map::new(Terrain::new(side(), side()).unwrap());
    let bounds = map.terrain.bounds();
    let place = |random: &mut Random| Point::new(random.below(bounds.w - 1), random.below(bounds.h - 1));
    for _ in 0..random.below(bounds.w * bounds.h / 6) {
        map.terrain.fill(Rect::square(place(random), 1 + random.below(3)), random.pick(Tile::ALL));
    }
    for (kind, least, most) in [(SpawnKind::Player, 0, 4), (SpawnKind::Enemy, 1, 4), (SpawnKind::Base, 0, 1)] {
        for _ in 0..least + random.below(most - least + 1) {
            let spawn = Spawn { kind, at: place(random), facing: random.pick(&Facing::ALL) };
            if random.chance(90) {
                map.terrain.fill(spawn.area(), Tile::Grass);
            }
            map.spawns.push(spawn);
        }
    }
    map.waves = (0..8).map(|_| Wave { tank: random.pick(EnemyKind::ALL), count: 3 }).collect();
    map.mode = random.pick(modes);
    for (name, value) in [("spawn_interval", 20), ("lives", 9), ("first_carrier", 1), ("carrier_interval", 2)] {
        map.rules.set(name, value).unwrap();
    }
    for (name, value) in [("hunt_players_after", 150), ("hunt_base_after", 400), ("shovel_time", 100)] {
        map.rules.set(name, value).unwrap();
    }
    for rule in Rules::ALL.iter().filter(|rule| rule.applies_to(modes[0])) {
        if random.chance(if rule.unit == "px/s" { 50 } else { 6 }) {
            let any = rule.min + random.below(rule.max - rule.min + 1);
            map.rules.set(rule.name, random.pick(&[rule.min, rule.max, any, any]).into()).unwrap();
        }
    }
    let mut setup = Setup::new(map);
    (setup.seats, setup.seed) = (1 + random.below(4) as usize, seed);
    setup
}

/// Key mashing, with the odd live edit and late player.
#[derive(Clone)]
pub struct Monkey {
    random: Random,
    held: Inputs,
}

impl Monkey {
    pub fn new(seed: u64) -> Self {
        Self { random: Random::new(seed, 101), held: Inputs::default() }
    }

    pub fn inputs(&mut self) -> Inputs {
        for held in &mut self.held {
            if self.random.chance(8) {
                *held = Input(self.random.below(32) as u16 & self.random.pick(&[0x11, 0x12, 0x14, 0x18, 0x1f]));
            }
        }
        self.held
    }

    pub fn changes(&mut self, game: &Game) -> Vec<Change> {
        let (random, bounds) = (&mut self.random, game.ground().bounds());
        match random.below(300) {
            0 => vec![Change::Join(random.below(4) as usize)],
            1..=4 => {
                let (at, tile) = (Point::new(random.below(bounds.w), random.below(bounds.h)), random.pick(Tile::ALL));
                vec![Change::Paint(Rect::square(at, 3).points().map(|quarter| (quarter, tile)).collect())]
            }
            _ => Vec::new(),
        }
    }

    pub fn step(&mut self, game: &mut Game) {
        for change in &self.changes(game) {
            game.apply(change);
        }
        game.step(&self.inputs());
    }
}
