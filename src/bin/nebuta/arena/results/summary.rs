//! What a tally comes to. Counts are of all games; shares, ratings and intervals leave repeats out.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use super::ratings::ratings;
use super::sprt::Sprt;
use super::statistics::{PAIRS, PARTS_OF_A_POINT, elo_of_mean, points};
use super::tally::{Results, Tally};

const MOST_LENGTH_BARS: usize = 20;

/// An infinite Elo becomes `null` in JSON.
#[derive(Serialize)]
pub struct Standing {
    pub name: String,
    pub(super) points: f64,
    #[serde(flatten)]
    pub(super) results: Results,
    pub(super) share: f64,
    pub(super) share_interval: Option<[f64; 2]>,
    pub(super) win_share: f64,
    /// Over the rivals that it met.
    pub(super) elo: f64,
    pub(super) elo_interval: Option<[f64; 2]>,
    /// Over the mean of all engines.
    pub(super) rating: Option<f64>,
    pub(super) rating_interval: Option<[f64; 2]>,
}

impl Standing {
    /// With no rating yet.
    pub fn of(engine: usize, tally: &Tally) -> Self {
        let ((name, results), moments) = (tally.engines[engine].clone(), &tally.evidence.engines[engine]);
        let (total, interval) = (moments.total, moments.interval(PAIRS));
        let elo = |mean| elo_of_mean(mean, total.width(), tally.sides());
        Self {
            name,
            points: points(results.parts),
            results,
            // Until its first round is whole, the running score has only the count.
            share: if total.games > 0 { total.share() } else { points(results.parts) / results.seats.max(1) as f64 },
            share_interval: interval.map(|means| means.map(|mean| mean / total.width())),
            win_share: results.wins as f64 / results.seats.max(1) as f64,
            elo: elo(total.mean()),
            elo_interval: interval.map(|means| means.map(elo)),
            rating: None,
            rating_interval: None,
        }
    }
}

/// Two engines, the better first, and the games that had both.
#[derive(Serialize)]
pub(super) struct Pair {
    pub engines: [String; 2],
    pub games: u64,
    pub points: [f64; 2],
}

#[derive(Serialize)]
pub(super) struct LengthBar {
    pub from: usize,
    pub to: usize,
    pub games: u64,
}

#[derive(Serialize)]
pub(super) struct Lengths {
    pub min: usize,
    pub median: usize,
    pub mean: f64,
    pub max: usize,
    pub histogram: Vec<LengthBar>,
}

impl Lengths {
    fn of(counts: &BTreeMap<usize, u64>, games: u64) -> Self {
        let (min, max) = counts.keys().copied().minmax().into_option().unwrap_or_default();
        let mut passed = 0;
        let median = counts.iter().find(|&(_, count)| {
            passed += count;
            2 * passed >= games
        });
        let mut round_widths = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
        let width = round_widths.find(|width| max / width - min / width < MOST_LENGTH_BARS).unwrap_or(max);
        let bar = |from: usize| LengthBar {
            from,
            to: from + width - 1,
            games: counts.range(from..from + width).map(|(_, games)| games).sum(),
        };
        Self {
            min,
            median: median.map_or(0, |(&turns, _)| turns),
            mean: counts.iter().map(|(&turns, &count)| turns as f64 * count as f64).sum::<f64>() / games.max(1) as f64,
            max,
            histogram: (min / width * width..=max).step_by(width).map(bar).collect(),
        }
    }
}

#[derive(Serialize)]
pub struct Summary {
    pub(super) variant: String,
    pub(super) sides: usize,
    pub(super) games: u64,
    pub(super) repeats: u64,
    pub(super) engines: Vec<Standing>,
    pub(super) ranking: Vec<String>,
    pub(super) pairs: Vec<Pair>,
    pub(super) wins_by_side: Vec<u64>,
    pub(super) share_by_side: Vec<f64>,
    pub(super) share_by_side_interval: Vec<Option<[f64; 2]>>,
    pub(super) wins: BTreeMap<String, u64>,
    pub(super) draws: BTreeMap<String, u64>,
    pub(super) forfeits: BTreeMap<String, u64>,
    pub(super) turns: Lengths,
    pub sprt: Option<Sprt>,
}

impl Summary {
    /// For when no more games will come.
    pub fn of(mut tally: Tally) -> Self {
        tally.evidence.finish();
        let mut engines = (0..tally.engines.len()).map(|engine| Standing::of(engine, &tally)).collect_vec();
        let ratings = ratings(&tally.evidence.line_ups, &tally.evidence.engines).unwrap_or_default();
        for (engine, rating) in engines.iter_mut().zip(ratings) {
            (engine.rating, engine.rating_interval) = (Some(rating.elo), Some(rating.interval));
        }
        let merit = |engine: &usize| engines[*engine].rating.unwrap_or(engines[*engine].share);
        let order = (0..engines.len()).sorted_by(|a, b| merit(b).total_cmp(&merit(a))).collect_vec();
        let name = |engine: usize| engines[engine].name.clone();
        let pair = |[&better, &worse]: [&usize; 2]| {
            let meetings = tally.meetings.get(&[better, worse])?;
            Some(Pair { engines: [better, worse].map(name), games: meetings.games, points: meetings.parts.map(points) })
        };
        let sides = &tally.evidence.sides;
        Self {
            sides: sides.len(),
            games: tally.games,
            repeats: tally.evidence.repeats,
            ranking: order.iter().copied().map(name).collect(),
            pairs: order.iter().array_combinations().filter_map(pair).collect(),
            engines,
            wins_by_side: sides.iter().map(|side| side.total.parts / PARTS_OF_A_POINT).collect(),
            share_by_side: sides.iter().map(|side| side.total.mean()).collect(),
            // An opening may well give all its games to one seat.
            share_by_side_interval: sides.iter().map(|side| side.interval(f64::INFINITY)).collect(),
            turns: Lengths::of(&tally.lengths, tally.games),
            variant: tally.variant,
            wins: tally.wins,
            draws: tally.draws,
            forfeits: tally.forfeits,
            sprt: tally.evidence.sprt,
        }
    }

    pub(super) fn is_tournament(&self) -> bool {
        self.engines.len() > 2
    }

    pub(super) fn share_of(&self, games: u64) -> f64 {
        games as f64 / self.games.max(1) as f64
    }
}
