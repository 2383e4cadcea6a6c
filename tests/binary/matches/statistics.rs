//! Scores and verdicts, where a mock forces the results.

use serde_json::{Value, json};

use super::made_up::game;
use super::mock::REAL;
use crate::folder::{Folder, QUICK, json_lines};
use crate::process::text;

const SPRT: &str = "--sprt elo0=0 elo1=100 --json";

/// The summary of a match that exits with `status`, as its report must too.
fn sprt(folder: &Folder, status: i32, flags: &str) -> Value {
    let played = folder.exits(status, &format!("match {flags} --out games {SPRT}")).stdout;
    assert_eq!(text(&folder.exits(status, &format!("report games {SPRT}")).stdout), text(&played));
    json_lines(text(&played)).remove(0)
}

#[test]
fn a_decided_sprt_stops_and_sets_the_exit_status() {
    for variant in ["hexachess", "hexachess3"] {
        let folder = Folder::new();
        let flags = format!("--variant {variant} --games 600 --concurrency 2 --max-turns 8");
        let resigning = format!("--resign movecount=1 score=9000 {REAL} {}", folder.mock_scoring(-9000));
        let crashing = format!("{} depth=1 {REAL}", folder.mock("crash"));
        for (status, verdict, engines) in [(0, "H1", resigning), (1, "H0", crashing)] {
            folder.write("games", "");
            let summary = sprt(&folder, status, &format!("{flags} {engines}"));
            assert!(summary["sprt"]["accepted"] == verdict && summary["games"].as_u64().unwrap() < 600, "{summary}");
        }
        let (games, report) = (folder.records("games").len(), folder.exits(1, "report games --sprt elo0=0 elo1=100"));
        let warning = format!("H0 accepted; WARNING: forfeits in {games} of {games} games (mock {games})\n");
        assert!(text(&report.stdout).ends_with(&warning), "{report:?}");
    }
}

#[test]
fn a_rival_that_always_forfeits_proves_nothing() {
    for variant in ["hexachess", "hexachess3"] {
        let folder = Folder::new();
        let test = &sprt(&folder, 3, &format!("--variant {variant} {REAL} {} depth=1", folder.mock("crash")))["sprt"];
        assert_eq!(json!([test["accepted"], test["llr"], test["rounds"], test["left_out"]]), json!([null, 0.0, 0, 20]));
    }
}

/// Whoever has the first side wins, unless a game is forfeited.
#[test]
fn a_rivals_forfeits_neither_favour_an_engine_nor_excuse_its_own() {
    let forfeited = |number, sides| {
        let mut record = game(number, number.div_ceil(2), sides, false);
        (record["result"], record["reason"], record["points"]) = (json!("p2win"), json!("crash"), json!([0, 1]));
        record
    };
    for (status, own_forfeits) in [(3, false), (1, true)] {
        let folder = Folder::new();
        folder.summary_of((1..=200).map(|number: usize| match number % 2 {
            0 => forfeited(number, ["rival", "new"]),
            _ if own_forfeits => forfeited(number, ["new", "rival"]),
            _ => game(number, number.div_ceil(2), ["new", "rival"], true),
        }));
        folder.exits(status, &format!("report games {SPRT}"));
    }
}

#[test]
fn an_sprt_that_runs_out_of_games_is_undecided() {
    let summary = sprt(&Folder::new(), 3, "--games 2 --max-turns 4 --each depth=1");
    assert_eq!(json!([summary["games"], summary["sprt"]["accepted"]]), json!([2, null]));
}

#[test]
fn one_opening_played_again_and_again_decides_nothing() {
    let folder = Folder::new();
    folder.write("book", "f7e6");
    let summary = sprt(&folder, 3, &format!("--openings book {} depth=1 {REAL}", folder.mock("crash")));
    assert_eq!(json!([summary["games"], summary["repeats"], summary["sprt"]["rounds"]]), json!([42, 40, 1]));
}

#[test]
fn self_play_repeats_each_game_in_every_seating() {
    let report = Folder::new().run(&format!("{QUICK} --variant hexachess3 --games 6"));
    assert!(report.starts_with("hexachess3: 6 games (4 repeats, counted once)"), "{report}");
}

#[test]
fn the_score_and_elo_follow_the_results() {
    let folder = Folder::new();
    // The mock's only turn wins the first opening and is illegal in the second.
    folder.write("book", "Ra1/Pe1,Ri9 1 13,0\nRa2/Pe1,Ri9 1 0,0\n");
    let engines =
        format!("{} --engine name=rival cmd=sh arg=mock.sh arg=crash --each depth=1", folder.mock("say a1i9"));
    let output = folder.run(&format!("match --variant hexachess --openings book --games 4 --json {engines}"));
    let summary = &json_lines(&output)[0];
    assert_eq!(summary["wins_by_side"], json!([1, 0]));
    assert_eq!(summary["forfeits"], json!({ "crash": 2, "illegal-move": 1 }));
    for (engine, points, sign) in [(&summary["engines"][0], 3.0, 1.0), (&summary["engines"][1], 1.0, -1.0)] {
        assert_eq!(json!([engine["points"], engine["share"]]), json!([points, points / 4.0]));
        assert!((engine["elo"].as_f64().unwrap() - sign * 400.0 * 3_f64.log10()).abs() < 1e-6, "{engine}");
        let [low, high] = [0, 1].map(|end| engine["share_interval"][end].as_f64().unwrap());
        assert!(low < 0.5 && 0.5 < high, "two openings prove nothing: {engine}");
    }
}
