//! Who is who in the records of several matches. An engine is its name together with its settings.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;

use crate::arena::engines::{EngineConfig, given_name};
use crate::arena::games::Record;
use crate::printing::printable;

struct Member {
    /// No other has it.
    label: String,
    name: String,
    /// Without the number that a match adds to tell namesakes apart.
    given_name: String,
    /// With no name. A record may leave them out.
    settings: Option<EngineConfig>,
}

#[derive(Default)]
pub struct Cast {
    members: Vec<Member>,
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

impl Cast {
    /// `rivals` are the labels of others in its match, which it cannot be.
    fn label(&mut self, name: &str, given_name: &str, settings: Option<EngineConfig>, rivals: &[String]) -> String {
        let alike = self.members.iter().filter(|member| member.settings == settings && !rivals.contains(&member.label));
        let namesake = alike.clone().find(|member| member.name == name);
        let known = namesake.or_else(|| alike.clone().find(|member| member.given_name == given_name));
        let label = known.map(|member| member.label.clone()).unwrap_or_else(|| {
            let label = free_label(name, |label| self.members.iter().any(|member| member.label == label));
            self.members.push(Member {
                label: label.clone(),
                name: name.into(),
                given_name: given_name.into(),
                settings,
            });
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
            let settings = EngineConfig { name: String::new(), ..config.clone() };
            labels.push(self.label(&config.name, given_name(configs, place), Some(settings), &labels));
        }
        self.matches.insert(configs.to_vec(), labels.clone());
        labels
    }

    /// Replaces each name in `record` by its engine's label.
    pub fn rename(&mut self, record: &mut Record) {
        let configs = record.conditions.as_mut().map_or(&mut [][..], |conditions| &mut conditions.engines);
        let place_of = |name: &String| configs.iter().position(|config| config.name == *name);
        let Some(places) = record.sides.iter().map(place_of).collect::<Option<Vec<_>>>() else {
            record.sides = record.sides.iter().map(|name| self.label(name, name, None, &[])).collect();
            return;
        };
        let labels = self.labels(configs);
        record.sides = places.into_iter().map(|place| labels[place].clone()).collect();
        configs.iter_mut().zip(labels).for_each(|(config, label)| config.name = label);
    }

    pub fn warning(&self) -> Option<String> {
        let namesakes = self.members.iter().filter(|member| self.ambiguous.contains(&member.given_name));
        let introduce = |Member { label, settings, .. }: &Member| {
            let settings = settings.as_ref().map_or("of unknown settings".into(), EngineConfig::to_string);
            format!("{} is {}", printable(label), printable(&settings))
        };
        let list = namesakes.map(introduce).join("; ");
        (!list.is_empty()).then(|| format!("engines that share a name are told apart by their settings: {list}"))
    }
}
