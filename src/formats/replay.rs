//! Checks a record by playing its game again.

use std::fmt::Display;

use serde::de::DeserializeOwned;

use super::record::{Record, RecordError, RecordLine};
use super::stored_variants::StoredVariants;
use super::{FinishedGame, Forfeit, ForfeitReason, GameResult, Participant, Termination};
use crate::rules::{GameState, Side, Turn, Variant, Variants};

fn refusal(cause: impl Display) -> RecordError {
    RecordError(cause.to_string())
}

impl RecordLine {
    fn setting(&self, pointer: &str) -> Option<usize> {
        self.settings.as_ref()?.pointer(pointer)?.as_u64()?.try_into().ok()
    }

    fn play(&self, variant: &Variant) -> Result<GameState, RecordError> {
        let mut state =
            GameState::from_fen(variant, &self.fen).map_err(|error| refusal(format!("its fen: {error}")))?;
        for (number, text) in (1..).zip(&self.turns) {
            let bad_turn = |error: &dyn Display| refusal(format!("turn {number}: {error}"));
            // A game may stop in the middle of a turn that its opening began.
            let play = if number == self.turns.len() { GameState::play_within_turn } else { GameState::play_turn };
            let turn: Turn = text.parse().map_err(|error| bad_turn(&error))?;
            play(&mut state, &turn).map_err(|error| bad_turn(&error))?;
        }
        Ok(state)
    }

    /// The leading turns that no engine searched. The oldest records have no searches, but tell a random opening's length.
    fn opening_turns(&self) -> usize {
        let unsearched = self.searches.iter().take_while(|search| search.is_none()).count();
        let random = self.setting("/openings/random/turns").filter(|_| self.searches.is_empty());
        self.stand_ins.iter().map(|stand_in| stand_in.turn - 1).fold(random.unwrap_or(unsearched), usize::min)
    }

    fn termination(&self, state: &GameState) -> Result<Termination, RecordError> {
        let side_with = |points| self.points.iter().position(|&own| own == points).and_then(Side::from_index);
        let offender = match &self.forfeit {
            Some(forfeit) => Side::from_index(forfeit.side.wrapping_sub(1)),
            None => side_with(0.0),
        };
        let has_run_out = self.turns.len() >= self.setting("/max_turns").unwrap_or(0);
        let forfeits = ForfeitReason::ALL.map(|reason| Some(Termination::Forfeit(offender?, reason)));
        let others = [Some(Termination::Adjudication(side_with(1.0))), has_run_out.then_some(Termination::MaxTurns)];
        let is_stated = |termination: &Termination| termination.to_string() == self.reason;
        match state.outcome().map(Termination::Rules) {
            Some(ending) if is_stated(&ending) => Ok(ending),
            Some(ending) => Err(refusal(format!("the game ends by {ending}, not by its reason"))),
            None => (forfeits.into_iter().chain(others).flatten().find(is_stated))
                .ok_or_else(|| refusal("the game is not over after its last turn")),
        }
    }

    fn participants(&self, termination: Termination) -> Result<Vec<Participant>, RecordError> {
        let (sides, turns) = (self.sides.len(), 1..=self.turns.len() + 1);
        if self.stand_ins.len() + 2 > sides || !self.stand_ins.iter().all(|stand_in| turns.contains(&stand_in.turn)) {
            return Err(refusal("a stand-in needs a turn of the game, and two other sides that play on"));
        }
        let named = |name: &String| Participant { name: name.clone(), ..Participant::default() };
        let mut participants: Vec<_> = self.sides.iter().map(named).collect();
        let mut charge = |side: usize, reason, detail: &str, stand_in_from| {
            let participant = participants.get_mut(side.wrapping_sub(1)).filter(|found| found.forfeit.is_none());
            let participant = participant
                .ok_or_else(|| refusal(format!("its forfeits must be those of different sides, from 1 to {sides}")))?;
            participant.forfeit = Some(Forfeit { reason, detail: detail.into() });
            participant.stand_in_from = stand_in_from;
            Ok(())
        };
        for stand_in in &self.stand_ins {
            charge(stand_in.side, stand_in.reason, &stand_in.detail, Some(stand_in.turn))?;
        }
        if let Termination::Forfeit(side, reason) = termination {
            charge(side.number(), reason, self.forfeit.as_ref().map_or("", |forfeit| &forfeit.detail), None)?;
        }
        Ok(participants)
    }

    fn check_score(&self, (result, points): (GameResult, Vec<f64>)) -> Result<(), RecordError> {
        if self.result != result.to_string() {
            Err(refusal(format!("the game's result is {result}, not the one recorded")))
        } else if self.points.iter().zip(&points).any(|(stated, due)| (stated - due).abs() >= 0.005) {
            Err(refusal(format!("the game's points are {points:?}, not those recorded")))
        } else {
            Ok(())
        }
    }
}

/// The score that stored records of 0.2 and before have, which never asked whether a side could win.
fn score_without_can_win(game: &FinishedGame) -> (GameResult, Vec<f64>) {
    let sharers = match (game.termination, game.sides_without_forfeit()) {
        (Termination::Adjudication(Some(winner)), sides) if sides.contains(&winner) => vec![winner],
        (Termination::Forfeit(..), sides) => sides,
        _ => return (game.result(), game.points()),
    };
    let points = game.sides().map(|(side, _)| f64::from(sharers.contains(&side)) / sharers.len() as f64).collect();
    (if let [winner] = sharers[..] { GameResult::Win(winner) } else { GameResult::NoWinner }, points)
}

/// Turns the lines of records into games, and keeps the variants that they define.
///
/// ```
/// use nebuta::formats::{Record, RecordLine, Replayer};
/// use nebuta::rules::Variants;
///
/// let line = r#"{"format": 2, "game": 1, "variant": "hexachess", "fen": "Ra1/Pe1,Ri9 1 13,0", "sides": ["a", "b"],
///     "turns": ["a1i9"], "result": "p1win", "reason": "pips", "points": [1, 0]}"#;
/// let record: Record = Replayer::new(Variants::built_in().clone()).replay(RecordLine::parse(line)?)?;
/// assert_eq!(record.game.to_string(), "a (side 1) wins by pips");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Replayer(StoredVariants);

impl Replayer {
    /// `known` serves the records that neither define their variant nor name a built-in one.
    pub fn new(known: Variants) -> Self {
        Self(StoredVariants::new(known))
    }

    /// Fails unless the turns are legal and lead to the result, the reason and the points that the line states.
    pub fn replay<Settings: DeserializeOwned>(&mut self, line: RecordLine) -> Result<Record<Settings>, RecordError> {
        let variant = self.0.get(&line.variant, line.definition.as_deref()).map_err(refusal)?;
        if line.sides.len() != variant.sides() || line.points.len() != variant.sides() {
            return Err(refusal(format!("its sides and points must each have {} items", variant.sides())));
        }
        let state = line.play(variant)?;
        let termination = line.termination(&state)?;
        let participants = line.participants(termination)?;
        let game = FinishedGame::new(state, participants, line.opening_turns(), &line.searches, termination);
        let checked = line.check_score((game.result(), game.points()));
        let is_corrected = checked.is_err();
        checked.or_else(|error| line.check_score(score_without_can_win(&game)).or(Err(error)))?;
        let settings = line.settings.map(serde_json::from_value).transpose();
        let settings = settings.map_err(|error| refusal(format!("its match: {error}")))?;
        Ok(Record { number: line.game, opening: line.opening, game, settings, is_corrected })
    }
}
