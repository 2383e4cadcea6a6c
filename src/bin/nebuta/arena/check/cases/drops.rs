//! Haneto's captains, in hand and on the board.

use itertools::{Itertools, iproduct};
use nebuta::rules::{Action, Cell};

use super::generator::{Generator, Sketch};
use super::playout::{ends, play};
use crate::arena::check::setup::Piece;

const DROP: &str = "drop: a captain in hand enters on any empty drop cell of its own team";
const BLOCKED: &str = "blocked drop: a captain does not enter on a cell that is taken";
const ONCE: &str = "captain on the board: it moves like a member, and is not dropped again";
const NOT_YOURS: &str = "another's captain: only its own player drops it, not a partner or a rival";

pub fn generate(generator: &mut Generator<'_>) {
    for captain in generator.piece_types().into_iter().filter(|piece| piece.is_captain()) {
        open_drops(generator, captain);
        blocked_drops(generator, captain);
        after_the_drop(generator, captain);
        for player in
            (0..generator.variant.players()).filter(|&player| player != generator.player_of(captain)).collect_vec()
        {
            generator.aim(NOT_YOURS, |generator| {
                let mut sketch = ready_to_drop(generator, captain);
                sketch.setup.player = player;
                generator.complete_undecided(sketch)
            });
        }
    }
}

/// The captain is in hand, its player is to move, and its drop cells are empty.
fn ready_to_drop(generator: &mut Generator<'_>, captain: Piece) -> Sketch {
    let sketch = generator.sketch(generator.player_of(captain));
    Sketch { empty: generator.drop_cells(captain.team), bare_teams: vec![captain.team], ..sketch }
}

/// On each cell, with every choice of the player's other captains in hand. Two of them may share a cell.
fn open_drops(generator: &mut Generator<'_>, captain: Piece) {
    let mut others = generator.piece_types();
    others.retain(|&other| {
        other.is_captain() && other != captain && generator.player_of(other) == generator.player_of(captain)
    });
    for (on_board, cell) in iproduct!(others.iter().powerset(), generator.drop_cells(captain.team)) {
        generator.aim(DROP, |generator| {
            let mut sketch = ready_to_drop(generator, captain);
            sketch.setup.quiet = sketch.setup.quiet.max(1);
            sketch.setup.turns = sketch.setup.turns.max(1);
            sketch.bare_teams.extend(others.iter().map(|other| other.team));
            on_board.iter().try_for_each(|&&other| generator.put_anywhere(&mut sketch, other).map(drop))?;
            let mut game = generator.complete(sketch)?;
            play(&mut game, Action::Drop(cell)).map(|()| game)
        });
    }
}

/// Each piece stands on each drop cell, with the other drop cells empty and taken.
fn blocked_drops(generator: &mut Generator<'_>, captain: Piece) {
    let cells = generator.drop_cells(captain.team);
    let blockers = generator.piece_types().into_iter().filter(|&piece| piece != captain);
    for (blocker, blocks_all) in iproduct!(blockers, [false, true]) {
        // A variant may have very many drop cells.
        for cell in generator.rng.choose_multiple(cells.iter().copied(), if blocks_all { 1 } else { 2 }) {
            generator.aim(BLOCKED, |generator| {
                let mut sketch = ready_to_drop(generator, captain);
                generator.put(&mut sketch, cell, |_, piece| piece == blocker)?;
                for &other in cells.iter().filter(|&&other| blocks_all && other != cell) {
                    generator.put(&mut sketch, other, |_, piece| piece != captain)?;
                }
                let mut game = generator.complete_undecided(sketch)?;
                generator.play_one(&mut game, |action| matches!(action, Action::Drop(_)));
                Some(game)
            });
        }
    }
}

/// The captain has entered before the FEN, or enters in the moves and goes on a round later.
fn after_the_drop(generator: &mut Generator<'_>, captain: Piece) {
    for cell in generator.drop_cells(captain.team) {
        generator.aim(ONCE, |generator| {
            let mut sketch = ready_to_drop(generator, captain);
            generator.put_anywhere(&mut sketch, captain)?;
            generator.complete_undecided(sketch)
        });
        generator.aim(ONCE, |generator| {
            let sketch = ready_to_drop(generator, captain);
            let mut game = generator.complete(sketch)?;
            play(&mut game, Action::Drop(cell))?;
            generator.play_turns(&mut game, generator.variant.players() - 1);
            generator.play_one(&mut game, |action| ends(action).is_some_and(|(from, _): (Cell, _)| from == cell))?;
            Some(game)
        });
    }
}
