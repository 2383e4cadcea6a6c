//! Scores, times and a review's marks, in the comments and glyphs in which chess programs expect them.

use std::time::Duration;

use super::{AnnotatedTurn, GameTree};
use crate::engine::{Label, Review, Score};
use crate::formats::Author;
use crate::rules::{Side, Variant};
use crate::text::joined;

const LABEL_NAGS: [(Label, u8); 3] = [(Label::Inaccuracy, 6), (Label::Mistake, 2), (Label::Blunder, 4)];

fn hours_minutes_seconds(time: Duration) -> String {
    let (seconds, fraction) = (time.as_secs(), format!(".{:03}", time.subsec_millis()));
    format!("{}:{:02}:{:02}{}", seconds / 3600, seconds / 60 % 60, seconds % 60, fraction.trim_end_matches(['0', '.']))
}

impl AnnotatedTurn {
    /// The text of a command, such as `0:01:00` for `clk`.
    pub fn command(&self, name: &str) -> Option<&str> {
        self.commands.iter().find(|(known, _)| known == name).map(|(_, text)| text.as_str())
    }

    /// Adds a command, or replaces its text.
    pub fn set_command(&mut self, name: &str, text: String) {
        match self.commands.iter_mut().find(|(known, _)| known == name) {
            Some((_, old)) => *old = text,
            None => self.commands.push((name.into(), text)),
        }
    }

    /// Writes `[%eval]` from the `score` with which `side` chose this turn. With two sides it is written for
    /// side 1, as in chess, and with more for `side`. A mate counts the turns that are left after this one.
    pub fn set_score(&mut self, variant: &Variant, side: Side, score: Score, depth: Option<u32>) {
        let sign: i64 = if variant.sides() == 2 && side.index() == 1 { -1 } else { 1 };
        let score = match score {
            Score::Cp(cp) => format!("{:.2}", (sign * i64::from(cp)) as f64 / 100.0),
            Score::Mate(0 | 1) => return,
            Score::Mate(turns) => format!("#{}", sign * i64::from(turns - i32::from(turns > 0))),
        };
        self.set_command("eval", depth.map_or(score.clone(), |depth| format!("{score},{depth}")));
    }

    /// Writes `[%emt]`: the time that the turn took.
    pub fn set_elapsed(&mut self, time: Duration) {
        self.set_command("emt", hours_minutes_seconds(time));
    }

    /// What `[%emt]` says, to the millisecond.
    pub fn elapsed(&self) -> Option<Duration> {
        let add = |seconds: f64, part: &str| Some(60.0 * seconds + part.parse::<f64>().ok()?);
        let seconds = self.command("emt")?.split(':').try_fold(0.0, add)?;
        (seconds >= 0.0).then(|| Duration::from_millis((1000.0 * seconds).round() as u64))
    }

    /// What `[%by]` says. A turn without it was its side's own choice.
    pub fn author(&self) -> Author {
        let named = |word| [Author::Opening, Author::StandIn].into_iter().find(|author| author.to_string() == word);
        self.command("by").and_then(named).unwrap_or(Author::Participant)
    }

    pub(super) fn set_author(&mut self, author: Author) {
        if author != Author::Participant {
            self.set_command("by", author.to_string());
        }
    }

    /// Writes `[%clk]`: the time that the mover's side has left after the turn.
    pub fn set_clock(&mut self, time: Duration) {
        self.set_command("clk", hours_minutes_seconds(time));
    }
}

impl GameTree {
    /// Writes a review of the main line into it: the chances after each turn, a glyph for each mark with the better
    /// turn as a variation, and the tag `Accuracy`. The marks of an earlier review go, and people's own stay.
    pub fn annotate(&mut self, review: &Review) {
        for judged in &review.turns {
            let Some(turn) = self.turns.get_mut(judged.number.wrapping_sub(1)) else { continue };
            let nag_of =
                |word: &str| LABEL_NAGS.iter().find(|(label, _)| label.to_string() == word).map(|&(_, nag)| nag);
            if let Some(old) = turn.command("mark").and_then(nag_of) {
                turn.nags.retain(|&nag| nag != old);
            }
            turn.commands.retain(|(name, _)| !["mark", "best", "loss"].contains(&name.as_str()));
            turn.set_command("chances", joined(judged.chances.wins(), ","));
            let Some(&(label, nag)) = LABEL_NAGS.iter().find(|&&(label, _)| Some(label) == judged.label) else {
                continue;
            };
            if !turn.nags.contains(&nag) {
                turn.nags.push(nag);
                turn.set_command("mark", label.to_string());
            }
            match turn.variations.iter().position(|line| line.first().is_some_and(|first| first.turn == judged.best)) {
                None => turn.variations.push(vec![judged.best.clone().into()]),
                Some(index) if index + 1 < turn.variations.len() => turn.set_command("best", judged.best.to_string()),
                Some(_) => {}
            }
        }
        let percent = |accuracy: &Option<f64>| accuracy.map_or("-".into(), |percent| format!("{percent:.1}"));
        self.tags.set("Accuracy", &joined(review.accuracy().iter().map(percent), " "));
    }
}
