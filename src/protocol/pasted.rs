//! Reads a game as people paste it, and finds the variants that it fits.

use std::cmp::Reverse;

use super::{Command, ErrorCode, Failure, SetUp};
use crate::rules::notation::actions;
use crate::rules::{ActionError, FenError, GameState, NotationError, Variant, Variants};

/// Shells, spreadsheets and chat put these around a game.
const QUOTES: [char; 8] = ['"', '\'', '`', '“', '”', '‘', '’', '\u{feff}'];
/// Word processors make these of a hyphen.
const DASHES: [char; 3] = ['–', '—', '−'];

/// Without quotes, comments and turn numbers. A list that has spaces at its commas or slashes is one word.
fn words(text: &str) -> Vec<String> {
    let is_turn_number = |word: &str| word.ends_with('.') && word.trim_end_matches('.').parse::<u32>().is_ok();
    let mut words: Vec<String> = Vec::new();
    for line in text.replace(DASHES, "-").split(['\n', '\r']) {
        let bare = line.split_whitespace().map(|word| word.trim_matches(QUOTES));
        for word in bare.filter(|word| !word.is_empty()).take_while(|word| !word.starts_with('#')) {
            let is_name = words.last().is_some_and(|last| last.eq_ignore_ascii_case("variant"));
            match words.last_mut() {
                _ if is_turn_number(word) && !is_name => {}
                Some(last) if last.ends_with([',', '/']) || word.starts_with([',', '/']) => last.push_str(word),
                _ => words.push(word.into()),
            }
        }
    }
    words
}

fn begins_with(words: &[String], keywords: &[&str]) -> bool {
    words.first().is_some_and(|word| keywords.iter().any(|keyword| word.eq_ignore_ascii_case(keyword)))
}

/// Where the game begins, if a word says so. The output of `nebuta play` ends with its game.
fn named_start(words: &[String]) -> Option<usize> {
    let is = |place: usize, keywords: &[&str]| begins_with(&words[place..], keywords);
    let is_name = |place: usize| place > 0 && is(place - 1, &["variant"]);
    let is_command =
        |&place: &usize| is(place, &["position"]) && is(place + 1, &["variant", "startpos", "fen"]) && !is_name(place);
    let after_command = (0..words.len()).rfind(is_command).map(|place| place + 1);
    after_command
        .or_else(|| (0..words.len()).find(|&place| is(place, &["variant"])))
        .or_else(|| is(0, &["position", "response"]).then_some(1))
}

/// Why a variant does not take a game.
enum Misfit {
    Fen(FenError),
    Action(ActionError),
}

impl Misfit {
    /// The greater, the likelier that this variant was meant.
    fn nearness(&self) -> usize {
        match self {
            Self::Fen(error) => error.nearness(),
            Self::Action(error) => FenError::NEAREST + error.place(),
        }
    }
}

impl From<Misfit> for Failure {
    fn from(misfit: Misfit) -> Self {
        match misfit {
            Misfit::Fen(error) => error.into(),
            Misfit::Action(error) => error.into(),
        }
    }
}

impl SetUp {
    /// Reads a `position` command or any end of one, a bare FEN or a list of turns, on any number
    /// of lines. Of several commands it takes the last. Text that is blank or only comments gives `None`.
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
        let words = words(text);
        if words.is_empty() {
            return Ok(None);
        }
        let named_start = named_start(&words);
        let game = &words[named_start.unwrap_or(0)..];
        let (variant, rest) = game.split_at(if begins_with(game, &["variant"]) { game.len().min(2) } else { 0 });
        let missing = match rest.first() {
            _ if begins_with(rest, &["startpos", "fen"]) || variant.len() == 1 || game.is_empty() => "",
            _ if begins_with(rest, &["moves"]) => "startpos",
            Some(word) if word.contains('/') => "fen",
            _ => match actions(&rest.join(" ")) {
                Err(error @ NotationError::Action { place: 1, .. }) if named_start.is_none() => {
                    return Err(ErrorCode::NoGame.because(format!("it has no 'position' command or FEN, and {error}")));
                }
                _ => "startpos moves",
            },
        };
        let command = Command::parse(&format!("position {} {missing} {}", variant.join(" "), rest.join(" ")))?;
        Ok(if let Some(Command::Position(set_up)) = command { Some(set_up) } else { None })
    }

    /// The game in the variant that this names, or else in the one of `present`'s name.
    pub fn game(&self, variants: &Variants, present: &Variant) -> Result<GameState, Failure> {
        self.game_in(self.variant_among(variants, present)?)
    }

    /// The game in `variant`, whichever one this names.
    pub fn game_in(&self, variant: &Variant) -> Result<GameState, Failure> {
        Ok(self.fit(variant)?)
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
            best = std::cmp::min_by_key(best, tried, |tried| tried.as_ref().err().map(|miss| Reverse(miss.nearness())));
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

    fn fit(&self, variant: &Variant) -> Result<GameState, Misfit> {
        let mut game = match &self.fen {
            Some(fen) => GameState::from_fen(variant, fen).map_err(Misfit::Fen)?,
            None => GameState::new(variant),
        };
        game.play(&self.actions).map_err(Misfit::Action)?;
        Ok(game)
    }
}
