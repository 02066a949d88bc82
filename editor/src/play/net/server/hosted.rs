//! A room on a server: its join code, its lock and its clock.

use super::Link;
use crate::play::net::room::{Room, TICK};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;
use tankyard_runtime::Replay;
use tokio::sync::Notify;
use tokio::time::{Instant, sleep_until};

/// After a longer stall the match just goes on, since a burst of ticks could not be played.
const CATCH_UP: Duration = Duration::from_millis(200);

/// Gets each match of a room once it is over. It must not block.
pub type Recorder = Box<dyn Fn(Arc<Replay>) + Send + Sync>;

pub struct Hosted {
    pub link: Link,
    pub(super) room: Mutex<Room>,
    pub(super) arrival: Notify,
    pub(super) recorder: Option<Recorder>,
    pub(super) recorded: Mutex<Option<Arc<Replay>>>,
}

/// How long after its time each tick was done, in steps of [`Lateness::STEP`].
#[derive(Clone, Debug)]
pub struct Lateness(Vec<u64>);

impl Default for Lateness {
    fn default() -> Self {
        Self(vec![0; 2000])
    }
}

impl Lateness {
    const STEP: Duration = Duration::from_micros(50);

    pub fn note(&mut self, late: Duration) {
        let last = self.0.len() - 1;
        self.0[(late.div_duration_f32(Self::STEP) as usize).min(last)] += 1;
    }

    pub fn ticks(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The time that this `share` of the ticks stayed within, up to 100 ms.
    pub fn within(&self, share: f64) -> Duration {
        let (wanted, mut seen) = (self.ticks() as f64 * share, 0);
        let short = self.0.iter().take_while(|&&count| {
            seen += count;
            (seen as f64) < wanted
        });
        Self::STEP * (short.count() as u32 + 1)
    }
}

impl Hosted {
    /// The room. Its ticks wait while this is held.
    pub fn lock(&self) -> MutexGuard<'_, Room> {
        crate::play::net::lock(&self.room)
    }

    /// Hands `replay` to the recorder, unless that has it already.
    pub(super) fn record(&self, replay: Option<Arc<Replay>>) {
        let Some((recorder, replay)) = self.recorder.as_ref().zip(replay) else { return };
        let last = crate::play::net::lock(&self.recorded).replace(replay.clone());
        if !last.is_some_and(|last| Arc::ptr_eq(&last, &replay)) {
            recorder(replay);
        }
    }

    /// Ticks at whole [`TICK`]s after `phase` until the room is empty, and then sleeps until someone comes.
    pub(super) async fn run(&self, phase: Instant, lateness: &Mutex<Lateness>) {
        let next_tick = || phase + TICK.mul_f64(phase.elapsed().div_duration_f64(TICK).floor() + 1.0);
        loop {
            self.arrival.notified().await;
            let mut due = next_tick();
            while !self.lock().is_empty() {
                sleep_until(due).await;
                let previous = {
                    let mut room = self.lock();
                    room.tick();
                    room.previous_replay()
                };
                self.record(previous);
                crate::play::net::lock(lateness).note(due.elapsed());
                due = if due.elapsed() > CATCH_UP { next_tick() } else { due + TICK };
                // Even a room that is always behind lets the others and the sockets have a turn.
                tokio::task::yield_now().await;
            }
        }
    }
}
