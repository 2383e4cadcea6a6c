//! One thread's playouts: select, expand, evaluate, back up. The evaluation stands in for playing the game out.

use super::expand::Expansion;
use super::node::Node;
use super::policy::{self, Policy};
use super::rollouts::Rollouts;
use super::tree::{Full, Tree};
use crate::rules::{Move, Position, Side};
use crate::search::heuristics::Heuristics;
use crate::search::limits::Options;
use crate::search::root::Rivalry;
use crate::search::threads::ThreadData;
use crate::search::time::Stopped;
use crate::search::value::{Depth, MAX_DEPTH};

/// After so many playouts in a row have ended in a solved node, one goes only through unsolved ones. So a tree
/// whose lines all end is soon solved, though PUCT would stay with the best of them.
const MAX_IDLE_PLAYOUTS: u32 = 16;

/// Why playouts end early.
pub(super) enum Interruption {
    Stopped,
    /// The tree must be pruned first, with no thread in it.
    Full,
}

impl From<Stopped> for Interruption {
    fn from(Stopped: Stopped) -> Self {
        Self::Stopped
    }
}

impl From<Full> for Interruption {
    fn from(Full: Full) -> Self {
        Self::Full
    }
}

pub(super) struct Playouts<'t, 'h> {
    tree: &'t Tree<'h>,
    policy: Policy,
    rollouts: Option<&'t Rollouts>,
    /// So many root moves share the visits.
    multi_pv: usize,
    /// The nodes below the root that the present playout has passed, each with the side to move there.
    path: Vec<(Node<'h>, Side)>,
    expansion: Expansion,
    idle_playouts: u32,
}

impl<'t, 'h> Playouts<'t, 'h> {
    pub fn new(tree: &'t Tree<'h>, policy: Policy, rollouts: Option<&'t Rollouts>, multi_pv: usize) -> Self {
        let policy = if rollouts.is_some() { policy.with_rollouts() } else { policy };
        Self { tree, policy, rollouts, multi_pv, path: Vec::new(), expansion: Expansion::new(), idle_playouts: 0 }
    }

    /// Goes on until the tree has had so many `playouts` from all threads, or is solved.
    pub fn run<G: Heuristics>(&mut self, thread: &mut ThreadData<'_, G>, playouts: u64) -> Result<(), Interruption> {
        while self.tree.playouts() < playouts && !self.tree.children(self.tree.root()).all(Node::is_solved) {
            if self.tree.is_full() {
                return Err(Interruption::Full);
            }
            thread.time.count_node()?;
            self.tree.count_playout();
            self.idle_playouts += 1;
            if let Some((leaf, position)) = self.select(thread) {
                self.idle_playouts = 0;
                self.expand(thread, leaf, &position)?;
            }
            self.back_up(thread)?;
        }
        Ok(())
    }

    fn back_up<G: Heuristics>(&self, thread: &mut ThreadData<'_, G>) -> Result<(), Stopped> {
        let (request, Some(&(root_move, _))) = (thread.request, self.path.first()) else { return Ok(()) };
        let position = || root_move.play(&request.game, &request.root);
        let tally = self.rollouts.map(|all| all.play(thread, &position(), root_move.visits())).transpose()?;
        for &(node, mover) in self.path.iter().rev().filter(|(node, _)| !node.is_solved()) {
            self.policy.backup(self.tree, node, mover);
        }
        if let Some(tally) = tally.filter(|_| !root_move.is_solved()) {
            root_move.set_shares(&tally.blend(&root_move.shares(), request.side));
        }
        Ok(())
    }

    /// Turns that are rivals for one line share its visits. These are the first actions of those that have had more.
    #[inline]
    fn crowded_first_actions(&self, options: &Options, max_visits: u32) -> Vec<Move> {
        if self.multi_pv == 1 || Rivalry::of(options) == Rivalry::None {
            return Vec::new();
        }
        let mut totals: Vec<(Option<Move>, u32)> = Vec::new();
        for child in self.tree.children(self.tree.root()) {
            let (first, visits) = (child.turn().next(), child.visits());
            match totals.iter_mut().rfind(|(known, _)| *known == first) {
                Some((_, total)) => *total = total.saturating_add(visits),
                None => totals.push((first, visits)),
            }
        }
        totals.into_iter().filter(|&(_, total)| total > max_visits).filter_map(|(first, _)| first).collect()
    }

    /// Goes down from the root. If it comes to a node that is due to be expanded, that is now this thread's.
    fn select<G: Heuristics>(&mut self, thread: &mut ThreadData<'_, G>) -> Option<(Node<'h>, Position<G>)> {
        let (game, tree, avoids_solved) = (thread.game, self.tree, self.idle_playouts > MAX_IDLE_PLAYOUTS);
        let (mut node, mut position, mut mover) = (tree.root(), thread.request.root, thread.request.side);
        self.path.clear();
        thread.draws.return_to_root();
        node.set_visits(node.visits().saturating_add(1));
        let mut max_visits = node.visits() / self.multi_pv as u32;
        let mut crowded = self.crowded_first_actions(&thread.request.options, max_visits);
        loop {
            let has_room = |child: Node<'_>| {
                child.visits() <= max_visits && !crowded.iter().any(|&first| child.turn().next() == Some(first))
            };
            let allowed = |child: Node<'_>| if avoids_solved { !child.is_solved() } else { has_room(child) };
            let Some(child) = self.policy.select(tree, node, mover, allowed) else {
                // Other threads are expanding all that is left here.
                std::thread::yield_now();
                return None;
            };
            (node, max_visits) = (child, u32::MAX);
            crowded.clear();
            tree.prefetch_children(node);
            // One that was pruned begins again.
            node.set_visits(if node.level() == 0 && !node.is_solved() { 1 } else { node.visits().saturating_add(1) });
            if node.is_solved() {
                return None;
            }
            position = node.play(game, &position);
            mover = game.side_to_move(&position);
            thread.draws.push(position.key);
            self.path.push((node, mover));
            let is_due =
                policy::is_due_to_widen(node, mover) || avoids_solved && tree.children(node).all(Node::is_solved);
            if is_due && !node.is_complete() && node.begin_expansion() {
                return Some((node, position));
            }
        }
    }

    fn expand<G: Heuristics>(
        &mut self,
        thread: &mut ThreadData<'_, G>,
        node: Node<'h>,
        position: &Position<G>,
    ) -> Result<(), Interruption> {
        let (level, child_depth) = (node.level(), self.path.len() as Depth + 1);
        thread.seldepth = thread.seldepth.max(child_depth);
        let added = self.add_children(thread, node, position, child_depth);
        match added {
            // A node that cannot be widened further has all that it will ever have.
            Ok(()) => node.end_expansion(level + 1, self.expansion.is_complete || level + 1 == u8::MAX),
            Err(_) => node.end_expansion(level, false),
        }
        added
    }

    fn add_children<G: Heuristics>(
        &mut self,
        thread: &mut ThreadData<'_, G>,
        node: Node<'h>,
        position: &Position<G>,
        child_depth: Depth,
    ) -> Result<(), Interruption> {
        let (tree, mover, level) = (self.tree, thread.game.side_to_move(position), node.level().saturating_add(1));
        self.expansion.run(thread, &self.policy, (position, tree.children(node)), level, tree.max_children())?;
        if child_depth >= MAX_DEPTH {
            self.expansion.leaves.iter_mut().for_each(|leaf| leaf.is_terminal = true);
        }
        Ok(tree.add_children(node, &self.expansion.leaves, |leaf| policy::prior(leaf.shares[mover.index()]))?)
    }
}
