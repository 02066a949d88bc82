//! Sound effects, synthesised from the game's events.

use rodio::buffer::SamplesBuffer;
use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate};
use std::cell::OnceCell;
use tankyard_runtime::tanks::Side;
use tankyard_runtime::{Event, EventKind, Outcome, Random};

const RATE: SampleRate = SampleRate::new(44_100).unwrap();

/// Notes one after another, each a square wave or noise that glides and fades.
#[derive(Clone, Copy, PartialEq)]
struct Effect {
    /// In hertz.
    notes: &'static [f32],
    seconds_each: f32,
    /// The pitch at the end of a note, as a part of that at its start.
    glide: f32,
    noise: bool,
    volume: f32,
}

fn effect_of(kind: EventKind) -> Option<Effect> {
    let tone = |notes, seconds_each, glide| Effect { notes, seconds_each, glide, noise: false, volume: 0.07 };
    let noise = |notes, seconds_each, volume| Effect { notes, seconds_each, glide: 0.25, noise: true, volume };
    Some(match kind {
        EventKind::Shot(Side::Player(_)) => tone(&[760.0], 0.09, 0.3),
        EventKind::BrickBroken | EventKind::SteelBroken => noise(&[2600.0], 0.09, 0.05),
        EventKind::Deflected | EventKind::BulletsCancelled => Effect { volume: 0.025, ..tone(&[1500.0], 0.04, 0.9) },
        EventKind::Hit(_) | EventKind::Stunned(_) => tone(&[330.0, 250.0], 0.05, 0.8),
        EventKind::Destroyed { tank: Side::Enemy(_), .. } => noise(&[1400.0], 0.35, 0.16),
        EventKind::Destroyed { .. } | EventKind::BaseDestroyed(_) => noise(&[800.0], 0.8, 0.22),
        EventKind::AsteroidBroken => noise(&[1100.0], 0.2, 0.1),
        EventKind::RoundEnded(Some(_)) => tone(&[440.0, 659.0], 0.1, 1.0),
        EventKind::Collected(_) | EventKind::PickupDropped(_) => tone(&[587.0, 740.0], 0.07, 1.0),
        EventKind::PickupTaken(..) => tone(&[587.0, 740.0, 880.0, 1175.0], 0.06, 1.0),
        EventKind::ExtraLife(_) => tone(&[880.0, 1175.0, 880.0, 1480.0], 0.09, 1.0),
        EventKind::Ended(Outcome::Won) => tone(&[440.0, 554.0, 659.0, 880.0, 659.0, 880.0], 0.14, 1.0),
        EventKind::Ended(_) => tone(&[330.0, 294.0, 247.0, 196.0], 0.24, 0.96),
        _ => return None,
    })
}

fn samples(effect: Effect) -> Vec<f32> {
    let (length, mut random) = ((effect.seconds_each * RATE.get() as f32) as usize, Random::new(0, 0));
    let (mut phase, mut level) = (0.0, 1.0);
    let steps =
        effect.notes.iter().flat_map(|&pitch| (0..length).map(move |step| (pitch, step as f32 / length as f32)));
    let wave = steps.map(|(pitch, done)| {
        phase += 2.0 * pitch * effect.glide.powf(done) / RATE.get() as f32;
        if phase >= 1.0 {
            phase -= 1.0;
            level = if effect.noise { random.below(200) as f32 / 100.0 - 1.0 } else { -level };
        }
        level * effect.volume * (1.0 - done).powi(2)
    });
    wave.collect()
}

/// Opened with the first sound. Without a sound device the game is silent.
#[derive(Default)]
pub struct Speaker(OnceCell<Option<MixerDeviceSink>>);

impl Speaker {
    pub fn play(&mut self, events: &[Event]) {
        let mut played = Vec::new();
        for effect in events.iter().filter_map(|event| effect_of(event.kind)) {
            let open = || {
                let mut sink = DeviceSinkBuilder::open_default_sink().ok()?;
                sink.log_on_drop(false);
                Some(sink)
            };
            // The same effect twice at once would only be louder.
            if let Some(sink) = self.0.get_or_init(open).as_ref().filter(|_| !played.contains(&effect)) {
                sink.mixer().add(SamplesBuffer::new(ChannelCount::MIN, RATE, samples(effect)));
                played.push(effect);
            }
        }
    }
}

#[test]
fn a_shot_is_audible_short_and_fades_out() {
    let wave = samples(effect_of(EventKind::Shot(Side::Player(0))).unwrap());
    assert_eq!(wave.len(), 3969);
    assert!(wave.iter().any(|&sample| sample > 0.05) && wave.iter().any(|&sample| sample < -0.05));
    assert!(wave.last().unwrap().abs() < 0.001);
}
