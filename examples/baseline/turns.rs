//! Whole turns as the moves of a search, each with a guess at what it gains.

use arrayvec::ArrayVec;
use nebuta::rules::{Action, Cell, Game, Move, Position, Side};

use crate::node::{CENTRE, Node, PIP, SLOTS, slot};

/// A jump and five relocations.
const MAX_TURN_LENGTH: usize = 6;
const CENTRE_CELLS: usize = 6;

#[derive(Clone, Copy)]
pub struct WholeTurn {
    moves: [Move; MAX_TURN_LENGTH],
    length: u8,
    /// Stands for the first move in tables.
    pub index: u16,
    pub gain: i16,
}

impl PartialEq for WholeTurn {
    fn eq(&self, other: &Self) -> bool {
        self.moves() == other.moves()
    }
}

impl Eq for WholeTurn {}

impl WholeTurn {
    pub const MAX_INDEX: u16 = (SLOTS * SLOTS) as u16;

    fn starting<G: Game>(node: &Node<G>, first: Move) -> Self {
        let value = |cell| node.setting.value(cell);
        let (index, gain) = match node.setting.game.action(first) {
            Action::Move { from, to } => {
                // The greatest victim first, and then the least attacker.
                let capture = if node.pips(to) > 0 { PIP * node.pips(to) - PIP / 4 * node.pips(from) } else { 0 };
                (slot(from) * SLOTS + slot(to), capture + value(to) - value(from))
            }
            Action::Drop(cell) => (slot(cell) * SLOTS + slot(cell), value(cell)),
            _ => (0, 0),
        };
        Self { moves: [first; MAX_TURN_LENGTH], length: 1, index: index as u16, gain }
    }

    fn then(mut self, next: Move, gain: i16) -> Self {
        self.moves[usize::from(self.length)] = next;
        Self { length: self.length + 1, gain: self.gain + gain, ..self }
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves[..self.length.into()]
    }
}

/// The turns worth a search, best guess first, when all other sides play against `hero`.
pub fn ordered_turns<G: Game>(node: &Node<G>, hero: Side, turns: &mut Vec<WholeTurn>) {
    turns.clear();
    for_each_turn(node, hero, |turn| turns.push(turn));
    turns.sort_unstable_by_key(|turn| -turn.gain);
}

pub fn for_each_capture<G: Game>(node: &Node<G>, mut visit: impl FnMut(WholeTurn)) {
    let game = &node.setting.game;
    game.for_each_move(&node.position, |legal| {
        if matches!(game.action(legal), Action::Move { to, .. } if node.pips(to) > 0) {
            visit(WholeTurn::starting(node, legal));
        }
    });
}

pub fn for_each_turn<G: Game>(node: &Node<G>, hero: Side, mut visit: impl FnMut(WholeTurn)) {
    let game = &node.setting.game;
    game.for_each_move(&node.position, |first| {
        let turn = WholeTurn::starting(node, first);
        if node.setting.has_captures {
            return visit(turn);
        }
        let after = game.play_unchecked(&node.position, first);
        if game.is_mid_turn(&after) {
            Relocator { node, hero }.finish(turn, &after, &mut visit);
        } else {
            visit(turn);
        }
    });
}

struct Relocator<'a, G: Game> {
    node: &'a Node<G>,
    hero: Side,
}

impl<G: Game> Relocator<'_, G> {
    fn finish(&self, turn: WholeTurn, position: &Position<G>, visit: &mut impl FnMut(WholeTurn)) {
        let game = &self.node.setting.game;
        let (mut jumped, mut done) = (ArrayVec::<Cell, MAX_TURN_LENGTH>::new(), None);
        game.for_each_move(position, |legal| match game.action(legal) {
            Action::Move { from, .. } if !jumped.contains(&from) => jumped.push(from),
            Action::Done => done = Some(legal),
            _ => {}
        });
        let done = done.expect("an open relocation can be ended");
        if let [_] = jumped[..] {
            return game.for_each_move(position, |legal| visit(self.extend(turn, legal)));
        }
        // Rivals leave the centre first, so that friends can take their cells.
        jumped.sort_unstable_by_key(|&cell| (!self.is_central(cell), !self.is_friend(cell)));
        self.place_several(turn, position, &jumped, done, visit);
    }

    /// Each piece stays, enters the centre or, if it is a rival's, goes to the far rim.
    fn place_several(
        &self,
        turn: WholeTurn,
        position: &Position<G>,
        pieces: &[Cell],
        done: Move,
        visit: &mut impl FnMut(WholeTurn),
    ) {
        let setting = &self.node.setting;
        let Some((&piece, rest)) = pieces.split_first() else {
            return visit(if setting.game.is_mid_turn(position) { turn.then(done, 0) } else { turn });
        };
        self.place_several(turn, position, rest, done, visit);

        let (mut to_centre, mut to_rim) = (ArrayVec::<Move, CENTRE_CELLS>::new(), None);
        setting.game.for_each_move(position, |legal| match setting.game.action(legal) {
            Action::Move { from, to } if from == piece && self.is_central(to) => to_centre.push(legal),
            Action::Move { from, to } if from == piece => {
                let remoteness = (-setting.value(to), to.distance(from));
                if to_rim.is_none_or(|(most, _)| remoteness > most) {
                    to_rim = Some((remoteness, legal));
                }
            }
            _ => {}
        });
        let could_fill_centre = to_centre.len() <= pieces.len();
        if self.is_central(piece) || !(self.is_friend(piece) || could_fill_centre) {
            to_centre.clear();
        }
        let to_rim = to_rim.filter(|_| !self.is_friend(piece)).map(|(_, legal)| legal);
        for legal in to_centre.into_iter().chain(to_rim) {
            let after = setting.game.play_unchecked(position, legal);
            self.place_several(self.extend(turn, legal), &after, rest, done, visit);
        }
    }

    fn extend(&self, turn: WholeTurn, relocation: Move) -> WholeTurn {
        let setting = &self.node.setting;
        let Action::Move { from, to } = setting.game.action(relocation) else { return turn.then(relocation, 0) };
        let rise = setting.value(to) - setting.value(from);
        turn.then(relocation, if self.is_friend(from) { rise } else { -rise })
    }

    fn is_central(&self, cell: Cell) -> bool {
        self.node.setting.value(cell) == CENTRE
    }

    fn is_friend(&self, piece: Cell) -> bool {
        (self.node.owner(piece) == self.hero) == (self.node.mover() == self.hero)
    }
}
