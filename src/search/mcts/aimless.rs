//! Rivals without a plan. Their turns are random, but they take a win and prevent the next player's.

use arrayvec::ArrayVec;

use crate::random::shuffle;
use crate::rules::{Endings, MAX_MOVES, MoveLine, Position, random_ending, successors};
use crate::search::heuristics::Heuristics;
use crate::search::time::{Stopped, TimeManager};

/// So many random turns are tried for a defence, and after them so many endings of each jump.
const RANDOM_TRIES: usize = 24;
const ENDINGS_PER_JUMP: usize = 600;

/// Where such a turn leads from the undecided `position`. Each turn that is tried counts as a node.
pub(super) fn after_aimless_turn<G: Heuristics>(
    game: &G,
    position: &Position<G>,
    rng: &mut fastrand::Rng,
    time: &mut TimeManager<'_>,
) -> Result<Position<G>, Stopped> {
    if let Some(win) = game.winning_turn(position) {
        return time.count_node().map(|()| game.play_all(position, &win));
    }
    let mut is_safe = |next: &Position<G>| {
        time.count_node().map(|()| game.winner(next).is_none() && game.winning_turn(next).is_none())
    };
    let (actions, mut total, mut next) = (game.legal_moves(position), 0, *position);
    let running_total = |&action| {
        total += game.aimless_weight(action);
        total
    };
    let totals: ArrayVec<u32, MAX_MOVES> = actions.iter().map(running_total).collect();
    for _ in 0..RANDOM_TRIES {
        let drawn = rng.u32(..total);
        let first = actions[totals.partition_point(|&total| total <= drawn)];
        next = game.play_unchecked(position, first);
        if game.is_mid_turn(&next) {
            (_, next) = random_ending(game, next, rng);
        }
        if is_safe(&next)? {
            return Ok(next);
        }
    }
    let mut starts: Vec<_> = successors(game, MoveLine::new(), *position).collect();
    shuffle(&mut starts, rng);
    for (turn, start) in starts {
        let endings = game.is_mid_turn(&start).then(|| Endings::new(game, turn, start).map(|(_, end)| end));
        let whole = endings.is_none().then_some(start);
        for end in whole.into_iter().chain(endings.into_iter().flatten().take(ENDINGS_PER_JUMP)) {
            if is_safe(&end)? {
                return Ok(end);
            }
        }
    }
    Ok(next)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::sync::atomic::AtomicU64;

    use super::*;
    use crate::host::Moment;
    use crate::rules::testing::for_random_states;
    use crate::rules::{Game, Haneto, Rules};
    use crate::search::{Limits, Signals};

    #[test]
    fn an_aimless_rival_takes_a_win_and_finds_a_defence_and_else_plays_anything() {
        let (signals, limits, nodes) = (Signals::default(), Limits::default(), AtomicU64::new(0));
        let (mut rng, mut wins, mut defences, mut varied) = (fastrand::Rng::with_seed(1), 0, 0, 0);
        for_random_states(12, 300, |state| {
            let Some((game, position)) = Haneto::of(state.variant()).zip(state.position::<Haneto>()) else { return };
            if game.sides() == 2 || state.is_mid_turn() || state.outcome().is_some() {
                return;
            }
            let side = game.side_to_move(&position);
            let plan = limits.time_plan(side, Default::default());
            let mut time = TimeManager::new(&signals, &limits, plan, Moment::now(), &nodes);
            let ends = [(); 2].map(|()| after_aimless_turn(&game, &position, &mut rng, &mut time).ok().unwrap());
            assert!(ends.iter().all(|end| !game.is_mid_turn(end) && end.player != position.player));
            let is_safe = |end: &Position<Haneto>| game.winner(end).is_none() && game.winning_turn(end).is_none();
            let plain = successors(&game, MoveLine::new(), position).map(|(_, next)| game.with_turn_ended(&next));
            if game.winning_turn(&position).is_some() {
                assert_eq!(game.winner(&ends[0]), Some(side), "{}", state.fen());
                wins += 1;
            } else if plain.collect::<Vec<_>>().iter().any(is_safe) {
                assert!(ends.iter().all(is_safe), "{}", state.fen());
                defences += u32::from(!is_safe(&game.skip_turn(&position)));
                varied += HashSet::from(ends.map(|end| end.key)).len() - 1;
            }
        });
        assert!(wins > 0 && defences > 0 && varied > 1000, "{wins} {defences} {varied}");
    }
}
