//! The words of `go`, and what a search answers.

use std::time::Instant;

use crate::process::{
    AGES, Engine, NO_MOVE, ODD_VARIANTS, WIN_IN_ONE, field, last_info, number, outline, output_lines, pv, replies,
    scored, searched, timeless,
};

const JUMPED: &str = "position startpos moves c1c2 a3b3 b1d3";
const HUGE: &str = "99999999999999999999999999";

/// The replies to `commands`, which must end in one search that finds a move.
fn search(commands: &str) -> Vec<String> {
    let lines = searched(commands);
    assert!(outline(&lines) == "bestmove" && lines.last().unwrap() != NO_MOVE[1], "{commands}: {lines:?}");
    lines
}

fn reached(commands: &str, key: &str) -> u64 {
    number(last_info(&search(commands)), key)
}

fn best(lines: &[String]) -> &str {
    field(lines.last().unwrap(), "bestmove")
}

fn milliseconds(set_up: &str, go: &str) -> u128 {
    let mut engine = Engine::searching();
    engine.ask(&format!("{set_up}\nisready"), "readyok");
    let started = Instant::now();
    engine.ask(go, "bestmove");
    started.elapsed().as_millis()
}

/// No machine searches so many nodes in a tenth of a second, so a search that ignores its time runs into them.
fn ends_before_the_nodes(go: &str) -> bool {
    const NODES: u64 = 5_000_000;
    reached(&format!("{go} nodes {NODES}"), "nodes") < NODES
}

#[test]
fn an_info_line_has_its_fields_in_order() {
    let lines = search("go depth 3");
    for info in scored(&lines) {
        let words = info.split(' ').filter(|word| word.parse::<i64>().is_err()).take(11).collect::<Vec<_>>();
        assert_eq!(words.join(" "), "info depth seldepth multipv score cp nodes nps hashfull time pv");
    }
    assert_eq!(pv(last_info(&lines)).split(' ').next(), Some(best(&lines)));
}

#[test]
fn a_depth_is_finished_and_fractions_are_rounded_down() {
    for (limit, depth) in [("1", 1), ("4", 4), ("2.9", 2), ("+3", 3)] {
        assert_eq!(reached(&format!("go depth {limit}"), "depth"), depth);
    }
}

#[test]
fn the_first_limit_reached_ends_the_search() {
    let far = format!("depth 90 nodes {HUGE} movetime {AGES} mate 90 p1time {AGES}000");
    let without = |key: &str| {
        let words: Vec<_> = far.split(' ').collect();
        words.chunks(2).filter(|pair| pair[0] != key).map(|pair| pair.join(" ")).collect::<Vec<_>>().join(" ")
    };
    let go = |key: &str, value: u64| format!("go {key} {value} {}", without(key));
    assert_eq!(reached(&go("depth", 2), "depth"), 2);
    assert!((5000..10_000).contains(&reached(&go("nodes", 5000), "nodes")));
    assert!(reached(&go("mate", 2), "depth") <= 2);
    for time in ["movetime 20", "p1time 100"] {
        assert!(ends_before_the_nodes(&format!("go depth 90 mate 90 {time}")), "{time}");
    }
}

#[test]
fn movetime_is_used_in_full_whatever_the_overhead() {
    assert!(milliseconds("setoption name Move Overhead value 5000", "go movetime 200") >= 200);
}

#[test]
fn without_a_limit_for_the_mover_it_thinks_for_a_second() {
    std::thread::scope(|scope| {
        for go in ["go", "go btime 0 p3time 0", "go winc 5 movestogo 1"] {
            scope.spawn(move || assert!(milliseconds("", go) >= 1000, "{go}"));
        }
    });
}

#[test]
fn zero_or_less_means_at_once() {
    for key in ["depth", "nodes", "movetime", "mate", "wtime", "p1time"] {
        let other = if key == "movetime" { "nodes" } else { "movetime" };
        for value in ["0", "-1", "0.9", &format!("-{HUGE}")] {
            let go = format!("go {key} {value} {other} {AGES}000 winc {AGES}");
            assert!(reached(&go, "depth") <= 1, "{go}");
        }
    }
}

#[test]
fn the_clock_that_counts_is_that_of_the_movers_side() {
    let turns = ["b1b2", "a3b4"];
    for (variant, played, side) in [("haneto", 0, 1), ("haneto", 1, 2), ("haneto6", 2, 3), ("haneto3v3", 2, 1)] {
        let position = format!("position variant {variant} startpos moves {}", turns[..played].join(" "));
        let clocks = |own, others| {
            (1..=6).map(|n| format!(" p{n}time {}", if n == side { own } else { others })).collect::<String>()
        };
        assert!(reached(&format!("{position}\ngo{}", clocks(0, AGES)), "depth") <= 1, "{position}");
        assert_eq!(reached(&format!("{position}\ngo depth 3{}", clocks(AGES, 0)), "depth"), 3, "{position}");
    }
    assert!(reached(&format!("position startpos moves b1b2\ngo wtime {AGES} btime 0"), "depth") <= 1);
}

#[test]
fn odd_and_huge_values_leave_the_other_limits_in_force() {
    for odd in ["0", "-7", "0.5", HUGE, "1e999"] {
        for key in ["winc", "binc", "p1inc", "p6inc", "movestogo"] {
            assert_eq!(reached(&format!("go wtime {AGES} {key} {odd} depth 3"), "depth"), 3, "{key} {odd}");
        }
    }
    // Each of these would wrap round to zero.
    for huge in ["4294967296", "18446744073709551616", "1e999"] {
        let go = format!("go nodes {huge} movetime {huge} mate {huge} wtime {huge} winc {huge} depth 3");
        assert_eq!(reached(&go, "depth"), 3, "{go}");
        assert!(reached(&format!("go depth {huge} nodes 3000"), "nodes") >= 3000);
    }
}

#[test]
fn an_increment_is_not_spent_before_it_is_earned() {
    assert!(ends_before_the_nodes(&format!("go wtime 50 winc {AGES} movestogo 1")));
}

#[test]
fn an_unknown_word_is_skipped_with_a_remark() {
    let lines = search("go quickly DEPTH 2 p7time");
    for (line, word) in lines.iter().zip(["'quickly'", "'p7time'"]) {
        assert!(line.starts_with("info string ") && line.contains(word), "{line}");
    }
    assert_eq!(number(last_info(&lines), "depth"), 2);
}

#[test]
fn searchmoves_takes_first_actions_or_whole_turns() {
    for only in ["b1b2", "f7f6"] {
        assert_eq!(best(&search(&format!("go searchmoves {only} depth 3"))), only);
    }
    let before_jump = "position startpos moves c1c2 a3b3\ngo depth 3 searchmoves";
    assert!(best(&search(&format!("{before_jump} b1d3"))).starts_with("b1d3,"));
    assert_eq!(best(&search(&format!("{before_jump} b1d3,c2b5"))), "b1d3,c2b5");
    assert_eq!(best(&search(&format!("{before_jump} b1d3done"))), "b1d3,done");
    assert_eq!(best(&search(&format!("{JUMPED}\ngo depth 2 searchmoves c2a3"))), "c2a3");
}

#[test]
fn illegal_searchmoves_are_reported_and_dropped() {
    let lines = search("go searchmoves b1b5 c1d2 rubbish depth 2");
    for word in ["'b1b5'", "'rubbish'"] {
        assert!(lines.iter().any(|line| line.starts_with("info string ") && line.contains(word)), "{lines:?}");
    }
    assert_eq!(best(&lines), "c1d2");
    let none_left = timeless(&search("go depth 3 searchmoves b1b5"));
    assert_eq!(none_left[1..], timeless(&search("go depth 3")));
}

#[test]
fn a_proven_result_ends_the_search_and_counts_the_movers_turns() {
    let fen = "position variant hexachess fen";
    for (position, mate) in
        [(WIN_IN_ONE, "1"), (&format!("{fen} Re2,Rd3/Pa1 1 0,0"), "2"), (&format!("{fen} Pa1/Re1,Re2 1 0,0"), "-1")]
    {
        for limit in [format!("movetime {AGES}"), "depth 90".into(), "mate 5".into()] {
            assert_eq!(field(last_info(&search(&format!("{position}\ngo {limit}"))), "mate"), mate, "{position}");
        }
    }
    assert_eq!(best(&search(&format!("{WIN_IN_ONE}\ngo mate 1"))), "a1i9");
    assert_eq!(field(last_info(&search(&format!("{fen} Re2,Rd3/Pa1 1 0,0\ngo mate 1"))), "score"), "cp");
}

#[test]
fn the_score_is_for_the_movers_side() {
    for (mover, sign) in [(1, 1), (2, -1)] {
        let lines = search(&format!("position variant hexachess fen Pa1,Pa2,Pb1/Pi9,Pi8,Ph9 {mover} 9,0\ngo depth 2"));
        assert!(field(last_info(&lines), "cp").parse::<i32>().unwrap() * sign > 300, "{lines:?}");
    }
}

#[test]
fn the_only_legal_turn_is_given_without_waiting() {
    let commands = format!("position variant hexachess-tiny fen Pa1/Re5/Nc5 1 0,0,0\ngo movetime {AGES}");
    assert_eq!(best(&output_lines(&["--variants", ODD_VARIANTS], commands)), "pass");
}

#[test]
fn a_finished_game_has_no_move_and_no_error() {
    let mut engine = Engine::searching();
    engine.send(&format!("{WIN_IN_ONE} moves a1i9"));
    for go in ["go", "go infinite", "go ponder", "go depth 90"] {
        engine.send(go);
        assert_eq!(engine.until("bestmove"), NO_MOVE, "{go}");
    }
}

#[test]
fn a_malformed_go_still_gets_its_bestmove() {
    for go in ["go depth", "go depth three", "go infinite movetime nan"] {
        let lines = replies(go);
        assert!(lines[0].starts_with("error syntax ") && lines[1..] == NO_MOVE, "{lines:?}");
    }
}

#[test]
fn no_move_is_given_for_a_position_that_the_client_did_not_mean() {
    let positions = ["position startpos moves e2e4", "position fen nonsense", "position"];
    let variants = ["newgame chess", "setoption name UCI_Variant value chess", "position variant chess startpos"];
    let neither = ["status", "move b1b2"];
    let new_positions = ["position startpos", "ucinewgame", "uginewgame", "newgame"];
    let choices = ["newgame haneto", "setoption name Variant value haneto3", "position variant haneto startpos"];
    for failure in positions.into_iter().chain(variants) {
        for next in neither.into_iter().chain(new_positions).chain(choices) {
            let lines = replies(format!("{failure}\n{next}\nisready\ngo depth 1"));
            let mut parts = lines.split(|line| line == "readyok");
            let (before, answer) = (parts.next().unwrap(), parts.next().unwrap());
            assert_eq!(outline(before).matches("error").count(), 1, "{lines:?}");
            if choices.contains(&next) || positions.contains(&failure) && new_positions.contains(&next) {
                assert!(outline(answer) == "bestmove" && best(answer) != "(none)", "{failure}, {next}: {lines:?}");
            } else {
                assert!(answer[0].starts_with("error no-position ") && answer[1..] == NO_MOVE, "{failure}, {next}");
            }
        }
    }
    assert_eq!(outline(&replies("move e2e4\ngo depth 1")), "error bestmove");
}

#[test]
fn perft_counts_under_each_action() {
    let lines = replies("position variant hexachess startpos\nlegal\ngo perft 3");
    let [legal, counts @ .., blank, total] = &lines[..] else { panic!("{lines:?}") };
    let (actions, counts): (Vec<_>, Vec<_>) = counts.iter().map(|line| line.split_once(": ").unwrap()).unzip();
    assert_eq!(&format!("legal {}", actions.join(" ")), legal);
    assert_eq!(counts.iter().map(|count| count.parse::<u64>().unwrap()).sum::<u64>(), 45600);
    assert_eq!([blank, total], ["", "Nodes searched: 45600"]);
}

#[test]
fn a_perft_that_fails_gets_its_error_alone() {
    for (commands, code) in [
        ("go perft 21", "limit"),
        ("go perft", "syntax"),
        ("go perft -1", "syntax"),
        ("position\ngo perft 1", "no-position"),
    ] {
        let lines = replies(commands);
        assert!(lines.len() == commands.lines().count() && field(lines.last().unwrap(), "error") == code, "{lines:?}");
    }
}

#[test]
fn the_same_commands_give_the_same_search() {
    for variant in ["haneto", "haneto3", "haneto3v3", "hexachess", "hexachess3"] {
        let commands = format!("position variant {variant} startpos\ngo depth 3\ngo nodes 8000\ngo depth 2");
        assert_eq!(timeless(&searched(&commands)), timeless(&searched(&commands)), "{variant}");
    }
}

#[test]
fn every_pv_is_a_line_of_legal_whole_turns() {
    let starts = replies("query variants").remove(0);
    let starts = starts.split(' ').skip(1).map(|variant| format!("position variant {variant} startpos"));
    for position in starts.chain([JUMPED.into(), WIN_IN_ONE.into()]) {
        let lines = search(&format!("setoption name MultiPV value 2\n{position}\ngo nodes 10000"));
        let replay = |info| format!("{position}\nturn {}\n", pv(info).replace(' ', "\nturn "));
        let played = replies(scored(&lines).map(replay).collect::<String>());
        assert!(!played.is_empty() && played.iter().all(|line| line.starts_with("status ")), "{position}: {played:?}");
    }
}
