//! Writes a definition as a variant file.

use toml_writer::ToTomlValue;

use crate::hex::Cell;
use crate::rules::definition::Seat;
use crate::rules::hexachess::KINDS;
use crate::rules::{Definition, GameRules, Movement, Shapes};
use crate::text::joined;

fn cell_list(cells: impl Iterator<Item = Cell>) -> String {
    format!("[{}]", joined(cells.map(|cell| format!("\"{cell}\"")), ", "))
}

fn seat_line(seat: &Seat, game: &GameRules) -> String {
    let pieces = seat.pieces.iter();
    let start = match game {
        GameRules::Haneto { .. } if seat.cells().eq(seat.drop.iter().copied()) => {
            format!("cells = {}", cell_list(seat.cells()))
        }
        GameRules::Haneto { .. } => {
            format!("cells = {}, drop = {}", cell_list(seat.cells()), cell_list(seat.drop.iter().copied()))
        }
        GameRules::Hexachess { .. } => {
            format!("pieces = \"{}\"", joined(pieces.map(|(cell, kind)| format!("{}{cell}", kind.letter())), " "))
        }
    };
    format!("    {{ name = {}, colour = {}, {start} }},", seat.name.to_toml_value(), seat.colour.to_toml_value())
}

fn piece_lines(name: &str, movement: &Movement) -> [String; 4] {
    let list = |shapes: Shapes| joined(shapes.iter().map(|[a, b]| format!("[{a}, {b}]")), ", ");
    [
        format!("{name}.leaps = [{}]", list(movement.leaps)),
        format!("{name}.slides = [{}]", list(movement.slides)),
        format!("{name}.range = {}", movement.range),
        format!("{name}.pips = {}", movement.pips),
    ]
}

pub(super) fn to_toml(name: &str, definition: &Definition) -> String {
    let missing = Cell::hexagon(definition.board_side).filter(|&cell| !definition.has_cell(cell));
    let mut lines = vec![
        format!("[{}]", toml_writer::ToTomlKey::to_toml_key(name)),
        format!("game = \"{}\"", definition.game_name()),
        format!("board_side = {}", definition.board_side),
        format!("missing = {}", cell_list(missing)),
        "seats = [".into(),
    ];
    lines.extend(definition.seats.iter().map(|seat| seat_line(seat, &definition.game)));
    lines.push("]".into());
    lines.push(format!("seats_in_use = [{}]", joined(definition.seats_in_use.iter().map(|seat| seat + 1), ", ")));
    match &definition.game {
        GameRules::Haneto { centre, centre_to_win, .. } => lines.extend([
            format!("players = {}", definition.players),
            format!("sides = {}", definition.sides),
            format!("centre = {}", cell_list(centre.iter().copied())),
            format!("centre_to_win = {centre_to_win}"),
        ]),
        GameRules::Hexachess { pips_to_win, .. } => lines.push(format!("pips_to_win = {pips_to_win}")),
    }
    lines.push(format!("quiet_limit = {}", definition.draws.quiet_limit));
    lines.push(format!("repetitions = {}", definition.draws.repetitions));
    match &definition.game {
        GameRules::Haneto { bridged, .. } => lines.push(format!("bridged = {}", cell_list(bridged.iter().copied()))),
        GameRules::Hexachess { movements, .. } => {
            lines.extend(KINDS.iter().zip(movements).flat_map(|(kind, movement)| piece_lines(kind.name(), movement)));
        }
    }
    joined(lines, "\n") + "\n"
}
