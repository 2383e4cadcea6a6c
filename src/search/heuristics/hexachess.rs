//! What the search knows of Hexachess.

use super::{AlphaBetaParams, Heuristics, MctsParams, Relocations, RootWidth};
use crate::rules::hexachess::KINDS;
use crate::rules::{Game, Hexachess, Move, Position};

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
        rfp_margin: 135,
        lmp_base: 10,
        lmp_per_depth_squared: 3,
        lmr_divisor: 800,
        lmr_min_depth: 2,
        has_killer_stage: true,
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
        let targets = self.threats(position).map(|threatened| !threatened & !board.occupied());
        self.for_each_move_to(
            board,
            position.player,
            targets,
            #[inline(always)]
            |quiet, _| {
                can_move = true;
                visit(quiet, 0);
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
