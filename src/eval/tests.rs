//! The network's paths against each other.

use super::{Evaluator, Method, network};
use crate::rules::testing::{VARIANTS, for_random_states, state};
use crate::rules::{GameState, Side, Variants, with_history};

#[test]
fn an_updated_accumulator_and_vector_code_give_what_a_fresh_portable_one_does() {
    let mut states: Vec<GameState> = Vec::new();
    for_random_states(2, 80, |state| states.push(state.clone()));
    for game in states.chunk_by(|a, b| a.variant() == b.variant()) {
        with_history!(&game[0].history, history => {
            let mut updated = Evaluator::new(&history.game);
            for position in game.iter().map(|state| state.position().unwrap()) {
                let fresh = Evaluator::new(&history.game).strengths_by(&position, Side(1), network::Portable);
                assert_eq!(updated.strengths(&position, Side(1)), fresh);
                assert!((updated.shares(&position, Side(1)).iter().sum::<f32>() - 1.0).abs() < 1e-5);
            }
        });
    }
}

#[test]
fn the_network_serves_the_built_in_rules_and_no_others() {
    for variant in VARIANTS.iter() {
        let has_network = with_history!(&GameState::new(variant).history, history => {
            matches!(Evaluator::new(&history.game).method, Method::Network(..))
        });
        assert_eq!(has_network, Variants::built_in().get(variant.name()).is_ok() || variant.name() == "haneto-endless");
    }
}

#[test]
fn only_where_each_haneto_player_is_alone_do_the_shares_favour_the_searcher() {
    let mut states: Vec<GameState> = Vec::new();
    for_random_states(2, 80, |state| states.extend((!state.is_mid_turn()).then(|| state.clone())));
    for game in states.chunk_by(|a, b| a.variant() == b.variant()) {
        // What all sides expect together, each as the one who searches.
        let hopes = game.iter().map(|state| {
            with_history!(&state.history, history => {
                let (mut evaluator, sides) = (Evaluator::new(&history.game), 0..state.variant().sides());
                sides.map(|side| evaluator.shares(&history.position, Side(side as u8))[side]).sum::<f32>()
            })
        });
        let (name, excess) = (game[0].variant().name(), hopes.sum::<f32>() / game.len() as f32 - 1.0);
        let is_alone = matches!(name, "haneto3" | "haneto4" | "haneto5" | "haneto6");
        assert!(if is_alone { excess > 0.01 } else { excess.abs() < 1e-4 }, "{name}: {excess}");
    }
}

#[test]
fn both_methods_prefer_more_pips_and_more_of_the_centre() {
    for (variants, ahead, behind) in [
        (["hexachess", "hexachess-holes"], "Pa1,Na2,Ra5/Pi9,Ni8,Ri5 1 6,2", "Pa1,Na2,Ra5/Pi9,Ni8,Ri5 1 2,6"),
        (["haneto", "haneto-uneven"], "Mc3,Me5/Ma2,Ma3/Md3,Md5/Mg5,Mg6 1 -", "Mb1,Mc1/Mc3,Me5/Me7,Mf7/Md3,Md5 1 -"),
    ] {
        for variant in variants {
            let worth = |fen| with_history!(&state(variant, fen, "").history, history => Evaluator::new(&history.game).worth(&history.position, Side(0)));
            assert!(worth(ahead) > worth(behind), "{variant}");
        }
    }
}
