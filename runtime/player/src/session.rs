//! A game as it is being played: its screens, its match, and the picture to show.

use std::time::Duration;
use tankyard_runtime::flow::{AFTERMATH_TICKS, Action, Flow, Request, Screen, ready_ticks};
use tankyard_runtime::{
    Bot, Game, Input, MAX_SEATS, Motion, Pacer, Pack, ParseError, Replay, Scene, Seats, Setup, Skill, Sound, StandIns,
};

/// What the picture shows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    /// The map of the level with this index, before play.
    Map(usize),
    /// Bots that play the level with this index, behind the title and the ending.
    Demo(usize),
    /// The players' match.
    Match,
}

struct Match {
    game: Game,
    replay: Replay,
    seats: Seats,
    /// Ticks until the match starts.
    ready: u32,
    /// Ticks since the match ended.
    aftermath: u32,
}

impl Match {
    fn new(setup: Setup, mut seats: Seats) -> Self {
        let game = Game::new(&setup);
        seats.begin(&game, setup.seed);
        Self { ready: ready_ticks(game.mode()), aftermath: 0, game, seats, replay: Replay::new(setup) }
    }

    fn of_bots(setup: Setup) -> Self {
        let mut seats = Seats::default();
        for seat in 0..setup.seats.min(MAX_SEATS) {
            seats.set_bot(seat, Some(Skill::Regular));
        }
        Self { ready: 0, ..Self::new(setup, seats) }
    }

    fn tick(&mut self) {
        let (inputs, joins) = self.seats.take(&self.game);
        self.replay.record(&mut self.game, &inputs, &joins);
        self.aftermath += u32::from(self.game.is_over());
    }
}

pub struct Session {
    /// Tells this game from others, and stays the same when it is published again.
    pub identity: String,
    flow: Flow,
    subject: Subject,
    /// The players' match or the demo, whichever is the subject.
    running: Option<Match>,
    /// The seats between two matches. They remember which ones people have taken from the bots.
    seats: Seats,
    pacer: Pacer,
    pub scene: Scene,
    pub motion: Motion,
    /// Rises whenever `scene` is filled again.
    pub scene_number: u32,
}

impl Session {
    pub fn new(pack: Pack) -> Self {
        let flow = Flow::new(&pack.name, &pack.author, pack.campaign());
        let mut session = Self {
            identity: format!("{}\n{}", pack.title(), pack.author),
            flow,
            subject: Subject::Match,
            running: None,
            seats: Seats::new(StandIns::InContests),
            pacer: Pacer::default(),
            scene: Scene::default(),
            motion: Motion::default(),
            scene_number: 0,
        };
        session.follow_flow();
        session
    }

    pub fn flow(&self) -> &Flow {
        &self.flow
    }

    fn players_match(&self) -> Option<&Match> {
        self.running.as_ref().filter(|_| self.subject == Subject::Match)
    }

    /// The players' match, on the screens that have one.
    pub fn game(&self) -> Option<&Game> {
        self.players_match().map(|running| &running.game)
    }

    /// Whether a bot plays `seat` in the players' match.
    pub fn is_bot(&self, seat: usize) -> bool {
        self.players_match().is_some_and(|running| running.seats.bot(seat).is_some())
    }

    pub fn is_getting_ready(&self) -> bool {
        self.flow.screen() == Screen::Playing && self.players_match().is_some_and(|running| running.ready > 0)
    }

    /// How much of the last tick's movement is still to be shown, from 0 to 1.
    pub fn lag(&self) -> f32 {
        if self.is_running() { 1.0 - self.pacer.fraction() } else { 0.0 }
    }

    fn is_running(&self) -> bool {
        matches!(self.subject, Subject::Demo(_)) || self.flow.screen() == Screen::Playing
    }

    pub fn restore(&mut self, saved: &str) -> Result<(), ParseError> {
        self.navigate(|flow| flow.restore(saved))
    }

    /// Lets `change` move through the screens, and then shows what belongs behind the new one.
    pub fn navigate<T>(&mut self, change: impl FnOnce(&mut Flow) -> T) -> T {
        let result = change(&mut self.flow);
        self.follow_flow();
        result
    }

    /// Takes the selected choice, and gives the replay if that choice was to save it.
    pub fn confirm(&mut self) -> Option<&Replay> {
        match self.flow.confirm() {
            Some(Request::SaveReplay) => return self.players_match().map(|running| &running.replay),
            Some(Request::StartMatch(setup)) => {
                self.keep_seats();
                self.show(Subject::Match, Some(Match::new(*setup, self.seats.clone())));
            }
            None => self.follow_flow(),
        }
        None
    }

    /// Notes a button. Only presses during play count, so that the keys of a menu neither fire nor take a seat.
    pub fn press(&mut self, seat: usize, button: Input, down: bool) {
        if let (Screen::Playing, Some(running)) = (self.flow.screen(), &mut self.running) {
            running.seats.press(seat, button, down);
        }
    }

    /// Plays the ticks that `elapsed` is worth, and gives their sounds.
    pub fn advance(&mut self, elapsed: Duration) -> Vec<Sound> {
        let mut sounds = Vec::new();
        let due = if self.is_running() { self.pacer.ticks(elapsed) } else { 0 };
        let Some(running) = self.running.as_mut().filter(|_| due > 0) else { return sounds };
        for tick in 1..=due {
            if tick == due {
                if due > 1 {
                    running.game.scene(&mut self.scene);
                }
                self.motion.remember(&self.scene);
            }
            if running.ready > 0 {
                running.ready -= 1;
                running.seats.forget_taps();
                continue;
            }
            running.tick();
            sounds.extend(Sound::of_events(running.game.events()).filter(|_| self.subject == Subject::Match));
        }
        running.game.scene(&mut self.scene);
        self.scene_number = self.scene_number.wrapping_add(1);

        let has_ended = running.aftermath > AFTERMATH_TICKS;
        match self.subject {
            Subject::Match if has_ended => self.flow.finish(&running.game),
            Subject::Demo(level) if has_ended || running.game.tick() >= Bot::MATCH_TICKS => {
                let seed = running.replay.setup().seed + 1;
                self.show_demo(level, seed);
            }
            _ => {}
        }
        sounds
    }

    fn follow_flow(&mut self) {
        let present = self.flow.campaign().index();
        let selected_level = || match self.flow.card().map(|card| card.choices[card.selected].action) {
            Some(Action::Level(index)) => index,
            _ => present,
        };
        let subject = match self.flow.screen() {
            Screen::Title | Screen::Ending => Subject::Demo(present),
            Screen::Levels | Screen::Briefing => Subject::Map(selected_level()),
            Screen::Playing | Screen::Paused | Screen::Tally | Screen::Over => Subject::Match,
        };
        self.keep_seats();
        match subject {
            _ if subject == self.subject => {}
            Subject::Demo(level) => {
                // Whoever played last may have left, so the bots get the other seats back.
                self.seats = Seats::new(StandIns::InContests);
                self.show_demo(level, 0);
            }
            Subject::Map(_) | Subject::Match => self.show(subject, None),
        }
    }

    /// Copies the seats out of the players' match. Buttons are let go, because releases on a menu are not seen.
    fn keep_seats(&mut self) {
        if let (Subject::Match, Some(running)) = (self.subject, &mut self.running) {
            running.seats.release_all();
            self.seats = running.seats.clone();
        }
    }

    fn show_demo(&mut self, level: usize, seed: u64) {
        let mut setup = self.flow.campaign().levels()[level].setup();
        setup.seed = seed;
        self.show(Subject::Demo(level), Some(Match::of_bots(setup)));
    }

    fn show(&mut self, subject: Subject, running: Option<Match>) {
        match (subject, &running) {
            (_, Some(running)) => running.game.scene(&mut self.scene),
            (Subject::Map(level), None) => self.scene.show_map(&self.flow.campaign().levels()[level].map),
            (Subject::Demo(_) | Subject::Match, None) => {}
        }
        self.motion.remember(&self.scene);
        (self.subject, self.running, self.pacer) = (subject, running, Pacer::default());
        self.scene_number = self.scene_number.wrapping_add(1);
    }
}
