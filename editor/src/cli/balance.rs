use super::import::ImportArgs;
use super::output::{Usage, note, say};
use super::run::skill_parser;
use super::{bar, replace};
use crate::analysis::balance::{Plan, Report};
use crate::base::os::shell;
use crate::base::store;
use crate::files::export;
use crate::files::source::Source;
use anyhow::{Result, ensure};
use clap::Args as _;
use std::path::PathBuf;
use tankyard_runtime::{MAX_SEATS, Skill};

/// Let bots play each level many times, and report how they did
#[derive(clap::Args)]
pub struct Args {
    /// A map, project or pack
    path: PathBuf,
    /// Matches on each level; the skills take turns
    #[arg(long, value_name = "N", default_value_t = Plan::default().matches)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(Plan::MAX_MATCHES)))]
    matches: u32,
    /// Each seed gives its own set of matches
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Play at this skill alone [default: all three]
    #[arg(long, value_parser = skill_parser())]
    skill: Option<Skill>,
    /// How many bots play [default: 1 in Defend, else one for each player spawn]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MAX_SEATS as i64))]
    players: Option<u8>,
    /// Rate only this level of a project or pack, from 1
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Also write the report, with plots and heat maps, to this `.html` file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    import: ImportArgs,
}

impl Args {
    /// The arguments that make another command open the same path in the same way, at `level`.
    fn arguments(&self, level: Option<usize>) -> Vec<String> {
        let mut words = vec![shell::path_argument(&self.path.to_string_lossy())];
        if let Some(number) = level {
            words.extend(["--level".to_owned(), number.to_string()]);
        }
        words.extend(import_options_as_typed());
        words
    }

    pub fn run(self) -> Result<()> {
        if let Some(path) = &self.html {
            let is_page = store::has_extension(path, "html") || store::has_extension(path, "htm");
            ensure!(is_page || !path.exists(), Usage(format!("{} exists and is not an .html file", path.display())));
        }
        let source = Source::open(&self.path, &self.import.options())?;
        for warning in &source.warnings {
            note("warning", warning);
        }
        let levels = match self.level {
            Some(number) => std::slice::from_ref(&source.levels[source.index_of(number)?]),
            None => &source.levels,
        };
        // Before the matches, so that a broken skin does not waste them.
        let art = self.html.as_ref().map(|_| source.skin.load()).transpose()?;

        let skills = self.skill.map_or(Skill::ALL.to_vec(), |skill| vec![skill]);
        let plan = Plan { matches: self.matches, seed: self.seed, skills };
        let mut report = bar::with_bar(|progress| Report::new(levels, self.players.map(usize::from), plan, progress));
        for (level, number) in report.levels.iter_mut().zip(self.level.unwrap_or(1)..) {
            // `play` shows a replay as it was recorded, and lets no bot into it.
            level.arguments =
                source.replay.is_none().then(|| self.arguments((source.levels.len() > 1).then_some(number)));
        }
        for warning in report.warnings() {
            note("warning", warning);
        }
        if let Some((path, art)) = self.html.zip(art) {
            export::write_report(&replace::guard(), &path, &report.to_html(&source.manifest.name, &art))?;
        }
        if self.json { say(report.to_json()) } else { say(report) }
    }
}

/// The options of [`ImportArgs`] on this process's command line, each as `--name=value`.
fn import_options_as_typed() -> Vec<String> {
    let typed = Args::augment_args(clap::Command::new("balance")).get_matches_from(std::env::args_os().skip(1));
    let mut words = Vec::new();
    for option in ImportArgs::augment_args(clap::Command::new("import")).get_arguments() {
        let (id, Some(name)) = (option.get_id().as_str(), option.get_long()) else { continue };
        if typed.value_source(id) != Some(clap::parser::ValueSource::CommandLine) {
            continue;
        }
        for value in typed.get_raw(id).into_iter().flatten() {
            let takes_value = option.get_action().takes_values();
            words.push(if takes_value { format!("--{name}={}", value.display()) } else { format!("--{name}") });
        }
    }
    words
}
