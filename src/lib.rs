//! Rules and an engine for two games on hexagonal boards: Haneto and Hexachess.
//!
//! ```
//! use nebuta::engine::{Engine, Limits};
//! use nebuta::rules::{GameState, Turn, Variants};
//!
//! let mut game = GameState::new(Variants::built_in().get("haneto")?);
//! game.play(&"c1c2 a3b3 b1d3".parse::<Turn>()?)?;
//!
//! // The jump has opened a relocation, and the engine finishes the turn.
//! let mut engine = Engine::new(game);
//! let best = engine.search(&Limits::with_depth(4)).expect("the game is not over");
//! engine.game_mut().play_turn(&best.turn)?;
//! assert_eq!(engine.game().player().number(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! - [`rules`] has the games, their variants and their notation.
//! - [`tables`] solves two-player Haneto, and looks up exact values.
//! - [`engine`] searches, on the caller's thread or in the background.
//! - [`formats`] reads and writes files of games and positions.
//! - [`protocol`] speaks the text protocol of the `nebuta` binary.
//! - [`statistics`] judges the results of a match.
//! - [`output`] writes files, and destroys none.
//! - [`host`] lets the engine run where there are no threads.

pub mod engine;
mod eval;
mod float;
pub mod formats;
mod free_memory;
mod hex;
pub mod host;
pub mod output;
pub mod protocol;
mod random;
pub mod rules;
mod search;
pub mod statistics;
mod tablebase;
pub mod tables;
mod text;
#[cfg(any(test, feature = "train"))]
pub mod train;
mod vector;
