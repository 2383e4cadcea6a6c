//! A table as its users see it: the values of a game's positions, under its draw rules.

use std::fmt;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;
use std::sync::Arc;

use super::file::{self, Header};
use super::lookup::Lookup;
use super::{Allowance, DistanceSearch, Prober, TableError, Tally, Value};
use crate::rules::{
    Action, AnyHistory, DrawDetector, Game, GameState, Haneto, Misfit, MoveLine, Position, Rules, Variant,
};

/// The exact values of one variant's positions. Cloning is cheap.
#[derive(Clone)]
pub struct Table(Arc<(Header, Lookup)>);

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("variant", &self.variant().name()).finish_non_exhaustive()
    }
}

impl Table {
    /// Reads and checks a file that a [`Solver`](super::Solver) has written.
    pub fn open(path: &Path) -> Result<Self, TableError> {
        // Asked before opening, because opening a pipe waits for its writer.
        let metadata = path.metadata()?;
        if !metadata.is_file() {
            return Err(TableError::NoTable);
        }
        Self::read(&mut BufReader::with_capacity(1 << 16, File::open(path)?), metadata.len())
    }

    pub(super) fn from_bytes(mut bytes: &[u8]) -> Result<Self, TableError> {
        let length = bytes.len() as u64;
        Self::read(&mut bytes, length)
    }

    fn read(source: &mut dyn Read, length: u64) -> Result<Self, TableError> {
        let (header, slices, packed) = file::read(source, length)?;
        Ok(Self(Arc::new((header, Lookup::new(slices, packed)))))
    }

    pub(super) fn lookup(&self) -> &Lookup {
        &self.0.1
    }

    /// The variant that was solved. The table serves all that differ from it only in names, colours and draw rules.
    pub fn variant(&self) -> &Variant {
        &self.0.0.variant
    }

    /// The draws, then each other value that occurs, the shortest first.
    pub fn tallies(&self) -> &[Tally] {
        &self.0.0.tallies
    }

    /// Refuses a table that is not for `variant`.
    pub fn check(&self, variant: &Variant) -> Result<(), TableError> {
        Misfit::between(self.variant(), variant).map_or(Ok(()), |misfit| Err(TableError::OtherRules(misfit)))
    }

    /// The value of the present position for the player to move, under the game's draw rules. It is `None` if
    /// the table lacks the position, or if a short search cannot tell whether a draw comes before the win.
    pub fn value(&self, game: &GameState) -> Result<Option<Value>, TableError> {
        self.with_search(game, |rules, prober, position, search| match game.outcome() {
            Some(outcome) if outcome.winner.is_none() => Some(Value::Draw),
            _ if game.is_mid_turn() => search.best_value(&MoveLine::new(), position),
            _ => {
                let plain = prober.under_draw_rules(rules, position, prober.probe(position)?);
                plain.or_else(|| search.best_value(&MoveLine::new(), position))
            }
        })
    }

    /// The [`value`](Self::value) for the player to move of each legal action, with the best rest of its turn.
    /// An action whose value is not known is left out.
    pub fn action_values(&self, game: &GameState) -> Result<Vec<(Action, Value)>, TableError> {
        self.with_search(game, |rules, _, position, search| {
            let value_of = |legal| {
                let value = search.best_value(&MoveLine::from_iter([legal]), &rules.play_unchecked(position, legal));
                Some((rules.action(legal), value?))
            };
            let legal = rules.sorted_moves(position).into_iter().filter(|_| game.outcome().is_none());
            legal.filter_map(value_of).collect()
        })
    }

    fn with_search<T>(
        &self,
        game: &GameState,
        ask: impl FnOnce(&Haneto, &Prober, &Position<Haneto>, &mut DistanceSearch<'_, Haneto>) -> T,
    ) -> Result<T, TableError> {
        self.check(game.variant())?;
        let AnyHistory::Haneto(history) = &game.history else {
            return Err(TableError::Unsolvable(game.variant().name().into()));
        };
        let (prober, draws) = (Prober::new(self.clone(), history), DrawDetector::new(history));
        let mut search = DistanceSearch::new(&history.game, &prober, &draws, &|_| Allowance::Little);
        Ok(ask(&history.game, &prober, &history.position, &mut search))
    }
}
