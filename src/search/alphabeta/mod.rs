//! The search for two sides: iterative deepening of a principal variation search, with lazy SMP.

mod moves;
mod params;
mod pvs;
mod quiescence;
mod relocations;
mod tablebase;
mod transposition;
mod traps;

use std::sync::atomic::{AtomicI32, AtomicU64, Ordering::Relaxed};

use super::heuristics::{Heuristics, RootWidth};
use super::history::HistoryTables;
use super::info::{Best, Info};
use super::root::{Rivalry, Root, RootMove, sort_by_score};
use super::threads::{Helpers, ThreadData};
use super::time::Stopped;
use super::value::{Depth, Value, Window};
use crate::rules::{Move, Position};
use pvs::{Node, Pvs};
#[cfg(test)]
pub(super) use quiescence::UNPRUNED_CAPTURES;
pub(super) use transposition::Generations;
use transposition::{TranspositionTable, tt_key};

/// What the main thread tells its helpers: its present depth, and the key that its best turn leads to.
#[derive(Default)]
struct Progress {
    depth: AtomicI32,
    best: AtomicU64,
}

pub(super) fn search<'a, G: Heuristics>(
    thread: &mut ThreadData<'a, G>,
    helper_histories: &mut [HistoryTables],
    tt: TranspositionTable<'_>,
    on_info: Option<&'a dyn Fn(Info)>,
) -> Best {
    // A tablebase knows every root move's value without a search, so there more of them cost little.
    let width = if thread.request.tablebase.is_some() { RootWidth::WIDE } else { RootWidth::NARROW };
    let mut root = Root::new(thread, width, on_info);
    if let Some(draws) = tablebase::rank_root_moves(thread, &mut root) {
        if draws > 0 && thread.request.sets_traps {
            _ = traps::choose(thread, tt, &mut root, draws);
        }
        root.depth = root.depth.max(1);
    } else {
        let progress = Progress::default();
        let deepened = std::thread::scope(|scope| {
            iterative_deepening(thread, &mut root, tt, &mut Helpers::new(scope, helper_histories), &progress)
        });
        if deepened.is_err() {
            sort_by_score(root.lines());
        }
    }
    root.answer(thread, || tt.hashfull())
}

fn iterative_deepening<'a: 'env, 'env, G: Heuristics>(
    thread: &mut ThreadData<'a, G>,
    root: &mut Root<'a, G>,
    tt: TranspositionTable<'env>,
    helpers: &mut Helpers<'_, 'env>,
    progress: &'env Progress,
) -> Result<(), Stopped> {
    let (request, multi_pv) = (thread.request, root.multi_pv);
    let tt_moves = |position: &Position<G>| tt.probe(tt_key(request, position)).map_or(Move::NONE, |entry| entry.best);
    while root.begin_iteration(thread) {
        root.sweep(thread, params::SWEEP_DIVISOR, |thread, turn, depth, alpha| scout(thread, tt, turn, depth, alpha))?;
        progress.depth.store(root.depth + 1, Relaxed);
        progress.best.store(root.moves[0].position.key, Relaxed);
        helpers.start(thread, || {
            let moves = root.moves.clone();
            move |helper: &mut ThreadData<'_, G>| _ = help(helper, tt, progress, moves, multi_pv)
        });
        iterate(thread, tt, &mut root.moves, multi_pv, root.depth + 1)?;
        root.depth += 1;
        root.seek_sacrifice(thread, &tt_moves)?;
        root.prove(thread, Some(&tt_moves), None)?;
        root.end_iteration(thread, || tt.hashfull());
        if root.is_proven() {
            break;
        }
    }
    Ok(())
}

/// Lazy SMP: a helper searches the same root, and helps by what it leaves in the transposition table. It never
/// lags behind the main thread, because shallow results would overwrite deep ones.
fn help<G: Heuristics>(
    thread: &mut ThreadData<'_, G>,
    tt: TranspositionTable<'_>,
    main: &Progress,
    mut moves: Vec<RootMove<G>>,
    multi_pv: usize,
) -> Result<(), Stopped> {
    let (mut depth, max_depth) = (1, thread.request.skill.max_depth);
    while depth < max_depth {
        depth = (depth + 1).max(main.depth.load(Relaxed)).min(max_depth);
        let best = main.best.load(Relaxed);
        if let Some(rank) = moves.iter().position(|root_move| root_move.position.key == best) {
            moves[..=rank].rotate_right(1);
        }
        thread.time.count_node()?;
        iterate(thread, tt, &mut moves, multi_pv, depth)?;
    }
    Ok(())
}

/// One iteration: brings the best `multi_pv` moves to the front, in order, with their scores and PVs.
fn iterate<G: Heuristics>(
    thread: &mut ThreadData<'_, G>,
    tt: TranspositionTable<'_>,
    moves: &mut [RootMove<G>],
    multi_pv: usize,
    depth: Depth,
) -> Result<(), Stopped> {
    let (rivalry, mut rank) = (Rivalry::of(&thread.request.options), 0);
    while rank < rivalry.bring_lines_forward(moves, multi_pv) {
        let (lines, others) = moves.split_at_mut(rank);
        if !others[0].is_proven_win() {
            let is_free = |root_move: &RootMove<G>| rivalry.rival(&root_move.turn, lines).is_none();
            aspiration_search(&mut Pvs::new(thread, tt), others, &is_free, depth)?;
        }
        rank += 1;
    }
    sort_by_score(&mut moves[..rank]);
    Ok(())
}

/// Aspiration windows: looks near the last score first, and further afield only if the score is not there.
fn aspiration_search<G: Heuristics>(
    pvs: &mut Pvs<'_, '_, G>,
    moves: &mut [RootMove<G>],
    is_free: &impl Fn(&RootMove<G>) -> bool,
    depth: Depth,
) -> Result<(), Stopped> {
    let (guess, mut delta) = (moves[0].score, params::ASPIRATION_DELTA);
    let aspires = pvs.prunes() && depth >= params::ASPIRATION_MIN_DEPTH && !guess.is_decisive();
    let mut window = if aspires { Window { alpha: guess - delta, beta: guess + delta } } else { Window::FULL };
    loop {
        let value = search_root(pvs, moves, is_free, depth, window)?;
        delta *= 2;
        if value <= window.alpha {
            window.alpha = (value - delta).max(Window::FULL.alpha);
        } else if value >= window.beta {
            window.beta = (value + delta).min(Window::FULL.beta);
        } else {
            return Ok(());
        }
    }
}

/// Brings to the front the best of those `moves` that are free to take a line, as the first is.
fn search_root<G: Heuristics>(
    pvs: &mut Pvs<'_, '_, G>,
    moves: &mut [RootMove<G>],
    is_free: &impl Fn(&RootMove<G>) -> bool,
    depth: Depth,
    mut window: Window,
) -> Result<Value, Stopped> {
    let (node, mut best) = (Node::root(depth), -Value::INFINITE);
    for index in 0..moves.len() {
        let root_move = &mut moves[index];
        if !is_free(root_move) {
            continue;
        }
        let (last_action, next) = (root_move.last_action(), &root_move.position);
        let value = if index == 0 {
            pvs.search_child(true, last_action, next, node, window)?
        } else {
            let reduction = if pvs.prunes() { params::root_reduction(&G::ALPHA_BETA, depth, index as i32) } else { 0 };
            pvs.search_late_child(true, last_action, next, node, window, reduction)?
        };
        best = best.max(value);
        if value > window.alpha {
            (window.alpha, root_move.score) = (value, value);
            pvs.pv_after_root().clone_into(&mut root_move.pv);
            moves[..=index].rotate_right(1);
            if value >= window.beta {
                break;
            }
        }
    }
    Ok(best)
}

/// Whether a turn is worth more than `alpha` at `depth`.
fn scout<G: Heuristics>(
    thread: &mut ThreadData<'_, G>,
    tt: TranspositionTable<'_>,
    turn: &mut RootMove<G>,
    depth: Depth,
    alpha: Value,
) -> Result<bool, Stopped> {
    let mut pvs = Pvs::without_pv(thread, tt);
    turn.score = pvs.search_child(true, turn.last_action(), &turn.position, Node::root(depth), Window::null(alpha))?;
    Ok(turn.score > alpha)
}
