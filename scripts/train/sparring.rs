//! Games of the engine against rivals who make mistakes, for Haneto with every player alone. There
//! careful sides always draw, and games between equals teach that nothing matters.
//!
//! A target comes only from what happened, since the search's score supposes a good defence.

use std::fmt;

use crate::eval::{Evaluator, all_to};
use crate::hex::{Cell, CellSet};
use crate::player::{EXPLORATION, MOST_TURNS, Player, Row, discounted};
use crate::rival::Rival;
use crate::rules::notation::FenFields;
use crate::rules::{self, Game, Haneto, History, Piece, PieceKind, Position, Rules, Side, Team};
use crate::search::Tactics;

/// What a target keeps of the later ones, against the network's own guess: the λ of TD(λ).
const TRACE: f32 = 0.85;
/// This part of the rivals are the engine itself, so that it does not grow reckless.
const STRONG_RIVALS: f32 = 0.1;

/// Wins are too rare in whole games to learn from, so most games are short and begin in a crowd.
const SCATTERED_STARTS: f32 = 0.9;
const SCATTERED_ROUNDS: usize = 5;

/// The pieces at random, and the likelier the nearer the centre.
fn scattered(game: &Haneto, random: &mut fastrand::Rng) -> Position<Haneto> {
    let pull = 1.5 + 3.0 * random.f32();
    let mut cells = game.definition().cells.clone();
    let ring_of = |cell: Cell| game.0.rings.iter().position(|ring| ring & u64::of([cell]) != 0).unwrap_or(0);
    // Weighted sampling without replacement, by exponential keys.
    cells.sort_by_cached_key(|&cell| (-random.f32().ln() * pull.powi(ring_of(cell) as i32)).to_bits());
    cells.truncate(3 * game.sides());
    random.shuffle(&mut cells);
    let piece = |(place, cell)| {
        let kind = if place % 3 == 0 { PieceKind::Captain } else { PieceKind::Member };
        Piece { team: Team(place as u8 / 3), cell, kind }
    };
    let (pieces, player) = (cells.into_iter().enumerate().map(piece).collect(), random.u8(..game.sides() as u8));
    game.set_up(&FenFields { pieces, player: rules::Player(player), third: "-" }).expect("every team is whole")
}

#[derive(Default)]
pub struct Tally {
    games: u32,
    won: u32,
    lost: u32,
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "won {} and lost {} of {} games", self.won, self.lost, self.games)
    }
}

pub struct Sparring {
    player: Player<Haneto>,
    /// How often a rival plays without looking.
    carelessness: f32,
    pub tally: Tally,
}

impl Sparring {
    pub fn new(game: &Haneto, nodes: u64, carelessness: f32, seed: u64) -> Self {
        Self { player: Player::new(game, nodes, seed), carelessness, tally: Tally::default() }
    }

    pub fn play_game(&mut self) -> Vec<Row<Haneto>> {
        let (game, player, mut turns) = (self.player.game.clone(), &mut self.player, Vec::new());
        let searcher = Side(player.random.u8(..game.sides() as u8));
        let rival = |side| {
            (side != searcher && player.random.f32() > STRONG_RIVALS).then(|| Rival::random(side, &mut player.random))
        };
        let mut rivals: Vec<Option<Rival>> = (0..game.sides() as u8).map(Side).map(rival).collect();
        let (mut history, most_turns) = if player.random.f32() < SCATTERED_STARTS {
            (History::new(game.clone(), scattered(&game, &mut player.random)), SCATTERED_ROUNDS * game.sides())
        } else {
            (player.random_opening(), MOST_TURNS)
        };
        while history.outcome().is_none() && turns.len() < most_turns {
            let (position, mover) = (history.position, game.side_to_move(&history.position));
            let was_explored =
                mover == searcher && player.random.f32() < EXPLORATION && game.winning_turn(&position).is_none();
            turns.push((position, was_explored));
            match &mut rivals[mover.index()] {
                Some(rival) => {
                    let turn = rival.turn(&game, &position, player.random.f32() < self.carelessness);
                    turn.into_iter().for_each(|legal| history.push(legal));
                }
                None if was_explored => player.play_random_turn(&mut history),
                None => {
                    let best = player.search(&history);
                    player.play(&mut history, &best);
                }
            }
        }

        let (winner, mut evaluator) = (game.winner(&history.position), Evaluator::new(&game));
        self.tally.games += 1;
        self.tally.won += u32::from(winner == Some(searcher));
        self.tally.lost += u32::from(winner.is_some_and(|winner| winner != searcher));
        let mut later = winner.map_or_else(|| evaluator.shares(&history.position, searcher), all_to);
        let rows = turns.into_iter().rev().filter_map(|(position, was_explored)| {
            let is_won = game.winning_turn(&position).is_some();
            let guess =
                if is_won { all_to(game.side_to_move(&position)) } else { evaluator.shares(&position, searcher) };
            let target = discounted(later, game.sides());
            // What followed a random turn says nothing about the position before it.
            let trace = if was_explored { 0.0 } else { TRACE };
            later = std::array::from_fn(|side| trace * target[side] + (1.0 - trace) * guess[side]);
            (!was_explored).then_some(Row { position, searcher: Some(searcher), target })
        });
        rows.collect()
    }
}
