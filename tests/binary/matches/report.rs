//! Reading records.

use serde_json::{Value, json};

use super::made_up::game;
use crate::folder::{Folder, QUICK, json_lines};
use crate::process::text;

/// Users keep such files, so this one is never written anew.
const FORMAT_1: &str = include_str!("../../data/stored/e85cfe6/records.jsonl");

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
        (altered("format", json!(3)), "format is 3"),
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
    for part in ["<script", "src=", "<link", "url(", "@import"] {
        assert!(!page.contains(part), "'{part}' in {page}");
    }
}

#[test]
fn links_can_go_to_a_published_board() {
    let folder = Folder::new();
    folder.write("games", FORMAT_1);
    for (board, start) in [
        ("https://example.org/a/#variant=haneto", "href=\"https://example.org/a/#seats=you&"),
        ("../board/?a=<b>", "href=\"../board/?a=&lt;b&gt;#seats=you&"),
    ] {
        folder.run(&format!("report games --html page --board {board}"));
        let page = folder.read("page");
        assert!(page.contains(start) && !page.contains("nebuta serve") && !page.contains("127.0.0.1"), "{page}");
    }
    for board in ["example.org/board", "javascript:alert(1)"] {
        folder.refuses(&format!("report games --html page --board {board}"), "https://");
    }
}

#[test]
fn the_page_has_the_settings_the_forfeits_and_links_to_the_games() {
    let folder = Folder::new();
    folder.write("games", FORMAT_1);
    folder.run("report games --html page --port 7");
    let page = folder.read("page");
    let link = "http://127.0.0.1:7/#seats=you&variant=hexachess&fen=Ra1/Pe1,Ri9+1+13,0+0+0&moves=a1i9\
                &game=1&name=new&name=old&result=p1win&reason=pips&builtin=1";
    for part in [
        "<h3>Ranking",
        "<h3>Crosstable",
        "<h2>Side by side",
        "<code>tc=5+0.05<",
        ">old, by crash<",
        ">new (side 1) wins by pips<",
        ">new (side 2) wins; old (side 1) forfeits by crash<",
        ">new leads. The games have not decided places 1 and 2.<",
        "Brackets are 95% intervals",
        &format!(r#"<a href="{}">game 1</a>"#, link.replace('&', "&amp;")),
        "&amp;definition=%5Bhaneto-rows%5D%0A",
        r#"pips</th><td><svg aria-hidden="true"><rect width="50.00%""#,
    ] {
        assert!(page.contains(part), "no '{part}' in {page}");
    }
}

#[test]
fn several_variants_end_side_by_side() {
    let folder = Folder::new();
    folder.write("games", FORMAT_1);
    let report = folder.run("report games");
    let table: Vec<_> = report.lines().skip_while(|line| !line.starts_with("variant ")).collect();
    assert_eq!(table.len(), 4, "{report}");
    assert_eq!(table[0], "variant      games  wins by seat    draws   median turns  mean turns");
    assert_eq!(table[2], "hexachess    2      50.0% 0.0%      0.0%    0             0.5");
}

#[test]
fn a_variants_name_matches_in_any_letter_case() {
    let folder = Folder::new();
    folder.write("games", FORMAT_1);
    let shout = |line: &str| line.replace("haneto-rows", "HANETO-ROWS").replace("hexachess", "Hexachess");
    let lines = FORMAT_1.lines().flat_map(|line| [line.into(), shout(line)]);
    folder.write("both", lines.collect::<Vec<_>>().join("\n"));
    assert_eq!(folder.run("report both"), folder.run("report games"));
}

#[test]
fn links_need_a_port() {
    Folder::new().refuses("report games --html page --port 0", "--port");
}

#[test]
fn variants_that_share_a_name_are_told_apart() {
    let folder = Folder::new();
    folder.write("own.toml", "[haneto]\nbase = 'haneto'\nmissing = ''");
    folder.run(&format!("{QUICK} --games 2 --variants own.toml --out own"));
    folder.run(&format!("{QUICK} --games 4 --out plain"));
    let report = folder.run("report own plain");
    for part in ["\nhaneto    4 ", "\nhaneto#2  2 ", "WARNING: haneto#2 has the name of haneto, but missing = []\n"] {
        assert!(report.contains(part), "no '{part}' in {report}");
    }
}

#[test]
fn engines_that_share_a_name_are_told_apart_by_their_settings() {
    let folder = Folder::new();
    for (out, engines) in [
        ("one", "depth=1 --engine depth=2"),
        ("swapped", "depth=2 --engine depth=1"),
        ("third", "depth=3 --engine depth=1"),
        ("twins", "depth=1 --seed 1"),
    ] {
        folder.run(&format!("{QUICK} --games 2 --out {out} --engine {engines}"));
    }
    let named = |files: &str| {
        let summary = json_lines(&folder.run(&format!("report {files} --json --html page"))).remove(0);
        let engines =
            summary["engines"].as_array().unwrap().iter().map(|engine| json!([engine["name"], engine["seats"]]));
        (Value::from_iter(engines), summary["warnings"].as_array().unwrap().len())
    };
    assert_eq!(named("twins"), (json!([["nebuta", 2], ["nebuta-2", 2]]), 0));
    assert_eq!(named("one third"), (json!([["nebuta", 4], ["nebuta-2", 2], ["nebuta#2", 2]]), 1));
    assert_eq!(named("one swapped"), (json!([["nebuta", 4], ["nebuta-2", 4]]), 1));
    assert_eq!(folder.read("page").matches("<dt>nebuta-2</dt><dd><code>depth=2<").count(), 2);
    let warning =
        "told apart by their settings: nebuta is option.Hash=1 depth=1 timeout=30; nebuta-2 is option.Hash=1 depth=2";
    assert!(folder.run("report one swapped").contains(warning));
}

#[test]
fn each_engine_has_the_mean_time_of_its_own_turns() {
    let folder = Folder::new();
    let mut record = game(1, 1, ["a", "b"], false);
    let search = |time: u64| json!({ "score": null, "depth": null, "time": time });
    record["fen"] = json!("Ra1/Pe1,Ri9 2 0,0");
    record["turns"] = json!(["e1e2", "a1a2", "e2e3", "a2a3"]);
    record["searches"] = json!([null, search(10), search(700), search(30)]);
    folder.summary_of([record]);
    assert!(folder.run("report games").contains("\nmean time a turn: a 20 ms, b 700 ms\n"));
}
