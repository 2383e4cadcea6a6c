//! The board as text. Each cell has two lines: what stands on it, and its name. Colour adds
//! nothing that the characters do not say.

use std::fmt::Write;

use anstyle::{Ansi256Color, AnsiColor, Style};
use itertools::Itertools;
use nebuta::protocol::{Board, BoardCell, BoardTeam, Status, Win};
use nebuta::rules::{Action, Piece};

use super::seating::Seating;
use crate::printing::printable;

pub const BRIDGE: &str = "-><-";
const CELL_WIDTH: usize = 6;
/// In the units of `query board`.
const ROW_SPACING: f64 = 0.866;
const PLAIN: Style = Style::new();
const FAINT: Style = Style::new().dimmed();
const CENTRE: Style = AnsiColor::Yellow.on_default().bold();

/// The nearest colour of the 6 × 6 × 6 cube, which more terminals have than full colour.
fn paint(team: &BoardTeam) -> Style {
    let Ok(colour) = color::parse_color(&team.colour) else { return PLAIN.invert() };
    let [red, green, blue, _] = colour.to_alpha_color::<color::Srgb>().to_rgba8().to_u8_array().map(u32::from);
    let cube = [red, green, blue].iter().fold(0, |cube, channel| cube * 6 + (channel * 5 + 127) / 255);
    let is_light = 299 * red + 587 * green + 114 * blue > 140_000;
    Ansi256Color(if is_light { 16 } else { 231 }).on(Ansi256Color(16 + cube as u8)).bold()
}

fn places(board: &Board) -> impl Iterator<Item = &BoardCell> {
    board.cells.iter().chain(&board.bridged)
}

struct Diagram<'a> {
    board: &'a Board,
    status: &'a Status,
    /// The cells that the last turn left or reached.
    touched: Vec<String>,
}

impl Diagram<'_> {
    fn teams_of(&self, player: usize) -> impl Iterator<Item = (usize, &BoardTeam)> {
        self.board.teams.iter().enumerate().filter(move |(_, team)| team.player == player)
    }

    fn piece_on(&self, cell: &str) -> Option<&Piece> {
        self.status.pieces.iter().find(|piece| piece.cell.to_string() == cell)
    }

    /// A player's second team has one stroke, and a third has two.
    fn tag(&self, team: usize) -> String {
        let player = self.board.teams[team].player;
        let earlier = self.teams_of(player).take_while(|&(other, _)| other < team).count();
        format!("{player}{}", ["", "'", "\""][earlier % 3])
    }

    fn contents(&self, cell: &BoardCell) -> (String, Style) {
        let [open, close] = match () {
            () if self.status.jumped.iter().any(|jumped| jumped.to_string() == cell.name) => ['[', ']'],
            () if self.touched.contains(&cell.name) => ['(', ')'],
            () => [' ', ' '],
        };
        match self.piece_on(&cell.name) {
            None if self.board.bridged.contains(cell) => (BRIDGE.into(), FAINT),
            Some(piece) => {
                let team = piece.team.index();
                (format!("{open}{}{}{close}", piece.kind.letter(), self.tag(team)), paint(&self.board.teams[team]))
            }
            None => (format!("{open}..{close}"), if self.board.centre.contains(&cell.name) { CENTRE } else { FAINT }),
        }
    }

    fn name(&self, cell: &BoardCell) -> (String, Style) {
        match &cell.name {
            _ if self.board.bridged.contains(cell) => (String::new(), PLAIN),
            name if self.board.centre.contains(name) => (format!("*{name}*"), CENTRE),
            name => (format!(" {name}"), FAINT),
        }
    }

    fn line(&self, cells: &[&BoardCell], label: fn(&Self, &BoardCell) -> (String, Style)) -> String {
        let leftmost = places(self.board).map(|cell| cell.x).fold(f64::MAX, f64::min);
        let (mut line, mut width) = (String::new(), 0);
        for cell in cells {
            let (text, style) = label(self, cell);
            let gap = (2 + ((cell.x - leftmost) * CELL_WIDTH as f64).round() as usize).saturating_sub(width);
            let text = if style.get_bg_color().is_some() { &text } else { text.trim_end() };
            let _ = write!(line, "{:gap$}{style}{text}{style:#}", "");
            width += gap + text.len();
        }
        line
    }

    fn progress(&self, player: usize, side: usize) -> String {
        match self.board.win {
            Win::Pips { pips_to_win, .. } => {
                format!("{} of {pips_to_win} pips", self.status.pips[player - 1])
            }
            Win::Centre { .. } => {
                let held = self.board.centre.iter().filter_map(|cell| self.piece_on(cell));
                let held = held.filter(|piece| self.board.teams[piece.team.index()].side == side).count();
                format!("{held} of {} in the centre", self.board.centre.len())
            }
        }
    }

    fn player_line(&self, player: usize, seating: &Seating) -> String {
        let side = self.teams_of(player).next().map_or(player, |(_, team)| team.side);
        let is_mover = self.status.outcome.is_none() && self.status.player.number() == player;
        let who =
            if seating.humans.play(player, self.board) { "you".into() } else { format!("level {}", seating.level) };
        let group = if self.board.sides < self.board.players { format!(", side {side}") } else { String::new() };
        let teams = self.teams_of(player).map(|(place, team)| {
            let (style, tag, name) = (paint(team), self.tag(place), printable(&team.name));
            let has_in_hand = self.status.in_hand.iter().any(|team| team.number() == place + 1);
            format!("{style} {tag} {style:#} {name}{}", if has_in_hand { " +C" } else { "" })
        });
        let mark = if is_mover { '>' } else { ' ' };
        format!("{mark} Player {player} ({who}{group}): {}  {}", self.progress(player, side), teams.format(" "))
    }
}

pub fn drawing(board: &Board, status: &Status, seating: &Seating) -> String {
    let touched = status.last.iter().flat_map(|turn| turn.iter()).flat_map(|action| match action {
        Action::Move { from, to } => vec![from.to_string(), to.to_string()],
        Action::Drop(cell) => vec![cell.to_string()],
        _ => Vec::new(),
    });
    let diagram = Diagram { board, status, touched: touched.collect() };
    let row_of = |cell: &BoardCell| (cell.y / ROW_SPACING).round() as i32;
    let (top, bottom) = places(board).map(row_of).minmax().into_option().unwrap_or_default();
    let rows = (top..=bottom).flat_map(|row| {
        let cells = places(board).filter(|cell| row_of(cell) == row).sorted_by(|a, b| a.x.total_cmp(&b.x));
        [Diagram::contents, Diagram::name].map(|label| diagram.line(cells.as_slice(), label))
    });
    let players = (1..=board.players).map(|player| diagram.player_line(player, seating));
    format!("\n{}\n\n{}", rows.format("\n"), players.format("\n"))
}
