//! The server: one thread with its sockets and every room's clock. Nothing runs before
//! [`Server::start`], or after the server is dropped.

mod chat_port;
mod guard;
mod hosted;
mod http;
mod routes;
mod socket;

pub use chat_port::answer as answer_chat;
pub use guard::HostName;
pub use hosted::{Hosted, Lateness, Recorder};

use super::protocol::Refusal;
use super::room::{Room, TICK};
use super::{Link, limits, lock};
use anyhow::{Context, Result, anyhow, ensure};
use guard::Guard;
use std::collections::HashMap;
use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio::time::{Instant, sleep, timeout};

pub const DEFAULT_PORT: u16 = 14117;
/// How long a last message gets to reach a client.
const LAST_MESSAGE_TIME: Duration = Duration::from_millis(500);
/// Small, so that the system does not pile up stale frames for a slow client.
const SEND_BUFFER: usize = 64 << 10;

#[derive(Clone, Debug)]
pub struct Config {
    /// 0 takes any free port.
    pub port: u16,
    pub chat_port: Option<u16>,
    /// Whether other computers can connect.
    pub lan: bool,
    pub allowed_hosts: Vec<HostName>,
    pub connections: usize,
    pub handshake: Duration,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            port: DEFAULT_PORT,
            chat_port: None,
            lan: false,
            allowed_hosts: Vec::new(),
            connections: limits::CONNECTIONS,
            handshake: limits::HANDSHAKE,
        }
    }
}

/// The port was taken.
#[derive(Debug, thiserror::Error)]
#[error("port {0} is in use by another program")]
pub struct PortInUse(pub u16);

impl Config {
    /// The address that the server listens on.
    pub fn address(&self) -> IpAddr {
        if self.lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST }.into()
    }

    fn bind(&self, port: u16) -> Result<std::net::TcpListener> {
        let address = SocketAddr::new(self.address(), port);
        let listener = std::net::TcpListener::bind(address).map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => PortInUse(port).into(),
            _ => anyhow!("cannot listen on {address}: {error}"),
        })?;
        listener.set_nonblocking(true)?;
        Ok(listener)
    }

    /// Where others can reach this machine, the likeliest first.
    fn lan_addresses(&self) -> Result<Vec<IpAddr>> {
        if !self.lan {
            return Ok(Vec::new());
        }
        let mut found = if_addrs::get_if_addrs().context("cannot list this computer's addresses")?;
        found.retain(|interface| interface.ip().is_ipv4() && !interface.is_loopback());
        ensure!(!found.is_empty(), "this computer is not on a network");
        found.sort_by_key(|interface| (!interface.is_oper_up(), interface.is_p2p(), rank(interface.ip())));
        Ok(found.iter().map(if_addrs::Interface::ip).collect())
    }
}

/// Homes and offices use the first two ranges; containers and virtual machines favour the third.
fn rank(address: IpAddr) -> u8 {
    let IpAddr::V4(address) = address else { return u8::MAX };
    match address.octets() {
        [192, 168, ..] => 0,
        [10, ..] => 1,
        _ => 2 + u8::from(address.is_link_local()),
    }
}

struct Shared {
    config: Config,
    guard: Guard,
    rooms: Mutex<HashMap<String, Arc<Hosted>>>,
    slots: Arc<Semaphore>,
    /// Replays are packed one at a time, off the thread that ticks.
    packer: tokio::sync::Mutex<()>,
    lateness: Mutex<Lateness>,
}

impl Shared {
    fn room(&self, code: &str) -> Result<Arc<Hosted>, Refusal> {
        lock(&self.rooms).get(&code.to_ascii_lowercase()).cloned().ok_or(Refusal::UnknownCode)
    }
}

pub struct Server {
    shared: Arc<Shared>,
    addresses: Vec<IpAddr>,
    port: u16,
    chat_port: Option<u16>,
    started: Instant,
    runtime: tokio::runtime::Handle,
    thread: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Server {
    /// Listens, with no room yet.
    pub fn start(config: Config) -> Result<Self> {
        let addresses = config.lan_addresses()?;
        let (web, chat) = (config.bind(config.port)?, config.chat_port.map(|port| config.bind(port)).transpose()?);
        let port_of = |listener: &std::net::TcpListener| listener.local_addr().map(|address| address.port());
        let (port, chat_port) = (port_of(&web)?, chat.as_ref().map(port_of).transpose()?);
        let shared = Arc::new(Shared {
            guard: Guard::new(&addresses, &config.allowed_hosts),
            rooms: Mutex::default(),
            slots: Arc::new(Semaphore::new(config.connections)),
            packer: Default::default(),
            lateness: Mutex::default(),
            config,
        });
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let handle = runtime.handle().clone();
        {
            let _inside = handle.enter();
            let rooms = shared.clone();
            let serve = move |stream, slot| http::serve(rooms.clone(), stream, slot);
            handle.spawn(accept(TcpListener::from_std(web)?, shared.clone(), http::server_full(), serve));
            if let Some(chat) = chat {
                let (rooms, full) = (shared.clone(), chat_port::error(Refusal::ServerFull));
                let serve = move |stream, slot| chat_port::serve(rooms.clone(), stream, slot);
                handle.spawn(accept(TcpListener::from_std(chat)?, shared.clone(), full, serve));
            }
        }
        let ((stop, stopped), inner) = (oneshot::channel(), shared.clone());
        let thread = std::thread::Builder::new().name("server".into()).spawn(move || {
            runtime.block_on(async {
                _ = stopped.await;
                // Every slot is free again once every client has been told.
                _ = timeout(LAST_MESSAGE_TIME, inner.slots.acquire_many(inner.config.connections as u32)).await;
            });
        })?;
        let (started, thread) = (Instant::now(), Some((stop, thread)));
        Ok(Self { shared, addresses, port, chat_port, started, runtime: handle, thread })
    }

    /// Opens `room` under a new join code.
    pub fn open(&self, room: Room, recorder: Option<Recorder>) -> Result<Arc<Hosted>> {
        let mut rooms = lock(&self.shared.rooms);
        ensure!(rooms.len() < limits::ROOMS, "a server holds at most {} rooms", limits::ROOMS);
        let host = self.addresses.first().copied().unwrap_or(Ipv4Addr::LOCALHOST.into()).to_string();
        let link = Link { secure: false, host, port: self.port, code: super::secret() };
        let (room, arrival, recorded) = (Mutex::new(room), Default::default(), Mutex::default());
        let hosted = Arc::new(Hosted { link, room, arrival, recorder, recorded });
        // Golden-ratio steps spread any number of rooms evenly over a tick, so none waits for the rest.
        let phase = self.started + TICK.mul_f64((rooms.len() as f64 * std::f64::consts::GOLDEN_RATIO).fract());
        let (running, shared) = (hosted.clone(), self.shared.clone());
        self.runtime.spawn(async move { running.run(phase, &shared.lateness).await });
        rooms.insert(hosted.link.code.clone(), hosted.clone());
        Ok(hosted)
    }

    pub fn chat_port(&self) -> Option<u16> {
        self.chat_port
    }

    /// This machine's addresses on its networks; links use the first.
    pub fn addresses(&self) -> &[IpAddr] {
        &self.addresses
    }

    /// How late the ticks since the last call were.
    pub fn take_lateness(&self) -> Lateness {
        std::mem::take(&mut lock(&self.shared.lateness))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        for (_, hosted) in lock(&self.shared.rooms).drain() {
            let mut room = hosted.lock();
            room.close();
            hosted.record(room.previous_replay());
            hosted.record(room.replay());
        }
        if let Some((stop, thread)) = self.thread.take() {
            drop(stop);
            // A panic on that thread has been reported there.
            let _ = thread.join();
        }
    }
}

/// Counts against the limit on connections until it is dropped.
type Slot = Arc<OwnedSemaphorePermit>;

async fn accept<F>(listener: TcpListener, shared: Arc<Shared>, full: String, serve: impl Fn(TcpStream, Slot) -> F)
where
    F: Future<Output = ()> + Send + 'static,
{
    let refusals = Arc::new(Semaphore::new(32));
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // Out of open files, most likely; trying again at once would spin.
            sleep(Duration::from_millis(50)).await;
            continue;
        };
        let options = socket2::SockRef::from(&stream);
        // Errors are ignored, since the connection works without these options too.
        let _ = (stream.set_nodelay(true), options.set_send_buffer_size(SEND_BUFFER), options.set_keepalive(true));
        if let Ok(slot) = shared.slots.clone().try_acquire_owned() {
            tokio::spawn(serve(stream, Arc::new(slot)));
        } else if let Ok(turn) = refusals.clone().try_acquire_owned() {
            let full = full.clone();
            tokio::spawn(async move {
                close_with(stream, &full).await;
                drop(turn);
            });
        }
    }
}

/// Writes `last` and closes. It reads on for a moment, since closing on unread bytes resets the
/// connection, and the client would lose the text.
async fn close_with(mut stream: TcpStream, last: &str) {
    let leave = async {
        stream.write_all(last.as_bytes()).await?;
        stream.shutdown().await?;
        while stream.read(&mut [0; 1024]).await? > 0 {}
        std::io::Result::Ok(())
    };
    _ = timeout(LAST_MESSAGE_TIME, leave).await;
}
