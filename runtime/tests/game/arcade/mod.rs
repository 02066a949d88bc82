//! The rules of light cycles, snake and the space shooter.

mod cycles;
mod properties;
mod snake;
mod space;

use crate::arena::*;
use tankyard_runtime::*;

/// A level of `mode` whose seats face `facings`, in order, and otherwise up.
fn level(mode: Mode, drawing: &str, facings: &[Facing]) -> Sketch {
    let mut level = sketch(drawing);
    level.0.map.mode = mode;
    let players = level.0.map.spawns.iter_mut().filter(|spawn| spawn.kind == SpawnKind::Player);
    for (spawn, &facing) in players.zip(facings) {
        spawn.facing = facing;
    }
    level
}

/// Open ground of `side` tiles, with each of `marks` on its tile.
fn open(side: usize, marks: &[(usize, usize, char)]) -> String {
    let mut rows = vec![vec!['.'; side]; side];
    for &(x, y, mark) in marks {
        rows[y][x] = mark;
    }
    rows.join(&' ').into_iter().collect()
}

impl Arena {
    fn me(&self) -> Actor {
        self.actor(0).unwrap()
    }

    /// The first seat's place on a grid of `size` pixels.
    fn cell(&self, size: i32) -> (i32, i32) {
        let Point { x, y } = self.me().area.origin().cell(size);
        (x, y)
    }

    fn alive(&self) -> Vec<bool> {
        (0..MAX_SEATS).filter_map(|seat| Some(self.actor(seat)?.alive)).collect()
    }

    fn picture(&self) -> Scene {
        let mut scene = Scene::default();
        self.scene(&mut scene);
        scene
    }

    fn counter(&self, seat: usize, counter: Counter) -> u32 {
        self.picture().stat(Some(seat), counter).unwrap()
    }

    /// The top left of each `sprite` on the map.
    fn places(&self, sprite: Sprite) -> Vec<Point> {
        let scene = self.picture();
        let draws = scene.sprites.iter().chain(&scene.above).filter(|draw| draw.sprite == sprite);
        draws.filter(|draw| scene.bounds().contains(draw.at + Point::new(16, 16))).map(|draw| draw.at).collect()
    }

    fn times(&self, kind: EventKind) -> Vec<u32> {
        self.log.iter().filter(|event| event.1 == kind).map(|event| event.0).collect()
    }
}

#[test]
fn quick_presses_reach_a_grid_game_in_order_and_a_ship_gets_every_key() {
    let mut keys = Controller::default();
    for (key, down) in [(UP, true), (LEFT, true), (LEFT, false), (FIRE, true)] {
        keys.set(key, down);
    }
    let mut same = keys.clone();
    assert_eq!([(); 3].map(|()| keys.take_for(Mode::Cycles)), [UP | FIRE, LEFT | FIRE, FIRE]);
    assert_eq!([(); 2].map(|()| same.take_for(Mode::Space)), [UP | LEFT | FIRE, UP | FIRE]);
}

#[test]
fn a_camera_finds_each_seat_in_the_scene() {
    for &mode in Mode::ALL {
        let arena = level(mode, "1... .... .... ..2.", &[]).start();
        assert_eq!(arena.picture().focus(1), Some(arena.actor(1).unwrap().area.centre()), "{mode:?}");
    }
}

#[test]
fn a_campaign_carries_nothing_into_or_out_of_these_games() {
    let map = level(Mode::Cycles, "1. .. .2", &[]).0.map;
    let levels = [map, sketch("1").0.map].map(|map| Level::new("a.ron", map, &Overrides::default()));
    let mut campaign = Campaign::new(levels.into(), 0, 1, 0).unwrap();
    let mut arena = Sketch(campaign.setup()).start();
    assert_eq!(campaign.finish(arena.wait(1000)), Progress::NextLevel);
    assert_eq!((campaign.setup().seats, campaign.setup().carried), (1, [None; 4]));
}
