//! Each forfeit costs one game, with two sides and with three.

use serde_json::{Value, json};

use super::mock::REAL;
use crate::folder::{Folder, json_lines};
use crate::process::text;

struct Setting {
    variant: &'static str,
    sides: usize,
    fen: &'static str,
    /// A legal turn of the first side, which begins with a jump.
    turn: &'static str,
}

const SETTINGS: [Setting; 2] = [
    Setting {
        variant: "haneto",
        sides: 2,
        fen: "Cd3,Me4,Me7/Mf4,Me5,Cg6/Cd5,Mg5,Mf6/Mf5,Ce6,Mf7 1 - 0 0",
        turn: "g5c5,f5c4,e5f3,d5c3",
    },
    Setting {
        variant: "haneto3",
        sides: 3,
        fen: "Cb1,Mc1,Mc3/Md2,Ce3,Mc4/Mb2,Cc2,Me4 1 - 0 0",
        turn: "c1c5,c2d3,c4c6,c3d5",
    },
];

/// The mock moves first in the first game and in the last, by which time it has been restarted.
fn check(setting: &Setting, mode: &str, limit: &str, cause: &str) {
    let (folder, Setting { variant, sides, fen, turn }) = (Folder::new(), setting);
    folder.write("book", fen);
    let mock = folder.mock(&format!("once {}", mode.replace("JUMP", &turn[..4])));
    let flags = format!("--variant {variant} --games {} --openings book --max-turns 1", sides + 1);
    let summary = folder.run(&format!("match {flags} {mock} {limit} {REAL} --out games --json"));

    let records = folder.records("games");
    assert_eq!(records.len(), sides + 1);
    let (first, rest) = records.split_first().unwrap();
    let found = match &first["stand_ins"][0] {
        Value::Null => json!([first["reason"], first["forfeit"]["side"], first["points"]]),
        stand_in => json!([stand_in["reason"], stand_in["side"], first["points"]]),
    };
    assert_eq!(found, json!([cause, 1, if *sides == 2 { &[0.0, 1.0][..] } else { &[0.0, 0.5, 0.5] }]), "{first}");
    assert_eq!(first["turns"].as_array().unwrap().len(), sides - 2, "{first}");
    let is_sound = |record: &Value| record["searches"][0].is_object();
    assert!(rest.iter().all(is_sound), "{rest:?}");
    assert_eq!(folder.read("pids").lines().count(), 2, "one start and one restart");
    folder.assert_no_mock_is_left();

    assert_eq!(json_lines(&summary)[0]["forfeits"], json!({ cause: 1 }));
    assert_eq!(folder.run("report games --json"), summary);
}

/// The settings wait out their deadlines together.
fn forfeits(mode: &str, limit: &str, cause: &str) {
    std::thread::scope(|scope| {
        for setting in &SETTINGS {
            scope.spawn(move || check(setting, mode, limit, cause));
        }
    });
}

#[test]
fn an_illegal_turn() {
    for mode in ["say a1a2", "say junk", "say (none)"] {
        forfeits(mode, "depth=1", "illegal-move");
    }
}

#[test]
fn an_unfinished_turn() {
    forfeits("say JUMP", "depth=1", "unfinished-turn");
}

#[test]
fn a_legal_turn_past_the_clock() {
    let record = one_turn(&Folder::new(), &format!("slow {}", SETTINGS[0].turn), "tc=0.001");
    assert_eq!(json!([record["reason"], record["result"], record["turns"]]), json!(["time", "p2win", []]));
}

#[test]
fn a_hang_in_a_search() {
    forfeits("hang", "depth=1 timeout=2", "hang");
}

#[test]
fn a_hang_behind_a_wrapper() {
    let folder = Folder::new();
    let words = format!("match --games 1 {} depth=1 timeout=0.1 {REAL}", folder.mock("behind-timeout"));
    assert_eq!(folder.play(&words, "games")[0]["reason"], "hang");
    assert_eq!(folder.read("pids").lines().count(), 2, "the wrapper and the engine");
    folder.assert_no_mock_is_left();
}

#[test]
fn a_hang_in_a_later_handshake() {
    let folder = Folder::new();
    let records =
        folder.play(&format!("match --games 3 --max-turns 4 {} depth=1 {REAL}", folder.mock("again mute")), "games");
    let reasons: Vec<_> = records.iter().map(|record| &record["reason"]).collect();
    assert_eq!(reasons, ["crash", "hang", "max-turns"]);
}

#[test]
fn a_failed_first_handshake_is_an_error_and_no_verdict() {
    for (mode, complaint) in [
        ("stillborn", "exit status 3; its standard error ends: ImportError: no module named torch"),
        ("mute", "'mock' failed its handshake: no uciok within 5000 ms"),
    ] {
        let folder = Folder::new();
        let words = format!("match {REAL} {} --sprt elo0=0 elo1=5 --out games", folder.mock(mode));
        assert_eq!(text(&folder.refuses(&words, complaint).stdout), "");
        assert!(!folder.path("games").exists());
        folder.assert_no_mock_is_left();
    }
}

/// The record of a game of one turn, in which the mock is to move.
fn one_turn(folder: &Folder, mode: &str, flags: &str) -> Value {
    folder.write("book", SETTINGS[0].fen);
    let words = format!("match --games 1 --openings book --max-turns 1 {} {flags} {REAL}", folder.mock(mode));
    folder.play(&words, "games").remove(0)
}

#[test]
fn a_forfeit_tells_the_exit_status_and_the_last_words() {
    let detail = |mode, limit| one_turn(&Folder::new(), mode, limit)["forfeit"]["detail"].clone();
    assert_eq!(
        detail("crash", "depth=1"),
        r"it ended before its bestmove; exit status 1; its standard error ends: Traceback: | line 7 | KeyError: \u{1b}[2J"
    );
    assert_eq!(detail("mistyped b1b2", ""), "no bestmove within 1020 ms; its last output was 'best move b1b2'");
}

#[test]
fn spaces_may_part_the_actions_of_a_turn() {
    let turn = SETTINGS[0].turn;
    for answer in [turn.replace(',', " "), format!("{} ponder b1b2", turn.replace(',', ", ")), format!("{turn} indeed")]
    {
        assert_eq!(one_turn(&Folder::new(), &format!("say {answer}"), "depth=1")["turns"], json!([turn]), "{answer}");
    }
}

#[test]
fn a_time_margin_forgives_a_late_turn() {
    let record = one_turn(&Folder::new(), &format!("slow {}", SETTINGS[0].turn), "tc=0.001+0.1s timemargin=60000");
    assert_eq!(record["reason"], "max-turns");
}

#[test]
fn the_log_has_both_directions_and_standard_error() {
    let folder = Folder::new();
    one_turn(&folder, "crash", "depth=1 --log log");
    let (log, mock) = (folder.read("log"), format!(" mock[{}] ", folder.read("pids").trim()));
    let lines: Vec<_> = log.lines().filter_map(|line| line.split_once(&mock)).collect();
    for (start, line) in &lines {
        let (time, game) = start.split_once(' ').unwrap();
        assert!(humantime::parse_rfc3339(time).is_ok() && ["game -", "game 1"].contains(&game), "{log}");
        assert!(game == "game 1" || !line.starts_with("> go") && !line.starts_with('!'), "{log}");
    }
    let lines: Vec<_> = lines.iter().map(|&(_, line)| line).collect();
    assert_eq!(lines[..2], ["> uci", "< uciok"]);
    assert_eq!(lines[lines.len() - 4..], ["> go depth 1", "! Traceback:", "!   line 7", r"! KeyError: \u{1b}[2J"]);
    assert!(log.contains("] > setoption name Hash value 1\n"), "{log}");
}

#[test]
fn a_flood() {
    forfeits("flood", "depth=1", "flood");
    forfeits("endless-line", "depth=1", "flood");
}

#[test]
fn a_crash() {
    forfeits("crash", "depth=1", "crash");
}

#[test]
fn an_engine_that_keeps_overrunning_its_movetime_forfeits() {
    let folder = Folder::new();
    let mock = folder.mock_edited("s/^go movetime 20/go movetime 200/", "");
    let summary =
        folder.run(&format!("match --variant hexachess --games 1 --max-turns 40 {mock} {REAL} --out games --json"));
    let record = folder.records("games").remove(0);
    assert_eq!(json!([record["reason"], record["result"]]), json!(["time", "p2win"]));
    assert!(record["forfeit"]["detail"].as_str().unwrap().contains("movetime=20"), "{record}");
    assert!(json_lines(&summary)[0]["engines"][0]["mean_time"].as_f64().unwrap() > 45.0, "{summary}");
}
