//! The positions of one game so far, and the draws that follow from them.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::Arc;

use super::{Action, ActionError, Move, MoveLine, Obstacle, Outcome, Position, Rules, Turn};

pub(super) const MAX_ACTIONS: usize = 500_000;

/// Which lists of actions a command takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extent {
    Any,
    /// Within the present turn.
    PartOfTurn,
    RestOfTurn,
    OpenRelocation,
}

/// A position's key is a hash already.
#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.0 = self.0 << 8 | u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}

/// How often each key has stood at the start of a turn. A clone costs nothing until one of the two changes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Occurrences(Arc<HashMap<u64, u32, BuildHasherDefault<KeyHasher>>>);

impl Occurrences {
    pub fn times(&self, key: u64) -> u32 {
        self.0.get(&key).copied().unwrap_or(0)
    }

    /// Gives the new count.
    fn add(&mut self, key: u64) -> u32 {
        let count = Arc::make_mut(&mut self.0).entry(key).or_default();
        *count += 1;
        *count
    }

    fn remove(&mut self, key: u64) {
        if let Entry::Occupied(mut count) = Arc::make_mut(&mut self.0).entry(key) {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct History<G: Rules> {
    pub game: G,
    pub position: Position<G>,
    /// Each earlier position, with the move that was played in it. Clones share them until one changes.
    steps: Arc<Vec<(Position<G>, Move)>>,
    /// The present position is included.
    occurrences: Occurrences,
    /// How often the present position has stood; 0 within a turn.
    times: u32,
}

impl<G: Rules> History<G> {
    pub fn new(game: G, position: Position<G>) -> Self {
        let mut occurrences = Occurrences::default();
        let times = if game.is_mid_turn(&position) { 0 } else { occurrences.add(position.key) };
        Self { game, position, steps: Arc::default(), occurrences, times }
    }

    pub fn first_position(&self) -> &Position<G> {
        self.steps.first().map_or(&self.position, |(position, _)| position)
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
        &self.occurrences
    }

    /// The positions that can come again, the latest first, with how often each has stood. With no quiet limit
    /// they may be all of a long game's.
    pub fn repeatable(&self) -> impl Iterator<Item = (&Position<G>, u32)> {
        let positions = self.steps.iter().map(|(position, _)| position).chain([&self.position]).rev();
        let turn_starts = positions.filter(|position| !self.game.is_mid_turn(position));
        turn_starts
            .take(self.position.quiet as usize + 1)
            .map(|position| (position, self.occurrences.times(position.key)))
    }

    pub fn push(&mut self, legal: Move) {
        let before = self.position;
        self.position = self.game.play_unchecked(&before, legal);
        self.times = if self.is_mid_turn() { 0 } else { self.occurrences.add(self.position.key) };
        Arc::make_mut(&mut self.steps).push((before, legal));
    }

    /// Takes back actions until `length` are left.
    pub(super) fn truncate(&mut self, length: usize) {
        for (before, _) in Arc::make_mut(&mut self.steps).drain(length..).rev() {
            self.occurrences.remove(self.position.key);
            self.position = before;
        }
        self.times = self.occurrences.times(self.position.key);
    }

    pub(super) fn len(&self) -> usize {
        self.steps.len()
    }

    /// Where each turn begins in the list of actions, the latest first.
    pub(super) fn turn_starts(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).rev().filter(|&step| step == 0 || !self.game.is_mid_turn(&self.steps[step].0))
    }

    /// The turns, the latest first. It may be open.
    pub(super) fn turns_backwards(&self) -> impl Iterator<Item = Turn> {
        let mut end = self.len();
        self.turn_starts().map(move |start| {
            let steps = &self.steps[start..std::mem::replace(&mut end, start)];
            steps.iter().map(|&(_, played)| self.game.action(played)).collect()
        })
    }

    /// The moves that `actions` are, if the present turn can go on with them. It plays none.
    pub fn judge_start_of_turn(&mut self, actions: &[Action]) -> Result<MoveLine, ActionError> {
        let length = self.len();
        self.play(actions, Extent::PartOfTurn)?;
        let moves = self.steps[length..].iter().map(|&(_, played)| played).collect();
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
