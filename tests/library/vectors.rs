//! Counts and games from other programs.

use nebuta::rules::{GameState, Turn, Variants};

use crate::game_at;

fn rows(table: &str) -> Vec<Vec<&str>> {
    table.lines().filter(|line| !line.starts_with('#')).map(|line| line.split('\t').collect()).collect()
}

#[test]
fn every_perft_count_is_met() {
    let rows = rows(include_str!("../data/perft.tsv"));
    assert_eq!(rows.len(), 70);
    for row in &rows {
        let game = game_at(row[0], row[1]);
        assert_eq!((game.fen().as_str(), game.perft(0, |_, _| {})), (row[1], 1));
        for (depth, count) in (1..).zip(row[2].split(' ')) {
            assert_eq!(game.perft(depth, |_, _| {}).to_string(), count, "depth {depth} of {row:?}");
        }
    }
    for variant in Variants::built_in().iter() {
        assert_eq!(rows.iter().find(|row| row[0] == variant.name()).unwrap()[1], GameState::new(variant).fen());
    }
}

#[test]
fn every_game_ends_as_recorded() {
    let rows = rows(include_str!("../data/games.tsv"));
    assert!(rows.len() > 80);
    for row in rows {
        let [_, variant, first, turns, last, result, legal] = row[..] else { panic!("{row:?}") };
        let mut game = game_at(variant, first);
        for turn in turns.split(' ') {
            game.play_turn(&turn.parse::<Turn>().unwrap()).unwrap();
            assert_eq!(game.last_turn().unwrap().to_string(), turn);
        }
        let found = game.outcome().map_or("none".into(), |outcome| outcome.to_string());
        assert_eq!((&*game.fen(), &*found, &*game.legal_actions().len().to_string()), (last, result, legal), "{row:?}");
    }
}
