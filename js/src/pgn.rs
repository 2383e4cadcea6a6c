//! Games from PGN, as JSON of which `lib/game.js` makes a `Game`.

use std::cell::RefCell;
use std::io::{BufRead, BufReader};

use nebuta::formats::{PgnReader, own_definition};
use nebuta::protocol::{Failure, annotations};
use serde_json::{Value, json};

use crate::outside::{self, File, text};
use crate::variants;

/// One type serves a text and a file, which keeps the download small.
pub type Reader<'a> = PgnReader<Box<dyn BufRead + 'a>>;

thread_local! {
    static READER: RefCell<Option<Reader<'static>>> = const { RefCell::new(None) };
}

/// `variant` is that of a game that names none.
pub fn reader<'a>(source: Box<dyn BufRead + 'a>, variant: &str, definition: &str) -> Result<Reader<'a>, Failure> {
    let known = variants::known(definition)?;
    let default = variants::chosen(&known, variant)?;
    Ok(PgnReader::new(source, known).with_default_variant(default))
}

/// It is `null` after the last.
pub fn next_game(reader: &mut Reader) -> Result<Value, Failure> {
    let Some(tree) = reader.next().transpose()? else { return Ok(Value::Null) };
    let variant = tree.start.variant();
    let (name, definition, fen) = (variant.name(), own_definition(variant), tree.start.fen());
    Ok(json!({ "variant": name, "definition": definition, "fen": fen, "annotations": annotations::of(&tree) }))
}

/// Opens this instance's file. The texts are those of [`reader`].
// SAFETY: nothing else has this name.
#[unsafe(no_mangle)]
pub extern "C" fn pgn_open() {
    READER.set(reader(Box::new(BufReader::new(File)), &text(0), &text(1)).map_err(outside::refuse).ok());
}

// SAFETY: nothing else has this name.
#[unsafe(no_mangle)]
pub extern "C" fn pgn_next() {
    outside::answer(READER.with_borrow_mut(|reader| reader.as_mut().map_or(Ok(Value::Null), next_game)));
}
