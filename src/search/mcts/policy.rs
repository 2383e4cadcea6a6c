//! The formulas of the tree: priors, selection by PUCT, progressive widening, backup, and the final choice.
//!
//! A value is every side's expected share of the point, and each mover looks after its own, as in max^n. So the
//! search sees that a rival can be left to stop the leader. A node is worth a mean of its children, which draws
//! the search to positions in which rivals can go wrong.

use super::node::Node;
use super::tree::Tree;
use crate::eval::{Shares, even_shares};
use crate::float::exp;
use crate::rules::{MAX_SIDES, Side};
use crate::search::heuristics::{Heuristics, MctsParams};
use crate::search::request::SearchRequest;

/// Priors are a softmax of the mover's share: a turn that looks so much worse than another has 1/e of its prior.
const TEMPERATURE: f32 = 0.04;
/// So large that a side that errs has its turns visited about as often as it plays them.
const ERRING_CPUCT: f32 = 1.0;
/// Rollouts find chances that the evaluation misses, so with them more turns are worth a visit.
const ROLLOUT_CPUCT: f32 = 0.25;
/// Below this share a mover's node is widened sooner, up to that level.
const DESPERATE_SHARE: f32 = 0.2;
const DESPERATE_LEVELS: u8 = 4;
/// Each turn moves the shares this far towards even ones, so that wins come soon and losses late.
const DISCOUNT: f32 = 0.002;
/// In a backup the best child gains this part of the weight that its parent's visits have.
const BEST_WEIGHT: f32 = 0.25;
/// And all children share this much weight by their priors.
const PRIOR_WEIGHT: f32 = 2.0;
/// How far a share may be off before any visit, at most.
const MAX_ERROR: f32 = 0.15;

#[derive(Clone, Copy)]
pub(super) struct Policy {
    pub params: MctsParams,
    /// The exploration constant of a mover that does not err.
    cpuct: f32,
    root_side: Side,
    sides: usize,
    even: Shares,
}

/// In a backup, a child counts by its visits to the power 1.5.
fn visit_weight(node: Node<'_>) -> f32 {
    node.visits() as f32 * (node.visits() as f32).sqrt()
}

/// The mean of the children's shares by their `weight`, with a bonus weight for the best.
#[inline(always)]
fn weighted_mean<'h, const SIDES: usize>(
    tree: &Tree<'h>,
    node: Node<'h>,
    (best, bonus): (Node<'h>, f32),
    weight: impl Fn(Node<'h>) -> f32,
) -> [f32; SIDES] {
    let (mut sum, mut total) = (best.shares::<SIDES>().map(|share| bonus * share), bonus);
    for run in tree.runs(node) {
        for child in run.iter().map(Node) {
            let (shares, weight) = (child.shares::<SIDES>(), weight(child));
            sum = std::array::from_fn(|side| sum[side] + weight * shares[side]);
            total += weight;
        }
    }
    sum.map(|sum| sum / total)
}

pub(super) fn prior(share: f32) -> f32 {
    exp((share - 0.5) / TEMPERATURE)
}

/// Progressive widening: a node is expanded at its first visit, and gains more turns at 5, 20, 80 and so on.
#[inline]
pub(super) fn is_due_to_widen(node: Node<'_>, mover: Side) -> bool {
    let level = node.level();
    let is_desperate = node.share(mover) < DESPERATE_SHARE && level < DESPERATE_LEVELS;
    let due: u64 = if is_desperate { 2 << level } else { 5 << (2 * level.min(20)) >> 2 };
    level == 0 || u64::from(node.visits()) >= due
}

impl Policy {
    pub fn new<G: Heuristics>(request: &SearchRequest<G>) -> Self {
        let (params, sides) = (request.game.mcts_params(), request.game.sides());
        Self { params, cpuct: params.cpuct, root_side: request.side, sides, even: even_shares(sides) }
    }

    /// For a tree whose root moves get [rollouts](super::rollouts).
    pub fn with_rollouts(self) -> Self {
        Self { cpuct: ROLLOUT_CPUCT, ..self }
    }

    /// Whether `side` is taken to play each turn as often as that looks good, and not just its best.
    pub fn errs(&self, side: Side) -> bool {
        self.params.rivals_err && side != self.root_side
    }

    /// The child with the best PUCT score, of those that are `allowed`. A visit counts from the moment that a thread
    /// passes, which acts as a virtual loss and sends other threads elsewhere.
    #[inline(always)]
    pub fn select<'h>(
        &self,
        tree: &Tree<'h>,
        parent: Node<'h>,
        mover: Side,
        allowed: impl Fn(Node<'h>) -> bool,
    ) -> Option<Node<'h>> {
        let cpuct = if self.errs(mover) { ERRING_CPUCT } else { self.cpuct };
        // Shares near none or all differ less.
        let share = parent.share(mover).clamp(0.0, 1.0);
        let spread = 0.1 + 1.9 * (share * (1.0 - share)).sqrt();
        let exploration = cpuct * spread * (parent.visits() as f32).sqrt() / parent.prior_sum();
        let (mut best, mut best_score) = (None, f32::MIN);
        for run in tree.runs(parent) {
            for child in run.iter().map(Node) {
                let score = child.share(mover) + exploration * child.prior() / (child.visits() as f32 + 1.0);
                if score > best_score && allowed(child) && !child.is_expanding() {
                    (best, best_score) = (Some(child), score);
                }
            }
        }
        best
    }

    /// Values `node` anew, as a mean of its children that leans to the much visited and to the best. Once they are
    /// all there and solved, it is solved too, and worth what the best of them are.
    #[inline]
    pub fn backup<'h>(&self, tree: &Tree<'h>, node: Node<'h>, mover: Side) {
        // The shares of four sides fit one vector register.
        if self.sides <= 4 {
            self.backup_of::<4>(tree, node, mover)
        } else {
            self.backup_of::<MAX_SIDES>(tree, node, mover)
        }
    }

    fn backup_of<'h, const SIDES: usize>(&self, tree: &Tree<'h>, node: Node<'h>, mover: Side) {
        let (mut best, mut best_share) = (node, f32::MIN);
        for run in tree.runs(node) {
            for child in run.iter().map(Node) {
                let share = child.share(mover);
                if share > best_share {
                    (best, best_share) = (child, share);
                }
            }
        }
        let is_solved = node.is_complete() && tree.children(node).all(Node::is_solved);
        // Another thread may have raised a share meanwhile.
        let gap = |child: Node<'_>| (best_share - child.share(mover)).max(0.0);
        let (prior_weight, sharpness) = (PRIOR_WEIGHT / node.prior_sum(), self.params.backup_sharpness);
        let weight = |child| visit_weight(child) + prior_weight * child.prior();
        let bonus = (best, 1.0 + BEST_WEIGHT * visit_weight(node));
        let mean: [f32; SIDES] = if self.errs(mover) {
            // Nearly a softmax, and much cheaper.
            let likelihood =
                |child| (0..3).fold(1.0 / (1.0 + gap(child) * (0.125 / TEMPERATURE)), |power, _| power * power);
            weighted_mean(tree, node, (best, f32::EPSILON), likelihood)
        } else if is_solved {
            weighted_mean(tree, node, (best, f32::EPSILON), |child| f32::from(gap(child) < DISCOUNT * DISCOUNT))
        } else if sharpness == 0.0 {
            weighted_mean(tree, node, bonus, weight)
        } else {
            weighted_mean(tree, node, bonus, |child| weight(child) / (1.0 + (sharpness * gap(child)).powi(2)))
        };
        let discounted = |side: usize| (1.0 - DISCOUNT) * mean[side] + DISCOUNT * self.even[side];
        let shares = std::array::from_fn(|side| if side < SIDES { discounted(side) } else { 0.0 });
        if is_solved { node.solve(&shares) } else { node.set_shares(&shares) }
    }

    /// The lower confidence bound (LCB) of `side`'s share, by which a turn is chosen in the end. Any hope stays
    /// above a certain loss.
    pub fn lcb(&self, node: Node<'_>, side: Side) -> f32 {
        let error = MAX_ERROR.min(self.params.cpuct) / (node.visits() as f32 + 1.0).sqrt();
        let share = node.share(side);
        if node.is_solved() { share } else { (share - error).max(share / 8.0) }
    }
}
