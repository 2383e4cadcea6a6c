//! The tree of the search among many sides: which leaf to grow next, and what each node is worth.
//!
//! A value is every side's expected share of the point, and each mover looks after its own. So the
//! search sees that a rival can be left to stop the leader. A node is worth a mean of its children,
//! which draws the search to positions in which rivals can go wrong.

use crate::eval::{Shares, even_shares};
use crate::float::exp;
use crate::rules::{MoveLine, Side};

/// Each turn moves the shares this far towards even ones, so that wins come soon and losses late.
const FADING: f32 = 0.002;
/// A turn that looks so much worse than another has 1/e of its prior.
const TEMPERATURE: f32 = 0.04;
/// How far a share may be off before any visit, at most.
const DOUBT: f32 = 0.15;
/// So much that a side that errs has its turns visited about as often as it plays them.
const ERRING_CURIOSITY: f32 = 1.0;
/// Below this share a mover looks for more turns sooner, up to that breadth.
const DESPERATE: (f32, u8) = (0.2, 4);
/// In a node's mean, the best child gains this part of the weight that the node's visits have.
const BEST_WEIGHT: f32 = 0.25;
/// And all children share this much weight by their priors.
const PRIOR_WEIGHT: f32 = 2.0;

/// How the sides are taken to play.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub sides: usize,
    /// PUCT's constant, as a part of the point.
    pub curiosity: f32,
    /// In a node's mean, a child has half its weight if it is worse than the best by 1 over this.
    pub strictness: f32,
    /// If this is given, every other side errs: it plays each turn as often as that looks good.
    pub only_careful: Option<Side>,
}

impl Style {
    pub fn errs(&self, side: Side) -> bool {
        self.only_careful.is_some_and(|careful| careful != side)
    }
}

/// Also where pointers are shorter, so that the tree is full at the same node on every system.
const NODE_BYTES: usize = 72;
const _: () = assert!(size_of::<Node>() <= NODE_BYTES);

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Open,
    /// A thread is listing its turns.
    Growing,
    /// The game has ended, or the next player wins at once.
    Settled,
}

/// A whole turn, and what is known of where it leads.
pub(super) struct Node {
    pub turn: MoveLine,
    pub shares: Shares,
    /// How promising it looked, on a scale that all nodes share.
    prior: f32,
    children_prior: f32,
    visits: u32,
    /// How many times its turns have been listed, each time more of them.
    breadth: u8,
    state: State,
    children: Box<[Node]>,
}

impl Node {
    pub fn new(turn: MoveLine, shares: Shares, is_settled: bool) -> Self {
        let state = if is_settled { State::Settled } else { State::Open };
        Self { turn, shares, prior: 0.0, children_prior: 0.0, visits: 0, breadth: 0, state, children: Box::default() }
    }

    pub fn children(&self) -> &[Self] {
        &self.children
    }

    pub fn is_settled(&self) -> bool {
        self.state == State::Settled
    }

    /// The share that `side` can count on: less than the estimate, the fewer visits stand behind that.
    /// Any hope stays above a certain loss.
    pub fn safe_share(&self, side: Side, style: &Style) -> f32 {
        let doubt =
            if self.is_settled() { 0.0 } else { DOUBT.min(style.curiosity) / (self.visits as f32 + 1.0).sqrt() };
        let share = self.shares[side.index()];
        (share - doubt).max(share / 8.0)
    }

    /// Replaces the estimate by a certainty.
    pub fn settle(&mut self, shares: Shares) {
        (self.shares, self.state) = (shares, State::Settled);
    }

    /// At the first visit, then at 5, 20, 80 and so on.
    fn needs_more_turns(&self, mover: Side) -> bool {
        let is_desperate = self.shares[mover.index()] < DESPERATE.0 && self.breadth < DESPERATE.1;
        let due: u64 = if is_desperate { 2 << self.breadth } else { 5 << (2 * self.breadth) >> 2 };
        self.state == State::Open && (self.breadth == 0 || u64::from(self.visits) >= due)
    }

    /// By PUCT, among the children that have no more than `most` visits.
    fn most_urgent(&self, mover: Side, style: &Style, most: u32) -> Option<usize> {
        let curiosity = if style.errs(mover) { ERRING_CURIOSITY } else { style.curiosity };
        // Shares near none or all differ less.
        let share = self.shares[mover.index()].clamp(0.0, 1.0);
        let spread = 0.1 + 1.9 * (share * (1.0 - share)).sqrt();
        let curiosity = curiosity * spread * (self.visits as f32).sqrt() / self.children_prior;
        let mut best = (f32::MIN, None);
        for (place, child) in self.children.iter().enumerate() {
            let urgency = child.shares[mover.index()] + curiosity * child.prior / (child.visits as f32 + 1.0);
            if urgency > best.0 && child.state != State::Growing && child.visits <= most {
                best = (urgency, Some(place));
            }
        }
        best.1
    }

    fn weight(&self) -> f32 {
        self.visits as f32 * (self.visits as f32).sqrt()
    }

    /// A mean of the children that leans to the much visited and to the best. For a mover that errs, it goes
    /// by how often it plays them.
    fn back_up(&mut self, mover: Side, style: &Style) {
        let own = |child: &Self| child.shares[mover.index()];
        let better = |best, child| if own(child) > own(best) { child } else { best };
        let Some(best) = self.children.iter().reduce(better) else { return };
        let errs = style.errs(mover);
        let mut total = if errs { 0.0 } else { 1.0 + BEST_WEIGHT * self.weight() };
        let (mut sum, prior_weight) = (best.shares.map(|share| total * share), PRIOR_WEIGHT / self.children_prior);
        for child in &self.children {
            let gap = own(best) - own(child);
            let weight = if errs {
                // Nearly an exponential, and much cheaper.
                (0..3).fold(1.0 / (1.0 + gap / (8.0 * TEMPERATURE)), |power, _| power * power)
            } else {
                (child.weight() + prior_weight * child.prior) / (1.0 + gap * gap * style.strictness * style.strictness)
            };
            sum = std::array::from_fn(|side| sum[side] + weight * child.shares[side]);
            total += weight;
        }
        let (scale, even) = ((1.0 - FADING) / total, even_shares(style.sides));
        self.shares = std::array::from_fn(|side| scale * sum[side] + FADING * even[side]);
    }

    fn adopt(&mut self, mover: Side, mut turns: Vec<Self>) {
        for turn in &mut turns {
            turn.prior = exp((turn.shares[mover.index()] - 0.5) / TEMPERATURE);
            self.children_prior += turn.prior;
        }
        self.children = std::mem::take(&mut self.children).into_iter().chain(turns).collect();
    }

    fn grow(&mut self, steps: &[(Side, usize)], turns: Option<(Side, Vec<Self>)>, style: &Style) {
        match (steps, turns) {
            // A proof may have come meanwhile.
            _ if self.is_settled() => {}
            ([(mover, place), later @ ..], turns) => {
                self.children[*place].grow(later, turns, style);
                self.back_up(*mover, style);
            }
            ([], Some((mover, turns))) => {
                (self.state, self.breadth) = (State::Open, self.breadth + 1);
                self.adopt(mover, turns);
                self.back_up(mover, style);
            }
            ([], None) => {}
        }
    }

    /// Makes a leaf of every node below with fewer than `least` visits, and returns how many nodes stay.
    fn prune(&mut self, least: u32) -> usize {
        let prune_child = |child: &mut Self| {
            if child.state == State::Growing {
                child.state = State::Open;
            }
            if child.visits < least {
                (child.children, child.children_prior, child.breadth) = (Box::default(), 0.0, 0);
            }
            1 + child.prune(least)
        };
        self.children.iter_mut().map(prune_child).sum()
    }
}

/// The way from the root to a node: at each step the mover, and the place of the child.
#[derive(Default)]
pub(super) struct Trail {
    steps: Vec<(Side, usize)>,
    prunings: u32,
}

impl Trail {
    pub fn len(&self) -> usize {
        self.steps.len()
    }
}

pub(super) struct Tree {
    root: Node,
    style: Style,
    visits: u64,
    nodes: usize,
    most_nodes: usize,
    prunings: u32,
    /// A pruning keeps the children of the nodes with so many visits.
    least_kept_visits: u32,
}

impl Tree {
    pub fn new(style: Style, bytes: usize) -> Self {
        // A quarter is left for the allocator's own needs.
        let (root, most_nodes) =
            (Node::new(MoveLine::new(), even_shares(style.sides), false), bytes / 4 * 3 / NODE_BYTES);
        Self { root, style, visits: 0, nodes: 0, most_nodes, prunings: 0, least_kept_visits: 2 }
    }

    /// An empty one, small enough to stand beside this.
    pub fn spare(&self) -> Self {
        Self::new(self.style, self.most_nodes / 8 * NODE_BYTES)
    }

    pub fn style(&self) -> Style {
        self.style
    }

    pub fn visits(&self) -> u64 {
        self.visits
    }

    /// In thousandths.
    pub fn fullness(&self) -> u32 {
        (1000 * self.nodes / self.most_nodes.max(1)).min(1000) as u32
    }

    pub fn first_turns(&self) -> &[Node] {
        &self.root.children
    }

    pub fn first_turns_mut(&mut self) -> &mut [Node] {
        &mut self.root.children
    }

    pub fn add_first_turns(&mut self, mover: Side, turns: Vec<Node>) {
        self.nodes += turns.len();
        self.root.adopt(mover, turns);
    }

    /// Goes down from the root, where `mover` is to move and `lines` turns share the visits, and counts
    /// a visit on the way. `play` gets each turn, and returns the next mover. If the node that it comes
    /// to needs more turns, it is returned with its new breadth, and is the caller's until [`Self::grow`].
    pub fn descend(
        &mut self,
        trail: &mut Trail,
        (mut mover, lines): (Side, usize),
        mut play: impl FnMut(&MoveLine) -> Side,
    ) -> Option<(&Node, u8)> {
        trail.steps.clear();
        (trail.prunings, self.visits) = (self.prunings, self.visits + 1);
        let mut node = &mut self.root;
        node.visits = node.visits.saturating_add(1);
        let mut most = node.visits / lines as u32;
        while let Some(place) = node.most_urgent(mover, &self.style, most).filter(|_| !node.is_settled()) {
            trail.steps.push((mover, place));
            node = &mut node.children[place];
            // One that was pruned begins again.
            node.visits = if node.breadth == 0 && !node.is_settled() { 1 } else { node.visits.saturating_add(1) };
            (mover, most) = (play(&node.turn), u32::MAX);
            if node.needs_more_turns(mover) {
                node.state = State::Growing;
                return Some((node, node.breadth + 1));
            }
        }
        None
    }

    /// Ends a descent: gives its last node the `turns` of its mover, if there are any, and values the way back anew.
    pub fn grow(&mut self, trail: &Trail, turns: Option<(Side, Vec<Node>)>) {
        // After a pruning the trail may lead elsewhere. Nothing asks what the root itself is worth.
        if trail.prunings == self.prunings
            && let [(_, first), later @ ..] = &trail.steps[..]
        {
            self.nodes += turns.as_ref().map_or(0, |(_, turns)| turns.len());
            self.root.children[*first].grow(later, turns, &self.style);
        }
        if self.nodes > self.most_nodes {
            self.prune();
        }
    }

    /// Drops the least visited half of the tree.
    fn prune(&mut self) {
        self.prunings += 1;
        self.nodes = self.root.prune(self.least_kept_visits);
        while self.nodes > self.most_nodes / 2 && self.least_kept_visits < u32::MAX {
            self.least_kept_visits = self.least_kept_visits.saturating_add(self.least_kept_visits / 2);
            self.nodes = self.root.prune(self.least_kept_visits);
        }
    }
}
