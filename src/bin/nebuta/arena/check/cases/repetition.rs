//! Positions that stand again, and others that only seem to.

use itertools::{Itertools, iproduct};
use nebuta::rules::{Action, GameState};

use super::Case;
use super::blockade::PASS;
use super::generator::{Generator, Sketch};
use super::geometry::Jump;
use super::playout::{is_drop_or_capture, occupied, play};
use super::routes::{Plan, go, idle, play_turn};
use crate::arena::check::setup::{Piece, Setup};

const FROM_SET_UP: &str = "repetition from the FEN: the position that the game was set up from counts";
const LATER: &str =
    "repetition in play: a position counts from the turn that first reaches it, also a drop or a capture";
const FAR_APART: &str = "repetition by any route: the times that a position stands may be far apart";
const ANY_TURNS: &str = "repetition through jumps and passes: every turn counts, and no position within a turn";
const ALIKE: &str = "repetition with pieces exchanged: two pieces of one team and kind are alike";
const UNLIKE: &str = "no repetition with other pieces: each piece's cell, team and kind must be the same";
const OTHER_MOVER: &str = "no repetition with another mover: the same player must be to move";

/// Where a variant asks for more repetitions, its draw is not reached.
const MAX_LAPS: usize = 20;
/// Where nothing else bounds the rounds between two occurrences.
const MAX_ROUNDS: usize = 100;

/// How often the first position must come back to draw the game. Without the rule, as often as usual and once more.
fn laps(generator: &Generator<'_>) -> usize {
    (generator.board.repetitions as usize).checked_sub(1).filter(|&laps| laps <= MAX_LAPS).unwrap_or(3)
}

fn repeat(generator: &mut Generator<'_>, game: &mut GameState, laps: usize) -> Option<()> {
    (0..laps).try_for_each(|_| generator.come_back(game, 1))
}

pub fn generate(generator: &mut Generator<'_>) {
    let players = generator.variant.players();
    plain_repetitions(generator);
    for (player, ahead) in iproduct!(0..players, 1..players) {
        near_repetition(generator, OTHER_MOVER, |generator| {
            let has_moved = |other| (other + players - player) % players < ahead;
            Some((
                generator.sketch(player),
                (0..players).map(|other| idle(2 + usize::from(has_moved(other)))).collect(),
            ))
        });
    }
    for piece in generator.piece_types() {
        near_repetition(generator, UNLIKE, |generator| displaced(generator, piece));
        for other in relatives(generator, piece) {
            let about = if other == piece { ALIKE } else { UNLIKE };
            near_repetition(generator, about, |generator| exchanged(generator, piece, other));
        }
    }
    if generator.is_haneto() {
        generator.jumps_by_length().iter().for_each(|jumps| with_jumps(generator, jumps));
    }
    for case in generator.sample(12, |case| case.about == PASS && case.moves.is_empty()) {
        cycle(generator, |generator| with_a_pass(generator, case.start.clone()));
    }
}

/// The others have to move, and so open the wall round the player who passed. They close it again three rounds later.
fn with_a_pass(generator: &mut Generator<'_>, mut game: GameState) -> Option<GameState> {
    let (stuck, mut plans) = (game.player(), vec![idle(3); generator.variant.players()]);
    play(&mut game, Action::Pass)?;
    while game.player() != stuck {
        let moves = generator.quiet_moves(&game);
        let (from, to) = generator.pick(&moves)?;
        plans[game.player().index()][2] = go(to, from);
        play_turn(&mut game, &go(from, to)?)?;
    }
    generator.follow(&mut game, plans, &[]).map(|()| game)
}

/// Each kind of piece of its own team, and its like from the same player, from a partner and from a rival.
fn relatives(generator: &mut Generator<'_>, piece: Piece) -> Vec<Piece> {
    let mut others = generator.piece_types();
    generator.rng.shuffle(&mut others);
    others.retain(|other| other.team == piece.team || other.letter == piece.letter);
    let owners = |piece: Piece| [piece.team, generator.player_of(piece), generator.side_of(piece)];
    let shared =
        |other: Piece| owners(piece).into_iter().zip(owners(other)).filter(|(own, others)| own == others).count();
    others.into_iter().unique_by(|&other| (other.letter, shared(other))).collect()
}

fn plain_repetitions(generator: &mut Generator<'_>) {
    let (players, laps) = (generator.variant.players(), laps(generator));
    // In each kind of position that the other rules have, and after each kind of turn.
    let is_open_end = |case: &Case| case.moves.len() <= 3 && case.end.outcome().is_none() && !case.end.is_mid_turn();
    for case in generator.sample(6, is_open_end) {
        let game = generator.attempt(|generator| {
            let mut game = case.end.clone();
            repeat(generator, &mut game, laps).map(|()| game)
        });
        let about = if case.moves.is_empty() { FROM_SET_UP } else { LATER };
        game.into_iter().for_each(|game| generator.add_end(&Case::of(about, &game), 1));
    }

    generator.aim(FROM_SET_UP, |generator| {
        let mut game = GameState::new(generator.variant);
        repeat(generator, &mut game, laps).map(|()| game)
    });
    // A Hexachess player may have no pieces.
    for (player, bare) in iproduct!(0..players, 0..if generator.is_haneto() { 1 } else { players + 1 }) {
        generator.aim(FROM_SET_UP, |generator| {
            let sketch = Sketch { bare_teams: vec![bare], ..generator.sketch(player) };
            let mut game = generator.complete(sketch)?;
            repeat(generator, &mut game, laps).map(|()| game)
        });
        generator.aim(LATER, |generator| {
            let mut game = generator.random_position()?;
            generator.play_turns(&mut game, player);
            let (taken, is_quiet) = (occupied(&game), generator.rng.bool());
            generator.play_one(&mut game, |action| is_quiet != is_drop_or_capture(action, &taken))?;
            generator.finish_turn(&mut game);
            repeat(generator, &mut game, laps).map(|()| game)
        });
    }
    // The longest way round leaves just enough of the quiet limit for the other laps.
    let all_rounds = (generator.board.quiet_limit as usize).checked_sub(1).map_or(MAX_ROUNDS, |turns| turns / players);
    let longest = (all_rounds.min(MAX_ROUNDS) / 2 + 1).saturating_sub(laps).max(1);
    for (rounds, long_lap) in iproduct!([2, 5, longest / 2 + 1, longest], [0, laps - 1]) {
        generator.aim(FAR_APART, |generator| {
            let mut setup = Setup::of(&generator.random_position()?);
            setup.quiet = 0;
            let mut game = setup.game(generator.variant)?;
            (0..laps).try_for_each(|lap| generator.come_back(&mut game, if lap == long_lap { rounds } else { 1 }))?;
            Some(game)
        });
    }
}

/// The sketched position stands once less than draws the game, and then the plans are followed.
fn near_repetition(
    generator: &mut Generator<'_>,
    about: &'static str,
    build: impl Fn(&mut Generator<'_>) -> Option<(Sketch, Vec<Plan>)>,
) {
    // Six players seldom all have room for their round trips.
    let game = (0..generator.variant.players()).find_map(|_| {
        generator.attempt(|generator| {
            let (sketch, plans) = build(generator)?;
            let mut game = generator.complete(sketch)?;
            repeat(generator, &mut game, laps(generator) - 1)?;
            generator.follow(&mut game, plans, &[]).map(|()| game)
        })
    });
    if let Some(game) = game {
        generator.add_end(&Case::of(about, &game), 1);
    }
}

/// One piece ends on another cell.
fn displaced(generator: &mut Generator<'_>, piece: Piece) -> Option<(Sketch, Vec<Plan>)> {
    let (player, [start, end, between]) = (generator.player_of(piece), generator.triangle()?);
    let mut sketch = Sketch { empty: vec![between, end], ..generator.sketch(player) };
    let mut plans = vec![idle(2); generator.variant.players()];
    plans[player] = [go(start, between), go(between, end)].into();
    generator.put(&mut sketch, start, |_, spare| spare == piece).map(|_| (sketch, plans))
}

/// Two pieces change places, by way of a third cell.
fn exchanged(generator: &mut Generator<'_>, piece: Piece, other: Piece) -> Option<(Sketch, Vec<Plan>)> {
    let (player, other_player) = (generator.player_of(piece), generator.player_of(other));
    let [here, there, between] = generator.triangle()?;
    let mut sketch = Sketch { empty: vec![between], ..generator.sketch(player) };
    generator.put(&mut sketch, here, |_, spare| spare == piece)?;
    generator.put(&mut sketch, there, |_, spare| spare == other)?;
    let mut plans = vec![idle(if player == other_player { 3 } else { 4 }); generator.variant.players()];
    if player == other_player {
        plans[player] = [go(here, between), go(there, here), go(between, there)].into();
    } else {
        plans[player] = [go(here, between), go(between, there), None, None].into();
        plans[other_player][0] = go(there, here);
    }
    Some((sketch, plans))
}

/// Repeats a game that has come back to its first position. It is set up there, and again after its first action,
/// which may be in the middle of a turn.
fn cycle(generator: &mut Generator<'_>, lap: impl Fn(&mut Generator<'_>) -> Option<GameState>) {
    let is_closed = |lap: &Case| (lap.start.pieces(), lap.start.player()) == (lap.end.pieces(), lap.end.player());
    let Some(lap) = generator.attempt(|generator| Some(Case::of(ANY_TURNS, &lap(generator)?)).filter(is_closed)) else {
        return;
    };
    for first in 0..2 {
        let Some(mut game) = Setup::of(&lap.prefix(first).end).game(generator.variant) else { continue };
        let actions = lap.moves.iter().cycle().skip(first).take(lap.moves.len() * (laps(generator) + 1));
        actions.copied().try_for_each(|action| play(&mut game, action));
        generator.add_end(&Case::of(ANY_TURNS, &game), 2);
    }
}

fn with_jumps(generator: &mut Generator<'_>, jumps: &[Jump]) {
    let players = generator.variant.players();
    for (jumping, jumped) in [('M', 'C'), ('C', 'M')] {
        let Some(jumper) = generator.any_piece().map(|piece| Piece { letter: jumping, ..piece }) else { return };
        let player = generator.player_of(jumper);
        let before_jump = |generator: &mut Generator<'_>| {
            let jump = generator.pick(jumps)?;
            let mut sketch = generator.sketch_jump(&Jump { row: Vec::new(), ..jump.clone() }, jumper, |_, _| true)?;
            generator
                .put(&mut sketch, jump.row[0], |all, piece| piece.letter == jumped && all.player_of(piece) != player)?;
            jump.row[1..].iter().try_for_each(|&cell| generator.put(&mut sketch, cell, |_, _| true).map(drop))?;
            Some((generator.complete(sketch)?, jump))
        };
        cycle(generator, |generator| {
            let (mut game, Jump { from, row, to }) = before_jump(generator)?;
            let mut plans = vec![idle(2); players];
            plans[player] = [go(from, to), go(to, from)].into();
            generator.follow(&mut game, plans, &row).map(|()| game)
        });
        // The jumped piece is relocated each time, and steps back.
        cycle(generator, |generator| {
            let (mut game, Jump { from, row, to }) = before_jump(generator)?;
            let beside = generator.variant.cells().iter().filter(|cell| cell.distance(row[0]) == 1).collect_vec();
            let (home, aside) = (row[0], *generator.pick(&beside)?);
            let jump = |from, to| Some([go(from, to)?, go(home, aside)?].concat());
            let mut plans = vec![idle(2); players];
            plans[player] = [jump(from, to), jump(to, from)].into();
            plans[generator.player_of(Setup::of(&game).piece_on(home)?)] = [go(aside, home), go(aside, home)].into();
            generator.follow(&mut game, plans, &row).map(|()| game)
        });
        // The pieces and the mover are those of the first position again, but a relocation is open.
        generator.aim(ANY_TURNS, |generator| {
            let (mut game, Jump { from, row, to }) = before_jump(generator)?;
            repeat(generator, &mut game, laps(generator) - 1)?;
            let mut plans = vec![idle(3); players];
            plans[player][0] = go(from, to);
            generator.follow(&mut game, plans, &[row, vec![from, to]].concat())?;
            game.play(&[Action::Move { from: to, to: from }, Action::Done]).ok().map(|()| game)
        });
    }
}
