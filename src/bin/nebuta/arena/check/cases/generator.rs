//! Builds positions around the few pieces that a rule is about, and collects the cases.

use fastrand::Rng;
use itertools::Itertools;
use nebuta::protocol::{Board, Win};
use nebuta::rules::{Cell, GameState, Variant};

use super::Case;
use crate::arena::check::setup::{Piece, Setup};

/// How often a case is built afresh, when the pieces that were added at random have spoiled it.
const ATTEMPTS: usize = 60;
/// A game of up to this many actions is asked about after each of them.
const SHORT_GAME: usize = 10;

/// Cases that are asked one straight after another.
type Series = Vec<Case>;

/// The part of a position that matters to a case.
#[derive(Clone)]
pub struct Sketch {
    pub setup: Setup,
    /// The cells that must stay empty.
    pub empty: Vec<Cell>,
    /// The teams that get only the pieces without which a FEN is refused.
    pub bare_teams: Vec<usize>,
}

pub struct Generator<'a> {
    pub variant: &'a Variant,
    pub board: Board,
    pub rng: Rng,
    /// All the pieces of all teams.
    pub pieces: Vec<Piece>,
    empty_board: Setup,
    by_rule: Vec<(&'static str, Vec<Series>)>,
}

impl<'a> Generator<'a> {
    pub fn new(variant: &'a Variant, seed: u64) -> Self {
        let board = Board::of(variant);
        let teams = board.teams.iter().enumerate();
        let pieces =
            teams.flat_map(|(team, own)| own.pieces.iter().map(move |&letter| Piece { team, letter })).collect();
        let mut empty_board = Setup::of(&GameState::new(variant));
        empty_board.pieces.clear();
        Self { variant, board, rng: Rng::with_seed(seed), pieces, empty_board, by_rule: Vec::new() }
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        self.rng.choice(items).cloned()
    }

    /// One of each kind of each team.
    pub fn piece_types(&self) -> Vec<Piece> {
        self.pieces.iter().copied().unique().collect()
    }

    pub fn is_haneto(&self) -> bool {
        matches!(self.board.win, Win::Centre { .. })
    }

    pub fn player_of(&self, piece: Piece) -> usize {
        self.board.teams[piece.team].player - 1
    }

    pub fn side_of(&self, piece: Piece) -> usize {
        self.board.teams[piece.team].side - 1
    }

    pub fn any_player(&mut self) -> usize {
        self.rng.usize(..self.variant.players())
    }

    pub fn drop_cells(&self, team: usize) -> Vec<Cell> {
        self.board.teams[team].drop.iter().filter_map(|name| name.parse().ok()).collect()
    }

    /// An empty board with `player` to move. The counts are random, and well short of the quiet limit.
    pub fn sketch(&mut self, player: usize) -> Sketch {
        let mut setup = self.empty_board.clone();
        setup.player = player;
        if self.rng.u8(..4) > 0 {
            setup.quiet = self.rng.u32(..=self.board.quiet_limit.min(1000) / 4);
            setup.turns = setup.quiet + self.rng.u32(..200);
        }
        Sketch { setup, empty: Vec::new(), bare_teams: Vec::new() }
    }

    /// The pieces that are not on the board.
    pub fn spare(&self, sketch: &Sketch) -> Vec<Piece> {
        let mut spare = self.pieces.clone();
        for (_, placed) in &sketch.setup.pieces {
            if let Some(index) = spare.iter().position(|piece| piece == placed) {
                spare.swap_remove(index);
            }
        }
        spare
    }

    pub fn free_cells(&self, sketch: &Sketch) -> Vec<Cell> {
        let is_free = |cell: &Cell| sketch.setup.piece_on(*cell).is_none() && !sketch.empty.contains(cell);
        self.variant.cells().iter().copied().filter(is_free).collect()
    }

    /// Puts one of the spare pieces that `fits` on `cell`, which must be empty.
    pub fn put(&mut self, sketch: &mut Sketch, cell: Cell, fits: impl Fn(&Self, Piece) -> bool) -> Option<Piece> {
        let mut spare = self.spare(sketch);
        spare.retain(|&piece| fits(self, piece));
        let piece = self.pick(&spare).filter(|_| sketch.setup.piece_on(cell).is_none())?;
        sketch.setup.pieces.push((cell, piece));
        Some(piece)
    }

    pub fn put_anywhere(&mut self, sketch: &mut Sketch, piece: Piece) -> Option<Cell> {
        let cell = self.pick(&self.free_cells(sketch))?;
        self.put(sketch, cell, |_, spare| spare == piece).map(|_| cell)
    }

    /// Some of the pieces of a team: in Hexachess none, a few, most, or all of one kind.
    fn some_of(&mut self, mut pieces: Vec<Piece>) -> Vec<Piece> {
        let shares: &[f32] = if self.is_haneto() { &[0.5] } else { &[0.0, 0.0, 0.0, 0.1, 0.1, 0.3, 0.9, 1.0] };
        let (share, first) = (self.pick(shares).unwrap_or(0.0), pieces.first().copied());
        pieces.retain(|&piece| if share == 1.0 { Some(piece) == first } else { self.rng.f32() < share });
        pieces
    }

    /// Adds the pieces that a FEN needs, and others at random. Half of the time they crowd around one cell, which
    /// makes long rows.
    pub fn complete(&mut self, mut sketch: Sketch) -> Option<GameState> {
        let (mut spare, mut cells) = (self.spare(&sketch), self.free_cells(&sketch));
        self.rng.shuffle(&mut spare);
        self.rng.shuffle(&mut cells);
        if let (true, Some(&middle)) = (self.rng.bool(), cells.first()) {
            cells.sort_by_key(|cell| cell.distance(middle));
        }
        let (mut added, optional): (Vec<Piece>, Vec<Piece>) = spare.into_iter().partition(|piece| piece.is_member());
        for team in (0..self.board.teams.len()).filter(|team| !sketch.bare_teams.contains(team)) {
            let mut own = optional.iter().copied().filter(|piece| piece.team == team).collect_vec();
            let has_none =
                sketch.setup.pieces.iter().map(|(_, piece)| piece).chain(&added).all(|piece| piece.team != team);
            added.extend(own.drain(..own.len().min(has_none.into())));
            added.extend(self.some_of(own));
        }
        sketch.setup.pieces.extend(cells.into_iter().zip(added));
        sketch.setup.game(self.variant)
    }

    /// As [`complete`](Self::complete), if the game is not over there.
    pub fn complete_undecided(&mut self, sketch: Sketch) -> Option<GameState> {
        self.complete(sketch).filter(|game| game.outcome().is_none())
    }

    pub fn random_position(&mut self) -> Option<GameState> {
        let player = self.any_player();
        let sketch = self.sketch(player);
        self.complete_undecided(sketch)
    }

    pub fn attempt<T>(&mut self, mut build: impl FnMut(&mut Self) -> Option<T>) -> Option<T> {
        (0..ATTEMPTS).find_map(|_| build(self))
    }

    /// Adds the first game that `build` succeeds in making.
    pub fn aim(&mut self, about: &'static str, build: impl FnMut(&mut Self) -> Option<GameState>) {
        if let Some(game) = self.attempt(build) {
            self.add(about, &game);
        }
    }

    /// Adds every position of a short game, or the last two of a long one.
    pub fn add(&mut self, about: &'static str, game: &GameState) {
        let count = game.action_count();
        self.add_end(&Case::of(about, game), if count <= SHORT_GAME { count + 1 } else { 2 });
    }

    /// Adds the last `count` positions of a case.
    pub fn add_end(&mut self, case: &Case, count: usize) {
        let last = case.moves.len();
        self.add_series(((last + 1).saturating_sub(count)..=last).map(|moves| case.prefix(moves)).collect());
    }

    pub fn add_series(&mut self, series: Series) {
        let Some(about) = series.first().map(|case| case.about) else { return };
        match self.by_rule.iter_mut().find(|(rule, _)| *rule == about) {
            Some((_, all)) => all.push(series),
            None => self.by_rule.push((about, vec![series])),
        }
    }

    /// For each rule so far, up to `count` of the cases that `fit`.
    pub fn sample(&mut self, count: usize, fits: impl Fn(&Case) -> bool) -> Vec<Case> {
        let of_rule = |(_, all): &(_, Vec<Series>)| {
            self.rng
                .choose_multiple(all.iter().flatten().filter(|case| fits(case)), count)
                .into_iter()
                .cloned()
                .collect_vec()
        };
        self.by_rule.iter().flat_map(of_rule).collect()
    }

    /// The rules take turns, so that the first few hundred cases already meet them all.
    pub fn take_cases(&mut self) -> Vec<Case> {
        let mut numbered = Vec::new();
        for (_, mut all) in self.by_rule.drain(..) {
            self.rng.shuffle(&mut all);
            numbered.extend(all.into_iter().enumerate());
        }
        numbered.sort_by_key(|&(number, _)| number);
        numbered.into_iter().flat_map(|(_, series)| series).collect()
    }
}
