use super::*;
use Facing::*;

/// Seat 1 on quarter (10, 10) facing right, and a rival with a long way to go.
fn track(marks: &[(usize, usize, char)]) -> Sketch {
    level(Mode::Cycles, &open(40, &[&[(5, 5, '1'), (39, 39, '2')], marks].concat()), &[Right, Up])
}

#[test]
fn a_cycle_rides_a_quarter_twenty_times_a_second_from_tick_0_and_leaves_a_trail() {
    let mut arena = track(&[]).start();
    assert_eq!(
        [arena.wait(2).cell(16), arena.wait(1).cell(16), arena.wait(57).cell(16)],
        [(10, 10), (11, 10), (30, 10)]
    );
    assert_eq!([Sprite::TrailOne, Sprite::TrailTwo].map(|trail| arena.places(trail).len()), [21, 21]);
    assert_eq!(track(&[]).rules("cycle_speed: 7").start().wait(60).cell(16), (17, 10));
}

#[test]
fn it_steers_by_direction_and_cannot_reverse() {
    assert_eq!(track(&[]).start().hold(1, DOWN).wait(5).cell(16), (10, 12));
    assert_eq!(track(&[]).start().hold(6, LEFT).cell(16), (12, 10));
}

#[test]
fn it_turns_left_and_right_with_fire_held_or_by_the_rule() {
    for (rules, fire) in [("", FIRE), ("cycle_turn_keys: 1", IDLE)] {
        let start = || track(&[]).rules(rules).start();
        assert_eq!(start().hold(9, LEFT | fire).cell(16), (10, 7), "holding turns once");
        assert_eq!(start().hold(1, RIGHT | fire).wait(2).hold(1, RIGHT | fire).wait(5).cell(16), (8, 11));
        assert_eq!(start().hold(3, UP | fire).cell(16), (11, 10));
    }
}

#[test]
fn two_quick_presses_both_count() {
    let mut apart = track(&[]).start();
    assert_eq!(apart.hold(1, UP).hold(1, LEFT).wait(7).cell(16), (8, 9));
    assert_eq!(track(&[]).start().hold(1, UP | LEFT).wait(8).cell(16), (8, 9));
    assert_eq!(apart.alive(), [true, true]);
}

#[test]
fn the_edge_brick_steel_and_water_kill_but_ice_and_forest_do_not() {
    for (tile, survives) in [('#', false), ('@', false), ('~', false), ('-', true), ('%', true)] {
        let mut arena = track(&[(7, 5, tile)]).start();
        assert_eq!([arena.wait(11).alive()[0], arena.wait(1).alive()[0]], [true, survives], "{tile}");
    }
    let mut arena = track(&[]).start();
    assert_eq!([arena.hold(30, UP).alive()[0], arena.wait(3).alive()[0]], [true, false]);
}

#[test]
fn its_own_trail_and_a_rivals_kill() {
    let mut arena = track(&[]).start();
    assert_eq!(arena.wait(3).hold(3, UP).hold(3, LEFT).hold(3, DOWN).alive(), [false, true]);
    let mut crossing = level(Mode::Cycles, &open(9, &[(0, 4, '1'), (3, 5, '2')]), &[Right, Up]).start();
    assert_eq!((crossing.wait(18).alive(), crossing.cell(16)), (vec![false, true], (5, 8)));
}

#[test]
fn two_that_enter_one_cell_or_meet_head_on_both_die_and_nobody_takes_the_round() {
    for gap in [0, 1] {
        let mut duel = level(Mode::Cycles, "1..2.", &[Right, Left]);
        duel.0.map.spawns[1].at.x += gap;
        let mut arena = duel.start();
        assert_eq!(arena.wait(12).alive(), [false, false]);
        assert_eq!(arena.times(EventKind::RoundEnded(None)), [9 + 3 * gap as u32]);
        assert_eq!([0, 1].map(|seat| arena.counter(seat, Counter::RoundsWon)), [0, 0]);
    }
}

#[test]
fn there_is_no_turning_on_ice() {
    let start = || track(&[(6, 5, '-')]).start().wait(6).clone();
    assert_eq!(start().hold(1, UP).wait(11).cell(16), (16, 10));
    assert_eq!(start().hold(12, UP).cell(16), (14, 8), "a key that is held turns after the ice");
}

#[test]
fn the_last_one_riding_takes_the_round_and_three_rounds_the_match_with_two_seconds_between() {
    let mut arena = level(Mode::Cycles, "1... ..3. .... .2..", &[]).start();
    assert_eq!(arena.wait(3).alive(), [false, true, true]);
    assert_eq!((arena.wait(125).alive(), arena.wait(1).alive()), (vec![false, true, false], vec![true; 3]));
    assert_eq!((arena.places(Sprite::TrailTwo).len(), arena.picture().stat(None, Counter::Round)), (0, Some(2)));
    assert_eq!(arena.wait(1000).times(EventKind::RoundEnded(Some(1))), [9, 138, 267]);
    assert_eq!((arena.tick(), arena.outcome(), arena.winner()), (267, Outcome::Won, Some(1)));
}

#[test]
fn two_seats_play_at_least_and_a_latecomer_waits_for_the_next_round() {
    let mut arena = level(Mode::Cycles, &open(8, &[(7, 0, '1')]), &[]).start();
    arena.wait(1).apply(&Change::Join(2));
    assert_eq!((arena.alive(), arena.wait(122).alive()), (vec![true, true, false], vec![true; 3]));
}

#[test]
fn a_bot_turns_to_the_same_side_twice_at_a_step_a_tick() {
    let mut level = level(Mode::Cycles, &open(40, &[(0, 0, '1'), (39, 39, '2')]), &[Right, Up]);
    // The only way on is one quarter down and then back to the left.
    level.0.map.terrain.fill(Rect::new(4, 0, 1, 3), Tile::Steel);
    level.0.map.terrain.fill(Rect::new(1, 2, 4, 1), Tile::Steel);
    level.0.map.spawns[0].at.x = 3;
    let mut arena = level.rules("cycle_speed: 60").start();
    arena.play(&mut [Bot::new(0, Skill::Expert, 0)], 2);
    assert_eq!((arena.cell(16), arena.me().alive), ((2, 1), true));
}
