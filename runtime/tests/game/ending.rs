use crate::arena::*;
use tankyard_runtime::EventKind::*;
use tankyard_runtime::tanks::Side;
use tankyard_runtime::*;

#[test]
fn defend_is_won_when_every_wave_is_dead() {
    let mut arena = sketch("v 1").targets().waves(&[(EnemyKind::Basic, 1), (EnemyKind::Fast, 1)]).start();
    assert_eq!([arena.shoot().outcome(), arena.shoot().outcome()], [Outcome::Playing, Outcome::Won]);
    assert_eq!((arena.count(Ended(Outcome::Won)), arena.winner()), (1, None));
}

#[test]
fn defend_is_lost_when_any_bullet_hits_any_base() {
    let mut own_goal = sketch("B.B 1..").start();
    assert_eq!((own_goal.shoot().outcome(), own_goal.count(BaseDestroyed(Side::Player(0)))), (Outcome::Lost, 1));
    assert_eq!(sketch("B.>.B@1").rules("basic_speed: 0").start().wait(200).outcome(), Outcome::Lost);
}

#[test]
fn defend_is_lost_only_when_no_player_has_a_life() {
    let one_safe = sketch("v@ 1@ @2").rules(AT_ONCE).rules("basic_speed: 0").start().wait(1000).clone();
    assert_eq!((one_safe.own().lives, one_safe.outcome()), (0, Outcome::Playing));
    assert_eq!(sketch("vv 12").rules(AT_ONCE).rules("basic_speed: 0").start().wait(1000).outcome(), Outcome::Lost);
}

#[test]
fn a_map_with_no_waves_is_a_free_drive() {
    assert_eq!(sketch("1.v").waves(&[]).start().wait(5000).tick(), 5000);
}

#[test]
fn in_versus_hits_kill_and_the_last_with_lives_wins() {
    let mut arena = sketch("13 .. 2.").versus().rules(AT_ONCE).rules("lives: 1").start();
    assert_eq!(arena.all_hold(20, &[IDLE, FIRE]).outcome(), Outcome::Playing);
    arena.all_hold(40, &[IDLE, UP]).all_hold(1, &[IDLE, RIGHT]).all_hold(20, &[IDLE, FIRE]);
    assert_eq!((arena.outcome(), arena.winner(), arena.standing(1).unwrap().score), (Outcome::Won, Some(1), 1000));
}

#[test]
fn the_last_rivals_falling_together_is_a_draw() {
    let mut arena = sketch("1. .. .. 2.").versus().rules(AT_ONCE).rules("lives: 1").start();
    arena.all_hold(9, &[RIGHT, IDLE]).all_hold(1, &[DOWN, UP]).all_hold(40, &[FIRE, FIRE]);
    assert_eq!((arena.outcome(), arena.winner()), (Outcome::Draw, None));
}

#[test]
fn a_base_is_only_a_wall_in_versus() {
    assert_eq!(sketch("B2 1.").versus().start().shoot().outcome(), Outcome::Playing);
}
