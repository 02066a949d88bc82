//! The CPU time of one frame (update and tessellation) while painting, in a 1920x1080 window.

use egui::{Context, Event, Modifiers, PointerButton, Pos2, RawInput, Rect, vec2};
use std::path::Path;
use std::time::Instant;
use tankyard::commands::Command;
use tankyard::tools::Tool;
use tankyard::ui::{App, Host};
use tankyard::{starter, store};
use tankyard_runtime::{Map, Point, Random, Terrain, Tile};

struct Window {
    ctx: Context,
    app: App,
}

impl Window {
    fn open(home: &Path, path: &Path) -> Self {
        let ctx = Context::default();
        let app =
            App::editor(&ctx, Host { folder: home.to_owned(), native_dialogs: false }, Some(path), Default::default());
        let mut window = Self { ctx, app };
        (0..3).for_each(|_| _ = window.frame(Vec::new(), None));
        window
    }

    /// The milliseconds that a frame with `events` and `command` takes.
    fn frame(&mut self, events: Vec<Event>, command: Option<Command>) -> f64 {
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0))),
            events,
            ..Default::default()
        };
        let start = Instant::now();
        command.into_iter().for_each(|command| self.app.run(command));
        let mut output = self.ctx.run_ui(input, |ui| {
            self.app.logic(ui.ctx());
            self.app.ui(ui);
        });
        std::hint::black_box(self.ctx.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point));
        output.textures_delta.clear();
        start.elapsed().as_secs_f64() * 1000.0
    }

    fn button(&mut self, pos: Pos2, pressed: bool) -> f64 {
        let button = Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
        self.frame(vec![Event::PointerMoved(pos), button], None)
    }

    /// Strokes that change the map in every frame, each with another tile.
    fn paint(&mut self) -> Vec<f64> {
        let side = self.app.editor.workspace.map().terrain.width() as i32;
        let mut times = Vec::new();
        for stroke in 0..60 {
            self.app.run(Command::Tile(Tile::ALL[stroke % 5 + 1]));
            let place = |step: i32| {
                Point::new(step * side / 16, (step + stroke as i32) % 16 * side / 16) * 32 + Point::new(16, 16)
            };
            let path: Vec<_> = (0..16).map(|step| self.app.screen_position(place(step)).unwrap()).collect();
            times.push(self.button(path[0], true));
            times.extend(path[1..].iter().map(|&pos| self.frame(vec![Event::PointerMoved(pos)], None)));
            times.push(self.button(path[15], false));
        }
        assert_eq!(self.app.editor.workspace.current().history.cursor(), 60, "every stroke painted");
        times
    }
}

fn report(what: &str, mut times: Vec<f64>) {
    times.sort_by(f64::total_cmp);
    println!(
        "{what:<36} median {:6.2} ms   95th percentile {:6.2} ms",
        times[times.len() / 2],
        times[times.len() * 95 / 100]
    );
}

fn scattered(side: usize) -> Map {
    let (mut map, mut random) = (starter::map(), Random::new(7, 0));
    map.terrain = Terrain::new(side, side).unwrap();
    for tile in map.terrain.bounds().cells(2).points().filter(|tile| tile.y > 16) {
        let kind = if random.chance(25) { random.pick(Tile::ALL) } else { Tile::Grass };
        map.terrain.fill(tankyard_runtime::Rect::square(tile * 2, 2), kind);
    }
    map
}

fn main() {
    let dir = tempfile::tempdir().unwrap();
    let path = |name: &str| dir.path().join(name);
    store::write_map(&path("small.ron"), &starter::map()).unwrap();
    store::write_map(&path("large.ron"), &scattered(256)).unwrap();
    store::create_folder(&path("project")).unwrap();
    (0..500).for_each(|level| std::fs::write(path(&format!("project/{level}.ron")), starter::map().to_ron()).unwrap());

    for (what, file) in [
        ("paint 16x16", "small.ron"),
        ("paint 256x256, zoomed out", "large.ron"),
        ("paint in a 500-level project", "project"),
    ] {
        report(what, Window::open(&path(&format!("home-{file}")), &path(file)).paint());
    }

    let mut window = Window::open(&path("home"), &path("large.ron"));
    window.app.run(Command::Tool(Tool::Fill));
    let (pos, mut fills, mut undos) = (window.app.screen_position(Point::new(48, 48)).unwrap(), Vec::new(), Vec::new());
    for _ in 0..40 {
        fills.push(window.button(pos, true).max(window.button(pos, false)));
        assert!(window.app.editor.workspace.is_dirty());
        undos.push(window.frame(Vec::new(), Some(Command::Undo)));
    }
    report("fill 256x256", fills);
    report("undo that fill", undos);
}
