//! The quiet limit, met by every kind of turn that the other cases have.

use nebuta::rules::GameState;

use super::Case;
use super::generator::Generator;
use super::playout::{is_drop_or_capture, occupied};
use crate::arena::check::setup::Setup;

const LIMIT: &str = "quiet limit: the turn that reaches it draws the game when it ends, and no turn before";
const RESET: &str = "quiet count: a drop or a capture sets it to 0, also on the last turn before the limit";
const WIN_FIRST: &str = "win and draw at once: a win counts before the quiet limit";
const SET_UP: &str = "quiet limit in a FEN: the position is judged as if a turn had ended, unless a relocation is open";

/// Stands in where a variant has no limit: a count that no program should mind.
const HIGH_COUNT: u32 = 1000;
/// No game is played this far for the sake of a limit.
const MAX_TURNS: u32 = 700;

pub fn generate(generator: &mut Generator<'_>) {
    let limit = Some(generator.board.quiet_limit).filter(|&limit| limit > 0).unwrap_or(HIGH_COUNT);
    let short = generator.sample(10, |case| (1..=6).contains(&case.moves.len()) && !case.end.is_mid_turn());
    let long = generator.sample(1, |case| (7..=40).contains(&case.moves.len()) && case.end.outcome().is_some());
    let positions = generator.sample(4, |_| true);
    let with_count = |case: &Case, quiet: u32| {
        let mut setup = Setup::of(&case.start);
        (setup.quiet, setup.turns) = (quiet, setup.turns.max(quiet));
        case.changed(&setup, &case.moves)
    };
    for case in short.iter().chain(&long) {
        let Some(first_count) = limit.checked_sub(case.end.turns().len() as u32) else { continue };
        let about = match case.end.outcome() {
            Some(outcome) if outcome.winner.is_some() => WIN_FIRST,
            _ if case.end.quiet_count() < case.start.quiet_count().max(1) => RESET,
            _ => LIMIT,
        };
        for (quiet, positions) in [(Some(first_count), 2), (first_count.checked_sub(1), 1)] {
            if let Some(case) = quiet.and_then(|quiet| with_count(case, quiet)) {
                generator.add_end(&Case { about, ..case }, positions);
            }
        }
    }
    for (case, quiet) in
        positions.iter().zip([limit, limit - 1, limit, limit.saturating_add(1), limit.saturating_mul(2)].iter().cycle())
    {
        let Some(case) = case.suffix(case.moves.len()).and_then(|case| with_count(&case, *quiet)) else { continue };
        let mut game = case.end;
        generator.finish_turn(&mut game);
        generator.add(SET_UP, &game);
    }
    // One game goes all the way from the start.
    generator.aim(LIMIT, |generator| {
        let mut game = GameState::new(generator.variant);
        for _ in 0..limit.min(MAX_TURNS) {
            let taken = occupied(&game);
            generator.play_one(&mut game, |action| !is_drop_or_capture(action, &taken))?;
            generator.finish_turn(&mut game);
        }
        Some(game)
    });
}
