//! Prints `suites/haneto-exact.epd` from a table: `cargo run --release --example exact_suite TABLE`.

use std::error::Error;

use nebuta::rules::GameState;
use nebuta::tables::{Table, Value};

/// Of each length, at most so many wins and half as many defences.
const PROBLEMS: usize = 10;
const SAMPLE: u64 = 600;
/// A position with more right turns is no problem.
const MAX_ANSWERS: usize = 6;

/// The turns that keep the position's win, or its draw.
fn answers(table: &Table, game: &GameState, is_kept: fn(Value) -> bool) -> Result<Vec<String>, Box<dyn Error>> {
    let mut answers = Vec::new();
    for turn in game.legal_turns() {
        let mut next = game.clone();
        next.play_turn(&turn)?;
        if table.value(&next)?.is_some_and(|value| is_kept(value.a_turn_earlier())) {
            answers.push(turn.to_string());
        }
        if answers.len() > MAX_ANSWERS {
            return Ok(Vec::new());
        }
    }
    Ok(answers)
}

fn main() -> Result<(), Box<dyn Error>> {
    let table = Table::open(std::env::args_os().nth(1).ok_or("name a table")?.as_ref())?;
    let mut wins = table.sample(&|value| if matches!(value, Value::Win(2..)) { SAMPLE } else { 0 });
    wins.sort_by_key(|(value, _)| value.turns());
    println!(
        "# Exact positions for `nebuta analyse`, printed by examples/exact_suite.rs. A length counts both players' turns."
    );
    println!(
        "# In a win, bm has every turn that wins. In a defence the rival threatens such a win, and bm has every turn that draws."
    );
    println!(
        "# For the board's puzzles, c0 is win or defence, and c1 counts the winner's turns in the win that is found or stopped."
    );
    let mut number = 0;
    for same_length in wins.chunk_by(|a, b| a.0 == b.0) {
        for (is_defence, most) in [(false, PROBLEMS), (true, PROBLEMS / 2)] {
            let mut printed = 0;
            for (value, fen) in same_length {
                let (pieces, mover) = fen.split_once(' ').ok_or("a FEN has five fields")?;
                let fen = format!("{pieces} {} -", if mover.starts_with('1') == is_defence { 2 } else { 1 });
                let game = GameState::from_fen(table.variant(), &fen)?;
                if printed == most || is_defence && table.value(&game)? != Some(Value::Draw) {
                    continue;
                }
                let is_kept: fn(Value) -> bool =
                    if is_defence { |value| value == Value::Draw } else { |value| value > Value::Draw };
                let (answers, name) = (answers(&table, &game, is_kept)?.join(" "), table.variant().name());
                if !answers.is_empty() {
                    (number, printed) = (number + 1, printed + 1);
                    let (kind, words) = if is_defence { ("defence", "defence against ") } else { ("win", "") };
                    let turns = value.turns().ok_or("a win has a length")?.div_ceil(2);
                    print!("variant {name} fen {fen} ; bm {answers} ; id \"exact {number}: {words}{value}\"");
                    println!(" ; c0 \"{kind}\" ; c1 \"{turns}\"");
                }
            }
        }
    }
    Ok(())
}
