//! `Threads`, `Skill Level` and `Seed`.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use crate::process::{AGES, Engine, field, last_info, number, outline, output_lines, replies, timeless};

/// Waits until its input, its search and two helpers each have a thread, where the system says.
fn wait_for_helpers(engine: &mut Engine) {
    let threads = format!("/proc/{}/task", engine.child.id());
    engine.until("info");
    // The next line is no sign to wait for: under `mate` it can be hours away.
    let started = Instant::now();
    while std::fs::read_dir(&threads).is_ok_and(|threads| threads.count() < 4) {
        assert!(started.elapsed() < Duration::from_secs(60), "no helpers have started");
        std::thread::yield_now();
    }
}

#[test]
fn several_threads_give_a_legal_turn_under_every_kind_of_limit() {
    let limits = format!("infinite;ponder;depth 90;nodes 1e18;movetime {AGES};p1time {AGES};mate 90");
    for variant in ["haneto3v3", "haneto5", "hexachess", "hexachess3"] {
        let mut engine = Engine::start(&[]);
        engine.send("setoption name Threads value 3");
        for limit in limits.split(';') {
            engine.send(&format!("newgame {variant}\ngo {limit}"));
            wait_for_helpers(&mut engine);
            let best = engine.ask("stop", "bestmove");
            assert!(engine.ask(&format!("turn {}", field(&best, "bestmove")), "").starts_with("status"), "{best}");
        }
    }
}

#[test]
fn a_depth_or_a_time_ends_every_thread() {
    for variant in ["hexachess", "hexachess3"] {
        let lines = replies(format!("setoption name Threads value 3\nnewgame {variant}\ngo depth 9\ngo movetime 200"));
        assert_eq!(outline(&lines), "status bestmove bestmove");
        let by_depth = last_info(lines.split(|line| line.starts_with("bestmove")).next().unwrap());
        assert!(number(by_depth, "depth") == 9 && number(by_depth, "nodes") > 10_000, "{by_depth}");
    }
}

#[test]
fn a_node_limit_holds_for_all_threads_together() {
    let last = |threads: u32, nodes: u64| {
        let lines = replies(format!("setoption name Threads value {threads}\nnewgame haneto3v3\ngo nodes {nodes}"));
        timeless(&lines).swap_remove(lines.len() - 2)
    };
    assert_eq!(last(4, 1000), last(1, 1000));
    assert_eq!(field(&last(4, 1000), "nodes"), "1000");
    assert_eq!(field(&last(4, 1_000_001), "nodes"), "1000001");
}

#[test]
fn the_seed_drives_a_low_level_and_leaves_the_full_one_alone() {
    let best = |level: u32, seed: u32| {
        let options = format!("setoption name Skill Level value {level}\nsetoption name Seed value {seed}");
        replies(format!("{options}\nposition variant hexachess startpos\ngo depth 2")).pop().unwrap()
    };
    let choices = |level| (0..8).map(|seed| best(level, seed)).collect::<HashSet<_>>().len();
    assert_eq!(best(3, 5), best(3, 5));
    assert!(choices(0) > 2);
    assert_eq!(choices(20), 1);
}

#[test]
fn the_lowest_level_still_takes_a_win() {
    let lines = replies("setoption name Skill Level value 0\nposition variant hexachess fen Ra1/Pe1,Ri9 1 13,0\ngo");
    assert_eq!(lines.last().unwrap(), "bestmove a1i9");
}

#[test]
fn a_higher_level_beats_a_lower() {
    for variant in ["hexachess", "haneto2v2"] {
        let engines = ["--engine", "option.Skill Level=10", "--engine", "option.Skill Level=0", "--each", "nodes=2000"];
        let line =
            output_lines(&[&["match", "--json", "--games", "10", "--variant", variant], &engines[..]].concat(), "");
        let summary: serde_json::Value = serde_json::from_str(&line[0]).unwrap();
        assert!(summary["engines"][0]["share"].as_f64().unwrap() >= 0.8, "{summary}");
    }
}

#[test]
fn the_lowest_level_gives_sober_chances() {
    for variant in ["hexachess", "hexachess3"] {
        let options = "setoption name Skill Level value 0\nsetoption name UCI_ShowWDL value true";
        let lines = replies(format!("{options}\nposition variant {variant} startpos\ngo depth 1"));
        assert!(field(&lines[0], "wdl").parse::<u32>().unwrap() < 700, "{}", lines[0]);
    }
}
