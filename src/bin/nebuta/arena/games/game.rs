//! One game in play.

use std::fmt::Write;

use nebuta::engine::Score;
use nebuta::formats::Forfeit;
use nebuta::rules::GameState;

use super::adjudication::{Adjudication, Ruling};
use super::record::SearchNote;
use crate::arena::engines::{Clock, EngineConfig, UciEngine, position_command, take_turn};
use crate::arena::rng::{Rng, fingerprint};

pub struct Seat<'a> {
    pub config: &'a EngineConfig,
    /// Without it a stand-in plays at random.
    pub engine: Option<UciEngine>,
    is_ready: bool,
    scores: Vec<Option<Score>>,
}

impl<'a> Seat<'a> {
    pub fn new(config: &'a EngineConfig, engine: Option<UciEngine>) -> Self {
        Self { config, engine, is_ready: false, scores: Vec::new() }
    }
}

pub struct Game<'a> {
    pub game: GameState,
    pub seats: Vec<Seat<'a>>,
    /// An item for each turn that has ended.
    pub searches: Vec<Option<SearchNote>>,
    clocks: Vec<Clock>,
    /// The line grows with the game; writing it anew for each turn would cost most of the runner's time.
    position: String,
    /// Seeded by the position in which it is first needed, so that a game that repeats does so to its end.
    rng: Option<Rng>,
}

impl<'a> Game<'a> {
    pub fn new(game: GameState, seats: Vec<Seat<'a>>) -> Self {
        Self {
            searches: vec![None; game.turns().len().saturating_sub(game.is_mid_turn().into())],
            clocks: seats.iter().map(|seat| Clock::new(seat.config.limit)).collect(),
            position: position_command(&game),
            rng: None,
            game,
            seats,
        }
    }

    /// Plays until the game is over, has `max_turns` or is adjudicated. An error is a side's forfeit:
    /// its engine is gone, and the game can go on without it.
    pub fn play(&mut self, max_turns: usize, rules: &Adjudication) -> Result<Option<Ruling>, (usize, Forfeit)> {
        self.play_until_forfeit(max_turns, rules).map_err(|(side, forfeit)| match self.seats[side].engine.take() {
            Some(offender) => (side, offender.kill_after(forfeit)),
            None => (side, forfeit),
        })
    }

    fn play_until_forfeit(
        &mut self,
        max_turns: usize,
        rules: &Adjudication,
    ) -> Result<Option<Ruling>, (usize, Forfeit)> {
        for (side, seat) in self.seats.iter_mut().enumerate().filter(|(_, seat)| !seat.is_ready) {
            seat.engine.iter_mut().try_for_each(UciEngine::new_game).map_err(|forfeit| (side, forfeit))?;
            seat.is_ready = true;
        }
        while self.searches.len() < max_turns && self.game.outcome().is_none() {
            let playing = self.seats.iter().enumerate().filter(|(_, seat)| seat.engine.is_some());
            let scores = playing.map(|(side, seat)| (side, &seat.scores[..]));
            if let Some(ruling) = rules.ruling(self.searches.len() / self.seats.len(), scores) {
                return Ok(Some(ruling));
            }
            let side = self.game.side().index();
            self.play_turn(side).map_err(|forfeit| (side, forfeit))?;
        }
        Ok(None)
    }

    fn play_turn(&mut self, side: usize) -> Result<(), Forfeit> {
        let Seat { config, engine, scores, .. } = &mut self.seats[side];
        let (turn, search) = if let Some(engine) = engine {
            let played = take_turn((config, engine), &mut self.clocks, &mut self.game, &self.position)?;
            let search = SearchNote::of(&played);
            scores.push(played.score);
            (played.turn, Some(search))
        } else {
            let rng = self.rng.get_or_insert_with(|| Rng(fingerprint([self.game.fen()])));
            (rng.play_turn(&mut self.game).unwrap_or_default(), None)
        };
        // Writing to a `String` cannot fail.
        let _ = write!(self.position, " {turn}");
        self.searches.push(search);
        Ok(())
    }
}
