//! The page's files, which are built into the binary.

use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};

/// Nothing from outside, no inline script, and no framing by another site.
const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

macro_rules! page_files {
    ($($path:literal),* $(,)?) => { &[$(($path, include_str!(concat!("page/", $path)))),*] };
}

const FILES: &[(&str, &str)] = page_files![
    "index.html",
    "icon.svg",
    "page.css",
    "board.css",
    "panels.css",
    "layout.css",
    "main.js",
    "engine/connection.js",
    "engine/engine.js",
    "engine/notation.js",
    "game/address.js",
    "game/game.js",
    "game/pasted.js",
    "game/records.js",
    "game/table.js",
    "game/thinker.js",
    "view/analysis.js",
    "view/arrows.js",
    "view/board.js",
    "view/colours.js",
    "view/controls.js",
    "view/dom.js",
    "view/gestures.js",
    "view/ground.js",
    "view/layout.js",
    "view/motion.js",
    "view/moves.js",
    "view/notice.js",
    "view/pieces.js",
    "view/players.js",
    "view/prompt.js",
    "view/sharing.js",
    "view/theme.js",
    "view/words.js",
];

fn content_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    }
}

pub async fn respond(address: Uri) -> Response {
    let asked = address.path().strip_prefix('/').filter(|path| !path.is_empty()).unwrap_or("index.html");
    let Some(&(path, text)) = FILES.iter().find(|&&(path, _)| path == asked) else {
        return (StatusCode::NOT_FOUND, "no such file; the board is at /\n").into_response();
    };
    let headers = [
        (CONTENT_TYPE, content_type(path)),
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // An upgraded binary must not meet the old one's scripts.
        (CACHE_CONTROL, "no-cache"),
    ];
    (headers, text).into_response()
}
