//! The server of the web board: the page's files, and an engine for each page. Each connection has
//! a thread and carries one request.

mod connection;
mod files;
mod guard;
mod http;
mod socket;

use std::io;
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use nebuta::protocol::Settings;
use nebuta::rules::Variant;
use tungstenite::http::header::ALLOW;
use tungstenite::http::{Method, StatusCode};

use socket::Engines;

/// The wait when the system has no descriptor or thread for another connection.
const ACCEPT_RETRY_DELAY: Duration = Duration::from_millis(100);

fn answer(stream: TcpStream, engines: &Engines) -> io::Result<()> {
    // Replies are short lines, which Nagle's algorithm would hold back for 40 ms.
    stream.set_nodelay(true)?;
    let Some(request) = http::read_request(&stream)? else {
        return http::send(&stream, &http::refusal(StatusCode::BAD_REQUEST, "that is no HTTP request\n"), true);
    };
    let response = match (guard::check(request.headers()), request.method(), request.uri().path()) {
        (Err(cause), ..) => http::refusal(StatusCode::FORBIDDEN, cause),
        (_, &Method::GET, "/engine") => return engines.upgrade(stream, &request),
        (_, &Method::GET | &Method::HEAD, path) => files::respond(path),
        _ => {
            let refusal = http::refusal(StatusCode::METHOD_NOT_ALLOWED, "only GET and HEAD are served\n");
            http::with_header(refusal, ALLOW, "GET, HEAD")
        }
    };
    http::send(&stream, &response, request.method() != Method::HEAD)
}

/// Serves until the process ends.
pub fn serve(listener: &TcpListener, settings: Settings, board_variant: Variant) -> ! {
    let engines = Arc::new(Engines::new(settings, board_variant));
    loop {
        let engines = Arc::clone(&engines);
        let started =
            listener.accept().and_then(|(stream, _)| thread::Builder::new().spawn(move || answer(stream, &engines)));
        if let Err(error) = started {
            log::warn!("a connection was not taken: {error}");
            thread::sleep(ACCEPT_RETRY_DELAY);
        }
    }
}
