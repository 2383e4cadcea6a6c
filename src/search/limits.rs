//! What bounds one search, and what holds for every search.

use std::time::Duration;

use crate::rules::{MAX_SIDES, Side, Turn};

/// With no limit that applies to the mover.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// When a search ends: at the first limit reached, or after one second if none applies.
/// A limit of zero means "at once".
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// In turns, along the likeliest lines.
    pub depth: Option<u32>,
    /// Positions to visit.
    pub nodes: Option<u64>,
    /// Used in full, unless the result is proven or only one turn is legal.
    pub movetime: Option<Duration>,
    /// Look for a forced win within this many turns of the mover's side.
    pub mate: Option<u32>,
    /// The time left to each side.
    pub clocks: [Option<Duration>; MAX_SIDES],
    /// What each side's clock gains with each of its turns.
    pub increments: [Duration; MAX_SIDES],
    /// The mover's turns until its clock is topped up.
    pub moves_to_go: Option<u32>,
    /// Search until stopped, whatever the other limits say.
    pub infinite: bool,
    /// As `infinite` until the ponder hit. The other limits' time starts there.
    pub ponder: bool,
    /// If any is legal, search only the turns that begin with one of these.
    pub search_moves: Vec<Turn>,
}

impl Limits {
    /// A search of `turns` turns.
    pub fn with_depth(turns: u32) -> Self {
        Self { depth: Some(turns), ..Self::default() }
    }

    /// A search of `nodes` positions.
    pub fn with_nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// A search that takes `time`.
    pub fn with_movetime(time: Duration) -> Self {
        Self { movetime: Some(time), ..Self::default() }
    }

    pub(super) fn time_plan(&self, side: Side, overhead: Duration) -> TimePlan {
        let clock = self.clocks[side.index()];
        let has_limit = clock.is_some() || self.depth.is_some() || self.nodes.is_some() || self.mate.is_some();
        let movetime = self.movetime.or((!has_limit).then_some(DEFAULT_TIME));
        let share = clock
            .map(|left| clock_share(left.saturating_sub(overhead), self.increments[side.index()], self.moves_to_go));
        TimePlan {
            soft: share.map(|(soft, _)| soft),
            hard: share.map(|(_, hard)| hard).into_iter().chain(movetime).min(),
            movetime,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TimePlan {
    /// On a clock, the soft limit: no new iteration starts after this, give or take the stability of the best turn.
    pub soft: Option<Duration>,
    /// The hard limit: the search is cut off here.
    pub hard: Option<Duration>,
    pub movetime: Option<Duration>,
}

/// The soft and the hard limit, out of the time that is `left`.
fn clock_share(left: Duration, increment: Duration, moves_to_go: Option<u32>) -> (Duration, Duration) {
    const RESERVE: Duration = Duration::from_millis(400);
    const MIN_RESERVE: Duration = Duration::from_millis(100);
    const USUAL_TURNS_LEFT: u32 = 24;
    // Games can last hundreds of turns, and machines stall. A long clock keeps nearly the whole reserve,
    // and a short one the more of itself the shorter it is.
    let reserve = RESERVE.saturating_sub(increment).max(MIN_RESERVE);
    let spare = left.saturating_sub(reserve.mul_f64(left.div_duration_f64(left.saturating_add(reserve))));
    let turns_left =
        moves_to_go.filter(|&turns| turns > 0).map_or(USUAL_TURNS_LEFT, |turns| turns.min(2 * USUAL_TURNS_LEFT));
    let soft = (spare / (turns_left + 1)).saturating_add((increment / 2).min(spare / 4));
    let hard = soft.saturating_mul(3).min(spare / 4 * 3);
    (soft.min(hard), hard)
}

/// Settings that hold for every search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// How many best lines to report. They lead to different positions.
    pub multi_pv: usize,
    /// Whether those lines must also begin with different actions, so that one jump cannot fill them all.
    pub distinct_first_actions: bool,
    /// Taken off the clock for the time that a turn needs to reach the referee.
    pub move_overhead: Duration,
    /// How many threads search. With more than one, a search does not repeat exactly. A limit
    /// of up to a million nodes is left to one.
    pub threads: usize,
    /// From 0, for a beginner, to [`FULL_SKILL`](Self::FULL_SKILL).
    pub skill_level: u8,
    /// Drives the evaluation noise of the lower skill levels, which makes the only random choices.
    pub seed: u64,
}

impl Options {
    /// The level at which the engine plays as well as it can.
    pub const FULL_SKILL: u8 = 20;
    /// More threads than this are not started.
    pub const MAX_THREADS: usize = 1024;
}

impl Default for Options {
    fn default() -> Self {
        Self {
            multi_pv: 1,
            distinct_first_actions: false,
            move_overhead: Duration::from_millis(10),
            threads: 1,
            skill_level: Self::FULL_SKILL,
            seed: 0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_clock_is_ever_overdrawn() {
        let times = [0, 1, 9, 11, 100, 1000, 60_000, u64::MAX].map(Duration::from_millis);
        for (left, increment) in times.into_iter().flat_map(|left| times.map(|increment| (left, increment))) {
            for moves_to_go in [None, Some(0), Some(1), Some(40), Some(u32::MAX)] {
                let (soft, hard) = clock_share(left, increment, moves_to_go);
                assert!(soft <= hard && hard <= left / 4 * 3, "{left:?} {increment:?} {moves_to_go:?}");
                assert_eq!(soft.is_zero(), left.is_zero());
            }
        }
    }

    #[test]
    fn a_short_clock_is_used_and_more_of_it_with_an_increment() {
        let soft = |left, increment| clock_share(Duration::from_millis(left), Duration::from_millis(increment), None).0;
        assert!(soft(100, 0) > Duration::from_micros(500) && soft(300, 0) > Duration::from_millis(4));
        assert!(soft(400, 1000) > Duration::from_millis(80));
    }

    #[test]
    fn only_the_movers_clock_counts_and_overhead_spares_movetime() {
        let mut limits = Limits::default();
        limits.clocks[1] = Some(Duration::from_millis(50));
        let overhead = Duration::from_millis(50);
        assert_eq!(limits.time_plan(Side(0), overhead).hard, Some(DEFAULT_TIME));
        assert_eq!(limits.time_plan(Side(1), overhead).hard, Some(Duration::ZERO));
        assert_eq!(Limits::with_movetime(overhead).time_plan(Side(0), overhead).hard, Some(overhead));
    }
}
