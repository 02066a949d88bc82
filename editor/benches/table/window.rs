//! The editor at 1920x1080, without a display. A frame's time is its update and tessellation.

use crate::inputs::Inputs;
use crate::rows::*;
use egui::{Context, Event, Modifiers, PointerButton, Pos2, RawInput, Rect, vec2};
use std::path::Path;
use std::time::{Duration, Instant};
use tankyard::edit::commands::{Command, EditCommand, FileCommand, LabCommand, LevelCommand, PlayCommand, ToolCommand};
use tankyard::edit::tools::Tool;
use tankyard::edit::workspace::Target;
use tankyard::ui::{App, Host};
use tankyard_runtime::{Facing, Point, TILE, Tile};

struct Window {
    ctx: Context,
    app: App,
    opened: Instant,
    slowest_frame: f64,
    _home: tempfile::TempDir,
}

impl Window {
    /// Just after the first frame that shows `path`.
    fn start(path: &Path) -> Self {
        let (ctx, home) = (Context::default(), tempfile::tempdir().unwrap());
        let host = Host { folder: home.path().to_owned(), native_dialogs: false };
        let app = App::editor(&ctx, host, Some(path), Default::default());
        let mut window = Self { ctx, app, opened: Instant::now(), slowest_frame: 0.0, _home: home };
        window.until(|app| !app.is_reading());
        window
    }

    /// With its checks done, and no bots to take a core.
    fn open(path: &Path) -> Self {
        let mut window = Self::start(path);
        window.app.settings.bots = false;
        window.until(|app| app.lab_is_idle() || app.editor.play.is_some());
        window.frame([]);
        window
    }

    fn frame(&mut self, events: impl IntoIterator<Item = Event>) -> f64 {
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0))),
            events: events.into_iter().collect(),
            time: Some(self.opened.elapsed().as_secs_f64()),
            ..Default::default()
        };
        let time = timed(|| {
            let mut output = self.ctx.run_ui(input, |ui| {
                self.app.logic(ui.ctx());
                self.app.ui(ui);
            });
            output.textures_delta.clear();
            self.ctx.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point)
        });
        self.slowest_frame = self.slowest_frame.max(time);
        time
    }

    fn command(&mut self, command: impl Into<Command>) -> f64 {
        timed(|| self.app.run(command)) + self.frame([])
    }

    /// The time until `done`, with a frame every millisecond or so.
    fn until(&mut self, done: impl Fn(&App) -> bool) -> f64 {
        timed(|| {
            while (self.frame([]), !done(&self.app)).1 {
                assert!(self.opened.elapsed() < Duration::from_secs(300), "it never happened");
                std::thread::sleep(Duration::from_millis(1));
            }
        })
    }

    /// The middle of the tile that is `x` and `y` sixteenths of the way over the map.
    fn place(&self, x: i32, y: i32) -> Pos2 {
        let side = self.app.editor.workspace.map().terrain.width() as i32;
        self.app.screen_position(Point::new(x * side / 16, y * side / 16) * TILE + Point::new(16, 16)).unwrap()
    }

    fn button(&mut self, pos: Pos2, pressed: bool) -> f64 {
        let button = Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
        self.frame([Event::PointerMoved(pos), button])
    }

    fn steps(&self) -> usize {
        self.app.editor.workspace.current().history.cursor()
    }

    /// A stroke that changes the map. Gives the mean time of its frames, and the time of the release.
    fn stroke(&mut self) -> (f64, f64) {
        let steps = self.steps();
        self.app.run(ToolCommand::Tile([Tile::Ice, Tile::Forest][steps % 2]));
        let path: Vec<_> = (1..15).map(|step| self.place(step, step)).collect();
        let moves =
            self.button(path[0], true) + path.iter().map(|&pos| self.frame([Event::PointerMoved(pos)])).sum::<f64>();
        let release = self.button(path[13], false) + self.frame([]);
        assert_eq!(self.steps(), steps + 1, "the stroke painted");
        (moves / 15.0, release)
    }

    /// A click that changes every street of the map.
    fn fill(&mut self) -> f64 {
        self.app.run(ToolCommand::Tile(Tile::Ice));
        self.app.run(ToolCommand::Use(Tool::Fill));
        let (pos, steps) = (self.place(0, 8), self.steps());
        let time = self.button(pos, true).max(self.button(pos, false));
        assert_eq!(self.steps(), steps + 1, "the fill painted");
        time
    }

    /// From a stroke's end to the first win rate of its result.
    fn first_estimate(&mut self) -> f64 {
        self.app.settings.bots = true;
        self.until(|app| app.results().rating().is_some());
        let at = Point::new(self.steps() as i32 + 2, 0);
        self.app.editor.edit("Paint", |level| level.map_mut().terrain.set(at, Tile::Ice));
        self.until(|app| app.results().rating().is_some_and(|(_, fresh)| fresh))
    }
}

pub fn time(table: &Table, inputs: &Inputs) {
    let on = |job: &str, axis, path: &dyn Fn(usize) -> std::path::PathBuf, sample: &dyn Fn(&mut Window) -> f64| {
        table.row(job, axis, |amount| {
            let mut window = Window::open(&path(amount));
            median(|| sample(&mut window))
        });
    };
    let (map, project) = (|side| inputs.map_file(side, "ron"), |levels| inputs.maps(levels, "ron"));
    let opens = |job, axis, path: &dyn Fn(usize) -> std::path::PathBuf| {
        table.row(job, axis, |amount| {
            let path = path(amount);
            median(|| {
                let mut window = None;
                timed(|| window = Some(Window::start(&path)))
            })
        });
    };
    opens("Open a map, to the first frame", MAP, &map);
    opens("Open a Tiled map", MAP, &|side| inputs.map_file(side, "tmx"));
    opens("Open a project", LEVELS, &project);
    // From the window's first frame until its checks are done: the worst of three openings.
    let slowest_frame = |path: &Path| (0..3).map(|_| Window::open(path).slowest_frame).fold(0.0, f64::max);
    table.row("The slowest frame while a project opens", LEVELS, |levels| slowest_frame(&project(levels)));
    table.row("The slowest frame while a replay opens", MINUTES, |minutes| slowest_frame(&inputs.long_replay(minutes)));
    on("A frame of a stroke", MAP, &map, &|window| window.stroke().0);
    on("A frame of a stroke, in a project", LEVELS, &project, &|window| window.stroke().0);
    on("The two frames that end a stroke", MAP, &map, &|window| window.stroke().1);
    on("Fill", MAP, &map, &|window| (window.fill(), window.command(EditCommand::Undo)).0);
    on("Undo a fill", MAP, &map, &|window| (window.fill(), window.command(EditCommand::Undo)).1);
    on("Select all", MAP, &map, &|window| {
        (window.command(EditCommand::SelectAll), window.command(EditCommand::Cancel)).0
    });
    for (job, command) in
        [("Move everything", EditCommand::Cursor(Facing::Right)), ("Rotate everything", EditCommand::Rotate)]
    {
        on(job, MAP, &map, &|window| {
            [EditCommand::SelectAll, command, EditCommand::Undo].map(|command| window.command(command))[1]
        });
    }
    on("Copy and paste the map", MAP, &map, &|window| {
        let mut text = String::new();
        timed(|| text = window.app.editor.copy().to_text())
            + window.frame([Event::Paste(text)])
            + window.until(|app| !app.is_reading())
    });
    on("Go to another level", LEVELS, &project, &|window| {
        (window.command(LevelCommand::Next) + window.command(LevelCommand::Previous)) / 2.0
    });
    on("Add a level and undo that", LEVELS, &project, &|window| {
        window.command(LevelCommand::Add) + window.command(EditCommand::Undo)
    });
    let save = |window: &mut Window| {
        window.stroke();
        let time = window.command(FileCommand::Save);
        assert!(!window.app.editor.workspace.is_dirty());
        window.command(EditCommand::Undo);
        window.command(FileCommand::Save);
        time
    };
    on("Save a map", MAP, &map, &save);
    on("Save one level of a project", LEVELS, &project, &save);
    on("Export a pack", LEVELS, &project, &|window| {
        let file = inputs.vacant("a.tankpack");
        window.app.editor.workspace.exported_to = Some(Target::Pack(file.clone()));
        window.command(FileCommand::ExportAgain) + window.until(|_| file.exists())
    });
    on("Publish a game", LEVELS, &project, &|window| {
        let file = inputs.vacant("game.html");
        window.app.editor.workspace.exported_to = Some(Target::Game(file.clone()));
        window.command(FileCommand::ExportAgain) + window.until(|_| file.exists())
    });
    on("F5, to the first frame", MAP, &map, &|window| {
        (window.command(PlayCommand::Start), window.command(PlayCommand::Stop)).0
    });
    on("A frame of play", MAP, &|side| inputs.arena_file(side), &|window| {
        window.app.run(PlayCommand::Start);
        std::thread::sleep(Duration::from_millis(16));
        window.frame([])
    });
    on("An edit, to its problems", MAP, &map, &|window| window.stroke().1 + window.until(App::lab_is_idle));
    on("An edit, to its first win rate", MAP, &map, &Window::first_estimate);
    on("A frame of the Balance tab", LEVELS, &project, &|window| {
        window.app.settings.bots = true;
        window.command(LabCommand::Balance);
        window.until(|app| app.results().rating().is_some());
        window.frame([])
    });
}
