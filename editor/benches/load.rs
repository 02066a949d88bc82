//! 100 rooms of 4 players on loopback. The server is a process of its own, and all its work is on
//! one thread. `cargo bench --bench load --no-default-features -- [SECONDS]`; memory and processor
//! time are read on Linux only.

use anyhow::{Context, Result};
use futures_util::{SinkExt, StreamExt};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use tankyard::net::client::{dial, encode};
use tankyard::net::protocol::{Hello, ToClient, ToServer};
use tankyard::net::room::Look;
use tankyard::net::server::Config;
use tankyard::net::view::View;
use tankyard::net::{Link, Room, Server};
use tankyard::source::Source;
use tankyard_runtime::{Facing, Input, Random};
use tokio_tungstenite::tungstenite::Message;

const ROOMS: usize = 100;
const WARM_UP: Duration = Duration::from_secs(4);
/// A turn that has not shown by then met a tank that could not turn: destroyed, stunned or between matches.
const LOST_TICKS: u32 = 15;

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
    lines.for_each(drop);
    Ok(())
}

/// Drives at random and fires. Gives the bytes that came from `start` to `end`, and for each turn
/// the ticks from the last frame before the key to the first that shows it.
async fn play(link: Link, seed: u64, start: Instant, end: Instant) -> Result<(usize, Vec<u32>)> {
    let (mut socket, mut view, mut random) = (dial(&link).await?, View::default(), Random::new(seed, 0));
    socket.send(encode(&ToServer::Hello(Hello::new("")))).await?;
    let (mut bytes, mut delays, mut asked, mut frames) = (0, Vec::new(), None, seed);
    while let Ok(message) = tokio::time::timeout_at(end.into(), socket.next()).await {
        let (message, is_measured) = (message.context("the server closed a connection")??, Instant::now() > start);
        bytes += usize::from(is_measured) * (message.len() + if message.len() < 126 { 2 } else { 4 });
        match message {
            Message::Binary(frame) => view.frame.apply(&frame)?,
            Message::Text(text) if !text.starts_with(r#"{"type":"art""#) => {
                view.receive(serde_json::from_str::<ToClient>(&text)?)?;
            }
            _ => continue,
        }
        let (tick, own) = (view.frame.tick, view.focus().filter(|_| view.status.banner.is_none()));
        let angle =
            own.and_then(|at| view.frame.lists[0].iter().find(|row| (row[0] + 16, row[1] + 16) == (at.x, at.y)));
        let angle = angle.map(|row| row[3]);
        asked = asked.filter(|&(since, _)| angle.is_some() && tick.wrapping_sub(since) < LOST_TICKS);
        if let Some((since, _)) = asked.take_if(|&mut (_, wanted)| angle == Some(wanted)) {
            delays.extend(is_measured.then_some(tick - since));
        }
        frames += 1;
        if let Some(angle) = angle.filter(|_| frames % 20 == 0) {
            let facing = Facing::ALL[(angle as usize / 90 + 1 + random.below(3) as usize) % 4];
            socket.send(encode(&ToServer::Keys { held: Input::drive(facing) | Input::FIRE })).await?;
            asked = Some((tick, i32::from(facing.angle())));
        }
    }
    Ok((bytes, delays))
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
    let delays: Vec<_> = players.into_iter().flat_map(|(_, delays)| delays).collect();
    let share = |ticks| 100.0 * delays.iter().filter(|&&delay| delay <= ticks).count() as f64 / delays.len() as f64;
    eprintln!("turns that showed in 1 tick   {:.2}%; in 2 ticks {:.2}% of {}", share(1), share(2), delays.len());
    Ok(())
}
