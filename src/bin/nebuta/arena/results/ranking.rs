//! The order of the engines, and how far the games bear it out.

use std::cmp::Ordering;

use itertools::Itertools;
use serde::Serialize;

use super::ratings::{LineUps, ratings};
use super::scoresheet::Scoresheet;
use super::standing::Standing;

/// Engines that games connect. Nothing compares them with those of another group.
#[derive(Serialize)]
pub(super) struct Group {
    /// Their indices, best first.
    #[serde(skip)]
    pub members: Vec<usize>,
    /// Points compare only among engines that have played equally often. Otherwise ratings give the order.
    #[serde(skip)]
    pub is_by_points: bool,
    pub ranking: Vec<String>,
    /// The first and the last place of each run in which the ratings' intervals overlap.
    pub undecided: Vec<[usize; 2]>,
}

/// Each sorted. An engine that has not played is in none.
fn connected(line_ups: &LineUps) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for line_up in line_ups.keys() {
        let met = groups.extract_if(.., |group| line_up.iter().any(|engine| group.contains(engine)));
        let joined = met.flatten().chain(line_up.iter().copied()).sorted().dedup().collect();
        groups.push(joined);
    }
    groups.sort();
    groups
}

/// `intervals` are in the order of the places.
fn undecided(intervals: &[Option<[f64; 2]>]) -> Vec<[usize; 2]> {
    let is_clear = |&cut: &usize| {
        let mut pairs = intervals[..cut].iter().cartesian_product(&intervals[cut..]);
        pairs.all(|(above, below)| above.zip(*below).is_some_and(|([low, _], [_, high])| low > high))
    };
    let runs = (0..=intervals.len()).filter(is_clear).tuple_windows().map(|(before, last)| [before + 1, last]);
    runs.filter(|[first, last]| first < last).collect()
}

impl Group {
    fn rate(mut members: Vec<usize>, sheet: &Scoresheet, standings: &mut [Standing]) -> Self {
        let within = |(line_up, &games): (&Vec<usize>, &f64)| {
            Some((line_up.iter().map(|engine| members.binary_search(engine).ok()).collect::<Option<_>>()?, games))
        };
        let line_ups = sheet.evidence.line_ups.iter().filter_map(within).collect();
        let sample = members.iter().map(|&engine| sheet.evidence.engines[engine]).collect_vec();
        for (&engine, rating) in members.iter().zip(ratings(&line_ups, &sample).unwrap_or_default()) {
            (standings[engine].rating, standings[engine].rating_interval) = (Some(rating.elo), rating.interval);
        }
        let is_by_points = members.iter().map(|&engine| standings[engine].results.seats).all_equal();
        let merit = |standing: &Standing| {
            if is_by_points { standing.points } else { standing.rating.unwrap_or(standing.share) }
        };
        let key = |engine: usize| (merit(&standings[engine]), standings[engine].rating);
        members.sort_by(|&a, &b| key(b).partial_cmp(&key(a)).unwrap_or(Ordering::Equal));
        let score = |standing: &Standing| standing.results.total;
        for (place, &engine) in members.iter().enumerate() {
            let (own, above) = (&standings[engine], members[..place].last().map(|&above| &standings[above]));
            let equal = above.filter(|above| merit(above) == merit(own) || score(above) == score(own));
            standings[engine].rank = equal.map_or(Some(place + 1), |above| above.rank);
        }
        Self {
            ranking: members.iter().map(|&engine| standings[engine].name.clone()).collect(),
            undecided: undecided(&members.iter().map(|&engine| standings[engine].rating_interval).collect_vec()),
            members,
            is_by_points,
        }
    }

    /// Also gives each of the `standings` its rating and its rank.
    pub fn all_in(sheet: &Scoresheet, standings: &mut [Standing]) -> Vec<Self> {
        connected(&sheet.evidence.line_ups).into_iter().map(|members| Self::rate(members, sheet, standings)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_is_decided_only_if_no_interval_reaches_across_it() {
        let of = |intervals: &[[f64; 2]]| undecided(&intervals.iter().copied().map(Some).collect_vec());
        assert_eq!(of(&[[8.0, 9.0], [5.0, 7.0], [4.0, 6.0], [2.0, 3.0], [1.0, 2.5]]), [[2, 3], [4, 5]]);
        assert_eq!(of(&[[8.0, 9.0], [5.0, 7.0], [0.0, 8.5]]), [[1, 3]]);
        assert!(of(&[[8.0, 9.0], [5.0, 7.0]]).is_empty());
        assert_eq!(undecided(&[None, None]), [[1, 2]]);
    }
}
