//! `nebuta check`, with the real engine behind filters that change what it reads and writes.

use serde_json::{Value, json};

use crate::folder::{Folder, json_lines};
use crate::process::{ODD_VARIANTS, text};

/// It has enough pieces to force a drop and a pass.
const VARIANT: &str = "--variant haneto6";

fn edited(folder: &Folder, input: &str, output: &str) -> String {
    format!("{VARIANT} {} nodes=1", folder.mock_edited(input, output))
}

/// The name and the result of each step that did not pass.
fn steps_not_passed(folder: &Folder, status: i32, flags: &str) -> Vec<Value> {
    let result = json_lines(text(&folder.exits(status, &format!("check {flags} --json")).stdout)).remove(0);
    assert_eq!(result["passed"], status == 0);
    let others = result["steps"].as_array().unwrap().iter().filter(|step| step["result"] != "pass");
    others.map(|step| json!([step["name"], step["result"]])).collect()
}

#[test]
fn the_real_engine_passes_in_both_games_and_in_an_own_variant() {
    let folder = Folder::new();
    assert_eq!(steps_not_passed(&folder, 0, &(edited(&folder, "", "") + " timeout=60")), [Value::Null; 0]);
    std::fs::copy(ODD_VARIANTS, folder.path("own.toml")).unwrap();
    for variant in ["hexachess", "haneto-rows"] {
        let lines = folder.run(&format!("check --variants own.toml --variant {variant} --engine nodes=1 timeout=60"));
        assert!(
            !lines.contains("warn ") && lines.ends_with(&format!("is ready for a match of {variant}\n")),
            "{lines}"
        );
    }
}

#[test]
fn each_step_finds_its_fault() {
    let faults = [
        ("handshake", "fail", "", "/^uciok/d"),
        ("startpos", "fail", "s/startpos moves.*/startpos/", ""),
        ("fen", "fail", "s/ fen .*/ startpos/", ""),
        ("drop", "fail", "", "s/^bestmove @/bestmove /"),
        ("relocation", "fail", "", "/^bestmove/s/,.*//"),
        ("pass", "fail", "", "s/^bestmove pass/bestmove (none)/"),
        ("movetime", "fail", "s/^go movetime.*/go infinite/", ""),
        ("depth", "fail", "s/^go depth.*/quit/", ""),
        ("nodes", "fail", "s/^go nodes 100/go infinite/", ""),
        ("clock", "fail", "s/^go p1time.*/go infinite/", ""),
        ("quit", "fail", "/^quit/d", ""),
        ("games", "fail", r"/ moves\( [^ ]*\)\{40\}/Q", ""),
        ("open-turn", "warn", "/ fen [^ ]* [1-6] [a-z]/s/ fen .*/ startpos/", ""),
        ("stop", "warn", "/^stop/d", ""),
        ("infinite", "warn", "s/^go infinite/go nodes 1/", ""),
    ];
    std::thread::scope(|scope| {
        for (step, result, input, output) in faults {
            scope.spawn(move || {
                let folder = Folder::new();
                let steps_not_passed =
                    steps_not_passed(&folder, (result == "fail").into(), &edited(&folder, input, output));
                assert!(steps_not_passed.contains(&json!([step, result])), "{step}: {steps_not_passed:?}");
                folder.assert_no_mock_is_left();
            });
        }
    });
}

#[test]
fn an_engine_is_held_to_its_limit_over_whole_games() {
    for (limit, complaint) in [("tc=2+0.02", "over its clock"), ("movetime=20", "over movetime=20")] {
        let folder = Folder::new();
        let mock = folder.mock_edited(
            r"/^position.* moves\( [^ ]*\)\{4\}/{n;s/.*/go movetime 400/;b}; s/^go .*time .*/go nodes 1/",
            "",
        );
        let output = folder.exits(1, &format!("check --variant hexachess {mock} {limit}"));
        let failure = text(&output.stdout).lines().find(|line| line.starts_with("fail games: game "));
        assert!(failure.is_some_and(|line| line.contains(complaint)), "{output:?}");
    }
}

#[test]
fn a_failure_shows_the_exchange_and_what_was_expected() {
    let folder = Folder::new();
    let output = folder.exits(1, &format!("check {VARIANT} {} depth=1 --junit junit.xml", folder.mock("say <a&b>")));
    let failure = "\n    expected 'bestmove' with a legal turn after the moves\n    \
                   > position variant haneto6 startpos moves\n    > go depth 1\n    < bestmove <a&b>\n";
    assert!(text(&output.stdout).starts_with("pass handshake\nfail startpos: "), "{output:?}");
    assert!(text(&output.stdout).contains(failure), "{output:?}");

    let junit = folder.read("junit.xml");
    for part in [r#"tests="15" failures="9" errors="0" skipped="4""#, "&lt; bestmove &lt;a&amp;b&gt;</failure>"] {
        assert!(junit.contains(part), "no '{part}' in {junit}");
    }
    assert!(junit.ends_with("</testsuites>\n") && junit.matches("<testcase ").count() == 15, "{junit}");
}

#[test]
fn a_command_that_cannot_be_started_is_an_error() {
    Folder::new().refuses("check --engine cmd=./absent", "./absent");
}
