//! Who plays which side. Stored matches resume only as long as these lists stay as they are.

use clap::ValueEnum;
use itertools::{Itertools, iproduct};
use serde::{Deserialize, Serialize};

/// The number of orders grows with the factorial of the engines.
const MOST_ENGINES_IN_EVERY_ORDER: usize = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Tournament {
    /// Every engine meets every other one
    #[default]
    Roundrobin,
    /// The first engine meets each other one
    Gauntlet,
}

/// Each is `order` with another engine first. With more sides than engines the order begins again.
fn rotations(order: Vec<usize>, sides: usize) -> impl Iterator<Item = Vec<usize>> {
    let length = order.len();
    (0..length).map(move |turn| (0..sides).map(|side| order[(side + length - turn) % length]).collect())
}

impl Tournament {
    /// For each game of one opening, the index of each side's engine.
    pub fn seatings(self, engines: usize, sides: usize) -> Vec<Vec<usize>> {
        if self == Self::Gauntlet || engines == 2 {
            let alone = |(rival, seat)| (0..sides).map(|side| if side == seat { 0 } else { rival }).collect();
            iproduct!(1..engines, 0..sides).map(alone).collect()
        } else if engines <= MOST_ENGINES_IN_EVERY_ORDER {
            // Each order is followed by its rotations, so that even a part of a round is fair.
            let orders = (0..engines).permutations(sides.min(engines));
            let orders = orders.filter(|order| order.iter().position_min() == Some(0));
            orders.flat_map(|order| rotations(order, sides)).collect()
        } else {
            let in_steps = |(step, first)| (0..sides).map(|side| (first + side * step) % engines).collect();
            iproduct!(1..engines, 0..engines).map(in_steps).collect()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_a_round_robin_every_engine_has_every_side_equally_often() {
        let old = [(2, 2, 2), (3, 2, 6), (3, 3, 6), (4, 3, 24), (6, 6, 720)];
        for (engines, sides, count) in [old, [(3, 4, 6), (3, 6, 6), (4, 6, 24), (11, 2, 110), (12, 6, 132)]].concat() {
            let seatings = Tournament::Roundrobin.seatings(engines, sides);
            assert_eq!((seatings.len(), seatings.iter().unique().count()), (count, count));
            let counts = seatings.iter().flat_map(|seating| seating.iter().enumerate()).counts();
            assert!(counts.len() == engines * sides && counts.values().all_equal());
        }
    }

    #[test]
    fn the_order_of_the_seatings_is_that_of_stored_matches() {
        assert_eq!(Tournament::Roundrobin.seatings(2, 3), [[0, 1, 1], [1, 0, 1], [1, 1, 0]]);
        assert_eq!(Tournament::Roundrobin.seatings(3, 2), [[0, 1], [1, 0], [0, 2], [2, 0], [1, 2], [2, 1]]);
        assert_eq!(Tournament::Roundrobin.seatings(3, 3)[..4], [[0, 1, 2], [2, 0, 1], [1, 2, 0], [0, 2, 1]]);
    }

    #[test]
    fn in_a_gauntlet_the_first_engine_meets_each_other_one() {
        assert_eq!(Tournament::Gauntlet.seatings(3, 2), [[0, 1], [1, 0], [0, 2], [2, 0]]);
    }
}
