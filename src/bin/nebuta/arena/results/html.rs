//! Summaries as one page that needs no other file. The template escapes all text.
//! The page is for publishing, so it shows no command, no option and nothing that an engine wrote.

use clap::ValueEnum;
use itertools::Itertools;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use nebuta::formats::FinishedGame;
use nebuta::output::Kind;
use nebuta::protocol::{decoded, escaped};

use super::grids::{Grid, side_by_side};
use super::listing::{Listing, link};
use super::ranking::Group;
use super::summary::Summary;
use super::text::elo_text;
use crate::arena::games::{MatchSettings, OpeningSource, Record};
use crate::printing::{counted, printable};

/// Also the title of a page that is given none.
const GENERATOR: &str = "Nebuta match report";
pub const PAGE: Kind = Kind {
    name: "a match report",
    recognises: |start| {
        let (text, marks) = (decoded(start), [format!("<title>{GENERATOR}<"), format!("content=\"{GENERATOR}\"")]);
        text.starts_with(DOCTYPE.0) && marks.iter().any(|mark| text.contains(mark))
    },
};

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
            td { (figure(text)) }
        }
    }
}

fn chart(title: &str, bars: &[Markup]) -> Markup {
    html! {
        h3 { (title) }
        @if bars.is_empty() { p { "None." } } @else { table.chart { @for bar in bars { (bar) } } }
    }
}

/// Each part on a line of its own, with its interval in small print.
fn figure(text: &str) -> Markup {
    html! {
        @for part in text.lines() {
            div {
                @match part.rsplit_once(" [").filter(|_| part.ends_with(']')) {
                    Some((estimate, interval)) => { (estimate) " " small { "[" (interval) } }
                    None => (part),
                }
            }
        }
    }
}

fn table(class: &str, Grid(rows): &Grid) -> Markup {
    html! {
        .wide tabindex="0" { table.(class) {
            tr { @for title in &rows[0] { th scope="col" { (title) } } }
            @for row in &rows[1..] { tr { @for cell in row { td { (figure(cell)) } } } }
        } }
    }
}

fn ranking(summary: &Summary, group: &Group) -> Markup {
    let leaders = summary.standings(group).filter(|engine| engine.rank == Some(1));
    let leaders = leaders.map(|engine| printable(&engine.name)).collect_vec();
    let is_open = group.undecided.first().is_some_and(|&[first, _]| first == 1);
    html! {
        (table("ranking", &summary.ranking_grid(group)))
        @if let Some(note) = group.note() { p { (note) } }
        p.verdict {
            (leaders.join(" and "))
            @if leaders.len() > 1 { " share the lead." } @else if is_open { " leads." } @else { " wins." }
            @if let Some(doubt) = group.doubt() { " The games have " (doubt) "." }
        }
    }
}

fn charts(summary: &Summary) -> Markup {
    let even = Some(1.0 / summary.sides as f64);
    let shares = summary.groups.iter().flat_map(|group| summary.standings(group)).map(|engine| {
        let elo = format!("\nElo {}", elo_text(engine.elo, engine.elo_interval));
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
            (chart(title, &causes.iter().map(|(reason, &games)| count(reason, games)).collect_vec()))
        }
        (chart("Turns a game", &lengths.collect_vec()))
        p { (summary.turns) }
    }
}

fn settings_list(settings: &MatchSettings) -> Markup {
    html! {
        dl {
            @for config in &settings.engines { dt { (printable(&config.name)) } dd { code { (config.limit) } } }
            dt { "tournament" }
            dd {
                @if let Some(value) = settings.tournament.to_possible_value() { (value.get_name()) }
                "; games an opening: " (settings.round_length) "; drawn at turn " (settings.max_turns)
                @for flag in settings.adjudication.flags() { "; " code { (flag) } }
            }
            dt { "openings" }
            dd {
                @match settings.openings {
                    OpeningSource::Random { seed, turns } => { "random from seed " (seed) "; least turns: " (turns) }
                    OpeningSource::File { count, .. } => { (count) " from a file" }
                }
                @if settings.balanced { "; only balanced ones" }
            }
        }
    }
}

/// `about` gives what is said of each. `total` is how many such games there are.
fn games(board: &str, records: &[Record], total: u64, about: fn(&FinishedGame) -> Markup) -> Markup {
    html! {
        @if (records.len() as u64) < total { p { "These are the first " (records.len()) " of " (total) "." } }
        table.games {
            @for record in records.iter().sorted_by_key(|record| record.number) {
                tr { th scope="row" { a href=(link(board, record)) { "game " (record.number) } } td { (about(&record.game)) } }
            }
        }
    }
}

fn forfeits(game: &FinishedGame) -> Markup {
    html! {
        @for (_, participant, forfeit) in game.forfeits() { div { (printable(&participant.name)) ", by " (forfeit.reason) } }
    }
}

fn outline(game: &FinishedGame) -> Markup {
    let names = game.participants.iter().map(|participant| &participant.name).join(", ");
    html! { (escaped(&game.to_string())) small { (escaped(&names)) "; " (counted(game.turns.len() as u64, "turn")) } }
}

fn section(summary: &Summary, listing: &Listing, board: &str) -> Markup {
    html! {
        h2 { (summary.title()) }
        h3 { "Ranking" }
        @for group in &summary.groups { (ranking(summary, group)) }
        @for warning in &summary.warnings { p.warning { "WARNING: " (warning.public) } }
        @if let Some(verdict) = summary.verdict() { p.warning { (verdict) } }
        h3 { "Ratings" }
        @for group in &summary.groups { (table("ratings", &summary.ratings_grid(group))) }
        p {
            "Ratings are in Elo. Brackets are 95% intervals, in which the true figure is likely to lie: \
             where two ratings' brackets overlap, the games have not decided which engine is better."
        }
        @if let Some(times) = summary.mean_times() { p { "Mean time a turn: " (times) "." } }
        h3 { "Crosstable" }
        p { "The points of the row's engine and of the column's, in the games that had both." }
        (table("crosstable", &summary.crosstable()))
        (charts(summary))
        @if !listing.settings.is_empty() { h3 { "Settings" } }
        @for settings in &listing.settings { (settings_list(settings)) }
        @if !listing.forfeits.is_empty() {
            h3 { "Who forfeited" }
            (games(board, &listing.forfeits, summary.games_with_forfeits, forfeits))
        }
        h3 { "Games" }
        p {
            "A link opens its game on the board"
            @if board.starts_with(LOCAL_BOARD) { " while " code { "nebuta serve" } " runs" }
            "."
        }
        (games(board, &listing.games, summary.games, outline))
    }
}

/// How the address of `nebuta serve` begins.
pub const LOCAL_BOARD: &str = "http://127.0.0.1:";

/// `board` is the address of the web board.
pub fn page(summaries: &[Summary], listings: &[Listing], board: &str, title: Option<&str>) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="generator" content=(GENERATOR);
                title { (title.unwrap_or(GENERATOR)) }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body {
                h1 { (title.unwrap_or("Match report")) }
                @for (summary, listing) in summaries.iter().zip(listings) { (section(summary, listing, board)) }
                @if let Some(variants) = side_by_side(summaries) { h2 { "Side by side" } (table("variants", &variants)) }
            }
        }
    };
    page.into_string()
}
