//! The distance to mate under the draw rules, by iterative deepening A*.
//!
//! The table's distance is the lower bound. The shortest real win repeats no position of its own, so
//! only the quiet count and the game's past can stand in its way.

use std::cell::Cell;
use std::collections::HashMap;

use super::Value;
use super::prober::{Prober, Turns};
use crate::rules::{DrawDetector, Move, MoveLine, Position, Rules};

/// So much of the prober's work is done between two looks at the allowance.
const WORK_PER_BATCH: u64 = 30_000;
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
    /// The work after which the allowance is next looked at.
    next_look: Cell<u64>,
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
        Self {
            game,
            prober,
            draws,
            allowance,
            searched: HashMap::new(),
            tried: 0,
            next_look: Cell::new(WORK_PER_BATCH),
        }
    }

    pub fn can_go_on(&self) -> bool {
        match (self.allowance)(self.tried) {
            Allowance::None => false,
            Allowance::Little => self.tried < FREE_TURNS,
            Allowance::Plenty => self.tried < MAX_TURNS,
        }
    }

    /// Looks at the allowance after each batch of work, and then every time for as long as it `is_spent`.
    fn has_run_out(&self, is_spent: impl FnOnce() -> bool) -> bool {
        let work = self.prober.work();
        if work < self.next_look.get() {
            return false;
        }
        let is_spent = is_spent();
        self.next_look.set(if is_spent { work } else { work + WORK_PER_BATCH });
        is_spent
    }

    /// Whether even a plain probe must wait.
    pub fn is_interrupted(&self) -> bool {
        self.has_run_out(|| (self.allowance)(self.tried) == Allowance::None)
    }

    /// The ways to finish `turn`, which has led to `position`, that the winner or else the loser has to choose from.
    fn turns(&self, turn: MoveLine, position: &Position<G>, is_winning: bool) -> Turns<'a, G> {
        let floor = if is_winning { Value::Draw } else { Value::Loss(0) };
        self.prober.turns_above(self.game, turn, *position, floor)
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
            for (_, end) in self.turns(MoveLine::new(), position, is_winning) {
                if self.has_run_out(|| !self.can_go_on()) {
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

    /// The value of the best way to finish `turn`, which has led to `position`, if it can be settled.
    pub fn best_value(&mut self, turn: &MoveLine, position: &Position<G>) -> Option<Value> {
        if self.game.is_whole_turn(turn, position) {
            return self.best_among(Value::Win(1), &|_| Box::new(std::iter::once((turn.clone(), *position))));
        }
        let ceiling = self.prober.ceiling(position)?;
        // The draw rules leave at least a draw of a win, so where there is one no other turn matters.
        let is_winning = ceiling > Value::Draw;
        self.best_among(ceiling, &|search| search.turns(turn.clone(), position, is_winning))
    }

    /// None of the `turns` is worth more than `ceiling`.
    fn best_among(&mut self, ceiling: Value, turns: &dyn Fn(&Self) -> Turns<'a, G>) -> Option<Value> {
        for horizon in horizons() {
            let (mut worst, mut best) = (Value::Loss(0), Value::Loss(0));
            for (_, end) in turns(self) {
                let mut bounds = self.bounds(&end, 0);
                if bounds.exact().is_none() && bounds.best > worst {
                    bounds = self.bounds(&end, horizon);
                }
                (worst, best) = (worst.max(bounds.worst), best.max(bounds.best));
                if worst >= ceiling {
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
        let (mut line, mut is_winning) = (Vec::new(), value < Value::Draw);
        self.tried = 0;
        for left in (0..value.turns()? - 1).rev() {
            let mut turns = self.turns(MoveLine::new(), &position, is_winning);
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
