//! From the description of a game to the game itself, in the variants that it fits.

use std::cmp::Reverse;

use super::{ErrorCode, Failure};
use crate::formats::{Epd, SetUp};
use crate::rules::{ActionError, FenError, GameState, Variant, Variants};
use crate::text::quoted;

/// Why a variant does not take a game.
enum Refusal {
    Fen(FenError),
    Action(ActionError),
}

impl Refusal {
    /// The greater, the likelier that this variant was meant.
    fn progress(&self) -> usize {
        match self {
            Self::Fen(error) => error.progress(),
            Self::Action(error) => FenError::FULL_PROGRESS + error.place(),
        }
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Fen(error) => error.into(),
            Refusal::Action(error) => error.into(),
        }
    }
}

impl SetUp {
    /// Reads a `position` command or any end of one, a bare FEN or a list of turns, as [`Epd::parse`] does.
    ///
    /// ```
    /// use nebuta::protocol::SetUp;
    /// use nebuta::rules::Variants;
    ///
    /// let set_up = SetUp::read("'Ra1/Pe1, Ri9 1 13,0' # from a chat\nmoves a1xi9")?.expect("it is a game");
    /// let game = set_up.game_in(Variants::built_in().get("hexachess")?)?;
    /// assert_eq!(game.fen(), "Ri9/Pe1 2 16,0 0 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read(text: &str) -> Result<Option<Self>, Failure> {
        Ok(Epd::parse(text).map(|line| line.set_up()).transpose()?)
    }

    /// The game in the variant that this names, or else in the one of `present`'s name.
    pub fn game(&self, variants: &Variants, present: &Variant) -> Result<GameState, Failure> {
        self.game_in(self.variant_among(variants, present)?)
    }

    /// The game in `variant`, whichever one this names.
    pub fn game_in(&self, variant: &Variant) -> Result<GameState, Failure> {
        Ok(self.fit(variant)?)
    }

    /// Where a game of `variant` may begin, by a line of openings. A line that is blank or a comment gives `None`.
    pub fn opening(line: &str, variant: &Variant) -> Result<Option<GameState>, Failure> {
        let Some(set_up) = Self::read(line)? else { return Ok(None) };
        if let Some(other) = set_up.variant.as_ref().filter(|name| !name.eq_ignore_ascii_case(variant.name())) {
            let cause = format!("it is not an opening of '{}', but of {}", variant.name(), quoted(other));
            return Err(ErrorCode::BadPosition.because(cause));
        }
        let game = set_up.game_in(variant)?;
        if game.outcome().is_some() {
            Err(ErrorCode::GameOver.because("the game is already over"))
        } else {
            Ok(Some(game))
        }
    }

    /// The game in the first variant that it fits, and all of those. Only a FEN with no variant
    /// is tried in others than `present`. The failure is that of the variant that came nearest.
    pub fn fitting(&self, variants: &Variants, present: &Variant) -> Result<(GameState, Vec<Variant>), Failure> {
        let first = self.variant_among(variants, present)?;
        let is_open = self.variant.is_none() && self.fen.is_some();
        let mut best = self.fit(first);
        let mut fitting: Vec<Variant> = best.iter().map(|_| first.clone()).collect();
        for other in variants.iter().filter(|&other| is_open && other != first) {
            let tried = self.fit(other);
            fitting.extend(tried.iter().map(|_| other.clone()));
            best = std::cmp::min_by_key(best, tried, |tried| tried.as_ref().err().map(|miss| Reverse(miss.progress())));
        }
        Ok((best?, fitting))
    }

    /// The present variant is looked up anew, because a file may have changed it.
    fn variant_among<'a>(&self, variants: &'a Variants, present: &'a Variant) -> Result<&'a Variant, Failure> {
        match &self.variant {
            Some(name) => Ok(variants.get(name)?),
            None => Ok(variants.get(present.name()).unwrap_or(present)),
        }
    }

    fn fit(&self, variant: &Variant) -> Result<GameState, Refusal> {
        let mut game = match &self.fen {
            Some(fen) => GameState::from_fen(variant, fen).map_err(Refusal::Fen)?,
            None => GameState::new(variant),
        };
        game.play(&self.actions).map_err(Refusal::Action)?;
        Ok(game)
    }
}
