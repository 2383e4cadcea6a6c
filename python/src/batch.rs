//! Many games that step together, on plain positions. Arrays cross to NumPy as bytes.

use nebuta::protocol::{Board, ErrorCode};
use nebuta::rules::{self, Game, Haneto, Hexachess, Move, Position};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::encoding::{Layout, Observed};
use crate::error::refusal_of;
use crate::state::State;
use crate::variant::Variant;

/// The engine takes no more in one game.
const MAX_ACTIONS: usize = 500_000;

/// What became of a game: one of these, or `DRAWN` plus the number of the side that won.
type Ending = u8;
const GOES_ON: Ending = 0;
const DRAWN: Ending = 1;

/// What the games share.
struct Hall<G: Game> {
    game: G,
    layout: Layout,
    starts: Vec<Position<G>>,
    quiet_limit: u32,
    repetitions: u32,
}

struct Table<G: Game> {
    start: usize,
    position: Position<G>,
    played: Vec<Move>,
    /// The key at the start of each turn since the last drop or capture.
    keys: Vec<u64>,
    /// The legal moves, with their numbers.
    legal: Vec<(u16, Move)>,
}

impl<G: Game> Table<G> {
    fn restart(&mut self, hall: &Hall<G>, dice: &mut fastrand::Rng) {
        self.start = dice.u32(..hall.starts.len() as u32) as usize;
        self.played.clear();
        self.keys.clear();
        self.arrive(hall, hall.starts[self.start]);
    }

    fn arrive(&mut self, hall: &Hall<G>, position: Position<G>) -> Ending {
        let Hall { game, layout, quiet_limit, repetitions, .. } = hall;
        self.position = position;
        // A local list keeps its length in a register.
        let mut legal = std::mem::take(&mut self.legal);
        legal.clear();
        game.for_each_move(
            &position,
            #[inline(always)]
            |next| legal.push((layout.number(game.action(next)), next)),
        );
        self.legal = legal;
        if let Some(side) = game.winner(&position) {
            return DRAWN + side.number() as Ending;
        }
        let is_drawn = !game.is_mid_turn(&position)
            && (*repetitions != 0 && self.count_occurrence() >= *repetitions
                || *quiet_limit != 0 && position.quiet_count() >= *quiet_limit);
        if is_drawn || self.played.len() >= MAX_ACTIONS { DRAWN } else { GOES_ON }
    }

    fn count_occurrence(&mut self) -> u32 {
        if self.position.quiet_count() == 0 {
            self.keys.clear();
        }
        self.keys.push(self.position.key());
        self.keys.iter().filter(|&&key| key == self.position.key()).count() as u32
    }

    fn find(&self, number: i64) -> Option<Move> {
        let number = u16::try_from(number).ok()?;
        self.legal.iter().find(|legal| legal.0 == number).map(|legal| legal.1)
    }
}

struct Games<G: Game> {
    hall: Hall<G>,
    tables: Vec<Table<G>>,
    dice: fastrand::Rng,
}

/// Hides which game is played, once for a whole step.
trait AnyGames: Send + Sync {
    fn reset(&mut self, seed: Option<u64>);
    /// Plays one action in each game from `first` on; or none, and gives the place of an illegal one.
    fn step(&mut self, first: usize, numbers: &[i64]) -> Result<Vec<Ending>, usize>;
    fn sample(&mut self, numbers: &mut [u8]);
    fn look(&self, observations: &mut [u8], masks: &mut [u8]);
    fn players(&self) -> Vec<u8>;
    fn history(&self, index: usize) -> Option<(usize, String)>;
}

impl<G: Observed> AnyGames for Games<G> {
    fn reset(&mut self, seed: Option<u64>) {
        seed.into_iter().for_each(|seed| self.dice.seed(seed));
        self.tables.iter_mut().for_each(|table| table.restart(&self.hall, &mut self.dice));
    }

    fn step(&mut self, first: usize, numbers: &[i64]) -> Result<Vec<Ending>, usize> {
        let found = self.tables.iter().skip(first).zip(numbers).enumerate();
        let moves: Vec<_> =
            found.map(|(place, (table, &number))| table.find(number).ok_or(place)).collect::<Result<_, _>>()?;
        let endings = self.tables.iter_mut().skip(first).zip(moves).map(|(table, legal)| {
            table.played.push(legal);
            let ending = table.arrive(&self.hall, self.hall.game.play_unchecked(&table.position, legal));
            if ending != GOES_ON {
                table.restart(&self.hall, &mut self.dice);
            }
            ending
        });
        Ok(endings.collect())
    }

    fn sample(&mut self, numbers: &mut [u8]) {
        for (table, number) in self.tables.iter().zip(numbers.as_chunks_mut().0) {
            *number = i64::from(table.legal[self.dice.u32(..table.legal.len() as u32) as usize].0).to_ne_bytes();
        }
    }

    fn look(&self, observations: &mut [u8], masks: &mut [u8]) {
        let Hall { game, layout, .. } = &self.hall;
        for (table, planes) in self.tables.iter().zip(observations.chunks_exact_mut(layout.observation_bytes())) {
            layout.observe(game, &table.position, table.position.player().index(), planes);
        }
        for (table, mask) in self.tables.iter().zip(masks.chunks_exact_mut(layout.action_count())) {
            table.legal.iter().for_each(|&(number, _)| mask[usize::from(number)] = 1);
        }
    }

    fn players(&self) -> Vec<u8> {
        self.tables.iter().map(|table| table.position.player().number() as u8).collect()
    }

    fn history(&self, index: usize) -> Option<(usize, String)> {
        let table = self.tables.get(index)?;
        let actions: rules::Turn = table.played.iter().map(|&played| self.hall.game.action(played)).collect();
        Some((table.start, actions.to_string()))
    }
}

fn games<G: Observed>(
    variant: &rules::Variant,
    starts: &[PyRef<'_, State>],
    count: usize,
) -> Option<Box<dyn AnyGames>> {
    let Board { quiet_limit, repetitions, .. } = Board::of(variant);
    let is_open = |start: &&PyRef<'_, State>| start.0.variant() == variant && start.0.outcome().is_none();
    let starts: Vec<_> = starts.iter().filter(is_open).filter_map(|start| start.0.position()).collect();
    let position = *starts.first()?;
    let hall = Hall { game: G::of(variant)?, layout: Layout::new(variant), starts, quiet_limit, repetitions };
    let mut tables = Vec::new();
    tables.try_reserve_exact(count).ok()?;
    tables.resize_with(count, || {
        let (start, played, keys, legal) = Default::default();
        Table { start, position, played, keys, legal }
    });
    Some(Box::new(Games { hall, tables, dice: fastrand::Rng::with_seed(0) }))
}

#[pyclass(module = "nebuta._native")]
pub struct Batch {
    games: Box<dyn AnyGames>,
    count: usize,
    layout: Layout,
}

#[pymethods]
impl Batch {
    #[classattr]
    const MAX_ACTIONS: usize = MAX_ACTIONS;

    /// `starts` are unfinished games of `variant`, one at least.
    #[new]
    fn new(variant: &Variant, starts: Vec<PyRef<'_, State>>, count: usize, seed: u64) -> PyResult<Self> {
        let games =
            games::<Haneto>(&variant.0, &starts, count).or_else(|| games::<Hexachess>(&variant.0, &starts, count));
        let mut games = games.ok_or_else(|| PyMemoryError::new_err(format!("{count} games cannot be set up")))?;
        games.reset(Some(seed));
        Ok(Self { games, count, layout: Layout::new(&variant.0) })
    }

    fn reset(&mut self, seed: Option<u64>) {
        self.games.reset(seed);
    }

    /// Plays `actions`, which are 64-bit numbers, in the games from `first` on. Gives a byte for each: 0 if
    /// it goes on, and else 1 plus the number of the side that won, if any.
    fn step(&mut self, first: usize, actions: &[u8]) -> PyResult<Vec<Ending>> {
        let numbers: Vec<_> = actions.as_chunks().0.iter().map(|&bytes| i64::from_ne_bytes(bytes)).collect();
        self.games.step(first, &numbers).map_err(|place| {
            refusal_of(
                ErrorCode::IllegalMove,
                format!("action {} is not legal in game {}", numbers[place], first + place),
            )
        })
    }

    fn sample<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        PyByteArray::new_with(py, self.count * size_of::<i64>(), |numbers| {
            self.games.sample(numbers);
            Ok(())
        })
    }

    /// All observations, then all masks. Two blocks that are freed together would go back to the system, and
    /// every step would pay for fresh pages.
    fn look<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        let observed = self.count * self.layout.observation_bytes();
        PyByteArray::new_with(py, observed + self.count * self.layout.action_count(), |bytes| {
            let (observations, masks) = bytes.split_at_mut(observed);
            self.games.look(observations, masks);
            Ok(())
        })
    }

    fn players(&self) -> Vec<u8> {
        self.games.players()
    }

    /// The place of a game's start in `starts`, and its actions since.
    fn history(&self, index: usize) -> Option<(usize, String)> {
        self.games.history(index)
    }
}
