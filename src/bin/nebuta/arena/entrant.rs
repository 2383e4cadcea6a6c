//! An engine as the command line describes it.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::clock::{TimeControl, milliseconds};
use super::key_and_value;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Limit {
    Tc(TimeControl),
    Movetime(u32),
    Depth(u32),
    Nodes(u64),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    /// Without it, this binary.
    pub cmd: Option<String>,
    pub args: Vec<String>,
    pub options: Vec<(String, String)>,
    pub limit: Limit,
    /// Stands in for a time limit under `depth` and `nodes`.
    pub timeout_ms: u64,
}

fn positive<T: std::str::FromStr + PartialOrd + Default>(text: &str) -> Result<T> {
    text.parse().ok().filter(|number| *number > T::default()).context("it takes a whole number above 0")
}

impl Entrant {
    fn new() -> Self {
        Self {
            name: String::new(),
            cmd: None,
            args: Vec::new(),
            options: Vec::new(),
            limit: Limit::Movetime(20),
            timeout_ms: 30_000,
        }
    }

    /// Returns whether the word set a limit.
    fn apply(&mut self, word: &str) -> Result<bool> {
        let (key, value) = key_and_value(word)?;
        match key {
            "cmd" => self.cmd = Some(value.into()),
            "arg" => self.args.push(value.into()),
            "name" => self.name = value.into(),
            "timeout" => self.timeout_ms = milliseconds(value).context("it takes seconds")?,
            "tc" => self.limit = Limit::Tc(value.parse()?),
            "movetime" => self.limit = Limit::Movetime(positive(value)?),
            "depth" => self.limit = Limit::Depth(positive(value)?),
            "nodes" => self.limit = Limit::Nodes(positive(value)?),
            _ => {
                let Some(name) = key.strip_prefix("option.") else {
                    bail!("the keys are cmd, arg, name, option.NAME, tc, movetime, depth, nodes and timeout");
                };
                ensure!(!word.contains(['\n', '\r']), "an option must fit on one line");
                self.options.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
                self.options.push((name.into(), value.into()));
            }
        }
        Ok(["tc", "movetime", "depth", "nodes"].contains(&key))
    }

    fn apply_all(&mut self, flag: &str, words: &[String]) -> Result<()> {
        let mut limits = 0;
        for word in words {
            limits += u32::from(self.apply(word).with_context(|| format!("{flag} {word}"))?);
        }
        ensure!(limits <= 1, "{flag} takes only one of tc, movetime, depth and nodes");
        Ok(())
    }
}

/// At least two, with different names: one engine, or none, plays itself.
pub fn entrants(engines: &[Vec<String>], each: &[String]) -> Result<Vec<Entrant>> {
    let mut entrants: Vec<Entrant> = Vec::new();
    for place in 0..engines.len().max(2) {
        let mut entrant = Entrant::new();
        entrant.apply_all("--each", each)?;
        entrant.apply_all("--engine", engines.get(place).or(engines.first()).map_or(&[], Vec::as_slice))?;
        if entrant.name.is_empty() {
            let program = entrant.cmd.as_deref().and_then(|cmd| Path::new(cmd).file_name()?.to_str());
            entrant.name = program.unwrap_or("nebuta").into();
        }
        while entrants.iter().any(|other| other.name == entrant.name) {
            entrant.name += &format!("-{}", place + 1);
        }
        entrants.push(entrant);
    }
    Ok(entrants)
}
