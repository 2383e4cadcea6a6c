//! Staged generation of whole turns.
//!
//! A jump over four pieces has some 170,000 endings, so turns come in two stages. The *likely* turns are every
//! first action, best first, and of each jump the few relocations that the game's heuristics suggest. After them
//! come *all endings* of every jump. Where a turn is one action, as in Hexachess, the first stage has every turn.

use arrayvec::ArrayVec;

use super::heuristics::{Heuristics, Relocations};
use super::history::HistoryTables;
use super::movepick::{MovePicker, Wanted};
use crate::rules::{Endings, Move, MoveLine, Position, extended};

pub(super) const MAX_BEAM_WIDTH: usize = 64;

/// Gives the move that the transposition table has for a position, or [`Move::NONE`].
pub(super) type TtMoves<'a, G> = &'a dyn Fn(&Position<G>) -> Move;

/// Its methods take the `turn` so far and the `position` to which that has led. They give each turn with the
/// position after it.
pub(crate) struct TurnGenerator<'a, G: Heuristics> {
    game: &'a G,
    history: &'a HistoryTables,
    tt_moves: Option<TtMoves<'a, G>>,
}

impl<'a, G: Heuristics> TurnGenerator<'a, G> {
    pub fn new(game: &'a G, history: &'a HistoryTables) -> Self {
        Self { game, history, tt_moves: None }
    }

    pub(super) fn with_tt_moves(self, tt_moves: Option<TtMoves<'a, G>>) -> Self {
        Self { tt_moves, ..self }
    }

    pub(super) fn tt_move(&self, position: &Position<G>) -> Move {
        self.tt_moves.map_or(Move::NONE, |tt_moves| tt_moves(position))
    }

    /// The turn that the TT moves make, if they make a whole one.
    pub(super) fn tt_turn(&self, turn: &MoveLine, position: &Position<G>) -> Option<(MoveLine, Position<G>)> {
        let tt_move = Some(self.tt_move(position)).filter(|&tt_move| tt_move != Move::NONE)?;
        let (next, turn) = (self.game.try_play(position, tt_move)?, extended(turn, tt_move));
        if self.game.is_mid_turn(&next) { self.tt_turn(&turn, &next) } else { Some((turn, next)) }
    }

    /// The likely next actions, best first. At the start of a turn these are all.
    #[inline]
    pub(super) fn likely_actions<'p>(&self, position: &'p Position<G>) -> MovePicker<'p, G>
    where
        'a: 'p,
    {
        MovePicker::new(self.game, position, self.history, self.tt_move(position), Wanted::all(Relocations::Likely))
    }

    /// The first stage: whether `test` holds of any likely turn.
    pub fn any_likely<E>(
        &self,
        turn: &MoveLine,
        position: &Position<G>,
        test: &mut impl FnMut(&MoveLine, &Position<G>) -> Result<bool, E>,
    ) -> Result<bool, E> {
        for action in &mut self.likely_actions(position) {
            let (turn, next) = (extended(turn, action), self.game.play_unchecked(position, action));
            if if self.game.is_mid_turn(&next) { self.any_likely(&turn, &next, test)? } else { test(&turn, &next)? } {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The second stage, with up to `limit` endings of each jump. The likely ones come again.
    pub fn all_endings(
        &self,
        turn: &MoveLine,
        position: &Position<G>,
        limit: usize,
    ) -> impl Iterator<Item = (MoveLine, Position<G>)> + use<'a, G> {
        let game = self.game;
        let endings = move |(turn, position)| Box::new(Endings::new(game, turn, position).take(limit));
        self.open_turns(turn, position).flat_map(endings)
    }

    /// The unfinished turns from which the second stage starts: each jump, or the relocation that is open.
    pub(super) fn open_turns(
        &self,
        turn: &MoveLine,
        position: &Position<G>,
    ) -> impl Iterator<Item = (MoveLine, Position<G>)> + use<'a, G> {
        let (game, position, is_open) = (self.game, *position, self.game.is_mid_turn(position));
        let mut jumps = game.legal_moves(&position);
        jumps.retain(|legal| turn.is_empty() && legal.is_jump());
        let jumps =
            jumps.into_iter().map(move |jump| (MoveLine::from_iter([jump]), game.play_unchecked(&position, jump)));
        is_open.then(|| (turn.clone(), position)).into_iter().chain(jumps)
    }

    /// A beam search through every relocation of one jump. `judge` gets each turn on the way, whole or not. Of the
    /// unfinished ones that it scores, the best `width` are carried one relocation further.
    pub(super) fn beam_search<S: PartialOrd>(
        &self,
        turn: &MoveLine,
        position: &Position<G>,
        width: usize,
        mut judge: impl FnMut(&MoveLine, &Position<G>) -> Option<S>,
    ) {
        let [mut level, mut next_level] = [&mut ArrayVec::<_, MAX_BEAM_WIDTH>::new(), &mut ArrayVec::new()];
        level.push((judge(turn, position), (turn.clone(), *position)));
        while !level.is_empty() {
            for (_, (turn, position)) in level.drain(..) {
                for action in self.game.legal_moves(&position) {
                    let (turn, next) = (extended(&turn, action), self.game.play_unchecked(&position, action));
                    let score = judge(&turn, &next).filter(|_| self.game.is_mid_turn(&next));
                    keep_if_among_best(next_level, width, score, (turn, next));
                }
            }
            std::mem::swap(&mut level, &mut next_level);
        }
    }

    /// The first stage of one jump, narrowed in the same way: of the likely relocations that go on from any one
    /// unfinished turn, the best `WIDTH` are followed.
    pub(super) fn follow_best<const WIDTH: usize, S: PartialOrd, E>(
        &self,
        turn: &MoveLine,
        position: &Position<G>,
        judge: &mut impl FnMut(&MoveLine, &Position<G>) -> Result<Option<S>, E>,
    ) -> Result<(), E> {
        let mut best = ArrayVec::<_, WIDTH>::new();
        for action in self.game.likely_relocations(position) {
            let (turn, next) = (extended(turn, action), self.game.play_unchecked(position, action));
            let score = judge(&turn, &next)?.filter(|_| self.game.is_mid_turn(&next));
            keep_if_among_best(&mut best, WIDTH, score, (turn, next));
        }
        best.iter().try_for_each(|(_, (turn, next))| self.follow_best::<WIDTH, S, E>(turn, next, judge))
    }
}

/// `best` has up to `width` scored items, the best first.
fn keep_if_among_best<S: PartialOrd, T, const CAPACITY: usize>(
    best: &mut ArrayVec<(Option<S>, T), CAPACITY>,
    width: usize,
    score: Option<S>,
    item: T,
) {
    let (width, rank) = (width.min(CAPACITY), best.partition_point(|(better, _)| *better >= score));
    if score.is_some() && rank < width {
        best.truncate(width - 1);
        best.insert(rank, (score, item));
    }
}
