//! Summaries as one page of charts that needs no other file. The template escapes all text.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::summary::Summary;

fn percent(share: f64) -> String {
    format!("{:.2}%", 100.0 * share)
}

/// A row of a bar chart. `marks` are drawn over the bar.
fn bar(label: &str, share: f64, text: &str, marks: Markup) -> Markup {
    html! {
        tr {
            th scope="row" { (label) }
            td { svg aria-hidden="true" { rect width=(percent(share)) height="100%" {} (marks) } }
            td { (text) }
        }
    }
}

/// The longest bar fills the width.
fn count_chart(summary: &Summary, title: &str, counts: Vec<(String, u64)>) -> Markup {
    let most = counts.iter().map(|&(_, count)| count).max().unwrap_or(0).max(1);
    html! {
        h3 { (title) }
        @if counts.is_empty() { p { "None." } }
        table {
            @for (label, count) in &counts { (bar(label, *count as f64 / most as f64, &summary.count_text(*count), html! {})) }
        }
    }
}

fn standings(summary: &Summary) -> Markup {
    let even = percent(1.0 / summary.sides as f64);
    html! {
        h3 { "Share of the points" }
        p { "The solid line is the 95% interval, and the dashed one an even share." }
        table {
            @for engine in &summary.engines {
                @let marks = html! {
                    line.even x1=(even) x2=(even) y2="100%" {}
                    @if let Some([low, high]) = engine.share_interval { line x1=(percent(low)) x2=(percent(high)) y1="50%" y2="50%" {} }
                };
                (bar(&engine.name, engine.share, &format!("{}, Elo {}", engine.share_text(), engine.elo_text()), marks))
            }
        }
        @if let Some(sprt) = &summary.sprt { p { (sprt) } }
    }
}

fn section(summary: &Summary) -> Markup {
    let seats = (1..).zip(&summary.wins_by_side).map(|(side, &wins)| (format!("side {side}"), wins));
    let lengths = summary.turns.histogram.iter().map(|bar| (format!("{} to {}", bar.from, bar.to), bar.games));
    html! {
        h2 { (summary.variant) ": " (summary.games) " games" }
        (standings(summary))
        (count_chart(summary, "Wins by seat", seats.collect()))
        @for (title, causes) in [("Wins by cause", &summary.wins), ("Draws by cause", &summary.draws), ("Forfeits", &summary.forfeits)] {
            (count_chart(summary, title, causes.clone().into_iter().collect()))
        }
        (count_chart(summary, "Turns a game", lengths.collect()))
        p { (summary.turns) }
    }
}

pub fn page(summaries: &[Summary]) -> String {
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
                @for summary in summaries { (section(summary)) }
            }
        }
    };
    page.into_string()
}
