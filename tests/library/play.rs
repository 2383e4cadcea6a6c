//! The engine in whole games.

use nebuta::engine::{Engine, Limits};
use nebuta::rules::{GameState, Variant, Variants};

/// The engine takes each side in turn.
pub fn wins_against_random_movers(variant: &Variant, games: usize) -> usize {
    let mut engine = Engine::default();
    let mut wins = |seed: usize| {
        let (mut random, side) = (fastrand::Rng::with_seed(seed as u64), seed % variant.sides());
        *engine.game_mut() = GameState::new(variant);
        while let Some(action) = random.choice(engine.game().legal_actions()) {
            if engine.game().side().index() == side {
                let best = engine.search(&Limits::with_nodes(1500)).unwrap();
                engine.game_mut().play_turn(&best.turn).unwrap();
            } else {
                engine.game_mut().play(&[action]).unwrap();
            }
        }
        engine.game().outcome().unwrap().winner.is_some_and(|winner| winner.index() == side)
    };
    (0..games).filter(|&seed| wins(seed)).count()
}

#[test]
fn it_beats_random_movers_in_every_variant_and_seat() {
    for variant in Variants::built_in().iter() {
        // With three teams, random movers stay away from the centre until about one game in twelve is drawn. More
        // games keep luck from deciding there.
        let (games, least) = if variant.name() == "haneto3" { (60, 50) } else { (12, 10) };
        let wins = wins_against_random_movers(variant, games);
        assert!(wins >= least, "{} won {wins} of {games}", variant.name());
    }
}

#[test]
fn the_same_limit_gives_the_same_search() {
    for variant in Variants::built_in().iter() {
        let mut engine = Engine::new(GameState::new(variant));
        engine.use_built_in_table(false);
        for limits in [Limits::with_depth(4), Limits::with_nodes(5000)] {
            engine.clear_memory();
            let first = engine.search(&limits);
            engine.clear_memory();
            assert_eq!(engine.search(&limits), first);
            assert!(first.unwrap().nodes <= limits.nodes.unwrap_or(u64::MAX));
        }
    }
}
