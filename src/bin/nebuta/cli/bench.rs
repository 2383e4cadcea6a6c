//! `nebuta bench`

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use nebuta::engine::{Engine, Limits};
use nebuta::rules::{GameState, Variant, Variants};

/// Each variant is searched at its start, and again after every so many turns of a quick game.
const POSITIONS_PER_VARIANT: usize = 3;
const TURNS_BETWEEN_POSITIONS: usize = 7;

#[derive(Args)]
pub struct Arguments {
    /// The depth of each search, in turns
    #[arg(default_value_t = 8)]
    depth: u32,
}

/// Moves on by a fixed rule, so that the suite does not change with the search.
fn advance(game: &mut GameState) -> Result<()> {
    let goal = game.turns().len() + TURNS_BETWEEN_POSITIONS;
    while game.is_mid_turn() || game.turns().len() < goal {
        let actions = game.legal_actions();
        let Some(&action) = actions.get((31 * game.turns().len() + 17) % actions.len().max(1)) else { break };
        game.play(&[action])?;
    }
    Ok(())
}

impl Arguments {
    /// Searches all the built-in variants, or `only` one.
    pub fn run(self, only: Option<Variant>) -> Result<()> {
        let variants = only.map_or_else(|| Variants::built_in().iter().cloned().collect(), |variant| vec![variant]);
        let (mut output, mut engine) = (io::stdout().lock(), Engine::default());
        engine.use_built_in_table(false);
        let (mut nodes, mut time) = (0, Duration::ZERO);
        for variant in variants {
            *engine.game_mut() = GameState::new(&variant);
            for position in 1..=POSITIONS_PER_VARIANT {
                engine.clear_memory();
                let started = Instant::now();
                let Some(best) = engine.search(&Limits::with_depth(self.depth)) else { break };
                time += started.elapsed();
                nodes += best.nodes;
                writeln!(
                    output,
                    "{:12} position {position}: {:>9} nodes, best {}",
                    variant.name(),
                    best.nodes,
                    best.turn
                )?;
                advance(engine.game_mut())?;
            }
        }
        writeln!(output, "{nodes} nodes {:.0} nps", nodes as f64 / time.as_secs_f64().max(1e-9))?;
        Ok(())
    }
}
