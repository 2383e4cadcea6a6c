//! How long a table's win takes under the draw rules, by iterative deepening A*.
//!
//! The table's distance is the lower bound. The shortest real win repeats no position of its own, so
//! only the quiet count and the game's past can stand in its way.

use std::collections::HashMap;

use crate::eval::exact::Value as Exact;
use crate::rules::{Move, MoveLine, Position, quick_turns_first};
use crate::search::budget::{Budget, Stopped};
use crate::search::oracle::Oracle;
use crate::search::problem::Problem;
use crate::search::tactics::Tactics;

/// So many probes are made whatever the limits, and between looks at the clock.
const PROBES_AT_A_TIME: u64 = 4096;
/// Where the draw rules leave a doubt, so many turns are tried whatever the limits, and so many at most.
const FREE_TURNS: u64 = 200_000;
const MOST_TURNS: u64 = 4_000_000;
/// The distance of a draw.
const NEVER: u32 = u32::MAX;

/// What a turn is worth to its player, at worst and at best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Span {
    pub worst: Exact,
    pub best: Exact,
}

impl Span {
    pub const UNKNOWN: Self = Self { worst: Exact::Loss(0), best: Exact::Win(0) };

    fn between(one: Exact, other: Exact) -> Self {
        Self { worst: one.min(other), best: one.max(other) }
    }

    pub fn known(self) -> Option<Exact> {
        (self.worst == self.best).then_some(self.worst)
    }
}

/// The turns to the end: exactly, or at least.
#[derive(Clone, Copy)]
struct Distance {
    turns: u32,
    is_exact: bool,
}

pub(super) struct Distances<'a, G: Tactics> {
    problem: &'a Problem<G>,
    oracle: &'a Oracle<G>,
    budget: Budget<'a>,
    /// By key and quiet count.
    searched: HashMap<(u64, u32), Distance>,
    /// The turns that have been tried.
    tried: u64,
}

impl<'a, G: Tactics> Distances<'a, G> {
    pub fn new(problem: &'a Problem<G>, oracle: &'a Oracle<G>, budget: Budget<'a>) -> Self {
        Self { problem, oracle, budget, searched: HashMap::new(), tried: 0 }
    }

    /// Half of the limits is left for a search, in case the doubt remains.
    pub fn can_go_on(&self) -> bool {
        let has_room = self.tried < FREE_TURNS || self.tried < MOST_TURNS && self.budget.has_half_left(self.tried);
        has_room && !self.budget.is_urgent()
    }

    /// Whether the next turn must wait, because of `stop` or a clock.
    pub fn is_interrupted(&self) -> bool {
        self.oracle.hits() % PROBES_AT_A_TIME == PROBES_AT_A_TIME - 1 && self.budget.is_urgent()
    }

    /// The table's value for the mover, and what is known of the real distance. It fails if the table
    /// lacks the position or has met damage.
    fn look_up(&self, position: &Position<G>) -> Result<(Exact, Distance), Stopped> {
        let (game, value) = (self.problem.game(), self.oracle.probe(position).ok_or(Stopped)?);
        let is_drawn = value.turns() != Some(0) && self.problem.path().is_draw(position, false);
        let real = if is_drawn { Some(Exact::Draw) } else { self.oracle.under_draw_rules(game, position, value) };
        let at_a_glance = Distance { turns: real.unwrap_or(value).turns().unwrap_or(NEVER), is_exact: real.is_some() };
        Ok((value, self.searched.get(&(position.key, position.quiet)).copied().unwrap_or(at_a_glance)))
    }

    /// Searches until the distance is exact or above `within`. `is_winning` says whether the mover is
    /// the one to win: a position that the other could win is as good as drawn.
    fn search(&mut self, position: &Position<G>, is_winning: bool, within: u32) -> Result<u32, Stopped> {
        let (value, mut distance) = self.look_up(position)?;
        if (value > Exact::Draw) != is_winning {
            return Ok(NEVER);
        }
        while !distance.is_exact && distance.turns <= within {
            let (left, mut found) = (distance.turns - 1, if is_winning { NEVER } else { 0 });
            for (_, end) in quick_turns_first(self.problem.game(), MoveLine::new(), *position) {
                if self.tried.is_multiple_of(PROBES_AT_A_TIME) && self.tried > 0 && !self.can_go_on() {
                    return Err(Stopped);
                }
                self.tried += 1;
                // A loser who can last longer only looks for a plain draw.
                let after = self.search(&end, !is_winning, if is_winning || found <= left { left } else { 0 })?;
                found = if is_winning { found.min(after) } else { found.max(after) };
                if if is_winning { found <= left } else { found == NEVER } {
                    break;
                }
            }
            distance = Distance { turns: found.saturating_add(1), is_exact: found <= left || found == NEVER };
            self.searched.insert((position.key, position.quiet), distance);
        }
        Ok(distance.turns)
    }

    /// For the player whose turn has led to `end`, after a search for ends `within` so many turns.
    pub fn of_turn(&mut self, end: &Position<G>, within: u32) -> Span {
        let Ok((value, mut distance)) = self.look_up(end) else { return Span::UNKNOWN };
        if !distance.is_exact && within > 0 {
            // What it has found before it stops is kept.
            let _ = self.search(end, value > Exact::Draw, within);
            distance = self.searched.get(&(end.key, end.quiet)).copied().unwrap_or(distance);
        }
        let soonest = match distance.turns {
            NEVER => Exact::Draw,
            turns if value > Exact::Draw => Exact::Loss(turns + 1),
            turns => Exact::Win(turns + 1),
        };
        Span::between(soonest, if distance.is_exact { soonest } else { Exact::Draw })
    }

    /// The moves of perfect play from `position`, to which a turn of this `value` has led, to the end.
    pub fn line(&mut self, mut position: Position<G>, value: Exact) -> Result<Vec<Move>, Stopped> {
        let (game, mut line, mut is_winning) = (self.problem.game(), Vec::new(), value < Exact::Draw);
        self.tried = 0;
        for left in (0..value.turns().ok_or(Stopped)? - 1).rev() {
            let is_best = |(turn, end)| match self.search(&end, !is_winning, left) {
                Ok(_) if self.is_interrupted() => Some(Err(Stopped)),
                after => after.map(|after| (after == left).then_some((turn, end))).transpose(),
            };
            let (turn, end) = quick_turns_first(game, MoveLine::new(), position).find_map(is_best).ok_or(Stopped)??;
            line.extend(turn);
            (position, is_winning) = (end, !is_winning);
        }
        Ok(line)
    }
}
