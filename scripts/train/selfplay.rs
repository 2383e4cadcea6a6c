//! Plays the engine against itself, and writes positions with what they turned out to be worth.
//!
//! Usage: selfplay WEIGHTS-FOLDER VARIANT POSITIONS NODES SEED [CARELESSNESS] > FILE
//!
//! With CARELESSNESS it plays sparring partners, who that often play without looking.
//!
//! It is built from the library's own source, so that nothing is exported for training's sake.
#![allow(dead_code, unused_imports, reason = "training needs only a part of the library")]

#[path = "../../src/eval/mod.rs"]
mod eval;
#[path = "../../src/hex/mod.rs"]
mod hex;
#[path = "../../src/rules/mod.rs"]
mod rules;
#[path = "../../src/search/mod.rs"]
mod search;
#[path = "../../src/text/mod.rs"]
mod text;

mod equals;
mod player;
mod rival;
mod sparring;

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use equals::Equals;
use eval::Weights;
use player::Row;
use rules::{Game, GameState, Haneto, Variants, with_history};
use search::Tactics;
use sparring::Sparring;

fn generate<G: Tactics>(
    game: &G,
    folder: &Path,
    positions: usize,
    mut play_game: impl FnMut() -> Vec<Row<G>>,
) -> Result<(), Box<dyn Error>> {
    let file = folder.join(game.definition().game_name());
    let (network, general) =
        (std::fs::read(file.with_extension("net"))?, std::fs::read_to_string(file.with_extension("txt"))?);
    G::weights().get_or_init(|| Weights::new(network.leak(), &general));
    let mut output = BufWriter::new(io::stdout().lock());
    // The search finds a win in one turn by itself, and never asks what it is worth.
    let rows =
        std::iter::repeat_with(&mut play_game).flatten().filter(|row| game.winning_turn(&row.position).is_none());
    rows.take(positions).try_for_each(|row| row.write(game, &mut output))?;
    Ok(output.flush()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, folder, variant, positions, nodes, seed, carelessness @ ..] = &std::env::args().collect::<Vec<_>>()[..]
    else {
        return Err("usage: selfplay WEIGHTS-FOLDER VARIANT POSITIONS NODES SEED [CARELESSNESS]".into());
    };
    let (folder, variant) = (Path::new(folder), Variants::built_in().get(variant)?);
    let (positions, nodes, seed) = (positions.parse()?, nodes.parse()?, seed.parse()?);
    if let [carelessness] = carelessness {
        let game = Haneto::of(variant).ok_or("only Haneto has sparring partners")?;
        let mut sparring = Sparring::new(&game, nodes, carelessness.parse()?, seed);
        let done = generate(&game, folder, positions, || sparring.play_game());
        eprintln!("{}", sparring.tally);
        return done;
    }
    with_history!(&GameState::new(variant).history, history => {
        let mut equals = Equals::new(&history.game, nodes, seed);
        generate(&history.game, folder, positions, || equals.play_game())
    })
}
