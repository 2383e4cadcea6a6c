//! Probes a tablebase for the positions that one game can come to.

use std::any::Any;
use std::sync::atomic::{AtomicU64, Ordering};

use super::lookup::Lookup;
use super::{Table, Value};
use crate::rules::{DrawRules, Haneto, History, MoveLine, Position, Rules, Side, quick_turns_first};

/// Where more turns than these can come again, every win is taken to be in doubt and is checked.
const RECENT_TURNS: usize = 1000;

/// Whole turns, each with the position that it leads to.
pub(crate) type Turns<'a, G> = Box<dyn Iterator<Item = (MoveLine, Position<G>)> + 'a>;

pub(crate) struct Prober {
    table: Table,
    hits: AtomicU64,
    /// The keys that have been tried.
    work: AtomicU64,
    draws: DrawRules,
    /// For each side, the shortest of its wins among the positions that draw if they stand once more.
    shortest_repeats: [u32; 2],
}

/// The side that wins, and in how many turns.
fn end_of<G: Rules>(position: &Position<G>, value: Value) -> Option<(usize, u32)> {
    Some((position.player.index() ^ usize::from(value < Value::Draw), value.turns()?))
}

impl Prober {
    /// `table` must be for the rules of `history`.
    pub fn new<G: Rules>(table: Table, history: &History<G>) -> Self {
        let (draws, [hits, work]) = (history.game.definition().draws, [0; 2].map(AtomicU64::new));
        let mut prober = Self { table, hits, work, draws, shortest_repeats: [u32::MAX; 2] };
        let mut past = history.repeatable().take_while(|_| draws.repetitions != 0);
        for (position, _) in past.by_ref().take(RECENT_TURNS).filter(|&(_, times)| draws.is_repeated(times + 1)) {
            if let Some((winner, turns)) = prober.look_up(&position).and_then(|value| end_of(&position, value)) {
                prober.shortest_repeats[winner] = turns.min(prober.shortest_repeats[winner]);
            }
        }
        if past.next().is_some() {
            prober.shortest_repeats = [1; 2];
        }
        prober
    }

    pub fn hits(&self) -> u64 {
        self.hits.load(Ordering::Relaxed)
    }

    /// A measure of the time that probing has taken: the keys that it has tried.
    pub fn work(&self) -> u64 {
        self.work.load(Ordering::Relaxed)
    }

    /// `None` if the table lacks the position.
    fn ask<G: Rules, T>(
        &self,
        position: &Position<G>,
        question: fn(&Lookup, &Position<Haneto>, &mut u64) -> T,
    ) -> Option<T> {
        let (lookup, mut work) = (self.table.lookup(), 1);
        let position = (position as &dyn Any).downcast_ref().filter(|position| lookup.covers(position))?;
        let answer = question(lookup, position, &mut work);
        self.work.fetch_add(work, Ordering::Relaxed);
        Some(answer)
    }

    fn look_up<G: Rules>(&self, position: &Position<G>) -> Option<Value> {
        self.ask(position, Lookup::value)?
    }

    /// The value of a position at the start of a turn, with the draw rules left out. Unless it is a loss, this takes a
    /// look at every turn.
    pub fn probe<G: Rules>(&self, position: &Position<G>) -> Option<Value> {
        self.look_up(position).inspect(|_| _ = self.hits.fetch_add(1, Ordering::Relaxed))
    }

    /// The most that the mover can get from an unfinished position, which may be in the middle of a turn. It is at
    /// least a draw, since the draw rules may save a lost player.
    pub fn ceiling<G: Rules>(&self, position: &Position<G>) -> Option<Value> {
        Some(self.ask(position, Lookup::win)?.map_or(Value::Draw, Value::Win))
    }

    /// Whether the turn that has led to `position` can be worth more than `floor`, or can still be finished so. For a
    /// floor of a draw or more, this is far quicker than a probe.
    pub fn may_beat<G: Rules>(&self, game: &G, position: &Position<G>, floor: Value) -> bool {
        if floor < Value::Draw {
            true
        } else if game.is_mid_turn(position) {
            self.ceiling(position).is_none_or(|ceiling| ceiling > floor)
        } else {
            let beats = |loss: Option<u32>| loss.is_some_and(|turns| Value::Win(turns + 1) > floor);
            self.ask(position, Lookup::loss).is_none_or(beats)
        }
    }

    /// The ways to finish `turn`, which has led to `position`, that [may beat](Self::may_beat) `floor`.
    pub fn turns_above<'a, G: Rules>(
        &'a self,
        game: &'a G,
        turn: MoveLine,
        position: Position<G>,
        floor: Value,
    ) -> Turns<'a, G> {
        quick_turns_first(game, turn, position, move |next| self.may_beat(game, next, floor))
    }

    /// The only side that can force a win, if the table has one.
    pub fn possible_winner<G: Rules>(&self, position: &Position<G>) -> Option<Side> {
        end_of(position, self.look_up(position)?).map(|(winner, _)| Side(winner as u8))
    }

    /// What the draw rules leave of the table's `value`, if that takes no search. They can only turn
    /// a win into a longer one, or into a draw.
    ///
    /// Every turn of the winner's brings the end nearer, so only a position of the game so far can
    /// come again, and only one that is nearer to that end.
    pub fn under_draw_rules<G: Rules>(&self, game: &G, position: &Position<G>, value: Value) -> Option<Value> {
        let Some((winner, turns @ 1..)) = end_of(position, value) else { return Some(value) };
        if self.draws.is_too_quiet(position.quiet.saturating_add(turns - 1)) {
            (!game.can_reset_quiet_count(position)).then_some(Value::Draw)
        } else {
            (turns < self.shortest_repeats[winner]).then_some(value)
        }
    }
}
