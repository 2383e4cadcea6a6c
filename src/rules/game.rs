//! What both games have in common.

use std::fmt::Debug;

use super::error::FenFault;
use super::hexachess::KINDS;
use super::keys::Keys;
use super::notation::FenFields;
use super::{
    Action, Definition, Haneto, Hexachess, Move, MoveLine, MoveList, Obstacle, Piece, PieceKind, Player, Reason, Side,
    Variant,
};
use crate::hex::{Cell, CellSet};

/// A FEN's counts stay below 2³¹, so that every FEN that is printed can be read.
pub(super) const MAX_COUNT: u32 = i32::MAX as u32;

pub(super) mod sealed {
    pub trait Sealed {
        type Board: Copy + Eq + std::fmt::Debug + Send + Sync;
    }
}

/// All that a FEN says, as plain bits. Only the [`Game`] that made it can read it.
#[derive(Debug, PartialEq, Eq)]
pub struct Position<G: Game> {
    pub(crate) board: G::Board,
    pub(crate) key: u64,
    pub(crate) quiet: u32,
    pub(crate) turns: u32,
    pub(crate) player: Player,
}

impl<G: Game> Clone for Position<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for Position<G> {}

impl<G: Game> Position<G> {
    /// A hash of the first three fields of the FEN: what must be equal for a repetition.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// The player to move.
    pub fn player(&self) -> Player {
        self.player
    }

    /// The turns since the last drop or capture.
    pub fn quiet_count(&self) -> u32 {
        self.quiet
    }

    #[inline(always)]
    pub(super) fn end_turn(&mut self, keys: &Keys, next: Player, was_quiet: bool) {
        self.key ^= keys.player(self.player) ^ keys.player(next);
        self.player = next;
        self.quiet = if was_quiet { (self.quiet + 1).min(MAX_COUNT) } else { 0 };
        self.turns = (self.turns + 1).min(MAX_COUNT);
    }
}

impl Position<Haneto> {
    /// The cells of the pieces that may still be relocated.
    pub fn jumped(&self) -> impl Iterator<Item = Cell> + use<> {
        self.board.jumped.cells()
    }
}

impl Position<Hexachess> {
    /// The pips that `player` has captured.
    pub fn pips(&self, player: Player) -> u32 {
        self.board.pips.get(player.index()).copied().unwrap_or(0)
    }

    /// The cells of the pieces of one `kind` that `player` has, each as [its bit](Hexachess::bit_of).
    #[inline(always)]
    pub fn bitboard(&self, player: Player, kind: PieceKind) -> u128 {
        let of_kind = KINDS.iter().position(|&known| known == kind).map_or(0, |kind| self.board.kinds[kind]);
        self.board.players.get(player.index()).map_or(0, |own| own & of_kind)
    }
}

/// The rules of one variant on plain positions, for a search of your own. Cloning is cheap.
///
/// A position has no history, so nothing here knows of draws; [`GameState`](super::GameState)
/// does. The same player may act twice running: ask the position whose move it is.
///
/// ```
/// use nebuta::rules::{Game, Hexachess, Variants};
///
/// let game = Hexachess::of(Variants::built_in().get("hexachess")?).expect("it is Hexachess");
/// let start = game.start();
/// let mut replies = 0;
/// game.for_each_move(&start, |first| replies += game.count_moves(&game.play_unchecked(&start, first)));
/// assert_eq!(replies, 1156);
/// # Ok::<(), nebuta::rules::VariantError>(())
/// ```
pub trait Game: sealed::Sealed + Clone + Debug + Eq + Send + Sync + 'static {
    /// The rules of `variant`, if it is a variant of this game.
    fn of(variant: &Variant) -> Option<Self>;

    /// The position in which the variant begins.
    fn start(&self) -> Position<Self>;

    /// The side that `player` plays for.
    fn side_of(&self, player: Player) -> Side;

    /// The side that has won, if one has.
    fn winner(&self, position: &Position<Self>) -> Option<Side>;

    /// Whether a relocation is open.
    fn is_mid_turn(&self, position: &Position<Self>) -> bool;

    /// Calls `visit` with every legal move. A won position has none.
    fn for_each_move(&self, position: &Position<Self>, visit: impl FnMut(Move));

    /// The number of legal moves, without listing them.
    fn count_moves(&self, position: &Position<Self>) -> u32;

    /// Whether [`for_each_move`](Self::for_each_move) would give this move.
    fn is_legal(&self, position: &Position<Self>, candidate: Move) -> bool;

    /// The position after a move that must be legal. For any other move the result is
    /// unspecified.
    fn play_unchecked(&self, position: &Position<Self>, legal: Move) -> Position<Self>;

    /// The position after `candidate`, if that is legal.
    fn try_play(&self, position: &Position<Self>, candidate: Move) -> Option<Position<Self>> {
        self.is_legal(position, candidate).then(|| self.play_unchecked(position, candidate))
    }

    /// The position after the player to move gave up the turn, legal or not: a null move.
    fn skip_turn(&self, position: &Position<Self>) -> Position<Self>;

    /// How a move is written.
    fn action(&self, legal: Move) -> Action;

    /// Calls `visit` with every piece on the board, in no fixed order.
    fn for_each_piece(&self, position: &Position<Self>, visit: impl FnMut(Piece));
}

/// The part of a game's rules that only this crate needs.
pub(crate) trait Rules: Game {
    fn definition(&self) -> &Definition;

    /// The move that `action` is in an undecided position, or why it is not legal.
    fn judge(&self, position: &Position<Self>, action: Action) -> Result<Move, Obstacle>;

    /// A rest of the present turn after which the mover's side has won. Exact.
    fn winning_turn(&self, position: &Position<Self>) -> Option<MoveLine>;

    /// `false` if no play from an undecided position can end in a win for `side`, because it lacks the pieces.
    fn can_win(&self, position: &Position<Self>, side: Side) -> bool;

    /// Whether a turn may still come that sets the quiet count back to 0.
    fn can_reset_quiet_count(&self, _position: &Position<Self>) -> bool {
        true
    }

    /// `false` only if `side` cannot win within `turns` of its own, whatever anyone plays.
    fn may_win_within(&self, _position: &Position<Self>, _side: Side, _turns: u32) -> bool {
        true
    }

    /// Whether `turn` has the moves of the one way that is chosen, among the shortest, from `start` to `end`. The
    /// legal moves at `start` are `firsts`.
    fn is_chosen_way(&self, _start: &Position<Self>, _firsts: &[Move], _turn: &[Move], _end: &Position<Self>) -> bool {
        true
    }

    /// The rule by which a won position is won.
    fn win_reason(&self, position: &Position<Self>) -> Reason;

    /// Checks what is particular to this game in a FEN, and works out its key afresh.
    fn set_up(&self, fields: &FenFields<'_>) -> Result<Position<Self>, FenFault>;

    fn third_fen_field(&self, position: &Position<Self>) -> String;

    #[inline]
    fn side_to_move(&self, position: &Position<Self>) -> Side {
        self.side_of(position.player)
    }

    #[inline]
    fn sides(&self) -> usize {
        self.definition().sides.into()
    }

    fn all_sides(&self) -> impl Iterator<Item = Side> + use<Self> {
        (0..self.definition().sides).map(Side)
    }

    fn legal_moves(&self, position: &Position<Self>) -> MoveList {
        let mut moves = MoveList::new();
        self.for_each_move(position, |legal| moves.push(legal));
        moves
    }

    /// The legal moves in the byte order of their text.
    fn sorted_moves(&self, position: &Position<Self>) -> MoveList {
        let mut moves = self.legal_moves(position);
        moves.sort_by_cached_key(|&legal| self.action(legal).text_order());
        moves
    }

    /// Whether `moves`, which have led to `position`, end their turn.
    #[inline]
    fn is_whole_turn(&self, moves: &[Move], position: &Position<Self>) -> bool {
        !moves.is_empty() && !self.is_mid_turn(position)
    }

    /// `position`, with any open relocation ended there.
    #[inline]
    fn with_turn_ended(&self, position: &Position<Self>) -> Position<Self> {
        if self.is_mid_turn(position) { self.skip_turn(position) } else { *position }
    }

    fn play_all(&self, position: &Position<Self>, moves: &[Move]) -> Position<Self> {
        moves.iter().fold(*position, |position, &legal| self.play_unchecked(&position, legal))
    }

    /// Sorted by team, then cell.
    fn pieces(&self, position: &Position<Self>) -> Vec<Piece> {
        let mut pieces = Vec::new();
        self.for_each_piece(position, |piece| pieces.push(piece));
        pieces.sort_unstable();
        pieces
    }
}
