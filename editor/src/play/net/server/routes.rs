//! What each address gives: the page, which is built into the binary, the WebSocket, and replays.

use super::{Hosted, Shared, Slot, socket};
use crate::play::net::limits;
use crate::play::net::protocol::Refusal;
use crate::play::net::room::Room;
use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::{Method, StatusCode};
use hyper_util::rt::TokioIo;
use std::sync::Arc;
use tankyard_runtime::{Replay, Sound};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

type Request = hyper::Request<Incoming>;
type Response = hyper::Response<Full<Bytes>>;

const HTML: &str = "text/html; charset=utf-8";
const TEXT: &str = "text/plain; charset=utf-8";

macro_rules! files {
    ($folder:literal: $($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../../../web/", $folder, "/", $name)))),*]
    };
}
type Files = &'static [(&'static str, &'static str)];
const PAGE: Files =
    files!("hosted": "style.css", "check.js", "main.js", "link.js", "frame.js", "panel.js", "recipient.js");
const SHARED: Files = files!(
    "shared": "base.css", "icon.svg", "dom.js", "art.js", "terrain.js", "screen.js", "controls.js", "speaker.js"
);

const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self' ws: wss:; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    // The page's address holds the join code, so other sites must not see it.
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

pub(super) async fn answer(shared: &Shared, request: Request, slot: Slot) -> Response {
    let mut response = match shared.guard.check(request.headers()) {
        Ok(()) => route(shared, request, slot).await,
        Err(why) => respond(StatusCode::FORBIDDEN, TEXT, why),
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

async fn route(shared: &Shared, request: Request, slot: Slot) -> Response {
    let uri = request.uri().clone();
    let path: Vec<_> = uri.path().split('/').skip(1).collect();
    let [first, rest @ ..] = path.as_slice() else { return dead_link() };
    // Only a POST carries the origin, which the page needs to learn why its socket is refused.
    let allowed = if rest.is_empty() { "GET, HEAD, POST" } else { "GET, HEAD" };
    let method = request.method();
    if !(method == Method::GET || method == Method::HEAD || (method == Method::POST && rest.is_empty())) {
        return with_header(respond(StatusCode::METHOD_NOT_ALLOWED, TEXT, ""), header::ALLOW, allowed);
    }
    match (shared.room(first), rest) {
        (_, [name]) if *first == "page" => file(PAGE, name),
        (_, [name]) if *first == "shared" => file(SHARED, name),
        (_, [number]) if *first == "sound" => sound(number),
        (Ok(_), []) => respond(StatusCode::OK, HTML, include_str!("../../../../web/hosted/index.html")),
        (Ok(hosted), [""]) => {
            let page = format!("/{}", hosted.link.code);
            with_header(respond(StatusCode::TEMPORARY_REDIRECT, TEXT, ""), header::LOCATION, &page)
        }
        (Ok(hosted), ["socket"]) => open_socket(shared, hosted, request, slot),
        (Err(_), ["socket"]) => respond(StatusCode::NOT_FOUND, TEXT, Refusal::UnknownCode.to_string()),
        (Ok(hosted), ["replay"]) => replay(shared, &hosted, Room::replay).await,
        (Ok(hosted), ["replay", "previous"]) => replay(shared, &hosted, Room::previous_replay).await,
        _ => dead_link(),
    }
}

fn respond(status: StatusCode, content_type: &str, body: impl Into<Bytes>) -> Response {
    let mut response = Response::new(Full::new(body.into()));
    *response.status_mut() = status;
    with_header(response, header::CONTENT_TYPE, content_type)
}

fn with_header(mut response: Response, name: HeaderName, value: &str) -> Response {
    response.headers_mut().insert(name, value.parse().expect("the server's own headers are plain ASCII"));
    response
}

fn dead_link() -> Response {
    respond(StatusCode::NOT_FOUND, HTML, include_str!("../../../../web/hosted/dead.html"))
}

fn sound(number: &str) -> Response {
    let sound = number.parse().ok().and_then(|index: usize| Sound::ALL.get(index));
    sound.map_or_else(dead_link, |sound| respond(StatusCode::OK, "audio/wav", sound.to_wav()))
}

fn file(files: Files, name: &str) -> Response {
    let Some(&(_, content)) = files.iter().find(|(known, _)| *known == name) else { return dead_link() };
    let content_type = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    respond(StatusCode::OK, content_type, content)
}

fn open_socket(shared: &Shared, hosted: Arc<Hosted>, request: Request, slot: Slot) -> Response {
    let response = match create_response_with_body(&request, Full::default) {
        Ok(response) => response,
        Err(error) => return respond(StatusCode::BAD_REQUEST, TEXT, error.to_string()),
    };
    let config = WebSocketConfig::default()
        .max_message_size(Some(limits::MESSAGE_BYTES))
        .max_frame_size(Some(limits::MESSAGE_BYTES))
        // The default is 128 kB for each client, cleared before every read.
        .read_buffer_size(1024);
    let handshake = shared.config.handshake;
    tokio::spawn(async move {
        if let Ok(stream) = hyper::upgrade::on(request).await {
            let socket = WebSocketStream::from_raw_socket(TokioIo::new(stream), Role::Server, Some(config)).await;
            socket::serve(&hosted, handshake, socket).await;
        }
        drop(slot);
    });
    response
}

async fn replay(shared: &Shared, hosted: &Hosted, choose: fn(&Room) -> Option<Arc<Replay>>) -> Response {
    let _turn = shared.packer.lock().await;
    let Some(replay) = choose(&hosted.lock()) else {
        return respond(StatusCode::NOT_FOUND, TEXT, "There is no such match yet.");
    };
    match tokio::task::spawn_blocking(move || replay.to_bytes()).await {
        Ok(Ok(bytes)) => {
            let response = respond(StatusCode::OK, "application/octet-stream", bytes);
            with_header(response, header::CONTENT_DISPOSITION, "attachment; filename=\"match.tankreplay\"")
        }
        _ => respond(StatusCode::INTERNAL_SERVER_ERROR, TEXT, "This match cannot be saved."),
    }
}
