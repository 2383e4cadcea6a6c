//! What comes while a search runs. Each exchange must end the same way however it is timed.

use std::io::Write;
use std::time::{Duration, Instant};

use crate::process::{
    AGES, Engine, NO_MOVE, WIN_IN_ONE, command, drain, exit_status, last_info, number, outline, replies,
};

const ROUNDS: u64 = 24;

/// Sends commands parted by `;`. By the round, they come in one write, in one each, or only once a first `go` has
/// said something. Returns what it has said.
fn send(engine: &mut Engine, script: &str, round: u64) -> Vec<String> {
    let (script, mut said) = (script.replace("AGES", &AGES.to_string()), Vec::new());
    if round.is_multiple_of(3) {
        engine.send(&script.replace(';', "\n"));
        return said;
    }
    for (place, command) in script.split(';').enumerate() {
        engine.send(command);
        if round % 3 == 2 && place == 0 && command.starts_with("go") && !command.contains("perft") {
            said = engine.until("info");
        }
    }
    said
}

/// The input stays open until all that is `expected` has come, so its end cannot be what stops a search.
fn race(script: &str, expected: &str, check: impl Fn(&[String])) {
    let mut engine = Engine::searching();
    for round in 0..ROUNDS {
        engine.ask("newgame haneto", "status");
        let mut lines = send(&mut engine, script, round);
        lines.extend(expected.split(' ').flat_map(|word| engine.until(word)));
        assert_eq!(outline(&lines), expected, "{script}, round {round}");
        check(&lines);
        engine.send("query variant");
        assert_eq!(engine.until("response").len(), 1, "{script}, round {round}");
    }
    assert_eq!(engine.finish(), [""; 0]);
}

fn gives_moves(lines: &[String]) {
    assert!(lines.iter().all(|line| line != NO_MOVE[1]), "{lines:?}");
}

fn ends_at_depth_three(lines: &[String]) {
    assert_eq!(number(last_info(lines), "depth"), 3, "{lines:?}");
}

#[test]
fn stop_ends_every_kind_of_search() {
    for go in ["infinite", "ponder", "depth 90", "movetime AGES", "wtime AGES", "mate 90", "nodes 1e18"] {
        race(&format!("go {go};stop"), "bestmove", gives_moves);
    }
}

#[test]
fn stop_ends_every_go_before_it_and_none_after() {
    race("go depth 90;go infinite;go movetime AGES;go ponder;stop", "bestmove bestmove bestmove bestmove", gives_moves);
    race("go infinite;stop;stop;go depth 3", "bestmove bestmove", ends_at_depth_three);
    race("go depth 90;go depth 90;stop;go depth 3", "bestmove bestmove bestmove", ends_at_depth_three);
    race("go depth 1;stop;go depth 3", "bestmove bestmove", ends_at_depth_three);
}

#[test]
fn with_no_search_stop_and_ponderhit_are_silent_and_forgotten() {
    race("stop;ponderhit;isready;go depth 3", "readyok bestmove", ends_at_depth_three);
    race("ponderhit;go ponder depth 1;status;isready;stop", "status readyok bestmove", gives_moves);
}

#[test]
fn ponderhit_gives_the_last_go_its_limits() {
    race("go ponder wtime 30;ponderhit", "bestmove", gives_moves);
    race("go ponder depth 2;ponderhit;ponderhit;status", "bestmove status", gives_moves);
    race("go nodes 3000;go ponder movetime 1;ponderhit", "bestmove bestmove", gives_moves);
    race("go ponder depth 90;go ponder depth 1;ponderhit", "bestmove bestmove", gives_moves);
    race("go ponder depth 90;ponderhit;isready;stop", "readyok bestmove", gives_moves);
    race("go infinite depth 1;ponderhit;status;stop", "status bestmove", gives_moves);
}

#[test]
fn the_time_of_a_pondered_search_counts_from_the_hit() {
    let mut engine = Engine::searching();
    engine.send("position variant hexachess startpos\ngo ponder movetime 100");
    while number(last_info(&engine.until("info")), "time") <= 100 {}
    let hit = Instant::now();
    engine.ask("ponderhit", "bestmove");
    assert!(hit.elapsed() >= Duration::from_millis(100));
}

#[test]
fn commands_wait_their_turn_behind_a_search_with_a_limit() {
    race("go depth 3;move b1b2;go nodes 500;fly;query side", "bestmove status bestmove error response", |lines| {
        assert_eq!(lines.last().unwrap(), "response 2");
    });
}

#[test]
fn isready_is_answered_at_once_unless_commands_are_waiting() {
    race("go depth 90;isready;isready;stop", "readyok readyok bestmove", gives_moves);
    race("go infinite;isready;stop;isready", "readyok bestmove readyok", gives_moves);
    race("go depth 90;status;isready;stop", "bestmove status readyok", gives_moves);
    race("go depth 90;position startpos;isready;stop", "bestmove readyok", gives_moves);
}

#[test]
fn debug_does_not_hold_up_readyok() {
    race("go depth 90;debug off;isready;stop", "readyok bestmove", gives_moves);
}

#[test]
fn the_commands_that_steer_a_search_act_with_words_behind_them() {
    race("go depth 90;isready now;stop now", "readyok bestmove", gives_moves);
    race("go ponder depth 2;ponderhit c1c2", "bestmove", gives_moves);
    assert!(replies("quit now\nisready").is_empty());
}

#[test]
fn looking_does_not_end_a_search_without_a_limit() {
    let looks = "status\nlegal\nlegal turns\nread c1c2\nquery fen\nd\neval\nhelp\nuci\nugi\ndebug off\nfly\nstatus now\nisready";
    for go in ["go infinite depth 1 movetime 0", "go ponder nodes 1"] {
        let mut engine = Engine::searching();
        engine.send(&format!("{go}\n{looks}"));
        let mut lines = engine.until("readyok");
        lines.retain(|line| !line.starts_with("info "));
        assert_eq!(lines, replies(looks));
        assert!(engine.finish().pop().unwrap().starts_with("bestmove "));
    }
}

#[test]
fn any_other_command_ends_a_search_without_a_limit_first() {
    for go in ["go infinite", "go ponder depth 90"] {
        race(&format!("{go};move b1b2"), "bestmove status", gives_moves);
        race(&format!("{go};undo"), "bestmove error", gives_moves);
        race(&format!("{go};position startpos;isready"), "bestmove readyok", gives_moves);
        race(&format!("{go};setoption name Clear Hash;{go};ucinewgame"), "bestmove bestmove", gives_moves);
        race(&format!("{go};go depth"), "bestmove error bestmove", |lines| {
            assert!(lines[lines.len() - 2..] == NO_MOVE)
        });
    }
}

#[test]
fn a_search_without_a_limit_keeps_even_a_win_to_itself() {
    for (go, release) in [("go infinite depth 1", "stop"), ("go ponder depth 1", "ponderhit")] {
        let mut engine = Engine::searching();
        engine.ask(&format!("{WIN_IN_ONE}\n{go}"), "info");
        for _ in 0..200 {
            engine.send("isready");
            assert_eq!(outline(&engine.until("readyok")), "readyok");
        }
        assert_eq!(engine.ask(release, "bestmove"), "bestmove a1i9");
    }
}

#[test]
fn stop_ends_a_perft_with_a_notice_in_place_of_the_total() {
    let mut engine = Engine::searching();
    for round in 0..ROUNDS {
        send(&mut engine, "go perft 20;isready;stop;status", round);
        let lines = engine.until("status");
        let [ready, blank, notice, _] = &lines[..] else { panic!("{lines:?}") };
        assert!(
            ready == "readyok" && blank.is_empty() && notice == "info string stopped perft was stopped",
            "{lines:?}"
        );
    }
}

#[test]
fn the_end_of_input_stops_only_searches_without_a_limit() {
    for round in 0..ROUNDS {
        for last in ["go infinite", "go ponder depth 90"] {
            let mut engine = Engine::searching();
            let lines = [send(&mut engine, &format!("go depth 4;status;{last}"), round), engine.finish()].concat();
            assert_eq!(outline(&lines), "bestmove status bestmove");
            assert_eq!(number(last_info(lines.split(|line| line.starts_with("status")).next().unwrap()), "depth"), 4);
            gives_moves(&lines);
        }
    }
}

#[test]
fn quit_stops_the_search_drops_what_waits_and_says_so() {
    for round in 0..ROUNDS {
        for (script, expected, warns) in [
            ("go depth 90;status;go depth 1;quit", "bestmove", true),
            ("go movetime AGES;quit", "bestmove", true),
            ("go infinite;quit", "bestmove", false),
            ("isready;quit", "readyok", false),
        ] {
            let mut engine = Engine::searching();
            let (said, (status, rest, log)) = (send(&mut engine, script, round), engine.exit());
            let lines = [said, rest].concat();
            assert_eq!(
                (status, outline(&lines).as_str(), log.contains("quit")),
                (Some(0), expected, warns),
                "{script}"
            );
            gives_moves(&lines);
        }
    }
    assert!(replies("quit\nisready").is_empty());
}

#[test]
fn a_closed_output_ends_the_engine_quietly() {
    for commands in ["isready\n", "go infinite\n", "go depth 90\nstatus\n", "go perft 2\n"] {
        let mut child = command(&[]).spawn().unwrap();
        drop(child.stdout.take());
        let log = drain(child.stderr.take().unwrap());
        // Another test's child may hold the pipe for a moment, between its fork and its exec.
        while child.stdin.as_mut().unwrap().write_all(commands.as_bytes()).is_ok() {}
        assert!(exit_status(&mut child).success() && log.join().unwrap().is_empty(), "{commands}");
    }
}
