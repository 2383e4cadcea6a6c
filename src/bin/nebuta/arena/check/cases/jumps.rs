//! Haneto's steps, jumps and relocations.

use itertools::iproduct;
use nebuta::rules::{Action, GameState};

use super::generator::{Generator, Sketch};
use super::geometry::{Jump, Ray};
use super::playout::{ends, lands_on, play, vacated};
use crate::arena::check::setup::Piece;

const STEP: &str = "step: a piece steps to any empty neighbour";
const JUMP: &str = "jump: a piece jumps a straight row of any length, to the first empty cell behind it";
const LONGEST: &str = "longest jump: a jump may pass as many pieces as the board has room for";
const RIM: &str = "rim: a row that reaches the rim cannot be jumped";
const HOLE: &str = "hole: no step or jump crosses a hole";
const BRIDGE: &str = "bridge: steps and jumps run on across a bridged cell";
const GAP: &str = "gap: a jump passes no empty cell";
const ANY_PIECES: &str = "jumped pieces: anyone's members and captains may be jumped, and then relocated";
const ONE_JUMP: &str = "one jump: a turn has only one jump, and a relocation is never one";
const ANY_CELL: &str = "relocation: a jumped piece may go to any empty cell";
const VACATED: &str =
    "vacated cell: a cell that has just been left counts as empty, and each piece is relocated at most once";
const END: &str = "end of a relocation: the turn ends with the last jumped piece, or with 'done'";

pub fn generate(generator: &mut Generator<'_>) {
    let by_length = generator.jumps_by_length();
    for (ray, letter) in iproduct!(&generator.rays(), ['M', 'C']) {
        along_ray(generator, ray, letter, by_length.len());
    }
    for jumps in &by_length {
        gaps(generator, jumps);
        uniform_rows(generator, jumps);
        relocations(generator, jumps);
    }
    pairs_of_pieces(generator, &by_length);
    relocations_to_each_cell(generator, &by_length);
}

impl Generator<'_> {
    /// The owner of `jumper` is to move, and can make the jump over pieces that each `fit`.
    pub fn sketch_jump(&mut self, jump: &Jump, jumper: Piece, fits: impl Fn(&Self, Piece) -> bool) -> Option<Sketch> {
        let mut sketch = self.sketch(self.player_of(jumper));
        self.put(&mut sketch, jump.from, |_, piece| piece == jumper)?;
        jump.row.iter().try_for_each(|&cell| self.put(&mut sketch, cell, &fits).map(drop))?;
        sketch.empty.push(jump.to);
        Some(sketch)
    }

    pub fn any_piece(&mut self) -> Option<Piece> {
        self.rng.choice(&self.pieces).copied()
    }

    /// A game in which one of the `jumps` has just been made.
    fn after_jump(&mut self, jumps: &[Jump], jumper: Piece, fits: impl Fn(&Self, Piece) -> bool) -> Option<GameState> {
        let jump = self.pick(jumps)?;
        let sketch = self.sketch_jump(&jump, jumper, fits)?;
        let mut game = self.complete(sketch)?;
        play(&mut game, Action::Move { from: jump.from, to: jump.to }).map(|()| game)
    }

    fn after_any_jump(&mut self, jumps: &[Jump]) -> Option<GameState> {
        let jumper = self.any_piece()?;
        self.after_jump(jumps, jumper, |_, _| true)
    }
}

/// A row of each length, from none to one that fills the ray.
fn along_ray(generator: &mut Generator<'_>, ray: &Ray, letter: char, longest: usize) {
    for length in (0..=ray.cells.len()).filter(|_| !ray.cells.is_empty()) {
        let landing = ray.cells.get(length).copied();
        let about = match landing {
            None => RIM,
            Some(_) if length >= ray.joined => HOLE,
            Some(to) if usize::from(ray.origin.distance(to)) > length + 1 => BRIDGE,
            Some(_) if length == 0 => STEP,
            Some(_) if length == longest => LONGEST,
            Some(_) => JUMP,
        };
        generator.aim(about, |generator| {
            let jumper = Piece { letter, ..generator.any_piece()? };
            // With no cell behind the row, the jumper's own stands in as the one to keep clear.
            let jump = Jump { from: ray.origin, row: ray.cells[..length].to_vec(), to: landing.unwrap_or(ray.origin) };
            let sketch = generator.sketch_jump(&jump, jumper, |_, _| true)?;
            let mut game = generator.complete_undecided(sketch)?;
            if length < ray.joined {
                play(&mut game, Action::Move { from: jump.from, to: jump.to })?;
            }
            Some(game)
        });
    }
}

/// Each cell of the row in turn is empty.
fn gaps(generator: &mut Generator<'_>, jumps: &[Jump]) {
    for (gap, jumper) in iproduct!(0..jumps[0].row.len(), generator.piece_types()) {
        generator.aim(GAP, |generator| {
            let mut jump = generator.pick(jumps)?;
            let gap = jump.row.remove(gap);
            let mut sketch = generator.sketch_jump(&jump, jumper, |_, _| true)?;
            sketch.empty.push(gap);
            generator.complete_undecided(sketch)
        });
    }
}

/// Rows that are all the mover's own, all partners', all rivals', all captains and all members.
fn uniform_rows(generator: &mut Generator<'_>, jumps: &[Jump]) {
    let rows: [fn(&Generator<'_>, Piece, Piece) -> bool; 5] = [
        |all, jumper, piece| all.player_of(piece) == all.player_of(jumper),
        |all, jumper, piece| all.side_of(piece) == all.side_of(jumper),
        |all, jumper, piece| all.side_of(piece) != all.side_of(jumper),
        |_, _, piece| piece.is_captain(),
        |_, _, piece| !piece.is_captain(),
    ];
    for (fits, jumper) in iproduct!(rows, generator.piece_types()) {
        generator
            .aim(ANY_PIECES, |generator| generator.after_jump(jumps, jumper, |all, piece| fits(all, jumper, piece)));
    }
}

/// Each piece jumps each other piece, and relocates it.
fn pairs_of_pieces(generator: &mut Generator<'_>, by_length: &[Vec<Jump>]) {
    let Some(shortest) = by_length.first() else { return };
    for (jumper, jumped) in iproduct!(generator.piece_types(), generator.piece_types()) {
        generator.aim(ANY_PIECES, |generator| {
            let mut game = generator.after_jump(shortest, jumper, |_, piece| piece == jumped)?;
            generator.play_one(&mut game, |action| action != Action::Done).map(|()| game)
        });
    }
}

fn relocations(generator: &mut Generator<'_>, jumps: &[Jump]) {
    let length = jumps[0].row.len();
    for (count, jumper) in iproduct!(0..=length, generator.piece_types()) {
        generator.aim(END, |generator| {
            let mut game = generator.after_jump(jumps, jumper, |_, _| true)?;
            (0..count).try_for_each(|_| generator.play_one(&mut game, |action| action != Action::Done))?;
            if count < length {
                play(&mut game, Action::Done)?;
            }
            Some(game)
        });
    }
    for first_goes_anywhere in [false, true].repeat(8) {
        generator.aim(VACATED, |generator| {
            let mut game = generator.after_any_jump(jumps)?;
            if first_goes_anywhere {
                generator.play_one(&mut game, |action| action != Action::Done)?;
            }
            while game.is_mid_turn() {
                let just_left = vacated(&game).pop();
                generator.play_one(&mut game, |action| lands_on(action, just_left.as_slice()))?;
            }
            Some(game)
        });
        // A relocation that looks like a jump over the jumper.
        generator.aim(ONE_JUMP, |generator| {
            let mut game = generator.after_any_jump(jumps)?;
            let (_, jumper) = ends(*game.last_turn()?.first()?)?;
            let passes_jumper =
                |(from, to): (_, _)| jumper.distance(from) == 1 && jumper.distance(to) == 1 && from.distance(to) == 2;
            generator.play_one(&mut game, |action| ends(action).is_some_and(passes_jumper))?;
            generator.finish_turn(&mut game);
            Some(game)
        });
    }
}

fn relocations_to_each_cell(generator: &mut Generator<'_>, by_length: &[Vec<Jump>]) {
    for (&cell, letter) in iproduct!(generator.variant.cells(), ['M', 'C']) {
        generator.aim(ANY_CELL, |generator| {
            let jumps = generator.rng.choice(by_length)?;
            let jumper = generator.any_piece()?;
            let mut game = generator.after_jump(jumps, jumper, |_, piece| piece.letter == letter)?;
            generator.play_one(&mut game, |action| lands_on(action, &[cell])).map(|()| game)
        });
    }
}
