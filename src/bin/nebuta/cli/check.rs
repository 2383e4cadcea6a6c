//! `nebuta check`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use nebuta::rules::Variant;

use crate::arena::check::{Check, Grade, StepResult};
use crate::arena::engines::EngineConfig;
use crate::exit;
use crate::files::junit::{Case, CaseResult, Junit};
use crate::printing::say;

/// A check asks only for tiny searches.
const USUAL_TIMEOUT: &str = "timeout=3";

#[derive(Args)]
pub struct Arguments {
    /// The engine, as for `match`: cmd= arg= option.NAME= and a limit [default: this binary]
    #[arg(long, num_args = 1.., value_name = "KEY=VALUE")]
    engine: Vec<String>,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
    /// Also write the result as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

fn explanation(result: &StepResult) -> Vec<String> {
    let expected = matches!(result.grade, Grade::Fail | Grade::Warn).then(|| format!("expected {}", result.expected));
    expected.into_iter().chain(result.exchange.iter().cloned()).collect()
}

fn text(result: &StepResult) -> String {
    let grade = ["pass", "fail", "warn", "skip"][result.grade as usize];
    let detail = result.detail.as_ref().map(|detail| format!(": {detail}")).unwrap_or_default();
    let explanation: String = explanation(result).iter().map(|line| format!("\n    {line}")).collect();
    format!("{grade} {}{detail}{explanation}", result.step)
}

fn note(junit: &mut Junit, class: &str, step: &StepResult) -> Result<()> {
    let detail = step.detail.as_deref().unwrap_or_default();
    let result = match step.grade {
        Grade::Pass => CaseResult::Passed,
        Grade::Fail => CaseResult::Failed(detail),
        Grade::Warn | Grade::Skip => CaseResult::Skipped(detail),
    };
    junit.add(&Case { name: step.step, class, time: step.time, result, details: &explanation(step).join("\n") })
}

impl Arguments {
    pub fn run(self, variant: &Variant, variants_file: Option<&Path>) -> Result<ExitCode> {
        let config = EngineConfig::new(&self.engine, &[USUAL_TIMEOUT.into()])?;
        let mut junit = self.junit.as_deref().map(|path| Junit::create(path, "nebuta check")).transpose()?;
        let mut check = Check::new(&config, variant, super::run_match::file_of(variant, variants_file))?;
        let mut results = Vec::new();
        for result in &mut check {
            let result = result?;
            if !self.json {
                say(&text(&result))?;
            }
            junit.iter_mut().try_for_each(|junit| note(junit, variant.name(), &result))?;
            results.push(result);
        }
        junit.map(Junit::finish).transpose()?;
        if check.was_interrupted() {
            return Ok(exit::INTERRUPTED.into());
        }
        let has_passed = results.iter().all(|result| result.grade != Grade::Fail);
        say(&if self.json {
            let (variant, engine) = (variant.name(), &config.name);
            serde_json::json!({ "variant": variant, "engine": engine, "passed": has_passed, "steps": results })
                .to_string()
        } else {
            format!("the engine is {}ready for a match of {}", if has_passed { "" } else { "not " }, variant.name())
        })?;
        Ok(u8::from(!has_passed).into())
    }
}
