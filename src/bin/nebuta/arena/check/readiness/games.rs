//! Whole games, as a match plays them: some faults come late, and a clock runs out only over many turns.

use anyhow::Result;
use nebuta::formats::Forfeit;
use nebuta::rules::{GameState, Variant};

use crate::arena::engines::{EngineConfig, Launcher, UciEngine};
use crate::arena::games::{Adjudication, Game, Openings, Seat};

const MIN_GAMES: usize = 2;
const MAX_GAMES: usize = 20;
/// After so many turns of the engine no more games begin.
const ENOUGH_TURNS: usize = 400;
const MAX_GAME_LENGTH: usize = 1000;

/// The first forfeit, if there is one. In turn the engine has one side against random movers, and all
/// sides: a strong engine ends the one kind of game soon, and a simple one the other.
pub fn first_forfeit(config: &EngineConfig, variant: &Variant, launcher: &Launcher) -> Result<Option<Forfeit>> {
    let (mut openings, mut idle_engines, mut turns) = (Openings::random(variant, 0, None), Vec::new(), 0);
    for number in 0..MAX_GAMES {
        if number >= MIN_GAMES && turns >= ENOUGH_TURNS {
            break;
        }
        // A tiny variant has few openings.
        let game = openings.next(None).map_or_else(|_| GameState::new(variant), |(_, game)| game);
        let seat = |side| {
            let plays = number % 2 == 1 || side == number / 2 % variant.sides();
            let engine = plays.then(|| idle_engines.pop().map_or_else(|| launcher.start(config), Ok));
            Ok(Seat::new(config, engine.transpose()?))
        };
        let mut game = Game::new(game, (0..variant.sides()).map(seat).collect::<Result<_>>()?);
        if let Err((_, Forfeit { reason, detail })) = game.play(MAX_GAME_LENGTH, &Adjudication::default()) {
            let detail = format!("game {}, turn {}: {detail}", number + 1, game.searches.len() + 1);
            return Ok(Some(Forfeit { reason, detail }));
        }
        turns += game.searches.iter().flatten().count();
        idle_engines.extend(game.seats.into_iter().filter_map(|seat| seat.engine));
    }
    idle_engines.into_iter().for_each(UciEngine::shut_down);
    Ok(None)
}
