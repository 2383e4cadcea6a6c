//! The engines of a match, from its flags and from a file.

use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;
use toml::de::{DeTable, DeValue};

use super::config::EngineConfig;

/// The words of one engine, and where they stand.
pub struct Description {
    pub source: String,
    pub words: Vec<String>,
}

fn in_file_order<'a>(table: &'a DeTable<'a>) -> impl Iterator<Item = (&'a str, &'a DeValue<'a>)> {
    table.iter().sorted_by_key(|(key, _)| key.span().start).map(|(key, value)| (&**key.get_ref(), value.get_ref()))
}

fn words(key: &str, value: &DeValue<'_>) -> Result<Vec<String>> {
    let text = match value {
        DeValue::String(text) => text.to_string(),
        DeValue::Integer(number) => number.to_string(),
        DeValue::Float(number) => number.to_string(),
        DeValue::Boolean(truth) => truth.to_string(),
        DeValue::Array(items) if key == "arg" => {
            return items.iter().map(|item| words(key, item.get_ref())).flatten_ok().collect();
        }
        DeValue::Table(options) if key == "option" => {
            let option = |(name, value)| words(&format!("option.{name}"), value);
            return in_file_order(options).map(option).flatten_ok().collect();
        }
        _ => bail!("{key} takes a string, a number or a boolean"),
    };
    Ok(vec![format!("{key}={text}")])
}

impl Description {
    /// One for each table of the `file` whose text is `toml`.
    pub fn all_in(file: &str, toml: &str) -> Result<Vec<Self>> {
        let tables = DeTable::parse(toml).map_err(|error| {
            let before = toml.bytes().take(error.span().map_or(0, |span| span.start));
            anyhow!("{file}, line {}: not TOML: {}", before.filter(|&byte| byte == b'\n').count() + 1, error.message())
        })?;
        ensure!(!tables.get_ref().is_empty(), "{file} has no engine");
        let description = |(name, table): (&str, &DeValue<'_>)| {
            let table =
                table.as_table().with_context(|| format!("{file}, {name}: each engine needs a table, [NAME]"))?;
            let source = format!("{file}, [{name}]");
            let settings = in_file_order(table).map(|(key, value)| words(key, value)).flatten_ok();
            let words = [Ok(format!("name={name}"))].into_iter().chain(settings).collect::<Result<_>>();
            Ok(Self { words: words.context(source.clone())?, source })
        };
        in_file_order(tables.get_ref()).map(description).collect()
    }
}

/// At least two, with different names: one engine, or none, plays itself.
pub fn configs(descriptions: &[Description], each: &[String]) -> Result<Vec<EngineConfig>> {
    let mut configs: Vec<EngineConfig> = Vec::new();
    for place in 0..descriptions.len().max(2) {
        let mut config = match descriptions.get(place).or(descriptions.first()) {
            Some(Description { source, words }) => EngineConfig::described_in(source, words, each)?,
            None => EngineConfig::new(&[], each)?,
        };
        while configs.iter().any(|other| other.name == config.name) {
            config.name += &format!("-{}", place + 1);
        }
        configs.push(config);
    }
    Ok(configs)
}

/// The name that the engine at `place` had before [`configs`] made it unique.
pub fn given_name(configs: &[EngineConfig], place: usize) -> &str {
    let name = &configs[place].name;
    let stem = name.strip_suffix(&format!("-{}", place + 1));
    stem.filter(|stem| configs[..place].iter().any(|earlier| earlier.name == *stem)).unwrap_or(name)
}
