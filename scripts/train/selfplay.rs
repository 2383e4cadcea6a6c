//! Plays the engine against itself, and writes positions with what they turned out to be worth.
//!
//! Usage: selfplay WEIGHTS-FOLDER VARIANT POSITIONS NODES SEED > FILE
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

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use eval::{Shares, WORTH_OF_ODDS, Weights};
use rules::{GameState, History, Position, Variant, Variants, with_history};
use search::{Best, Limits, Memory, Options, Score, Signals, Table, Tactics, Task};

/// A longer game has told all that it will.
const MOST_TURNS: usize = 100;
/// How often a random turn is played, so that the network also sees what good play avoids.
const EXPLORATION: f32 = 0.05;
/// What a target keeps of the later ones, against the search's own score: the λ of TD(λ).
const TRACE: f32 = 0.7;
/// When every Haneto player is alone and careful nobody wins, and the network would learn that
/// nothing matters. So this part of them play and judge eagerly, by the general evaluation.
const EAGER_SIDES: f32 = 0.4;
const EAGER_NODES: u64 = 80;
/// A win counts for a little less with every turn that it is away, so that the engine gets on.
const DISCOUNT: f32 = 0.997;

struct Sample<G: Tactics> {
    position: Position<G>,
    /// The mover's share, by the search.
    share: f32,
    was_explored: bool,
}

struct SelfPlay<G: Tactics> {
    game: G,
    /// The same rules in a form that the network does not know, and the memory of its searches.
    eager: Option<(G, Memory)>,
    nodes: u64,
    random: fastrand::Rng,
    memory: Memory,
}

fn search<G: Tactics>(history: &History<G>, nodes: u64, memory: &mut Memory) -> Best {
    Task::new(history, Vec::new(), Limits::with_nodes(nodes), Options::default()).run(
        memory,
        &Signals::default(),
        &mut |_| {},
    )
}

/// A leader always has one cell of the centre, so this twin has the variant's own rules.
fn eager_twin<G: Tactics>(variant: &Variant) -> Option<G> {
    let mut variants = Variants::built_in().clone();
    variants.load("twin", &format!("[twin]\nbase = '{}'\ncentre_to_win = 1", variant.name())).ok()?;
    G::of(variants.get("twin").ok()?).filter(|_| variant.sides() > 2 && variant.sides() == variant.players())
}

impl<G: Tactics> SelfPlay<G> {
    fn play_random_turn(&mut self, history: &mut History<G>) {
        while let Some(legal) = self.random.choice(self.game.legal_moves(&history.position)) {
            history.push(legal);
            if !history.is_mid_turn() {
                break;
            }
        }
    }

    fn share_of(&self, score: Score) -> f32 {
        match score {
            Score::Mate(turns) => f32::from(turns > 0),
            Score::Cp(worth) => {
                1.0 / (1.0 + (self.game.sides() - 1) as f32 * (-worth as f32 / WORTH_OF_ODDS).min(50.0).exp())
            }
        }
    }

    /// The positions of one game, and the shares at its end.
    fn play(&mut self) -> (Vec<Sample<G>>, Shares) {
        let (mut history, mut samples) = (History::new(self.game.clone(), self.game.start()), Vec::new());
        let rounds = if G::HAS_CAPTURES { 3 } else { self.random.choice([2, 4, 16]).unwrap_or(2) };
        for _ in 0..self.random.usize(1..=rounds * usize::from(self.game.definition().players)) {
            self.play_random_turn(&mut history);
        }
        let is_eager = Shares::default().map(|_| self.random.f32() < EAGER_SIDES);
        while history.outcome().is_none() && samples.len() < MOST_TURNS {
            let eager = self.eager.as_mut().filter(|_| is_eager[self.game.side_to_move(&history.position).index()]);
            let best = match eager {
                Some((game, memory)) => search(&History::new(game.clone(), history.position), EAGER_NODES, memory),
                None => search(&history, self.nodes, &mut self.memory),
            };
            let was_explored = self.random.f32() < EXPLORATION && best.score != Score::Mate(1);
            samples.push(Sample { position: history.position, share: self.share_of(best.score), was_explored });
            if was_explored {
                self.play_random_turn(&mut history);
            } else {
                for &action in best.turn.iter() {
                    history.push(self.game.judge(&history.position, action).expect("the search's turn is legal"));
                }
            }
        }
        let end = match self.game.winner(&history.position) {
            Some(winner) => std::array::from_fn(|side| f32::from(side == winner.index())),
            None => eval::Evaluator::new(&self.game).shares(&history.position),
        };
        (samples, end)
    }

    /// A row is the inputs, then for each side from the mover's its terms, then likewise its target.
    fn write_game(&mut self, output: &mut impl Write) -> io::Result<usize> {
        let ((samples, mut target), sides, mut rows) = (self.play(), self.game.sides(), 0);
        for Sample { position, share, was_explored } in samples.into_iter().rev() {
            let mover = self.game.side_to_move(&position).index();
            // What followed a random turn says nothing about the position before it.
            let trace = if was_explored { 0.0 } else { TRACE };
            let own = trace * target[mover] + (1.0 - trace) * share;
            let rivals = target[..sides].iter().sum::<f32>() - target[mover];
            for (side, target) in target[..sides].iter_mut().enumerate() {
                let mixed = if side == mover {
                    own
                } else {
                    (1.0 - own) * (*target + 1e-4) / (rivals + 1e-4 * (sides - 1) as f32)
                };
                *target = DISCOUNT * mixed + (1.0 - DISCOUNT) / sides as f32;
            }
            // The search finds a win in one turn by itself, and never asks what it is worth.
            if self.game.winning_turn(&position).is_none() {
                let (terms, from_mover) = (self.game.terms(&position), (0..sides).map(|turn| (mover + turn) % sides));
                output.write_all(&self.game.inputs(&position).map(u64::to_le_bytes).concat())?;
                from_mover.clone().try_for_each(|side| output.write_all(&terms[side].map(|term| term as u8)))?;
                from_mover.clone().try_for_each(|side| output.write_all(&target[side].to_le_bytes()))?;
                rows += 1;
            }
        }
        Ok(rows)
    }
}

fn generate<G: Tactics>(
    game: &G,
    variant: &Variant,
    folder: &Path,
    positions: usize,
    nodes: u64,
    seed: u64,
) -> Result<(), Box<dyn Error>> {
    let file = folder.join(game.definition().game_name());
    let (network, general) =
        (std::fs::read(file.with_extension("net"))?, std::fs::read_to_string(file.with_extension("txt"))?);
    G::weights().get_or_init(|| Weights::new(network.leak(), &general));
    let memory = || Memory::new(Table::new(1).unwrap_or_else(Table::smallest));
    let eager = eager_twin(variant).map(|twin| (twin, memory()));
    let mut self_play =
        SelfPlay { game: game.clone(), eager, nodes, random: fastrand::Rng::with_seed(seed), memory: memory() };
    let (mut output, mut rows) = (BufWriter::new(io::stdout().lock()), 0);
    while rows < positions {
        rows += self_play.write_game(&mut output)?;
    }
    Ok(output.flush()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, folder, variant, positions, nodes, seed] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: selfplay WEIGHTS-FOLDER VARIANT POSITIONS NODES SEED".into());
    };
    let variant = Variants::built_in().get(variant)?;
    with_history!(&GameState::new(variant).history, history => {
        generate(&history.game, variant, Path::new(folder), positions.parse()?, nodes.parse()?, seed.parse()?)
    })
}
