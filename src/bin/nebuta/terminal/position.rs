//! What a FEN says.

use nebuta::protocol::BoardTeam;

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

    /// Whether the team at `place` has a piece that starts in hand and is still there.
    pub fn has_in_hand(&self, place: usize, team: &BoardTeam) -> bool {
        let is_on_board = |letter| self.pieces.iter().any(|piece| piece.team == place && piece.letter == letter);
        team.pieces.get(team.start.len()).is_some_and(|&letter| !is_on_board(letter))
    }
}
