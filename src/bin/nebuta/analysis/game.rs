//! The games that a review is given, and what it says of them beside its verdicts.

use anyhow::{Result, anyhow, ensure};
use itertools::Itertools;
use nebuta::formats::{FinishedGame, GameTree, Record};
use nebuta::protocol::{Settings, escaped};
use serde_json::{Value, json};

use crate::arena::games::{RECORDS, StoredGame, stored_games, tree_of};
use crate::files::Source;
use crate::printing::{cause, printable};

pub struct GameToReview {
    pub tree: GameTree,
    /// `None` for a bare position with its turns, of which nothing more is known.
    number: Option<u64>,
    finished: Option<FinishedGame>,
    is_record: bool,
}

/// The outer error ends the file, and the inner one names a bad game.
type Games = Box<dyn Iterator<Item = Result<Result<GameToReview>>>>;

fn bare_game(source: Source, number: Option<u64>, settings: &Settings) -> Result<GameToReview> {
    ensure!(number.is_none(), "--game chooses among the records of a match or the games of PGN, and it holds neither");
    let (game, _) = source.saved_game()?.fitting(&settings.variants, &settings.variant)?;
    Ok(GameToReview { tree: GameTree::from(&game), number: None, finished: None, is_record: false })
}

/// Those of a PGN file or of a match's records, or with a `number` only that one. Any other file holds one position.
pub fn games_in(mut source: Source, number: Option<u64>, settings: &Settings) -> Result<Games> {
    if source.is_pgn()? || source.is(&RECORDS)? {
        let games = stored_games(source, settings, number)?;
        return Ok(Box::new(games.map(|game| Ok(game?.map(GameToReview::from)))));
    }
    let name = source.name.clone();
    let game = bare_game(source, number, settings).map_err(|error| anyhow!("{name}: {}", cause(&error)))?;
    Ok(Box::new(std::iter::once(Ok(Ok(game)))))
}

impl From<StoredGame> for GameToReview {
    fn from(game: StoredGame) -> Self {
        match game {
            StoredGame::Record(record) => Self {
                tree: tree_of(&record),
                number: Some(record.number),
                finished: Some(record.game),
                is_record: true,
            },
            StoredGame::Pgn(game) => {
                Self { tree: game.tree, number: Some(game.number), finished: game.finished, is_record: false }
            }
        }
    }
}

impl GameToReview {
    /// One for each side, or none if nobody is named.
    pub fn names(&self) -> Vec<String> {
        Some(self.tree.names()).filter(|names| names.iter().any(|name| name != "?")).unwrap_or_default()
    }

    pub fn names_heading(&self) -> &'static str {
        if self.is_record { "engine" } else { "name" }
    }

    pub fn title(&self) -> String {
        let mut title = self.tree.start.variant().name().to_owned();
        title.extend(self.number.map(|number| format!(", game {number}")));
        let names = self.names().iter().map(|name| printable(name)).join(" against ");
        title.extend((!names.is_empty()).then(|| format!(": {names}")));
        if let Some(game) = &self.finished {
            title += &format!("\n{}", escaped(&game.to_string()));
            let details = game.forfeits().filter(|(.., forfeit)| !forfeit.detail.is_empty());
            title.extend(details.map(|(side, _, forfeit)| format!("\nside {side}: {}", printable(&forfeit.detail))));
        }
        title
    }

    /// Some keys of the line that the game would have as a record.
    pub fn summary(&self) -> Value {
        let Some(number) = self.number else { return Value::Null };
        let mut line = match self.finished.clone() {
            Some(game) => json!(Record::<Value> { number, opening: None, game, settings: None, is_corrected: false }),
            None => json!({ "game": number, "sides": self.tree.names() }),
        };
        line["stand_ins"] = line.get("stand_ins").cloned().unwrap_or(json!([]));
        ["game", "sides", "result", "reason", "forfeit", "stand_ins"]
            .into_iter()
            .map(|key| (key, line[key].take()))
            .collect()
    }
}
