//! Hands out a node's moves best first, and generates them only when they are needed.

use arrayvec::ArrayVec;

use super::ordering::Ordering;
use super::ranking::Ranking;
use super::tactics::{Breadth, Tactics};
use crate::rules::{MAX_MOVES, Move, Position};

const KILLER_BONUS: i32 = 8000;
const COUNTER_BONUS: i32 = 4000;

/// What the list holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Start,
    Hint,
    Captures,
    /// It often cuts off, which saves listing the quiet moves.
    Killer,
    Quiets,
    /// The captures that lose the exchange, and the quiet moves that give a piece away.
    Sacrifices,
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
    /// Once it has been handed out.
    killer: Move,
    wanted: Wanted,
    list: Ranking,
    losing_captures: ArrayVec<Move, MAX_MOVES>,
}

impl Picker {
    /// `hint` comes first if it is legal. Among the unlikely moves it does not come at all.
    #[inline]
    pub fn new(hint: Move, wanted: Wanted) -> Self {
        let is_for_rest = matches!(wanted, Wanted::All { breadth: Breadth::Unlikely, .. });
        let stage = if is_for_rest { Stage::Captures } else { Stage::Start };
        Self { stage, hint, killer: Move::NONE, wanted, list: Ranking::default(), losing_captures: ArrayVec::new() }
    }

    /// With no line to go by.
    pub fn of_all(hint: Move, breadth: Breadth) -> Self {
        Self::new(hint, Wanted::All { breadth, killer: Move::NONE, previous: Move::NONE })
    }

    /// No quiet move comes from now on, nor a capture that loses the exchange.
    #[inline]
    pub fn skip_quiets(&mut self) {
        self.wanted = Wanted::Captures { losing_too: false };
        if matches!(self.stage, Stage::Quiets | Stage::Sacrifices) {
            self.list.clear();
        }
    }

    #[inline]
    pub fn next<G: Tactics>(&mut self, game: &G, position: &Position<G>, ordering: &Ordering) -> Option<Move> {
        if self.stage == Stage::Start {
            self.stage = Stage::Hint;
            if self.hint != Move::NONE && game.is_legal(position, self.hint) {
                return Some(self.hint);
            }
        }
        loop {
            match self.list.take_best() {
                None => self.list_next_stage(game, position, ordering)?,
                Some(legal) if legal == self.hint || legal == self.killer && self.stage != Stage::Killer => {}
                Some(legal) if self.stage == Stage::Captures && game.loses_exchange(position, legal) => {
                    self.losing_captures.push(legal);
                }
                legal => return legal,
            }
        }
    }

    /// `None` if no more is wanted.
    fn list_next_stage<G: Tactics>(&mut self, game: &G, position: &Position<G>, ordering: &Ordering) -> Option<()> {
        let history = |quiet, previous| ordering.history(game.move_class(position, quiet), quiet, previous);
        match (self.stage, self.wanted) {
            (Stage::Hint, _) if G::HAS_CAPTURES => {
                self.stage = Stage::Captures;
                self.list.fill(|list| game.for_each_capture(position, |capture, score| list.add(capture, score)));
            }
            (Stage::Captures, Wanted::All { breadth: Breadth::Likely, killer, .. })
                if G::HAS_CAPTURES
                    && killer != Move::NONE
                    && game.is_legal(position, killer)
                    && game.gain(position, killer) == 0 =>
            {
                (self.stage, self.killer) = (Stage::Killer, killer);
                self.list.fill(|list| list.add(killer, 0));
            }
            (Stage::Hint | Stage::Captures | Stage::Killer, Wanted::All { breadth, killer, previous }) => {
                self.stage = Stage::Quiets;
                let counter = ordering.counter(previous);
                self.list.fill(|list| {
                    game.for_each_quiet(
                        position,
                        breadth,
                        #[inline(always)]
                        |quiet, prior| {
                            let bonus = if quiet == killer {
                                KILLER_BONUS
                            } else {
                                COUNTER_BONUS * i32::from(quiet == counter)
                            };
                            list.add(quiet, prior + bonus + history(quiet, previous));
                        },
                    );
                });
            }
            (Stage::Captures, Wanted::Captures { losing_too: true })
            | (Stage::Quiets, Wanted::All { breadth: Breadth::Likely, .. })
                if G::HAS_CAPTURES =>
            {
                let has_quiets = std::mem::replace(&mut self.stage, Stage::Sacrifices) == Stage::Quiets;
                self.list.fill(|list| {
                    if has_quiets {
                        game.for_each_gift(position, |gift| list.add(gift, -1));
                    }
                    self.losing_captures.iter().for_each(|&capture| list.add(capture, game.gain(position, capture)));
                });
            }
            _ => return None,
        }
        Some(())
    }
}
