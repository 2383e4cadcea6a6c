//! The material of a position: how many pieces on the board, and which captains in hand.

use super::grid::{Cells, Grid, Symmetries, Symmetry};
use crate::hex::CellSet;
use crate::rules::{Definition, Player};

/// Which positions a table has. No turn leads out of it, since no captain goes back into a hand.
/// A captain with no cell to enter on is in hand in all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scope {
    /// Every position.
    All,
    /// The positions with no captain in hand.
    CaptainsInPlay,
}

impl Scope {
    /// Each set of teams that may have their captains in hand, with each player to move.
    pub(super) fn views(self, definition: &Definition) -> impl Iterator<Item = View> + use<> {
        let never_enter: u8 = definition.teams().map(|(team, seat)| u8::from(seat.drop.is_empty()) << team.0).sum();
        let is_inside = move |&in_hand: &u8| in_hand == never_enter || self == Self::All && !in_hand & never_enter == 0;
        let hands = (0..1 << definition.seats_in_use.len()).filter(is_inside);
        hands.flat_map(|in_hand| [0, 1].map(|mover| View { in_hand, mover: Player(mover) }))
    }
}

/// All of a position but where the pieces stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct View {
    pub in_hand: u8,
    pub mover: Player,
}

/// What is left of a view once teams and players have lost their names. The mover comes first.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Material {
    pub pieces: [usize; 2],
    /// The cells on which each captain may enter. Where two may, the earlier does.
    pub hands: [Vec<Cells>; 2],
}

impl Material {
    pub fn of(view: View, definition: &Definition, grid: &Grid) -> Self {
        let mut material = Self { pieces: [0; 2], hands: Default::default() };
        for (team, seat) in definition.teams() {
            let (place, is_in_hand) =
                (usize::from(definition.player_of(team) != view.mover), view.in_hand >> team.0 & 1 != 0);
            material.pieces[place] += seat.pieces.len() + usize::from(!is_in_hand);
            material.hands[place].extend(
                (is_in_hand && !seat.drop.is_empty()).then(|| grid.numbered(u64::of(seat.drop.iter().copied()))),
            );
        }
        material
    }

    fn moved(&self, grid: &Grid, symmetry: Symmetry) -> Self {
        let hand = |hand: &Vec<Cells>| {
            let mut moved: Vec<_> = hand.iter().map(|&cells| grid.moved(cells, symmetry)).collect();
            // The order matters only where two captains share a cell.
            if moved.iter().sum::<Cells>() == moved.iter().fold(0, |all, cells| all | cells) {
                moved.sort_unstable();
            }
            moved
        };
        Self { pieces: self.pieces, hands: self.hands.each_ref().map(hand) }
    }

    /// The first of the materials that are alike by symmetry, and a symmetry that leads to it.
    pub fn canonical(&self, grid: &Grid) -> (Self, Symmetry) {
        let images = grid.symmetries().map(|symmetry| (self.moved(grid, symmetry), symmetry));
        images.min().unwrap_or((self.clone(), 0))
    }

    /// The symmetries that leave a canonical material as it is.
    pub fn group(&self, grid: &Grid) -> Symmetries {
        grid.symmetries()
            .fold(0, |group, symmetry| group | Symmetries::from(self.moved(grid, symmetry) == *self) << symmetry)
    }

    pub fn swapped(&self) -> Self {
        let Self { pieces: [own, rival], hands: [own_hand, rival_hand] } = self.clone();
        Self { pieces: [rival, own], hands: [rival_hand, own_hand] }
    }

    /// For each captain in the mover's hand, the cells on which it is dropped and the material then.
    pub fn drops(&self) -> impl Iterator<Item = (Cells, Self)> {
        self.hands[0].iter().enumerate().map(|(place, cells)| {
            let mut after = self.clone();
            after.hands[0].remove(place);
            after.pieces[0] += 1;
            (self.hands[0][..place].iter().fold(*cells, |cells, earlier| cells & !earlier), after)
        })
    }

    /// The canonical materials of `scope` that fit on the board, each once.
    pub fn all(scope: Scope, definition: &Definition, grid: &Grid) -> Vec<Self> {
        let mut materials: Vec<_> =
            scope.views(definition).map(|view| Self::of(view, definition, grid).canonical(grid).0).collect();
        materials.retain(|material| material.pieces[0] + material.pieces[1] <= grid.size());
        materials.sort();
        materials.dedup();
        materials
    }
}
