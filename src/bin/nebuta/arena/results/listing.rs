//! The settings and the single games that a page shows.

use itertools::Itertools;
use nebuta::formats::{Author, own_definition};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::arena::games::{MatchSettings, Record};

/// More would make the page too large for a browser.
const MAX_LISTED: usize = 1000;
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b',').remove(b'/').remove(b'-').remove(b'@');

#[derive(Default)]
pub struct Listing {
    pub(super) settings: Vec<MatchSettings>,
    /// The first ones that were read.
    pub(super) games: Vec<Record>,
    pub(super) forfeits: Vec<Record>,
}

impl Listing {
    pub(super) fn add(&mut self, mut record: Record) {
        self.settings.extend(record.settings.take().filter(|settings| !self.settings.contains(settings)));
        if record.game.forfeits().next().is_some() && self.forfeits.len() < MAX_LISTED {
            self.forfeits.push(record.clone());
        }
        if self.games.len() < MAX_LISTED {
            self.games.push(record);
        }
    }
}

/// The address that opens the game on the web board at `board`.
pub(super) fn link(board: &str, record: &Record) -> String {
    let mut address = format!("{board}#seats=you");
    let mut add = |key: &str, value: &str| {
        address += &format!("&{key}={}", utf8_percent_encode(value, RESERVED)).replace("%20", "+");
    };
    let game = &record.game;
    add("variant", game.state.variant().name());
    add("fen", &game.state.first_fen());
    add("moves", &game.turns.iter().map(|played| &played.turn).join(" "));
    add("game", &record.number.to_string());
    game.participants.iter().for_each(|participant| add("name", &participant.name));
    add("result", &game.result().to_string());
    add("reason", &game.termination.to_string());
    for (side, participant, forfeit) in game.forfeits() {
        match participant.stand_in_from {
            Some(turn) => add("standin", &format!("{side},{turn},{}", forfeit.reason)),
            None => add("forfeit", &side.to_string()),
        }
    }
    match game.turns.iter().filter(|played| played.author == Author::Opening).count() {
        0 => {}
        turns => add("opening", &turns.to_string()),
    }
    match own_definition(game.state.variant()) {
        Some(definition) => add("definition", &definition),
        None => add("builtin", "1"),
    }
    address
}
