//! One HTTP connection, with its limits on size and time.

use super::{Shared, Slot, close_with, routes};
use crate::play::net::limits;
use crate::play::net::protocol::Refusal;
use hyper::StatusCode;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;
use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;
use tokio::time::timeout;

/// How long a connection that is not a WebSocket may last.
const HTTP_LIFE: Duration = Duration::from_secs(60);

fn refusal(status: StatusCode, text: &str) -> String {
    let length = text.len();
    format!(
        "HTTP/1.1 {status}\r\nconnection: close\r\ncontent-type: text/plain\r\ncontent-length: {length}\r\n\r\n{text}"
    )
}

pub(super) fn server_full() -> String {
    refusal(StatusCode::SERVICE_UNAVAILABLE, &Refusal::ServerFull.to_string())
}

/// Reads the first request's head. Hyper would time out too, but without telling the client why.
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

pub(super) async fn serve(shared: Arc<Shared>, mut stream: TcpStream, slot: Slot) {
    let handshake = shared.config.handshake;
    let too_slow = |_| Err(refusal(StatusCode::REQUEST_TIMEOUT, &Refusal::Handshake.to_string()));
    let head = match timeout(handshake, read_head(&mut stream)).await.unwrap_or_else(too_slow) {
        Ok(head) => head,
        Err(refusal) => return close_with(stream, &refusal).await,
    };
    let (reader, writer) = stream.into_split();
    let stream = TokioIo::new(tokio::io::join(std::io::Cursor::new(head).chain(reader), writer));
    let mut builder = hyper::server::conn::http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(handshake).max_buf_size(limits::REQUEST_BYTES);
    let service = service_fn(move |request| {
        let (shared, slot) = (shared.clone(), slot.clone());
        async move { Ok::<_, Infallible>(routes::answer(&shared, request, slot).await) }
    });
    // Whatever goes wrong here is the client's doing, and hyper has answered it.
    _ = timeout(HTTP_LIFE, builder.serve_connection(stream, service).with_upgrades()).await;
}
