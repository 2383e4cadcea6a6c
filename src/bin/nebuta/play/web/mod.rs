//! The server of the web board: the page's files, and an engine for each page.

mod files;
mod guard;
mod socket;

use std::io;
use std::net::TcpListener;

use axum::routing::get;
use axum::serve::ListenerExt;
use axum::{Router, middleware};
use nebuta::protocol::Settings;

/// Serves until the process ends.
pub fn serve(listener: TcpListener, settings: Settings) -> io::Result<()> {
    let routes = Router::new()
        .route("/engine", get(socket::upgrade))
        .fallback(get(files::respond))
        .layer(middleware::from_fn(guard::admit_only_local))
        .with_state(socket::Engines::new(settings));
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        // Replies are short lines, which Nagle's algorithm would hold back for 40 ms.
        let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| drop(stream.set_nodelay(true)));
        axum::serve(listener, routes).await
    })
}
