//! An engine as the command line describes it.

use std::ffi::OsStr;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::clock::{Limit, milliseconds};
use crate::arena::key_and_value;

/// As fastchess says that another limit is the only one.
const NO_CLOCK: &str = "tc=inf";

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct EngineConfig {
    pub name: String,
    /// Without it, this binary.
    pub cmd: Option<String>,
    pub args: Vec<String>,
    /// Its working directory.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dir: Option<String>,
    pub options: Vec<(String, String)>,
    pub limit: Limit,
    /// Stands in for a time limit under `depth` and `nodes`.
    pub timeout_ms: u64,
    /// By how much it may overrun its clock, or each turn its `movetime`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timemargin_ms: Option<u32>,
}

/// As the words that describe it, but for its name.
impl fmt::Display for EngineConfig {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cmd.iter().try_for_each(|cmd| write!(f, "cmd={cmd} "))?;
        self.args.iter().try_for_each(|arg| write!(f, "arg={arg} "))?;
        self.dir.iter().try_for_each(|dir| write!(f, "dir={dir} "))?;
        self.options.iter().try_for_each(|(name, value)| write!(f, "option.{name}={value} "))?;
        self.timemargin_ms.iter().try_for_each(|margin| write!(f, "timemargin={margin} "))?;
        write!(f, "{} timeout={}", self.limit, self.timeout_ms as f64 / 1000.0)
    }
}

fn positive<T: std::str::FromStr + PartialOrd + Default>(text: &str) -> Result<T> {
    text.parse().ok().filter(|number| *number > T::default()).context("it takes a whole number above 0")
}

impl EngineConfig {
    /// From the words of its `--engine`, which win over those of `--each`.
    pub fn new(words: &[String], each: &[String]) -> Result<Self> {
        Self::described_in("--engine", words, each)
    }

    /// Errors name the `source` of the words.
    pub(super) fn described_in(source: &str, words: &[String], each: &[String]) -> Result<Self> {
        let mut config = Self {
            name: String::new(),
            cmd: None,
            args: Vec::new(),
            dir: None,
            options: Vec::new(),
            limit: Limit::Movetime(20),
            timeout_ms: 30_000,
            timemargin_ms: None,
        };
        let has_limit = config.apply_all("--each", each)? | config.apply_all(source, words)?;
        let is_endless = |words: &[String]| words.iter().any(|word| word == NO_CLOCK);
        let has_clock = matches!(config.limit, Limit::Tc(_));
        ensure!(
            !(is_endless(words) && has_clock || (is_endless(words) || is_endless(each)) && !has_limit),
            "{NO_CLOCK} needs one of movetime, depth and nodes beside it"
        );
        if config.name.is_empty() {
            config.name = config.default_name().into();
        }
        Ok(config)
    }

    /// What `cmd=` names: the file in `dir=` if there is one, as in fastchess.
    pub fn program(&self) -> Option<PathBuf> {
        let cmd = Path::new(self.cmd.as_ref()?);
        let Some(dir) = &self.dir else { return Some(cmd.into()) };
        let in_dir = Some(Path::new(dir).join(cmd)).filter(|program| program.is_file());
        // Systems differ in the directory from which they take a relative path. A bare name is looked for on the PATH.
        let path = in_dir.or_else(|| (cmd.components().count() > 1).then(|| cmd.into()));
        Some(path.and_then(|path| std::path::absolute(path).ok()).unwrap_or_else(|| cmd.into()))
    }

    /// Names are published, so a whole command line that was typed as `cmd=` by mistake must not become one.
    fn default_name(&self) -> &str {
        let Some(cmd) = &self.cmd else { return "nebuta" };
        let is_program = !cmd.contains(char::is_whitespace) || self.program().is_some_and(|program| program.is_file());
        Path::new(cmd).file_name().and_then(OsStr::to_str).filter(|_| is_program).unwrap_or("engine")
    }

    /// Returns whether the word set a limit.
    fn apply(&mut self, word: &str) -> Result<bool> {
        let (key, value) = key_and_value(word)?;
        match key {
            "cmd" => self.cmd = Some(value.into()),
            "arg" => self.args.push(value.into()),
            "dir" => self.dir = Some(value.into()),
            "name" => self.name = value.into(),
            "timeout" => self.timeout_ms = milliseconds(value).context("it takes seconds")?,
            "timemargin" => {
                self.timemargin_ms = Some(value.parse().context("it takes milliseconds")?).filter(|&margin| margin > 0);
            }
            "tc" if word == NO_CLOCK => return Ok(false),
            "tc" => self.limit = Limit::Tc(value.parse()?),
            "movetime" => self.limit = Limit::Movetime(positive(value)?),
            "depth" => self.limit = Limit::Depth(positive(value)?),
            "nodes" => self.limit = Limit::Nodes(positive(value)?),
            _ => {
                let Some(name) = key.strip_prefix("option.") else {
                    bail!(
                        "the keys are cmd, arg, dir, name, option.NAME, tc, movetime, depth, nodes, timeout and timemargin"
                    );
                };
                ensure!(!word.contains(['\n', '\r']), "an option must fit on one line");
                self.options.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
                self.options.push((name.into(), value.into()));
            }
        }
        Ok(["tc", "movetime", "depth", "nodes"].contains(&key))
    }

    fn apply_all(&mut self, flag: &str, words: &[String]) -> Result<bool> {
        let mut limits = 0;
        for word in words {
            limits += u32::from(self.apply(word).with_context(|| format!("{flag} {word}"))?);
        }
        ensure!(limits <= 1, "{flag} takes only one of tc, movetime, depth and nodes");
        Ok(limits == 1)
    }
}
