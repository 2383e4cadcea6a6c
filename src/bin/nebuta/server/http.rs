//! One request in, and one response out.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use tungstenite::handshake::server::{Request, write_response};
use tungstenite::http::header::{CONNECTION, CONTENT_LENGTH, CONTENT_TYPE};
use tungstenite::http::{HeaderName, HeaderValue, StatusCode};

pub type Response = tungstenite::http::Response<&'static [u8]>;

/// Browsers send the cookies of every program on `localhost`.
const MAX_HEAD_BYTES: u64 = 256 << 10;
const MAX_HEADERS: usize = 100;
/// A client that asks nothing does not keep its thread.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);

fn parse(head: &[u8]) -> Option<Request> {
    let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
    let mut parsed = httparse::Request::new(&mut headers);
    parsed.parse(head).ok().filter(httparse::Status::is_complete)?;
    let request = Request::builder().method(parsed.method?).uri(parsed.path?);
    parsed.headers.iter().fold(request, |request, header| request.header(header.name, header.value)).body(()).ok()
}

/// `None` if what came is no request, or too long for one.
pub fn read_request(stream: &TcpStream) -> io::Result<Option<Request>> {
    stream.set_read_timeout(Some(REQUEST_TIMEOUT))?;
    let (mut input, mut head) = (BufReader::new(stream.take(MAX_HEAD_BYTES)), Vec::new());
    while input.read_until(b'\n', &mut head)? > "\r\n".len() {}
    stream.set_read_timeout(None)?;
    Ok(parse(&head))
}

pub fn response(status: StatusCode, headers: &[(HeaderName, &'static str)], body: &'static [u8]) -> Response {
    let mut response = Response::new(body);
    *response.status_mut() = status;
    let headers = headers.iter().map(|(name, value)| (name.clone(), HeaderValue::from_static(value)));
    let framing = [(CONTENT_LENGTH, body.len().into()), (CONNECTION, HeaderValue::from_static("close"))];
    response.headers_mut().extend(headers.chain(framing));
    response
}

pub fn refusal(status: StatusCode, cause: &'static str) -> Response {
    response(status, &[(CONTENT_TYPE, "text/plain; charset=utf-8")], cause.as_bytes())
}

pub fn with_header(mut response: Response, name: HeaderName, value: &'static str) -> Response {
    response.headers_mut().insert(name, HeaderValue::from_static(value));
    response
}

pub fn send(mut stream: &TcpStream, response: &Response, with_body: bool) -> io::Result<()> {
    let mut bytes = Vec::new();
    write_response(&mut bytes, response).map_err(io::Error::other)?;
    if with_body {
        bytes.extend_from_slice(response.body());
    }
    stream.write_all(&bytes)
}
