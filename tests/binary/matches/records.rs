//! What is written, and going on from it.

use serde_json::{Value, json};

use crate::folder::{Folder, QUICK, json_lines, timeless};
use crate::process::{ODD_VARIANTS, text};

#[test]
fn each_game_is_one_line_of_json() {
    let records = Folder::new().play(&format!("{QUICK} --variant hexachess3 --games 3"), "games");
    assert_eq!(records.len(), 3);
    for (number, record) in (1..).zip(&records) {
        assert_eq!(json!([record["format"], record["game"], record["variant"]]), json!([2, number, "hexachess3"]));
        assert!(["fen", "result", "reason"].iter().all(|key| record[key].is_string()), "{record}");
        assert!(record["turns"].is_array(), "{record}");
        assert_eq!(["sides", "points"].map(|key| record[key].as_array().unwrap().len()), [3, 3]);
        let total: f64 = record["points"].as_array().unwrap().iter().map(|points| points.as_f64().unwrap()).sum();
        assert!((total - 1.0).abs() < 1e-9, "{record}");
    }
}

#[test]
fn each_turn_has_its_score_depth_and_time() {
    let folder = Folder::new();
    folder.write("book", "fen Ra1/Pe1,Ri9 2 13,0 moves e1e2\n");
    folder.run("match --variant hexachess --each depth=1 --games 1 --openings book --out games");
    let searches = json_lines(&folder.read("games"))[0]["searches"].clone();
    let [depth, time] = ["depth", "time"].map(|key| searches[1][key].as_u64().unwrap());
    assert_eq!(searches, json!([null, { "score": { "mate": 1 }, "depth": depth, "time": time }]));
}

/// Their openings and seatings, as far as the engines have no say in them.
#[test]
fn stored_matches_resume_with_the_same_games() {
    let old = include_str!("../../data/stored/e85cfe6/openings.jsonl");
    let dealt = |record: &Value| json!(["game", "opening", "sides", "turns", "match"].map(|key| &record[key]));
    for (variant, flags) in [("haneto3", "--seed 5"), ("hexachess", "--engine name=a --engine name=b --engine name=c")]
    {
        let (folder, key) = (Folder::new(), format!(r#""variant":"{variant}""#));
        let lines: Vec<_> = old.lines().filter(|line| line.contains(&key)).collect();
        folder.write("games", lines[1]);
        let words = format!("match --variant {variant} {flags} --games 12 --opening-turns 14 --max-turns 1 --resume");
        let old: Vec<_> = json_lines(&lines.join("\n")).iter().map(dealt).collect();
        assert_eq!(folder.play(&words, "games").iter().map(dealt).collect::<Vec<_>>(), old);
    }
}

#[test]
fn an_own_variant_replays_from_the_record_alone() {
    let folder = Folder::new();
    std::fs::copy(ODD_VARIANTS, folder.path("own.toml")).unwrap();
    let summary =
        folder.run(&format!("{QUICK} --variants own.toml --variant haneto-rows --games 2 --json --out games"));
    assert_eq!(json_lines(&summary)[0]["forfeits"], json!({}), "the engines must have been given the variant");
    std::fs::remove_file(folder.path("own.toml")).unwrap();
    assert_eq!(folder.run("report games --json"), summary);
}

#[test]
fn a_file_is_never_overwritten() {
    let folder = Folder::new();
    for contents in ["{notes\n", "{notes"] {
        folder.write("games", contents);
        folder.refuses(&format!("{QUICK} --out games"), "games exists");
        folder.refuses(&format!("{QUICK} --out games --resume"), "games, line 1");
        assert_eq!(folder.read("games"), contents);
    }
}

#[test]
fn resume_plays_just_the_games_that_are_missing() {
    let (folder, words) = (Folder::new(), format!("{QUICK} --games 4"));
    let summary = folder.run(&format!("{words} --out whole"));
    let whole = folder.read("whole");
    let lines: Vec<_> = whole.split_inclusive('\n').collect();
    let two = lines[0].len() + lines[1].len();
    let gaps = [lines[3], lines[1]].concat();
    let remains = [
        ("", 4),
        (&whole[..20], 4),
        (&whole[..two - 2], 3),
        (&whole[..two - 1], 2),
        (&whole[..two], 2),
        (&whole[..two + 1], 2),
        (&gaps, 2),
        (&format!("# The final\n{gaps}"), 2),
        (&whole, 0),
    ];
    for (kept, missing) in remains {
        folder.write("games", kept);
        let output = folder.exits(0, &format!("{words} --out games --resume"));
        assert_eq!(timeless(text(&output.stdout)), timeless(&summary), "{kept}");
        assert_eq!(text(&output.stderr).lines().filter(|line| line.starts_with("game ")).count(), missing, "{kept}");
        folder.write("games", folder.read("games").trim_start_matches("# The final\n"));
        assert_eq!(folder.records("games"), folder.records("whole"), "{kept}");
    }
}

#[test]
fn resume_refuses_other_settings_and_leaves_the_file() {
    let (folder, words) = (Folder::new(), format!("{QUICK} --games 4 --seed 1 --variant haneto --out games"));
    folder.run(&words);
    // Even a torn line stays.
    let before = folder.read("games") + "{\"format\":1,\"ga";
    folder.write("games", &before);
    folder.write("book", "f7e6");
    for (old, new) in [
        ("--seed 1", "--seed 2"),
        ("--seed 1", "--seed 1 --opening-turns 7"),
        ("--seed 1", "--openings book"),
        ("--seed 1", "--seed 1 --engine name=other"),
        ("haneto", "hexachess"),
        ("nodes=100", "nodes=101"),
        ("Hash=1", "Hash=2"),
        ("--max-turns 10", "--max-turns 11"),
        ("--games 4", "--games 2"),
        ("--games 4", "--games 4 --noswap"),
        ("--games 4", "--games 4 --tournament gauntlet"),
        ("--games 4", "--games 4 --balanced"),
        ("--games 4", "--games 4 --draw movecount=1 score=0"),
        ("Hash=1", "Hash=1 timemargin=5"),
        ("--games 4", "--games 4 --shard 1/2"),
    ] {
        folder.refuses(&format!("{} --resume", words.replace(old, new)), "the settings differ");
        assert_eq!(folder.read("games"), before, "{new}");
    }
}
