//! The search against slow and plain references.

use std::collections::HashSet;

use once_cell::sync::Lazy;

use super::many_sided::{MOST_SLACKS, OWN_SLACK, RIVAL_SLACK};
use super::ordering::Ordering;
use super::picker::{Picker, Wanted};
use super::problem::Pruning;
use super::tactics::Breadth;
use super::two_sided::alpha_beta::EXACT_CAPTURES;
use super::value::Value;
use super::{Best, Limits, Memory, Options, Score, Signals, Table, Tactics, Task};
use crate::eval::{Evaluator, Model, Shares, Weights, worth_of_share};
use crate::rules::testing::{VARIANTS, for_random_states, state};
use crate::rules::{GameState, History, Move, Rules, Side, with_history};

fn model<G: Tactics>(game: &G) -> Model {
    static WEIGHTS: Lazy<Weights> = Lazy::new(Weights::default);
    WEIGHTS.model_for(VARIANTS.iter().find(|variant| variant.definition() == game.definition()).unwrap())
}

fn search<G: Tactics>(history: &History<G>, limits: Limits, pruning: Pruning) -> Best {
    let mut task = Task::new(history, model(&history.game), Vec::new(), limits, Options::default());
    task.problem.set_pruning(pruning);
    task.run(&mut Memory::new(Table::new(1).unwrap()), &Signals::default(), None)
}

/// Every way to finish the present turn, once for each position that it leads to.
fn endings<G: Tactics>(history: &History<G>) -> Vec<History<G>> {
    let (mut endings, mut seen, mut open) = (Vec::new(), HashSet::new(), vec![history.clone()]);
    while let Some(half) = open.pop() {
        for legal in half.game.legal_moves(&half.position) {
            if seen.insert(half.game.play_unchecked(&half.position, legal).key) {
                let mut next = half.clone();
                next.push(legal);
                if next.is_mid_turn() { open.push(next) } else { endings.push(next) }
            }
        }
    }
    endings
}

/// Whether no turn from here relocates more than `most` pieces.
fn has_short_jumps<G: Tactics>(history: &History<G>, most: usize) -> bool {
    let is_short = |position: &_| history.game.third_fen_field(position).split(',').count() <= most;
    let mut nexts = history
        .game
        .legal_moves(&history.position)
        .into_iter()
        .map(|legal| history.game.play_unchecked(&history.position, legal));
    G::HAS_CAPTURES || is_short(&history.position) && nexts.all(|next| is_short(&next))
}

/// The same position with no past, which is cheap to clone.
fn afresh<G: Tactics>(history: &History<G>) -> History<G> {
    History::new(history.game.clone(), history.position)
}

/// The value for `side`. `None` once it has visited `allowance` positions.
fn minimax<G: Tactics>(history: &History<G>, side: Side, depth: i32, turns: i32, allowance: &mut u32) -> Option<Value> {
    *allowance = allowance.checked_sub(1)?;
    let (game, position) = (&history.game, &history.position);
    if let Some(outcome) = history.outcome() {
        return Some(
            outcome.winner.map_or(Value::DRAW, |winner| Value::win_after(turns).negated_unless(winner == side)),
        );
    }
    let is_ours = game.side_to_move(position) == side;
    if depth <= 0 && game.winning_turn(position).is_some() {
        return Some(Value::win_after(turns + 1).negated_unless(is_ours));
    }
    let mut values =
        Vec::from_iter((depth <= 0).then(|| Value(Evaluator::new(game, &model(game)).worth(position, side))));
    if depth > 0 || G::HAS_CAPTURES && depth > -EXACT_CAPTURES {
        if !has_short_jumps(history, 3) {
            return None;
        }
        for next in endings(history).iter().filter(|next| depth > 0 || next.position.quiet == 0) {
            values.push(minimax(next, side, depth - 1, turns + 1, allowance)?);
        }
    }
    if is_ours { values.into_iter().max() } else { values.into_iter().min() }
}

/// Whether `side` can force its win (or the others its loss) within `turns` of its own.
fn is_forced<G: Tactics>(history: &History<G>, side: Side, win: bool, turns: i32, allowance: &mut u32) -> Option<bool> {
    *allowance = allowance.checked_sub(1)?;
    if let Some(outcome) = history.outcome() {
        return Some(outcome.winner.is_some_and(|winner| (winner == side) == win));
    }
    let is_ours = history.game.side_to_move(&history.position) == side;
    if is_ours && turns == 0 {
        return Some(false);
    }
    let nexts = has_short_jumps(history, 2).then(|| endings(history))?;
    *allowance = allowance.checked_sub(nexts.len() as u32)?;
    for next in &nexts {
        if is_forced(next, side, win, turns - i32::from(is_ours), allowance)? == (is_ours == win) {
            return Some(is_ours == win);
        }
    }
    Some(is_ours != win)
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
fn without_pruning_the_value_is_that_of_minimax() {
    let mut compared = [0; 4];
    for state in VARIANTS.iter().map(GameState::new).chain(sample(1, 37)) {
        with_history!(&state.history, history => {
            let (history, side) = (afresh(history), state.side());
            // With one legal turn there is nothing to search for.
            for depth in (1..=3).filter(|_| state.legal_actions().len() > 1 && state.variant().sides() == 2) {
                let Some(expected) = minimax(&history, side, depth, 0, &mut 30_000) else { break };
                let found = search(&history, Limits::with_depth(depth as u32), Pruning::Off).score;
                match found {
                    Score::Cp(cp) => assert_eq!(Value(cp), expected, "depth {depth} in {}", state.fen()),
                    Score::Mate(mate) => assert!(expected.is_decisive() && (mate > 0) == (expected > Value::DRAW)),
                }
                compared[depth as usize] += 1;
            }
        });
    }
    assert!(compared[1] > 30 && compared[2] > 15 && compared[3] > 2, "{compared:?}");
}

/// Every side's share when each mover prefers its own, as the search models that.
fn max_n<G: Tactics>(history: &History<G>, side: Side, depth: i32, allowance: &mut u32) -> Option<Shares> {
    *allowance = allowance.checked_sub(1)?;
    let (game, mover) = (&history.game, history.game.side_to_move(&history.position));
    let winner =
        history.outcome().map(|outcome| outcome.winner).or(game.winning_turn(&history.position).map(|_| Some(mover)));
    if let Some(winner) = winner {
        return Some(std::array::from_fn(|side| {
            winner.map_or(1.0 / game.sides() as f32, |winner| f32::from(winner.index() == side))
        }));
    }
    if depth == 0 {
        return Some(Evaluator::new(game, &model(game)).shares(&history.position, side));
    }
    // The search tells two turns to one position apart if they begin differently.
    let mut choices = Vec::new();
    for first in has_short_jumps(history, 2).then(|| game.legal_moves(&history.position))? {
        let mut begun = history.clone();
        begun.push(first);
        for next in if begun.is_mid_turn() { endings(&begun) } else { vec![begun] } {
            choices.push(max_n(&next, side, depth - 1, allowance)?);
        }
    }
    let best = choices.iter().map(|shares| shares[mover.index()]).fold(0.0, f32::max);
    let gap = |shares: &Shares| (best - shares[mover.index()]) / if mover == side { OWN_SLACK } else { RIVAL_SLACK };
    let weight = |shares: &Shares| if gap(shares) < MOST_SLACKS { (-gap(shares)).exp() } else { 0.0 };
    let total: f32 = choices.iter().map(weight).sum();
    Some(std::array::from_fn(|side| choices.iter().map(|shares| weight(shares) * shares[side]).sum::<f32>() / total))
}

#[test]
fn without_pruning_the_value_among_many_sides_is_that_of_plain_max_n() {
    let mut compared = [0; 4];
    let states = VARIANTS.iter().map(GameState::new).chain(sample(1, 37));
    for state in states.filter(|state| state.variant().sides() > 2 && state.legal_actions().len() > 1) {
        with_history!(&state.history, history => {
            let (history, side) = (afresh(history), state.side());
            for depth in (1..=3).filter(|_| has_short_jumps(&history, 2)) {
                let mut allowance = 20_000;
                let shares = endings(&history).into_iter().map(|next| Some(max_n(&next, side, depth - 1, &mut allowance)?[side.index()]));
                let Some(shares) = shares.collect::<Option<Vec<f32>>>() else { break };
                let expected = worth_of_share(shares.into_iter().fold(0.0, f32::max), state.variant().sides());
                if let Score::Cp(found) = search(&history, Limits::with_depth(depth as u32), Pruning::Off).score {
                    assert!((found - expected).abs() <= 1, "{found}, not {expected}, at depth {depth} in {}", state.fen());
                    compared[depth as usize] += 1;
                }
            }
        });
    }
    assert!(compared[1] > 15 && compared[2] > 8 && compared[3] > 3, "{compared:?}");
}

#[test]
fn a_rival_is_left_to_stop_the_leader() {
    // Player 3 wins by taking the rook on i7. Player 2 must take that attacker, so player 1 is free to take a rook.
    let state = state("hexachess3", "Pa1,Ra4/Ri7,Pj8,Rd4,Pk11/Pj7,Pf1 1 20,10,22", "");
    assert_eq!(best(&state, 4).0, "a4d4");
}

#[test]
fn a_win_in_one_turn_is_found_exactly_when_there_is_one() {
    let mut wins = 0;
    for state in sample(6, 3) {
        with_history!(&state.history, history => {
            let (game, side) = (&history.game, Some(state.side()));
            if let Some(win) = game.winning_turn(&history.position) {
                let end = win.iter().try_fold(history.position, |position, &legal| crate::rules::Game::try_play(game, &position, legal));
                assert_eq!(crate::rules::Game::winner(game, &end.unwrap()), side, "{}", state.fen());
                assert_eq!(search(history, Limits::with_nodes(0), Pruning::On).score, Score::Mate(1));
                wins += 1;
            } else if has_short_jumps(history, 2) {
                let mut outcomes = endings(&afresh(history)).into_iter().filter_map(|end| end.outcome());
                assert!(outcomes.all(|outcome| outcome.winner != side), "{}", state.fen());
            }
        });
    }
    assert!(wins > 100, "{wins}");
}

#[test]
fn a_mate_score_is_true_and_go_mate_misses_none() {
    let (mut wins, mut losses, mut longer) = (0, 0, 0);
    for state in sample(5, 7) {
        with_history!(&state.history, history => {
            let (history, side) = (afresh(history), state.side());
            let Score::Mate(mate) = search(&history, Limits::with_nodes(3000), Pruning::On).score else { continue };
            let Some(is_true) = is_forced(&history, side, mate > 0, mate.abs(), &mut 60_000) else { continue };
            assert!(is_true, "mate {mate} in {}", state.fen());
            *(if mate > 0 { &mut wins } else { &mut losses }) += 1;
            if mate > 1 {
                let limits = Limits { mate: Some(mate as u32), ..Limits::default() };
                let found = search(&history, limits, Pruning::On).score;
                assert!(matches!(found, Score::Mate(turns) if (1..=mate).contains(&turns)), "{}", state.fen());
                longer += 1;
            }
        });
    }
    assert!(wins > 30 && losses > 3 && longer > 3, "{wins} {losses} {longer}");
}

#[test]
fn the_picker_gives_every_legal_move_once_whatever_its_hints() {
    let mut random = fastrand::Rng::with_seed(1);
    let ordering = Ordering::new();
    for state in sample(2, 3) {
        with_history!(&state.history, history => {
            let mut legal = Rules::legal_moves(&history.game, &history.position).to_vec();
            let mut any = || if random.bool() { Move(random.u16(..)) } else { legal[random.usize(..legal.len())] };
            let mut picker = Picker::new(any(), Wanted::All { breadth: Breadth::Full, killer: any(), counter: any() });
            let mut picked: Vec<Move> = std::iter::from_fn(|| picker.next(&history.game, &history.position, &ordering)).collect();
            picked.sort_by_key(|legal| legal.0);
            legal.sort_by_key(|legal| legal.0);
            assert_eq!(picked, legal);
        });
    }
}

fn best(state: &GameState, depth: u32) -> (String, Score) {
    let best = with_history!(&state.history, history => search(history, Limits::with_depth(depth), Pruning::On));
    (best.turn.to_string(), best.score)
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
