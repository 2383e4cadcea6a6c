//! A position of a suite, and what is expected there.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use nebuta::formats::Epd;
use nebuta::protocol::Settings;
use nebuta::rules::{GameState, Turn};

pub struct Exercise {
    pub game: GameState,
    best: Vec<Turn>,
    avoided: Vec<Turn>,
}

impl Exercise {
    pub fn new(line: &Epd, settings: &Settings) -> Result<Self> {
        let game = line.set_up()?.game(&settings.variants, &settings.variant)?;
        let mut exercise = Self { game, best: Vec::new(), avoided: Vec::new() };
        exercise.best = exercise.turns(line, "bm").context("bm")?;
        exercise.avoided = exercise.turns(line, "am").context("am")?;
        Ok(exercise)
    }

    fn turns(&self, line: &Epd, code: &str) -> Result<Vec<Turn>> {
        let read = |word: &str| -> Result<Turn> {
            let turn = word.parse()?;
            self.fen_after(&turn).map(|_| turn)
        };
        let Some(words) = line.operands(code) else { return Ok(Vec::new()) };
        ensure!(!words.trim().is_empty(), "it needs a turn");
        words.split_whitespace().map(read).collect()
    }

    /// Fails unless `turn` is exactly the rest of a legal turn.
    pub fn fen_after(&self, turn: &Turn) -> Result<String> {
        let mut game = self.game.clone();
        game.play_turn(turn)?;
        Ok(game.fen())
    }

    /// Whether `turn` is what was expected, if anything was. No turn fails.
    pub fn is_solved_by(&self, turn: Option<&Turn>) -> Option<bool> {
        if self.best.is_empty() && self.avoided.is_empty() {
            return None;
        }
        let Some(Ok(reached)) = turn.map(|turn| self.fen_after(turn)) else { return Some(false) };
        let is_among = |turns: &[Turn]| turns.iter().any(|turn| self.fen_after(turn).is_ok_and(|fen| fen == reached));
        Some((self.best.is_empty() || is_among(&self.best)) && !is_among(&self.avoided))
    }

    /// As its operations say it.
    pub fn expectation(&self) -> String {
        let lists = [("bm", &self.best), ("am", &self.avoided)].into_iter().filter(|(_, turns)| !turns.is_empty());
        lists.map(|(code, turns)| format!("{code} {}", turns.iter().format(" "))).join("; ")
    }
}
