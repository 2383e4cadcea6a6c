//! Which root moves get the lines of `MultiPV`.

use super::moves::RootMove;
use crate::rules::Move;
use crate::search::heuristics::Heuristics;
use crate::search::limits::Options;

/// Says which turns are rivals for one line, which only the best of them gets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::search) enum Rivalry {
    None,
    /// Those that begin with the same action.
    FirstAction,
}

impl Rivalry {
    pub fn of(options: &Options) -> Self {
        if options.distinct_first_actions && options.multi_pv > 1 { Self::FirstAction } else { Self::None }
    }

    pub fn is_between(self, turn: &[Move], other: &[Move]) -> bool {
        self == Self::FirstAction && turn.first() == other.first()
    }

    /// The one of `lines` that `turn` would have to beat.
    pub fn rival<'m, G: Heuristics>(self, turn: &[Move], lines: &'m [RootMove<G>]) -> Option<&'m RootMove<G>> {
        lines.iter().find(|line| self.is_between(turn, &line.turn))
    }

    /// The ranks of those `moves` that get a line, of which there are at most `count`.
    pub fn ranks<'m, G: Heuristics>(self, moves: impl Iterator<Item = &'m RootMove<G>>, count: usize) -> Vec<usize> {
        if self == Self::None {
            return (0..moves.take(count).count()).collect();
        }
        let mut taken: Vec<&[Move]> = Vec::new();
        let gets_line = |&(_, root_move): &(usize, &'m RootMove<G>)| {
            let is_free = !taken.iter().any(|line| self.is_between(&root_move.turn, line));
            taken.extend(is_free.then_some(&root_move.turn[..]));
            is_free
        };
        moves.enumerate().filter(gets_line).take(count).map(|(rank, _)| rank).collect()
    }

    /// Brings those moves to the front, and counts them. All else keeps its order.
    pub fn bring_lines_forward<G: Heuristics>(self, moves: &mut [RootMove<G>], count: usize) -> usize {
        let ranks = self.ranks(moves.iter(), count);
        for (line, &rank) in ranks.iter().enumerate() {
            moves[line..=rank].rotate_right(1);
        }
        ranks.len()
    }
}
