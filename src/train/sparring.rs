//! Games of the engine against rivals who make mistakes, for Haneto without partners. There
//! careful sides always draw, and games between equals teach that nothing matters.
//!
//! What each side expects is the network's own guess, since a search supposes a good defence.

use super::games::{TrainingGame, TrainingTurn};
use super::player::{Player, play_out, random_opening, random_turn};
use super::sparring_partner::SparringPartner;
use crate::eval::{Evaluator, shares_of_win};
use crate::hex::{Cell, CellSet};
use crate::rules::notation::FenFields;
use crate::rules::{self, Haneto, History, Piece, Position, Rules, Side};

const EXPLORATION: f32 = 0.05;
/// This part of the rivals are the engine itself, so that it does not grow reckless.
const STRONG_RIVALS: f32 = 0.1;
/// In this part of the games every rival moves at random, and has to be fetched to the centre.
const AIMLESS_GAMES: f32 = 0.3;
/// Wins are too rare in whole games to learn from, so most games are short and begin in a crowd.
const SCATTERED_STARTS: f32 = 0.95;
const SCATTERED_ROUNDS: usize = 5;
/// A longer game has told all that it will.
const MAX_ROUNDS: usize = 30;

/// All pieces at random, and the likelier the nearer the centre.
fn scattered(game: &Haneto, rng: &mut fastrand::Rng) -> Option<Position<Haneto>> {
    let (definition, pull) = (game.definition(), 1.5 + 3.0 * rng.f32());
    let sets: Vec<_> =
        definition.teams().flat_map(|(team, _)| definition.full_set(team).map(move |kind| (team, kind))).collect();
    let mut cells = definition.cells.clone();
    let ring_of = |cell: Cell| game.0.rings.iter().position(|ring| ring & u64::of([cell]) != 0).unwrap_or(0);
    // Weighted sampling without replacement, by exponential keys.
    cells.sort_by_cached_key(|&cell| (-rng.f32().ln() * pull.powi(ring_of(cell) as i32)).to_bits());
    cells.truncate(sets.len());
    rng.shuffle(&mut cells);
    let pieces = sets.into_iter().zip(cells).map(|((team, kind), cell)| Piece { team, cell, kind }).collect();
    let mut position =
        game.set_up(&FenFields { pieces, player: rules::Player(rng.u8(..definition.players)), third: "-" }).ok()?;
    position.quiet = rng.u32(..=definition.draws.quiet_limit / 10 * 9);
    Some(position)
}

pub(super) fn spar(
    game: &Haneto,
    player: &mut Player,
    carelessness: f32,
    rng: &mut fastrand::Rng,
) -> TrainingGame<Haneto> {
    let (searcher, players) = (Side(rng.u8(..game.sides() as u8)), usize::from(game.definition().players));
    let rival = |side| (side != searcher && rng.f32() > STRONG_RIVALS).then(|| SparringPartner::random(side, rng));
    let mut rivals: Vec<Option<SparringPartner>> = (0..game.sides() as u8).map(Side).map(rival).collect();
    let is_aimless = rng.f32() < AIMLESS_GAMES;
    let (opening, rounds) = match (!is_aimless && rng.f32() < SCATTERED_STARTS).then(|| scattered(game, rng)).flatten()
    {
        Some(position) => (History::new(game.clone(), position), SCATTERED_ROUNDS),
        None => (random_opening(game, rng.usize(1..=60 * players) >> rng.u8(..6), rng), MAX_ROUNDS),
    };
    let (model, mut turns) = (player.model().clone(), Vec::new());
    let mut evaluator = Evaluator::new(game, &model);
    let result = play_out(opening, rounds * players, |history| {
        let (position, mover) = (history.position, game.side_to_move(&history.position));
        let is_won = game.winning_turn(&position).is_some();
        let expected = if is_won { shares_of_win(mover) } else { evaluator.shares(&position, searcher) };
        let is_random = mover == searcher && !is_won && rng.f32() < EXPLORATION;
        let turn = match &mut rivals[mover.index()] {
            _ if is_random || is_aimless && mover != searcher => random_turn(history, rng),
            Some(rival) => rival.turn(game, &position, rng.f32() < carelessness),
            None => player.search(history).0,
        };
        turns.push(TrainingTurn { position, turn: turn.clone(), expected, is_random });
        turn
    });
    TrainingGame { turns, searcher: Some(searcher), result }
}
