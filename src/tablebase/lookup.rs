//! Finds any position's value from the losses alone.
//!
//! A position is won if a turn wins at once or leaves the rival in a loss. Else it is drawn, unless it is a loss itself.

use once_cell::sync::OnceCell;

use super::Value;
use super::grid::Symmetry;
use super::keys::{Images, Keys};
use super::losses::Losses;
use super::slices::Slices;
use crate::hex::CellSet;
use crate::rules::{Game, Haneto, MAX_SIDES, Player, Position, Rules};

/// Making a key from nothing takes as long as trying so many places for one piece.
const WORK_OF_A_KEY: u64 = 8;

/// The positions with the same captains in hand and the same mover.
struct ViewKeys {
    slice: usize,
    to_slice: Symmetry,
    keys: OnceCell<Keys>,
}

/// Keys and losses are made ready when they are first asked for, so that opening a table takes no time.
pub(super) struct Lookup {
    pub slices: Slices,
    /// For each slice, its packed losses and the unpacked ones.
    losses: Vec<(Vec<u8>, OnceCell<Losses>)>,
    /// By the captains in hand and the mover.
    views: Vec<[Option<ViewKeys>; 2]>,
}

/// Tries every way to put down the pieces that a jump has passed, without listing the relocations that lead there.
struct Placings<'a> {
    keys: &'a Keys,
    losses: &'a Losses,
    /// The cells that are empty before any piece is lifted.
    empty: u64,
    work: u64,
}

impl Placings<'_> {
    /// The shortest loss that comes of putting a piece of each of `players` on `free` cells, the first on one of `cells`.
    fn shortest_loss(&mut self, images: Images, players: &[usize], free: u64, cells: u64) -> u32 {
        let (&[player, ref others @ ..], mut shortest) = (players, u32::MAX) else { return u32::MAX };
        let Some(&next) = others.first() else {
            self.work += u64::from(cells.count_ones());
            // Pieces cannot merely change places, since the first to move needs an empty cell.
            let cells = if (free ^ self.empty).is_power_of_two() { cells & self.empty } else { cells };
            for cell in cells.indices() {
                if let Some(turns) = self.losses.get(self.keys.with(images, player, cell).key()) {
                    shortest = shortest.min(turns);
                }
            }
            return shortest;
        };
        for cell in cells.indices() {
            let free = free ^ u64::single(cell);
            // One player's pieces are alike, so they are put down in the order of their cells.
            let cells = if next == player { free & u64::MAX << cell } else { free };
            shortest = shortest.min(self.shortest_loss(self.keys.with(images, player, cell), others, free, cells));
        }
        shortest
    }
}

impl Lookup {
    /// `packed` has the losses of each slice.
    pub fn new(slices: Slices, packed: Vec<Vec<u8>>) -> Self {
        let mut views: Vec<_> = (0..1 << MAX_SIDES).map(|_| [None, None]).collect();
        for (slice, members) in slices.list.iter().enumerate() {
            for &(view, to_slice) in &members.views {
                views[usize::from(view.in_hand)][view.mover.index()] =
                    Some(ViewKeys { slice, to_slice, keys: OnceCell::new() });
            }
        }
        Self { slices, losses: packed.into_iter().map(|bytes| (bytes, OnceCell::new())).collect(), views }
    }

    pub fn losses(&self, slice: usize) -> &Losses {
        let (packed, unpacked) = &self.losses[slice];
        unpacked.get_or_init(|| Losses::unpack(packed))
    }

    /// Whether the table has the positions with the captains in hand that `position` has.
    pub fn covers(&self, position: &Position<Haneto>) -> bool {
        self.views[usize::from(position.board.in_hand)][0].is_some()
    }

    /// The shortest loss of `mover` on the board of `position`, if the jumped pieces may go anywhere.
    fn loss_of(&self, position: &Position<Haneto>, mover: Player, work: &mut u64) -> Option<u32> {
        let (Slices { game, grid, list }, board) = (&self.slices, &position.board);
        let view = self.views[usize::from(board.in_hand)][mover.index()].as_ref()?;
        let keys = view.keys.get_or_init(|| Keys::new(grid, &list[view.slice], view.to_slice));
        let (losses, own) = (self.losses(view.slice), game.pieces_of(board, mover));
        let pieces = [own, board.occupied ^ own];
        let as_they_stand = losses.get(keys.images(pieces).key());
        *work += WORK_OF_A_KEY;
        if board.jumped == 0 {
            return as_they_stand;
        }
        let lifted = (0..2).flat_map(|player| (pieces[player] & board.jumped).indices().map(move |_| player));
        let (lifted, empty): (arrayvec::ArrayVec<_, 8>, _) = (lifted.collect(), game.empty_cells(board));
        let (mut placings, free) = (Placings { keys, losses, empty, work: 0 }, empty | board.jumped);
        let relocated = placings.shortest_loss(keys.images(pieces.map(|cells| cells & !free)), &lifted, free, free);
        *work += placings.work;
        as_they_stand.into_iter().chain((relocated != u32::MAX).then_some(relocated)).min()
    }

    /// The turns to the end, if the mover loses `position`, which is at the start of a turn. This is one look-up.
    pub fn loss(&self, position: &Position<Haneto>, work: &mut u64) -> Option<u32> {
        match self.slices.game.winner(position) {
            Some(winner) => (winner.index() != position.player.index()).then_some(0),
            None => self.loss_of(position, position.player, work),
        }
    }

    /// The turns to the end, if the mover wins the unfinished `position`, which may be in the middle of a turn.
    pub fn win(&self, position: &Position<Haneto>, work: &mut u64) -> Option<u32> {
        let (game, mut shortest) = (&self.slices.game, u32::MAX);
        if game.winning_turn(position).is_some() {
            return Some(1);
        }
        let mut try_out = |next: &Position<Haneto>| {
            shortest = shortest.min(self.loss_of(next, game.next_player(position.player), work).unwrap_or(u32::MAX));
        };
        if game.is_mid_turn(position) {
            try_out(position);
        } else {
            game.legal_moves(position).into_iter().for_each(|first| try_out(&game.play_unchecked(position, first)));
        }
        shortest.checked_add(1)
    }

    /// Of a position at the start of a turn, with the draw rules left out. `work` counts the keys that are tried.
    pub fn value(&self, position: &Position<Haneto>, work: &mut u64) -> Option<Value> {
        self.covers(position).then(|| match self.loss(position, work) {
            Some(turns) => Value::Loss(turns),
            None if self.slices.game.winner(position).is_some() => Value::Win(0),
            None => self.win(position, work).map_or(Value::Draw, Value::Win),
        })
    }
}
