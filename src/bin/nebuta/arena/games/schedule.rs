//! Which games a match has. A round is one opening in each of its seatings.

use std::collections::{HashMap, HashSet};
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use nebuta::rules::GameState;

use super::openings::Openings;
use super::settings::Record;

/// Every `of`th round, from the `number`th.
#[derive(Clone, Copy)]
pub struct Shard {
    number: u64,
    of: u64,
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let read = |(number, of): (&str, &str)| Some(Self { number: number.parse().ok()?, of: of.parse().ok()? });
        let shard = text.split_once('/').and_then(read).filter(|shard| (1..=shard.of).contains(&shard.number));
        shard.context("a shard is i/n, with i from 1 to n")
    }
}

pub struct ScheduledGame {
    pub number: u64,
    pub opening: u64,
    pub game: GameState,
    /// For each side, the index of its engine.
    pub seating: Vec<usize>,
}

pub struct Schedule {
    seatings: Vec<Vec<usize>>,
    pub round_length: u64,
    games: u64,
    shard: Shard,
    openings: Openings,
    /// The games and the opening that have been dealt last.
    dealt: u64,
    opening: Option<(u64, GameState)>,
    played: HashSet<u64>,
    /// For each round that has a game played, the number of its opening.
    openings_played: HashMap<u64, u64>,
}

impl Schedule {
    /// `games` is given the number of seatings. Under `noswap` each opening has only the next one.
    pub fn new(
        seatings: Vec<Vec<usize>>,
        noswap: bool,
        games: impl FnOnce(u64) -> u64,
        shard: Option<Shard>,
        openings: Openings,
    ) -> Self {
        Self {
            games: games(seatings.len() as u64),
            round_length: if noswap { 1 } else { seatings.len() as u64 },
            seatings,
            shard: shard.unwrap_or(Shard { number: 1, of: 1 }),
            openings,
            dealt: 0,
            opening: None,
            played: HashSet::new(),
            openings_played: HashMap::new(),
        }
    }

    /// The round, from 0, that comes after `played` others of this shard.
    pub fn round_after(&self, played: u64) -> u64 {
        played.saturating_mul(self.shard.of).saturating_add(self.shard.number - 1)
    }

    /// After how many rounds every opening has had every seating that it gets, if they run out.
    pub fn period(&self) -> Option<u64> {
        self.openings.count().map(|count| count as u64 * self.seatings.len() as u64 / self.round_length)
    }

    /// What may make the match less telling than it looks.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let (games, length) = (self.games, self.round_length);
        let uneven = (games % length != 0).then(|| {
            format!("--games {games} is no multiple of the {length} seatings, so the last opening is not played in all")
        });
        let short = self.openings.count().filter(|&count| (count as u64) < games.div_ceil(length));
        uneven.into_iter().chain(
            short.map(|count| format!("the openings will be used again when they run out: the file has {count}")),
        )
    }

    fn includes(&self, number: u64) -> bool {
        (1..=self.games).contains(&number) && (number - 1) / self.round_length % self.shard.of == self.shard.number - 1
    }

    /// The games of this shard.
    pub fn len(&self) -> u64 {
        let (rounds, length) = (self.games / self.round_length, self.round_length);
        let whole_rounds = rounds / self.shard.of + u64::from(rounds % self.shard.of >= self.shard.number);
        whole_rounds * length + if self.includes(self.games) { self.games % length } else { 0 }
    }

    /// Notes a game of this run or of an earlier one.
    pub fn mark_played(&mut self, record: &Record) -> Result<()> {
        let number = record.number;
        ensure!(
            self.includes(number),
            "the settings differ: game {number} is not among these --games and this --shard"
        );
        ensure!(self.played.insert(number), "game {number} is there twice");
        self.openings_played.extend(record.opening.map(|opening| ((number - 1) / self.round_length, opening)));
        Ok(())
    }

    /// The openings that have been played, as lines for `--openings`.
    pub fn book(self) -> Result<String> {
        self.openings.book(&self.openings_played.into_values().collect())
    }

    pub fn next(&mut self) -> Result<Option<ScheduledGame>> {
        while self.dealt < self.games {
            let seating = (self.dealt % self.seatings.len() as u64) as usize;
            if self.dealt.is_multiple_of(self.round_length) {
                let known = self.openings_played.get(&(self.dealt / self.round_length)).copied();
                self.opening = Some(self.openings.next(known)?);
            }
            self.dealt += 1;
            if let Some((opening, game)) =
                self.opening.as_ref().filter(|_| self.includes(self.dealt) && !self.played.contains(&self.dealt))
            {
                return Ok(Some(ScheduledGame {
                    number: self.dealt,
                    opening: *opening,
                    game: game.clone(),
                    seating: self.seatings[seating].clone(),
                }));
            }
        }
        Ok(None)
    }
}
