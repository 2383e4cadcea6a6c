//! What both ways of making training games share: the engine as a player, and the rows that result.

use std::io::{self, Write};

use crate::eval::Shares;
use crate::rules::{History, Position, Side};
use crate::search::{Best, Limits, Memory, Options, Signals, Table, Tactics, Task};

/// A longer game has told all that it will.
pub const MOST_TURNS: usize = 100;
/// How often a random turn is played, so that the network also sees what good play avoids.
pub const EXPLORATION: f32 = 0.05;
/// A win counts for a little less with every turn that it is away, so that the engine gets on.
const DISCOUNT: f32 = 0.997;

pub fn discounted(shares: Shares, sides: usize) -> Shares {
    shares.map(|share| DISCOUNT * share + (1.0 - DISCOUNT) / sides as f32)
}

pub struct Row<G: Tactics> {
    pub position: Position<G>,
    /// The side that the shares are judged for, if the network is to know it.
    pub searcher: Option<Side>,
    pub target: Shares,
}

impl<G: Tactics> Row<G> {
    /// The inputs; the searcher's place from the mover's; for each side from the mover's its terms;
    /// then likewise its target.
    pub fn write(&self, game: &G, output: &mut impl Write) -> io::Result<()> {
        let (mover, sides, terms) =
            (game.side_to_move(&self.position).index(), game.sides(), game.terms(&self.position));
        let mut from_mover = (0..sides).map(|turn| (mover + turn) % sides);
        output.write_all(&game.inputs(&self.position).map(u64::to_le_bytes).concat())?;
        output.write_all(&[self.searcher.map_or(0, |side| (side.index() + sides - mover) % sides) as u8])?;
        from_mover.clone().try_for_each(|side| output.write_all(&terms[side].map(|term| term as u8)))?;
        from_mover.try_for_each(|side| output.write_all(&self.target[side].to_le_bytes()))
    }
}

pub struct Player<G> {
    pub game: G,
    pub random: fastrand::Rng,
    nodes: u64,
    memory: Memory,
}

impl<G: Tactics> Player<G> {
    pub fn new(game: &G, nodes: u64, seed: u64) -> Self {
        let memory = Memory::new(Table::new(1).unwrap_or_else(Table::smallest));
        Self { game: game.clone(), random: fastrand::Rng::with_seed(seed), nodes, memory }
    }

    pub fn play_random_turn(&mut self, history: &mut History<G>) {
        while let Some(legal) = self.random.choice(self.game.legal_moves(&history.position)) {
            history.push(legal);
            if !history.is_mid_turn() {
                break;
            }
        }
    }

    pub fn random_opening(&mut self) -> History<G> {
        let mut history = History::new(self.game.clone(), self.game.start());
        let rounds = if G::HAS_CAPTURES { 3 } else { self.random.choice([2, 4, 16]).unwrap_or(2) };
        for _ in 0..self.random.usize(1..=rounds * usize::from(self.game.definition().players)) {
            self.play_random_turn(&mut history);
        }
        history
    }

    pub fn search(&mut self, history: &History<G>) -> Best {
        let task = Task::new(history, Vec::new(), Limits::with_nodes(self.nodes), Options::default());
        task.run(&mut self.memory, &Signals::default(), &mut |_| {})
    }

    pub fn play(&self, history: &mut History<G>, best: &Best) {
        for &action in best.turn.iter() {
            history.push(self.game.judge(&history.position, action).expect("the search's turn is legal"));
        }
    }
}
