//! Orders drawing turns by how likely the rival is to go wrong after them.
//!
//! The rival is taken to choose a turn in proportion to the share of the point that it seems to give.
//! A first action counts once, however many endings it has, and only the likely ones are looked at.

use super::Candidate;
use crate::eval::share_of_worth;
use crate::rules::Position;
use crate::search::budget::Stopped;
use crate::search::context::Context;
use crate::search::tactics::{Breadth, Tactics};
use crate::tables::Prober;
use crate::tables::Value as Exact;

/// What a turn seems to give that loses at once, and the least that any does.
const PLAIN_LOSS: f32 = 0.05;

/// The mean appeal of the ways to finish the turn, and the part of that which loses.
fn appeal<G: Tactics>(
    context: &mut Context<'_, G>,
    oracle: &Prober,
    position: &Position<G>,
    is_open: bool,
) -> Result<[f32; 2], Stopped> {
    let game = context.game();
    if !is_open {
        context.count_node()?;
        return Ok(match oracle.probe(position).ok_or(Stopped)? {
            Exact::Win(0 | 1) => [PLAIN_LOSS; 2],
            value => {
                let appeal = share_of_worth(-context.worth(position), 2).max(PLAIN_LOSS);
                [appeal, if value > Exact::Draw { appeal } else { 0.0 }]
            }
        });
    }
    let (mut sums, mut count) = (Ok([0.0; 2]), 0.0);
    game.for_each_quiet(position, Breadth::Likely, |legal, _| {
        if let Ok([all, losing]) = sums {
            let next = game.play_unchecked(position, legal);
            sums =
                appeal(context, oracle, &next, game.is_mid_turn(&next)).map(|more| [all + more[0], losing + more[1]]);
            count += 1.0;
        }
    });
    sums.map(|sums| sums.map(|sum| sum / count))
}

/// The likeliest first. Those that the limits leave no room for come last, in the order that they had.
pub(super) fn sort<G: Tactics>(context: &mut Context<'_, G>, oracle: &Prober, drawing: &mut [Candidate<G>]) {
    context.return_to_root();
    drawing.sort_by_cached_key(|candidate| {
        let ends_game = context.path().is_draw(&candidate.position);
        let appeal = if ends_game { Err(Stopped) } else { appeal(context, oracle, &candidate.position, true) };
        (ends_game, appeal.map_or(0, |[all, losing]| (-1e6 * losing / all) as i32))
    });
}
