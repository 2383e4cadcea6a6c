//! What a check of the rules found, for people, for programs and for CI.

use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use nebuta::protocol::{diagram, escaped};
use serde_json::{Value, json};

use super::{Difference, RulesCheck};
use crate::files::junit::{Case, CaseResult, Junit};
use crate::printing::counted;

/// In characters. The longest list of legal actions fits.
const MAX_ANSWER_LENGTH: usize = 4000;
/// So many of the extra actions get a line with their cause.
const EXPLAINED: usize = 5;

/// The program's own words, made safe for one line.
fn shown(text: &str) -> String {
    if text.is_empty() {
        "(nothing)".into()
    } else {
        escaped(&text.chars().take(MAX_ANSWER_LENGTH).collect::<String>())
    }
}

impl Difference {
    /// The board after the moves, the commands to paste, and both answers.
    fn explanation(&self) -> String {
        let commands = self.earlier.iter().chain([&self.case]).map(|case| case.command());
        let mut facts = vec![
            ("asked", self.question.command().to_owned()),
            ("expected", shown(&self.expected)),
            ("got", shown(&self.got)),
        ];
        facts.extend((!self.missing.is_empty()).then(|| ("missing", self.missing.iter().join(" "))));
        facts.extend(self.extra.iter().take(EXPLAINED).map(|(word, why)| ("extra", shown(&format!("{word} ({why})")))));
        facts.extend(
            (self.extra.len() > EXPLAINED).then(|| ("extra", format!("and {} more", self.extra.len() - EXPLAINED))),
        );
        facts.push(("aimed at", self.case.about.into()));
        let facts = facts.into_iter().map(|(label, fact)| format!("{label:10}{fact}"));
        diagram(&self.case.end).into_iter().chain([String::new()]).chain(commands).chain(facts).join("\n")
    }

    fn json(&self) -> Value {
        json!({
            "kind": self.kind,
            "about": self.case.about,
            "fen": self.case.start.fen(),
            "moves": self.case.move_names(),
            "question": self.question.command(),
            "expected": self.expected,
            "got": self.got,
            "earlier": self.earlier.iter().map(|case| case.command()).collect_vec(),
        })
    }
}

impl RulesCheck<'_> {
    fn asked_and_skipped(&self) -> (usize, usize) {
        (self.rules.iter().map(|rule| rule.asked).sum(), self.rules.iter().map(|rule| rule.skipped).sum())
    }

    pub fn text(&self, variant: &str) -> String {
        let block = |(number, difference): (usize, &Difference)| {
            let lines =
                difference.explanation().lines().map(|line| format!("    {line}").trim_end().to_owned()).join("\n");
            format!("difference {number}: {}\n\n{lines}\n\n", difference.kind)
        };
        let blocks: String = (1..).zip(&self.differences).map(block).collect();
        let found = match self.differences.len() {
            0 => "no difference".into(),
            count => format!("{} of difference", counted(count as u64, "kind")),
        };
        let (asked, skipped) = self.asked_and_skipped();
        let rest =
            if skipped == 0 { String::new() } else { format!("; {skipped} more cannot be asked until that is mended") };
        format!("{blocks}{variant}: {found} in {}{rest}", counted(asked as u64, "case"))
    }

    pub fn json(&self, variant: &str, engine: &str) -> Value {
        let (asked, skipped) = self.asked_and_skipped();
        json!({
            "variant": variant,
            "engine": engine,
            "passed": self.has_passed(),
            "cases": asked,
            "skipped": skipped,
            "differences": self.differences.iter().map(Difference::json).collect_vec(),
        })
    }

    /// A test for each rule, or one for each difference that is reported under it.
    pub fn add_to(&self, junit: &mut Junit, class: &str) -> Result<()> {
        for rule in &self.rules {
            let name = rule.about.split(':').next().unwrap_or(rule.about);
            let differences =
                self.differences.iter().filter(|difference| difference.case.about == rule.about).collect_vec();
            for difference in &differences {
                let (name, details) = (&format!("{name}: {}", difference.kind), &difference.explanation());
                let result = CaseResult::Failed(&difference.kind);
                junit.add(&Case { name, class, time: Duration::ZERO, result, details })?;
            }
            if differences.is_empty() {
                let is_spoiled = rule.has_differences() || rule.skipped > 0;
                let spoiled = CaseResult::Skipped("it meets a difference that is reported under another rule");
                let result = if is_spoiled { spoiled } else { CaseResult::Passed };
                junit.add(&Case { name, class, time: rule.time, result, details: "" })?;
            }
        }
        Ok(())
    }
}
