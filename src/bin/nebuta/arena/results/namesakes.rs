//! Who is who in the records of several matches. An engine is its name together with its settings.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;

use super::summary::Warning;
use crate::arena::engines::{EngineConfig, given_name};
use crate::arena::games::Record;
use crate::printing::printable;

struct KnownEngine {
    /// No other has it.
    label: String,
    name: String,
    /// Without the number that a match adds to tell namesakes apart.
    given_name: String,
    /// With no name. A record may leave it out.
    config: Option<EngineConfig>,
}

#[derive(Default)]
pub struct Namesakes {
    engines: Vec<KnownEngine>,
    /// For the engines of each match, their labels.
    matches: HashMap<Vec<EngineConfig>, Vec<String>>,
    /// The given names that have stood for more than one engine.
    ambiguous: BTreeSet<String>,
}

/// `name`, `name#2`, `name#3` and so on: the first that is free.
pub(super) fn free_label(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{name}#{number}"));
    [name.to_owned()].into_iter().chain(numbered).find(|label| !is_taken(label)).unwrap_or_default()
}

impl Namesakes {
    /// `rivals` are the labels of others in its match, which it cannot be.
    fn label(&mut self, name: &str, given_name: &str, config: Option<EngineConfig>, rivals: &[String]) -> String {
        let alike = self.engines.iter().filter(|known| known.config == config && !rivals.contains(&known.label));
        let namesake = alike.clone().find(|known| known.name == name);
        let known = namesake.or_else(|| alike.clone().find(|known| known.given_name == given_name));
        let label = known.map(|known| known.label.clone()).unwrap_or_else(|| {
            let label = free_label(name, |label| self.engines.iter().any(|known| known.label == label));
            let (name, given_name) = (name.into(), given_name.into());
            self.engines.push(KnownEngine { label: label.clone(), name, given_name, config });
            label
        });
        if label != name {
            self.ambiguous.insert(given_name.into());
        }
        label
    }

    fn labels(&mut self, configs: &[EngineConfig]) -> Vec<String> {
        if let Some(labels) = self.matches.get(configs) {
            return labels.clone();
        }
        let mut labels = Vec::new();
        for (place, config) in configs.iter().enumerate() {
            let nameless = EngineConfig { name: String::new(), ..config.clone() };
            labels.push(self.label(&config.name, given_name(configs, place), Some(nameless), &labels));
        }
        self.matches.insert(configs.to_vec(), labels.clone());
        labels
    }

    /// Replaces each name in `record` by its engine's label.
    pub fn rename(&mut self, record: &mut Record) {
        let configs = record.settings.as_mut().map_or(&mut [][..], |settings| &mut settings.engines);
        let labels = self.labels(configs);
        for name in record.game.participants.iter_mut().map(|participant| &mut participant.name) {
            *name = match configs.iter().position(|config| config.name == *name) {
                Some(place) => labels[place].clone(),
                None => self.label(name, name, None, &[]),
            };
        }
        configs.iter_mut().zip(labels).for_each(|(config, label)| config.name = label);
    }

    pub(super) fn warning(&self) -> Option<Warning> {
        let namesakes = self.engines.iter().filter(|known| self.ambiguous.contains(&known.given_name));
        let introduce = |KnownEngine { label, config, .. }: &KnownEngine| {
            let config = config.as_ref().map_or("of unknown settings".into(), EngineConfig::to_string);
            format!("{} is {}", printable(label), printable(&config))
        };
        let private = Some(namesakes.map(introduce).join("; ")).filter(|list| !list.is_empty())?;
        Some(Warning {
            public: "engines that share a name are told apart by their settings".into(),
            private: Some(private),
        })
    }
}
