//! Which games a match has. A round is the games of one opening.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use nebuta::rules::GameState;

use super::openings::Openings;
use super::round_robin::Seating;
use super::seatings::{Seatings, Tournament};
use super::settings::{MatchSettings, OpeningSource, Record};

const MIN_DEFAULT_GAMES: u64 = 100;
const MAX_DEFAULT_GAMES: u64 = 500;
/// Intervals come from the spread between openings, and need some.
const MIN_DEFAULT_OPENINGS: u64 = 10;
const MAX_SPRT_GAMES: u64 = 100_000;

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

/// How long a match is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Length {
    Games(u64),
    Default,
    UntilSprtDecides,
}

pub struct ScheduledGame {
    pub number: u64,
    pub opening: u64,
    pub game: GameState,
    pub seating: Seating,
}

pub struct Schedule {
    seatings: Seatings,
    pub round_length: u64,
    games: u64,
    shard: Shard,
    /// How many openings there are, if they can run out.
    book_length: Option<u64>,
    /// No fewer games let all the engines meet who should.
    games_for_all_to_meet: u64,
    /// The engines whose games are left for another run.
    pub absent: Vec<usize>,
    /// The games and the opening that have been dealt last.
    dealt: u64,
    opening: Option<(u64, GameState)>,
    played: HashSet<u64>,
    /// For each round that has a game played, the number of its opening.
    openings_played: HashMap<u64, u64>,
}

/// Enough for all engines to meet, and if possible a number at which the schedule is exactly even.
fn default_games(&Seatings { round_length, period, .. }: &Seatings, games_for_all_to_meet: u64) -> u64 {
    let unit = [period, round_length].into_iter().find(|&unit| unit <= MAX_DEFAULT_GAMES).unwrap_or(1);
    let wanted = MIN_DEFAULT_GAMES.max(MIN_DEFAULT_OPENINGS * round_length).max(games_for_all_to_meet);
    wanted.div_ceil(unit).min(MAX_DEFAULT_GAMES / unit) * unit
}

impl Schedule {
    pub fn new(settings: &MatchSettings, sides: usize, length: Length, shard: Option<Shard>) -> Self {
        let (engines, pairs) = (settings.engines.len(), |count: usize| (count * (count - 1) / 2) as u64);
        let seatings = if settings.even_schedule { Seatings::new } else { Seatings::of_stored_match };
        let seatings = seatings(settings.tournament, engines, sides);
        let games_for_all_to_meet = match settings.tournament {
            Tournament::Roundrobin => pairs(engines).div_ceil(pairs(sides)),
            Tournament::Gauntlet => engines as u64 - 1,
        };
        Self {
            games: match length {
                Length::Games(games) => games,
                Length::Default if settings.even_schedule => default_games(&seatings, games_for_all_to_meet),
                Length::Default => MIN_DEFAULT_GAMES.next_multiple_of(seatings.period),
                Length::UntilSprtDecides => MAX_SPRT_GAMES.next_multiple_of(seatings.period),
            },
            round_length: if settings.noswap { 1 } else { seatings.round_length },
            seatings,
            shard: shard.unwrap_or(Shard { number: 1, of: 1 }),
            book_length: if let OpeningSource::File { count, .. } = settings.openings {
                Some(count as u64)
            } else {
                None
            },
            games_for_all_to_meet,
            absent: Vec::new(),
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

    /// After how many rounds the openings and the seatings both begin again, if the openings run out.
    pub fn period(&self) -> Option<u64> {
        self.book_length.map(|count| count * self.seatings.period / self.round_length)
    }

    /// What may make the match less telling than it looks.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let (games, length, fewest) = (self.games, self.round_length, self.games_for_all_to_meet);
        let uneven = (games % length != 0).then(|| {
            format!("--games {games} is no multiple of the {length} games of an opening, so the last one is cut short")
        });
        let unmet = (games < fewest).then(|| format!("some engines will not meet: that takes at least {fewest} games"));
        let short = self.book_length.filter(|&count| count < games.div_ceil(length));
        let short =
            short.map(|count| format!("the openings will be used again when they run out: the file has {count}"));
        [uneven, unmet, short].into_iter().flatten()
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

    /// The numbers of the openings that have been played.
    pub fn openings_played(&self) -> BTreeSet<u64> {
        self.openings_played.values().copied().collect()
    }

    /// Game n depends only on the settings and n, so the games that are skipped are dealt too.
    pub fn next(&mut self, openings: &mut Openings) -> Result<Option<ScheduledGame>> {
        while self.dealt < self.games {
            if self.dealt.is_multiple_of(self.round_length) {
                let known = self.openings_played.get(&(self.dealt / self.round_length)).copied();
                self.opening = Some(openings.next(known)?);
            }
            self.dealt += 1;
            let (number, seating) = (self.dealt, self.seatings.sequence.next().unwrap_or_default());
            let has_absentee = seating.iter().any(|engine| self.absent.contains(engine));
            if self.includes(number) && !self.played.contains(&number) && !has_absentee {
                return Ok(self.opening.clone().map(|(opening, game)| ScheduledGame {
                    number,
                    opening,
                    game,
                    seating,
                }));
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    #[test]
    fn the_default_is_a_few_hundred_games_in_which_all_meet_if_they_can() {
        let games = |tournament, engines: usize, sides: usize| {
            let all_meet = (engines * (engines - 1)).div_ceil(sides * (sides - 1)) as u64;
            default_games(&Seatings::new(tournament, engines, sides), all_meet)
        };
        let classes = [(3, 2), (3, 3), (8, 2), (8, 6), (30, 2), (30, 6)];
        let found = classes.map(|(engines, sides)| games(Tournament::Roundrobin, engines, sides));
        assert_eq!(found, [102, 102, 112, 104, 450, 300]);
        let tournaments = [Tournament::Roundrobin, Tournament::Gauntlet];
        for (tournament, engines, sides) in iproduct!(tournaments, (3..60).chain([251, 600]), 2..=6) {
            assert!((100..=500).contains(&games(tournament, engines, sides)), "{engines} engines, {sides} sides");
        }
    }
}
