//! The engine that a suite tests: this one, or another program.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use nebuta::engine::{Engine, Limits, Score};
use nebuta::formats::Forfeit;
use nebuta::protocol::{Command, Reply};
use nebuta::rules::{GameState, Turn};
use serde::Serialize;

use crate::arena::engines::{EngineConfig, Launcher, UciEngine, position_command};

/// What an engine said of one principal variation. Another program may leave anything out.
#[derive(Clone, Default, Serialize)]
pub struct PvLine {
    pub score: Option<Score>,
    pub chances: Option<Vec<u16>>,
    pub depth: Option<u32>,
    pub pv: Vec<String>,
}

pub struct SearchResult {
    /// Not yet checked for legality.
    pub best_move: Turn,
    pub nodes: Option<u64>,
    /// By their `multipv`, from 1.
    pub lines: BTreeMap<usize, PvLine>,
}

pub trait Searcher: Send {
    /// Searches with a cleared hash.
    fn search(&mut self, game: &GameState, limits: &Limits) -> Result<SearchResult>;

    fn perft(&mut self, game: &GameState, depth: u8) -> Result<u128>;
}

impl Searcher for Engine {
    fn search(&mut self, game: &GameState, limits: &Limits) -> Result<SearchResult> {
        *self.game_mut() = game.clone();
        self.clear_memory();
        let mut infos = BTreeMap::new();
        let best = self.search_with(limits, |info| drop(infos.insert(info.multipv, info)));
        let best = best.context("the game is over")?;
        let lines = infos.into_iter().map(|(multipv, info)| {
            let (chances, pv) = (info.chances.wins().into(), info.pv.iter().map(Turn::to_string).collect());
            (multipv, PvLine { score: Some(info.score), chances: Some(chances), depth: Some(info.depth), pv })
        });
        Ok(SearchResult { best_move: best.turn, nodes: Some(best.nodes), lines: lines.collect() })
    }

    fn perft(&mut self, game: &GameState, depth: u8) -> Result<u128> {
        Ok(game.perft(depth, |_, _| {}))
    }
}

pub struct ExternalEngine {
    launcher: Arc<Launcher>,
    config: EngineConfig,
    multi_pv: usize,
    /// After a crash there is none, until the next position.
    process: Option<UciEngine>,
}

impl ExternalEngine {
    pub fn start(launcher: &Arc<Launcher>, mut config: EngineConfig, multi_pv: usize) -> Result<Self> {
        if multi_pv > 1 {
            config.options.push(("MultiPV".into(), multi_pv.to_string()));
        }
        let process = Some(launcher.start_ready(&config)?);
        Ok(Self { launcher: Arc::clone(launcher), config, multi_pv, process })
    }

    fn timeout(&self) -> Duration {
        Duration::from_millis(self.config.timeout_ms)
    }

    fn in_new_game<T>(&mut self, ask: impl FnOnce(&mut UciEngine) -> Result<T, Forfeit>) -> Result<T> {
        let mut process = self.process.take().map_or_else(|| self.launcher.start(&self.config), Ok)?;
        match process.new_game().and_then(|()| ask(&mut process)) {
            Ok(answer) => {
                self.process = Some(process);
                Ok(answer)
            }
            Err(forfeit) => {
                let forfeit = process.kill_after(forfeit);
                Err(anyhow!("{}: {}", forfeit.reason, forfeit.detail))
            }
        }
    }
}

impl Searcher for ExternalEngine {
    fn search(&mut self, game: &GameState, limits: &Limits) -> Result<SearchResult> {
        let (time, multi_pv) = (limits.movetime.unwrap_or(self.timeout()), self.multi_pv);
        let (mut nodes, mut lines) = (None, BTreeMap::new());
        let (best_move, _) = self.in_new_game(|process| {
            process.search(&position_command(game), limits.clone(), time, |info| {
                nodes = info.nodes.or(nodes);
                let multipv = info.multipv.unwrap_or(1);
                if multipv <= multi_pv && (info.score.is_some() || !info.pv.is_empty()) {
                    let pv = info.pv.split_whitespace().map(String::from).collect();
                    lines.insert(multipv, PvLine { score: info.score, chances: info.chances(), depth: info.depth, pv });
                }
            })
        })?;
        Ok(SearchResult { best_move, nodes, lines })
    }

    fn perft(&mut self, game: &GameState, depth: u8) -> Result<u128> {
        let (request, timeout) = (format!("{}\n{}\n", position_command(game), Command::perft(depth)), self.timeout());
        let total = |reply| match reply {
            Reply::Perft { total, .. } => Some(total),
            Reply::BestMove { .. } => Some(None),
            _ => None,
        };
        self.in_new_game(|process| process.ask(&request, timeout, "perft count", total, |_| {}))?
            .context("it answered 'go perft' with a bestmove, and not with 'Nodes searched: N'")
    }
}

impl Drop for ExternalEngine {
    fn drop(&mut self) {
        self.process.take().into_iter().for_each(UciEngine::shut_down);
    }
}
