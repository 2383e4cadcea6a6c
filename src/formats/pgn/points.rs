//! A game's result as PGN writes it.

use std::fmt;
use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, one_of, satisfy, space0, u8 as number};
use nom::combinator::{all_consuming, not, value, verify};
use nom::multi::separated_list1;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::PgnError;
use crate::rules::{GameState, MAX_SIDES, Side};
use crate::text::{joined, quoted};

/// Each side's part of the point. It prints as `1-0` or `1/2-1/2`, and with more sides as `0-0-1` or `1/3-1/3-1/3`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Points {
    /// A side has one over this, or nothing if it is 0.
    denominators: Vec<u8>,
}

fn part(input: &str) -> IResult<&str, u8> {
    let fraction = preceded(tag("1/"), verify(number, |&parts| (2..=MAX_SIDES as u8).contains(&parts)));
    let half = value(2, alt((tag("½"), tag("0.5"))));
    alt((fraction, half, value(3, char('⅓')), value(1, char('1')), value(0, char('0')))).parse(input)
}

/// Word processors make dashes of hyphens.
pub(super) fn points(input: &str) -> IResult<&str, Points> {
    let parts = verify(separated_list1((space0, one_of("-–—"), space0), part), |parts: &[u8]| parts.len() > 1);
    terminated(parts, not(satisfy(char::is_alphanumeric))).map(|denominators| Points { denominators }).parse(input)
}

impl Points {
    /// From each side's points, which are 0 or one over a whole number.
    pub fn new(points: &[f64]) -> Self {
        Self { denominators: points.iter().map(|&own| if own > 0.0 { own.recip().round() as u8 } else { 0 }).collect() }
    }

    /// Those of a game that the rules have ended.
    pub fn of_game(game: &GameState) -> Option<Self> {
        let (winner, sides) = (game.outcome()?.winner, game.variant().sides());
        let of_side = |side| winner.map_or(sides as u8, |winner| u8::from(winner.index() == side));
        Some(Self { denominators: (0..sides).map(of_side).collect() })
    }

    /// Each side's, from 0 to 1.
    pub fn to_vec(&self) -> Vec<f64> {
        self.denominators.iter().map(|&parts| if parts == 0 { 0.0 } else { f64::from(parts).recip() }).collect()
    }

    /// The side that has the whole point.
    pub fn winner(&self) -> Option<Side> {
        self.denominators.iter().position(|&parts| parts == 1).and_then(Side::from_index)
    }

    /// Why this cannot be the result of `game`. Where sides have forfeited, the others may share a point that
    /// the position gives to one.
    pub(super) fn check(&self, game: &GameState) -> Result<(), String> {
        let (sides, by_rules) = (game.variant().sides(), Self::of_game(game));
        let is_shared_by_all = self.denominators.iter().all(|&parts| parts > 1);
        let cause = match (self.winner(), by_rules) {
            _ if self.denominators.len() != sides => format!("is not for {sides} sides"),
            _ if self.to_vec().iter().sum::<f64>() > 1.001 => "gives out more than one point".into(),
            (winner, Some(by_rules)) if (winner.is_some() || is_shared_by_all) && winner != by_rules.winner() => {
                format!("contradicts the game, which has ended {by_rules}")
            }
            (Some(winner), _) if !game.can_win(winner) => format!("names side {winner}, which cannot win"),
            _ => return Ok(()),
        };
        Err(format!("the result {self} {cause}"))
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = |&parts: &u8| if parts > 1 { format!("1/{parts}") } else { parts.to_string() };
        f.pad(&joined(self.denominators.iter().map(part), "-"))
    }
}

impl FromStr for Points {
    type Err = PgnError;

    fn from_str(text: &str) -> Result<Self, PgnError> {
        let refusal = |_| PgnError::Invalid(format!("{} is no result such as 1-0, 1/2-1/2 or 0-0-1", quoted(text)));
        all_consuming(points).parse(text.trim()).map(|(_, points)| points).map_err(refusal)
    }
}
