//! Ending a game early by the engines' scores, in the words of cutechess-cli and fastchess.

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use nebuta::engine::Score;
use nebuta::formats::Termination;
use nebuta::rules::{GameState, Side};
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
}

/// For how many of its turns in a row a side has told a score of each kind.
#[derive(Clone, Copy, Default)]
pub(super) struct Streaks {
    /// A capture or a drop by any side ends this one, as in cutechess-cli and fastchess.
    pub even: usize,
    losing: usize,
    winning: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Adjudication {
    draw: Option<Rule>,
    resign: Option<Rule>,
}

impl Adjudication {
    /// From the words of `--draw` and `--resign`.
    pub fn new(draw: Option<&[String]>, resign: Option<&[String]>) -> Result<Self> {
        let draw = draw.map(|words| Rule::new("--draw", "movenumber", words)).transpose()?;
        let resign = resign.map(|words| Rule::new("--resign", "twosided", words)).transpose()?;
        ensure!(resign.is_none_or(|rule| rule.score > 0), "--resign needs a score= above 0");
        Ok(Self { draw, resign })
    }

    /// Adds the score of a side's turn to its `streaks`.
    pub(super) fn count(&self, streaks: &mut Streaks, score: Option<Score>) {
        let cp = score.map(|score| match score {
            Score::Cp(cp) => cp.into(),
            Score::Mate(1..) => i64::MAX,
            Score::Mate(_) => -i64::MAX,
        });
        let extend = |streak: &mut usize, rule: Option<Rule>, test: fn(i64, i64) -> bool| {
            let holds = cp.zip(rule).is_some_and(|(cp, rule)| test(cp, rule.score.into()));
            *streak = if holds { *streak + 1 } else { 0 };
        };
        extend(&mut streaks.even, self.draw, |cp, limit| cp.abs() <= limit);
        extend(&mut streaks.losing, self.resign, |cp, limit| cp <= -limit);
        extend(&mut streaks.winning, self.resign, |cp, limit| cp >= limit);
    }

    /// Only the `sides` that are still in the game have a say.
    pub(super) fn ruling(
        &self,
        game: &GameState,
        mut sides: impl Iterator<Item = (Side, Streaks)> + Clone,
    ) -> Option<Termination> {
        let winner = self.resign.and_then(|rule| {
            let (side, streaks) = sides.clone().filter(|(_, side)| side.losing < rule.movecount).exactly_one().ok()?;
            let agrees = streaks.losing == 0 && (!rule.twosided || streaks.winning >= rule.movecount);
            (agrees && game.can_win(side)).then_some(side)
        });
        let is_drawn = self.draw.is_some_and(|rule| {
            let moves = game.turn_count() as usize / game.variant().sides();
            moves >= rule.movenumber && sides.all(|(_, side)| side.even >= rule.movecount)
        });
        (winner.is_some() || is_drawn).then_some(Termination::Adjudication(winner))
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
    use nebuta::rules::Variants;

    use super::*;

    /// The winner, if there is a ruling after 9 moves. A side's scores are `?` for none, `#n` for a mate, or cp.
    fn winner(draw: Option<&str>, resign: Option<&str>, sides: &[&str]) -> Option<Option<usize>> {
        let [draw, resign] = [draw, resign].map(|text| Some(text?.split(' ').map(String::from).collect::<Vec<_>>()));
        let score = |word: &str| match word.strip_prefix('#') {
            Some(turns) => turns.parse().ok().map(Score::Mate),
            None => word.parse().ok().map(Score::Cp),
        };
        let rules = Adjudication::new(draw.as_deref(), resign.as_deref()).unwrap();
        let streaks = |scores: &&str| {
            let mut streaks = Streaks::default();
            scores.split(' ').for_each(|word| rules.count(&mut streaks, score(word)));
            streaks
        };
        let (variant, fen) =
            [("hexachess", "Ra1/Ri9 1 0,0 0 18"), ("hexachess3", "Ra1/Rk11/Rf1 1 0,0,0 0 27")][sides.len() - 2];
        let game = GameState::from_fen(Variants::built_in().get(variant).unwrap(), fen).unwrap();
        match rules.ruling(&game, (0..).map_while(Side::from_index).zip(sides.iter().map(streaks)))? {
            Termination::Adjudication(winner) => Some(winner.map(Side::index)),
            other => panic!("{other}"),
        }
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
