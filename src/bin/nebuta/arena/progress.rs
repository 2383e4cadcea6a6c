//! The running score on standard error: a bar on a terminal, plain lines otherwise.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};

use super::games::Record;
use super::results::{Scoresheet, Standing};
use crate::printing::printable;

pub struct RunningScore(ProgressBar);

impl RunningScore {
    pub fn new(games: u64, played: u64) -> Self {
        let style = ProgressStyle::with_template("{bar:24} {pos}/{len} {elapsed} {wide_msg}");
        Self(
            ProgressBar::new(games)
                .with_position(played)
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar())),
        )
    }

    pub fn show(&self, record: &Record, sheet: &Scoresheet) {
        let first = Standing::of(0, sheet);
        let llr = sheet.evidence.sprt.as_ref().map(|sprt| format!(", LLR {:.2}", sprt.llr)).unwrap_or_default();
        let score = format!("{} {}, {}{llr}", printable(&first.name), first.score_text(), first.share_text());
        let forfeits: String = (record.game.forfeits())
            .map(|(_, participant, forfeit)| {
                format!(" ({} forfeits: {})", printable(&participant.name), forfeit.detail)
            })
            .collect();
        if self.0.is_hidden() || !forfeits.is_empty() {
            let line = format!(
                "game {}: {} by {}{forfeits}; {score}\n",
                record.number,
                record.game.result(),
                record.game.termination
            );
            let _ = self.0.suspend(|| io::stderr().write_all(line.as_bytes()));
        }
        self.0.set_message(score);
        self.0.inc(1);
    }
}

impl Drop for RunningScore {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
