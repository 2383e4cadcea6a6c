//! The stream under a WebSocket.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use nebuta::protocol::MAX_LINE_BYTES;
use tungstenite::WebSocket;
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};

/// Above the limit of a line, so that a line that is somewhat too long costs no connection.
pub const MAX_MESSAGE_BYTES: usize = 4 * MAX_LINE_BYTES;
/// Closing with input unread resets the connection, and the client may then miss the last words.
const LINGER: Duration = Duration::from_secs(1);
/// The first byte of a Close frame.
const CLOSE: u8 = 0x88;

/// A stream that both threads write to, since the reading one answers pings. Each frame goes out whole
/// and alone, and none after a Close.
pub struct Wire {
    stream: TcpStream,
    writing: Mutex<()>,
}

impl Read for &Wire {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&self.stream).read(buffer)
    }
}

impl Write for &Wire {
    fn write(&mut self, frame: &[u8]) -> io::Result<usize> {
        let _alone = self.writing.lock();
        (&self.stream).write_all(frame)?;
        if frame.first() == Some(&CLOSE) {
            self.stream.shutdown(Shutdown::Write)?;
        }
        Ok(frame.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Wire {
    pub fn new(stream: TcpStream) -> Self {
        Self { stream, writing: Mutex::new(()) }
    }

    pub fn socket(&self) -> WebSocket<&Self> {
        let limit = Some(MAX_MESSAGE_BYTES);
        let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
        WebSocket::from_raw_socket(self, Role::Server, Some(config))
    }

    /// Wakes whichever thread is waiting on the stream.
    pub fn cut(&self) {
        let _ = self.stream.shutdown(Shutdown::Both);
    }

    pub fn close(&self, code: CloseCode, reason: &str) -> io::Result<()> {
        self.socket().close(Some(CloseFrame { code, reason: reason.into() })).map_err(io::Error::other)?;
        self.stream.set_read_timeout(Some(LINGER))?;
        let started = Instant::now();
        while started.elapsed() < LINGER && (&self.stream).read(&mut [0; 1 << 14])? > 0 {}
        Ok(())
    }
}
