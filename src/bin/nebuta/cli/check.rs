//! `nebuta check`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Args;
use nebuta::rules::Variant;

use super::vectors;
use crate::arena::check::readiness::{ReadinessCheck, Status};
use crate::arena::check::rules::RulesCheck;
use crate::arena::engines::{EngineConfig, Launcher};
use crate::exit;
use crate::files::junit::Junit;
use crate::printing::say;

/// A check asks only for tiny searches.
const DEFAULT_TIMEOUT: &str = "timeout=3";

#[derive(Args)]
pub struct Arguments {
    /// The engine, as for `match`: cmd= arg= option.NAME= and a limit [default: this binary]
    #[arg(long, num_args = 1.., value_name = "KEY=VALUE")]
    engine: Vec<String>,
    /// Compare its rules with Nebuta's. It needs no search, only position, legal, query fen and query result
    #[arg(long)]
    rules: bool,
    #[command(flatten)]
    cases: vectors::Arguments,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
    /// Also write the result as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

/// The text or JSON that ends the output, and whether the engine has passed.
type Verdict = (String, bool);

impl Arguments {
    pub fn run(self, variant: &Variant, variants_file: Option<&Path>) -> Result<ExitCode> {
        ensure!(self.rules || !self.cases.is_used(), "--seed and --cases need --rules");
        let config = EngineConfig::new(&self.engine, &[DEFAULT_TIMEOUT.into()])?;
        let variants_file = super::run_match::file_of(variant, variants_file);
        let mut junit = self.junit.as_deref().map(|path| Junit::create(path, "nebuta check")).transpose()?;
        let check = if self.rules { Self::check_rules } else { Self::check_readiness };
        let verdict = check(&self, &config, variant, variants_file, junit.as_mut())?;
        junit.map(Junit::finish).transpose()?;
        let Some((summary, has_passed)) = verdict else { return Ok(exit::INTERRUPTED.into()) };
        say(&summary)?;
        Ok(u8::from(!has_passed).into())
    }

    /// After a signal there is no verdict, but the differences so far are printed.
    fn check_rules(
        &self,
        config: &EngineConfig,
        variant: &Variant,
        variants_file: Option<&Path>,
        junit: Option<&mut Junit>,
    ) -> Result<Option<Verdict>> {
        let launcher = Launcher::new(variant, variants_file, None)?;
        let mut check = RulesCheck::new(config, &launcher);
        let finished = check.run(self.cases.cases(variant));
        junit.map(|junit| check.add_to(junit, variant.name())).transpose()?;
        let name = variant.name();
        let report = if self.json { check.json(name, &config.name).to_string() } else { check.text(name) };
        if launcher.is_closed() {
            return if check.has_passed() { Ok(None) } else { say(&report).map(|()| None) };
        }
        finished.map(|()| Some((report, check.has_passed())))
    }

    /// Prints each step as it ends. There is no verdict after a signal.
    fn check_readiness(
        &self,
        config: &EngineConfig,
        variant: &Variant,
        variants_file: Option<&Path>,
        mut junit: Option<&mut Junit>,
    ) -> Result<Option<Verdict>> {
        let (mut check, mut steps, name) =
            (ReadinessCheck::new(config, variant, variants_file)?, Vec::new(), variant.name());
        for step in &mut check {
            let step = step?;
            if !self.json {
                say(&step.text())?;
            }
            junit.iter_mut().try_for_each(|junit| step.add_to(junit, name))?;
            steps.push(step);
        }
        let has_passed = steps.iter().all(|step| step.status != Status::Fail);
        let summary = if self.json {
            serde_json::json!({ "variant": name, "engine": config.name, "passed": has_passed, "steps": steps })
                .to_string()
        } else {
            format!("the engine is {}ready for a match of {name}", if has_passed { "" } else { "not " })
        };
        Ok((!check.was_interrupted()).then_some((summary, has_passed)))
    }
}
