//! A position that can be edited freely. Only the library decides whether it is one that can be played.

use itertools::Itertools;
use nebuta::rules::{Cell, GameState, Variant};

/// Which team a piece belongs to, from 0, and its letter in a FEN.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece {
    pub team: usize,
    pub letter: char,
}

impl Piece {
    /// Haneto's members never leave the board.
    pub fn is_member(self) -> bool {
        self.letter == 'M'
    }

    pub fn is_captain(self) -> bool {
        self.letter == 'C'
    }
}

/// The fields of a FEN.
#[derive(Clone, PartialEq)]
pub struct Setup {
    pub teams: usize,
    pub pieces: Vec<(Cell, Piece)>,
    /// From 0.
    pub player: usize,
    pub jumped: Vec<Cell>,
    pub pips: Vec<u32>,
    pub quiet: u32,
    pub turns: u32,
}

impl Setup {
    pub fn of(game: &GameState) -> Self {
        let pieces = game.pieces().into_iter();
        Self {
            teams: game.fen().split('/').count(),
            pieces: pieces.map(|on| (on.cell, Piece { team: on.team.index(), letter: on.kind.letter() })).collect(),
            player: game.player().index(),
            jumped: game.jumped(),
            pips: game.pips(),
            quiet: game.quiet_count(),
            turns: game.turn_count(),
        }
    }

    pub fn piece_on(&self, cell: Cell) -> Option<Piece> {
        self.pieces.iter().find(|&&(taken, _)| taken == cell).map(|&(_, piece)| piece)
    }

    pub fn remove(&mut self, cell: Cell) -> Option<Piece> {
        let piece = self.piece_on(cell);
        self.pieces.retain(|&(taken, _)| taken != cell);
        piece
    }

    /// Moves the piece on `from`, if there is one. Whatever stood on `to` leaves the board.
    pub fn shift(&mut self, from: Cell, to: Cell) {
        if let Some(piece) = self.remove(from) {
            self.remove(to);
            self.pieces.push((to, piece));
        }
    }

    /// A copy, changed by `edit`.
    pub fn edited(&self, edit: impl FnOnce(&mut Self)) -> Self {
        let mut copy = self.clone();
        edit(&mut copy);
        copy
    }

    /// A game that begins here, unless the library refuses the FEN.
    pub fn game(&self, variant: &Variant) -> Option<GameState> {
        let or_dash = |list: String| if list.is_empty() { "-".into() } else { list };
        let team = |team| {
            let own = self.pieces.iter().filter(|(_, piece)| piece.team == team);
            or_dash(own.map(|(cell, piece)| format!("{}{cell}", piece.letter)).join(","))
        };
        let pieces = (0..self.teams).map(team).join("/");
        let third =
            or_dash(if self.pips.is_empty() { self.jumped.iter().join(",") } else { self.pips.iter().join(",") });
        GameState::from_fen(variant, &format!("{pieces} {} {third} {} {}", self.player + 1, self.quiet, self.turns))
            .ok()
    }
}
