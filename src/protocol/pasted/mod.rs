//! Reads a game as people paste it or keep it in a suite, and finds the variants that it fits.

mod fitting;
mod operations;
mod words;

use super::{Command, ErrorCode, Failure, SetUp};
use crate::rules::NotationError;
use crate::rules::notation::actions;
use operations::Operations;
use words::{Words, begins_with};

/// Shells, spreadsheets and chat put these around a game.
const QUOTES: [char; 8] = ['"', '\'', '`', '“', '”', '‘', '’', '\u{feff}'];
const CELL_SEPARATORS: [char; 2] = [',', ';'];
const LINE_ENDINGS: [char; 2] = ['\n', '\r'];
/// Word processors make these of a hyphen.
const DASHES: [char; 3] = ['–', '—', '−'];

/// A position, and after it any operations as in EPD: `bm a1i9; id "x";` or `; bm a1i9 ; id "x"`.
///
/// ```
/// use nebuta::protocol::Epd;
///
/// let line = Epd::read(r#"Ra1/Pe1,Ri9 1 13,0 bm a1i9; id "last rook";"#).expect("it is no comment");
/// assert_eq!(line.operands("id").as_deref(), Some("last rook"));
/// assert_eq!(line.set_up()?.fen.as_deref(), Some("Ra1/Pe1,Ri9 1 13,0"));
/// # Ok::<(), nebuta::protocol::Failure>(())
/// ```
#[derive(Debug)]
pub struct Epd {
    words: Vec<String>,
    operations: Operations,
}

/// A spreadsheet puts quotes around a line, and doubles those within.
fn unquoted(line: &str) -> Option<String> {
    let inner = line.trim().strip_prefix('"')?.strip_suffix('"')?;
    (!inner.replace("\"\"", "").contains('"')).then(|| inner.replace("\"\"", "\""))
}

/// Or a comment, or a spreadsheet's empty row.
fn is_blank(line: &str) -> bool {
    let is_filler = |sign: char| sign.is_whitespace() || QUOTES.contains(&sign) || CELL_SEPARATORS.contains(&sign);
    line.chars().find(|&sign| !is_filler(sign)).is_none_or(|first| first == '#')
}

/// Where the game begins, if a word says so. The output of `nebuta play` ends with its game.
fn named_start(words: &[String]) -> Option<usize> {
    let is = |place: usize, keywords: &[&str]| begins_with(&words[place..], keywords);
    let is_name = |place: usize| place > 0 && is(place - 1, &["variant"]);
    let is_command =
        |&place: &usize| is(place, &["position"]) && is(place + 1, &["variant", "startpos", "fen"]) && !is_name(place);
    let after_command = (0..words.len()).rfind(is_command).map(|place| place + 1);
    after_command
        .or_else(|| (0..words.len()).find(|&place| is(place, &["variant"])))
        .or_else(|| is(0, &["position", "response"]).then_some(1))
}

impl Epd {
    /// Takes any number of lines, and of several positions the last. Text that is blank or only
    /// comments gives `None`. A mistake shows only in [`set_up`](Self::set_up).
    pub fn read(text: &str) -> Option<Self> {
        let (mut words, mut operations) = (Words::default(), Operations::default());
        for line in text.split(LINE_ENDINGS).filter(|line| !is_blank(line)) {
            let unquoted = unquoted(line);
            let line = unquoted.as_deref().unwrap_or(line);
            if words.are_over_before(line, !operations.is_empty()) {
                (words, operations) = Default::default();
            }
            operations.add(words.add(line));
        }
        (!text.split(LINE_ENDINGS).all(is_blank)).then_some(Self { words: words.list, operations })
    }

    /// What follows `opcode`, without quotes, if the line has it.
    pub fn operands(&self, opcode: &str) -> Option<String> {
        self.operations.operands(opcode)
    }

    /// The position. Of the operations only `hmvc` has a say: it gives a FEN without counts its quiet count.
    pub fn set_up(&self) -> Result<SetUp, Failure> {
        let mut set_up = self.position()?;
        self.operations.check()?;
        if let Some((fen, count)) = set_up.fen.as_mut().zip(self.operands("hmvc"))
            && fen.split_whitespace().count() == 3
            && set_up.actions.is_empty()
        {
            fen.extend([" ", &count]);
        }
        Ok(set_up)
    }

    fn position(&self) -> Result<SetUp, Failure> {
        let named_start = named_start(&self.words);
        let game = &self.words[named_start.unwrap_or(0)..];
        let (variant, rest) = game.split_at(if begins_with(game, &["variant"]) { game.len().min(2) } else { 0 });
        let missing = match rest.first() {
            _ if self.words.iter().flat_map(|word| word.chars()).all(|sign| sign == ',') => {
                return Err(ErrorCode::NoGame.because("it has no position"));
            }
            _ if begins_with(rest, &["startpos", "fen"]) || variant.len() == 1 || game.is_empty() => "",
            _ if begins_with(rest, &["moves"]) => "startpos",
            Some(word) if word.contains('/') => "fen",
            _ => match actions(&rest.join(" ")) {
                Err(error @ NotationError::Action { place: 1, .. }) if named_start.is_none() => {
                    return Err(ErrorCode::NoGame.because(format!("it has no 'position' command or FEN, and {error}")));
                }
                _ => "startpos moves",
            },
        };
        match Command::parse(&format!("position {} {missing} {}", variant.join(" "), rest.join(" ")))? {
            Some(Command::Position(set_up)) => Ok(set_up),
            _ => Err(ErrorCode::NoGame.because("it has no position")),
        }
    }
}

impl SetUp {
    /// Reads a `position` command or any end of one, a bare FEN or a list of turns, as [`Epd::read`] does.
    ///
    /// ```
    /// use nebuta::protocol::SetUp;
    /// use nebuta::rules::Variants;
    ///
    /// let set_up = SetUp::read("'Ra1/Pe1, Ri9 1 13,0' # from a chat\nmoves a1xi9")?.expect("it is a game");
    /// let game = set_up.game_in(Variants::built_in().get("hexachess")?)?;
    /// assert_eq!(game.fen(), "Ri9/Pe1 2 16,0 0 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read(text: &str) -> Result<Option<Self>, Failure> {
        Epd::read(text).map(|line| line.set_up()).transpose()
    }
}
