//! What the search calls proven, against exhaustive search.

use super::{afresh, endings, has_short_jumps, sample, search};
use crate::rules::testing::{after, state};
use crate::rules::{Game, History, Rules, Side, with_history};
use crate::search::{Heuristics, Limits, Score};

/// Whether `side` can force its win (or the others its loss) within `turns` of its own.
fn is_forced<G: Heuristics>(
    history: &mut History<G>,
    side: Side,
    win: bool,
    turns: i32,
    allowance: &mut u32,
) -> Option<bool> {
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
    for turn in &nexts {
        if after(history, turn, |next| is_forced(next, side, win, turns - i32::from(is_ours), allowance))?
            == (is_ours == win)
        {
            return Some(is_ours == win);
        }
    }
    Some(is_ours != win)
}

#[test]
fn a_win_in_one_turn_is_found_exactly_when_there_is_one() {
    let mut wins = 0;
    for state in sample(6, 3) {
        with_history!(&state.history, history => {
            let (game, side) = (&history.game, Some(state.side()));
            if let Some(win) = game.winning_turn(&history.position) {
                let end = win.iter().try_fold(history.position, |position, &legal| game.try_play(&position, legal));
                assert_eq!(game.winner(&end.unwrap()), side, "{}", state.fen());
                assert_eq!(search(history, Limits::with_nodes(0)).score, Score::Mate(1));
                wins += 1;
            } else if has_short_jumps(history, 2) {
                let mut ends = endings(history).into_iter().map(|turn| game.play_all(&history.position, &turn));
                assert!(ends.all(|end| game.winner(&end) != side), "{}", state.fen());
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
            let (mut history, side) = (afresh(history), state.side());
            let Score::Mate(mate) = search(&history, Limits::with_nodes(3000)).score else { continue };
            let Some(is_true) = is_forced(&mut history, side, mate > 0, mate.abs(), &mut 15_000) else { continue };
            assert!(is_true, "mate {mate} in {}", state.fen());
            *(if mate > 0 { &mut wins } else { &mut losses }) += 1;
            if mate > 1 {
                let limits = Limits { mate: Some(mate as u32), ..Limits::default() };
                let found = search(&history, limits).score;
                assert!(matches!(found, Score::Mate(turns) if (1..=mate).contains(&turns)), "{}", state.fen());
                longer += 1;
            }
        });
    }
    assert!(wins > 30 && losses > 3 && longer > 3, "{wins} {losses} {longer}");
}

#[test]
fn the_line_of_a_mate_plays_out_to_the_end() {
    let (mut mates, mut among_many) = (0, 0);
    for mut state in sample(4, 9).into_iter().chain([state("hexachess3", "Pa1/Rk11/Pk6 1 0,24,0", "")]) {
        let (side, best) =
            (state.side(), with_history!(&state.history, history => search(history, Limits::with_nodes(2000))));
        let Score::Mate(mate) = best.score else { continue };
        let (fen, mut own_turns) = (state.fen(), 0);
        for turn in &best.pv {
            own_turns += i32::from(state.side() == side);
            state.play_turn(turn).unwrap();
        }
        let winner = state.outcome().and_then(|outcome| outcome.winner);
        assert!(winner.is_some_and(|winner| (winner == side) == (mate > 0)) && own_turns <= mate.abs(), "{fen}");
        assert!(mate < 0 || best.chances.wdl(side) == [1000, 0, 0], "{fen}");
        mates += 1;
        among_many += u32::from(state.variant().sides() > 2 && best.pv.len() > 1);
    }
    assert!(mates > 30 && among_many > 2, "{mates} {among_many}");
}

#[test]
fn a_proof_is_followed_by_a_look_for_a_shorter_win() {
    let fen = "Pb2,Ra3,Nd3,Ra5,Pd5,Rc7,Rd7,Nd8,Pe8,Pe9/Pd1,Pe2,Rg3,Ne4,Rh4,Ri5,Ng6,Ri6,Ph8,Ni8 2 9,10";
    let best =
        with_history!(&state("hexachess", fen, "").history, history => search(history, Limits::with_nodes(300_000)));
    assert_eq!(best.score, Score::Mate(3));
}
