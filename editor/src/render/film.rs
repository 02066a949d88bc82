//! A replay as a GIF: one palette, and in each frame only the rectangle that changed.

use super::palette::{Palette, UNCHANGED};
use crate::art::Art;
use crate::progress::{Progress, Stage};
use anyhow::{Result, ensure};
use image::RgbaImage;
use rayon::prelude::*;
use tankyard_runtime::{Game, Rect, Replay, SIMULATION, Scene, TICKS_PER_SECOND};

const MAX_SIDE: u32 = 4096;
/// How long the film goes on after the outcome, for the last explosions.
const AFTERMATH_TICKS: u32 = TICKS_PER_SECOND;
/// Frames that are drawn and compressed side by side.
const BATCH: usize = 8;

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
    let mut reel = Reel { palette: Palette::new(art), shown: None, frames: Vec::new() };
    for first in (0..count).step_by(BATCH) {
        let numbers = first..count.min(first + BATCH as u32);
        let scenes = numbers.clone().map(|number| scene_at(end.min(from + number * TICKS_PER_SECOND / fps)));
        let scenes: Vec<Scene> = scenes.collect::<Result<_>>()?;
        let pictures: Vec<_> = scenes.par_iter().map(|scene| super::picture(scene, art, scale)).collect();
        let done = reel.frames.len();
        for (picture, number) in pictures.into_iter().zip(numbers) {
            // Delays are whole hundredths, so rounding the running time keeps the speed right.
            reel.add(picture, ((number + 1) * 100 / fps - number * 100 / fps) as u16);
        }
        reel.frames[done..].par_iter_mut().for_each(|frame| {
            frame.make_lzw_pre_encoded();
            frame.buffer.to_mut().shrink_to_fit();
        });
        stage.advance(scenes.len());
    }

    let mut encoder = gif::Encoder::new(Vec::new(), size.0 as u16, size.1 as u16, reel.palette.bytes())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    reel.frames.iter().try_for_each(|frame| encoder.write_lzw_pre_encoded_frame(frame))?;
    Ok(encoder.into_inner()?)
}

struct Reel {
    palette: Palette,
    shown: Option<RgbaImage>,
    frames: Vec<gif::Frame<'static>>,
}

impl Reel {
    fn add(&mut self, picture: RgbaImage, delay: u16) {
        let whole = Rect::new(0, 0, picture.width() as i32, picture.height() as i32);
        let changed = self.shown.as_ref().map_or(Some(whole), |shown| changed(shown, &picture));
        if changed.is_none()
            && let Some(last) = self.frames.last_mut().filter(|last| last.delay <= u16::MAX - delay)
        {
            last.delay += delay;
            return;
        }
        let area = changed.unwrap_or(Rect::new(0, 0, 1, 1));
        let (new, old) = (picture.as_chunks::<4>().0, self.shown.as_ref().map(|shown| shown.as_chunks::<4>().0));
        let mut indices = Vec::with_capacity((area.w * area.h) as usize);
        for y in area.y..area.bottom() {
            let row = (y * whole.w + area.x) as usize..(y * whole.w + area.right()) as usize;
            let same = |at: usize| old.is_some_and(|old| old[at] == new[at]);
            indices.extend(row.map(|at| if same(at) { UNCHANGED } else { self.palette.index(new[at]) }));
        }
        self.frames.push(gif::Frame {
            delay,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            left: area.x as u16,
            top: area.y as u16,
            width: area.w as u16,
            height: area.h as u16,
            buffer: indices.into(),
            ..gif::Frame::default()
        });
        self.shown = Some(picture);
    }
}

/// The rectangle round every pixel that differs.
fn changed(old: &RgbaImage, new: &RgbaImage) -> Option<Rect> {
    let stride = new.width() as usize * 4;
    let rows = old.chunks_exact(stride).zip(new.chunks_exact(stride)).zip(0..).filter(|((old, new), _)| old != new);
    let spans = rows.filter_map(|((old, new), y)| {
        let differs = || old.as_chunks::<4>().0.iter().zip(new.as_chunks::<4>().0).map(|(old, new)| old != new);
        let (left, right) = (differs().position(|differs| differs)?, differs().rposition(|differs| differs)?);
        Some(Rect::new(left as i32, y, (right + 1 - left) as i32, 1))
    });
    spans.reduce(Rect::union)
}
