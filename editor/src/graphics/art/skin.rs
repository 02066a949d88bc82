//! Matches picture files to the sprites that they replace.

use crate::graphics::atlas::{Frames, Source, Sprites, animation_name};
use tankyard_runtime::{Sprite, TILE};

/// The frames that `files` hold for each of [`Sprite::ALL`], and why any file is not used. A file
/// that still equals its picture in `defaults` gets no warning when another replaces it.
pub(super) fn assign(files: &Sprites, defaults: &[Frames]) -> (Vec<Frames>, Vec<String>) {
    let (mut candidates, mut problems) = (vec![Vec::new(); Sprite::ALL.len()], Vec::new());
    for source in &files.sources {
        let name = name_of(source);
        match Sprite::ALL.iter().find(|sprite| sprite.name() == name) {
            Some(&sprite) => candidates[sprite as usize].push(source),
            // A copy of the whole `assets` folder is a fine start for a skin.
            None if name == "icon" => {}
            None => {
                problems.push(format!("{}: no sprite is called {name}; the nearest is {}", source.key, nearest(&name)))
            }
        }
    }
    let frames = Sprite::ALL
        .iter()
        .zip(candidates)
        .map(|(&sprite, candidates)| choose(sprite, candidates, defaults.get(sprite as usize), &mut problems));
    (frames.collect(), problems)
}

/// The sprite that a file is named after. Folders, letter case, a frame number and the kind of separator do not matter.
fn name_of(source: &Source) -> String {
    let path = animation_name(source.stem()).unwrap_or(source.stem());
    path.rsplit('/').next().unwrap_or(path).to_lowercase().replace([' ', '-'], "_")
}

fn nearest(name: &str) -> &'static str {
    let likeness = |own: &str| strsim::jaro_winkler(name, own) + strsim::sorensen_dice(name, own);
    let names = Sprite::ALL.iter().rev().map(|sprite| sprite.name());
    names.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default()
}

/// One whole file wins over numbered frames, so that it can be added to a copy of the default art.
fn choose(
    sprite: Sprite,
    mut candidates: Vec<&Source>,
    default: Option<&Frames>,
    problems: &mut Vec<String>,
) -> Frames {
    let is_frame = |source: &Source| animation_name(source.stem()).is_some();
    candidates.sort_by_key(|source| (is_frame(source), source.number(), source.key.ends_with(".png")));
    let is_default = |source: &Source| {
        source.frames.iter().all(|(own, _)| default.into_iter().flatten().any(|(picture, _)| picture == own))
    };
    let mut used: Vec<&Source> = Vec::new();
    for source in candidates {
        match used.last().filter(|last| !is_frame(last) || last.number() == source.number()) {
            Some(_) if is_default(source) => {}
            Some(winner) => problems.push(format!("{}: not used, because {} replaces it", source.key, winner.key)),
            None => used.push(source),
        }
    }

    let before = problems.len();
    for source in &used {
        let (width, height) = source.frames[0].0.size;
        if (width, height) != (TILE as u32, TILE as u32) {
            let (key, name) = (&source.key, sprite.name());
            problems
                .push(format!("{key}: it is {width}x{height} and must be {TILE}x{TILE}, so the built-in {name} stays"));
        }
    }
    if problems.len() > before {
        return Frames::new();
    }
    let mut frames: Frames = used.iter().flat_map(|source| source.frames.iter().cloned()).collect();
    let still = frames.len() == 1;
    for (_, ms) in &mut frames {
        if still || *ms == 0 {
            *ms = sprite.frame_ms();
        }
    }
    frames
}
