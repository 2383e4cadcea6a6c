//! What a match's games say of an engine's strength. The games of one opening are not independent, so
//! the unit of every estimate is the opening: with two sides, the game pair.
//!
//! ```
//! use nebuta::statistics::Sample;
//!
//! let mut sample = Sample::default();
//! for _ in 0..20 {
//!     // A win with one side, and a draw with the other.
//!     sample.add_opening([1.0, 0.5]);
//! }
//! assert_eq!(sample.total.mean(), 0.75);
//! assert!(sample.is_significantly_above(0.5));
//! ```

/// Every share of a point among up to six sides is a whole number of these parts. So sums are exact, and the
/// order of the games cannot matter.
const PARTS_PER_POINT: f64 = 60.0;
/// The normal distribution's 97.5th percentile, for a two-sided 95% interval.
pub const Z_95: f64 = 1.959_963_984_540_054;
/// Its 95th percentile, for a one-sided test.
const Z_ONE_SIDED: f64 = 1.644_853_626_951_472;
/// Every estimate of a variance starts from a prior of this many made-up openings with extreme results.
/// Without them a few equal results would look like certainty.
pub const PRIOR_OPENINGS: f64 = 2.0;
/// In an opening of the prior, so many games of an engine end alike.
pub const GAME_PAIR: f64 = 2.0;

/// What an engine, or a side, got from some games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tally {
    parts: u64,
    /// The games in which it played.
    pub games: u64,
    /// One for each side that it played in each game.
    pub seats: u64,
}

impl std::ops::AddAssign for Tally {
    fn add_assign(&mut self, more: Self) {
        *self = Self { parts: self.parts + more.parts, games: self.games + more.games, seats: self.seats + more.seats };
    }
}

impl Tally {
    /// One game, in which it got `points` from all its `seats` together.
    pub fn of_game(points: f64, seats: u64) -> Self {
        Self { parts: (points * PARTS_PER_POINT).round() as u64, games: 1, seats }
    }

    /// The sum of its points.
    pub fn points(self) -> f64 {
        self.parts as f64 / PARTS_PER_POINT
    }

    /// Points a game, from 0 to 1.
    pub fn mean(self) -> f64 {
        self.points() / self.games.max(1) as f64
    }

    /// Points a seat.
    pub fn share(self) -> f64 {
        self.points() / self.seats.max(1) as f64
    }

    /// How many sides it plays in a game, on average.
    pub fn seats_a_game(self) -> f64 {
        self.seats.max(1) as f64 / self.games.max(1) as f64
    }
}

/// An engine's results, opening by opening, as the sums from which their variance follows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    /// How many openings it played.
    pub openings: u64,
    /// All its games together.
    pub total: Tally,
    parts_squared: u128,
    parts_by_games: u128,
    games_squared: u128,
}

/// The design effect: how many times the variance of independent games the `openings` have. `measured` is that
/// ratio for them alone, and `prior` for the made-up ones.
pub fn design_effect(measured: f64, openings: f64, prior: f64) -> f64 {
    (openings * measured + PRIOR_OPENINGS * prior) / (openings - 1.0 + PRIOR_OPENINGS)
}

impl Sample {
    /// Adds an opening, with the points of each game in which the engine played one side of it.
    pub fn add_opening(&mut self, points: impl IntoIterator<Item = f64>) {
        let mut opening = Tally::default();
        points.into_iter().for_each(|points| self.add(&mut opening, Tally::of_game(points, 1)));
    }

    /// Adds `more` games of an opening, both here and to `opening`, which has its games so far.
    pub fn add(&mut self, opening: &mut Tally, more: Tally) {
        let old = *opening;
        *opening += more;
        self.total += more;
        let growth = |product: fn(Tally) -> u64| u128::from(product(*opening) - product(old));
        self.openings += u64::from(old.games == 0);
        self.parts_squared += growth(|tally| tally.parts * tally.parts);
        self.parts_by_games += growth(|tally| tally.parts * tally.games);
        self.games_squared += growth(|tally| tally.games * tally.games);
    }

    /// The sum over the openings of their points' squared distance from what the mean expects.
    pub fn sum_of_squares(&self) -> f64 {
        let mean = self.total.mean();
        let sum = self.parts_squared as f64 / PARTS_PER_POINT.powi(2)
            - 2.0 * mean * self.parts_by_games as f64 / PARTS_PER_POINT
            + mean.powi(2) * self.games_squared as f64;
        sum.max(0.0)
    }

    /// The 95% interval of the points a game, if there are two openings or more. In an opening of the prior,
    /// up to `alike` games end alike: for an engine, that is [`GAME_PAIR`].
    pub fn interval(&self, alike: f64) -> Option<[f64; 2]> {
        self.agresti_coull(Z_95, alike)
    }

    /// Whether an engine that expects `mean` points a game would do so well in less than one match of twenty.
    pub fn is_significantly_above(&self, mean: f64) -> bool {
        self.agresti_coull(Z_ONE_SIDED, GAME_PAIR).is_some_and(|[low, _]| low > mean)
    }

    /// Agresti and Coull's interval of `z` standard errors, for as many independent games as these are worth.
    fn agresti_coull(&self, z: f64, alike: f64) -> Option<[f64; 2]> {
        let (mean, games, openings) = (self.total.mean(), self.total.games as f64, self.openings as f64);
        let (variance, prior) = (mean * (1.0 - mean), alike.min(games / openings));
        let measured = self.sum_of_squares() / (games * variance);
        let effective_games = games / if variance > 0.0 { design_effect(measured, openings, prior) } else { prior };
        let padded = effective_games + z * z;
        let middle = (mean * effective_games + z * z / 2.0) / padded;
        let margin = z * (middle * (1.0 - middle) / padded).sqrt();
        (self.openings > 1).then_some([(middle - margin).max(0.0), (middle + margin).min(1.0)])
    }
}

/// The lead in Elo over each of the others that gives `mean` points a game to an engine that plays `seats`
/// of the `sides`. It is infinite at 0 and 1.
pub fn elo_of_mean(mean: f64, seats: f64, sides: usize) -> f64 {
    let elo = 400.0 * (mean * (sides as f64 - seats) / ((1.0 - mean) * seats)).log10();
    // An even share must not come out as a tiny loss.
    if elo.abs() > 1e-9 { elo } else { 0.0 }
}

/// The points a game of an engine that plays one of the `sides`, and leads each of the others by `elo`.
pub fn share_of_elo(elo: f64, sides: usize) -> f64 {
    1.0 / (1.0 + (sides - 1) as f64 * 10_f64.powf(-elo / 400.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(openings: &[(usize, &[f64])]) -> Sample {
        let mut sample = Sample::default();
        for &(times, games) in openings {
            (0..times).for_each(|_| sample.add_opening(games.iter().copied()));
        }
        sample
    }

    fn interval(openings: &[(usize, &[f64])]) -> Option<[f64; 2]> {
        sample(openings).interval(GAME_PAIR)
    }

    fn assert_close(found: [f64; 2], expected: [f64; 2]) {
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-3), "{found:?}");
    }

    /// The expected values are from Python's `statistics` module on the openings' means.
    #[test]
    fn with_many_openings_the_interval_is_that_of_their_means() {
        let pairs: [(_, &[f64]); 5] =
            [(50, &[0.0, 0.0]), (200, &[0.5, 0.0]), (400, &[1.0, 0.0]), (250, &[1.0, 0.5]), (100, &[1.0, 1.0])];
        assert_close(interval(&pairs).unwrap(), [0.5218, 0.5532]);
        let third = 1.0 / 3.0;
        let triples = interval(&[(600, &[1.0, 0.0, third]), (300, &[third; 3]), (400, &[1.0, 1.0, 0.5])]);
        assert_close(triples.unwrap(), [0.5275, 0.5494]);
    }

    #[test]
    fn a_few_equal_results_are_no_certainty() {
        // Agresti and Coull's interval for none of three.
        assert_close(interval(&[(3, &[0.0, 0.0])]).unwrap(), [0.0, 0.6175]);
        assert_close(interval(&[(2, &[0.5, 0.5])]).unwrap(), [0.1253, 0.8747]);
        assert_eq!(interval(&[(1, &[1.0, 0.0])]), None);
    }

    /// How often the interval has the true share. `echo` of the openings give all their games one result.
    fn coverage(openings: usize, games: usize, (wins, draws): (f64, f64), echo: f64) -> f64 {
        const TRIALS: usize = 1000;
        let mut random = fastrand::Rng::with_seed(1);
        let points = |luck: f64| f64::from(luck < wins) / 2.0 + f64::from(luck < wins + draws) / 2.0;
        let covers = |_: &usize| {
            let mut sample = Sample::default();
            for _ in 0..openings {
                let shared = Some(random.f64()).filter(|_| random.f64() < echo);
                sample.add_opening((0..games).map(|_| points(shared.unwrap_or_else(|| random.f64()))));
            }
            sample.interval(GAME_PAIR).is_some_and(|[low, high]| (low..=high).contains(&(wins + draws / 2.0)))
        };
        (0..TRIALS).filter(covers).count() as f64 / TRIALS as f64
    }

    #[test]
    fn intervals_keep_their_coverage_with_few_games_and_lopsided_scores() {
        let chances = [(0.5, 0.0), (0.1, 0.0), (0.02, 0.0), (0.97, 0.02), (0.3, 0.5), (0.05, 0.93), (0.0, 0.1)];
        for openings in [2, 3, 5, 10, 30, 100] {
            let of_kind = |(games, echo)| chances.map(|chances| coverage(openings, games, chances, echo));
            let found = [(1, 0.0), (2, 0.0), (2, 0.5), (6, 0.2)].map(of_kind).concat();
            let (least, mean) =
                (found.iter().copied().fold(1.0, f64::min), found.iter().sum::<f64>() / found.len() as f64);
            println!("{openings} openings: at least {least}, on average {mean:.3}");
            assert!(least > 0.92 && mean > 0.95 && (openings < 100 || mean < 0.98), "{openings} openings: {found:?}");
        }
    }

    #[test]
    fn a_gain_is_judged_by_openings_and_not_by_games() {
        let is_gain = |openings: &[(usize, &[f64])]| sample(openings).is_significantly_above(0.5);
        // Both have 26 wins and 14 losses, but those of the second come from fewer independent trials.
        assert!(is_gain(&[(6, &[1.0, 1.0]), (14, &[1.0, 0.0])]));
        assert!(!is_gain(&[(13, &[1.0, 1.0]), (7, &[0.0, 0.0])]));
        assert!(!is_gain(&[(100, &[0.5, 0.5])]) && !is_gain(&[(1, &[1.0, 1.0])]) && !is_gain(&[]));
    }

    #[test]
    fn an_even_share_is_no_lead() {
        assert_close([elo_of_mean(0.75, 1.0, 2), elo_of_mean(0.2, 1.0, 5)], [190.8485, 0.0]);
        assert_close([elo_of_mean(0.5, 1.0, 3), elo_of_mean(0.5, 2.0, 3)], [120.412, -120.412]);
        assert_eq!(format!("{:+.1}", elo_of_mean(1.0 / 3.0, 1.0, 3)), "+0.0");
        assert_close([share_of_elo(400.0, 2), share_of_elo(0.0, 3)], [10.0 / 11.0, 1.0 / 3.0]);
    }
}
