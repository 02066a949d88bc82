//! Changes to a running match.

use crate::arena::*;
use tankyard_runtime::*;

pub fn paint(tile_x: i32, tile_y: i32, tile: Tile) -> Change {
    Change::Paint(Rect::square(px(2 * tile_x, 2 * tile_y), 2).points().map(|quarter| (quarter, tile)).collect())
}

#[test]
fn paint_takes_effect_at_once() {
    let mut arena = sketch("1.#..").start();
    arena.apply(&paint(2, 0, Tile::Grass));
    arena.apply(&paint(4, 0, Tile::Water));
    assert_eq!(arena.hold(100, RIGHT).at(0), px(96, 0));
}

#[test]
fn paint_waits_for_a_tank_to_leave_and_the_last_stroke_wins() {
    let mut arena = sketch("1...").start();
    arena.apply(&paint(0, 0, Tile::Brick));
    arena.apply(&paint(0, 0, Tile::Steel));
    arena.wait(5).has_quarters("....");
    arena.hold(10, RIGHT).has_quarters("@...");
    arena.apply(&paint(0, 0, Tile::Ice));
    arena.hold(30, RIGHT).has_quarters("--..");
}

#[test]
fn paint_off_the_map_does_nothing_and_paint_on_a_base_leaves_it_there() {
    let mut arena = sketch("B 1").start();
    let before = arena.hash();
    arena.apply(&Change::Paint([px(-1, 0), px(8, 0), px(i32::MAX, i32::MIN)].map(|at| (at, Tile::Steel)).to_vec()));
    assert_eq!(arena.hash(), before);
    arena.apply(&paint(0, 0, Tile::Ice));
    assert_eq!(arena.shoot().outcome(), Outcome::Lost);
}

#[test]
fn enemies_take_a_way_that_paint_opens() {
    let mut arena = sketch(
        "v....@1
         @@@@@@@
         B....@@",
    )
    .start();
    assert!(!arena.wait(3000).is_over());
    arena.apply(&paint(4, 1, Tile::Grass));
    assert!(arena.wait(1500).world().base_destroyed());
}

#[test]
fn a_seat_joins_once_at_its_spawn_or_the_nearest_free_place() {
    let mut arena = sketch("1..2").start();
    for seat in [2, 2, 9] {
        arena.apply(&Change::Join(seat));
        arena.wait(1);
    }
    assert_eq!((arena.world().tanks().count(), arena.at(2), arena.standing(2).unwrap().lives), (3, px(32, 0), 3));
}

#[test]
fn a_player_whose_spawn_is_painted_over_comes_back_beside_it() {
    let mut arena = sketch("2. 1@").versus().rules(AT_ONCE).start();
    arena.hold(1, FIRE).apply(&paint(0, 0, Tile::Steel));
    assert_eq!(arena.wait(70).at(1), px(32, 0));
}
