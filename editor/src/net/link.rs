//! A join link: `http://HOST:PORT/CODE`.

use axum::http::Uri;
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// A name or an address; one of IPv6 is in brackets.
    pub host: String,
    pub port: u16,
    pub code: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("this is not a join link, which looks like http://127.0.0.1:14117/CODE")]
    Malformed,
    #[error("an https link works in a browser only; to join from here, forward the port with ssh -L")]
    Secure,
}

impl FromStr for Link {
    type Err = LinkError;

    fn from_str(text: &str) -> Result<Self, LinkError> {
        let text = text.trim();
        let whole = if text.contains("://") { text.to_owned() } else { format!("http://{text}") };
        let uri: Uri = whole.parse().map_err(|_| LinkError::Malformed)?;
        let code = uri.path().trim_matches('/');
        let is_code = !code.is_empty() && code.bytes().all(|byte| byte.is_ascii_alphanumeric());
        match (uri.scheme_str(), uri.host()) {
            (Some("https"), _) => Err(LinkError::Secure),
            (Some("http"), Some(host)) if is_code && !host.is_empty() => {
                Ok(Self { host: host.to_owned(), port: uri.port_u16().unwrap_or(80), code: code.to_owned() })
            }
            _ => Err(LinkError::Malformed),
        }
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "http://{}:{}/{}", self.host, self.port, self.code)
    }
}

impl Link {
    /// The address of the room's WebSocket.
    pub fn socket(&self) -> String {
        format!("ws://{}:{}/{}/socket", self.host, self.port, self.code)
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
        for text in ["", "abc", "http://localhost:9/", "ftp://localhost/abc", "http://localhost/a/b"] {
            assert_eq!(text.parse::<Link>(), Err(LinkError::Malformed), "{text}");
        }
        assert_eq!("https://example.com/abc".parse::<Link>(), Err(LinkError::Secure));
    }
}
