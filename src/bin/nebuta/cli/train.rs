//! `nebuta train`

use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use clap::{Args, Subcommand};
use nebuta::engine::Weights;
use nebuta::rules::Variant;
use nebuta::tables::Table;
use nebuta::train::{self, Course, Lesson, Schedule, Trial};

#[derive(Args)]
pub struct Arguments {
    /// The network to begin with, or `none` for the general terms [default: the built-in weights]
    #[arg(long, global = true, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The nodes of each search
    #[arg(long, global = true, default_value_t = 600)]
    nodes: u64,
    /// Chooses the games; each machine needs its own
    #[arg(long, global = true, default_value_t = 1)]
    seed: u64,
    /// Where the network or the games go [default: VARIANT.net or VARIANT.games]
    #[arg(long, global = true, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The positions of each generation, or of the file
    #[arg(long, global = true, default_value_t = 150_000)]
    positions: usize,
    /// Play Haneto against sparring partners, who this often play without looking
    #[arg(long, global = true, value_name = "PART")]
    carelessness: Option<f32>,
    /// How often to play, fit and test
    #[arg(long, default_value = "4")]
    generations: NonZero<usize>,
    #[command(subcommand)]
    step: Option<Step>,
}

/// One step of the course alone.
#[derive(Subcommand)]
enum Step {
    /// Add games to a file until it has its positions
    Play,
    /// Fit a network to files of games
    Fit {
        #[arg(required = true)]
        games: Vec<PathBuf>,
        /// How many positions to show, with repeats
        #[arg(long, default_value_t = Schedule::default().samples)]
        samples: usize,
        /// The peak of the learning rate
        #[arg(long, default_value_t = Schedule::default().rate)]
        rate: f32,
        /// The weight decay
        #[arg(long, default_value_t = Schedule::default().decay)]
        decay: f32,
        /// The lambda of TD(lambda)
        #[arg(long, default_value_t = Schedule::default().trace)]
        trace: f32,
        /// Label the games by this table of exact values, and add about --positions from it
        #[arg(long, value_name = "FILE")]
        table: Option<PathBuf>,
    },
    /// Print the weights of the general terms that fit files of games
    Terms {
        #[arg(required = true)]
        games: Vec<PathBuf>,
    },
    /// Print the share of the points that a network takes against that of --from
    Duel { network: PathBuf, games: u64 },
    /// Make the chances of --from come true in so many games against itself
    Calibrate { games: u64 },
    /// Print how often the chances of --from come true in so many games against itself
    Honesty { games: u64 },
}

fn weights(variant: &Variant, file: Option<PathBuf>) -> Result<Weights> {
    let Some(file) = file else { return Ok(Weights::default()) };
    let read = if file.as_os_str() == "none" { Ok(Weights::general()) } else { Weights::from_file(&file) };
    let checked = read.and_then(|weights| weights.check(variant).map(|()| weights));
    checked.with_context(|| file.display().to_string())
}

impl Arguments {
    pub fn run(self, variant: &Variant) -> Result<()> {
        let Self { from, nodes, seed, out, positions, carelessness, generations, step } = self;
        let (from, mut output) = (weights(variant, from)?, io::stdout());
        let (lesson, trial) = (Lesson { positions, nodes, seed, carelessness }, |games| Trial { games, nodes, seed });
        let ending = if matches!(step, Some(Step::Play)) { "games" } else { "net" };
        let out = out.unwrap_or_else(|| format!("{}.{ending}", variant.name()).into());
        let mut say = |line: String| drop(writeln!(output, "{line}"));
        match step {
            None => {
                let threads = std::thread::available_parallelism().map_or(1, NonZero::get);
                let course =
                    Course { generations: generations.get(), lesson, threads, folder: out.with_extension("training") };
                course
                    .run(variant, from, &out, &mut say)
                    .map(|()| say(format!("setoption name EvalFile value {}", out.display())))
            }
            Some(Step::Play) => train::play(variant, &from, &lesson, &out),
            Some(Step::Fit { games, samples, rate, decay, trace, table }) => {
                let schedule = Schedule { samples, rate, decay, trace };
                match table {
                    Some(path) => {
                        let table = Table::open(&path).with_context(|| path.display().to_string())?;
                        train::fit_exact((variant, &table), &from, (&games, positions), &schedule, &out)
                    }
                    None => train::fit(variant, &from, &games, &schedule, &out),
                }
                .map(|(positions, loss)| say(format!("{positions} positions, held-out loss {loss:.5}")))
            }
            Some(Step::Terms { games }) => {
                train::fit_terms(variant, &games).map(|weights| say(format!("{weights:.4?}")))
            }
            Some(Step::Duel { network, games }) => {
                let share = train::duel(variant, &weights(variant, Some(network))?, &from, &trial(games));
                say(format!("{:.1}% of the points", 100.0 * share));
                Ok(())
            }
            Some(Step::Calibrate { games }) => train::calibrate(variant, &from, &trial(games), &out),
            Some(Step::Honesty { games }) => {
                for tenth in train::honesty(variant, &from, &trial(games)).iter().filter(|tenth| tenth.count > 0) {
                    let [said, came] =
                        [tenth.expected, tenth.happened as f32].map(|sum| 100.0 * sum / tenth.count as f32);
                    say(format!("{:7} chances of {said:4.1}% came true in {came:5.1}%", tenth.count));
                }
                Ok(())
            }
        }
        .map_err(|error| anyhow!(error))
    }
}
