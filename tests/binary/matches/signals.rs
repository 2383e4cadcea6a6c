//! Matches that are cut short.

use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use nix::sys::signal::{SIGCONT, SIGHUP, SIGINT, SIGSTOP, SIGTERM, Signal, kill};
use nix::unistd::Pid;

use super::mock::{REAL, wait_until};
use crate::folder::{Folder, QUICK, json_lines, timeless};
use crate::process::{NEBUTA, exit_status, let_children_hear_signals};

fn send(child: &Child, signal: Signal) {
    kill(Pid::from_raw(child.id() as i32), signal).unwrap();
}

/// `runner` is what starts the binary.
fn start(folder: &Folder, runner: &[&str], words: &str) -> Child {
    let_children_hear_signals();
    let mut command = Command::new(runner[0]);
    command.args(&runner[1..]).args(words.split_whitespace()).current_dir(folder.path(".")).env("NEBUTA", NEBUTA);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

/// Returns when three games are over and the fourth waits for the mock.
fn stalled(folder: &Folder, words: &str) -> Child {
    folder.write("gate", "");
    let child = start(folder, &[NEBUTA], &format!("{words} --out games"));
    wait_until("the fourth game has begun", || folder.path("stalled").exists());
    child
}

fn six_games(folder: &Folder, mode: &str) -> String {
    format!("{QUICK} --variant hexachess --games 6 {} {REAL}", folder.mock(mode))
}

#[test]
fn a_signal_leaves_no_child_and_no_forfeit() {
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        let folder = Folder::new();
        let mut child = stalled(&folder, &(six_games(&folder, "wrapper") + " --openings-out book --pgnout pgn"));
        send(&child, signal);
        assert_eq!(exit_status(&mut child).code(), Some(130), "{signal}");
        assert_eq!(folder.read("pids").lines().count(), 2, "the wrapper and its child");
        folder.assert_no_mock_is_left();
        let records = folder.records("games");
        assert_eq!([records.len(), folder.games("pgn").len()], [3, 3]);
        assert!(records.iter().all(|record| record["forfeit"].is_null()), "{records:?}");
        assert_eq!(folder.read("book").lines().count(), 3, "a title and two openings");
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
    folder.refuses(&format!("{words} --out games --resume"), "being written by another run");
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(folder.records("games").len(), 3);

    std::fs::remove_file(folder.path("gate")).unwrap();
    assert_eq!(timeless(&folder.run(&format!("{words} --out games --resume"))), timeless(&summary));
    assert_eq!(folder.records("games"), folder.records("whole"));
}

/// Starts a game that the mock wins with one turn, which it holds back until the gate opens.
fn held(folder: &Folder, runner: &[&str], limit: &str) -> Child {
    folder.write("gate", "");
    folder.write("book", "Ra1/Pe1,Ri9 1 13,0");
    let mock = folder.mock("held a1i9");
    let words = format!("match --variant hexachess --games 1 --openings book --out games {mock} {limit} {REAL}");
    let child = start(folder, runner, &words);
    wait_until("the mock is thinking", || folder.path("stalled").exists());
    child
}

fn opens_the_gate_and_wins(folder: &Folder, mut child: Child) {
    std::fs::remove_file(folder.path("gate")).unwrap();
    assert_eq!(exit_status(&mut child).code(), Some(0));
    assert_eq!(folder.records("games")[0]["reason"], "pips");
}

#[test]
fn a_signal_that_is_ignored_stays_so() {
    let in_a_script = ["sh", "-c", r#"trap '' INT && exec "$0" "$@""#, NEBUTA];
    for (runner, signal) in [(&["nohup", NEBUTA][..], SIGHUP), (&in_a_script, SIGINT)] {
        let folder = Folder::new();
        let child = held(&folder, runner, "depth=1");
        send(&child, signal);
        opens_the_gate_and_wins(&folder, child);
    }
}

#[test]
fn no_engine_pays_for_the_time_that_a_match_is_suspended() {
    const SUSPENSION: Duration = Duration::from_secs(1);
    let (folder, started) = (Folder::new(), Instant::now());
    let child = held(&folder, &[NEBUTA], "tc=600");
    send(&child, SIGSTOP);
    // The passing of time is the event. A slow machine only widens the margin below.
    std::thread::sleep(SUSPENSION);
    send(&child, SIGCONT);
    opens_the_gate_and_wins(&folder, child);
    let charged = json_lines(&folder.read("games"))[0]["searches"][0]["time"].as_u64().unwrap();
    assert!(Duration::from_millis(charged) + SUSPENSION / 2 < started.elapsed(), "{charged} ms");
}

#[test]
fn an_interrupted_check_leaves_a_report_of_what_was_done() {
    let folder = Folder::new();
    folder.write("gate", "");
    let mut child = start(&folder, &[NEBUTA], &format!("check --junit report {} tc=600", folder.mock("held b1b2")));
    wait_until("the mock is thinking", || folder.path("stalled").exists());
    send(&child, SIGINT);
    assert_eq!(exit_status(&mut child).code(), Some(130));
    let report = folder.read("report");
    assert!(report.contains(r#"tests="1""#) && report.trim_end().ends_with("</testsuites>"), "{report}");
    folder.assert_no_mock_is_left();
}
