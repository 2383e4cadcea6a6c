//! A WebSocket that one thread reads while another writes.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use nebuta::protocol::MAX_LINE_BYTES;
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tungstenite::{Message, WebSocket};

use crate::locks::lock;

/// Above the limit of a line, so that a line that is somewhat too long costs no connection.
pub const MAX_MESSAGE_BYTES: usize = 4 * MAX_LINE_BYTES;
/// Closing with input unread resets the connection, and the client may then miss the last words.
const LINGER: Duration = Duration::from_secs(1);

/// Drops the reader's own answers to a Ping or a Close, since every frame must go through the one writer.
pub struct ReadHalf<'a>(&'a TcpStream);

impl Read for ReadHalf<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Write for ReadHalf<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub struct Connection<'a> {
    stream: &'a TcpStream,
    writer: Mutex<WebSocket<&'a TcpStream>>,
}

impl<'a> Connection<'a> {
    pub fn new(stream: &'a TcpStream) -> Self {
        Self { stream, writer: Mutex::new(WebSocket::from_raw_socket(stream, Role::Server, None)) }
    }

    pub fn reader(&self) -> WebSocket<ReadHalf<'a>> {
        let limit = Some(MAX_MESSAGE_BYTES);
        let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
        WebSocket::from_raw_socket(ReadHalf(self.stream), Role::Server, Some(config))
    }

    /// It fails after a Close has been sent.
    pub fn send(&self, message: Message) -> io::Result<()> {
        lock(&self.writer).send(message).map_err(io::Error::other)
    }

    /// Wakes whichever thread is waiting on the stream.
    pub fn shut_down(&self) {
        let _ = self.stream.shutdown(Shutdown::Both);
    }

    pub fn close(mut self, code: CloseCode, reason: &str) -> io::Result<()> {
        self.send(Message::Close(Some(CloseFrame { code, reason: reason.into() })))?;
        self.stream.shutdown(Shutdown::Write)?;
        self.stream.set_read_timeout(Some(LINGER))?;
        let started = Instant::now();
        while started.elapsed() < LINGER && self.stream.read(&mut [0; 1 << 14])? > 0 {}
        Ok(())
    }
}
