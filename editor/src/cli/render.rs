use super::bar;
use super::import::ImportArgs;
use super::output::{Usage, note, say};
use crate::art::Art;
use crate::project::Project;
use crate::render::{self, GifOptions};
use crate::store;
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;
use std::sync::Arc;
use tankyard_runtime::{Map, Pack, Replay, Scene};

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
        let is_replay = store::has_extension(&self.path, "tankreplay");
        let (what, extension) = if is_replay { ("a replay is filmed", "gif") } else { ("a map is drawn", "png") };
        ensure!(store::has_extension(&self.output, extension), Usage(format!("{what} to a .{extension} file")));
        let same = self.path.canonicalize().is_ok_and(|path| self.output.canonicalize().is_ok_and(|out| out == path));
        ensure!(!same, "{} is the map itself; write to another file", self.output.display());

        let bytes = if is_replay {
            let replay = Replay::open(&self.path).with_context(|| self.cannot_read())?;
            let (art, Self { scale, fps, from, to, .. }) = (skin(Project::around(&self.path)?)?, &self);
            let options = GifOptions { scale: *scale, fps: *fps, from: *from, to: *to };
            bar::with_bar(|progress| render::gif(&replay, &art, &options, progress))?
        } else {
            let (map, art) = self.map()?;
            render::png(&Scene::of_map(&map), &art, self.scale)?
        };
        store::create_folder(store::folder_of(&self.output))?;
        store::write(&self.output, &bytes)?;
        say(format_args!("wrote {}", self.output.display()))
    }

    fn cannot_read(&self) -> String {
        format!("cannot read {}", self.path.display())
    }

    fn pick<'a, T>(&self, levels: &'a [T]) -> Result<&'a T> {
        let (number, count) = (self.level.unwrap_or(1), levels.len());
        let level = levels.get(number.wrapping_sub(1));
        level.with_context(|| format!("{} has no level {number}: it holds {count}", self.path.display()))
    }

    fn map(&self) -> Result<(Map, Arc<Art>)> {
        if store::has_extension(&self.path, "tankpack") {
            let pack = Pack::open(&self.path).with_context(|| self.cannot_read())?;
            Ok((self.pick(&pack.levels)?.map.clone(), Art::from_pack(&pack)?))
        } else if Project::is_at(&self.path) {
            let project = Project::open(&self.path)?;
            Ok((store::read_map(&project.folder.join(self.pick(&project.manifest.levels)?))?, skin(Some(project))?))
        } else {
            Ok((self.import.read_level(&self.path, self.level)?, skin(Project::around(&self.path)?)?))
        }
    }
}

fn skin(project: Option<Project>) -> Result<Arc<Art>> {
    let art = Art::of(project.as_ref())?;
    art.problems.iter().for_each(|problem| note("warning", problem));
    Ok(art)
}
