use crate::arena::*;
use std::collections::HashSet;
use tankyard_runtime::EventKind::*;
use tankyard_runtime::tanks::PickupKind::{self, *};
use tankyard_runtime::*;

#[test]
fn a_carrier_drops_one_pickup_on_its_first_hit_where_a_player_can_reach() {
    let mut kinds = HashSet::new();
    for seed in 0..60 {
        let mut arena = sketch(
            "v..~...
             ...@...
             1#.~..B",
        )
        .targets()
        .rules("first_carrier: 1")
        .waves(&[(EnemyKind::Armour, 1)])
        .seed(seed)
        .start();
        let pickup = *arena.hold(12, FIRE).world().pickup().unwrap_or_else(|| panic!("seed {seed}"));
        assert!(Rect::new(0, 0, 96, 96).encloses(pickup.rect()), "{pickup:?}");
        assert!(pieces(arena.world(), pickup.rect()).is_empty());
        assert_eq!(arena.shoot().log.iter().filter(|(_, kind)| matches!(kind, PickupDropped(_))).count(), 1);
        kinds.insert(pickup.kind());
    }
    assert_eq!(kinds.len(), PickupKind::ALL.len());
}

#[test]
fn a_new_pickup_replaces_the_old_one() {
    let level = sketch("v....... ........ 1.......").targets().waves(&[(EnemyKind::Basic, 3)]);
    let mut arena = level.rules("first_carrier: 1, carrier_interval: 1").start();
    let first = *arena.shoot().world().pickup().unwrap();
    assert_ne!(*arena.shoot().world().pickup().unwrap(), first);
    let mut scene = Scene::default();
    arena.scene(&mut scene);
    assert_eq!(scene.above.len(), 1);
}

#[test]
fn every_pickup_gives_500_points() {
    for &kind in PickupKind::ALL {
        let mut arena = sketch("1").start();
        arena.give(kind);
        assert_eq!((arena.own().score, arena.count(PickupTaken(0, kind)), arena.world().pickup()), (500, 1, None));
    }
}

#[test]
fn stars_stop_at_three_and_a_life_adds_one() {
    let mut arena = sketch("1").start();
    assert_eq!([(); 4].map(|()| arena.give(Star).own().stars), [1, 2, 3, 3]);
    assert_eq!(arena.give(Life).own().lives, 4);
}

#[test]
fn a_grenade_destroys_every_enemy_on_the_field() {
    let mut arena = sketch("vvv@12").targets().rules("spawn_interval: 20").waves(&[(EnemyKind::Armour, 5)]).start();
    assert_eq!(arena.wait(45).enemies().len(), 3);
    arena.give(Grenade);
    assert_eq!((arena.world().tanks().count(), arena.world().enemies_left()), (2, 2));
}

#[test]
fn a_helmet_shields_for_ten_seconds() {
    let mut arena = sketch("v 1").rules(AT_ONCE).rules("basic_speed: 0").start();
    assert!(arena.give(Helmet).wait(599).player(0).is_shielded());
    assert_eq!((arena.own().lives, arena.wait(46).own().lives), (3, 2));
}

#[test]
fn a_clock_freezes_enemies_for_ten_seconds() {
    let mut arena = sketch(">.....@1").rules(AT_ONCE).start();
    let frozen = arena.give(Clock).enemies()[0].rect();
    assert_eq!(arena.wait(600).enemies()[0].rect(), frozen);
    assert!(!arena.log.iter().any(|(_, kind)| matches!(kind, Shot(_))));
    assert_ne!(arena.wait(1).enemies()[0].rect(), frozen);
}

#[test]
fn a_shovel_gives_steel_for_twenty_seconds_and_then_whole_brick() {
    let mut arena = sketch(
        "....
         .B.1",
    )
    .start();
    arena.give(Shovel).wait(1199).has_quarters(
        "......
         .@@@@.
         .@..@.
         .@..@.",
    );
    arena.wait(1).has_quarters(
        "......
         .####.
         .#..#.
         .#..#.",
    );
}
