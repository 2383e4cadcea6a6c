//! What became of one line of a suite.

use anyhow::anyhow;
use nebuta::engine::Limits;
use nebuta::formats::Epd;
use nebuta::protocol::{Line, Settings, escaped};
use serde_json::{Value, json};

use super::analyst::Analyst;
use super::exercise::Exercise;
use super::finding::Finding;
use crate::printing::{cause, merged};

pub struct SuiteEntry {
    pub line: u64,
    pub id: Option<String>,
    /// Or what is wrong with the line.
    pub finding: Result<Finding, String>,
}

impl SuiteEntry {
    /// `None` for a line that is blank or a comment.
    pub fn new(number: u64, line: Line, settings: &Settings, analyst: &mut Analyst, limits: &Limits) -> Option<Self> {
        let (id, exercise) = match line {
            Line::Text(text) => Epd::parse(&text).map(|line| (line.operands("id"), Exercise::new(&line, settings)))?,
            Line::TooLong(start) if start.starts_with('#') => return None,
            Line::TooLong(_) => (None, Err(anyhow!("it is over 1 MiB"))),
        };
        let finding = exercise.map(|exercise| Finding::new(exercise, analyst, limits)).map_err(|error| cause(&error));
        Some(Self { line: number, id, finding })
    }

    /// Why the line is bad, or has failed.
    pub fn complaint(&self) -> Option<String> {
        self.finding.as_ref().map_or_else(|cause| Some(cause.clone()), Finding::failure)
    }

    /// A bad line has only its complaint.
    pub fn to_text(&self) -> Option<String> {
        let id = self.id.as_ref().map(|id| format!(" id \"{}\"", escaped(id))).unwrap_or_default();
        Some(format!("line {}{id}{}", self.line, self.finding.as_ref().ok()?))
    }

    pub fn to_json(&self, has_lines: bool) -> Value {
        let rest =
            self.finding.as_ref().map_or_else(|cause| json!({ "error": cause }), |found| found.to_json(has_lines));
        merged([json!({ "line": self.line, "id": self.id }), rest])
    }
}
