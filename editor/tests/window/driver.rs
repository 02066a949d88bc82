//! Runs the real [`App`] without a display. The harness itself fails a test that meets a control
//! with no accessible name or a character with no glyph.

use crate::common::Scratch;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use std::path::{Path, PathBuf};
use tankyard::ui::{App, Host};
use tankyard_runtime::{Game, Map, Point, TILE};

/// What the harness keeps round the app.
const MARGINS: f32 = 16.0;

/// A place on the map in tiles; whole numbers are the middles of tiles.
pub type At = (f32, f32);

pub struct Window {
    pub harness: Harness<'static, Option<App>>,
    /// How many clicks, drags, shortcuts and typed answers there have been.
    pub actions: usize,
    /// How many times a dialog has opened.
    pub dialogs: usize,
    time: f64,
    had_dialog: bool,
}

impl Window {
    /// The editor at its smallest stated size, with its settings in `dir` and no bots to slow the test.
    pub fn open(dir: &Scratch, path: Option<&Path>) -> Self {
        let mut window = Self::with_bots(dir, path);
        window.app_mut().settings.bots = false;
        window.settle();
        window
    }

    /// As [`Window::open`], with the settings left as they are.
    pub fn with_bots(dir: &Scratch, path: Option<&Path>) -> Self {
        let path = path.map(Path::to_owned);
        Self::of(dir, move |ctx, host| App::editor(ctx, host, path.as_deref(), Default::default()))
    }

    /// A window round whatever `create` makes.
    pub fn of(dir: &Scratch, create: impl Fn(&egui::Context, Host) -> App + 'static) -> Self {
        let host = Host { folder: dir.path("home"), native_dialogs: false };
        let frame = move |ui: &mut egui::Ui, app: &mut Option<App>| match app {
            Some(app) => {
                app.logic(ui.ctx());
                app.ui(ui);
            }
            // Fonts take effect from the frame after the one that installs them.
            None => *app = Some(create(ui.ctx(), host.clone())),
        };
        let harness = Harness::builder()
            .with_size([1024.0 + MARGINS, 700.0 + MARGINS])
            .with_step_dt(1.0 / 60.0)
            .build_ui_state(frame, None);
        let mut window = Self { harness, actions: 0, dialogs: 0, time: 10.0, had_dialog: false };
        window.settle();
        window
    }

    /// The editor on an empty 16x16 map.
    pub fn blank(dir: &Scratch) -> Self {
        let mut window = Self::open(dir, None);
        window.key("Ctrl+N");
        window
    }

    pub fn app(&self) -> &App {
        self.harness.state().as_ref().unwrap()
    }

    pub fn app_mut(&mut self) -> &mut App {
        self.harness.state_mut().as_mut().unwrap()
    }

    pub fn map(&self) -> Map {
        Map::clone(self.app().editor.workspace.map())
    }

    pub fn game(&self) -> &Game {
        self.app().editor.play.as_ref().expect("a playtest is running").game()
    }

    /// One frame that comes `seconds` after the last and holds `events`.
    pub fn frame(&mut self, seconds: f64, events: impl IntoIterator<Item = Event>) {
        self.time += seconds;
        self.harness.input_mut().time = Some(self.time);
        self.harness.input_mut().events.extend(events);
        self.harness.step();
        let has_dialog = self.app().has_dialog();
        self.dialogs += usize::from(has_dialog && !self.had_dialog);
        self.had_dialog = has_dialog;
    }

    /// Lets files be read and the layout come to rest. No time passes, so a playtest stays at its tick.
    pub fn settle(&mut self) {
        let mut quiet_frames = 0;
        while quiet_frames < 3 {
            self.frame(0.0, []);
            if self.app().is_reading() {
                quiet_frames = 0;
                std::thread::sleep(std::time::Duration::from_millis(5));
            } else {
                quiet_frames += 1;
            }
        }
    }

    /// Lets `ticks` sixtieths of a second pass.
    pub fn wait(&mut self, ticks: u32) {
        (0..ticks / 20).for_each(|_| self.frame(20.0 / 60.0, []));
        self.frame(f64::from(ticks % 20) / 60.0, []);
    }

    /// Draws frames until `done`, for things that happen on another thread.
    #[track_caller]
    pub fn until(&mut self, done: impl Fn(&Self) -> bool) {
        for _ in 0..3000 {
            self.frame(0.02, []);
            if done(self) {
                return self.settle();
            }
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        panic!("it never happened");
    }

    /// One action of the designer's, a frame for each event.
    pub fn act(&mut self, events: impl IntoIterator<Item = Event>) {
        self.actions += 1;
        events.into_iter().for_each(|event| self.frame(0.0, [event]));
        self.settle();
    }

    /// Presses and releases a shortcut such as `Ctrl+Shift+S`.
    pub fn key(&mut self, shortcut: &str) {
        self.act([key_event(shortcut, true), key_event(shortcut, false)]);
    }

    /// Keeps a game key down for `ticks`.
    pub fn hold(&mut self, key: &str, ticks: u32) {
        self.frame(0.0, [key_event(key, true)]);
        self.wait(ticks);
        self.frame(0.0, [key_event(key, false)]);
    }

    pub fn keys(&mut self, shortcuts: &str) {
        shortcuts.split(' ').for_each(|shortcut| self.key(shortcut));
    }

    pub fn type_text(&mut self, text: &str) {
        self.act([Event::Text(text.to_owned())]);
    }

    /// Answers the built-in file dialog.
    pub fn choose(&mut self, path: &Path) {
        self.type_text(path.to_str().unwrap());
        self.key("Enter");
    }

    pub fn export(&mut self, path: &Path) {
        self.click("Export");
        self.choose(path);
        self.until(|window| window.shows("Exported "));
    }

    pub fn drop_files(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        #[derive(Debug)]
        struct Dropped(PathBuf);
        impl egui::DroppedFile for Dropped {
            fn path(&self) -> &Path {
                &self.0
            }
            fn bytes(&self) -> Result<Vec<u8>, String> {
                std::fs::read(&self.0).map_err(|error| error.to_string())
            }
        }
        for path in paths {
            self.harness.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path)));
        }
        self.act([]);
    }

    /// Runs a command through the palette.
    pub fn command(&mut self, label: &str) {
        self.key("Ctrl+Shift+P");
        self.type_text(label);
        self.key("Enter");
    }

    /// Whether any widget's accessible name or text holds `text`.
    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// The middle of the control called `name`; of the one in front, if there are several.
    #[track_caller]
    pub fn place_of(&self, name: &str) -> Pos2 {
        use egui_kittest::kittest::NodeT;
        let mut controls =
            self.harness.query_all_by_label(name).filter(|node| node.accesskit_node().role() != Role::Label);
        controls.next_back().unwrap_or_else(|| panic!("no control is called {name:?}")).rect().center()
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) {
        self.click_at(self.place_of(name));
    }

    pub fn click_at(&mut self, pos: Pos2) {
        self.act([
            Event::PointerMoved(pos),
            button(pos, PointerButton::Primary, true),
            button(pos, PointerButton::Primary, false),
        ]);
    }

    pub fn pos(&self, (x, y): At) -> Pos2 {
        let pixel = |tiles: f32| ((tiles + 0.5) * TILE as f32) as i32;
        self.app().screen_position(Point::new(pixel(x), pixel(y))).unwrap() + egui::vec2(0.25, 0.25)
    }

    pub fn hover(&mut self, at: At) {
        self.frame(0.0, [Event::PointerMoved(self.pos(at))]);
    }

    /// Drags along `path` within a single frame, as the fastest hand would.
    pub fn stroke(&mut self, with: PointerButton, modifiers: Modifiers, path: &[At]) {
        let path: Vec<_> = path.iter().map(|&at| self.pos(at)).collect();
        let press = Event::PointerButton { pos: path[0], button: with, pressed: true, modifiers };
        let moves = path[1..].iter().copied().map(Event::PointerMoved);
        self.frame(0.0, [Event::PointerMoved(path[0]), press].into_iter().chain(moves));
        self.act([button(path[path.len() - 1], with, false)]);
    }

    pub fn drag(&mut self, path: &[At]) {
        self.stroke(PointerButton::Primary, Modifiers::NONE, path);
    }

    pub fn right_drag(&mut self, path: &[At]) {
        self.stroke(PointerButton::Secondary, Modifiers::NONE, path);
    }

    /// Checks the top left of the map against `rows` of tiles, where `+` is a split tile.
    #[track_caller]
    pub fn assert_tiles(&self, rows: &[&str]) {
        let text = self.map().to_ron();
        let actual = text.lines().skip_while(|line| !line.contains("tiles: [")).skip(1);
        let actual: Vec<_> = actual.zip(rows).map(|(line, row)| &line.trim()[1..=row.len()]).collect();
        assert_eq!(actual, rows);
    }

    /// The spawns as `kind x y facing`.
    pub fn spawns(&self) -> Vec<String> {
        let describe = |spawn: &tankyard_runtime::Spawn| {
            format!("{} {} {} {}", spawn.kind.name(), spawn.tiles().0, spawn.tiles().1, spawn.facing.name())
        };
        self.map().spawns.iter().map(describe).collect()
    }
}

pub fn button(pos: Pos2, button: PointerButton, pressed: bool) -> Event {
    Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }
}

pub fn key_event(shortcut: &str, pressed: bool) -> Event {
    let (ctrl, shift) = (shortcut.contains("Ctrl+"), shortcut.contains("Shift+"));
    let key = Key::from_name(shortcut.trim_start_matches("Ctrl+").trim_start_matches("Shift+")).expect("a key's name");
    let modifiers = Modifiers { ctrl, command: ctrl, shift, ..Modifiers::NONE };
    Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers }
}
