//! Haneto's centre: every way to share it among the teams, and every way to fill it.

use itertools::{Itertools, iproduct};
use nebuta::rules::{Action, Cell, GameState};

use super::generator::{Generator, Sketch};
use super::geometry::Ray;
use super::playout::{ends, lands_on, play};
use crate::arena::check::setup::{Piece, Setup};

const MAJORITY: &str =
    "majority: a full centre wins for the side with more of it than any other, partners counted together";
const NO_WINNER: &str = "no majority: with a shared lead, or fewer cells than the variant asks for, play goes on";
const NOT_FULL: &str = "centre not full: no lead wins while a centre cell is empty";
const FILLED_BY_MOVE: &str = "filling the centre: a step, drop or jump that fills it is judged when its turn ends";
const FILLED_BY_RELOCATION: &str =
    "winner and mover: a relocation may fill the centre for any side, not only the mover's";
const MID_TURN: &str = "full in mid-turn: the centre is not judged between relocations";
const FIGHT: &str = "fight for the centre: it is judged afresh after every turn";

/// The ways to share a small centre are gone through several times, to make at least this many.
const MIN_SHARES: usize = 150;

/// Makes a game that ends its last turn in a position, or close to it.
type Arrival = fn(&mut Generator<'_>, Setup, &[Ray]) -> Option<GameState>;

const ARRIVALS: [(&str, Arrival); 4] = [
    (FILLED_BY_MOVE, arrive_by_move),
    (FILLED_BY_RELOCATION, |generator, end, _| arrive_by_relocation(generator, end, 0)),
    (MID_TURN, |generator, end, _| arrive_by_relocation(generator, end, 1)),
    (MID_TURN, |generator, end, _| arrive_by_done(generator, end)),
];

pub fn generate(generator: &mut Generator<'_>) {
    let (centre, rays) = (generator.variant.centre(), generator.rays());
    let all = shares(generator, centre.len());
    for (index, share) in all.iter().cycle().take(all.len().max(MIN_SHARES)).enumerate() {
        if let Some(game) = full(generator, share) {
            generator.add(if game.outcome().is_some() { MAJORITY } else { NO_WINNER }, &game);
        }
        let (about, arrive) = ARRIVALS[generator.rng.usize(..ARRIVALS.len())];
        generator.aim(about, |generator| {
            let end = Setup::of(&full(generator, share)?);
            arrive(generator, end, &rays)
        });
        if index % 4 == 0 {
            generator.aim(FIGHT, |generator| fight(generator, share));
        }
    }
    // Each player ends the game in each way with a win for each side.
    let (players, sides) = (generator.variant.players(), generator.variant.sides());
    for (player, side, (about, arrive), _) in
        iproduct!(0..players, 0..sides, ARRIVALS, 0..36_usize.div_ceil(players * sides))
    {
        generator.aim(about, |generator| {
            let share = generator.pick(&all)?;
            let won = full(generator, &share).filter(|game| winner(game) == Some(side))?;
            arrive(generator, Setup { player, ..Setup::of(&won) }, &rays)
        });
    }
    for _ in 0..24 {
        generator.aim(FIGHT, |generator| {
            let share = generator.pick(&all)?;
            tie_broken(generator, &share)
        });
    }
    // Each side has as much as it can get, and each cell in turn is empty.
    for (&cell, side) in iproduct!(centre, 0..generator.variant.sides()) {
        generator.aim(NOT_FULL, |generator| {
            let player = generator.any_player();
            let mut sketch = Sketch { empty: vec![cell], ..generator.sketch(player) };
            for &other in centre.iter().filter(|&&other| other != cell) {
                let own = generator.put(&mut sketch, other, |all, piece| all.side_of(piece) == side);
                own.or_else(|| generator.put(&mut sketch, other, |_, _| true));
            }
            let mut game = generator.complete(sketch)?;
            generator.play_one(&mut game, |action| !lands_on(action, centre));
            Some(game)
        });
    }
}

/// Every way to share `cells` among the teams, as the team of each.
fn shares(generator: &Generator<'_>, cells: usize) -> Vec<Vec<usize>> {
    let counts = generator.board.teams.iter().map(|team| 0..=team.pieces.len()).multi_cartesian_product();
    let teams =
        |counts: Vec<usize>| counts.into_iter().enumerate().flat_map(|(team, count)| vec![team; count]).collect();
    counts.filter(|counts| counts.iter().sum::<usize>() == cells).map(teams).collect()
}

fn winner(game: &GameState) -> Option<usize> {
    Some(game.outcome()?.winner?.index())
}

/// Each side has as many captains in the centre as it can, as few, or any.
fn full(generator: &mut Generator<'_>, share: &[usize]) -> Option<GameState> {
    let (player, mut centre) = (generator.any_player(), generator.variant.centre().to_vec());
    let mut sketch = generator.sketch(player);
    let favourites = (0..generator.variant.sides()).map(|_| generator.rng.choice(['C', 'M', '-'])).collect_vec();
    generator.rng.shuffle(&mut centre);
    for (cell, &team) in centre.into_iter().zip(share) {
        let is_favourite = |all: &Generator<'_>, piece: Piece| {
            piece.team == team && favourites[all.side_of(piece)] == Some(piece.letter)
        };
        let favourite = generator.put(&mut sketch, cell, is_favourite);
        favourite.or_else(|| generator.put(&mut sketch, cell, |_, piece| piece.team == team))?;
    }
    generator.complete(sketch)
}

/// Takes one of the mover's pieces back out of the centre, and plays it in again.
fn arrive_by_move(generator: &mut Generator<'_>, mut setup: Setup, rays: &[Ray]) -> Option<GameState> {
    let is_own = |cell: &Cell| setup.piece_on(*cell).is_some_and(|piece| generator.player_of(piece) == setup.player);
    let to = generator.pick(&generator.variant.centre().iter().copied().filter(is_own).collect_vec())?;
    let piece = setup.remove(to)?;
    let action = if piece.is_captain() && generator.drop_cells(piece.team).contains(&to) {
        Action::Drop(to)
    } else {
        let ray = generator.pick(&rays.iter().filter(|ray| ray.origin == to).collect_vec())?;
        let from = *ray.cells.iter().find(|&&cell| setup.piece_on(cell).is_none())?;
        setup.pieces.push((from, piece));
        Action::Move { from, to }
    };
    let mut game = setup.game(generator.variant)?;
    play(&mut game, action)?;
    if generator.rng.bool() {
        play(&mut game, Action::Done);
    }
    generator.finish_turn(&mut game);
    Some(game)
}

/// Takes any piece back out of the centre, and relocates it there while so many `others` still wait for their turn.
fn arrive_by_relocation(generator: &mut Generator<'_>, mut setup: Setup, others: usize) -> Option<GameState> {
    let to = generator.pick(generator.variant.centre())?;
    let from = generator.pick(generator.variant.cells()).filter(|&cell| setup.piece_on(cell).is_none())?;
    let waiting = setup.pieces.iter().map(|&(cell, _)| cell).filter(|&cell| cell != to && cell.distance(from) == 1);
    setup.jumped = generator.rng.choose_multiple(waiting, others);
    setup.jumped.push(from);
    setup.shift(to, from);
    let mut game = setup.game(generator.variant).filter(|_| setup.jumped.len() > others)?;
    play(&mut game, Action::Move { from, to })?;
    generator.finish_turn(&mut game);
    Some(game)
}

/// The centre is full already, and any piece may still be relocated.
fn arrive_by_done(generator: &mut Generator<'_>, mut setup: Setup) -> Option<GameState> {
    setup.jumped = vec![generator.pick(&setup.pieces)?.0];
    let mut game = setup.game(generator.variant)?;
    play(&mut game, Action::Done).map(|()| game)
}

/// The centre is full before a turn and after it, and only then has a winner.
fn tie_broken(generator: &mut Generator<'_>, share: &[usize]) -> Option<GameState> {
    let (mut game, centre) = (full(generator, share)?, generator.variant.centre());
    generator.play_one(&mut game, |action| ends(action).is_some_and(|(from, to)| from.distance(to) > 1))?;
    while game.is_mid_turn() {
        let leaves = |action| ends(action).is_some_and(|(from, _)| centre.contains(&from));
        let enters = |action| lands_on(action, centre) && !leaves(action);
        generator
            .play_one(&mut game, enters)
            .or_else(|| generator.play_one(&mut game, leaves))
            .or_else(|| play(&mut game, Action::Done));
    }
    winner(&game).map(|_| game)
}

/// A few actions, into the centre wherever they can be, from a centre that is full or nearly so.
fn fight(generator: &mut Generator<'_>, share: &[usize]) -> Option<GameState> {
    let left_out = generator.rng.usize(..=share.len().min(2));
    let mut game = full(generator, &share[left_out..]).filter(|game| game.outcome().is_none())?;
    let centre = generator.variant.centre();
    for _ in 0..4 {
        generator.play_one(&mut game, |action| lands_on(action, centre)).or_else(|| generator.play_any(&mut game));
    }
    generator.finish_turn(&mut game);
    Some(game)
}
