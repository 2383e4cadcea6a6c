//! Keeps other sites out. Any page that the user visits can aim a request at loopback, with its own
//! `Origin`; or have its name resolve to loopback, which shows in `Host`.

use tungstenite::http::HeaderMap;
use tungstenite::http::header::{HOST, ORIGIN};

/// The server does not listen there, so it is this server's name only through a forwarded port.
const IPV6_NAME: &str = "[::1]";
const LOCAL_NAMES: [&str; 3] = ["127.0.0.1", "localhost", IPV6_NAME];
const HTTP_PORT: u16 = 80;

/// The parts of `name[:port]`, if the name is this machine's.
fn local(authority: &str) -> Option<(&'static str, u16)> {
    let authority = authority.to_ascii_lowercase();
    let name = LOCAL_NAMES.into_iter().find(|name| authority.starts_with(name))?;
    match &authority[name.len()..] {
        "" => Some((name, HTTP_PORT)),
        port => Some((name, port.strip_prefix(':')?.parse().ok()?)),
    }
}

/// `Host` may have any port, so that a forwarded one works; `Origin` must then have the same.
pub fn check(headers: &HeaderMap) -> Result<(), &'static str> {
    let mut hosts = headers.get_all(HOST).iter().map(|host| local(host.to_str().ok()?));
    let (Some(Some((host, host_port))), None) = (hosts.next(), hosts.next()) else {
        return Err("foreign Host: this server answers only to 127.0.0.1 and localhost\n");
    };
    let is_own = |(name, port)| port == host_port && (name != IPV6_NAME || host == IPV6_NAME);
    let mut origins =
        headers.get_all(ORIGIN).iter().map(|origin| local(origin.to_str().ok()?.strip_prefix("http://")?));
    if !origins.all(|origin| origin.is_some_and(is_own)) {
        return Err("foreign Origin: only this server's own page may use it\n");
    }
    Ok(())
}
