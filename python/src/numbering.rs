//! Actions as numbers, as `docs/python.md` promises them.

use nebuta::rules::{Action, Cell, GameState};

/// The files, and the ranks, of the widest board.
const WIDTH: u8 = 11;

/// The library refuses a variant in which a position could have more.
pub const MAX_LEGAL: usize = 512;

/// The numbers of all actions between some cells.
pub struct Numbering {
    cells: u16,
    /// By `key`, each cell's place in the list.
    places: [u8; 256],
    /// Each number's action.
    pub actions: Vec<Action>,
}

/// It is also the cell's bit in a bitboard of Hexachess.
#[inline(always)]
fn key(cell: Cell) -> usize {
    cell.rank().wrapping_mul(WIDTH).wrapping_add(cell.file()).into()
}

/// The cells of so many files and ranks, rank by rank.
pub fn square_of_cells(width: u8) -> Vec<Cell> {
    (0..width).flat_map(|rank| (0..width).filter_map(move |file| Cell::new(file, rank))).collect()
}

impl Numbering {
    pub fn new(cells: &[Cell]) -> Self {
        let mut places = [0; 256];
        (0..).zip(cells).for_each(|(place, &cell)| places[key(cell)] = place);
        let between = |from, to| if from == to { Action::Drop(to) } else { Action::Move { from, to } };
        let moves = cells.iter().flat_map(|&from| cells.iter().map(move |&to| between(from, to)));
        Self { cells: cells.len() as u16, places, actions: moves.chain([Action::Done, Action::Pass]).collect() }
    }

    pub fn of_every_board() -> Self {
        Self::new(&square_of_cells(WIDTH))
    }

    #[inline(always)]
    pub fn place_of_bit(&self, bit: u8) -> u16 {
        self.places[usize::from(bit)].into()
    }

    /// The actions from the cell of this `bit` have the numbers from here on, in the order of their targets.
    #[inline(always)]
    pub fn first_from(&self, bit: u8) -> u16 {
        self.place_of_bit(bit) * self.cells
    }

    #[inline(always)]
    fn number(&self, action: Action) -> u16 {
        let (cells, place) = (self.cells, |cell| u16::from(self.places[key(cell)]));
        match action {
            Action::Move { from, to } => place(from) * cells + place(to),
            Action::Drop(cell) => place(cell) * cells + place(cell),
            Action::Done => cells * cells,
            _ => cells * cells + 1,
        }
    }

    /// Those of the legal actions, in no fixed order. Work in `visit` costs less than a second pass.
    pub fn legal<'a>(
        &self,
        state: &GameState,
        room: &'a mut [u16; MAX_LEGAL],
        mut visit: impl FnMut(u16),
    ) -> &'a [u16] {
        let mut count = 0;
        state.for_each_action(
            #[inline(always)]
            |action| {
                room[count] = self.number(action);
                visit(room[count]);
                count += 1;
            },
        );
        &room[..count]
    }
}
