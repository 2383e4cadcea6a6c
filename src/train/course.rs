//! The whole way to a network: play, fit, keep what wins, and again.

use std::path::PathBuf;

use super::{Error, GAMES, Lesson, NETWORK, Schedule, Trial, calibrate, duel, fit, play};
use crate::eval::{Model, Weights, file};
use crate::output::{Growing, Whole};
use crate::rules::Variant;

/// A network learns from the games of so many generations.
const REMEMBERED_GENERATIONS: usize = 4;
const SAMPLES_A_POSITION: usize = 12;
/// A duel has one game for so many positions of self-play.
const POSITIONS_A_DUEL_GAME: usize = 500;
/// The games for calibration search so many times as long as those for training.
const CAREFUL_FACTOR: u64 = 5;

/// Generations of self-play.
#[derive(Clone, Debug)]
pub struct Course {
    /// How many.
    pub generations: usize,
    /// What each plays.
    pub lesson: Lesson,
    /// How many threads play.
    pub threads: usize,
    /// Keeps the games and every generation's network. A second run with the same settings goes on with them.
    pub folder: PathBuf,
}

impl Course {
    /// The names of its files begin with this, so that a course with other settings never takes them for its own.
    fn key(&self, variant: &Variant, first: &Weights) -> String {
        let network =
            if let Model::Network(network) = first.model_for(variant) { file::write(&network) } else { vec![] };
        let settings = format!("{:?} {}", self.lesson, variant.to_toml());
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
                let seed = self.lesson.seed ^ (generation as u64) << 48 ^ shard << 32;
                let (lesson, file) = (
                    Lesson { positions: self.lesson.positions.div_ceil(self.threads), seed, ..self.lesson },
                    file.clone(),
                );
                scope.spawn(move || play(variant, weights, &lesson, &Growing::exclusive(&file, &GAMES)?))
            };
            let threads: Vec<_> = (0..).zip(&files).map(start).collect();
            threads.into_iter().try_for_each(|thread| thread.join().map_err(|_| "self-play failed")?)
        })?;
        Ok(files)
    }

    /// Writes the last network that beat the one before it, beginning with `first`. `report` gets a
    /// line for each generation.
    pub fn run(
        &self,
        variant: &Variant,
        first: Weights,
        out: &Whole,
        report: &mut dyn FnMut(String),
    ) -> Result<(), Error> {
        std::fs::create_dir_all(&self.folder).map_err(|error| format!("{}: {error}", self.folder.display()))?;
        let Lesson { positions, nodes, seed, .. } = self.lesson;
        let trial = Trial { games: (positions / POSITIONS_A_DUEL_GAME).clamp(20, 1000) as u64, nodes, seed };
        let key = self.key(variant, &first);
        let (mut champion, mut latest, mut has_gained, mut games) = (first.clone(), first, false, Vec::new());
        for generation in 1..=self.generations {
            games.push(self.play_generation(variant, &champion, &key, generation)?);
            let recent = &games[generation.saturating_sub(REMEMBERED_GENERATIONS)..];
            let file = self.folder.join(format!("{key}-{generation}.net"));
            if !file.exists() {
                let samples = SAMPLES_A_POSITION * positions * recent.len();
                let schedule = Schedule { samples, ..Schedule::default() };
                fit(variant, &latest, &recent.concat(), &schedule, &Whole::open(&file, &NETWORK)?)?;
            }
            latest = Weights::from_file(&file)
                .and_then(|weights| weights.check(variant).map(|()| weights))
                .map_err(|error| format!("{}: {error}", file.display()))?;
            let points = duel::points(variant, &latest, &champion, &trial);
            let (share, is_better) = (duel::mean(&points), duel::shows_gain(&points, variant.sides()));
            let verdict = if is_better { "kept" } else { "not kept" };
            report(format!(
                "generation {generation}: {:.1}% of the points against the best so far; {verdict}",
                100.0 * share
            ));
            if is_better {
                (champion, has_gained) = (latest.clone(), true);
            }
        }
        if !has_gained {
            Err("no network beat the first weights; give more --generations or --positions")?;
        }
        calibrate(variant, &champion, &Trial { nodes: nodes.saturating_mul(CAREFUL_FACTOR), ..trial }, out)
    }
}
