//! The games behind JavaScript's `Game`s, each in a numbered slot. `lib/rules.js` decides when they are forgotten.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::iter::Skip;

use nebuta::protocol::{Board, Failure, Notice, Reply, Status, annotations, picture};
use nebuta::rules::{Action, Cell, GameState, LegalTurns, Turn, Variant, Variants};
use serde_json::json;

use crate::outside::{self, Output, text};
use crate::{pgn, variants};

/// The lists of turns that can be under way at once. One that was dropped has to pass over what it has given.
const MAX_LISTINGS: usize = 16;
/// The files, and the ranks, of the widest board.
const WIDTH: u16 = 11;

thread_local! {
    static GAMES: RefCell<Vec<GameState>> = const { RefCell::new(Vec::new()) };
    static LISTINGS: RefCell<VecDeque<(String, Skip<LegalTurns>)>> = const { RefCell::new(VecDeque::new()) };
}

fn with_game<T>(slot: usize, work: impl FnOnce(&mut GameState) -> T) -> T {
    GAMES.with_borrow_mut(|games| work(&mut games[slot]))
}

/// Returns the slot.
fn keep(game: GameState) -> usize {
    GAMES.with_borrow_mut(|games| {
        games.push(game);
        games.len() - 1
    })
}

fn spaced(items: &[impl ToString]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

/// The next `count` turns of the list called `name`, which has given so many already.
fn more_turns(game: &GameState, name: String, given: usize, count: usize) -> Vec<Turn> {
    LISTINGS.with_borrow_mut(|listings| {
        let kept = listings.iter().position(|listing| listing.0 == name).and_then(|index| listings.remove(index));
        let mut listing = kept.unwrap_or_else(|| (name, game.legal_turns().skip(given)));
        let turns: Vec<Turn> = listing.1.by_ref().take(count).collect();
        if turns.len() == count {
            listings.push_front(listing);
            listings.truncate(MAX_LISTINGS);
        }
        turns
    })
}

/// A game at its start, which stands for the variant.
fn start(variant: &Variant) -> String {
    json!({ "slot": keep(GameState::new(variant)), "name": variant.name(), "definition": variant.to_toml() })
        .to_string()
}

fn about_text(question: &str) -> Result<String, Failure> {
    Ok(match question {
        "variant" => {
            let variant = variants::chosen(&variants::known(&text(2))?, &text(1))?;
            variants::warn(Notice::unwinnable(&variant));
            start(&variant)
        }
        "stored variant" => start(&Variant::stored(&text(1), &text(2))?),
        "variant names" => {
            let known = variants::known(&text(1))?;
            variants::warn(Notice::of_variants(&known, Variants::built_in()));
            json!(known.iter().map(Variant::name).collect::<Vec<_>>()).to_string()
        }
        "first game" => {
            pgn::next_game(&mut pgn::reader(Box::new(text(3).as_bytes()), &text(1), &text(2))?)?.to_string()
        }
        "branch" => annotations::branch(&text(1), &text(2))?.to_string(),
        _ => unreachable!("JavaScript asks nothing else"),
    })
}

fn about_game(game: &GameState, question: &str) -> Result<String, Failure> {
    let number = |index| text(index).parse().unwrap_or_default();
    Ok(match question {
        "from fen" => keep(GameState::from_fen(game.variant(), &text(1))?).to_string(),
        "fen" => game.fen(),
        "first fen" => game.first_fen(),
        "player" => game.player().to_string(),
        "side" => game.side().to_string(),
        "is mid turn" => game.is_mid_turn().to_string(),
        "turns" => spaced(&game.turns()),
        "legal actions" => spaced(&game.legal_actions()),
        "legal turns" => spaced(&more_turns(game, text(1), number(2), number(3))),
        "outcome" => json!(game.outcome().map(|outcome| {
            let winner = outcome.winner.map(|side| side.number());
            json!({ "result": outcome.to_string(), "reason": outcome.reason.to_string(), "winner": winner })
        }))
        .to_string(),
        "status" => outside::in_json(Reply::Status(Status::of(game))),
        "board" => json!(Board::of(game.variant())).to_string(),
        "picture" => picture(game),
        "pgn" => annotations::write_pgn(game, &text(1))?,
        _ => unreachable!("JavaScript asks nothing else"),
    })
}

/// Answers the question in the first text, about the others.
// SAFETY: nothing else has this name, nor those below.
#[unsafe(no_mangle)]
pub extern "C" fn games_ask() {
    outside::answer(about_text(&text(0)));
}

#[unsafe(no_mangle)]
pub extern "C" fn games_forget() {
    GAMES.take();
}

/// As [`games_ask`], about a game. What a program does at every action has a quicker call of its own.
#[unsafe(no_mangle)]
pub extern "C" fn game_ask(slot: usize) {
    outside::answer(about_game(&with_game(slot, |game| game.clone()), &text(0)));
}

#[unsafe(no_mangle)]
pub extern "C" fn game_copy(slot: usize) -> usize {
    keep(with_game(slot, |game| game.clone()))
}

#[unsafe(no_mangle)]
pub extern "C" fn game_is_over(slot: usize) -> bool {
    with_game(slot, |game| game.outcome().is_some())
}

/// Answers with a number for each action, by which JavaScript finds a string that it has made before.
#[unsafe(no_mangle)]
pub extern "C" fn game_legal_actions(slot: usize) {
    const CELLS: u16 = WIDTH * WIDTH;
    let index = |cell: Cell| u16::from(cell.rank()) * WIDTH + u16::from(cell.file());
    let number = |action| match action {
        Action::Move { from, to } => index(from) * CELLS + index(to),
        Action::Drop(cell) => index(cell) * CELLS + index(cell),
        Action::Done => CELLS * CELLS,
        _ => CELLS * CELLS + 1,
    };
    let actions = with_game(slot, |game| game.legal_actions());
    Output::Reply.write_units(&actions.into_iter().map(number).collect::<Vec<_>>());
}

/// Plays the text, and returns how many actions the game then has.
#[unsafe(no_mangle)]
pub extern "C" fn game_play(slot: usize, extent: usize) -> usize {
    let play = |game: &mut GameState| -> Result<(), Failure> {
        let actions: Turn = text(0).parse()?;
        Ok(match extent {
            0 => game.play(&actions),
            1 => game.play_turn(&actions),
            _ => game.play_within_turn(&actions),
        }?)
    };
    with_game(slot, |game| {
        play(game).unwrap_or_else(outside::refuse);
        game.action_count()
    })
}

/// Returns how many actions the game then has, or -1 if too few were played.
#[unsafe(no_mangle)]
pub extern "C" fn game_undo(slot: usize, count: usize, in_turns: bool) -> isize {
    with_game(slot, |game| {
        let is_done = if in_turns { game.undo_turns(count) } else { game.undo_actions(count) };
        if is_done { game.action_count() as isize } else { -1 }
    })
}
