//! A position as an SVG document.

use super::{Board, BoardCell, BoardTeam};
use crate::rules::{GameState, Piece};

/// From one cell to the next, in pixels.
const STEP: f64 = 56.0;
const MARGIN: i32 = 37;
const GROUND: &str = "#f3e9d2";
const INK: &str = "#5c4a32";
const CENTRE: &str = "#e3b94f";

fn point(cell: &BoardCell) -> [i32; 2] {
    [cell.x, cell.y].map(|length| (length * STEP).round() as i32)
}

/// XML has no way to write some characters.
fn xml_text(text: &str) -> String {
    let text = text.replace(|character: char| character.is_control() || "\u{fffe}\u{ffff}".contains(character), "");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// A colour is a user's text, and one such as `url(…)` would fetch something.
fn plain_colour(BoardTeam { colour, .. }: &BoardTeam) -> &str {
    const FUNCTIONS: [&str; 9] = ["rgb", "rgba", "hsl", "hsla", "hwb", "lab", "lch", "oklab", "oklch"];
    let call = colour.split_once('(').filter(|(name, _)| FUNCTIONS.contains(&name.to_ascii_lowercase().as_str()));
    let is_plain = |character: char| character.is_ascii_alphanumeric() || "# .,%/+-)".contains(character);
    if call.map_or(colour.as_str(), |(_, values)| values).chars().all(is_plain) { colour } else { "grey" }
}

fn piece_shapes(game: &GameState, board: &Board, &Piece { team, kind, cell }: &Piece) -> String {
    let (team, pips) = (&board.teams[team.index()], game.variant().pips_of(kind));
    let (name, player, colour) = (xml_text(&team.name), team.player, plain_colour(team));
    let dashes = if team.shade == Some("shadow") { "5 3" } else { "none" };
    let (kind, letter, pips) = (kind.name(), kind.letter(), if pips > 0 { pips.to_string() } else { String::new() });
    // The letter has a ground of its own, so that it can be read on any colour.
    format!(
        "<title>{cell}: {name} {kind}, player {player}</title>\
         <circle r='20' fill='{colour}' stroke='{INK}' stroke-width='3' stroke-dasharray='{dashes}'/>\
         <circle r='11' fill='white'/><text y='4' font-weight='bold' fill='black'>{letter}{pips}</text>"
    )
}

/// A picture of the position, as an SVG document.
pub fn picture(game: &GameState) -> String {
    let (board, pieces) = (Board::of(game.variant()), game.pieces());
    let [(left, width), (top, height)] = [0, 1].map(|axis| {
        let all = board.cells.iter().map(|cell| point(cell)[axis]);
        let least = all.clone().min().unwrap_or(0) - MARGIN;
        (least, all.max().unwrap_or(0) + MARGIN - least)
    });
    let (mut lines, mut cells) = (String::new(), String::new());
    for cell in &board.cells {
        let (name, [x, y]) = (&cell.name, point(cell));
        for other in board.cells.iter().filter(|other| *name < other.name && cell.neighbours.contains(&other.name)) {
            let [other_x, other_y] = point(other);
            lines += &format!("M{x} {y}L{other_x} {other_y}");
        }
        let (radius, fill) = if board.centre.contains(name) { (25, CENTRE) } else { (13, GROUND) };
        let content = match pieces.iter().find(|piece| piece.cell.to_string() == *name) {
            Some(piece) => piece_shapes(game, &board, piece),
            None => format!("<text y='4' fill='{INK}'>{name}</text>"),
        };
        cells += &format!("<g transform='translate({x} {y})'><circle r='{radius}' fill='{fill}'/>{content}</g>");
    }
    let (variant, fen) = (xml_text(&board.variant), game.fen());
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' role='img' width='{width}' height='{height}' \
         viewBox='{left} {top} {width} {height}' text-anchor='middle' font-family='sans-serif' font-size='12'>\
         <title>{variant}: {fen}</title>\
         <rect x='{left}' y='{top}' width='{width}' height='{height}' rx='12' fill='{GROUND}'/>\
         <path d='{lines}' stroke='{INK}' stroke-opacity='0.4'/>{cells}</svg>"
    )
}
