//! Where games begin.

use std::collections::HashSet;
use std::fs::File;
use std::hash::Hasher;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use nebuta::protocol::{Line, Lines, MAX_LINE_BYTES, SetUp};
use nebuta::rules::{GameState, Variant};

use super::record::OpeningSource;
use crate::arena::dice::Dice;

/// After so many misses in a row, random openings become a turn longer.
const TRIES_A_LENGTH: u32 = 12;
const MOST_LENGTHENINGS: u32 = 40;

/// A hash that no update changes.
fn fingerprint(texts: impl IntoIterator<Item = impl AsRef<str>>) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    for text in texts {
        hasher.write(text.as_ref().as_bytes());
        hasher.write_u8(0xff);
    }
    hasher.finish()
}

/// Opening n depends only on the seed and n.
struct Random {
    dice: Dice,
    turns: usize,
    seen: HashSet<u64>,
}

impl Random {
    fn attempt(&mut self, variant: &Variant) -> Option<GameState> {
        let mut game = GameState::new(variant);
        (0..self.turns).try_for_each(|_| self.dice.play_turn(&mut game))?;
        let fen = game.fen();
        if !self.seen.insert(fingerprint(fen.split(' ').take(3))) {
            return None;
        }
        (game.outcome().is_none() && game.winning_turn().is_none()).then_some(game)
    }

    fn next(&mut self, variant: &Variant) -> Result<GameState> {
        for _ in 0..MOST_LENGTHENINGS {
            if let Some(game) = (0..TRIES_A_LENGTH).find_map(|_| self.attempt(variant)) {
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
    pub source: OpeningSource,
}

/// A FEN, a list of turns, or anything that `position` takes.
fn read_opening(variant: &Variant, line: &str) -> Result<Option<GameState>> {
    let Some(set_up) = SetUp::read(line)? else { return Ok(None) };
    let other = set_up.variant.as_ref().filter(|name| !name.eq_ignore_ascii_case(variant.name()));
    ensure!(other.is_none(), "it is not an opening of '{}'", variant.name());
    let game = set_up.game_in(variant)?;
    ensure!(game.outcome().is_none(), "the game is already over");
    Ok(Some(game))
}

impl Openings {
    /// `turns` long at first; by default each player has one.
    pub fn random(variant: &Variant, seed: u64, turns: Option<usize>) -> Self {
        let turns = turns.unwrap_or(variant.players());
        let random = Random { dice: Dice(seed), turns, seen: HashSet::new() };
        Self {
            variant: variant.clone(),
            supply: Supply::Random(random.into()),
            given: 0,
            source: OpeningSource::Random { seed, turns },
        }
    }

    pub fn from_file(variant: &Variant, path: &Path) -> Result<Self> {
        let name = path.display();
        let file = File::open(path).with_context(|| format!("{name} cannot be read"))?;
        let mut games = Vec::new();
        for (number, line) in (1..).zip(Lines::new(BufReader::new(file), MAX_LINE_BYTES)) {
            let Line::Text(line) = line.with_context(|| format!("{name} cannot be read"))? else {
                bail!("{name}, line {number}: it is over 1 MiB");
            };
            games.extend(read_opening(variant, &line).with_context(|| format!("{name}, line {number}"))?);
        }
        ensure!(!games.is_empty(), "{name} has no opening");
        let texts = games.iter().flat_map(|game| {
            game.turns().iter().map(ToString::to_string).chain([game.first_fen()]).collect::<Vec<_>>()
        });
        let source = OpeningSource::File { count: games.len(), fingerprint: format!("{:016x}", fingerprint(texts)) };
        Ok(Self { variant: variant.clone(), supply: Supply::Listed(games), given: 0, source })
    }

    /// How many there are, if they can run out.
    pub fn count(&self) -> Option<usize> {
        if let Supply::Listed(games) = &self.supply { Some(games.len()) } else { None }
    }

    /// The next opening, and its number from 1.
    pub fn next(&mut self) -> Result<(u64, GameState)> {
        let place = self.given % self.count().unwrap_or(usize::MAX);
        self.given += 1;
        let game = match &mut self.supply {
            Supply::Random(random) => random.next(&self.variant)?,
            Supply::Listed(games) => games[place].clone(),
        };
        Ok((place as u64 + 1, game))
    }
}
