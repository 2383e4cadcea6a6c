//! The library, through its public items.

mod balance;
mod built_in_table;
mod can_win;
mod checks;
mod draw_rules;
mod fen;
mod legal_turns;
mod levels;
mod movement;
mod parsers;
mod perfect_play;
mod pgn;
mod plain_generator;
mod plain_solver;
mod play;
mod scores;
mod suites;
mod variant_files;
mod vectors;

use nebuta::rules::{GameState, Variant, Variants};

fn variant(name: &str) -> Variant {
    let mut variants = Variants::built_in().clone();
    variants.load("odd_variants.toml", include_str!("../data/odd_variants.toml")).unwrap();
    variants.load("odd_moves.toml", include_str!("../data/odd_moves.toml")).unwrap();
    variants.get(name).unwrap().clone()
}

fn game_at(name: &str, fen: &str) -> GameState {
    GameState::from_fen(&variant(name), fen).unwrap()
}
