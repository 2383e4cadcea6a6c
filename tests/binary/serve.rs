//! `nebuta serve`, below the page: its guards, its limits and its socket.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::time::{Duration, Instant};

use tungstenite::protocol::frame::Frame;
use tungstenite::protocol::frame::coding::{CloseCode, Data, OpCode};
use tungstenite::{Message, WebSocket};

use crate::process::{Engine, ODD_VARIANTS, PATIENCE, run, text};

const UPGRADE: &str = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";

struct Server {
    _process: Engine,
    port: u16,
}

impl Server {
    fn start(flags: &[&str]) -> Self {
        let mut process = Engine::start(&[&["serve", "--port", "0"], flags].concat());
        let first_line = process.until("").remove(0);
        Self { _process: process, port: first_line.strip_prefix("http://127.0.0.1:").unwrap().parse().unwrap() }
    }

    fn stream(&self) -> TcpStream {
        let stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    /// `PORT` in the headers stands for the server's.
    fn request(&self, path: &str, headers: &str) -> TcpStream {
        let mut stream = self.stream();
        write!(stream, "GET {path} HTTP/1.1\r\n{}\r\n", headers.replace("PORT", &self.port.to_string())).unwrap();
        stream
    }

    fn status(&self, path: &str, headers: &str) -> String {
        let mut start = [0; 12];
        self.request(path, headers).read_exact(&mut start).unwrap();
        text(&start[9..]).into()
    }

    fn connect(&self) -> Client {
        self.connect_to("/engine")
    }

    fn connect_to(&self, path: &str) -> Client {
        Client(tungstenite::client(format!("ws://127.0.0.1:{}{path}", self.port), self.stream()).unwrap().0)
    }

    /// A place is free only once its search has ended, which takes a moment.
    fn connect_when_free(&self) -> Client {
        let started = Instant::now();
        loop {
            let mut client = self.connect();
            if client.ask("isready") == "readyok" {
                return client;
            }
            assert!(started.elapsed() < PATIENCE, "no engine was freed");
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

struct Client(WebSocket<TcpStream>);

impl Client {
    fn send(&mut self, line: &str) {
        self.0.send(Message::text(line)).unwrap();
    }

    fn next(&mut self) -> Message {
        std::iter::repeat_with(|| self.0.read().unwrap()).find(|message| !message.is_ping()).unwrap()
    }

    fn line(&mut self) -> String {
        self.next().into_text().unwrap().to_string()
    }

    fn ask(&mut self, line: &str) -> String {
        self.send(line);
        self.line()
    }

    /// The lines before the server closes, and its code.
    fn last_words(mut self) -> (Vec<String>, CloseCode) {
        let mut lines = Vec::new();
        loop {
            match self.next() {
                Message::Close(frame) => return (lines, frame.unwrap().code),
                message => lines.push(message.to_string()),
            }
        }
    }
}

fn files_under(folder: &Path) -> Vec<std::path::PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
fn it_serves_every_file_of_the_page_and_no_other() {
    let (server, page) = (Server::start(&[]), Path::new("web"));
    let files = files_under(page);
    assert!(files.len() > 20);
    for file in files {
        let path = file.strip_prefix(page).unwrap().to_str().unwrap().replace('\\', "/");
        let mut response = String::new();
        let mut stream = server.request(&format!("/{path}"), "Host: localhost:PORT\r\nConnection: close\r\n");
        stream.read_to_string(&mut response).unwrap();
        assert!(response.ends_with(&std::fs::read_to_string(&file).unwrap()), "{path}");
        assert!(response.contains("content-security-policy: default-src 'self'"), "{path}");
    }
    for (path, status) in [("/", "200"), ("/?x=1", "200"), ("/Cargo.toml", "404"), ("/../mod.rs", "404")] {
        assert_eq!(server.status(path, "Host: 127.0.0.1:PORT\r\n"), status, "{path}");
    }
}

#[test]
fn what_is_no_request_for_a_file_is_refused_and_head_has_no_body() {
    let server = Server::start(&[]);
    let exchange = |request: &str| {
        let (mut stream, mut response) = (server.stream(), String::new());
        write!(stream, "{request}\r\nHost: localhost\r\n\r\n").unwrap();
        stream.read_to_string(&mut response).unwrap();
        response
    };
    for (request, status) in
        [("GET / HTTP/1.0", "200"), ("POST / HTTP/1.1", "405"), ("GET /engine HTTP/1.1", "400"), ("uci", "400")]
    {
        assert_eq!(&exchange(request)[9..12], status, "{request}");
    }
    assert!(exchange("POST / HTTP/1.1").contains("\r\nallow: GET, HEAD\r\n"));
    let old_version = exchange(&format!("GET /engine HTTP/1.1\r\n{}", UPGRADE.replace("13", "8").trim_end()));
    assert!(old_version.starts_with("HTTP/1.1 400") && old_version.contains("\r\nsec-websocket-version: 13\r\n"));
    let (head, whole) = (exchange("HEAD / HTTP/1.1"), exchange("GET / HTTP/1.1"));
    assert_eq!(whole.strip_prefix(&head).unwrap(), std::fs::read_to_string("web/index.html").unwrap());
}

#[test]
fn a_foreign_host_or_origin_is_forbidden() {
    let server = Server::start(&[]);
    let statuses =
        |headers: &str| [server.status("/", headers), server.status("/engine", &format!("{headers}{UPGRADE}"))];
    for headers in [
        "Host: 127.0.0.1:PORT\r\n",
        "Host: LocalHost:PORT\r\nOrigin: http://localhost:PORT\r\n",
        "Host: 127.0.0.1:PORT\r\nOrigin: http://localhost:PORT\r\n",
        "Host: localhost:9000\r\nOrigin: http://localhost:9000\r\n",
        "Host: [::1]:9000\r\nOrigin: http://[::1]:9000\r\n",
    ] {
        assert_eq!(statuses(headers), ["200", "101"], "{headers}");
    }
    let hosts = [
        "example.test:PORT",
        "localhost.example.test:PORT",
        "127.0.0.1.example.test",
        "localhost:PORT@example.test",
        "",
    ];
    let origins = [
        "http://example.test:PORT",
        "http://localhost.example.test:PORT",
        "http://localhost:1",
        "http://[::1]:PORT",
        "null",
        "file://",
    ];
    let hosts = hosts.map(|host| format!("Host: {host}\r\n"));
    let origins = origins.map(|origin| format!("Host: 127.0.0.1:PORT\r\nOrigin: {origin}\r\n"));
    for headers in hosts.into_iter().chain(origins).chain([String::new()]) {
        assert_eq!(statuses(&headers), ["403", "403"], "{headers}");
    }
}

#[test]
fn each_socket_has_its_own_engine_and_one_line_a_message() {
    let server = Server::start(&["--variants", ODD_VARIANTS, "--variant", "haneto-tiny"]);
    let (mut first, mut second) = (server.connect(), server.connect());
    assert!(first.ask("newgame hexachess\r\n").starts_with("status variant hexachess "));
    assert_eq!(second.ask("query variant"), "response haneto-tiny");

    second.0.send(Message::binary(&b"d\nquery player"[..])).unwrap();
    let lines: Vec<String> = (0..5).map(|_| second.line()).collect();
    assert_eq!(lines[3..], ["Ma1,Mb1/Ma2,Mc2 1 - 0 0", "response 1"]);

    first.send("go infinite");
    first.send("quit");
    let (lines, code) = first.last_words();
    assert!(lines.last().unwrap().starts_with("bestmove ") && code == CloseCode::Normal, "{lines:?}");
}

#[test]
fn a_socket_speaks_json_when_its_address_asks() {
    let server = Server::start(&[]);
    let mut client = server.connect_to("/engine?json");
    assert_eq!(client.ask("query player"), r#"{"type":"response","value":1}"#);
    let _ = client.0.send(Message::text("x".repeat((4 << 20) + 1)));
    let refusal = r#"{"type":"error","code":"limit","message":"a message is over 4 MiB"}"#;
    assert_eq!(client.last_words(), (vec![refusal.into()], CloseCode::Size));
}

#[test]
fn a_socket_answers_pings_and_closes_with_the_code_for_its_cause() {
    let server = Server::start(&[]);
    for (bytes, kind, code) in [(b"\xff", Data::Text, CloseCode::Invalid), (b"d", Data::Continue, CloseCode::Protocol)]
    {
        let mut client = server.connect();
        client.0.send(Message::Frame(Frame::message(&bytes[..], OpCode::Data(kind), true))).unwrap();
        assert_eq!(client.last_words(), (vec![], code));
    }
    let mut client = server.connect();
    client.0.send(Message::Ping("there?".into())).unwrap();
    assert_eq!(client.next(), Message::Pong("there?".into()));
    client.0.close(None).unwrap();
    assert!(client.next().is_close());
}

#[test]
fn no_frame_follows_the_servers_close() {
    let server = Server::start(&[]);
    for _ in 0..100 {
        let mut client = server.connect_when_free();
        client.send(&"isready\n".repeat(300));
        client.0.close(None).unwrap();
        let mut bytes = Vec::new();
        client.0.get_mut().read_to_end(&mut bytes).unwrap();
        // No other frame has this byte, and this one has two.
        assert_eq!(bytes.iter().position(|&byte| byte == 0x88), Some(bytes.len() - 2));
    }
}

#[test]
fn the_board_opens_on_a_game_that_ends_unless_it_is_given_one() {
    let table = ["--variants", "tests/data/small_boards.toml", "--table", "tests/data/stored/6b56cec/crowded.table"];
    for (flags, expected) in
        [(&[][..], ["haneto3v3", "haneto"]), (&["--variant", "haneto"], ["haneto"; 2]), (&table, ["crowded", "haneto"])]
    {
        let server = Server::start(flags);
        let variants = ["/engine?board", "/engine"].map(|path| server.connect_to(path).ask("query variant"));
        assert_eq!(variants, expected.map(|name| format!("response {name}")));
    }
}

#[test]
fn a_page_cannot_read_files_or_take_the_machine() {
    let server = Server::start(&[]);
    let mut client = server.connect();
    for (option, cause) in [
        (&*format!("VariantPath value {ODD_VARIANTS}"), "may not read files"),
        ("Hash value 257", "from 1 to 256"),
        ("Threads value 5", "from 1 to 4"),
    ] {
        let reply = client.ask(&format!("setoption name {option}"));
        assert!(reply.starts_with("error bad-option") && reply.contains(cause), "{reply}");
    }
    assert!(client.ask(&"x".repeat(2 << 20)).starts_with("error limit "));
    assert!(!client.ask("query variants").contains("haneto-tiny"));

    // The server need not read it all.
    let _ = client.0.send(Message::text("x".repeat((4 << 20) + 1)));
    assert_eq!(client.line(), "error limit a message is over 4 MiB");
    assert_eq!(server.connect().ask("isready"), "readyok");
}

#[test]
fn engines_are_capped_and_a_client_that_goes_frees_its_own() {
    let server = Server::start(&[]);
    let _idle: Vec<Client> = (0..15).map(|_| server.connect_when_free()).collect();
    let searches = |client: &mut Client| assert!(client.ask("go infinite").starts_with("info "));
    let reads_nothing = |client: &mut Client| client.send(&"query board\n".repeat(20_000));
    let fills_the_backlog = |client: &mut Client| {
        client.send("go depth 100");
        (0..17).for_each(|_| client.send(&format!("move {}", "b1b2".repeat(250_000))));
    };
    for habit in [&searches as &dyn Fn(&mut Client), &reads_nothing, &fills_the_backlog] {
        let mut last = server.connect_when_free();
        habit(&mut last);
        let refusal = "error limit all 16 engines are in use; close another tab".to_owned();
        assert_eq!(server.connect().last_words(), (vec![refusal], CloseCode::Again));
    }
    server.connect_when_free();
}

#[test]
fn a_table_of_an_unknown_variant_asks_for_the_variant_file() {
    let output = run(&["serve", "--port", "0", "--table", "tests/data/stored/6b56cec/crowded.table"], "");
    assert_eq!((output.status.code(), text(&output.stdout)), (Some(2), ""));
    assert!(text(&output.stderr).contains("it is for 'crowded'; give the file that defines that with --variants"));
}

#[test]
fn a_busy_port_is_named() {
    let server = Server::start(&[]);
    let output = run(&["serve", "--port", &server.port.to_string()], "");
    assert_eq!((output.status.code(), text(&output.stdout)), (Some(2), ""));
    assert!(text(&output.stderr).contains(&format!("port {} cannot be used (--port 0", server.port)));
}

#[test]
#[cfg(target_os = "linux")]
fn open_hands_the_address_to_the_desktop() {
    use std::io::BufRead;
    use std::os::unix::fs::symlink;

    let folder = tempfile::tempdir().unwrap();
    let opener = folder.path().join("xdg-open");
    symlink(std::fs::canonicalize("tests/data/mock_opener.sh").unwrap(), &opener).unwrap();
    let mut command = crate::process::command(&["serve", "--port", "0", "--open"]);
    let mut child = command.env("PATH", folder.path()).current_dir(&folder).spawn().unwrap();
    let address = std::io::BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let (started, opened) =
        (Instant::now(), || std::fs::read_to_string(folder.path().join("opened")).unwrap_or_default());
    while opened().is_empty() && started.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_millis(10));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(opened().trim(), address);
}
