//! The sequential probability ratio test of the first engine's share, a round at a time.

use std::f64::consts::LN_10;

use anyhow::{Context, Result, bail, ensure};
use nebuta::statistics::{PRIOR_OPENINGS, share_of_elo};
use serde::Serialize;

use crate::arena::key_and_value;

/// What `elo0` and `elo1` measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum EloModel {
    /// The share of the points.
    Logistic,
    /// The lead over an even share, in standard deviations of a game, times 800 / ln 10.
    Normalized,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    H0,
    H1,
}

#[derive(Clone, Debug, Serialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    pub alpha: f64,
    pub beta: f64,
    pub model: EloModel,
    pub bounds: [f64; 2],
    pub llr: f64,
    pub rounds: u64,
    /// The rounds that are no evidence, because a rival forfeited in them.
    pub left_out: u64,
    pub accepted: Option<Hypothesis>,
    /// Of the rounds' shares, their squares, and their games.
    #[serde(skip)]
    sums: [f64; 3],
}

impl Sprt {
    /// From words such as `elo0=0 elo1=5`.
    pub fn new(words: &[String]) -> Result<Self> {
        let (mut elo0, mut elo1, mut alpha, mut beta, mut model) = (0.0, 5.0, 0.05, 0.05, EloModel::Logistic);
        for word in words {
            let (key, value) = key_and_value(word).context("--sprt")?;
            if key == "model" {
                model = match value {
                    "logistic" => EloModel::Logistic,
                    "normalized" => EloModel::Normalized,
                    _ => bail!("--sprt {word}: the models are logistic and normalized"),
                };
                continue;
            }
            let number = value.parse::<f64>().ok().filter(|number| number.abs() <= 2000.0);
            *match key {
                "elo0" => &mut elo0,
                "elo1" => &mut elo1,
                "alpha" => &mut alpha,
                "beta" => &mut beta,
                _ => bail!("--sprt {word}: the keys are elo0, elo1, alpha, beta and model"),
            } = number.with_context(|| format!("--sprt {word}: it takes a number from -2000 to 2000"))?;
        }
        ensure!(elo0 < elo1, "--sprt: elo0 must be below elo1");
        ensure!(
            [alpha, beta].iter().all(|&risk| 0.0 < risk && risk < 0.5),
            "--sprt: alpha and beta must be between 0 and 0.5"
        );
        let bounds = [(beta / (1.0 - alpha)).ln(), ((1.0 - beta) / alpha).ln()];
        Ok(Self {
            elo0,
            elo1,
            alpha,
            beta,
            model,
            bounds,
            llr: 0.0,
            rounds: 0,
            left_out: 0,
            accepted: None,
            sums: [0.0; 3],
        })
    }

    /// The generalised SPRT, in its normal approximation. `share` is that of one round's `games`.
    pub(super) fn observe(&mut self, share: f64, games: u64, sides: usize) {
        self.rounds += 1;
        self.sums = [self.sums[0] + share, self.sums[1] + share * share, self.sums[2] + games as f64];
        let (rounds, even, [shares, squares, games]) = (self.rounds as f64, 1.0 / sides as f64, self.sums);
        let mean = shares / rounds;
        // A round of the prior has the variance of one decisive game.
        let variance =
            (squares - rounds * mean * mean + PRIOR_OPENINGS * even * (1.0 - even)) / (rounds + PRIOR_OPENINGS);
        let [null, better] = [self.elo0, self.elo1].map(|elo| match self.model {
            EloModel::Logistic => share_of_elo(elo, sides),
            EloModel::Normalized => even + elo * LN_10 / 800.0 * (variance * games / rounds).sqrt(),
        });
        self.llr = rounds * (better - null) * (2.0 * mean - null - better) / (2.0 * variance);
        self.accepted = (self.llr <= self.bounds[0])
            .then_some(Hypothesis::H0)
            .or((self.llr >= self.bounds[1]).then_some(Hypothesis::H1));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How often H1 is accepted when the first engine's lead is `elo` and `draws` of the games are drawn.
    fn acceptance(model: &str, elo: f64, sides: usize, draws: f64) -> f64 {
        const TRIALS: u32 = 4000;
        let (mut random, even) = (fastrand::Rng::with_seed(1), 1.0 / sides as f64);
        let deviation = |share: f64| (share - draws * even + draws * even * even - share * share).sqrt();
        let share = match model {
            "logistic" => share_of_elo(elo, sides),
            _ => (0..9).fold(even, |share, _| even + elo / 347.44 * deviation(share)),
        };
        let wins = share - draws * even;
        let mut game = || match random.f64() {
            luck if luck < wins => 1.0,
            luck if luck < wins + draws => even,
            _ => 0.0,
        };
        let mut is_accepted = || {
            let mut sprt = Sprt::new(&["elo0=0".into(), "elo1=25".into(), format!("model={model}")]).unwrap();
            while sprt.accepted.is_none() {
                sprt.observe((0..sides).map(|_| game()).sum::<f64>() * even, sides as u64, sides);
            }
            sprt.accepted == Some(Hypothesis::H1)
        };
        (0..TRIALS).filter(|_| is_accepted()).count() as f64 / f64::from(TRIALS)
    }

    #[test]
    fn neither_error_rate_is_much_above_five_percent() {
        let logistic = [(2, 0.0), (2, 0.8), (3, 0.1), (6, 0.7)].map(|game| ("logistic", game));
        for (model, (sides, draws)) in logistic.into_iter().chain([("normalized", (2, 0.5)), ("normalized", (3, 0.1))])
        {
            let errors = [acceptance(model, 0.0, sides, draws), 1.0 - acceptance(model, 25.0, sides, draws)];
            println!("{model}, {sides} sides, {draws} drawn: {errors:?}");
            assert!(errors.iter().all(|rate| (0.005..0.06).contains(rate)), "{model} {sides} {draws} {errors:?}");
        }
    }
}
