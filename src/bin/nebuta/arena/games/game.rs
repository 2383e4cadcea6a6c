//! One game in play.

use std::fmt::Write;

use nebuta::formats::{FinishedGame, Forfeit, Participant, SearchResult, Termination};
use nebuta::rules::{GameState, Side};

use super::adjudication::{Adjudication, Streaks};
use crate::arena::engines::{Clock, EngineConfig, UciEngine, position_command, take_turn};
use crate::arena::rng::{Rng, fingerprint};

pub struct Seat<'a> {
    pub config: &'a EngineConfig,
    /// Without it a stand-in plays at random.
    pub engine: Option<UciEngine>,
    is_ready: bool,
    streaks: Streaks,
}

impl<'a> Seat<'a> {
    pub fn new(config: &'a EngineConfig, engine: Option<UciEngine>) -> Self {
        Self { config, engine, is_ready: false, streaks: Streaks::default() }
    }
}

pub struct Game<'a> {
    state: GameState,
    pub seats: Vec<Seat<'a>>,
    /// An item for each turn that has ended.
    pub searches: Vec<Option<SearchResult>>,
    clocks: Vec<Clock>,
    /// The command grows with the game; writing it anew for each turn would cost most of the runner's time.
    position: String,
    /// Seeded by the position in which it is first needed, so that a game that repeats does so to its end.
    rng: Option<Rng>,
}

impl<'a> Game<'a> {
    pub fn new(state: GameState, seats: Vec<Seat<'a>>) -> Self {
        Self {
            searches: vec![None; state.turns().len().saturating_sub(state.is_mid_turn().into())],
            clocks: seats.iter().map(|seat| Clock::new(seat.config.limit)).collect(),
            position: position_command(&state),
            rng: None,
            state,
            seats,
        }
    }

    /// The sides that have neither forfeited nor been eliminated.
    fn sides_left(&self) -> impl Iterator<Item = (Side, Streaks)> + Clone {
        let sides = (0..).map_while(Side::from_index).zip(&self.seats);
        let left = sides.filter(|(side, seat)| seat.engine.is_some() && !self.state.is_eliminated(*side));
        left.map(|(side, seat)| (side, seat.streaks))
    }

    /// Plays to the end. After a forfeit a stand-in takes the seat, as long as two sides are left.
    pub fn play_out(&mut self, max_turns: usize, rules: &Adjudication) -> FinishedGame {
        let named = |seat: &Seat<'_>| Participant { name: seat.config.name.clone(), ..Participant::default() };
        let (mut participants, opening_turns) = (self.seats.iter().map(named).collect::<Vec<_>>(), self.searches.len());
        let termination = loop {
            let (side, forfeit) = match self.play(max_turns, rules) {
                Ok(termination) => break termination,
                Err(forfeited) => forfeited,
            };
            let offender = &mut participants[side.index()];
            let reason = offender.forfeit.insert(forfeit).reason;
            if self.sides_left().count() < 2 {
                break Termination::Forfeit(side, reason);
            }
            offender.stand_in_from = Some(self.searches.len() + 1);
        };
        FinishedGame::new(self.state.clone(), participants, opening_turns, &self.searches, termination)
    }

    /// Plays to the end, or to the first forfeit. Then that side's engine is gone, and the game can go on without it.
    pub fn play(&mut self, max_turns: usize, rules: &Adjudication) -> Result<Termination, (Side, Forfeit)> {
        self.play_turns(max_turns, rules).map_err(|(side, forfeit)| match self.seats[side.index()].engine.take() {
            Some(offender) => (side, offender.kill_after(forfeit)),
            None => (side, forfeit),
        })
    }

    fn play_turns(&mut self, max_turns: usize, rules: &Adjudication) -> Result<Termination, (Side, Forfeit)> {
        for (side, seat) in (0..).map_while(Side::from_index).zip(&mut self.seats).filter(|(_, seat)| !seat.is_ready) {
            seat.engine.iter_mut().try_for_each(UciEngine::new_game).map_err(|forfeit| (side, forfeit))?;
            seat.is_ready = true;
        }
        loop {
            let ending = self.state.outcome().map(Termination::Rules);
            let ending = ending.or((self.searches.len() >= max_turns).then_some(Termination::MaxTurns));
            if let Some(termination) = ending.or_else(|| rules.ruling(&self.state, self.sides_left())) {
                return Ok(termination);
            }
            let side = self.state.side();
            self.play_turn(side, rules).map_err(|forfeit| (side, forfeit))?;
        }
    }

    fn play_turn(&mut self, side: Side, rules: &Adjudication) -> Result<(), Forfeit> {
        let Seat { config, engine, streaks, .. } = &mut self.seats[side.index()];
        let (turn, search) = if let Some(engine) = engine {
            let (turn, search) = take_turn((config, engine), &mut self.clocks, &mut self.state, &self.position)?;
            rules.count(streaks, search.score);
            (turn, Some(search))
        } else {
            let rng = self.rng.get_or_insert_with(|| Rng(fingerprint([self.state.fen()])));
            (rng.play_turn(&mut self.state).unwrap_or_default(), None)
        };
        if self.state.quiet_count() == 0 {
            self.seats.iter_mut().for_each(|seat| seat.streaks.even = 0);
        }
        // Writing to a `String` cannot fail.
        let _ = write!(self.position, " {turn}");
        self.searches.push(search);
        Ok(())
    }
}
