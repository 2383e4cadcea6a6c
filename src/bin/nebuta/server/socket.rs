//! A session behind a WebSocket, one line a message. One thread takes commands and another gives replies.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::{Duration, Instant};

use nebuta::protocol::{ErrorCode, Lines, MAX_LINE_BYTES, Session, Settings};
use serde_json::json;
use tungstenite::error::ProtocolError;
use tungstenite::handshake::server::{Request, create_response_with_body};
use tungstenite::http::StatusCode;
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tungstenite::{Error, Message, WebSocket};

use super::http;

const MAX_ENGINES: usize = 16;
const MAX_HASH: usize = 256;
const MAX_THREADS: usize = 4;
/// Above the limit of a line, so that a line that is somewhat too long costs no connection.
const MAX_MESSAGE_BYTES: usize = 4 * MAX_LINE_BYTES;
/// When a client stops reading, its engine waits after this many lines.
const UNSENT_LINES: usize = 256;
/// A blocked engine reads nothing, so only a failed write shows that its client has gone.
const PING_INTERVAL: Duration = Duration::from_secs(2);
/// Closing with input unread resets the connection, and the client may then miss the last words.
const LINGER: Duration = Duration::from_secs(1);

/// A stream that both threads write to, since the reading one answers pings. Frames go out whole.
struct Wire {
    stream: TcpStream,
    writing: Mutex<()>,
}

impl Read for &Wire {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&self.stream).read(buffer)
    }
}

impl Write for &Wire {
    fn write(&mut self, frames: &[u8]) -> io::Result<usize> {
        let _alone = self.writing.lock();
        (&self.stream).write_all(frames).map(|()| frames.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Wire {
    fn socket(&self) -> WebSocket<&Self> {
        let limit = Some(MAX_MESSAGE_BYTES);
        let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
        WebSocket::from_raw_socket(self, Role::Server, Some(config))
    }

    /// Wakes whichever thread is waiting on the stream.
    fn cut(&self) {
        let _ = self.stream.shutdown(Shutdown::Both);
    }

    fn close(&self, code: CloseCode, reason: &str) -> io::Result<()> {
        self.socket().close(Some(CloseFrame { code, reason: reason.into() })).map_err(io::Error::other)?;
        self.stream.shutdown(Shutdown::Write)?;
        self.stream.set_read_timeout(Some(LINGER))?;
        let started = Instant::now();
        while started.elapsed() < LINGER && (&self.stream).read(&mut [0; 1 << 14])? > 0 {}
        Ok(())
    }
}

enum Ending {
    Gone,
    Closed(CloseCode, &'static str),
    /// A browser does not show a page why a handshake failed, so a refusal is a message.
    Refused(CloseCode, String),
}

fn take_commands(wire: &Wire, session: &Session) -> Ending {
    let mut socket = wire.socket();
    loop {
        match socket.read() {
            Ok(message @ (Message::Text(_) | Message::Binary(_))) => {
                if !Lines::new(&message.into_data()[..], MAX_LINE_BYTES).flatten().all(|line| session.send_line(line)) {
                    return Ending::Closed(CloseCode::Normal, "quit");
                }
            }
            Ok(_) => {}
            Err(Error::Capacity(_)) => {
                return Ending::Refused(CloseCode::Size, format!("a message is over {} MiB", MAX_MESSAGE_BYTES >> 20));
            }
            Err(Error::Utf8(_)) => return Ending::Closed(CloseCode::Invalid, "a text message is not UTF-8"),
            Err(Error::Protocol(fault)) if fault != ProtocolError::ResetWithoutClosingHandshake => {
                return Ending::Closed(CloseCode::Protocol, "a frame is malformed");
            }
            Err(_) => {
                wire.cut();
                return Ending::Gone;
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
struct Place(Arc<AtomicUsize>);

impl Drop for Place {
    fn drop(&mut self) {
        self.0.fetch_add(1, Ordering::SeqCst);
    }
}

#[derive(Clone)]
pub struct Engines {
    settings: Arc<Settings>,
    free_places: Arc<AtomicUsize>,
}

impl Engines {
    pub fn new(mut settings: Settings) -> Self {
        settings.is_trusted = false;
        settings.max_hash = MAX_HASH;
        settings.max_threads = MAX_THREADS;
        Self { settings: Arc::new(settings), free_places: Arc::new(AtomicUsize::new(MAX_ENGINES)) }
    }

    fn converse(&self, wire: &Wire, in_json: bool) -> io::Result<Ending> {
        if self.free_places.fetch_update(Ordering::SeqCst, Ordering::SeqCst, |free| free.checked_sub(1)).is_err() {
            let cause = format!("all {MAX_ENGINES} engines are in use; close another tab");
            return Ok(Ending::Refused(CloseCode::Again, cause));
        }
        let place = Place(Arc::clone(&self.free_places));
        let (sender, replies) = mpsc::sync_channel(UNSENT_LINES);
        let session = Arc::new(Session::new(Settings::clone(&self.settings), move |message| {
            // The session holds its place until its last thread has ended and its memory is free.
            let _held = &place;
            let text = if in_json { message.to_json() } else { message.to_string() };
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
            return http::send(&stream, &http::refusal(StatusCode::BAD_REQUEST, "/engine is a WebSocket\n"), true);
        };
        http::send(&stream, &acceptance, false)?;
        let (wire, in_json) = (Wire { stream, writing: Mutex::new(()) }, request.uri().query() == Some("json"));
        match self.converse(&wire, in_json)? {
            Ending::Gone => Ok(()),
            Ending::Closed(code, reason) => wire.close(code, reason),
            Ending::Refused(code, cause) => {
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
