//! Plays the sounds of a match's events.

use rodio::buffer::SamplesBuffer;
use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate};
use std::cell::OnceCell;
use tankyard_runtime::{Event, Sound};

const RATE: SampleRate = SampleRate::new(Sound::RATE).unwrap();

/// Opened with the first sound. Without a sound device the game is silent.
#[derive(Default)]
pub struct Speaker(OnceCell<Option<MixerDeviceSink>>);

impl Speaker {
    pub fn play(&mut self, events: &[Event]) {
        let open = || {
            let mut sink = DeviceSinkBuilder::open_default_sink().ok()?;
            sink.log_on_drop(false);
            Some(sink)
        };
        for sound in Sound::of_events(events) {
            if let Some(sink) = self.0.get_or_init(open) {
                sink.mixer().add(SamplesBuffer::new(ChannelCount::MIN, RATE, sound.samples()));
            }
        }
    }
}
