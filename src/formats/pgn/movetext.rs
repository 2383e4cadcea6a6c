//! Builds the tree of a game from its tokens, and checks every move against the rules.

use super::tokens::{Token, command, skip_blanks, token};
use super::{AnnotatedTurn, GameTree, Points};
use crate::rules::{Action, GameState, Turn};
use crate::text::quoted;

/// What is wrong, and the text from there on.
pub(super) struct Mistake<'a> {
    pub at: &'a str,
    pub cause: String,
}

/// Adds `more` to a comment, with single spaces.
pub(super) fn add_words(comment: &mut String, more: &str) {
    for word in more.split_whitespace() {
        comment.extend([if comment.is_empty() { "" } else { " " }, word]);
    }
}

fn add_comment(turn: &mut AnnotatedTurn, mut text: &str) {
    while let Some(start) = text.find("[%") {
        let (before, from_start) = text.split_at(start);
        let Ok((after, (name, operands))) = command(from_start) else { break };
        add_words(&mut turn.comment, before);
        let mut words = String::new();
        add_words(&mut words, operands);
        turn.commands.push((name.into(), words));
        text = after;
    }
    add_words(&mut turn.comment, text);
}

/// A line, with the comment in front of it.
#[derive(Default)]
pub(super) struct ReadLine {
    pub comment: String,
    pub turns: Vec<AnnotatedTurn>,
}

pub(super) struct Movetext<'a> {
    pub rest: &'a str,
    /// After the last move that has been read.
    pub game: GameState,
    /// The result that ends the text, with the text from there on.
    pub result: Option<(Points, &'a str)>,
}

impl<'a> Movetext<'a> {
    /// Reads a line that is inside so many variations, up to its end.
    pub fn line(&mut self, nesting: usize) -> Result<ReadLine, Mistake<'a>> {
        let (mut line, start, mut has_ended) = (ReadLine::default(), self.rest, false);
        loop {
            let at = skip_blanks(self.rest);
            let mistake = |cause: String| Mistake { at, cause };
            let Ok((rest, token)) = token(at) else {
                let word = at.split_whitespace().next();
                return match word {
                    None if nesting == 0 => Ok(line),
                    None => Err(Mistake { at: start, cause: "a variation has no closing ')'".into() }),
                    Some(word) if word.starts_with('{') => Err(mistake("a comment has no closing '}'".into())),
                    Some(word) => Err(mistake(format!("{} is no move, mark or result", quoted(word)))),
                };
            };
            self.rest = rest;
            match (token, line.turns.last_mut()) {
                (Token::Ignored, _) => {}
                (Token::Comment(text), Some(last)) => add_comment(last, text),
                (Token::Comment(text), None) => add_words(&mut line.comment, text),
                _ if has_ended => return Err(mistake("the moves go on after the result".into())),
                (Token::Action(action), _) => self.play(action, &mut line.turns).map_err(mistake)?,
                (Token::Nag(nag), Some(last)) => last.nags.push(nag),
                (Token::StartVariation, Some(_)) if nesting == GameTree::MAX_NESTING => {
                    return Err(mistake(format!("variations are nested more than {nesting} deep")));
                }
                (Token::StartVariation, Some(last)) => self.variation(last, nesting + 1)?,
                (Token::Nag(_) | Token::StartVariation, None) => {
                    return Err(mistake("a mark or a variation must follow a move".into()));
                }
                (Token::EndVariation, _) if nesting > 0 => return Ok(line),
                (Token::EndVariation, _) => return Err(mistake("this ')' closes no variation".into())),
                // Some programs end a variation with its own result.
                (Token::Result(_), _) if nesting > 0 => {}
                (Token::Result(points), _) => (self.result, has_ended) = (points.map(|points| (points, at)), true),
            }
        }
    }

    /// Adds an action to the open turn of `turns`, or begins the next turn with it.
    fn play(&mut self, action: Action, turns: &mut Vec<AnnotatedTurn>) -> Result<(), String> {
        let is_open = self.game.is_mid_turn();
        let has_relocated = |last: &AnnotatedTurn| last.turn.len() > 1 && last.turn.last() != Some(&Action::Done);
        // As in the protocol, a `done` may follow the relocation that has ended a turn.
        if action == Action::Done && !is_open && turns.last().is_some_and(has_relocated) {
            return Ok(());
        }
        self.game.play(&[action]).map_err(|error| format!("'{action}' cannot be played: {}", error.obstacle))?;
        match turns.last_mut() {
            Some(last) if is_open => last.turn = last.turn.iter().copied().chain([action]).collect(),
            _ => turns.push(AnnotatedTurn::from(Turn::from_iter([action]))),
        }
        Ok(())
    }

    /// Reads an alternative to the turn that has just been played.
    fn variation(&mut self, to: &mut AnnotatedTurn, nesting: usize) -> Result<(), Mistake<'a>> {
        let _ = self.game.undo_turns(1);
        let ReadLine { comment, mut turns } = self.line(nesting)?;
        let _ = self.game.undo_turns(turns.len());
        self.game.play(&to.turn).expect("it has been played from here before");
        if let Some(first) = turns.first_mut() {
            first.comment_before = comment;
            to.variations.push(turns);
        } else {
            add_words(&mut to.comment, &comment);
        }
        Ok(())
    }
}
