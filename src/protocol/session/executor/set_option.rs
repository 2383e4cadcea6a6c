//! What each option does.

use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use super::Executor;
use crate::engine::Weights;
use crate::protocol::options::{OptionId, declarations};
use crate::protocol::{ErrorCode, Failure, Notice, NoticeCode, Reply};
use crate::tablebase::Table;
use crate::text::{escaped, quoted};

const EVAL_FILE: &str = "EvalFile";
pub(super) const TABLE_PATH: &str = "TablePath";
/// The characters of a path that a message shows.
const MAX_PATH_LENGTH: usize = 100;

impl Executor {
    pub(super) fn set_option(&mut self, name: &str, value: &str) -> Result<(), Failure> {
        let unknown = || ErrorCode::BadOption.because(format!("there is no option {}; 'uci' lists them", quoted(name)));
        let option =
            declarations(&self.settings).into_iter().find(|option| option.is_called(name)).ok_or_else(unknown)?;
        let number = option.number(value)?;
        match option.id {
            OptionId::Variant => self
                .new_game(Some(value.into()))
                .map_err(|failure| Failure { code: ErrorCode::BadOption, ..failure })?,
            OptionId::VariantPath => self.load_variant_file(value)?,
            OptionId::Hash => self.engine.set_hash(number as usize)?,
            OptionId::ClearHash => self.engine.clear_memory(),
            OptionId::Threads => self.engine.options_mut().threads = number as usize,
            OptionId::SkillLevel => self.engine.options_mut().skill_level = number as u8,
            OptionId::Seed => self.engine.options_mut().seed = number,
            OptionId::MultiPv => self.engine.options_mut().multi_pv = number as usize,
            OptionId::DistinctFirstActions => self.engine.options_mut().distinct_first_actions = number == 1,
            OptionId::Ponder => self.shows_ponder = number == 1,
            OptionId::MoveOverhead => self.engine.options_mut().move_overhead = Duration::from_millis(number),
            OptionId::CompactMoves => self.compact = number == 1,
            OptionId::ShowWdl => self.shows_wdl = number == 1,
            OptionId::ShowChances => self.shows_chances = number == 1,
            OptionId::EvalFile => self.load_weights(value)?,
            OptionId::TablePath => self.open_table(value)?,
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

    fn load_variant_file(&mut self, value: &str) -> Result<(), Failure> {
        let Some(path) = self.file("VariantPath", value)? else { return Ok(()) };
        self.load_variants(|variants| variants.load_file(path)).map_err(|error| ErrorCode::BadOption.because(error))
    }

    fn open_table(&mut self, value: &str) -> Result<(), Failure> {
        let is_off = value.eq_ignore_ascii_case("none");
        let table = if is_off { None } else { self.file(TABLE_PATH, value)? }.map(Table::open).transpose();
        let table = table.map_err(|error| bad_file(TABLE_PATH, value, error))?;
        self.engine.set_table(table.or_else(|| self.settings.table.clone().filter(|_| !is_off)));
        self.engine.use_built_in_table(!is_off);
        self.reported_misfits.retain(|&(option, _)| option != TABLE_PATH);
        Ok(())
    }

    fn load_weights(&mut self, value: &str) -> Result<(), Failure> {
        let weights = if value.eq_ignore_ascii_case("none") {
            Ok(Weights::general())
        } else {
            self.file(EVAL_FILE, value)?.map_or_else(|| Ok(Weights::default()), Weights::from_file)
        };
        self.engine.set_weights(weights.map_err(|error| bad_file(EVAL_FILE, value, error))?);
        self.reported_misfits.retain(|&(option, _)| option != EVAL_FILE);
        Ok(())
    }

    /// Says which of the client's files are not for the present variant, unless it has said so.
    pub(super) fn warn_of_unused_files(&mut self) {
        // The table that a session starts with is none of its client's business.
        let table = self.engine.table_misfit().filter(|_| self.settings.table.is_none());
        for (option, misfit) in [(EVAL_FILE, self.engine.weights_misfit()), (TABLE_PATH, table)] {
            if let Some(misfit) = misfit.filter(|misfit| self.reported_misfits.insert((option, misfit.clone()))) {
                self.send(Reply::Notice(unused_file(option, misfit)));
            }
        }
    }
}

pub(super) fn unused_file(option: &str, why: impl Display) -> Notice {
    NoticeCode::UnusedFile.about(option, format_args!("is not used: {why}"))
}

/// A long path loses its start, since its end names the file.
fn bad_file(option: &str, path: &str, cause: impl Display) -> Failure {
    let start = path.char_indices().nth_back(MAX_PATH_LENGTH - 1).map_or(0, |(place, _)| place);
    let (gap, end) = (if start > 0 { "..." } else { "" }, escaped(&path[start..]));
    ErrorCode::BadOption.because(format!("{option} '{gap}{end}': {cause}"))
}
