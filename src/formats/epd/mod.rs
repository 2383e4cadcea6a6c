//! Positions as people paste them or keep them in a suite: EPD, with a wider choice of forms for the position.
//!
//! ```text
//! text       = record*
//! record     = position [operations]
//! position   = ["position" | "response"] ["variant" NAME] ["startpos" | ["fen"] FEN] [["moves"] TURN*]
//! operations = [";"] OPCODE OPERAND* (";" OPCODE OPERAND*)*
//! ```
//!
//! A position may run over several lines. Operations end with their line, and a word that begins with `#` starts
//! a comment.

mod operations;
mod position;

use std::collections::BTreeMap;

use nom::combinator::{eof, not};
use nom::multi::fold_many1;
use nom::sequence::preceded;
use nom::{IResult, Parser};
use thiserror::Error;

use crate::rules::Action;
use operations::{Operation, operations};
use position::{blank, position};

/// The deepest perft that a suite or a command may ask for.
pub const MAX_PERFT_DEPTH: u8 = 20;

/// Shells, spreadsheets and chat put these around a game.
const QUOTES: [char; 8] = ['"', '\'', '`', '“', '”', '‘', '’', '\u{feff}'];
/// Word processors make these of a hyphen.
const DASHES: [char; 3] = ['–', '—', '−'];

type Parsed<'a, T> = IResult<&'a str, T, ()>;

/// A game as text describes it, not yet checked against any variant.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SetUp {
    /// Without it, the present variant.
    pub variant: Option<String>,
    /// Without it, the variant's start.
    pub fen: Option<String>,
    /// What has been played since.
    pub actions: Vec<Action>,
}

/// Why text gives no position.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum EpdError {
    /// Nothing in it looks like a game.
    #[error("{0}")]
    NoGame(String),
    /// It has a game, with a mistake.
    #[error("{0}")]
    Syntax(String),
}

/// A position, and after it any operations: `bm a1i9; id "x";` or `; bm a1i9 ; id "x"`.
///
/// ```
/// use nebuta::formats::Epd;
///
/// let line = Epd::parse(r#"Ra1/Pe1,Ri9 1 13,0 bm a1i9; id "last rook";"#).expect("it is no comment");
/// assert_eq!(line.operands("id").as_deref(), Some("last rook"));
/// assert_eq!(line.set_up()?.fen.as_deref(), Some("Ra1/Pe1,Ri9 1 13,0"));
/// # Ok::<(), nebuta::formats::EpdError>(())
/// ```
#[derive(Debug)]
pub struct Epd {
    position: Result<SetUp, EpdError>,
    operations: Vec<Operation>,
}

/// A spreadsheet puts quotes around a line, and doubles those within.
fn unquoted(line: &str) -> String {
    let inner = line.trim().strip_prefix('"').and_then(|line| line.strip_suffix('"'));
    let inner = inner.filter(|inner| !inner.replace("\"\"", "").contains('"'));
    inner.map_or_else(|| line.into(), |inner| inner.replace("\"\"", "\""))
}

/// Or a comment, or a spreadsheet's empty row.
fn is_blank(line: &str) -> bool {
    let is_filler =
        |character: char| character.is_whitespace() || QUOTES.contains(&character) || matches!(character, ',' | ';');
    line.chars().find(|&character| !is_filler(character)).is_none_or(|first| first == '#')
}

/// In numbered turns that run over several lines, `;` begins a comment, as in PGN.
fn drop_comments_between_turns(lines: &mut [String]) {
    let begins_game = |line: &str| line.trim_start().strip_prefix("1.").is_some_and(|rest| !rest.starts_with('.'));
    if lines.first().is_some_and(|first| begins_game(first)) {
        for next in 1..lines.len() {
            if !begins_game(&lines[next])
                && let Some(comment) = lines[next - 1].find(';')
            {
                lines[next - 1].truncate(comment);
            }
        }
    }
}

fn no_position() -> EpdError {
    EpdError::NoGame("it has no position".into())
}

impl Epd {
    /// Takes any number of lines, and of several positions the last. Text that is blank or only
    /// comments gives `None`. A mistake shows only in [`set_up`](Self::set_up).
    pub fn parse(text: &str) -> Option<Self> {
        let mut lines: Vec<String> = text.split(['\n', '\r']).filter(|line| !is_blank(line)).map(unquoted).collect();
        drop_comments_between_turns(&mut lines);
        let text = Some(lines.join("\n")).filter(|text| !text.is_empty())?;
        let record = preceded(not((blank, eof)), (position, operations));
        let last = fold_many1(record, || None, |_, record| Some(record)).parse(&text).ok().and_then(|(_, last)| last);
        let (position, operations) = last.unwrap_or((Err(no_position()), Vec::new()));
        Some(Self { position, operations })
    }

    /// What follows `opcode`, without quotes, if the line has it.
    pub fn operands(&self, opcode: &str) -> Option<String> {
        self.operations().remove(&opcode.to_ascii_lowercase())
    }

    /// Each opcode once, in lower case, with its [`operands`](Self::operands).
    pub fn operations(&self) -> BTreeMap<String, String> {
        let mut all = BTreeMap::<String, String>::new();
        for operation in &self.operations {
            let operands = operation.operands();
            let known = all.entry(operation.opcode().to_ascii_lowercase());
            known.and_modify(|known| known.extend([" ", &operands])).or_insert(operands);
        }
        all
    }

    /// The opcodes that are neither the EPD standard's nor a perft count's.
    pub fn unknown_opcodes(&self) -> impl Iterator<Item = &str> {
        self.operations.iter().filter(|operation| !operation.is_known()).map(Operation::opcode)
    }

    /// The depth and the count of each of `D1`, `D2` and so on, the shallowest first.
    pub fn perft_counts(&self) -> Result<Vec<(u8, u128)>, EpdError> {
        let mut counts = self.operations.iter().filter_map(Operation::perft_count).collect::<Result<Vec<_>, _>>()?;
        counts.sort_unstable();
        Ok(counts)
    }

    /// The position. Of the operations only `hmvc` has a say: it gives a FEN without counts its quiet count.
    pub fn set_up(&self) -> Result<SetUp, EpdError> {
        let mut set_up = self.position.clone()?;
        self.operations.iter().try_for_each(Operation::check)?;
        if let Some((fen, count)) = set_up.fen.as_mut().zip(self.operands("hmvc"))
            && fen.split_whitespace().count() == 3
            && set_up.actions.is_empty()
        {
            fen.extend([" ", &count]);
        }
        Ok(set_up)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::for_random_states;

    #[test]
    fn every_fen_is_read_whole_and_its_operations_after_it() {
        let mut like_perft = 0;
        for_random_states(2, 60, |state| {
            let fen = state.fen();
            like_perft += u32::from(matches!(state.jumped()[..], [only] if only.to_string().starts_with('d')));
            for (operations, counts) in [("", vec![]), (" D1 8", vec![(1, 8)]), (" ; d2 64", vec![(2, 64)])] {
                let line = Epd::parse(&format!("{fen}{operations}")).unwrap();
                assert_eq!((line.set_up().unwrap().fen, line.perft_counts()), (Some(fen.clone()), Ok(counts)));
            }
        });
        assert!(like_perft > 0);
    }
}
