//! `nebuta report`

use std::fs::{self, File};
use std::io::BufReader;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Args;
use nebuta::rules::Variants;

use super::complain;
use super::verdict::Reporting;
use crate::arena::games::read_records;
use crate::arena::results::{Archive, page};
use crate::exit;

#[derive(Args)]
pub struct Arguments {
    /// Records from `nebuta match`
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Also write a page with the ranking, charts, settings and games
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// The port of `nebuta serve`, where the page's links open their games
    #[arg(long, default_value_t = super::BOARD_PORT, requires = "html")]
    port: u16,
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
        let mut archive = Archive::new(variants, self.reporting.sprt()?, self.html.is_some());
        let mut bad_lines = 0;
        for path in &self.files {
            let file = File::open(path).with_context(|| format!("{} cannot be read", path.display()))?;
            read_records(
                BufReader::new(file),
                path,
                |record| archive.add(record),
                |error| {
                    bad_lines += 1;
                    complain(&error.to_string());
                    Ok(())
                },
            )?;
        }
        if archive.copies > 0 {
            complain(&format!("records that repeat earlier ones count once: {}", archive.copies));
        }
        let (summaries, listings) = archive.finish();
        ensure!(!summaries.is_empty(), "there is no game to report");
        if let Some(path) = &self.html {
            let page = page(&summaries, &listings, &format!("http://127.0.0.1:{}/", self.port));
            fs::write(path, page).with_context(|| format!("{} cannot be written", path.display()))?;
        }
        let status = self.reporting.print(&summaries)?;
        Ok(if bad_lines > 0 { exit::FAILURE.into() } else { status })
    }
}
