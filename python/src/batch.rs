//! Lists of games as arrays. The package sees to it that games are of the encoder's variant, and places in range.

use nebuta::protocol::ErrorCode;
use nebuta::rules::GameState;
use numpy::ndarray::{Array, Dimension, IntoDimension};
use numpy::{Element, IntoPyArray, PyArray, PyArray1, PyArray2, PyArray4, PyReadonlyArray1};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::error::refusal_of;
use crate::numbering::{MAX_LEGAL, Numbering};
use crate::planes::Planes;
use crate::state::{State, has_ended};
use crate::variant::Variant;

/// An array with a row for each game, which `write` gets full of zeros.
fn array<'py, T: Element + Copy + Default, D: Dimension>(
    py: Python<'py>,
    shape: impl IntoDimension<Dim = D>,
    games: &[GameState],
    mut write: impl FnMut(&GameState, &mut [T]),
) -> PyResult<Bound<'py, PyArray<T, D>>> {
    let (shape, mut entries) = (shape.into_dimension(), Vec::new());
    let too_large = || PyMemoryError::new_err(format!("there is no room for an array of {} games", games.len()));
    entries.try_reserve_exact(shape.size()).map_err(|_| too_large())?;
    for game in games {
        // Row by row, the zeros are still in the cache when they are written over.
        let start = entries.len();
        entries.resize(start + shape.slice()[1..].iter().product::<usize>(), T::default());
        write(game, &mut entries[start..]);
    }
    Ok(Array::from_shape_vec(shape, entries).map_err(|_| too_large())?.into_pyarray(py))
}

#[pyclass(frozen, module = "nebuta._native")]
pub struct Encoder {
    numbering: Numbering,
    planes: Planes,
}

#[pymethods]
impl Encoder {
    #[new]
    fn new(variant: &Variant) -> Self {
        Self { numbering: Numbering::new(variant.0.cells()), planes: Planes::new(&variant.0) }
    }

    #[getter]
    fn actions(&self) -> Vec<String> {
        self.numbering.actions.iter().map(ToString::to_string).collect()
    }

    #[getter]
    fn width(&self) -> usize {
        self.planes.width
    }

    #[getter]
    fn legend(&self) -> Vec<(String, u8)> {
        self.planes.legend.clone()
    }
}

#[pyclass(module = "nebuta._native")]
pub struct Batch {
    encoder: Py<Encoder>,
    games: Vec<GameState>,
    /// The numbers behind the last masks, which would take long to find in them.
    legal: Vec<u16>,
    /// Where each game's end in `legal`. Empty once a game has changed.
    ends: Vec<usize>,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(encoder: Py<Encoder>, games: Vec<PyRef<'_, State>>) -> Self {
        Self { encoder, games: games.iter().map(|game| game.0.clone()).collect(), legal: Vec::new(), ends: Vec::new() }
    }

    fn game(&self, place: usize) -> State {
        State(self.games[place].clone())
    }

    /// Exchanges a game for another. A copy would have to copy the history as soon as it moved.
    fn swap(&mut self, place: usize, other: &mut State) {
        self.ends.clear();
        std::mem::swap(&mut self.games[place], &mut other.0);
    }

    /// As the player `viewer`, from 0, sees them; or else each game's mover.
    #[pyo3(signature = (viewer = None))]
    fn observations<'py>(&self, py: Python<'py>, viewer: Option<usize>) -> PyResult<Bound<'py, PyArray4<u8>>> {
        let planes = &self.encoder.get().planes;
        let shape = [self.games.len(), planes.legend.len(), planes.width, planes.width];
        array(py, shape, &self.games, |game, row| planes.write(game, viewer, row))
    }

    fn masks<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        let (numbering, mut room) = (&self.encoder.get().numbering, [0; MAX_LEGAL]);
        self.legal.clear();
        self.ends.clear();
        array(py, [self.games.len(), numbering.actions.len()], &self.games, |game, mask| {
            self.legal.extend_from_slice(numbering.legal(game, &mut room, |number| mask[usize::from(number)] = true));
            self.ends.push(self.legal.len());
        })
    }

    fn players<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        PyArray1::from_iter(py, self.games.iter().map(|game| game.player().number() as i64))
    }

    /// A legal action for each game.
    fn sample<'py>(&mut self, py: Python<'py>, seed: u64) -> PyResult<Bound<'py, PyArray1<i64>>> {
        if self.ends.is_empty() {
            self.masks(py)?;
        }
        let (mut rng, mut start) = (fastrand::Rng::with_seed(seed), 0);
        let choices = self.ends.iter().map(|&end| rng.choice(&self.legal[std::mem::replace(&mut start, end)..end]));
        Ok(PyArray1::from_iter(py, choices.map(|choice| choice.map_or(0, |&number| number.into()))))
    }

    /// Plays one action in each game, or none at all.
    fn play(&mut self, numbers: PyReadonlyArray1<'_, i64>) -> PyResult<()> {
        self.ends.clear();
        for (place, &number) in (0..self.games.len()).zip(numbers.as_array()) {
            let action = usize::try_from(number).ok().and_then(|index| self.encoder.get().numbering.actions.get(index));
            if action.is_none_or(|action| self.games[place].play(std::slice::from_ref(action)).is_err()) {
                self.games[..place].iter_mut().for_each(|game| _ = game.undo_actions(1));
                let cause = format!("action {number} is not legal in game {place}");
                return Err(refusal_of(ErrorCode::IllegalMove, cause));
            }
        }
        Ok(())
    }

    /// The places of the games that have ended.
    fn ended(&self) -> Vec<usize> {
        (0..self.games.len()).filter(|&place| has_ended(&self.games[place])).collect()
    }
}
