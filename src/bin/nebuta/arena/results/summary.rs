//! What a scoresheet comes to. Counts are of all games; shares, ratings and intervals leave repeats out.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use nebuta::protocol::escaped;
use serde::{Serialize, Serializer};

use super::ranking::Group;
use super::scoresheet::Scoresheet;
use super::sprt::Sprt;
use super::standing::Standing;
use crate::printing::printable;

const MAX_LENGTH_BARS: usize = 20;

/// What a reader might otherwise mistake.
pub(super) struct Warning {
    pub public: String,
    /// The rest, which has commands or an engine's output, and so stays off the page.
    pub private: Option<String>,
}

impl Warning {
    pub fn public(public: String) -> Self {
        Self { public, private: None }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", [&self.public].into_iter().chain(&self.private).format(": "))
    }
}

impl Serialize for Warning {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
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
        let width = round_widths.find(|width| max / width - min / width < MAX_LENGTH_BARS).unwrap_or(max);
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
    pub(super) groups: Vec<Group>,
    pub(super) pairs: Vec<Pair>,
    pub(super) wins_by_side: Vec<u64>,
    pub(super) share_by_side: Vec<f64>,
    pub(super) share_by_side_interval: Vec<Option<[f64; 2]>>,
    pub(super) wins: BTreeMap<String, u64>,
    pub(super) draws: BTreeMap<String, u64>,
    pub(super) forfeits: BTreeMap<String, u64>,
    pub(super) games_with_forfeits: u64,
    pub(super) turns: Lengths,
    pub sprt: Option<Sprt>,
    pub withdrawn: Vec<String>,
    pub(super) warnings: Vec<Warning>,
}

impl Summary {
    /// For when no more games will come.
    pub fn of(mut sheet: Scoresheet) -> Self {
        sheet.evidence.finish();
        let mut engines = (0..sheet.engines.len()).map(|engine| Standing::of(engine, &sheet)).collect_vec();
        let groups = Group::all_in(&sheet, &mut engines);
        let order = groups.iter().flat_map(|group| &group.members).copied().collect_vec();
        let apart = (groups.len() > 1).then(|| format!("{} groups never met, and are ranked apart", groups.len()));
        let corrected = (sheet.corrected > 0).then(|| {
            format!("records that give points to a side that could not win are corrected: {}", sheet.corrected)
        });
        let withdrawals = sheet.withdrawn.iter().map(|(name, detail)| Warning {
            public: format!("{} is withdrawn, because it did not start", printable(name)),
            private: Some(escaped(detail)),
        });
        let name = |engine: usize| engines[engine].name.clone();
        let pair = |[&better, &worse]: [&usize; 2]| {
            let (own, other) = (sheet.meetings.get(&[better, worse])?, sheet.meetings.get(&[worse, better])?);
            Some(Pair { engines: [better, worse].map(name), games: own.games, points: [own.points(), other.points()] })
        };
        let sides = &sheet.evidence.sides;
        Self {
            sides: sides.len(),
            games: sheet.games,
            repeats: sheet.evidence.repeats,
            ranking: order.iter().copied().map(name).collect(),
            pairs: order.iter().array_combinations().filter_map(pair).collect(),
            engines,
            groups,
            withdrawn: sheet.withdrawn.keys().cloned().collect(),
            warnings: withdrawals.chain(apart.into_iter().chain(corrected).map(Warning::public)).collect(),
            games_with_forfeits: sheet.games_with_forfeits,
            wins_by_side: sides.iter().map(|side| side.total.points() as u64).collect(),
            share_by_side: sides.iter().map(|side| side.total.mean()).collect(),
            // An opening may well give all its games to one seat.
            share_by_side_interval: sides.iter().map(|side| side.interval(f64::INFINITY)).collect(),
            turns: Lengths::of(&sheet.lengths, sheet.games),
            variant: sheet.variant,
            wins: sheet.wins,
            draws: sheet.draws,
            forfeits: sheet.forfeits,
            sprt: sheet.evidence.sprt,
        }
    }

    pub(super) fn standings<'a>(&'a self, group: &'a Group) -> impl Iterator<Item = &'a Standing> {
        group.members.iter().map(|&engine| &self.engines[engine])
    }

    pub(super) fn is_tournament(&self) -> bool {
        self.engines.len() > 2
    }

    pub(super) fn share_of(&self, games: u64) -> f64 {
        games as f64 / self.games.max(1) as f64
    }
}
