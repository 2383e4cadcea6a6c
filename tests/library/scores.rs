//! Scores and chances mean the same to every caller.

use nebuta::engine::{Engine, Limits, Score, Weights};
use nebuta::rules::{GameState, Side, Variants};

use crate::{game_at, variant};

fn cp(score: Score) -> i32 {
    let Score::Cp(cp) = score else { panic!("{score}") };
    cp
}

#[test]
fn an_eliminated_side_has_no_chance_in_a_search_an_evaluation_or_a_review() {
    for (weights, skill_level) in [(Weights::default(), 20), (Weights::general(), 20), (Weights::default(), 4)] {
        let mut engine = Engine::new(game_at("hexachess3", "Pa1,Na2/-/Rk11,Rk10,Pj9 1 5,20,5"));
        engine.set_weights(weights);
        (engine.options_mut().skill_level, engine.options_mut().multi_pv) = (skill_level, 3);
        let scores = engine.evaluate();
        assert!(scores[1] < 0 && scores[1] <= scores[0].min(scores[2]), "{scores:?}");
        for _ in 0..4 {
            let no_chance = |info: nebuta::engine::Info| assert_eq!(info.chances.wins()[1], 0, "{info:?}");
            let best = engine.search_with(&Limits::with_nodes(5000), no_chance).unwrap();
            engine.game_mut().play_turn(&best.turn).unwrap();
        }
        let review = engine.review(&Limits::with_nodes(1000));
        assert_eq!(review.turns.iter().map(|turn| turn.chances.wins()[1]).collect::<Vec<_>>(), [0; 4]);
    }
}

#[test]
fn the_turn_that_eliminates_a_side_leaves_it_no_chance() {
    let mut limits = Limits::with_depth(1);
    limits.search_moves = vec!["a1b2".parse().unwrap()];
    let best = Engine::new(game_at("hexachess3", "Pa1,Na2/Pb2/Rk10,Pj9 1 5,20,5")).search(&limits).unwrap();
    assert_eq!(best.chances.wins()[1], 0);
}

#[test]
fn where_a_side_lacks_the_pieces_it_has_no_chance_and_where_all_do_the_draw_is_certain() {
    for (keys, contenders) in [
        ("base = 'haneto'\nseats_in_use = [1, 4]", &[false, false][..]),
        ("base = 'haneto3'\ncentre_to_win = 4", &[false, false, false]),
        ("base = 'haneto'\nseats_in_use = [1, 2, 4]", &[true, false]),
        ("base = 'haneto4'\nplayers = 3\ncentre_to_win = 4", &[true, false, false]),
    ] {
        let mut variants = Variants::built_in().clone();
        variants.load("own.toml", &format!("[own]\n{keys}")).unwrap();
        let mut engine = Engine::new(GameState::new(variants.get("own").unwrap()));
        for _ in 0..3 {
            let (best, side) = (engine.search(&Limits::with_nodes(3000)).unwrap(), engine.game().side());
            assert_eq!(best.chances.wins().iter().map(|&win| win > 0).collect::<Vec<_>>(), contenders, "{keys}");
            for score in [cp(best.score), engine.evaluate()[side.index()]] {
                let expected = contenders[side.index()].cmp(&(contenders[0] && side != Side::from_index(0).unwrap()));
                assert_eq!(score.cmp(&0), expected, "{keys}");
            }
            engine.game_mut().play_turn(&best.turn).unwrap();
        }
    }
}

#[test]
fn where_careful_players_draw_every_side_scores_about_nothing() {
    for name in ["haneto", "haneto3", "haneto4", "haneto5", "haneto6"] {
        let (mut engine, mut near_zero) = (Engine::new(GameState::new(&variant(name))), 0);
        engine.use_built_in_table(false);
        for _ in 0..60 {
            let best = engine.search(&Limits::with_nodes(1500)).unwrap();
            near_zero += u32::from(cp(best.score).abs() <= 10 && engine.evaluate().iter().all(|cp| cp.abs() <= 10));
            engine.game_mut().play_turn(&best.turn).unwrap();
        }
        assert!(near_zero >= 50, "{name}: {near_zero}");
    }
}
