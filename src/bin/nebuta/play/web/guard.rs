//! Keeps other sites out. Any page that the user visits can aim a request at loopback, with its own
//! `Origin`; or have its name resolve to loopback, which shows in `Host`.

use axum::extract::Request;
use axum::http::header::{HOST, ORIGIN};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const LOCAL_NAMES: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];
const HTTP_PORT: u16 = 80;

/// The port of `name[:port]`, if the name is this machine's.
fn local_port(authority: &str) -> Option<u16> {
    let authority = authority.to_ascii_lowercase();
    match LOCAL_NAMES.iter().find_map(|name| authority.strip_prefix(name))? {
        "" => Some(HTTP_PORT),
        port => port.strip_prefix(':')?.parse().ok(),
    }
}

/// `Host` may have any port, so that a forwarded one works; `Origin` must then have the same.
fn check(headers: &HeaderMap) -> Result<(), &'static str> {
    let mut hosts = headers.get_all(HOST).iter().map(|host| local_port(host.to_str().ok()?));
    let (Some(Some(port)), None) = (hosts.next(), hosts.next()) else {
        return Err("foreign Host: this server answers only to 127.0.0.1 and localhost\n");
    };
    let mut origins =
        headers.get_all(ORIGIN).iter().map(|origin| local_port(origin.to_str().ok()?.strip_prefix("http://")?));
    if origins.any(|origin| origin != Some(port)) {
        return Err("foreign Origin: only this server's own page may use it\n");
    }
    Ok(())
}

pub async fn admit_only_local(request: Request, next: Next) -> Response {
    match check(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(cause) => (StatusCode::FORBIDDEN, cause).into_response(),
    }
}
