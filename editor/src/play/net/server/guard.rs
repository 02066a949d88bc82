//! Which names the server answers to, and which pages may talk to it. Without these checks any
//! website could reach it through a visitor's browser.

use hyper::http::uri::Authority;
use hyper::http::{HeaderMap, HeaderName, Uri, header};
use std::net::IpAddr;
use std::str::FromStr;

/// A host's name or address, in lower case and without a port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HostName(String);

impl FromStr for HostName {
    type Err = &'static str;

    /// Takes a whole URL too, since that is what a tunnel prints.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let uri = text.parse::<Uri>().ok().filter(|_| !text.contains('*'));
        uri.and_then(|uri| Self::of(uri.authority()?)).ok_or("expected a name such as play.example.com")
    }
}

impl HostName {
    fn of(authority: &Authority) -> Option<Self> {
        let is_plain = !authority.as_str().contains('@') && !authority.host().is_empty();
        is_plain.then(|| Self(authority.host().to_ascii_lowercase()))
    }
}

pub struct Guard {
    own: Vec<HostName>,
    allowed: Vec<HostName>,
}

fn only(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    let mut values = headers.get_all(name).iter();
    values.next().filter(|_| values.next().is_none())?.to_str().ok()
}

impl Guard {
    /// Answers to the loopback names, to this machine's `addresses`, and to the `allowed` names.
    pub fn new(addresses: &[IpAddr], allowed: &[HostName]) -> Self {
        let loopback = ["localhost", "127.0.0.1", "[::1]"].map(String::from);
        let own = loopback.into_iter().chain(addresses.iter().map(IpAddr::to_string)).map(HostName).collect();
        Self { own, allowed: allowed.to_vec() }
    }

    /// Why a request with `headers` is refused, if it is.
    pub fn check(&self, headers: &HeaderMap) -> Result<(), &'static str> {
        let is_listed = |name: HostName| self.own.contains(&name) || self.allowed.contains(&name);
        let host = only(headers, header::HOST).and_then(|host| host.parse::<Authority>().ok());
        let host = host
            .filter(|host| HostName::of(host).is_some_and(is_listed))
            .ok_or("This server does not answer to that name. The host can add it with --allow-host.")?;
        // Only browsers send an origin, and they always do for a WebSocket or a POST.
        if !headers.contains_key(header::ORIGIN) {
            return Ok(());
        }
        let origin = only(headers, header::ORIGIN).and_then(|origin| origin.parse::<Uri>().ok());
        let origin = origin.filter(|origin| matches!(origin.scheme_str(), Some("http" | "https")));
        // A tunnel may rewrite the Host, and never rewrites the Origin.
        let is_ours = |origin: &Authority| {
            *origin == host || HostName::of(origin).is_some_and(|name| self.allowed.contains(&name))
        };
        match origin.as_ref().and_then(Uri::authority) {
            Some(origin) if is_ours(origin) => Ok(()),
            _ => Err("Pages from that origin may not use this server. The host can add it with --allow-host."),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes(host: &str, origin: Option<&str>) -> bool {
        let guard = Guard::new(&[[192, 0, 2, 7].into()], &["https://Play.example.com/".parse().unwrap()]);
        let mut headers = HeaderMap::new();
        headers.insert(header::HOST, host.parse().unwrap());
        headers.extend(origin.map(|origin| (header::ORIGIN, origin.parse().unwrap())));
        guard.check(&headers).is_ok()
    }

    #[test]
    fn only_listed_hosts_are_answered() {
        for host in ["localhost:1", "LOCALHOST", "127.0.0.1:14117", "[::1]:2", "192.0.2.7:3", "play.example.com"] {
            assert!(passes(host, None), "{host}");
        }
        for host in ["", "example.com", "localhost.example.com", "127.0.0.1.example.com", "a@localhost", "192.0.2.8"] {
            assert!(!passes(host, None), "{host}");
        }
    }

    #[test]
    fn only_the_servers_own_page_may_connect() {
        assert!(passes("localhost:1", Some("http://localhost:1")));
        assert!(passes("localhost:1", Some("https://play.example.com")));
        for origin in ["null", "", "http://localhost:2", "http://localhost:1@example.com", "file://localhost:1"] {
            assert!(!passes("localhost:1", Some(origin)), "{origin}");
        }
    }
}
