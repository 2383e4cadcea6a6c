//! The data of one variant, after it has been checked.

use super::hexachess::KINDS;
use super::{DrawRules, Movement, Piece, PieceKind, Player, Side, Team};
use crate::hex::{Cell, Direction};

/// What only one of the games has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum GameRules {
    /// Both lists are sorted.
    Haneto { centre: Vec<Cell>, centre_to_win: u32, bridged: Vec<Cell> },
    /// The movements are in the order of [`KINDS`].
    Hexachess { pips_to_win: u32, movements: [Movement; 3] },
}

/// A place at the board, and the pieces that start there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Seat {
    pub name: String,
    pub colour: String,
    /// Sorted by cell.
    pub pieces: Vec<(Cell, PieceKind)>,
    /// Where its captain may enter, sorted. Hexachess has none.
    pub drop: Vec<Cell>,
}

impl Seat {
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.pieces.iter().map(|&(cell, _)| cell)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Definition {
    pub game: GameRules,
    pub board_side: u8,
    /// Sorted.
    pub cells: Vec<Cell>,
    pub seats: Vec<Seat>,
    /// For each team, its index in `seats`.
    pub seats_in_use: Vec<usize>,
    pub players: u8,
    pub sides: u8,
    pub draws: DrawRules,
}

impl Definition {
    pub fn game_name(&self) -> &'static str {
        match self.game {
            GameRules::Haneto { .. } => "haneto",
            GameRules::Hexachess { .. } => "hexachess",
        }
    }

    /// Whether the two differ at most in names, colours, unused seats and draw rules.
    pub fn is_like(&self, other: &Self) -> bool {
        self.differences(other).is_empty()
    }

    /// In words, all that keeps the two from being [alike](Self::is_like).
    pub fn differences(&self, other: &Self) -> Vec<&'static str> {
        let Self { game, board_side, cells, seats: _, seats_in_use, players, sides, draws: _ } = self;
        let of_game = match (game, &other.game) {
            (GameRules::Haneto { centre, centre_to_win, bridged }, GameRules::Haneto { centre_to_win: others, .. }) => {
                vec![
                    ("the centre", centre != other.centre()),
                    ("the centre cells that win", centre_to_win != others),
                    ("the bridges", bridged != other.bridged()),
                ]
            }
            (
                GameRules::Hexachess { pips_to_win, movements },
                GameRules::Hexachess { pips_to_win: other_pips, movements: other_movements },
            ) => vec![
                ("the pips that win", pips_to_win != other_pips),
                ("the pieces' moves or pips", movements != other_movements),
            ],
            _ => return vec!["the game"],
        };
        let has_same_start = self.starting_pieces().eq(other.starting_pieces());
        let has_same_drops = self.teams().zip(other.teams()).all(|((_, own), (_, others))| own.drop == others.drop);
        let common = [
            ("the board's cells", (*board_side, cells) != (other.board_side, &other.cells)),
            ("the number of teams", seats_in_use.len() != other.seats_in_use.len()),
            ("the number of players", *players != other.players),
            ("the number of sides", *sides != other.sides),
            ("the starting pieces", !has_same_start),
            ("where captains enter", has_same_start && !has_same_drops),
        ];
        common.into_iter().chain(of_game).filter_map(|(what, differs)| differs.then_some(what)).collect()
    }

    pub fn piece_kinds(&self) -> &'static [PieceKind] {
        match self.game {
            GameRules::Haneto { .. } => &PieceKind::ALL[..2],
            GameRules::Hexachess { .. } => &PieceKind::ALL[2..],
        }
    }

    pub fn centre(&self) -> &[Cell] {
        match &self.game {
            GameRules::Haneto { centre, .. } => centre,
            GameRules::Hexachess { .. } => &[],
        }
    }

    /// The missing cells across which lines run on.
    pub fn bridged(&self) -> &[Cell] {
        match &self.game {
            GameRules::Haneto { bridged, .. } => bridged,
            GameRules::Hexachess { .. } => &[],
        }
    }

    /// Only a piece of Hexachess has one, and only there.
    pub fn movement(&self, kind: PieceKind) -> Option<Movement> {
        let GameRules::Hexachess { movements, .. } = &self.game else { return None };
        Some(movements[KINDS.iter().position(|&other| other == kind)?])
    }

    pub fn has_cell(&self, cell: Cell) -> bool {
        self.cells.binary_search(&cell).is_ok()
    }

    /// The cells from `cell` outwards, across bridges and as far as a hole or the edge.
    pub fn line(&self, cell: Cell, direction: Direction) -> impl Iterator<Item = Cell> {
        cell.ray(direction).filter(|next| !self.bridged().contains(next)).take_while(|&next| self.has_cell(next))
    }

    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        Direction::ALL.into_iter().filter_map(move |direction| self.line(cell, direction).next())
    }

    pub fn teams(&self) -> impl Iterator<Item = (Team, &Seat)> {
        (0..).map(Team).zip(self.seats_in_use.iter().map(|&seat| &self.seats[seat]))
    }

    pub fn player_of(&self, team: Team) -> Player {
        Player(team.0 % self.players)
    }

    pub fn side_of(&self, player: Player) -> Side {
        Side(player.0 % self.sides)
    }

    pub fn starting_pieces(&self) -> impl Iterator<Item = Piece> {
        self.teams().flat_map(|(team, seat)| seat.pieces.iter().map(move |&(cell, kind)| Piece { team, cell, kind }))
    }

    /// All that `team` owns at the start, in hand too.
    pub fn full_set(&self, team: Team) -> impl Iterator<Item = PieceKind> {
        let in_hand = matches!(self.game, GameRules::Haneto { .. }).then_some(PieceKind::Captain);
        self.starting_pieces().filter(move |piece| piece.team == team).map(|piece| piece.kind).chain(in_hand)
    }

    /// The most pieces that one jump can pass.
    pub fn longest_jump(&self) -> usize {
        let lines =
            self.cells.iter().flat_map(|&cell| Direction::ALL.map(|direction| self.line(cell, direction).count()));
        lines.max().unwrap_or(0).saturating_sub(1)
    }
}

/// Tables follow from their definition, so it alone is compared and printed.
macro_rules! identified_by_definition {
    ($tables:ty) => {
        impl PartialEq for $tables {
            fn eq(&self, other: &Self) -> bool {
                self.definition == other.definition
            }
        }

        impl Eq for $tables {}

        impl std::fmt::Debug for $tables {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.definition.fmt(f)
            }
        }
    };
}

pub(super) use identified_by_definition;
