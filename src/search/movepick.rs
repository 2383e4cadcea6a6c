//! Staged move generation: hands out a node's moves best first, and generates them only when they are needed.

use arrayvec::ArrayVec;

use super::heuristics::{Heuristics, Relocations};
use super::history::HistoryTables;
use super::scored_moves::ScoredMoves;
use crate::rules::{MAX_MOVES, Move, Position};

const KILLER_BONUS: i32 = 8000;

/// What the list holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Start,
    TtMove,
    GoodCaptures,
    Killer,
    Quiets,
    /// The captures that fail SEE, and the bad quiets.
    BadMoves,
}

/// Which moves a node wants.
#[derive(Clone, Copy)]
pub(super) enum Wanted {
    GoodCaptures,
    AllCaptures,
    All { relocations: Relocations, killer: Move, previous: Move },
}

impl Wanted {
    /// All moves, where there is no line of play to order them by.
    pub fn all(relocations: Relocations) -> Self {
        Self::All { relocations, killer: Move::NONE, previous: Move::NONE }
    }
}

pub(super) struct MovePicker<'a, G: Heuristics> {
    game: &'a G,
    position: &'a Position<G>,
    history: &'a HistoryTables,
    stage: Stage,
    wanted: Wanted,
    tt_move: Move,
    /// Once it has been handed out.
    killer: Move,
    list: ScoredMoves,
    bad_captures: ArrayVec<Move, MAX_MOVES>,
}

impl<'a, G: Heuristics> MovePicker<'a, G> {
    /// `tt_move` comes first if it is legal. Among the unlikely relocations it does not come at all.
    #[inline]
    pub fn new(
        game: &'a G,
        position: &'a Position<G>,
        history: &'a HistoryTables,
        tt_move: Move,
        wanted: Wanted,
    ) -> Self {
        let is_for_rest = matches!(wanted, Wanted::All { relocations: Relocations::Unlikely, .. });
        Self {
            game,
            position,
            history,
            stage: if is_for_rest { Stage::GoodCaptures } else { Stage::Start },
            wanted,
            tt_move,
            killer: Move::NONE,
            list: ScoredMoves::default(),
            bad_captures: ArrayVec::new(),
        }
    }

    /// From now on only good captures come.
    #[inline]
    pub fn skip_quiets(&mut self) {
        self.wanted = Wanted::GoodCaptures;
        if matches!(self.stage, Stage::Quiets | Stage::BadMoves) {
            self.list.clear();
        }
    }

    /// `None` if no more is wanted.
    fn generate_next_stage(&mut self) -> Option<()> {
        let (game, position) = (self.game, self.position);
        match (self.stage, self.wanted) {
            (Stage::TtMove, _) if G::HAS_CAPTURES => {
                self.stage = Stage::GoodCaptures;
                self.list.fill(|list| game.for_each_capture(position, |capture, score| list.add(capture, score)));
            }
            (Stage::GoodCaptures, Wanted::All { relocations: Relocations::Likely, killer, .. })
                if G::ALPHA_BETA.has_killer_stage
                    && killer != Move::NONE
                    && game.is_legal(position, killer)
                    && game.is_quiet(position, killer) =>
            {
                (self.stage, self.killer) = (Stage::Killer, killer);
                self.list.fill(|list| list.add(killer, 0));
            }
            (Stage::TtMove | Stage::GoodCaptures | Stage::Killer, Wanted::All { relocations, killer, previous }) => {
                self.stage = Stage::Quiets;
                self.generate_quiets(relocations, killer, previous);
            }
            (Stage::GoodCaptures, Wanted::AllCaptures)
            | (Stage::Quiets, Wanted::All { relocations: Relocations::Likely, .. })
                if G::HAS_CAPTURES =>
            {
                let has_quiets = std::mem::replace(&mut self.stage, Stage::BadMoves) == Stage::Quiets;
                self.list.fill(|list| {
                    if has_quiets {
                        game.for_each_bad_quiet(position, |quiet| list.add(quiet, -1));
                    }
                    for &capture in &self.bad_captures {
                        list.add(capture, game.captured_value(position, capture));
                    }
                });
            }
            _ => return None,
        }
        Some(())
    }

    #[inline(always)]
    fn generate_quiets(&mut self, relocations: Relocations, killer: Move, previous: Move) {
        let (game, position, history) = (self.game, self.position, self.history);
        self.list.fill(|list| {
            game.for_each_quiet(
                position,
                relocations,
                #[inline(always)]
                |quiet, prior| {
                    let bonus = KILLER_BONUS * i32::from(quiet == killer);
                    list.add(
                        quiet,
                        prior + bonus + history.score(game.history_class(position, quiet), quiet, previous),
                    );
                },
            );
        });
    }
}

impl<G: Heuristics> Iterator for MovePicker<'_, G> {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        if self.stage == Stage::Start {
            self.stage = Stage::TtMove;
            if self.tt_move != Move::NONE && self.game.is_legal(self.position, self.tt_move) {
                return Some(self.tt_move);
            }
        }
        loop {
            match self.list.pick_best() {
                None => self.generate_next_stage()?,
                Some(legal) if legal == self.tt_move || legal == self.killer && self.stage != Stage::Killer => {}
                Some(legal) if self.stage == Stage::GoodCaptures && !self.game.see(self.position, legal) => {
                    self.bad_captures.push(legal);
                }
                legal => return legal,
            }
        }
    }
}
