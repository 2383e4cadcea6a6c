//! The tables that both the text and the page show.

use std::collections::HashMap;
use std::fmt::{self, Display, Formatter};

use itertools::Itertools;

use super::ranking::Group;
use super::scoresheet::Results;
use super::standing::Standing;
use super::summary::{Pair, Summary};
use super::text::{elo_text, percent};
use crate::printing::printable;

/// If the names together are longer, a crosstable has numbers over its columns, to keep them narrow.
const MAX_CROSSTABLE_HEAD_LENGTH: usize = 40;

/// The first row is the head.
pub struct Grid(pub(super) Vec<Vec<String>>);

impl Grid {
    fn new(head: impl IntoIterator<Item = impl ToString>, rows: impl Iterator<Item = Vec<String>>) -> Self {
        Self([head.into_iter().map(|title| title.to_string()).collect()].into_iter().chain(rows).collect())
    }
}

impl Display for Grid {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let width = |column: usize| self.0.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths = (0..self.0[0].len()).map(width).collect_vec();
        for row in &self.0 {
            let line = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}")).join("  ");
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

/// With at most two decimals.
fn short(points: f64) -> f64 {
    (points * 100.0).round() / 100.0
}

impl Summary {
    pub(super) fn ranking_grid(&self, group: &Group) -> Grid {
        let head = ["rank", "name", "points", "games", "won", "drew", "lost", "forfeited", "shared"];
        // Points are shared only after a forfeit.
        let columns = head.len() - usize::from(self.engines.iter().all(|engine| engine.results.shared == 0));
        let row = |engine: &Standing| {
            let Results { wins, draws, losses, forfeits, shared, .. } = engine.results;
            let counts = [engine.games, wins, draws, losses, forfeits, shared].map(|count| count.to_string());
            let (rank, points) = (engine.rank.unwrap_or_default().to_string(), short(engine.points).to_string());
            [rank, printable(&engine.name), points].into_iter().chain(counts).take(columns).collect()
        };
        Grid::new(&head[..columns], self.standings(group).map(row))
    }

    pub(super) fn ratings_grid(&self, group: &Group) -> Grid {
        let row = |engine: &Standing| {
            let rating = engine.rating.map_or("-".into(), |rating| elo_text(rating, engine.rating_interval));
            vec![printable(&engine.name), rating, engine.share_text()]
        };
        Grid::new(["name", "rating", "share"], self.standings(group).map(row))
    }

    /// A cell has the points of its row's engine and of its column's, in the games that had both.
    pub(super) fn crosstable(&self) -> Grid {
        let mut cells = HashMap::new();
        for Pair { engines: [better, worse], points, .. } in &self.pairs {
            let [its, theirs] = points.map(short);
            cells.extend([([better, worse], format!("{its}-{theirs}")), ([worse, better], format!("{theirs}-{its}"))]);
        }
        let is_numbered = self.ranking.concat().chars().count() > MAX_CROSSTABLE_HEAD_LENGTH;
        let title = |(number, name): (usize, &String)| if is_numbered { number.to_string() } else { printable(name) };
        let row = |(number, name): (usize, &String)| {
            let label = if is_numbered { format!("{number} {}", printable(name)) } else { printable(name) };
            let cell = |rival| cells.get(&[name, rival]).map_or(".", String::as_str).to_owned();
            [label].into_iter().chain(self.ranking.iter().map(cell)).collect()
        };
        let numbered = || (1..).zip(&self.ranking);
        Grid::new(["crosstable".into()].into_iter().chain(numbered().map(title)), numbered().map(row))
    }
}

/// If there are several variants.
pub fn side_by_side(summaries: &[Summary]) -> Option<Grid> {
    let row = |summary: &Summary| {
        vec![
            summary.variant.clone(),
            summary.games.to_string(),
            summary.share_by_side.iter().map(|&share| percent(share)).join(" "),
            percent(summary.share_of(summary.draws.values().sum())),
            summary.turns.median.to_string(),
            format!("{:.1}", summary.turns.mean),
        ]
    };
    let head = ["variant", "games", "wins by seat", "draws", "median turns", "mean turns"];
    (summaries.len() > 1).then(|| Grid::new(head, summaries.iter().map(row)))
}
