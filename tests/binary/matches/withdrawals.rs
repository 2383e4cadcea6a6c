//! Engines that do not start, and where engines start.

use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use super::mock::REAL;
use crate::folder::{Folder, json_lines, strings};
use crate::process::text;

const MATCH: &str = "match --each depth=1 option.Hash=1 --max-turns 5";

#[test]
fn an_engine_that_fails_its_handshake_is_withdrawn_and_the_rest_play() {
    let folder = Folder::new();
    let (broken, absent) = (folder.mock("stillborn"), "--engine name=absent cmd=./SECRET");
    let words = format!("{MATCH} --games 6 {broken} --engine name=a {absent} --engine name=b --engine name=c");
    let summary = folder.exits(4, &format!("{words} --out games")).stdout;
    for part in ["6 games", "WARNING: mock is withdrawn", "ImportError", "WARNING: absent is withdrawn"] {
        assert!(text(&summary).contains(part), "no '{part}' in {}", text(&summary));
    }
    let report = json_lines(&folder.run("report games --json --html page")).remove(0);
    let games: Vec<_> = report["engines"].as_array().unwrap().iter().map(|engine| &engine["games"]).collect();
    assert_eq!(json!([report["withdrawn"], games, report["forfeits"]]), json!([["absent", "mock"], [4, 4, 4], {}]));
    let page = folder.read("page");
    assert!(page.contains("mock is withdrawn") && !page.contains("ImportError") && !page.contains("SECRET"), "{page}");
}

#[test]
fn a_command_line_given_as_the_program_does_not_become_a_name() {
    let folder = Folder::new();
    folder.write("engines", "[a]\n[b]\n");
    let mut command = folder.command(&format!("{MATCH} --games 2 --engines engines --out games --engine"));
    assert_eq!(command.arg("cmd=./bot --key=SECRET").output().unwrap().status.code(), Some(4));
    folder.run("report games --html page");
    assert!(folder.read("page").contains("engine is withdrawn") && !folder.read("page").contains("SECRET"));
}

#[test]
fn without_two_engines_or_the_one_under_test_there_is_no_match() {
    let folder = Folder::new();
    let broken = folder.mock("stillborn");
    folder.refuses(&format!("{MATCH} {broken} {broken} {REAL} --out games"), "fewer than two engines can play");
    for flags in ["--sprt elo0=0 elo1=5", "--tournament gauntlet"] {
        folder.refuses(&format!("{MATCH} {flags} {broken} {REAL} {REAL} --out games"), "'mock' failed its handshake");
    }
    assert!(!folder.path("games").exists());
}

/// Three sound engines, and `moody`, which starts only while the file `sound` exists.
fn with_moody(folder: &Folder, games: usize) -> String {
    folder.write("moody.sh", "test -e sound && exec \"$NEBUTA\"");
    let engines = "--engine name=a --engine name=moody cmd=sh arg=moody.sh --engine name=b --engine name=c";
    format!("{MATCH} {engines} --games {games} --resume")
}

#[test]
fn a_withdrawn_engine_stays_out_of_a_resumed_match() {
    let folder = Folder::new();
    folder.exits(4, &format!("{} --out whole", with_moody(&folder, 6)));
    folder.exits(4, &format!("{} --out games", with_moody(&folder, 2)));
    folder.write("sound", "");
    folder.exits(4, &format!("{} --out games", with_moody(&folder, 6)));
    assert_eq!(folder.records("games"), folder.records("whole"));
}

#[test]
fn the_games_of_an_engine_that_fails_in_a_resumed_match_wait_for_it() {
    let folder = Folder::new();
    folder.write("sound", "");
    let whole = folder.play(&with_moody(&folder, 12), "whole");
    folder.play(&with_moody(&folder, 4), "games");
    std::fs::remove_file(folder.path("sound")).unwrap();
    let summary = folder.exits(4, &format!("{} --out games", with_moody(&folder, 12))).stdout;
    assert!(text(&summary).contains("moody is withdrawn"));
    let others = whole[4..].iter().filter(|record| !strings(&record["sides"]).contains(&"moody"));
    assert!(folder.records("games")[4..].iter().eq(others));
    folder.write("sound", "");
    assert_eq!(folder.play(&with_moody(&folder, 12), "games"), whole);
}

#[test]
fn an_engine_runs_in_its_directory_and_is_looked_for_there() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("my")).unwrap();
    folder.write("my/bot", "#!/bin/sh\necho >>started\nexec \"$NEBUTA\"\n");
    std::fs::set_permissions(folder.path("my/bot"), PermissionsExt::from_mode(0o755)).unwrap();
    for (starts, program) in (1..).zip(["cmd=bot", "cmd=./bot", "cmd=my/bot", "cmd=sh arg=bot"]) {
        folder.run(&format!("{MATCH} --games 1 --engine dir=my {program} {REAL}"));
        assert_eq!(folder.read("my/started").len(), starts, "{program}");
    }
    folder.refuses(&format!("{MATCH} --engine dir=other {REAL}"), "dir=other is no directory");
}
