//! Fetches generated maps, one after another, each with its picture and rating.

use super::Subject;
use crate::analysis::balance::Share;
use crate::analysis::generate::{self, Difficulty, Failure, Suggestion};
use crate::base::task::{Task, Wake};
use crate::edit::editor::Editor;
use crate::graphics::art::Art;
use crate::graphics::render;
use image::RgbaImage;
use std::ops::Range;
use std::sync::Arc;
use tankyard_runtime::{Map, Scene};

/// The pixels on the longer side of a picture.
const PICTURE: f32 = 384.0;

/// What kind of map is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    New(Difficulty),
    Variation,
}

pub struct Idea {
    pub map: Map,
    pub wins: Share,
    pub median_seconds: Option<f64>,
    pub picture: RgbaImage,
}

/// Ideas on their way, or why a seed gave none.
pub type Ideas = Task<Result<Idea, Failure>>;

impl Wish {
    /// Starts on the ideas `wanted`, of those that the seed `first` leads to. Variations are of `open`, and all are rated by its project's rules.
    pub fn fetch(self, open: Subject, first: u64, wanted: Range<usize>, art: Arc<Art>, wake: &Wake) -> Ideas {
        Task::stream(wake, move |worker| {
            let cancel = worker.cancel_flag();
            // A pool of its own, so that nothing the window does waits behind the bots.
            let pool = rayon::ThreadPoolBuilder::new().build().ok();
            let seeds: Box<dyn Iterator<Item = u64>> = match self {
                Self::New(difficulty) => Box::new(generate::unlike_seeds(difficulty, first)),
                Self::Variation => Box::new(first..),
            };
            for seed in seeds.take(wanted.end).skip(wanted.start) {
                let make = || match self {
                    Self::New(difficulty) => generate::generate(difficulty, seed, &open.project.rules, cancel),
                    Self::Variation => generate::vary(&open.map, seed, &open.project.rules, cancel),
                };
                match pool.as_ref().map_or_else(make, |pool| pool.install(make)) {
                    Err(Failure::Cancelled) => return,
                    Err(failure @ Failure::Unplayable(_)) => return worker.send(Err(failure)),
                    made => worker.send(made.map(|suggestion| Idea::new(suggestion, &art))),
                }
            }
        })
    }
}

impl Idea {
    fn new(Suggestion { map, rating }: Suggestion, art: &Art) -> Self {
        let mut scene = Scene::default();
        scene.show_map(&map);
        let picture = render::picture(&scene, art, PICTURE / scene.bounds().w.max(scene.bounds().h) as f32);
        Self { map, wins: rating.overall.wins(), median_seconds: rating.overall.median_seconds(), picture }
    }

    /// Takes the open level's place, as one step. Its author and the comments in its file stay.
    pub fn replace(mut self, editor: &mut Editor) {
        editor.edit("Take a suggestion", |level| {
            let map = level.map_mut();
            (self.map.author, self.map.comments) = (map.author.clone(), map.comments.clone());
            *map = self.map;
        });
    }

    /// Becomes a level after the open one, as one step.
    pub fn add(mut self, editor: &mut Editor) {
        editor.settle();
        if self.map.name == editor.workspace.map().name {
            self.map.name = format!("{} variation", self.map.name).trim().to_owned();
        }
        editor.workspace.add_level("Add a suggestion", self.map);
    }
}
