//! Writes a definition as a variant file.

use toml_writer::{ToTomlKey, ToTomlValue, WriteTomlValue};

use crate::hex::Cell;
use crate::rules::definition::Seat;
use crate::rules::hexachess::KINDS;
use crate::rules::{Definition, GameRules, Movement};
use crate::text::joined;

fn list(items: impl Iterator<Item = impl WriteTomlValue>) -> String {
    Vec::from_iter(items).to_toml_value()
}

fn cell_list(cells: impl Iterator<Item = impl ToString>) -> String {
    list(cells.map(|cell| cell.to_string()))
}

fn seat_line(seat: &Seat, game: &GameRules) -> String {
    let (pieces, cells) = (seat.pieces.iter(), cell_list(seat.cells()));
    let start = match game {
        GameRules::Haneto { .. } if seat.cells().eq(seat.drop.iter().copied()) => format!("cells = {cells}"),
        GameRules::Haneto { .. } => format!("cells = {cells}, drop = {}", cell_list(seat.drop.iter())),
        GameRules::Hexachess { .. } => {
            format!("pieces = \"{}\"", joined(pieces.map(|(cell, kind)| format!("{}{cell}", kind.letter())), " "))
        }
    };
    format!("    {{ name = {}, colour = {}, {start} }},", seat.name.to_toml_value(), seat.colour.to_toml_value())
}

fn piece_lines(name: &str, movement: &Movement) -> [String; 4] {
    [
        format!("{name}.leaps = {}", list(movement.leaps.iter())),
        format!("{name}.slides = {}", list(movement.slides.iter())),
        format!("{name}.range = {}", movement.range),
        format!("{name}.pips = {}", movement.pips),
    ]
}

pub(super) fn to_toml(name: &str, definition: &Definition) -> String {
    let missing = Cell::hexagon(definition.board_side).filter(|&cell| !definition.has_cell(cell));
    let mut lines = vec![
        format!("[{}]", name.to_toml_key()),
        format!("game = \"{}\"", definition.game_name()),
        format!("board_side = {}", definition.board_side),
        format!("missing = {}", cell_list(missing)),
        "seats = [".into(),
    ];
    lines.extend(definition.seats.iter().map(|seat| seat_line(seat, &definition.game)));
    lines.push("]".into());
    lines.push(format!("seats_in_use = {}", list(definition.seats_in_use.iter().map(|&seat| seat as u8 + 1))));
    match &definition.game {
        GameRules::Haneto { centre, centre_to_win, .. } => lines.extend([
            format!("players = {}", definition.players),
            format!("sides = {}", definition.sides),
            format!("centre = {}", cell_list(centre.iter())),
            format!("centre_to_win = {centre_to_win}"),
        ]),
        GameRules::Hexachess { pips_to_win, .. } => lines.push(format!("pips_to_win = {pips_to_win}")),
    }
    lines.push(format!("quiet_limit = {}", definition.draws.quiet_limit));
    lines.push(format!("repetitions = {}", definition.draws.repetitions));
    match &definition.game {
        GameRules::Haneto { bridged, .. } => lines.push(format!("bridged = {}", cell_list(bridged.iter()))),
        GameRules::Hexachess { movements, .. } => {
            lines.extend(KINDS.iter().zip(movements).flat_map(|(kind, movement)| piece_lines(kind.name(), movement)));
        }
    }
    joined(lines, "\n") + "\n"
}
