//! The masks of the legal actions, and random choices among those.

use fearless_simd::Simd;
use nebuta::rules::{Game, GameState, Hexachess, Variant};

use crate::numbering::{MAX_LEGAL, Numbering};
use crate::spread::Spread;

/// The moves of one Hexachess piece.
struct Origin {
    targets: u128,
    /// The number of an action from its cell to the first cell.
    first_number: u16,
    /// The moves of its game's earlier pieces.
    moves_before: u16,
}

/// Where one game's legal actions are kept.
enum Kept {
    Numbers(std::ops::Range<usize>),
    /// With the count of their moves.
    Origins(std::ops::Range<usize>, u16),
}

/// The legal actions behind some masks, which would take long to find in them.
#[derive(Default)]
pub struct Legal {
    games: Vec<Kept>,
    numbers: Vec<u16>,
    origins: Vec<Origin>,
}

impl Legal {
    pub fn is_empty(&self) -> bool {
        self.games.is_empty()
    }

    pub fn clear(&mut self) {
        self.games.clear();
        self.numbers.clear();
        self.origins.clear();
    }
}

pub struct Masks {
    pub numbering: Numbering,
    /// Its pieces have so many moves that it pays to write each one's all at once.
    hexachess: Option<(Hexachess, Spread)>,
}

impl Masks {
    pub fn new(variant: &Variant) -> Self {
        let hexachess = Hexachess::of(variant).map(|game| (game, Spread::new(variant.cells())));
        Self { numbering: Numbering::new(variant.cells()), hexachess }
    }

    /// Sets the legal actions of `state` in `mask`, which holds zeros, and adds them to `legal`.
    #[inline(always)]
    pub fn write(
        &self,
        simd: impl Simd,
        state: &GameState,
        mask: &mut [u8],
        legal: &mut Legal,
        room: &mut [u16; MAX_LEGAL],
    ) {
        if let Some((game, spread)) = &self.hexachess
            && let Some(position) = state.position().filter(|_| state.outcome().is_none())
        {
            let (start, mut moves) = (legal.origins.len(), 0);
            game.for_each_origin(
                &position,
                #[inline(always)]
                |from, targets| {
                    let first_number = self.numbering.first_from(from);
                    spread.write(simd, targets, &mut mask[usize::from(first_number)..]);
                    legal.origins.push(Origin { targets, first_number, moves_before: moves });
                    moves += targets.count_ones() as u16;
                },
            );
            // If no piece can move, the action is a pass.
            if moves > 0 {
                return legal.games.push(Kept::Origins(start..legal.origins.len(), moves));
            }
        }
        let start = legal.numbers.len();
        legal.numbers.extend_from_slice(self.numbering.legal(state, room, |number| mask[usize::from(number)] = 1));
        legal.games.push(Kept::Numbers(start..legal.numbers.len()));
    }

    /// One of each game's `legal` actions, or 0 if it has none.
    pub fn sample(&self, legal: &Legal, mut rng: fastrand::Rng) -> impl Iterator<Item = u16> {
        legal.games.iter().map(move |kept| match kept {
            Kept::Numbers(range) => rng.choice(&legal.numbers[range.clone()]).copied().unwrap_or(0),
            Kept::Origins(range, moves) => {
                let (origins, chosen) = (&legal.origins[range.clone()], rng.usize(..usize::from(*moves)) as u16);
                let origin = &origins[origins.partition_point(|origin| origin.moves_before <= chosen) - 1];
                let later = (origin.moves_before..chosen).fold(origin.targets, |targets, _| targets & (targets - 1));
                origin.first_number + self.numbering.place_of_bit(later.trailing_zeros() as u8)
            }
        })
    }
}
