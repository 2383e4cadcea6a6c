//! Variants: the built-in ones, and files of more.

mod check;
mod print;
mod settings;
mod values;
mod variant;

use std::io::Read;
use std::path::Path;

use once_cell::sync::Lazy;

use super::VariantError;
use crate::text::{Line, Lines, cut, escaped, quoted};
use settings::{Section, Settings};
use values::Mistake;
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
        *self = self.extended(toml).map_err(|mistake| VariantError::Mistake {
            file: file.into(),
            line: 1 + toml.bytes().take(mistake.offset).filter(|&byte| byte == b'\n').count(),
            cause: escaped(cut(&mistake.cause, 400)),
        })?;
        Ok(())
    }

    fn extended(&self, toml: &str) -> Result<Self, Mistake> {
        let sections = settings::read_sections(toml, MAX_VARIANTS)?;
        let mut extended = self.clone();
        for (section, settings) in sections.iter().zip(self.inherit_all(&sections)?) {
            let variant = Variant::new(&section.name, check::definition(section, &settings)?, settings);
            match extended.place_of(&section.name) {
                Some(place) => extended.list[place] = variant,
                None if extended.list.len() < MAX_VARIANTS => extended.list.push(variant),
                None => return Err(Mistake::too_many_variants(section.offset, MAX_VARIANTS)),
            }
        }
        Ok(extended)
    }

    /// The settings of each section, with the gaps filled from its bases.
    fn inherit_all(&self, sections: &[Section]) -> Result<Vec<Settings>, Mistake> {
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
                        break original
                            .filter(|_| next == place)
                            .map(|variant| variant.settings().clone())
                            .ok_or_else(|| {
                                base.mistake(format!("a circle of bases leads back to {}", quoted(&base.value)))
                            })?;
                    }
                    None => {
                        let unknown = |_| base.mistake(format!("the base {} is no known variant", quoted(&base.value)));
                        break self.get(&base.value).map_err(unknown)?.settings().clone();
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
    let mut text = String::new();
    for line in Lines::new(&bytes[..], usize::MAX) {
        let (Line::Text(line) | Line::TooLong(line)) = line.map_err(unreadable)?;
        text.extend([&line, "\n"]);
    }
    Ok(text)
}
