use super::{eventually, room};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::time::Duration;
use tankyard::play::net::protocol::{Hello, Refusal, ToClient};
use tankyard::play::net::server::Config;
use tankyard::play::net::view::Connection;
use tankyard::play::net::{Client, Link, Server, limits};
use tankyard_runtime::Input;
use tokio_tungstenite::tungstenite::{self, Message};

pub fn start(config: Config) -> (Server, Link) {
    let server = Server::start(Config { port: 0, chat_port: Some(0), ..config }).unwrap();
    let link = server.open(room("Defend"), None).unwrap().link.clone();
    (server, link)
}

fn connect(port: u16) -> TcpStream {
    let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
    stream
}

/// Sends `text`, and gives all that comes back until the server closes.
fn exchange(port: u16, text: &str) -> String {
    let (mut stream, mut answer) = (connect(port), Vec::new());
    stream.write_all(text.as_bytes()).unwrap();
    stream.read_to_end(&mut answer).unwrap();
    String::from_utf8_lossy(&answer).into()
}

fn get(link: &Link, path: &str, headers: &str) -> String {
    exchange(link.port, &format!("GET {path} HTTP/1.1\r\nConnection: close\r\n{headers}\r\n\r\n"))
}

pub fn join(link: &Link, name: &str) -> Client {
    let client = Client::connect(link.clone(), Hello::new(name), || {}).unwrap();
    eventually(|| client.view().frame.tick > 0);
    client
}

#[test]
fn only_lan_listens_beyond_loopback() {
    assert_eq!((Config::default().address(), Config::default().port), (Ipv4Addr::LOCALHOST.into(), 14117));
    assert_eq!(Config { lan: true, ..Config::default() }.address(), Ipv4Addr::UNSPECIFIED);
}

#[test]
fn clients_play_and_chat_in_their_own_rooms_until_the_host_stops() {
    let (server, link) = start(Config::default());
    let other = server.open(room("Versus"), None).unwrap().link.clone();
    let (mut ann, bo, cy) = (join(&link, "Ace"), join(&link, "P2"), join(&other, "P3"));
    ann.press(Input::UP, true);
    ann.say(None, "@2 hello");
    eventually(|| bo.view().frame.focus(0).is_some_and(|at| at.y < 230) && !bo.view().log.is_empty());
    assert_eq!(bo.view().log[0].speaker, "Ace to you");
    assert_eq!(cy.view().status.people.len(), 1);
    drop(ann);
    eventually(|| bo.view().status.seats[0].label == "Open seat");
    drop(server);
    eventually(|| bo.view().connection == Connection::Ended(Refusal::Closed.to_string()));
}

#[test]
fn what_is_said_while_the_connection_is_down_arrives_once_it_is_back() {
    let (_server, link) = start(Config::default());
    let (bo, relay) = (join(&link, "P2"), TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap());
    let pass_on = || {
        let (near, far) = (relay.accept().unwrap().0, connect(link.port));
        for (from, to) in [(&near, &far), (&far, &near)] {
            let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
            std::thread::spawn(move || std::io::copy(&mut from, &mut to));
        }
        near
    };
    let through = Link { port: relay.local_addr().unwrap().port(), ..link.clone() };
    let ann = Client::connect(through, Hello::new("Ace"), || {}).unwrap();
    let first = pass_on();
    eventually(|| ann.view().connection == Connection::Open);
    first.shutdown(Shutdown::Both).unwrap();
    eventually(|| ann.view().connection == Connection::Reconnecting);
    ann.say(None, "still here");
    // Two tries fail, so at least one does after the message was taken up.
    for _ in 0..2 {
        relay.accept().unwrap();
    }
    pass_on();
    eventually(|| bo.view().log.iter().any(|line| (&*line.speaker, &*line.text) == ("Ace", "still here")));
}

#[test]
fn the_page_needs_the_code_and_a_listed_host_and_origin() {
    let (_server, link) = start(Config::default());
    let (page, host) = (format!("/{}", link.code), "Host: localhost");
    let status = |path: &str, headers: &str| get(&link, path, headers)[9..12].to_owned();
    assert!(get(&link, &page, host).contains("<canvas"));
    for path in ["/page/main.js", "/shared/screen.js", "/sound/0"] {
        assert_eq!(status(path, host), "200", "{path}");
    }
    assert_eq!(status("/sound/99", host), "404");
    for path in ["/", "/wrong", "/wrong/replay", "/Cargo.toml", "/page/../Cargo.toml", "/page/tsconfig.json"] {
        assert!(get(&link, path, host).contains("leads to no game"), "{path}");
    }
    assert!(get(&link, &format!("{page}/"), host).contains(&format!("location: {page}\r\n")));
    assert_eq!(status(&format!("{page}/socket"), host), "400");
    let ask = |method| exchange(link.port, &format!("{method} {page} HTTP/1.1\r\nConnection: close\r\n{host}\r\n\r\n"));
    assert!(ask("POST").contains("<canvas") && ask("PUT").starts_with("HTTP/1.1 405"));
    assert!(ask("HEAD").starts_with("HTTP/1.1 200") && ask("HEAD").ends_with("\r\n\r\n"));
    assert_eq!(status(&page, "Host: example.com"), "403");
    assert_eq!(status(&format!("{page}/socket"), "Host: localhost\r\nOrigin: http://example.com"), "403");
    assert_eq!(status(&page, &format!("{host}\r\nCookie: {}", "x".repeat(40_000))), "431");
}

#[test]
fn each_limit_has_its_refusal() {
    let (_server, link) = start(Config::default());
    let refusal = |link: &Link, messages: &[&str]| {
        let mut socket = tungstenite::client(link.socket(), connect(link.port)).unwrap().0;
        for &text in messages {
            socket.send(Message::text(text)).unwrap();
        }
        loop {
            if let Ok(ToClient::Refused { reason, .. }) = serde_json::from_slice(&socket.read().unwrap().into_data()) {
                return reason;
            }
        }
    };
    let hello = r#"{"type": "hello", "version": 1}"#;
    assert_eq!(refusal(&link, &[r#"{"type": "hello", "version": 9}"#]), Refusal::Version);
    assert_eq!(refusal(&link, &[hello, "up"]), Refusal::Malformed);
    assert_eq!(refusal(&link, &[hello, &"x".repeat(limits::MESSAGE_BYTES + 1)]), Refusal::TooLarge);
    let flood = [vec![hello], vec![r#"{"type": "keys", "held": 1}"#; 2000]].concat();
    assert_eq!(refusal(&link, &flood), Refusal::TooFast);

    let (_server, link) = start(Config { handshake: Duration::from_millis(500), ..Config::default() });
    assert!(exchange(link.port, "GET /").starts_with("HTTP/1.1 408"));
    assert_eq!(refusal(&link, &[]), Refusal::Handshake);

    let (server, link) = start(Config { connections: 1, ..Config::default() });
    let _ann = join(&link, "Ace");
    assert!(get(&link, "/", "Host: localhost").starts_with("HTTP/1.1 503"));
    assert!(exchange(server.chat_port().unwrap(), "").contains("This server is full"));
    for _ in 1..limits::ROOMS {
        server.open(room("Defend"), None).unwrap();
    }
    assert!(server.open(room("Defend"), None).is_err());
}

#[test]
fn the_chat_port_shares_the_rooms_chat() {
    let (server, link) = start(Config::default());
    let (port, ann) = (server.chat_port().unwrap(), join(&link, "Ace"));
    assert!(exchange(port, "wrong\n").starts_with("Error: There is no game"));

    let mut listener = BufReader::new(connect(port));
    writeln!(listener.get_mut(), "{}\nhello", link.code).unwrap();
    let mut heard = listener.lines().map(Result::unwrap);
    assert_eq!(heard.next().unwrap(), "Hello!");

    let typed = format!("{}\r\nhello\r\nlist\n\nname P3\n1 just you\n0 all of you\n7 lost\ndance\nexit\n", link.code);
    let answer = exchange(port, &typed);
    let answer: Vec<_> = answer.lines().map(|line| line.split('.').next().unwrap()).collect();
    assert_eq!(answer, ["Hello!", "1 2", "Error: Nobody here has the id 7", "Error: Unknown command", "Bye bye!"]);
    assert_eq!(heard.next().unwrap(), "3 (P3): all of you");
    ann.say(Some(2), "hi");
    assert_eq!(heard.next().unwrap(), "1 (Ace) to you: hi");
    eventually(|| ann.view().log.iter().map(|line| &line.text).eq(["just you", "all of you", "hi"]));
    assert!(exchange(port, &"x".repeat(9000)).contains("over the limit of 4096 bytes"));
}
