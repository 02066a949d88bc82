use super::driver::{Window, key_event};
use crate::common::Scratch;
use crate::net::{eventually, room};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tankyard::play::net::protocol::Hello;
use tankyard::play::net::server::Config;
use tankyard::play::net::view::Connection;
use tankyard::play::net::{Client, Server};
use tankyard::ui::Guest;
use tankyard_runtime::{Replay, Tile};

#[test]
fn a_designer_hosts_paints_plays_chats_and_saves_the_match() {
    let dir = Scratch::new();
    let mut window = Window::blank(&dir);
    window.click("Host");
    assert!(window.shows("Local network") && window.app().hosting.link().is_none());
    window.click("This computer");
    let link = window.app().hosting.link().unwrap().clone();
    assert!(link.host == "127.0.0.1" && window.shows(&link.to_string()) && !window.shows("QR code"));

    let ann = Client::connect(link, Hello::new("Ace"), || {}).unwrap();
    window.until(|window| window.shows("1  Ace") && ann.view().frame.tick > 0);
    window.click("Steel");
    window.drag(&[(5.0, 5.0)]);
    eventually(|| ann.view().frame.cells[10 * 32 + 10] >> 4 == Tile::Steel as u16);

    window.click("Take a seat");
    window.until(|window| window.shows("2  Host (you)") && ann.view().frame.focus(1).is_some());
    let start = ann.view().frame.focus(1).unwrap();
    window.act([key_event("Up", true)]);
    eventually(|| ann.view().frame.focus(1).is_some_and(|at| at.y < start.y));
    window.act([key_event("Up", false)]);

    window.click("Message");
    window.type_text("welcome");
    window.key("Enter");
    ann.say(None, "thanks");
    window.until(|window| window.shows("Ace: thanks") && window.shows("Host: welcome"));

    window.click("Save replay…");
    window.choose(&dir.path("match.tankreplay"));
    window.until(|_| dir.path("match.tankreplay").exists());
    assert!(Replay::open(dir.path("match.tankreplay")).unwrap().verify().unwrap().standing(1).is_some());

    window.click("Stop hosting");
    eventually(|| matches!(ann.view().connection, Connection::Ended(_)));
    assert!(window.app().hosting.link().is_none() && !window.shows("Copy link"));
}

#[test]
fn a_guests_window_plays_and_says_when_the_host_has_gone() {
    let server = Server::start(Config { port: 0, ..Config::default() }).unwrap();
    let link = server.open(room("Defend"), None).unwrap().link.clone();
    let frame = move |ui: &mut egui::Ui, guest: &mut Option<Guest>| match guest {
        Some(guest) => guest.ui(ui),
        None => *guest = Guest::new(ui.ctx(), Default::default(), link.clone(), Hello::new("P2")).ok(),
    };
    let mut harness = Harness::builder().with_max_steps(u64::MAX).build_ui_state(frame, None);
    let mut until = |key: Option<&str>, done: &dyn Fn(&Harness<Option<Guest>>) -> bool| {
        harness.input_mut().events.extend(key.map(|key| key_event(key, true)));
        eventually(|| (harness.step(), done(&harness)).1);
    };
    until(None, &|harness| harness.query_by_label_contains("P2 (you)").is_some());
    until(Some("W"), &|harness| harness.state().as_ref().unwrap().client().view().focus().is_some_and(|at| at.y < 230));
    drop(server);
    until(None, &|harness| harness.query_all_by_label_contains("The host has stopped").next().is_some());
}
