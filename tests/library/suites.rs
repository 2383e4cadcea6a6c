//! Proves every answer in `suites/` by trying all turns. It uses the rules alone, and no search.

use std::collections::BTreeSet;

use nebuta::protocol::SetUp;
use nebuta::rules::{Game, GameState, Haneto, Hexachess, Position, Turn, Variants};

fn any_turn<G: Game>(game: &G, position: &Position<G>, holds: &dyn Fn(&Position<G>) -> bool) -> bool {
    let mut is_found = false;
    game.for_each_move(position, |legal| {
        is_found = is_found || {
            let next = game.play_unchecked(position, legal);
            if game.is_mid_turn(&next) { any_turn(game, &next, holds) } else { holds(&next) }
        };
    });
    is_found
}

/// Whether the side that has just played has won, or wins within `turns` more whatever its rival does.
/// In the suites two sides alternate, and no draw is near.
fn has_forced_win<G: Game>(game: &G, after: &Position<G>, turns: u32) -> bool {
    let rival = game.side_of(after.player());
    let escapes = |reply: &Position<G>| match game.winner(reply) {
        Some(winner) => winner == rival,
        None => !any_turn(game, reply, &|next| has_forced_win(game, next, turns - 1)),
    };
    game.winner(after).map_or_else(|| turns > 0 && !any_turn(game, after, &escapes), |winner| winner != rival)
}

fn is_safe<G: Game>(game: &G, after: &Position<G>) -> bool {
    game.winner(after).is_none() && !any_turn(game, after, &|reply| has_forced_win(game, reply, 0))
}

/// The keys of the positions that the turns reach, of those for which `holds` is true.
fn reached<G: Game>(
    state: &GameState,
    turns: impl Iterator<Item = Turn>,
    holds: impl Fn(&Position<G>) -> bool,
) -> BTreeSet<u64> {
    let after = |turn: Turn| {
        let mut state = state.clone();
        state.play_turn(&turn).unwrap();
        state.position::<G>().unwrap()
    };
    turns.map(after).filter(holds).map(|position| position.key()).collect()
}

fn prove<G: Game>(suite: &str) {
    let lines: Vec<&str> = suite.lines().filter(|line| !line.starts_with('#')).collect();
    assert_eq!(lines.len(), 100);
    for line in lines {
        let [position, best, _id, kind, turns] = line.split(" ; ").collect::<Vec<_>>()[..] else { panic!("{line}") };
        let set_up = SetUp::read(position).unwrap().unwrap();
        let state = set_up.game_in(Variants::built_in().get(set_up.variant.as_ref().unwrap()).unwrap()).unwrap();
        assert!(state.variant().sides() == 2 && state.fen().ends_with(" 0 0"), "{line}");
        let game = &G::of(state.variant()).unwrap();
        let winning = |turns: u32| reached(&state, state.legal_turns(), |after| has_forced_win(game, after, turns - 1));
        let turns: u32 = turns.split('"').nth(1).unwrap().parse().unwrap();
        let (answers, quicker) = match (kind, turns) {
            ("c0 \"win\"", _) => (winning(turns), turns - 1),
            ("c0 \"defence\"", 1) => (reached(&state, state.legal_turns(), |after| is_safe(game, after)), 1),
            _ => panic!("{line}"),
        };
        assert!(quicker == 0 || winning(quicker).is_empty(), "{line}");
        let given = best.split(' ').skip(1).map(|turn| turn.parse().unwrap());
        assert_eq!(reached::<G>(&state, given, |_| true), answers, "{line}");
    }
}

#[test]
fn the_haneto_suite_names_all_the_right_turns_and_no_others() {
    prove::<Haneto>(include_str!("../../suites/haneto.epd"));
}

#[test]
fn the_hexachess_suite_names_all_the_right_turns_and_no_others() {
    prove::<Hexachess>(include_str!("../../suites/hexachess.epd"));
}
