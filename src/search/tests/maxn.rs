//! On tiny boards for three, MCTS gives the values and the choices of an exhaustive max^n search.

use super::{endings, run};
use crate::eval::{Model, Shares, Weights, even_shares, shares_of_win};
use crate::rules::testing::after;
use crate::rules::{GameState, History, Side, Variants, with_history};
use crate::search::{Heuristics, Info, Limits, Options, Score, SearchRequest};

/// The quiet limit ends every line soon. Without repetition, a search has no shortcut to a draw.
const VARIANTS: &str = "
[duel]
game = 'hexachess'
board_side = 2
seats = [{ pieces = 'Pa1 Nb1' }, { pieces = 'Pc2 Rc3' }, { pieces = 'Pb3' }]
pips_to_win = 4
quiet_limit = 2
repetitions = 0

[ring]
game = 'haneto'
board_side = 3
missing = 'a3 b4 c5 d5 e5 e4 e3'
centre = 'b2 c2 c3'
seats = [{ cells = 'a1 b1', drop = '' }, { cells = 'a2 b3', drop = '' }, { cells = 'd4 c4', drop = '' }, { cells = 'c1 d2', drop = '' }]
sides = 3
quiet_limit = 3
repetitions = 0
";

/// For each side, the least and the most that it gets if every mover takes its best. Where a mover has several
/// equally good turns, max^n does not say which.
type Range = [Shares; 2];

fn max_n<G: Heuristics>(history: &mut History<G>, allowance: &mut u32) -> Option<Range> {
    *allowance = allowance.checked_sub(1)?;
    if let Some(outcome) = history.outcome() {
        return Some([outcome.winner.map_or(even_shares(3), shares_of_win); 2]);
    }
    let mover = history.game.side_to_move(&history.position);
    if history.game.winning_turn(&history.position).is_some() {
        return Some([shares_of_win(mover); 2]);
    }
    let children = endings(history).into_iter().map(|turn| after(history, &turn, |next| max_n(next, allowance)));
    let children: Vec<Range> = children.collect::<Option<_>>()?;
    let assured = children.iter().map(|[least, _]| least[mover.index()]).fold(0.0, f32::max);
    let mut range =
        children.into_iter().filter(|[_, most]| most[mover.index()] >= assured).reduce(|[least, most], other| {
            [
                std::array::from_fn(|side| least[side].min(other[0][side])),
                std::array::from_fn(|side| most[side].max(other[1][side])),
            ]
        })?;
    range[0][mover.index()] = assured;
    Some(range)
}

/// The raw share behind a line's score. No network, and so no calibration, serves these rules.
fn share(line: &Info) -> Option<f32> {
    let Score::Cp(cp) = line.score else { return None };
    Some(crate::eval::share_of_cp(cp, 3))
}

/// Returns whether the position has turns of different worth, if it was small enough to check.
fn check<G: Heuristics>(history: &mut History<G>, model: Model, threads: usize) -> Option<bool> {
    let (side, fen) = (
        history.game.side_to_move(&history.position),
        crate::rules::notation::write_fen(&history.game, &history.position),
    );
    let (mut allowance, of_side) = (30_000, |range: Range, side: Side| range.map(|shares| shares[side.index()]));
    let ranges = endings(history).into_iter().map(|turn| after(history, &turn, |next| max_n(next, &mut allowance)));
    let ranges: Vec<_> = ranges.map(|range| Some(of_side(range?, side))).collect::<Option<_>>()?;
    let assured = ranges.iter().map(|&[least, _]| least).fold(0.0, f32::max);

    let (best, infos) =
        run(&SearchRequest::new(history, model, Limits::with_depth(18), Options { threads, ..Options::default() }));
    let turn = history.judge_start_of_turn(&best.turn).unwrap();
    let [least, most] = of_side(after(history, &turn, |next| max_n(next, &mut 30_000))?, side);
    assert!(most >= assured, "{} gets at most {most}, and {assured} was assured in {fen}", best.turn);
    // Each turn to the end moves a share a little towards an even one.
    let found = share(infos.last()?).unwrap_or(least);
    assert!(
        (least - 0.03..=most + 0.03).contains(&found),
        "{} is worth {least} to {most}, not {found}, in {fen}",
        best.turn
    );
    Some(ranges.iter().any(|&[_, most]| most < assured))
}

#[test]
fn values_and_choices_are_those_of_exhaustive_search() {
    let (mut variants, mut rng) = (Variants::built_in().clone(), fastrand::Rng::with_seed(1));
    variants.load("tiny.toml", VARIANTS).unwrap();
    for name in ["duel", "ring"] {
        let (variant, mut with_choice) = (variants.get(name).unwrap(), 0);
        let mut state = GameState::new(variant);
        for number in 0..150 {
            let turn = rng.choice(state.legal_turns().collect::<Vec<_>>()).unwrap();
            state.play_turn(&turn).unwrap();
            // The quiet count begins again, so that the walk goes on.
            let fen = state.fen().split(' ').take(3).collect::<Vec<_>>().join(" ");
            state = GameState::from_fen(variant, &fen).unwrap();
            if state.outcome().is_some() {
                state = GameState::new(variant);
            } else if state.winning_turn().is_none() {
                let has_choice = with_history!(&mut state.history, history => check(history, Weights::general().model_for(variant), 1 + number % 2));
                with_choice += u32::from(has_choice == Some(true));
            }
        }
        assert!(with_choice >= 20, "{name}: {with_choice}");
    }
}
