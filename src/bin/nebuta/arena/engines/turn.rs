//! One turn of an engine, judged by our rules and clocks.

use std::time::Duration;

use nebuta::engine::Limits;
use nebuta::formats::{Forfeit, ForfeitReason, SearchResult};
use nebuta::protocol::{Command, SetUp};
use nebuta::rules::{GameState, Turn};

use super::clock::{Clock, Limit};
use super::config::EngineConfig;
use super::uci_engine::UciEngine;

/// The command that sets up `game`. More turns may be added to it.
pub fn position_command(game: &GameState) -> String {
    let mut set_up = SetUp::default();
    set_up.variant = Some(game.variant().name().into());
    set_up.fen = Some(game.first_fen()).filter(|fen| *fen != GameState::new(game.variant()).fen());
    let turns: String = game.turns().iter().map(|turn| format!(" {turn}")).collect();
    format!("{} moves{turns}", Command::Position(set_up))
}

/// What to tell the mover, and the time that this gives it.
fn limits(mover: &EngineConfig, clocks: &[Clock], side: usize) -> (Limits, Duration) {
    let timeout = Duration::from_millis(mover.timeout_ms);
    match mover.limit {
        Limit::Depth(depth) => (Limits::with_depth(depth), timeout),
        Limit::Nodes(nodes) => (Limits::with_nodes(nodes), timeout),
        Limit::Movetime(milliseconds) => {
            let time = Duration::from_millis(milliseconds.into());
            (Limits::with_movetime(time), time)
        }
        Limit::Tc(_) => {
            let mut limits = Limits::default();
            for (other, clock) in clocks.iter().enumerate() {
                let Some((left, increment, turns_to_go)) = clock.reading() else { continue };
                (limits.clocks[other], limits.increments[other]) = (Some(left), increment);
                if other == side {
                    limits.moves_to_go = turns_to_go;
                }
            }
            let left = limits.clocks[side].unwrap_or(timeout);
            (limits, left)
        }
    }
}

/// Plays `turn` if it is exactly the rest of a legal turn.
pub fn play_answer(game: &mut GameState, turn: &Turn) -> Result<(), Forfeit> {
    game.play_turn(turn).map_err(|error| {
        let is_unfinished = error.cause() == "turn-unfinished";
        if is_unfinished { ForfeitReason::UnfinishedTurn } else { ForfeitReason::IllegalMove }
            .because(format!("{turn}: {error}"))
    })
}

/// `position` sets up `game`, and `clocks` has an item for each side.
pub fn take_turn(
    (config, engine): (&EngineConfig, &mut UciEngine),
    clocks: &mut [Clock],
    game: &mut GameState,
    position: &str,
) -> Result<(Turn, SearchResult), Forfeit> {
    let (side, margin) = (game.side().index(), Duration::from_millis(config.timemargin_ms.unwrap_or(0).into()));
    let (limits, allowed) = limits(config, clocks, side);
    let (mut score, mut depth) = (None, None);
    let (turn, time) = engine.search(position, limits, allowed + margin, |info| {
        if info.multipv.is_none_or(|rank| rank == 1) {
            (score, depth) = (info.score.or(score), info.depth.or(depth));
        }
    })?;
    clocks[side].charge(time, margin)?;
    play_answer(game, &turn)?;
    Ok((turn, SearchResult { score, depth, time: (time.as_secs_f64() * 1000.0).round() as u64 }))
}
