//! Positions that put an engine to a test, in any variant.

use itertools::Itertools;
use nebuta::rules::{Action, GameState, Variant};

use crate::arena::check::cases::cramped_positions;
use crate::arena::rng::Rng;

/// A kind of first action.
type ActionKind = fn(&GameState, Action) -> bool;

pub fn after(game: &GameState, action: Action) -> Option<GameState> {
    let mut next = game.clone();
    next.play(&[action]).ok().map(|()| next)
}

pub fn is_jump(game: &GameState, action: Action) -> bool {
    after(game, action).is_some_and(|next| next.is_mid_turn())
}

pub fn of_kind(game: &GameState, kind: ActionKind) -> Vec<Action> {
    game.legal_actions().into_iter().filter(|&action| kind(game, action)).collect()
}

/// Up to `turns` steps and captures, after which the game goes on.
pub fn plain_game(variant: &Variant, turns: usize) -> GameState {
    let is_plain: ActionKind = |game, action| {
        matches!(action, Action::Move { .. })
            && after(game, action).is_some_and(|next| !next.is_mid_turn() && next.outcome().is_none())
    };
    let mut rng = Rng(turns as u64);
    let next = |game: &GameState| after(game, rng.pick(&of_kind(game, is_plain))?);
    std::iter::successors(Some(GameState::new(variant)), next)
        .take(turns + 1)
        .last()
        .unwrap_or_else(|| GameState::new(variant))
}

pub struct Positions<'a> {
    pub variant: &'a Variant,
    cramped: Vec<GameState>,
}

impl<'a> Positions<'a> {
    pub fn new(variant: &'a Variant) -> Self {
        Self { variant, cramped: cramped_positions(variant) }
    }

    /// One that has an action of `kind`, and as few others as can be found: if the variant allows it, none.
    pub fn forcing(&self, kind: ActionKind) -> Option<&GameState> {
        let has_kind = self.cramped.iter().filter(|game| !of_kind(game, kind).is_empty());
        has_kind.min_by_key(|game| game.legal_actions().len() - of_kind(game, kind).len())
    }

    /// That position, and where a few turns lead that begin with such an action.
    pub fn before_and_after(&self, kind: ActionKind) -> Vec<GameState> {
        let (Some(game), mut rng) = (self.forcing(kind), Rng(0)) else { return Vec::new() };
        let mut play = |ends_at_once: bool| {
            let mut next = after(game, rng.pick(&of_kind(game, kind))?)?;
            if next.is_mid_turn() {
                if ends_at_once { next = after(&next, Action::Done)? } else { drop(rng.play_turn(&mut next)?) }
            }
            Some(next).filter(|next| next.outcome().is_none())
        };
        let later = [true, false, false].map(&mut play);
        [game.clone()].into_iter().chain(later.into_iter().flatten()).unique_by(GameState::turns).collect()
    }
}
