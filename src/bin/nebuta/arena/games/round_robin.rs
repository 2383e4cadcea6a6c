//! A round robin of three engines or more that is fair wherever it is cut short.
//!
//! It goes in cycles. A cycle has as many games as there are engines, and in it every engine plays every side once.
//! Stored matches resume only as long as the cycles stay as they are.

use itertools::Itertools;

use crate::arena::rng::Rng;

/// How often each swap of two seats is tried.
const SWEEPS: usize = 6;
/// Six engines have 60 orders around a board, if an order and its reverse are one.
const ORDERS_TRIED: usize = 200;

/// For each side, the index of its engine.
pub type Seating = Vec<usize>;

/// Yields cycles without end. The first game has the engines in their own order.
pub struct RoundRobin {
    engines: usize,
    sides: usize,
    cycles: usize,
    rng: Rng,
    /// With no more engines than sides: their order around the board in the last cycle.
    order: Vec<usize>,
    /// In how many games each two have met. If all are in every game: in how many cycles one followed the other.
    meetings: Vec<Vec<u64>>,
}

impl RoundRobin {
    pub fn new(engines: usize, sides: usize) -> Self {
        let (order, meetings) = ((0..engines).collect(), vec![vec![0; engines]; engines]);
        Self { engines, sides, cycles: 0, rng: Rng(0), order, meetings }
    }

    /// For two sides. Each engine meets the one that is a step further down the list, and the step grows with
    /// each cycle. So every pair meets once before any meets again, and then with the sides swapped.
    fn duels(&self) -> Vec<Seating> {
        let step = self.cycles % (self.engines - 1) + 1;
        let mut games: Vec<Seating> =
            (0..self.engines).map(|first| vec![first, (first + step) % self.engines]).collect();
        // The games that give both engines their first of the cycle come first.
        let mut has_played = vec![false; self.engines];
        games.sort_by_cached_key(|game| {
            let must_wait = game.iter().any(|&engine| has_played[engine]);
            game.iter().for_each(|&engine| has_played[engine] |= !must_wait);
            must_wait
        });
        games
    }

    /// Of some random orders, the one whose neighbours have been neighbours least often.
    fn freshest_order(&mut self) -> Vec<usize> {
        let (mut order, mut best) = (self.order.clone(), (u64::MAX, Vec::new()));
        for _ in 0..ORDERS_TRIED {
            let familiarity = order.iter().circular_tuple_windows().map(|(&one, &next)| self.meetings[one][next]).sum();
            if familiarity < best.0 {
                best = (familiarity, order.clone());
            }
            (1..order.len()).for_each(|place| order.swap(place, self.rng.below(place + 1)));
        }
        best.1
    }

    /// For when every engine is in every game: one order, turned by a seat from game to game. It matters who moves
    /// after whom, so each order is followed by its reverse, and then by one with other neighbours.
    fn rotations(&mut self) -> Vec<Seating> {
        let engines = self.engines;
        self.order =
            if self.cycles % 2 == 1 { self.order.iter().copied().rev().collect() } else { self.freshest_order() };
        self.order.iter().circular_tuple_windows().for_each(|(&one, &next)| self.meetings[one][next] += 1);
        let turned = |by| (0..self.sides).map(|side| self.order[(side + engines - by) % engines]).collect();
        (0..engines).map(turned).collect()
    }

    /// The other engines of the game that has the seat at `place`.
    fn rivals<'a>(&self, seats: &'a [usize], place: usize) -> impl Iterator<Item = usize> + use<'a> {
        let first = place - place % self.sides;
        (first..seats.len().min(first + self.sides)).filter(move |&other| other != place).map(|other| seats[other])
    }

    /// Adds `change` to the meetings of the engine at `place` with its rivals. Returns their sum.
    fn meet(&mut self, seats: &[usize], place: usize, change: i64) -> u64 {
        let (engine, mut sum) = (seats[place], 0);
        for rival in self.rivals(seats, place) {
            let count = self.meetings[engine][rival].wrapping_add_signed(change);
            (self.meetings[engine][rival], self.meetings[rival][engine]) = (count, count);
            sum += count;
        }
        sum
    }

    /// Swaps the engines of two seats, unless they have met their new rivals more often than their present ones.
    fn try_swap(&mut self, seats: &mut [usize], places: [usize; 2]) {
        let [one, other] = places;
        let would_meet_itself = |place, engine| self.rivals(seats, place).any(|rival| rival == engine);
        if would_meet_itself(one, seats[other]) || would_meet_itself(other, seats[one]) {
            return;
        }
        places.into_iter().for_each(|place| _ = self.meet(seats, place, -1));
        let present = self.meet(seats, one, 0) + self.meet(seats, other, 0);
        seats.swap(one, other);
        let swapped = self.meet(seats, one, 0) + self.meet(seats, other, 0);
        // Chance decides between equals, which leads out of dead ends.
        if swapped > present || swapped == present && self.rng.below(2) == 0 {
            seats.swap(one, other);
        }
        places.into_iter().for_each(|place| _ = self.meet(seats, place, 1));
    }

    /// For when only some of the engines fit into a game. The cycle's seats are filled in passes, each of which has
    /// every engine once, so no engine gets two games ahead of another. A local search evens out who meets whom.
    fn tables(&mut self) -> Vec<Seating> {
        let mut seats: Vec<usize> = Vec::new();
        for _ in 0..self.sides {
            let start = seats.len();
            // Those who are in the last, unfilled game must not join it again.
            let mut pass: Vec<usize> = (0..self.engines).collect();
            pass.sort_by_key(|engine| seats[start - start % self.sides..].contains(engine));
            for engine in pass {
                seats.push(engine);
                self.meet(&seats, seats.len() - 1, 1);
            }
            let first_movable = if self.cycles == 0 { start.max(self.sides) } else { start };
            for _ in 0..SWEEPS {
                for one in first_movable..seats.len() {
                    (one + 1..seats.len()).for_each(|other| self.try_swap(&mut seats, [one, other]));
                }
            }
        }
        assign_sides(seats.chunks(self.sides).map(<[usize]>::to_vec).collect())
    }
}

/// Kuhn's augmenting path: finds `game` an engine that no other game needs, moving others if it must.
fn augment(games: &[Vec<usize>], game: usize, game_of: &mut [Option<usize>], is_tried: &mut [bool]) -> bool {
    games[game].iter().any(|&engine| {
        let is_free = !std::mem::replace(&mut is_tried[engine], true)
            && game_of[engine].is_none_or(|other| augment(games, other, game_of, is_tried));
        if is_free {
            game_of[engine] = Some(game);
        }
        is_free
    })
}

/// Orders the engines of each game so that every engine has every side once. Each side is a perfect matching
/// of games and engines, and by König's theorem there always is one. The first game keeps its order.
fn assign_sides(mut games: Vec<Vec<usize>>) -> Vec<Seating> {
    let mut seatings = games.clone();
    for _ in 0..games[0].len() {
        let mut game_of = vec![None; games.len()];
        for game in 0..games.len() {
            augment(&games, game, &mut game_of, &mut vec![false; games.len()]);
        }
        let side = seatings[0].iter().position(|&engine| game_of[engine] == Some(0)).unwrap_or_default();
        for (engine, game) in game_of.into_iter().flatten().enumerate() {
            seatings[game][side] = engine;
            games[game].retain(|&other| other != engine);
        }
    }
    seatings
}

impl Iterator for RoundRobin {
    type Item = Vec<Seating>;

    fn next(&mut self) -> Option<Self::Item> {
        let cycle = match self.sides {
            2 => self.duels(),
            sides if sides >= self.engines => self.rotations(),
            _ => self.tables(),
        };
        self.cycles += 1;
        Some(cycle)
    }
}
