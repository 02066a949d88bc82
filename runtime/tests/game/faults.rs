//! Faults that other tank games have shipped.

use crate::arena::*;
use tankyard_runtime::EventKind::*;
use tankyard_runtime::tanks::{PickupKind, Side};
use tankyard_runtime::*;

const TANK_SPEEDS: [i32; 5] = [7, 60, 100, 333, 480];
const BULLET_SPEEDS: [i32; 6] = [61, 240, 480, 481, 1000, 3840];

#[test]
fn the_shovel_builds_no_wall_on_a_tank() {
    let mut arena = sketch(
        "....
         .B.1",
    )
    .start();
    arena.hold(30, LEFT).give(PickupKind::Shovel).has_quarters(
        "......
         .@@@@.
         .@....
         .@....",
    );
    arena.hold(30, RIGHT).has_quarters(
        "......
         .@@@@.
         .@..@.
         .@..@.",
    );
}

#[test]
fn two_hits_in_one_tick_cost_one_life_and_bring_one_tank() {
    let mut arena = sketch("2.1.3").versus().rules(AT_ONCE).start();
    arena.all_hold(1, &[IDLE, RIGHT | FIRE, LEFT | FIRE]).wait(200);
    assert_eq!((arena.own().lives, arena.count(Spawned(Side::Player(0))), arena.world().tanks().count()), (2, 2, 3));
}

#[test]
fn a_level_change_with_keys_held_and_a_spawn_pending_equals_a_fresh_load() {
    let first = sketch("vv .. 12").rules(AT_ONCE).rules("basic_speed: 0, respawn_delay: 500");
    let levels = [&first, &sketch("1-2.v")].map(|sketch| crate::campaign::level(sketch.clone()));
    let mut campaign = Campaign::new(levels.to_vec(), 0, 2, 0).unwrap();
    let mut arena = Sketch(campaign.setup()).start();
    arena.hold(1, FIRE).wait(45).hold(19, RIGHT);
    while !arena.is_over() {
        arena.hold(1, UP | FIRE);
    }
    assert_eq!((arena.outcome(), arena.world().player(1)), (Outcome::Won, None));
    assert_eq!(campaign.finish(&arena), Progress::NextLevel);

    let mut fresh = levels[1].setup();
    (fresh.seats, fresh.carried) = (2, std::array::from_fn(|seat| arena.standing(seat)));
    assert_eq!(Game::new(&campaign.setup()), Game::new(&fresh));
    assert_eq!(Sketch(campaign.setup()).start().at(1), px(64, 0));
}

#[test]
fn a_point_blank_shot_hits_a_tank_that_drives_away() {
    for way in Facing::ALL {
        for away in [0, 1, 3].map(|turns| Input::drive(way.turned(turns))) {
            for drawing in ["... .2. .1.", "... .1. .2."] {
                let rules = "player_speed: 480, player_bullet_speed: 1";
                let mut arena = turned(drawing, way).versus().rules(AT_ONCE).rules(rules).start();
                let shooter = usize::from(drawing.ends_with("2."));
                let mut inputs = [away; 2];
                inputs[shooter] = Input::drive(way) | FIRE;
                assert_eq!(arena.all_hold(1, &inputs).standing(1 - shooter).unwrap().lives, 2);
            }
        }
    }
}

#[test]
fn a_shot_flush_against_the_thinnest_wall_stops_in_it() {
    for way in Facing::ALL {
        for speed in BULLET_SPEEDS {
            let mut arena = turned("B # 1", way).rules(&format!("player_bullet_speed: {speed}")).start();
            arena.hold(1, Input::drive(way)).shoot().shoot().hold(30, Input::drive(way)).shoot().shoot();
            assert_eq!((arena.count(BrickBroken), arena.outcome()), (4, Outcome::Playing), "{way:?} at {speed}");
            assert_eq!(arena.shoot().outcome(), Outcome::Lost);
        }
    }
}

#[test]
fn head_on_tanks_meet_flush_and_never_swap() {
    for speed in TANK_SPEEDS {
        let mut arena = sketch("1..2").rules(&format!("player_speed: {speed}")).start();
        arena.all_hold(400, &[RIGHT, LEFT]);
        assert_eq!(arena.at(1) - arena.at(0), px(32, 0), "{speed}");
    }
}

#[test]
fn head_on_bullets_cancel_at_every_gap() {
    for speed in BULLET_SPEEDS {
        for closer in 0..=96 {
            let rules = format!("player_speed: 60, player_bullet_speed: {speed}");
            let mut arena = sketch("1...2").versus().rules(AT_ONCE).rules(&rules).start();
            arena.hold(closer, RIGHT).all_hold(1, &[RIGHT | FIRE, LEFT | FIRE]).wait(120);
            assert_eq!((arena.count(BulletsCancelled), arena.world().tanks().count()), (1, 2), "{speed}, {closer}");
        }
    }
}

#[test]
fn a_follower_stops_behind_a_blocked_leader() {
    for speed in TANK_SPEEDS {
        for (drawing, follower) in [("12.#", 0), ("21.#", 1)] {
            let mut arena = sketch(drawing).rules(&format!("player_speed: {speed}")).start();
            for _ in 0..400 {
                assert_nothing_overlaps(arena.all_hold(1, &[RIGHT, RIGHT]));
            }
            assert_eq!([arena.at(follower), arena.at(1 - follower)], [px(32, 0), px(64, 0)]);
        }
    }
}

#[test]
fn a_convoy_keeps_its_speed_in_any_order() {
    for drawing in ["1234....", "4321....", "2413....", "3142...."] {
        let mut arena = sketch(drawing).start();
        let start = [0, 1, 2, 3].map(|seat| arena.at(seat));
        arena.all_hold(60, &[RIGHT; 4]);
        assert_eq!([0, 1, 2, 3].map(|seat| arena.at(seat) - px(100, 0)), start, "{drawing}");
    }
}

#[test]
fn an_enemy_that_spawns_during_a_freeze_is_seen_and_can_be_hit() {
    let (mut arena, mut scene) = (sketch("v . 1").start(), Scene::default());
    arena.give(PickupKind::Clock).wait(100).scene(&mut scene);
    assert!(scene.sprites.iter().any(|draw| draw.sprite == Sprite::EnemyBasic));
    assert_eq!(arena.shoot().outcome(), Outcome::Won);
}

#[test]
fn a_slide_does_not_start_another() {
    let mut arena = sketch("1---------------").start();
    assert_eq!(arena.hold(30, RIGHT).hold(2000, FIRE).at(0), px(106, 0));
}

#[test]
fn a_tank_parked_on_an_enemy_spawn_makes_it_skipped() {
    let level = sketch("v.v.. @@1@@").rules(HARMLESS).waves(&[(EnemyKind::Basic, 2)]);
    let mut arena = level.start();
    arena.hold(30, UP).wait(600);
    assert_eq!((arena.at(0), arena.enemies().len(), arena.world().enemies_left()), (px(64, 0), 1, 2));
    assert_eq!(arena.hold(40, RIGHT).wait(60).enemies()[1].rect().origin(), px(64, 0));
}

#[test]
fn a_tank_parked_on_a_players_spawn_is_not_overlapped() {
    let mut arena = sketch("2 1").versus().rules(AT_ONCE).start();
    arena.hold(1, FIRE);
    for _ in 0..100 {
        assert_nothing_overlaps(arena.hold(1, UP));
    }
    assert_eq!([arena.at(0), arena.at(1)], [px(0, 0), px(0, 32)]);
}

#[test]
fn a_tank_returns_to_column_0_and_row_0_and_shoots_at_the_edge() {
    let mut arena = sketch("1... .... .... ....").start();
    for (way, corner) in [(RIGHT, px(96, 0)), (DOWN, px(96, 96)), (LEFT, px(0, 96)), (UP, px(0, 0))] {
        assert_eq!(arena.hold(90, way | FIRE).at(0), corner);
    }
    assert_eq!(arena.hold(7, RIGHT).hold(30, LEFT | FIRE).wait(1).at(0), px(0, 0));
    assert_eq!(arena.count(Shot(Side::Player(0))), arena.count(Deflected));
}
