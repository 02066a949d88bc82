use super::import::ImportArgs;
use super::output::{Usage, note, say};
use super::replace;
use crate::analysis::balance::StallWatch;
use crate::base::store;
use crate::files::export;
use crate::files::source::Source;
use crate::play::playtest::{Script, State};
use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::path::PathBuf;
use tankyard_runtime::{Bot, Campaign, Game, MAX_SEATS, Replay, Setup, Skill, SpawnKind};

/// What to play and who plays it, for `run` and `play`.
#[derive(clap::Args)]
pub struct MatchArgs {
    /// A map, project, pack or replay
    pub path: PathBuf,
    /// The level of a project or pack, from 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    level: usize,
    /// How many seats play [default: 1 in Defend, else one for each player spawn]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MAX_SEATS as i64))]
    players: Option<u8>,
    /// The seed of everything random [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Let the bot play every seat
    #[arg(long)]
    bot: bool,
    /// How well the bot plays [default: expert]
    #[arg(long, requires = "bot", value_parser = skill_parser())]
    skill: Option<Skill>,
    #[command(flatten)]
    import: ImportArgs,
}

pub fn skill_parser() -> impl TypedValueParser<Value = Skill> {
    one_of(Skill::ALL, Skill::name)
}

/// Reads one of `values` by its `name`, for types that do not know clap.
pub fn one_of<T: Copy + Send + Sync>(
    values: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let find = move |typed: String| {
        values.iter().copied().find(|&value| name(value).eq_ignore_ascii_case(&typed)).ok_or("unknown value")
    };
    PossibleValuesParser::new(values.iter().map(|&value| name(value))).try_map(find)
}

impl MatchArgs {
    pub fn open(&self) -> Result<Source> {
        let source = Source::open(&self.path, &self.import.options())?;
        for warning in &source.warnings {
            note("warning", warning);
        }
        let steered = self.bot || self.players.is_some() || self.seed.is_some();
        ensure!(source.replay.is_none() || !steered, Usage("a replay brings its own seats, seed and inputs".into()));
        Ok(source)
    }

    /// The levels from `--level` on, for `play`.
    #[cfg_attr(not(any(feature = "gui", feature = "terminal")), allow(dead_code))]
    pub fn campaign(&self, source: &Source) -> Result<Campaign> {
        let (first, seats) = (source.index_of(self.level)?, self.players.map_or(1, usize::from));
        let mut levels = source.levels.clone();
        // A campaign gives a contest a seat for each player spawn, so fewer players need fewer spawns.
        for level in levels.iter_mut().filter(|level| self.players.is_some() && level.map.mode.is_contest()) {
            let mut numbers = 1..;
            level.map.spawns.retain(|spawn| spawn.kind != SpawnKind::Player || numbers.next() <= Some(seats));
        }
        Campaign::new(levels, first, seats, self.seed.unwrap_or(0)).context("there is no such level")
    }

    /// The one match that `run` plays.
    fn setup(&self, source: &Source) -> Result<Setup> {
        let mut setup = source.levels[source.index_of(self.level)?].setup();
        (setup.seats, setup.seed) = (self.players.map_or(setup.seats, usize::from), self.seed.unwrap_or(0));
        Ok(setup)
    }

    /// Whether it asks for a start that a player would not get from the title screen.
    #[cfg(feature = "gui")]
    pub fn is_set_up(&self) -> bool {
        self.level != 1 || self.players.is_some() || self.seed.is_some() || self.bot
    }

    pub fn bot(&self) -> Option<Skill> {
        self.bot.then_some(self.skill.unwrap_or(Skill::Expert))
    }
}

/// Play without a window and print the last state, or verify a replay
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: MatchArgs,
    /// A script with one step a line, such as `30 up fire | left`
    #[arg(long, value_name = "FILE", conflicts_with = "bot")]
    inputs: Option<PathBuf>,
    /// Stop after this many ticks (60 a second), if the match has not ended
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// Write the match to this `.tankreplay` file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print the state as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let source = self.game.open()?;
        let game = match &source.replay {
            Some(replay) => self.verify(replay)?,
            None => self.play(&source)?,
        };
        let state = State::of(&game);
        if self.json { say(serde_json::to_string(&state)?) } else { say(state) }
    }

    fn verify(&self, replay: &Replay) -> Result<Game> {
        ensure!(
            self.inputs.is_none() && self.record.is_none(),
            Usage("--inputs and --record do not go with a replay".into())
        );
        let mut game = Game::new(replay.setup());
        while game.tick() < self.ticks.unwrap_or(u32::MAX)
            && replay.advance(&mut game).with_context(|| self.game.path.display().to_string())?
        {}
        Ok(game)
    }

    fn play(&self, source: &Source) -> Result<Game> {
        let read = |path: &PathBuf| store::parse(path, &store::read(path, Script::MAX_BYTES)?, Script::parse);
        let script = self.inputs.as_ref().map(read).transpose()?;
        let skill = self.game.bot();
        let ticks = self.ticks.or(script.as_ref().map(Script::ticks)).or(skill.map(|_| Replay::MAX_TICKS));
        let ticks = ticks.ok_or(Usage("say how to play: --inputs FILE, --bot or --ticks N".into()))?;
        let script = script.unwrap_or_default();
        if let Some(path) = &self.record {
            ensure!(ticks <= Replay::MAX_TICKS, "a replay holds at most {} ticks", Replay::MAX_TICKS);
            let is_replay = store::has_extension(path, crate::files::source::REPLAY_EXTENSION);
            ensure!(is_replay || !path.exists(), "{} exists and is not a .tankreplay file", path.display());
        }

        let mut setup = self.game.setup(source)?;
        setup.seats = setup.seats.max(script.seats);
        let mut bots: Vec<_> = (0..setup.seats).filter_map(|seat| Some(Bot::new(seat, skill?, setup.seed))).collect();
        let mut game = Game::new(&setup);
        let mut stall = (skill.is_some() && self.ticks.is_none()).then(|| StallWatch::new(&setup, &game));
        let mut replay = self.record.as_ref().map(|path| (path, Replay::new(setup)));
        for mut inputs in script.inputs().take(ticks as usize) {
            if game.is_over() || stall.as_ref().is_some_and(|stall| stall.has_stalled(&game)) {
                break;
            }
            for (input, bot) in inputs.iter_mut().zip(&mut bots) {
                *input = bot.input(&game);
            }
            match &mut replay {
                Some((_, replay)) => replay.record(&mut game, &inputs, &[]),
                None => _ = game.step(&inputs),
            }
            if let Some(stall) = &mut stall {
                stall.observe(&game);
            }
        }
        if let Some((path, replay)) = replay {
            export::write_replay(&replace::guard(), path, &replay)?;
        }
        Ok(game)
    }
}

#[test]
fn play_and_run_give_the_same_match_to_fewer_players_than_the_map_has_spawns() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/maps/arcade/snake-pit.ron").into();
    let (players, seed, import) = (Some(1), Some(5), ImportArgs::default());
    let args = MatchArgs { path, level: 1, players, seed, bot: true, skill: None, import };
    let source = args.open().unwrap();
    let [played, run] = [args.campaign(&source).unwrap().setup(), args.setup(&source).unwrap()].map(|setup| {
        let (mut game, mut bot) = (Game::new(&setup), Bot::new(0, Skill::Novice, setup.seed));
        while !game.is_over() && game.tick() < 3000 {
            game.step(&[bot.input(&game)]);
        }
        (setup.seats, game.hash())
    });
    assert_eq!((played, source.levels[0].map.default_seats()), (run, 4));
}
