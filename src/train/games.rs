//! Files of training games: one a line, so that files can be cut short, joined and copied about.
//!
//! A line is the first FEN, `;`, the side that spars or 0, `;`, and the turns. Each has its
//! actions, `=` (or `?` if it was played at random), and the thousandths that each side expected.

use std::fmt::Write;
use std::io::Read;
use std::path::Path;

use super::Error;
use super::player::play_turn;
use crate::eval::{Shares, even_shares, shares_of_win};
use crate::output::{AppendFile, Kind};
use crate::rules::notation::{read_fen, write_fen};
use crate::rules::{History, MoveLine, Position, Rules, Side, Turn};
use crate::text::{Line, Lines, joined};

pub(super) struct TrainingTurn<G: Rules> {
    pub position: Position<G>,
    pub turn: MoveLine,
    pub expected: Shares,
    pub is_random: bool,
}

pub(super) struct TrainingGame<G: Rules> {
    pub turns: Vec<TrainingTurn<G>>,
    /// The side that the shares are judged for, if the network is to know it.
    pub searcher: Option<Side>,
    /// Unless the game was cut short: its winner, if it has one.
    pub result: Option<Option<Side>>,
}

impl<G: Rules> TrainingGame<G> {
    pub fn final_shares(&self, sides: usize) -> Option<Shares> {
        self.result.map(|winner| winner.map_or(even_shares(sides), shares_of_win))
    }

    pub fn to_line(&self, game: &G) -> Option<String> {
        let mut line =
            format!("{};{};", write_fen(game, &self.turns.first()?.position), self.searcher.map_or(0, Side::number));
        for step in &self.turns {
            let turn: Turn = step.turn.iter().map(|&legal| game.action(legal)).collect();
            let shares = step.expected[..game.sides()].iter().map(|share| (1000.0 * share).round() as u32);
            write!(line, "{turn}{}{} ", if step.is_random { '?' } else { '=' }, joined(shares, "/")).ok()?;
        }
        Some(line + "\n")
    }

    fn from_line(game: &G, line: &str) -> Result<Self, Error> {
        let [fen, searcher, text] = line.split(';').collect::<Vec<_>>()[..] else { Err("it is no game")? };
        let (mut history, mut turns) = (History::new(game.clone(), read_fen(game, fen)?), Vec::new());
        for word in text.split_whitespace() {
            let (turn, thousandths) = word.split_once(['=', '?']).ok_or("a turn has no shares")?;
            let (position, mut expected) = (history.position, Shares::default());
            for (share, thousandths) in expected.iter_mut().zip(thousandths.split('/')) {
                *share = f32::from(thousandths.parse::<u16>()?.min(1000)) / 1000.0;
            }
            let turn = history.judge_start_of_turn(&turn.parse::<Turn>()?)?;
            play_turn(&mut history, &turn);
            turns.push(TrainingTurn { position, turn, expected, is_random: word.contains('?') });
        }
        let searcher =
            searcher.parse::<usize>()?.checked_sub(1).filter(|&side| side < game.sides()).and_then(Side::from_index);
        Ok(Self { turns, searcher, result: history.outcome().map(|outcome| outcome.winner) })
    }
}

/// The kind of file that games may be added to.
pub const GAMES: Kind = Kind {
    name: "a file of training games",
    recognises: |start| {
        let fields: Vec<_> = start.splitn(3, |&byte| byte == b';').collect();
        matches!(fields[..], [fen, [b'0'..=b'9'], _] if fen.contains(&b'/'))
    },
};

/// Whether `text` begins as a FEN does, however soon it ends.
fn could_be_torn(text: &[u8]) -> bool {
    let piece = [u8::is_ascii_uppercase, u8::is_ascii_lowercase, u8::is_ascii_digit];
    text.iter().zip(piece).all(|(byte, fits)| fits(byte)) || text.iter().zip(b"-/").all(|(byte, empty)| byte == empty)
}

/// Says whether the last line was cut off, and so left out. One that lacks only its ending counts.
fn read_games<G: Rules>(
    game: &G,
    name: &Path,
    bytes: &[u8],
    mut visit: impl FnMut(TrainingGame<G>),
) -> Result<bool, Error> {
    let is_ended = bytes.iter().rfind(|&&byte| byte != 0).is_none_or(is_line_ending);
    let mut lines = (1..).zip(Lines::new(bytes, usize::MAX).flatten()).peekable();
    while let Some((number, Line::Text(line))) = lines.next() {
        let played = TrainingGame::from_line(game, &line);
        let is_over = line.ends_with(' ') && played.as_ref().is_ok_and(|played| played.result.is_some());
        if !is_ended && !is_over && lines.peek().is_none() {
            return Ok(true);
        }
        if !line.trim().is_empty() {
            visit(played.map_err(|error| format!("{}, line {number}: {error}", name.display()))?);
        }
    }
    Ok(false)
}

fn is_line_ending(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

pub(super) fn for_each_game<G: Rules>(game: &G, file: &Path, visit: impl FnMut(TrainingGame<G>)) -> Result<(), Error> {
    let bytes = std::fs::read(file).map_err(|error| format!("{}: {error}", file.display()))?;
    read_games(game, file, &bytes, visit).map(drop)
}

/// Counts the games and positions that `out` has, and cuts off half a line. Nothing is changed
/// unless they are all games of `game`.
pub(super) fn resume<G: Rules>(game: &G, out: &AppendFile) -> Result<(u64, usize), Error> {
    let (mut bytes, mut games, mut positions, name) = (Vec::new(), 0, 0, out.name());
    let read = out.file().map_or(Ok(0), |mut file| file.read_to_end(&mut bytes));
    read.map_err(|error| format!("{}: {error}", name.display()))?;
    let count = |played: TrainingGame<G>| (games, positions) = (games + 1, positions + played.turns.len());
    let last_line = bytes.iter().rposition(is_line_ending).map_or(0, |end| end + 1);
    match read_games(game, name, &bytes, count)? {
        true if could_be_torn(&bytes[last_line..]) => out.keep(last_line as u64)?,
        true => Err(format!("{}: its last line is no game", name.display()))?,
        false if last_line < bytes.len() => out.add(b"\n")?,
        false => {}
    }
    Ok((games, positions))
}
