//! With pruning on, the search misses no defence against a win in one and no win in two.

use std::collections::HashSet;

use super::{afresh, search};
use crate::rules::testing::state;
use crate::rules::{GameState, History, Position, Rules, Side, Variants, with_history};
use crate::search::{Heuristics, Limits, Score};

const NODES: u64 = 300_000;

/// Whether `test` holds of every position that the present turn can lead to.
fn all_ends<G: Rules>(game: &G, position: &Position<G>, test: &mut dyn FnMut(&Position<G>) -> bool) -> bool {
    let (mut seen, mut open) = (HashSet::new(), vec![*position]);
    while let Some(half) = open.pop() {
        for next in game.legal_moves(&half).into_iter().map(|legal| game.play_unchecked(&half, legal)) {
            if game.is_mid_turn(&next) {
                open.extend(seen.insert(next.key).then_some(next));
            } else if !test(&next) {
                return false;
            }
        }
    }
    true
}

fn is_safe<G: Rules>(game: &G, end: &Position<G>, side: Side) -> bool {
    game.winner(end).or(game.winning_turn(end).map(|_| game.side_to_move(end))).is_none_or(|winner| winner == side)
}

/// Whether `side` has won by the end of its next turn, whatever the others play. If that does not come after
/// so many `rivals`, it is out of the game.
fn wins_next<G: Rules>(game: &G, end: &Position<G>, side: Side, rivals: usize) -> bool {
    match game.winner(end) {
        Some(winner) => winner == side,
        None if game.side_to_move(end) == side => game.winning_turn(end).is_some(),
        None => rivals > 0 && all_ends(game, end, &mut |reply| wins_next(game, reply, side, rivals - 1)),
    }
}

/// Checks the search if the position has a win in two, or if under one turn in `rarity` is safe.
/// Returns whether it is of either kind.
fn check<G: Heuristics>(history: &History<G>, rarity: u32) -> [bool; 2] {
    let (game, root) = (&history.game, &history.position);
    let (side, mut turns, mut safe, mut has_win) = (game.side_to_move(root), 0, 0, false);
    if game.winning_turn(root).is_some() {
        return [false; 2];
    }
    all_ends(game, root, &mut |end| {
        (turns, safe) = (turns + 1, safe + u32::from(is_safe(game, end, side)));
        has_win = has_win || is_safe(game, end, side) && wins_next(game, end, side, game.sides() - 1);
        true
    });
    let needs_care = !has_win && safe > 0 && rarity * safe < turns;
    if has_win || needs_care {
        let best = search(history, Limits::with_nodes(NODES));
        let end = game.play_all(root, &history.clone().judge_start_of_turn(&best.turn).unwrap());
        let fen = crate::rules::notation::write_fen(game, root);
        assert!(is_safe(game, &end, side), "{} loses at once in {fen}", best.turn);
        assert!(!has_win || best.score == Score::Mate(2), "{} is no win in two in {fen}", best.turn);
    }
    [needs_care, has_win]
}

/// Checks the positions of quick games with some random turns, until each variant has had `positions`.
fn check_games(positions: usize, rarity: u32) -> [u32; 2] {
    let (mut found, mut rng) = ([0; 2], fastrand::Rng::with_seed(1));
    for variant in Variants::built_in().iter() {
        let mut state = GameState::new(variant);
        for _ in 0..positions {
            if state.outcome().is_some() || state.turns().len() > 100 {
                state = GameState::new(variant);
            }
            let best = with_history!(&state.history, history => {
                let mut fresh = afresh(history);
                fresh.position.quiet = 0;
                found.iter_mut().zip(check(&fresh, rarity)).for_each(|(count, is_one)| *count += u32::from(is_one));
                search(history, Limits::with_nodes(0))
            });
            if rng.f32() < 0.7 {
                state.play_turn(&best.turn).unwrap();
                continue;
            }
            while let Some(action) = rng.choice(state.legal_actions()) {
                state.play(&[action]).unwrap();
                if !state.is_mid_turn() {
                    break;
                }
            }
        }
    }
    found
}

#[test]
fn positions_from_games() {
    let [defences, wins] = check_games(150, 4);
    assert!(defences >= 1 && wins >= 3, "{defences} {wins}");
}

#[test]
#[ignore = "takes over a minute; CI runs it"]
fn thousands_of_positions_from_games() {
    let [defences, wins] = check_games(1200, 4);
    println!("{defences} positions with few defences, {wins} with a win in two");
    assert!(defences >= 100 && wins >= 100);
}

#[test]
fn a_side_without_hope_gives_no_win_away() {
    let (variant, mut rng) = (Variants::built_in().get("hexachess3").unwrap(), fastrand::Rng::with_seed(1));
    for _ in 0..20 {
        let mut state = GameState::new(variant);
        state.play(&[rng.choice(state.legal_actions()).unwrap()]).unwrap();
        while state.outcome().is_none() {
            let turn = with_history!(&state.history, history => {
                let (game, root) = (&history.game, &history.position);
                let turn = search(history, Limits::with_nodes(500)).turn;
                let end = game.play_all(root, &history.clone().judge_start_of_turn(&turn).unwrap());
                let mut is_fatal = |end: &_| !is_safe(game, end, game.side_to_move(root));
                let has_choice = is_fatal(&end) && !all_ends(game, root, &mut is_fatal);
                assert!(!has_choice, "{turn} loses at once in {}", state.fen());
                turn
            });
            state.play_turn(&turn).unwrap();
        }
    }
}

#[test]
fn rare_turns_among_thousands() {
    for (variant, fen) in [
        ("haneto3v3", "Md3,Ce3,Mc5/Ma2,Ma3/Mc3,Mc6/Mc4,Md5,Ce7/Mb3,Me5,Cg6/Mf3,Me4 2 - 8 19"),
        ("haneto", "Md5,Me3,Cf5/Mb4,Mb2,Cb3/Mc3,Md3,Ce4/Mb5,Ma2,Cb1 1 -"),
        ("haneto3v3", "Cd3,Md5,Me6/Ca2,Mb2,Mb4/Ma3,Cc6,Mf7/Mc2,Md6/Mb3,Me4/Md2,Mc4 2 -"),
        ("haneto3v3", "Mb3,Me4,Ce5/Cb1,Mf4,Mg6/Cb2,Md3,Mf5/Cc2,Md6,Mf7/Mc3,Cg5,Mf6/Me2,Md5 2 -"),
        ("haneto2v2", "Md2,Mc3,Ce4/Me3,Mb4,Cc5/Md3,Cc4,Me5/Ma3,Mb5,Cf6 4 -"),
        ("hexachess3", "Pb4,Ra5,Nc5,Nf5,Re6,Pc7/Ng6/Pb1,Re1,Nd4,Ph4,Ni4,Rg8 1 21,23,20"),
    ] {
        let kinds = with_history!(&state(variant, fen, "").history, history => check(history, 2));
        assert_ne!(kinds, [false; 2], "{fen}");
    }
}

#[test]
fn a_jump_with_millions_of_endings_does_not_keep_the_search_shallow() {
    let mut variants = Variants::built_in().clone();
    variants.load("full6.toml", "[full6]\nbase = \"haneto6\"\nmissing = \"\"").unwrap();
    let variant = variants.get("full6").unwrap();
    let state = GameState::from_fen(variant, "Ma4,Mb1/Mb4,Ma2/Mc4,Mb5/Md4,Me7/Me4,Mg5/Mf4,Me2 1 -").unwrap();
    let best = crate::engine::Engine::new(state).search(&Limits::with_nodes(2_000_000)).unwrap();
    assert!(best.depth >= 10, "{}", best.depth);
}
