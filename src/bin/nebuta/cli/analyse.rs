//! `nebuta analyse`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::{Args, value_parser};
use nebuta::engine::Engine;
use nebuta::protocol::Settings;

use super::limits::LimitFlags;
use crate::analysis::{ExternalEngine, Searcher, Suite};
use crate::arena::engines::{EngineConfig, Launcher};
use crate::files::Source;
use crate::files::junit::Junit;

#[derive(Args)]
pub struct Arguments {
    /// A position on each line, perhaps with `; bm TURN...`, `; am TURN...`, `; D1 COUNT` and `; id "text"`; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    limits: LimitFlags,
    /// How many best lines to give for each position
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    multipv: u16,
    /// How many positions at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Print each answer as one JSON object
    #[arg(long)]
    json: bool,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Ask another engine: cmd= arg= option.NAME= timeout=
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    engine: Option<Vec<String>>,
}

fn config(words: &[String]) -> Result<EngineConfig> {
    let is_limit = |word: &&String| ["tc=", "movetime=", "depth=", "nodes="].iter().any(|key| word.starts_with(key));
    if let Some(word) = words.iter().find(is_limit) {
        bail!("--engine {word}: the limits here are --nodes, --depth and --movetime");
    }
    EngineConfig::new(words, &[])
}

impl Arguments {
    pub fn run(mut self, settings: Settings, variants_file: Option<&Path>) -> Result<ExitCode> {
        // `--engine` takes every word up to the next flag, so also a FILE behind it.
        if let Some(words) = self.engine.as_mut().filter(|_| self.file == Path::new("-")) {
            self.file = words.pop_if(|word| !word.contains('=')).map_or(self.file, PathBuf::from);
        }
        let source = Source::open(&self.file)?;
        let junit = self.junit.map(|path| Junit::create(&path, "nebuta analyse")).transpose()?;

        let config = self.engine.as_deref().map(config).transpose()?;
        let launcher = config.as_ref().map(|_| Launcher::new(&settings.variant, variants_file, None)).transpose()?;
        let start = |_| -> Result<Box<dyn Searcher>> {
            if let Some((launcher, config)) = launcher.as_ref().zip(config.clone()) {
                return Ok(Box::new(ExternalEngine::start(launcher, config, self.multipv.into())?));
            }
            let mut engine = Box::<Engine>::default();
            engine.options_mut().multi_pv = self.multipv.into();
            Ok(engine)
        };
        let searchers = (0..self.concurrency).map(start).collect::<Result<_>>()?;

        if self.file == Path::new("-") && io::stdin().is_terminal() {
            super::complain("type or paste a position on each line, or name a FILE");
        }
        let suite =
            Suite { settings, limits: self.limits.limits(), is_json: self.json, has_many_lines: self.multipv > 1 };
        let status = suite.run(source, searchers, junit);
        launcher.iter().for_each(|launcher| launcher.close());
        status
    }
}
