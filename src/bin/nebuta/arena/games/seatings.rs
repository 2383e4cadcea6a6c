//! Who plays which side in each game. Stored matches resume only as long as these sequences stay as they are.

use clap::ValueEnum;
use itertools::{Itertools, iproduct};
use serde::{Deserialize, Serialize};

use super::round_robin::{RoundRobin, Seating};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Tournament {
    /// Every engine meets every other one
    #[default]
    Roundrobin,
    /// The first engine meets each other one
    Gauntlet,
}

pub struct Seatings {
    /// It has no end.
    pub sequence: Box<dyn Iterator<Item = Seating> + Send>,
    /// How many games in a row share an opening.
    pub round_length: u64,
    /// After each so many games, all engines have had the same number of games with each side.
    pub period: u64,
}

/// The first engine has one side, and its rival all the others.
fn first_against(rival: usize, first_side: usize, sides: usize) -> Seating {
    (0..sides).map(|side| if side == first_side { 0 } else { rival }).collect()
}

fn rival_by_rival(engines: usize, sides: usize) -> Vec<Seating> {
    iproduct!(1..engines, 0..sides).map(|(rival, side)| first_against(rival, side, sides)).collect()
}

/// The rival and the side both change with every game, so that no rival gets games ahead of another.
fn rivals_in_turn(rivals: usize, sides: usize) -> Vec<Seating> {
    let lap = (1..=sides).map(|times| times * rivals).find(|games| games % sides == 0).unwrap_or(sides);
    (0..rivals * sides).map(|game| first_against(1 + game % rivals, (game + game / lap) % sides, sides)).collect()
}

impl Seatings {
    /// The list again and again, each time on a new opening.
    fn repeating(list: Vec<Seating>) -> Self {
        let length = list.len() as u64;
        Self { sequence: Box::new(list.into_iter().cycle()), round_length: length, period: length }
    }

    pub fn new(tournament: Tournament, engines: usize, sides: usize) -> Self {
        // Three engines have so few seatings that an opening can have them all.
        let round_of = |games: usize| if engines == 3 { 2 * games as u64 } else { games as u64 };
        if tournament == Tournament::Roundrobin && engines > 2 {
            let period = if sides == 2 { (engines * (engines - 1)) as u64 } else { round_of(engines) };
            let sequence = Box::new(RoundRobin::new(engines, sides).flatten());
            return Self { sequence, round_length: round_of(engines), period };
        }
        let list = if sides == 2 { rival_by_rival(engines, sides) } else { rivals_in_turn(engines - 1, sides) };
        Self { round_length: round_of(sides), ..Self::repeating(list) }
    }

    /// Those of a match that Nebuta 0.2 or before began, in which one opening has all seatings.
    pub fn of_stored_match(tournament: Tournament, engines: usize, sides: usize) -> Self {
        const MAX_ENGINES_IN_EVERY_ORDER: usize = 10;
        Self::repeating(if tournament == Tournament::Gauntlet || engines == 2 {
            rival_by_rival(engines, sides)
        } else if engines <= MAX_ENGINES_IN_EVERY_ORDER {
            let length = sides.min(engines);
            let orders = (0..engines).permutations(length).filter(|order| order.iter().position_min() == Some(0));
            let turned =
                |(order, by): (Vec<_>, _)| (0..sides).map(|side| order[(side + length - by) % length]).collect();
            orders.cartesian_product(0..length).map(turned).collect()
        } else {
            let in_steps = |(step, first)| (0..sides).map(|side| (first + side * step) % engines).collect();
            iproduct!(1..engines, 0..engines).map(in_steps).collect()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::rng::fingerprint;

    fn spread(counts: impl IntoIterator<Item = u32>) -> u32 {
        counts.into_iter().minmax().into_option().map_or(0, |(least, most)| most - least)
    }

    /// The widest spreads, after any of the first 400 games, in the engines' games, in each one's sides,
    /// and in how often two have met. The first engine of a gauntlet has only its sides counted.
    fn widest_spreads(tournament: Tournament, engines: usize, sides: usize) -> [u32; 3] {
        let (mut games, mut seats) = (vec![0; engines], vec![vec![0; sides]; engines]);
        let (mut meetings, mut widest) = (vec![vec![0; engines]; engines], [0; 3]);
        let first = usize::from(tournament == Tournament::Gauntlet);
        for seating in Seatings::new(tournament, engines, sides).sequence.take(400) {
            let present = seating.iter().copied().unique().collect_vec();
            assert_eq!((seating.len(), present.len()), (sides, if first == 1 { 2 } else { sides.min(engines) }));
            seating.iter().enumerate().for_each(|(side, &engine)| seats[engine][side] += 1);
            present.iter().for_each(|&engine| games[engine] += 1);
            iproduct!(&present, &present).for_each(|(&one, &other)| meetings[one][other] += 1);
            let spreads = [
                spread(games[first..].iter().copied()),
                seats.iter().map(|own| spread(own.iter().copied())).max().unwrap(),
                spread((first..engines).flat_map(|one| meetings[one][first..one].iter().copied())),
            ];
            widest = std::array::from_fn(|kind| widest[kind].max(spreads[kind]));
        }
        widest
    }

    #[test]
    fn a_round_robin_is_even_wherever_it_is_cut() {
        for (engines, sides) in iproduct!((2..=17).chain([24, 30, 31]), 2..=6) {
            let [games, seats, meetings] = widest_spreads(Tournament::Roundrobin, engines, sides);
            let (most_games, most_meetings) = if sides == 2 { (2, 1) } else { (1, sides as u32) };
            assert!(games <= most_games && seats <= 1 && meetings <= most_meetings, "{engines} engines, {sides} sides");
        }
    }

    #[test]
    fn a_gauntlet_is_even_wherever_it_is_cut() {
        for (engines, sides) in iproduct!((2..=13).chain([30]), 2..=6) {
            let [games, seats, meetings] = widest_spreads(Tournament::Gauntlet, engines, sides);
            assert!(games <= 2 && seats <= 1 && meetings == 0, "{engines} engines, {sides} sides");
        }
    }

    #[test]
    fn on_each_opening_every_engine_has_every_side_equally_often() {
        for (engines, sides) in iproduct!([2, 3, 4, 6, 8, 12, 30], 2..=6) {
            let Seatings { sequence, round_length, .. } = Seatings::new(Tournament::Roundrobin, engines, sides);
            for round in sequence.chunks(round_length as usize).into_iter().take(8) {
                let counts = round.flat_map(|seating| seating.into_iter().enumerate()).counts();
                let of = |engine| (0..sides).map(|side| counts[&(side, engine)]).collect_vec();
                assert!((0..engines).all(|engine| of(engine).iter().all_equal()), "{engines} engines, {sides} sides");
            }
        }
    }

    #[test]
    fn the_first_game_has_the_engines_in_their_order() {
        for (engines, sides) in iproduct!(3..=9, 2..=6) {
            let first = Seatings::new(Tournament::Roundrobin, engines, sides).sequence.next().unwrap();
            assert_eq!(first, (0..sides).map(|side| side % engines).collect_vec());
        }
    }

    #[test]
    fn when_all_engines_are_in_every_game_each_follows_each_about_equally_often() {
        for engines in 3..=6 {
            let mut follows = vec![vec![0; engines]; engines];
            for seating in Seatings::new(Tournament::Roundrobin, engines, engines).sequence.step_by(engines).take(60) {
                seating.iter().circular_tuple_windows().for_each(|(&one, &next)| follows[one][next] += 1);
                let pairs = (0..engines).permutations(2);
                assert!(spread(pairs.map(|pair| follows[pair[0]][pair[1]])) <= 2, "{follows:?}");
            }
        }
    }

    /// An unfinished match has only the numbers of its games to go on from.
    #[test]
    fn the_sequences_never_change() {
        let of = |(tournament, engines, sides)| {
            let games = Seatings::new(tournament, engines, sides).sequence.take(200);
            fingerprint(games.map(|seating| seating.iter().join(" ")))
        };
        let (robin, gauntlet) = (Tournament::Roundrobin, Tournament::Gauntlet);
        let found = [(robin, 8, 2), (robin, 5, 6), (robin, 7, 3), (robin, 30, 6), (gauntlet, 5, 6)].map(of);
        assert_eq!(
            found.map(|fingerprint| fingerprint as u32),
            [1766592501, 2596890969, 1692217983, 2674371021, 2497178597]
        );
    }

    #[test]
    fn two_engines_are_seated_as_in_stored_matches() {
        for sides in 2..=6 {
            let [new, old] = [Seatings::new, Seatings::of_stored_match].map(|of| of(Tournament::Roundrobin, 2, sides));
            assert_eq!(new.round_length, old.round_length);
            assert!(new.sequence.take(20).eq(old.sequence.take(20)));
        }
    }
}
