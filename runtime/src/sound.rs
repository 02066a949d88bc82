//! Sound effects, synthesised from the game's events. Nothing here bears on play.

use crate::tanks::Side;
use crate::{Event, EventKind, Outcome, Random};

/// A sound effect. A host makes each one's [`samples`](Sound::samples) once, and plays those of [`Sound::of_events`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sound {
    /// A player fires.
    Shot,
    /// A wall breaks.
    Crumble,
    /// A bullet stops without harm.
    Ricochet,
    /// Something is hit and survives.
    Hit,
    /// An enemy is destroyed.
    Explosion,
    /// A player or a base is destroyed.
    Blast,
    /// An asteroid splits.
    Split,
    /// A round is taken.
    Round,
    /// A pickup appears, or food or a refill is taken.
    Chime,
    /// A pickup is taken.
    Pickup,
    /// A life is gained.
    ExtraLife,
    /// The match is won.
    Victory,
    /// The match is lost or drawn.
    Defeat,
}

/// Notes one after another, each a square wave or noise that glides and fades.
struct Recipe {
    /// In hertz.
    notes: &'static [f32],
    seconds_each: f32,
    /// The pitch at the end of a note, as a part of that at its start.
    glide: f32,
    is_noise: bool,
    volume: f32,
}

impl Sound {
    /// Every sound, in the order of `sound as usize`.
    pub const ALL: &[Self] = &[
        Self::Shot,
        Self::Crumble,
        Self::Ricochet,
        Self::Hit,
        Self::Explosion,
        Self::Blast,
        Self::Split,
        Self::Round,
        Self::Chime,
        Self::Pickup,
        Self::ExtraLife,
        Self::Victory,
        Self::Defeat,
    ];

    /// How many samples make a second.
    pub const RATE: u32 = 44_100;

    /// The sound of an event, if it has one.
    pub fn of(kind: EventKind) -> Option<Self> {
        Some(match kind {
            EventKind::Shot(Side::Player(_)) => Self::Shot,
            EventKind::BrickBroken | EventKind::SteelBroken => Self::Crumble,
            EventKind::Deflected | EventKind::BulletsCancelled => Self::Ricochet,
            EventKind::Hit(_) | EventKind::Stunned(_) => Self::Hit,
            EventKind::Destroyed { tank: Side::Enemy(_), .. } => Self::Explosion,
            EventKind::Destroyed { .. } | EventKind::BaseDestroyed(_) => Self::Blast,
            EventKind::AsteroidBroken => Self::Split,
            EventKind::RoundEnded(Some(_)) => Self::Round,
            EventKind::Collected(_) | EventKind::PickupDropped(_) => Self::Chime,
            EventKind::PickupTaken(..) => Self::Pickup,
            EventKind::ExtraLife(_) => Self::ExtraLife,
            EventKind::Ended(Outcome::Won) => Self::Victory,
            EventKind::Ended(_) => Self::Defeat,
            EventKind::Shot(Side::Enemy(_)) | EventKind::Spawned(_) | EventKind::RoundEnded(None) => return None,
        })
    }

    /// The sounds of `events`, each once: the same sound twice at one moment would only be louder.
    pub fn of_events(events: &[Event]) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|&sound| events.iter().any(|event| Self::of(event.kind) == Some(sound)))
    }

    /// `sounds` as one number, in which each has the bit of its place in [`Sound::ALL`].
    pub fn bits(sounds: impl IntoIterator<Item = Self>) -> u32 {
        sounds.into_iter().fold(0, |bits, sound| bits | 1 << sound as u32)
    }

    fn recipe(self) -> Recipe {
        let tone = |notes, seconds_each, glide| Recipe { notes, seconds_each, glide, is_noise: false, volume: 0.07 };
        let noise = |notes, seconds_each, volume| Recipe { notes, seconds_each, glide: 0.25, is_noise: true, volume };
        match self {
            Self::Shot => tone(&[760.0], 0.09, 0.3),
            Self::Crumble => noise(&[2600.0], 0.09, 0.05),
            Self::Ricochet => Recipe { volume: 0.025, ..tone(&[1500.0], 0.04, 0.9) },
            Self::Hit => tone(&[330.0, 250.0], 0.05, 0.8),
            Self::Explosion => noise(&[1400.0], 0.35, 0.16),
            Self::Blast => noise(&[800.0], 0.8, 0.22),
            Self::Split => noise(&[1100.0], 0.2, 0.1),
            Self::Round => tone(&[440.0, 659.0], 0.1, 1.0),
            Self::Chime => tone(&[587.0, 740.0], 0.07, 1.0),
            Self::Pickup => tone(&[587.0, 740.0, 880.0, 1175.0], 0.06, 1.0),
            Self::ExtraLife => tone(&[880.0, 1175.0, 880.0, 1480.0], 0.09, 1.0),
            Self::Victory => tone(&[440.0, 554.0, 659.0, 880.0, 659.0, 880.0], 0.14, 1.0),
            Self::Defeat => tone(&[330.0, 294.0, 247.0, 196.0], 0.24, 0.96),
        }
    }

    /// The sound as one channel of samples from -1 to 1, at [`Sound::RATE`].
    pub fn samples(self) -> Vec<f32> {
        let (recipe, rate) = (self.recipe(), Self::RATE as f32);
        let length = (recipe.seconds_each * rate) as usize;
        let glide_each = recipe.glide.powf(1.0 / length as f32);
        let mut samples = Vec::with_capacity(length * recipe.notes.len());
        let (mut phase, mut level, mut random) = (0.0, 1.0, Random::new(0, 0));
        for &note in recipe.notes {
            let mut pitch = note;
            for step in 0..length {
                phase += 2.0 * pitch / rate;
                pitch *= glide_each;
                if phase >= 1.0 {
                    phase -= 1.0;
                    level = if recipe.is_noise { random.below(200) as f32 / 100.0 - 1.0 } else { -level };
                }
                let left = 1.0 - step as f32 / length as f32;
                samples.push(level * recipe.volume * left * left);
            }
        }
        samples
    }

    /// The sound as a WAV file of 16 bits, for engines that load their sounds from files.
    pub fn to_wav(self) -> Vec<u8> {
        let level = |sample: f32| ((sample * f32::from(i16::MAX)) as i16).to_le_bytes();
        let data: Vec<u8> = self.samples().into_iter().flat_map(level).collect();
        let length = data.len() as u32;
        let (plain_samples, channels, bytes_each, bits) = (1u16, 1u16, 2u16, 16u16);
        let parts: [&[u8]; 13] = [
            b"RIFF",
            &(36 + length).to_le_bytes(),
            b"WAVEfmt ",
            &16u32.to_le_bytes(),
            &plain_samples.to_le_bytes(),
            &channels.to_le_bytes(),
            &Self::RATE.to_le_bytes(),
            &(Self::RATE * u32::from(bytes_each)).to_le_bytes(),
            &bytes_each.to_le_bytes(),
            &bits.to_le_bytes(),
            b"data",
            &length.to_le_bytes(),
            &data,
        ];
        parts.concat()
    }
}
