//! Sorts positions into *slices*: those with the same [`Material`], up to symmetry.

use super::TableError;
use super::grid::{Cells, Grid, Symmetries, Symmetry};
use super::material::{Material, Scope, View};
use super::subsets::binomial;
use crate::hex::CellSet;
use crate::rules::{Game, Haneto, Piece, PieceKind, Position, Rules, Variant};

/// The cells of the mover's pieces, and those of the rival's.
pub(super) type Placement = [Cells; 2];

pub(super) struct Slice {
    pub material: Material,
    /// The symmetries that leave the material as it is.
    pub group: Symmetries,
    /// Each view that has this material, with the symmetry that leads from it to here.
    pub views: Vec<(View, Symmetry)>,
}

pub(super) struct Slices {
    pub game: Haneto,
    pub grid: Grid,
    /// Stored tables depend on their order.
    pub list: Vec<Slice>,
}

impl Slices {
    pub fn of(variant: &Variant, scope: Scope) -> Result<Self, TableError> {
        let game = Haneto::of(variant).filter(|_| variant.players() == 2);
        let game = game.ok_or_else(|| TableError::Unsolvable(variant.name().into()))?;
        let (definition, grid) = (game.definition(), Grid::new(game.definition()));
        let slice = |material: Material| Slice { group: material.group(&grid), material, views: Vec::new() };
        let list = Material::all(scope, definition, &grid).into_iter().map(slice).collect();
        let mut slices = Self { game: game.clone(), grid, list };
        for view in scope.views(definition) {
            if let Some((slice, symmetry)) = slices.find(&Material::of(view, definition, &slices.grid)) {
                slices.list[slice].views.push((view, symmetry));
            }
        }
        Ok(slices)
    }

    /// About how many positions of `slice` there are after symmetry, with so many of each player's pieces lifted off.
    pub fn placements(&self, slice: usize, lifted: [usize; 2]) -> f64 {
        let Slice { material, group, .. } = &self.list[slice];
        let [own, rival] = [0, 1].map(|player| material.pieces[player] - lifted[player]);
        let size = self.grid.size();
        binomial(size, own) as f64 * binomial(size - own, rival) as f64 / f64::from(group.count_ones())
    }

    /// About how many positions there are after symmetry. There are no fewer.
    pub fn entries(&self) -> f64 {
        (0..self.list.len()).map(|slice| self.placements(slice, [0; 2])).sum()
    }

    /// The slice of `material`, and the symmetry that leads to it.
    fn find(&self, material: &Material) -> Option<(usize, Symmetry)> {
        let (canonical, symmetry) = material.canonical(&self.grid);
        Some((self.list.iter().position(|slice| slice.material == canonical)?, symmetry))
    }

    /// The same with the other player to move, which every scope has.
    pub fn swapped(&self, slice: usize) -> (usize, Symmetry) {
        self.find(&self.list[slice].material.swapped()).unwrap_or((slice, 0))
    }

    /// For each captain in the mover's hand: where it is dropped, the slice then, and the symmetry that leads to that.
    pub fn drops(&self, slice: usize) -> Vec<(Cells, usize, Symmetry)> {
        let found = |(cells, after)| self.find(&after).map(|(slice, to_slice)| (cells, slice, to_slice));
        self.list[slice].material.drops().filter_map(found).collect()
    }

    /// The slices in which the mover can end a turn, each once: `slice` itself, and then those after a drop.
    pub fn after_a_turn(&self, slice: usize) -> Vec<usize> {
        let mut reached = vec![slice];
        for (_, after, _) in self.drops(slice) {
            reached.extend((!reached.contains(&after)).then_some(after));
        }
        reached
    }

    /// Puts the pieces of `slice` down at random, but for `in_centre` of them, which go on the centre if they can.
    pub fn random_placement(&self, slice: usize, in_centre: usize, rng: &mut fastrand::Rng) -> Placement {
        let ([own, rival], mut placement) = (self.list[slice].material.pieces, [0; 2]);
        for placed in 0..own + rival {
            let empty = self.grid.all() & !(placement[0] | placement[1]);
            let cells = Some(empty & self.grid.centre).filter(|&cells| placed < in_centre && cells != 0);
            let cells = cells.unwrap_or(empty);
            let cell = cells.indices().nth(rng.u32(..cells.count_ones()) as usize).unwrap_or(0);
            let is_own = rng.u32(..(own + rival - placed) as u32) < own as u32 - placement[0].count_ones();
            placement[usize::from(!is_own)] |= 1 << cell;
        }
        placement
    }

    /// One of the positions that a placement in `slice` stands for; `choice` says which.
    pub fn position(&self, slice: usize, placement: Placement, choice: u64) -> Position<Haneto> {
        let (definition, views, mut pieces) = (self.game.definition(), &self.list[slice].views, Vec::new());
        let (view, to_slice) = views[(choice % views.len() as u64) as usize];
        let mut cells = placement.map(|cells| self.grid.moved(cells, self.grid.inverse(to_slice)).indices());
        for (team, _) in definition.teams() {
            let kinds =
                definition.full_set(team).filter(|&kind| kind != PieceKind::Captain || view.in_hand >> team.0 & 1 == 0);
            let cells = &mut cells[usize::from(definition.player_of(team) != view.mover)];
            pieces.extend(kinds.zip(cells).map(|(kind, cell)| Piece { team, cell: self.grid.cell(cell), kind }));
        }
        self.game.position_of(pieces.into_iter(), view.mover)
    }
}
