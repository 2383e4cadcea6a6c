//! Whole turns, against trying every sequence of actions.

use std::collections::HashMap;

use nebuta::rules::GameState;

use crate::game_at;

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

#[test]
fn each_position_that_can_result_has_one_turn_and_that_its_shortest() {
    for (variant, fen) in [
        ("haneto", "Mc1,Mb3/Ma3,Mc3/Me7,Mf7/Md3,Mg6 1 -"),
        ("haneto", "Ma3,Mb3/Ma2,Mb2/Mc3,Mf7/Mg5,Mg6 1 -"),
        ("haneto", "Mc1,Me3/Ma3,Mc3/Me7,Mf7/Md3,Mg6 1 c3,d3"),
        ("haneto-tiny", "Ma1,Mb1/Ma2,Mc2 1 -"),
        ("hexachess", "Ra1/Pe1,Ri9 1 13,0"),
        ("hexachess", "Ra1/Pe1,Ri9 1 0,0 100 100"),
    ] {
        let (mut game, mut expected) = (game_at(variant, fen), HashMap::new());
        endings(&mut game, 0, &mut expected);
        for turn in game.legal_turns() {
            game.play_turn(&turn).unwrap();
            assert_eq!(expected.remove(&game.fen()), Some(turn.len()), "{fen}: {turn}");
            assert!(game.undo_actions(turn.len()));
        }
        assert!(expected.is_empty(), "{fen}: {expected:?}");
    }
}

#[test]
fn the_first_turns_come_before_the_millions_of_a_long_jump() {
    let game = game_at("haneto-full", "Ma4,Mb1/Mb4,Ma2/Mc4,Mb5/Md4,Me7/Me4,Mg5/Mf4,Me2 1 -");
    assert!(game.legal_turns().take(50).any(|turn| turn.to_string() == "a4g4,done"));
}
