//! What release 0.1 said and wrote. Later releases may add lines, keys and flags, and nothing else.
//! The files are that binary's own output, with `…` for what was never promised: never write them again.

use serde_json::Value;

use crate::process::{output_lines, replies, run, text};

const FOLDER: &str = "tests/data/release_0.1";

fn kept(name: &str) -> String {
    std::fs::read_to_string(format!("{FOLDER}/{name}")).unwrap()
}

/// The first of `old` that has no match in `new`, in their order.
fn first_lost<'a, Old, New>(old: &'a [Old], new: &[New], matches: impl Fn(&Old, &New) -> bool) -> Option<&'a Old> {
    let mut new = new.iter();
    old.iter().find(|old| !new.any(|new| matches(old, new)))
}

fn line_matches(pattern: &str, line: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('…') else { return pattern == line };
    line.strip_prefix(start)
        .is_some_and(|line| (0..=line.len()).filter_map(|place| line.get(place..)).any(|tail| line_matches(rest, tail)))
}

fn covers(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| covers(old, new)))
        }
        (Value::Array(old), Value::Array(new)) => first_lost(old, new, covers).is_none(),
        _ => old == new || old == "…",
    }
}

fn json_matches(old: &str, new: &str) -> bool {
    covers(&serde_json::from_str(old).unwrap(), &serde_json::from_str(new).unwrap())
}

fn replay(transcript: &str, flags: &[&str], error_start: &str, matches: fn(&str, &str) -> bool) {
    for session in kept(transcript).split("---\n") {
        let (commands, old): (Vec<&str>, Vec<&str>) = session.lines().partition(|line| line.starts_with("> "));
        let new = output_lines(flags, commands.iter().map(|line| &line[2..]).collect::<Vec<_>>().join("\n"));
        assert_eq!(first_lost(&old, &new, |old, new| matches(old, new)), None, "{commands:?} gave {new:#?}");
        let errors = old.iter().filter(|line| line.starts_with(error_start)).count();
        assert_eq!(new.iter().filter(|line| line.starts_with(error_start)).count(), errors, "{new:#?}");
    }
}

#[test]
fn its_replies_and_variant_files_stand() {
    replay("replies.txt", &[], "error ", line_matches);
}

#[test]
fn its_json_keys_stand() {
    replay("json_replies.txt", &["--json"], r#"{"type":"error""#, json_matches);
}

#[test]
fn its_flags_stand() {
    for line in kept("flags.txt").lines().filter(|line| cfg!(feature = "web") || !line.contains("serve")) {
        let (flags, subcommand): (Vec<&str>, Vec<&str>) = line.split(' ').skip(1).partition(|w| w.starts_with("--"));
        let help = output_lines(&[&subcommand[..], &["-h"]].concat(), "").join(" ");
        let lost = flags.iter().find(|&&flag| !help.split(' ').any(|word| word == flag));
        assert_eq!(lost, None, "{subcommand:?}");
    }
}

#[test]
fn its_records_give_the_same_report() {
    let (old, new) =
        (kept("report.jsonl"), output_lines(&["report", "--json", &format!("{FOLDER}/records.jsonl")], ""));
    let old: Vec<&str> = old.lines().collect();
    assert_eq!(first_lost(&old, &new, |old, new| json_matches(old, new)), None, "{new:#?}");
}

#[test]
fn its_saved_game_opens_whole() {
    let game = kept("saved_game.txt");
    let played = run(&["play", "--human", "all"], format!("load {FOLDER}/saved_game.txt"));
    assert!(text(&played.stdout).ends_with(&game), "{played:?}");
    assert_eq!(replies(format!("{game}query game")), [game.trim_end().replace("position", "response")]);
}
