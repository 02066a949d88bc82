use super::import::ImportArgs;
use super::output::{Usage, note, say};
use crate::base::os::Interrupt;
use crate::files::source::Source;
use crate::play::net::recordings::Recordings;
use crate::play::net::room::Look;
use crate::play::net::server::{Config, DEFAULT_PORT, HostName, PortInUse};
use crate::play::net::{Room, Server, limits};
use anyhow::{Context, Result, anyhow, ensure};
use std::path::PathBuf;
use std::time::Duration;
use tankyard_runtime::Campaign;

/// Host a playtest that friends join in a browser, a terminal or a window
#[derive(clap::Args)]
pub struct Args {
    /// A map, project or pack. Each one gets a room with its own link
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The port of the links; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT)]
    port: u16,
    /// Also offer the chat as plain lines on this port, for telnet or nc
    #[arg(long, value_name = "N")]
    chat_port: Option<u16>,
    /// Let other computers on the network connect
    #[arg(long)]
    lan: bool,
    /// Also answer to this name, such as a tunnel's
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<HostName>,
    /// How many rooms each path gets
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    rooms: u16,
    /// The first level of a project or pack, from 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    level: usize,
    /// Save every match to this folder as a replay
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    #[command(flatten)]
    import: ImportArgs,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let count = self.paths.len() * usize::from(self.rooms);
        ensure!(count <= limits::ROOMS, Usage(format!("a server holds at most {} rooms", limits::ROOMS)));
        let rooms = self.rooms()?;
        let interrupt = Interrupt::watch()?;
        let (port, chat_port, lan, allowed_hosts) = (self.port, self.chat_port, self.lan, self.allow_host);
        ensure!(port == 0 || chat_port != Some(port), Usage("--chat-port must differ from --port".into()));
        let server = Server::start(Config { port, chat_port, lan, allowed_hosts, ..Config::default() });
        let server = server.map_err(|error| match error.downcast_ref() {
            Some(&PortInUse(taken)) if taken == port => anyhow!("{error}; choose another with --port"),
            Some(_) => anyhow!("{error}; choose another with --chat-port"),
            None => error,
        })?;
        let report = |saved: Result<PathBuf>| match saved {
            Ok(path) => note("saved", path.display()),
            Err(error) => note("warning", format_args!("{error:#}")),
        };
        let recordings = self.record.map(|folder| Recordings::start(folder, report)).transpose()?;
        for (room, number) in rooms.into_iter().zip(1..) {
            let title = room.status().title;
            say(&server.open(room, recordings.as_ref().map(|all| all.recorder(number)))?.link)?;
            note(&format!("room {number}"), title);
        }
        if let Some(port) = server.chat_port() {
            note("chat port", format_args!("{port}; the first line is the code at the end of the link"));
        }
        for address in server.addresses().iter().skip(1) {
            note("also at", address);
        }
        let reach = if lan { "anyone on this network who has a link" } else { "this computer only (see --lan)" };
        note("open to", format_args!("{reach}. Press Ctrl+C to stop."));
        while !interrupt.is_raised() {
            std::thread::sleep(Duration::from_millis(100));
        }
        // The server goes first, since it hands over the unfinished matches.
        drop(server);
        Ok(())
    }

    fn rooms(&self) -> Result<Vec<Room>> {
        let mut rooms = Vec::new();
        for path in &self.paths {
            let source = Source::open(path, &self.import.options())?;
            for warning in &source.warnings {
                note("warning", warning);
            }
            let first = source.index_of(self.level).with_context(|| path.display().to_string())?;
            let look = Look::of(&*source.skin.load()?);
            let campaign = Campaign::new(source.levels, first, 1, 0).context("there is no such level")?;
            rooms.extend((0..self.rooms).map(|_| match campaign.levels() {
                [level] => Room::of_level(level, look.clone()),
                _ => Room::of_campaign(campaign.clone(), look.clone()),
            }));
        }
        Ok(rooms)
    }
}
