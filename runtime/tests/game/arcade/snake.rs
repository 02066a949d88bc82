use super::*;
use Facing::*;

fn alone(drawing: &str) -> Sketch {
    level(Mode::Snake, drawing, &[Right])
}

impl Arena {
    fn steps(&mut self, keys: &[Input]) -> &mut Self {
        for &key in keys {
            self.hold(1, key);
        }
        self
    }

    fn length(&self, seat: usize) -> u32 {
        self.actor(seat).unwrap().length.unwrap()
    }
}

const FAST: &str = "snake_speed: 60";

#[test]
fn a_snake_starts_one_tile_long_and_moves_eight_tiles_a_second_in_its_facing() {
    let mut arena = alone(&open(30, &[(1, 1, '1')])).start();
    assert_eq!((arena.length(0), arena.wait(7).cell(32), arena.wait(1).cell(32)), (1, (1, 1), (2, 1)));
    assert_eq!(arena.hold(112, LEFT).cell(32), (17, 1), "it cannot reverse");
    assert_eq!(arena.steps(&[DOWN, LEFT]).wait(13).cell(32), (16, 2), "two quick presses both count");
}

#[test]
fn it_grows_by_one_with_each_food() {
    let mut arena = alone("1.......").rules(FAST).start();
    while !arena.is_over() {
        let (food, before) = (arena.places(Sprite::Food)[0], arena.length(0));
        let ate = arena.wait(1).me().area.origin() == food;
        assert_eq!(arena.length(0), before + u32::from(ate));
    }
    assert!(arena.length(0) > 1 && arena.times(EventKind::Collected(0)).len() as u32 == arena.length(0) - 1);
}

#[test]
fn food_appears_on_every_free_tile_that_it_can_reach_and_on_no_other() {
    let foods = (0..100).flat_map(|seed| alone("1.#. %~#. -#.. @...").seed(seed).start().places(Sprite::Food));
    let tiles: std::collections::BTreeSet<_> = foods.map(|at| (at.x / 32, at.y / 32)).collect();
    assert_eq!(tiles, [(1, 0), (0, 1), (0, 2)].into());
}

#[test]
fn food_that_a_live_edit_buries_or_cuts_off_moves() {
    for seed in 0..20 {
        let mut arena = alone("1.......").seed(seed).start();
        arena.apply(&Change::Paint(vec![(Point::new(5, 1), Tile::Steel)]));
        assert_eq!(arena.places(Sprite::Food), [Point::new(32, 0)]);
    }
}

#[test]
fn alone_the_edge_a_blocking_tile_or_itself_ends_the_game() {
    for (drawing, last) in [("1...", 3), ("1.#.", 1), ("1.@.", 1), ("1.~.", 1), ("1%-.", 3)] {
        let mut arena = alone(&format!("{drawing} .... .... ....")).rules(FAST).start();
        assert_eq!((arena.wait(9).outcome(), arena.cell(32), arena.winner()), (Outcome::Lost, (last, 0), None));
    }
    for (length, outcome) in [(4, Outcome::Playing), (5, Outcome::Lost)] {
        let mut arena = alone(&open(60, &[(0, 0, '1')])).rules(FAST).rules(&format!("snake_length: {length}")).start();
        assert_eq!(arena.wait(6).steps(&[DOWN, LEFT, UP]).outcome(), outcome, "it may follow its own tail");
    }
}

#[test]
fn alone_a_full_board_wins() {
    let mut arena = alone("1.. ...").rules(FAST).start();
    for _ in 0..20 {
        arena.steps(&[RIGHT, RIGHT, DOWN, LEFT, LEFT, UP]);
    }
    assert_eq!((arena.outcome(), arena.length(0), arena.places(Sprite::Food).len()), (Outcome::Won, 6, 0));
}

#[test]
fn with_others_the_edges_wrap() {
    let mut arena = level(Mode::Snake, &open(9, &[(8, 0, '1'), (4, 4, '2')]), &[Right, Right]).rules(FAST).start();
    assert_eq!([arena.wait(1).cell(32), arena.steps(&[UP]).cell(32)], [(0, 0), (0, 8)]);
}

#[test]
fn with_others_a_collision_puts_that_snake_back_at_its_spawn_with_its_starting_length() {
    let mut arena = level(Mode::Snake, "1......# @@@@@@@@ 2....... @@@@@@@@", &[Right, Right]).rules(FAST).start();
    assert!(arena.wait(6).length(0) > 1);
    assert_eq!((arena.wait(1).cell(32), arena.length(0), arena.alive()), ((0, 0), 1, vec![true, true]));
    assert_eq!((arena.places(Sprite::SnakeBodyOne).len(), arena.actor(1).unwrap().area.x), (0, 7 * 32));
}

#[test]
fn heads_that_meet_or_swap_both_go_back_and_one_that_hits_a_body_goes_alone() {
    let crashes = |marks: &[_], facings: &[Facing]| {
        let mut arena = level(Mode::Snake, &open(40, marks), facings).rules(FAST).rules("snake_length: 3").start();
        arena.wait(3);
        [0, 1].map(|seat| arena.times(EventKind::Spawned(tanks::Side::Player(seat))).len() - 1)
    };
    assert_eq!(crashes(&[(0, 0, '1'), (4, 0, '2')], &[Right, Left]), [1, 1]);
    assert_eq!(crashes(&[(0, 0, '1'), (5, 0, '2')], &[Right, Left]), [1, 1]);
    assert_eq!(crashes(&[(0, 3, '1'), (3, 5, '2')], &[Right, Up]), [1, 0]);
    let mut short = level(Mode::Snake, &open(40, &[(0, 0, '1'), (1, 0, '2')]), &[Right, Left]).rules(FAST).start();
    assert_eq!(short.wait(1).cell(32), (0, 0));
}

#[test]
fn with_others_the_longest_after_100_seconds_wins_and_a_tie_is_a_draw() {
    let mut arena = level(Mode::Snake, "1@@@@@@@@@@@ @@@@@@@@@@@@ 2..........#", &[Up, Right]).start();
    assert_eq!(
        (arena.wait(5999).outcome(), arena.picture().stat(None, Counter::SecondsLeft)),
        (Outcome::Playing, Some(1))
    );
    assert_eq!((arena.wait(9).tick(), arena.outcome(), arena.winner()), (6000, Outcome::Won, Some(1)));
    assert_eq!(level(Mode::Snake, "1@2@", &[]).start().wait(7000).outcome(), Outcome::Draw);
}
