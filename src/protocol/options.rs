//! The options: how each is declared, and which values it takes.

use std::fmt;

use serde::Serialize;

use super::{ErrorCode, Failure};
use crate::engine::{Engine, Options};
use crate::text::quoted;

/// GUIs keep a spin in a signed 32-bit number.
const MAX_SEED: u64 = i32::MAX as u64;
const MAX_MULTI_PV: u64 = 256;
const MAX_MOVE_OVERHEAD: u64 = 5000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum OptionId {
    Variant,
    VariantPath,
    Hash,
    ClearHash,
    Threads,
    MultiPv,
    DistinctFirstActions,
    Ponder,
    MoveOverhead,
    SkillLevel,
    Seed,
    CompactMoves,
    ShowWdl,
    ShowChances,
    EvalFile,
    TablePath,
}

/// The names are UCI's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum OptionKind {
    Check { default: bool },
    Spin { default: u64, min: u64, max: u64 },
    Combo { default: String, var: Vec<String> },
    Button,
    String { default: &'static str },
}

/// One `option` line of the handshake.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename = "option")]
pub struct OptionDeclaration {
    #[serde(skip)]
    pub(super) id: OptionId,
    name: &'static str,
    #[serde(flatten)]
    kind: OptionKind,
}

/// `UCI_Variant` is taken but not declared, because python-chess would set it to `chess`.
pub(super) fn is_variant_option(name: &str) -> bool {
    name.eq_ignore_ascii_case("Variant") || name.eq_ignore_ascii_case("UCI_Variant")
}

pub(super) fn declarations(settings: &super::Settings) -> Vec<OptionDeclaration> {
    const CHECK: OptionKind = OptionKind::Check { default: false };
    const TEXT: OptionKind = OptionKind::String { default: "" };
    let spin = |default: usize, min, max| OptionKind::Spin { default: default as u64, min, max };
    let var = settings.variants.iter().map(|variant| variant.name().to_owned()).collect();
    let defaults = Options::default();
    [
        (OptionId::Variant, "Variant", OptionKind::Combo { default: settings.variant.name().into(), var }),
        (OptionId::VariantPath, "VariantPath", TEXT),
        (OptionId::Hash, "Hash", spin(Engine::DEFAULT_HASH, 1, settings.max_hash as u64)),
        (OptionId::ClearHash, "Clear Hash", OptionKind::Button),
        (OptionId::Threads, "Threads", spin(defaults.threads, 1, settings.max_threads as u64)),
        (OptionId::MultiPv, "MultiPV", spin(defaults.multi_pv, 1, MAX_MULTI_PV)),
        (OptionId::DistinctFirstActions, "DistinctFirstActions", CHECK),
        (OptionId::Ponder, "Ponder", CHECK),
        (
            OptionId::MoveOverhead,
            "Move Overhead",
            spin(defaults.move_overhead.as_millis() as usize, 0, MAX_MOVE_OVERHEAD),
        ),
        (OptionId::SkillLevel, "Skill Level", spin(defaults.skill_level.into(), 0, Options::FULL_SKILL.into())),
        (OptionId::Seed, "Seed", spin(defaults.seed as usize, 0, MAX_SEED)),
        (OptionId::CompactMoves, "CompactMoves", CHECK),
        (OptionId::ShowWdl, "UCI_ShowWDL", CHECK),
        (OptionId::ShowChances, "ShowChances", CHECK),
        (OptionId::EvalFile, "EvalFile", TEXT),
        (OptionId::TablePath, "TablePath", TEXT),
    ]
    .into_iter()
    .map(|(id, name, kind)| OptionDeclaration { id, name, kind })
    .collect()
}

impl OptionDeclaration {
    pub(super) fn is_called(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name) || self.id == OptionId::Variant && is_variant_option(name)
    }

    /// A spin's number, or 1 and 0 for a check. Other kinds take any text and give 0.
    pub(super) fn number(&self, value: &str) -> Result<u64, Failure> {
        let refuse =
            |what: &str| ErrorCode::BadOption.because(format!("{} takes {what}, not {}", self.name, quoted(value)));
        match &self.kind {
            OptionKind::Spin { min, max, .. } => value
                .parse()
                .ok()
                .filter(|number| (min..=max).contains(&number))
                .ok_or_else(|| refuse(&format!("a whole number from {min} to {max}"))),
            OptionKind::Check { .. } => {
                value.to_ascii_lowercase().parse::<bool>().map(u64::from).map_err(|_| refuse("true or false"))
            }
            OptionKind::Combo { .. } | OptionKind::Button | OptionKind::String { .. } => Ok(0),
        }
    }
}

impl fmt::Display for OptionDeclaration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "option name {} type ", self.name)?;
        match &self.kind {
            OptionKind::Check { default } => write!(f, "check default {default}"),
            OptionKind::Spin { default, min, max } => write!(f, "spin default {default} min {min} max {max}"),
            OptionKind::Combo { default, var } => {
                write!(f, "combo default {default}")?;
                var.iter().try_for_each(|choice| write!(f, " var {choice}"))
            }
            OptionKind::Button => f.write_str("button"),
            OptionKind::String { .. } => f.write_str("string default <empty>"),
        }
    }
}
