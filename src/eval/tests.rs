//! The network's paths against each other, and its file.

use fearless_simd::Level;

use super::terms::TermWeights;
use super::{Chances, Evaluator, Model, Weights, WeightsError, file, shares_of_win};
use crate::engine::Engine;
use crate::rules::testing::{VARIANTS, for_random_states, state};
use crate::rules::{GameState, Side, Variants, with_history};

fn random_games() -> Vec<Vec<GameState>> {
    let mut states: Vec<GameState> = Vec::new();
    for_random_states(2, 80, |state| states.extend((!state.is_mid_turn()).then(|| state.clone())));
    states.chunk_by(|a, b| a.variant() == b.variant()).map(<[_]>::to_vec).collect()
}

fn narrower_levels() -> impl Iterator<Item = Level> {
    #[cfg(target_arch = "x86_64")]
    let middle = Level::new().as_avx2().map(Level::Avx2);
    #[cfg(not(target_arch = "x86_64"))]
    let middle = None;
    middle.into_iter().chain([Level::baseline()])
}

#[test]
fn an_updated_accumulator_and_the_best_vectors_give_what_a_fresh_one_does_on_any_processor() {
    for game in random_games() {
        let model = Weights::default().model_for(game[0].variant());
        with_history!(&game[0].history, history => {
            let mut updated = Evaluator::new(&history.game, &model);
            for position in game.iter().map(|state| state.position().unwrap()) {
                for level in narrower_levels() {
                    let fresh = Evaluator::new(&history.game, &model).on(level).outputs(&position, Side(1));
                    assert_eq!(updated.outputs(&position, Side(1)), fresh);
                }
                assert!((updated.shares(&position, Side(1)).iter().sum::<f32>() - 1.0).abs() < 1e-5);
            }
        });
    }
}

#[test]
fn a_network_serves_its_rules_under_any_names_and_colours_and_no_others() {
    let mut variants = VARIANTS.clone();
    let renamed =
        variants.get("hexachess").unwrap().to_toml().replace("white", "gold").replace("[hexachess]", "[gold]");
    variants.load("renamed.toml", &renamed).unwrap();
    for variant in variants.iter() {
        let expected = match variant.name() {
            "haneto-endless" => Some("haneto"),
            "gold" => Some("hexachess"),
            name => Variants::built_in().get(name).is_ok().then_some(name),
        };
        let model = Weights::default().model_for(variant);
        assert_eq!(if let Model::Network(network) = &model { Some(network.variant.name()) } else { None }, expected);
        assert!(matches!(Weights::general().model_for(variant), Model::Terms(_)));
    }
}

#[test]
fn a_bad_file_of_weights_is_an_error() {
    let whole = include_bytes!("weights/hexachess.net");
    // The variant's text may be laid out anew, and with it the checksum.
    let rewritten = file::write(&file::read(whole).unwrap());
    assert!(rewritten.ends_with(&whole[1000..]));
    assert_eq!(file::write(&file::read(&rewritten).unwrap()), rewritten);
    let changed = |place: usize| {
        let mut bytes = whole.to_vec();
        bytes[place] ^= 3;
        file::read(&bytes).err().unwrap()
    };
    assert!(matches!(changed(0), WeightsError::NoNetwork) && matches!(changed(16), WeightsError::Version(2)));
    for place in [20, 28, 300, whole.len() / 2, whole.len() - 1] {
        assert!(matches!(changed(place), WeightsError::Damaged), "{place}");
        assert!(matches!(file::read(&whole[..place]), Err(WeightsError::Damaged)), "{place}");
    }

    let (terms, haneto) = (include_str!("weights/haneto.txt"), VARIANTS.first().definition());
    assert!(TermWeights::read(terms, haneto).is_some());
    for bad in [
        &terms.replacen("0.", "O.", 1),
        &terms.replacen(" 1 ", " 2 ", 1),
        &terms[..200],
        include_str!("weights/hexachess.txt"),
    ] {
        assert!(TermWeights::read(bad, haneto).is_none(), "{bad}");
    }
}

#[test]
fn where_each_haneto_player_is_alone_the_search_hopes_for_mistakes_and_what_is_shown_does_not() {
    for game in random_games() {
        let (name, model) = (game[0].variant().name(), Weights::default().model_for(game[0].variant()));
        // What all sides expect together, each as the one who searches.
        let hopes = game.iter().map(|state| {
            with_history!(&state.history, history => {
                let (mut evaluator, sides) = (Evaluator::new(&history.game, &model), 0..state.variant().sides());
                sides.map(|side| evaluator.shares(&history.position, Side(side as u8))[side]).sum::<f32>()
            })
        });
        let excess = hopes.sum::<f32>() / game.len() as f32 - 1.0;
        let is_alone = matches!(name, "haneto3" | "haneto4" | "haneto5" | "haneto6");
        assert!(if is_alone { excess > 0.01 } else { excess.abs() < 1e-4 }, "{name}: {excess}");
        let at_start = Engine::new(game[0].clone()).evaluate();
        assert!(at_start.iter().any(|&cp| cp <= 0) && at_start.iter().any(|&cp| cp >= 0), "{name}");
    }
}

#[test]
fn both_methods_prefer_more_pips_and_more_of_the_centre() {
    for (variants, ahead, behind) in [
        (["hexachess", "hexachess-holes"], "Pa1,Na2,Ra5/Pi9,Ni8,Ri5 1 6,2", "Pa1,Na2,Ra5/Pi9,Ni8,Ri5 1 2,6"),
        (["haneto", "haneto-uneven"], "Mc3,Me5/Ma2,Ma3/Md3,Md5/Mg5,Mg6 1 -", "Mb1,Mc1/Mc3,Me5/Me7,Mf7/Md3,Md5 1 -"),
    ] {
        for variant in variants {
            let cp = |fen| Engine::new(state(variant, fen, "")).evaluate()[0];
            assert!(cp(ahead) > cp(behind), "{variant}");
        }
    }
}

#[test]
fn a_win_in_sight_is_reported_even_where_careful_players_draw() {
    for variant in Variants::built_in().iter() {
        let (state, model) = (GameState::new(variant), Weights::default().model_for(variant));
        let chances = with_history!(&state.history, history => {
            Chances::estimated(&Evaluator::new(&history.game, &model).forecast(&history.position, &shares_of_win(Side(1)), 0.9))
        });
        assert!((800..1000).contains(&chances.wins()[1]), "{}: {chances:?}", variant.name());
        let is_drawn = matches!(variant.name(), "haneto" | "haneto3" | "haneto4" | "haneto5" | "haneto6");
        assert_eq!(Engine::new(state).chances().draw() > 900, is_drawn, "{}", variant.name());
    }
}
