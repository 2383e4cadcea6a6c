//! Summaries as one page that needs no other file. The template escapes all text.

use clap::ValueEnum;
use itertools::Itertools;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::listing::{Listing, link};
use super::summary::Summary;
use super::tables::{Table, side_by_side};
use super::text::elo_text;
use crate::arena::games::{Conditions, OpeningSource, Record};
use crate::printing::printable;

fn width(share: f64) -> String {
    format!("{:.2}%", 100.0 * share)
}

/// A row of a bar chart, which is full at 100%.
fn bar(label: &str, share: f64, interval: Option<[f64; 2]>, even: Option<f64>, text: &str) -> Markup {
    html! {
        tr {
            th scope="row" { (label) }
            td {
                svg aria-hidden="true" {
                    rect width=(width(share)) height="100%" {}
                    @if let Some(even) = even { line.even x1=(width(even)) x2=(width(even)) y2="100%" {} }
                    @if let Some([low, high]) = interval { line x1=(width(low)) x2=(width(high)) y1="50%" y2="50%" {} }
                }
            }
            td { (text) }
        }
    }
}

fn chart(title: &str, bars: &[Markup]) -> Markup {
    html! {
        h3 { (title) }
        @if bars.is_empty() { p { "None." } } @else { table.chart { @for bar in bars { (bar) } } }
    }
}

fn table(Table(rows): &Table) -> Markup {
    html! {
        .wide { table {
            tr { @for title in &rows[0] { th scope="col" { (title) } } }
            @for row in &rows[1..] { tr { @for cell in row { td { (cell) } } } }
        } }
    }
}

fn charts(summary: &Summary) -> Markup {
    let even = Some(1.0 / summary.sides as f64);
    let shares = summary.engines.iter().map(|engine| {
        let elo = format!(", Elo {}", elo_text(engine.elo, engine.elo_interval));
        let text = engine.share_text() + if summary.is_tournament() { "" } else { &elo };
        bar(&printable(&engine.name), engine.share, engine.share_interval, even, &text)
    });
    let seats = (0..summary.sides).map(|side| {
        let (share, interval) = (summary.share_by_side[side], summary.share_by_side_interval[side]);
        bar(&format!("side {}", side + 1), share, interval, None, &summary.seat_text(side))
    });
    let count = |label: &str, count: u64| bar(label, summary.share_of(count), None, None, &summary.count_text(count));
    let lengths = summary.turns.histogram.iter().map(|bar| count(&format!("{} to {}", bar.from, bar.to), bar.games));
    html! {
        (chart("Share of the points", &shares.collect_vec()))
        p { "A solid line is the 95% interval, and a dashed one an even share." }
        (chart("Wins by seat", &seats.collect_vec()))
        @for (title, causes) in [("Wins by cause", &summary.wins), ("Draws by cause", &summary.draws), ("Forfeits", &summary.forfeits)] {
            (chart(title, &causes.iter().map(|(cause, &games)| count(cause, games)).collect_vec()))
        }
        (chart("Turns a game", &lengths.collect_vec()))
        p { (summary.turns) }
    }
}

fn settings(conditions: &Conditions) -> Markup {
    html! {
        dl {
            @for entrant in &conditions.engines { dt { (printable(&entrant.name)) } dd { code { (printable(&entrant.to_string())) } } }
            dt { "tournament" }
            dd {
                @if let Some(value) = conditions.tournament.to_possible_value() { (value.get_name()) }
                "; games an opening: " (conditions.seatings) "; drawn at turn " (conditions.max_turns)
            }
            dt { "openings" }
            dd {
                @match conditions.openings {
                    OpeningSource::Random { seed, turns } => { "random from seed " (seed) "; least turns: " (turns) }
                    OpeningSource::File { count, .. } => { (count) " from a file" }
                }
            }
        }
    }
}

/// `cells` gives the text under each of the `titles`. `total` is how many such games there are.
fn games(board: &str, records: &[Record], total: u64, titles: [&str; 3], cells: fn(&Record) -> [String; 3]) -> Markup {
    html! {
        @if (records.len() as u64) < total { p { "These are the first " (records.len()) " of " (total) "." } }
        .wide { table {
            tr { th scope="col" { "game" } @for title in titles { th scope="col" { (title) } } }
            @for record in records.iter().sorted_by_key(|record| record.game) {
                tr {
                    td { a href=(link(board, record)) { "game " (record.game) } }
                    @for cell in cells(record) { td.prose { (nebuta::protocol::escaped(&cell)) } }
                }
            }
        } }
    }
}

fn section(summary: &Summary, listing: &Listing, board: &str) -> Markup {
    let forfeit = |record: &Record| {
        let offender = record.offender().and_then(|side| record.sides.get(side)).cloned().unwrap_or_default();
        [offender, record.reason.clone(), record.forfeit.iter().map(|forfeit| &*forfeit.detail).collect()]
    };
    let outline = |record: &Record| {
        [record.sides.join(", "), format!("{} by {}", record.result, record.reason), record.turns.len().to_string()]
    };
    html! {
        h2 { (summary.title()) }
        @if let Some(verdict) = summary.verdict() { p.verdict { (verdict) } }
        h3 { "Ranking" } (table(&summary.ranking_table()))
        h3 { "Crosstable" }
        p { "The points of the row's engine and of the column's, in the games that had both." }
        (table(&summary.crosstable()))
        (charts(summary))
        h3 { "Settings" }
        @for conditions in &listing.settings { (settings(conditions)) }
        @if !listing.forfeits.is_empty() {
            h3 { "Who forfeited, and why" }
            (games(board, &listing.forfeits, summary.forfeits.values().sum(), ["engine", "cause", "detail"], forfeit))
        }
        h3 { "Games" }
        p { "A link opens its game on the board while " code { "nebuta serve" } " runs." }
        (games(board, &listing.games, summary.games, ["sides", "result", "turns"], outline))
    }
}

/// `board` is the address of the web board.
pub fn page(summaries: &[Summary], listings: &[Listing], board: &str) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Nebuta match report" }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body {
                h1 { "Match report" }
                @for (summary, listing) in summaries.iter().zip(listings) { (section(summary, listing, board)) }
                @if let Some(variants) = side_by_side(summaries) { h2 { "Side by side" } (table(&variants)) }
            }
        }
    };
    page.into_string()
}
