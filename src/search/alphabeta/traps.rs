//! Chooses, among the turns that a tablebase calls drawn, the one after which the rival is likeliest to go wrong.
//!
//! The usual search finds the turns that put the rival under pressure. The tablebase then tells how many of the rival's
//! replies lose, and a turn with more such replies gets a bonus.

use std::collections::HashMap;

use super::transposition::TranspositionTable;
use super::{iterate, scout};
use crate::eval::share_of_cp;
use crate::rules::{MoveLine, Position};
use crate::search::heuristics::Heuristics;
use crate::search::root::{Root, RootMove};
use crate::search::threads::ThreadData;
use crate::search::time::Stopped;
use crate::search::value::{Depth, Value};
use crate::tablebase::{Prober, Value as Exact};

/// The appeal of a reply that loses at once, and the least that any has.
const MIN_APPEAL: f32 = 0.05;
/// What a turn would gain if the rival were sure to go wrong after it.
const TRAP_BONUS: f32 = 300.0;
/// So much of the prober's work takes as long as a node of the search, and counts as one.
const WORK_PER_NODE: u64 = 64;
/// Depth finds more than error rates do. So the search has its first nodes to itself, and rates get one in eight of the rest.
const NODES_BEFORE_RATES: u64 = 4000;
const NODES_PER_NODE_FOR_RATES: u64 = 8;

/// The share of the point that the reply which leads to `end` seems to give, and whether it loses.
fn appeal<G: Heuristics>(
    thread: &mut ThreadData<'_, G>,
    tablebase: &Prober,
    end: &Position<G>,
) -> Result<(f32, bool), Stopped> {
    let (work, value) = (tablebase.work(), tablebase.probe(end).ok_or(Stopped)?);
    (0..=(tablebase.work() - work) / WORK_PER_NODE).try_for_each(|_| thread.time.count_node())?;
    Ok(match value {
        Exact::Win(0 | 1) => (MIN_APPEAL, true),
        value => (share_of_cp(-thread.evaluate(end).0, 2).max(MIN_APPEAL), value > Exact::Draw),
    })
}

/// The chance that the rival, to move in `position`, chooses a reply that loses, if it chooses in proportion to their
/// appeal. A first action counts once, however many endings it has, and only the likely ones are looked at.
fn error_rate<G: Heuristics>(
    thread: &mut ThreadData<'_, G>,
    tablebase: &Prober,
    position: &Position<G>,
) -> Result<f32, Stopped> {
    let (game, turns) = (thread.game, thread.turn_generator());
    let (mut total, mut losing) = (0.0, 0.0);
    for action in turns.likely_actions(position) {
        let (next, mut replies) = (game.play_unchecked(position, action), Vec::new());
        let mut note = |_: &MoveLine, end: &Position<G>| {
            appeal(thread, tablebase, end).map(|reply| replies.push(reply)).map(|()| false)
        };
        if game.is_mid_turn(&next) {
            turns.any_likely(&MoveLine::new(), &next, &mut note)?
        } else {
            note(&MoveLine::new(), &next)?
        };
        for &(appeal, loses) in &replies {
            let weight = appeal / replies.len() as f32;
            total += weight;
            losing += if loses { weight } else { 0.0 };
        }
    }
    Ok(losing / total)
}

struct Traps<'t, 'a, G: Heuristics> {
    thread: &'t mut ThreadData<'a, G>,
    tt: TranspositionTable<'t>,
    tablebase: &'a Prober,
    /// In the search's order, with its scores. A turn is probed only when it comes to the front, so some may lose.
    candidates: Vec<RootMove<G>>,
    /// The turns that are known to draw, by the keys that they lead to, with their error rates once those are known.
    draws: HashMap<u64, Option<f32>>,
    nodes_for_rates: u64,
}

impl<G: Heuristics> Traps<'_, '_, G> {
    /// Drops the candidates at `rank` that lose, until one draws. Returns whether it has dropped any.
    fn drop_losers(&mut self, rank: usize) -> bool {
        let count = self.candidates.len();
        while let Some(RootMove { position, .. }) = self.candidates.get(rank)
            && !self.draws.contains_key(&position.key)
        {
            if self.tablebase.probe(position) == Some(Exact::Draw) {
                self.draws.insert(position.key, None);
            } else {
                self.candidates.remove(rank);
            }
        }
        self.candidates.len() < count
    }

    /// One iteration. However it ends, the first candidate draws.
    fn search(&mut self, lines: usize, depth: Depth) -> Result<(), Stopped> {
        loop {
            let lines = lines.min(self.candidates.len());
            let searched = iterate(self.thread, self.tt, &mut self.candidates, lines, depth);
            if !self.drop_losers(0) || searched.is_err() {
                return searched;
            }
        }
    }

    fn rate_at(&self, rank: usize) -> Option<f32> {
        *self.draws.get(&self.candidates[rank].position.key)?
    }

    /// Finds the error rates of the first candidates that have none, as far as their part of the nodes goes.
    fn rate_candidates(&mut self) -> Result<(), Stopped> {
        let mut rank = 0;
        while NODES_BEFORE_RATES + NODES_PER_NODE_FOR_RATES * self.nodes_for_rates <= self.thread.time.nodes() {
            self.drop_losers(rank);
            let Some(&RootMove { position, .. }) = self.candidates.get(rank) else { break };
            if self.rate_at(rank).is_none() {
                let nodes = self.thread.time.nodes();
                self.draws.insert(position.key, Some(error_rate(self.thread, self.tablebase, &position)?));
                self.nodes_for_rates += self.thread.time.nodes() - nodes;
            }
            rank += 1;
        }
        Ok(())
    }

    /// The rank of the best candidate: that with the highest error rate if its bonus makes up for its score, or else 0.
    fn best_rank(&mut self, depth: Depth) -> Result<usize, Stopped> {
        self.rate_candidates()?;
        let Some(first_rate) = self.rate_at(0) else { return Ok(0) };
        let bonus = |rank| self.rate_at(rank).map_or(0, |rate| (TRAP_BONUS * (rate - first_rate)) as i32);
        let best = (0..self.candidates.len()).rev().map(|rank| (rank, bonus(rank))).max_by_key(|&(_, bonus)| bonus);
        let Some((rank, bonus @ 1..)) = best else { return Ok(0) };
        let alpha = (self.candidates[0].score - bonus).max(-Value::INFINITE);
        Ok(if scout(self.thread, self.tt, &mut self.candidates[rank], depth, alpha)? { rank } else { 0 })
    }

    /// The candidate at `rank`, with its exact score, and with as much of its PV as keeps the draw.
    fn line(&self, rank: usize) -> RootMove<G> {
        let (game, mut line) = (self.thread.game, RootMove { score: Value::DRAW, ..self.candidates[rank].clone() });
        let (mut position, mut drawn) = (line.position, 0);
        for (count, &legal) in (1..).zip(&line.pv) {
            let Some(next) = game.try_play(&position, legal) else { break };
            position = next;
            if !game.is_mid_turn(&position) {
                if self.tablebase.probe(&position) != Some(Exact::Draw) {
                    break;
                }
                drawn = count;
            }
        }
        line.pv.truncate(drawn);
        line
    }

    /// The `best` candidate, the rest of them if there are more `lines` than one, and then the `others`.
    fn root_moves(&self, best: usize, lines: usize, others: &[RootMove<G>]) -> Vec<RootMove<G>> {
        let rest = (0..self.candidates.len()).filter(|&rank| rank != best && lines > 1);
        [best].into_iter().chain(rest).map(|rank| self.line(rank)).chain(others.iter().cloned()).collect()
    }
}

/// Orders the first root moves, of which so many are known `draws`, until a limit ends the search.
pub(super) fn choose<'a, G: Heuristics>(
    thread: &mut ThreadData<'a, G>,
    tt: TranspositionTable<'_>,
    root: &mut Root<'a, G>,
    draws: usize,
) -> Result<(), Stopped> {
    let (request, lines) = (thread.request, root.multi_pv);
    let tablebase = request.tablebase.as_ref().ok_or(Stopped)?;
    // A turn that ends the game leaves no hope. For more lines than one, every root move has been probed.
    let (mut candidates, mut others) = (Vec::new(), Vec::new());
    for (rank, root_move) in root.moves.iter().enumerate() {
        let has_hope = (rank < draws || lines == 1) && !request.draws.is_draw(&root_move.position);
        if has_hope { &mut candidates } else { &mut others }.push(root_move.clone());
    }
    let draws = root.moves[..draws].iter().map(|root_move| (root_move.position.key, None)).collect();
    let mut traps = Traps { thread, tt, tablebase, candidates, draws, nodes_for_rates: 0 };
    traps.drop_losers(0);
    if traps.candidates.is_empty() {
        return Ok(());
    }
    root.moves = traps.root_moves(0, lines, &others);
    while root.begin_iteration(traps.thread) {
        let (depth, old_best) = (root.depth + 1, traps.candidates[0].position.key);
        if let Err(stopped) = traps.search(lines, depth) {
            if traps.candidates[0].position.key != old_best {
                root.moves = traps.root_moves(0, lines, &others);
            }
            return Err(stopped);
        }
        let best = traps.best_rank(depth);
        (root.moves, root.depth) = (traps.root_moves(*best.as_ref().unwrap_or(&0), lines, &others), depth);
        root.end_iteration(traps.thread, || tt.hashfull());
        best?;
    }
    Ok(())
}
