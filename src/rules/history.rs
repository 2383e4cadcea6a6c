//! The positions of one game so far, and the draws that follow from them.

use std::sync::Arc;

use super::{Action, ActionError, Move, MoveLine, Obstacle, Occurrences, Outcome, Position, Rules, Turn};

pub(super) const MAX_ACTIONS: usize = 500_000;
/// A position is kept after every so many actions. Those between are played again when they are needed.
const KEPT_EVERY: usize = 16;
/// Lists that grew from nothing would be moved many times in a short game.
const ROOM: usize = 128;

/// Which lists of actions a command takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extent {
    Any,
    /// Within the present turn.
    PartOfTurn,
    RestOfTurn,
    OpenRelocation,
}

#[derive(Clone, Copy, Debug)]
struct Step {
    played: Move,
    ends_turn: bool,
}

#[derive(Clone, Debug)]
struct Past<G: Rules> {
    steps: Vec<Step>,
    kept: Vec<Position<G>>,
    /// The present position is included.
    occurrences: Occurrences,
}

#[derive(Clone, Debug)]
pub(crate) struct History<G: Rules> {
    pub game: G,
    pub position: Position<G>,
    /// Clones share it until one changes.
    past: Arc<Past<G>>,
    /// How often the present position has stood; 0 within a turn.
    times: u32,
}

impl<G: Rules> History<G> {
    pub fn new(game: G, position: Position<G>) -> Self {
        let mut occurrences = Occurrences::default();
        let times = if game.is_mid_turn(&position) { 0 } else { occurrences.push(position.key, position.quiet) };
        Self { game, position, past: Arc::new(Past { steps: Vec::new(), kept: vec![position], occurrences }), times }
    }

    pub fn first_position(&self) -> &Position<G> {
        &self.past.kept[0]
    }

    /// The position after `length` actions.
    fn position_after(&self, length: usize) -> Position<G> {
        let steps = self.past.steps[length - length % KEPT_EVERY..length].iter();
        steps.fold(self.past.kept[length / KEPT_EVERY], |position, step| {
            self.game.play_unchecked(&position, step.played)
        })
    }

    pub fn is_mid_turn(&self) -> bool {
        self.game.is_mid_turn(&self.position)
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let winner = self.game.winner(&self.position);
        let reason = match winner {
            Some(_) => self.game.win_reason(&self.position),
            None if self.is_mid_turn() => return None,
            None => self.game.definition().draws.draw(self.times, self.position.quiet)?,
        };
        Some(Outcome { winner, reason })
    }

    pub fn occurrences(&self) -> &Occurrences {
        &self.past.occurrences
    }

    /// The positions that can come again, the latest first, with how often each has stood. With no quiet limit
    /// they may be all of a long game's.
    pub fn repeatable(&self) -> impl Iterator<Item = (Position<G>, u32)> {
        let lengths = [self.len()].into_iter().chain(self.turn_starts());
        let positions = lengths.map(|length| self.position_after(length));
        positions
            .filter(|position| !self.game.is_mid_turn(position))
            .take(self.position.quiet as usize + 1)
            .map(|position| (position, self.occurrences().times(position.key)))
    }

    pub fn push(&mut self, legal: Move) {
        let (past, position) = (Arc::make_mut(&mut self.past), self.game.play_unchecked(&self.position, legal));
        let ends_turn = !self.game.is_mid_turn(&position);
        if past.steps.len() == past.steps.capacity() {
            past.steps.reserve(ROOM);
            past.kept.reserve(ROOM / KEPT_EVERY);
            past.occurrences.reserve(ROOM);
        }
        self.position = position;
        self.times = if ends_turn { past.occurrences.push(position.key, position.quiet) } else { 0 };
        past.steps.push(Step { played: legal, ends_turn });
        if past.steps.len().is_multiple_of(KEPT_EVERY) {
            past.kept.push(position);
        }
    }

    /// Takes back actions until `length` are left.
    pub(super) fn truncate(&mut self, length: usize) {
        self.position = self.position_after(length);
        let past = Arc::make_mut(&mut self.past);
        let turns = past.steps.drain(length..).filter(|step| step.ends_turn).count();
        past.kept.truncate(length / KEPT_EVERY + 1);
        past.occurrences.take_back(turns, self.position.quiet);
        self.times = past.occurrences.times(self.position.key);
    }

    pub(super) fn len(&self) -> usize {
        self.past.steps.len()
    }

    /// Where each turn begins in the list of actions, the latest first.
    pub(super) fn turn_starts(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).rev().filter(|&step| step == 0 || self.past.steps[step - 1].ends_turn)
    }

    /// The turns, the latest first. It may be open.
    pub(super) fn turns_backwards(&self) -> impl Iterator<Item = Turn> {
        let mut end = self.len();
        self.turn_starts().map(move |start| {
            let steps = &self.past.steps[start..std::mem::replace(&mut end, start)];
            steps.iter().map(|step| self.game.action(step.played)).collect()
        })
    }

    /// The moves that `actions` are, if the present turn can go on with them. It plays none.
    pub fn judge_start_of_turn(&mut self, actions: &[Action]) -> Result<MoveLine, ActionError> {
        let length = self.len();
        self.play(actions, Extent::PartOfTurn)?;
        let moves = self.past.steps[length..].iter().map(|step| step.played).collect();
        self.truncate(length);
        Ok(moves)
    }

    /// Plays all of `actions`, or none.
    pub(super) fn play(&mut self, actions: &[Action], extent: Extent) -> Result<(), ActionError> {
        let length = self.len();
        self.play_until_refused(actions, extent).inspect_err(|_| self.truncate(length))
    }

    fn play_until_refused(&mut self, actions: &[Action], extent: Extent) -> Result<(), ActionError> {
        let mut done_is_spare = false;
        for (place, &action) in (1..).zip(actions) {
            if std::mem::take(&mut done_is_spare) && action == Action::Done {
                continue;
            }
            let was_mid_turn = self.is_mid_turn();
            let judged = match extent {
                _ if self.outcome().is_some() => Err(Obstacle::GameOver),
                _ if self.len() >= MAX_ACTIONS => Err(Obstacle::GameFull(MAX_ACTIONS)),
                _ if extent != Extent::Any && !was_mid_turn && place > 1 => Err(Obstacle::TurnEnded),
                Extent::OpenRelocation if !was_mid_turn => Err(Obstacle::NoRelocation),
                _ => self.game.judge(&self.position, action),
            };
            self.push(judged.map_err(|obstacle| ActionError { place, action, obstacle })?);
            done_is_spare = was_mid_turn && !self.is_mid_turn() && action != Action::Done;
        }
        match actions.last() {
            Some(&action) if extent == Extent::RestOfTurn && self.is_mid_turn() => {
                Err(ActionError { place: actions.len(), action, obstacle: Obstacle::TurnUnfinished })
            }
            None if extent == Extent::RestOfTurn => {
                Err(ActionError { place: 1, action: Action::Pass, obstacle: Obstacle::EmptyTurn })
            }
            _ => Ok(()),
        }
    }
}
