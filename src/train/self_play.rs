//! Plays the games that a network learns from.

use super::Error;
use super::games::{Played, Step, take_up};
use super::player::{MOST_TURNS, Player, dice, play_out, random_opening, random_turn};
use super::sparring::spar;
use crate::eval::Weights;
use crate::output::Growing;
use crate::rules::{Game, GameState, Haneto, Rules, Side, Variant, with_history};
use crate::search::{Score, Tactics};

/// How often a random turn is played, so that the network also sees what good play avoids.
const EXPLORATION: f32 = 0.03;
/// After so many turns without a capture there is none, or no standoff would last long enough to be learned.
const STANDOFF_TURNS: u32 = 8;

/// What to play.
#[derive(Clone, Copy, Debug)]
pub struct Lesson {
    /// Until the file has so many.
    pub positions: usize,
    /// For each search.
    pub nodes: u64,
    /// Each file needs its own.
    pub seed: u64,
    /// If given, the games are against sparring partners, who this often play without looking.
    pub carelessness: Option<f32>,
}

fn play_against_itself<G: Tactics>(game: &G, player: &mut Player, dice: &mut fastrand::Rng) -> Played<G> {
    let rounds = if G::HAS_CAPTURES { 3 } else { dice.choice([2, 4, 16]).unwrap_or(2) };
    let opening_turns = dice.usize(1..=rounds * usize::from(game.definition().players));
    let (opening, mut steps) = (random_opening(game, opening_turns, dice), Vec::new());
    let result = play_out(opening, MOST_TURNS, |history| {
        let (turn, best) = player.search(history);
        let is_standoff = G::HAS_CAPTURES && history.position.quiet >= STANDOFF_TURNS;
        let was_explored = dice.f32() < EXPLORATION && best.score != Score::Mate(1) && !is_standoff;
        let turn = if was_explored { random_turn(history, dice) } else { turn };
        let expected = std::array::from_fn(|side| best.chances.share(Side(side as u8)) as f32);
        steps.push(Step { position: history.position, turn: turn.clone(), expected, was_explored });
        turn
    });
    Played { steps, searcher: None, result }
}

fn fill<G: Rules>(
    game: &G,
    lesson: &Lesson,
    out: &Growing,
    mut play_game: impl FnMut(&mut fastrand::Rng) -> Played<G>,
) -> Result<(), Error> {
    const MOST_EMPTY_GAMES: u64 = 1000;
    let (mut games, mut positions) = take_up(game, out)?;
    while positions < lesson.positions {
        let mut dice = dice(lesson.seed, games);
        let played = (0..MOST_EMPTY_GAMES).map(|_| play_game(&mut dice)).find(|played| !played.steps.is_empty());
        let played = played.ok_or("every game is over after its random opening")?;
        out.add(played.to_line(game).unwrap_or_default().as_bytes())?;
        (games, positions) = (games + 1, positions + played.steps.len());
    }
    Ok(())
}

/// Adds games to `out` until it has the lesson's positions.
pub fn play(variant: &Variant, weights: &Weights, lesson: &Lesson, out: &Growing) -> Result<(), Error> {
    let mut player = Player::new(weights.model_for(variant).uncalibrated(), lesson.nodes);
    if let Some(carelessness) = lesson.carelessness {
        let game = Haneto::of(variant).ok_or("only Haneto has sparring partners")?;
        return fill(&game, lesson, out, |dice| spar(&game, &mut player, carelessness, dice));
    }
    with_history!(&GameState::new(variant).history, history => {
        fill(&history.game, lesson, out, |dice| play_against_itself(&history.game, &mut player, dice))
    })
}
