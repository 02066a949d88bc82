//! A playtest in the window.

use super::driver::{Window, key_event};
use crate::common::Scratch;
use egui::{Event, Key, Modifiers};
use tankyard::play::playtest::Screen;
use tankyard_runtime::{Facing, Outcome, Point};

fn tank(window: &Window, seat: usize) -> Point {
    window.game().world().unwrap().player(seat).unwrap().rect().origin()
}

/// One stationary enemy straight above the player.
pub fn duel(name: &str) -> String {
    format!(
        r#"Map(format: 1, name: "{name}", tiles: ["....", "....", "....", "...."],
        spawns: [(kind: Player, at: (1, 3)), (kind: Enemy, at: (1, 0)), (kind: Base, at: (3, 3))], waves: [(tank: Basic, count: 1)],
        rules: (basic_speed: 0, enemy_bullets: 0, sparkle_time: 0))"#
    )
}

#[test]
fn play_is_the_same_at_30_60_and_144_frames_a_second() {
    // Keys change on sixths of a second, which are frames at every one of these rates.
    let changes = [(1, "Up", true), (2, "Space", true), (5, "Left", true), (7, "Left", false), (9, "Up", false)];
    let states = [30, 60, 144].map(|rate| {
        let dir = Scratch::new();
        let mut window = Window::open(&dir, None);
        window.key("F5");
        for frame in 1..=2 * rate {
            let due = changes.iter().filter(|(sixth, ..)| sixth * rate == frame * 6);
            window.frame(1.0 / f64::from(rate), due.map(|&(_, key, down)| key_event(key, down)));
        }
        assert_ne!(tank(&window, 0), Point::new(160, 480));
        (window.game().tick(), window.game().hash())
    });
    assert_eq!(states[0].0, 120);
    assert_eq!(states, [states[0]; 3]);
}

#[test]
fn a_second_player_joins_with_fire_and_drives_with_wasd() {
    let dir = Scratch::new();
    let mut window = Window::open(&dir, None);
    let tool = window.app().editor.tools.tool;
    window.key("F5");
    assert_eq!(window.game().standing(1), None);
    window.hold("F", 1);
    window.hold("W", 30);
    assert_eq!((tank(&window, 0), tank(&window, 1)), (Point::new(160, 480), Point::new(320, 430)));
    assert_eq!(window.app().editor.tools.tool, tool);
}

#[test]
fn a_map_with_no_player_plays_from_the_pointer_and_stays_as_it_was() {
    let dir = Scratch::new();
    let mut window = Window::blank(&dir);
    window.hover((3.0, 7.0));
    window.key("F5");
    assert_eq!(tank(&window, 0), Point::new(96, 224));
    window.key("Escape");
    assert!(window.spawns().is_empty() && !window.app().editor.workspace.is_dirty());
}

#[test]
fn a_tap_inside_one_frame_counts_and_space_never_presses_a_focused_button() {
    let dir = Scratch::new();
    let mut window = Window::open(&dir, None);
    window.keys("F5 Tab");
    window
        .frame(1.0 / 60.0, ["Left", "Space"].into_iter().flat_map(|key| [key_event(key, true), key_event(key, false)]));
    window.settle();
    let world = window.game().world().unwrap();
    assert_eq!((world.player(0).unwrap().facing(), world.bullets().len()), (Facing::Left, 1));
}

#[test]
fn losing_the_focus_pauses_and_lets_go_of_the_keys() {
    let dir = Scratch::new();
    let mut window = Window::open(&dir, None);
    window.key("F5");
    window.frame(0.0, [key_event("Up", true)]);
    window.wait(6);
    window.harness.input_mut().focused = false;
    window.wait(30);
    window.harness.input_mut().focused = true;
    window.wait(30);
    assert_eq!(window.game().tick(), 6);
    window.key("P");
    window.wait(30);
    assert_eq!((window.game().tick(), tank(&window, 0)), (36, Point::new(160, 470)));
}

#[test]
fn keys_are_rebound_by_their_place_and_remembered() {
    let dir = Scratch::new();
    let mut window = Window::open(&dir, None);
    // The key that a French keyboard calls A is where a US one has Q.
    let french_a = |pressed| Event::Key {
        key: Key::A,
        physical_key: Some(Key::Q),
        pressed,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    window.command("controls");
    window.click("Player 1 up");
    window.key("P");
    window.act([french_a(true), french_a(false)]);
    window.click("Player 2 preset");
    window.click("IJKL");
    window.click("Done");
    drop(window);

    let mut window = Window::open(&dir, None);
    assert_eq!(window.app().settings.bindings.keys(2), &["W", "A", "S", "D", "F"]);
    window.key("F5");
    window.frame(0.0, [french_a(true)]);
    window.wait(6);
    assert_eq!(tank(&window, 0), Point::new(160, 470));
}

#[test]
fn a_large_map_is_played_close_up_with_the_tank_in_view() {
    let dir = Scratch::new();
    let mut window = Window::open(&dir, None);
    window.app_mut().editor.edit("Resize", |level| level.resize(200, 200, Point::default()).unwrap());
    window.settle();
    let far = window.pos((5.0, 15.0));
    window.key("F5");
    assert_eq!(window.pos((6.0, 15.0)).x - window.pos((5.0, 15.0)).x, 32.0);
    assert!(window.pos((5.0, 15.0)).distance(window.place_of("Map")) < 260.0);
    window.key("Escape");
    assert_eq!(window.pos((5.0, 15.0)), far);
}

#[test]
fn a_bot_fills_any_seat() {
    let dir = Scratch::new();
    let mut window = Window::open(&dir, None);
    window.key("F5");
    window.click("Who plays seat 2");
    window.click("Expert bot");
    window.wait(240);
    assert_eq!(tank(&window, 0), Point::new(160, 480));
    assert_ne!(tank(&window, 1), Point::new(320, 480));
}

#[test]
fn a_campaign_has_intros_tallies_and_a_game_over_and_carries_the_score() {
    let dir = Scratch::new();
    dir.write("p/1.ron", duel("First"));
    dir.write("p/2.ron", duel("Second"));
    let mut window = Window::open(&dir, Some(&dir.path("p")));
    window.key("Ctrl+F5");
    assert!(window.shows("LEVEL 1 OF 2"));
    window.key("Enter");
    window.hold("Space", 120);
    window.settle();
    assert!(window.shows("Level cleared"));
    window.click("Next level (Enter)");
    assert!(window.shows("LEVEL 2 OF 2"));
    window.wait(120);
    assert_eq!(window.app().editor.play.as_ref().unwrap().screen(), Screen::Playing);
    assert_eq!(window.game().standing(0).unwrap().score, 100);

    window.hold("Right", 1);
    window.hold("Space", 120);
    window.settle();
    assert_eq!(window.game().outcome(), Outcome::Lost);
    assert!(window.shows("Game over") && window.shows("You shot your own base."));
}

#[test]
fn playing_a_finished_campaign_again_keeps_both_players() {
    use tankyard_runtime::{Campaign, Level, Map};
    let level = Level::new("a.ron", Map::from_ron(&duel("Only")).unwrap(), &Default::default());
    let mut play = tankyard::play::playtest::Playtest::of_campaign(Campaign::new(vec![level], 0, 2, 0).unwrap());
    play.set_bot(0, Some(tankyard_runtime::Skill::Expert));
    (0..600).for_each(|_| _ = play.advance(std::time::Duration::from_millis(17)));
    assert_eq!(play.screen(), Screen::Tally(Some(tankyard_runtime::Progress::Complete)));
    play.proceed();
    assert_eq!((play.screen(), play.setup().seats), (Screen::Intro, 2));
}
