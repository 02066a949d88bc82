//! Plays a Tankyard pack from its first level to its last: `macroquad-game levels.tankpack`.

use macroquad::prelude::*;
use std::time::Duration;
use tankyard_runtime::{Game, Input, Pacer, Pack, Progress, Scene, Seats, Sheet, StandIns};

/// Each seat's keys, in the order of `Input::BUTTONS`: up, left, down, right, fire.
const KEYS: [[KeyCode; 5]; 2] = [
    [KeyCode::Up, KeyCode::Left, KeyCode::Down, KeyCode::Right, KeyCode::Space],
    [KeyCode::W, KeyCode::A, KeyCode::S, KeyCode::D, KeyCode::F],
];
const HUD_HEIGHT: f32 = 56.0;
/// The built-in font is sharp at multiples of 16.
const TEXT: u16 = 32;

fn window() -> Conf {
    Conf {
        window_title: "A game on the Tankyard runtime".into(),
        window_width: 768,
        window_height: 824,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() {
    let path = std::env::args().nth(1).unwrap_or_else(|| "levels.tankpack".into());
    match Pack::open(&path) {
        Ok(pack) => play(pack).await,
        Err(error) => {
            eprintln!("cannot open {path}: {error}");
            std::process::exit(1);
        }
    }
}

async fn play(pack: Pack) {
    let pages: Vec<_> = pack.pages.iter().map(|png| Texture2D::from_file_with_format(png, None)).collect();
    pages.iter().for_each(|page| page.set_filter(FilterMode::Nearest));
    let sheet = pack.sheet();

    let mut campaign = pack.campaign();
    let mut game = Game::new(&campaign.setup());
    // What follows the level, once it has ended.
    let mut progress = None;
    // The second player joins a team by pressing fire. In a contest, bots play the seats that nobody has taken.
    let mut seats = Seats::new(StandIns::InContests);
    seats.begin(&game, 0);
    let (mut pacer, mut scene) = (Pacer::default(), Scene::default());

    while !is_key_pressed(KeyCode::Escape) {
        for (seat, keys) in KEYS.into_iter().enumerate() {
            for (key, (button, _)) in keys.into_iter().zip(Input::BUTTONS) {
                // Pressed and released within one frame is still a press.
                seats.press(seat, button, is_key_pressed(key) || is_key_down(key));
                seats.press(seat, button, is_key_down(key));
            }
        }
        for _ in 0..pacer.ticks(Duration::from_secs_f32(get_frame_time())) {
            seats.step(&mut game);
        }
        if game.is_over() && progress.is_none() {
            progress = Some(campaign.finish(&game));
        }
        if let Some(next) = progress.take_if(|_| is_key_pressed(KeyCode::Enter)) {
            if next == Progress::Complete {
                campaign = pack.campaign();
            }
            game = Game::new(&campaign.setup());
            seats.begin(&game, 0);
        }

        game.scene(&mut scene);
        clear_background(Color::from_hex(0x14151c));
        draw_map(&scene, &sheet, &pages);
        draw_hud(&scene);
        match progress {
            Some(Progress::NextLevel) => banner(&format!("Next: {}", campaign.level().map.name)),
            Some(Progress::Complete) => banner(&format!("You finished {}!", pack.name)),
            Some(_) => banner("Game over"),
            None => {}
        }
        next_frame().await;
    }
}

/// The scene's sprites, back to front, as large as the window allows.
fn draw_map(scene: &Scene, sheet: &Sheet, pages: &[Texture2D]) {
    let rect = |area: tankyard_runtime::Rect| Rect::new(area.x as f32, area.y as f32, area.w as f32, area.h as f32);
    let (size, room) = (rect(scene.bounds()).size(), vec2(screen_width(), screen_height() - HUD_HEIGHT));
    let scale = (room / size).min_element();
    let origin = ((room - size * scale) / 2.0).floor() + vec2(0.0, HUD_HEIGHT);

    scene.draw(scene.bounds(), |draw| {
        let Some(quad) = sheet.quad(&draw) else { return };
        let (target, pivot) = (rect(quad.target), vec2(quad.pivot.x as f32, quad.pivot.y as f32));
        let params = DrawTextureParams {
            source: Some(rect(quad.source)),
            dest_size: Some(target.size() * scale),
            rotation: f32::from(quad.angle).to_radians(),
            pivot: Some(origin + pivot * scale),
            ..DrawTextureParams::default()
        };
        let at = origin + target.point() * scale;
        draw_texture_ex(&pages[quad.page], at.x, at.y, WHITE, params);
    });
}

/// A line for each seat, and the match's own numbers on the right.
fn draw_hud(scene: &Scene) {
    let line = |seat| {
        let stats = scene.hud.iter().filter(|stat| stat.seat == seat && !stat.counter.is_tally());
        stats.map(|stat| format!("{} {}  ", stat.counter.label(), stat.value)).collect::<String>()
    };
    for (seat, colour) in [GOLD, SKYBLUE].into_iter().enumerate() {
        let text =
            Some(line(Some(seat))).filter(|text| !text.is_empty()).unwrap_or_else(|| "F joins, WASD drives".into());
        draw_text(&text, 12.0, 23.0 + 25.0 * seat as f32, TEXT.into(), colour);
    }
    let shared = line(None);
    draw_text(&shared, screen_width() - measure_text(&shared, None, TEXT, 1.0).width, 36.0, TEXT.into(), WHITE);
}

fn banner(title: &str) {
    let middle = vec2(screen_width(), screen_height()) / 2.0;
    draw_rectangle(0.0, middle.y - 60.0, screen_width(), 120.0, Color::new(0.0, 0.0, 0.0, 0.8));
    for (text, size, y, colour) in [(title, 48, 0.0, GOLD), ("Enter goes on, Esc quits", TEXT, 38.0, WHITE)] {
        draw_text(text, middle.x - measure_text(text, None, size, 1.0).width / 2.0, middle.y + y, size.into(), colour);
    }
}
