//! Data generation: plays the games that a network learns from.

use super::Error;
use super::games::{TrainingGame, TrainingTurn, resume};
use super::player::{MAX_TURNS, Player, game_rng, play_out, random_opening, random_turn};
use super::sparring::spar;
use super::trainable::Trainable;
use crate::eval::Weights;
use crate::output::AppendFile;
use crate::rules::{Game, GameState, Haneto, Rules, Side, Variant, with_history};
use crate::search::{Heuristics, Score};

/// How often a random turn is played, so that the network also sees what good play avoids.
const EXPLORATION: f32 = 0.03;
const USUAL_CARELESSNESS: f32 = 0.1;

/// Which training games to play.
#[derive(Clone, Copy, Debug)]
pub struct DatagenConfig {
    /// Until the file has so many.
    pub positions: usize,
    /// For each search.
    pub nodes: u64,
    /// Each file needs its own.
    pub seed: u64,
    /// If given, the games are against sparring partners, who this often play without looking.
    /// Where a side can win only if its rivals err, they always are.
    pub carelessness: Option<f32>,
}

impl DatagenConfig {
    /// That of the sparring partners, if the games of `variant` have them.
    pub(super) fn carelessness_in(&self, variant: &Variant) -> Option<f32> {
        let rivals_err = |game: Haneto| game.sides() > 2 && game.mcts_params().rivals_err;
        self.carelessness.or(Haneto::of(variant).is_some_and(rivals_err).then_some(USUAL_CARELESSNESS))
    }
}

fn play_against_itself<G: Trainable>(game: &G, player: &mut Player, rng: &mut fastrand::Rng) -> TrainingGame<G> {
    let rounds = G::OPENING_ROUNDS[rng.usize(..G::OPENING_ROUNDS.len())];
    let opening_turns = rng.usize(1..=rounds * usize::from(game.definition().players));
    let (opening, mut turns) = (random_opening(game, opening_turns, rng), Vec::new());
    let result = play_out(opening, MAX_TURNS, |history| {
        let (turn, best) = player.search(history);
        let is_standoff = history.position.quiet >= G::STANDOFF_TURNS;
        let is_random = rng.f32() < EXPLORATION && best.score != Score::Mate(1) && !is_standoff;
        let turn = if is_random { random_turn(history, rng) } else { turn };
        let expected = std::array::from_fn(|side| best.chances.share(Side(side as u8)) as f32);
        turns.push(TrainingTurn { position: history.position, turn: turn.clone(), expected, is_random });
        turn
    });
    TrainingGame { turns, searcher: None, result }
}

fn fill<G: Rules>(
    game: &G,
    datagen: &DatagenConfig,
    out: &AppendFile,
    mut play_game: impl FnMut(&mut fastrand::Rng) -> TrainingGame<G>,
) -> Result<(), Error> {
    const MAX_EMPTY_GAMES: u64 = 1000;
    let (mut games, mut positions) = resume(game, out)?;
    while positions < datagen.positions {
        let mut rng = game_rng(datagen.seed, games);
        let played = (0..MAX_EMPTY_GAMES).map(|_| play_game(&mut rng)).find(|played| !played.turns.is_empty());
        let played = played.ok_or("every game is over after its random opening")?;
        out.add(played.to_line(game).unwrap_or_default().as_bytes())?;
        (games, positions) = (games + 1, positions + played.turns.len());
    }
    Ok(())
}

/// Adds games to `out` until it has the positions that `datagen` asks for.
pub fn play(variant: &Variant, weights: &Weights, datagen: &DatagenConfig, out: &AppendFile) -> Result<(), Error> {
    let mut player = Player::new(weights.model_for(variant).uncalibrated(), datagen.nodes);
    if let Some(carelessness) = datagen.carelessness_in(variant) {
        let game = Haneto::of(variant).ok_or("only Haneto has sparring partners")?;
        return fill(&game, datagen, out, |rng| spar(&game, &mut player, carelessness, rng));
    }
    with_history!(&GameState::new(variant).history, history => {
        fill(&history.game, datagen, out, |rng| play_against_itself(&history.game, &mut player, rng))
    })
}
