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

fn seat_table(seat: &Seat, game: &GameRules) -> String {
    let (pieces, cells) = (seat.pieces.iter(), cell_list(seat.cells()));
    let start = match game {
        GameRules::Haneto { .. } if seat.cells().eq(seat.drop.iter().copied()) => format!("cells = {cells}"),
        GameRules::Haneto { .. } => format!("cells = {cells}, drop = {}", cell_list(seat.drop.iter())),
        GameRules::Hexachess { .. } => {
            format!("pieces = \"{}\"", joined(pieces.map(|(cell, kind)| format!("{}{cell}", kind.letter())), " "))
        }
    };
    format!("{{ name = {}, colour = {}, {start} }}", seat.name.to_toml_value(), seat.colour.to_toml_value())
}

fn piece_lines(name: &str, movement: &Movement) -> [String; 4] {
    [
        format!("{name}.leaps = {}", list(movement.leaps.iter())),
        format!("{name}.slides = {}", list(movement.slides.iter())),
        format!("{name}.range = {}", movement.range),
        format!("{name}.pips = {}", movement.pips),
    ]
}

/// Every key with its value. `list_seats` joins the seats, which are the only value too long for one line.
fn keys(definition: &Definition, list_seats: impl FnOnce(Vec<String>) -> String) -> Vec<String> {
    let missing = Cell::hexagon(definition.board_side).filter(|&cell| !definition.has_cell(cell));
    let mut lines = vec![
        format!("game = \"{}\"", definition.game_name()),
        format!("board_side = {}", definition.board_side),
        format!("missing = {}", cell_list(missing)),
        format!(
            "seats = [{}]",
            list_seats(definition.seats.iter().map(|seat| seat_table(seat, &definition.game)).collect())
        ),
    ];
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
    lines
}

pub(super) fn to_toml(name: &str, definition: &Definition) -> String {
    let keys = keys(definition, |seats| format!("\n    {},\n", seats.join(",\n    ")));
    format!("[{}]\n{}\n", name.to_toml_key(), keys.join("\n"))
}

pub(super) fn to_inline_toml(definition: &Definition) -> String {
    keys(definition, |seats| seats.join(", ")).join(", ")
}
