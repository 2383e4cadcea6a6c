//! The distance to mate under the draw rules, by iterative deepening A*.
//!
//! The table's distance is the lower bound. The shortest real win repeats no position of its own, so
//! only the quiet count and the game's past can stand in its way.

use std::collections::HashMap;

use super::{Prober, Value};
use crate::rules::{DrawDetector, Move, MoveLine, Position, Rules, quick_turns_first};

/// So many probes are made between two looks at the allowance.
const PROBES_PER_BATCH: u64 = 4096;
/// Where the draw rules leave a doubt, so many turns are tried unless time is up, and so many at most.
const FREE_TURNS: u64 = 200_000;
const MAX_TURNS: u64 = 4_000_000;
/// No doubt is followed further than so many turns.
const MAX_HORIZON: u32 = 250;
/// The distance of a draw.
const NEVER: u32 = u32::MAX;

/// How much work the caller can spare.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Allowance {
    /// Time is up.
    None,
    Little,
    Plenty,
}

/// What a turn is worth to its player, at worst and at best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Bounds {
    pub worst: Value,
    pub best: Value,
}

impl Bounds {
    pub const UNKNOWN: Self = Self { worst: Value::Loss(0), best: Value::Win(0) };

    fn between(one: Value, other: Value) -> Self {
        Self { worst: one.min(other), best: one.max(other) }
    }

    pub fn exact(self) -> Option<Value> {
        (self.worst == self.best).then_some(self.worst)
    }
}

/// The turns to the end: exactly, or at least.
#[derive(Clone, Copy)]
struct Distance {
    turns: u32,
    is_exact: bool,
}

/// Its private methods give `None` when the table lacks a position, or the allowance is spent.
pub(crate) struct DistanceSearch<'a, G: Rules> {
    game: &'a G,
    prober: &'a Prober,
    draws: &'a DrawDetector,
    /// Is told how many turns have been tried.
    allowance: &'a dyn Fn(u64) -> Allowance,
    /// By key and quiet count.
    searched: HashMap<(u64, u32), Distance>,
    tried: u64,
}

/// How far ahead to look for the end, in ever longer steps. At 0 nothing is searched.
pub(crate) fn horizons() -> impl Iterator<Item = u32> {
    std::iter::successors(Some(0), |&turns: &u32| Some(turns + turns.div_ceil(2).max(1)))
        .take_while(|&turns| turns < MAX_HORIZON)
}

impl<'a, G: Rules> DistanceSearch<'a, G> {
    pub fn new(
        game: &'a G,
        prober: &'a Prober,
        draws: &'a DrawDetector,
        allowance: &'a dyn Fn(u64) -> Allowance,
    ) -> Self {
        Self { game, prober, draws, allowance, searched: HashMap::new(), tried: 0 }
    }

    pub fn can_go_on(&self) -> bool {
        match (self.allowance)(self.tried) {
            Allowance::None => false,
            Allowance::Little => self.tried < FREE_TURNS,
            Allowance::Plenty => self.tried < MAX_TURNS,
        }
    }

    /// Whether even a plain probe must wait.
    pub fn is_interrupted(&self) -> bool {
        self.prober.hits() % PROBES_PER_BATCH == PROBES_PER_BATCH - 1 && (self.allowance)(self.tried) == Allowance::None
    }

    /// The table's value for the mover, and what is known of the real distance.
    fn look_up(&self, position: &Position<G>) -> Option<(Value, Distance)> {
        let value = self.prober.probe(position)?;
        let is_drawn = value.turns() != Some(0) && self.draws.is_draw(position);
        let real = if is_drawn { Some(Value::Draw) } else { self.prober.under_draw_rules(self.game, position, value) };
        let unsearched = Distance { turns: real.unwrap_or(value).turns().unwrap_or(NEVER), is_exact: real.is_some() };
        Some((value, self.searched.get(&(position.key, position.quiet)).copied().unwrap_or(unsearched)))
    }

    /// Searches until the distance is exact or above `horizon`. `is_winning` says whether the mover is
    /// the one to win: a position that the other could win is as good as drawn.
    fn search(&mut self, position: &Position<G>, is_winning: bool, horizon: u32) -> Option<u32> {
        let (value, mut distance) = self.look_up(position)?;
        if (value > Value::Draw) != is_winning {
            return Some(NEVER);
        }
        while !distance.is_exact && distance.turns <= horizon {
            let (left, mut found) = (distance.turns - 1, if is_winning { NEVER } else { 0 });
            for (_, end) in quick_turns_first(self.game, MoveLine::new(), *position) {
                if self.tried.is_multiple_of(PROBES_PER_BATCH) && self.tried > 0 && !self.can_go_on() {
                    return None;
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
        Some(distance.turns)
    }

    /// For the player whose turn has led to `end`, after a search for ends within `horizon` turns.
    pub fn bounds(&mut self, end: &Position<G>, horizon: u32) -> Bounds {
        let Some((value, mut distance)) = self.look_up(end) else { return Bounds::UNKNOWN };
        if !distance.is_exact && horizon > 0 {
            // What it has found before it stops is kept.
            self.search(end, value > Value::Draw, horizon);
            distance = self.searched.get(&(end.key, end.quiet)).copied().unwrap_or(distance);
        }
        let soonest = match distance.turns {
            NEVER => Value::Draw,
            turns if value > Value::Draw => Value::Loss(turns + 1),
            turns => Value::Win(turns + 1),
        };
        Bounds::between(soonest, if distance.is_exact { soonest } else { Value::Draw })
    }

    /// The value of the best of some turns, if it can be settled. `ends` lists the positions that they lead to.
    pub fn best_value<I: Iterator<Item = Position<G>>>(&mut self, ends: impl Fn() -> I) -> Option<Value> {
        for horizon in horizons() {
            let (mut worst, mut best) = (Value::Loss(0), Value::Loss(0));
            for end in ends() {
                let mut bounds = self.bounds(&end, 0);
                if bounds.exact().is_none() && bounds.best > worst {
                    bounds = self.bounds(&end, horizon);
                }
                (worst, best) = (worst.max(bounds.worst), best.max(bounds.best));
                if worst == Value::Win(1) {
                    return Some(worst);
                }
            }
            if worst == best || best == Bounds::UNKNOWN.best || !self.can_go_on() {
                return Bounds { worst, best }.exact();
            }
        }
        None
    }

    /// The moves of perfect play from `position`, to which a turn of this `value` has led, to the end.
    pub fn line(&mut self, mut position: Position<G>, value: Value) -> Option<Vec<Move>> {
        let (game, mut line, mut is_winning) = (self.game, Vec::new(), value < Value::Draw);
        self.tried = 0;
        for left in (0..value.turns()? - 1).rev() {
            let mut turns = quick_turns_first(game, MoveLine::new(), position);
            let (turn, end) = loop {
                let (turn, end) = turns.next()?;
                if self.search(&end, !is_winning, left).filter(|_| !self.is_interrupted())? == left {
                    break (turn, end);
                }
            };
            line.extend(turn);
            (position, is_winning) = (end, !is_winning);
        }
        Some(line)
    }
}
