//! The answer to `query board`: all that a GUI needs to draw a variant.

use serde_json::{Value, json};

use crate::rules::{Cell, GameRules, Variant};

fn names(cells: impl Iterator<Item = Cell>) -> Vec<String> {
    cells.map(|cell| cell.to_string()).collect()
}

/// Where to draw `cell`: the middle of the hexagon is the origin, neighbours are 1 apart, and `y`
/// grows downwards, as on a screen.
fn point(cell: Cell, board_side: u8) -> (f64, f64) {
    let middle = f64::from(board_side - 1);
    let y = (middle - f64::from(cell.rank())) * 0.75_f64.sqrt();
    ((f64::from(cell.column()) - middle) / 2.0, (y * 1e4).round() / 1e4)
}

pub(super) fn board_json(variant: &Variant) -> Value {
    let definition = variant.definition();
    let cells = definition.cells.iter().enumerate().map(|(index, &cell)| {
        let (x, y) = point(cell, definition.board_side);
        json!({ "name": cell.to_string(), "index": index, "x": x, "y": y, "neighbours": names(definition.neighbours(cell)) })
    });
    let pieces = definition
        .piece_kinds()
        .iter()
        .map(|kind| json!({ "letter": kind.letter(), "name": kind.name(), "pips": kind.pips() }));
    let teams = definition.teams().map(|(team, seat)| {
        let player = definition.player_of(team);
        json!({
            "name": seat.name,
            "colour": seat.colour,
            "pieces": definition.full_set(team).map(|kind| kind.letter()).collect::<Vec<_>>(),
            "start": names(seat.pieces.iter().map(|&(cell, _)| cell)),
            "player": player.number(),
            "side": definition.side_of(player).number(),
        })
    });
    let win = match definition.game {
        GameRules::Haneto { centre_to_win, .. } => json!({ "by": "centre", "centre_to_win": centre_to_win }),
        GameRules::Hexachess { pips_to_win } => json!({ "by": "pips", "pips_to_win": pips_to_win }),
    };
    json!({
        "variant": variant.name(),
        "game": variant.game_name(),
        "players": variant.players(),
        "sides": variant.sides(),
        "cells": cells.collect::<Vec<_>>(),
        "centre": names(variant.centre().iter().copied()),
        "pieces": pieces.collect::<Vec<_>>(),
        "teams": teams.collect::<Vec<_>>(),
        "win": win,
        "quiet_limit": definition.draws.quiet_limit,
        "repetitions": definition.draws.repetitions,
    })
}
