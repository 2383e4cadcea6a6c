//! Legal actions as Python strings. Making the strings and sorting them would cost far more than finding the moves.

use nebuta::rules::{Action, Cell, Game, GameState, Haneto, Hexachess};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString};

use crate::encoding::{STRIDE, key};

const KEYS: usize = STRIDE as usize * STRIDE as usize;
const ACTIONS: usize = KEYS * KEYS + 2;

/// Every action of every board.
struct Spellings {
    /// In byte order.
    texts: Vec<Py<PyString>>,
    /// By `code`, the place in `texts`.
    places: Vec<i16>,
}

#[inline(always)]
fn code(action: Action) -> usize {
    match action {
        Action::Move { from, to } => key(from) * KEYS + key(to),
        Action::Drop(cell) => key(cell) * KEYS + key(cell),
        Action::Done => KEYS * KEYS,
        _ => KEYS * KEYS + 1,
    }
}

impl Spellings {
    fn new(py: Python<'_>) -> Self {
        let cells = || (0..STRIDE).flat_map(|rank| (0..STRIDE).filter_map(move |file| Cell::new(file, rank)));
        let between = |from, to| if from == to { Action::Drop(to) } else { Action::Move { from, to } };
        let actions = cells().flat_map(|from| cells().map(move |to| between(from, to)));
        let mut spelled: Vec<_> =
            actions.chain([Action::Done, Action::Pass]).map(|action| (action.to_string(), code(action))).collect();
        spelled.sort_unstable();
        let mut places = vec![0; ACTIONS];
        (0..).zip(&spelled).for_each(|(place, &(_, code))| places[code] = place);
        Self { texts: spelled.iter().map(|(text, _)| PyString::new(py, text).unbind()).collect(), places }
    }

    /// The places of the moves, if the game is one of `G`.
    fn places_in<G: Game>(&self, state: &GameState) -> Option<Vec<i16>> {
        let (position, game) = (state.position()?, G::of(state.variant())?);
        let mut places = Vec::with_capacity(128);
        game.for_each_move(
            &position,
            #[inline(always)]
            |legal| places.push(self.places[code(game.action(legal))]),
        );
        Some(places)
    }
}

/// Sorts numbers that all differ. Counting has no branch to mispredict, and so beats a sort at these lengths.
fn sorted(mut numbers: Vec<i16>) -> Vec<i16> {
    let (length, mut sorted) = (numbers.len(), numbers.clone());
    numbers.resize(length.next_multiple_of(16), i16::MAX);
    for &number in &numbers[..length] {
        let smaller: u16 = numbers.iter().map(|&other| u16::from(other < number)).sum();
        sorted[usize::from(smaller)] = number;
    }
    sorted
}

pub fn legal_actions<'py>(py: Python<'py>, state: &GameState) -> PyResult<Bound<'py, PyList>> {
    static SPELLINGS: PyOnceLock<Spellings> = PyOnceLock::new();
    let spellings = SPELLINGS.get_or_init(py, || Spellings::new(py));
    let places = spellings.places_in::<Haneto>(state).or_else(|| spellings.places_in::<Hexachess>(state));
    let places = sorted(places.filter(|_| state.outcome().is_none()).unwrap_or_default());
    PyList::new(py, places.into_iter().map(|place| &spellings.texts[place as usize]))
}
