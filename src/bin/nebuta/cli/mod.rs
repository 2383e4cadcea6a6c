//! The command line. Each subcommand has a file.

mod analyse;
mod bench;
mod check;
mod completions;
mod engine;
#[cfg(not(all(feature = "train", feature = "web")))]
mod left_out;
mod limits;
pub mod logging;
mod perft;
mod play;
mod report;
mod review;
mod run_match;
#[cfg(feature = "web")]
mod serve;
mod solve;
#[cfg(feature = "train")]
mod train;
mod variants;
mod vectors;
mod verdict;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use nebuta::protocol::{Notice, Settings, escaped};
use nebuta::rules::{Variant, Variants};

use crate::printing::{complain, even_if_unread};

/// Where `serve` listens and a report's links lead, unless `--port` says otherwise.
const BOARD_PORT: u16 = 6328;
/// A game that ends, which two careful players' `haneto` does not.
const FIRST_GAME: &str = "haneto3v3";

/// An engine for Haneto and Hexachess.
///
/// With no subcommand it speaks its UCI-style protocol on standard input and output; type `help`.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(flatten)]
    choice: VariantChoice,
    #[command(flatten)]
    engine: engine::Arguments,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Args)]
struct VariantChoice {
    /// The variant to play [default: haneto; for play and the web board, haneto3v3]
    #[arg(long, global = true, value_name = "NAME")]
    variant: Option<String>,
    /// Load more variants from a TOML file
    #[arg(long, global = true, value_name = "FILE")]
    variants: Option<PathBuf>,
}

impl VariantChoice {
    fn settings(&self) -> Result<Settings> {
        let mut settings = Settings::default();
        if let Some(path) = &self.variants {
            settings.variants.load_file(crate::files::input(path)?)?;
            for notice in Notice::of_variants(&settings.variants, Variants::built_in()) {
                complain(&format!("{}: {}", path.display(), notice.message));
            }
        }
        settings.variant = settings.variants.get(self.variant.as_deref().unwrap_or(settings.variant.name()))?.clone();
        Ok(settings)
    }
}

/// What a person is given to play. `is_chosen` says whether they have named the variant.
fn board_variant(settings: &Settings, is_chosen: bool) -> Result<Variant> {
    Ok(if is_chosen { &settings.variant } else { settings.variants.get(FIRST_GAME)? }.clone())
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Play and analyse on a board in your browser
    #[cfg(feature = "web")]
    Serve(serve::Arguments),
    /// Play and analyse on a board in your browser (needs a build with --features web)
    #[cfg(not(feature = "web"))]
    Serve(left_out::Arguments),
    /// Play in the terminal
    Play(play::Arguments),
    /// Search the positions in a file, and test what it expects of them
    Analyse(analyse::Arguments),
    /// Find the mistakes in games
    Review(review::Arguments),
    /// Play games between engines, with statistics and records
    Match(Box<run_match::Arguments>),
    /// Check and sum up games: the records of matches, or PGN
    Report(report::Arguments),
    /// Test whether an engine is ready for a match, or with --rules whether its rules are right
    Check(check::Arguments),
    /// Print test cases for the rules, with their answers, as JSON Lines
    Vectors(vectors::Arguments),
    /// Find the exact value of every position of a two-player Haneto variant
    Solve(solve::Arguments),
    /// Count the sequences of actions from a position
    Perft(perft::Arguments),
    /// Search a fixed suite of positions; the node count is the build's signature
    Bench(bench::Arguments),
    /// Train a network for a variant by self-play
    #[cfg(feature = "train")]
    Train(train::Arguments),
    /// Train a network for a variant by self-play (needs a build with --features train)
    #[cfg(not(feature = "train"))]
    Train(left_out::Arguments),
    /// List the variants, or print one ready to edit
    Variants(variants::Arguments),
    /// Print a script that completes these commands in a shell
    Completions(completions::Arguments),
}

pub fn run() -> Result<ExitCode> {
    let matches = Arguments::command().try_get_matches().unwrap_or_else(|error| {
        // Clap quotes the words that it refuses as they are.
        let words = std::env::args_os().map(|word| escaped(&word.to_string_lossy()));
        Arguments::command().try_get_matches_from(words).err().unwrap_or(error).exit()
    });
    let Arguments { choice, engine, command } = Arguments::from_arg_matches(&matches)?;
    ensure!(
        command.is_none() || !engine.is_used(),
        "--strict, --json and --log before a subcommand have no effect: they are the engine's"
    );
    let settings = choice.settings()?;
    match command {
        None => engine.run(settings)?,
        #[cfg(feature = "web")]
        Some(Command::Serve(arguments)) => arguments.run(settings, choice.variant.is_some())?,
        #[cfg(not(feature = "web"))]
        Some(Command::Serve(_)) => return Err(left_out::error("serve", "web")),
        Some(Command::Play(arguments)) => return arguments.run(settings, choice.variant.is_some()),
        Some(Command::Analyse(arguments)) => return arguments.run(settings, choice.variants.as_deref()),
        Some(Command::Review(arguments)) => return arguments.run(&settings),
        Some(Command::Match(arguments)) => {
            let matches = matches.subcommand().map_or(&matches, |(_, matches)| matches);
            return arguments.run(matches, &settings, choice.variants.as_deref());
        }
        Some(Command::Report(arguments)) => return arguments.run(&settings),
        Some(Command::Check(arguments)) => return arguments.run(&settings.variant, choice.variants.as_deref()),
        Some(Command::Vectors(arguments)) => even_if_unread(arguments.run(&settings.variant))?,
        Some(Command::Solve(arguments)) => return arguments.run(&settings.variant, choice.variant.is_some()),
        Some(Command::Perft(arguments)) => even_if_unread(arguments.run(&settings.variant))?,
        Some(Command::Bench(arguments)) => even_if_unread(arguments.run(choice.variant.map(|_| settings.variant)))?,
        #[cfg(feature = "train")]
        Some(Command::Train(arguments)) => arguments.run(&settings.variant)?,
        #[cfg(not(feature = "train"))]
        Some(Command::Train(_)) => return Err(left_out::error("train", "train")),
        Some(Command::Variants(arguments)) => even_if_unread(arguments.run(&settings.variants))?,
        Some(Command::Completions(arguments)) => even_if_unread(arguments.run(Arguments::command()))?,
    }
    Ok(ExitCode::SUCCESS)
}
