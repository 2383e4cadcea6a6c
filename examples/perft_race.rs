//! Times Nebuta's perft beside the `cozy-chess` crate's on chess: one thread, no table, every
//! move made, and the last ply counted in bulk on both sides.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use cozy_chess::Board;
use nebuta::rules::{GameState, Variants};

/// The runs take turns and the best of each counts, because other work only ever slows a run.
const ROUNDS: usize = 5;

fn chess_perft(board: &Board, depth: u8) -> u64 {
    let mut leaves = 0;
    board.generate_moves(|moves| {
        if depth == 1 {
            leaves += moves.len() as u64;
        } else {
            for chess_move in moves {
                let mut next = board.clone();
                next.play_unchecked(chess_move);
                leaves += chess_perft(&next, depth - 1);
            }
        }
        false
    });
    leaves
}

fn main() -> Result<(), Box<dyn Error>> {
    let start = |name| Variants::built_in().get(name).map(GameState::new);
    let (haneto, hexachess) = (start("haneto")?, start("hexachess")?);
    let runs: [(&str, &dyn Fn() -> u128); 3] = [
        ("cozy-chess, depth 6", &|| chess_perft(&black_box(Board::default()), 6).into()),
        ("haneto, depth 8", &|| haneto.perft(8, |_, _| {})),
        ("hexachess, depth 6", &|| hexachess.perft(6, |_, _| {})),
    ];
    let mut speeds = [0.0_f64; 3];
    for _ in 0..ROUNDS {
        for ((_, run), speed) in runs.iter().zip(&mut speeds) {
            let started = Instant::now();
            *speed = speed.max(run() as f64 / started.elapsed().as_secs_f64());
        }
    }
    for ((name, _), speed) in runs.iter().zip(speeds) {
        println!("perft {name:20} {:6.0} M leaves/s {:6.2} x", speed / 1e6, speed / speeds[0]);
    }
    Ok(())
}
