//! What estimates rest on: each game once. Rounds count in their order, however the games came in,
//! so that the same games always give the same figures.

use std::collections::{BTreeMap, HashMap, HashSet};

use itertools::Itertools;
use nebuta::statistics::{Sample, Tally};

use super::hash;
use super::ratings::LineUps;
use super::sprt::Sprt;
use crate::arena::games::{OpeningSource, Record};

struct CountedGame {
    number: u64,
    opening: u64,
    /// A hash of how it began, went and ended.
    course: u64,
    /// For each side, its engine and what it got.
    sides: Vec<(usize, Tally)>,
    /// The side that won over the board.
    winner: Option<usize>,
    /// The engines that forfeited.
    offenders: Vec<usize>,
}

impl CountedGame {
    /// Whether a rival of the first engine, which the SPRT tests, forfeited against it.
    fn is_a_gift(&self) -> bool {
        self.sides.iter().any(|&(engine, _)| engine == 0) && self.offenders.iter().any(|&engine| engine != 0)
    }
}

#[derive(Default)]
struct Round {
    games: Vec<CountedGame>,
    is_whole: bool,
    /// Whether later rounds may have its opening too.
    may_recur: bool,
}

/// What one opening has given to each engine and each side.
#[derive(Default)]
struct Tallies {
    engines: HashMap<usize, Tally>,
    sides: HashMap<usize, Tally>,
}

#[derive(Default)]
pub struct Evidence {
    pub engines: Vec<Sample>,
    /// Their points are wins over the board.
    pub sides: Vec<Sample>,
    pub line_ups: LineUps,
    pub sprt: Option<Sprt>,
    /// Games that went as an earlier one did, whoever played them.
    pub repeats: u64,
    /// How many rounds have been counted, and how many of the last brought nothing new.
    pub rounds: u64,
    pub stale_rounds: u64,
    /// How many of the last told the SPRT nothing, because a rival forfeited.
    pub spoilt_rounds: u64,
    /// By their number, and a hash of where their openings come from.
    waiting: BTreeMap<(u64, u64), Round>,
    /// The course of each game, alone and hashed with its engines.
    seen: HashSet<u64>,
    openings: HashMap<(u64, u64), Tallies>,
}

impl Evidence {
    pub fn new(sides: usize, sprt: Option<Sprt>) -> Self {
        Self { sides: vec![Sample::default(); sides], sprt, ..Self::default() }
    }

    /// `engines` has the index of each side's engine.
    pub fn add(&mut self, record: &Record, engines: &[usize]) {
        let source = record.conditions.as_ref().map(|conditions| (&conditions.openings, conditions.balanced));
        let round = self.waiting.entry((record.round(), hash(source))).or_default();
        let offenders = record.offences().map(|offence| offence.side).collect_vec();
        round.games.push(CountedGame {
            number: record.game,
            opening: record.opening.unwrap_or(record.round()),
            course: hash((&record.fen, &record.turns, &record.reason, &record.result, &offenders)),
            sides: engines.iter().copied().zip(record.points.iter().map(|&points| Tally::of_game(points, 1))).collect(),
            winner: record.winner().filter(|_| record.offender().is_none()),
            offenders: offenders.iter().map(|&side| engines[side]).collect(),
        });
        round.is_whole = round.games.len() as u64 >= record.round_length();
        round.may_recur = !matches!(source, Some((OpeningSource::Random { .. }, _)));
    }

    /// Counts whole rounds for as long as the next one is there. `round_after` gives its number from
    /// how many have been counted.
    pub fn advance(&mut self, round_after: impl Fn(u64) -> u64) {
        while let Some(next) = self.waiting.first_entry() {
            if next.key().0 != round_after(self.rounds) || !next.get().is_whole {
                break;
            }
            let ((_, source), round) = next.remove_entry();
            self.count(source, round);
        }
    }

    /// For when no more games will come.
    pub fn finish(&mut self) {
        while let Some(((_, source), round)) = self.waiting.pop_first() {
            self.count(source, round);
        }
    }

    fn count(&mut self, source: u64, mut round: Round) {
        round.games.sort_unstable_by_key(|game| (game.number, game.course));
        // Leaving out only the games that a rival forfeited could leave the first engine its better seats.
        let (is_spoilt, mut first_engine) = (round.games.iter().any(CountedGame::is_a_gift), Tally::default());
        (self.rounds, self.stale_rounds) = (self.rounds + 1, self.stale_rounds + 1);
        for game in &round.games {
            let tallies = self.openings.entry((source, game.opening)).or_default();
            if self.seen.insert(game.course) {
                for (side, sample) in self.sides.iter_mut().enumerate() {
                    let won = Tally::of_game(f64::from(game.winner == Some(side)), 1);
                    sample.add(tallies.sides.entry(side).or_default(), won);
                }
            } else {
                self.repeats += 1;
            }
            // The same game in another seating shows that the engines are equal there. Leaving it out
            // would credit one of them with its seat's luck.
            if !self.seen.insert(hash((game.course, &game.sides))) {
                continue;
            }
            self.stale_rounds = 0;
            let line_up = game.sides.iter().map(|&(engine, _)| engine).sorted_unstable().collect_vec();
            for (seats, &engine) in line_up.iter().dedup_with_count() {
                let points = game.sides.iter().filter(|side| side.0 == engine).map(|side| side.1.points()).sum();
                let tally = Tally::of_game(points, seats as u64);
                self.engines[engine].add(tallies.engines.entry(engine).or_default(), tally);
                if engine == 0 && (!is_spoilt || game.offenders.contains(&0)) {
                    first_engine += tally;
                }
            }
            *self.line_ups.entry(line_up).or_default() += 1.0;
        }
        if !round.may_recur {
            round.games.iter().for_each(|game| drop(self.openings.remove(&(source, game.opening))));
        }
        self.spoilt_rounds = if is_spoilt && first_engine.games == 0 { self.spoilt_rounds + 1 } else { 0 };
        match self.sprt.as_mut().filter(|sprt| round.is_whole && sprt.accepted.is_none()) {
            Some(sprt) if first_engine.games > 0 => {
                sprt.observe(first_engine.share(), first_engine.games, self.sides.len())
            }
            Some(sprt) => sprt.left_out += u64::from(is_spoilt),
            None => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use nebuta::rules::{GameState, Variants};

    use super::*;

    #[test]
    fn rounds_count_in_their_order() {
        let mut evidence = Evidence::new(2, Some(Sprt::new(&[]).unwrap()));
        evidence.engines.resize(2, Sample::default());
        let game = GameState::new(Variants::built_in().get("haneto").unwrap());
        let rounds = |evidence: &Evidence| evidence.sprt.as_ref().unwrap().rounds;
        for (number, counted) in [(3, 0), (4, 0), (1, 0), (7, 0), (2, 2), (8, 2), (9, 2)] {
            let record = Record::of(number, &game, vec!["a".into(), "b".into()], Vec::new(), None);
            evidence.add(&Record { fen: number.to_string(), ..record }, &[0, 1]);
            evidence.advance(|counted| counted);
            assert_eq!(rounds(&evidence), counted);
        }
        evidence.finish();
        assert_eq!((rounds(&evidence), evidence.engines[0].total.games), (3, 7));
    }
}
