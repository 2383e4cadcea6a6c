//! `nebuta report`

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::BufReader;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Args;
use nebuta::rules::Variants;

use super::complain;
use super::verdict::Reporting;
use crate::arena::{Record, Replayer, Summary, Tally, page, read_records};
use crate::exit;

#[derive(Args)]
pub struct Arguments {
    /// Records from `nebuta match`
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Also write a page of charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    reporting: Reporting,
}

impl Arguments {
    pub fn run(self, variants: Variants) -> Result<ExitCode> {
        let page_path = self.html.as_ref().and_then(|path| path.canonicalize().ok());
        ensure!(
            page_path.is_none() || self.files.iter().all(|path| path.canonicalize().ok() != page_path),
            "--html would overwrite the records"
        );
        let (sprt, mut replayer) = (self.reporting.sprt()?, Replayer::new(variants));
        let (mut tallies, mut seen, mut repeats, mut bad_lines) = (BTreeMap::new(), HashSet::new(), 0, 0);
        for path in &self.files {
            let count = |record: Record| {
                replayer.check(&record)?;
                if seen.insert(record.fingerprint()?) {
                    let tally = tallies.entry((record.variant.clone(), record.definition.clone()));
                    tally.or_insert_with(|| Tally::new(&record.variant, record.sides.len(), sprt.clone())).add(&record);
                } else {
                    repeats += 1;
                }
                Ok(())
            };
            let file = File::open(path).with_context(|| format!("{} cannot be read", path.display()))?;
            read_records(BufReader::new(file), path, count, |error| {
                bad_lines += 1;
                complain(&error.to_string());
                Ok(())
            })?;
        }
        if repeats > 0 {
            complain(&format!("{repeats} records repeat earlier ones, and count once"));
        }
        ensure!(!tallies.is_empty(), "there is no game to report");
        let summaries: Vec<Summary> = tallies.into_values().map(Summary::of).collect();
        if let Some(path) = &self.html {
            fs::write(path, page(&summaries)).with_context(|| format!("{} cannot be written", path.display()))?;
        }
        let status = self.reporting.print(&summaries)?;
        Ok(if bad_lines > 0 { exit::FAILURE.into() } else { status })
    }
}
