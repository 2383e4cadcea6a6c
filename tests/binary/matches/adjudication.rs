//! `--draw` and `--resign`, with engines whose scores are rewritten.

use serde_json::json;

use super::mock::REAL;
use crate::folder::Folder;

#[test]
fn a_game_is_drawn_when_all_sides_call_it_even() {
    for (variant, sides) in [("hexachess", 2), ("hexachess3", 3)] {
        let folder = Folder::new();
        let words = format!("match --variant {variant} --games 1 --max-turns 20 {}", folder.mock_scoring(5));
        for (rule, turns, reason) in [
            ("--draw movecount=2 score=5", 3 * sides, "adjudication"),
            ("--draw movenumber=5 movecount=2 score=5", 5 * sides, "adjudication"),
            ("--draw movecount=2 score=4", 20, "max-turns"),
            ("", 20, "max-turns"),
        ] {
            folder.write("games", "");
            let record = folder.play(&format!("{words} {rule}"), "games").remove(0);
            let found = json!([record["turns"].as_array().unwrap().len(), record["result"], record["reason"]]);
            assert_eq!(found, json!([turns, "draw", reason]), "{variant} {rule}");
            assert!(folder.run("report games").contains(&format!("draws by cause: {reason} 1 ")));
        }
    }
}

#[test]
fn a_game_is_won_when_all_other_sides_resign() {
    let folder = Folder::new();
    let (mock, flags) = (folder.mock_scoring(-9000), "match --variant hexachess3 --games 1 --max-turns 12");
    let ending = |engines: String, out| {
        let record = folder.play(&format!("{flags} --resign movecount=2 score=9000 {engines}"), out).remove(0);
        json!([record["format"], record["turns"].as_array().unwrap().len(), record["result"], record["reason"]])
    };
    assert_eq!(ending(format!("{REAL} {mock}"), "two"), json!([2, 9, "p1win", "adjudication"]));
    assert_eq!(ending(format!("{mock} {REAL}"), "one"), json!([1, 12, "draw", "max-turns"]));
    assert!(folder.run("report two").contains("wins by cause: adjudication 1 "));

    // A side that has forfeited has no say.
    let crashing = folder.mock("crash");
    assert_eq!(ending(format!("{REAL} {mock} {crashing} depth=1"), "three"), json!([2, 8, "p1win", "adjudication"]));
}

#[test]
fn a_bad_rule_is_refused() {
    for (rule, complaint) in [
        ("--draw score=5", "--draw needs a movecount="),
        ("--resign movecount=3", "--resign needs a score="),
        ("--resign movecount=3 score=0", "score= above 0"),
        ("--resign movecount=3 score=-400", "score=-400: it takes a whole number"),
        ("--draw twosided=true", "the keys are movecount, score and movenumber"),
        ("--draw 40", "key=value"),
    ] {
        Folder::new().refuses(&format!("match {rule}"), complaint);
    }
}
