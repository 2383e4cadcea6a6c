//! Writes a game in PGN's export format.

use super::tags::{is_name_character, tag_line};
use super::tokens::command;
use super::tree::play;
use super::{AnnotatedTurn, GameTree, PgnError, Tags};
use crate::formats::stored_variants::needs_definition;
use crate::rules::GameState;
use crate::text::quoted;

const LINE_WIDTH: usize = 79;
/// The fields of a tree give these.
const DERIVED_TAGS: [&str; 5] = ["Result", "Variant", "Rules", "SetUp", "FEN"];

struct Writer {
    text: String,
    /// Where the present line of text begins.
    line_start: usize,
    /// Whether the next word follows with no space, as after `(`.
    is_joined: bool,
    game: GameState,
}

impl Writer {
    fn end_line(&mut self) {
        self.text.push('\n');
        self.line_start = self.text.len();
    }

    /// No line may begin with `%` or `[`, which other programs would take for an escape or a tag.
    fn word(&mut self, word: &str) {
        let width = self.text.len() - self.line_start;
        if width > 0 && !std::mem::take(&mut self.is_joined) {
            if width + 1 + word.len() > LINE_WIDTH && !word.starts_with(['%', '[']) {
                self.end_line();
            } else {
                self.text.push(' ');
            }
        }
        self.text += word;
    }

    /// Returns whether there was anything to write.
    fn comment(&mut self, text: &str, commands: &[(String, String)]) -> Result<bool, PgnError> {
        let mut words = Vec::new();
        for (name, operands) in commands {
            let whole = format!("[%{name} {}]", operands.split_whitespace().collect::<Vec<_>>().join(" "));
            if !matches!(command(&whole), Ok(("", (read, _))) if read == name) {
                return Err(PgnError::Invalid(format!("{} is no command", quoted(&whole))));
            }
            words.push(whole);
        }
        let is_blank = |character: char| character.is_whitespace() || character.is_control();
        words.extend(text.split(is_blank).filter(|word| !word.is_empty()).map(String::from));
        let [first, ..] = &mut words[..] else { return Ok(false) };
        // Braces have no escape, but the other kind of comment runs to the end of its line.
        if text.contains('}') || commands.iter().any(|(_, operands)| operands.contains('}')) {
            self.word(&format!("; {}", words.join(" ")));
            self.end_line();
            return Ok(true);
        }
        first.insert(0, '{');
        words.last_mut().into_iter().for_each(|last| last.push('}'));
        words.iter().for_each(|word| self.word(word));
        Ok(true)
    }

    /// A move's number counts rounds, in which every player has a turn. `round` is that of the first turn.
    fn line(
        &mut self,
        line: &[AnnotatedTurn],
        mut round: u32,
        mut opens_round: bool,
        nesting: usize,
    ) -> Result<(), PgnError> {
        if nesting > GameTree::MAX_NESTING {
            return Err(PgnError::Invalid(format!("variations are nested more than {} deep", GameTree::MAX_NESTING)));
        }
        let mut needs_number = true;
        for (index, annotated) in line.iter().enumerate() {
            needs_number |= self.comment(&annotated.comment_before, &[])?;
            self.word(&match (opens_round, needs_number) {
                (true, _) => format!("{round}. {}", annotated.turn),
                (false, true) => format!("{round}... {}", annotated.turn),
                (false, false) => annotated.turn.to_string(),
            });
            annotated.nags.iter().for_each(|nag| self.word(&format!("${nag}")));
            needs_number = self.comment(&annotated.comment, &annotated.commands)?;
            for variation in annotated.variations.iter().filter(|variation| !variation.is_empty()) {
                self.word("(");
                self.is_joined = true;
                self.line(variation, round, opens_round, nesting + 1)?;
                let _ = self.game.undo_turns(variation.len());
                self.text.push(')');
                needs_number = true;
            }
            let mover = self.game.player();
            play(&mut self.game, line, index)?;
            opens_round = self.game.player() <= mover;
            round += u32::from(opens_round);
        }
        Ok(())
    }
}

impl GameTree {
    fn tag_lines(&self, result: &str) -> Result<String, PgnError> {
        let (variant, mut others, mut text) = (self.start.variant(), self.tags.clone(), String::new());
        DERIVED_TAGS.iter().for_each(|name| drop(others.remove(name)));
        let mut known = |name, unknown| tag_line(name, others.remove(name).as_deref().unwrap_or(unknown));
        let [event, site, date, round] = [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?")]
            .map(|(name, unknown)| known(name, unknown));
        let mut names = variant.all_sides().map(|side| known(Tags::name_of_side(side), "?"));
        // The seven tag roster comes first.
        text.extend([event, site, date, round].into_iter().chain(names.by_ref().take(2)));
        text.extend([tag_line("Result", result)].into_iter().chain(names));
        text += &tag_line("Variant", variant.name());
        if needs_definition(variant) {
            text += &tag_line("Rules", &variant.to_inline_toml());
        }
        if self.start.fen() != GameState::new(variant).fen() {
            text.extend([tag_line("SetUp", "1"), tag_line("FEN", &self.start.fen())]);
        }
        for (name, value) in others.iter() {
            if name.is_empty() || !name.chars().all(is_name_character) {
                return Err(PgnError::Invalid(format!("{} cannot be the name of a tag", quoted(name))));
            }
            text += &tag_line(name, value);
        }
        if text.lines().count() > Tags::MAX_COUNT {
            return Err(PgnError::Invalid(format!("a game has at most {} tags", Tags::MAX_COUNT)));
        }
        Ok(text)
    }

    /// The game as PGN, with the blank line that parts it from the next. It fails for a tree that could not be
    /// read again, such as one with an illegal turn.
    pub fn to_pgn(&self) -> Result<String, PgnError> {
        let result = self.result.as_ref().map_or("*".into(), ToString::to_string);
        let text = self.tag_lines(&result)? + "\n";
        let mut writer = Writer { line_start: text.len(), text, is_joined: false, game: self.start.clone() };
        writer.comment(&self.comment, &[])?;
        let first_round = self.start.turn_count() / self.start.variant().players() as u32 + 1;
        writer.line(&self.turns, first_round, self.start.player().index() == 0, 0)?;
        self.result.iter().try_for_each(|points| points.check(&writer.game)).map_err(PgnError::Invalid)?;
        writer.word(&result);
        if writer.text.len() + 2 >= Self::MAX_BYTES {
            return Err(PgnError::Invalid(format!("the game is longer than {} MiB", Self::MAX_BYTES >> 20)));
        }
        Ok(writer.text.replace(char::REPLACEMENT_CHARACTER, "?") + "\n\n")
    }
}
