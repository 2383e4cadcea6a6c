//! The small subcommands, and the scripts.

use std::process::Command;

use crate::process::{NEBUTA, output_lines, run, text};

#[test]
fn perft_counts_from_any_position() {
    let last = |arguments: &[&str]| output_lines(arguments, "").pop().unwrap();
    assert_eq!(last(&["perft", "3", "--variant", "hexachess"]), "Nodes searched: 45600");
    assert_eq!(last(&["perft", "2", "--fen", "Mb1,Mc2/Ma2,Ma3/Mc3,Me4/Md3,Mc4,Cg6 1 -"]), "Nodes searched: 441");
    assert_eq!(last(&["--variant", "hexachess", "perft", "2", "--moves", "c6e7 g4e4"]), "Nodes searched: 2115");
}

#[test]
fn bad_arguments_are_named() {
    for (arguments, cause) in [
        (&["--variant", "chess"][..], "no variant 'chess'"),
        (&["perft", "21"], "21"),
        (&["perft", "1", "--fen", "Mb1 1 -"], "wrong number of teams"),
        (&["perft", "1", "--moves", "b1b5"], "not that piece's move"),
    ] {
        let output = run(arguments, "");
        assert!(output.status.code() == Some(2) && text(&output.stderr).contains(cause), "{output:?}");
    }
}

/// The count changes with the search and the weights, and must change with nothing else.
#[test]
fn bench_counts_the_nodes_of_this_search() {
    let line = output_lines(&["bench", "5"], "").pop().unwrap();
    let [nodes, "nodes", nps, "nps"] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
    assert!(nps.parse::<u64>().unwrap() > 0);
    assert_eq!(nodes, "220004");
}

#[test]
#[cfg(unix)]
fn the_selfplay_script_plays_a_whole_game() {
    let output =
        Command::new("scripts/selfplay.sh").args(["hexachess", "depth 2"]).env("NEBUTA", NEBUTA).output().unwrap();
    let last = text(&output.stdout).lines().last().unwrap_or_default().to_owned();
    assert!(output.status.success() && last.starts_with("result: ") && !last.contains("none"), "{output:?}");
}
