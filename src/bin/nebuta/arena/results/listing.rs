//! The settings and the single games that a page shows.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::arena::games::{Conditions, Record};

/// More would make the page too large for a browser.
const MOST_LISTED: usize = 1000;
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b',').remove(b'/').remove(b'-').remove(b'@');

#[derive(Default)]
pub struct Listing {
    pub(super) settings: Vec<Conditions>,
    /// The first ones that were read.
    pub(super) games: Vec<Record>,
    pub(super) forfeits: Vec<Record>,
}

impl Listing {
    pub(super) fn add(&mut self, mut record: Record) {
        self.settings.extend(record.conditions.take().filter(|conditions| !self.settings.contains(conditions)));
        if record.offences().next().is_some() && self.forfeits.len() < MOST_LISTED {
            self.forfeits.push(record.clone());
        }
        if self.games.len() < MOST_LISTED {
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
    add("variant", &record.variant);
    add("fen", &record.fen);
    add("moves", &record.turns.join(" "));
    add("game", &record.game.to_string());
    record.sides.iter().for_each(|name| add("name", name));
    add("result", &record.result);
    add("reason", &record.reason);
    if let Some(forfeit) = &record.forfeit {
        add("forfeit", &forfeit.side.to_string());
        add("detail", &forfeit.detail);
    }
    for stand_in in &record.stand_ins {
        add("standin", &format!("{},{},{}", stand_in.side, stand_in.turn, stand_in.reason));
    }
    match &record.definition {
        Some(definition) => add("definition", definition),
        None => add("builtin", "1"),
    }
    address
}
