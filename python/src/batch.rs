//! Lists of games as arrays. The games are of the encoder's variant: the package sees to that.

use nebuta::protocol::ErrorCode;
use nebuta::rules::GameState;
use numpy::ndarray::{Array, Dimension, IntoDimension};
use numpy::{Element, IntoPyArray, PyArray, PyArray1, PyArray2, PyArray4, PyReadonlyArray1};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::error::refusal_of;
use crate::numbering::{MAX_LEGAL, Numbering};
use crate::planes::Planes;
use crate::state::State;
use crate::variant::Variant;

type Games<'py> = Vec<PyRef<'py, State>>;

/// An array with a row for each game, which `write` gets full of zeros.
fn array<'py, T: Element + Copy + Default, D: Dimension>(
    py: Python<'py>,
    shape: impl IntoDimension<Dim = D>,
    games: &Games<'py>,
    mut write: impl FnMut(&GameState, &mut [T]),
) -> PyResult<Bound<'py, PyArray<T, D>>> {
    let (shape, mut entries) = (shape.into_dimension(), Vec::new());
    let too_large = || PyMemoryError::new_err(format!("there is no room for an array of {} games", games.len()));
    entries.try_reserve_exact(shape.size()).map_err(|_| too_large())?;
    for game in games {
        // Row by row, the zeros are still in the cache when they are written over.
        let start = entries.len();
        entries.resize(start + shape.slice()[1..].iter().product::<usize>(), T::default());
        write(&game.0, &mut entries[start..]);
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

    /// As the player `viewer`, from 0, sees them; or else each game's mover.
    #[pyo3(signature = (games, viewer = None))]
    fn observations<'py>(
        &self,
        py: Python<'py>,
        games: Games<'py>,
        viewer: Option<usize>,
    ) -> PyResult<Bound<'py, PyArray4<u8>>> {
        let shape = [games.len(), self.planes.legend.len(), self.planes.width, self.planes.width];
        array(py, shape, &games, |game, planes| self.planes.write(game, viewer, planes))
    }

    fn masks<'py>(&self, py: Python<'py>, games: Games<'py>) -> PyResult<(Bound<'py, PyArray2<bool>>, Legal)> {
        let mut legal = Legal { numbers: Vec::with_capacity(64 * games.len()), ends: Vec::with_capacity(games.len()) };
        let mut room = [0; MAX_LEGAL];
        let masks = array(py, [games.len(), self.numbering.actions.len()], &games, |game, mask| {
            let numbers = self.numbering.legal(game, &mut room);
            numbers.iter().for_each(|&number| mask[usize::from(number)] = true);
            legal.numbers.extend_from_slice(numbers);
            legal.ends.push(legal.numbers.len());
        })?;
        Ok((masks, legal))
    }

    #[staticmethod]
    fn players<'py>(py: Python<'py>, games: Games<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        array(py, games.len(), &games, |game, player| player[0] = game.player().number() as i64)
    }

    /// Plays one action in each game, or none at all. Gives the places of the games that have ended.
    fn play(&self, mut games: Vec<PyRefMut<'_, State>>, numbers: PyReadonlyArray1<'_, i64>) -> PyResult<Vec<usize>> {
        let mut ended = Vec::new();
        for (place, &number) in (0..games.len()).zip(numbers.as_array()) {
            let action = usize::try_from(number).ok().and_then(|number| self.numbering.actions.get(number));
            if action.is_none_or(|action| games[place].0.play(std::slice::from_ref(action)).is_err()) {
                games[..place].iter_mut().for_each(|game| _ = game.0.undo_actions(1));
                return Err(refusal_of(
                    ErrorCode::IllegalMove,
                    format!("action {number} is not legal in game {place}"),
                ));
            }
            ended.extend(games[place]._has_ended().then_some(place));
        }
        Ok(ended)
    }
}

/// The numbers behind some masks, which would take long to find in them.
#[pyclass(frozen, module = "nebuta._native")]
pub struct Legal {
    numbers: Vec<u16>,
    /// Where each game's end.
    ends: Vec<usize>,
}

#[pymethods]
impl Legal {
    /// One for each game.
    fn sample<'py>(&self, py: Python<'py>, seed: u64) -> Bound<'py, PyArray1<i64>> {
        let (mut dice, mut start) = (fastrand::Rng::with_seed(seed), 0);
        let choices = self.ends.iter().map(|&end| dice.choice(&self.numbers[std::mem::replace(&mut start, end)..end]));
        PyArray1::from_iter(py, choices.map(|choice| choice.map_or(0, |&number| number.into())))
    }
}
