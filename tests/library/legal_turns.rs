//! Whole turns, against trying every sequence of actions.

use std::collections::HashMap;

use nebuta::rules::GameState;

use crate::{game_at, variant};

/// Each FEN that the turn can end in, with the fewest actions that reach it.
fn endings(game: &mut GameState, played: usize, found: &mut HashMap<String, usize>) {
    for action in game.legal_actions() {
        game.play(&[action]).unwrap();
        if game.is_mid_turn() {
            endings(game, played + 1, found);
        } else {
            let fewest = found.entry(game.fen()).or_insert(usize::MAX);
            *fewest = (played + 1).min(*fewest);
        }
        assert!(game.undo_actions(1));
    }
}

fn check(game: &mut GameState) {
    let (fen, mut expected) = (game.fen(), HashMap::new());
    endings(game, 0, &mut expected);
    for turn in game.legal_turns() {
        game.play_turn(&turn).unwrap();
        assert_eq!(expected.remove(&game.fen()), Some(turn.len()), "{fen}: {turn}");
        assert!(game.undo_actions(turn.len()));
    }
    assert!(expected.is_empty(), "{fen}: {expected:?}");
}

#[test]
fn each_position_that_can_result_has_one_turn_and_that_its_shortest() {
    for (variant, fen) in [
        ("haneto", "Mc1,Mb3/Ma3,Mc3/Me7,Mf7/Md3,Mg6 1 -"),
        ("haneto", "Ma3,Mb3/Ma2,Mb2/Mc3,Mf7/Mg5,Mg6 1 -"),
        ("haneto", "Mc1,Me3/Ma3,Mc3/Me7,Mf7/Md3,Mg6 1 c3,d3"),
        // Like pieces that can change places, and two own pieces that can jump each other.
        ("haneto", "Ma3,Mb1/Mb3,Md3/Mc3,Mf7/Mg5,Mg6 1 -"),
        ("haneto", "Mb3,Cc3,Md3/Ma2,Mb2/Me7,Mf7/Mg5,Mg6 1 -"),
        ("haneto-tiny", "Ma1,Mb1/Ma2,Mc2 1 -"),
        ("hexachess", "Ra1/Pe1,Ri9 1 13,0"),
        ("hexachess", "Ra1/Pe1,Ri9 1 0,0 100 100"),
    ] {
        check(&mut game_at(variant, fen));
    }
}

#[test]
fn so_it_is_throughout_games_on_small_and_bridged_boards() {
    for name in ["haneto-tiny", "haneto-bridges", "haneto-dropped", "haneto-rows", "haneto-uneven"] {
        let (mut game, mut rng) = (GameState::new(&variant(name)), 1);
        for _ in 0..80 {
            let actions = game.legal_actions();
            let Some(&action) = actions.get(rng % actions.len().max(1)) else { break };
            if game.legal_turns().nth(2000).is_none() {
                check(&mut game);
            }
            game.play(&[action]).unwrap();
            rng = rng * 75 % 65537;
        }
    }
}

#[test]
fn the_first_turns_come_before_the_millions_of_a_long_jump() {
    let game = game_at("haneto-full", "Ma4,Mb1/Mb4,Ma2/Mc4,Mb5/Md4,Me7/Me4,Mg5/Mf4,Me2 1 -");
    assert!(game.legal_turns().take(50).any(|turn| turn.to_string() == "a4g4,done"));
}
