//! The turns that a node of the tree chooses between.

use crate::eval::{all_to, even_shares};
use crate::rules::{Endings, Move, MoveLine, MoveList, Position, Side, extended, jumps, successors};
use crate::search::budget::Stopped;
use crate::search::context::Context;
use crate::search::picker::Picker;
use crate::search::tactics::{Breadth, Tactics};
use crate::search::tree::Node;
use crate::search::value::Depth;

/// A node has the best so many turns, times the square of its breadth.
const TURNS_A_SQUARE: usize = 6;
/// As many where the mover errs, and so plays its worse turns too.
const ERRING_TURNS_A_SQUARE: usize = 32;
/// Of the half-done relocations of one jump, this many are carried a step further.
const BEAM_WIDTH: usize = 2;
/// From this breadth the unlikely endings of a jump are glanced at too, twice as many each time.
const UNLIKELY_BREADTH: u8 = 5;
const FIRST_UNLIKELY_ENDINGS: usize = 16;
/// As many at breadth 1, if the mover loses by all others.
const FIRST_DESPERATE_ENDINGS: usize = 256;
/// Where there are captures, only so many quiet moves are glanced at, and more with the square of the breadth.
const FEWEST_QUIETS: usize = 1;
const QUIETS_A_SQUARE: usize = 6;
/// Up to this breadth none of them is one that loses the exchange.
const EXCHANGE_BREADTH: u8 = 2;
/// The best so many moves gain history, as a cutoff of this depth would.
const GOOD_MOVES: usize = 2;
const GOOD_MOVE_DEPTH: Depth = 3;

/// Judges `next`, which `turn` leads to, by the rules, else at a glance.
pub(super) fn node_of<G: Tactics>(context: &mut Context<'_, G>, turn: MoveLine, next: &Position<G>) -> Node {
    let game = context.game();
    let settled = match game.winner(next) {
        Some(winner) => Some(all_to(winner)),
        None if context.path().is_likely_draw(next) => Some(even_shares(game.sides())),
        None => game.winning_turn(next).map(|_| all_to(game.side_to_move(next))),
    };
    Node::new(turn, settled.unwrap_or_else(|| context.shares(next)), settled.is_some())
}

/// Keeps its lists from one node to the next.
#[derive(Default)]
pub(super) struct Listing {
    /// Of the positions that the node's turns lead to, old and new.
    keys: Vec<u64>,
    new: Vec<Node>,
    /// Whether any of those turns does not lose at once.
    has_hope: bool,
}

struct Lister<'c, 'a, G: Tactics> {
    context: &'c mut Context<'a, G>,
    listing: &'c mut Listing,
    mover: Side,
}

fn loses_at_once(turn: &Node, mover: Side) -> bool {
    turn.is_settled() && turn.shares[mover.index()] == 0.0
}

impl<G: Tactics> Lister<'_, '_, G> {
    /// Returns the mover's share, if the turn is new.
    fn add(&mut self, turn: MoveLine, next: &Position<G>) -> Result<Option<f32>, Stopped> {
        if self.listing.keys.contains(&next.key) {
            return Ok(None);
        }
        self.context.count_node()?;
        let node = node_of(self.context, turn, next);
        let share = node.shares[self.mover.index()];
        self.listing.has_hope |= !loses_at_once(&node, self.mover);
        self.listing.keys.push(next.key);
        self.listing.new.push(node);
        Ok(Some(share))
    }

    fn add_captures_and_quiets(&mut self, position: &Position<G>, breadth: u8) -> Result<(), Stopped> {
        let (game, mut picker) = (self.context.game(), Picker::of_all(Move::NONE, Breadth::Likely));
        let mut quiets_left = FEWEST_QUIETS + QUIETS_A_SQUARE * usize::from(breadth).pow(2);
        while let Some(legal) = picker.next(game, position, self.context.ordering()) {
            if game.gain(position, legal) == 0 && self.listing.has_hope {
                if quiets_left == 0 {
                    break;
                }
                if breadth <= EXCHANGE_BREADTH && game.loses_exchange(position, legal) {
                    continue;
                }
                quiets_left -= 1;
            }
            self.add(MoveLine::from_iter([legal]), &game.play_unchecked(position, legal))?;
        }
        Ok(())
    }

    fn add_first_actions(&mut self, position: &Position<G>) -> Result<(), Stopped> {
        let game = self.context.game();
        for (turn, next) in successors(game, MoveLine::new(), *position) {
            if game.is_mid_turn(&next) {
                self.add(extended(&turn, Move::DONE), &game.skip_turn(&next))?;
                self.add_likely_endings(&turn, &next)?;
            } else {
                self.add(turn, &next)?;
            }
        }
        Ok(())
    }

    fn add_likely_endings(&mut self, turn: &MoveLine, position: &Position<G>) -> Result<(), Stopped> {
        let (game, mut beam, mut outcome) = (self.context.game(), [(f32::MIN, Move::NONE); BEAM_WIDTH], Ok(()));
        game.for_each_quiet(position, Breadth::Likely, |relocation, _| {
            let next = game.play_unchecked(position, relocation);
            let is_open = game.is_mid_turn(&next);
            if outcome.is_ok() {
                let whole = turn.iter().copied().chain([relocation]).chain(is_open.then_some(Move::DONE)).collect();
                outcome = self.add(whole, &if is_open { game.skip_turn(&next) } else { next }).map(|share| {
                    if let Some(share) = share.filter(|_| is_open)
                        && let Some(place) = beam.iter().position(|&(best, _)| share > best)
                    {
                        beam[place..].rotate_right(1);
                        beam[place] = (share, relocation);
                    }
                });
            }
        });
        outcome?;
        for (_, relocation) in beam.into_iter().filter(|&(_, relocation)| relocation != Move::NONE) {
            self.add_likely_endings(&extended(turn, relocation), &game.play_unchecked(position, relocation))?;
        }
        Ok(())
    }

    /// Adds up to `most` endings of each jump. If the mover is lost, only the first that saves it.
    fn add_unlikely_endings(&mut self, position: &Position<G>, most: usize) -> Result<(), Stopped> {
        let (game, was_lost) = (self.context.game(), !self.listing.has_hope);
        for (turn, end) in jumps(game, position).flat_map(|(jump, next)| Endings::new(game, jump, next).take(most)) {
            if self.add(turn, &end)?.is_some() {
                // There may be thousands, and hardly two lead to one position.
                self.listing.keys.pop();
                self.listing.new.pop_if(|node| loses_at_once(node, self.mover));
            }
            if was_lost && self.listing.has_hope {
                break;
            }
        }
        Ok(())
    }
}

impl Listing {
    /// Begins with the turns that a node at `position` has.
    pub fn begin<G: Tactics>(&mut self, game: &G, position: &Position<G>, known: &[Node]) {
        self.new.clear();
        self.keys.clear();
        self.keys.extend(known.iter().map(|node| game.play_all(position, &node.turn).key));
        self.has_hope = known.iter().any(|node| !loses_at_once(node, game.side_to_move(position)));
    }

    /// The best of the other turns, as many as a node of that `breadth` has room for.
    pub fn more_turns<G: Tactics>(
        &mut self,
        context: &mut Context<'_, G>,
        position: &Position<G>,
        breadth: u8,
        errs: bool,
    ) -> Result<Vec<Node>, Stopped> {
        let mover = context.game().side_to_move(position);
        let turns_a_square = if errs { ERRING_TURNS_A_SQUARE } else { TURNS_A_SQUARE };
        let room = (turns_a_square * usize::from(breadth).pow(2)).saturating_sub(self.keys.len());
        let mut lister = Lister { context, listing: self, mover };
        if G::HAS_CAPTURES {
            lister.add_captures_and_quiets(position, breadth)?;
        } else {
            lister.add_first_actions(position)?;
            if !lister.listing.has_hope {
                lister.add_unlikely_endings(position, FIRST_DESPERATE_ENDINGS << (breadth - 1))?;
            } else if let Some(doublings) = breadth.checked_sub(UNLIKELY_BREADTH) {
                lister.add_unlikely_endings(position, FIRST_UNLIKELY_ENDINGS << doublings)?;
            }
        }
        self.new.sort_by(|a, b| b.shares[mover.index()].total_cmp(&a.shares[mover.index()]));
        if G::HAS_CAPTURES && breadth == 1 {
            self.learn_order(context, position);
        }
        if errs {
            // A jump is played no more often for having many endings.
            let mut firsts = MoveList::new();
            self.new.retain(|node| !firsts.contains(&node.turn[0]) && firsts.try_push(node.turn[0]).is_ok());
        }
        Ok(self.new.drain(..).take(room).collect())
    }

    /// Only the quiet moves with the best history are glanced at, so the good ones must earn theirs.
    fn learn_order<G: Tactics>(&self, context: &mut Context<'_, G>, position: &Position<G>) {
        let game = context.game();
        let moves = self.new.iter().map(|node| node.turn[0]).enumerate();
        for (rank, quiet) in moves.filter(|&(_, legal)| game.gain(position, legal) == 0) {
            let (class, is_good) = (game.move_class(position, quiet), rank < GOOD_MOVES);
            let weight = if is_good { GOOD_MOVE_DEPTH } else { 0 };
            context.ordering_mut().note_trial(class, quiet, Move::NONE, weight, is_good);
        }
    }
}
