//! Matches that are cut short.

use std::process::{Child, Command};

use super::folder::{Folder, QUICK};
use super::mock::{REAL, wait_until};
use crate::process::exit_status;

/// Returns when three games are over and the fourth waits for the mock.
fn stalled(folder: &Folder, words: &str) -> Child {
    folder.write("gate", "");
    let child = folder.command(&format!("{words} --out games")).spawn().unwrap();
    wait_until("the fourth game has begun", || folder.path("stalled").exists());
    child
}

fn six_games(folder: &Folder, mode: &str) -> String {
    format!("{QUICK} --variant hexachess --games 6 {} {REAL}", folder.mock(mode))
}

#[test]
fn a_signal_leaves_no_child_and_no_forfeit() {
    for signal in ["INT", "TERM"] {
        let folder = Folder::new();
        let mut child = stalled(&folder, &six_games(&folder, "wrapper"));
        let kill = format!("kill -s {signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(exit_status(&mut child).code(), Some(130), "{signal}");
        assert_eq!(folder.read("pids").lines().count(), 2, "the wrapper and its child");
        folder.assert_no_mock_is_left();
        let records = folder.records("games");
        assert_eq!(records.len(), 3);
        assert!(records.iter().all(|record| record["forfeit"].is_null()), "{records:?}");
    }
}

#[test]
fn an_error_leaves_no_child() {
    let folder = Folder::new();
    folder.refuses(&format!("{QUICK} {} {REAL} option.Absent=1", folder.mock("wrapper")), "refused an option");
    folder.assert_no_mock_is_left();
}

#[test]
fn a_killed_match_resumes_to_the_same_games() {
    let folder = Folder::new();
    let words = six_games(&folder, "gated");
    let summary = folder.run(&format!("{words} --out whole"));
    let mut child = stalled(&folder, &words);
    folder.refuses(&format!("{words} --out games --resume"), "another match is writing");
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(folder.records("games").len(), 3);

    std::fs::remove_file(folder.path("gate")).unwrap();
    assert_eq!(folder.run(&format!("{words} --out games --resume")), summary);
    assert_eq!(folder.read("games"), folder.read("whole"));
}
