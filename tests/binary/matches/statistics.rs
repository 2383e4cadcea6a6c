//! Scores and verdicts, where a mock forces the results.

use serde_json::{Value, json};

use super::folder::{Folder, QUICK, json_lines};
use super::mock::REAL;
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
        for (status, verdict) in [(0, "H1"), (1, "H0")] {
            let folder = Folder::new();
            let mut engines = [REAL.into(), folder.mock("crash")];
            engines.rotate_left(status as usize);
            let flags = format!("--variant {variant} --games 600 --concurrency 2 {}", engines.join(" "));
            let summary = sprt(&folder, status, &flags);
            assert_eq!(summary["sprt"]["accepted"], verdict);
            let games = summary["games"].as_u64().unwrap();
            assert!(games < 600, "{summary}");
            let report = folder.exits(status, "report games --sprt elo0=0 elo1=100").stdout;
            let warning =
                format!("{verdict} accepted; WARNING: forfeits decided {games} of {games} games (mock {games})\n");
            assert!(text(&report).ends_with(&warning), "{}", text(&report));
        }
    }
}

#[test]
fn an_sprt_that_runs_out_of_games_is_undecided() {
    let folder = Folder::new();
    let summary = sprt(&folder, 3, &format!("--games 2 {REAL} {}", folder.mock("crash")));
    assert_eq!(json!([summary["games"], summary["sprt"]["accepted"]]), json!([2, null]));
}

#[test]
fn one_opening_played_again_and_again_decides_nothing() {
    let folder = Folder::new();
    folder.write("book", "f7e6");
    let summary = sprt(&folder, 3, &format!("--openings book {REAL} {}", folder.mock("crash")));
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
    let engines = format!("{} --engine name=rival cmd=sh arg=mock.sh arg=crash", folder.mock("say a1i9"));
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
