//! The skill levels against a bot that takes what it can and looks no further.

use nebuta::engine::{Engine, Limits};
use nebuta::rules::{GameState, Side, Turn};

const GAMES: u64 = 30;

/// Its pips, or its lead on the centre.
fn gain(game: &GameState, side: Side) -> i64 {
    let variant = game.variant();
    let on_centre = game.pieces().into_iter().filter(|piece| variant.centre().contains(&piece.cell));
    let lead = on_centre.map(|piece| if variant.side_of(variant.player_of(piece.team)) == side { 1 } else { -1 });
    lead.sum::<i64>() + game.pips().get(side.index()).map_or(0, |&pips| pips.into())
}

fn greedy_turn(game: &mut GameState, rng: &mut fastrand::Rng) -> Turn {
    let (side, turns) = (game.side(), game.legal_turns().take(300).collect::<Vec<_>>());
    game.winning_turn().unwrap_or_else(|| {
        let merit = |turn: &Turn| {
            game.play_turn(turn).unwrap();
            let gain = gain(game, side);
            assert!(game.undo_turns(1));
            (gain, rng.u32(..))
        };
        turns.into_iter().max_by_key(merit).unwrap()
    })
}

/// The games that `level` wins, and those that it loses.
fn against_greed(variant: &str, level: u8) -> [u64; 2] {
    let (mut results, mut rng) = ([0; 2], fastrand::Rng::with_seed(1));
    for number in 0..GAMES {
        let (mut engine, side) = (Engine::new(GameState::new(&crate::variant(variant))), number as usize % 2);
        (engine.options_mut().skill_level, engine.options_mut().seed) = (level, number);
        while engine.game().outcome().is_none() {
            let turn = if engine.game().side().index() == side {
                engine.search(&Limits::with_nodes(2000)).unwrap().turn
            } else {
                greedy_turn(engine.game_mut(), &mut rng)
            };
            engine.game_mut().play_turn(&turn).unwrap();
        }
        if let Some(winner) = engine.game().outcome().unwrap().winner {
            results[usize::from(winner.index() != side)] += 1;
        }
    }
    println!("{variant}, level {level}: won {} and lost {} of {GAMES}", results[0], results[1]);
    results
}

#[test]
fn the_lowest_level_loses_most_games_to_greed_and_a_middle_one_wins_most() {
    for variant in ["hexachess", "haneto3v3"] {
        let ([_, lost], [won, _]) = (against_greed(variant, 0), against_greed(variant, 10));
        assert!(2 * lost > GAMES && 2 * won > GAMES, "{variant}");
    }
}
