//! The base of `nebuta.Game`.

use std::cell::Cell;

use nebuta::protocol::{ErrorCode, SetUp, diagram, picture};
use nebuta::rules::{self, Action, ActionError, GameState, Turn};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::error::{refusal, refusal_of};
use crate::variant::Variant;

#[pyclass(subclass, module = "nebuta._native")]
pub struct State(pub GameState);

/// Whether it is over, or takes no more actions.
pub fn has_ended(game: &GameState) -> bool {
    game.outcome().is_some() || game.action_count() == GameState::MAX_ACTIONS
}

impl State {
    fn apply(&mut self, play: fn(&mut GameState, &[Action]) -> Result<(), ActionError>, text: &str) -> PyResult<()> {
        play(&mut self.0, &text.parse::<Turn>().map_err(refusal)?).map_err(refusal)
    }

    fn take_back(&mut self, undo: fn(&mut GameState, usize) -> bool, count: i64, unit: &str) -> PyResult<()> {
        let number = usize::try_from(count)
            .map_err(|_| refusal_of(ErrorCode::Syntax, format!("{count} is no number of {unit}s")))?;
        let too_few = || refusal_of(ErrorCode::NothingToUndo, format!("too few {unit}s were played to undo {count}"));
        undo(&mut self.0, number).then_some(()).ok_or_else(too_few)
    }
}

#[pymethods]
impl State {
    #[classattr]
    const _MAX_ACTIONS: usize = GameState::MAX_ACTIONS;

    #[new]
    fn new(original: &Self) -> Self {
        Self(original.0.clone())
    }

    #[staticmethod]
    fn _start(variant: &Variant, fen: Option<&str>) -> PyResult<Self> {
        let game = fen.map_or_else(|| Ok(GameState::new(&variant.0)), |fen| GameState::from_fen(&variant.0, fen));
        game.map(Self).map_err(refusal)
    }

    /// The FEN of the position on a suite's `line`, unless that is blank or a comment.
    #[staticmethod]
    fn _opening(variant: &Variant, line: &str) -> PyResult<Option<String>> {
        Ok(SetUp::opening(line, &variant.0).map_err(refusal)?.map(|game| game.fen()))
    }

    fn _has_ended(&self) -> bool {
        has_ended(&self.0)
    }

    /// As `act`, but a game that fills up takes what it can. Gives the actions that were played.
    fn _act_until_full(&mut self, actions: &str) -> PyResult<Vec<String>> {
        let (turn, before) = (actions.parse::<Turn>().map_err(refusal)?, self.0.action_count());
        let room = (GameState::MAX_ACTIONS - before).max(1);
        self.0.play_within_turn(&turn[..turn.len().min(room)]).map_err(refusal)?;
        let turn = self.0.last_turn().unwrap_or_default();
        Ok(turn[turn.len() + before - self.0.action_count()..].iter().map(Action::to_string).collect())
    }

    fn _diagram(&self) -> Vec<String> {
        diagram(&self.0)
    }

    #[getter]
    fn _variant(&self) -> Variant {
        Variant(self.0.variant().clone())
    }

    /// The FEN of the present position.
    #[getter]
    fn fen(&self) -> String {
        self.0.fen()
    }

    /// The FEN that the game began from.
    #[getter]
    fn first_fen(&self) -> String {
        self.0.first_fen()
    }

    /// The player to move, from 1.
    #[getter]
    fn player(&self) -> usize {
        self.0.player().number()
    }

    /// The side of the player to move, from 1.
    #[getter]
    fn side(&self) -> usize {
        self.0.side().number()
    }

    /// "none", "draw", or "p1win" to "p6win" with the number of a side.
    #[getter]
    fn result(&self) -> String {
        self.0.outcome().map_or_else(|| "none".into(), |outcome| outcome.to_string())
    }

    /// "none", "centre", "pips", "survivor", "repetition" or "quiet".
    #[getter]
    fn reason(&self) -> String {
        self.0.outcome().map_or_else(|| "none".into(), |outcome| outcome.reason.to_string())
    }

    /// The side that has won, from 1, or None.
    #[getter]
    fn winner(&self) -> Option<usize> {
        Some(self.0.outcome()?.winner?.number())
    }

    /// The turns since the first FEN. The last may be open.
    #[getter]
    fn turns(&self) -> Vec<String> {
        self.0.turns().iter().map(Turn::to_string).collect()
    }

    /// Whether the game has ended.
    fn is_over(&self) -> bool {
        self.0.outcome().is_some()
    }

    /// Whether a relocation is open.
    fn is_mid_turn(&self) -> bool {
        self.0.is_mid_turn()
    }

    /// For each occupied cell, the piece's team, from 1, and its letter.
    fn pieces(&self) -> std::collections::BTreeMap<String, (usize, char)> {
        let pieces = self.0.pieces().into_iter();
        pieces.map(|piece| (piece.cell.to_string(), (piece.team.number(), piece.kind.letter()))).collect()
    }

    /// A picture of the position, as an SVG document.
    fn svg(&self) -> String {
        picture(&self.0)
    }

    /// The single actions that are legal, in byte order; none once the game is over.
    fn legal_actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        crate::action_strings::legal_actions(py, &self.0)
    }

    /// The rest of the present turn in every way that leads to another position, the shortest first.
    ///
    /// A jump can have millions, so they are found as they are asked for. The game may go on meanwhile.
    fn legal_turns(&self) -> LegalTurns {
        LegalTurns(self.0.legal_turns())
    }

    /// Plays all of the actions, or none. They may span turns, and end in the middle of one.
    fn play(&mut self, actions: &str) -> PyResult<()> {
        self.apply(GameState::play, actions)
    }

    /// As `play`, but the actions must be exactly the rest of one turn.
    fn play_turn(&mut self, actions: &str) -> PyResult<()> {
        self.apply(GameState::play_turn, actions)
    }

    /// As `play`, but the actions may go no further than the end of the present turn.
    fn act(&mut self, actions: &str) -> PyResult<()> {
        self.apply(GameState::play_within_turn, actions)
    }

    /// Takes back turns. An open turn counts as one.
    #[pyo3(signature = (count = 1))]
    fn undo(&mut self, count: i64) -> PyResult<()> {
        self.take_back(GameState::undo_turns, count, "turn")
    }

    /// Takes back single actions.
    #[pyo3(signature = (count = 1))]
    fn undo_action(&mut self, count: i64) -> PyResult<()> {
        self.take_back(GameState::undo_actions, count, "action")
    }
}

#[pyclass(module = "nebuta._native")]
pub struct LegalTurns(rules::LegalTurns);

#[pymethods]
impl LegalTurns {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    /// A loop in C, such as that of `list`, would not look for Ctrl-C by itself.
    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<String>> {
        let (is_found, mut found, mut signal) = (Cell::new(false), None, Ok(()));
        let may_go_on = || {
            signal = py.check_signals();
            signal.is_ok() && !is_found.get()
        };
        self.0.give_while(may_go_on, |turn| {
            found = Some(turn.to_string());
            is_found.set(true);
        });
        signal.map(|()| found)
    }
}
