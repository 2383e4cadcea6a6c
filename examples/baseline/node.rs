//! A position with its evaluation, kept up to date move by move.

use std::rc::Rc;

use nebuta::rules::{Action, Cell, Game, GameState, Move, Position, Side, Variant};

pub const PIP: i16 = 100;
pub const CENTRE: i16 = 130;
const HANETO_RINGS: [i16; 3] = [CENTRE, 55, 30];
const HEXACHESS_STEP_INWARDS: i16 = 3;

/// Of the largest built-in board.
const WIDTH: usize = 11;
pub const SLOTS: usize = WIDTH * WIDTH;

pub fn slot(cell: Cell) -> usize {
    usize::from(cell.rank()) * WIDTH + usize::from(cell.file())
}

/// What stays the same throughout a search.
pub struct Setting<G> {
    pub game: G,
    pub has_captures: bool,
    sides: usize,
    cell_values: [i16; SLOTS],
}

impl<G: Game> Setting<G> {
    fn of(variant: &Variant) -> Option<Self> {
        let game = G::of(variant)?;
        let has_captures = variant.centre().is_empty();
        let radius = variant.cells().last()?.rank() / 2;
        let middle = Cell::new(radius, radius)?;
        let mut cell_values = [0; SLOTS];
        for &cell in variant.cells() {
            let ring = cell.distance(middle);
            cell_values[slot(cell)] = if has_captures {
                HEXACHESS_STEP_INWARDS * i16::from(radius - ring)
            } else {
                HANETO_RINGS[usize::from(ring) - 1]
            };
        }
        Some(Self { game, has_captures, sides: variant.sides(), cell_values })
    }

    pub fn value(&self, cell: Cell) -> i16 {
        self.cell_values[slot(cell)]
    }
}

#[derive(Clone)]
pub struct Node<G: Game> {
    pub setting: Rc<Setting<G>>,
    pub position: Position<G>,
    /// Meaningless for an empty cell.
    owners: [Side; SLOTS],
    pips: [u8; SLOTS],
    /// For each side, its captures and the cells that it stands on.
    worth: [i16; 6],
}

impl<G: Game> Node<G> {
    /// `None` if `state` is of the other game.
    pub fn of(state: &GameState) -> Option<Self> {
        let variant = state.variant();
        let (setting, position) = (Rc::new(Setting::of(variant)?), state.position()?);
        let mut node = Self { setting, position, owners: [state.side(); SLOTS], pips: [0; SLOTS], worth: [0; 6] };
        for piece in state.pieces() {
            node.put(piece.cell, variant.side_of(variant.player_of(piece.team)), variant.pips_of(piece.kind) as u8);
        }
        if node.setting.has_captures {
            // Only the FEN tells who has captured how much.
            for (worth, captured) in node.worth.iter_mut().zip(state.fen().split(' ').nth(2)?.split(',')) {
                *worth += PIP * captured.parse::<i16>().ok()?;
            }
        }
        Some(node)
    }

    pub fn mover(&self) -> Side {
        self.setting.game.side_of(self.position.player())
    }

    pub fn winner(&self) -> Option<Side> {
        self.setting.game.winner(&self.position)
    }

    pub fn owner(&self, cell: Cell) -> Side {
        self.owners[slot(cell)]
    }

    pub fn pips(&self, cell: Cell) -> i16 {
        self.pips[slot(cell)].into()
    }

    /// How far `side` is ahead of its average rival.
    pub fn lead(&self, side: Side) -> i16 {
        let own = self.worth[side.index()];
        own - (self.worth.iter().sum::<i16>() - own) / (self.setting.sides as i16 - 1)
    }

    pub fn play(&mut self, moves: &[Move]) {
        let mover = self.mover();
        for &legal in moves {
            match self.setting.game.action(legal) {
                Action::Move { from, to } => {
                    if self.pips(to) > 0 {
                        self.worth[mover.index()] += PIP * i16::from(self.lift(to));
                    }
                    let pips = self.lift(from);
                    self.put(to, self.owner(from), pips);
                }
                Action::Drop(cell) => self.put(cell, mover, 0),
                _ => {}
            }
            self.position = self.setting.game.play_unchecked(&self.position, legal);
        }
    }

    fn put(&mut self, cell: Cell, owner: Side, pips: u8) {
        self.owners[slot(cell)] = owner;
        self.pips[slot(cell)] = pips;
        self.worth[owner.index()] += self.setting.value(cell);
    }

    /// Returns the piece's pips.
    fn lift(&mut self, cell: Cell) -> u8 {
        self.worth[self.owner(cell).index()] -= self.setting.value(cell);
        std::mem::take(&mut self.pips[slot(cell)])
    }
}
