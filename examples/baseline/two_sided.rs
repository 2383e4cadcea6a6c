//! The search for two sides: the `minimax` crate's.

use std::marker::PhantomData;
use std::thread;
use std::time::{Duration, Instant};

use minimax::{Evaluation, Evaluator, IterativeOptions, IterativeSearch, Strategy, Winner};
use nebuta::rules::{Game, Side};

use crate::budget::Budget;
use crate::node::Node;
use crate::turns::{WholeTurn, for_each_capture, for_each_turn};

const TABLE_BYTES: usize = 8 << 20;
/// Counts the skipped turn itself.
const NULL_MOVE_REDUCTION: u8 = 3;
const QUIESCENCE_DEPTH: u8 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Play(WholeTurn),
    Skip,
    /// The crate's quiescence would force a capture, so declining all of them has to be a move.
    StandPat,
}

#[derive(Clone)]
struct State<G: Game> {
    node: Node<G>,
    last_mover: Option<Side>,
    is_settled: bool,
    deadline: Option<Instant>,
}

impl<G: Game> State<G> {
    /// The crate's timer is a thread. With every core busy it would start and ring milliseconds
    /// late, unless the search steps aside at the root and at the deadline.
    fn let_timer_run(&self) {
        if self.deadline.is_some_and(|deadline| self.last_mover.is_none() || Instant::now() >= deadline) {
            thread::yield_now();
        }
    }
}

fn put_best_first(choices: &mut [Choice]) {
    choices.sort_unstable_by_key(|choice| if let Choice::Play(turn) = choice { -turn.gain } else { i16::MIN });
}

struct Adapter<G>(PhantomData<G>);

impl<G: Game> minimax::Game for Adapter<G> {
    type S = State<G>;
    type M = Choice;

    fn generate_moves(state: &State<G>, choices: &mut Vec<Choice>) -> Option<Winner> {
        state.let_timer_run();
        for_each_turn(&state.node, state.node.mover(), |turn| choices.push(Choice::Play(turn)));
        put_best_first(choices);
        Self::get_winner(state)
    }

    fn apply(state: &mut State<G>, choice: Choice) -> Option<State<G>> {
        let mut node = state.node.clone();
        match choice {
            Choice::Play(turn) => node.play(turn.moves()),
            Choice::Skip | Choice::StandPat => node.position = node.setting.game.skip_turn(&node.position),
        }
        let is_settled = matches!(choice, Choice::StandPat);
        Some(State { node, last_mover: Some(state.node.mover()), is_settled, deadline: state.deadline })
    }

    fn get_winner(state: &State<G>) -> Option<Winner> {
        let winner = state.node.winner()?;
        Some(if Some(winner) == state.last_mover { Winner::PlayerJustMoved } else { Winner::PlayerToMove })
    }

    fn zobrist_hash(state: &State<G>) -> u64 {
        state.node.position.key()
    }

    fn null_move(_: &State<G>) -> Option<Choice> {
        Some(Choice::Skip)
    }

    fn table_index(choice: Choice) -> u16 {
        if let Choice::Play(turn) = choice { turn.index } else { 0 }
    }

    fn max_table_index() -> u16 {
        WholeTurn::MAX_INDEX
    }
}

impl<G: Game> Evaluator for Adapter<G> {
    type G = Self;

    fn evaluate(&self, state: &State<G>) -> Evaluation {
        state.node.lead(state.node.mover())
    }

    fn generate_noisy_moves(&self, state: &State<G>, choices: &mut Vec<Choice>) {
        if state.is_settled || !state.node.setting.has_captures {
            return;
        }
        for_each_capture(&state.node, |turn| choices.push(Choice::Play(turn)));
        if !choices.is_empty() {
            choices.push(Choice::StandPat);
            put_best_first(choices);
        }
    }
}

pub struct TwoSided<G: Game>(IterativeSearch<Adapter<G>>);

impl<G: Game> TwoSided<G> {
    pub fn new() -> Self {
        let options = IterativeOptions::new()
            .with_table_byte_size(TABLE_BYTES)
            .with_countermoves()
            .with_null_move_depth(NULL_MOVE_REDUCTION)
            .with_quiescence_search_depth(QUIESCENCE_DEPTH);
        Self(IterativeSearch::new(Adapter(PhantomData), options))
    }

    /// The best turn and the depth reached, unless time ran out in the first iteration.
    pub fn search(&mut self, root: &Node<G>, budget: Budget) -> Option<(WholeTurn, u8)> {
        // To the crate, no time means no limit.
        let timeout = budget.time_left().map_or(Duration::ZERO, |left| left.max(Duration::from_micros(1)));
        self.0.set_depth_or_timeout(budget.depth, timeout);
        let mut state = State { node: root.clone(), last_mover: None, is_settled: false, deadline: budget.deadline };
        let Choice::Play(turn) = self.0.choose_move(&state)? else { return None };
        // The crate tells its depth only in prose.
        let prose = self.0.stats(&mut state);
        let depth = prose.split_once("to depth ").and_then(|(_, rest)| rest.split('.').next()?.parse().ok());
        Some((turn, depth.unwrap_or(0)))
    }
}
