//! Hands out a node's moves best first, and generates them only when they are needed.

use arrayvec::ArrayVec;

use super::ordering::Ordering;
use super::tactics::{Breadth, Tactics};
use crate::rules::{MAX_MOVES, Move, Position};

const KILLER_BONUS: i32 = 8000;
const COUNTER_BONUS: i32 = 4000;
/// Below every quiet move.
const LOSING_CAPTURE: i32 = -32_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Hint,
    ListCaptures,
    Captures,
    Rest,
}

/// Which moves a node wants.
#[derive(Clone, Copy)]
pub(super) enum Wanted {
    /// Those that do not lose the exchange, unless `losing_too`.
    Captures {
        losing_too: bool,
    },
    All {
        breadth: Breadth,
        killer: Move,
        previous: Move,
    },
}

pub(super) struct Picker {
    stage: Stage,
    hint: Move,
    wanted: Wanted,
    /// Each is a score in the high half and a move in the low, so that the largest is the best.
    list: ArrayVec<i32, MAX_MOVES>,
}

fn pack(legal: Move, score: i32) -> i32 {
    score << 16 | i32::from(legal.0)
}

impl Picker {
    /// `hint` comes first if it is legal. Among the unlikely moves it does not come at all.
    #[inline]
    pub fn new(hint: Move, wanted: Wanted) -> Self {
        let is_for_rest = matches!(wanted, Wanted::All { breadth: Breadth::Unlikely, .. });
        Self { stage: if is_for_rest { Stage::Captures } else { Stage::Hint }, hint, wanted, list: ArrayVec::new() }
    }

    /// With no line to go by.
    pub fn of_all(hint: Move, breadth: Breadth) -> Self {
        Self::new(hint, Wanted::All { breadth, killer: Move::NONE, previous: Move::NONE })
    }

    /// No quiet move comes from now on, nor a capture that loses the exchange.
    #[inline]
    pub fn skip_quiets(&mut self) {
        self.wanted = Wanted::Captures { losing_too: false };
        if self.stage == Stage::Rest {
            self.list.clear();
        }
    }

    #[inline]
    fn take_best_above(&mut self, least: i32) -> Option<Move> {
        let best = self.list.iter().copied().max().filter(|best| best >> 16 > least)?;
        let place = self.list.iter().position(|&packed| packed == best)?;
        Some(Move(self.list.swap_remove(place) as u16))
    }

    #[inline]
    pub fn next<G: Tactics>(&mut self, game: &G, position: &Position<G>, ordering: &Ordering) -> Option<Move> {
        let hint = self.hint;
        if self.stage == Stage::Hint {
            self.stage = Stage::ListCaptures;
            if hint != Move::NONE && game.is_legal(position, hint) {
                return Some(hint);
            }
        }
        if self.stage == Stage::ListCaptures {
            self.stage = Stage::Captures;
            game.for_each_capture(position, |capture, score| {
                if capture != hint {
                    self.list.push(pack(capture, score));
                }
            });
        }
        if self.stage == Stage::Captures {
            while let Some(capture) = self.take_best_above(LOSING_CAPTURE) {
                if !game.loses_exchange(position, capture) {
                    return Some(capture);
                }
                self.list.push(pack(capture, LOSING_CAPTURE));
            }
            self.stage = Stage::Rest;
            match self.wanted {
                Wanted::Captures { losing_too: true } => {}
                Wanted::Captures { losing_too: false } => self.list.clear(),
                Wanted::All { breadth, killer, previous } => game.for_each_quiet(position, breadth, |quiet, prior| {
                    let bonus = if quiet == killer {
                        KILLER_BONUS
                    } else {
                        COUNTER_BONUS * i32::from(quiet == ordering.counter(previous))
                    };
                    if quiet != hint {
                        self.list.push(pack(
                            quiet,
                            (prior + bonus + ordering.history(game.move_class(position, quiet), quiet, previous)) / 2,
                        ));
                    }
                }),
            }
        }
        self.take_best_above(i32::MIN)
    }
}
