//! Which games a match has, and that they repeat.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::folder::{Folder, QUICK, strings, timeless};
use crate::process::text;

#[test]
fn a_match_repeats_at_any_concurrency() {
    for (variant, limit) in [("haneto", "nodes=100"), ("hexachess3", "depth=1")] {
        let folder = Folder::new();
        let play = |flags: &str, out: &str| {
            let words = format!("match --variant {variant} --each {limit} option.Hash=1 --max-turns 16 --games 12");
            (timeless(&folder.run(&format!("{words} {flags} --out {out}"))), folder.records(out))
        };
        let alone = play("--seed 7", "alone");
        assert_eq!(alone.1.len(), 12);
        assert_eq!(play("--seed 7 --concurrency 3", "together"), alone);
        let turns = |records: &[Value]| records.iter().map(|record| record["turns"].clone()).collect::<Vec<_>>();
        assert_ne!(turns(&play("--seed 8", "other").1), turns(&alone.1));
    }
}

#[test]
fn a_game_does_not_depend_on_the_length_of_its_match() {
    let folder = Folder::new();
    let long = folder.play(&format!("{QUICK} --games 8"), "long");
    assert_eq!(folder.play(&format!("{QUICK} --games 3"), "short"), long[..3]);
}

#[test]
fn the_shards_together_are_the_whole() {
    let (folder, words) = (Folder::new(), format!("{QUICK} --variant hexachess3 --games 14"));
    let summary = folder.run(&format!("{words} --out whole"));
    let shards = [1, 2, 3].map(|shard| folder.play(&format!("{words} --shard {shard}/3"), &format!("part{shard}")));
    assert!(shards.iter().all(|shard| !shard.is_empty()));
    let mut merged = shards.concat();
    merged.sort_by_key(|record| record["game"].as_u64());
    assert_eq!(merged, folder.records("whole"));
    assert_eq!(timeless(&folder.run("report part3 part1 part2")), timeless(&summary));
    for shard in ["0/3", "4/3", "1/0", "1"] {
        folder.refuses(&format!("{words} --shard {shard}"), "a shard is i/n");
    }
}

/// For each game, the engines' names in the order of their sides.
fn seatings(variant: &str, names: &str, games: usize) -> Vec<String> {
    let engines: Vec<_> = names.chars().map(|name| format!("--engine name={name}")).collect();
    let words = format!("match --variant {variant} --games {games} {} --each depth=1 option.Hash=1", engines.join(" "));
    let records = Folder::new().play(&format!("{words} --opening-turns 2 --max-turns 2"), "games");
    assert!(records.iter().all(|record| record["turns"] == records[0]["turns"]), "{records:?}");
    records.iter().map(|record| strings(&record["sides"]).concat()).collect()
}

#[test]
fn the_first_of_two_engines_takes_each_side_in_turn() {
    assert_eq!(seatings("haneto", "ab", 2), ["ab", "ba"]);
    assert_eq!(seatings("hexachess3", "ab", 3), ["abb", "bab", "bba"]);
    assert_eq!(seatings("haneto6", "ab", 6), ["abbbbb", "babbbb", "bbabbb", "bbbabb", "bbbbab", "bbbbba"]);
}

#[test]
fn three_engines_play_an_opening_in_every_order() {
    let set = |orders: [&str; 6]| HashSet::from(orders.map(String::from));
    assert_eq!(HashSet::from_iter(seatings("hexachess3", "abc", 6)), set(["abc", "acb", "bac", "bca", "cab", "cba"]));
    assert_eq!(HashSet::from_iter(seatings("haneto", "abc", 6)), set(["ab", "ac", "ba", "bc", "ca", "cb"]));
}

#[test]
fn with_more_sides_than_engines_the_order_begins_again() {
    assert_eq!(seatings("haneto6", "abcd", 4), ["abcdab", "dabcda", "cdabcd", "bcdabc"]);
}

#[test]
fn a_gauntlet_has_the_first_engine_in_every_game() {
    let words = format!("{QUICK} --engine name=a --engine name=b --engine name=c --tournament gauntlet --games 4");
    let records = Folder::new().play(&words, "games");
    assert_eq!(
        records.iter().map(|record| strings(&record["sides"]).concat()).collect::<Vec<_>>(),
        ["ab", "ba", "ac", "ca"]
    );
}

#[test]
fn noswap_plays_each_opening_once() {
    let (folder, words) = (Folder::new(), format!("{QUICK} --engine name=a --engine name=b --games 4 --noswap"));
    let game = |record: &Value| format!("{} {}", record["opening"], strings(&record["sides"]).concat());
    assert_eq!(folder.play(&words, "games").iter().map(game).collect::<Vec<_>>(), ["1 ab", "2 ba", "3 ab", "4 ba"]);
    assert!(folder.run("report games --json").contains(r#""games":4,"repeats":0"#));
}

#[test]
fn the_words_of_fastchess_are_taken() {
    let folder = Folder::new();
    let words = "match --games 1 --max-turns 1 --engine tc=inf depth=2 --engine tc=10+0.1s --each tc=inf";
    let engines = folder.play(words, "games")[0]["match"]["engines"].clone();
    let clock = json!({ "tc": { "base_ms": 10_000, "increment_ms": 100, "turns": null } });
    assert_eq!([&engines[0]["limit"], &engines[1]["limit"]], [&json!({ "depth": 2 }), &clock]);
    folder.refuses("match --each tc=inf", "tc=inf needs one of");
    folder.refuses("match --each tc=5 --engine tc=inf", "tc=inf needs one of");
    folder.refuses("match --each tc=1:-30", "tc=1:-30");
    folder.refuses("match --sprt model=bayesian", "logistic and normalized");
}

#[test]
fn names_in_errors_cannot_steer_a_terminal() {
    let folder = Folder::new();
    for words in ["report X", "match --openings X", "match --out X/X", "match --engine name=X cmd=X", "match X"] {
        let mut command = folder.command(&words.replace('X', "a\x1b[2Jb"));
        let output = crate::process::feed(command.env("CLICOLOR_FORCE", "1"), "");
        let complaint = text(&output.stderr);
        assert!(complaint.contains(r"a\u{1b}[2Jb") && !complaint.contains("\x1b[2J"), "{complaint:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let folder = Folder::new();
    for words in ["", &format!("{QUICK} --games 2")] {
        let logged = crate::process::feed(&mut folder.command(&format!("{words} --log /dev/full")), "isready");
        assert!(logged.status.code() == Some(2) && !logged.stdout.is_empty(), "{logged:?}");
        assert_eq!(text(&logged.stderr).matches("/dev/full cannot be written").count(), 1, "{logged:?}");

        folder.write("commands", "isready");
        let [input, output] = [folder.path("commands"), "/dev/full".into()];
        let [input, output] = [std::fs::File::open(input), std::fs::File::create(output)].map(Result::unwrap);
        let written = folder.command(words).stdin(input).stdout(output).output().unwrap();
        assert_eq!(written.status.code(), Some(2));
        assert!(text(&written.stderr).contains("standard output cannot be written"), "{written:?}");
    }
}

#[test]
fn max_turns_draws_a_game() {
    let folder = Folder::new();
    let records = folder.play("match --variant hexachess --games 2 --each depth=1 --max-turns 4", "games");
    assert_eq!(records.len(), 2);
    for record in &records {
        assert_eq!(strings(&record["turns"]).len(), 4);
        assert_eq!(
            json!([record["result"], record["reason"], record["points"]]),
            json!(["draw", "max-turns", [0.5, 0.5]])
        );
    }
    assert!(folder.run("report games").contains("draws by cause: max-turns 2 "));
}

#[test]
fn progress_is_plain_lines_off_a_terminal() {
    let output = Folder::new().exits(0, &format!("{QUICK} --games 2"));
    let log = text(&output.stderr);
    let starts: Vec<_> = log.lines().filter_map(|line| line.split(':').next()).collect();
    assert_eq!(starts, ["playing 2 games of haneto among 2 engines", "game 1", "game 2"]);
    assert!(!log.contains(['\r', '\x1b']), "{log:?}");
}

#[test]
fn a_command_that_cannot_be_started_fails_before_the_first_game() {
    let folder = Folder::new();
    let output = folder.refuses(&format!("{QUICK} --engine name=a --engine cmd=./absent --out games"), "./absent");
    assert_eq!(text(&output.stdout), "");
    assert!(!folder.path("games").exists());
}

#[test]
fn a_network_for_other_rules_ends_the_match_before_the_first_game() {
    let folder = Folder::new();
    folder.write("haneto.net", include_bytes!("../../../src/eval/weights/haneto.net"));
    let words = format!("{QUICK} --games 2 --engine option.EvalFile=haneto.net --out games");
    folder.refuses(&format!("{words} --variant haneto3"), "refused an option");
    folder.run(&words);
}
