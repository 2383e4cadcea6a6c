//! What the terminal says about a game.

use itertools::Itertools;
use nebuta::protocol::{Board, BoardPiece, Failure, Win};
use nebuta::rules::{Action, Outcome, Reason};

use super::drawing::BRIDGE;
use super::request::COMMANDS;
use crate::printing::{self, printable};

const LINE_WIDTH: usize = 84;

fn wrapped(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.len() + word.len() < LINE_WIDTH) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines.join("\n")
}

fn haneto_rules(board: &Board, centre_to_win: u32) -> Vec<String> {
    let is_as_usual = board.teams.iter().all(|team| team.drop == team.start);
    let mut rules = vec![format!(
        "Step a member M or a captain C to a neighbour, or jump it straight over a row of pieces; you may then \
         relocate each of those to any empty cell. +C is a captain in hand: drop it on an empty {}, as in @{}. When \
         the centre (*) is full, the side that holds the most of it{} wins.",
        if is_as_usual { "starting cell of its team" } else { "cell of its list below" },
        board.teams.iter().flat_map(|team| &team.drop).next().map_or("b1", String::as_str),
        if centre_to_win > 0 { format!(", and at least {centre_to_win},") } else { String::new() },
    )];
    if !board.bridged.is_empty() {
        rules.push(format!("Lines run on across {BRIDGE}: the cells on either side are neighbours."));
    }
    let lists = board.teams.iter().filter(|_| !is_as_usual);
    let cells = |drop: &[String]| if drop.is_empty() { "none".into() } else { drop.join(" ") };
    rules.extend(lists.map(|team| format!("The captain of {}: {}.", printable(&team.name), cells(&team.drop))));
    rules
}

pub fn rules(board: &Board) -> String {
    let piece = |BoardPiece { name, letter, pips, moves, .. }: &BoardPiece| {
        format!("A {name} {letter} ({pips} pip{}) {moves}.", if *pips == 1 { "" } else { "s" })
    };
    let paragraphs = match board.win {
        Win::Centre { centre_to_win, .. } => haneto_rules(board, centre_to_win),
        Win::Pips { pips_to_win, .. } => {
            board.pieces.iter().map(piece).chain([format!("Capture {pips_to_win} pips to win.")]).collect()
        }
    };
    format!("{}\n{}", board.variant, paragraphs.iter().map(|text| wrapped(text)).format("\n"))
}

pub fn help(board: &Board) -> String {
    let moves = [
        ("c3e3", "move from c3 to e3; Tab completes the legal moves"),
        ("c3", "list where that piece may go"),
        ("done", "end a relocation"),
        ("pass", "when nothing else is legal"),
    ];
    let commands = COMMANDS.map(|(name, argument, effect)| (format!("{name} {argument}"), effect));
    let lines = moves.map(|(form, effect)| (form.to_owned(), effect)).into_iter().chain(commands);
    format!(
        "{}\n\n{}\n\n(..) marks the last turn, and [..] a piece that may be relocated. With no FILE, each\n\
         game is saved to a file of its own, and 'load' reads the one that was saved last.",
        rules(board),
        lines.map(|(form, effect)| format!("  {form:15}{effect}")).join("\n")
    )
}

pub fn ending(board: &Board, outcome: Outcome) -> String {
    let reason = match outcome.reason {
        Reason::Centre => "the centre is full, and they hold the most of it".into(),
        Reason::Pips => "they have captured enough pips".into(),
        Reason::Survivor => "nobody else has pieces left".into(),
        Reason::Repetition => "repetition of the position".into(),
        Reason::Quiet => "too many quiet turns, with no drop or capture".into(),
        other => other.to_string(),
    };
    let Some(side) = outcome.winner else { return format!("Game over: a draw, by {reason}.") };
    let teams = board.teams.iter().filter(|team| team.side == side.number());
    match &teams.map(|team| team.player).unique().collect_vec()[..] {
        [player] => format!("Game over: player {player} wins; {reason}."),
        players => format!("Game over: side {side} (players {}) wins; {reason}.", players.iter().format(", ")),
    }
}

/// In lines that fit a terminal.
pub fn action_list(actions: &[Action]) -> String {
    actions.chunks(11).map(|line| format!("  {}", line.iter().format(" "))).join("\n")
}

/// The engine's own words, without its code, and without the place in a list of a first action.
pub fn cause(error: &anyhow::Error) -> String {
    match error.downcast_ref::<Failure>() {
        Some(Failure { detail, refusal: Some(refusal), .. }) if refusal.place() == 1 => {
            format!("'{}': {detail}", refusal.action())
        }
        _ => printable(&printing::cause(error)),
    }
}
