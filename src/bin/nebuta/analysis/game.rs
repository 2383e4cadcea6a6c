//! The game that a file holds.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use nebuta::formats::{Record, RecordLine, Replayer};
use nebuta::protocol::Settings;
use nebuta::rules::GameState;

use crate::arena::games::{RECORDS, read_records};
use crate::files::Source;
use crate::printing::complain;

/// A saved game, or the game of that `number` in a match's records, with its record.
pub fn game_in(mut source: Source, number: Option<u64>, settings: &Settings) -> Result<(GameState, Option<Record>)> {
    if !source.is(&RECORDS)? {
        ensure!(number.is_none(), "--game chooses among the records of a match, and it holds none");
        return Ok((source.saved_game()?.fitting(&settings.variants, &settings.variant)?.0, None));
    }
    let (mut chosen, mut count) = (None, 0);
    let choose = |record: RecordLine| {
        if number.is_none_or(|number| number == record.game) {
            chosen.get_or_insert(record);
            count += 1;
        }
        Ok(())
    };
    read_records(source.reader, Path::new(&source.name), choose, |error| {
        complain(&error.to_string());
        Ok(())
    })?;
    match (chosen, number) {
        (None, Some(number)) => bail!("it has no game {number}"),
        (None, None) => bail!("it has no whole record"),
        (Some(_), None) if count > 1 => bail!("it has {count} games; choose one with --game N"),
        (Some(record), _) => {
            if count > 1 {
                complain(&format!("{count} records are game {}, and this is the first", record.game));
            }
            let name = format!("game {}", record.game);
            let record: Record = Replayer::new(settings.variants.clone()).replay(record).context(name)?;
            Ok((record.game.state.clone(), Some(record)))
        }
    }
}
