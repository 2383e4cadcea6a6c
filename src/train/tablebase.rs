//! Labels from a table of exact values.
//!
//! Nearly every position is drawn, so the decided ones are sought out, each with some much like it. A
//! draw counts for less the more of the mover's turns lose: else nothing would be worth playing for.

use std::path::PathBuf;

use super::Error;
use super::fit::{Schedule, fit_samples};
use super::samples::{Sample, Samples, VALIDATION_STRIDE};
use crate::eval::{Shares, Weights};
use crate::output::AtomicFile;
use crate::rules::{Game, Haneto, Position, Rules, Variant};
use crate::tablebase::{Table, Tally, Value};

/// What each turn to the end takes from a win, down to the least.
const DISCOUNT: f32 = 0.012;
const MIN_WIN: f32 = 0.8;
/// What a draw gives up if every turn loses, and how much a loss counts there that anyone sees.
const PRESSURE: f32 = 0.3;
const PLAIN_LOSS: f32 = 0.25;
/// What a position from a game keeps of its own label, which knows what the pressure leads to.
const KEPT_OF_GAME: f32 = 0.5;
const NEIGHBOURS: usize = 3;

fn share(game: &Haneto, table: &Table, position: &Position<Haneto>, value: Value) -> f32 {
    if let Some(turns) = value.turns() {
        let win = (1.0 - DISCOUNT * turns as f32).max(MIN_WIN);
        return if value > Value::Draw { win } else { 1.0 - win };
    }
    let moves = game.legal_moves(position);
    let danger = |&legal| match table.probe(&game.with_turn_ended(&game.play_unchecked(position, legal))) {
        Some(Value::Win(0 | 1)) => PLAIN_LOSS,
        value => f32::from(value > Some(Value::Draw)),
    };
    0.5 - PRESSURE * moves.iter().map(danger).sum::<f32>() / moves.len() as f32
}

fn shares_of(own: f32) -> Shares {
    std::array::from_fn(|place| [own, 1.0 - own].get(place).copied().unwrap_or(0.0))
}

/// With the other player to move, or with one piece moved by either, or both.
fn neighbour(game: &Haneto, position: &Position<Haneto>, rng: &mut fastrand::Rng) -> Position<Haneto> {
    let act = |position: Position<Haneto>, rng: &mut fastrand::Rng| {
        rng.choice(game.legal_moves(&position))
            .map_or(position, |legal| game.with_turn_ended(&game.play_unchecked(&position, legal)))
    };
    match rng.u8(..6) {
        0 => game.skip_turn(position),
        1 => act(*position, rng),
        2 | 3 => game.skip_turn(&act(*position, rng)),
        _ => act(game.skip_turn(position), rng),
    }
}

/// As [`fit`](super::fit), with the table's word on every position of the games that it has, and
/// with about `positions` more from the table itself.
pub fn fit_to_tablebase(
    (variant, table): (&Variant, &Table),
    old: &Weights,
    (games, positions): (&[PathBuf], usize),
    schedule: &Schedule,
    out: &AtomicFile,
) -> Result<(usize, f32), Error> {
    table.check(variant)?;
    let game = &Haneto::of(variant).ok_or("only Haneto has tables")?;
    let (mut samples, mut rng) = (Samples::read(game, games, schedule.lambda)?, fastrand::Rng::with_seed(1));
    for sample in samples.training.iter_mut().chain(&mut samples.validation) {
        if let Some(value) = table.probe(&sample.position) {
            let kept = if value == Value::Draw { KEPT_OF_GAME } else { 0.0 };
            sample.shares =
                shares_of(kept * sample.shares[0] + (1.0 - kept) * share(game, table, &sample.position, value));
            sample.had_winner = value != Value::Draw;
        }
    }
    // The search sees a win in one for itself. Rare lengths get more than their due.
    let weight = |tally: &Tally| if tally.value.turns() > Some(1) { (tally.positions as f64).sqrt() } else { 0.0 };
    let each = positions as f64 / (1 + NEIGHBOURS) as f64 / table.tallies().iter().map(weight).sum::<f64>();
    let wanted = |value| {
        table.tallies().iter().find(|tally| tally.value == value).map_or(0, |tally| (each * weight(tally)) as u64)
    };
    for (number, (_, mut decided)) in table.sample_positions(&wanted)?.into_iter().enumerate() {
        decided.quiet = rng.u32(..=game.definition().draws.quiet_limit * 3 / 4);
        let list = if number % VALIDATION_STRIDE == 0 { &mut samples.validation } else { &mut samples.training };
        for position in (0..NEIGHBOURS).map(|_| neighbour(game, &decided, &mut rng)).chain([decided]) {
            if let Some(value) = table.probe(&position).filter(|value| value.turns().is_none_or(|turns| turns > 1)) {
                let shares = shares_of(share(game, table, &position, value));
                list.push(Sample { position, shares, head: None, had_winner: value != Value::Draw });
            }
        }
    }
    table.check(variant)?;
    fit_samples(variant, game, old, &samples, schedule, out)
}
