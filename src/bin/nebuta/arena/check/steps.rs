//! What an engine is asked.

use nebuta::rules::{Action, GameState, Variant};

use super::positions::{ActionKind, after, before_and_after, is_jump, needing, of_kind, plain_game};
use crate::arena::engines::{Limit, TimeControl};

pub enum Demand {
    Handshake,
    /// A turn in each game, under the engine's own limit unless one is given. A variant may have no such game.
    Turns(fn(&Variant) -> Vec<GameState>, Option<Limit>),
    Stop,
    Infinite,
    Quit,
    Games,
}

pub struct Step {
    pub name: &'static str,
    pub demand: Demand,
    /// Whether a match needs it.
    pub is_needed: bool,
    pub expected: &'static str,
}

fn from_fen(game: &GameState) -> Option<GameState> {
    GameState::from_fen(game.variant(), &game.fen()).ok().filter(|game| game.outcome().is_none())
}

/// Each player is to move in one.
fn from_the_start(variant: &Variant) -> Vec<GameState> {
    (0..variant.players()).chain([30]).map(|turns| plain_game(variant, turns)).collect()
}

fn from_fens(variant: &Variant) -> Vec<GameState> {
    (60..64).filter_map(|turns| from_fen(&plain_game(variant, turns))).collect()
}

fn first_two(variant: &Variant) -> Vec<GameState> {
    (0..2).map(|turns| plain_game(variant, turns)).collect()
}

/// Only Haneto has drops and jumps.
fn haneto_position(variant: &Variant, kind: ActionKind) -> Option<GameState> {
    (variant.game_name() == "haneto").then(|| needing(variant, kind))?
}

fn with_drops(variant: &Variant) -> Vec<GameState> {
    let kind: ActionKind = |_, action| matches!(action, Action::Drop(_));
    haneto_position(variant, kind).map_or(Vec::new(), |game| before_and_after(game, kind))
}

fn with_jumps(variant: &Variant) -> Vec<GameState> {
    haneto_position(variant, is_jump).map_or(Vec::new(), |game| before_and_after(game, is_jump))
}

fn with_passes(variant: &Variant) -> Vec<GameState> {
    let kind: ActionKind = |_, action| action == Action::Pass;
    needing(variant, kind).map_or(Vec::new(), |game| before_and_after(game, kind))
}

fn with_open_turns(variant: &Variant) -> Vec<GameState> {
    let open = haneto_position(variant, is_jump).and_then(|game| after(&game, *of_kind(&game, is_jump).first()?));
    let as_fen = open.as_ref().and_then(from_fen);
    open.into_iter().chain(as_fen).collect()
}

const fn needed(name: &'static str, demand: Demand, expected: &'static str) -> Step {
    Step { name, demand, is_needed: true, expected }
}

const fn optional(name: &'static str, demand: Demand, expected: &'static str) -> Step {
    Step { name, demand, is_needed: false, expected }
}

const CLOCK: Limit = Limit::Tc(TimeControl { base_ms: 1000, increment_ms: 10, turns: Some(40) });

pub const STEPS: [Step; 15] = [
    needed("handshake", Demand::Handshake, "'uciok' after 'uci', and 'readyok' after 'isready', each line flushed"),
    needed("startpos", Demand::Turns(from_the_start, None), "'bestmove' with a legal turn after the moves"),
    needed("fen", Demand::Turns(from_fens, None), "'bestmove' with a legal turn in the FEN's position"),
    needed("drop", Demand::Turns(with_drops, None), "a legal turn; a drop is written as in '@b1'"),
    needed("relocation", Demand::Turns(with_jumps, None), "a whole turn; a jump needs its relocations or 'done'"),
    needed("pass", Demand::Turns(with_passes, None), "a legal turn; with no other action it is 'pass'"),
    needed("movetime", Demand::Turns(first_two, Some(Limit::Movetime(100))), "a legal turn within the time"),
    needed("depth", Demand::Turns(first_two, Some(Limit::Depth(1))), "a legal turn within timeout="),
    needed("nodes", Demand::Turns(first_two, Some(Limit::Nodes(100))), "a legal turn within timeout="),
    needed("clock", Demand::Turns(first_two, Some(CLOCK)), "a legal turn before the mover's clock runs out"),
    needed("quit", Demand::Quit, "the engine ends"),
    needed("games", Demand::Games, "whole games with no forfeit, under the limit that it was given"),
    optional("open-turn", Demand::Turns(with_open_turns, None), "the rest of the turn: relocations or 'done'"),
    optional("stop", Demand::Stop, "a legal turn straight after 'stop'"),
    optional("infinite", Demand::Infinite, "'readyok' during the search, and no 'bestmove' before 'stop'"),
];
