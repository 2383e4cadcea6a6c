//! What Tab offers.

use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

use super::request::COMMANDS;

#[derive(Default)]
pub struct Completion {
    pub legal_actions: Vec<String>,
    pub files: FilenameCompleter,
}

impl Completion {
    /// Only a first word is completed: what is legal after it depends on it.
    fn words(&self, start: &str) -> Vec<&str> {
        let start = start.trim_start().to_ascii_lowercase();
        let commands =
            COMMANDS.iter().map(|&(name, ..)| name).filter(|_| !start.is_empty() || self.legal_actions.is_empty());
        self.legal_actions.iter().map(String::as_str).chain(commands).filter(|word| word.starts_with(&start)).collect()
    }
}

impl Completer for Completion {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<Pair>)> {
        let before = line.get(..cursor).unwrap_or(line);
        if matches!(before.trim_start().split_once(' '), Some(("save" | "load", _))) {
            return self.files.complete_path(line, cursor);
        }
        let pair = |word: &str| Pair { display: word.into(), replacement: word.into() };
        Ok((0, self.words(before).into_iter().map(pair).collect()))
    }
}

impl Hinter for Completion {
    type Hint = String;
}

impl Highlighter for Completion {}
impl Validator for Completion {}
impl Helper for Completion {}

#[cfg(test)]
mod tests {
    use super::Completion;

    #[test]
    fn tab_offers_the_legal_actions_and_then_the_commands() {
        let legal_actions = ["@b1", "h5g5", "h5h4"].map(String::from).into();
        let completion = Completion { legal_actions, ..Completion::default() };
        assert_eq!(completion.words(""), ["@b1", "h5g5", "h5h4"]);
        assert_eq!(completion.words(" H"), ["h5g5", "h5h4", "hint", "help"]);
        assert_eq!(completion.words("h5h"), ["h5h4"]);
        assert!(completion.words("h5h4 ").is_empty());
    }
}
