//! Lines from a person at a terminal, or from a pipe.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, StdinLock};

use anyhow::{Context, Result};
use nebuta::protocol::{Line, Lines, MAX_LINE_BYTES};
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{CompletionType, Config, Editor};

use super::completion::Completion;
use super::screen::Screen;
use crate::printing::printable;

pub enum Typed {
    Line(String),
    End,
    Interrupt,
}

pub enum Input {
    Edited {
        editor: Box<Editor<Completion, MemHistory>>,
        /// Several lines can be pasted at once.
        pasted: VecDeque<String>,
    },
    Plain(Lines<StdinLock<'static>>),
}

impl Input {
    pub fn open() -> Self {
        let editor = (io::stdin().is_terminal() && io::stdout().is_terminal()).then(|| {
            let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
            Editor::with_history(config, MemHistory::new()).ok()
        });
        match editor.flatten() {
            Some(editor) => Self::Edited { editor: Box::new(editor), pasted: VecDeque::new() },
            None => Self::Plain(Lines::new(io::stdin().lock(), MAX_LINE_BYTES)),
        }
    }

    pub fn read(&mut self, screen: &Screen, prompt: &str, legal_actions: Vec<String>) -> Result<Typed> {
        match self {
            Self::Edited { editor, pasted } => {
                editor.set_helper(Some(Completion { legal_actions, ..Completion::default() }));
                while pasted.is_empty() {
                    match editor.readline(prompt) {
                        Ok(text) => pasted.extend(text.split(['\n', '\r']).map(String::from)),
                        Err(ReadlineError::Eof) => return Ok(Typed::End),
                        Err(ReadlineError::Interrupted) => return Ok(Typed::Interrupt),
                        Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                            screen.say("That was not UTF-8 text. Try again.")?;
                        }
                        Err(error) => return Err(error).context("the terminal cannot be read"),
                    }
                }
                Ok(pasted.pop_front().map_or(Typed::End, Typed::Line))
            }
            Self::Plain(lines) => loop {
                screen.write(prompt)?;
                let line = lines.next().transpose().context("standard input cannot be read");
                // Nothing else shows what was piped in, or ends the prompt's line.
                screen.say(&if let Ok(Some(Line::Text(text))) = &line { printable(text) } else { String::new() })?;
                match line? {
                    Some(Line::Text(text)) => return Ok(Typed::Line(text)),
                    Some(Line::TooLong(_)) => screen.say("That line is over 1 MiB, and was skipped.")?,
                    None => return Ok(Typed::End),
                }
            },
        }
    }
}
