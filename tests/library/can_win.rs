//! Sides that cannot win, and variants that nobody can.

use nebuta::rules::{GameState, Side, Variant, Variants};

use crate::game_at;

fn own_variant(keys: &str) -> Variant {
    let mut variants = Variants::built_in().clone();
    variants.load("own.toml", &format!("[own]\n{keys}")).unwrap();
    variants.get("own").unwrap().clone()
}

fn contenders(game: &GameState) -> Vec<bool> {
    (0..game.variant().sides()).map(|side| game.can_win(Side::from_index(side).unwrap())).collect()
}

#[test]
fn a_side_can_win_only_while_it_has_the_pieces() {
    assert!(Variants::built_in().iter().all(|variant| !contenders(&GameState::new(variant)).contains(&false)));
    let two_left = game_at("hexachess3", "Pa1,Na2/-/Rk11,Rk10,Pj9 1 5,20,5");
    assert_eq!(contenders(&two_left), [true, false, true]);
    assert_eq!([0, 1, 2].map(|side| two_left.is_eliminated(Side::from_index(side).unwrap())), [false, true, false]);
    assert_eq!(contenders(&game_at("hexachess", "Pa1/Pi9 1 0,15")), [false, true]);
    assert_eq!(contenders(&game_at("hexachess", "Pa1/Pi9 1 0,0 100 100")), [false, false]);
    // Side 2 has one team, and so three of the six cells at most.
    assert_eq!(contenders(&GameState::new(&own_variant("base = 'haneto'\nseats_in_use = [1, 2, 4]"))), [true, false]);
    // Here a pawn never moves: it can be taken, and takes nothing.
    assert_eq!(contenders(&game_at("hexachess-medley", "Pa1/Re5/- 1 0,0,0")), [false, true, false]);
}

#[test]
fn a_variant_that_nobody_can_win_says_why() {
    let bishops = "base = 'hexachess'\nknight.leaps = [[1, 1]]\nseats = [{ pieces = 'Na1' }, { pieces = 'Nb1' }]";
    for (keys, cause) in [
        ("base = 'haneto'\nseats_in_use = [1, 4]", "always shared"),
        ("base = 'haneto3'\ncentre_to_win = 4", "takes 4 centre cells, and no side has more than 3 pieces"),
        ("base = 'haneto'\nseats_in_use = [1, 4]\ncentre = 'c3 d3 c4 e4 d5 e5 b2'", "7 cells, and only 6 pieces"),
        (bishops, "too few pieces can ever meet"),
    ] {
        let why = own_variant(keys).why_unwinnable();
        assert!(why.as_ref().is_some_and(|why| why.contains(cause)), "{keys}: {why:?}");
    }
    assert_eq!(own_variant(&bishops.replace("Nb1", "Nc2")).why_unwinnable(), None);
    assert!(Variants::built_in().iter().all(|variant| variant.why_unwinnable().is_none()));
}

#[test]
fn no_random_game_is_won_by_a_side_that_could_not_win() {
    let (mut random, mut written_off) = (fastrand::Rng::with_seed(1), 0);
    for name in ["hexachess-tiny", "hexachess-medley", "hexachess-upended", "haneto-tiny", "haneto-uneven"] {
        for _ in 0..200 {
            let (mut game, mut hopeless) = (GameState::new(&crate::variant(name)), Vec::new());
            while let Some(action) = random.choice(game.legal_actions()) {
                hopeless.extend((0..).zip(contenders(&game)).filter_map(|(side, can_win)| (!can_win).then_some(side)));
                game.play(&[action]).unwrap();
            }
            let winner = game.outcome().unwrap().winner;
            assert!(winner.is_none_or(|winner| !hopeless.contains(&winner.index())), "{name}: {}", game.fen());
            written_off += u32::from(winner.is_some() && !hopeless.is_empty());
        }
    }
    assert!(written_off > 100, "{written_off}");
}
