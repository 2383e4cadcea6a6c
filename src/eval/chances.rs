//! Shares of the point, and the chances of each result.

use crate::float::{exp, ln};
use crate::rules::{MAX_SIDES, Outcome, Side};

/// The worth at which a side's odds are e times an even share's. It makes 100 about a pip, or a
/// centre cell.
pub(super) const WORTH_OF_ODDS: f32 = 200.0;

/// Each side's expected part of the point: 1 for a win, and equal parts for a draw.
pub(crate) type Shares = [f32; MAX_SIDES];

/// The shares of a game that `winner` has won.
#[inline]
pub(crate) fn all_to(winner: Side) -> Shares {
    std::array::from_fn(|side| f32::from(side == winner.index()))
}

/// Those of a draw.
pub(crate) fn even_shares(sides: usize) -> Shares {
    std::array::from_fn(|side| f32::from(side < sides) / sides as f32)
}

/// 0 for an even share.
pub(crate) fn worth_of_share(share: f32, sides: usize) -> i32 {
    let share = share.clamp(1e-5, 1.0 - 1e-5);
    (WORTH_OF_ODDS * ln(share / (1.0 - share) * (sides - 1) as f32)).round() as i32
}

pub(crate) fn share_of_worth(worth: i32, sides: usize) -> f32 {
    1.0 / (1.0 + (sides - 1) as f32 * exp((-worth as f32 / WORTH_OF_ODDS).min(50.0)))
}

/// The first `count` logarithms of odds as parts of 1.
#[inline]
pub(crate) fn softmax<const N: usize>(strengths: &[f32], count: usize) -> [f32; N] {
    let odds: [f32; N] = std::array::from_fn(|place| {
        let odds = exp((strengths[place] - strengths[0]).clamp(-60.0, 60.0));
        if place < count { odds } else { 0.0 }
    });
    let scale = 1.0 / odds.iter().sum::<f32>();
    odds.map(|odds| odds * scale)
}

/// The chance of a draw, then each side's chance to win.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Forecast {
    pub results: [f32; MAX_SIDES + 1],
    pub sides: usize,
}

impl Forecast {
    /// A draw gives every side the same, so the smallest share bounds its chance. `drawishness` is
    /// the part of that bound that is reached.
    pub fn new(shares: &Shares, drawishness: f32, sides: usize) -> Self {
        let total: f32 = shares[..sides].iter().sum();
        let drawn = drawishness * shares[..sides].iter().copied().fold(total, f32::min);
        let mut results = [0.0; MAX_SIDES + 1];
        results[0] = drawn * sides as f32 / total;
        for (win, share) in results[1..].iter_mut().zip(&shares[..sides]) {
            *win = (share - drawn) / total;
        }
        Self { results, sides }
    }
}

/// Training games are quick and have mistakes in them. This turns a network's forecast into one for
/// careful players.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Calibration {
    pub win_power: f32,
    pub draw_power: f32,
    /// Added to the logarithm of a draw's odds.
    pub draw_bias: f32,
}

impl Calibration {
    pub const NONE: Self = Self { win_power: 1.0, draw_power: 1.0, draw_bias: 0.0 };

    /// No result is taken to be less likely than a thousandth shows.
    pub fn logarithms(forecast: &Forecast) -> [f32; MAX_SIDES + 1] {
        forecast.results.map(|chance| ln(chance.max(2e-4)))
    }

    pub fn apply(self, forecast: &Forecast) -> Forecast {
        let logarithms = Self::logarithms(forecast);
        let mut strengths = logarithms.map(|logarithm| self.win_power * logarithm);
        strengths[0] = self.draw_power * logarithms[0] + self.draw_bias;
        Forecast { results: softmax(&strengths, forecast.sides + 1), sides: forecast.sides }
    }
}

/// How a game is likely to end between careful players, in thousandths. Only a proven result has 1000.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chances {
    wins: [u16; MAX_SIDES],
    sides: usize,
}

impl Chances {
    const WHOLE: u16 = 1000;

    /// Those of a game among `sides` that has ended.
    pub(crate) fn of_outcome(outcome: Outcome, sides: usize) -> Self {
        Self::certain(outcome.winner, sides.min(MAX_SIDES))
    }

    pub(crate) fn certain(winner: Option<Side>, sides: usize) -> Self {
        let has_won = |side| winner.is_some_and(|winner| winner.index() == side);
        Self { wins: std::array::from_fn(|side| Self::WHOLE * u16::from(has_won(side))), sides }
    }

    /// Rounds the running total, so that the parts add up.
    pub(crate) fn estimated(forecast: &Forecast) -> Self {
        let (mut wins, mut total, mut given) = ([0; MAX_SIDES], 0.0, 0);
        for (win, chance) in wins.iter_mut().zip(&forecast.results[1..]) {
            total += chance;
            let due = ((total * f32::from(Self::WHOLE)).round() as u16).clamp(given, Self::WHOLE);
            (*win, given) = ((due - given).min(Self::WHOLE - 1), due);
        }
        if given == 0 {
            let likeliest =
                (0..forecast.sides).max_by(|&a, &b| forecast.results[a + 1].total_cmp(&forecast.results[b + 1]));
            wins[likeliest.unwrap_or(0)] = 1;
        }
        Self { wins, sides: forecast.sides }
    }

    /// With two sides, where the other cannot win.
    pub(crate) fn only_for(self, winner: Side) -> Self {
        Self {
            wins: std::array::from_fn(|side| if side == winner.index() { self.wins[side].max(1) } else { 0 }),
            ..self
        }
    }

    /// Each side's chance to win, in the order of the sides.
    pub fn wins(&self) -> &[u16] {
        &self.wins[..self.sides]
    }

    /// The chance of a draw.
    pub fn draw(&self) -> u16 {
        Self::WHOLE - self.wins.iter().sum::<u16>()
    }

    /// The chances that `side` wins, draws and loses.
    pub fn wdl(&self, side: Side) -> [u16; 3] {
        let (win, draw) = (self.wins[side.index()], self.draw());
        [win, draw, Self::WHOLE - win - draw]
    }

    /// The part of the point that `side` can expect, from 0 to 1. A draw is shared equally.
    pub fn share(&self, side: Side) -> f64 {
        (f64::from(self.wins[side.index()]) + f64::from(self.draw()) / self.sides as f64) / f64::from(Self::WHOLE)
    }
}
