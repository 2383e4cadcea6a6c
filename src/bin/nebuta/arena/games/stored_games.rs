//! The games of a file, which holds either PGN or records.

use anyhow::{Context, Result, anyhow};
use nebuta::formats::{FinishedGame, GameTree, PgnError, RecordLine, Replayer};
use nebuta::protocol::Settings;

use super::record_file::read_records;
use super::settings::Record;
use crate::files::Source;

pub enum StoredGame {
    Record(Box<Record>),
    Pgn(Box<PgnGame>),
}

pub struct PgnGame {
    /// Its place in the file, from 1.
    pub number: u64,
    pub tree: GameTree,
    /// `None` if it has no result.
    pub finished: Option<FinishedGame>,
}

/// The outer error ends the file. The inner one names a bad game, after which the others are still read.
type StoredGames = Box<dyn Iterator<Item = Result<Result<StoredGame>>>>;

fn pgn_games(source: Source, settings: &Settings, only: Option<u64>) -> StoredGames {
    let (name, mut reader) = (source.name.clone(), source.pgn_games(settings));
    let next = move || {
        let (read, number) = (reader.next()?, reader.game_number() as u64);
        let game = read.and_then(|tree| {
            let finished = tree.to_finished().map_err(|error| reader.mistake(error))?;
            Ok(StoredGame::Pgn(PgnGame { number, tree, finished }.into()))
        });
        Some(match game {
            Err(PgnError::Unreadable(error)) => Some(Err(error).context(format!("{name} cannot be read"))),
            _ if only.is_some_and(|only| only != number) => None,
            game => Some(Ok(game.map_err(|error| anyhow!("{name}, {error}")))),
        })
    };
    Box::new(std::iter::from_fn(next).flatten())
}

/// One at a time, and checked against the rules. With `only`, just the games that have this number.
pub fn stored_games(mut source: Source, settings: &Settings, only: Option<u64>) -> Result<StoredGames> {
    if source.is_pgn()? {
        return Ok(pgn_games(source, settings, only));
    }
    let mut replayer = Replayer::new(settings.variants.clone());
    let replay = move |line: RecordLine| {
        let wanted = only.is_none_or(|only| only == line.game).then_some(line);
        Ok(wanted.map(|line| replayer.replay(line)).transpose()?.map(|record| StoredGame::Record(Box::new(record))))
    };
    let records = read_records(source.reader, source.name, replay);
    Ok(Box::new(records.filter_map(|record| record.map(Result::transpose).transpose())))
}
