//! `tankyard play`, and publishing from the window.

use super::driver::Window;
use super::playing::duel;
use crate::common::Scratch;
use egui_kittest::kittest::Queryable;
use tankyard::files::source::Source;
use tankyard::play::full_game::FullGame;
use tankyard::ui::App;
use tankyard_runtime::flow::{Flow, Screen};
use tankyard_runtime::{Campaign, Skill};

fn project() -> Scratch {
    let dir = Scratch::new();
    dir.write("p/1.ron", duel("First"));
    dir.write("p/2.ron", duel("Second"));
    dir
}

fn play(dir: &Scratch, bot: Option<Skill>) -> Window {
    let path = dir.path("p");
    Window::of(dir, move |ctx, host| {
        let source = Source::open(&path, &Default::default()).unwrap();
        let flow = Flow::new("Two duels", "", Campaign::new(source.levels, 0, 1, 0).unwrap());
        let game = if bot.is_some() { FullGame::trial(flow, bot) } else { FullGame::new(flow, &path) };
        App::game(ctx, host, game, source.skin)
    })
}

fn screen(window: &Window) -> Screen {
    window.app().game_screen().unwrap()
}

fn win(window: &mut Window) {
    for _ in 0..30 {
        if screen(window) == Screen::Playing {
            window.hold("Space", 10);
        }
    }
    window.settle();
    assert_eq!(screen(window), Screen::Tally);
}

#[test]
fn a_game_goes_from_its_title_to_its_ending_and_is_continued_after_a_restart() {
    let dir = project();
    let mut window = play(&dir, None);
    assert!(screen(&window) == Screen::Title && window.shows("Two duels") && !window.shows("Playtest"));
    window.key("Enter");
    assert!(screen(&window) == Screen::Briefing && window.shows("LEVEL 1 OF 2") && window.shows("Space key"));
    window.key("Space");
    win(&mut window);
    window.key("Space");
    assert_eq!(screen(&window), Screen::Tally, "a late shot does not skip the tally");
    drop(window);

    let mut window = play(&dir, None);
    window.click("Continue");
    assert!(window.shows("LEVEL 2 OF 2"));
    window.key("Enter");
    win(&mut window);
    window.key("Enter");
    assert!(screen(&window) == Screen::Ending && window.shows("Score: 200"));
}

#[test]
fn escape_pauses_and_gives_nothing_up() {
    let dir = project();
    let mut window = play(&dir, None);
    window.keys("Enter Enter");
    window.wait(20);
    window.key("Escape");
    let tick = window.game().tick();
    window.wait(20);
    assert_eq!((screen(&window), window.game().tick()), (Screen::Paused, tick));
    window.key("Escape");
    window.wait(20);
    assert!(screen(&window) == Screen::Playing && window.game().tick() > tick);
    // The editor's keys do nothing here, on the title least of all.
    window.keys("Escape Up Enter F5 Ctrl+N");
    assert!(screen(&window) == Screen::Title && window.app().editor.play.is_none());
}

#[test]
fn a_key_shows_the_timeline_which_rewinds_a_finished_match() {
    let dir = project();
    let mut window = play(&dir, None);
    window.keys("Enter Enter");
    win(&mut window);
    assert!(!window.shows("Step back"));
    window.key("F12");
    window.click("Restart");
    assert_eq!((screen(&window), window.game().tick()), (Screen::Playing, 0));
    window.wait(10);
    window.key("Comma");
    assert!(screen(&window) == Screen::Playing && window.shows("tick "), "a pause leaves the match in sight");
}

#[test]
fn a_bot_starts_at_once_and_stores_no_progress() {
    let dir = project();
    let mut window = play(&dir, Some(Skill::Expert));
    window.wait(600);
    assert_eq!(screen(&window), Screen::Tally);
    assert!(!dir.path("home/progress").exists());
}

#[test]
fn a_player_is_told_when_a_bot_ends_the_storing_of_progress() {
    let dir = project();
    let mut window = play(&dir, None);
    window.keys("Enter Enter");
    window.app_mut().editor.steer(|play| play.set_bot(0, Some(Skill::Expert)));
    window.wait(600);
    assert!(screen(&window) == Screen::Tally && window.shows("no more progress is stored"));
    assert!(!dir.path("home/progress").exists());
}

#[test]
fn a_replay_is_named_after_its_level_and_its_saving_is_confirmed() {
    let dir = project();
    let mut window = play(&dir, None);
    window.keys("Enter Enter Escape");
    window.click("Save replay");
    assert!(window.harness.query_all_by_value("first.tankreplay").next().is_some());
    window.choose(&dir.path("run.tankreplay"));
    window.until(|window| window.shows("Saved "));
}

#[test]
fn progress_that_cannot_be_read_is_left_as_it_is() {
    let dir = project();
    let mut window = play(&dir, None);
    window.keys("Enter Enter");
    win(&mut window);
    let file = dir.path("home/progress").read_dir().unwrap().next().unwrap().unwrap().path();
    std::fs::write(&file, "(format: 99)").unwrap();
    let mut window = play(&dir, None);
    assert!(window.shows("progress will not be stored"));
    window.keys("Enter Enter");
    win(&mut window);
    assert_eq!(std::fs::read_to_string(file).unwrap(), "(format: 99)");
}

#[test]
fn the_window_publishes_unsaved_work_as_the_command_does_and_offers_to_open_it() {
    let dir = project();
    let mut window = Window::open(&dir, Some(&dir.path("p")));
    window.key("6");
    window.drag(&[(0.0, 0.0)]);
    window.click("Export");
    window.click("Publish as a web page");
    window.until(|window| window.shows("WHAT GOES IN"));
    window.click("Publish");
    window.until(|window| window.shows("Published ") && window.shows("Play it in the browser"));
    window.key("Ctrl+S");
    dir.ok(&["publish", "p", "-o", "command.html"]);
    assert!(dir.read("p.html") == dir.read("command.html"));

    window.command("publish");
    window.choose(&dir.path("game.zip"));
    window.until(|window| window.shows("game.zip (") && window.shows("Open its folder"));
}
