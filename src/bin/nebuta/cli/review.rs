//! `nebuta review`

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{self, ExitCode};
use std::sync::{Arc, Mutex, mpsc};

use anyhow::{Context, Result, bail};
use clap::Args;
use nebuta::engine::{Engine, Review, ReviewEvent, ReviewScope};
use nebuta::protocol::{Message, Reply, Settings};
use serde_json::{Value, json};

use super::limits::LimitFlags;
use crate::analysis::{GameToReview, games_in};
use crate::arena::games::PgnFile;
use crate::files::Source;
use crate::locks::lock;
use crate::printing::{complain, is_closed_output, merged, say};
use crate::signals::on_interrupt;
use crate::{exit, review_table};

#[derive(Args)]
pub struct Arguments {
    /// Games as PGN, the records of a match, or a position with its turns; - is standard input
    file: PathBuf,
    /// Only the game of this number [default: all]
    #[arg(long, value_name = "N")]
    game: Option<u64>,
    #[command(flatten)]
    limits: LimitFlags,
    /// Write the games as PGN, with the review's marks and better turns
    #[arg(long, value_name = "FILE")]
    pgnout: Option<PathBuf>,
    /// Print one JSON object for each turn, and after each game one with the accuracy
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self, settings: &Settings) -> Result<ExitCode> {
        let source = Source::open(&self.file)?;
        let name = source.name.clone();
        let games = games_in(source, self.game, settings)?;
        let out = Arc::new(Mutex::new(self.pgnout.as_deref().map(PgnFile::create).transpose()?));
        let on_signal = Arc::clone(&out);
        on_interrupt(move || {
            let _no_game_is_half_written = lock(&on_signal);
            process::exit(exit::INTERRUPTED.into())
        })?;

        let (mut reviewed, mut bad) = (0, 0);
        for game in games {
            let mut game = match (game?, self.game) {
                (Ok(_), Some(number)) if reviewed > 0 => {
                    complain(&format!("several records are game {number}, and this was the first"));
                    break;
                }
                (Ok(game), _) => game,
                (Err(error), _) => {
                    complain(&error.to_string());
                    bad += 1;
                    continue;
                }
            };
            let review = match self.review(&game, reviewed == 0) {
                Err(error) if is_closed_output(&error) => return Ok(ExitCode::SUCCESS),
                review => review?,
            };
            if let Some(out) = &*lock(&out) {
                game.tree.annotate(&review);
                out.add(&game.tree)?;
            }
            reviewed += 1;
        }
        match (reviewed, self.game) {
            (0, Some(number)) if bad == 0 => bail!("{name}: it has no game {number}"),
            (0, _) => bail!("{name}: there is no game to review"),
            (_, None) if bad > 0 => Ok(exit::FAILURE.into()),
            _ => Ok(ExitCode::SUCCESS),
        }
    }

    /// With a file to write, the work goes on even if nobody reads.
    fn print(&self, text: &str) -> Result<()> {
        if self.pgnout.is_some() { say(text) } else { Ok(writeln!(io::stdout(), "{text}")?) }
    }

    fn print_reply(&self, text: &str, reply: Reply, more_keys: Value) -> Result<()> {
        let object = merged([Message { reply, is_compact: false }.to_json(), more_keys]);
        if self.json { self.print(&object.to_string()) } else { self.print(text) }
    }

    /// Prints each turn as it is judged.
    fn review(&self, game: &GameToReview, is_first: bool) -> Result<Review> {
        if !self.json {
            let (gap, sides) = (if is_first { "" } else { "\n" }, game.tree.start.variant().sides());
            self.print(&format!("{gap}{}\n{}", game.title(), review_table::head(sides)))?;
        }
        let (mut engine, (sender, events)) = (Engine::new(game.tree.end()?), mpsc::channel());
        let authors = review_table::other_authors(&game.tree);
        let scope = ReviewScope { except: authors.keys().copied().collect(), ..ReviewScope::default() };
        engine.start_review(self.limits.limits(), scope, move |event| drop(sender.send(event)))?;
        let mut finished = None;
        for event in events {
            match event {
                ReviewEvent::Turn(turn) => {
                    let author = authors.get(&turn.number).map(String::as_str);
                    let by = author.map_or(Value::Null, |author| json!({ "by": author }));
                    self.print_reply(&review_table::row(&turn, author), Reply::TurnReview(turn), by)?;
                }
                ReviewEvent::Finished(review) => finished = Some(review),
                _ => {}
            }
        }
        let review = finished.context("the review has failed")?;
        let foot = review_table::foot(&review, game.names_heading(), &game.names());
        self.print_reply(&foot, Reply::Accuracy(review.clone()), game.summary()).map(|()| review)
    }
}
