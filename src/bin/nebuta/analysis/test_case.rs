//! A position of a suite, and what is expected there.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use nebuta::formats::Epd;
use nebuta::protocol::Settings;
use nebuta::rules::{GameState, Turn};

pub struct TestCase {
    pub game: GameState,
    best_moves: Vec<Turn>,
    avoid_moves: Vec<Turn>,
    /// Each depth with its count, the shallowest first.
    pub perft_counts: Vec<(u8, u128)>,
}

/// Fails unless `turn` is exactly the rest of a legal turn.
pub fn fen_after(game: &GameState, turn: &Turn) -> Result<String> {
    let mut game = game.clone();
    game.play_turn(turn)?;
    Ok(game.fen())
}

fn legal_turns(line: &Epd, opcode: &str, game: &GameState) -> Result<Vec<Turn>> {
    let read = |word: &str| -> Result<Turn> {
        let turn = word.parse()?;
        fen_after(game, &turn).map(|_| turn)
    };
    let Some(words) = line.operands(opcode) else { return Ok(Vec::new()) };
    ensure!(!words.trim().is_empty(), "it needs a turn");
    words.split_whitespace().map(read).collect()
}

impl TestCase {
    pub fn new(line: &Epd, settings: &Settings) -> Result<Self> {
        let game = line.set_up()?.game(&settings.variants, &settings.variant)?;
        Ok(Self {
            best_moves: legal_turns(line, "bm", &game).context("bm")?,
            avoid_moves: legal_turns(line, "am", &game).context("am")?,
            perft_counts: line.perft_counts()?,
            game,
        })
    }

    fn expects_turn(&self) -> bool {
        !self.best_moves.is_empty() || !self.avoid_moves.is_empty()
    }

    pub fn expects_anything(&self) -> bool {
        self.expects_turn() || !self.perft_counts.is_empty()
    }

    /// A perft suite can test a move generator that has no search yet.
    pub fn needs_search(&self) -> bool {
        self.game.outcome().is_none() && (self.expects_turn() || self.perft_counts.is_empty())
    }

    /// Why `turn` is not what was expected. Turns that reach the same position count as one.
    pub fn objection_to(&self, turn: &Turn) -> Option<String> {
        let reached = fen_after(&self.game, turn).ok();
        let is_among = |turns: &[Turn]| turns.iter().any(|turn| fen_after(&self.game, turn).ok() == reached);
        if (self.best_moves.is_empty() || is_among(&self.best_moves)) && !is_among(&self.avoid_moves) {
            return None;
        }
        let lists = [("bm", &self.best_moves), ("am", &self.avoid_moves)];
        let given = lists.iter().filter(|(_, turns)| !turns.is_empty());
        let expected = given.map(|(opcode, turns)| format!("{opcode} {}", turns.iter().format(" "))).join("; ");
        Some(format!("the engine chose {turn}, against {expected}"))
    }
}
