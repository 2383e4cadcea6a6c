//! The result of a step, for people, for programs and for CI.

use std::time::Duration;

use anyhow::Result;
use serde::Serialize;

use crate::files::junit::{Case, CaseResult, Junit};

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Pass,
    Fail,
    /// It failed in what a match does not need.
    Warn,
    Skip,
}

#[derive(Serialize)]
pub struct StepResult {
    pub name: &'static str,
    #[serde(rename = "result")]
    pub status: Status,
    pub expected: &'static str,
    /// What went wrong, or why it was skipped.
    pub detail: Option<String>,
    /// The last lines before it went wrong.
    pub exchange: Vec<String>,
    #[serde(skip)]
    pub time: Duration,
}

impl StepResult {
    fn explanation(&self) -> Vec<String> {
        let expected =
            matches!(self.status, Status::Fail | Status::Warn).then(|| format!("expected {}", self.expected));
        expected.into_iter().chain(self.exchange.iter().cloned()).collect()
    }

    pub fn text(&self) -> String {
        let status = ["pass", "fail", "warn", "skip"][self.status as usize];
        let detail = self.detail.as_ref().map(|detail| format!(": {detail}")).unwrap_or_default();
        let explanation: String = self.explanation().iter().map(|line| format!("\n    {line}")).collect();
        format!("{status} {}{detail}{explanation}", self.name)
    }

    pub fn add_to(&self, junit: &mut Junit, class: &str) -> Result<()> {
        let detail = self.detail.as_deref().unwrap_or_default();
        let result = match self.status {
            Status::Pass => CaseResult::Passed,
            Status::Fail => CaseResult::Failed(detail),
            Status::Warn | Status::Skip => CaseResult::Skipped(detail),
        };
        junit.add(&Case { name: self.name, class, time: self.time, result, details: &self.explanation().join("\n") })
    }
}
