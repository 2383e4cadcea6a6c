//! What the search knows of Haneto.

use super::{AlphaBetaParams, Heuristics, MctsParams, Relocations, RootWidth};
use crate::hex::CellSet;
use crate::rules::haneto::{Board, lowest};
use crate::rules::{Game, Haneto, MAX_SIDES, Move, MoveKind, Position, Rules};

/// For move order: what a piece is worth on the centre, beside it, and further out.
const RING_VALUES: [i32; 3] = [4, 1, 0];
const PRIOR_SCALE: i32 = 800;
/// By the pieces that a move passes. A longer jump has more endings, so one of them is likelier to catch the eye.
const AIMLESS_WEIGHTS: [u32; 4] = [1, 14, 200, 400];
/// With more teams than these, each root move of MCTS costs the others too many visits.
const FEW_TEAMS: usize = 3;

/// The two ends of a set, which lie far apart.
fn extremes(cells: u64) -> u64 {
    lowest(cells) | cells.checked_ilog2().map_or(0, |highest| 1 << highest)
}

fn first_of<const N: usize>(choices: [u64; N]) -> u64 {
    choices.into_iter().find(|&cells| cells != 0).unwrap_or(0)
}

impl Haneto {
    fn ring_value(&self, index: u8) -> i32 {
        let [centre, middle, _] = self.0.rings;
        RING_VALUES[usize::from(!centre.has(index)) + usize::from(!(centre | middle).has(index))]
    }

    #[inline]
    fn friends(&self, position: &Position<Self>) -> u64 {
        self.pieces_of_side(&position.board, self.side_to_move(position))
    }

    /// The jumped pieces that are most out of place, so that one order of relocations serves for all.
    fn likely_pieces(&self, board: &Board, friends: u64) -> u64 {
        let [centre, middle, _] = self.0.rings;
        let (own, rivals) = (board.jumped & friends, board.jumped & !friends);
        let entering = if centre & !board.occupied == 0 { 0 } else { own & !centre };
        let urgent = first_of([rivals & centre, entering & !middle, entering, rivals & middle]);
        // Among many sides a rival may be welcome where it stands.
        if urgent == 0 || self.sides() > 2 { board.jumped } else { lowest(urgent) }
    }

    fn likely_targets(&self, board: &Board, friends: u64, from: u8) -> u64 {
        let [centre, middle, rim] = self.0.rings.map(|ring| ring & !board.occupied);
        if friends.has(from) {
            // The last hole may be a trap, so the cells beside it are offered too.
            let beside = extremes(first_of([middle & self.0.beside(centre), middle]));
            return centre | if centre.count_ones() <= 1 { beside } else { 0 };
        }
        // With no piece beside it, a rival cannot jump back in.
        let alone = !self.0.beside(board.occupied ^ u64::single(from));
        let away = extremes(first_of([rim & alone, rim & !self.0.beside(friends), rim, middle]));
        // Among many sides, nobody can fill the centre without rivals' pieces.
        away | if self.sides() > 2 { lowest(centre) } else { 0 }
    }

    fn for_each_relocation(
        &self,
        position: &Position<Self>,
        relocations: Relocations,
        mut visit: impl FnMut(Move, i32),
    ) {
        let (board, friends) = (&position.board, self.friends(position));
        let pieces = self.likely_pieces(board, friends);
        for from in board.jumped.indices() {
            let likely = if pieces.has(from) { self.likely_targets(board, friends, from) } else { 0 };
            let targets = if relocations == Relocations::Likely { likely } else { self.empty_cells(board) & !likely };
            for to in targets.indices() {
                let gain = self.ring_value(to) - self.ring_value(from);
                visit(Move::plain(from, to), PRIOR_SCALE * if friends.has(from) { gain } else { -gain });
            }
        }
        if relocations == Relocations::Likely {
            visit(Move::DONE, 0);
        }
    }
}

impl Heuristics for Haneto {
    /// Most steps are alike, and threats take many turns to build, so depth pays more than breadth.
    const ALPHA_BETA: AlphaBetaParams = AlphaBetaParams {
        rfp_margin: 18,
        futility_margin: 40,
        lmp_base: 2,
        lmp_per_depth_squared: 1,
        lmr_divisor: 620,
        malus_percent: 175,
        extends_checks: false,
        has_killer_stage: false,
        skill_noise_per_depth: 20.0,
    };
    const HAS_CAPTURES: bool = false;
    const HAS_FORCING_QUIETS: bool = true;

    fn mcts_params(&self) -> MctsParams {
        let definition = self.definition();
        // Partners can build threats over several turns, and a lone player cannot.
        let rivals_err = definition.players == definition.sides;
        MctsParams {
            // Where a side needs mistakes, its own turns differ by little.
            cpuct: if rivals_err { 0.01 } else { 0.2 },
            // Most threats have an answer, and once that is found they are worth nothing.
            backup_sharpness: 40.0,
            rivals_err,
            quiets_per_level_squared: None,
            root_width: if definition.seats_in_use.len() > FEW_TEAMS { RootWidth::NARROW } else { RootWidth::WIDE },
        }
    }

    #[inline]
    fn for_each_quiet(&self, position: &Position<Self>, relocations: Relocations, mut visit: impl FnMut(Move, i32)) {
        if position.board.jumped != 0 {
            return self.for_each_relocation(position, relocations, visit);
        }
        if relocations == Relocations::Unlikely {
            return;
        }
        let (centre, friends) = (self.0.centre, self.friends(position));
        let out_of_place = friends ^ centre;
        self.for_each_move(position, |legal| {
            let advance = self.ring_value(legal.to()) - self.ring_value(legal.from());
            let prior = match legal.kind() {
                MoveKind::Plain => advance,
                MoveKind::Jump => {
                    advance + 1 + 3 * (self.0.between(legal.from(), legal.to()) & out_of_place).count_ones() as i32
                }
                MoveKind::Drop | MoveKind::End => 1,
            };
            visit(legal, PRIOR_SCALE * prior.min(10));
        });
    }

    #[inline]
    fn is_forcing(&self, _: &Position<Self>, legal: Move) -> bool {
        legal.is_jump()
    }

    #[inline]
    fn aimless_weight(&self, legal: Move) -> u32 {
        let passed = if legal.is_jump() { self.0.between(legal.from(), legal.to()).count_ones() } else { 0 };
        AIMLESS_WEIGHTS[(passed as usize).min(AIMLESS_WEIGHTS.len() - 1)]
    }

    #[inline]
    fn history_class(&self, position: &Position<Self>, legal: Move) -> usize {
        if position.board.jumped == 0 || legal == Move::DONE {
            position.player.index()
        } else {
            MAX_SIDES + usize::from(self.friends(position).has(legal.from()))
        }
    }
}
