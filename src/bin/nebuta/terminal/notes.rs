//! What a game has beside its turns: names, comments, variations and a result. The engine holds none of it.

use anyhow::{Result, bail};
use nebuta::formats::{AnnotatedTurn, GameTree, Points, Tags};
use nebuta::rules::{GameState, Side, Turn};

use crate::arena::games::today;

/// Tells the games that began in the terminal from those that people have written down.
const EVENT: &str = "Nebuta game";

#[derive(Default)]
pub struct Notes {
    /// The game as it was loaded, and as it has been saved each time since.
    versions: Vec<GameTree>,
}

fn has_notes(line: &[AnnotatedTurn]) -> bool {
    line.iter().any(|annotated| *annotated != annotated.turn.clone().into())
}

/// Makes `turn` the one at `index` of the main `line`. What it displaces becomes a variation, if that has notes.
fn branch_off(line: &mut Vec<AnnotatedTurn>, index: usize, turn: &Turn) {
    let mut displaced = line.split_off(index);
    let mut others = displaced.first_mut().map(|first| std::mem::take(&mut first.variations)).unwrap_or_default();
    let known = others.iter().position(|other| other.first().is_some_and(|first| first.turn == *turn));
    line.extend(known.map_or_else(|| vec![turn.clone().into()], |known| others.remove(known)));
    line[index].variations.extend(has_notes(&displaced).then_some(displaced).into_iter().chain(others));
}

/// Makes `turns` the main `line`, and loses no note.
fn follow(line: &mut Vec<AnnotatedTurn>, turns: &[Turn]) -> Result<()> {
    for (index, turn) in turns.iter().enumerate() {
        match line.get_mut(index) {
            // The old turn may have been left open.
            Some(old) if turn.starts_with(&old.turn) => old.turn = turn.clone(),
            _ => branch_off(line, index, turn),
        }
    }
    let taken_back = line.split_off(turns.len());
    match line.last_mut() {
        _ if !has_notes(&taken_back) => {}
        Some(last) => last.variations.push([last.turn.clone().into()].into_iter().chain(taken_back).collect()),
        None => bail!("with every turn taken back, its comments have no place; play a turn first"),
    }
    Ok(())
}

impl Notes {
    pub fn keep(&mut self, version: GameTree) {
        self.versions.push(version);
    }

    /// `game` with these notes. `name` says who plays a side, which counts only for a game that has no notes yet.
    pub fn tree(&self, game: &GameState, name: impl Fn(Side) -> String) -> Result<GameTree> {
        let Some(mut tree) = self.versions.last().cloned() else {
            let mut tree = GameTree::from(game);
            tree.tags.set("Event", EVENT);
            tree.tags.set("Date", &today());
            let sides = game.variant().all_sides();
            sides.for_each(|side| tree.tags.set(Tags::name_of_side(side), &name(side)));
            return Ok(tree);
        };
        let turns = game.turns();
        if !tree.turns.iter().map(|annotated| &annotated.turn).eq(&turns) {
            follow(&mut tree.turns, &turns)?;
            tree.result = Points::of_game(game);
            GameTree::ENDING_TAGS.iter().chain(&["Accuracy"]).for_each(|tag| drop(tree.tags.remove(tag)));
        }
        Ok(tree)
    }

    /// Whether `old` is a version of this game, or one from the terminal to which nobody has added anything.
    pub fn may_replace(&self, old: &GameTree) -> bool {
        let is_bare = old.tags.get("Event") == Some(EVENT) && old.comment.is_empty() && !has_notes(&old.turns);
        let text = old.to_pgn().ok();
        is_bare || self.versions.iter().any(|version| version.to_pgn().ok() == text)
    }
}
