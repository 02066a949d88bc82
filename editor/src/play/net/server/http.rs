//! The HTTP side: the page, which is built into the binary, the WebSocket's door, and replays.

use super::{Place, Shared, part, socket};
use crate::play::net::limits;
use crate::play::net::protocol::Refusal;
use axum::extract::{Path, Request, State, WebSocketUpgrade};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Extension, Router};
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use std::sync::Arc;
use std::time::Duration;
use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;
use tokio::time::timeout;

/// How long a connection that is not a WebSocket may last.
const HTTP_LIFE: Duration = Duration::from_secs(60);

macro_rules! files {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../page/", $name)))),*] };
}
const FILES: &[(&str, &str)] = files!(
    "style.css",
    "icon.svg",
    "check.js",
    "main.js",
    "link.js",
    "frame.js",
    "screen.js",
    "controls.js",
    "panel.js"
);

const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self' ws: wss:; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    // The page's address holds the join code.
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

type Rooms = State<Arc<Shared>>;

pub(super) fn router(shared: Arc<Shared>) -> Router {
    Router::new()
        .route("/page/{file}", get(file))
        // Only a POST carries the origin, which the page needs to learn why its socket is refused.
        .route("/{code}", get(page).post(page))
        .route("/{code}/", get(without_slash))
        .route("/{code}/socket", get(upgrade))
        .route("/{code}/replay", get(|rooms, code| replay(rooms, code, false)))
        .route("/{code}/replay/previous", get(|rooms, code| replay(rooms, code, true)))
        .fallback(async || dead_link())
        .layer(middleware::from_fn_with_state(shared.clone(), guard))
        .with_state(shared)
}

async fn guard(State(shared): Rooms, request: Request, next: Next) -> Response {
    let mut response = match shared.guard.check(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(why) => (StatusCode::FORBIDDEN, why).into_response(),
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn dead_link() -> Response {
    (StatusCode::NOT_FOUND, Html(include_str!("../page/dead.html"))).into_response()
}

async fn page(State(shared): Rooms, Path(code): Path<String>) -> Response {
    shared.room(&code).map_or_else(|_| dead_link(), |_| Html(include_str!("../page/index.html")).into_response())
}

async fn without_slash(State(shared): Rooms, Path(code): Path<String>) -> Response {
    let redirect = |code| Redirect::temporary(&format!("/{code}")).into_response();
    shared.room(&code).map_or_else(|_| dead_link(), |hosted| redirect(hosted.link.code.clone()))
}

async fn file(Path(name): Path<String>) -> Response {
    let Some((_, content)) = FILES.iter().find(|(known, _)| *known == name) else { return dead_link() };
    let kind = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, kind)], *content).into_response()
}

async fn upgrade(
    State(shared): Rooms,
    Path(code): Path<String>,
    Extension(place): Extension<Place>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let hosted = match shared.room(&code) {
        Ok(hosted) => hosted,
        Err(refusal) => return (StatusCode::NOT_FOUND, refusal.to_string()).into_response(),
    };
    upgrade
        .max_message_size(limits::MESSAGE_BYTES)
        .max_frame_size(limits::MESSAGE_BYTES)
        // The default is 128 kB for each client, cleared before every read.
        .read_buffer_size(1024)
        .on_upgrade(async move |socket| {
            socket::serve(&hosted, shared.config.handshake, socket).await;
            drop(place);
        })
}

async fn replay(State(shared): Rooms, Path(code): Path<String>, previous: bool) -> Response {
    let Ok(hosted) = shared.room(&code) else { return dead_link() };
    let _turn = shared.packer.lock().await;
    let replay = if previous { hosted.lock().previous_replay() } else { hosted.lock().replay() };
    let Some(replay) = replay else { return (StatusCode::NOT_FOUND, "There is no such match yet.").into_response() };
    let headers = [
        (header::CONTENT_TYPE, "application/octet-stream"),
        (header::CONTENT_DISPOSITION, "attachment; filename=\"match.tankreplay\""),
    ];
    match tokio::task::spawn_blocking(move || replay.to_bytes()).await {
        Ok(Ok(bytes)) => (headers, bytes).into_response(),
        _ => (StatusCode::INTERNAL_SERVER_ERROR, "This match cannot be saved.").into_response(),
    }
}

fn refusal(status: StatusCode, text: &str) -> String {
    let length = text.len();
    format!(
        "HTTP/1.1 {status}\r\nconnection: close\r\ncontent-type: text/plain\r\ncontent-length: {length}\r\n\r\n{text}"
    )
}

pub(super) fn server_full() -> String {
    refusal(StatusCode::SERVICE_UNAVAILABLE, &Refusal::ServerFull.to_string())
}

/// Reads the first request's head. Hyper would time out too, but without a word to the client.
async fn read_head(stream: &mut TcpStream) -> Result<Vec<u8>, String> {
    let mut head = Vec::with_capacity(1024);
    loop {
        let seen = head.len().saturating_sub(2);
        let count = stream.read_buf(&mut head).await.unwrap_or(0);
        if count == 0 || head[seen..].windows(2).any(|end| end == b"\n\r" || end == b"\n\n") {
            return Ok(head);
        }
        if head.len() > limits::REQUEST_BYTES {
            let text = format!("The request was over the limit of {} bytes.", limits::REQUEST_BYTES);
            return Err(refusal(StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE, &text));
        }
    }
}

pub(super) async fn serve(router: Router, handshake: Duration, mut stream: TcpStream, place: Place) {
    let too_slow = |_| Err(refusal(StatusCode::REQUEST_TIMEOUT, &Refusal::Handshake.to_string()));
    let head = match timeout(handshake, read_head(&mut stream)).await.unwrap_or_else(too_slow) {
        Ok(head) => head,
        Err(refusal) => return part(stream, &refusal).await,
    };
    let (reader, writer) = stream.into_split();
    let stream = TokioIo::new(tokio::io::join(std::io::Cursor::new(head).chain(reader), writer));
    let mut builder = hyper::server::conn::http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(handshake).max_buf_size(limits::REQUEST_BYTES);
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: hyper::Request<_>| {
        request.extensions_mut().insert(place.clone());
        router.call(request)
    });
    // Whatever goes wrong here is the client's doing, and hyper has answered it.
    _ = timeout(HTTP_LIFE, builder.serve_connection(stream, service).with_upgrades()).await;
}
