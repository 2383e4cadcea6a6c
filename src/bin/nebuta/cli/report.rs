//! `nebuta report`

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use nebuta::output::{AtomicFile, Identity};
use nebuta::protocol::Settings;

use super::complain;
use super::verdict::Reporting;
use crate::arena::games::{PgnFile, StoredGame, stored_games};
use crate::arena::results::{Archive, LOCAL_BOARD, PAGE, page};
use crate::exit;
use crate::files::{self, Source};

#[derive(Args)]
pub struct Arguments {
    /// Records from `nebuta match`, or games as PGN
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Also write the games as PGN
    #[arg(long, value_name = "FILE")]
    pgnout: Option<PathBuf>,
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
    /// Returns how many games were bad.
    fn read(&self, path: &Path, settings: &Settings, archive: &mut Archive) -> Result<u64> {
        let (mut bad, mut unfinished) = (0, 0);
        for game in stored_games(Source::file(path)?, settings, None)? {
            match game? {
                Ok(StoredGame::Record(record)) => archive.add_record(*record)?,
                Ok(StoredGame::Pgn(game)) => {
                    ensure!(
                        self.reporting.sprt()?.is_none(),
                        "--sprt needs a match's records, and {} is PGN",
                        path.display()
                    );
                    unfinished += u64::from(game.finished.is_none());
                    archive.add_pgn(*game)?;
                }
                Err(error) => {
                    bad += 1;
                    complain(&error.to_string());
                }
            }
        }
        if unfinished > 0 {
            complain(&format!("{}: games that have no result are left out: {unfinished}", path.display()));
        }
        Ok(bad)
    }

    pub fn run(self, settings: &Settings) -> Result<ExitCode> {
        self.files.iter().try_for_each(|path| files::input(path).map(drop))?;
        let html = self.html.as_deref().map(|path| files::sole_output(path, &PAGE, AtomicFile::open)).transpose()?;
        let pgn = self.pgnout.as_deref().map(PgnFile::create).transpose()?;
        let mut archive = Archive::new(self.reporting.sprt()?, self.html.is_some(), pgn);
        let (mut bad_games, mut done) = (0, Vec::new());
        for path in &self.files {
            // Nothing in people's games tells a copy from a second game that went alike.
            let identity = Identity::of(path);
            if identity.is_some() && done.contains(&identity) {
                complain(&format!("{} is named twice, and counts once", path.display()));
                continue;
            }
            bad_games += self.read(path, settings, &mut archive)?;
            done.push(identity);
        }
        if archive.copies > 0 {
            complain(&format!("games that repeat earlier ones of their match count once: {}", archive.copies));
        }
        let (summaries, listings) = archive.finish();
        ensure!(!summaries.is_empty(), "there is no game to report");
        if let Some(html) = html {
            let board = self.board.unwrap_or(format!("{LOCAL_BOARD}{}/", self.port));
            let page = page(&summaries, &listings, &board, self.title.as_deref());
            html.write(|mut file| file.write_all(page.as_bytes()))?;
        }
        let status = self.reporting.print(&summaries)?;
        Ok(if bad_games > 0 { exit::FAILURE.into() } else { status })
    }
}
