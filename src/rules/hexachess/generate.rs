//! Hexachess's move generation, for undecided positions.

use super::{Board, Hexachess, KNIGHT, PAWN, ROOK};
use crate::hex::{Cell, CellSet, Direction};
use crate::rules::{Move, MoveKind, Player, Position};

impl Hexachess {
    /// The bit that stands for `cell` in a bitboard: 11 × rank + file. `None` if no board has such a cell.
    pub fn bit_of(cell: Cell) -> Option<u8> {
        u128::index_of(cell)
    }

    /// Visits each of the mover's pieces with [its bit](Self::bit_of), and the bitboard of the cells that it could
    /// move to. It does not ask whether the game is over.
    #[inline(always)]
    pub fn for_each_origin(&self, position: &Position<Self>, mut visit: impl FnMut(u8, u128)) {
        let open = [!position.board.pieces_of(position.player); 3];
        self.for_each_origin_to(
            &position.board,
            position.player,
            open,
            #[inline(always)]
            |from, reached, _| visit(from, reached),
        );
    }

    /// Every piece of `player`, with the cells that it reaches among the `targets` of its kind, and that kind.
    #[inline(always)]
    fn for_each_origin_to(
        &self,
        board: &Board,
        player: Player,
        targets: [u128; 3],
        mut visit: impl FnMut(u8, u128, usize),
    ) {
        let (own, occupied) = (board.players[player.index()], board.occupied());
        for (kind, targets) in targets.into_iter().enumerate() {
            for from in (own & board.kinds[kind]).indices() {
                visit(from, self.attacks(kind, from, occupied) & targets, kind);
            }
        }
    }

    /// The cells that a piece of `kind` on `from` could capture on.
    #[inline(always)]
    pub(crate) fn attacks(&self, kind: usize, from: u8, occupied: u128) -> u128 {
        match (&self.0.movers, kind) {
            (None, PAWN) => self.0.reach(from).steps,
            (None, KNIGHT) => self.0.reach(from).leaps,
            (None, _) => self.0.rook_attacks(from, occupied),
            (Some(movers), _) => movers[kind].attacks(from, occupied),
        }
    }

    /// Every move of `player` that ends in the `targets` of the kind that makes it, with that kind.
    #[inline(always)]
    pub(crate) fn for_each_move_to(
        &self,
        board: &Board,
        player: Player,
        targets: [u128; 3],
        mut visit: impl FnMut(Move, usize),
    ) {
        self.for_each_origin_to(
            board,
            player,
            targets,
            #[inline(always)]
            |from, reached, kind| {
                for to in reached.indices() {
                    visit(Move::plain(from, to), kind);
                }
            },
        );
    }

    #[inline(always)]
    pub(super) fn generate(&self, position: &Position<Self>, mut visit: impl FnMut(Move)) {
        let mut can_move = false;
        self.for_each_move_to(
            &position.board,
            position.player,
            [!position.board.players[position.player.index()]; 3],
            #[inline(always)]
            |legal, _| {
                can_move = true;
                visit(legal);
            },
        );
        if !can_move {
            visit(Move::PASS);
        }
    }

    #[inline(always)]
    pub(crate) fn count_without_pass(&self, board: &Board, player: Player) -> u32 {
        let own = board.pieces_of(player);
        let (open, empty) = (self.0.cells & !own, self.0.cells & !board.occupied());
        let mut count = 0;
        if let Some(movers) = &self.0.movers {
            for (mover, pieces) in movers.iter().zip(board.kinds) {
                count += mover.count(own & pieces, board.occupied(), open);
            }
            return count;
        }
        for from in (own & board.kinds[KNIGHT]).indices() {
            count += (self.0.reach(from).leaps & open).count_ones();
        }
        // In one direction no two pawns or rooks share a target, so all move at once.
        for direction in Direction::ALL {
            let mut front = (own & board.kinds[ROOK]).shifted(direction);
            let mut targets = front | (own & board.kinds[PAWN]).shifted(direction);
            while front & empty != 0 {
                front = (front & empty).shifted(direction);
                targets |= front;
            }
            count += (targets & open).count_ones();
        }
        count
    }

    pub(super) fn allows(&self, position: &Position<Self>, candidate: Move) -> bool {
        let (board, from) = (&position.board, candidate.from());
        if candidate.kind() != MoveKind::Plain {
            return candidate == Move::PASS && self.count_without_pass(board, position.player) == 0;
        }
        let own = board.players[position.player.index()];
        own.has(from) && (self.attacks(board.kind_at(from), from, board.occupied()) & !own).has(candidate.to())
    }
}
