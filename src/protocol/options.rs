//! The options: how each is declared, and which values it takes.

use std::fmt;
use std::ops::RangeInclusive;

use serde_json::{Value, json};

use super::{ErrorCode, Failure};
use crate::engine::{Engine, Options};
use crate::text::quoted;

/// GUIs keep a spin in a signed 32-bit number.
const MAX_SEED: u64 = i32::MAX as u64;
const MAX_MULTI_PV: u64 = 256;
const MAX_MOVE_OVERHEAD: u64 = 5000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Setting {
    Variant,
    VariantPath,
    Hash,
    ClearHash,
    Threads,
    MultiPv,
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

#[derive(Clone, Debug, PartialEq, Eq)]
enum Kind {
    Check,
    Spin { default: u64, range: RangeInclusive<u64> },
    Combo { default: String, choices: Vec<String> },
    Button,
    Text,
}

/// One `option` line of the handshake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionDeclaration {
    pub(super) setting: Setting,
    name: &'static str,
    kind: Kind,
}

/// `UCI_Variant` is taken but not declared, because python-chess would set it to `chess`.
pub(super) fn is_variant_option(name: &str) -> bool {
    name.eq_ignore_ascii_case("Variant") || name.eq_ignore_ascii_case("UCI_Variant")
}

pub(super) fn declarations(settings: &super::Settings) -> Vec<OptionDeclaration> {
    let spin = |default: usize, range| Kind::Spin { default: default as u64, range };
    let choices = settings.variants.iter().map(|variant| variant.name().to_owned()).collect();
    let defaults = Options::default();
    [
        (Setting::Variant, "Variant", Kind::Combo { default: settings.variant.name().into(), choices }),
        (Setting::VariantPath, "VariantPath", Kind::Text),
        (Setting::Hash, "Hash", spin(Engine::DEFAULT_HASH, 1..=settings.max_hash as u64)),
        (Setting::ClearHash, "Clear Hash", Kind::Button),
        (Setting::Threads, "Threads", spin(defaults.threads, 1..=settings.max_threads as u64)),
        (Setting::MultiPv, "MultiPV", spin(defaults.multi_pv, 1..=MAX_MULTI_PV)),
        (Setting::Ponder, "Ponder", Kind::Check),
        (
            Setting::MoveOverhead,
            "Move Overhead",
            spin(defaults.move_overhead.as_millis() as usize, 0..=MAX_MOVE_OVERHEAD),
        ),
        (Setting::SkillLevel, "Skill Level", spin(defaults.skill_level.into(), 0..=Options::FULL_SKILL.into())),
        (Setting::Seed, "Seed", spin(defaults.seed as usize, 0..=MAX_SEED)),
        (Setting::CompactMoves, "CompactMoves", Kind::Check),
        (Setting::ShowWdl, "UCI_ShowWDL", Kind::Check),
        (Setting::ShowChances, "ShowChances", Kind::Check),
        (Setting::EvalFile, "EvalFile", Kind::Text),
        (Setting::TablePath, "TablePath", Kind::Text),
    ]
    .into_iter()
    .map(|(setting, name, kind)| OptionDeclaration { setting, name, kind })
    .collect()
}

impl OptionDeclaration {
    /// The option's name, as `setoption` takes it.
    pub fn name(&self) -> &str {
        self.name
    }

    pub(super) fn is_called(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name) || self.setting == Setting::Variant && is_variant_option(name)
    }

    /// A spin's number, or 1 and 0 for a check. Other kinds take any text and give 0.
    pub(super) fn number(&self, value: &str) -> Result<u64, Failure> {
        let refuse =
            |what: &str| ErrorCode::BadOption.because(format!("{} takes {what}, not {}", self.name, quoted(value)));
        match &self.kind {
            Kind::Spin { range, .. } => value
                .parse()
                .ok()
                .filter(|number| range.contains(number))
                .ok_or_else(|| refuse(&format!("a whole number from {} to {}", range.start(), range.end()))),
            Kind::Check => {
                value.to_ascii_lowercase().parse::<bool>().map(u64::from).map_err(|_| refuse("true or false"))
            }
            Kind::Combo { .. } | Kind::Button | Kind::Text => Ok(0),
        }
    }

    pub(super) fn to_json(&self) -> Value {
        let name = self.name;
        match &self.kind {
            Kind::Check => json!({ "name": name, "kind": "check", "default": false }),
            Kind::Spin { default, range } => {
                json!({ "name": name, "kind": "spin", "default": default, "min": range.start(), "max": range.end() })
            }
            Kind::Combo { default, choices } => {
                json!({ "name": name, "kind": "combo", "default": default, "var": choices })
            }
            Kind::Button => json!({ "name": name, "kind": "button" }),
            Kind::Text => json!({ "name": name, "kind": "string", "default": "" }),
        }
    }
}

impl fmt::Display for OptionDeclaration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "option name {} type ", self.name)?;
        match &self.kind {
            Kind::Check => f.write_str("check default false"),
            Kind::Spin { default, range } => {
                write!(f, "spin default {default} min {} max {}", range.start(), range.end())
            }
            Kind::Combo { default, choices } => {
                write!(f, "combo default {default}")?;
                choices.iter().try_for_each(|choice| write!(f, " var {choice}"))
            }
            Kind::Button => f.write_str("button"),
            Kind::Text => f.write_str("string default <empty>"),
        }
    }
}
