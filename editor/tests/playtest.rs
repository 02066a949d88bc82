//! Loading and seeking in a recording, in steps small enough for a window's frames.

use crate::check::{drawn, ruled};
use std::sync::Mutex;
use std::time::Duration;
use tankyard::base::progress::{Observer, SILENT};
use tankyard::play::playtest::{Playtest, Timeline};
use tankyard_runtime::{Game, Input, Replay, Setup, Terrain};

/// A recording on a map of `side` tiles in which nobody can die, and the hash at each of its ticks.
fn recording(side: usize, ticks: u32) -> (Replay, Vec<u64>) {
    let mut map = ruled(drawn("E... .... .... P..."), &[("enemy_bullets", 0)]);
    map.terrain = Terrain::new(side, side).unwrap();
    let setup = Setup::new(map);
    let (mut game, mut replay) = (Game::new(&setup), Replay::new(setup));
    let mut hashes = vec![game.hash()];
    for _ in 0..ticks {
        replay.record(&mut game, &[], &[]);
        hashes.push(game.hash());
    }
    (replay, hashes)
}

/// Seeks with no time to spare, and gives how many calls that took.
fn calls_to_reach(timeline: &mut Timeline, tick: u32) -> u32 {
    timeline.seek(tick);
    let mut calls = 0;
    while timeline.is_seeking() {
        assert_eq!(timeline.position(), tick);
        timeline.catch_up(Duration::ZERO);
        calls += 1;
    }
    calls
}

#[test]
fn a_seek_that_is_out_of_time_goes_on_later_and_arrives_exactly() {
    // On the largest map this many ticks leave saved states 480 ticks apart.
    let (replay, hashes) = recording(256, 16_000);
    let mut timeline = Timeline::of_replay(replay, SILENT).unwrap();
    for (tick, calls) in [(9599, 479), (9598, 299), (0, 0), (9610, 10), (16_000, 160)] {
        assert_eq!(calls_to_reach(&mut timeline, tick), calls, "tick {tick}");
        assert_eq!(timeline.game().hash(), hashes[tick as usize]);
    }
}

#[test]
fn a_key_pressed_during_a_seek_takes_over_at_its_target() {
    let mut playtest = Playtest::of_replay(recording(4, 600).0);
    playtest.set_paused(true);
    playtest.timeline.seek(170);
    assert!(playtest.is_running(), "the window must keep drawing");
    playtest.press(0, Input::RIGHT, true);
    while playtest.timeline.is_seeking() {
        playtest.advance(Duration::from_millis(100));
    }
    assert_eq!((playtest.game().tick(), playtest.timeline.replay().ticks()), (170, 600));
    playtest.single_step();
    assert_eq!(playtest.timeline.replay().ticks(), 171);
}

/// Cancels once the work is half done.
#[derive(Default)]
struct Impatient(Mutex<usize>);

impl Observer for Impatient {
    fn report(&self, _: &'static str, done: usize, total: usize) {
        *self.0.lock().unwrap() = 100 * done / total;
    }

    fn is_cancelled(&self) -> bool {
        *self.0.lock().unwrap() >= 50
    }
}

#[test]
fn loading_a_recording_reports_progress_and_can_be_cancelled() {
    let observer = Impatient::default();
    assert!(Playtest::load_replay(recording(4, 6400).0, &observer).is_err());
    assert_eq!(*observer.0.lock().unwrap(), 50);
}
