//! Turns the root moves into `info` lines and an answer.
//!
//! The search's own scores may favour its side, or positions in which rivals can go wrong. What is reported
//! means the same to every caller: the chances are calibrated, and `cp` is worked out from them.

use super::Root;
use super::moves::RootMove;
use crate::eval::{Chances, Forecast, Shares, share_of_cp};
use crate::rules::{Position, Side};
use crate::search::heuristics::Heuristics;
use crate::search::info::{Best, Info, Score};
use crate::search::threads::ThreadData;
use crate::search::value::Value;
use crate::tablebase::Prober;

/// Where the PV of `line` ends, or `None` if it ends in a draw.
fn end_of_pv<G: Heuristics>(thread: &mut ThreadData<'_, G>, line: &RootMove<G>) -> Option<Position<G>> {
    let game = thread.game;
    let later = line.pv.iter().scan(line.position, |position, &legal| {
        *position = game.try_play(position, legal)?;
        Some(*position)
    });
    let mut end = line.position;
    thread.draws.return_to_root();
    for position in [line.position].into_iter().chain(later).filter(|position| !game.is_mid_turn(position)) {
        // Shares are a mean over many lines, so one repetition in this one foretells no draw.
        if if line.shares.is_some() { thread.draws.is_draw(&position) } else { thread.draws.is_likely_draw(&position) }
        {
            return None;
        }
        thread.draws.push(position.key);
        end = position;
    }
    Some(end)
}

/// The `cp` and the chances of a line whose result is open. How much is a draw is judged where its PV ends.
fn estimate<G: Heuristics>(thread: &mut ThreadData<'_, G>, line: &RootMove<G>) -> (i32, Chances) {
    let (request, sides) = (thread.request, thread.game.sides());
    let own = share_of_cp(line.score.0, sides);
    let of_side = |side| if side == request.side.index() { own } else { (1.0 - own) / (sides - 1) as f32 };
    let (shares, end) = (line.shares.unwrap_or_else(|| std::array::from_fn(of_side)), end_of_pv(thread, line));
    let evaluator = &mut thread.evaluator;
    let drawishness = end.map_or(1.0, |end| evaluator.drawishness(&end, request.side));
    // A low level's noise is for its play and its `cp`, and would make its chances wild.
    let calm_shares = end.and_then(|end| evaluator.shares_without_noise(&end, request.side)).unwrap_or(shares);
    let winner = request.tablebase.as_ref().and_then(|tablebase| tablebase.possible_winner(&line.position));
    let forecast = |shares: &Shares| {
        let forecast = evaluator.forecast(&line.position, shares, drawishness);
        forecast.with_wins_only_for(|side| winner.is_none_or(|winner| winner == side))
    };
    (evaluator.cp(&forecast(&shares), request.side), Chances::estimated(&forecast(&calm_shares)))
}

impl<G: Heuristics> Root<'_, G> {
    /// The winner or the draw, if a line's result is certain.
    fn certain_result(&self, thread: &ThreadData<'_, G>, rank: usize) -> Option<Option<Side>> {
        let (game, side, line) = (thread.game, thread.request.side, &self.moves[rank]);
        let is_drawn = self.is_exact && line.score == Value::DRAW || thread.request.draws.is_draw(&line.position);
        match (game.winner(&line.position), self.mate(rank)) {
            (Some(winner), _) => Some(Some(winner)),
            (_, Some(1..)) => Some(Some(side)),
            (_, Some(_)) if game.winning_turn(&line.position).is_some() => {
                Some(Some(game.side_to_move(&line.position)))
            }
            // A proven loss names the winner only if one rival alone can win.
            (_, Some(_)) => {
                let mut rivals = game.all_sides().filter(|&rival| rival != side && game.can_win(&line.position, rival));
                rivals.next().filter(|_| rivals.next().is_none()).map(Some)
            }
            _ => is_drawn.then_some(None),
        }
    }

    fn info(&self, thread: &mut ThreadData<'_, G>, rank: usize) -> Info {
        let (request, line, sides) = (thread.request, &self.moves[rank], thread.game.sides());
        let (cp, chances) = match self.certain_result(thread, rank) {
            Some(winner) => {
                (thread.evaluator.cp(&Forecast::certain(winner, sides), request.side), Chances::certain(winner, sides))
            }
            None => estimate(thread, line),
        };
        let is_doubtful = rank == 0 && line.score.is_loss() && self.has_untried(thread, self.depth);
        let (score, pv) = match self.mate(rank).zip(line.proof.as_ref()) {
            Some((mate, proof)) => (Score::Mate(mate), &proof.pv),
            None if line.score.is_eval() && request.prunes => (Score::Cp(cp), &line.pv),
            None => (Score::Cp(line.score.doubted_if(is_doubtful).0), &line.pv),
        };
        Info {
            depth: self.depth as u32,
            seldepth: thread.seldepth.max(self.depth) as u32,
            multipv: rank + 1,
            score,
            chances,
            nodes: thread.time.nodes_of_all_threads(),
            hashfull: 0,
            tbhits: request.tablebase.as_ref().map(Prober::hits),
            time: thread.time.elapsed(),
            pv: request.turns(line.turn.iter().chain(pv).copied()),
        }
    }

    pub(super) fn report(&mut self, thread: &mut ThreadData<'_, G>, hashfull: impl FnOnce() -> u32) {
        self.is_reported = true;
        self.choose_lines();
        let Some(on_info) = self.on_info else { return };
        let (hashfull, mut max_cp) = (hashfull(), i32::MAX);
        for rank in 0..self.multi_pv {
            let mut info = Info { hashfull, ..self.info(thread, rank) };
            // Clients sort the lines by score, and must find them in the search's order.
            if let Score::Cp(cp) = &mut info.score {
                max_cp = max_cp.min(*cp);
                *cp = max_cp;
            }
            on_info(info);
        }
    }

    /// Reports what has not been, and answers once the limits allow it.
    pub fn answer(mut self, thread: &mut ThreadData<'_, G>, hashfull: impl FnOnce() -> u32) -> Best {
        if !self.is_reported {
            self.report(thread, hashfull);
        }
        thread.time.wait_for_limits();
        let Info { score, chances, nodes, depth, pv, .. } = self.info(thread, 0);
        let (turn, ponder) = (pv.first().cloned().unwrap_or_default(), pv.get(1).cloned());
        Best { turn, ponder, score, chances, nodes, depth, pv }
    }
}
