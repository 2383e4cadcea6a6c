//! Seeded games for unit tests.

use once_cell::sync::Lazy;

use super::{GameState, History, Move, Rules, Turn, Variants};

/// The built-in variants, and odd ones that stretch every assumption.
pub(crate) static VARIANTS: Lazy<Variants> = Lazy::new(|| {
    let mut variants = Variants::built_in().clone();
    variants.load("odd.toml", include_str!("../../tests/data/odd_variants.toml")).unwrap();
    variants.load("moves.toml", include_str!("../../tests/data/odd_moves.toml")).unwrap();
    variants
});

pub(crate) fn state(variant: &str, fen: &str, actions: &str) -> GameState {
    let variant = VARIANTS.get(variant).unwrap();
    let mut state = if fen.is_empty() { GameState::new(variant) } else { GameState::from_fen(variant, fen).unwrap() };
    state.play(&actions.parse::<Turn>().unwrap()).unwrap();
    state
}

/// What `look` makes of the game after `moves`, which are then taken back.
pub(crate) fn after<G: Rules, T>(
    history: &mut History<G>,
    moves: &[Move],
    look: impl FnOnce(&mut History<G>) -> T,
) -> T {
    let length = history.len();
    moves.iter().for_each(|&legal| history.push(legal));
    let seen = look(history);
    history.truncate(length);
    seen
}

/// Calls `visit` at the start and after every action of `games` random games in each variant.
pub(crate) fn for_random_states(games: u64, longest: usize, mut visit: impl FnMut(&GameState)) {
    for variant in VARIANTS.iter() {
        for seed in 0..games {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut state = GameState::new(variant);
            visit(&state);
            for _ in 0..longest {
                let Some(action) = random.choice(state.legal_actions()) else { break };
                state.play(&[action]).unwrap();
                visit(&state);
            }
        }
    }
}
