//! A review for people, line by line as it comes.

use std::collections::BTreeMap;

use itertools::Itertools;
use nebuta::engine::{Label, Review, TurnReview};
use nebuta::formats::{Author, GameTree};

use crate::printing::printable;

/// Fits a jump with two relocations.
const TURN_WIDTH: usize = 14;

/// The turns that their side did not choose, by their numbers, and who did. They are charged to nobody.
pub fn other_authors(tree: &GameTree) -> BTreeMap<usize, String> {
    let authors = (1..).zip(&tree.turns).map(|(number, turn)| (number, turn.author()));
    let others = authors.filter(|&(_, author)| author != Author::Participant);
    others.map(|(number, author)| (number, author.to_string())).collect()
}

fn percent(thousandths: u16) -> String {
    format!("{:.1}%", f64::from(thousandths) / 10.0)
}

fn line(cells: [&str; 3], chances: impl Iterator<Item = String>, [loss, label, best]: [&str; 3]) -> String {
    let ([turn, player, played], chances) = (cells, chances.map(|chance| format!("{chance:>7}")).join(" "));
    let line = format!("{turn:>4}  {player:>6}  {played:TURN_WIDTH$} {chances}  {loss:>6}  {label:10}  {best}");
    line.trim_end().into()
}

pub fn head(sides: usize) -> String {
    line(["turn", "player", "played"], (1..=sides).map(|side| format!("p{side}win")), ["loss", "label", "best"])
}

/// A `note` stands in place of the label.
pub fn row(turn: &TurnReview, note: Option<&str>) -> String {
    let note = note.map(String::from).or(turn.label.map(|label| label.to_string())).unwrap_or_default();
    let cells = [turn.number.to_string(), turn.player.to_string(), turn.played.to_string()];
    let [loss, best] = if turn.loss > 0 { [percent(turn.loss), turn.best.to_string()] } else { Default::default() };
    line(cells.each_ref().map(String::as_str), turn.chances.wins().iter().copied().map(percent), [&loss, &note, &best])
}

/// After a blank line, and with the `names` of the sides under `heading`, if there are any.
pub fn foot(review: &Review, heading: &str, names: &[String]) -> String {
    let heading = if names.is_empty() { String::new() } else { format!("  {heading}") };
    let mut names = names.iter().cycle().map(|name| format!("  {}", printable(name)));
    let rows = (1..).zip(review.accuracy()).map(|(player, accuracy)| {
        let own = || review.turns.iter().filter(|turn| turn.player.number() == player);
        let [inaccuracies, mistakes, blunders] = [Label::Inaccuracy, Label::Mistake, Label::Blunder]
            .map(|label| own().filter(|turn| turn.label == Some(label)).count());
        let accuracy = accuracy.map_or("-".into(), |accuracy| format!("{accuracy:.1}%"));
        format!(
            "{player:6}  {accuracy:>8}  {inaccuracies:12}  {mistakes:8}  {blunders:8}{}",
            names.next().unwrap_or_default()
        )
    });
    format!("\nplayer  accuracy  inaccuracies  mistakes  blunders{heading}\n{}", rows.format("\n"))
}
