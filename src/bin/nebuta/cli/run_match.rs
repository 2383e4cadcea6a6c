//! `nebuta match`

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::{ArgAction, ArgMatches, Args, value_parser};
use nebuta::formats::own_definition;
use nebuta::output::AtomicFile;
use nebuta::protocol::Settings;
use nebuta::rules::Variant;

use super::complain;
use super::verdict::Reporting;
use crate::arena::engines::{Description, Launcher, Listener, configs};
use crate::arena::games::{Adjudication, BOOK, Length, MatchSettings, Openings, PgnFile, Shard, Tournament};
use crate::arena::results::{Scoresheet, Summary};
use crate::arena::{Ending, Match};
use crate::exit;
use crate::files::{self, Source, Transcript};

const EXIT_WITHDRAWN: u8 = 4;

#[derive(Args)]
pub struct Arguments {
    /// An engine: cmd= arg= dir= name= option.NAME= timeout= timemargin=, and one of tc= movetime= depth= nodes= [default: this binary, at movetime=20]
    #[arg(long, num_args = 1.., action = ArgAction::Append, value_name = "KEY=VALUE")]
    engine: Vec<String>,
    /// More engines, from TOML: a table [NAME] for each, with the same keys
    #[arg(long, value_name = "FILE")]
    engines: Option<PathBuf>,
    /// The same keys, for every engine
    #[arg(long, num_args = 1.., value_name = "KEY=VALUE")]
    each: Vec<String>,
    /// Who meets whom
    #[arg(long, value_enum, default_value_t)]
    tournament: Tournament,
    /// Play each opening in one seating only; the next opening has the next
    #[arg(long)]
    noswap: bool,
    /// How many games [default: about 100, and up to 500 for many engines; with --sprt, 100000]
    #[arg(long, value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    games: Option<u64>,
    /// How many games at once
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// The seed of the random openings
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The least number of turns in a random opening [default: one for each player]
    #[arg(long, value_name = "TURNS", value_parser = value_parser!(u16).range(0..=1000))]
    opening_turns: Option<u16>,
    /// Take the openings from a file: PGN, or a FEN or a list of turns on each line
    #[arg(long, value_name = "FILE", conflicts_with = "opening_turns")]
    openings: Option<PathBuf>,
    /// Keep only the openings that a short search finds near even
    #[arg(long)]
    balanced: bool,
    /// Save the openings that were played, as a file for --openings
    #[arg(long, value_name = "FILE")]
    openings_out: Option<PathBuf>,
    /// Draw a game in which all sides have scored within score= of 0 for movecount= turns each, from move movenumber= on
    #[arg(long, num_args = 1..=3, value_name = "KEY=VALUE")]
    draw: Option<Vec<String>>,
    /// End a game in which all sides but one have scored score= below 0 for movecount= turns each [twosided=true: and that one as far above]
    #[arg(long, num_args = 1..=3, value_name = "KEY=VALUE")]
    resign: Option<Vec<String>>,
    /// Draw a game that has this many turns
    #[arg(long, default_value_t = 10_000, value_name = "TURNS", value_parser = value_parser!(u32).range(1..=30_000))]
    max_turns: u32,
    /// Write one line of JSON for each game
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write the games as PGN
    #[arg(long, value_name = "FILE")]
    pgnout: Option<PathBuf>,
    /// Go on with the games in --out
    #[arg(long, requires = "out")]
    resume: bool,
    /// Append every line to and from the engines, and their standard error, to FILE
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Play only part I of N
    #[arg(long, value_name = "I/N", conflicts_with = "sprt")]
    shard: Option<Shard>,
    #[command(flatten)]
    reporting: Reporting,
}

/// The file that engines must load to know `variant`.
pub fn file_of<'a>(variant: &Variant, variants_file: Option<&'a Path>) -> Option<&'a Path> {
    variants_file.filter(|_| own_definition(variant).is_some())
}

impl Arguments {
    /// `matches` tells which words belong to which `--engine`.
    pub fn run(self, matches: &ArgMatches, settings: &Settings, variants_file: Option<&Path>) -> Result<ExitCode> {
        let variant = settings.variant.clone();
        let groups = matches.get_occurrences::<String>("engine").into_iter().flatten();
        let mut descriptions: Vec<_> =
            groups.map(|words| Description { source: "--engine".into(), words: words.cloned().collect() }).collect();
        if let Some(path) = &self.engines {
            let file = Source::file(files::input(path)?)?;
            let name = file.name.clone();
            descriptions.extend(Description::all_in(&name, &file.text().context(name.clone())?)?);
        }
        let engines = configs(&descriptions, &self.each)?;
        let adjudication = Adjudication::new(self.draw.as_deref(), self.resign.as_deref())?;
        let sprt = self.reporting.sprt()?;
        let mut openings = match &self.openings {
            Some(path) => Openings::from_file(settings, path)?,
            None => Openings::random(&variant, self.seed, self.opening_turns.map(usize::from)),
        };
        if self.balanced {
            openings.keep_only_balanced();
        }

        let book =
            self.openings_out.as_deref().map(|path| files::sole_output(path, &BOOK, AtomicFile::open)).transpose()?;
        let pgn = self.pgnout.as_deref().map(|path| PgnFile::of_match(path, self.resume)).transpose()?;
        let transcript = Transcript::open(self.log.as_deref())?;
        let listener = self.log.is_some().then(|| transcript.clone()).map(|transcript| -> Listener {
            Arc::new(move |engine, direction, text| transcript.note(&format!("{engine} {direction}"), text))
        });
        let runner = Match {
            launcher: Launcher::new(&variant, file_of(&variant, variants_file), listener)?,
            variant,
            settings: MatchSettings {
                engines,
                openings: openings.source.clone(),
                // The runner knows these three when the engines have started.
                round_length: 0,
                even_schedule: false,
                withdrawn: Vec::new(),
                max_turns: self.max_turns as usize,
                tournament: self.tournament,
                noswap: self.noswap,
                balanced: self.balanced,
                adjudication,
            },
            concurrency: self.concurrency.into(),
            length: self
                .games
                .map_or(if sprt.is_some() { Length::UntilSprtDecides } else { Length::Default }, Length::Games),
            shard: self.shard,
            pgn,
        };
        let mut sheet = Scoresheet::new(&runner.variant, sprt);
        let out = self.out.as_deref().map(|path| (path, self.resume));
        let (ending, schedule) = runner.run(&mut openings, &mut sheet, out)?;
        let has_withdrawals = !sheet.withdrawn.is_empty();
        let status = self.reporting.print(&[Summary::of(sheet)])?;
        if let Some(book) = book {
            let openings = openings.book(&schedule.map(|schedule| schedule.openings_played()).unwrap_or_default())?;
            book.write(|mut file| file.write_all(openings.as_bytes()))?;
        }
        match ending {
            Ending::Finished => {}
            Ending::OnlyRepeats => complain("the games only repeat; the SPRT needs more openings"),
            Ending::OnlyForfeits => complain("a rival forfeits in every opening, and such games are no evidence"),
            Ending::Interrupted => {
                complain(if self.out.is_some() { "interrupted; --resume goes on from here" } else { "interrupted" });
                return Ok(exit::INTERRUPTED.into());
            }
        }
        transcript.finish().map(|()| if has_withdrawals { EXIT_WITHDRAWN.into() } else { status })
    }
}
