//! `nebuta report`

use std::fs::File;
use std::io::{BufReader, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use nebuta::output::AtomicFile;
use nebuta::rules::Variants;

use super::complain;
use super::verdict::Reporting;
use crate::arena::games::read_records;
use crate::arena::results::{Archive, LOCAL_BOARD, PAGE, page};
use crate::{exit, files};

#[derive(Args)]
pub struct Arguments {
    /// Records from `nebuta match`
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Also write a page with the ranking, charts, settings and games
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// The page's heading
    #[arg(long, value_name = "TEXT", requires = "html")]
    title: Option<String>,
    /// The port of `nebuta serve`, where the page's links open their games
    #[arg(long, default_value_t = super::BOARD_PORT, requires = "html", value_parser = value_parser!(u16).range(1..))]
    port: u16,
    /// The address of a published board, to open them there instead
    #[arg(long, value_name = "URL", requires = "html", conflicts_with = "port", value_parser = board_address)]
    board: Option<String>,
    #[command(flatten)]
    reporting: Reporting,
}

/// An address copied from a browser has a game after its `#`, which each link replaces.
fn board_address(text: &str) -> Result<String, &'static str> {
    let address = text.split('#').next().unwrap_or_default().trim();
    let is_whole = |start: &str| address.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start));
    match ["https://", "http://", "/", "./", "../"].into_iter().any(is_whole) {
        true => Ok(address.into()),
        false => Err("it must begin with https:// or http://, or with /, ./ or ../ for a board beside the page"),
    }
}

impl Arguments {
    pub fn run(self, variants: Variants) -> Result<ExitCode> {
        self.files.iter().try_for_each(|path| files::input(path).map(drop))?;
        let html = self.html.as_deref().map(|path| files::sole_output(path, &PAGE, AtomicFile::open)).transpose()?;
        let mut archive = Archive::new(variants, self.reporting.sprt()?, self.html.is_some());
        let mut bad_lines = 0;
        for path in &self.files {
            let file = File::open(path).with_context(|| format!("{} cannot be read", path.display()))?;
            read_records(
                BufReader::new(file),
                path,
                |line| archive.add(line),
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
        if let Some(html) = html {
            let board = self.board.unwrap_or(format!("{LOCAL_BOARD}{}/", self.port));
            let page = page(&summaries, &listings, &board, self.title.as_deref());
            html.write(|mut file| file.write_all(page.as_bytes()))?;
        }
        let status = self.reporting.print(&summaries)?;
        Ok(if bad_lines > 0 { exit::FAILURE.into() } else { status })
    }
}
