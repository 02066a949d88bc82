//! 100 rooms of 4 players on loopback. The server is a process of its own, and all its work is on
//! one thread. `cargo bench --bench load -- [SECONDS]`; memory and processor
//! time are read on Linux only.

use anyhow::{Context, Result};
use futures_util::{SinkExt, StreamExt};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use tankyard::files::source::Source;
use tankyard::play::net::client::{dial, encode};
use tankyard::play::net::frame::SpriteRow;
use tankyard::play::net::protocol::{Hello, ToClient, ToServer};
use tankyard::play::net::room::Look;
use tankyard::play::net::server::Config;
use tankyard::play::net::view::View;
use tankyard::play::net::{Link, Room, Server};
use tankyard_runtime::{Facing, Input, Random, Sprite};
use tokio_tungstenite::tungstenite::Message;

const ROOMS: usize = 100;
const WARM_UP: Duration = Duration::from_secs(4);
/// A key must show within this many ticks of the last frame before it.
const TARGET_TICKS: u32 = 2;

/// What became of a turn. Each is counted once.
#[derive(Clone, Copy, PartialEq)]
enum Turn {
    /// It showed after this many ticks, in time.
    Shown(u32),
    Late,
    /// The rules kept the tank from turning before the time was up.
    Stunned,
    Destroyed,
    MatchOver,
}

/// A client's own tank, as a frame shows it.
#[derive(Clone, Copy)]
struct Tank {
    id: u32,
    facing: Facing,
    is_stunned: bool,
}

impl Tank {
    fn of(view: &View) -> Option<Self> {
        let rows = |sprite: Sprite| view.frame.sprites.iter().filter(move |row| row.sprite == sprite as u32);
        let &SpriteRow { angle, id, .. } = rows(Sprite::player(view.seat()?)).next()?;
        Some(Self {
            id,
            facing: Facing::ALL[angle as usize / 90],
            is_stunned: rows(Sprite::Stun).any(|row| row.id == id),
        })
    }

    /// What became of its turn to `wanted`, if that is known `ticks` later, when it is `now`.
    fn judge(self, wanted: Facing, ticks: u32, now: Option<Self>) -> Option<Turn> {
        match now.filter(|now| now.id == self.id) {
            _ if self.is_stunned => Some(Turn::Stunned),
            _ if ticks > TARGET_TICKS => Some(Turn::Late),
            None => Some(Turn::Destroyed),
            Some(now) if now.facing == wanted => Some(Turn::Shown(ticks)),
            // A tank turns before bullets fly, so a stun in the last tick is no excuse.
            Some(_) if ticks == TARGET_TICKS => Some(Turn::Late),
            Some(now) => now.is_stunned.then_some(Turn::Stunned),
        }
    }
}

fn proc_number(file: &str, label: &str) -> f64 {
    let text = std::fs::read_to_string(format!("/proc/self/{file}")).unwrap_or_default();
    text.split_once(label).and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok()).unwrap_or(f64::NAN)
}

fn processor_seconds() -> f64 {
    let threads = std::fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    threads.map(|thread| proc_number(&format!("task/{}/schedstat", thread.file_name().display()), "") / 1e9).sum()
}

/// Prints the links, and measures from the first line of its input to the second.
fn serve() -> Result<()> {
    let source = Source::open(concat!(env!("CARGO_MANIFEST_DIR"), "/maps/campaign").as_ref(), &Default::default())?;
    let (server, look) = (Server::start(Config { port: 0, ..Config::default() })?, Look::of(&*source.skin.load()?));
    let levels =
        source.levels.iter().filter(|level| (level.map.terrain.width(), level.map.terrain.height()) == (16, 16));
    for level in levels.cycle().take(ROOMS) {
        println!("{}", server.open(Room::of_level(level, look.clone()), None)?.link);
    }
    let mut lines = std::io::stdin().lines();
    let (_, _, started, used) = (lines.next(), server.take_lateness(), Instant::now(), processor_seconds());
    let (_, late, seconds) = (lines.next(), server.take_lateness(), started.elapsed().as_secs_f64());
    eprintln!("ticks a second in each room   {:.2}", late.ticks() as f64 / seconds / ROOMS as f64);
    eprintln!(
        "tick done after its time      median {:.2?}, 99% {:.2?} (target 4 ms)",
        late.within(0.5),
        late.within(0.99)
    );
    eprintln!("server's share of one core    {:.0}%", 100.0 * (processor_seconds() - used) / seconds);
    eprintln!("server's peak memory          {:.0} MB (target 150)", proc_number("status", "VmHWM:") / 1000.0);
    // The players are still connected until the input ends.
    for _ in lines {}
    Ok(())
}

/// Drives at random and fires. Gives the bytes that came from `start` to `end`, and the turns.
async fn play(link: Link, seed: u64, start: Instant, end: Instant) -> Result<(usize, Vec<Turn>)> {
    let (mut socket, mut view, mut random) = (dial(&link).await?, View::default(), Random::new(seed, 0));
    socket.send(encode(&ToServer::Hello(Hello::new("")))).await?;
    let (mut bytes, mut turns, mut frames) = (0, Vec::new(), seed);
    let (mut held, mut asked) = (Facing::Up, None::<(u32, Tank)>);
    while let Ok(message) = tokio::time::timeout_at(end.into(), socket.next()).await {
        let (message, is_measured) = (message.context("the server closed a connection")??, Instant::now() > start);
        bytes += usize::from(is_measured) * (message.len() + if message.len() < 126 { 2 } else { 4 });
        let before = view.frame.tick;
        match message {
            Message::Binary(frame) => view.frame.apply(&frame)?,
            Message::Text(text) if !text.starts_with(r#"{"type":"art""#) => {
                view.receive(serde_json::from_str::<ToClient>(&text)?)?;
                continue;
            }
            _ => continue,
        }
        let (tick, own) = (view.frame.tick, Tank::of(&view));
        // After the outcome the explosions go on, but the tick stands still.
        let is_running = tick > before;
        let turn = asked.and_then(|(since, tank)| match is_running {
            true => tank.judge(held, tick - since, own),
            false => Some(Turn::MatchOver),
        });
        asked = asked.filter(|_| turn.is_none());
        turns.extend(turn.filter(|_| is_measured));
        frames += 1;
        if let Some(tank) = own.filter(|_| is_running && frames % 20 == 0) {
            // Only a new key that is also a new facing can be told from the last one.
            let ways: Vec<_> = Facing::ALL.into_iter().filter(|&way| way != held && way != tank.facing).collect();
            (held, asked) = (random.pick(&ways), Some((tick, tank)));
            socket.send(encode(&ToServer::Keys { held: Input::drive(held) | Input::FIRE })).await?;
        }
    }
    Ok((bytes, turns))
}

fn main() -> Result<()> {
    if std::env::args().any(|argument| argument == "--server") {
        return serve();
    }
    let seconds = std::env::args().skip(1).find_map(|argument| argument.parse().ok()).unwrap_or(30);
    let mut server = Command::new(std::env::current_exe()?);
    let mut server = server.arg("--server").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut control, output) = server.stdin.take().zip(server.stdout.take()).context("no pipes")?;
    let links = BufReader::new(output).lines().take(ROOMS).map(|line| Ok(line?.parse()?));
    let links = links.collect::<Result<Vec<Link>>>()?;
    let start = Instant::now() + WARM_UP;
    let end = start + Duration::from_secs(seconds);
    let players = tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let mut players = Vec::new();
        for (link, seed) in links.iter().flat_map(|link| [link; 4]).zip(0..) {
            players.push(tokio::spawn(play(link.clone(), seed, start, end)));
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
        for moment in [start, end - Duration::from_millis(100)] {
            tokio::time::sleep_until(moment.into()).await;
            writeln!(control)?;
        }
        futures_util::future::join_all(players.into_iter().map(|player| async { player.await? }))
            .await
            .into_iter()
            .collect::<Result<Vec<_>>>()
    });
    drop(control);
    server.wait()?;
    let players = players?;
    let most = players.iter().map(|(bytes, _)| *bytes).max().unwrap_or(0);
    eprintln!("most bytes to one client      {:.2} kB/s (target 10)", most as f64 / seconds as f64 / 1000.0);
    let count = |kind| players.iter().flat_map(|(_, turns)| turns).filter(|&&turn| turn == kind).count();
    let [one, two, late] = [Turn::Shown(1), Turn::Shown(2), Turn::Late].map(count);
    eprintln!("turns that showed             {one} in 1 tick, {two} in 2, {late} later or never (target 0)");
    let [stunned, destroyed, over] = [Turn::Stunned, Turn::Destroyed, Turn::MatchOver].map(count);
    eprintln!("turns that the rules stopped  {stunned} stunned, {destroyed} destroyed, {over} at a match's end");
    Ok(())
}
