//! A training run: generate games, fit a network, keep it if it passes the gauntlet, and again.

use std::path::PathBuf;

use super::gauntlet::Gauntlet;
use super::{DatagenConfig, Error, GAMES, MatchConfig, NETWORK, Schedule, calibrate, fit, play};
use crate::eval::{Model, Weights, file};
use crate::output::{AppendFile, AtomicFile};
use crate::rules::Variant;

/// A network learns from the games of so many generations.
const REPLAY_GENERATIONS: usize = 4;
const SAMPLES_PER_POSITION: usize = 12;
/// The gauntlet has one game for so many positions of self-play.
const POSITIONS_PER_GAUNTLET_GAME: usize = 500;
/// The games for calibration search so many times as long as those for training.
const CAREFUL_FACTOR: u64 = 5;

/// Generations of self-play.
#[derive(Clone, Debug)]
pub struct TrainingRun {
    /// How many.
    pub generations: usize,
    /// What each plays.
    pub datagen: DatagenConfig,
    /// How many threads play.
    pub threads: usize,
    /// Keeps the games and every generation's network. A second run with the same settings goes on with them.
    pub folder: PathBuf,
}

impl TrainingRun {
    /// The names of its files begin with this, so that a run with other settings never takes them for its own.
    fn key(&self, variant: &Variant, first: &Weights) -> String {
        let network =
            if let Model::Network(network) = first.model_for(variant) { file::write(&network) } else { vec![] };
        let (DatagenConfig { positions, nodes, seed, .. }, rules) = (self.datagen, variant.to_toml());
        let carelessness = self.datagen.carelessness_in(variant);
        // Stored files are named by the hash of exactly this text.
        let settings = format!(
            "Lesson {{ positions: {positions}, nodes: {nodes}, seed: {seed}, carelessness: {carelessness:?} }} {rules}"
        );
        format!("{:08x}", crc32fast::hash(&[settings.as_bytes(), &network].concat()))
    }

    fn play_generation(
        &self,
        variant: &Variant,
        weights: &Weights,
        key: &str,
        generation: usize,
    ) -> Result<Vec<PathBuf>, Error> {
        let files: Vec<_> =
            (0..self.threads).map(|shard| self.folder.join(format!("{key}-{generation}-{shard}.games"))).collect();
        std::thread::scope(|scope| {
            let start = |(shard, file): (u64, &'_ PathBuf)| {
                let seed = self.datagen.seed ^ (generation as u64) << 48 ^ shard << 32;
                let (datagen, file) = (
                    DatagenConfig { positions: self.datagen.positions.div_ceil(self.threads), seed, ..self.datagen },
                    file.clone(),
                );
                scope.spawn(move || play(variant, weights, &datagen, &AppendFile::exclusive(&file, &GAMES)?))
            };
            let threads: Vec<_> = (0..).zip(&files).map(start).collect();
            threads.into_iter().try_for_each(|thread| thread.join().map_err(|_| "self-play failed")?)
        })?;
        Ok(files)
    }

    /// Writes the last network that did better than the one before it, beginning with `first`. `report` gets a
    /// line for each generation.
    pub fn run(
        &self,
        variant: &Variant,
        first: Weights,
        out: &AtomicFile,
        report: &mut dyn FnMut(String),
    ) -> Result<(), Error> {
        std::fs::create_dir_all(&self.folder).map_err(|error| format!("{}: {error}", self.folder.display()))?;
        let DatagenConfig { positions, nodes, seed, .. } = self.datagen;
        let config =
            MatchConfig { games: (positions / POSITIONS_PER_GAUNTLET_GAME).clamp(20, 1000) as u64, nodes, seed };
        let key = self.key(variant, &first);
        let mut gauntlet = match self.datagen.carelessness_in(variant) {
            Some(_) => Gauntlet::of_erring_rivals(&first),
            None => Gauntlet::of_equals(variant, &first),
        };
        let (mut champion, mut latest, mut has_gained, mut games) = (first.clone(), first, false, Vec::new());
        for generation in 1..=self.generations {
            games.push(self.play_generation(variant, &champion, &key, generation)?);
            let recent = &games[generation.saturating_sub(REPLAY_GENERATIONS)..];
            let file = self.folder.join(format!("{key}-{generation}.net"));
            if !file.exists() {
                let samples = SAMPLES_PER_POSITION * positions * recent.len();
                let schedule = Schedule { samples, ..Schedule::default() };
                fit(variant, &latest, &recent.concat(), &schedule, &AtomicFile::open(&file, &NETWORK)?)?;
            }
            latest = Weights::from_file(&file)
                .and_then(|weights| weights.check(variant).map(|()| weights))
                .map_err(|error| format!("{}: {error}", file.display()))?;
            // New openings each time, so that the champion is not one that was lucky in these.
            let openings = MatchConfig { seed: seed.wrapping_add(generation as u64), ..config };
            let comparison = gauntlet.compare(variant, &latest, &champion, &openings);
            let [new, old] = [comparison.challenger, comparison.champion].map(|results| 100.0 * results.total.mean());
            let verdict = if comparison.is_gain() { "kept" } else { "not kept" };
            report(format!(
                "generation {generation}: {new:.1}% of the points against the pool, and the best so far {old:.1}%; {verdict}"
            ));
            if comparison.is_gain() {
                gauntlet.crown(&latest);
                (champion, has_gained) = (latest.clone(), true);
            }
        }
        if !has_gained {
            Err("no network beat the first weights; give more --generations or --positions")?;
        }
        calibrate(variant, &champion, &MatchConfig { nodes: nodes.saturating_mul(CAREFUL_FACTOR), ..config }, out)
    }
}
