//! Random play that favours the actions which plain chance seldom picks.

use itertools::Itertools;
use nebuta::rules::{Action, Cell, GameState};

use super::generator::Generator;

pub fn play(game: &mut GameState, action: Action) -> Option<()> {
    game.play(&[action]).ok()
}

/// The cells that an action leaves and enters.
pub fn ends(action: Action) -> Option<(Cell, Cell)> {
    if let Action::Move { from, to } = action { Some((from, to)) } else { None }
}

pub fn lands_on(action: Action, cells: &[Cell]) -> bool {
    matches!(action, Action::Move { to, .. } | Action::Drop(to) if cells.contains(&to))
}

pub fn occupied(game: &GameState) -> Vec<Cell> {
    let mut cells = Vec::new();
    game.for_each_piece(|piece| cells.push(piece.cell));
    cells
}

/// A drop, or a move onto one of the `occupied` cells.
pub fn is_drop_or_capture(action: Action, occupied: &[Cell]) -> bool {
    matches!(action, Action::Drop(_)) || lands_on(action, occupied)
}

/// The cells that pieces have left in the open turn.
pub fn vacated(game: &GameState) -> Vec<Cell> {
    game.last_turn().unwrap_or_default().iter().filter_map(|&action| Some(ends(action)?.0)).collect()
}

impl Generator<'_> {
    /// Plays one of the legal actions that `fits`.
    pub fn play_one(&mut self, game: &mut GameState, fits: impl Fn(Action) -> bool) -> Option<()> {
        let actions = game.legal_actions().into_iter().filter(|&action| fits(action)).collect_vec();
        play(game, self.pick(&actions)?)
    }

    /// Plays an action, unless the game is over.
    pub fn play_any(&mut self, game: &mut GameState) -> Option<()> {
        let (centre, occupied, vacated) = (self.variant.centre(), occupied(game), vacated(game));
        let (taste, is_mid_turn) = (self.rng.u8(..4), game.is_mid_turn());
        let is_favoured = |action| match (is_mid_turn, taste) {
            (true, 0) => action == Action::Done,
            (true, 1) => lands_on(action, &vacated),
            (false, 0) => is_drop_or_capture(action, &occupied),
            (false, 1) => ends(action).is_some_and(|(from, to)| from.distance(to) > 1),
            (_, 2) => lands_on(action, centre),
            _ => true,
        };
        self.play_one(game, is_favoured).or_else(|| self.play_one(game, |_| true))
    }

    pub fn finish_turn(&mut self, game: &mut GameState) {
        while game.is_mid_turn() && self.play_any(game).is_some() {}
    }

    /// Plays `count` whole turns, or to the end of the game.
    pub fn play_turns(&mut self, game: &mut GameState, count: usize) {
        for _ in 0..count {
            self.play_any(game);
            self.finish_turn(game);
        }
    }
}
