//! What the searches know of each game beyond its rules: move ordering, SEE and tuned numbers.

mod haneto;
mod hexachess;
mod see;
mod tactics;

use crate::eval::Evaluate;
use crate::rules::{Move, MoveList, Position};

pub(super) const HISTORY_CLASSES: usize = 9;

/// Which relocations to generate. Every other move counts as likely.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relocations {
    /// A few targets that are likely to be good, and `done`.
    Likely,
    /// All the others.
    Unlikely,
}

/// How hard alpha-beta prunes one game. A margin of 100 is a pip, or a centre cell.
pub(crate) struct AlphaBetaParams {
    /// The margin of reverse futility pruning, for each turn of depth.
    pub rfp_margin: i32,
    /// The margin of futility pruning, for each turn of depth and one more.
    pub futility_margin: i32,
    /// Late move pruning begins after so many moves, and more with the square of the depth.
    pub lmp_base: i32,
    pub lmp_per_depth_squared: i32,
    /// The larger, the smaller are late move reductions.
    pub lmr_divisor: i32,
    /// The history that a move loses when a later one cuts off, in percent of what that one gains.
    pub malus_percent: i32,
    /// Whether a node in check is searched a turn deeper, which pays where checks are rare.
    pub extends_checks: bool,
    /// Whether the killer is tried before the quiet moves are generated, which pays where there are many.
    pub has_killer_stage: bool,
    /// The evaluation noise that a skill level has for each turn of its depth, beside that of the level itself. It
    /// keeps the levels as strong as they are meant to be, whatever the search and the network make of a depth.
    pub skill_noise_per_depth: f32,
}

/// How MCTS explores one variant.
#[derive(Clone, Copy)]
pub(crate) struct MctsParams {
    /// PUCT's exploration constant, as a part of the point.
    pub cpuct: f32,
    /// In a backup, a child has half its weight if it is worse than the best by 1 over this.
    pub backup_sharpness: f32,
    /// Whether a side can win only if its rivals err. They are then taken to play each turn as often as it
    /// looks good.
    pub rivals_err: bool,
    /// If given, an expansion evaluates only the quiet moves with the best history: one, and so many times the
    /// square of its level.
    pub quiets_per_level_squared: Option<usize>,
    /// The beam's width, and the endings kept, for each jump at the root.
    pub root_width: RootWidth,
}

/// How many of a jump's endings are root moves from the start.
#[derive(Clone, Copy)]
pub(crate) struct RootWidth {
    pub beam: usize,
    pub endings: usize,
}

impl RootWidth {
    pub const WIDE: Self = Self { beam: 10, endings: 60 };
    pub const NARROW: Self = Self { beam: 6, endings: 24 };
}

pub(crate) trait Heuristics: Evaluate {
    const ALPHA_BETA: AlphaBetaParams;

    /// Without captures, the stages that would generate them are skipped.
    const HAS_CAPTURES: bool;

    /// Whether [`is_forcing`](Self::is_forcing) can be true, so that a futile node must still look at its quiet moves.
    const HAS_FORCING_QUIETS: bool;

    fn mcts_params(&self) -> MctsParams;

    /// Every capture, with its MVV-LVA score.
    fn for_each_capture(&self, _position: &Position<Self>, _visit: impl FnMut(Move, i32)) {}

    /// The quiet moves that put a piece where a cheaper one can take it.
    fn for_each_bad_quiet(&self, _position: &Position<Self>, _visit: impl FnMut(Move)) {}

    /// The other quiet moves, each with a score for move ordering.
    fn for_each_quiet(&self, position: &Position<Self>, relocations: Relocations, visit: impl FnMut(Move, i32));

    /// Those of a position with an open relocation, in no special order.
    fn likely_relocations(&self, position: &Position<Self>) -> MoveList {
        let mut moves = MoveList::new();
        self.for_each_quiet(position, Relocations::Likely, |relocation, _| moves.push(relocation));
        moves
    }

    /// What a move captures; 0 if nothing.
    fn captured_value(&self, _position: &Position<Self>, _legal: Move) -> i32 {
        0
    }

    #[inline]
    fn is_quiet(&self, position: &Position<Self>, legal: Move) -> bool {
        self.captured_value(position, legal) == 0
    }

    /// Static exchange evaluation: whether the mover at least breaks even when all go on capturing on the target.
    fn see(&self, _position: &Position<Self>, _legal: Move) -> bool {
        true
    }

    /// Whether a quiet move changes too much to be pruned, as a check does in chess.
    fn is_forcing(&self, _position: &Position<Self>, _legal: Move) -> bool {
        false
    }

    /// How often an aimless player begins its turn with a move, beside the others. It is at least 1.
    fn aimless_weight(&self, _legal: Move) -> u32 {
        1
    }

    /// Moves of one class share their history. It is below [`HISTORY_CLASSES`].
    fn history_class(&self, position: &Position<Self>, legal: Move) -> usize;
}
