//! The sequential probability ratio test of the first engine's share, a round at a time.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

use super::key_and_value;
use super::statistics::{Haul, share_of_elo};

/// The variance starts as if this many rounds had been as wild as one decisive game. Without that, a
/// run of equal results at the start would look like certainty.
const WILD_ROUNDS: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Verdict {
    H0,
    H1,
}

#[derive(Clone, Debug, Serialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    pub alpha: f64,
    pub beta: f64,
    pub bounds: [f64; 2],
    pub llr: f64,
    pub rounds: u64,
    pub accepted: Option<Verdict>,
    #[serde(skip)]
    sums: [f64; 2],
    /// Rounds count in their order, however the games came in, so the verdict repeats.
    #[serde(skip)]
    waiting: BTreeMap<(u64, u64), Round>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Round {
    haul: Haul,
    games: u64,
    is_whole: bool,
}

impl Sprt {
    /// From words such as `elo0=0 elo1=5`.
    pub fn new(words: &[String]) -> Result<Self> {
        let (mut elo0, mut elo1, mut alpha, mut beta) = (0.0, 5.0, 0.05, 0.05);
        for word in words {
            let (key, value) = key_and_value(word).context("--sprt")?;
            let number = value.parse::<f64>().ok().filter(|number| number.abs() <= 2000.0);
            *match key {
                "elo0" => &mut elo0,
                "elo1" => &mut elo1,
                "alpha" => &mut alpha,
                "beta" => &mut beta,
                _ => bail!("--sprt {word}: the keys are elo0, elo1, alpha and beta"),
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
            bounds,
            llr: 0.0,
            rounds: 0,
            accepted: None,
            sums: [0.0; 2],
            waiting: BTreeMap::new(),
        })
    }

    /// Notes the first engine's `points` in a game of a round: its number, and its match's mark.
    pub fn add(&mut self, round: (u64, u64), round_length: u64, points: impl Iterator<Item = f64>) {
        let round = self.waiting.entry(round).or_default();
        round.haul = points.fold(round.haul, Haul::plus);
        round.games += 1;
        round.is_whole = round.games >= round_length;
    }

    /// Counts the whole rounds that are next in order, or with `past_gaps` all whole rounds.
    pub fn advance(&mut self, sides: usize, past_gaps: bool) {
        while let Some(next) = self.waiting.first_entry() {
            if !past_gaps && (next.key().0 != self.rounds || !next.get().is_whole) {
                break;
            }
            let round = next.remove();
            if round.is_whole && round.haul.seats > 0 {
                self.observe(round.haul.share(), sides);
            }
        }
    }

    /// The generalised SPRT, in its normal approximation.
    fn observe(&mut self, share: f64, sides: usize) {
        if self.accepted.is_some() {
            return;
        }
        self.rounds += 1;
        self.sums = [self.sums[0] + share, self.sums[1] + share * share];
        let (rounds, [null, better]) = (self.rounds as f64, [self.elo0, self.elo1].map(|elo| share_of_elo(elo, sides)));
        let mean = self.sums[0] / rounds;
        let variance = (self.sums[1] - rounds * mean * mean + WILD_ROUNDS * (sides - 1) as f64 / sides.pow(2) as f64)
            / (rounds + WILD_ROUNDS);
        self.llr = rounds * (better - null) * (2.0 * mean - null - better) / (2.0 * variance);
        self.accepted =
            (self.llr <= self.bounds[0]).then_some(Verdict::H0).or((self.llr >= self.bounds[1]).then_some(Verdict::H1));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How often H1 is accepted when the first engine leads by `elo` and `draws` of the games are drawn.
    fn acceptance(elo: f64, sides: usize, draws: f64) -> f64 {
        const TRIALS: u32 = 4000;
        let (mut random, even) = (fastrand::Rng::with_seed(1), 1.0 / sides as f64);
        let wins = share_of_elo(elo, sides) - draws * even;
        let mut game = || match random.f64() {
            luck if luck < wins => 1.0,
            luck if luck < wins + draws => even,
            _ => 0.0,
        };
        let mut is_accepted = || {
            let mut sprt = Sprt::new(&["elo0=0".into(), "elo1=25".into()]).unwrap();
            while sprt.accepted.is_none() {
                sprt.observe((0..sides).map(|_| game()).sum::<f64>() * even, sides);
            }
            sprt.accepted == Some(Verdict::H1)
        };
        (0..TRIALS).filter(|_| is_accepted()).count() as f64 / f64::from(TRIALS)
    }

    #[test]
    fn neither_error_rate_is_much_above_five_percent() {
        for (sides, draws) in [(2, 0.0), (2, 0.8), (3, 0.1), (6, 0.7)] {
            let errors = [acceptance(0.0, sides, draws), 1.0 - acceptance(25.0, sides, draws)];
            println!("{sides} sides, {draws} drawn: {errors:?}");
            assert!(errors.iter().all(|rate| (0.005..0.06).contains(rate)), "{sides} {draws} {errors:?}");
        }
    }

    #[test]
    fn rounds_count_in_their_order() {
        let mut sprt = Sprt::new(&[]).unwrap();
        for (round, counted) in [(1, 0), (1, 0), (0, 0), (3, 0), (0, 2), (3, 2)] {
            sprt.add((round, 0), 2, [1.0].into_iter());
            sprt.advance(2, false);
            assert_eq!(sprt.rounds, counted);
        }
        sprt.advance(2, true);
        assert_eq!(sprt.rounds, 3);
    }
}
