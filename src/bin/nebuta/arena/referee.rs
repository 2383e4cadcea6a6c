//! Plays one game between engines, by our rules.

use std::time::{Duration, Instant};

use nebuta::engine::Limits;
use nebuta::protocol::{Command, SetUp};
use nebuta::rules::{GameState, Side, Turn};

use super::clock::Clock;
use super::contestant::{Contestant, Fault};
use super::entrant::{Entrant, Limit};
use super::record::Cause;

/// An engine has hung when it is this far past its limit.
const GRACE: Duration = Duration::from_secs(1);

pub struct Seat<'a> {
    entrant: &'a Entrant,
    contestant: &'a mut Contestant,
    clock: Option<Clock>,
}

impl<'a> Seat<'a> {
    pub fn new(entrant: &'a Entrant, contestant: &'a mut Contestant) -> Self {
        let clock = if let Limit::Tc(control) = entrant.limit { Some(Clock::new(control)) } else { None };
        Self { entrant, contestant, clock }
    }
}

/// What to tell the mover, and the time that this gives it.
fn limits(seats: &[Seat<'_>], mover: &Seat<'_>) -> (Limits, Duration) {
    let timeout = Duration::from_millis(mover.entrant.timeout_ms);
    match mover.entrant.limit {
        Limit::Depth(depth) => (Limits::with_depth(depth), timeout),
        Limit::Nodes(nodes) => (Limits::with_nodes(nodes), timeout),
        Limit::Movetime(milliseconds) => {
            let time = Duration::from_millis(milliseconds.into());
            (Limits::with_movetime(time), time)
        }
        Limit::Tc(_) => {
            let mut limits = Limits::default();
            for (side, clock) in seats.iter().enumerate().filter_map(|(side, seat)| Some((side, seat.clock.as_ref()?)))
            {
                (limits.clocks[side], limits.increments[side]) = (Some(clock.left), clock.increment());
            }
            limits.moves_to_go = mover.clock.as_ref().and_then(Clock::turns_to_go);
            (limits, mover.clock.as_ref().map_or(timeout, |clock| clock.left))
        }
    }
}

fn take_turn(game: &mut GameState, seats: &mut [Seat<'_>], position: &str) -> Result<Turn, Fault> {
    let side = game.side().index();
    let (limits, time) = limits(seats, &seats[side]);
    let request = format!("{position}\n{}\n", Command::Go { limits: limits.into(), remarks: Vec::new() });
    let (seat, started) = (&mut seats[side], Instant::now());
    let turn = seat.contestant.best_move(&request, time + GRACE)?;
    if let Some(Err(excess)) = seat.clock.as_mut().map(|clock| clock.punch(started.elapsed())) {
        return Err(Cause::Time.because(format!("{:.1} ms over its clock", excess.as_secs_f64() * 1000.0)));
    }
    game.play_turn(&turn).map_err(|error| {
        let mut trial = game.clone();
        let is_unfinished =
            trial.play(&turn).is_ok() && trial.turns().len() <= game.turns().len() + 1 && trial.is_mid_turn();
        if is_unfinished { Cause::UnfinishedTurn } else { Cause::IllegalMove }.because(format!("{turn}: {error}"))
    })?;
    Ok(turn)
}

/// Plays until the game is over or has `max_turns`, or until a side forfeits.
pub fn referee(game: &mut GameState, seats: &mut [Seat<'_>], max_turns: usize) -> Result<(), (Side, Fault)> {
    let mut set_up = SetUp::default();
    set_up.variant = Some(game.variant().name().into());
    set_up.fen = Some(game.first_fen()).filter(|fen| *fen != GameState::new(game.variant()).fen());
    // The line grows with the game; writing it anew for each turn would cost most of the runner's time.
    let mut position = format!("{} moves", Command::Position(set_up));
    let opening = game.turns();
    let add = |position: &mut String, turn: &Turn| *position += &format!(" {turn}");
    opening.iter().for_each(|turn| add(&mut position, turn));
    let ended_turns = opening.len().saturating_sub(game.is_mid_turn().into());
    for _ in ended_turns..max_turns {
        if game.outcome().is_some() {
            break;
        }
        let side = game.side();
        let turn = take_turn(game, seats, &position).map_err(|fault| (side, fault))?;
        add(&mut position, &turn);
    }
    Ok(())
}
