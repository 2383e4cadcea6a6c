//! Variants: the built-in ones, and files of more.

mod check;
mod misfit;
mod outlook;
mod print;
mod settings;
mod values;
mod variant;

use std::io::Read;
use std::path::Path;

use once_cell::sync::Lazy;

use super::VariantError;
use crate::text::{cut, decoded, escaped, quoted};
pub use misfit::Misfit;
pub use outlook::Outlook;
use settings::{Section, Settings};
use values::{Mistake, Placed};
pub(super) use variant::AnyGame;
pub use variant::Variant;

const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_VARIANTS: usize = 1000;

static BUILT_IN: Lazy<Variants> = Lazy::new(|| {
    let mut variants = Variants { list: Vec::new() };
    variants.load("built_in.toml", include_str!("built_in.toml")).expect("every test loads the built-in variants");
    variants
});

/// The variants that can be chosen by name.
///
/// ```
/// use nebuta::rules::Variants;
///
/// let mut variants = Variants::built_in().clone();
/// variants.load("mine.toml", "[quick]\nbase = 'hexachess'\npips_to_win = 8")?;
/// assert_eq!(variants.get("Quick")?.sides(), 2);
/// # Ok::<(), nebuta::rules::VariantError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Variants {
    list: Vec<Variant>,
}

impl Variants {
    /// The ten variants that are built in, `haneto` first.
    pub fn built_in() -> &'static Self {
        &BUILT_IN
    }

    /// All variants, in the order in which they were first defined.
    pub fn iter(&self) -> impl Iterator<Item = &Variant> {
        self.list.iter()
    }

    /// The variant called `name`, in any letter case.
    pub fn get(&self, name: &str) -> Result<&Variant, VariantError> {
        self.place_of(name).map(|place| &self.list[place]).ok_or_else(|| VariantError::Unknown(name.into()))
    }

    /// `haneto`, or what a file has put in its place.
    pub(crate) fn first(&self) -> &Variant {
        &self.list[0]
    }

    fn place_of(&self, name: &str) -> Option<usize> {
        self.list.iter().position(|variant| variant.name().eq_ignore_ascii_case(name))
    }

    /// Adds the variants of a TOML file, as [`load`](Self::load) does.
    pub fn load_file(&mut self, path: &Path) -> Result<(), VariantError> {
        let file = escaped(cut(&path.to_string_lossy(), 1024));
        let text = read_text(path).map_err(|cause| VariantError::Unreadable { file: file.clone(), cause })?;
        self.load(&file, &text)
    }

    /// Adds all the variants in `toml`, or none. One with a known name takes the old one's
    /// place. `file` is what errors call the text.
    pub fn load(&mut self, file: &str, toml: &str) -> Result<(), VariantError> {
        self.add(file, toml, false)
    }

    /// As [`load`](Self::load), but a variant may be over at its start: a record has a first position of its own.
    pub(crate) fn load_stored(&mut self, file: &str, toml: &str) -> Result<(), VariantError> {
        self.add(file, toml, true)
    }

    fn add(&mut self, file: &str, toml: &str, is_stored: bool) -> Result<(), VariantError> {
        *self = self.extended(toml, is_stored).map_err(|mistake| VariantError::Mistake {
            file: file.into(),
            line: 1 + toml.bytes().take(mistake.offset).filter(|&byte| byte == b'\n').count(),
            cause: escaped(cut(&mistake.cause, 400)),
        })?;
        Ok(())
    }

    fn extended(&self, toml: &str, is_stored: bool) -> Result<Self, Mistake> {
        let sections = settings::read_sections(toml, MAX_VARIANTS)?;
        let correction = self.correction(&sections)?;
        let checked = |section: &Section, settings| {
            let variant = Variant::new(&section.name, check::definition(section, &settings)?, settings);
            if !is_stored && variant.is_over_at_start() {
                let offset = section.settings.offset_of("centre").unwrap_or(section.offset);
                let cause = "is over before its first turn: the starting pieces fill the centre, and a side has won it";
                return Err(Mistake { offset, cause: format!("{} {cause}", quoted(&section.name)) });
            }
            Ok(variant)
        };
        let mut extended = self.clone();
        for (section, settings) in sections.iter().zip(self.inherit_all(&sections, correction.as_ref())?) {
            let variant = checked(section, settings)?;
            match extended.place_of(&section.name) {
                Some(place) => extended.list[place] = variant,
                None if extended.list.len() < MAX_VARIANTS => extended.list.push(variant),
                None => return Err(Mistake::too_many_variants(section.offset, MAX_VARIANTS)),
            }
        }
        let Some(board) = &correction else { return Ok(extended) };
        let is_in_file = |name: &str| sections.iter().any(|section| section.name.eq_ignore_ascii_case(name));
        for variant in extended.list.iter_mut().filter(|variant| is_correctable(variant) && !is_in_file(variant.name()))
        {
            let (name, settings) = (variant.name().to_owned(), corrected(variant, Some(board)));
            let misfit = |mistake: Mistake| {
                board.mistake(format!("corrects_board: {} does not fit this board: {}", quoted(&name), mistake.cause))
            };
            let section = Section { name: name.clone(), offset: board.offset, settings: settings.clone() };
            *variant = checked(&section, settings).map_err(misfit)?;
        }
        Ok(extended)
    }

    /// The settings of the section that has `corrects_board`, placed at that key.
    fn correction(&self, sections: &[Section]) -> Result<Option<Placed<Settings>>, Mistake> {
        let mut keys = sections.iter().enumerate().filter_map(|(place, section)| {
            Some((place, section.settings.corrects_board.as_ref().filter(|key| key.value)?))
        });
        let Some((place, key)) = keys.next() else { return Ok(None) };
        if let Some((_, second)) = keys.next() {
            return Err(second.mistake("corrects_board: only one table of a file can correct the board".into()));
        }
        let settings = self.inherit_all(sections, None)?.swap_remove(place);
        // Checked first, so that its mistakes are not laid at the door of those that take its board.
        check::definition(&sections[place], &settings)?;
        Ok(Some(Placed { value: settings, offset: key.offset }))
    }

    /// The settings of each section, with the gaps filled from its bases.
    fn inherit_all(&self, sections: &[Section], board: Option<&Placed<Settings>>) -> Result<Vec<Settings>, Mistake> {
        let mut resolved: Vec<Option<Settings>> = vec![None; sections.len()];
        for first in 0..sections.len() {
            let mut chain = vec![first];
            let mut inherited = loop {
                let place = chain[chain.len() - 1];
                let Some(base) = &sections[place].settings.base else { break Settings::default() };
                let is_base = |name: &str| name.eq_ignore_ascii_case(&base.value);
                match sections.iter().position(|section| is_base(&section.name)) {
                    Some(next) if !chain.contains(&next) => match &resolved[next] {
                        Some(settings) => break settings.clone(),
                        None => chain.push(next),
                    },
                    Some(next) => {
                        // `[haneto] base = "haneto"` corrects the built-in variant.
                        let original = Lazy::get(&BUILT_IN).and_then(|built_in| built_in.get(&base.value).ok());
                        break original.filter(|_| next == place).map(|variant| corrected(variant, board)).ok_or_else(
                            || base.mistake(format!("a circle of bases leads back to {}", quoted(&base.value))),
                        )?;
                    }
                    None => {
                        let unknown = |_| base.mistake(format!("the base {} is no known variant", quoted(&base.value)));
                        break corrected(self.get(&base.value).map_err(unknown)?, board);
                    }
                }
            };
            for &place in chain.iter().rev() {
                inherited = sections[place].settings.over(&inherited);
                resolved[place] = Some(inherited.clone());
            }
        }
        Ok(resolved.into_iter().flatten().collect())
    }
}

/// Whether it is Haneto under a built-in name.
fn is_correctable(variant: &Variant) -> bool {
    let original = Variants::built_in().get(variant.name());
    original.is_ok_and(|original| [original, variant].iter().all(|variant| variant.game_name() == "haneto"))
}

fn corrected(variant: &Variant, board: Option<&Placed<Settings>>) -> Settings {
    let board = board.filter(|_| is_correctable(variant));
    board.map_or_else(|| variant.settings().clone(), |board| variant.settings().on_board_of(&board.value))
}

fn read_text(path: &Path) -> Result<String, String> {
    let unreadable = |error: std::io::Error| format!("cannot be read: {error}");
    // Asked before opening, because opening a pipe waits for its writer.
    if !path.metadata().map_err(unreadable)?.is_file() {
        return Err("is not a regular file".into());
    }
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(unreadable)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err("is over 1 MiB".into());
    }
    Ok(decoded(&bytes))
}
