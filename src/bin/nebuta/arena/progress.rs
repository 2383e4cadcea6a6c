//! The running score on standard error: on a terminal a bar with the standings, and otherwise a line for each game.

use std::io::{self, Write};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use itertools::Itertools;

use super::games::Record;
use super::results::{Scoresheet, Standing};
use crate::printing::printable;

/// More would not fit a small terminal.
const MAX_STANDINGS: usize = 12;

pub struct Progress {
    bar: ProgressBar,
    /// In earlier runs.
    played_before: u64,
}

/// Otherwise the match is about its first engine.
fn is_tournament(sheet: &Scoresheet) -> bool {
    sheet.engines.len() > 2 && sheet.evidence.sprt.is_none()
}

fn score(sheet: &Scoresheet) -> String {
    if is_tournament(sheet) {
        let leader = Standing::of(sheet.engines_by_points()[0], sheet);
        return format!("{} leads with {}", printable(&leader.name), leader.score_text());
    }
    let engine = Standing::of(0, sheet);
    let llr = sheet.evidence.sprt.as_ref().map(|sprt| format!(", LLR {:.2}", sprt.llr)).unwrap_or_default();
    format!("{} {}, {}{llr}", printable(&engine.name), engine.score_text(), engine.share_text())
}

fn standings(sheet: &Scoresheet) -> String {
    let (order, widest) = (sheet.engines_by_points(), sheet.engines.iter().map(|(name, _)| name.chars().count()).max());
    let line = |(place, &engine): (usize, &usize)| {
        let ((name, results), width) = (&sheet.engines[engine], widest.unwrap_or(0));
        format!("{place:3}  {:width$}  {:6.2} of {}", printable(name), results.total.points(), results.total.games)
    };
    let more = (order.len() > MAX_STANDINGS).then(|| format!("     and {} more", order.len() - MAX_STANDINGS));
    (1..).zip(&order).take(MAX_STANDINGS).map(line).chain(more).join("\n")
}

impl Progress {
    /// Says `announcement` first. `sheet` has the games of earlier runs.
    pub fn start(announcement: &str, games: u64, sheet: &Scoresheet) -> Self {
        let _ = writeln!(io::stderr(), "{announcement}");
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} games in {elapsed}{prefix}\n{msg}");
        let bar = ProgressBar::new(games).with_position(sheet.games);
        bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        bar.enable_steady_tick(Duration::from_secs(1));
        Self { bar, played_before: sheet.games }
    }

    pub fn show(&self, record: &Record, sheet: &Scoresheet) {
        let (bar, game) = (&self.bar, &record.game);
        let forfeits: String = (game.forfeits())
            .map(|(_, participant, forfeit)| {
                format!(" ({} forfeits: {})", printable(&participant.name), forfeit.detail)
            })
            .collect();
        if bar.is_hidden() || !forfeits.is_empty() {
            let (number, result, reason) = (record.number, game.result(), game.termination);
            let line = format!("game {number}: {result} by {reason}{forfeits}; {}\n", score(sheet));
            let _ = bar.suspend(|| io::stderr().write_all(line.as_bytes()));
        }
        if bar.is_hidden() {
            return;
        }
        // Games are long and end in bursts, so their mean time says more than the bar's own, recent rate.
        let games_left = bar.length().unwrap_or(0).saturating_sub(sheet.games);
        let time_left = bar.elapsed().mul_f64(games_left as f64 / (sheet.games - self.played_before) as f64);
        let has_sprt = sheet.evidence.sprt.is_some();
        bar.set_prefix(format!(", {} {} left", if has_sprt { "at most" } else { "about" }, HumanDuration(time_left)));
        bar.set_message(if is_tournament(sheet) { standings(sheet) } else { score(sheet) });
        bar.set_position(sheet.games);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
