use super::import::{self, ImportArgs};
use super::output::{Usage, note, say};
use super::{bar, replace};
use crate::base::store;
use crate::files::source::{REPLAY_EXTENSION, Source};
use crate::files::{export, formats};
use crate::graphics::render::{self, GifOptions};
use anyhow::{Result, ensure};
use std::path::PathBuf;
use tankyard_runtime::Scene;

/// Draw a map as a PNG, or film a replay as a GIF
#[derive(clap::Args)]
pub struct Args {
    /// A map of any format, a project, a pack or a replay
    path: PathBuf,
    /// A .png file, or a .gif file for a replay
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The size, where 1 is 32 pixels a tile
    #[arg(long, default_value_t = 1.0, value_parser = scale)]
    scale: f32,
    /// Which level of a file that holds several, from 1
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// A GIF's frames a second
    #[arg(long, value_name = "N", default_value_t = GifOptions::default().fps)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(GifOptions::MAX_FPS)))]
    fps: u32,
    /// The first tick to film
    #[arg(long, value_name = "TICK", default_value_t = 0)]
    from: u32,
    /// The last tick to film
    #[arg(long, value_name = "TICK")]
    to: Option<u32>,
    #[command(flatten)]
    import: ImportArgs,
}

fn scale(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|scale: &f32| *scale > 0.0 && scale.is_finite()).ok_or("expected a number above 0")
}

impl Args {
    pub fn run(self) -> Result<()> {
        let is_replay = store::has_extension(&self.path, REPLAY_EXTENSION);
        let (what, extension) = if is_replay { ("a replay is filmed", "gif") } else { ("a map is drawn", "png") };
        ensure!(store::has_extension(&self.output, extension), Usage(format!("{what} to a .{extension} file")));
        let same = formats::is_same_file(&self.path, &self.output);
        ensure!(!same, "{} is the map itself; write to another file", self.output.display());

        let source = Source::open(&self.path, &self.import.options())?;
        let art = source.skin.load()?;
        for warning in &source.warnings {
            import::warn(&self.path, warning);
        }
        for problem in &art.problems {
            note("warning", problem);
        }
        let bytes = if let Some(replay) = &source.replay {
            let options = GifOptions { scale: self.scale, fps: self.fps, from: self.from, to: self.to };
            bar::with_bar(|progress| render::gif(replay, &art, &options, progress))?
        } else {
            if let (None, count @ 2..) = (self.level, source.levels.len()) {
                import::warn(
                    &self.path,
                    &format!("this is the first of its {count} levels; choose another with --level"),
                );
            }
            let level = &source.levels[source.index_of(self.level.unwrap_or(1))?];
            render::png(&Scene::of_map(&level.map), &art, self.scale)?
        };
        export::write_picture(&replace::guard(), &self.output, &bytes)?;
        say(format_args!("wrote {}", self.output.display()))
    }
}
