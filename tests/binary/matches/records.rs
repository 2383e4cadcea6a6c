//! What is written, and going on from it.

use serde_json::json;

use super::folder::{Folder, QUICK, json_lines};
use crate::process::{ODD_VARIANTS, text};

#[test]
fn each_game_is_one_line_of_json() {
    let records = Folder::new().play(&format!("{QUICK} --variant hexachess3 --games 3"), "games");
    assert_eq!(records.len(), 3);
    for (number, record) in (1..).zip(&records) {
        assert_eq!(json!([record["format"], record["game"], record["variant"]]), json!([1, number, "hexachess3"]));
        assert!(["fen", "result", "reason"].iter().all(|key| record[key].is_string()), "{record}");
        assert!(record["turns"].is_array(), "{record}");
        assert_eq!(["sides", "points"].map(|key| record[key].as_array().unwrap().len()), [3, 3]);
        let total: f64 = record["points"].as_array().unwrap().iter().map(|points| points.as_f64().unwrap()).sum();
        assert!((total - 1.0).abs() < 1e-9, "{record}");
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
    for contents in ["notes\n", "notes"] {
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
        (&whole, 0),
    ];
    for (kept, missing) in remains {
        folder.write("games", kept);
        let output = folder.exits(0, &format!("{words} --out games --resume"));
        assert_eq!(text(&output.stdout), summary, "{kept}");
        assert_eq!(text(&output.stderr).lines().filter(|line| line.starts_with("game ")).count(), missing, "{kept}");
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
        ("--games 4", "--games 4 --shard 1/2"),
    ] {
        folder.refuses(&format!("{} --resume", words.replace(old, new)), "the settings differ");
        assert_eq!(folder.read("games"), before, "{new}");
    }
}
