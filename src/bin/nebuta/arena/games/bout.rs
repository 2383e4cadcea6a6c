//! One game in play.

use std::fmt::Write;

use nebuta::engine::Score;
use nebuta::rules::GameState;

use super::adjudication::{Adjudication, Ruling};
use super::record::SearchNote;
use crate::arena::dice::{Dice, fingerprint};
use crate::arena::engines::{Clock, Contestant, Entrant, Fault, position_command, take_turn};

pub struct Occupant<'a> {
    pub entrant: &'a Entrant,
    /// Without it a stand-in plays at random.
    pub contestant: Option<Contestant>,
    is_ready: bool,
    scores: Vec<Option<Score>>,
}

impl<'a> Occupant<'a> {
    pub fn new(entrant: &'a Entrant, contestant: Option<Contestant>) -> Self {
        Self { entrant, contestant, is_ready: false, scores: Vec::new() }
    }
}

pub struct Bout<'a> {
    pub game: GameState,
    pub seats: Vec<Occupant<'a>>,
    /// An item for each turn that has ended.
    pub searches: Vec<Option<SearchNote>>,
    clocks: Vec<Clock>,
    /// The line grows with the game; writing it anew for each turn would cost most of the runner's time.
    position: String,
    /// Seeded by the position in which it is first needed, so that a game that repeats does so to its end.
    dice: Option<Dice>,
}

impl<'a> Bout<'a> {
    pub fn new(game: GameState, seats: Vec<Occupant<'a>>) -> Self {
        Self {
            searches: vec![None; game.turns().len().saturating_sub(game.is_mid_turn().into())],
            clocks: seats.iter().map(|seat| Clock::new(seat.entrant.limit)).collect(),
            position: position_command(&game),
            dice: None,
            game,
            seats,
        }
    }

    /// Plays until the game is over, has `max_turns` or is adjudicated. An error is a side's forfeit:
    /// its engine is gone, and the game can go on without it.
    pub fn play(&mut self, max_turns: usize, rules: &Adjudication) -> Result<Option<Ruling>, (usize, Fault)> {
        self.play_until_fault(max_turns, rules).map_err(|(side, fault)| match self.seats[side].contestant.take() {
            Some(offender) => (side, offender.expel(fault)),
            None => (side, fault),
        })
    }

    fn play_until_fault(&mut self, max_turns: usize, rules: &Adjudication) -> Result<Option<Ruling>, (usize, Fault)> {
        for (side, seat) in self.seats.iter_mut().enumerate().filter(|(_, seat)| !seat.is_ready) {
            seat.contestant.iter_mut().try_for_each(Contestant::new_game).map_err(|fault| (side, fault))?;
            seat.is_ready = true;
        }
        while self.searches.len() < max_turns && self.game.outcome().is_none() {
            let playing = self.seats.iter().enumerate().filter(|(_, seat)| seat.contestant.is_some());
            let scores = playing.map(|(side, seat)| (side, &seat.scores[..]));
            if let Some(ruling) = rules.ruling(self.searches.len() / self.seats.len(), scores) {
                return Ok(Some(ruling));
            }
            let side = self.game.side().index();
            self.play_turn(side).map_err(|fault| (side, fault))?;
        }
        Ok(None)
    }

    fn play_turn(&mut self, side: usize) -> Result<(), Fault> {
        let Occupant { entrant, contestant, scores, .. } = &mut self.seats[side];
        let (turn, search) = if let Some(contestant) = contestant {
            let played = take_turn((entrant, contestant), &mut self.clocks, &mut self.game, &self.position)?;
            let search = SearchNote::of(&played);
            scores.push(played.score);
            (played.turn, Some(search))
        } else {
            let dice = self.dice.get_or_insert_with(|| Dice(fingerprint([self.game.fen()])));
            (dice.play_turn(&mut self.game).unwrap_or_default(), None)
        };
        // Writing to a `String` cannot fail.
        let _ = write!(self.position, " {turn}");
        self.searches.push(search);
        Ok(())
    }
}
