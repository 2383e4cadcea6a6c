//! Reads games one after another.

use std::io::BufRead;

use toml_writer::ToTomlKey;

use super::movetext::{Mistake, Movetext, add_words};
use super::split::{GameText, GameTexts};
use super::tags::{tag_pair, tag_start};
use super::tokens::{Token, comment, token};
use super::{GameTree, PgnError, Points, Tags};
use crate::formats::stored_variants::StoredVariants;
use crate::rules::{Action, GameState, Variant, VariantError, Variants};
use crate::text::quoted;

/// The games of a PGN file. It holds one at a time, and goes on after one that has a mistake.
///
/// [`GameTree`] has an example.
pub struct PgnReader<R> {
    /// `None` once the input has failed.
    texts: Option<GameTexts<R>>,
    variants: StoredVariants,
    default: Variant,
    games: usize,
    /// Where the last of them begins.
    line: usize,
}

/// The tags and the comments in front of the moves.
#[derive(Default)]
struct Header<'a> {
    tags: Tags,
    /// The text from each tag on, so that a mistake in its value has a line.
    places: Vec<(&'a str, &'a str)>,
    comment: String,
    movetext: &'a str,
}

impl<'a> Header<'a> {
    fn read(text: &'a str) -> Result<Self, Mistake<'a>> {
        let mut header = Self::default();
        let mut at = text.trim_start();
        loop {
            let mistake = |cause: String| Err(Mistake { at, cause });
            at = match (tag_pair(at), comment(at)) {
                (Ok(_), _) if header.places.len() == Tags::MAX_COUNT => {
                    return mistake(format!("a game has at most {} tags", Tags::MAX_COUNT));
                }
                (Ok((rest, (name, value))), _) => {
                    header.tags.set(name, &value);
                    header.places.push((name, at));
                    rest
                }
                (_, Ok((rest, text))) => {
                    add_words(&mut header.comment, text);
                    rest
                }
                _ if at.starts_with('[') => {
                    let name = tag_start(at).map_or("Name", |(_, name)| name);
                    return mistake(format!("a tag must look like {}", quoted(&format!("[{name} \"value\"]"))));
                }
                _ => return Ok(Self { movetext: at, ..header }),
            }
            .trim_start();
        }
    }

    fn mistake(&self, tag: &str, cause: impl std::fmt::Display) -> Mistake<'a> {
        let place = self.places.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(tag));
        Mistake { at: place.map_or(self.movetext, |&(_, at)| at), cause: format!("the tag {tag}: {cause}") }
    }
}

impl<R: BufRead> PgnReader<R> {
    /// `known` serves the games that neither carry their rules nor name a built-in variant.
    pub fn new(source: R, known: Variants) -> Self {
        let default = known.first().clone();
        Self { texts: Some(GameTexts::new(source)), variants: StoredVariants::new(known), default, games: 0, line: 0 }
    }

    /// The variant of a game that has no `Variant` tag. Otherwise that is `haneto`.
    pub fn with_default_variant(self, default: Variant) -> Self {
        Self { default, ..self }
    }

    /// How many games it has come to, with those that have a mistake.
    pub fn game_number(&self) -> usize {
        self.games
    }

    /// The error for a mistake that the caller has found in the last game.
    pub fn mistake(&self, cause: impl ToString) -> PgnError {
        PgnError::Mistake { game: self.games, line: self.line, cause: cause.to_string() }
    }

    fn start<'a>(&mut self, header: &mut Header<'a>) -> Result<GameState, Mistake<'a>> {
        let [name, rules, fen, _] = ["Variant", "Rules", "FEN", "SetUp"].map(|tag| header.tags.remove(tag));
        let variant = match (&name, rules) {
            (None, None) => &self.default,
            (name, rules) => {
                let name = name.as_deref().unwrap_or(self.default.name());
                let definition = rules.map(|keys| format!("{} = {{ {keys} }}", name.to_toml_key()));
                self.variants.get(name, definition.as_deref()).map_err(|error| match error {
                    VariantError::Mistake { cause, .. } => header.mistake("Rules", cause),
                    error => header.mistake("Variant", error),
                })?
            }
        };
        let Some(fen) = fen else { return Ok(GameState::new(variant)) };
        GameState::from_fen(variant, &fen).map_err(|error| header.mistake("FEN", error))
    }

    fn parse<'a>(&mut self, game: &'a GameText) -> Result<GameTree, Mistake<'a>> {
        let text = game.text.as_str();
        if game.is_too_long {
            let cause = format!("the game is longer than {} MiB", GameTree::MAX_BYTES >> 20);
            return Err(Mistake { at: text.trim_start(), cause });
        }
        if let Some(index) = text.find(char::REPLACEMENT_CHARACTER) {
            return Err(Mistake {
                at: &text[index..],
                cause: "this is not UTF-8; save the file in that encoding".into(),
            });
        }
        let mut header = Header::read(text)?;
        let start = self.start(&mut header)?;
        let stated = header.tags.remove("Result").filter(|result| result != "*").map(|result| result.parse::<Points>());
        let stated = stated.transpose().map_err(|error| header.mistake("Result", error))?;

        let mut movetext = Movetext { rest: header.movetext, game: start.clone(), result: None };
        let line = movetext.line(0)?;
        let result = match (movetext.result, stated) {
            (Some((last, at)), Some(stated)) if last != stated => {
                return Err(Mistake { at, cause: format!("the result {last} is not that of the tag, {stated}") });
            }
            (Some((last, at)), _) => {
                last.check(&movetext.game).map(|()| Some(last)).map_err(|cause| Mistake { at, cause })?
            }
            (None, Some(stated)) => {
                stated.check(&movetext.game).map(|()| Some(stated)).map_err(|cause| header.mistake("Result", cause))?
            }
            (None, None) => Points::of_game(&movetext.game),
        };
        add_words(&mut header.comment, &line.comment);
        Ok(GameTree { tags: header.tags, start, comment: header.comment, turns: line.turns, result })
    }
}

/// Text between games that has neither a tag nor a move, such as a title, is passed over.
fn is_game(game: &GameText) -> bool {
    // The words `pass` and `done` alone are more likely English.
    let is_move = |word| matches!(token(word), Ok((_, Token::Action(Action::Move { .. } | Action::Drop(_)))));
    let mut words = game.text.split(|character: char| character.is_whitespace() || character == '.');
    game.has_tags() || game.is_too_long || words.any(is_move)
}

impl<R: BufRead> Iterator for PgnReader<R> {
    type Item = Result<GameTree, PgnError>;

    fn next(&mut self) -> Option<Self::Item> {
        let game = loop {
            match self.texts.as_mut()?.read().inspect_err(|_| self.texts = None).transpose()? {
                Ok(game) if !is_game(&game) => {}
                Ok(game) => break game,
                Err(error) => return Some(Err(error.into())),
            }
        };
        let line_of = |at: &str| game.first_line + game.text[..game.text.len() - at.len()].matches('\n').count();
        (self.games, self.line) = (self.games + 1, line_of(game.text.trim_start()));
        let parsed = self.parse(&game);
        Some(parsed.map_err(|Mistake { at, cause }| PgnError::Mistake { game: self.games, line: line_of(at), cause }))
    }
}
