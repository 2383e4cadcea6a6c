//! Ending a game early by the engines' scores, in the words of cutechess-cli and fastchess.

use anyhow::{Context, Result, bail, ensure};
use nebuta::engine::Score;
use serde::{Deserialize, Serialize};

use crate::arena::key_and_value;

/// A move is one turn of each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rule {
    movenumber: usize,
    movecount: usize,
    score: u32,
    twosided: bool,
}

impl Rule {
    fn new(flag: &str, own_key: &str, words: &[String]) -> Result<Self> {
        let (mut movenumber, mut movecount, mut score, mut twosided) = (0, 0, None, false);
        for word in words {
            let (key, value) = key_and_value(word).context(flag.to_owned())?;
            let number = || value.parse::<u32>().with_context(|| format!("{flag} {word}: it takes a whole number"));
            match key {
                "movecount" => movecount = number()? as usize,
                "score" => score = Some(number()?),
                _ if key != own_key => bail!("{flag} {word}: the keys are movecount, score and {own_key}"),
                "movenumber" => movenumber = number()? as usize,
                _ => twosided = value.parse().with_context(|| format!("{flag} {word}"))?,
            }
        }
        ensure!(movecount > 0, "{flag} needs a movecount= above 0");
        Ok(Self { movenumber, movecount, score: score.with_context(|| format!("{flag} needs a score="))?, twosided })
    }

    /// Whether a side's last turns all had a score that passes `test`, which also gets the rule's.
    fn holds(self, scores: &[Option<Score>], test: fn(i64, i64) -> bool) -> bool {
        let worth = |score| match score {
            Score::Cp(cp) => cp.into(),
            Score::Mate(1..) => i64::MAX,
            Score::Mate(_) => -i64::MAX,
        };
        let passes = |score: &&Option<Score>| score.is_some_and(|score| test(worth(score), self.score.into()));
        scores.iter().rev().take(self.movecount).filter(passes).count() == self.movecount
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Adjudication {
    draw: Option<Rule>,
    resign: Option<Rule>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ruling {
    /// The index of a side; none for a draw.
    pub winner: Option<usize>,
}

impl Adjudication {
    /// From the words of `--draw` and `--resign`.
    pub fn new(draw: Option<&[String]>, resign: Option<&[String]>) -> Result<Self> {
        let draw = draw.map(|words| Rule::new("--draw", "movenumber", words)).transpose()?;
        let resign = resign.map(|words| Rule::new("--resign", "twosided", words)).transpose()?;
        ensure!(resign.is_none_or(|rule| rule.score > 0), "--resign needs a score= above 0");
        Ok(Self { draw, resign })
    }

    /// `sides` has the index and the scores so far of each side that has not forfeited.
    pub(super) fn ruling<'a>(
        &self,
        moves: usize,
        sides: impl Iterator<Item = (usize, &'a [Option<Score>])> + Clone,
    ) -> Option<Ruling> {
        let is_lost = |worth: i64, limit: i64| worth <= -limit;
        let won = self.resign.and_then(|rule| {
            let mut hopeful = sides.clone().filter(|(_, scores)| !rule.holds(scores, is_lost));
            let (side, scores) = hopeful.next().filter(|_| hopeful.next().is_none())?;
            let despairs_too = Rule { movecount: 1, ..rule }.holds(scores, is_lost);
            let agrees = !rule.twosided || rule.holds(scores, |worth, limit| worth >= limit);
            (agrees && !despairs_too).then_some(Ruling { winner: Some(side) })
        });
        let is_drawn = |rule: &Rule| {
            let is_even = |(_, scores)| rule.holds(scores, |worth, limit| worth.abs() <= limit);
            moves >= rule.movenumber && sides.clone().all(is_even)
        };
        won.or(self.draw.filter(is_drawn).map(|_| Ruling { winner: None }))
    }

    /// As the flags that set it.
    pub fn flags(&self) -> impl Iterator<Item = String> {
        let draw = self.draw.map(|rule| (format!("--draw movenumber={}", rule.movenumber), rule));
        let resign = self.resign.map(|rule| (format!("--resign twosided={}", rule.twosided), rule));
        let words =
            |(start, rule): (String, Rule)| format!("{start} movecount={} score={}", rule.movecount, rule.score);
        draw.into_iter().chain(resign).map(words)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The winner, if there is a ruling after 9 moves. A side's scores are `?` for none, `#n` for a mate, or cp.
    fn winner(draw: Option<&str>, resign: Option<&str>, sides: &[&str]) -> Option<Option<usize>> {
        let [draw, resign] = [draw, resign].map(|text| Some(text?.split(' ').map(String::from).collect::<Vec<_>>()));
        let score = |word: &str| match word.strip_prefix('#') {
            Some(turns) => turns.parse().ok().map(Score::Mate),
            None => word.parse().ok().map(Score::Cp),
        };
        let sides: Vec<Vec<_>> = sides.iter().map(|side| side.split(' ').map(score).collect()).collect();
        let rules = Adjudication::new(draw.as_deref(), resign.as_deref()).unwrap();
        rules.ruling(9, sides.iter().map(Vec::as_slice).enumerate()).map(|ruling| ruling.winner)
    }

    #[test]
    fn a_draw_needs_every_side_near_even_for_long_enough() {
        let draw = |sides| winner(Some("movenumber=9 movecount=2 score=10"), None, sides);
        assert_eq!(draw(&["99 10 -10", "0 0", "? 3 4"]), Some(None));
        for sides in [&["0 0", "0"], &["0 0", "0 11"], &["0 0", "? 0"], &["0 0", "0 #1"], &["0 0", "0 #-1"]] {
            assert_eq!(draw(sides), None, "{sides:?}");
        }
        assert_eq!(winner(Some("movenumber=10 movecount=1 score=0"), None, &["0", "0"]), None);
    }

    #[test]
    fn a_side_wins_when_all_the_others_give_up() {
        let resign = |sides| winner(None, Some("movecount=2 score=300"), sides);
        assert_eq!(resign(&["-300 #-4", "?"]), Some(Some(1)));
        assert_eq!(resign(&["-400 -400", "0", "-400 -400"]), Some(Some(1)));
        for sides in [&["-400 -400", "0", "0"][..], &["-400 -299", "900"], &["-400 -400", "0 -400"], &["-400", "900"]] {
            assert_eq!(resign(sides), None, "{sides:?}");
        }
        let agreed = |sides| winner(None, Some("movecount=1 score=300 twosided=true"), sides);
        assert_eq!([agreed(&["#3", "-300"]), agreed(&["299", "-300"])], [Some(Some(0)), None]);
    }
}
