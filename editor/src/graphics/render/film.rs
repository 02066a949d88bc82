//! A replay as a GIF: one palette, and in each frame only what changed.

use super::changes::Changes;
use super::frames::{GifFrames, Patch};
use super::lzw;
use crate::base::progress::{Progress, Stage};
use crate::graphics::art::Art;
use anyhow::{Result, ensure};
use rayon::prelude::*;
use tankyard_runtime::{Game, Rect, Replay, SIMULATION, Scene, TICKS_PER_SECOND};

const MAX_SIDE: u32 = 4096;
/// How long the film goes on after the outcome, for the last explosions.
const AFTERMATH_TICKS: u32 = TICKS_PER_SECOND;
/// Frames that are drawn and compressed side by side.
const BATCH: usize = 16;
/// The name of an application block that holds nothing, by which a later run knows the file.
const MARK: &[u8; 11] = b"TANKYARD1.0";

/// How to film.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GifOptions {
    /// 1 is 32 pixels a tile.
    pub scale: f32,
    /// Frames a second, from 1 to [`GifOptions::MAX_FPS`]. The film runs at the game's speed with any.
    pub fps: u32,
    /// The first tick that is filmed.
    pub from: u32,
    /// The last one, or `None` for the end.
    pub to: Option<u32>,
}

impl GifOptions {
    /// Viewers slow a GIF down whose frames are shorter than 20 ms.
    pub const MAX_FPS: u32 = 30;
}

impl Default for GifOptions {
    fn default() -> Self {
        Self { scale: 1.0, fps: 20, from: 0, to: None }
    }
}

/// The bytes of a looping GIF of `replay`. One that plays differently from its recording is an error.
pub fn gif(replay: &Replay, art: &Art, options: &GifOptions, progress: Progress) -> Result<Vec<u8>> {
    let GifOptions { scale, fps, from, to } = *options;
    ensure!((1..=GifOptions::MAX_FPS).contains(&fps), "a GIF has 1 to {} frames a second", GifOptions::MAX_FPS);
    let last = replay.verify().map_err(|divergence| match replay.simulation() {
        SIMULATION => anyhow::Error::new(divergence),
        other => anyhow::anyhow!("{divergence}: it was made with simulation {other}, and this is {SIMULATION}"),
    })?;
    let end = (replay.ticks() + if last.is_over() { AFTERMATH_TICKS } else { 0 }).min(to.unwrap_or(u32::MAX));
    ensure!(from <= end, "the film would start at tick {from}, after its end at tick {end}");

    let (mut game, mut tick) = (Game::new(replay.setup()), 0);
    let mut scene_at = |wanted: u32| -> Result<Scene> {
        while tick < wanted {
            if !replay.advance(&mut game)? {
                game.step(&[]);
            }
            tick += 1;
        }
        let mut scene = Scene::default();
        game.scene(&mut scene);
        Ok(scene)
    };
    let size = super::checked_size(&scene_at(0)?, scale, MAX_SIDE)?;

    let count = ((end - from) * fps).div_ceil(TICKS_PER_SECOND) + 1;
    let stage = Stage::start(progress, "filming", count as usize);
    let mut changes = Changes::default();
    let mut film = GifFrames::new(art, size);
    for first in (0..count).step_by(BATCH) {
        progress.go_on()?;
        let numbers = first..count.min(first + BATCH as u32);
        let scenes = numbers.clone().map(|number| {
            let scene = scene_at(end.min(from + number * TICKS_PER_SECOND / fps))?;
            Ok((changes.find(&scene, art), scene))
        });
        let scenes: Vec<_> = scenes.collect::<Result<_>>()?;
        let draw = |(parts, scene): &(Vec<Rect>, Scene)| -> Vec<Patch> {
            let patch = |&part: &Rect| {
                let area = super::stretched(part, scene.bounds(), size);
                let mut pixels = vec![[0; 4]; (area.w * area.h) as usize];
                super::draw_area(scene, art, size, area, &mut pixels);
                Patch { area, pixels }
            };
            parts.iter().map(patch).collect()
        };
        let done = film.frames.len();
        for (patches, number) in scenes.par_iter().map(draw).collect::<Vec<_>>().iter().zip(numbers) {
            // Delays are whole hundredths, so rounding the running time keeps the speed right.
            film.add(patches, ((number + 1) * 100 / fps - number * 100 / fps) as u16);
        }
        let compressed: Vec<_> = film.frames[done..].par_iter().map(|frame| lzw::compress(&frame.buffer)).collect();
        for (frame, codes) in film.frames[done..].iter_mut().zip(compressed) {
            frame.buffer = codes.into();
        }
        stage.advance(scenes.len());
    }

    let mut encoder = gif::Encoder::new(Vec::new(), size.0 as u16, size.1 as u16, film.palette.bytes())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    for frame in &film.frames {
        encoder.write_lzw_pre_encoded_frame(frame)?;
    }
    encoder.write_raw_extension(gif::Extension::Application.into(), &[MARK])?;
    Ok(encoder.into_inner()?)
}

/// Whether `file` ends as a film does: with the mark, the end of its block, and the end of the GIF.
pub(super) fn is_own(file: &[u8]) -> bool {
    file.strip_suffix(b"\0;").is_some_and(|rest| rest.ends_with(MARK))
}
