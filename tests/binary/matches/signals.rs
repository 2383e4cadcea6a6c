//! Matches that are cut short.

use std::process::{Child, Command, Stdio};
use std::time::Duration;

use nix::sys::signal::{SIGCONT, SIGHUP, SIGINT, SIGSTOP, SIGTERM, Signal, kill};
use nix::unistd::Pid;

use super::folder::{Folder, QUICK};
use super::mock::{REAL, wait_until};
use crate::process::{NEBUTA, exit_status};

fn send(child: &Child, signal: Signal) {
    kill(Pid::from_raw(child.id() as i32), signal).unwrap();
}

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
    for signal in [SIGINT, SIGTERM] {
        let folder = Folder::new();
        let mut child = stalled(&folder, &six_games(&folder, "wrapper"));
        send(&child, signal);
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
    assert_eq!(folder.records("games"), folder.records("whole"));
}

/// Starts a game that the mock wins with one turn, which it holds back until the gate opens.
fn held(folder: &Folder, runner: &[&str], limit: &str) -> Child {
    folder.write("gate", "");
    folder.write("book", "Ra1/Pe1,Ri9 1 13,0");
    let mock = folder.mock("held a1i9");
    let words = format!("match --variant hexachess --games 1 --openings book --out games {mock} {limit} {REAL}");
    let mut command = Command::new(runner[0]);
    command.args(&runner[1..]).args(words.split(' ')).current_dir(folder.path("."));
    let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until("the mock is thinking", || folder.path("stalled").exists());
    child
}

fn opens_the_gate_and_wins(folder: &Folder, mut child: Child) {
    std::fs::remove_file(folder.path("gate")).unwrap();
    assert_eq!(exit_status(&mut child).code(), Some(0));
    assert_eq!(folder.records("games")[0]["reason"], "pips");
}

#[test]
fn a_hang_up_ends_a_match_unless_it_runs_under_nohup() {
    let folder = Folder::new();
    let child = held(&folder, &["nohup", NEBUTA], "depth=1");
    send(&child, SIGHUP);
    opens_the_gate_and_wins(&folder, child);

    // The tests themselves may run under `nohup`.
    if cfg!(target_os = "linux") {
        let folder = Folder::new();
        let mut child = held(&folder, &["env", "--default-signal=HUP", NEBUTA], "depth=1");
        send(&child, SIGHUP);
        assert_eq!(exit_status(&mut child).code(), Some(130));
        folder.assert_no_mock_is_left();
    }
}

#[test]
fn no_engine_pays_for_the_time_that_a_match_is_suspended() {
    let folder = Folder::new();
    let child = held(&folder, &[NEBUTA], "tc=2");
    send(&child, SIGSTOP);
    std::thread::sleep(Duration::from_millis(3200));
    send(&child, SIGCONT);
    opens_the_gate_and_wins(&folder, child);
}
