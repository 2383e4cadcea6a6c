//! Each fault costs one game, with two sides and with three.

use serde_json::{Value, json};

use super::folder::{Folder, json_lines};
use super::mock::REAL;

struct Table {
    variant: &'static str,
    sides: usize,
    fen: &'static str,
    /// A legal turn of the first side, which begins with a jump.
    turn: &'static str,
}

const TABLES: [Table; 2] = [
    Table {
        variant: "haneto",
        sides: 2,
        fen: "Cd3,Me4,Me7/Mf4,Me5,Cg6/Cd5,Mg5,Mf6/Mf5,Ce6,Mf7 1 - 0 0",
        turn: "g5c5,f5c4,e5f3,d5c3",
    },
    Table {
        variant: "haneto3",
        sides: 3,
        fen: "Cb1,Mc1,Mc3/Md2,Ce3,Mc4/Mb2,Cc2,Me4 1 - 0 0",
        turn: "c1c5,c2d3,c4c6,c3d5",
    },
];

/// The mock moves first in the first game and in the last, by which time it has been restarted.
fn check(table: &Table, mode: &str, limit: &str, cause: &str) {
    let (folder, Table { variant, sides, fen, turn }) = (Folder::new(), table);
    folder.write("book", fen);
    let mock = folder.mock(&format!("once {}", mode.replace("TURN", turn).replace("JUMP", &turn[..4])));
    let flags = format!("--variant {variant} --games {} --openings book --max-turns 1", sides + 1);
    let summary = folder.run(&format!("match {flags} {mock} {limit} {REAL} --out games --json"));

    let records = folder.records("games");
    assert_eq!(records.len(), sides + 1);
    let (first, rest) = records.split_first().unwrap();
    let (result, points) = if *sides == 2 { ("p2win", json!([0.0, 1.0])) } else { ("none", json!([0.0, 0.5, 0.5])) };
    assert_eq!(
        json!([first["reason"], first["result"], first["points"], first["forfeit"]["side"], first["turns"]]),
        json!([cause, result, points, 1, []]),
        "{first}"
    );
    let is_sound = |record: &Value| record["forfeit"].is_null() && record["turns"][0].is_string();
    assert!(rest.iter().all(is_sound), "{rest:?}");
    assert_eq!(folder.read("pids").lines().count(), 2, "one start and one restart");
    folder.assert_no_mock_is_left();

    assert_eq!(json_lines(&summary)[0]["forfeits"], json!({ cause: 1 }));
    assert_eq!(folder.run("report games --json"), summary);
}

/// The tables wait out their deadlines together.
fn forfeits(mode: &str, limit: &str, cause: &str) {
    std::thread::scope(|scope| {
        for table in &TABLES {
            scope.spawn(move || check(table, mode, limit, cause));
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
    forfeits("slow TURN", "tc=0.99", "time");
}

#[test]
fn a_hang_in_a_search() {
    forfeits("hang", "depth=1 timeout=1", "hang");
}

#[test]
fn a_hang_in_the_handshake() {
    forfeits("mute", "depth=1", "hang");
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
fn the_forfeit_follows_the_offender_round_the_table() {
    let folder = Folder::new();
    let words = format!("match --variant hexachess3 --games 3 {} {REAL}", folder.mock("crash"));
    let points: Vec<_> = folder.play(&words, "games").iter().map(|record| record["points"].clone()).collect();
    assert_eq!(json!(points), json!([[0.0, 0.5, 0.5], [0.5, 0.0, 0.5], [0.5, 0.5, 0.0]]));
}
