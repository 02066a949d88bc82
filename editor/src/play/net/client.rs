//! The connection of the window and of the terminal to a room. It has a thread of its own, which
//! keeps a [`View`] up to date and reconnects after a drop.

use super::protocol::{Hello, Id, ToClient, ToServer};
use super::view::{Connection, View};
use super::{Link, limits, lock};
use crate::play::status::plain;
use anyhow::{Context, Result, anyhow};
use futures_util::{SinkExt, StreamExt};
use std::io::ErrorKind;
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};
use tankyard_runtime::Input;
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::time::{MissedTickBehavior, interval, sleep, timeout};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

/// The server answers a ping each second, so this much silence means that it is gone.
const SILENCE: Duration = Duration::from_secs(5);
const RETRY: Duration = Duration::from_millis(500);

pub type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// Opens the WebSocket of `link`. A secure one needs a certificate that the system trusts.
pub async fn dial(link: &Link) -> Result<Socket> {
    let cannot_reach = || format!("cannot reach {}:{}; is the host still running?", link.host, link.port);
    let connect = async {
        let stream = TcpStream::connect((link.host.trim_matches(['[', ']']), link.port)).await?;
        stream.set_nodelay(true)?;
        let config = WebSocketConfig::default().read_buffer_size(4096);
        tokio_tungstenite::client_async_tls_with_config(link.socket(), stream, Some(config), None).await
    };
    match timeout(limits::HANDSHAKE, connect).await.with_context(cannot_reach)? {
        Ok((socket, _)) => Ok(socket),
        Err(Error::Http(response)) => {
            let body = plain(&String::from_utf8_lossy(response.body().as_deref().unwrap_or_default()));
            let is_sentence = (1..200).contains(&body.len()) && !body.starts_with('<');
            let text = if is_sentence { body } else { format!("The server answered {}.", response.status()) };
            Err(if response.status().is_client_error() { Permanent(text).into() } else { anyhow!(text) })
        }
        // The handshake failed, or the system has no certificates.
        Err(Error::Io(error))
            if link.secure && matches!(error.kind(), ErrorKind::InvalidData | ErrorKind::NotFound) =>
        {
            Err(anyhow!("cannot make a secure connection to {}: {error}", link.host))
        }
        Err(error) => Err(error).with_context(cannot_reach),
    }
}

pub fn encode(message: &ToServer) -> Message {
    Message::text(serde_json::to_string(message).expect("messages are plain data"))
}

/// An error that trying again would not fix.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Permanent(String);

pub struct Client {
    view: Arc<Mutex<View>>,
    held: Input,
    thread: Option<(mpsc::UnboundedSender<ToServer>, JoinHandle<()>)>,
}

impl Client {
    /// Starts to connect. `wake` is called from another thread whenever the view has changed.
    pub fn connect(link: Link, hello: Hello, wake: impl Fn() + Send + 'static) -> Result<Self> {
        let (view, (sender, outgoing)) = (Arc::default(), mpsc::unbounded_channel());
        let session =
            Session { link, hello, view: Arc::clone(&view), outgoing, unsent: Vec::new(), held: Input::IDLE, wake };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let thread = std::thread::Builder::new().name("client".into()).spawn(move || {
            runtime.block_on(session.run());
            // A look-up of the host's name cannot be cancelled, and is not worth waiting for.
            runtime.shutdown_background();
        })?;
        Ok(Self { view, held: Input::IDLE, thread: Some((sender, thread)) })
    }

    pub fn view(&self) -> MutexGuard<'_, View> {
        lock(&self.view)
    }

    pub fn send(&self, message: ToServer) {
        // Once the connection has ended, the view says why.
        if let Some((sender, _)) = &self.thread {
            _ = sender.send(message);
        }
    }

    pub fn press(&mut self, button: Input, down: bool) {
        self.hold(if down { self.held | button } else { self.held.without(button) });
    }

    /// Says that the buttons in `held` are down, and no others.
    pub fn hold(&mut self, held: Input) {
        if std::mem::replace(&mut self.held, held) != held {
            self.send(ToServer::Keys { held });
        }
    }

    /// Sends what was typed: `@3 text` goes to the person with id 3, and anything else to `to`.
    pub fn say(&self, to: Option<Id>, typed: &str) {
        let addressed = || {
            let (id, text) = typed.strip_prefix('@')?.split_once(' ')?;
            Some((Some(id.parse().ok()?), text))
        };
        let (to, text) = addressed().unwrap_or((to, typed));
        if !text.trim().is_empty() {
            self.send(ToServer::Chat { to, text: text.chars().take(limits::CHAT_CHARS).collect() });
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.thread.take() {
            drop(sender);
            // A panic on that thread has been reported there.
            let _ = thread.join();
        }
    }
}

struct Session<W> {
    link: Link,
    hello: Hello,
    view: Arc<Mutex<View>>,
    outgoing: mpsc::UnboundedReceiver<ToServer>,
    /// What was sent while there was no connection, for the next one.
    unsent: Vec<ToServer>,
    held: Input,
    wake: W,
}

impl<W: Fn()> Session<W> {
    async fn run(mut self) {
        let mut dropped = Instant::now();
        while let Err(error) = self.connect_once().await {
            let mut view = lock(&self.view);
            if view.connection == Connection::Open {
                dropped = Instant::now();
            }
            let is_seat_kept = dropped.elapsed().as_secs() < limits::SECONDS_A_SEAT_IS_KEPT.into();
            let again = view.token.is_some() && is_seat_kept && !error.is::<Permanent>();
            view.connection = if again { Connection::Reconnecting } else { Connection::Ended(error.to_string()) };
            self.hello.token.clone_from(&view.token);
            drop(view);
            (self.wake)();
            if !again {
                return;
            }
        }
    }

    /// One connection, until it fails or the [`Client`] is dropped.
    async fn connect_once(&mut self) -> Result<()> {
        let (link, pause) = (self.link.clone(), if self.hello.token.is_some() { RETRY } else { Duration::ZERO });
        let mut dialling = std::pin::pin!(async {
            sleep(pause).await;
            dial(&link).await
        });
        let mut socket = loop {
            tokio::select! {
                socket = &mut dialling => break socket?,
                message = self.outgoing.recv() => match message {
                    Some(ToServer::Keys { held }) => self.held = held,
                    Some(message) => self.unsent.push(message),
                    None => return Ok(()),
                },
            }
        };
        for message in std::iter::once(ToServer::Hello(self.hello.clone())).chain(std::mem::take(&mut self.unsent)) {
            socket.send(encode(&message)).await?;
        }
        let (started, mut heard, mut second) = (Instant::now(), Instant::now(), interval(Duration::from_secs(1)));
        second.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let messages = tokio::select! {
                message = socket.next() => {
                    heard = Instant::now();
                    self.receive(message.context("the connection was closed")??, started)?;
                    continue;
                }
                message = self.outgoing.recv() => vec![message.unwrap_or(ToServer::Leave)],
                // The keys are repeated, since the server releases them after a silence.
                _ = second.tick() => {
                    anyhow::ensure!(heard.elapsed() < SILENCE, "the server stopped answering");
                    vec![ToServer::Keys { held: self.held }, ToServer::Ping { stamp: started.elapsed().as_micros() as u64 }]
                }
            };
            for message in messages {
                let sent = timeout(SILENCE, socket.send(encode(&message))).await;
                match message {
                    ToServer::Keys { held } => self.held = held,
                    ToServer::Leave => {
                        // Closing on unread frames would reset the connection, and could lose the message.
                        _ = timeout(RETRY, socket.count()).await;
                        return Ok(());
                    }
                    _ => {}
                }
                if let Err(error) = sent? {
                    // The server's reason for closing may still be among the messages not yet read.
                    while let Some(Ok(message)) = timeout(SILENCE, socket.next()).await? {
                        self.receive(message, started)?;
                    }
                    return Err(error.into());
                }
            }
        }
    }

    fn receive(&self, message: Message, started: Instant) -> Result<()> {
        let mut view = lock(&self.view);
        let shown = view.ping.map(|ping| ping.as_millis());
        let taken = match message {
            Message::Binary(bytes) => view.frame.apply(&bytes).map_err(Into::into),
            Message::Text(text) => match serde_json::from_str(&text) {
                Ok(ToClient::Pong { stamp }) => {
                    let ping = started.elapsed().saturating_sub(Duration::from_micros(stamp));
                    view.ping = Some(ping);
                    if shown == Some(ping.as_millis()) {
                        return Ok(());
                    }
                    Ok(())
                }
                Ok(message) => view.receive(message),
                // A newer server may send messages that this release does not know.
                Err(_) => return Ok(()),
            },
            _ => return Ok(()),
        };
        taken.map_err(|error| Permanent(error.to_string()))?;
        if let Connection::Ended(why) = &view.connection {
            return Err(Permanent(why.clone()).into());
        }
        drop(view);
        (self.wake)();
        Ok(())
    }
}
