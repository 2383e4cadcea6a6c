//! `nebuta train`

use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use clap::{Args, Subcommand};
use nebuta::engine::Weights;
use nebuta::output::{AppendFile, AtomicFile};
use nebuta::rules::Variant;
use nebuta::statistics::GAME_PAIR;
use nebuta::train::{self, CalibrationReport, DatagenConfig, Decile, MatchConfig, Schedule, TrainingRun};

use crate::files;
use crate::printing::say;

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
    /// Play Haneto against sparring partners, who this often play without looking [default: 0.1 for three players or more without partners]
    #[arg(long, global = true, value_name = "PART")]
    carelessness: Option<f32>,
    /// How often to play, fit and test
    #[arg(long, default_value = "4")]
    generations: NonZero<usize>,
    #[command(subcommand)]
    step: Option<TrainingStep>,
}

/// One step of a training run alone.
#[derive(Subcommand)]
enum TrainingStep {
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
        #[arg(long, default_value_t = Schedule::default().lambda)]
        trace: f32,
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

fn inputs(paths: &[PathBuf]) -> Result<()> {
    paths.iter().try_for_each(|path| files::input(path).map(drop))
}

fn described(report: &CalibrationReport) -> Vec<String> {
    let line = |decile: &Decile| {
        let [said, came] = [decile.expected, decile.happened.into()].map(|sum| 100.0 * sum / f64::from(decile.count));
        format!("{:7} chances of {said:4.1}% came true in {came:5.1}%", decile.count)
    };
    let CalibrationReport { deciles, turns, change, jumps } = *report;
    let [mean, part] = [change, jumps.into()].map(|sum| 100.0 * sum / f64::from(turns.max(1)));
    let steadiness = format!("{turns:7} turns changed them by {mean:.1} points on average, and {part:.1}% by over 20");
    deciles.iter().filter(|decile| decile.count > 0).map(line).chain([steadiness]).collect()
}

impl Arguments {
    pub fn run(self, variant: &Variant) -> Result<()> {
        let Self { from, nodes, seed, out, positions, carelessness, generations, step } = self;
        inputs(from.as_slice())?;
        let from = weights(variant, from)?;
        let (datagen, match_config) =
            (DatagenConfig { positions, nodes, seed, carelessness }, |games| MatchConfig { games, nodes, seed });
        let usual = |ending: &str| PathBuf::from(format!("{}.{ending}", variant.name()));
        let out = out.unwrap_or_else(|| usual(if matches!(step, Some(TrainingStep::Play)) { "games" } else { "net" }));
        let network = || files::sole_output(&out, &train::NETWORK, AtomicFile::open);
        let summary = match step {
            None => {
                let (network, threads) = (network()?, std::thread::available_parallelism().map_or(1, NonZero::get));
                let folder = network.path().map_or_else(|| usual("training"), |_| out.with_extension("training"));
                files::input(&folder)?;
                TrainingRun { generations: generations.get(), datagen, threads, folder }
                    .run(variant, from, &network, &mut |line| drop(say(&line)))
                    .map(|()| vec![format!("setoption name EvalFile value {}", out.display())])
            }
            Some(TrainingStep::Play) => {
                let games = files::sole_output(&out, &train::GAMES, AppendFile::exclusive)?;
                train::play(variant, &from, &datagen, &games).map(|()| vec![])
            }
            Some(TrainingStep::Fit { games, samples, rate, decay, trace }) => {
                inputs(&games)?;
                let (schedule, network) = (Schedule { samples, rate, decay, lambda: trace }, network()?);
                train::fit(variant, &from, &games, &schedule, &network)
                    .map(|(positions, loss)| vec![format!("{positions} positions, held-out loss {loss:.5}")])
            }
            Some(TrainingStep::Terms { games }) => {
                train::fit_terms(variant, &games).map(|weights| vec![format!("{weights:.4?}")])
            }
            Some(TrainingStep::Duel { network, games }) => {
                let results = train::duel(variant, &weights(variant, Some(network))?, &from, &match_config(games));
                let interval =
                    |[low, high]: [f64; 2]| format!("; 95% interval {:.1} to {:.1}", 100.0 * low, 100.0 * high);
                let interval = results.interval(GAME_PAIR).map(interval).unwrap_or_default();
                Ok(vec![format!("{:.1}% of the points{interval}", 100.0 * results.total.mean())])
            }
            Some(TrainingStep::Calibrate { games }) => {
                train::calibrate(variant, &from, &match_config(games), &network()?).map(|()| vec![])
            }
            Some(TrainingStep::Honesty { games }) => {
                Ok(described(&train::calibration_report(variant, &from, &match_config(games))))
            }
        };
        summary.map_err(|error| anyhow!(error))?.iter().try_for_each(|line| say(line))
    }
}
