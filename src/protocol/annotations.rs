//! What a PGN says about a game's turns, for a package whose users edit it while the game goes on.
//!
//! It all crosses as JSON. Annotations are an object of the `tags`, the first `comment`, the main `line` of
//! [`AnnotatedTurn`]s, that line's turns as they were read (`turns_read`), and the tags that said how it ended
//! (`ending_read`).

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::Failure;
use super::failure::bad_game;
use crate::formats::{AnnotatedTurn, GameTree};
use crate::rules::{GameState, Turn};

#[derive(Deserialize)]
struct Annotations {
    tags: Map<String, Value>,
    comment: String,
    line: Vec<AnnotatedTurn>,
    turns_read: Vec<String>,
    ending_read: Map<String, Value>,
}

fn mistake(error: serde_json::Error) -> Failure {
    bad_game(format!("the annotations have a mistake: {error}"))
}

fn spelled(line: &[AnnotatedTurn]) -> Vec<String> {
    line.iter().map(|annotated| annotated.turn.to_string()).collect()
}

/// The annotations of a game that was read. Its result is among the tags.
pub fn of(tree: &GameTree) -> Value {
    let mut tags = tree.tags.clone();
    tree.result.iter().for_each(|points| tags.set("Result", &points.to_string()));
    let (mut all, mut ending) = (Map::new(), Map::new());
    for (name, value) in tags.iter() {
        all.insert(name.into(), value.into());
        if GameTree::ENDING_TAGS.iter().chain(&["Result"]).any(|tag| tag.eq_ignore_ascii_case(name)) {
            ending.insert(name.into(), value.into());
        }
    }
    let (comment, line) = (&tree.comment, &tree.turns);
    json!({ "tags": all, "comment": comment, "line": line, "turns_read": spelled(line), "ending_read": ending })
}

/// `game` as PGN, with `annotations` whose line has its turns. Without a tag `Result`, the result is that of the rules.
pub fn write_pgn(game: &GameState, annotations: &str) -> Result<String, Failure> {
    let Annotations { tags, comment, line, turns_read, ending_read } =
        serde_json::from_str(annotations).map_err(mistake)?;
    // The ending of one line does not hold for another.
    let has_left_line = spelled(&line) != turns_read;
    let mut tree = GameTree { comment, turns: line, ..GameTree::from(game) };
    for (name, value) in &tags {
        if !has_left_line || ending_read.get(name) != Some(value) {
            tree.tags.set(name, value.as_str().unwrap_or(&value.to_string()));
        }
    }
    if let Some(points) = tree.tags.remove("Result").filter(|points| points != "*") {
        tree.result = Some(points.parse()?);
    }
    Ok(tree.to_pgn()?)
}

/// The line that begins with `turn` in place of `line`, which becomes its variation.
pub fn branch(line: &str, turn: &str) -> Result<Value, Failure> {
    let (mut old, turn): (Vec<AnnotatedTurn>, Turn) = (serde_json::from_str(line).map_err(mistake)?, turn.parse()?);
    let Some(first) = old.first_mut() else { return Ok(json!([AnnotatedTurn::from(turn)])) };
    let mut others = std::mem::take(&mut first.variations);
    // An open turn that has gone on is no alternative to itself.
    let has_gone_on = turn.starts_with(&first.turn);
    let is_kept = !has_gone_on || *first != AnnotatedTurn::from(first.turn.clone());
    let mut new = match others.iter().position(|line| line.first().is_some_and(|first| first.turn == turn)) {
        Some(index) => others.remove(index),
        None if has_gone_on => std::mem::take(&mut old),
        None => vec![AnnotatedTurn::default()],
    };
    if is_kept && !old.is_empty() {
        others.insert(0, old);
    }
    others.append(&mut new[0].variations);
    (new[0].turn, new[0].variations) = (turn, others);
    Ok(json!(new))
}
