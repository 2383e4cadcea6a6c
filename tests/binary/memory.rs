//! `Hash` is one block of memory, whichever search uses it.

use std::process::Command;

use crate::process::{Engine, NEBUTA, text};

#[test]
fn a_tree_stays_within_the_hash_memory() {
    let commands = "newgame hexachess\\ngo nodes 200000\\nnewgame hexachess3\\ngo nodes 1500000\\n";
    let script = format!("ulimit -v 100000 && printf '{commands}' | \"$0\"");
    let output = Command::new("sh").args(["-c", &script, NEBUTA]).output().unwrap();
    assert_eq!((output.status.code(), text(&output.stdout).matches("bestmove").count()), (Some(0), 2));
}

#[test]
fn the_hash_memory_stays_taken_and_does_not_grow_through_both_searches() {
    let mut engine = Engine::start(&[]);
    engine.ask("setoption name Hash value 64\nisready", "readyok");
    for variant in ["hexachess3", "hexachess", "haneto4"] {
        engine.ask(&format!("newgame {variant}\ngo nodes 500000"), "bestmove");
        let status = std::fs::read_to_string(format!("/proc/{}/status", engine.child.id())).unwrap();
        let resident = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).unwrap();
        let mebibytes = resident.trim().trim_end_matches(" kB").parse::<u32>().unwrap() / 1024;
        assert!((64..72).contains(&mebibytes), "{variant}: {mebibytes} MiB");
    }
}
