//! What estimates rest on: each game once. Rounds count in their order, however the games came in,
//! so that the same games always give the same figures.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use itertools::Itertools;
use nebuta::formats::{Author, GameResult, Termination};
use nebuta::statistics::{Sample, Tally};

use super::ratings::LineUps;
use super::sprt::Sprt;
use super::{fingerprint, hash};
use crate::arena::games::{OpeningSource, Record};

/// The games of an opening stand near each other in a match's PGN. Forgetting older openings keeps the memory flat.
const MAX_RECENT_OPENINGS: usize = 2048;
/// In place of a hash of where the openings come from.
const FROM_PGN: u64 = 0;

/// Each engine of a game, with what it got from all its sides. `engines` and `points` have an item for each side.
pub(super) fn tallies(engines: &[usize], points: &[f64]) -> Vec<(usize, Tally)> {
    let tally = |engine| {
        let sides = engines.iter().positions(|&other| other == engine);
        (engine, Tally::of_game(sides.clone().map(|side| points[side]).sum(), sides.count() as u64))
    };
    engines.iter().copied().unique().map(tally).collect()
}

struct CountedGame {
    number: u64,
    opening: u64,
    /// A hash of how it began, went and ended. People's games have none, since each of them is new evidence.
    fingerprint: Option<u64>,
    /// For each side, its engine and its points.
    engines: Vec<usize>,
    points: Vec<f64>,
    /// The side that won, other than by a forfeit.
    winner: Option<usize>,
    /// The engines that forfeited.
    offenders: Vec<usize>,
}

impl CountedGame {
    fn of(record: &Record, engines: &[usize], opening: u64) -> Self {
        let game = &record.game;
        let offenders = game.forfeits().map(|(side, ..)| side.index()).collect_vec();
        Self {
            number: record.number,
            opening,
            fingerprint: Some(hash((fingerprint(game), &offenders))),
            engines: engines.to_vec(),
            points: game.points(),
            winner: match (game.result(), game.termination) {
                (_, Termination::Forfeit(..)) => None,
                (GameResult::Win(side), _) => Some(side.index()),
                _ => None,
            },
            offenders: offenders.iter().map(|&side| engines[side]).collect(),
        }
    }

    /// Whether a rival of the first engine, which the SPRT tests, forfeited against it.
    fn has_rivals_forfeit(&self) -> bool {
        self.engines.contains(&0) && self.offenders.iter().any(|&engine| engine != 0)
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
struct OpeningTallies {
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
    pub void_rounds: u64,
    /// By their number, and a hash of where their openings come from.
    waiting: BTreeMap<(u64, u64), Round>,
    /// The fingerprint of each game, alone and hashed with its engines.
    seen: HashSet<u64>,
    openings: HashMap<(u64, u64), OpeningTallies>,
    /// Those of the `openings` that come from PGN, the oldest first.
    recent: VecDeque<u64>,
}

impl Evidence {
    pub fn new(sides: usize, sprt: Option<Sprt>) -> Self {
        Self { sides: vec![Sample::default(); sides], sprt, ..Self::default() }
    }

    /// `engines` has the index of each side's engine.
    pub fn add(&mut self, record: &Record, engines: &[usize]) {
        let settings = record.settings.as_ref();
        let source = settings.map(|settings| (&settings.openings, settings.balanced));
        let length = settings.map_or(engines.len() as u64, |settings| settings.round_length).max(1);
        let index = record.number.saturating_sub(1) / length;
        let round = self.waiting.entry((index, hash(source))).or_default();
        round.games.push(CountedGame::of(record, engines, record.opening.unwrap_or(index)));
        round.is_whole = round.games.len() as u64 >= length;
        round.may_recur = !matches!(source, Some((OpeningSource::Random { .. }, _)));
    }

    /// Counts a game at once. One that has no opening was played by people, and is independent of all others.
    pub fn add_unscheduled(&mut self, record: &Record, engines: &[usize]) {
        // Every match numbers its openings from 1.
        let book = record.game.turns.iter().take_while(|played| played.author == Author::Opening);
        let opening =
            hash((record.opening, record.game.state.first_fen(), book.map(|played| &played.turn).collect_vec()));
        let (mut game, is_of_match) = (CountedGame::of(record, engines, opening), record.opening.is_some());
        game.fingerprint.take_if(|_| !is_of_match);
        if is_of_match && !self.openings.contains_key(&(FROM_PGN, opening)) {
            self.recent.push_back(opening);
        }
        self.count(FROM_PGN, Round { games: vec![game], is_whole: false, may_recur: is_of_match });
        for oldest in self.recent.drain(..self.recent.len().saturating_sub(MAX_RECENT_OPENINGS)) {
            self.openings.remove(&(FROM_PGN, oldest));
        }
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
        round.games.sort_unstable_by_key(|game| (game.number, game.fingerprint));
        // Leaving out only the games that a rival forfeited could leave the first engine its better seats.
        let (is_void, mut first_engine) = (round.games.iter().any(CountedGame::has_rivals_forfeit), Tally::default());
        (self.rounds, self.stale_rounds) = (self.rounds + 1, self.stale_rounds + 1);
        for game in &round.games {
            let opening = self.openings.entry((source, game.opening)).or_default();
            if game.fingerprint.is_none_or(|fingerprint| self.seen.insert(fingerprint)) {
                for (side, sample) in self.sides.iter_mut().enumerate() {
                    let won = Tally::of_game(f64::from(game.winner == Some(side)), 1);
                    sample.add(opening.sides.entry(side).or_default(), won);
                }
            } else {
                self.repeats += 1;
            }
            // The same game in another seating shows that the engines are equal there. Leaving it out
            // would credit one of them with its seat's luck.
            if game.fingerprint.is_some_and(|fingerprint| !self.seen.insert(hash((fingerprint, &game.engines)))) {
                continue;
            }
            self.stale_rounds = 0;
            for (engine, tally) in tallies(&game.engines, &game.points) {
                self.engines[engine].add(opening.engines.entry(engine).or_default(), tally);
                if engine == 0 && (!is_void || game.offenders.contains(&0)) {
                    first_engine += tally;
                }
            }
            let line_up = game.engines.iter().copied().sorted_unstable().collect();
            *self.line_ups.entry(line_up).or_default() += Tally::of_game(game.points.iter().sum(), 0).points();
        }
        if !round.may_recur {
            round.games.iter().for_each(|game| drop(self.openings.remove(&(source, game.opening))));
        }
        self.void_rounds = if is_void && first_engine.games == 0 { self.void_rounds + 1 } else { 0 };
        match self.sprt.as_mut().filter(|sprt| round.is_whole && sprt.accepted.is_none()) {
            Some(sprt) if first_engine.games > 0 => {
                sprt.observe(first_engine.share(), first_engine.games, self.sides.len())
            }
            Some(sprt) => sprt.left_out += u64::from(is_void),
            None => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use nebuta::formats::{FinishedGame, Participant};
    use nebuta::rules::{GameState, Variants};

    use super::*;

    #[test]
    fn rounds_count_in_their_order() {
        let mut evidence = Evidence::new(2, Some(Sprt::new(&[]).unwrap()));
        evidence.engines.resize(2, Sample::default());
        let variant = Variants::built_in().get("hexachess").unwrap();
        let rounds = |evidence: &Evidence| evidence.sprt.as_ref().unwrap().rounds;
        for (number, counted) in [(3, 0), (4, 0), (1, 0), (7, 0), (2, 2), (8, 2), (9, 2)] {
            let state = GameState::from_fen(variant, &format!("Ra1/Ri9 1 0,0 0 {number}")).unwrap();
            let game = FinishedGame::new(state, vec![Participant::default(); 2], 0, &[], Termination::MaxTurns);
            evidence.add(&Record { number, opening: None, game, settings: None, is_corrected: false }, &[0, 1]);
            evidence.advance(|counted| counted);
            assert_eq!(rounds(&evidence), counted);
        }
        evidence.finish();
        assert_eq!((rounds(&evidence), evidence.engines[0].total.games), (3, 7));
    }
}
