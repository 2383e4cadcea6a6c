//! Shares of the points with their intervals, and Elo.

/// Points are counted in sixtieths, which every share of up to six sides divides. So sums are
/// exact, and the order of the games cannot matter.
pub const PARTS_OF_A_POINT: u64 = 60;
/// The normal distribution's 97.5th percentile.
pub const Z_95: f64 = 1.959_963_984_540_054;
/// Every estimate of a spread starts from this many made-up, wild openings. Without them a few
/// equal results would look like certainty.
pub const WILD_OPENINGS: f64 = 2.0;
/// In a wild opening an engine's games go alike in pairs.
pub const PAIRS: f64 = 2.0;

pub fn parts(points: f64) -> u64 {
    (points * PARTS_OF_A_POINT as f64).round() as u64
}

pub fn points(parts: u64) -> f64 {
    parts as f64 / PARTS_OF_A_POINT as f64
}

/// What an engine, or a side, got from some games.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Haul {
    pub parts: u64,
    pub games: u64,
    /// One for each side that it played in each game.
    pub seats: u64,
}

impl std::ops::AddAssign for Haul {
    fn add_assign(&mut self, more: Self) {
        *self = Self { parts: self.parts + more.parts, games: self.games + more.games, seats: self.seats + more.seats };
    }
}

impl Haul {
    /// Points a game, from 0 to 1.
    pub fn mean(self) -> f64 {
        points(self.parts) / self.games.max(1) as f64
    }

    /// Points a seat.
    pub fn share(self) -> f64 {
        points(self.parts) / self.seats.max(1) as f64
    }

    /// The sides that it plays in a game.
    pub fn width(self) -> f64 {
        self.seats.max(1) as f64 / self.games.max(1) as f64
    }
}

/// Sums over openings, because the games of one opening are not independent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moments {
    pub openings: u64,
    pub total: Haul,
    parts_squared: u128,
    parts_by_games: u128,
    games_squared: u128,
}

/// How much more the openings spread than independent games would. `measured` is that ratio for
/// them alone, and `wild` for the made-up ones.
pub fn dispersion(measured: f64, openings: f64, wild: f64) -> f64 {
    (openings * measured + WILD_OPENINGS * wild) / (openings - 1.0 + WILD_OPENINGS)
}

impl Moments {
    /// Adds `more` here and to the haul of its opening.
    pub fn add(&mut self, opening: &mut Haul, more: Haul) {
        let old = *opening;
        *opening += more;
        self.total += more;
        let growth = |product: fn(Haul) -> u64| u128::from(product(*opening) - product(old));
        self.openings += u64::from(old.games == 0);
        self.parts_squared += growth(|haul| haul.parts * haul.parts);
        self.parts_by_games += growth(|haul| haul.parts * haul.games);
        self.games_squared += growth(|haul| haul.games * haul.games);
    }

    /// The sum over the openings of their points' squared distance from what the mean expects.
    pub fn spread(&self) -> f64 {
        let (mean, parts) = (self.total.mean(), PARTS_OF_A_POINT as f64);
        let spread = self.parts_squared as f64 / parts.powi(2) - 2.0 * mean * self.parts_by_games as f64 / parts
            + mean.powi(2) * self.games_squared as f64;
        spread.max(0.0)
    }

    /// The 95% interval of the points a game: Agresti and Coull's, for as many independent games as
    /// these are worth. Up to `alike` games of a wild opening end alike. It needs two openings.
    pub fn interval(&self, alike: f64) -> Option<[f64; 2]> {
        let (mean, games, openings) = (self.total.mean(), self.total.games as f64, self.openings as f64);
        let (variance, wild) = (mean * (1.0 - mean), alike.min(games / openings));
        let worth =
            games / if variance > 0.0 { dispersion(self.spread() / (games * variance), openings, wild) } else { wild };
        let padded = worth + Z_95.powi(2);
        let middle = (mean * worth + Z_95.powi(2) / 2.0) / padded;
        let margin = Z_95 * (middle * (1.0 - middle) / padded).sqrt();
        (self.openings > 1).then_some([(middle - margin).max(0.0), (middle + margin).min(1.0)])
    }
}

/// The lead over each of the others that gives `mean` points a game to an engine that plays `width`
/// of the sides. It is infinite at 0 and 1.
pub fn elo_of_mean(mean: f64, width: f64, sides: usize) -> f64 {
    let elo = 400.0 * (mean * (sides as f64 - width) / ((1.0 - mean) * width)).log10();
    // An even share must not come out as a tiny loss.
    if elo.abs() > 1e-9 { elo } else { 0.0 }
}

pub fn share_of_elo(elo: f64, sides: usize) -> f64 {
    1.0 / (1.0 + (sides - 1) as f64 * 10_f64.powf(-elo / 400.0))
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    fn add(moments: &mut Moments, games: impl IntoIterator<Item = f64>) {
        let mut opening = Haul::default();
        games.into_iter().for_each(|game| moments.add(&mut opening, Haul { parts: parts(game), games: 1, seats: 1 }));
    }

    fn interval(openings: &[(usize, &[f64])]) -> Option<[f64; 2]> {
        let mut moments = Moments::default();
        for &(times, games) in openings {
            (0..times).for_each(|_| add(&mut moments, games.iter().copied()));
        }
        moments.interval(PAIRS)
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
            let mut moments = Moments::default();
            for _ in 0..openings {
                let shared = Some(random.f64()).filter(|_| random.f64() < echo);
                add(&mut moments, (0..games).map(|_| points(shared.unwrap_or_else(|| random.f64()))));
            }
            moments.interval(PAIRS).is_some_and(|[low, high]| (low..=high).contains(&(wins + draws / 2.0)))
        };
        (0..TRIALS).filter(covers).count() as f64 / TRIALS as f64
    }

    #[test]
    fn intervals_keep_their_coverage_with_few_games_and_lopsided_scores() {
        let chances = [(0.5, 0.0), (0.1, 0.0), (0.02, 0.0), (0.97, 0.02), (0.3, 0.5), (0.05, 0.93), (0.0, 0.1)];
        for openings in [2, 3, 5, 10, 30, 100] {
            let cases = iproduct!([(1, 0.0), (2, 0.0), (2, 0.5), (6, 0.2)], chances);
            let found: Vec<f64> =
                cases.map(|((games, echo), chances)| coverage(openings, games, chances, echo)).collect();
            let (least, mean) =
                (found.iter().copied().fold(1.0, f64::min), found.iter().sum::<f64>() / found.len() as f64);
            println!("{openings} openings: at least {least}, on average {mean:.3}");
            assert!(least > 0.92 && mean > 0.95 && (openings < 100 || mean < 0.98), "{openings} openings: {found:?}");
        }
    }

    #[test]
    fn an_even_share_is_no_lead() {
        assert_close([elo_of_mean(0.75, 1.0, 2), elo_of_mean(0.2, 1.0, 5)], [190.8485, 0.0]);
        assert_close([elo_of_mean(0.5, 1.0, 3), elo_of_mean(0.5, 2.0, 3)], [120.412, -120.412]);
        assert_eq!(format!("{:+.1}", elo_of_mean(1.0 / 3.0, 1.0, 3)), "+0.0");
        assert_close([share_of_elo(400.0, 2), share_of_elo(0.0, 3)], [10.0 / 11.0, 1.0 / 3.0]);
    }
}
