//! Fetches generated maps, one after another, each with its picture and rating.

use super::subject::Subject;
use crate::analysis::balance::Share;
use crate::analysis::generate::{self, Difficulty, Failure, Suggestion};
use crate::base::task::{self, Cores, Task, Wake};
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
pub enum MapKind {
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

impl MapKind {
    /// Starts on the ideas `wanted`, of those that the seed `first` leads to. Variations are of `open`,
    /// and all are rated by its project's rules.
    pub fn fetch(self, open: Subject, first: u64, wanted: Range<usize>, art: Arc<Art>, wake: &Wake) -> Ideas {
        Task::stream(wake, move |worker| {
            let (cancel, rules) = (worker.cancel_flag(), &open.project.rules);
            let seeds: Box<dyn Iterator<Item = u64>> = match self {
                Self::New(difficulty) => Box::new(generate::unlike_seeds(difficulty, first)),
                Self::Variation => Box::new(first..),
            };
            for seed in seeds.take(wanted.end).skip(wanted.start) {
                let made = task::on_own_pool(Cores::All, || match self {
                    Self::New(difficulty) => generate::generate(difficulty, seed, rules, cancel),
                    Self::Variation => generate::vary(&open.map, seed, rules, cancel),
                });
                match made {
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
}
