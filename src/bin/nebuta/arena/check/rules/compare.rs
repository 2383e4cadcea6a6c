//! Sets a program's answers beside ours, and says in which ways they differ.
//!
//! One fault should make one kind of difference, so what merely follows from another difference is left out: the
//! legal actions of a program that has other pieces, or a draw from a quiet count that was wrong already.

use std::rc::Rc;

use anyhow::Result;
use itertools::Itertools;
use nebuta::rules::{Action, GameState};

use super::program::{Exchange, Failure, Program, Question};
use crate::arena::check::cases::{Answers, Case};

#[derive(Clone)]
pub struct Difference {
    /// A sentence that is the same for all differences of one kind.
    pub kind: String,
    pub case: Rc<Case>,
    pub question: Question,
    pub expected: String,
    pub got: String,
    /// The legal actions that it left out.
    pub missing: Vec<Action>,
    /// What it listed beyond them, each with why that is wrong.
    pub extra: Vec<(String, String)>,
    /// The cases that the same process was given before.
    pub earlier: Vec<Rc<Case>>,
}

pub struct Comparison {
    pub case: Rc<Case>,
    pub differences: Vec<Difference>,
    /// The program is no longer playing the same game, or none at all.
    pub has_diverged: bool,
    ours: Answers,
    earlier: Vec<Rc<Case>>,
}

/// What an action is called where it is made, legal or not.
fn noun(game: &GameState, action: Action) -> String {
    let Action::Move { from, .. } = action else {
        return if matches!(action, Action::Drop(_)) { "a drop".into() } else { format!("'{action}'") };
    };
    let mut after = game.clone();
    match game.pieces().iter().find(|piece| piece.cell == from) {
        _ if game.is_mid_turn() => "a relocation".into(),
        Some(piece) if !game.pips().is_empty() => format!("a {}'s move", piece.kind.name()),
        _ if after.play(&[action]).is_err() => "a move".into(),
        _ => if after.is_mid_turn() { "a jump" } else { "a step" }.into(),
    }
}

/// The items of a FEN's field, whatever their order and letter case.
fn items(field: &str) -> Vec<Vec<String>> {
    let of_team =
        |team: &str| team.split(',').filter(|item| !["", "-"].contains(item)).map(str::to_lowercase).sorted().collect();
    field.split('/').map(of_team).collect()
}

fn higher_or_lower(ours: &str, theirs: &str) -> &'static str {
    match (ours.parse::<i64>(), theirs.parse::<i64>()) {
        (Ok(ours), Ok(theirs)) if theirs > ours => "too high",
        (Ok(ours), Ok(theirs)) if theirs < ours => "too low",
        _ => "not written as a plain number",
    }
}

impl Comparison {
    pub fn ask(program: &mut Program<'_>, case: Case) -> Result<Self> {
        let case = Rc::new(case);
        Ok(Self::new(&case, program.ask(&case)?))
    }

    fn new(case: &Rc<Case>, Exchange { position, answers, earlier }: Exchange) -> Self {
        let mut this =
            Self { case: Rc::clone(case), differences: Vec::new(), has_diverged: false, ours: case.answers(), earlier };
        if let Err((failure, text)) = position {
            this.note_failure(failure, "position", Question::Fen, &text);
            this.has_diverged = true;
            return this;
        }
        let answer = |question: Question| answers.get(question as usize)?.as_deref().ok();
        let explains_result = answer(Question::Fen).is_some_and(|fen| this.compare_fen(fen));
        if let Some(result) = answer(Question::Result).filter(|_| !this.has_diverged) {
            this.compare_result(result, explains_result);
        }
        if let Some(legal) = answer(Question::Legal).filter(|_| !this.has_diverged) {
            this.compare_legal(legal);
        }
        for (question, answer) in Question::ALL.into_iter().zip(&answers) {
            if let Err((failure, text)) = answer {
                this.note_failure(*failure, question.command(), question, text);
                this.has_diverged |= !matches!(failure, Failure::Error | Failure::Silence);
            }
        }
        this
    }

    /// Whether `later` goes on from this case in a way that the program cannot be expected to follow.
    pub fn rules_out(&self, later: &Case) -> bool {
        let next = later.moves.get(self.case.moves.len());
        let lacks_next =
            next.is_some_and(|next| self.differences.iter().any(|difference| difference.missing.contains(next)));
        (self.has_diverged || lacks_next) && later.continues(&self.case)
    }

    fn note(&mut self, question: Question, kind: impl Into<String>, got: &str) -> &mut Difference {
        let expected = match question {
            Question::Result => self.ours.result.clone(),
            Question::Legal => self.ours.legal.join(" "),
            Question::Fen => self.ours.fen.clone(),
        };
        let (case, earlier, index) = (Rc::clone(&self.case), self.earlier.clone(), self.differences.len());
        let (missing, extra) = Default::default();
        self.differences.push(Difference {
            kind: kind.into(),
            case,
            question,
            expected,
            got: got.into(),
            missing,
            extra,
            earlier,
        });
        &mut self.differences[index]
    }

    fn note_failure(&mut self, failure: Failure, command: &str, question: Question, text: &str) {
        let verb = match failure {
            Failure::Error => "answers with an error to",
            Failure::Silence => "does not answer",
            Failure::Crash => "crashes on",
            Failure::Hang => "hangs on",
            Failure::Flood => "writes without end after",
        };
        self.note(question, format!("it {verb} '{command}'"), text);
    }

    /// Returns whether the pips or the quiet count differ, on which a result depends.
    fn compare_fen(&mut self, got: &str) -> bool {
        let (case, fen) = (Rc::clone(&self.case), self.ours.fen.clone());
        let (ours, theirs) = (fen.split(' ').collect_vec(), got.split_whitespace().collect_vec());
        if ours == theirs {
            return false;
        }
        if ours.len() != theirs.len() {
            self.note(Question::Fen, "its FEN does not have five fields", got);
            return false;
        }
        let [pieces, player, third, quiet, turns] = [0, 1, 2, 3, 4].map(|field| ours[field] != theirs[field]);
        let has_other_items = |field: usize| items(ours[field]) != items(theirs[field]);
        let (is_haneto, is_over) = (case.end.pips().is_empty(), case.end.outcome().is_some());
        let when = match case.moves.split_last() {
            Some((&last, before)) => format!("after {}", noun(&case.prefix(before.len()).end, last)),
            None => "when it is set up".into(),
        };
        let divergence = if has_other_items(0) {
            Some(format!("its FEN has other pieces {when}"))
        } else if is_haneto && has_other_items(2) {
            Some(format!("its FEN has other cells to relocate {when}"))
        } else {
            (player && !is_over).then(|| "its FEN has another player to move".into())
        };
        if let Some(kind) = divergence {
            self.note(Question::Fen, kind, got);
            self.has_diverged = true;
            return false;
        }
        let counts = match (quiet, turns) {
            (true, true) => "its quiet count and its count of turns both differ".into(),
            (true, false) => format!("its quiet count is {}", higher_or_lower(ours[3], theirs[3])),
            _ => format!("its count of turns is {}", higher_or_lower(ours[4], theirs[4])),
        };
        let kinds = [
            (pieces, "its FEN has the right pieces, but in another order or spelling"),
            (player, "its FEN has another player to move in a finished game"),
            (third && is_haneto, "its FEN has the right cells to relocate, but in another order or spelling"),
            (third && !is_haneto, "its FEN has other pips"),
            (quiet || turns, &counts),
        ];
        for (_, kind) in kinds.into_iter().filter(|&(differs, _)| differs) {
            self.note(Question::Fen, kind, got);
        }
        quiet || third && !is_haneto
    }

    fn compare_result(&mut self, got: &str, is_explained: bool) {
        if got == self.ours.result {
            return;
        }
        let is_win = (1..=6).any(|side| got == format!("p{side}win"));
        if !is_win && got != "none" && got != "draw" {
            self.note(Question::Result, "its result is none of 'none', 'draw' and 'p1win' to 'p6win'", got);
            return;
        }
        self.has_diverged = true;
        let verdict = if is_win { "a win" } else { "a draw" };
        let kind = match self.case.end.outcome() {
            None if self.case.end.is_mid_turn() => format!("it sees {verdict} in the middle of a turn"),
            None => format!("it sees {verdict} where play goes on"),
            Some(outcome) if got == "none" => format!("it plays on where the game is over ({})", outcome.reason),
            Some(outcome) if is_win && outcome.winner.is_some() => {
                format!("it names another winner ({})", outcome.reason)
            }
            Some(outcome) => format!("it sees {verdict} where the game ends otherwise ({})", outcome.reason),
        };
        if !is_explained {
            self.note(Question::Result, kind, got);
        }
    }

    fn compare_legal(&mut self, got: &str) {
        let words = got.split_whitespace().sorted().collect_vec();
        if words == self.ours.legal {
            return;
        }
        let game = self.case.end.clone();
        let listed: Vec<Action> = words.iter().filter_map(|word| word.parse().ok()).collect();
        let missing = game.legal_actions().into_iter().filter(|action| !listed.contains(action)).collect_vec();
        let mut kinds =
            missing.iter().map(|&action| format!("its legal actions lack {}", noun(&game, action))).collect_vec();
        let mut extra = Vec::new();
        for (count, word) in words.into_iter().dedup_with_count() {
            if let Some((kind, why)) = objection(&game, word, count) {
                kinds.push(kind);
                extra.push((word.to_owned(), why));
            }
        }
        for kind in kinds.into_iter().unique() {
            let difference = self.note(Question::Legal, kind, got);
            (difference.missing, difference.extra) = (missing.clone(), extra.clone());
        }
    }
}

/// What is wrong with a word that stands `count` times in a list of legal actions: the kind, and the cause.
fn objection(game: &GameState, word: &str, count: usize) -> Option<(String, String)> {
    let Ok(action) = word.parse::<Action>() else {
        return Some(("its legal actions have a word that is no action".into(), "no action".into()));
    };
    let Err(error) = game.clone().play(&[action]) else {
        return if action.to_string() == word {
            (count > 1).then(|| ("it lists a legal action more than once".into(), format!("listed {count} times")))
        } else {
            Some(("it spells a legal action in another way".into(), format!("write {action}")))
        };
    };
    let kind = match error.cause() {
        "game-over" => "it has legal actions in a finished game".into(),
        cause @ ("no-piece" | "not-your-piece" | "no-such-cell" | "occupied")
            if !game.is_mid_turn() && !matches!(action, Action::Drop(_)) =>
        {
            format!("it allows a move that is illegal ({cause})")
        }
        cause => format!("it allows {} that is illegal ({cause})", noun(game, action)),
    };
    Some((kind, nebuta::protocol::Failure::from(error).detail))
}
