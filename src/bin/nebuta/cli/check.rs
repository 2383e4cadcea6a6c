//! `nebuta check`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use nebuta::rules::Variant;

use crate::arena::engines::{Check, Entrant, Finding, Grade};
use crate::exit;
use crate::files::junit::{Case, Junit, Outcome};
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

fn explanation(finding: &Finding) -> Vec<String> {
    let expected = matches!(finding.grade, Grade::Fail | Grade::Warn).then(|| format!("expected {}", finding.expected));
    expected.into_iter().chain(finding.exchange.iter().cloned()).collect()
}

fn text(finding: &Finding) -> String {
    let grade = ["pass", "fail", "warn", "skip"][finding.grade as usize];
    let detail = finding.detail.as_ref().map(|detail| format!(": {detail}")).unwrap_or_default();
    let explanation: String = explanation(finding).iter().map(|line| format!("\n    {line}")).collect();
    format!("{grade} {}{detail}{explanation}", finding.step)
}

fn note(junit: &mut Junit, class: &str, finding: &Finding) -> Result<()> {
    let detail = finding.detail.as_deref().unwrap_or_default();
    let outcome = match finding.grade {
        Grade::Pass => Outcome::Passed,
        Grade::Fail => Outcome::Failed(detail),
        Grade::Warn | Grade::Skip => Outcome::Skipped(detail),
    };
    junit.add(&Case {
        name: finding.step,
        class,
        time: finding.time,
        outcome,
        details: &explanation(finding).join("\n"),
    })
}

impl Arguments {
    pub fn run(self, variant: &Variant, variants_file: Option<&Path>) -> Result<ExitCode> {
        let entrant = Entrant::new(&self.engine, &[USUAL_TIMEOUT.into()])?;
        let mut check = Check::new(&entrant, variant, super::run_match::file_of(variant, variants_file))?;
        let mut findings = Vec::new();
        for finding in &mut check {
            let finding = finding?;
            if !self.json {
                say(&text(&finding))?;
            }
            findings.push(finding);
        }
        if check.was_interrupted() {
            return Ok(exit::INTERRUPTED.into());
        }
        let has_passed = findings.iter().all(|finding| finding.grade != Grade::Fail);
        say(&if self.json {
            let (variant, engine) = (variant.name(), &entrant.name);
            serde_json::json!({ "variant": variant, "engine": engine, "passed": has_passed, "steps": findings })
                .to_string()
        } else {
            format!("the engine is {}ready for a match of {}", if has_passed { "" } else { "not " }, variant.name())
        })?;
        if let Some(path) = &self.junit {
            let mut junit = Junit::create(path, "nebuta check")?;
            findings.iter().try_for_each(|finding| note(&mut junit, variant.name(), finding))?;
            junit.finish()?;
        }
        Ok(u8::from(!has_passed).into())
    }
}
