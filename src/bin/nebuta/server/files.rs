//! The page's files, which are built into the binary.

use include_dir::{Dir, include_dir};
use tungstenite::http::StatusCode;
use tungstenite::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};

use super::http::{self, Response};

/// Nothing from outside, no inline script, and no framing by another site.
const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/web");
/// The puzzles, which the page fetches from `suites/`.
static SUITES: Dir = include_dir!("$CARGO_MANIFEST_DIR/suites");

fn content_type(path: &str) -> Option<&'static str> {
    match path.rsplit_once('.')?.1 {
        "html" => Some("text/html; charset=utf-8"),
        "css" => Some("text/css; charset=utf-8"),
        "js" => Some("text/javascript; charset=utf-8"),
        "svg" => Some("image/svg+xml"),
        "epd" | "ts" => Some("text/plain; charset=utf-8"),
        _ => None,
    }
}

pub fn respond(path: &str) -> Response {
    let path = path.strip_prefix('/').filter(|path| !path.is_empty()).unwrap_or("index.html");
    let file = path.strip_prefix("suites/").map_or_else(|| PAGE.get_file(path), |name| SUITES.get_file(name));
    let Some((file, content_type)) = file.zip(content_type(path)) else {
        return http::refusal(StatusCode::NOT_FOUND, "no such file; the board is at /\n");
    };
    let headers = [
        (CONTENT_TYPE, content_type),
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // An upgraded binary must not meet the old one's scripts.
        (CACHE_CONTROL, "no-cache"),
    ];
    http::response(StatusCode::OK, &headers, file.contents())
}
