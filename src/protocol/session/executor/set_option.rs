//! What each option does.

use std::path::Path;
use std::time::Duration;

use super::Executor;
use crate::engine::Weights;
use crate::protocol::options::{Setting, declarations};
use crate::protocol::{ErrorCode, Failure};
use crate::tables::Table;
use crate::text::quoted;

impl Executor {
    pub(super) fn set_option(&mut self, name: &str, value: &str) -> Result<(), Failure> {
        let unknown = || ErrorCode::BadOption.because(format!("there is no option {}; 'uci' lists them", quoted(name)));
        let option =
            declarations(&self.settings).into_iter().find(|option| option.is_called(name)).ok_or_else(unknown)?;
        let number = option.number(value)?;
        match option.setting {
            Setting::Variant => {
                self.new_game(Some(value.into())).map_err(|failure| ErrorCode::BadOption.because(failure.message))?
            }
            Setting::VariantPath => self.load_variants(value)?,
            Setting::Hash => self.engine.set_hash(number as usize)?,
            Setting::ClearHash => self.engine.clear_memory(),
            Setting::Threads => self.engine.options_mut().threads = number as usize,
            Setting::SkillLevel => self.engine.options_mut().skill_level = number as u8,
            Setting::Seed => self.engine.options_mut().seed = number,
            Setting::MultiPv => self.engine.options_mut().multi_pv = number as usize,
            Setting::Ponder => self.shows_ponder = number == 1,
            Setting::MoveOverhead => self.engine.options_mut().move_overhead = Duration::from_millis(number),
            Setting::CompactMoves => self.compact = number == 1,
            Setting::ShowWdl => self.shows_wdl = number == 1,
            Setting::ShowChances => self.shows_chances = number == 1,
            Setting::EvalFile => self.load_weights(value)?,
            Setting::TablePath => self.open_table(value)?,
        }
        Ok(())
    }

    /// The file that an option's value names, if it names one.
    fn file<'a>(&self, option: &str, value: &'a str) -> Result<Option<&'a Path>, Failure> {
        match value {
            // GUIs send an option's default back as it was declared.
            "" | "<empty>" => Ok(None),
            _ if self.settings.is_trusted => Ok(Some(Path::new(value))),
            _ => Err(ErrorCode::BadOption.because(format!("{option} is refused: this session may not read files"))),
        }
    }

    fn load_variants(&mut self, value: &str) -> Result<(), Failure> {
        let Some(path) = self.file("VariantPath", value)? else { return Ok(()) };
        self.settings.variants.load_file(path).map_err(|error| ErrorCode::BadOption.because(error))
    }

    fn open_table(&mut self, value: &str) -> Result<(), Failure> {
        let open = |path| Table::open(path).and_then(|table| table.check(self.engine.game().variant()).map(|()| table));
        let refusal = |error| ErrorCode::BadOption.because(format!("TablePath {}: {error}", quoted(value)));
        let table = self.file("TablePath", value)?.map(open).transpose().map_err(refusal)?;
        self.engine.set_table(table.or_else(|| self.settings.table.clone()));
        Ok(())
    }

    fn load_weights(&mut self, value: &str) -> Result<(), Failure> {
        let weights = if value.eq_ignore_ascii_case("none") {
            Ok(Weights::general())
        } else {
            self.file("EvalFile", value)?.map_or_else(|| Ok(Weights::default()), Weights::from_file)
        };
        let refusal = |error| ErrorCode::BadOption.because(format!("EvalFile {}: {error}", quoted(value)));
        weights.and_then(|weights| self.engine.set_weights(weights)).map_err(refusal)
    }
}
