//! Reading records.

use serde_json::{Value, json};

use super::folder::{Folder, QUICK, json_lines};
use crate::process::text;

/// Users keep such files, so this one is never written anew.
const FORMAT_1: &str = include_str!("../../data/records_format_1.jsonl");

#[test]
fn a_report_repeats_the_summary_of_its_match() {
    let folder = Folder::new();
    let summary = folder.run(&format!("{QUICK} --variant hexachess3 --games 6 --concurrency 2 --out games"));
    for part in ["6 games", "Elo", "against 1/3", "wins by seat", "draws by cause", "turns a game"] {
        assert!(summary.contains(part), "no '{part}' in {summary}");
    }
    assert_eq!(folder.run("report games"), summary);
    assert_eq!(folder.run("report games games"), summary, "a game counts once");
}

#[test]
fn format_1_is_still_read() {
    let folder = Folder::new();
    folder.write("games", FORMAT_1);
    let facts = |summary: &Value| {
        json!(["variant", "games", "wins_by_side", "draws", "forfeits"].map(|key| summary[key].clone()))
    };
    assert_eq!(
        json_lines(&folder.run("report games --json")).iter().map(facts).collect::<Vec<_>>(),
        [
            json!(["haneto-rows", 2, [0, 0], { "max-turns": 2 }, {}]),
            json!(["hexachess", 2, [1, 0], {}, { "crash": 1 }]),
            json!(["hexachess3", 3, [0, 0, 0], {}, { "illegal-move": 3 }]),
        ]
    );
}

#[test]
fn a_bad_line_is_named_and_the_others_count() {
    let (folder, lines) = (Folder::new(), FORMAT_1.lines().collect::<Vec<_>>());
    let altered = |key: &str, value: Value| {
        let mut win = json_lines(lines[0]).remove(0);
        win[key] = value;
        win.to_string()
    };
    for (bad, complaint) in [
        (altered("turns", json!(["b1b2"])), "turn 1"),
        (altered("turns", json!([])), "not over"),
        (altered("result", json!("p2win")), "result is p1win"),
        (altered("reason", json!("max-turns")), "reason"),
        (altered("points", json!([0, 1])), "points"),
        (altered("sides", json!(["alone"])), "sides"),
        (altered("variant", json!("absent")), "absent"),
        (altered("format", json!(2)), "format is 2"),
        (lines[0][..50].into(), "no whole record"),
        ("junk".into(), "no whole record"),
    ] {
        folder.write("games", [lines[0], &bad, lines[1]].join("\n"));
        let output = folder.refuses("report games --json", "games, line 2: ");
        assert!(text(&output.stderr).contains(complaint), "no '{complaint}' in {output:?}");
        assert_eq!(json_lines(text(&output.stdout))[0]["games"], 2);
    }
}

#[test]
fn a_report_needs_games() {
    let folder = Folder::new();
    folder.refuses("report games", "games cannot be read");
    folder.write("games", "");
    folder.refuses("report games", "no game");
}

#[test]
fn the_page_stands_alone_and_names_stay_text() {
    let folder = Folder::new();
    folder.run(&format!("{QUICK} --games 2 --engine name=<script>a&b</script> --engine name=plain --out games"));
    folder.run("report games --html page");
    let page = folder.read("page");
    for part in ["&lt;script&gt;a&amp;b&lt;/script&gt;", "<svg", "Wins by seat", "Draws by cause", "Turns a game"] {
        assert!(page.contains(part), "no '{part}' in {page}");
    }
    for part in ["<script", "src=", "href=", "url(", "@import"] {
        assert!(!page.contains(part), "'{part}' in {page}");
    }
}

#[test]
fn the_page_never_replaces_the_records() {
    let folder = Folder::new();
    folder.write("games", FORMAT_1);
    folder.refuses("report games --html ./games", "overwrite");
    assert_eq!(folder.read("games"), FORMAT_1);
}
