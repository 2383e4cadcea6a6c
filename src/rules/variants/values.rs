//! The kinds of value in a variant file, each with its place.

use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use crate::hex::Cell;
use crate::rules::movement::WIDEST;
use crate::rules::notation::placed_piece;
use crate::rules::{PieceKind, Shapes};
use crate::text::quoted;

pub(super) const MAX_NAME_LENGTH: usize = 40;
/// No list has use for more items than the largest board has cells.
const MAX_LIST_LENGTH: usize = 91;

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
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Spanned<T>")]
pub(super) struct Placed<T> {
    pub value: T,
    pub offset: usize,
}

impl<T> From<Spanned<T>> for Placed<T> {
    fn from(spanned: Spanned<T>) -> Self {
        Self { offset: spanned.span().start, value: spanned.into_inner() }
    }
}

impl<T> Placed<T> {
    pub fn mistake(&self, cause: String) -> Mistake {
        Mistake { offset: self.offset, cause }
    }
}

/// One short line of text.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct ShortText(String);

impl TryFrom<String> for ShortText {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let text = text.trim();
        if text.chars().count() > MAX_NAME_LENGTH || text.chars().any(char::is_control) {
            return Err(format!("{} is not one line of at most {MAX_NAME_LENGTH} characters", quoted(text)));
        }
        Ok(Self(text.into()))
    }
}

impl Deref for ShortText {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// A list of bounded length, because every variant that inherits it has a copy.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<Placed<T>>")]
pub(super) struct List<T>(Vec<Placed<T>>);

impl<T> TryFrom<Vec<Placed<T>>> for List<T> {
    type Error = String;

    fn try_from(items: Vec<Placed<T>>) -> Result<Self, String> {
        if items.len() > MAX_LIST_LENGTH {
            return Err(format!("a list has more than {MAX_LIST_LENGTH} items"));
        }
        Ok(Self(items))
    }
}

impl<T> Deref for List<T> {
    type Target = [Placed<T>];

    fn deref(&self) -> &[Placed<T>] {
        &self.0
    }
}

/// The shape of a leap or a slide.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Vec<i64>")]
pub(super) struct Shape([u8; 2]);

impl TryFrom<Vec<i64>> for Shape {
    type Error = String;

    fn try_from(numbers: Vec<i64>) -> Result<Self, String> {
        match numbers[..] {
            [a, b] if a.min(b) >= 0 && (1..=WIDEST.into()).contains(&a.saturating_add(b)) => {
                Ok(Self([a as u8, b as u8]))
            }
            [a, b] => {
                Err(format!("[{a}, {b}] is past the limits: neither is negative, and together they are 1 to {WIDEST}"))
            }
            _ => Err(format!("a leap or a slide is two numbers, as in [[2, 1]], and this has {}", numbers.len())),
        }
    }
}

impl List<Shape> {
    pub fn shapes(&self) -> Shapes {
        self.iter().fold(Shapes::default(), |shapes, shape| shapes.with(shape.value.0))
    }
}

pub(super) trait FromWord: Copy {
    fn read(word: &str) -> Result<Self, String>;
}

impl FromWord for Cell {
    fn read(word: &str) -> Result<Self, String> {
        word.parse::<Cell>().map_err(|error| error.to_string())
    }
}

impl FromWord for (Cell, PieceKind) {
    fn read(word: &str) -> Result<Self, String> {
        placed_piece(word).ok_or_else(|| format!("{} is no piece; write a letter and a cell, as in Ra3", quoted(word)))
    }
}

/// Words that are the items of a list, or share a string.
#[derive(Clone, Debug)]
pub(super) struct WordList<T>(List<T>);

impl<T: FromWord> Placed<WordList<T>> {
    /// Those that share a string have its place.
    pub fn words(&self) -> impl Iterator<Item = Placed<T>> {
        self.value.0.iter().map(|word| Placed { value: word.value, offset: word.offset.max(self.offset) })
    }
}

struct WordListVisitor<T>(PhantomData<T>);

impl<'de, T: FromWord> Visitor<'de> for WordListVisitor<T> {
    type Value = List<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text in quotes, or a list of such")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<List<T>, E> {
        let words = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
        let words: Result<Vec<_>, _> = words.map(|word| Ok(Placed { value: T::read(word)?, offset: 0 })).collect();
        words.and_then(List::try_from).map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<List<T>, A::Error> {
        let mut words = Vec::new();
        while let Some(item) = items.next_element::<Placed<WordList<T>>>()? {
            words.extend(item.words());
        }
        List::try_from(words).map_err(Error::custom)
    }
}

impl<'de, T: FromWord> Deserialize<'de> for WordList<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WordListVisitor(PhantomData)).map(Self)
    }
}
