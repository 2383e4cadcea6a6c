//! What the search knows of Hexachess.

use super::tactics::Tactics;
use super::{AlphaBetaParams, Heuristics, MctsParams, Relocations, RootWidth};
use crate::rules::hexachess::KINDS;
use crate::rules::{Game, Hexachess, Move, Position, Rules};

const PIP_VALUE: i32 = 100;

impl Hexachess {
    /// For each kind, the cells on which a cheaper piece of a rival's could take it.
    #[inline(always)]
    fn threats(&self, position: &Position<Self>) -> [u128; 3] {
        let board = &position.board;
        let rivals = board.occupied() ^ board.players[position.player.index()];
        let [under_middle, under_dearest, _] = self.attacks_of(board, rivals, |_| 0);
        self.0.price_rank.map(|rank| [0, under_middle, under_dearest][rank])
    }
}

impl Heuristics for Hexachess {
    const ALPHA_BETA: AlphaBetaParams = AlphaBetaParams {
        rfp_margin: 160,
        futility_margin: 110,
        lmp_base: 4,
        lmp_per_depth_squared: 2,
        lmr_divisor: 560,
        malus_percent: 100,
        extends_checks: true,
        has_killer_stage: true,
        skill_noise_per_depth: 6.0,
    };
    const HAS_CAPTURES: bool = true;
    const HAS_FORCING_QUIETS: bool = false;

    fn mcts_params(&self) -> MctsParams {
        MctsParams {
            cpuct: 0.3,
            backup_sharpness: 0.0,
            rivals_err: false,
            quiets_per_level_squared: Some(6),
            root_width: RootWidth::WIDE,
        }
    }

    #[inline]
    fn for_each_capture(&self, position: &Position<Self>, mut visit: impl FnMut(Move, i32)) {
        let board = &position.board;
        let rivals = board.occupied() ^ board.players[position.player.index()];
        self.for_each_move_to(board, position.player, [rivals; 3], |capture, kind| {
            visit(capture, 4 * self.pips(board.kind_at(capture.to())) - self.pips(kind));
        });
    }

    #[inline]
    fn for_each_quiet(&self, position: &Position<Self>, relocations: Relocations, mut visit: impl FnMut(Move, i32)) {
        if relocations == Relocations::Unlikely {
            return;
        }
        let (board, mut can_move) = (&position.board, false);
        let threats = self.threats(position);
        let targets = threats.map(|threatened| !threatened & !board.occupied());
        // MCTS orders by evaluations, and gains nothing from these scores.
        let tactics = (self.sides() == 2).then(|| Tactics::of(self, position, threats));
        self.for_each_move_to(
            board,
            position.player,
            targets,
            #[inline(always)]
            |quiet, kind| {
                can_move = true;
                visit(quiet, tactics.as_ref().map_or(0, |tactics| tactics.score(quiet, kind)));
            },
        );
        if !can_move && self.is_legal(position, Move::PASS) {
            visit(Move::PASS, 0);
        }
    }

    fn for_each_bad_quiet(&self, position: &Position<Self>, mut visit: impl FnMut(Move)) {
        let targets = self.threats(position).map(|threatened| threatened & !position.board.occupied());
        self.for_each_move_to(&position.board, position.player, targets, |quiet, _| visit(quiet));
    }

    #[inline]
    fn captured_value(&self, position: &Position<Self>, legal: Move) -> i32 {
        PIP_VALUE * self.captured_pips(&position.board, legal)
    }

    fn see(&self, position: &Position<Self>, legal: Move) -> bool {
        self.static_exchange(position, legal)
    }

    #[inline]
    fn history_class(&self, position: &Position<Self>, legal: Move) -> usize {
        KINDS.len() * position.player.index() + position.board.kind_at(legal.from())
    }
}
