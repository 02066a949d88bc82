use crate::arena::*;
use tankyard_runtime::EnemyKind::*;
use tankyard_runtime::EventKind::*;
use tankyard_runtime::tanks::{Intent, Side};
use tankyard_runtime::*;

#[test]
fn each_kind_has_its_speed_and_its_bullets_speed() {
    for (kind, speed, bullet_speed) in [(Basic, 60, 240), (Fast, 120, 240), (Power, 60, 480), (Armour, 60, 240)] {
        let mut arena = sketch(">...............@1").rules(AT_ONCE).waves(&[(kind, 1)]).start();
        assert_eq!(arena.wait(60).enemies()[0].rect().x, speed);
        let before = arena.world().bullets()[0].rect().x;
        assert_eq!((arena.wait(6).world().bullets()[0].rect().x - before) * 10, bullet_speed);
    }
}

#[test]
fn waves_come_in_order_every_three_seconds_at_the_spawns_in_turn_after_a_sparkle() {
    let mut arena = sketch("v.v.v@1").rules(HARMLESS).waves(&[(Fast, 1), (Power, 0), (Basic, 2)]).start();
    let mut scene = Scene::default();
    arena.scene(&mut scene);
    assert_eq!((scene.above[0].sprite, arena.enemies().len()), (Sprite::Sparkle, 0));
    arena.wait(1000);
    assert_eq!(arena.ticks_of(Spawned(Side::Enemy(Fast))), [60]);
    assert_eq!(arena.ticks_of(Spawned(Side::Enemy(Basic))), [240, 420]);
    assert_eq!(arena.enemies().iter().map(|tank| tank.rect().x).collect::<Vec<_>>(), [0, 64, 128]);
}

#[test]
fn four_are_alive_at_once_and_two_more_for_each_further_player() {
    for (players, alive) in [("1...", 4), ("12..", 6), ("123.", 8), ("1234", 10)] {
        assert_eq!(sketch(&format!("vvvvvvvvvvvv@{players}")).targets().start().wait(60).enemies().len(), alive);
    }
}

#[test]
fn the_4th_11th_and_18th_carry_a_pickup() {
    let level = sketch("vvvvvvvvvvvvvvvvvvvv@1").rules(HARMLESS).rules("max_enemies: 20, spawn_interval: 1");
    let mut arena = level.start();
    let enemies = arena.wait(100).enemies();
    let carriers = (1..).zip(enemies).filter(|(_, tank)| tank.is_carrier()).map(|(number, _)| number);
    assert_eq!(carriers.collect::<Vec<_>>(), [4, 11, 18]);
}

#[test]
fn they_roam_then_hunt_the_nearest_player_then_the_base() {
    let mut arena = sketch(
        "v.....@2
         ......@@
         ......@@
         1....B@@",
    )
    .rules("enemy_bullets: 0")
    .start();
    assert_eq!(arena.wait(1199).enemies()[0].intent(), Some(Intent::Roam));
    assert_eq!(arena.wait(1400).enemies()[0].intent(), Some(Intent::Player(px(16, 112))));
    assert_eq!(arena.wait(300).enemies()[0].intent(), Some(Intent::Base(px(176, 112))));
}

#[test]
fn they_shoot_about_twice_a_second() {
    let shots =
        sketch(">@@1").rules(AT_ONCE).rules("basic_speed: 0").start().wait(6000).count(Shot(Side::Enemy(Basic)));
    assert!((185..=215).contains(&shots), "{shots}");
}

#[test]
fn they_find_the_base_through_a_maze_and_its_bricks() {
    for seed in 0..20 {
        let mut arena = sketch(
            "v......@1
             @@@@@@#@@
             ..##...@@
             #@@@@@@@@
             ...##.B@@",
        )
        .seed(seed)
        .start();
        assert!(arena.wait(9000).world().base_destroyed(), "seed {seed}");
    }
}

#[test]
fn they_shoot_a_base_across_water() {
    for seed in 0..20 {
        let mut arena = sketch(
            "v....@1
             .....@@
             ~~~~~@@
             ~~~#~@@
             ~~~B~@@",
        )
        .seed(seed)
        .start();
        assert!(arena.wait(6000).world().base_destroyed(), "seed {seed}");
    }
}

#[test]
fn a_crowd_keeps_to_lanes_and_none_stays_stuck() {
    for seed in 0..10 {
        let mut arena = sketch(
            "v.#.v.#.v@1
             .@#@.@~@.@@
             .........@@
             @@@@.@@@@@@
             ^..#...@.@@",
        )
        .waves(&[(Basic, 2), (Fast, 2)])
        .rules(AT_ONCE)
        .seed(seed)
        .start();
        arena.wait(10);
        for _ in 0..10 {
            let start: Vec<_> = arena.enemies().iter().map(|tank| tank.rect().origin()).collect();
            let mut furthest = [0; 4];
            for _ in 0..900 {
                for (index, tank) in arena.wait(1).enemies().into_iter().enumerate() {
                    let at = tank.rect().origin();
                    assert_eq!(if tank.facing().is_horizontal() { at.y } else { at.x } % QUARTER, 0);
                    furthest[index] = furthest[index].max(at.distance(start[index]));
                }
            }
            assert!(furthest.iter().all(|&px| px >= QUARTER), "seed {seed}, tick {}: {furthest:?}", arena.tick());
        }
    }
}
