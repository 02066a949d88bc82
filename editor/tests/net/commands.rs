use crate::common::Scratch;
use std::net::TcpListener;

/// Starts `serve --record` through the program `launcher`, plays, sends `signals`, and checks the recording.
#[cfg(unix)]
fn serve_until(launcher: &str, signals: &[&str], between: impl Fn(&tankyard::play::net::Client)) {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};
    let dir = Scratch::new();
    dir.ok(&["new", "map.ron"]);
    let mut serve = Command::new(launcher);
    serve.args([env!("CARGO_BIN_EXE_tankyard"), "serve", "map.ron", "--port", "0", "--record", "matches"]);
    let mut serve = serve.current_dir(dir.path("")).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let id = serve.id();
    let send = |signal: &str| Command::new("sh").args(["-c", &format!("kill -s {signal} {id}")]).status().unwrap();
    let (last, earlier) = signals.split_last().unwrap();
    let played = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        let link = BufReader::new(serve.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        assert!(link.starts_with("http://127.0.0.1:"), "{link}");
        let client = super::server::join(&link.parse().unwrap(), "Ace");
        for signal in earlier {
            send(signal);
        }
        between(&client);
    }));
    send(last);
    assert!(serve.wait().unwrap().success() && played.is_ok());
    assert!(dir.ok(&["run", "matches/match-0001-room-1.tankreplay", "--json"]).contains("\"playing\""));
}

#[cfg(unix)]
#[test]
fn serve_saves_the_running_match_when_it_is_stopped_or_its_terminal_closes() {
    // Tests that run under `nohup` pass the ignored signal on, and only a new handler undoes that.
    signal_hook::flag::register(
        signal_hook::consts::SIGHUP,
        std::sync::Arc::<std::sync::atomic::AtomicBool>::default(),
    )
    .unwrap();
    for signal in ["TERM", "HUP"] {
        serve_until("env", &[signal], |_| {});
    }
}

#[cfg(unix)]
#[test]
fn under_nohup_serve_outlives_its_terminal() {
    serve_until("nohup", &["HUP", "TERM"], |client| {
        let tick = client.view().frame.tick;
        super::eventually(|| client.view().frame.tick > tick + 30);
    });
}

#[test]
fn mistakes_are_named() {
    let (dir, taken) = (Scratch::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port().to_string();
    dir.ok(&["new", "map.ron"]);
    assert!(dir.fails(1, &["serve", "map.ron", "--port", &port]).contains(&format!("port {port} is in use")));
    assert!(dir.fails(1, &["serve", "map.ron", "--port", "0", "--chat-port", &port]).contains("--chat-port"));
    assert!(dir.fails(2, &["serve", "map.ron", "--rooms", "257"]).contains("at most 256 rooms"));
    assert!(dir.fails(1, &["join", "nonsense"]).contains("not a join link"));
}

#[cfg(feature = "terminal")]
#[test]
fn the_terminal_names_a_wrong_code_and_a_missing_terminal() {
    let (dir, (_server, link)) = (Scratch::new(), super::server::start(Default::default()));
    dir.ok(&["new", "map.ron"]);
    assert!(dir.fails(1, &["join", &format!("{link}x"), "--terminal"]).contains("no game with this join code"));
    assert!(dir.fails(1, &["play", "map.ron", "--terminal"]).contains("needs a terminal"));
}
