//! What `query board` and a FEN say.

use serde::Deserialize;

#[derive(Deserialize)]
pub struct Board {
    pub variant: String,
    pub players: usize,
    pub sides: usize,
    pub cells: Vec<Cell>,
    pub centre: Vec<String>,
    pub teams: Vec<Team>,
    pub win: Win,
}

#[derive(Deserialize)]
pub struct Cell {
    pub name: String,
    pub x: f64,
    pub y: f64,
}

#[derive(Deserialize)]
pub struct Team {
    pub name: String,
    pub colour: String,
    pub pieces: Vec<char>,
    pub start: Vec<String>,
    pub player: usize,
    pub side: usize,
}

#[derive(Deserialize)]
#[serde(tag = "by", rename_all = "lowercase")]
pub enum Win {
    Centre { centre_to_win: usize },
    Pips { pips_to_win: usize },
}

pub struct Piece<'a> {
    /// Its place in the board's teams.
    pub team: usize,
    pub letter: char,
    pub cell: &'a str,
}

pub struct Position<'a> {
    pub pieces: Vec<Piece<'a>>,
    /// The cells that may be relocated, or each player's pips.
    pub third_field: Vec<&'a str>,
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').filter(|&item| item != "-")
}

impl<'a> Position<'a> {
    pub fn of(fen: &'a str) -> Self {
        let field = |place| fen.split(' ').nth(place).unwrap_or("-");
        let pieces = field(0).split('/').enumerate().flat_map(|(team, list)| {
            items(list).filter_map(move |item| Some(Piece { team, letter: item.chars().next()?, cell: item.get(1..)? }))
        });
        Self { pieces: pieces.collect(), third_field: items(field(2)).collect() }
    }

    pub fn piece_on(&self, cell: &str) -> Option<&Piece<'a>> {
        self.pieces.iter().find(|piece| piece.cell == cell)
    }
}

impl Board {
    pub fn teams_of(&self, player: usize) -> impl Iterator<Item = (usize, &Team)> {
        self.teams.iter().enumerate().filter(move |(_, team)| team.player == player)
    }

    /// Whether the team has a piece that starts in hand and is still there.
    pub fn has_in_hand(&self, team: usize, position: &Position) -> bool {
        let Team { pieces, start, .. } = &self.teams[team];
        let is_on_board = |letter| position.pieces.iter().any(|piece| piece.team == team && piece.letter == letter);
        pieces.get(start.len()).is_some_and(|&letter| !is_on_board(letter))
    }
}
