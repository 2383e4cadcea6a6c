//! Properties of the rules over seeded random games.

use std::collections::{HashMap, HashSet};

use super::notation::{read_fen, write_fen};
use super::testing::{VARIANTS, for_random_states};
use super::{Action, GameState, History, Move, Rules, with_history};
use crate::hex::Cell;

#[test]
fn a_fen_gives_back_its_position_and_a_fresh_key_equals_the_incremental_one() {
    for_random_states(4, 300, |state| {
        with_history!(&state.history, history => {
            let fen = write_fen(&history.game, &history.position);
            assert_eq!(read_fen(&history.game, &fen), Ok(history.position), "{fen}");
        });
    });
}

#[test]
fn keys_are_equal_exactly_when_the_first_three_fields_are() {
    let (mut keys, mut fields, mut repeats) = (HashMap::new(), HashMap::new(), 0);
    for_random_states(12, 300, |state| {
        let name = state.variant().name().to_owned();
        let key = with_history!(&state.history, history => history.position.key);
        let text = state.fen().split(' ').take(3).collect::<Vec<_>>().join(" ");
        repeats += usize::from(keys.contains_key(&(name.clone(), text.clone())));
        assert_eq!(*keys.entry((name.clone(), text.clone())).or_insert(key), key);
        assert_eq!(*fields.entry((name, key)).or_insert(text.clone()), text);
    });
    assert!(repeats > 100);
}

#[test]
fn undo_restores_all_that_can_be_seen() {
    let seen = |state: &GameState| (state.fen(), state.outcome(), state.last_turn(), state.legal_actions());
    let mut before = None;
    for_random_states(2, 150, |state| {
        let mut undone = state.clone();
        if undone.undo_actions(1) {
            assert_eq!(Some(seen(&undone)), before);
            let (mut replayed, turns) = (state.clone(), state.turns());
            assert!(!replayed.undo_turns(turns.len() + 1) && replayed.undo_turns(turns.len()));
            assert_eq!(replayed.fen(), state.first_fen());
            turns.iter().for_each(|turn| replayed.play(turn).unwrap());
            assert_eq!(seen(&replayed), seen(state));
        }
        before = Some(seen(state));
    });
}

fn check_legality<G: Rules>(history: &History<G>, cells: &[Cell]) {
    let (game, position) = (&history.game, &history.position);
    let generated: HashSet<Move> = game.legal_moves(position).into_iter().collect();
    assert_eq!(generated.len(), game.legal_moves(position).len());
    let allowed: HashSet<Move> = (0..=u16::MAX).map(Move).filter(|&any| game.is_legal(position, any)).collect();
    assert_eq!(allowed, generated);
    if game.winner(position).is_none() {
        let shifts = cells.iter().flat_map(|&from| cells.iter().map(move |&to| Action::Move { from, to }));
        let actions = shifts.chain(cells.iter().map(|&cell| Action::Drop(cell))).chain([Action::Done, Action::Pass]);
        let judged: HashSet<Move> = actions.filter_map(|action| game.judge(position, action).ok()).collect();
        assert_eq!(judged, generated);
    }
}

#[test]
fn the_legality_checks_equal_the_generator_on_every_conceivable_move() {
    let (cells, mut step) = (Cell::hexagon(7).collect::<Vec<_>>(), 0);
    for_random_states(2, 200, |state| {
        step += 1;
        with_history!(&state.history, history => {
            if step % 11 == 0 || history.game.legal_moves(&history.position).len() <= 1 {
                check_legality(history, &cells);
            }
        });
    });
}

#[test]
fn the_count_equals_the_list_which_is_in_byte_order() {
    for_random_states(6, 300, |state| {
        with_history!(&state.history, history => {
            let listed = history.game.legal_moves(&history.position).len();
            assert_eq!(super::Game::count_moves(&history.game, &history.position) as usize, listed, "{}", state.fen());
        });
        assert!(state.legal_actions().iter().map(Action::to_string).is_sorted());
    });
}

#[test]
fn other_movement_is_other_rules_and_a_bridge_can_break_a_symmetry() {
    let mut variants = VARIANTS.clone();
    let changes = "[middle]\nbase='haneto'\nbridged='d4'\n[aside]\nbase='haneto'\nmissing='b2 f6'\nbridged='b2'\n\
                   [holes]\nbase='aside'\nbridged=''\n\
                   [dear]\nbase='hexachess'\nrook.pips=4\n[short]\nbase='hexachess'\nrook.range=2";
    variants.load("changes.toml", changes).unwrap();
    let of = |name| variants.get(name).unwrap().definition();
    for (changed, base) in
        [("middle", "haneto"), ("haneto-dropped", "haneto3"), ("dear", "hexachess"), ("short", "hexachess")]
    {
        assert!(!of(changed).is_like(of(base)), "{changed}");
    }
    assert_eq!(["haneto", "middle", "holes", "aside"].map(|name| of(name).symmetries().count()), [12, 12, 4, 2]);
}
