//! Sequences of turns that lead back to a position, or to one that differs from it in one way.

use std::collections::{HashSet, VecDeque};

use itertools::{Itertools, iproduct};
use nebuta::rules::{Action, Cell, GameState};

use super::generator::Generator;
use super::playout::{ends, lands_on, occupied, play};
use crate::arena::check::setup::Setup;

/// A player's turns to come. Two or more `None` in a row are spent on moves that undo each other.
pub type Plan = VecDeque<Option<Vec<Action>>>;

pub fn idle(turns: usize) -> Plan {
    vec![None; turns].into()
}

/// A turn that moves one piece, and relocates none.
pub fn go(from: Cell, to: Cell) -> Option<Vec<Action>> {
    Some(vec![Action::Move { from, to }])
}

/// Plays `actions`, and `done` if they leave a relocation open.
pub fn play_turn(game: &mut GameState, actions: &[Action]) -> Option<()> {
    game.play(actions).ok()?;
    if game.is_mid_turn() { play(game, Action::Done) } else { Some(()) }
}

impl Generator<'_> {
    /// The legal moves that capture nothing, in random order but with the shortest first.
    pub fn quiet_moves(&mut self, game: &GameState) -> Vec<(Cell, Cell)> {
        let taken = occupied(game);
        let mut moves =
            game.legal_actions().into_iter().filter(|&action| !lands_on(action, &taken)).filter_map(ends).collect_vec();
        self.rng.shuffle(&mut moves);
        moves.sort_by_key(|(from, to)| from.distance(*to));
        moves
    }

    /// Two or three moves after which the mover's pieces stand as they do now, clear of `busy` if they can be: there
    /// and back, round a triangle, or an exchange of two like pieces. Only the first is known to be legal.
    fn round_trip(&mut self, game: &GameState, turns: usize, busy: &[Cell]) -> Option<Vec<(Cell, Cell)>> {
        let (moves, setup) = (self.quiet_moves(game), &Setup::of(game));
        let there_and_back = moves.iter().map(|&(from, to)| vec![(from, to), (to, from)]);
        let triangles = iproduct!(&moves, &moves).filter_map(|(&(from, to), &(same, third))| {
            let is_equilateral = [from, to].iter().all(|corner| corner.distance(third) == from.distance(to));
            (same == from && is_equilateral).then(|| vec![(from, to), (to, third), (third, from)])
        });
        let exchanges = iproduct!(&moves, &setup.pieces).filter_map(|(&(from, to), &(other, piece))| {
            (other != from && setup.piece_on(from) == Some(piece)).then(|| vec![(from, to), (other, from), (to, other)])
        });
        let is_clear = |trip: &Vec<(Cell, Cell)>| trip.iter().all(|(from, _)| !busy.contains(from));
        if turns == 2 {
            there_and_back.find_or_first(is_clear)
        } else {
            triangles.chain(exchanges).find_or_first(is_clear)
        }
    }

    /// Plays until the player to move has no turn left. The pieces on the `fixed` cells do no idling.
    pub fn follow(&mut self, game: &mut GameState, mut plans: Vec<Plan>, fixed: &[Cell]) -> Option<()> {
        loop {
            let player = game.player().index();
            let idle_turns = plans[player].iter().take_while(|turn| turn.is_none()).count();
            if idle_turns > 0 && game.legal_actions() == [Action::Pass] {
                plans[player][0] = Some(vec![Action::Pass]);
            } else if idle_turns > 0 {
                let planned = plans.iter().flatten().flatten().flatten().filter_map(|&action| ends(action));
                let busy = planned.flat_map(<[Cell; 2]>::from).chain(fixed.iter().copied()).collect_vec();
                let turns = Some(2 + idle_turns % 2).filter(|&turns| turns <= idle_turns)?;
                let trip = self.round_trip(game, turns, &busy)?;
                for (turn, (from, to)) in plans[player].iter_mut().zip(trip) {
                    *turn = go(from, to);
                }
            }
            let Some(turn) = plans[player].pop_front() else { return Some(()) };
            play_turn(game, &turn?)?;
        }
    }

    /// Every player makes a quiet move in each of so many `rounds`, and no position stands twice. Each keeps off
    /// the cells that the others have used, so that the returned plans can take all the moves back.
    fn wander(&mut self, game: &mut GameState, rounds: usize) -> Option<Vec<Plan>> {
        let key = |game: &GameState| (game.pieces(), game.player());
        let (mut seen, mut used) = (HashSet::from([key(game)]), Vec::new());
        let mut way_back = vec![Plan::new(); self.variant.players()];
        while way_back[game.player().index()].len() < rounds {
            let player = game.player();
            let is_clear = |&(_, to): &(Cell, Cell)| used.iter().all(|&(cell, user)| cell != to || user == player);
            let (from, to, next) = self.quiet_moves(game).into_iter().filter(is_clear).find_map(|(from, to)| {
                let mut next = game.clone();
                play_turn(&mut next, &go(from, to)?)?;
                (next.outcome().is_none() && seen.insert(key(&next))).then_some((from, to, next))
            })?;
            *game = next;
            used.push((from, player));
            way_back[player.index()].push_front(go(to, from));
        }
        Some(way_back)
    }

    /// Wanders for so many `rounds` and back, so that the present position stands once more.
    pub fn come_back(&mut self, game: &mut GameState, rounds: usize) -> Option<()> {
        let way_back = self.wander(game, rounds)?;
        self.follow(game, way_back, &[])
    }
}
