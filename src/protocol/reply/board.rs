//! The answer to `query board`: all that a GUI needs to draw a variant.

use serde::Serialize;

use crate::rules::{Cell, Definition, GameRules, HANETO_MOVES, Outlook, Shapes, Team, Variant};

/// What stays the same during a game. Its fields are the keys of `query board`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Board {
    /// The variant's name.
    pub variant: String,
    /// `haneto` or `hexachess`.
    pub game: &'static str,
    /// How many take turns.
    pub players: usize,
    /// How many win or lose.
    pub sides: usize,
    /// Sorted by rank, then file.
    pub cells: Vec<BoardCell>,
    /// The missing cells across which lines run on. Nothing stands on them.
    pub bridged: Vec<BoardCell>,
    /// The names of the centre cells.
    pub centre: Vec<String>,
    /// The kinds of piece.
    pub pieces: Vec<BoardPiece>,
    /// In the order of a FEN.
    pub teams: Vec<BoardTeam>,
    /// How a side wins.
    pub win: Win,
    /// The quiet turns that draw the game; 0 is never.
    pub quiet_limit: u32,
    /// How often a position must stand to draw the game; 0 is never.
    pub repetitions: u32,
    /// How its games go, if that is known.
    pub outlook: Option<Outlook>,
}

/// A cell, and where to draw it. The middle of the hexagon is the origin, and cells that touch are 1 apart.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BoardCell {
    /// Such as `c3`.
    pub name: String,
    index: usize,
    /// Grows to the right.
    pub x: f64,
    /// Grows downwards, as on a screen.
    pub y: f64,
    /// The names of the cells that touch it, or lie across a bridge from it.
    pub neighbours: Vec<String>,
}

/// A kind of piece. Only in Hexachess has it pips, leaps or slides.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BoardPiece {
    /// As in a FEN.
    pub letter: char,
    /// In lower case.
    pub name: &'static str,
    /// What capturing it scores.
    pub pips: u32,
    leaps: Vec<[u8; 2]>,
    slides: Vec<[u8; 2]>,
    range: u8,
    /// How it moves, in words that follow its name, such as `goes to a neighbour`.
    pub moves: String,
}

/// A team, and how to draw it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BoardTeam {
    /// Any text.
    pub name: String,
    /// As CSS gives a colour.
    pub colour: String,
    /// A letter for each piece of its full set, the one in hand last.
    pub pieces: Vec<char>,
    /// The cells of the pieces that start on the board, in the same order.
    pub start: Vec<String>,
    /// The cells on which its captain may enter.
    pub drop: Vec<String>,
    /// From 1.
    pub player: usize,
    /// From 1.
    pub side: usize,
    /// `bright` or `shadow` in Haneto, where two teams have each colour.
    pub shade: Option<&'static str>,
}

/// How a side wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "by", rename_all = "lowercase")]
pub enum Win {
    /// By holding the most of a full centre.
    #[non_exhaustive]
    Centre {
        /// The least that it must hold.
        centre_to_win: u32,
    },
    /// By capturing.
    #[non_exhaustive]
    Pips {
        /// The pips that it needs.
        pips_to_win: u32,
    },
}

fn names(cells: impl Iterator<Item = Cell>) -> Vec<String> {
    cells.map(|cell| cell.to_string()).collect()
}

/// What the team's name says; where it is silent, every second team of a player is a shadow.
fn shade(definition: &Definition, team: Team, name: &str) -> &'static str {
    const SHADES: [&str; 2] = ["bright", "shadow"];
    let mut words = name.split(|character: char| !character.is_alphanumeric());
    let said = words.find_map(|word| SHADES.into_iter().find(|shade| shade.eq_ignore_ascii_case(word)));
    said.unwrap_or(SHADES[team.index() / usize::from(definition.players) % 2])
}

impl Board {
    /// The board of `variant`.
    pub fn of(variant: &Variant) -> Self {
        let definition = variant.definition();
        let middle = f64::from(definition.board_side - 1);
        let drawn = |(index, &cell): (usize, &Cell)| BoardCell {
            name: cell.to_string(),
            index,
            x: (f64::from(cell.column()) - middle) / 2.0,
            y: ((middle - f64::from(cell.rank())) * 0.75_f64.sqrt() * 1e4).round() / 1e4,
            neighbours: names(definition.neighbours(cell)),
        };
        let pieces = definition.piece_kinds().iter().map(|&kind| {
            let movement = definition.movement(kind);
            let list = |shapes: Option<Shapes>| shapes.unwrap_or_default().iter().collect();
            BoardPiece {
                letter: kind.letter(),
                name: kind.name(),
                pips: variant.pips_of(kind),
                leaps: list(movement.map(|movement| movement.leaps)),
                slides: list(movement.map(|movement| movement.slides)),
                range: movement.map_or(0, |movement| movement.range),
                moves: movement.map_or(HANETO_MOVES.into(), |movement| movement.to_string()),
            }
        });
        let win = match definition.game {
            GameRules::Haneto { centre_to_win, .. } => Win::Centre { centre_to_win },
            GameRules::Hexachess { pips_to_win, .. } => Win::Pips { pips_to_win },
        };
        let teams = definition.teams().map(|(team, seat)| BoardTeam {
            name: seat.name.clone(),
            colour: seat.colour.clone(),
            pieces: definition.full_set(team).map(|kind| kind.letter()).collect(),
            start: names(seat.cells()),
            drop: names(seat.drop.iter().copied()),
            player: variant.player_of(team).number(),
            side: variant.side_of(variant.player_of(team)).number(),
            shade: matches!(win, Win::Centre { .. }).then(|| shade(definition, team, &seat.name)),
        });
        Self {
            variant: variant.name().into(),
            game: variant.game_name(),
            players: variant.players(),
            sides: variant.sides(),
            cells: definition.cells.iter().enumerate().map(drawn).collect(),
            bridged: definition.bridged().iter().enumerate().map(drawn).collect(),
            centre: names(variant.centre().iter().copied()),
            pieces: pieces.collect(),
            teams: teams.collect(),
            win,
            quiet_limit: definition.draws.quiet_limit,
            repetitions: definition.draws.repetitions,
            outlook: variant.outlook(),
        }
    }
}
