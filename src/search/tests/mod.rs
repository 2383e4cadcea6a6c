//! The search against slow and plain references.

mod every_turn;
mod maxn;
mod mcts;
mod minimax;
mod proofs;

use std::cell::RefCell;
use std::collections::HashSet;

use once_cell::sync::Lazy;

use super::heuristics::Relocations;
use super::movepick::{MovePicker, Wanted};
use super::{
    Best, HashBlock, Heuristics, HistoryTables, Info, Limits, Memory, Options, Score, SearchRequest, Signals,
    TurnGenerator,
};
use crate::eval::{Model, Weights};
use crate::rules::testing::{VARIANTS, for_random_states, state};
use crate::rules::{Endings, GameState, History, Move, MoveLine, Rules, extended, with_history};

fn model<G: Heuristics>(game: &G) -> Model {
    static WEIGHTS: Lazy<Weights> = Lazy::new(Weights::default);
    WEIGHTS.model_for(VARIANTS.iter().find(|variant| variant.definition() == game.definition()).unwrap())
}

fn request<G: Heuristics>(history: &History<G>, limits: Limits, options: Options) -> SearchRequest<G> {
    SearchRequest::new(history, model(&history.game), limits, options)
}

/// With 1 MiB of hash memory.
fn run<G: Heuristics>(request: &SearchRequest<G>) -> (Best, Vec<Info>) {
    let (mut memory, infos) = (Memory::new(HashBlock::new(1).unwrap()), RefCell::new(Vec::new()));
    let best = super::search(request, &mut memory, &Signals::default(), Some(&|info| infos.borrow_mut().push(info)));
    (best, infos.into_inner())
}

fn search<G: Heuristics>(history: &History<G>, limits: Limits) -> Best {
    run(&request(history, limits, Options::default())).0
}

/// Every way to finish the present turn, once for each position that it leads to.
fn endings<G: Heuristics>(history: &History<G>) -> Vec<MoveLine> {
    let (game, mut endings, mut seen) = (&history.game, Vec::new(), HashSet::new());
    let mut open = vec![(MoveLine::new(), history.position)];
    while let Some((turn, half)) = open.pop() {
        for legal in game.legal_moves(&half) {
            let (turn, next) = (extended(&turn, legal), game.play_unchecked(&half, legal));
            if seen.insert(next.key) {
                if game.is_mid_turn(&next) { open.push((turn, next)) } else { endings.push(turn) }
            }
        }
    }
    endings
}

/// Whether no turn from here relocates more than `most` pieces.
fn has_short_jumps<G: Heuristics>(history: &History<G>, most: usize) -> bool {
    let is_short = |position: &_| {
        !history.game.is_mid_turn(position) || history.game.third_fen_field(position).split(',').count() <= most
    };
    let mut nexts = history
        .game
        .legal_moves(&history.position)
        .into_iter()
        .map(|legal| history.game.play_unchecked(&history.position, legal));
    is_short(&history.position) && nexts.all(|next| is_short(&next))
}

/// The same position with no past.
fn afresh<G: Heuristics>(history: &History<G>) -> History<G> {
    History::new(history.game.clone(), history.position)
}

/// Every `stride`th undecided state of random games.
fn sample(games: u64, stride: usize) -> Vec<GameState> {
    let (mut states, mut step) = (Vec::new(), 0);
    for_random_states(games, 200, |state| {
        step += 1;
        if step % stride == 0 && state.outcome().is_none() {
            states.push(state.clone());
        }
    });
    states
}

#[test]
fn the_picker_gives_every_legal_move_once_whatever_its_tt_move_and_killer() {
    let mut random = fastrand::Rng::with_seed(1);
    let tables = HistoryTables::new();
    for state in sample(2, 3) {
        with_history!(&state.history, history => {
            let mut legal = Rules::legal_moves(&history.game, &history.position).to_vec();
            let mut any = || if random.bool() { Move(random.u16(..)) } else { legal[random.usize(..legal.len())] };
            let (tt_move, likely) = (any(), Wanted::All { relocations: Relocations::Likely, killer: any(), previous: any() });
            let pick = |wanted| MovePicker::new(&history.game, &history.position, &tables, tt_move, wanted);
            let mut picked: Vec<Move> = pick(likely).chain(pick(Wanted::all(Relocations::Unlikely))).collect();
            picked.sort_by_key(|legal| legal.0);
            legal.sort_by_key(|legal| legal.0);
            assert_eq!(picked, legal);
        });
    }
}

#[test]
fn the_endings_are_those_of_every_order_of_relocations() {
    let mut longest = 0;
    for state in sample(1, 11) {
        with_history!(&state.history, history => if has_short_jumps(history, 3) {
            let plain: HashSet<u64> = endings(history).iter().map(|turn| history.game.play_all(&history.position, turn).key).collect();
            let found: Vec<_> = Endings::new(&history.game, MoveLine::new(), history.position).collect();
            assert_eq!(found.iter().map(|(_, end)| end.key).collect::<HashSet<_>>(), plain, "{}", state.fen());
            assert!(found.len() <= 4 * plain.len(), "{}", state.fen());
            longest = longest.max(found.len());
        });
    }
    assert!(longest > 3000, "{longest}");
}

#[test]
fn the_two_stages_of_the_turn_generator_give_every_turn() {
    let tables = HistoryTables::new();
    for state in sample(1, 11) {
        with_history!(&state.history, history => if has_short_jumps(history, 2) {
            let (turns, begun, position) = (TurnGenerator::new(&history.game, &tables), MoveLine::new(), &history.position);
            let mut found: HashSet<u64> = turns.all_endings(&begun, position, usize::MAX).map(|(_, end)| end.key).collect();
            let Ok(_) = turns.any_likely(&begun, position, &mut |turn, end| {
                assert_eq!(history.game.play_all(position, turn), *end);
                found.insert(end.key);
                Ok::<_, std::convert::Infallible>(false)
            });
            let plain = endings(history).into_iter().map(|turn| history.game.play_all(position, &turn).key);
            assert_eq!(found, plain.collect(), "{}", state.fen());
        });
    }
}

fn best(state: &GameState, depth: u32) -> (String, Score) {
    let best = with_history!(&state.history, history => search(history, Limits::with_depth(depth)));
    (best.turn.to_string(), best.score)
}

#[test]
fn a_shallow_search_stays_small_where_the_armies_are_mixed() {
    let fen = "Rc1,Ne1,Rb2,Rf2,Pe3,Pg3,Pe4,Nf4,Na5,Rh5,Ni5,Nb6,Pf6,Pi6,Rh9/\
               Na1,Rb1,Pa2,Pd2,Re2,Rc3,Pf3,Pc4,Ng4,Rb5,Nd5,Pg5,Nd6,Ne6,Rg7 2 0,0";
    let best = with_history!(&state("hexachess", fen, "").history, history => search(history, Limits::with_depth(1)));
    assert!(best.nodes < 100_000, "{}", best.nodes);
}

#[test]
fn the_side_behind_takes_a_repetition_and_the_side_ahead_avoids_it() {
    let shuffle = "a1a2 i9i8 a2a1 i8i9 a1a2 i9i8 a2a1";
    let behind = state("hexachess", "Pa1,Pb1,Pc1,Ra5/Pi9,Pi5 1 9,0", shuffle);
    assert_eq!(best(&behind, 4), ("i8i9".into(), Score::Cp(0)));
    let (turn, score) = best(&state("hexachess", "Pa1/Pi9,Pi5,Pi6 1 0,9", shuffle), 4);
    assert!(turn != "i8i9" && matches!(score, Score::Cp(1..) | Score::Mate(1..)));
}

#[test]
fn the_quiet_limit_is_seen_inside_the_search() {
    assert_eq!(best(&state("hexachess", "Pa1,Pa2/Pi9,Pi8 1 9,0 97 200", ""), 5).1, Score::Cp(0));
    assert_eq!(
        best(&state("haneto", "Mc3,Md3/Ma2,Ma3/Me7,Mf7/Mg5,Mg6 1 - 199 250", ""), 3).0.chars().next(),
        Some('@')
    );
}
