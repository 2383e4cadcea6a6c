//! What an engine is asked.

use nebuta::rules::{Action, GameState};

use super::positions::{Positions, after, is_jump, of_kind, plain_game};
use crate::arena::engines::{Limit, TimeControl};

pub enum Test {
    Handshake,
    /// A turn in each game, under the engine's own limit unless one is given. A variant may have no such game.
    Turns(fn(&Positions<'_>) -> Vec<GameState>, Option<Limit>),
    Stop,
    Infinite,
    Quit,
    Games,
}

pub struct Step {
    pub name: &'static str,
    pub test: Test,
    /// Whether a match needs it.
    pub is_required: bool,
    pub expected: &'static str,
}

fn from_fen(game: &GameState) -> Option<GameState> {
    GameState::from_fen(game.variant(), &game.fen()).ok().filter(|game| game.outcome().is_none())
}

/// Each player is to move in one.
fn from_the_start(positions: &Positions<'_>) -> Vec<GameState> {
    (0..positions.variant.players()).chain([30]).map(|turns| plain_game(positions.variant, turns)).collect()
}

fn from_fens(positions: &Positions<'_>) -> Vec<GameState> {
    (60..64).filter_map(|turns| from_fen(&plain_game(positions.variant, turns))).collect()
}

fn first_two(positions: &Positions<'_>) -> Vec<GameState> {
    (0..2).map(|turns| plain_game(positions.variant, turns)).collect()
}

fn with_drops(positions: &Positions<'_>) -> Vec<GameState> {
    positions.before_and_after(|_, action| matches!(action, Action::Drop(_)))
}

fn with_jumps(positions: &Positions<'_>) -> Vec<GameState> {
    positions.before_and_after(is_jump)
}

fn with_passes(positions: &Positions<'_>) -> Vec<GameState> {
    positions.before_and_after(|_, action| action == Action::Pass)
}

fn with_open_turns(positions: &Positions<'_>) -> Vec<GameState> {
    let open = positions.forcing(is_jump).and_then(|game| after(game, *of_kind(game, is_jump).first()?));
    let as_fen = open.as_ref().and_then(from_fen);
    open.into_iter().chain(as_fen).collect()
}

const fn required(name: &'static str, test: Test, expected: &'static str) -> Step {
    Step { name, test, is_required: true, expected }
}

const fn optional(name: &'static str, test: Test, expected: &'static str) -> Step {
    Step { name, test, is_required: false, expected }
}

const CLOCK: Limit = Limit::Tc(TimeControl { base_ms: 1000, increment_ms: 10, turns: Some(40) });

pub const STEPS: [Step; 15] = [
    required("handshake", Test::Handshake, "'uciok' after 'uci', and 'readyok' after 'isready', each line flushed"),
    required("startpos", Test::Turns(from_the_start, None), "'bestmove' with a legal turn after the moves"),
    required("fen", Test::Turns(from_fens, None), "'bestmove' with a legal turn in the FEN's position"),
    required("drop", Test::Turns(with_drops, None), "a legal turn; a drop is written as in '@b1'"),
    required("relocation", Test::Turns(with_jumps, None), "a whole turn; a jump needs its relocations or 'done'"),
    required("pass", Test::Turns(with_passes, None), "a legal turn; with no other action it is 'pass'"),
    required("movetime", Test::Turns(first_two, Some(Limit::Movetime(100))), "a legal turn within the time"),
    required("depth", Test::Turns(first_two, Some(Limit::Depth(1))), "a legal turn within timeout="),
    required("nodes", Test::Turns(first_two, Some(Limit::Nodes(100))), "a legal turn within timeout="),
    required("clock", Test::Turns(first_two, Some(CLOCK)), "a legal turn before the mover's clock runs out"),
    required("quit", Test::Quit, "the engine ends"),
    required("games", Test::Games, "whole games with no forfeit, under the limit that it was given"),
    optional("open-turn", Test::Turns(with_open_turns, None), "the rest of the turn: relocations or 'done'"),
    optional("stop", Test::Stop, "a legal turn straight after 'stop'"),
    optional("infinite", Test::Infinite, "'readyok' during the search, and no 'bestmove' before 'stop'"),
];
