//! The parsers on seeded input: good samples with a few words changed, and plain noise.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::checks;

const ODD_WORDS: [&str; 14] =
    ["", "0", "-1", "1e99", "99999999999999999999", "a0", "z99", "k11", "#", "\u{0}", "é", "\"", "[", "\n"];

/// Splits text so that the parts join up again.
fn parts(text: &str) -> Vec<&str> {
    text.split_inclusive([' ', ',', '/', '\n']).collect()
}

fn mutated(samples: Vec<&'static str>) -> impl Strategy<Value = Vec<u8>> {
    let known: Vec<&str> = samples.iter().flat_map(|sample| parts(sample)).collect();
    let word = prop_oneof![4 => select(known), 1 => select(&ODD_WORDS[..])];
    let edits = prop::collection::vec((any::<Index>(), word), 0..3);
    let changed = (select(samples), edits).prop_map(|(sample, edits)| {
        let mut parts = parts(sample);
        for (place, word) in edits {
            *place.get_mut(&mut parts) = word;
        }
        parts.concat().into_bytes()
    });
    prop_oneof![9 => changed, 1 => prop::collection::vec(any::<u8>(), 0..200)]
}

/// Also makes sure that the inputs reach both verdicts.
fn holds(cases: u32, inputs: impl Strategy<Value = Vec<u8>>, check: fn(&[u8]) -> bool) {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let accepted = Cell::new(0);
    let run = runner.run(&inputs, |bytes| {
        accepted.set(accepted.get() + u32::from(check(&bytes)));
        Ok(())
    });
    run.unwrap();
    assert!((cases / 20..cases - cases / 20).contains(&accepted.get()), "{accepted:?} of {cases}");
}

#[test]
fn no_command_breaks_a_session() {
    let line = mutated(include_str!("../data/commands.txt").split_inclusive('\n').collect());
    holds(1500, prop::collection::vec(line, 1..5).prop_map(|lines| lines.concat()), checks::commands);
}

#[test]
fn a_fen_is_refused_or_can_be_played() {
    let fens = include_str!("../data/perft.tsv").lines().skip(1).filter_map(|row| row.split('\t').nth(1));
    holds(1500, mutated(fens.collect()), checks::fen);
}

#[test]
fn a_game_of_pgn_is_refused_or_can_be_written() {
    let file = include_str!("../data/stored/0.3.0/games.pgn");
    let starts: Vec<_> = file.match_indices("[Event ").map(|(start, _)| start).chain([file.len()]).collect();
    holds(1500, mutated(starts.windows(2).map(|game| &file[game[0]..game[1]]).collect()), checks::pgn);
}

#[test]
fn a_variant_file_is_refused_or_can_be_played() {
    let files = [
        include_str!("../data/odd_variants.toml"),
        include_str!("../data/odd_moves.toml"),
        include_str!("../../src/rules/variants/built_in.toml"),
    ];
    holds(1500, mutated(files.iter().flat_map(|file| file.split("\n\n")).collect()), checks::variants);
}
