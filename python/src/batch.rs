//! Lists of games as arrays. The package sees to it that games are of the encoder's variant, and places in range.

use fearless_simd::{Level, dispatch};
use nebuta::protocol::ErrorCode;
use nebuta::rules::GameState;
use numpy::ndarray::{Array, Dimension, IntoDimension};
use numpy::{IntoPyArray, PyArray, PyArray1, PyArray4, PyReadonlyArray1};
use pyo3::exceptions::PyMemoryError;
use pyo3::intern;
use pyo3::prelude::*;

use crate::error::refusal_of;
use crate::masks::{Legal, Masks};
use crate::numbering::MAX_LEGAL;
use crate::planes::Planes;
use crate::state::{State, has_ended};
use crate::variant::Variant;

/// An array with a row for each game, which `write` gets full of zeros.
fn array<'py, D: Dimension>(
    py: Python<'py>,
    shape: impl IntoDimension<Dim = D>,
    games: &[GameState],
    mut write: impl FnMut(&GameState, &mut [u8]),
) -> PyResult<Bound<'py, PyArray<u8, D>>> {
    let (shape, mut entries) = (shape.into_dimension(), Vec::new());
    let too_large = || PyMemoryError::new_err(format!("there is no room for an array of {} games", games.len()));
    entries.try_reserve_exact(shape.size()).map_err(|_| too_large())?;
    for game in games {
        // Row by row, the zeros are still in the cache when they are written over.
        let start = entries.len();
        entries.resize(start + shape.slice()[1..].iter().product::<usize>(), 0);
        write(game, &mut entries[start..]);
    }
    Ok(Array::from_shape_vec(shape, entries).map_err(|_| too_large())?.into_pyarray(py))
}

#[pyclass(frozen, module = "nebuta._native")]
pub struct Encoder {
    masks: Masks,
    planes: Planes,
    level: Level,
}

#[pymethods]
impl Encoder {
    #[new]
    fn new(variant: &Variant) -> Self {
        Self { masks: Masks::new(&variant.0), planes: Planes::new(&variant.0), level: Level::new() }
    }

    #[getter]
    fn actions(&self) -> Vec<String> {
        self.masks.numbering.actions.iter().map(ToString::to_string).collect()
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
    /// Those of the last masks. Empty once a game has changed.
    legal: Legal,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(encoder: Py<Encoder>, games: Vec<PyRef<'_, State>>) -> Self {
        Self { encoder, games: games.iter().map(|game| game.0.clone()).collect(), legal: Legal::default() }
    }

    fn game(&self, place: usize) -> State {
        State(self.games[place].clone())
    }

    /// Exchanges a game for another. A copy would have to copy the history as soon as it moved.
    fn swap(&mut self, place: usize, other: &mut State) {
        self.legal.clear();
        std::mem::swap(&mut self.games[place], &mut other.0);
    }

    /// As the player `viewer`, from 0, sees them; or else each game's mover.
    #[pyo3(signature = (viewer = None))]
    fn observations<'py>(&self, py: Python<'py>, viewer: Option<usize>) -> PyResult<Bound<'py, PyArray4<u8>>> {
        let Encoder { planes, level, .. } = self.encoder.get();
        let shape = [self.games.len(), planes.legend.len(), planes.width, planes.width];
        array(py, shape, &self.games, |game, row| dispatch!(*level, simd => planes.write(simd, game, viewer, row)))
    }

    fn masks<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (Encoder { masks, level, .. }, mut room) = (self.encoder.get(), [0; MAX_LEGAL]);
        self.legal.clear();
        let bytes = array(
            py,
            [self.games.len(), masks.numbering.actions.len()],
            &self.games,
            |game, mask| dispatch!(*level, simd => masks.write(simd, game, mask, &mut self.legal, &mut room)),
        )?;
        bytes.call_method1(intern!(py, "view"), (numpy::dtype::<bool>(py),))
    }

    fn players<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        PyArray1::from_iter(py, self.games.iter().map(|game| game.player().number() as i64))
    }

    /// A legal action for each game.
    fn sample<'py>(&mut self, py: Python<'py>, seed: u64) -> PyResult<Bound<'py, PyArray1<i64>>> {
        if self.legal.is_empty() {
            self.masks(py)?;
        }
        let choices = self.encoder.get().masks.sample(&self.legal, fastrand::Rng::with_seed(seed));
        Ok(PyArray1::from_iter(py, choices.map(i64::from)))
    }

    /// Plays one action in each game, or none at all.
    fn play(&mut self, numbers: PyReadonlyArray1<'_, i64>) -> PyResult<()> {
        self.legal.clear();
        for (place, &number) in (0..self.games.len()).zip(numbers.as_array()) {
            let action =
                usize::try_from(number).ok().and_then(|index| self.encoder.get().masks.numbering.actions.get(index));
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
