use crate::common::Scratch;
use std::net::TcpListener;

#[cfg(unix)]
#[test]
fn serve_prints_a_link_and_records_until_it_is_stopped() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};
    let dir = Scratch::new();
    dir.ok(&["new", "map.ron"]);
    let mut serve = Command::new(env!("CARGO_BIN_EXE_tankyard"));
    serve.args(["serve", "map.ron", "--port", "0", "--record", "matches"]).current_dir(dir.path(""));
    let mut serve = serve.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let played = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        let link = BufReader::new(serve.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        assert!(link.starts_with("http://127.0.0.1:"), "{link}");
        super::server::join(&link.parse().unwrap(), "Ace");
        assert!(dir.fails(1, &["join", &format!("{link}x"), "--terminal"]).contains("no game with this join code"));
    }));
    Command::new("sh").args(["-c", &format!("kill {}", serve.id())]).status().unwrap();
    assert!(serve.wait().unwrap().success() && played.is_ok());
    assert!(dir.ok(&["run", "matches/match-0001-room-1.tankreplay", "--json"]).contains("\"playing\""));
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
    assert!(dir.fails(1, &["play", "map.ron", "--terminal"]).contains("needs a terminal"));
}
