//! The root moves: whole turns that a search chooses between.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::eval::Shares;
use crate::rules::{Move, MoveLine, Position, successors};
use crate::search::heuristics::{Heuristics, RootWidth};
use crate::search::threads::ThreadData;
use crate::search::value::{Depth, Value};

#[derive(Clone)]
pub(in crate::search) struct Proof {
    /// The side's turns until its win or, negated, its loss.
    pub mate: i32,
    /// The moves after the turn, to the end of the game.
    pub pv: Vec<Move>,
}

#[derive(Clone)]
pub(in crate::search) struct RootMove<G: Heuristics> {
    pub turn: MoveLine,
    /// Where it leads.
    pub position: Position<G>,
    pub score: Value,
    /// Every side's share of the point, from a search that tells the rivals apart.
    pub shares: Option<Shares>,
    /// The moves that the search expects after the turn.
    pub pv: Vec<Move>,
    pub proof: Option<Proof>,
}

/// The score of a turn with no search. An unfinished one is judged as if it ended at `position`.
fn static_score<G: Heuristics>(thread: &mut ThreadData<'_, G>, position: &Position<G>) -> Value {
    let (game, request) = (thread.game, thread.request);
    let (is_whole, ended) = (!game.is_mid_turn(position), game.with_turn_ended(position));
    match game.winner(&ended) {
        Some(winner) if winner == request.side || is_whole => Value::win_in(1).negated_unless(winner == request.side),
        None if is_whole && request.draws.is_draw(&ended) => Value::DRAW,
        None if is_whole && request.skill.max_depth > 0 && game.winning_turn(&ended).is_some() => {
            Value::win_in(2).negated_unless(game.side_to_move(&ended) == request.side)
        }
        _ => thread.evaluate(&ended),
    }
}

impl<G: Heuristics> RootMove<G> {
    pub fn new(turn: MoveLine, position: Position<G>, score: Value) -> Self {
        Self { turn, position, score, shares: None, pv: Vec::new(), proof: None }
    }

    /// With its static score.
    pub fn evaluated(thread: &mut ThreadData<'_, G>, turn: MoveLine, position: Position<G>) -> Self {
        let score = static_score(thread, &position);
        let proof = (score == Value::win_in(1)).then_some(Proof { mate: 1, pv: Vec::new() });
        Self { proof, ..Self::new(turn, position, score) }
    }

    pub fn last_action(&self) -> Move {
        self.turn.last().copied().unwrap_or(Move::NONE)
    }

    pub fn is_proven_win(&self) -> bool {
        self.proof.as_ref().is_some_and(|proof| proof.mate > 0)
    }

    /// Takes in the prover's `pv`, which begins with this turn.
    pub(super) fn set_proof(&mut self, mate: i32, pv: &[MoveLine]) {
        if mate > 0 {
            self.score = Value::win_in(pv.len() as Depth);
        }
        self.proof = Some(Proof { mate, pv: pv[1..].iter().flatten().copied().collect() });
    }
}

pub(in crate::search) fn sort_by_score<G: Heuristics>(moves: &mut [RootMove<G>]) {
    moves.sort_by_key(|root_move| Reverse((root_move.is_proven_win(), root_move.score)));
}

/// Puts `root_move` at `rank`, in place of any other turn to its position.
pub(super) fn insert<G: Heuristics>(moves: &mut Vec<RootMove<G>>, rank: usize, root_move: RootMove<G>) {
    moves.retain(|known| known.position.key != root_move.position.key);
    moves.insert(rank.min(moves.len()), root_move);
}

/// The best endings of one jump that do not lead to a position in `seen`.
fn best_endings<G: Heuristics>(
    thread: &mut ThreadData<'_, G>,
    (turn, position): (MoveLine, Position<G>),
    width: RootWidth,
    seen: &HashSet<u64>,
) -> Vec<RootMove<G>> {
    let (game, turns, prunes) = (thread.game, thread.turn_generator(), thread.request.prunes);
    let (mut endings, mut reached) = (Vec::new(), HashSet::new());
    let mut judge = |turn: &MoveLine, next: &Position<G>| {
        if seen.contains(&next.key) || !reached.insert(next.key) {
            return None;
        }
        if game.is_mid_turn(next) {
            return Some(static_score(thread, next));
        }
        endings.push(RootMove::evaluated(thread, turn.clone(), *next));
        None
    };
    if !prunes {
        turns.all_endings(&turn, &position, usize::MAX).for_each(|(turn, end)| _ = judge(&turn, &end));
        return endings;
    }
    turns.beam_search(&turn, &position, width.beam, judge);
    sort_by_score(&mut endings);
    endings.truncate(width.endings);
    endings
}

/// Every first action, and the best endings of each jump; by static score, and no two to the same position. It
/// takes no nodes, so there is an answer under any limit.
pub(super) fn generate<G: Heuristics>(thread: &mut ThreadData<'_, G>, width: RootWidth) -> Vec<RootMove<G>> {
    let (game, multi_pv) = (thread.game, thread.request.options.multi_pv);
    let width = RootWidth { beam: width.beam.max(multi_pv), endings: width.endings.max(multi_pv) };
    let (mut moves, mut seen, mut starts) = (Vec::new(), HashSet::new(), Vec::new());
    for (begun, position) in thread.request.search_moves() {
        // A win comes first, so that no other way to its position can crowd it out.
        if let Some(win) = game.winning_turn(&position).filter(|_| !game.is_whole_turn(begun, &position)) {
            let (turn, end) = (begun.iter().chain(&win).copied().collect(), game.play_all(&position, &win));
            moves.extend(seen.insert(end.key).then(|| RootMove::evaluated(thread, turn, end)));
        }
        if begun.is_empty() && !game.is_mid_turn(&position) {
            starts.extend(successors(game, MoveLine::new(), position));
        } else {
            starts.push((begun.clone(), position));
        }
    }
    for (turn, position) in starts {
        if game.is_mid_turn(&position) {
            let endings = best_endings(thread, (turn, position), width, &seen);
            seen.extend(endings.iter().map(|ending| ending.position.key));
            moves.extend(endings);
        } else if seen.insert(position.key) {
            moves.push(RootMove::evaluated(thread, turn, position));
        }
    }
    sort_by_score(&mut moves);
    moves
}
