//! Positions that put an engine to a test, found in any variant by seeded search.

use itertools::Itertools;
use nebuta::rules::{Action, Cell, GameState, Variant};

use crate::arena::rng::Rng;

const TRIES: usize = 30_000;

/// A kind of first action.
pub type ActionKind = fn(&GameState, Action) -> bool;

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

/// A piece's team and letter, and its cell unless it is off the board.
type Placing = (usize, char, Option<Cell>);

/// A position that has an action of `kind`, and as few others as can be found: if the variant allows it, none.
pub fn needing(variant: &Variant, kind: ActionKind) -> Option<GameState> {
    let start = GameState::new(variant);
    let first_fen = start.fen();
    let (teams, counts) = first_fen.split_once(' ').map(|(pieces, rest)| (pieces.split('/').count(), rest))?;
    let on_board = start.pieces().into_iter().map(|piece| (piece.team.index(), piece.kind.letter(), Some(piece.cell)));
    let in_hand = start.in_hand().into_iter().map(|team| (team.index(), 'C', None));
    let mut pieces: Vec<Placing> = on_board.chain(in_hand).collect();
    let game_with = |pieces: &[Placing]| {
        let listed = |team| {
            let own = pieces.iter().filter(|piece| piece.0 == team);
            own.filter_map(|&(_, letter, cell)| Some(format!("{letter}{}", cell?))).join(",")
        };
        GameState::from_fen(variant, &format!("{} {counts}", (0..teams).map(listed).join("/"))).ok()
    };

    let places = variant.cells().iter().copied().map(Some).chain([None; 4]).collect_vec();
    let (indices, mut rng) = ((0..pieces.len()).collect_vec(), Rng(0));
    let (mut others_now, mut best): (usize, Option<(usize, GameState)>) = (usize::MAX, None);
    for attempt in 0..TRIES {
        let (mut trial, moved, place) = (pieces.clone(), rng.pick(&indices)?, rng.pick(&places)?);
        if let Some(other) = trial.iter_mut().find(|other| place.is_some() && other.2 == place) {
            other.2 = pieces[moved].2;
        }
        trial[moved].2 = place;
        let Some(game) = game_with(&trial).filter(|game| game.outcome().is_none()) else { continue };
        let wanted = of_kind(&game, kind).len();
        let others = game.legal_actions().len() - wanted;
        // Now and then a step back leads out of a dead end.
        if others <= others_now.saturating_add(usize::from(attempt % 64 == 0)) {
            (pieces, others_now) = (trial, others);
        }
        if wanted > 0 && best.as_ref().is_none_or(|&(fewest, _)| others < fewest) {
            best = Some((others, game));
            if others == 0 {
                break;
            }
        }
    }
    best.map(|(_, game)| game)
}

/// `game`, and where a few turns lead that begin with an action of `kind`.
pub fn before_and_after(game: GameState, kind: ActionKind) -> Vec<GameState> {
    let mut rng = Rng(0);
    let mut play = |ends_at_once: bool| {
        let mut next = after(&game, rng.pick(&of_kind(&game, kind))?)?;
        if next.is_mid_turn() {
            if ends_at_once { next = after(&next, Action::Done)? } else { drop(rng.play_turn(&mut next)?) }
        }
        Some(next).filter(|next| next.outcome().is_none())
    };
    let later = [true, false, false].map(&mut play);
    [game].into_iter().chain(later.into_iter().flatten()).unique_by(GameState::turns).collect()
}
