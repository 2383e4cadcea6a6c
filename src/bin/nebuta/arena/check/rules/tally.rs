//! Which kinds of difference the cases of each rule have shown, and how often.

use std::iter::successors;
use std::time::Duration;

use itertools::Itertools;

use super::compare::Difference;

/// The cases of a later rule need the earlier rules too, so each is a little less likely to be the one at fault.
const LATER_RULE_WEIGHT: f64 = 0.93;
/// Added to each rule's games, so that one with only a few does not get the highest rate by chance.
const PRIOR_GAMES: usize = 5;

struct Kind {
    /// How many games showed it, and the number of the last.
    games: usize,
    last_game: usize,
    smallest: Difference,
}

#[derive(Default)]
pub struct Tally {
    pub about: &'static str,
    pub asked: usize,
    pub skipped: usize,
    /// Cases that go on from each other are one game.
    pub games: usize,
    pub time: Duration,
    pub penalty: usize,
    kinds: Vec<Kind>,
}

impl Tally {
    /// The one for a rule, which is added to `all` when it is first needed.
    pub fn of<'a>(all: &'a mut Vec<Self>, about: &'static str) -> &'a mut Self {
        let index = all.iter().position(|rule| rule.about == about).unwrap_or(all.len());
        all.extend((index == all.len()).then(|| Self { about, ..Self::default() }));
        &mut all[index]
    }

    pub fn has_differences(&self) -> bool {
        !self.kinds.is_empty()
    }

    pub fn count(&mut self, difference: &Difference) {
        let size = |difference: &Difference| (difference.case.moves.len(), difference.case.start.pieces().len());
        let Some(kind) = self.kinds.iter_mut().find(|known| known.smallest.kind == difference.kind) else {
            return self.kinds.push(Kind { games: 1, last_game: self.games, smallest: difference.clone() });
        };
        kind.games += usize::from(kind.last_game != self.games);
        kind.last_game = self.games;
        if size(difference) < size(&kind.smallest) {
            kind.smallest = difference.clone();
        }
    }
}

/// One example of each kind, the commonest kind first. It is taken from the rule whose games show that kind at the
/// highest rate, which is most likely the rule at fault.
pub fn examples(rules: &[Tally]) -> Vec<Difference> {
    let weights = successors(Some(1.0), |weight| Some(weight * LATER_RULE_WEIGHT));
    let rated = rules.iter().zip(weights).flat_map(|(rule, weight)| {
        rule.kinds
            .iter()
            .map(move |kind| (weight * kind.games as f64 / (rule.games + PRIOR_GAMES) as f64, &kind.smallest))
    });
    let best_first = rated.sorted_by(|(one, _), (other, _)| other.total_cmp(one)).map(|(_, example)| example);
    best_first.unique_by(|example| &example.kind).cloned().collect()
}
