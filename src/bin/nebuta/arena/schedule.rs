//! Which games a match has. A round is one opening in every seating.

use std::collections::HashMap;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use itertools::Itertools;
use nebuta::rules::GameState;

use super::openings::Openings;

/// Bounds the list of seatings, which grows with the factorial of the engines.
const MOST_ENGINES: usize = 10;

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

/// A set of game numbers in a bit each.
#[derive(Default)]
struct Numbers(HashMap<u64, u64>);

impl Numbers {
    fn contains(&self, number: u64) -> bool {
        self.0.get(&(number / 64)).is_some_and(|bits| bits >> (number % 64) & 1 == 1)
    }

    fn insert(&mut self, number: u64) {
        *self.0.entry(number / 64).or_default() |= 1 << (number % 64);
    }
}

pub struct Fixture {
    pub number: u64,
    pub opening: u64,
    pub game: GameState,
    /// For each side, the index of its engine.
    pub seating: Vec<usize>,
}

pub struct Schedule {
    seatings: Vec<Vec<usize>>,
    games: u64,
    shard: Shard,
    openings: Openings,
    /// The games and the opening that have been dealt last.
    dealt: u64,
    opening: Option<(u64, GameState)>,
    played: Numbers,
}

fn seatings(engines: usize, sides: usize) -> Result<Vec<Vec<usize>>> {
    if engines == 2 {
        return Ok((0..sides).map(|first| (0..sides).map(|side| usize::from(side != first)).collect()).collect());
    }
    ensure!(
        (sides..=MOST_ENGINES).contains(&engines),
        "{engines} engines cannot be seated fairly at {sides} sides: give 2, or {sides} to {MOST_ENGINES}"
    );
    // Each order is followed by its rotations, so that even a part of a round is fair.
    let orders = (0..engines).permutations(sides).filter(|order| order.iter().position_min() == Some(0));
    Ok(orders
        .flat_map(|order| {
            (0..sides).map(move |turn| (0..sides).map(|side| order[(side + sides - turn) % sides]).collect())
        })
        .collect())
}

impl Schedule {
    /// `games` is given the number of seatings.
    pub fn new(
        engines: usize,
        sides: usize,
        games: impl FnOnce(u64) -> u64,
        shard: Option<Shard>,
        openings: Openings,
    ) -> Result<Self> {
        let (seatings, shard) = (seatings(engines, sides)?, shard.unwrap_or(Shard { number: 1, of: 1 }));
        Ok(Self {
            games: games(seatings.len() as u64),
            seatings,
            shard,
            openings,
            dealt: 0,
            opening: None,
            played: Numbers::default(),
        })
    }

    pub fn round_length(&self) -> u64 {
        self.seatings.len() as u64
    }

    /// What may make the match less telling than it looks.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let (games, length) = (self.games, self.round_length());
        let uneven = (games % length != 0).then(|| {
            format!("{games} games are no multiple of the {length} seatings, so the last opening is not played in all")
        });
        let short = self.openings.count().filter(|&count| (count as u64) < games.div_ceil(length));
        uneven
            .into_iter()
            .chain(short.map(|count| format!("the {count} openings will be used again when they run out")))
    }

    fn includes(&self, number: u64) -> bool {
        (1..=self.games).contains(&number)
            && (number - 1) / self.round_length() % self.shard.of == self.shard.number - 1
    }

    /// The games of this shard.
    pub fn len(&self) -> u64 {
        let (rounds, length) = (self.games / self.round_length(), self.round_length());
        let whole_rounds = rounds / self.shard.of + u64::from(rounds % self.shard.of >= self.shard.number);
        whole_rounds * length + if self.includes(self.games) { self.games % length } else { 0 }
    }

    /// Notes a game that an earlier run has recorded.
    pub fn skip(&mut self, number: u64) -> Result<()> {
        ensure!(
            self.includes(number),
            "the settings differ: game {number} is not among these --games and this --shard"
        );
        ensure!(!self.played.contains(number), "game {number} is there twice");
        self.played.insert(number);
        Ok(())
    }

    pub fn next(&mut self) -> Result<Option<Fixture>> {
        while self.dealt < self.games {
            let seating = (self.dealt % self.round_length()) as usize;
            self.dealt += 1;
            if seating == 0 {
                self.opening = Some(self.openings.next()?);
            }
            if let Some((opening, game)) =
                self.opening.as_ref().filter(|_| self.includes(self.dealt) && !self.played.contains(self.dealt))
            {
                return Ok(Some(Fixture {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_engine_has_every_side_equally_often() {
        assert_eq!(seatings(2, 3).unwrap(), [[0, 1, 1], [1, 0, 1], [1, 1, 0]]);
        for (engines, sides, count) in [(2, 2, 2), (3, 2, 6), (3, 3, 6), (4, 3, 24), (6, 6, 720)] {
            let seatings = seatings(engines, sides).unwrap();
            assert_eq!((seatings.len(), seatings.iter().unique().count()), (count, count));
            let counts = seatings.iter().flat_map(|seating| seating.iter().enumerate()).counts();
            assert!(counts.len() == engines * sides && counts.values().all_equal());
        }
        assert!(seatings(3, 4).is_err());
    }
}
