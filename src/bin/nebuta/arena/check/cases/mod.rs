//! Positions that are aimed at each rule, on both sides of its edge, in any variant.
//!
//! The files here know where a rule's edges lie, and nothing more: every action is played by the library, which
//! also gives every answer. A case that a variant does not allow is left out.

mod case;
mod generator;
mod geometry;
mod playout;

mod blockade;
mod centre;
mod drops;
mod games;
mod hexachess;
mod jumps;
mod quiet;
mod repetition;
mod routes;

use nebuta::protocol::Win;
use nebuta::rules::{GameState, Variant};

pub use case::{Answers, Case};
use generator::Generator;

/// One pass over all the rules. Each round fills the rest of the board differently.
fn round(generator: &mut Generator<'_>) -> Vec<Case> {
    if let Win::Pips { pips_to_win, .. } = generator.board.win {
        hexachess::generate(generator, pips_to_win);
    } else {
        jumps::generate(generator);
        drops::generate(generator);
        blockade::generate(generator);
        centre::generate(generator);
    }
    repetition::generate(generator);
    // These two vary the cases that there are so far.
    quiet::generate(generator);
    games::generate(generator);
    generator.take_cases()
}

/// Positions at the start of a turn in which the mover has as few actions as the variant allows.
pub fn cramped_positions(variant: &Variant) -> Vec<GameState> {
    let mut generator = Generator::new(variant, 0);
    if generator.is_haneto() {
        blockade::generate(&mut generator);
    } else {
        hexachess::passes(&mut generator);
    }
    generator.take_cases().into_iter().filter(|case| case.moves.is_empty()).map(|case| case.end).collect()
}

/// One round of cases, or `count` cases. With one seed, fewer cases are the first of more.
pub fn cases(variant: &Variant, seed: u64, count: Option<usize>) -> impl Iterator<Item = Case> {
    let mut generator = Generator::new(variant, seed);
    let first = round(&mut generator);
    let count = count.unwrap_or(first.len());
    first.into_iter().chain(std::iter::repeat_with(move || round(&mut generator)).flatten()).take(count)
}
