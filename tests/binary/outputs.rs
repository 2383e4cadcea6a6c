//! The one way to write a file, as each command meets it.

use std::fs::{self, Permissions};
use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::CommandExt;

use nix::sys::signal::{SIGHUP, SIGINT, SIGTERM, kill};
use nix::unistd::Pid;

use crate::folder::Folder;
use crate::process::{AGES, Engine, NEBUTA, command, exit_status, text};

const PASSES: &str = "variant hexachess fen Ra1/Pe1,Ri9 1 13,0 ; bm a1i9\n";
const FAILS: &str = "variant hexachess fen Ra1/Pe1,Ri9 1 13,0 ; am a1i9\n";
const SOLVE: &str = "nebuta --variants boards.toml --variant strip solve --out";
/// Each is followed by its output's name.
const WRITERS: &[&str] = &[
    "nebuta --log",
    "nebuta analyse a.epd --junit",
    SOLVE,
    #[cfg(feature = "train")]
    "nebuta train play --positions 1 --nodes 1 --out",
    #[cfg(feature = "train")]
    "nebuta --variant hexachess train calibrate 0 --out",
];

/// It has a suite and a file of variants.
pub fn furnished() -> Folder {
    let folder = Folder::new();
    fs::copy("tests/data/small_boards.toml", folder.path("boards.toml")).unwrap();
    folder.write("a.epd", PASSES);
    folder
}

#[test]
fn an_output_takes_an_empty_file_or_its_own_kind_and_no_other() {
    let folder = furnished();
    folder.write("notes", "mine");
    for (number, writer) in WRITERS.iter().enumerate() {
        folder.write(&number.to_string(), "");
        folder.succeed(&format!("{writer} {number}; test -s {number}; {writer} {number}"));
    }
    for (own, writer) in WRITERS.iter().enumerate() {
        let others = (0..WRITERS.len()).filter(|&other| other != own).map(|other| other.to_string());
        for name in others.chain(["notes".into()]) {
            folder.refuse(&format!("{writer} {name}"), &format!("{name} exists and is not "));
        }
        for name in ["no/such", "new/", "."] {
            folder.refuse(&format!("{writer} {name}"), &format!("{name} cannot be written"));
        }
    }
}

#[test]
fn no_output_is_an_input_by_any_name() {
    let folder = furnished();
    folder.succeed("touch empty; ln empty hard; ln -s empty soft; nebuta --log old.log");
    for (line, cause) in [
        ("nebuta analyse --junit a.epd", "a.epd exists and is not a JUnit report"),
        ("nebuta analyse --junit a.epd < a.epd", "a.epd is standard input"),
        ("nebuta analyse empty --junit hard", "hard is an input"),
        ("nebuta analyse soft --junit ./empty", "empty is an input"),
        ("nebuta analyse --junit soft < hard", "soft is standard input"),
        ("nebuta --variants boards.toml --log boards.toml", "boards.toml is an input"),
        ("nebuta --log old.log < old.log", "old.log is standard input"),
        ("nebuta --log /dev/stdin", "/dev/stdin is standard input"),
        ("nebuta analyse --json a.epd >> a.epd", "a.epd is where this command prints"),
        ("nebuta analyse --json < a.epd >> a.epd", "is where this command prints"),
    ] {
        folder.refuse(line, cause);
    }
    folder.succeed("nebuta --log /dev/null < /dev/null > /dev/null");
}

#[test]
fn a_link_stays_and_its_target_is_written_with_its_permissions() {
    for writer in WRITERS {
        let folder = furnished();
        fs::create_dir(folder.path("far")).unwrap();
        symlink("target", folder.path("far/link")).unwrap();
        folder.succeed(&format!("umask 022; {writer} far/link"));
        let mode = || folder.path("far/target").metadata().unwrap().permissions().mode() & 0o777;
        assert_eq!(mode(), 0o644, "{writer}");
        fs::set_permissions(folder.path("far/target"), Permissions::from_mode(0o640)).unwrap();
        folder.succeed(&format!("{writer} far/link"));
        assert!(folder.path("far/link").is_symlink() && mode() == 0o640, "{writer}");
        assert_eq!(fs::read_dir(folder.path("far")).unwrap().count(), 2, "{writer}");
    }
}

#[test]
fn standard_output_and_a_pipe_get_what_a_file_does() {
    // Reports have times in them.
    let timeless = |bytes: Vec<u8>| match bytes.starts_with(b"<?xml") {
        true => bytes.into_iter().filter(|byte| !byte.is_ascii_digit()).collect(),
        false => bytes,
    };
    for writer in &WRITERS[1..] {
        let folder = furnished();
        folder.succeed(&format!("{writer} file"));
        for line in [
            format!("{writer} /dev/stdout"),
            format!("{writer} /dev/stdout > given; cat given"),
            format!("mkfifo pipe; cat pipe & {writer} pipe > /dev/null; wait"),
        ] {
            assert!(timeless(folder.succeed(&line)) == timeless(folder.bytes("file")), "{line}");
        }
    }
    let shared = furnished().succeed("nebuta --log /dev/stdout > both; cat both");
    assert!(text(&shared).ends_with(" < readyok\nreadyok\n"), "{}", text(&shared));
}

#[test]
fn a_write_that_fails_leaves_the_old_file_and_nothing_else() {
    let folder = furnished();
    folder.succeed("nebuta analyse a.epd --junit r.xml");
    folder.write("a.epd", PASSES.repeat(20));
    let before = folder.contents();
    let (status, _, errors) = folder.shell("trap '' XFSZ; ulimit -f 1; nebuta analyse a.epd --junit r.xml");
    assert!(status == 2 && errors.contains("r.xml cannot be written"), "{errors}");
    assert!(folder.contents() == before);
}

#[test]
fn a_solve_spares_what_lies_beside_its_table_but_for_its_own_drafts() {
    let folder = furnished();
    folder.write("t.unfinished", "mine");
    folder.succeed(&format!("{SOLVE} t; head -c 500 t > t.nebuta-draft-AbC123"));
    folder.succeed(&format!("{SOLVE} t"));
    assert!(folder.bytes("t.unfinished") == b"mine" && !folder.path("t.nebuta-draft-AbC123").exists());

    let refusal = |out| folder.shell(&format!("{SOLVE} {out}"));
    folder.write("t.checkpoint", "mine");
    assert!(refusal("t").2.contains("t.checkpoint exists and is not") && folder.bytes("t.checkpoint") == b"mine");
    let busy = fs::File::create(folder.path("t.checkpoint")).unwrap();
    busy.lock().unwrap();
    assert!(refusal("t").2.contains("t.checkpoint is being written by another run"));
}

#[test]
fn a_file_that_is_only_named_like_a_draft_stays_and_so_does_any_input() {
    let folder = furnished();
    let names = ["mine.epd", "AbC123", "empty1", "empty2"].map(|end| format!("r.xml.nebuta-draft-{end}"));
    folder.succeed(&format!("cp a.epd {}; cp a.epd {}; touch {}", names[0], names[1], names[2]));
    folder.succeed(&format!("nebuta analyse {} --junit r.xml || true", names[2]));
    assert!(folder.path(&names[2]).exists());
    folder.succeed(&format!("touch {0}; nebuta analyse --junit r.xml < {0} || true", names[3]));
    assert!(folder.path(&names[3]).exists());
    folder.succeed(&format!("nebuta analyse {} --junit r.xml", names[0]));
    assert!(names[..2].iter().all(|name| folder.read(name) == PASSES));
}

#[test]
fn a_replaced_file_keeps_its_owner_whoever_writes_it() {
    const NOBODY: u32 = 65534;
    let folder = furnished();
    folder.write("r.xml", "");
    let report = folder.path("r.xml");
    if chown(&report, Some(NOBODY), Some(NOBODY)).is_err() {
        return eprintln!("skipped: only root can make another user's file");
    }
    let access = || report.metadata().map(|found| (found.uid(), found.gid(), found.mode() & 0o777)).unwrap();
    folder.succeed("chmod 640 r.xml; nebuta analyse a.epd --junit r.xml");
    assert_eq!(access(), (NOBODY, NOBODY, 0o640));

    // In a sticky folder, another user's file can be written but not renamed over.
    folder
        .succeed(&format!("chmod 1777 .; chmod 666 r.xml; cp {NEBUTA} copy; cat a.epd a.epd > b.epd; chmod a+r b.epd"));
    let mut stranger = std::process::Command::new(folder.path("copy"));
    stranger.args(["analyse", "b.epd", "--junit", "r.xml"]).current_dir(folder.path(".")).uid(12345).gid(12345);
    let output = stranger.output().unwrap();
    assert!(output.status.success() && folder.read("r.xml").contains(r#"tests="2""#), "{output:?}");
    assert_eq!(access(), (NOBODY, NOBODY, 0o666));
    assert!(folder.contents().keys().all(|path| !path.to_string_lossy().contains("draft")));
}

#[test]
fn save_replaces_a_saved_game_however_it_was_stored_and_no_suite() {
    let folder = furnished();
    let save = || text(&folder.succeed("echo save one | nebuta play")).contains("Saved to one.");
    assert!(save());
    let pgn = folder.read("one");
    let game = "position variant haneto startpos moves c1c2\n";
    for old in [game, &pgn] {
        folder.write("one", format!("\u{feff}{old}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
        assert!(save() && folder.games("one").len() == 1 && folder.read("one").starts_with("[Event "));
    }
    let others = [pgn.repeat(2), pgn.replace('*', "{mine} *"), pgn.replace("Nebuta game", "Club night")];
    let fen = "variant hexachess fen Ra1/Pe1,Ri9 1 13,0";
    let suites = [PASSES, fen, &format!("position {fen} bm a1i9;"), &format!("position {fen} # mine"), &game.repeat(2)];
    for suite in suites.into_iter().chain(others.iter().map(String::as_str)) {
        folder.write("one", suite);
        assert!(!save() && folder.bytes("one") == suite.as_bytes(), "{suite}");
    }
}

#[test]
fn after_a_signal_the_report_has_what_was_done() {
    let (folder, ages, foreign) = (furnished(), AGES.to_string(), format!("cmd={NEBUTA}"));
    let report = folder.path("r.xml").display().to_string();
    // It waits for input, for its own search, or for another engine's.
    for (signal, last, flags) in
        [(SIGINT, "", &[][..]), (SIGTERM, "startpos", &[]), (SIGHUP, "", &["--engine", &foreign])]
    {
        let mut analysis = Engine::start(&[&["analyse", "--movetime", &ages, "--junit", &report], flags].concat());
        analysis.ask(&format!("{PASSES}{FAILS}{last}"), "line 2");
        kill(Pid::from_raw(analysis.child.id() as i32), signal).unwrap();
        assert_eq!(analysis.exit().0, Some(130));
        let xml = fs::read_to_string(&report).unwrap();
        assert!(xml.contains(r#"tests="2" failures="1""#) && xml.ends_with("</testsuites>\n"), "{xml}");
        assert_eq!(xml.matches("</testcase>").count(), 2);
        fs::remove_file(&report).unwrap();
    }
}

#[test]
fn the_status_is_true_when_nobody_reads() {
    let folder = furnished();
    let status = |arguments: &str, input: &str| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = command(&arguments.split(' ').collect::<Vec<_>>());
        let mut child =
            command.current_dir(folder.path(".")).stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        exit_status(&mut child).code().unwrap()
    };
    let late_failure = &[PASSES, PASSES, FAILS].concat()[..];
    for (arguments, input, expected) in [
        ("analyse", FAILS, 1),
        ("analyse --json", "nonsense", 2),
        ("analyse", late_failure, 141),
        ("analyse --junit r.xml", late_failure, 1),
        ("analyse --junit /dev/stdout", PASSES, 2),
        ("--strict", "isready\nnonsense", 141),
        ("play", "save", 141),
        ("--variants boards.toml --variant strip solve --out t", "", 0),
        ("solve --verify t", "", 0),
        ("variants", "", 0),
    ] {
        assert_eq!(status(arguments, input), expected, "{arguments}");
    }
    assert!(folder.read("r.xml").contains(r#"tests="3" failures="1""#));
}
