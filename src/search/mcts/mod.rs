//! The search for three sides or more: Monte Carlo tree search (MCTS) with PUCT, on one tree for all threads.
//!
//! It has no depth of its own. It pauses each time that its playouts have doubled, to sweep, prove and report,
//! and counts that as one depth.

mod aimless;
mod expand;
mod node;
mod playout;
mod policy;
mod rollouts;
mod tree;

use std::collections::HashMap;

use super::hash::{CacheLine, HashBlock};
use super::heuristics::Heuristics;
use super::history::HistoryTables;
use super::info::{Best, Info};
use super::root::{Root, RootMove, Suspicion};
use super::threads::{Helpers, ThreadData};
use super::time::Stopped;
use super::value::{Depth, Value};
use crate::eval::{Shares, cp_of_share, shares_of_win};
use crate::rules::{Move, Position};
use node::Node;
use playout::{Interruption, Playouts};
use policy::Policy;
use rollouts::Rollouts;
use tree::Tree;

/// The sweep of the root's other turns takes one node in so many.
const SWEEP_DIVISOR: u64 = 16;
/// Its scouts have a tree of their own, in this part of the hash memory, but in no more nodes than these.
const SCOUT_TREE_DIVISOR: usize = 16;
const MAX_SCOUT_TREE_NODES: usize = 1 << 15;
/// A scout gets the playouts of a search so much less deep.
const SCOUT_REDUCTION: Depth = 2;
const SUSPICION: Suspicion = Suspicion { min_score: 700, nodes: 500, node_divisor: 8, min_length: 0 };

/// Depth 1 only evaluates the root moves.
fn playouts_at(depth: Depth) -> u64 {
    if depth > 1 { 4 << depth.min(60) } else { 0 }
}

pub(super) fn search<'a, G: Heuristics>(
    thread: &mut ThreadData<'a, G>,
    helper_histories: &mut [HistoryTables],
    hash: &mut HashBlock,
    on_info: Option<&'a dyn Fn(Info)>,
) -> Best {
    let (policy, lines) = (Policy::new(thread.request), hash.lines());
    let (scout_arena, arena) = lines.split_at((lines.len() / SCOUT_TREE_DIVISOR).min(MAX_SCOUT_TREE_NODES));
    let (mut tree, mut root) =
        (Tree::new(arena, thread.game.sides()), Root::new(thread, policy.params.root_width, on_info));
    let rollouts = Rollouts::if_wanted(thread.request);
    // The helpers leave the tree with each scope, so nobody is in it while it is pruned.
    while let Err(Interruption::Full) = std::thread::scope(|scope| {
        grow(thread, &mut root, &tree, rollouts.as_ref(), scout_arena, &mut Helpers::new(scope, helper_histories))
    }) {
        tree.prune();
    }
    let (hashfull, used_lines) = (tree.hashfull(), scout_arena.len() + tree.peak_len());
    hash.note_tree(used_lines);
    root.answer(thread, || hashfull)
}

fn grow<'a: 'env, 'env, G: Heuristics>(
    thread: &mut ThreadData<'a, G>,
    root: &mut Root<'a, G>,
    tree: &'env Tree<'env>,
    rollouts: Option<&'env Rollouts>,
    scout_arena: &[CacheLine],
    helpers: &mut Helpers<'_, 'env>,
) -> Result<(), Interruption> {
    let (policy, multi_pv) = (Policy::new(thread.request), root.multi_pv);
    let (mut playouts, max_playouts) =
        (Playouts::new(tree, policy, rollouts, multi_pv), playouts_at(thread.request.skill.max_depth));
    while root.begin_iteration(thread) {
        root.sweep(thread, SWEEP_DIVISOR, |thread, turn, depth, alpha| scout(thread, scout_arena, turn, depth, alpha))?;
        let children = add_root_moves(thread, tree, &root.moves)?;
        helpers.start(thread, || {
            move |helper: &mut ThreadData<'_, G>| {
                _ = Playouts::new(tree, policy, rollouts, multi_pv).run(helper, max_playouts)
            }
        });
        let played_out = playouts.run(thread, playouts_at(root.depth + 1));
        rank_root_moves(thread, tree, &children, root);
        played_out?;
        root.depth += 1;
        // A solved tree gets no further iteration, so its wins must be proved now, however long they are.
        let is_tree_solved = children.values().all(|child| child.is_solved());
        let min_length = if is_tree_solved { thread.seldepth as u32 + 1 } else { 0 };
        root.prove(thread, None, Some(Suspicion { min_length, ..SUSPICION }))?;
        root.end_iteration(thread, || tree.hashfull());
        // A loss is proven only against rivals who work together, so it does not end the search.
        let is_won = root.is_proven() && root.proven_loss.is_none();
        let is_solved = is_tree_solved && !root.has_untried(thread, root.depth);
        if is_won || is_solved && !thread.time.seeks_mate() {
            break;
        }
    }
    Ok(())
}

/// Gives the tree the root moves that are new to it. Returns the root's children, by the key that each leads to.
fn add_root_moves<'h, G: Heuristics>(
    thread: &mut ThreadData<'_, G>,
    tree: &Tree<'h>,
    moves: &[RootMove<G>],
) -> Result<HashMap<u64, Node<'h>>, Interruption> {
    let (request, mut leaves) = (thread.request, Vec::new());
    let with_key = |child: Node<'h>| (child.play(&request.game, &request.root).key, child);
    let mut children: HashMap<_, _> = tree.children(tree.root()).map(with_key).collect();
    let known = children.len();
    thread.draws.return_to_root();
    for new in moves.iter().filter(|new| !children.contains_key(&new.position.key)).take(tree.max_children() - known) {
        thread.time.count_node()?;
        leaves.push(expand::evaluate(thread, new.turn.clone(), &new.position));
    }
    tree.add_children(tree.root(), &leaves, |leaf| policy::prior(leaf.shares[request.side.index()]))?;
    children.extend(tree.children(tree.root()).skip(known).map(with_key));
    let wins = moves.iter().filter(|root_move| root_move.is_proven_win());
    wins.filter_map(|win| children.get(&win.position.key)).for_each(|child| child.solve(&shares_of_win(request.side)));
    Ok(children)
}

/// Sorts the root moves by their lower confidence bounds, and gives the best their scores and PVs.
fn rank_root_moves<'h, G: Heuristics>(
    thread: &ThreadData<'_, G>,
    tree: &Tree<'h>,
    children: &HashMap<u64, Node<'h>>,
    root: &mut Root<'_, G>,
) {
    let (policy, side) = (Policy::new(thread.request), thread.request.side);
    let child = |root_move: &RootMove<G>| children.get(&root_move.position.key).copied();
    // The bits of positive floats order as the floats do. Each is read once, since helpers are changing them.
    root.moves.sort_by_cached_key(|root_move| {
        let lcb = child(root_move).map(|child| policy.lcb(child, side).max(0.0).to_bits());
        std::cmp::Reverse((root_move.is_proven_win().then_some(root_move.score), lcb))
    });
    for line in root.lines().iter_mut().filter(|line| !line.is_proven_win()) {
        if let Some(child) = child(line) {
            set_score(thread, line, child);
            line.pv = principal_variation(thread.game, tree, &policy, child, line.position);
        }
    }
}

fn set_score<G: Heuristics>(thread: &ThreadData<'_, G>, root_move: &mut RootMove<G>, node: Node<'_>) {
    let shares: Shares = node.shares();
    root_move.score = Value(cp_of_share(shares[thread.request.side.index()], thread.game.sides()));
    root_move.shares = Some(shares);
}

/// The moves that the tree expects after `node`, which has led to `position`.
fn principal_variation<'h, G: Heuristics>(
    game: &G,
    tree: &Tree<'h>,
    policy: &Policy,
    mut node: Node<'h>,
    mut position: Position<G>,
) -> Vec<Move> {
    let mut pv = Vec::new();
    loop {
        let mover = game.side_to_move(&position);
        let better = |best, child| if policy.lcb(child, mover) > policy.lcb(best, mover) { child } else { best };
        let Some(best) = tree.children(node).reduce(better) else {
            let wins_next = game.winner(&position).is_none() && node.shares() == shares_of_win(mover);
            pv.extend(wins_next.then(|| game.winning_turn(&position)).flatten().into_iter().flatten());
            return pv;
        };
        pv.extend(best.turn());
        (node, position) = (best, best.play(game, &position));
    }
}

/// Whether a turn is worth more than `alpha` at `depth`.
fn scout<G: Heuristics>(
    thread: &mut ThreadData<'_, G>,
    arena: &[CacheLine],
    turn: &mut RootMove<G>,
    depth: Depth,
    alpha: Value,
) -> Result<bool, Stopped> {
    let (mut tree, policy) = (Tree::new(arena, thread.game.sides()), Policy::new(thread.request));
    loop {
        let played_out = add_root_moves(thread, &tree, std::slice::from_ref(turn))
            .and_then(|_| Playouts::new(&tree, policy, None, 1).run(thread, playouts_at(depth) >> SCOUT_REDUCTION));
        match played_out {
            Ok(()) => break,
            Err(Interruption::Stopped) => return Err(Stopped),
            Err(Interruption::Full) => tree.prune(),
        }
    }
    tree.children(tree.root()).for_each(|child| set_score(thread, turn, child));
    Ok(turn.score > alpha)
}
