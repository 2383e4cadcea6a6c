//! The keys of a variant file, read without judging them together.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::values::{List, MAX_NAME_LENGTH, Mistake, Placed, Shape, ShortText, WordList};
use crate::hex::Cell;
use crate::rules::PieceKind;
use crate::rules::hexachess::KINDS;
use crate::text::quoted;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a seat such as { cells = \"b1 c1\" }")]
pub(super) struct SeatSettings {
    pub name: Option<ShortText>,
    pub colour: Option<ShortText>,
    cells: Option<Placed<WordList<Cell>>>,
    pub drop: Option<Placed<WordList<Cell>>>,
    pieces: Option<Placed<WordList<(Cell, PieceKind)>>>,
}

impl SeatSettings {
    pub fn pieces(&self) -> Vec<Placed<(Cell, PieceKind)>> {
        let member = |cell: Placed<Cell>| Placed { value: (cell.value, PieceKind::Member), offset: cell.offset };
        let members = self.cells.iter().flat_map(Placed::words).map(member);
        members.chain(self.pieces.iter().flat_map(Placed::words)).collect()
    }
}

/// A table whose keys can each be inherited.
macro_rules! settings {
    ($(#[$attribute:meta])* $name:ident; $($key:ident: $kind:ty,)*) => {
        #[derive(Clone, Debug, Default, Deserialize)]
        $(#[$attribute])*
        pub(super) struct $name {
            $(pub $key: Option<Placed<$kind>>,)*
        }

        impl $name {
            fn filled_from(&self, base: &Self) -> Self {
                Self { $($key: self.$key.as_ref().or(base.$key.as_ref()).cloned(),)* }
            }

            /// Where the file has `key`, if these settings give it.
            pub fn offset_of(&self, key: &str) -> Option<usize> {
                match key {
                    $(stringify!($key) => self.$key.as_ref().map(|value| value.offset),)*
                    _ => None,
                }
            }
        }
    };
}

settings! {
    #[serde(deny_unknown_fields, expecting = "a piece's keys, as in knight.leaps = [[2, 1]]")]
    PieceSettings;
    leaps: List<Shape>,
    slides: List<Shape>,
    range: i64,
    pips: i64,
}

settings! {
    /// The keys that a variant gives or inherits.
    #[serde(deny_unknown_fields, expecting = "a variant; begin one with a line such as [my-variant]")]
    Settings;
    base: ShortText,
    game: ShortText,
    board_side: i64,
    missing: WordList<Cell>,
    bridged: WordList<Cell>,
    corrects_board: bool,
    centre: WordList<Cell>,
    seats: List<SeatSettings>,
    seats_in_use: List<i64>,
    players: i64,
    sides: i64,
    centre_to_win: i64,
    pips_to_win: i64,
    quiet_limit: i64,
    repetitions: i64,
    pawn: PieceSettings,
    knight: PieceSettings,
    rook: PieceSettings,
}

impl Settings {
    /// These settings, with the gaps filled from `base`; those in a piece's keys too.
    pub fn over(&self, base: &Self) -> Self {
        let piece = |own: &Option<Placed<PieceSettings>>, base: &Option<Placed<PieceSettings>>| match (own, base) {
            (Some(own), Some(base)) => Some(Placed { value: own.value.filled_from(&base.value), offset: own.offset }),
            _ => own.as_ref().or(base.as_ref()).cloned(),
        };
        Self {
            pawn: piece(&self.pawn, &base.pawn),
            knight: piece(&self.knight, &base.knight),
            rook: piece(&self.rook, &base.rook),
            ..self.filled_from(base)
        }
    }

    /// In the order of Hexachess's kinds.
    pub fn pieces(&self) -> [Option<&PieceSettings>; 3] {
        [&self.pawn, &self.knight, &self.rook].map(|piece| piece.as_ref().map(|piece| &piece.value))
    }

    /// Whether they have `key`, which may be one such as `rook.pips`.
    pub fn gives(&self, key: &str) -> bool {
        let Some((name, key)) = key.split_once('.') else { return self.offset_of(key).is_some() };
        KINDS
            .iter()
            .zip(self.pieces())
            .any(|(kind, piece)| kind.name() == name && piece.and_then(|piece| piece.offset_of(key)).is_some())
    }

    pub fn on_board_of(&self, other: &Self) -> Self {
        let Self { board_side, missing, bridged, centre, seats, .. } = other.clone();
        Self { board_side, missing, bridged, centre, seats, ..self.clone() }
    }
}

/// One `[name]` of the file.
pub(super) struct Section {
    pub name: String,
    pub offset: usize,
    pub settings: Settings,
}

fn parse(toml: &str) -> Result<BTreeMap<String, Placed<Settings>>, Mistake> {
    let mistake = |error: &toml::de::Error, cause| Mistake { offset: error.span().map_or(0, |span| span.start), cause };
    let document =
        toml::Deserializer::parse(toml).map_err(|error| mistake(&error, format!("not TOML: {}", error.message())))?;
    // The author of a variant need not know Rust's words.
    let words = [("unknown field", "unknown key"), ("i64", "a whole number"), ("a sequence", "a list in [ ]")];
    let plain = |message: &str| words.iter().fold(message.to_owned(), |text, (old, new)| text.replace(old, new));
    BTreeMap::deserialize(document).map_err(|error| mistake(&error, plain(error.message())))
}

/// The sections in the order of the file.
pub(super) fn read_sections(toml: &str, most: usize) -> Result<Vec<Section>, Mistake> {
    let section = |(name, Placed { value, offset })| Section { name, offset, settings: value };
    let mut sections: Vec<Section> = parse(toml)?.into_iter().map(section).collect();
    sections.sort_by_key(|section| section.offset);
    if let Some(extra) = sections.get(most) {
        return Err(Mistake::too_many_variants(extra.offset, most));
    }
    for (place, Section { name, offset, .. }) in sections.iter().enumerate() {
        let mistake = |cause: &str| Mistake { offset: *offset, cause: format!("the name {} {cause}", quoted(name)) };
        // A name must be one word of the protocol, and safe in a URL.
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
        if !(1..=MAX_NAME_LENGTH).contains(&name.len()) || !name.chars().all(is_allowed) {
            return Err(mistake(&format!("must be 1 to {MAX_NAME_LENGTH} ASCII letters, digits, '-', '_' or '.'")));
        }
        if sections[..place].iter().any(|other| other.name.eq_ignore_ascii_case(name)) {
            return Err(mistake("is defined twice; letter case does not count"));
        }
    }
    Ok(sections)
}
