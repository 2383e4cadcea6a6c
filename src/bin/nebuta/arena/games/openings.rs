//! Where games begin.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;
use nebuta::engine::{Engine, Limits, Score};
use nebuta::output::Kind;
use nebuta::protocol::{Line, SetUp, Settings, decoded};
use nebuta::rules::{GameState, Variant};

use super::settings::OpeningSource;
use crate::arena::engines::position_command;
use crate::arena::rng::{Rng, fingerprint};
use crate::files::{self, Source};

const BOOK_TITLE: &str = "# Openings of a match\n";
/// A book that somebody wrote is not of this kind.
pub const BOOK: Kind =
    Kind { name: "a book from --openings-out", recognises: |start| decoded(start).starts_with(BOOK_TITLE) };

/// After so many misses in a row, random openings become a turn longer.
const TRIES_PER_LENGTH: u32 = 12;
const MAX_LENGTHENINGS: u32 = 40;
/// In a balanced opening a search of so many nodes finds the sides' chances at most so many thousandths apart.
const BALANCE_NODES: u64 = 10_000;
const WIDEST_GAP: u16 = 150;
/// After so many random openings in a row that are not balanced, none is expected.
const MAX_UNBALANCED: usize = 1000;

fn is_balanced(judge: &mut Engine, game: &GameState) -> bool {
    *judge.game_mut() = game.clone();
    judge.clear_memory();
    judge.search(&Limits::with_nodes(BALANCE_NODES)).is_some_and(|best| {
        let (least, most) = best.chances.wins().iter().copied().minmax().into_option().unwrap_or_default();
        matches!(best.score, Score::Cp(_)) && most - least <= WIDEST_GAP
    })
}

fn positions(source: Source, variant: &Variant) -> Result<Vec<GameState>> {
    let (name, mut games) = (source.name.clone(), Vec::new());
    for (number, line) in (1..).zip(source.lines()) {
        let Line::Text(line) = line.with_context(|| format!("{name} cannot be read"))? else {
            bail!("{name}, line {number}: it is over 1 MiB");
        };
        let opening = SetUp::opening(&line, variant);
        games.extend(opening.map_err(|failure| anyhow!("{name}, line {number}: {}", failure.message))?);
    }
    Ok(games)
}

/// They are played again under the match's rules, whichever the games carry.
fn main_lines(source: Source, settings: &Settings) -> Result<Vec<GameState>> {
    let (name, mut reader, mut games) = (source.name.clone(), source.pgn_games(settings), Vec::new());
    while let Some(tree) = reader.next() {
        let opening = tree.and_then(|tree| tree.end()).and_then(|game| {
            SetUp::opening(&position_command(&game), &settings.variant)
                .map_err(|failure| reader.mistake(failure.message))
        });
        games.extend(opening.map_err(|error| anyhow!("{name}, {error}"))?);
    }
    Ok(games)
}

/// Opening n depends only on the seed and n.
struct Random {
    rng: Rng,
    turns: usize,
    seen: HashSet<u64>,
}

impl Random {
    fn attempt(&mut self, variant: &Variant) -> Option<GameState> {
        let mut game = GameState::new(variant);
        (0..self.turns).try_for_each(|_| self.rng.play_turn(&mut game).map(drop))?;
        let fen = game.fen();
        if !self.seen.insert(fingerprint(fen.split(' ').take(3))) {
            return None;
        }
        (game.outcome().is_none() && game.winning_turn().is_none()).then_some(game)
    }

    fn next(&mut self, variant: &Variant) -> Result<GameState> {
        for _ in 0..MAX_LENGTHENINGS {
            if let Some(game) = (0..TRIES_PER_LENGTH).find_map(|_| self.attempt(variant)) {
                return Ok(game);
            }
            self.turns += 1;
        }
        bail!("'{}' has no more distinct openings; play fewer games, or give --openings", variant.name())
    }
}

enum Supply {
    Random(Box<Random>),
    /// Gone round again when it runs out.
    Listed(Vec<GameState>),
}

pub struct Openings {
    variant: Variant,
    supply: Supply,
    given: usize,
    /// With it, only balanced openings are given.
    judge: Option<Box<Engine>>,
    /// Whether each line of a file that has been judged is balanced, for the later laps.
    verdicts: HashMap<u64, bool>,
    pub source: OpeningSource,
}

impl Openings {
    /// `turns` long at first; by default each player has one.
    pub fn random(variant: &Variant, seed: u64, turns: Option<usize>) -> Self {
        let turns = turns.unwrap_or(variant.players());
        let random = Random { rng: Rng(seed), turns, seen: HashSet::new() };
        Self::new(variant, Supply::Random(random.into()), OpeningSource::Random { seed, turns })
    }

    fn new(variant: &Variant, supply: Supply, source: OpeningSource) -> Self {
        Self { variant: variant.clone(), supply, given: 0, judge: None, verdicts: HashMap::new(), source }
    }

    /// The file has PGN, or a position on each line.
    pub fn from_file(settings: &Settings, path: &Path) -> Result<Self> {
        let (name, variant, mut source) = (path.display(), &settings.variant, Source::file(files::input(path)?)?);
        let games = if source.is_pgn()? { main_lines(source, settings) } else { positions(source, variant) }?;
        ensure!(!games.is_empty(), "{name} has no opening");
        let texts = games.iter().flat_map(|game| {
            game.turns().iter().map(ToString::to_string).chain([game.first_fen()]).collect::<Vec<_>>()
        });
        let source = OpeningSource::File { count: games.len(), fingerprint: format!("{:016x}", fingerprint(texts)) };
        Ok(Self::new(variant, Supply::Listed(games), source))
    }

    /// How many there are, if they can run out.
    fn count(&self) -> Option<usize> {
        if let Supply::Listed(games) = &self.supply { Some(games.len()) } else { None }
    }

    pub fn keep_only_balanced(&mut self) {
        self.judge = Some(Box::new(Engine::new(GameState::new(&self.variant))));
    }

    /// The next opening, and its number from 1 among all, balanced or not. `known` is the number that an
    /// earlier run chose: that stands, though its search may have been another.
    pub fn next(&mut self, known: Option<u64>) -> Result<(u64, GameState)> {
        let (tries, is_endless) = (self.count().unwrap_or(MAX_UNBALANCED), self.count().is_none());
        for _ in 0..tries {
            let (number, game) = self.draw()?;
            let is_wanted = |judge: &mut Box<Engine>| match known {
                Some(known) => number == known || is_endless && number > known,
                None if is_endless => is_balanced(judge, &game),
                None => *self.verdicts.entry(number).or_insert_with(|| is_balanced(judge, &game)),
            };
            if self.judge.as_mut().is_none_or(is_wanted) {
                return Ok((number, game));
            }
        }
        bail!("--balanced: none of {tries} openings in a row is near even")
    }

    /// A line for each of the openings that have these `numbers`.
    pub fn book(mut self, numbers: &BTreeSet<u64>) -> Result<String> {
        self.given = 0;
        if let OpeningSource::Random { seed, turns } = self.source {
            self = Self::random(&self.variant, seed, Some(turns));
        }
        let mut book = BOOK_TITLE.to_owned();
        for wanted in 1..=numbers.last().copied().unwrap_or(0) {
            let (_, game) = self.draw()?;
            if numbers.contains(&wanted) {
                book.extend([position_command(&game).trim_start_matches("position "), "\n"]);
            }
        }
        Ok(book)
    }

    fn draw(&mut self) -> Result<(u64, GameState)> {
        let place = self.given % self.count().unwrap_or(usize::MAX);
        self.given += 1;
        let game = match &mut self.supply {
            Supply::Random(random) => random.next(&self.variant)?,
            Supply::Listed(games) => games[place].clone(),
        };
        Ok((place as u64 + 1, game))
    }
}

#[cfg(test)]
mod tests {
    use nebuta::rules::Variants;

    use super::*;

    #[test]
    fn a_line_of_a_book_is_judged_only_on_the_first_lap() {
        let variant = Variants::built_in().get("hexachess").unwrap();
        let (won, even) = (GameState::from_fen(variant, "Ra1/Pe1,Ri9 1 13,0").unwrap(), GameState::new(variant));
        let source = OpeningSource::File { count: 2, fingerprint: String::new() };
        let mut openings = Openings::new(variant, Supply::Listed(vec![won.clone(), even.clone()]), source);
        openings.keep_only_balanced();
        assert_eq!(openings.next(None).unwrap().0, 2);
        // A second search would now choose the other line.
        openings.supply = Supply::Listed(vec![even, won]);
        assert_eq!(openings.next(None).unwrap().0, 2);
    }
}
