//! The engine that searches a suite: this one, or someone else's.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use nebuta::engine::{Engine, Limits, Score};
use nebuta::rules::{GameState, Turn};
use serde::Serialize;

use crate::arena::engines::{EngineConfig, Launcher, UciEngine, position_command};

/// What an engine said of one line of play. Another's may leave anything out.
#[derive(Clone, Default, Serialize)]
pub struct Variation {
    pub score: Option<Score>,
    pub chances: Option<Vec<u16>>,
    pub depth: Option<u32>,
    pub pv: Vec<String>,
}

pub struct Answer {
    /// Nobody has judged it yet.
    pub turn: Turn,
    pub nodes: Option<u64>,
    /// By their rank, from 1.
    pub variations: BTreeMap<usize, Variation>,
}

pub enum Analyst {
    Own(Box<Engine>),
    Foreign(Box<Foreign>),
}

impl Analyst {
    pub fn own(multi_pv: usize) -> Self {
        let mut engine = Box::<Engine>::default();
        engine.options_mut().multi_pv = multi_pv;
        Self::Own(engine)
    }

    /// Searches with a clean memory.
    pub fn answer(&mut self, game: &GameState, limits: &Limits) -> Result<Answer> {
        let engine = match self {
            Self::Own(engine) => engine,
            Self::Foreign(foreign) => return foreign.answer(game, limits),
        };
        *engine.game_mut() = game.clone();
        engine.clear_memory();
        let mut infos = BTreeMap::new();
        let best = engine.search_with(limits, |info| drop(infos.insert(info.multipv, info)));
        let best = best.ok_or_else(|| anyhow!("the game is over"))?;
        let variations = infos.into_iter().map(|(rank, info)| {
            let (chances, pv) = (info.chances.wins().into(), info.pv.iter().map(Turn::to_string).collect());
            (rank, Variation { score: Some(info.score), chances: Some(chances), depth: Some(info.depth), pv })
        });
        Ok(Answer { turn: best.turn, nodes: Some(best.nodes), variations: variations.collect() })
    }
}

pub struct Foreign {
    launcher: Arc<Launcher>,
    config: EngineConfig,
    multi_pv: usize,
    /// After a forfeit there is none, until the next position.
    process: Option<UciEngine>,
}

impl Foreign {
    pub fn start(launcher: &Arc<Launcher>, mut config: EngineConfig, multi_pv: usize) -> Result<Analyst> {
        if multi_pv > 1 {
            config.options.push(("MultiPV".into(), multi_pv.to_string()));
        }
        let process = Some(launcher.start_ready(&config)?);
        Ok(Analyst::Foreign(Box::new(Self { launcher: Arc::clone(launcher), config, multi_pv, process })))
    }

    fn answer(&mut self, game: &GameState, limits: &Limits) -> Result<Answer> {
        let mut process = self.process.take().map_or_else(|| self.launcher.start(&self.config), Ok)?;
        let time = limits.movetime.unwrap_or(Duration::from_millis(self.config.timeout_ms));
        let (mut nodes, mut variations) = (None, BTreeMap::<usize, Variation>::new());
        let searched = process.new_game().and_then(|()| {
            process.search(&position_command(game), limits.clone(), time, |info| {
                nodes = info.nodes.or(nodes);
                let rank = info.multipv.unwrap_or(1);
                if rank <= self.multi_pv && (info.score.is_some() || !info.pv.is_empty()) {
                    let pv = info.pv.split_whitespace().map(String::from).collect();
                    let chances = info.chances();
                    variations.insert(rank, Variation { score: info.score, chances, depth: info.depth, pv });
                }
            })
        });
        match searched {
            Ok((turn, _)) => {
                self.process = Some(process);
                Ok(Answer { turn, nodes, variations })
            }
            Err(forfeit) => {
                let forfeit = process.kill_after(forfeit);
                Err(anyhow!("{}: {}", forfeit.reason, forfeit.detail))
            }
        }
    }
}

impl Drop for Foreign {
    fn drop(&mut self) {
        self.process.take().into_iter().for_each(UciEngine::shut_down);
    }
}
