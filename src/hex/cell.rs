//! Cells and the six directions between them.

use std::fmt;

/// A cell such as `c3`: a file and a rank. It need not be on any particular board.
///
/// Cells sort by rank, then file, as a FEN lists them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    rank: u8,
    file: u8,
}

impl Cell {
    const FILES: u8 = 26;
    const RANKS: u8 = 99;

    /// The cell at `file` and `rank`, both from 0, if it has a name between `a1` and `z99`.
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        if file < Self::FILES && rank < Self::RANKS { Some(Self { rank, file }) } else { None }
    }

    /// The file, from 0 for `a`.
    pub const fn file(self) -> u8 {
        self.file
    }

    /// The rank, from 0 for the bottom row.
    pub const fn rank(self) -> u8 {
        self.rank
    }

    /// The number of steps to `other` on a board without holes.
    pub fn distance(self, other: Self) -> u8 {
        let diagonal = (self.file + other.rank).abs_diff(self.rank + other.file);
        self.file.abs_diff(other.file).max(self.rank.abs_diff(other.rank)).max(diagonal)
    }

    pub(crate) const fn from_index(index: u8, stride: u8) -> Self {
        Self { rank: index / stride, file: index % stride }
    }

    /// The cells of a whole hexagon, sorted.
    pub(crate) fn hexagon(side: u8) -> impl Iterator<Item = Self> {
        let width = 2 * side - 1;
        (0..width)
            .flat_map(move |rank| (0..width).map(move |file| Self { rank, file }))
            .filter(move |cell| cell.file.abs_diff(cell.rank) < side)
    }

    pub(crate) fn step(self, direction: Direction) -> Option<Self> {
        Self::new(self.file.checked_add_signed(direction.file)?, self.rank.checked_add_signed(direction.rank)?)
    }

    /// The cells from here outwards, without this one.
    pub(crate) fn ray(self, direction: Direction) -> impl Iterator<Item = Self> {
        std::iter::successors(self.step(direction), move |cell| cell.step(direction))
    }

    /// The cells strictly between this one and `other`, if the two share a line.
    pub(crate) fn line_to(self, other: Self) -> Option<impl Iterator<Item = Self>> {
        let direction = Direction::ALL.into_iter().find(|&direction| self.ray(direction).any(|cell| cell == other))?;
        Some(self.ray(direction).take_while(move |&cell| cell != other))
    }

    /// The column in a drawing in which neighbours on a rank are two columns apart.
    pub(crate) fn column(self) -> i32 {
        2 * i32::from(self.file) - i32::from(self.rank)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file), self.rank + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A way from one cell to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Direction {
    file: i8,
    rank: i8,
}

impl Direction {
    /// The six to a neighbour: the three that raise a cell's bit index, then their opposites.
    pub const ALL: [Self; 6] = [
        Self { file: 1, rank: 0 },
        Self { file: 0, rank: 1 },
        Self { file: 1, rank: 1 },
        Self { file: -1, rank: 0 },
        Self { file: 0, rank: -1 },
        Self { file: -1, rank: -1 },
    ];

    /// `along` steps in a line and `aside` more after a turn of 60°, in every rotation and mirror image.
    pub fn images(along: u8, aside: u8) -> impl Iterator<Item = Self> {
        let first = Self { file: (along + aside) as i8, rank: aside as i8 };
        let mirrored = (aside != 0 && aside != along).then_some(Self { file: first.rank, rank: first.file });
        let turned = |&Self { file, rank }: &Self| Some(Self { file: file - rank, rank: file });
        [first].into_iter().chain(mirrored).flat_map(move |image| std::iter::successors(Some(image), turned).take(6))
    }

    #[inline(always)]
    pub const fn opposite(self) -> Self {
        Self { file: -self.file, rank: -self.rank }
    }

    /// What one step adds to a bit index.
    #[inline(always)]
    pub const fn offset(self, stride: u8) -> i32 {
        self.rank as i32 * stride as i32 + self.file as i32
    }
}
