//! Reads and writes the fields of a FEN that both games share.

use nom::Parser;
use nom::character::complete::u32 as number;
use nom::combinator::{all_consuming, verify};

use super::placed_piece;
use crate::rules::error::FenFault;
use crate::rules::game::MAX_COUNT;
use crate::rules::{Definition, FenError, Piece, Player, Position, Rules};
use crate::text::joined;

/// The first three fields. The pieces are on the board, apart, and no more than the teams own.
pub(crate) struct FenFields<'a> {
    pub pieces: Vec<Piece>,
    pub player: Player,
    pub third: &'a str,
}

/// The items of a list with commas, which is `-` when empty.
pub(in crate::rules) fn list_items(field: &str) -> impl Iterator<Item = &str> {
    field.split(',').filter(move |_| field != "-")
}

pub(in crate::rules) fn fen_count(word: &str) -> Result<u32, FenFault> {
    let mut count = all_consuming(verify(number::<_, ()>, |&count| count <= MAX_COUNT));
    count.parse(word).map(|(_, count)| count).map_err(|_| FenFault::Count(word.into()))
}

fn read_pieces(definition: &Definition, field: &str) -> Result<Vec<Piece>, FenFault> {
    let (found, expected) = (field.split('/').count(), definition.seats_in_use.len());
    if found != expected {
        return Err(FenFault::TeamCount { found, expected });
    }
    let mut pieces: Vec<Piece> = Vec::new();
    for ((team, _), list) in definition.teams().zip(field.split('/')) {
        for word in list_items(list) {
            let (cell, kind) = placed_piece(word).ok_or_else(|| FenFault::Piece(word.into()))?;
            if !definition.piece_kinds().contains(&kind) {
                return Err(FenFault::OtherGame(kind, cell));
            }
            if !definition.has_cell(cell) {
                return Err(FenFault::OffBoard(cell));
            }
            if pieces.iter().any(|piece| piece.cell == cell) {
                return Err(FenFault::UsedTwice(cell));
            }
            let owned = definition.full_set(team).filter(|&owned| owned == kind).count();
            if pieces.iter().filter(|piece| piece.team == team && piece.kind == kind).count() == owned {
                return Err(FenFault::TooMany(team, kind, owned));
            }
            pieces.push(Piece { team, cell, kind });
        }
    }
    Ok(pieces)
}

pub(super) fn read_player(definition: &Definition, word: &str) -> Result<Player, FenFault> {
    match fen_count(word) {
        Ok(number @ 1..) if number <= definition.players.into() => Ok(Player(number as u8 - 1)),
        _ => Err(FenFault::NoSuchPlayer(word.into(), definition.players.into())),
    }
}

pub(crate) fn read_fen<G: Rules>(game: &G, text: &str) -> Result<Position<G>, FenError> {
    let read = || {
        let words: Vec<&str> = text.split_whitespace().take(6).collect();
        let [pieces, player, third, ..] = words[..] else { return Err(FenFault::TooFewFields(words.len())) };
        let definition = game.definition();
        let fields =
            FenFields { pieces: read_pieces(definition, pieces)?, player: read_player(definition, player)?, third };
        let count = |field: usize| words.get(field).map_or(Ok(0), |word| fen_count(word));
        let position = Position { quiet: count(3)?, turns: count(4)?, ..game.set_up(&fields)? };
        words.get(5).map_or(Ok(position), |&extra| Err(FenFault::ExtraField(extra.into())))
    };
    read().map_err(FenError)
}

pub(crate) fn write_fen<G: Rules>(game: &G, position: &Position<G>) -> String {
    let pieces = game.pieces(position);
    let teams = game.definition().teams().map(|(team, _)| {
        let list = joined(pieces.iter().filter(|piece| piece.team == team), ",");
        if list.is_empty() { "-".into() } else { list }
    });
    let third = game.third_fen_field(position);
    format!("{} {} {third} {} {}", joined(teams, "/"), position.player, position.quiet, position.turns)
}
