//! What holds whatever the rule: whole games, FENs, and one `position` command after another.

use itertools::iproduct;
use nebuta::rules::GameState;

use super::Case;
use super::generator::Generator;
use super::routes::{go, play_turn};
use crate::arena::check::setup::Setup;

const OPENING: &str = "order of play: the players take turns in order, from the start position";
const GAME: &str = "a whole game: what one turn changes holds in all later turns";
const FEN: &str = "FEN: a game that is set up from a FEN goes on as the one that reached it";
const SCATTERED: &str = "cells to relocate: a FEN may name any pieces, and lists their cells by rank and then file";
const COUNTS: &str = "counts: the quiet count and the turns played each change once, when a turn ends";
const AFRESH: &str = "a new position: nothing is kept from the position command before";

const MAX_GAME_LENGTH: usize = 120;
/// A long game is asked about after every so many actions.
const STRIDE: usize = 20;

pub fn generate(generator: &mut Generator<'_>) {
    let is_short = |case: &Case| case.moves.len() <= 6;
    let (for_fens, for_commands) = (generator.sample(6, is_short), generator.sample(1, is_short));
    for case in generator.sample(8, |case| case.moves.is_empty()) {
        generator.aim(case.about, |generator| reached_by_a_turn(generator, &case.end));
    }
    for case in for_fens.into_iter().filter(|case| !case.moves.is_empty()) {
        if let Some(mut game) = case.suffix(case.moves.len()).map(|rest| rest.end) {
            generator.play_any(&mut game);
            generator.add(FEN, &game);
        }
    }
    for case in for_commands {
        // An open relocation goes into the FEN, where it can be varied.
        let open = case.suffix(case.moves.len()).filter(|rest| rest.end.is_mid_turn());
        look_alikes(generator, &Case { about: AFRESH, ..open.unwrap_or(case) });
    }
    for count in (1..=4).cycle().take(if generator.is_haneto() { 16 } else { 0 }) {
        generator.aim(SCATTERED, |generator| {
            let mut setup = Setup::of(&generator.random_position()?);
            setup.jumped = generator.rng.choose_multiple(setup.pieces.iter().map(|&(cell, _)| cell), count);
            let mut game = setup.game(generator.variant)?;
            generator.play_any(&mut game).map(|()| game)
        });
    }
    // Where a count gains a digit, or outgrows a small integer.
    for (turns, _) in iproduct!([9, 99, 127, 255, 999, 32_767, 65_535, 1 << 24, 2_000_000_000], 0..2) {
        generator.aim(COUNTS, |generator| {
            let mut setup = Setup::of(&generator.random_position()?);
            (setup.turns, setup.quiet) = (turns, turns.min(generator.board.quiet_limit.wrapping_sub(2)));
            let mut game = setup.game(generator.variant)?;
            generator.play_turns(&mut game, 1);
            Some(game)
        });
    }
    random_games(generator);
}

/// The player before the mover takes a move back, and plays it again.
fn reached_by_a_turn(generator: &mut Generator<'_>, end: &GameState) -> Option<GameState> {
    let mut setup = Setup { player: generator.any_player(), ..Setup::of(end) };
    let (from, to) = generator.quiet_moves(&setup.game(generator.variant)?).into_iter().next()?;
    setup.shift(from, to);
    let mut game = setup.game(generator.variant)?;
    play_turn(&mut game, &go(to, from)?)?;
    (game.player() == end.player()).then_some(game)
}

fn random_games(generator: &mut Generator<'_>) {
    for _ in 0..4 {
        let mut game = GameState::new(generator.variant);
        generator.play_turns(&mut game, generator.variant.players() + 1);
        generator.add(OPENING, &game);
        generator.play_turns(&mut game, MAX_GAME_LENGTH);
        let whole = Case::of(GAME, &game);
        let counts = (whole.moves.len() % STRIDE..=whole.moves.len()).step_by(STRIDE);
        generator.add_series(counts.map(|count| whole.prefix(count)).collect());
    }
    for _ in 0..80 {
        generator.aim(GAME, |generator| {
            let mut game = generator.random_position()?;
            (0..10).try_for_each(|_| generator.play_any(&mut game));
            Some(game)
        });
    }
}

/// Commands that a program might take for the one before, or for its continuation.
fn look_alikes(generator: &mut Generator<'_>, case: &Case) {
    let (setup, players) = (Setup::of(&case.start), generator.variant.players());
    let edited = |edit: &dyn Fn(&mut Setup)| {
        let other = setup.edited(edit);
        case.changed(&other, &case.moves).or_else(|| case.changed(&other, &[]))
    };
    let (some_cell, _) = setup.pieces[generator.rng.usize(..setup.pieces.len())];
    let mut other_ending = case.prefix(case.moves.len().saturating_sub(1)).end;
    generator.play_any(&mut other_ending);
    let others = [
        Some(case.clone()),
        Some(case.prefix(case.moves.len() / 2)),
        Some(Case::of(AFRESH, &other_ending)),
        edited(&|other| other.player = (other.player + 1) % players),
        edited(&|other| (other.quiet, other.turns) = (other.quiet / 2, other.turns + 1)),
        edited(&|other| other.quiet = generator.board.quiet_limit),
        edited(&|other| {
            other.jumped.clear();
            other.pips.fill(0);
        }),
        edited(&|other| other.jumped = vec![some_cell]),
        edited(&|other| other.pieces.retain(|&(cell, _)| cell != some_cell)),
    ];
    generator.add_series(others.into_iter().flatten().flat_map(|other| [case.clone(), other]).collect());
}
