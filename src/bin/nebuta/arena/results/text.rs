//! A summary in words.

use std::fmt::{self, Display, Formatter};

use itertools::Itertools;

use super::ranking::Group;
use super::scoresheet::Results;
use super::sprt::{EloModel, Hypothesis, Sprt};
use super::standing::Standing;
use super::summary::{Lengths, Summary};
use crate::printing::{counted, printable};

pub(super) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

fn percent_interval(interval: Option<[f64; 2]>) -> String {
    interval.map(|[low, high]| format!(" [{:.1}, {:.1}]", 100.0 * low, 100.0 * high)).unwrap_or_default()
}

pub(super) fn elo_text(elo: f64, interval: Option<[f64; 2]>) -> String {
    format!("{elo:+.1}{}", interval.map(|[low, high]| format!(" [{low:+.1}, {high:+.1}]")).unwrap_or_default())
}

impl Standing {
    pub fn score_text(&self) -> String {
        format!("{:.2} of {}", self.points, self.results.seats)
    }

    pub fn share_text(&self) -> String {
        percent(self.share) + &percent_interval(self.share_interval)
    }

    fn write(&self, f: &mut Formatter<'_>, sides: usize) -> fmt::Result {
        let Results { wins, draws, losses, forfeits, shared, .. } = self.results;
        let (name, elo) = (printable(&self.name), elo_text(self.elo, self.elo_interval));
        writeln!(f, "{name}: score {}, {}, Elo {elo}", self.score_text(), self.share_text())?;
        write!(f, "    won {wins}, drew {draws}, lost {losses}, forfeited {forfeits}")?;
        if shared > 0 {
            write!(f, ", shared {shared} after a forfeit")?;
        }
        if sides > 2 {
            write!(
                f,
                "; share of wins {} against 1/{sides} = {}",
                percent(self.win_share),
                percent(1.0 / sides as f64)
            )?;
        }
        writeln!(f)
    }
}

impl Display for Lengths {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "shortest {}, median {}, mean {:.1}, longest {}", self.min, self.median, self.mean, self.max)
    }
}

impl Display for Sprt {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let verdict = match self.accepted {
            Some(Hypothesis::H0) => "H0 accepted",
            Some(Hypothesis::H1) => "H1 accepted",
            None => "undecided",
        };
        let Self { elo0, elo1, llr, bounds: [low, high], .. } = self;
        let model = if self.model == EloModel::Normalized { " model=normalized" } else { "" };
        let rounds = counted(self.rounds, "opening");
        write!(f, "SPRT elo0={elo0} elo1={elo1}{model}: LLR {llr:.2} ({low:.2}, {high:.2}) after {rounds}")?;
        if self.left_out > 0 {
            write!(f, " ({} more left out for a rival's forfeit)", self.left_out)?;
        }
        write!(f, ", {verdict}")
    }
}

impl Group {
    pub(super) fn note(&self) -> Option<&'static str> {
        (!self.is_by_points).then_some("The engines played unequal numbers of games, so ranks follow the ratings.")
    }

    pub(super) fn doubt(&self) -> Option<String> {
        let run =
            |&[first, last]: &[usize; 2]| format!("{first} {} {last}", if first + 1 == last { "and" } else { "to" });
        let runs = self.undecided.iter().map(run).join(", nor ");
        (!runs.is_empty()).then(|| format!("not decided places {runs}"))
    }
}

impl Summary {
    pub(super) fn title(&self) -> String {
        let repeats = format!(" ({}, counted once)", counted(self.repeats, "repeat"));
        format!("{}: {}{}", self.variant, counted(self.games, "game"), if self.repeats > 0 { &repeats } else { "" })
    }

    pub(super) fn count_text(&self, count: u64) -> String {
        format!("{count} ({})", percent(self.share_of(count)))
    }

    pub(super) fn seat_text(&self, side: usize) -> String {
        let interval = percent_interval(self.share_by_side_interval[side]);
        format!("{} ({}){interval}", self.wins_by_side[side], percent(self.share_by_side[side]))
    }

    /// If the records have them.
    pub(super) fn mean_times(&self) -> Option<String> {
        let time = |engine: &Standing| Some(format!("{} {:.0} ms", printable(&engine.name), engine.mean_time?));
        Some(self.engines.iter().filter_map(time).join(", ")).filter(|times| !times.is_empty())
    }

    /// Who forfeited, if anyone did.
    fn warning(&self) -> Option<String> {
        let offenders = self.engines.iter().filter(|engine| engine.results.forfeits > 0);
        let offenders = offenders.map(|engine| format!("{} {}", printable(&engine.name), engine.results.forfeits));
        let (forfeits, games) = (self.games_with_forfeits, counted(self.games, "game"));
        (forfeits > 0).then(|| format!("WARNING: forfeits in {forfeits} of {games} ({})", { offenders }.join(", ")))
    }

    /// The SPRT, and beside it the warning.
    pub(super) fn verdict(&self) -> Option<String> {
        self.sprt.iter().map(Sprt::to_string).chain(self.warning()).reduce(|sprt, warning| sprt + "; " + &warning)
    }
}

impl Display for Summary {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}; intervals are 95%, over openings", self.title())?;
        if self.is_tournament() {
            for group in &self.groups {
                let doubt = group.doubt().map(|doubt| format!("The games have {doubt}.\n")).unwrap_or_default();
                let note = group.note().map(|note| format!("{note}\n")).unwrap_or_default();
                writeln!(f, "{}{note}\n{}{doubt}", self.ranking_grid(group), self.ratings_grid(group))?;
            }
            writeln!(f, "{}", self.crosstable())?;
        } else {
            self.engines.iter().try_for_each(|engine| engine.write(f, self.sides))?;
        }
        self.mean_times().iter().try_for_each(|times| writeln!(f, "mean time a turn: {times}"))?;
        let by_side = (0..self.sides).map(|side| format!("side {} {}", side + 1, self.seat_text(side))).join(", ");
        writeln!(f, "wins by seat: {by_side}")?;
        for (kind, causes) in [("wins", &self.wins), ("draws", &self.draws), ("forfeits", &self.forfeits)] {
            let causes = causes.iter().map(|(cause, &count)| format!("{cause} {}", self.count_text(count))).join(", ");
            writeln!(f, "{kind} by cause: {}", if causes.is_empty() { "none" } else { &causes })?;
        }
        writeln!(f, "turns a game: {}", self.turns)?;
        self.warnings.iter().try_for_each(|warning| writeln!(f, "WARNING: {warning}"))?;
        self.verdict().iter().try_for_each(|verdict| writeln!(f, "{verdict}"))
    }
}
