use crate::arena::*;
use std::time::Duration;
use tankyard_runtime::{Controller, Pacer};

#[test]
fn the_last_direction_pressed_wins_and_letting_go_gives_the_one_before() {
    let mut keys = Controller::default();
    for key in [UP, FIRE, LEFT, DOWN] {
        keys.set(key, true);
    }
    assert_eq!([keys.take(), keys.take(), keys.held()], [DOWN | FIRE, DOWN | FIRE, UP | LEFT | DOWN | FIRE]);
    keys.set(DOWN, false);
    assert_eq!(keys.take(), LEFT | FIRE);
}

#[test]
fn a_key_repeat_is_no_new_press() {
    let mut keys = Controller::default();
    for key in [UP, LEFT, UP] {
        keys.set(key, true);
    }
    assert_eq!(keys.take(), LEFT);
}

#[test]
fn a_tap_between_two_ticks_counts_for_one() {
    let mut keys = Controller::default();
    keys.set(UP, true);
    keys.take();
    for (key, down) in [(FIRE, true), (LEFT, true), (FIRE, false), (LEFT, false)] {
        keys.set(key, down);
    }
    assert_eq!([keys.take(), keys.take()], [LEFT | FIRE, UP]);
}

#[test]
fn losing_the_focus_lets_go_of_everything() {
    let mut keys = Controller::default();
    keys.set(UP, true);
    keys.release_all();
    assert_eq!([keys.take(), keys.held()], [IDLE; 2]);
}

#[test]
fn a_minute_is_3600_ticks_at_any_frame_rate() {
    for rate in [7, 30, 59, 60, 144, 1000] {
        let mut pacer = Pacer::default();
        assert_eq!((0..60 * rate).map(|_| pacer.ticks(Duration::from_secs(1) / rate)).sum::<u32>(), 3600, "{rate}");
    }
}

#[test]
fn a_jittery_60_hz_display_gets_one_tick_every_frame() {
    let mut pacer = Pacer::default();
    let frames = [14_667, 18_667, 18_666, 14_667, 16_666, 16_667].map(Duration::from_micros);
    assert!(frames.into_iter().cycle().take(600).all(|frame| pacer.ticks(frame) == 1));
}

#[test]
fn a_stall_is_not_caught_up_with() {
    let mut pacer = Pacer::default();
    assert_eq!([pacer.ticks(Duration::MAX), pacer.ticks(Duration::ZERO)], [30, 0]);
}
