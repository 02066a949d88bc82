//! Playing in real time: seats, pause, speed, and the screens between levels. It takes keys and
//! elapsed time and knows no window.

mod bindings;
mod script;
mod state;
mod timeline;

pub use bindings::{Bindings, PRESETS};
pub use script::Script;
pub use state::State;
pub use timeline::{Mark, MarkKind, Timeline, Trail};

use crate::base::progress::{self, Cancelled};
use std::time::Duration;
use tankyard_runtime::flow::AFTERMATH_TICKS;
use tankyard_runtime::{
    Campaign, Event, Game, Input, Level, Map, Pacer, Point, Progress, QUARTER, Replay, Scene, Seats, Setup, Skill,
    Spawn, SpawnKind, StandIns, Terrain,
};

/// The speeds of play, as multiples of real time.
pub const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED: usize = 2;
/// How long one call works on a seek. A frame may make two such calls, and a longer seek goes on in later frames.
const SEEK_TIME: Duration = Duration::from_millis(12);
const INTRO_TICKS: u32 = 110;

/// What is in front of the match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    /// A level is about to start.
    Intro,
    Playing,
    /// The match has ended; in a campaign, with what follows.
    Tally(Option<Progress>),
}

pub struct Playtest {
    pub timeline: Timeline,
    /// The campaign as it was when the present level started.
    campaign: Option<Campaign>,
    /// The designer's terrain, which a playtest of the open level follows as it is painted.
    terrain: Option<Terrain>,
    /// That level's file.
    file: Option<String>,
    screen: Screen,
    /// Ticks spent on the intro, or since the outcome.
    waited: u32,
    /// Ticks for which a new match still stands, so that players can get ready.
    ready_ticks: u32,
    paused: bool,
    /// Whether ticks come from the recording and not from the seats.
    watching: bool,
    speed: usize,
    pacer: Pacer,
    seats: Seats,
    /// Key changes since the last frame.
    keys: Vec<(usize, Input, bool)>,
    events: Vec<Event>,
}

/// Moves seat 1 of `map` to the tile under the pixel `pointer`, adding the spawn if there is none.
pub fn start_from(map: &mut Map, pointer: Point) {
    let bounds = map.terrain.bounds();
    let tile = pointer.cell(2 * QUARTER) * 2;
    let at = Point::new(tile.x.clamp(0, bounds.w - 2), tile.y.clamp(0, bounds.h - 2));
    match map.spawns.iter_mut().find(|spawn| spawn.kind == SpawnKind::Player) {
        Some(spawn) => spawn.at = at,
        None => map.spawns.push(Spawn::new(SpawnKind::Player, at)),
    }
}

/// Only tanks stand still until they are driven, so the other games give a moment to get ready.
fn first_screen(map: &Map) -> Screen {
    if map.mode.has_tanks() { Screen::Playing } else { Screen::Intro }
}

impl Playtest {
    fn new(timeline: Timeline) -> Self {
        let mut seats = Seats::default();
        seats.begin(timeline.game(), timeline.replay().setup().seed);
        Self {
            timeline,
            campaign: None,
            terrain: None,
            file: None,
            screen: Screen::Playing,
            waited: 0,
            ready_ticks: 0,
            paused: false,
            watching: false,
            speed: NORMAL_SPEED,
            pacer: Pacer::default(),
            seats,
            keys: Vec::new(),
            events: Vec::new(),
        }
    }

    /// Plays one level, and takes live edits.
    pub fn of_level(level: &Level) -> Self {
        Self {
            terrain: Some(level.map.terrain.clone()),
            file: Some(level.file.clone()),
            screen: first_screen(&level.map),
            ..Self::new(Timeline::new(level.setup()))
        }
    }

    /// Plays one match from its first tick, with no intro and no live edits.
    pub fn of_setup(setup: Setup) -> Self {
        Self::new(Timeline::new(setup))
    }

    pub fn of_campaign(campaign: Campaign) -> Self {
        Self { screen: Screen::Intro, campaign: Some(campaign.clone()), ..Self::new(Timeline::new(campaign.setup())) }
    }

    /// Shows a recording, which stops at its end unless someone takes over.
    pub fn of_replay(replay: Replay) -> Self {
        Self::load_replay(replay, progress::SILENT).expect("nobody can cancel it")
    }

    /// As [`Playtest::of_replay`], for a background task: a recording that lasts hours takes seconds to load.
    pub fn load_replay(replay: Replay, progress: progress::Progress) -> Result<Self, Cancelled> {
        Ok(Self { watching: true, ..Self::new(Timeline::of_replay(replay, progress)?) })
    }

    /// In the games without tanks, lets bots play every seat but the first until its keys are pressed.
    #[must_use]
    pub fn with_stand_ins(self) -> Self {
        self.with_seats(Seats::new(StandIns::WithoutTanks))
    }

    /// Plays with `seats`, such as those that [`Playtest::seats`] gave in the last match.
    #[must_use]
    pub fn with_seats(mut self, seats: Seats) -> Self {
        self.seats = seats;
        self.renew_bots();
        self
    }

    /// Shows the match for `ticks` before it starts.
    #[must_use]
    pub fn after_wait(self, ticks: u32) -> Self {
        Self { ready_ticks: ticks, ..self }
    }

    pub fn seats(&self) -> &Seats {
        &self.seats
    }

    fn renew_bots(&mut self) {
        self.seats.begin(self.timeline.game(), self.timeline.replay().setup().seed);
    }

    /// Whether the keys of `seat` play it, or would as soon as one is pressed.
    pub fn takes_keys(&self, seat: usize) -> bool {
        self.seats.takes_buttons(seat)
    }

    pub fn game(&self) -> &Game {
        self.timeline.game()
    }

    pub fn setup(&self) -> &Setup {
        self.timeline.replay().setup()
    }

    pub fn campaign(&self) -> Option<&Campaign> {
        self.campaign.as_ref()
    }

    /// Whether leaving now would throw away a run through several levels.
    pub fn is_mid_campaign(&self) -> bool {
        let is_finished = self.screen == Screen::Tally(Some(Progress::Complete));
        !is_finished && self.campaign.as_ref().is_some_and(|campaign| campaign.levels().len() > 1)
    }

    pub fn screen(&self) -> Screen {
        self.screen
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn is_watching(&self) -> bool {
        self.watching
    }

    /// Whether time passing changes the picture.
    pub fn is_running(&self) -> bool {
        self.is_ticking() || self.timeline.is_seeking()
    }

    fn is_ticking(&self) -> bool {
        !self.paused && !matches!(self.screen, Screen::Tally(_))
    }

    pub fn level_file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    pub fn takes_edits(&self) -> bool {
        self.terrain.is_some()
    }

    pub fn speed(&self) -> f32 {
        SPEEDS[self.speed]
    }

    /// Goes `steps` along [`SPEEDS`].
    pub fn change_speed(&mut self, steps: isize) {
        self.speed = self.speed.saturating_add_signed(steps).min(SPEEDS.len() - 1);
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// Pauses and lets go of every key, since their releases will go to another window.
    pub fn lose_focus(&mut self) {
        self.keys.clear();
        self.seats.release_all();
        self.paused |= self.is_ticking();
    }

    pub fn bot(&self, seat: usize) -> Option<Skill> {
        self.seats.bot(seat)
    }

    /// Hands `seat` to a bot, which joins if it has to, or back to its keys.
    pub fn set_bot(&mut self, seat: usize, skill: Option<Skill>) {
        self.seats.set_bot(seat, skill);
        self.watching &= skill.is_none();
    }

    /// Says whether someone sits at `seat`, who then joins as if by pressing fire.
    pub fn admit(&mut self, seat: usize, present: bool) {
        self.seats.admit(seat, present);
    }

    pub fn held(&self, seat: usize) -> Input {
        self.seats.held(seat)
    }

    /// Notes a key or gamepad button. A press takes over from a recording.
    pub fn press(&mut self, seat: usize, button: Input, down: bool) {
        self.keys.push((seat, button, down));
        if down {
            self.seats.claim(seat);
        }
        if down && self.screen == Screen::Playing && !self.game().is_over() && self.watching {
            (self.watching, self.paused) = (false, false);
        }
    }

    /// Tells a playtest of the open level what its terrain is now. A change takes over from a recording.
    pub fn follow(&mut self, terrain: &Terrain) {
        if let Some(known) = self.terrain.as_mut().filter(|known| *known != terrain) {
            *known = terrain.clone();
            self.watching = false;
        }
    }

    /// Plays the ticks that `elapsed` is worth, and gives their events.
    pub fn advance(&mut self, elapsed: Duration) -> &[Event] {
        self.events.clear();
        if self.timeline.is_seeking() {
            // Keys wait, so that they take over at the tick that was asked for.
            self.timeline.catch_up(SEEK_TIME);
            return &self.events;
        }
        let scaled = elapsed.min(Pacer::MAX_FRAME).mul_f64(self.speed().into());
        // The pacer takes at most one long frame at a time, and at high speed a frame is several.
        let parts = scaled.div_duration_f64(Pacer::MAX_FRAME).ceil().max(1.0) as u32;
        let due: u32 = if self.is_ticking() { (0..parts).map(|_| self.pacer.ticks(scaled / parts)).sum() } else { 0 };
        // New keys count from the frame's last tick: without delay, and the same at every frame rate.
        for _ in 1..due {
            self.tick();
        }
        for (seat, button, down) in self.keys.drain(..) {
            self.seats.press(seat, button, down);
        }
        if due > 0 {
            self.tick();
        }
        &self.events
    }

    fn tick(&mut self) {
        if !self.is_ticking() {
            return;
        }
        if self.ready_ticks > 0 {
            self.ready_ticks -= 1;
        } else if self.screen == Screen::Playing {
            self.step();
        }
        self.waited += u32::from(self.screen == Screen::Intro || self.game().is_over());
        if self.screen == Screen::Intro && self.waited >= INTRO_TICKS {
            self.proceed();
        } else if self.screen == Screen::Playing && self.waited >= AFTERMATH_TICKS {
            self.screen = Screen::Tally(self.campaign.clone().map(|mut campaign| campaign.finish(self.game())));
        }
    }

    fn step(&mut self) {
        if self.watching && !self.game().is_over() {
            if !self.timeline.watch() {
                self.paused = true;
                return;
            }
        } else {
            let (inputs, joins) = self.seats.take(self.timeline.game());
            self.timeline.play(&inputs, joins, self.terrain.as_ref());
        }
        self.events.extend_from_slice(self.timeline.game().events());
    }

    /// Pauses and plays one tick.
    pub fn single_step(&mut self) {
        if self.timeline.is_seeking() {
            return self.seek(self.timeline.position() + 1);
        }
        self.watching &= self.game().tick() < self.timeline.replay().ticks();
        self.paused = false;
        self.tick();
        self.paused = true;
    }

    /// Pauses one tick earlier.
    pub fn step_back(&mut self) {
        self.seek(self.timeline.position().saturating_sub(1));
    }

    /// Pauses at `tick` of the recording. If that is far from a saved state, [`Playtest::advance`] finishes the way.
    pub fn seek(&mut self, tick: u32) {
        self.timeline.seek(tick);
        self.timeline.catch_up(SEEK_TIME);
        self.watching = self.timeline.position() < self.timeline.replay().ticks();
        (self.paused, self.screen, self.waited) = (true, Screen::Playing, 0);
    }

    /// Plays on from here with the seats' own inputs, dropping the rest of the recording.
    pub fn take_over(&mut self) {
        (self.watching, self.paused) = (false, false);
    }

    /// Leaves the intro or the tally: for the match, the next level, or another try.
    pub fn proceed(&mut self) {
        match self.screen {
            Screen::Playing => self.paused = false,
            Screen::Intro => {
                // Taps made during the intro are not moves.
                self.seats.forget_taps();
                (self.screen, self.waited, self.paused) = (Screen::Playing, 0, false);
            }
            Screen::Tally(_) => {
                if let Some(campaign) = &mut self.campaign
                    && campaign.finish(self.timeline.game()) == Progress::Complete
                {
                    let last = campaign.setup();
                    // A contest has its map's seats, which need not be those of the first level.
                    let seats = if last.is_contest() { 1 } else { last.seats };
                    *campaign = Campaign::new(campaign.levels().to_vec(), 0, seats, last.seed).expect("it has levels");
                }
                self.restart();
            }
        }
    }

    /// Starts the present level again, with the same seats played by bots.
    pub fn restart(&mut self) {
        if self.watching && self.terrain.is_none() && self.campaign.is_none() {
            self.seek(0);
            self.paused = false;
            return;
        }
        let mut setup = self.campaign.as_ref().map_or_else(|| self.setup().clone(), Campaign::setup);
        setup.map.terrain = self.terrain.clone().unwrap_or(setup.map.terrain);
        self.timeline = Timeline::new(setup);
        self.screen = if self.campaign.is_some() { Screen::Intro } else { first_screen(&self.setup().map) };
        (self.waited, self.paused, self.watching) = (0, false, false);
        self.renew_bots();
    }

    /// Fills `scene` with the present picture, including what was painted since the last tick.
    pub fn scene(&self, scene: &mut Scene) {
        match self
            .terrain
            .as_ref()
            .filter(|_| !self.watching && !self.timeline.is_seeking())
            .and_then(|terrain| self.timeline.repaint(terrain))
        {
            Some(change) => {
                let mut game = self.game().clone();
                game.apply(&change);
                game.scene(scene);
            }
            None => self.game().scene(scene),
        }
    }
}
