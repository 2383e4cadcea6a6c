//! Reads the keys of a variant file, each with its place, without judging them together.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::hex::Cell;
use crate::rules::PieceKind;
use crate::rules::notation::placed_piece;
use crate::text::quoted;

const LONGEST_NAME: usize = 40;
/// No list has use for more items than the largest board has cells.
const LONGEST_LIST: usize = 91;

pub(super) struct Mistake {
    /// Where in the file, in bytes.
    pub offset: usize,
    pub cause: String,
}

impl Mistake {
    pub fn too_many_variants(offset: usize, most: usize) -> Self {
        Self { offset, cause: format!("at most {most} variants can be loaded") }
    }
}

/// A value and where the file has it.
#[derive(Clone, Debug)]
pub(super) struct Placed<T> {
    pub value: T,
    pub offset: usize,
}

impl<T> Placed<T> {
    pub fn mistake(&self, cause: String) -> Mistake {
        Mistake { offset: self.offset, cause }
    }
}

pub(super) type List<T> = Placed<Vec<Placed<T>>>;

#[derive(Clone, Debug, Default)]
pub(super) struct SeatSettings {
    pub name: Option<String>,
    pub colour: Option<String>,
    pub pieces: Vec<Placed<(Cell, PieceKind)>>,
}

macro_rules! settings {
    ($($key:ident: $kind:ty = $read:expr,)*) => {
        /// The keys that a variant gives or inherits.
        #[derive(Clone, Debug, Default)]
        pub(super) struct Settings {
            $(pub $key: Option<$kind>,)*
        }

        impl Settings {
            /// These settings, with the gaps filled from `base`.
            pub fn over(&self, base: &Self) -> Self {
                Self { $($key: self.$key.as_ref().or(base.$key.as_ref()).cloned(),)* }
            }

            pub fn gives(&self, key: &str) -> bool {
                $(key == stringify!($key) && self.$key.is_some())||*
            }

            fn read(&mut self, entry: &Entry<'_>) -> Result<(), Mistake> {
                match entry.key {
                    $(stringify!($key) => self.$key = Some($read(entry)?),)*
                    _ => return Err(entry.unknown_key(concat!("base", $(", ", stringify!($key)),*))),
                }
                Ok(())
            }
        }
    };
}

settings! {
    game: Placed<String> = Entry::text,
    board_side: Placed<i64> = Entry::number,
    missing: List<Cell> = Entry::cells,
    centre: List<Cell> = Entry::cells,
    seats: List<SeatSettings> = Entry::seats,
    seats_in_use: List<i64> = Entry::numbers,
    players: Placed<i64> = Entry::number,
    sides: Placed<i64> = Entry::number,
    centre_to_win: Placed<i64> = Entry::number,
    pips_to_win: Placed<i64> = Entry::number,
    quiet_limit: Placed<i64> = Entry::number,
    repetitions: Placed<i64> = Entry::number,
}

/// One `[name]` of the file.
pub(super) struct Section {
    pub name: String,
    pub offset: usize,
    pub base: Option<Placed<String>>,
    pub settings: Settings,
}

/// A key with its value, or with one item of its list.
struct Entry<'a> {
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Entry<'a> {
    /// The entries of `table` in the order of the file.
    fn all(table: &'a DeTable<'a>) -> Vec<Self> {
        let mut entries: Vec<_> = table.iter().map(|(key, value)| Self { key: key.get_ref(), value }).collect();
        entries.sort_by_key(|entry| entry.value.span().start);
        entries
    }

    fn placed<T>(&self, value: T) -> Placed<T> {
        Placed { value, offset: self.value.span().start }
    }

    fn mistake(&self, cause: String) -> Mistake {
        self.placed(()).mistake(cause)
    }

    fn unknown_key(&self, known: &str) -> Mistake {
        self.mistake(format!("unknown key {}; the keys are {known}", quoted(self.key)))
    }

    fn expected(&self, what: &str) -> Mistake {
        self.mistake(format!("{} takes {what}, not this {}", quoted(self.key), self.value.get_ref().type_str()))
    }

    fn text(&self) -> Result<Placed<String>, Mistake> {
        let text = self.value.get_ref().as_str().ok_or_else(|| self.expected("text in quotes"))?.trim();
        if text.chars().count() > LONGEST_NAME || text.chars().any(char::is_control) {
            return Err(self.mistake(format!("{} is not one line of at most {LONGEST_NAME} characters", quoted(text))));
        }
        Ok(self.placed(text.into()))
    }

    fn number(&self) -> Result<Placed<i64>, Mistake> {
        let integer = self.value.get_ref().as_integer().ok_or_else(|| self.expected("a whole number"))?;
        let number = i64::from_str_radix(integer.as_str(), integer.radix());
        number
            .map(|number| self.placed(number))
            .map_err(|_| self.mistake(format!("{} is far too large", quoted(self.key))))
    }

    /// Each item of a list, or the value itself if it is no list.
    fn list<T>(&self, read: impl Fn(&Self) -> Result<Vec<T>, Mistake>) -> Result<List<T>, Mistake> {
        let values = self.value.get_ref().as_array().map_or(std::slice::from_ref(self.value), |array| array);
        let mut items = Vec::new();
        for value in values {
            let item = Self { key: self.key, value };
            items.extend(read(&item)?.into_iter().map(|value| item.placed(value)));
            if items.len() > LONGEST_LIST {
                return Err(item.mistake(format!("{} has more than {LONGEST_LIST} items", quoted(self.key))));
            }
        }
        Ok(self.placed(items))
    }

    /// Words may be the items of a list, or share a string.
    fn words<T>(&self, read: impl Fn(&str) -> Result<T, String>) -> Result<List<T>, Mistake> {
        self.list(|item| {
            let text = item.value.get_ref().as_str().ok_or_else(|| item.expected("text in quotes"))?;
            let words = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
            words.map(|word| read(word).map_err(|cause| item.mistake(cause))).collect()
        })
    }

    fn numbers(&self) -> Result<List<i64>, Mistake> {
        self.list(|item| Ok(vec![item.number()?.value]))
    }

    fn cells(&self) -> Result<List<Cell>, Mistake> {
        self.words(|word| word.parse::<Cell>().map_err(|error| error.to_string()))
    }

    fn seats(&self) -> Result<List<SeatSettings>, Mistake> {
        self.list(|item| Ok(vec![item.seat()?]))
    }

    fn seat(&self) -> Result<SeatSettings, Mistake> {
        let table =
            self.value.get_ref().as_table().ok_or_else(|| self.expected("tables such as { cells = \"b1 c1\" }"))?;
        let mut seat = SeatSettings::default();
        for entry in Self::all(table) {
            match entry.key {
                "name" => seat.name = Some(entry.text()?.value),
                "colour" => seat.colour = Some(entry.text()?.value),
                "cells" => {
                    let cells = entry.cells()?.value.into_iter();
                    seat.pieces.extend(
                        cells.map(|cell| Placed { value: (cell.value, PieceKind::Member), offset: cell.offset }),
                    );
                }
                "pieces" => {
                    let no_piece =
                        |word: &str| format!("{} is no piece; write a letter and a cell, as in Ra3", quoted(word));
                    seat.pieces.extend(entry.words(|word| placed_piece(word).ok_or_else(|| no_piece(word)))?.value);
                }
                _ => return Err(entry.unknown_key("name, colour, and cells (Haneto) or pieces (Hexachess)")),
            }
        }
        Ok(seat)
    }

    fn section(&self) -> Result<Section, Mistake> {
        let name = quoted(self.key);
        let outside =
            || self.mistake(format!("{name} stands outside a variant; begin one with a line such as [my-variant]"));
        let table = self.value.get_ref().as_table().ok_or_else(outside)?;
        // A name must be one word of the protocol, and safe in a URL.
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
        if !(1..=LONGEST_NAME).contains(&self.key.len()) || !self.key.chars().all(is_allowed) {
            return Err(self.mistake(format!(
                "the name {name} must be 1 to {LONGEST_NAME} ASCII letters, digits, '-', '_' or '.'"
            )));
        }
        let mut section = Section {
            name: self.key.into(),
            offset: self.value.span().start,
            base: None,
            settings: Settings::default(),
        };
        for entry in Self::all(table) {
            if entry.key == "base" {
                section.base = Some(entry.text()?);
            } else {
                section.settings.read(&entry)?;
            }
        }
        Ok(section)
    }
}

pub(super) fn read_sections(toml: &str, most: usize) -> Result<Vec<Section>, Mistake> {
    let document = DeTable::parse(toml).map_err(|error| Mistake {
        offset: error.span().map_or(0, |span| span.start),
        cause: format!("not TOML: {}", error.message()),
    })?;
    let mut sections: Vec<Section> = Vec::new();
    for entry in Entry::all(document.get_ref()) {
        let section = entry.section()?;
        if sections.iter().any(|other| other.name.eq_ignore_ascii_case(&section.name)) {
            return Err(
                entry.mistake(format!("{} is defined twice; letter case does not count", quoted(&section.name)))
            );
        }
        if sections.len() == most {
            return Err(Mistake::too_many_variants(section.offset, most));
        }
        sections.push(section);
    }
    Ok(sections)
}
