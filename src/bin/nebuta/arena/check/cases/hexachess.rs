//! Hexachess's moves, captures and endings.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use nebuta::rules::{Action, Cell, GameState};

use super::blockade::PASS;
use super::generator::{Generator, Sketch};
use super::playout::{ends, lands_on, occupied, play};
use crate::arena::check::setup::Piece;

const PIPS: &str = "pips: a capture scores the pips of the captured piece for the player who takes it";
const PIPS_WIN: &str = "win by pips: the first player to reach the variant's pips, or to pass them, wins";
const SURVIVOR: &str = "last player: with no win by pips, the last player who has pieces wins";
const ELIMINATED: &str = "eliminated player: one with no pieces is skipped, which is no turn";

/// For each kind and cell, where the library lets such a piece go on an empty board.
type Reach = BTreeMap<(char, Cell), Vec<Cell>>;

/// The rule for a piece with nothing in its way, and that for one among other pieces.
fn rules_of(letter: char) -> [&'static str; 2] {
    match letter {
        'P' => [
            "pawn: its moves from every cell of an open board",
            "pawn among pieces: it takes any rival's piece, and none of its own",
        ],
        'N' => [
            "knight: its moves from every cell of an open board",
            "knight among pieces: a leap passes over anything, and takes any rival's piece but none of its own",
        ],
        _ => [
            "rook: its moves from every cell of an open board, as far as the rim",
            "rook among pieces: a slide ends on a rival's piece, or before one of its own",
        ],
    }
}

pub fn generate(generator: &mut Generator<'_>, pips_to_win: u32) {
    let letters = generator.pieces.iter().map(|piece| piece.letter).unique().collect_vec();
    let places = iproduct!(letters, generator.variant.cells().iter().copied());
    let reach: Reach = places.map(|(letter, cell)| ((letter, cell), targets(generator, letter, cell))).collect();
    for (&(letter, cell), targets) in &reach {
        open_board(generator, letter, cell, targets);
        for distance in 1..=targets.iter().map(|target| target.distance(cell)).max().unwrap_or(0) {
            rings(generator, letter, cell, targets, distance);
        }
    }
    at_each_distance(generator, &reach);
    captures(generator, &reach, pips_to_win);
    finished_positions(generator, pips_to_win);
    passes(generator);
}

pub fn passes(generator: &mut Generator<'_>) {
    for (piece, &cell) in iproduct!(generator.piece_types(), generator.variant.cells()) {
        if let Some(mut game) = stuck(generator, piece, cell) {
            generator.play_turns(&mut game, 2);
            generator.add(PASS, &game);
        }
    }
}

/// A sketch with one such piece, whose player is to move.
fn lone(generator: &mut Generator<'_>, cell: Cell, fits: impl Fn(Piece) -> bool) -> Option<Sketch> {
    let mut sketch = generator.sketch(0);
    sketch.setup.player = generator.put(&mut sketch, cell, |_, piece| fits(piece))?.team;
    Some(sketch)
}

/// Completes a sketch with one rival's piece, without which the game would be over.
fn with_one_rival(generator: &mut Generator<'_>, mut sketch: Sketch) -> Option<GameState> {
    let (cell, player) = (generator.pick(&generator.free_cells(&sketch))?, sketch.setup.player);
    generator.put(&mut sketch, cell, |_, piece| piece.team != player)?;
    sketch.setup.game(generator.variant)
}

/// The rival's piece may be in the way, so it is tried on several cells.
fn targets(generator: &mut Generator<'_>, letter: char, cell: Cell) -> Vec<Cell> {
    let game =
        |_| lone(generator, cell, |piece| piece.letter == letter).and_then(|sketch| with_one_rival(generator, sketch));
    let actions = (0..4).filter_map(game).flat_map(|game| game.legal_actions());
    actions.filter_map(|action| Some(ends(action)?.1)).sorted().dedup().collect()
}

/// The piece makes one of its longest moves.
fn open_board(generator: &mut Generator<'_>, letter: char, from: Cell, targets: &[Cell]) {
    let farthest = targets.iter().copied().max_set_by_key(|target| target.distance(from));
    generator.aim(rules_of(letter)[0], |generator| {
        let sketch = Sketch { empty: targets.to_vec(), ..lone(generator, from, |piece| piece.letter == letter)? };
        let mut game = generator.complete_undecided(sketch)?;
        generator.pick(&farthest).map_or(Some(()), |to| play(&mut game, Action::Move { from, to })).map(|()| game)
    });
}

/// Pieces stand at one distance: on the targets, or if none is that far, on the cells that are leapt over.
/// Each is a rival's in one case and the mover's own in another, and in a third all are rivals'.
fn rings(generator: &mut Generator<'_>, letter: char, from: Cell, targets: &[Cell], distance: u8) {
    let at_distance =
        |cells: &[Cell]| cells.iter().copied().filter(|cell| cell.distance(from) == distance).collect_vec();
    let ring = Some(at_distance(targets)).filter(|ring| !ring.is_empty());
    let ring = ring.unwrap_or_else(|| at_distance(generator.variant.cells()));
    let (own, others): (Vec<Cell>, Vec<Cell>) = ring.iter().partition(|_| generator.rng.bool());
    for own in [Some(own), Some(others), (distance == 1).then(Vec::new)].into_iter().flatten() {
        generator.aim(rules_of(letter)[1], |generator| {
            let mut sketch = lone(generator, from, |piece| piece.letter == letter)?;
            let player = sketch.setup.player;
            for &cell in &ring {
                generator.put(&mut sketch, cell, |_, piece| (piece.team == player) == own.contains(&cell));
            }
            sketch.empty = targets.iter().copied().filter(|target| target.distance(from) < distance).collect();
            sketch.bare_teams.push(player);
            let mut game = generator.complete_undecided(sketch)?;
            if generator.rng.bool() {
                let taken = occupied(&game);
                generator.play_one(&mut game, |action| {
                    ends(action).is_some_and(|ends| ends.0 == from) && lands_on(action, &taken)
                });
            }
            Some(game)
        });
    }
}

/// Each kind meets each piece, its own too, at each distance, and takes it if it may.
fn at_each_distance(generator: &mut Generator<'_>, reach: &Reach) {
    let mut moves: BTreeMap<(char, u8), Vec<(Cell, Cell)>> = BTreeMap::new();
    for (&(letter, from), targets) in reach {
        targets.iter().for_each(|&to| moves.entry((letter, from.distance(to))).or_default().push((from, to)));
    }
    let types = generator.piece_types();
    for ((&(letter, _), moves), &mover, &met) in
        iproduct!(&moves, &types, &types).filter(|((key, _), mover, _)| key.0 == mover.letter)
    {
        generator.aim(rules_of(letter)[1], |generator| {
            let (from, to) = generator.pick(moves)?;
            let mut sketch = lone(generator, from, |piece| piece == mover)?;
            generator.put(&mut sketch, to, |_, piece| piece == met)?;
            sketch.empty =
                reach[&(letter, from)].iter().copied().filter(|cell| cell.distance(from) < to.distance(from)).collect();
            let mut game = generator.complete_undecided(sketch)?;
            play(&mut game, Action::Move { from, to });
            Some(game)
        });
    }
}

/// Each piece takes each piece: far from the winning pips, one short of them, and reaching and passing them. The
/// victim has other pieces or not, and so has a third player.
fn captures(generator: &mut Generator<'_>, reach: &Reach, pips_to_win: u32) {
    let (types, players) = (generator.piece_types(), generator.variant.players());
    for (&taker, &victim) in iproduct!(&types, &types).filter(|(taker, victim)| taker.team != victim.team) {
        let worth = generator.board.pieces.iter().find(|kind| kind.letter == victim.letter).map_or(0, |kind| kind.pips);
        let totals = [worth, pips_to_win - 1, pips_to_win, pips_to_win - 1 + worth];
        let before = totals.into_iter().filter_map(|total| total.checked_sub(worth)).unique();
        let rivals = (0..players).filter(|&player| player != taker.team);
        for (pips, bare_teams) in iproduct!(before, rivals.powerset()) {
            let Some(mut game) = generator.attempt(|generator| {
                let from = generator.pick(generator.variant.cells())?;
                let to = generator.pick(&reach[&(taker.letter, from)])?;
                let mut sketch =
                    Sketch { bare_teams: bare_teams.clone(), ..lone(generator, from, |piece| piece == taker)? };
                generator.put(&mut sketch, to, |_, piece| piece == victim)?;
                if !bare_teams.contains(&victim.team) {
                    let cell = generator.pick(&generator.free_cells(&sketch))?;
                    generator.put(&mut sketch, cell, |_, piece| piece.team == victim.team)?;
                }
                sketch.setup.pips = (0..players).map(|_| any_pips(generator, pips_to_win)).collect();
                sketch.setup.pips[taker.team] = pips;
                let mut game = generator.complete(sketch)?;
                play(&mut game, Action::Move { from, to }).map(|()| game)
            }) else {
                continue;
            };
            let about = match game.outcome() {
                Some(_) if pips + worth >= pips_to_win => PIPS_WIN,
                Some(_) => SURVIVOR,
                None if bare_teams.is_empty() => PIPS,
                None => ELIMINATED,
            };
            if about == ELIMINATED && generator.rng.bool() {
                generator.play_turns(&mut game, players);
            }
            generator.add(about, &game);
        }
    }
}

/// Short of a win, and often only just.
fn any_pips(generator: &mut Generator<'_>, pips_to_win: u32) -> u32 {
    if generator.rng.bool() { pips_to_win - 1 } else { generator.rng.u32(..pips_to_win) }
}

/// Positions that are judged as they are set up: any player is to move, has the pips to win, or has no pieces.
fn finished_positions(generator: &mut Generator<'_>, pips_to_win: u32) {
    let players = generator.variant.players();
    let eliminated = (0..players).powerset().filter(|eliminated| eliminated.len() < players);
    for (bare_teams, mover, leader, excess) in iproduct!(eliminated, 0..players, 0..players, [0, 1, 3]) {
        let about = match players - bare_teams.len() {
            _ if excess > 0 => PIPS_WIN,
            1 => SURVIVOR,
            left if left < players => ELIMINATED,
            _ => PIPS,
        };
        let mut sketch = Sketch { bare_teams: bare_teams.clone(), ..generator.sketch(mover) };
        sketch.setup.pips = (0..players).map(|_| any_pips(generator, pips_to_win)).collect();
        sketch.setup.pips[leader] = pips_to_win - 1 + excess;
        if let Some(mut game) = generator.complete(sketch) {
            generator.play_turns(&mut game, 1);
            generator.add(about, &game);
        }
    }
}

/// Fills the targets of a player's pieces with more of them, until the player must pass or has none left. With the
/// published pieces that never succeeds on a board without holes.
fn stuck(generator: &mut Generator<'_>, piece: Piece, cell: Cell) -> Option<GameState> {
    let mut sketch = lone(generator, cell, |spare| spare == piece)?;
    loop {
        let game = with_one_rival(generator, sketch.clone())?;
        let targets =
            game.legal_actions().into_iter().filter_map(|action| Some(ends(action)?.1)).unique().collect_vec();
        if targets.is_empty() {
            return Some(game);
        }
        for target in targets {
            generator.put(&mut sketch, target, |_, spare| spare.team == piece.team)?;
        }
    }
}
