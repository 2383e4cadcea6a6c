//! A session behind a WebSocket, one line a message. One thread takes commands and another gives replies.

use std::io;
use std::net::TcpStream;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use nebuta::protocol::{ErrorCode, Lines, MAX_LINE_BYTES, Session, Settings};
use nebuta::rules::Variant;
use serde_json::json;
use tungstenite::error::ProtocolError;
use tungstenite::handshake::server::{Request, create_response_with_body};
use tungstenite::http::StatusCode;
use tungstenite::http::header::SEC_WEBSOCKET_VERSION;
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::{Error, Message};

use super::http;
use super::wire::{MAX_MESSAGE_BYTES, Wire};

const MAX_ENGINES: usize = 16;
const MAX_HASH: usize = 256;
const MAX_THREADS: usize = 4;
/// When a client stops reading, its engine waits after this many lines.
const UNSENT_LINES: usize = 256;
/// A blocked engine reads nothing, so only a failed write shows that its client has gone.
const PING_INTERVAL: Duration = Duration::from_secs(2);

enum Parting {
    Gone,
    Closed(CloseCode, &'static str),
    /// A browser does not show a page why a handshake failed, so a refusal is a message.
    Refused(CloseCode, String),
}

fn take_commands(wire: &Wire, session: &Session) -> Parting {
    let mut socket = wire.socket();
    loop {
        match socket.read() {
            Ok(message @ (Message::Text(_) | Message::Binary(_))) => {
                if !Lines::new(&message.into_data()[..], MAX_LINE_BYTES).flatten().all(|line| session.send_line(line)) {
                    return Parting::Closed(CloseCode::Normal, "quit");
                }
            }
            Ok(_) => {}
            Err(Error::Capacity(_)) => {
                return Parting::Refused(CloseCode::Size, format!("a message is over {} MiB", MAX_MESSAGE_BYTES >> 20));
            }
            Err(Error::Utf8(_)) => return Parting::Closed(CloseCode::Invalid, "a text message is not UTF-8"),
            Err(Error::Protocol(fault)) if fault != ProtocolError::ResetWithoutClosingHandshake => {
                return Parting::Closed(CloseCode::Protocol, "a frame is malformed");
            }
            Err(_) => {
                wire.cut();
                return Parting::Gone;
            }
        }
    }
}

/// Returns when the engine has said its last, or the client has gone.
fn give_replies(wire: &Wire, replies: Receiver<String>, session: &Weak<Session>) {
    let mut socket = wire.socket();
    loop {
        let message = match replies.recv_timeout(PING_INTERVAL) {
            Ok(line) => Message::text(line),
            Err(RecvTimeoutError::Timeout) => Message::Ping(Default::default()),
            Err(RecvTimeoutError::Disconnected) => return,
        };
        if socket.send(message).is_err() {
            break;
        }
    }
    wire.cut();
    // Closing waits for the session's lock, whose holder may be waiting for room to reply.
    drop(replies);
    if let Some(session) = session.upgrade() {
        session.close();
    }
}

/// One of the [`MAX_ENGINES`], free again when it is dropped.
struct EngineSlot(Arc<AtomicUsize>);

impl Drop for EngineSlot {
    fn drop(&mut self) {
        self.0.fetch_add(1, Ordering::SeqCst);
    }
}

#[derive(Clone)]
pub struct Engines {
    settings: Arc<Settings>,
    /// Where the page begins. Other clients begin in the variant of the settings.
    board_variant: Variant,
    free_places: Arc<AtomicUsize>,
}

impl Engines {
    pub fn new(mut settings: Settings, board_variant: Variant) -> Self {
        settings.is_trusted = false;
        settings.max_hash = MAX_HASH;
        settings.max_threads = MAX_THREADS;
        Self { settings: Arc::new(settings), board_variant, free_places: Arc::new(AtomicUsize::new(MAX_ENGINES)) }
    }

    fn converse(&self, wire: &Wire, settings: Settings, in_json: bool) -> io::Result<Parting> {
        if self.free_places.fetch_update(Ordering::SeqCst, Ordering::SeqCst, |free| free.checked_sub(1)).is_err() {
            let cause = format!("all {MAX_ENGINES} engines are in use; close another tab");
            return Ok(Parting::Refused(CloseCode::Again, cause));
        }
        let place = EngineSlot(Arc::clone(&self.free_places));
        let (sender, replies) = mpsc::sync_channel(UNSENT_LINES);
        let session = Arc::new(Session::new(settings, move |message| {
            // The session holds its place until its last thread has ended and its memory is free.
            let _held = &place;
            let text = if in_json { message.to_json().to_string() } else { message.to_string() };
            let _ = text.lines().try_for_each(|line| sender.send(line.to_owned()));
        }));
        let watched = Arc::downgrade(&session);
        thread::scope(move |scope| {
            thread::Builder::new().spawn_scoped(scope, move || give_replies(wire, replies, &watched))?;
            Ok(take_commands(wire, &session))
        })
    }

    /// Takes up a request for a WebSocket, and returns when that is closed.
    pub fn attend(&self, stream: TcpStream, request: &Request) -> io::Result<()> {
        let Ok(acceptance) = create_response_with_body(request, Default::default) else {
            let refusal = http::refusal(StatusCode::BAD_REQUEST, "/engine is a WebSocket, of version 13\n");
            return http::send(&stream, &http::with_header(refusal, SEC_WEBSOCKET_VERSION, "13"), true);
        };
        http::send(&stream, &acceptance, false)?;
        let asks_for = |word| request.uri().query().is_some_and(|query| query.split('&').any(|part| part == word));
        let (wire, in_json, mut settings) = (Wire::new(stream), asks_for("json"), Settings::clone(&self.settings));
        if asks_for("board") {
            settings.variant = self.board_variant.clone();
        }
        match self.converse(&wire, settings, in_json)? {
            Parting::Gone => Ok(()),
            Parting::Closed(code, reason) => wire.close(code, reason),
            Parting::Refused(code, cause) => {
                let limit = ErrorCode::Limit.to_string();
                let error = match in_json {
                    true => json!({ "type": "error", "code": limit, "message": cause }).to_string(),
                    false => format!("error {limit} {cause}"),
                };
                wire.socket().send(Message::text(error)).map_err(io::Error::other)?;
                wire.close(code, &cause)
            }
        }
    }
}
