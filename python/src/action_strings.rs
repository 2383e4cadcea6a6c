//! Legal actions as Python strings. Making the strings and sorting them would cost far more than finding the moves.

use nebuta::rules::GameState;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString};

use crate::numbering::{MAX_LEGAL, Numbering};

/// Every action of every board.
struct ActionStrings {
    numbering: Numbering,
    /// In byte order.
    texts: Vec<Py<PyString>>,
    /// By number, the place in `texts`.
    places: Vec<i16>,
}

impl ActionStrings {
    fn new(py: Python<'_>) -> Self {
        let numbering = Numbering::of_every_board();
        let mut spelled: Vec<(_, usize)> = numbering.actions.iter().map(ToString::to_string).zip(0..).collect();
        spelled.sort_unstable();
        let mut places = vec![0; spelled.len()];
        (0..).zip(&spelled).for_each(|(place, &(_, number))| places[number] = place);
        Self { numbering, texts: spelled.iter().map(|(text, _)| PyString::new(py, text).unbind()).collect(), places }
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
    static STRINGS: PyOnceLock<ActionStrings> = PyOnceLock::new();
    let strings = STRINGS.get_or_init(py, || ActionStrings::new(py));
    let mut room = [0; MAX_LEGAL];
    let numbers = strings.numbering.legal(state, &mut room, |_| ());
    let places = numbers.iter().map(|&number| strings.places[usize::from(number)]).collect();
    PyList::new(py, sorted(places).into_iter().map(|place| &strings.texts[place as usize]))
}
