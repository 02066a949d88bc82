//! A join link: `http://HOST:PORT/CODE`, or `https` for a server behind a tunnel.

use hyper::Uri;
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub secure: bool,
    /// A name or an address; an IPv6 address is in brackets.
    pub host: String,
    pub port: u16,
    pub code: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this is not a join link, which looks like http://127.0.0.1:14117/CODE")]
pub struct LinkError;

fn usual_port(secure: bool) -> u16 {
    if secure { 443 } else { 80 }
}

impl FromStr for Link {
    type Err = LinkError;

    fn from_str(text: &str) -> Result<Self, LinkError> {
        let text = text.trim();
        let whole = if text.contains("://") { text.to_owned() } else { format!("http://{text}") };
        let uri: Uri = whole.parse().map_err(|_| LinkError)?;
        let code = uri.path().trim_matches('/');
        let is_code = !code.is_empty() && code.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let (Some(scheme @ ("http" | "https")), Some(authority)) = (uri.scheme_str(), uri.authority()) else {
            return Err(LinkError);
        };
        let (secure, host) = (scheme == "https", authority.host());
        // `Uri` accepts user names and other text beside the host, and treats a port that is out of range as missing.
        let port = match authority.as_str().strip_prefix(host) {
            Some("") => Some(usual_port(secure)),
            rest => rest.and_then(|rest| rest.strip_prefix(':')?.parse().ok()),
        };
        let port = port.filter(|_| is_code && !host.is_empty()).ok_or(LinkError)?;
        Ok(Self { secure, host: host.to_owned(), port, code: code.to_owned() })
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.address(if self.secure { "https" } else { "http" }))
    }
}

impl Link {
    fn address(&self, scheme: &str) -> String {
        let port = if self.port == usual_port(self.secure) { String::new() } else { format!(":{}", self.port) };
        format!("{scheme}://{}{port}/{}", self.host, self.code)
    }

    /// The address of the room's WebSocket.
    pub fn socket(&self) -> String {
        self.address(if self.secure { "wss" } else { "ws" }) + "/socket"
    }

    /// The link as a QR code with its quiet border: rows of squares, true where dark.
    pub fn qr_code(&self) -> Vec<Vec<bool>> {
        const BORDER: usize = 4;
        let Ok(code) = qrcode::QrCode::new(self.to_string()) else { return Vec::new() };
        let inside = |at: usize| at.checked_sub(BORDER).filter(|&at| at < code.width());
        let dark = |x, y| inside(x).zip(inside(y)).is_some_and(|at| code[at] == qrcode::Color::Dark);
        let side = 0..code.width() + 2 * BORDER;
        side.clone().map(|y| side.clone().map(|x| dark(x, y)).collect()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_are_read_as_people_paste_them() {
        for text in ["http://[::1]:9/abc", " http://[::1]:9/abc/\n", "[::1]:9/abc", "HTTP://[::1]:9/abc?from=mail"] {
            assert_eq!(text.parse::<Link>().unwrap().to_string(), "http://[::1]:9/abc");
        }
        for text in
            ["", "abc", "http://localhost:9/", "ftp://localhost/abc", "http://localhost/a/b", "localhost:141170/abc"]
        {
            assert_eq!(text.parse::<Link>(), Err(LinkError), "{text}");
        }
    }

    #[test]
    fn only_a_port_may_stand_beside_the_host() {
        for text in ["http://for[::1]:9/a", "http://[::1]x:9/a", "http://me@localhost:9/a"] {
            assert_eq!(text.parse::<Link>(), Err(LinkError), "{text}");
        }
    }

    #[test]
    fn the_scheme_decides_the_socket_and_the_usual_port() {
        for (text, port, socket) in [
            ("https://example.com/abc", 443, "wss://example.com/abc/socket"),
            ("https://example.com:80/abc", 80, "wss://example.com:80/abc/socket"),
            ("http://example.com/abc", 80, "ws://example.com/abc/socket"),
        ] {
            let link: Link = text.parse().unwrap();
            assert_eq!((link.port, &*link.socket(), &*link.to_string()), (port, socket, text));
        }
    }
}
