//! Shares of the point, and the chances of each result.

use crate::float::{exp, ln};
use crate::rules::{MAX_SIDES, Side};

/// The score at which a side's odds are e times an even share's. It makes 100 about a pip, or a
/// centre cell.
pub(super) const CP_PER_LOGIT: f32 = 200.0;

/// Each side's expected part of the point: 1 for a win, and equal parts for a draw.
pub(crate) type Shares = [f32; MAX_SIDES];

/// The shares of a game that `winner` has won.
#[inline]
pub(crate) fn shares_of_win(winner: Side) -> Shares {
    std::array::from_fn(|side| f32::from(side == winner.index()))
}

/// Those of a draw.
pub(crate) fn even_shares(sides: usize) -> Shares {
    std::array::from_fn(|side| f32::from(side < sides) / sides as f32)
}

/// 0 for an even share.
pub(crate) fn cp_of_share(share: f32, sides: usize) -> i32 {
    let share = share.clamp(1e-5, 1.0 - 1e-5);
    (CP_PER_LOGIT * ln(share / (1.0 - share) * (sides - 1) as f32)).round() as i32
}

pub(crate) fn share_of_cp(cp: i32, sides: usize) -> f32 {
    1.0 / (1.0 + (sides - 1) as f32 * exp((-cp as f32 / CP_PER_LOGIT).min(50.0)))
}

/// The first `count` logits as parts of 1.
#[inline]
pub(crate) fn softmax<const N: usize>(logits: &[f32], count: usize) -> [f32; N] {
    let odds: [f32; N] = std::array::from_fn(|place| {
        let odds = exp((logits[place] - logits[0]).clamp(-60.0, 60.0));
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

    pub fn certain(winner: Option<Side>, sides: usize) -> Self {
        Self { results: std::array::from_fn(|result| f32::from(result == winner.map_or(0, Side::number))), sides }
    }

    /// What is left of the other sides' wins becomes a draw.
    pub fn with_wins_only_for(mut self, can_win: impl Fn(Side) -> bool) -> Self {
        for side in (0..self.sides as u8).map(Side).filter(|&side| !can_win(side)) {
            self.results[0] += std::mem::take(&mut self.results[side.number()]);
        }
        self
    }

    /// The logarithm of the odds that `side` has of the point, against those of an even share.
    pub fn logit(&self, side: Side) -> f32 {
        let (drawn, rivals) = (self.results[0] / self.sides as f32, (self.sides - 1) as f32);
        let rivals_wins: f32 =
            (1..=self.sides).filter(|&other| other != side.number()).map(|other| self.results[other]).sum();
        let [own, each_rival] = [self.results[side.number()] + drawn, rivals_wins / rivals + drawn];
        ln(own.max(f32::MIN_POSITIVE)) - ln(each_rival.max(f32::MIN_POSITIVE))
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
        let mut logits = logarithms.map(|logarithm| self.win_power * logarithm);
        logits[0] = self.draw_power * logarithms[0] + self.draw_bias;
        Forecast { results: softmax(&logits, forecast.sides + 1), sides: forecast.sides }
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

    /// Those of a game among `sides` whose result is known.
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
        // A certain draw would be a proof, so the likeliest side that can win keeps a thousandth.
        let contenders = (0..forecast.sides).filter(|&side| given == 0 && forecast.results[side + 1] > 0.0);
        if let Some(likeliest) = contenders.max_by(|&a, &b| forecast.results[a + 1].total_cmp(&forecast.results[b + 1]))
        {
            wins[likeliest] = 1;
        }
        Self { wins, sides: forecast.sides }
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
