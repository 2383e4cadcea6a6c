//! What a tally comes to, as data and as text.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use itertools::Itertools;
use serde::Serialize;

use super::sprt::{Sprt, Verdict};
use super::statistics::elo_of_share;
use super::tally::{EngineTally, Tally};
use crate::printing::printable;

const MOST_LENGTH_BARS: usize = 20;

/// An infinite Elo becomes `null` in JSON.
#[derive(Serialize)]
pub(super) struct Standing {
    pub name: String,
    /// One for each side that it played in each game.
    pub seats: u64,
    pub points: f64,
    pub wins: u64,
    pub draws: u64,
    pub forfeits: u64,
    pub share: f64,
    pub share_interval: Option<[f64; 2]>,
    pub win_share: f64,
    pub elo: f64,
    pub elo_interval: Option<[f64; 2]>,
}

impl Standing {
    /// With two engines the second's Elo is the first's, negated, however many sides it fills.
    pub fn of(engine: &EngineTally, tally: &Tally) -> Self {
        let (total, interval, sides) = (engine.moments.total, engine.moments.interval(), tally.sides());
        let fills_the_rest = tally.engines.len() == 2 && total.seats == tally.games * (sides as u64 - 1) && sides > 2;
        let elo = |share: f64| match fills_the_rest {
            true => 0.0 - elo_of_share((1.0 - share * (sides - 1) as f64).max(0.0), sides),
            false => elo_of_share(share, sides),
        };
        Self {
            name: engine.name.clone(),
            seats: total.seats,
            points: total.points(),
            wins: engine.wins,
            draws: engine.draws,
            forfeits: engine.forfeits,
            share: total.share(),
            share_interval: interval,
            win_share: engine.wins as f64 / total.seats.max(1) as f64,
            elo: elo(total.share()),
            elo_interval: interval.map(|shares| shares.map(elo)),
        }
    }

    pub fn share_text(&self) -> String {
        let interval = self.share_interval.map(|[low, high]| format!(" [{:.1}, {:.1}]", 100.0 * low, 100.0 * high));
        format!("{:.1}%{}", 100.0 * self.share, interval.unwrap_or_default())
    }

    pub fn elo_text(&self) -> String {
        let interval = self.elo_interval.map(|[low, high]| format!(" [{low:+.1}, {high:+.1}]"));
        format!("{:+.1}{}", self.elo, interval.unwrap_or_default())
    }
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

impl Display for Lengths {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "shortest {}, median {}, mean {:.1}, longest {}", self.min, self.median, self.mean, self.max)
    }
}

#[derive(Serialize)]
pub struct Summary {
    pub(super) variant: String,
    pub(super) sides: usize,
    pub(super) games: u64,
    pub(super) engines: Vec<Standing>,
    pub(super) wins_by_side: Vec<u64>,
    pub(super) wins: BTreeMap<String, u64>,
    pub(super) draws: BTreeMap<String, u64>,
    pub(super) forfeits: BTreeMap<String, u64>,
    pub(super) turns: Lengths,
    pub sprt: Option<Sprt>,
}

impl Summary {
    /// For when no more games will come.
    pub fn of(mut tally: Tally) -> Self {
        tally.advance_sprt(true);
        Self {
            sides: tally.sides(),
            games: tally.games,
            engines: tally.engines.iter().map(|engine| Standing::of(engine, &tally)).collect(),
            turns: Lengths::of(&tally.lengths, tally.games),
            variant: tally.variant,
            wins_by_side: tally.wins_by_side,
            wins: tally.wins,
            draws: tally.draws,
            forfeits: tally.forfeits,
            sprt: tally.sprt,
        }
    }

    pub(super) fn count_text(&self, count: u64) -> String {
        format!("{count} ({:.1}%)", 100.0 * count as f64 / self.games.max(1) as f64)
    }
}

impl Display for Sprt {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let verdict = match self.accepted {
            Some(Verdict::H0) => "H0 accepted",
            Some(Verdict::H1) => "H1 accepted",
            None => "undecided",
        };
        let Self { elo0, elo1, llr, bounds: [low, high], rounds, .. } = self;
        write!(f, "SPRT elo0={elo0} elo1={elo1}: LLR {llr:.2} ({low:.2}, {high:.2}) after {rounds} openings, {verdict}")
    }
}

impl Display for Summary {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {} games; intervals are 95%, over openings", printable(&self.variant), self.games)?;
        for engine in &self.engines {
            let Standing { points, seats, wins, draws, forfeits, .. } = engine;
            let (name, share, elo) = (printable(&engine.name), engine.share_text(), engine.elo_text());
            writeln!(f, "{name}: score {points:.2} of {seats}, {share}, Elo {elo}")?;
            write!(f, "    won {wins}, drew {draws}, lost {}, forfeited {forfeits}", seats - wins - draws)?;
            if self.sides > 2 {
                write!(
                    f,
                    "; share of wins {:.1}% against 1/{} = {:.1}%",
                    100.0 * engine.win_share,
                    self.sides,
                    100.0 / self.sides as f64
                )?;
            }
            writeln!(f)?;
        }
        let by_side = (1..)
            .zip(&self.wins_by_side)
            .map(|(side, &wins)| format!("side {side} {}", self.count_text(wins)))
            .join(", ");
        writeln!(f, "wins by seat: {by_side}")?;
        for (kind, causes) in [("wins", &self.wins), ("draws", &self.draws), ("forfeits", &self.forfeits)] {
            let causes = causes.iter().map(|(cause, &count)| format!("{cause} {}", self.count_text(count))).join(", ");
            writeln!(f, "{kind} by cause: {}", if causes.is_empty() { "none" } else { &causes })?;
        }
        writeln!(f, "turns a game: {}", self.turns)?;
        self.sprt.iter().try_for_each(|sprt| writeln!(f, "{sprt}"))
    }
}
