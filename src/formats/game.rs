//! A finished game: who played it, what they thought of each turn, and how it ended.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Forfeit, ForfeitReason, Points};
use crate::engine::Score;
use crate::rules::{GameState, Outcome, Side, Turn};

/// Whoever played one side.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Participant {
    /// The engine's or the person's name.
    pub name: String,
    /// A side that has forfeited scores nothing.
    pub forfeit: Option<Forfeit>,
    /// If the game went on after the forfeit: the turn, from 1, from which a random mover stood in.
    pub stand_in_from: Option<usize>,
}

/// What an engine said of the turn that it chose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SearchResult {
    /// Its last score that was no bound.
    pub score: Option<Score>,
    /// Its last depth.
    pub depth: Option<u32>,
    /// In milliseconds.
    pub time: u64,
}

/// Who chose a turn. It prints as `opening`, `participant` or `stand-in`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    /// Nobody: the turn belongs to the opening.
    Opening,
    /// The side's participant.
    Participant,
    /// The random mover that took over after the participant's forfeit.
    StandIn,
}

impl fmt::Display for Author {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["opening", "participant", "stand-in"][*self as usize])
    }
}

/// A turn with its annotations.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayedTurn {
    /// The last turn of a game may be open.
    pub turn: Turn,
    /// The side whose turn it was.
    pub side: Side,
    /// Who chose it.
    pub author: Author,
    /// The search behind it, if that is known.
    pub search: Option<SearchResult>,
}

/// How people end a game that the rules have not. It prints as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Decision {
    /// All sides but the winner gave up.
    Resignation,
    /// The sides agreed to share the point.
    Agreement,
    /// A clock ran out.
    Time,
    /// Somebody left, or did not come.
    Abandonment,
    /// Somebody broke a rule.
    Infraction,
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["resignation", "agreement", "time", "abandonment", "infraction"][*self as usize])
    }
}

/// Why a game ended. It prints as the `reason` of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Termination {
    /// The rules ended it.
    Rules(Outcome),
    /// It reached the match's limit on turns.
    MaxTurns,
    /// The engines' scores gave it to this side, or called it a draw.
    Adjudication(Option<Side>),
    /// This side forfeited, and the game did not go on.
    Forfeit(Side, ForfeitReason),
    /// Its PGN states a result. No record ends so.
    Declared(Decision),
}

impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rules(outcome) => outcome.reason.fmt(f),
            Self::MaxTurns => f.write_str("max-turns"),
            Self::Adjudication(_) => f.write_str("adjudication"),
            Self::Forfeit(_, reason) => reason.fmt(f),
            Self::Declared(decision) => decision.fmt(f),
        }
    }
}

/// Who gets the point. It prints as the `result` of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// `p1win` to `p6win`.
    Win(Side),
    /// `draw`.
    Draw,
    /// `none`: a stand-in won, or a forfeit left no single side that could win.
    NoWinner,
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(side) => write!(f, "p{side}win"),
            Self::Draw => f.write_str("draw"),
            Self::NoWinner => f.write_str("none"),
        }
    }
}

/// A game that has ended. It prints as a sentence that says who won and who forfeited.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FinishedGame {
    /// The game after its last turn.
    pub state: GameState,
    /// One for each side.
    pub participants: Vec<Participant>,
    /// The main line, from the first position.
    pub turns: Vec<PlayedTurn>,
    /// The [`result`](Self::result) and the [`points`](Self::points) follow from it, unless a PGN states others.
    pub termination: Termination,
    pub(super) stated_points: Option<Points>,
}

impl FinishedGame {
    /// The first `opening_turns` of `state` were nobody's choice. `searches` are those of its turns, as far as known.
    pub fn new(
        state: GameState,
        participants: Vec<Participant>,
        opening_turns: usize,
        searches: &[Option<SearchResult>],
        termination: Termination,
    ) -> Self {
        let (mut earlier, mut turns) = (state.clone(), Vec::new());
        for (index, turn) in state.turns().into_iter().enumerate().rev() {
            // Taking a turn back shows whose it was.
            let _ = earlier.undo_turns(1);
            let side = earlier.side();
            let author = match participants.get(side.index()).and_then(|participant| participant.stand_in_from) {
                Some(first) if index + 1 >= first => Author::StandIn,
                _ if index < opening_turns => Author::Opening,
                _ => Author::Participant,
            };
            turns.push(PlayedTurn { turn, side, author, search: searches.get(index).copied().flatten() });
        }
        turns.reverse();
        Self { state, participants, turns, termination, stated_points: None }
    }

    /// Each side with its participant.
    pub fn sides(&self) -> impl Iterator<Item = (Side, &Participant)> {
        (0..).map_while(Side::from_index).zip(&self.participants)
    }

    /// Each forfeit, with the side and the participant whose it was.
    pub fn forfeits(&self) -> impl Iterator<Item = (Side, &Participant, &Forfeit)> {
        self.sides().filter_map(|(side, participant)| Some((side, participant, participant.forfeit.as_ref()?)))
    }

    pub(super) fn sides_without_forfeit(&self) -> Vec<Side> {
        self.sides().filter(|(_, participant)| participant.forfeit.is_none()).map(|(side, _)| side).collect()
    }

    /// Those that have neither forfeited nor been eliminated.
    fn sides_left(&self) -> Vec<Side> {
        self.sides_without_forfeit().into_iter().filter(|&side| !self.state.is_eliminated(side)).collect()
    }

    /// A side that has forfeited, or that [cannot win](GameState::can_win), is never the winner.
    pub fn result(&self) -> GameResult {
        if let Some(points) = &self.stated_points {
            let is_shared = points.to_vec().iter().filter(|&&own| own > 0.0).count() > 1;
            return points
                .winner()
                .map_or(if is_shared { GameResult::Draw } else { GameResult::NoWinner }, GameResult::Win);
        }
        let left = self.sides_left();
        let claimant = match self.termination {
            Termination::Rules(Outcome { winner: Some(side), .. }) | Termination::Adjudication(Some(side)) => side,
            Termination::Forfeit(..) if left.len() == 1 => left[0],
            Termination::Forfeit(..) => return GameResult::NoWinner,
            _ => return GameResult::Draw,
        };
        let has_won = self.sides_without_forfeit().contains(&claimant) && self.state.can_win(claimant);
        if has_won { GameResult::Win(claimant) } else { GameResult::NoWinner }
    }

    /// For each side. Without a winner the sides that have not forfeited share the point, and none gets more than
    /// half. An eliminated side shares in a draw and in a stand-in's win, but gains nothing from a game cut short.
    pub fn points(&self) -> Vec<f64> {
        if let Some(points) = &self.stated_points {
            return points.to_vec();
        }
        let (sharers, most) = match self.result() {
            GameResult::Win(side) => (vec![side], 1.0),
            GameResult::NoWinner if self.state.outcome().is_none() => (self.sides_left(), 0.5),
            _ => (self.sides_without_forfeit(), 0.5),
        };
        let share = f64::min(1.0 / sharers.len() as f64, most);
        self.sides().map(|(side, _)| if sharers.contains(&side) { share } else { 0.0 }).collect()
    }
}

impl fmt::Display for FinishedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let who = |side: Side| format!("{} (side {side})", self.participants[side.index()].name);
        let reason = self.termination;
        match (self.result(), self.termination) {
            (GameResult::Win(winner), Termination::Forfeit(side, _)) => {
                write!(f, "{} wins; {} forfeits by {reason}", who(winner), who(side))
            }
            (_, Termination::Forfeit(side, _)) => write!(f, "{} forfeits by {reason}, and nobody wins", who(side)),
            (GameResult::Win(winner), _) => write!(f, "{} wins by {reason}", who(winner)),
            (GameResult::Draw, _) => write!(f, "draw by {reason}"),
            (_, Termination::Rules(_)) => write!(f, "a stand-in wins by {reason}, and the others share the point"),
            (_, Termination::Declared(_)) => write!(f, "nobody wins, by {reason}"),
            _ => write!(f, "nobody wins: the {reason} named a side that could not"),
        }?;
        for (side, participant, Forfeit { reason, .. }) in self.forfeits() {
            if let Some(turn) = participant.stand_in_from {
                write!(
                    f,
                    "; a stand-in has the seat of {} from turn {turn}, after its forfeit by {reason}",
                    who(side)
                )?;
            }
        }
        Ok(())
    }
}
