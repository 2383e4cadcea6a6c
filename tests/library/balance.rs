//! The figures of `scripts/balance.sh` are the same in its data file, in the manual and in `outlook`.

use std::collections::HashMap;

use nebuta::rules::Variants;
use serde::Deserialize;

#[derive(Deserialize)]
struct Balance {
    nodes: u32,
    games: u32,
    wins: Vec<u32>,
    draws: u32,
    repetitions: u32,
    shortest_turns: u32,
    median_turns: u32,
    longest_turns: u32,
}

fn data() -> HashMap<String, Balance> {
    toml::from_str(include_str!("../../src/rules/variants/balance.toml")).unwrap()
}

#[test]
fn the_manuals_table_has_the_figures_of_the_data_file() {
    let (_, section) = include_str!("../../docs/performance.md").split_once("\n## Balance\n").unwrap();
    let rows = section.lines().skip_while(|line| !line.starts_with("| `")).take_while(|line| !line.is_empty());
    let figures = |row: &str| {
        let (name, cells) = row["| `".len()..].split_once('`').unwrap();
        (name.to_owned(), cells.replace([',', '%'], "").split(' ').filter_map(|word| word.parse().ok()).collect())
    };
    let expected = data().into_iter().map(|(name, it)| {
        let wins = if it.wins.iter().all(|&wins| wins == 0) { &[] } else { &it.wins[..] };
        let turns = [it.shortest_turns, it.median_turns, it.longest_turns];
        (name, [&[it.nodes, it.games], wins, &[it.draws, it.repetitions], &turns].concat())
    });
    assert_eq!(rows.map(figures).collect::<HashMap<_, Vec<u32>>>(), expected.collect());
}

#[test]
fn each_built_in_variant_has_the_outlook_of_the_data_file() {
    let data = data();
    for variant in Variants::built_in().iter() {
        let (outlook, balance) = (variant.outlook().unwrap(), &data[variant.name()]);
        assert_eq!((outlook.turns, outlook.draws), (balance.median_turns, balance.draws), "{}", variant.name());
    }
}
