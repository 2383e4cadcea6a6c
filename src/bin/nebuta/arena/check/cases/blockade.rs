//! Haneto's players with few actions or none: they are walled in by as many pieces as the variant has.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use nebuta::rules::{Action, Cell, GameState};

use super::generator::Generator;
use super::geometry::Ray;
use super::playout::play;
use crate::arena::check::setup::{Piece, Setup};

pub const PASS: &str = "pass: a player who can do nothing else passes, and that is a quiet turn";
const NO_PASS: &str = "no pass: a player who has any other action, be it one jump or one drop, may not pass";

/// A wall this thick reaches the rim of any board.
const SOLID: usize = usize::MAX;

struct Wall<'a> {
    rays: &'a [Ray],
    /// The pieces that are walled in, the mover's first.
    around: &'a [Piece],
    /// A thickness of 1 stops steps, 2 stops the shortest jumps too, and so on.
    thickness: usize,
    captains: Captains,
}

#[derive(Clone, Copy, PartialEq)]
enum Captains {
    OnBoard,
    /// In hand, with all their drop cells taken.
    Blocked,
    /// In hand, with a drop cell empty.
    Free,
}

pub fn generate(generator: &mut Generator<'_>) {
    let (rays, players) = (&generator.rays(), generator.variant.players());
    for player in 0..players {
        let of_player = |player| {
            generator.pieces.iter().copied().filter(|&piece| generator.player_of(piece) == player).collect_vec()
        };
        let (own, next) = (of_player(player), of_player((player + 1) % players));
        // The player is walled in wholly or in part, or the next one is too, which makes two passes in a row.
        let parts = own.chunks(1).chain(own.chunks(3)).map(<[_]>::to_vec);
        for (around, captains) in iproduct!(
            &parts.chain([[own.clone(), next].concat()]).collect_vec(),
            [Captains::OnBoard, Captains::Blocked]
        ) {
            add(generator, &Wall { rays, around, thickness: SOLID, captains });
        }
        for (thickness, captains) in
            iproduct!([1, 1, 2, 3, SOLID, SOLID], [Captains::OnBoard, Captains::Blocked, Captains::Free])
        {
            add(generator, &Wall { rays, around: &own, thickness, captains });
        }
    }
}

fn add(generator: &mut Generator<'_>, wall: &Wall<'_>) {
    let Some(mut game) = generator.attempt(|generator| build(generator, wall)) else { return };
    if game.legal_actions() != [Action::Pass] {
        return generator.add(NO_PASS, &game);
    }
    breach(generator, &game);
    while play(&mut game, Action::Pass).is_some() && game.action_count() < generator.variant.players() {}
    generator.add(PASS, &game);
}

/// Takes single pieces out of a wall that forced a pass.
fn breach(generator: &mut Generator<'_>, game: &GameState) {
    let solid = Setup::of(game);
    let empty = generator.variant.cells().iter().copied().filter(|&cell| solid.piece_on(cell).is_none()).collect_vec();
    for &(cell, _) in generator.rng.choose_multiple(&solid.pieces, 8) {
        generator.aim(NO_PASS, |generator| {
            let mut setup = solid.clone();
            setup.shift(cell, generator.pick(&empty)?);
            setup
                .game(generator.variant)
                .filter(|game| game.outcome().is_none() && game.legal_actions() != [Action::Pass])
        });
    }
}

/// The first piece stands anywhere, and each of the others where the wall grows least.
fn build(generator: &mut Generator<'_>, wall: &Wall<'_>) -> Option<GameState> {
    let mut sketch = generator.sketch(generator.player_of(*wall.around.first()?));
    let stays_in_hand = |piece: &Piece| piece.is_captain() && wall.captains != Captains::OnBoard;
    let (in_hand, on_board): (Vec<Piece>, Vec<Piece>) = wall.around.iter().copied().partition(stays_in_hand);
    sketch.bare_teams = in_hand.iter().map(|captain| captain.team).collect();
    let drop_cells = in_hand.iter().flat_map(|captain| generator.drop_cells(captain.team)).collect_vec();
    let mut taken: BTreeSet<Cell> = drop_cells.iter().copied().filter(|_| wall.captains == Captains::Blocked).collect();
    let needs = |cell: Cell| {
        let rays = wall.rays.iter().filter(move |ray| ray.origin == cell);
        rays.flat_map(|ray| &ray.cells[..ray.joined.min(wall.thickness)]).copied().chain([cell])
    };
    for (index, piece) in on_board.into_iter().enumerate() {
        let mut cells = generator.free_cells(&sketch);
        generator.rng.shuffle(&mut cells);
        let growth =
            |&cell: &Cell| if index == 0 { 0 } else { needs(cell).filter(|cell| !taken.contains(cell)).count() };
        let cell = cells.into_iter().min_by_key(growth)?;
        generator.put(&mut sketch, cell, |_, spare| spare == piece)?;
        taken.extend(needs(cell));
        if taken.len() + in_hand.len() > generator.pieces.len() {
            return None;
        }
    }
    if wall.captains == Captains::Free && drop_cells.iter().all(|cell| taken.contains(cell)) {
        return None;
    }
    for cell in taken.into_iter().filter(|&cell| sketch.setup.piece_on(cell).is_none()).collect_vec() {
        generator.put(&mut sketch, cell, |_, spare| !in_hand.contains(&spare))?;
    }
    sketch.empty = drop_cells;
    generator.complete_undecided(sketch)
}
