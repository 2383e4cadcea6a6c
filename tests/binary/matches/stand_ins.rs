//! Games of three sides or more, which go on after a forfeit.

use serde_json::{Value, json};

use super::mock::REAL;
use crate::folder::{Folder, json_lines};

fn three(folder: &Folder, flags: &str) -> String {
    format!("match --variant hexachess3 {flags} {} depth=1 {REAL}", folder.mock("crash"))
}

#[test]
fn a_stand_in_takes_the_seat_and_the_others_play_for_the_point() {
    let folder = Folder::new();
    let words = three(&folder, "--games 3 --max-turns 20");
    let records = folder.play(&words, "games");
    for (side, record) in records.iter().enumerate() {
        let (stand_in, searches) = (&record["stand_ins"][0], record["searches"].as_array().unwrap());
        assert_eq!(
            json!([record["format"], record["forfeit"], stand_in["side"], stand_in["turn"], stand_in["reason"]]),
            json!([2, null, side + 1, side + 4, "crash"])
        );
        assert_eq!(json!([record["points"][side], record["points"][(side + 1) % 3]]), json!([0.0, 0.5]));
        assert!((3..20).all(|turn| searches[turn].is_null() == (turn % 3 == side)), "{record}");
    }
    assert_eq!(folder.play(&format!("{words} --concurrency 3"), "again"), records, "the stand-in is seeded");

    let report = folder.run("report games --html page");
    for part in ["won 0, drew 0, lost 3, forfeited 3;", "won 0, drew 6, lost 0,", "forfeits in 3 of 3 games (mock 3)"] {
        assert!(report.contains(part), "no '{part}' in {report}");
    }
    for part in ["a stand-in has the seat of mock (side 2) from turn 5", "&amp;standin=2,5,crash"] {
        assert!(folder.read("page").contains(part), "no '{part}'");
    }
}

#[test]
fn the_last_side_left_wins() {
    let folder = Folder::new();
    let words = format!("match --variant haneto6 --opening-turns 0 --games 1 {REAL} {} depth=1", folder.mock("crash"));
    let record = folder.play(&words, "games").remove(0);
    let turns: Vec<_> = record["stand_ins"].as_array().unwrap().iter().map(|stand_in| &stand_in["turn"]).collect();
    assert_eq!(
        json!([turns, record["forfeit"]["side"], record["result"], record["reason"], record["points"][0]]),
        json!([[2, 3, 4, 5], 6, "p1win", "crash", 1.0])
    );
    assert_eq!(json_lines(&folder.run("report games --json"))[0]["engines"][1]["forfeits"], 5);
    folder.assert_no_mock_is_left();
}

#[test]
fn a_stand_in_finishes_a_turn_that_the_opening_left_open() {
    let folder = Folder::new();
    folder.write("book", "fen Cb1,Mc1,Mc3/Md2,Ce3,Mc4/Mb2,Cc2,Me4 1 - 0 0 moves c1c5");
    let words = three(&folder, "--games 1 --max-turns 2 --openings book").replace("hexachess3", "haneto3");
    let record = folder.play(&words, "games").remove(0);
    assert!(record["turns"][0].as_str().unwrap().starts_with("c1c5,"), "{record}");
    assert_eq!(json!([record["stand_ins"][0]["turn"], record["forfeit"]]), json!([1, null]));
    folder.run("report games");
}

/// The first side wins over the board with the only turn, and `side` has forfeited before that.
fn won_with_a_stand_in_at(side: usize, result: &str, points: [f64; 3]) -> Value {
    json!({
        "format": 2, "game": 1, "variant": "hexachess3", "fen": "Ra1/Pe1,Ri9/Pk7 1 23,0,0", "sides": ["a", "b", "c"],
        "turns": ["a1i9"], "result": result, "reason": "pips", "points": points,
        "stand_ins": [{ "side": side, "turn": 1, "reason": "hang", "detail": "" }],
    })
}

#[test]
fn a_stand_in_cannot_score() {
    let folder = Folder::new();
    let of = |record, key: &str| {
        json!([0, 1, 2].map(|engine| folder.summary_of([Value::clone(record)])["engines"][engine][key].clone()))
    };
    let (shared, won) =
        (won_with_a_stand_in_at(1, "none", [0.0, 0.5, 0.5]), won_with_a_stand_in_at(2, "p1win", [1.0, 0.0, 0.0]));
    assert_eq!([of(&shared, "shared"), of(&won, "wins")], [json!([0, 1, 1]), json!([1, 0, 0])]);
    for (side, complaint) in [(1, "result is none"), (0, "from 1 to 3"), (4, "from 1 to 3")] {
        folder.write("games", won_with_a_stand_in_at(side, "p1win", [1.0, 0.0, 0.0]).to_string());
        folder.refuses("report games", complaint);
    }
}
