//! What became of one line of a suite.

use nebuta::engine::Limits;
use nebuta::formats::Epd;
use nebuta::protocol::{Line, Settings, escaped};
use serde_json::{Value, json};

use super::searcher::Searcher;
use super::test_case::TestCase;
use super::test_result::TestResult;
use crate::printing::{cause, merged};

/// It is the one standard operation that states a result, and `analyse` does not check it.
const DIRECT_MATE: &str = "dm";

pub struct SuiteEntry {
    pub line: u64,
    pub id: Option<String>,
    /// Those that the suite's author may take for checked.
    pub unchecked_opcodes: Vec<String>,
    /// Or what is wrong with the line.
    pub result: Result<TestResult, String>,
}

impl SuiteEntry {
    /// `None` for a line that is blank or a comment.
    pub fn run(
        number: u64,
        line: Line,
        settings: &Settings,
        searcher: &mut dyn Searcher,
        limits: &Limits,
    ) -> Option<Self> {
        let epd = match line {
            Line::Text(text) => Epd::parse(&text)?,
            Line::TooLong(start) if start.starts_with('#') => return None,
            Line::TooLong(_) => {
                let result = Err("it is over 1 MiB".into());
                return Some(Self { line: number, id: None, unchecked_opcodes: Vec::new(), result });
            }
        };
        let result = TestCase::new(&epd, settings).map(|case| TestResult::run(case, searcher, limits));
        let unchecked = epd.unknown_opcodes().chain(epd.operands(DIRECT_MATE).map(|_| DIRECT_MATE));
        Some(Self {
            line: number,
            id: epd.operands("id"),
            unchecked_opcodes: unchecked.filter(|_| result.is_ok()).map(String::from).collect(),
            result: result.map_err(|error| cause(&error)),
        })
    }

    /// Why the line is bad, or has failed.
    pub fn complaint(&self) -> Option<String> {
        self.result.as_ref().map_or_else(|cause| Some(cause.clone()), TestResult::failure)
    }

    /// A bad line has only its complaint.
    pub fn to_text(&self) -> Option<String> {
        let id = self.id.as_ref().map(|id| format!(" id \"{}\"", escaped(id))).unwrap_or_default();
        Some(format!("line {}{id}{}", self.line, self.result.as_ref().ok()?))
    }

    pub fn to_json(&self, has_lines: bool) -> Value {
        let rest =
            self.result.as_ref().map_or_else(|cause| json!({ "error": cause }), |result| result.to_json(has_lines));
        merged([json!({ "line": self.line, "id": self.id }), rest])
    }
}
