//! Shares of the points, and Elo.

/// Points are counted in sixtieths, which every share of up to six sides divides. So sums are
/// exact, and the order of the games cannot matter.
pub const PARTS_OF_A_POINT: u64 = 60;
/// The normal distribution's 97.5th percentile.
const Z_95: f64 = 1.959_963_984_540_054;

/// What one engine got from some games.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Haul {
    pub parts: u64,
    /// One for each side that it played in each game.
    pub seats: u64,
}

impl Haul {
    pub fn plus(self, points: f64) -> Self {
        Self { parts: self.parts + (points * PARTS_OF_A_POINT as f64).round() as u64, seats: self.seats + 1 }
    }

    pub fn points(self) -> f64 {
        self.parts as f64 / PARTS_OF_A_POINT as f64
    }

    pub fn share(self) -> f64 {
        self.points() / self.seats.max(1) as f64
    }
}

/// Sums over openings, because the games of one opening are not independent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moments {
    pub openings: u64,
    pub total: Haul,
    parts_squared: u128,
    parts_by_seats: u128,
    seats_squared: u128,
}

impl Moments {
    /// One opening's haul has grown from `old` to `new`.
    pub fn update(&mut self, old: Haul, new: Haul) {
        let growth = |term: fn(Haul) -> u64, factor: fn(Haul) -> u64| {
            u128::from(term(new)) * u128::from(factor(new)) - u128::from(term(old)) * u128::from(factor(old))
        };
        self.openings += u64::from(old.seats == 0);
        self.total =
            Haul { parts: self.total.parts + new.parts - old.parts, seats: self.total.seats + new.seats - old.seats };
        self.parts_squared += growth(|haul| haul.parts, |haul| haul.parts);
        self.parts_by_seats += growth(|haul| haul.parts, |haul| haul.seats);
        self.seats_squared += growth(|haul| haul.seats, |haul| haul.seats);
    }

    /// The 95% interval of the share, from the ratio estimator's variance. It needs two openings.
    pub fn interval(&self) -> Option<[f64; 2]> {
        let (share, parts, openings) = (self.total.share(), PARTS_OF_A_POINT as f64, self.openings as f64);
        let residuals = self.parts_squared as f64 / parts.powi(2) - 2.0 * share * self.parts_by_seats as f64 / parts
            + share.powi(2) * self.seats_squared as f64;
        let margin = Z_95 * (residuals.max(0.0) * openings / (openings - 1.0)).sqrt() / self.total.seats as f64;
        (self.openings > 1).then(|| [(share - margin).max(0.0), (share + margin).min(1.0)])
    }
}

/// The lead over each of the others that gives one side this share. It is infinite at 0 and 1.
pub fn elo_of_share(share: f64, sides: usize) -> f64 {
    let elo = 400.0 * (share * (sides - 1) as f64 / (1.0 - share)).log10();
    // An even share must not come out as a tiny loss.
    if elo.abs() < 1e-9 { 0.0 } else { elo }
}

pub fn share_of_elo(elo: f64, sides: usize) -> f64 {
    1.0 / (1.0 + (sides - 1) as f64 * 10_f64.powf(-elo / 400.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moments(openings: &[(usize, &[f64])]) -> Moments {
        let mut moments = Moments::default();
        for &(times, games) in openings {
            for _ in 0..times {
                games.iter().fold(Haul::default(), |old, &points| {
                    moments.update(old, old.plus(points));
                    old.plus(points)
                });
            }
        }
        moments
    }

    fn assert_close(found: [f64; 2], expected: [f64; 2]) {
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-3), "{found:?}");
    }

    /// The expected values are from Python's `statistics` module on the openings' means.
    #[test]
    fn the_interval_is_that_of_the_openings_means() {
        let pairs =
            moments(&[(5, &[0.0, 0.0]), (20, &[0.5, 0.0]), (40, &[1.0, 0.0]), (25, &[1.0, 0.5]), (10, &[1.0, 1.0])]);
        assert_eq!((pairs.openings, pairs.total.share()), (100, 0.5375));
        assert_close(pairs.interval().unwrap().map(|share| elo_of_share(share, 2)), [-8.6310, 61.3751]);
        let third = 1.0 / 3.0;
        let triples = moments(&[(6, &[1.0, 0.0, third]), (3, &[third; 3]), (4, &[1.0, 1.0, 0.5])]);
        assert_close(triples.interval().unwrap().map(|share| elo_of_share(share, 3)), [67.5711, 229.7752]);
    }

    #[test]
    fn openings_that_decide_their_games_leave_no_doubt() {
        assert_eq!(moments(&[(9, &[1.0, 0.0])]).interval(), Some([0.5, 0.5]));
        assert_eq!(moments(&[(1, &[1.0, 0.0])]).interval(), None);
    }

    #[test]
    fn an_even_share_is_no_lead() {
        assert_close([elo_of_share(0.75, 2), elo_of_share(0.2, 5)], [190.8485, 0.0]);
        assert_eq!(format!("{:+.1}", elo_of_share(1.0 / 3.0, 3)), "+0.0");
        assert_close([share_of_elo(400.0, 2), share_of_elo(0.0, 3)], [10.0 / 11.0, 1.0 / 3.0]);
    }
}
