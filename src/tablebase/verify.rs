//! Checks a table against the ordinary move generator, with which the solver shares nothing.

use std::sync::OnceLock;

use super::parallel::in_parallel;
use super::sample::{Sampler, scattered};
use super::{Table, TableError, Value};
use crate::rules::notation::{read_fen, write_fen};
use crate::rules::{Game, Haneto, MoveLine, Position, Rules, quick_turns_first};

impl Table {
    /// Checks that values follow from those of the legal turns: all, if there are no more than `sample`. Else it checks
    /// one of each length and `sample` more, of which half are stored losses if there are so many.
    pub fn verify(&self, sample: u64) -> Result<(), TableError> {
        let (sampler, game, first_fault) = (Sampler::new(self), &self.lookup().slices.game, OnceLock::new());
        let examples = self.tallies().iter().filter_map(|tally| read_fen(game, tally.example.as_ref()?).ok());
        let (examples, count): (Vec<_>, _) = (examples.collect(), sample.min(sampler.index.entries));
        let (losses, is_whole) = (sampler.stored_losses(), count == sampler.index.entries);
        in_parallel(count as usize + examples.len(), &|jobs| {
            for job in jobs.take_while(|_| first_fault.get().is_none()).map(|job| job as u64) {
                let position = match job.checked_sub(count) {
                    Some(example) => examples[example as usize],
                    None if is_whole => sampler.entry(job),
                    None if job < losses.min(count / 2) => sampler.loss(scattered(job, losses)),
                    None => sampler.random(job),
                };
                if let Err(fault) = self.verify_position(&position) {
                    first_fault.get_or_init(|| fault);
                }
            }
        });
        first_fault.into_inner().map_or(Ok(()), Err)
    }

    /// What the rules say of a finished game, or else the best value among the legal turns.
    fn derived_value(&self, position: &Position<Haneto>) -> Option<Value> {
        let (lookup, mut best) = (self.lookup(), Value::Loss(0));
        let game = &lookup.slices.game;
        if let Some(winner) = game.winner(position) {
            return Some(if winner == game.side_to_move(position) { Value::Win(0) } else { Value::Loss(0) });
        }
        for (_, end) in quick_turns_first(game, MoveLine::new(), *position, |_| true) {
            // Once the mover has a draw, only the rival's losses are better, and those are far quicker to look up.
            let value = match best {
                Value::Win(1) => break,
                Value::Loss(_) => lookup.value(&end, &mut 0)?,
                _ => lookup.loss(&end, &mut 0).map_or(Value::Draw, Value::Loss),
            };
            best = best.max(value.a_turn_earlier());
        }
        Some(best)
    }

    fn verify_position(&self, position: &Position<Haneto>) -> Result<(), TableError> {
        let values = self.lookup().value(position, &mut 0).zip(self.derived_value(position));
        match values.ok_or(TableError::Damaged)? {
            (stored, derived) if stored == derived => Ok(()),
            (stored, derived) => {
                Err(TableError::Wrong { fen: write_fen(&self.lookup().slices.game, position), stored, derived })
            }
        }
    }
}
