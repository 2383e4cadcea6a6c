//! Draws positions of given values from a table.

use super::{Table, TableError, Tally, Value};
use crate::rules::notation::write_fen;
use crate::rules::{Haneto, Position, mix};

impl Table {
    /// The FENs of about as many positions of each value as `wanted` asks for, or of all that there
    /// are. They are in no order, and the same every time. It reads the whole file.
    pub fn sample(&self, wanted: &dyn Fn(Value) -> u64) -> Result<Vec<(Value, String)>, TableError> {
        let with_fen = |(value, position)| (value, write_fen(&self.index().game, &position));
        Ok(self.sample_positions(wanted)?.into_iter().map(with_fen).collect())
    }

    pub(crate) fn sample_positions(
        &self,
        wanted: &dyn Fn(Value) -> u64,
    ) -> Result<Vec<(Value, Position<Haneto>)>, TableError> {
        let weight = self.tallies().iter().map(|tally| tally.positions as f64).sum::<f64>() / self.entries() as f64;
        let threshold =
            |tally: &Tally| (wanted(tally.value) as f64 * weight / tally.positions as f64 * u64::MAX as f64) as u64;
        let (thresholds, mut chosen): (Vec<_>, _) = (self.tallies().iter().map(threshold).collect(), Vec::new());
        self.for_each_code(|entry, code| {
            if thresholds.get(code).is_some_and(|&threshold| threshold > 0 && mix(entry) < threshold) {
                chosen.push((mix(!entry), entry, self.tallies()[code].value));
            }
        })?;
        chosen.sort_unstable_by_key(|&(order, ..)| order);
        Ok(chosen.into_iter().map(|(order, entry, value)| (value, self.index().position(entry, order))).collect())
    }
}
