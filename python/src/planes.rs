//! Positions as planes, as `docs/python.md` promises them.

use fearless_simd::Simd;
use nebuta::protocol::{Board, Win};
use nebuta::rules::{Cell, GameState, Haneto, Hexachess, PieceKind, Player, Variant};

use crate::numbering::square_of_cells;
use crate::spread::Spread;

const HEXACHESS_KINDS: [PieceKind; 3] = [PieceKind::Pawn, PieceKind::Knight, PieceKind::Rook];

/// A count up to `most`, as a plane holds it: in 255ths of `most`, if a byte would not hold that.
fn level(count: u32, most: u32) -> u8 {
    let count = u64::from(count.min(most));
    (if most > 255 { count * 255 / u64::from(most) } else { count }) as u8
}

/// The planes are, in order: the pieces, the game's own, `quiet`, `player`, `mover`, and the fixed ones.
pub struct Planes {
    pub width: usize,
    area: usize,
    players: usize,
    teams: usize,
    kinds: usize,
    own_planes: usize,
    pips_to_win: u32,
    quiet_limit: u32,
    fixed: Vec<u8>,
    /// Makes a plane of a bitboard.
    spread: Spread,
    /// Each plane's name and greatest value.
    pub legend: Vec<(String, u8)>,
}

impl Planes {
    pub fn new(variant: &Variant) -> Self {
        let (board, cells) = (Board::of(variant), variant.cells());
        let width = 1 + usize::from(cells.iter().map(|cell| cell.file().max(cell.rank())).max().unwrap_or(0));
        let (kinds, own, fixed, pips_to_win) = match board.win {
            Win::Centre { .. } => (
                &[PieceKind::Member, PieceKind::Captain][..],
                vec![("jumped".into(), 1)],
                vec![("board", cells), ("centre", variant.centre())],
                0,
            ),
            Win::Pips { pips_to_win, .. } => (
                &HEXACHESS_KINDS[..],
                (0..board.players).map(|player| (format!("pips+{player}"), level(u32::MAX, pips_to_win))).collect(),
                vec![("board", cells)],
                pips_to_win,
            ),
        };
        let mut layout = Self {
            width,
            area: width * width,
            players: board.players,
            teams: board.teams.len(),
            kinds: kinds.len(),
            own_planes: own.len(),
            pips_to_win,
            quiet_limit: board.quiet_limit,
            fixed: vec![0; fixed.len() * width * width],
            spread: Spread::new(&square_of_cells(width as u8)),
            legend: Vec::new(),
        };
        for team in 0..layout.teams {
            layout.legend.extend(kinds.iter().map(|kind| (format!("{}+{team}", kind.name()), 1)));
        }
        layout.legend.extend(own);
        let last_player = board.players as u8 - 1;
        let counts = [("quiet", level(u32::MAX, board.quiet_limit)), ("player", last_player), ("mover", last_player)];
        layout.legend.extend(counts.map(|(name, most)| (name.into(), most.max(1))));
        for (plane, (name, cells)) in fixed.into_iter().enumerate() {
            layout.legend.push((name.into(), 1));
            for &cell in cells {
                let square = plane * layout.area + layout.square(cell);
                layout.fixed[square] = 1;
            }
        }
        layout
    }

    #[inline(always)]
    fn square(&self, cell: Cell) -> usize {
        usize::from(cell.rank()) * self.width + usize::from(cell.file())
    }

    /// Writes what `viewer`, or else the mover, sees into `planes`, which hold zeros.
    #[inline(always)]
    pub fn write(&self, simd: impl Simd, state: &GameState, viewer: Option<usize>, planes: &mut [u8]) {
        let mover = state.player().index();
        let viewer = viewer.unwrap_or(mover);
        let after_viewer = |index: usize, count: usize| index + if index < viewer { count } else { 0 } - viewer;
        let (pieces, rest) = planes.split_at_mut(self.teams * self.kinds * self.area);
        let (own, rest) = rest.split_at_mut(self.own_planes * self.area);
        if let Some(position) = state.position::<Haneto>() {
            state.for_each_piece(|piece| {
                let kind = usize::from(piece.kind == PieceKind::Captain);
                let plane = after_viewer(piece.team.index(), self.teams) * self.kinds + kind;
                pieces[plane * self.area + self.square(piece.cell)] = 1;
            });
            position.jumped().for_each(|cell| own[self.square(cell)] = 1);
        } else if let Some(position) = state.position::<Hexachess>() {
            for player in (0..self.players).filter_map(Player::from_index) {
                let place = after_viewer(player.index(), self.players);
                for (plane, kind) in (place * self.kinds..).zip(HEXACHESS_KINDS) {
                    self.spread.write(simd, position.bitboard(player, kind), &mut pieces[plane * self.area..]);
                }
                own[place * self.area..][..self.area].fill(level(position.pips(player), self.pips_to_win));
            }
        }
        let counts =
            [level(state.quiet_count(), self.quiet_limit), viewer as u8, after_viewer(mover, self.players) as u8];
        for (plane, count) in counts.into_iter().enumerate().filter(|&(_, count)| count != 0) {
            rest[plane * self.area..][..self.area].fill(count);
        }
        rest[counts.len() * self.area..].copy_from_slice(&self.fixed);
    }
}
