//! A side that cannot win gets no win, by adjudication or after forfeits.

use serde_json::{Value, json};

use super::mock::REAL;
use crate::folder::{Folder, json_lines};

/// The second side has no piece.
const ELIMINATED: &str = "Pa1,Na2/-/Rk11,Rk10,Rj9,Ni9,Nh9,Rk6 1 0,0,20";

/// The one game of a match, which its report must take as it stands.
fn ending(folder: &Folder, flags: &str) -> Value {
    folder.write("games", "");
    let record = folder.play(&format!("match --games 1 {flags} --each depth=1"), "games").remove(0);
    assert_eq!(json_lines(&folder.run("report games --json"))[0]["warnings"], json!([]));
    json!([record["result"], record["reason"], record["points"]])
}

#[test]
fn after_a_forfeit_an_eliminated_side_is_not_the_one_left() {
    let folder = Folder::new();
    folder.write("book", ELIMINATED);
    let (crash, flags) = (folder.mock("crash"), "--variant hexachess3 --openings book");
    let resigning = ending(&folder, &format!("{flags} --resign movecount=3 score=400 {REAL} {REAL} {crash}"));
    assert_eq!(resigning, json!(["p1win", "crash", [1.0, 0.0, 0.0]]));
    assert_eq!(ending(&folder, &format!("{flags} {crash} {REAL} {crash}")), json!(["p3win", "crash", [0.0, 0.0, 1.0]]));
}

#[test]
fn an_eliminated_side_has_no_say_in_adjudication() {
    let folder = Folder::new();
    folder.write("book", "Ra1/-/Pk10 1 0,0,0");
    let flags = "--variant hexachess3 --openings book --max-turns 4";
    let (even, resign) = (folder.mock("recite a1a2 k10k9 a2a3 k9k8"), "--resign movecount=1 score=400");
    let drawn = ending(&folder, &format!("{flags} --draw movecount=1 score=0 {even}"));
    assert_eq!(drawn, json!(["draw", "adjudication", vec![1.0 / 3.0; 3]]));
    let lost = ending(&folder, &format!("{flags} {resign} {} {REAL} {REAL}", folder.mock_scoring(-900)));
    assert_eq!(lost, json!(["p3win", "adjudication", [0.0, 0.0, 1.0]]));
}

#[test]
fn where_nobody_left_can_win_nobody_does() {
    let folder = Folder::new();
    folder.write("own.toml", "[pair]\nbase = 'haneto3'\ncentre_to_win = 4\n");
    let (crash, flags) = (folder.mock("crash"), "--variants own.toml --variant pair --max-turns 12");
    assert_eq!(ending(&folder, &format!("{flags} {REAL} {crash}")), json!(["none", "crash", [0.5, 0.0, 0.0]]));
    let resigning = format!("{flags} --resign movecount=1 score=400 {REAL} {}", folder.mock_scoring(-900));
    assert_eq!(ending(&folder, &resigning), json!(["draw", "max-turns", vec![1.0 / 3.0; 3]]));
}

/// Both records say `p2win`: one by adjudication, and one after two forfeits.
#[test]
fn a_stored_win_of_an_eliminated_side_is_corrected() {
    let folder = Folder::new();
    for (record, points) in include_str!("../../data/stored/438e1a4/eliminated_winner.jsonl").lines().zip([0.5, 0.0]) {
        folder.write("games", record);
        let summary = json_lines(&folder.run("report games --json --html page")).remove(0);
        let found = [0, 1, 2].map(|engine| &summary["engines"][engine]["points"]);
        assert_eq!(json!([found, summary["wins"]]), json!([[points, 0.0, 0.0], {}]));
        assert!(summary["warnings"][0].as_str().unwrap().contains("could not win are corrected: 1"), "{summary}");
        assert!(folder.read("page").contains("result=none") && !folder.read("page").contains("p2win"));
    }
}
