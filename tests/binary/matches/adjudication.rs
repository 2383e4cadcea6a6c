//! `--draw` and `--resign`, with engines whose scores are rewritten.

use serde_json::{Value, json};

use super::mock::REAL;
use crate::folder::Folder;

/// How many turns a game from `fen` has when all sides play `turns` and score 0, and how it ends.
fn recited(variant: &str, fen: &str, turns: &str, rule: &str) -> Value {
    let folder = Folder::new();
    folder.write("book", fen);
    let flags = format!("--variant {variant} --games 1 --openings book --max-turns {}", turns.split(' ').count());
    let record =
        folder.play(&format!("match {flags} {} depth=1 {rule}", folder.mock(&format!("recite {turns}"))), "games");
    let reason = record[0]["reason"].as_str().unwrap();
    assert!(folder.run("report games").contains(&format!("draws by cause: {reason} 1 ")));
    json!([record[0]["turns"].as_array().unwrap().len(), reason])
}

/// Each side moves its rook along the rim.
const QUIET_TURNS: &str = "a1a2 i9i8 a2a3 i8i7 a3a4 i7i6 a4a5 i6i5";

#[test]
fn a_game_is_drawn_when_all_sides_call_it_even() {
    let ending = |rule| recited("hexachess", "Ra1/Ri9 1 0,0", QUIET_TURNS, rule);
    assert_eq!(ending("--draw movecount=2 score=0"), json!([4, "adjudication"]));
    assert_eq!(ending("--draw movenumber=3 movecount=2 score=0"), json!([6, "adjudication"]));
    assert_eq!(ending(""), json!([8, "max-turns"]));
    let turns = "a1a2 k11k10 f1e1 a2a3 k10k9 e1d1 a3a4";
    let of_three = recited("hexachess3", "Ra1/Rk11/Rf1 1 0,0,0", turns, "--draw movecount=2 score=0");
    assert_eq!(of_three, json!([6, "adjudication"]));
}

#[test]
fn a_score_outside_the_margin_prevents_a_draw() {
    let folder = Folder::new();
    let words = format!("match --games 1 --max-turns 8 --draw movecount=1 score=4 {}", folder.mock_scoring(5));
    assert_eq!(folder.play(&words, "games")[0]["reason"], "max-turns");
}

#[test]
fn a_capture_or_a_drop_starts_the_count_for_a_draw_again() {
    let rule = "--draw movecount=2 score=0";
    assert_eq!(recited("hexachess", "Ra1/Pa3,Ri9 1 0,0", QUIET_TURNS, rule), json!([7, "adjudication"]));
    let turns = "b1b2 a3b4 @b1 g5f4 c1d2 g6f5 e7d6 a2a3";
    assert_eq!(recited("haneto", "startpos", turns, rule), json!([7, "adjudication"]));
}

#[test]
fn the_turns_of_an_openings_fen_count_towards_movenumber() {
    let ending = |fen| recited("hexachess", fen, QUIET_TURNS, "--draw movenumber=40 movecount=1 score=0");
    assert_eq!(ending("Ra1/Ri9 1 0,0 0 120"), json!([2, "adjudication"]));
    assert_eq!(ending("Ra1/Ri9 1 0,0 0 74"), json!([6, "adjudication"]));
}

#[test]
fn a_bound_is_no_score() {
    let folder = Folder::new();
    let last_lines = r"s/^bestmove/info depth 7 score cp 10\ninfo depth 8 score cp -900 lowerbound\n&/";
    let engines = format!("{} depth=1 {REAL}", folder.mock_edited("", last_lines));
    let words = format!("match --variant hexachess --games 1 --max-turns 8 --resign movecount=2 score=400 {engines}");
    let record = folder.play(&words, "games").remove(0);
    assert_eq!(record["reason"], "max-turns");
    assert_eq!(record["searches"][2], json!({ "score": { "cp": 10 }, "depth": 7 }));
}

#[test]
fn a_game_is_won_when_all_other_sides_resign() {
    let folder = Folder::new();
    let (mock, flags) = (folder.mock_scoring(-9000), "match --variant hexachess3 --games 1 --max-turns 12");
    let ending = |engines: String, out| {
        let record = folder.play(&format!("{flags} --resign movecount=2 score=9000 {engines}"), out).remove(0);
        json!([record["turns"].as_array().unwrap().len(), record["result"], record["reason"]])
    };
    assert_eq!(ending(format!("{REAL} {mock}"), "two"), json!([9, "p1win", "adjudication"]));
    assert_eq!(ending(format!("{mock} {REAL}"), "one"), json!([12, "draw", "max-turns"]));
    assert!(folder.run("report two").contains("wins by cause: adjudication 1 "));

    // A side that has forfeited has no say.
    let crashing = folder.mock("crash");
    assert_eq!(ending(format!("{REAL} {mock} {crashing} depth=1"), "three"), json!([8, "p1win", "adjudication"]));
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
