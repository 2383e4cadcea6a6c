//! Without pruning, alpha-beta gives the values of plain minimax.

use super::{afresh, endings, has_short_jumps, model, request, run, sample};
use crate::eval::Evaluator;
use crate::rules::testing::{VARIANTS, after};
use crate::rules::{GameState, History, Side, with_history};
use crate::search::alphabeta::UNPRUNED_CAPTURES;
use crate::search::value::Value;
use crate::search::{Heuristics, Limits, Options, Score, SearchRequest};

/// A plain search for `side`. Its methods give `None` once it has visited `allowance` positions.
struct Plain<'a, G: Heuristics> {
    game: &'a G,
    evaluator: Evaluator<'a, G>,
    side: Side,
    allowance: u32,
}

impl<G: Heuristics> Plain<'_, G> {
    fn minimax(&mut self, history: &mut History<G>, depth: i32, turns: i32) -> Option<Value> {
        self.allowance = self.allowance.checked_sub(1)?;
        let (game, position, side) = (self.game, history.position, self.side);
        if let Some(outcome) = history.outcome() {
            return Some(
                outcome.winner.map_or(Value::DRAW, |winner| Value::win_in(turns).negated_unless(winner == side)),
            );
        }
        let is_ours = game.side_to_move(&position) == side;
        if depth <= 0 && game.winning_turn(&position).is_some() {
            return Some(Value::win_in(turns + 1).negated_unless(is_ours));
        }
        let mut values = Vec::from_iter((depth <= 0).then(|| Value(self.evaluator.evaluate(&position, side))));
        if depth > 0 || G::HAS_CAPTURES && depth > -UNPRUNED_CAPTURES {
            let all = has_short_jumps(history, 3).then(|| endings(history))?;
            for turn in all.iter().filter(|turn| depth > 0 || game.play_all(&position, turn).quiet == 0) {
                values.push(after(history, turn, |next| self.minimax(next, depth - 1, turns + 1))?);
            }
        }
        if is_ours { values.into_iter().max() } else { values.into_iter().min() }
    }
}

fn plainly<G: Heuristics, T>(
    history: &History<G>,
    allowance: u32,
    run: impl FnOnce(&mut Plain<'_, G>, &mut History<G>) -> T,
) -> T {
    let (game, model) = (&history.game, model(&history.game));
    let side = game.side_to_move(&history.position);
    run(&mut Plain { game, evaluator: Evaluator::new(game, &model), side, allowance }, &mut history.clone())
}

fn unpruned<G: Heuristics>(history: &History<G>, depth: i32) -> SearchRequest<G> {
    let mut request = request(history, Limits::with_depth(depth as u32), Options::default());
    request.prunes = false;
    request
}

#[test]
fn without_pruning_the_value_is_that_of_minimax() {
    let mut compared = [0; 4];
    for state in VARIANTS.iter().map(GameState::new).chain(sample(1, 37)) {
        with_history!(&state.history, history => {
            let history = afresh(history);
            // With one legal turn there is nothing to search for.
            for depth in (1..=3).filter(|_| state.legal_actions().len() > 1 && state.variant().sides() == 2) {
                let Some(expected) = plainly(&history, 30_000, |plain, history| plain.minimax(history, depth, 0)) else { break };
                let found = run(&unpruned(&history, depth)).0.score;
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
