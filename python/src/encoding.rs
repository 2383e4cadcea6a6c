//! Actions as numbers and positions as planes. `docs/learning.md` promises both.

use nebuta::protocol::{Board, ErrorCode, Win};
use nebuta::rules::{self, Action, Cell, Game, Haneto, Hexachess, PieceKind, Player, Position};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::error::refusal_of;
use crate::state::State;
use crate::variant::Variant;

/// The files of the widest board.
pub const STRIDE: u8 = 11;

/// A cell's place on a square that holds any board.
#[inline(always)]
pub fn key(cell: Cell) -> usize {
    cell.rank().wrapping_mul(STRIDE).wrapping_add(cell.file()).into()
}

/// A count as a plane holds it.
fn capped(count: u32, most: u32) -> u8 {
    count.min(most).min(u8::MAX.into()) as u8
}

/// What one game shows beside its pieces.
pub trait Observed: Game {
    fn write_own_planes(position: &Position<Self>, layout: &Layout, viewer: usize, planes: &mut [u8]);
}

impl Observed for Haneto {
    fn write_own_planes(position: &Position<Self>, layout: &Layout, _: usize, planes: &mut [u8]) {
        position.jumped().for_each(|cell| planes[layout.square(cell)] = 1);
    }
}

impl Observed for Hexachess {
    fn write_own_planes(position: &Position<Self>, layout: &Layout, viewer: usize, planes: &mut [u8]) {
        let players = (viewer..layout.players).chain(0..viewer).filter_map(Player::from_index);
        for (player, plane) in players.zip(planes.chunks_exact_mut(layout.area)) {
            plane.fill(capped(position.pips(player), layout.pips_to_win));
        }
    }
}

/// The planes are, in order: the pieces, the game's own, `quiet`, `player`, `mover`, and the fixed ones.
#[derive(Clone)]
pub struct Layout {
    cells: u16,
    /// Each cell's place in the variant's list.
    places: [u8; 256],
    width: usize,
    area: usize,
    players: usize,
    teams: usize,
    kinds: usize,
    own_planes: usize,
    pips_to_win: u32,
    quiet_limit: u32,
    fixed: Vec<u8>,
    /// Each plane's name and greatest value.
    legend: Vec<(String, u8)>,
}

impl Layout {
    pub fn new(variant: &rules::Variant) -> Self {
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
                &[PieceKind::Pawn, PieceKind::Knight, PieceKind::Rook][..],
                (0..board.players).map(|player| (format!("pips+{player}"), capped(u32::MAX, pips_to_win))).collect(),
                vec![("board", cells)],
                pips_to_win,
            ),
        };
        let mut layout = Self {
            cells: cells.len() as u16,
            places: [0; 256],
            width,
            area: width * width,
            players: board.players,
            teams: board.teams.len(),
            kinds: kinds.len(),
            own_planes: own.len(),
            pips_to_win,
            quiet_limit: board.quiet_limit,
            fixed: vec![0; fixed.len() * width * width],
            legend: Vec::new(),
        };
        for (place, &cell) in (0..).zip(cells) {
            layout.places[key(cell)] = place;
        }
        for team in 0..layout.teams {
            layout.legend.extend(kinds.iter().map(|kind| (format!("{}+{team}", kind.name()), 1)));
        }
        layout.legend.extend(own);
        let last_player = board.players as u8 - 1;
        let counts = [("quiet", capped(u32::MAX, board.quiet_limit)), ("player", last_player), ("mover", last_player)];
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

    pub fn action_count(&self) -> usize {
        usize::from(self.number(Action::Pass)) + 1
    }

    #[inline(always)]
    pub fn number(&self, action: Action) -> u16 {
        let place = |cell| u16::from(self.places[key(cell)]);
        match action {
            Action::Move { from, to } => place(from) * self.cells + place(to),
            Action::Drop(cell) => place(cell) * self.cells + place(cell),
            Action::Done => self.cells * self.cells,
            _ => self.cells * self.cells + 1,
        }
    }

    pub fn observation_bytes(&self) -> usize {
        self.legend.len() * self.area
    }

    /// Writes what `viewer` sees into `planes`, which hold zeros.
    pub fn observe<G: Observed>(&self, game: &G, position: &Position<G>, viewer: usize, planes: &mut [u8]) {
        let after_viewer = |index: usize, count: usize| index + if index < viewer { count } else { 0 } - viewer;
        let (pieces, rest) = planes.split_at_mut(self.teams * self.kinds * self.area);
        game.for_each_piece(position, |piece| {
            let kind = match piece.kind {
                PieceKind::Captain | PieceKind::Knight => 1,
                PieceKind::Rook => 2,
                _ => 0,
            };
            let plane = after_viewer(piece.team.index(), self.teams) * self.kinds + kind;
            pieces[plane * self.area + self.square(piece.cell)] = 1;
        });
        let (own, rest) = rest.split_at_mut(self.own_planes * self.area);
        G::write_own_planes(position, self, viewer, own);
        let mover = after_viewer(position.player().index(), self.players);
        let counts = [capped(position.quiet_count(), self.quiet_limit), viewer as u8, mover as u8];
        for (plane, count) in counts.into_iter().enumerate().filter(|&(_, count)| count != 0) {
            rest[plane * self.area..][..self.area].fill(count);
        }
        rest[counts.len() * self.area..].copy_from_slice(&self.fixed);
    }
}

#[pyclass(frozen, module = "nebuta._native")]
pub struct Planes {
    variant: rules::Variant,
    layout: Layout,
}

impl Planes {
    fn observe_if<G: Observed>(&self, state: &State, viewer: usize, planes: &mut [u8]) {
        if let Some((game, position)) = G::of(&self.variant).zip(state.0.position()) {
            self.layout.observe(&game, &position, viewer, planes);
        }
    }
}

#[pymethods]
impl Planes {
    #[new]
    fn new(variant: &Variant) -> Self {
        Self { variant: variant.0.clone(), layout: Layout::new(&variant.0) }
    }

    #[getter]
    fn width(&self) -> usize {
        self.layout.width
    }

    #[getter]
    fn legend(&self) -> Vec<(String, u8)> {
        self.layout.legend.clone()
    }

    fn observe<'py>(&self, state: PyRef<'py, State>, player: i64) -> PyResult<Bound<'py, PyByteArray>> {
        let name = self.variant.name();
        if *state.0.variant() != self.variant {
            return Err(refusal_of(ErrorCode::BadPosition, format!("the game has other rules than {name}")));
        }
        if !(1..=self.layout.players as i64).contains(&player) {
            return Err(refusal_of(ErrorCode::BadOption, format!("{name} has no player {player}")));
        }
        PyByteArray::new_with(state.py(), self.layout.observation_bytes(), |planes| {
            self.observe_if::<Haneto>(&state, player as usize - 1, planes);
            self.observe_if::<Hexachess>(&state, player as usize - 1, planes);
            Ok(())
        })
    }
}
