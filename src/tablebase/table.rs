//! Looks up positions in a file.

use std::fmt;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::file::{BLOCK, Blocks, Header};
use super::grid::Grid;
use super::index::Index;
use super::material::Material;
use super::{Allowance, DistanceSearch, Prober, TableError, Tally, Value};
use crate::rules::{
    Action, AnyHistory, DrawDetector, Endings, Game, GameState, Haneto, Misfit, MoveLine, Position, Rules, Variant,
};

/// A table of so many blocks is read, and so checked, when it is opened.
const MAX_CACHED_BLOCKS: u64 = (16 << 20) / BLOCK as u64;

/// The exact values of one variant's positions. Cloning is cheap.
///
/// A large file is read only where it is probed. Once a probe has met damage, the table answers no more.
#[derive(Clone)]
pub struct Table(Arc<Tablebase>);

/// The file is read and not mapped: a mapped file that is cut short ends the process.
struct Tablebase {
    header: Header,
    index: Index,
    file: File,
    blocks: Blocks,
    cached: Vec<[u8; BLOCK]>,
    is_damaged: AtomicBool,
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("variant", &self.variant().name()).finish_non_exhaustive()
    }
}

pub(super) fn solvable(variant: &Variant) -> Result<Haneto, TableError> {
    Haneto::of(variant).filter(|_| variant.players() == 2).ok_or_else(|| TableError::Unsolvable(variant.name().into()))
}

/// The positions that the present turn can lead to.
pub(super) fn ends<'a>(
    game: &'a Haneto,
    position: &Position<Haneto>,
) -> impl Iterator<Item = Position<Haneto>> + use<'a> {
    Endings::new(game, MoveLine::new(), *position).map(|(_, end)| end)
}

impl Table {
    /// Opens a file that a [`Solver`](super::Solver) has written.
    pub fn open(path: &Path) -> Result<Self, TableError> {
        Self::open_caching(path, MAX_CACHED_BLOCKS)
    }

    pub(super) fn open_caching(path: &Path, most_blocks: u64) -> Result<Self, TableError> {
        // Asked before opening, because opening a pipe waits for its writer.
        if !path.metadata()?.is_file() {
            return Err(TableError::NoTable);
        }
        let file = File::open(path)?;
        let ((header, blocks), length) = (Header::read(&file)?, file.metadata()?.len());
        let game = solvable(&header.variant).map_err(|_| TableError::Damaged)?;
        // Indexing a vast board would fill the memory before the file was found too short for it.
        let grid = Grid::new(game.definition());
        let is_vast =
            |material: &Material| material.placements(&grid, [0; 2]) > grid.symmetries().len() as f64 * length as f64;
        if Material::all(header.scope, game.definition(), &grid).iter().any(is_vast) {
            return Err(TableError::Damaged);
        }
        let index = Index::new(game, header.scope);
        let count = (index.entries * header.width() as u64).div_ceil(BLOCK as u64);
        let cached = blocks.read_all(&file, if count <= most_blocks { count } else { 0 }).collect::<Option<_>>();
        let cached = cached.filter(|_| length == blocks.offset(count)).ok_or(TableError::Damaged)?;
        Ok(Self(Arc::new(Tablebase { header, index, file, blocks, cached, is_damaged: false.into() })))
    }

    /// The variant that was solved. The table serves all that differ from it only in names, colours and draw rules.
    pub fn variant(&self) -> &Variant {
        &self.0.header.variant
    }

    /// The draws, then each other value that occurs, the shortest first.
    pub fn tallies(&self) -> &[Tally] {
        &self.0.header.tallies
    }

    /// Refuses a table that is not for `variant`, or that has met damage.
    pub fn check(&self, variant: &Variant) -> Result<(), TableError> {
        if let Some(misfit) = Misfit::between(self.variant(), variant) {
            return Err(TableError::OtherRules(misfit));
        }
        self.unless_damaged(())
    }

    /// The value of the present position for the player to move, under the game's draw rules. It is `None` if
    /// the table lacks the position, or if a short search cannot tell whether a draw comes before the win.
    pub fn value(&self, game: &GameState) -> Result<Option<Value>, TableError> {
        self.with_search(game, |rules, prober, position, search| match game.outcome() {
            Some(outcome) if outcome.winner.is_none() => Some(Value::Draw),
            _ if game.is_mid_turn() => search.best_value(|| ends(rules, position)),
            _ => {
                let plain = prober.under_draw_rules(rules, position, prober.probe(position)?);
                plain.or_else(|| search.best_value(|| ends(rules, position)))
            }
        })
    }

    /// The [`value`](Self::value) for the player to move of each legal action, with the best rest of its turn.
    /// An action whose value is not known is left out.
    pub fn action_values(&self, game: &GameState) -> Result<Vec<(Action, Value)>, TableError> {
        self.with_search(game, |rules, _, position, search| {
            let value_of = |legal| {
                let next = rules.play_unchecked(position, legal);
                let value = if rules.is_mid_turn(&next) {
                    search.best_value(|| ends(rules, &next))
                } else {
                    search.best_value(|| [next].into_iter())
                };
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
        self.unless_damaged(ask(&history.game, &prober, &history.position, &mut search))
    }

    pub(super) fn unless_damaged<T>(&self, answer: T) -> Result<T, TableError> {
        if self.0.is_damaged.load(Ordering::Relaxed) { Err(TableError::Damaged) } else { Ok(answer) }
    }

    pub(super) fn index(&self) -> &Index {
        &self.0.index
    }

    /// Reads the whole file, and gives `visit` each entry with its place among the tallies.
    pub(super) fn for_each_code(&self, mut visit: impl FnMut(u64, usize)) -> Result<(), TableError> {
        let Tablebase { header, index, file, blocks, .. } = &*self.0;
        let each = BLOCK / header.width();
        for (first, block) in (0..).step_by(each).zip(blocks.read_all(file, index.entries.div_ceil(each as u64))) {
            let block = block.ok_or(TableError::Damaged)?;
            (first..index.entries).zip(0..each).for_each(|(entry, place)| visit(entry, header.code(&block, place)));
        }
        Ok(())
    }

    pub(super) fn value_at(&self, entry: u64) -> Option<Value> {
        let Tablebase { header, file, blocks, cached, is_damaged, .. } = &*self.0;
        let each = (BLOCK / header.width()) as u64;
        let (number, code) = (entry / each, |block: &[u8; BLOCK]| header.code(block, (entry % each) as usize));
        let code = cached.get(number as usize).map(code).or_else(|| blocks.read(file, number).as_ref().map(code));
        let tally = code.and_then(|code| header.tallies.get(code));
        if tally.is_none() {
            is_damaged.store(true, Ordering::Relaxed);
        }
        self.unless_damaged(tally?.value).ok()
    }

    /// Of a position of the table's rules at the start of a turn, with the draw rules left out.
    pub(crate) fn probe(&self, position: &Position<Haneto>) -> Option<Value> {
        self.value_at(self.0.index.entry(position)?)
    }
}
