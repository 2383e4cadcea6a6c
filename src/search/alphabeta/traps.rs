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
/// So much of the prober's work takes as long as a node of the search, and counts as one.
const WORK_PER_NODE: u64 = 128;
/// So many turns are looked at under `go depth 1`. Each further depth doubles them.
const TURNS_AT_DEPTH_ONE: usize = 4;

/// The appeal of the reply that leads to `end`, and whether it loses.
fn appeal<G: Heuristics>(
    thread: &mut ThreadData<'_, G>,
    tablebase: &Prober,
    end: &Position<G>,
) -> Result<(f32, bool), Stopped> {
    let (work, value) = (tablebase.work(), tablebase.probe(end).ok_or(Stopped)?);
    (0..=(tablebase.work() - work) / WORK_PER_NODE).try_for_each(|_| thread.time.count_node())?;
    Ok(match value {
        Exact::Win(0 | 1) => (MIN_APPEAL, true),
        value => (share_of_cp(-thread.evaluate(end).0, 2).max(MIN_APPEAL), value > Exact::Draw),
    })
}

/// The chance that the rival chooses a reply that loses. The most appealing of the others becomes the turn's PV.
fn error_rate<G: Heuristics>(
    thread: &mut ThreadData<'_, G>,
    tablebase: &Prober,
    root_move: &mut RootMove<G>,
) -> Result<f32, Stopped> {
    let (game, turns, position) = (thread.game, thread.turn_generator(), root_move.position);
    let (mut total, mut losing, mut best_appeal) = (0.0, 0.0, 0.0);
    for action in turns.likely_actions(&position) {
        let (first, next, mut replies) =
            (MoveLine::from_iter([action]), game.play_unchecked(&position, action), Vec::new());
        let mut note = |reply: &MoveLine, end: &Position<G>| {
            let (appeal, loses) = appeal(thread, tablebase, end)?;
            if !loses && appeal > best_appeal {
                (best_appeal, root_move.pv) = (appeal, reply.to_vec());
            }
            replies.push((appeal, loses));
            Ok(false)
        };
        if game.is_mid_turn(&next) {
            turns.any_likely(&first, &next, &mut note)?
        } else {
            note(&first, &next)?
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
    let doublings = thread.time.depth_limit().map_or(u32::MAX, |depth| depth.saturating_sub(1));
    let (mut room, mut keys) = (TURNS_AT_DEPTH_ONE.saturating_mul(2_usize.saturating_pow(doublings)), Vec::new());
    for root_move in draws.iter_mut() {
        let (ends_game, mut rate) = (thread.request.draws.is_draw(&root_move.position), 0.0);
        if !ends_game && room > 0 {
            (rate, room) = error_rate(thread, tablebase, root_move).map_or((0.0, 0), |rate| (rate, room - 1));
        }
        keys.push((ends_game, (-1e6 * rate) as i32));
    }
    // It asks for each key once, in order.
    let mut keys = keys.into_iter();
    draws.sort_by_cached_key(|_| keys.next());
}
