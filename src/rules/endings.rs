//! Every way to finish a turn, one after another and with no memory of those that have been given.

use std::borrow::Cow;

use arrayvec::ArrayVec;

use super::{Move, MoveKind, MoveLine, MoveList, Position, Rules};
use crate::random::choose;

/// Relocations can come in any order, but for one that takes the cell that another has left. So
/// they form chains, and only one order of the chains is given: that of their first pieces' cells.
#[derive(Clone, Copy, Default)]
struct Chains {
    least_first: u8,
    last_left: Option<u8>,
    all_left: u128,
}

impl Chains {
    fn with(self, relocation: Move) -> Option<Self> {
        let (from, to) = (relocation.from(), relocation.to());
        let least_first = match self.last_left {
            _ if relocation.kind() == MoveKind::End => return Some(self),
            Some(cell) if cell == to => self.least_first,
            _ if from >= self.least_first && self.all_left >> to & 1 == 0 => from,
            _ => return None,
        };
        Some(Self { least_first, last_left: Some(from), all_left: self.all_left | 1 << from })
    }
}

struct Choice<G: Rules> {
    turn: MoveLine,
    position: Position<G>,
    chains: Chains,
    untried: MoveList,
}

/// Gives each whole turn with the position that it leads to. Two lead to the same position only if
/// they swap pieces that are alike, or begin differently.
pub(crate) struct Endings<'a, G: Rules> {
    game: Cow<'a, G>,
    /// Gives a position's moves, of which the last is tried first.
    list: fn(&G, &Position<G>) -> MoveList,
    most_moves: usize,
    open: ArrayVec<Choice<G>, 6>,
}

impl<'a, G: Rules> Endings<'a, G> {
    /// The turns that go on from `position`, to which the unfinished `turn` has led.
    pub fn new(game: &'a G, turn: MoveLine, position: Position<G>) -> Self {
        Self { game: Cow::Borrowed(game), list: G::legal_moves, most_moves: usize::MAX, open: ArrayVec::new() }
            .opened(turn, position)
    }

    /// Those of up to `most_moves` from `position`, in the byte order of their text.
    pub(super) fn sorted(game: G, position: Position<G>, most_moves: usize) -> Self {
        let list = |game: &G, position: &Position<G>| game.sorted_moves(position).into_iter().rev().collect();
        Self { game: Cow::Owned(game), list, most_moves, open: ArrayVec::new() }.opened(MoveLine::new(), position)
    }

    fn opened(mut self, turn: MoveLine, position: Position<G>) -> Self {
        let untried = (self.list)(&self.game, &position);
        self.open.push(Choice { turn, position, chains: Chains::default(), untried });
        self
    }

    /// The next turn that passes only through positions that are wanted.
    fn next_wanted(&mut self, is_wanted: impl Fn(&Position<G>) -> bool) -> Option<(MoveLine, Position<G>)> {
        loop {
            let choice = self.open.last_mut()?;
            let Some(legal) = choice.untried.pop() else {
                self.open.truncate(self.open.len() - 1);
                continue;
            };
            let is_relocation = self.game.is_mid_turn(&choice.position);
            let Some(chains) = (if is_relocation { choice.chains.with(legal) } else { Some(choice.chains) }) else {
                continue;
            };
            let (mut turn, position) = (choice.turn.clone(), self.game.play_unchecked(&choice.position, legal));
            if !is_wanted(&position) {
                continue;
            }
            turn.push(legal);
            if !self.game.is_mid_turn(&position) {
                return Some((turn, position));
            }
            if turn.len() < self.most_moves {
                self.open.push(Choice { turn, position, chains, untried: (self.list)(&self.game, &position) });
            }
        }
    }
}

impl<G: Rules> Iterator for Endings<'_, G> {
    type Item = (MoveLine, Position<G>);

    fn next(&mut self) -> Option<Self::Item> {
        self.next_wanted(|_| true)
    }
}

/// `turn` and one more move.
pub(crate) fn extended(turn: &MoveLine, legal: Move) -> MoveLine {
    let mut longer = turn.clone();
    longer.push(legal);
    longer
}

/// `turn`, which has led to `position`, with each next move and the position after it.
pub(crate) fn successors<G: Rules>(
    game: &G,
    turn: MoveLine,
    position: Position<G>,
) -> impl Iterator<Item = (MoveLine, Position<G>)> {
    let next = move |legal| (extended(&turn, legal), game.play_unchecked(&position, legal));
    game.legal_moves(&position).into_iter().map(next)
}

/// Random actions from `position` to the end of the turn, and where they lead.
pub(crate) fn random_ending<G: Rules>(
    game: &G,
    mut position: Position<G>,
    rng: &mut fastrand::Rng,
) -> (MoveLine, Position<G>) {
    let mut actions = MoveLine::new();
    while let Some(legal) = choose(&game.legal_moves(&position), rng) {
        position = game.play_unchecked(&position, legal);
        actions.push(legal);
        if !game.is_mid_turn(&position) {
            break;
        }
    }
    (actions, position)
}

/// As [`Endings::new`], but every first action of the turn comes with all its endings, and those with few come first.
/// A turn is given up at the first position that is not wanted.
pub(crate) fn quick_turns_first<'a, G: Rules>(
    game: &'a G,
    turn: MoveLine,
    position: Position<G>,
    is_wanted: impl Fn(&Position<G>) -> bool + Copy + 'a,
) -> Box<dyn Iterator<Item = (MoveLine, Position<G>)> + 'a> {
    let endings = move |(turn, position)| {
        let mut endings = Box::new(Endings::new(game, turn, position));
        std::iter::from_fn(move || endings.next_wanted(is_wanted))
    };
    if !turn.is_empty() {
        return Box::new(endings((turn, position)));
    }
    let (mut open, whole): (Vec<_>, Vec<_>) =
        successors(game, turn, position).partition(|(_, next)| game.is_mid_turn(next));
    open.sort_by_key(|(_, next)| game.count_moves(next));
    let [whole, open] = [whole, open].map(|firsts| firsts.into_iter().filter(move |(_, next)| is_wanted(next)));
    Box::new(whole.chain(open.flat_map(endings)))
}
