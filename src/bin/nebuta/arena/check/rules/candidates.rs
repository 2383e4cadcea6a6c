//! Smaller cases that might show the same difference.

use std::iter::successors;

use itertools::{Itertools, iproduct};
use nebuta::rules::{Action, Cell, GameState};

use crate::arena::check::cases::Case;
use crate::arena::check::setup::Setup;

/// `count`, then half of it, and so on down to 1.
pub fn halves(count: usize) -> impl Iterator<Item = usize> + Clone {
    successors(Some(count), |&size| (size > 1).then(|| size.div_ceil(2))).filter(|&size| size > 0)
}

/// The boldest first. Only cases that the library can play are among them.
pub fn smaller(case: &Case) -> impl Iterator<Item = Case> {
    let (setup, count) = (Setup::of(&case.start), case.moves.len());
    let later_starts = (1..=count).rev().take(4).chain(halves(count)).filter_map(|skipped| case.suffix(skipped));
    let setups = fewer_pieces(&setup).into_iter().chain(plainer(&setup, &GameState::new(case.start.variant())));
    let with_fewer_moves = fewer_moves(case).into_iter().filter_map(move |moves| case.changed(&setup, &moves));
    later_starts.chain(with_fewer_moves).chain(setups.filter_map(|setup| case.changed(&setup, &case.moves)))
}

fn fewer_moves(case: &Case) -> Vec<Vec<Action>> {
    let (moves, players) = (&case.moves, case.start.variant().players());
    let mut lists = halves(moves.len()).map(|dropped| moves[..moves.len() - dropped].to_vec()).collect_vec();
    // A repetition needs fewer pieces, and no more moves, if every lap is as its first.
    for lap in (2..=players).map(|players| 2 * players).filter(|&lap| 2 * lap <= moves.len()) {
        lists.push(moves[..lap].iter().copied().cycle().take(2 * lap).collect());
    }
    for length in halves(moves.len() / players).map(|rounds| rounds * players).chain([2 * players, 1]) {
        let starts = (0..moves.len().saturating_sub(length)).step_by(length.min(players));
        lists.extend(starts.map(|start| [&moves[..start], &moves[start + length..]].concat()));
    }
    lists
}

fn fewer_pieces(setup: &Setup) -> Vec<Setup> {
    let optional = setup.pieces.iter().filter(|(_, piece)| !piece.is_member()).map(|&(cell, _)| cell).collect_vec();
    let without = |cells: &[Cell]| {
        setup.edited(|setup| {
            setup.pieces.retain(|(cell, _)| !cells.contains(cell));
            setup.jumped.retain(|cell| !cells.contains(cell));
        })
    };
    let removed = halves(optional.len())
        .flat_map(|size| optional.chunks(size))
        .map(without)
        .filter(|setup| !setup.pieces.is_empty());
    // A piece that only has to be somewhere takes the place of one that only has to be in the way.
    let pairs = iproduct!(&setup.pieces, &optional).filter(|((from, _), to)| from != *to);
    removed.chain(pairs.map(|(&(from, _), &to)| setup.edited(|setup| setup.shift(from, to)))).collect()
}

/// With less in the other fields, or a member back on its seat in the `start` position.
fn plainer(setup: &Setup, start: &GameState) -> Vec<Setup> {
    let mut setups = vec![
        setup.edited(|setup| (setup.quiet, setup.turns) = (0, 0)),
        setup.edited(|setup| setup.quiet = 0),
        setup.edited(|setup| setup.turns = setup.turns.min(setup.quiet)),
    ];
    setups.extend((0..setup.pips.len()).map(|player| setup.edited(|setup| setup.pips[player] = 0)));
    setups.extend(setup.jumped.iter().map(|gone| setup.edited(|setup| setup.jumped.retain(|cell| cell != gone))));
    let seats = Setup::of(start);
    let away = setup.pieces.iter().filter(|&&(cell, piece)| piece.is_member() && seats.piece_on(cell) != Some(piece));
    for (&(from, piece), &(seat, owner)) in iproduct!(away, &seats.pieces) {
        if piece == owner && setup.piece_on(seat).is_none() {
            setups.push(setup.edited(|setup| setup.shift(from, seat)));
        }
    }
    setups
}
