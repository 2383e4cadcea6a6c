//! The search for three or more sides: Monte Carlo tree search, with evaluations in place of playouts.

mod listing;

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::budget::Stopped;
use super::context::Context;
use super::root::Candidate;
use super::tactics::Tactics;
use super::tree::{Node, Style, Trail, Tree};
use super::value::{Depth, MAX_DEPTH, Value};
use crate::eval::{all_to, worth_of_share};
use crate::rules::{Move, Position};
use listing::{Listing, node_of};

/// A turn that is no candidate gets the visits of a search so much less deep.
const SCOUT_REDUCTION: Depth = 2;

/// Each depth doubles them. Depth 1 is a glance at each turn.
pub(super) fn visits_at(depth: Depth) -> u64 {
    if depth > 1 { 4 << depth.min(60) } else { 0 }
}

pub(super) fn lock(tree: &Mutex<Tree>) -> MutexGuard<'_, Tree> {
    tree.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Grows `tree` until it has had so many `visits`, or nothing is left to find out. Other threads may
/// do the same: the lock is free while turns are listed and judged.
pub(super) fn grow<G: Tactics>(
    context: &mut Context<'_, G>,
    tree: &Mutex<Tree>,
    lines: usize,
    visits: u64,
) -> Result<(), Stopped> {
    let (game, mut trail, mut listing) = (context.game(), Trail::default(), Listing::default());
    loop {
        let mut held = lock(tree);
        if held.visits() >= visits || held.first_turns().iter().all(Node::is_settled) {
            return Ok(());
        }
        context.count_node()?;
        context.return_to_root();
        let mut position = *context.root();
        let growing = held.descend(&mut trail, (context.side(), lines), |turn| {
            position = game.play_all(&position, turn);
            context.enter(position.key);
            game.side_to_move(&position)
        });
        let Some((node, breadth)) = growing else {
            held.grow(&trail, None);
            // A helper, whose visits have no end, would hardly ever let go of the lock among settled nodes.
            if visits == visits_at(MAX_DEPTH) {
                drop(held);
                std::thread::yield_now();
            }
            continue;
        };
        listing.begin(game, &position, node.children());
        let errs = held.style().errs(game.side_to_move(&position));
        drop(held);
        context.note_depth(trail.len() as Depth + 1);
        let turns = listing.more_turns(context, &position, breadth, errs)?;
        lock(tree).grow(&trail, Some((game.side_to_move(&position), turns)));
    }
}

/// Gives the tree the candidates that it lacks, and their proofs. Returns each one's place in it.
fn plant<G: Tactics>(
    context: &mut Context<'_, G>,
    tree: &Mutex<Tree>,
    candidates: &[Candidate<G>],
) -> Result<HashMap<u64, usize>, Stopped> {
    let (game, mut tree, mut new) = (context.game(), lock(tree), Vec::new());
    let keys = tree.first_turns().iter().map(|node| game.play_all(context.root(), &node.turn).key);
    let mut places: HashMap<_, _> = keys.zip(0..).collect();
    context.return_to_root();
    for candidate in candidates {
        if !places.contains_key(&candidate.position.key) {
            context.count_node()?;
            places.insert(candidate.position.key, places.len());
            new.push(node_of(context, candidate.turn.clone(), &candidate.position));
        }
    }
    tree.add_first_turns(context.side(), new);
    for won in candidates.iter().filter(|candidate| candidate.is_proven_win()) {
        tree.first_turns_mut()[places[&won.position.key]].settle(all_to(context.side()));
    }
    Ok(places)
}

/// The moves that the tree expects after `node`, which has led to `position`.
fn expected_line<G: Tactics>(game: &G, style: &Style, mut node: &Node, mut position: Position<G>) -> Vec<Move> {
    let mut line = Vec::new();
    loop {
        let mover = game.side_to_move(&position);
        let better = |best: &Node, child: &Node| child.safe_share(mover, style) > best.safe_share(mover, style);
        let Some(best) = node.children().iter().reduce(|best, child| if better(best, child) { child } else { best })
        else {
            let wins_next = game.winner(&position).is_none() && node.shares == all_to(mover);
            line.extend(wins_next.then(|| game.winning_turn(&position)).flatten().into_iter().flatten());
            return line;
        };
        line.extend(&best.turn);
        (node, position) = (best, game.play_all(&position, &best.turn));
    }
}

fn take_value<G: Tactics>(context: &Context<'_, G>, candidate: &mut Candidate<G>, node: &Node) {
    if !candidate.is_proven_win() {
        candidate.value = Value(worth_of_share(node.shares[context.side().index()], context.game().sides()));
        candidate.shares = Some(node.shares);
    }
}

/// Sorts `candidates`, and gives the best `shown` their lines. An unfinished iteration counts too.
pub(super) fn settle<G: Tactics>(
    context: &mut Context<'_, G>,
    candidates: &mut [Candidate<G>],
    shown: usize,
    depth: Depth,
) -> Result<(), Stopped> {
    let places = plant(context, context.tree(), candidates)?;
    let grown = grow(context, context.tree(), shown, visits_at(depth));
    let tree = lock(context.tree());
    let node = |candidate: &Candidate<G>| &tree.first_turns()[places[&candidate.position.key]];
    let merit = |candidate: &Candidate<G>| {
        if candidate.is_proven_win() {
            candidate.value.0 as f32
        } else {
            node(candidate).safe_share(context.side(), &tree.style())
        }
    };
    candidates.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
    for (rank, candidate) in candidates.iter_mut().enumerate() {
        take_value(context, candidate, node(candidate));
        if rank < shown {
            candidate.sequel = expected_line(context.game(), &tree.style(), node(candidate), candidate.position);
        }
    }
    grown
}

/// Whether `candidate` is worth more than `least` at `depth`.
pub(super) fn scout<G: Tactics>(
    context: &mut Context<'_, G>,
    candidate: &mut Candidate<G>,
    depth: Depth,
    least: Value,
) -> Result<bool, Stopped> {
    let tree = Mutex::new(lock(context.tree()).spare());
    plant(context, &tree, std::slice::from_ref(candidate))?;
    grow(context, &tree, 1, visits_at(depth) >> SCOUT_REDUCTION)?;
    take_value(context, candidate, &lock(&tree).first_turns()[0]);
    Ok(candidate.value > least)
}
