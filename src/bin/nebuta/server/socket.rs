//! A session behind a WebSocket, one line a message. One thread takes commands and another gives replies.

use std::io;
use std::net::TcpStream;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, Weak};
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

use super::connection::{Connection, MAX_MESSAGE_BYTES};
use super::http;
use crate::locks::lock;

const MAX_ENGINES: usize = 16;
const MAX_HASH: usize = 256;
const MAX_THREADS: usize = 4;
/// When a client stops reading, its engine waits after this many lines.
const UNSENT_LINES: usize = 256;
/// A blocked engine reads nothing, so only a failed write shows that its client has gone.
const PING_INTERVAL: Duration = Duration::from_secs(2);

enum Closing {
    Gone,
    Closed(CloseCode, &'static str),
    /// A browser does not show a page why a handshake failed, so a refusal is a message.
    Refused(CloseCode, String),
}

fn read_commands(connection: &Connection<'_>, session: &Session) -> Closing {
    let mut reader = connection.reader();
    loop {
        match reader.read() {
            Ok(message @ (Message::Text(_) | Message::Binary(_))) => {
                if !Lines::new(&message.into_data()[..], MAX_LINE_BYTES).flatten().all(|line| session.send_line(line)) {
                    return Closing::Closed(CloseCode::Normal, "quit");
                }
            }
            Ok(Message::Ping(payload)) => drop(connection.send(Message::Pong(payload))),
            // The answer to a Close is its echo, and the next read then fails.
            Ok(close @ Message::Close(_)) => drop(connection.send(close)),
            Ok(_) => {}
            Err(Error::Capacity(_)) => {
                return Closing::Refused(CloseCode::Size, format!("a message is over {} MiB", MAX_MESSAGE_BYTES >> 20));
            }
            Err(Error::Utf8(_)) => return Closing::Closed(CloseCode::Invalid, "a text message is not UTF-8"),
            Err(Error::Protocol(fault)) if fault != ProtocolError::ResetWithoutClosingHandshake => {
                return Closing::Closed(CloseCode::Protocol, "a frame is malformed");
            }
            Err(_) => {
                connection.shut_down();
                return Closing::Gone;
            }
        }
    }
}

/// Returns when the engine has said its last, or the client has gone.
fn write_replies(connection: &Connection<'_>, replies: Receiver<String>, session: &Weak<Session>) {
    loop {
        let message = match replies.recv_timeout(PING_INTERVAL) {
            Ok(line) => Message::text(line),
            Err(RecvTimeoutError::Timeout) => Message::Ping(Default::default()),
            Err(RecvTimeoutError::Disconnected) => return,
        };
        if connection.send(message).is_err() {
            break;
        }
    }
    connection.shut_down();
    // Closing waits for the session's lock, whose holder may be waiting for room to reply.
    drop(replies);
    if let Some(session) = session.upgrade() {
        session.close();
    }
}

pub struct Engines {
    settings: Settings,
    /// Where the page begins. Other clients begin in the variant of the settings.
    board_variant: Variant,
    /// Each running engine holds a clone.
    slots: Mutex<Arc<()>>,
}

impl Engines {
    pub fn new(mut settings: Settings, board_variant: Variant) -> Self {
        settings.is_trusted = false;
        settings.max_hash = MAX_HASH;
        settings.max_threads = MAX_THREADS;
        Self { settings, board_variant, slots: Mutex::default() }
    }

    fn free_slot(&self) -> Option<Arc<()>> {
        let slots = lock(&self.slots);
        (Arc::strong_count(&slots) <= MAX_ENGINES).then(|| Arc::clone(&slots))
    }

    fn run_session(&self, connection: &Connection<'_>, settings: Settings, in_json: bool) -> io::Result<Closing> {
        let Some(slot) = self.free_slot() else {
            let cause = format!("all {MAX_ENGINES} engines are in use; close another tab");
            return Ok(Closing::Refused(CloseCode::Again, cause));
        };
        let (sender, replies) = mpsc::sync_channel(UNSENT_LINES);
        let session = Arc::new(Session::new(settings, move |message| {
            // The session holds its slot until its last thread has ended and its memory is free.
            let _held = &slot;
            let text = if in_json { message.to_json().to_string() } else { message.to_string() };
            let _ = text.lines().try_for_each(|line| sender.send(line.to_owned()));
        }));
        let watched = Arc::downgrade(&session);
        thread::scope(move |scope| {
            thread::Builder::new().spawn_scoped(scope, move || write_replies(connection, replies, &watched))?;
            Ok(read_commands(connection, &session))
        })
    }

    /// Takes up a request for a WebSocket, and returns when that is closed.
    pub fn upgrade(&self, stream: TcpStream, request: &Request) -> io::Result<()> {
        let Ok(acceptance) = create_response_with_body(request, Default::default) else {
            let refusal = http::refusal(StatusCode::BAD_REQUEST, "/engine is a WebSocket, of version 13\n");
            return http::send(&stream, &http::with_header(refusal, SEC_WEBSOCKET_VERSION, "13"), true);
        };
        http::send(&stream, &acceptance, false)?;
        let asks_for = |word| request.uri().query().is_some_and(|query| query.split('&').any(|part| part == word));
        let (connection, in_json, mut settings) = (Connection::new(&stream), asks_for("json"), self.settings.clone());
        if asks_for("board") {
            settings.variant = self.board_variant.clone();
        }
        match self.run_session(&connection, settings, in_json)? {
            Closing::Gone => Ok(()),
            Closing::Closed(code, reason) => connection.close(code, reason),
            Closing::Refused(code, cause) => {
                let limit = ErrorCode::Limit.to_string();
                let error = match in_json {
                    true => json!({ "type": "error", "code": limit, "message": cause }).to_string(),
                    false => format!("error {limit} {cause}"),
                };
                connection.send(Message::text(error))?;
                connection.close(code, &cause)
            }
        }
    }
}
