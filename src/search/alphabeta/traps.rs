//! Orders the turns that a tablebase calls drawn by how likely the rival is to go wrong after them.
//!
//! The rival is taken to choose a reply in proportion to its *appeal*: the share of the point that it seems to
//! give. A first action counts once, however many endings it has, and only the likely ones are looked at.

use crate::eval::share_of_cp;
use crate::rules::{MoveLine, Position};
use crate::search::heuristics::Heuristics;
use crate::search::root::RootMove;
use crate::search::threads::ThreadData;
use crate::search::time::Stopped;
use crate::tablebase::{Prober, Value as Exact};

/// The appeal of a reply that loses at once, and the least that any has.
const MIN_APPEAL: f32 = 0.05;

/// The appeal of the reply that leads to `end`, and whether it loses.
fn appeal<G: Heuristics>(
    thread: &mut ThreadData<'_, G>,
    tablebase: &Prober,
    end: &Position<G>,
) -> Result<(f32, bool), Stopped> {
    thread.time.count_node()?;
    Ok(match tablebase.probe(end).ok_or(Stopped)? {
        Exact::Win(0 | 1) => (MIN_APPEAL, true),
        value => (share_of_cp(-thread.evaluate(end).0, 2).max(MIN_APPEAL), value > Exact::Draw),
    })
}

/// The chance that the rival, to move in `position`, chooses a reply that loses.
fn error_rate<G: Heuristics>(
    thread: &mut ThreadData<'_, G>,
    tablebase: &Prober,
    position: &Position<G>,
) -> Result<f32, Stopped> {
    let (game, turns) = (thread.game, thread.turn_generator());
    let (mut total, mut losing) = (0.0, 0.0);
    for action in turns.likely_actions(position) {
        let (next, mut replies) = (game.play_unchecked(position, action), Vec::new());
        let mut note = |_: &MoveLine, end: &Position<G>| {
            appeal(thread, tablebase, end).map(|reply| replies.push(reply)).map(|()| false)
        };
        if game.is_mid_turn(&next) {
            turns.any_likely(&MoveLine::new(), &next, &mut note)?
        } else {
            note(&MoveLine::new(), &next)?
        };
        for &(appeal, loses) in &replies {
            let weight = appeal / replies.len() as f32;
            total += weight;
            losing += if loses { weight } else { 0.0 };
        }
    }
    Ok(losing / total)
}

/// The likeliest first. Those that the limits leave no room for come last, in the order that they had.
pub(super) fn sort<G: Heuristics>(thread: &mut ThreadData<'_, G>, tablebase: &Prober, draws: &mut [RootMove<G>]) {
    draws.sort_by_cached_key(|root_move| {
        let ends_game = thread.request.draws.is_draw(&root_move.position);
        let rate = if ends_game { 0.0 } else { error_rate(thread, tablebase, &root_move.position).unwrap_or(0.0) };
        (ends_game, (-1e6 * rate) as i32)
    });
}
