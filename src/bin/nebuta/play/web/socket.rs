//! A session behind a WebSocket, one line a message.

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::extract::ws::{CloseCode, CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::response::Response;
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use nebuta::protocol::{ErrorCode, Lines, MAX_LINE_BYTES, Session, Settings};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tokio::{task, time};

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

#[derive(Clone)]
pub struct Engines {
    settings: Arc<Settings>,
    places: Arc<Semaphore>,
}

impl Engines {
    pub fn new(mut settings: Settings) -> Self {
        settings.is_trusted = false;
        settings.max_hash = MAX_HASH;
        settings.max_threads = MAX_THREADS;
        Self { settings: Arc::new(settings), places: Arc::new(Semaphore::new(MAX_ENGINES)) }
    }

    /// The session holds its place until its last thread has ended and its memory is free.
    fn start(&self, place: OwnedSemaphorePermit) -> (Session, mpsc::Receiver<String>) {
        let (sender, replies) = mpsc::channel(UNSENT_LINES);
        let session = Session::new(Settings::clone(&self.settings), move |message| {
            let _held = &place;
            let _ = message.to_string().lines().try_for_each(|line| sender.blocking_send(line.to_owned()));
        });
        (session, replies)
    }
}

type Writer = SplitSink<WebSocket, Message>;

enum Ending {
    Quit,
    Gone,
    /// A browser does not show a page why a handshake failed, so a refusal is a message.
    Refused(CloseCode, String),
}

fn is_too_large(error: &axum::Error) -> bool {
    matches!(error.source().and_then(|cause| cause.downcast_ref()), Some(tungstenite::Error::Capacity(_)))
}

async fn take_commands(reader: &mut SplitStream<WebSocket>, session: &Arc<Session>) -> Ending {
    loop {
        let bytes = match reader.next().await {
            Some(Ok(message @ (Message::Text(_) | Message::Binary(_)))) => message.into_data(),
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => continue,
            Some(Err(error)) if is_too_large(&error) => {
                return Ending::Refused(close_code::SIZE, format!("a message is over {} MiB", MAX_MESSAGE_BYTES >> 20));
            }
            Some(Ok(Message::Close(_)) | Err(_)) | None => return Ending::Gone,
        };
        let session = Arc::clone(session);
        let send = move || Lines::new(&bytes[..], MAX_LINE_BYTES).flatten().all(|line| session.send_line(line));
        if !task::spawn_blocking(send).await.unwrap_or(false) {
            return Ending::Quit;
        }
    }
}

/// Returns when the engine has said its last, or the client has gone.
async fn give_replies(writer: &mut Writer, mut replies: mpsc::Receiver<String>) {
    let mut pings = time::interval_at(time::Instant::now() + PING_INTERVAL, PING_INTERVAL);
    pings.set_missed_tick_behavior(time::MissedTickBehavior::Delay);
    loop {
        let message = tokio::select! {
            line = replies.recv() => line.map(Message::text),
            _ = pings.tick() => Some(Message::Ping(Default::default())),
        };
        let Some(message) = message else { return };
        if writer.send(message).await.is_err() {
            return;
        }
    }
}

async fn converse(
    (session, replies): (Session, mpsc::Receiver<String>),
    reader: &mut SplitStream<WebSocket>,
    writer: &mut Writer,
) -> Ending {
    let session = Arc::new(session);
    let mut giving = std::pin::pin!(give_replies(writer, replies));
    let ending = tokio::select! {
        ending = take_commands(reader, &session) => ending,
        () = &mut giving => Ending::Gone,
    };
    // This waits for the session's lock, whose holder may be waiting for room to reply.
    task::spawn_blocking(move || session.close());
    if matches!(ending, Ending::Quit) {
        giving.await;
    }
    ending
}

async fn attend(socket: WebSocket, engines: Engines) {
    let (mut writer, mut reader) = socket.split();
    let ending = match Arc::clone(&engines.places).try_acquire_owned() {
        Ok(place) => converse(engines.start(place), &mut reader, &mut writer).await,
        Err(_) => {
            Ending::Refused(close_code::AGAIN, format!("all {MAX_ENGINES} engines are in use; close another tab"))
        }
    };
    let close = |code, reason: &str| Message::Close(Some(CloseFrame { code, reason: reason.into() }));
    let part = async {
        match ending {
            Ending::Gone => return writer.close().await,
            Ending::Quit => writer.send(close(close_code::NORMAL, "quit")).await?,
            Ending::Refused(code, cause) => {
                writer.send(Message::text(format!("error {} {cause}", ErrorCode::Limit))).await?;
                writer.send(close(code, &cause)).await?;
            }
        }
        while let Some(Ok(message)) = reader.next().await {
            if matches!(message, Message::Close(_)) {
                return Ok(());
            }
        }
        std::future::pending().await
    };
    let _ = time::timeout(LINGER, part).await;
}

pub async fn upgrade(State(engines): State<Engines>, request: WebSocketUpgrade) -> Response {
    let request = request.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    request.on_upgrade(|socket| attend(socket, engines))
}
