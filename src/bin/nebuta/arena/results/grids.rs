//! The tables that both the text and the page show.

use std::fmt::{self, Display, Formatter};

use itertools::Itertools;

use super::ranking::Group;
use super::scoresheet::Results;
use super::standing::Standing;
use super::summary::Summary;
use super::text::{elo_text, percent};
use crate::printing::printable;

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
        let head = ["rank", "engine", "rating", "score", "share", "won", "drew", "lost", "forfeited", "shared"];
        // Points are shared only after a forfeit among three sides or more.
        let columns = head.len() - usize::from(self.engines.iter().all(|engine| engine.results.shared == 0));
        let row = |engine: &Standing| {
            let rating = engine.rating.map_or("-".into(), |rating| elo_text(rating, engine.rating_interval));
            let rank = engine.rank.unwrap_or_default().to_string();
            let texts = [rank, printable(&engine.name), rating, engine.score_text(), engine.share_text()];
            let Results { wins, draws, losses, forfeits, shared, .. } = engine.results;
            texts
                .into_iter()
                .chain([wins, draws, losses, forfeits, shared].map(|count| count.to_string()))
                .take(columns)
                .collect()
        };
        Grid::new(&head[..columns], self.standings(group).map(row))
    }

    /// A cell has the points of its row's engine and of its column's, in the games that had both.
    pub(super) fn crosstable(&self) -> Grid {
        let cell = |row: &String, column: &String| {
            let pair =
                self.pairs.iter().find(|pair| pair.engines == [&**row, column] || pair.engines == [&**column, row]);
            pair.map_or(".".into(), |pair| {
                let own = usize::from(pair.engines[1] == *row);
                format!("{}-{}", short(pair.points[own]), short(pair.points[1 - own]))
            })
        };
        let names = || self.ranking.iter().map(|name| printable(name));
        let row =
            |(name, shown)| [shown].into_iter().chain(self.ranking.iter().map(|rival| cell(name, rival))).collect();
        Grid::new(["crosstable".into()].into_iter().chain(names()), self.ranking.iter().zip(names()).map(row))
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
