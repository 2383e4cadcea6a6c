//! How a kind of Hexachess piece moves, as data and in words.

use std::fmt;

use crate::hex::{Cell, CellSet, Direction};

/// The steps across the largest board.
pub(crate) const WIDEST: u8 = 10;

/// A set of shapes `[a, b]`: a steps in a line, and b more after a turn of 60°. `[b, a]` is the
/// mirror image, and so the same shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shapes(u64);

impl Shapes {
    const NONE: Self = Self(0);
    const ROW: u8 = WIDEST / 2 + 1;

    /// The shape must be 1 to [`WIDEST`] steps long.
    pub const fn with(self, [a, b]: [u8; 2]) -> Self {
        Self(self.0 | 1 << (Self::ROW * (a + b - 1) + if a < b { a } else { b }))
    }

    /// The shortest first, each with its longer leg first.
    pub fn iter(self) -> impl Iterator<Item = [u8; 2]> {
        self.0.indices().map(|bit| [bit / Self::ROW + 1 - bit % Self::ROW, bit % Self::ROW])
    }

    pub fn directions(self) -> impl Iterator<Item = Direction> {
        self.iter().flat_map(|[along, aside]| Direction::images(along, aside))
    }

    fn has_all_of_length(self, length: u8) -> bool {
        (0..=length).all(|aside| self.with([length - aside, aside]) == self)
    }
}

/// One kind of Hexachess piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Movement {
    pub leaps: Shapes,
    pub slides: Shapes,
    /// How often a slide may repeat its shape; 0 is no limit.
    pub range: u8,
    pub pips: u8,
}

impl Movement {
    /// The published pawn, knight and rook. They are the defaults, and have code of their own for speed.
    pub const USUAL: [Self; 3] = [
        Self { leaps: Shapes::NONE.with([1, 0]), slides: Shapes::NONE, range: 0, pips: 1 },
        Self { leaps: Shapes::NONE.with([2, 0]).with([1, 1]), slides: Shapes::NONE, range: 0, pips: 2 },
        Self { leaps: Shapes::NONE, slides: Shapes::NONE.with([1, 0]), range: 0, pips: 3 },
    ];

    pub fn most_repeats(self) -> usize {
        (if self.range == 0 { WIDEST } else { self.range }).into()
    }

    /// The same moves, with every slide that can never be repeated as a leap.
    pub fn with_single_slides_as_leaps(self) -> Self {
        let is_single = |&[a, b]: &[u8; 2]| self.range == 1 || 2 * (a + b) > WIDEST;
        let leaps = self.slides.iter().filter(is_single).fold(self.leaps, Shapes::with);
        let slides = self.slides.iter().filter(|shape| !is_single(shape)).fold(Shapes::NONE, Shapes::with);
        Self { leaps, slides, ..self }
    }

    /// For each slide, where it would land in turn if nothing ended it.
    pub fn paths(self, from: Cell) -> impl Iterator<Item = impl Iterator<Item = Cell>> {
        self.slides.directions().map(move |direction| from.ray(direction).take(self.most_repeats()))
    }

    /// The cells of an empty `board` that it leaps to.
    pub fn leaps_on(self, board: u128, from: Cell) -> u128 {
        board & u128::of(self.leaps.directions().filter_map(|direction| from.step(direction)))
    }

    /// For each slide, the cells of an empty `board` that it lands on.
    pub fn rays_on(self, board: u128, from: Cell) -> impl Iterator<Item = u128> {
        self.paths(from).map(move |path| u128::of(path.take_while(|&cell| board.find(cell).is_some())))
    }

    /// The most moves that one such piece can have on `board`.
    pub fn most_moves(self, board: u128) -> u32 {
        let reach = |from| self.rays_on(board, from).fold(self.leaps_on(board, from), |all, ray| all | ray);
        board.cells().map(|from| reach(from).count_ones()).max().unwrap_or(0)
    }
}

fn in_words(number: u8) -> &'static str {
    ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"][usize::from(number)]
}

fn shape_in_words([along, aside]: [u8; 2]) -> String {
    let line = format!("{} step{}", in_words(along), if along == 1 { "" } else { "s" });
    match aside {
        0 => format!("{line} in a line"),
        _ => format!("{line} and {} more after a turn of 60 degrees", in_words(aside)),
    }
}

/// What follows "a rook" in a sentence.
impl fmt::Display for Movement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { leaps: all_leaps, slides, range, .. } = self.with_single_slides_as_leaps();
        let leaps = all_leaps.iter().map(|shape| match shape[0] + shape[1] {
            1 => "goes to a neighbour".into(),
            length if all_leaps.has_all_of_length(length) => {
                format!("goes exactly {} steps away, over anything", in_words(length))
            }
            _ => format!("goes {}, over anything", shape_in_words(shape)),
        });
        let slides = slides.iter().map(|shape| match (shape, range) {
            ([1, 0], 0) => "goes along a straight line".into(),
            ([1, 0], range) => format!("goes at most {}", shape_in_words([range, 0])),
            (_, range) => format!(
                "goes {}, and on in the same way from an empty cell{}",
                shape_in_words(shape),
                if range == 0 { String::new() } else { format!(", at most {} times in all", in_words(range)) }
            ),
        });
        let mut ways: Vec<String> = leaps.chain(slides).collect();
        ways.dedup();
        f.write_str(&if ways.is_empty() { "never moves".into() } else { ways.join("; or ") })
    }
}
