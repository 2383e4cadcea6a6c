//! The engine with a table, against a plain solver that knows the quiet count and the game's past.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use nebuta::engine::{Engine, Limits, Score};
use nebuta::rules::{Game, GameState, Haneto, Position, Variant, Variants};
use nebuta::tables::{Scope, Table, Value};

use crate::plain_solver::{small_board, solved};

fn strip_with(draws: &str) -> Variant {
    let mut variants = Variants::built_in().clone();
    variants.load("small_boards.toml", include_str!("../data/small_boards.toml")).unwrap();
    variants.load("draws.toml", &format!("[drawn]\nbase = \"strip\"\n{draws}")).unwrap();
    variants.get("drawn").unwrap().clone()
}

/// Minimax to the end of the game, which the quiet limit brings.
struct Plain {
    game: Haneto,
    quiet_limit: u32,
    /// The positions that draw if they stand once more.
    repeats: HashSet<u64>,
    known: HashMap<(u64, u32), Value>,
}

impl Plain {
    fn new(variant: &Variant, quiet_limit: u32, repeats: HashSet<u64>) -> Self {
        Self { game: Haneto::of(variant).unwrap(), quiet_limit, repeats, known: HashMap::new() }
    }

    fn best(&mut self, position: &Position<Haneto>) -> Value {
        let (game, state) = (self.game.clone(), (position.key(), position.quiet_count()));
        if let Some(&value) = self.known.get(&state) {
            return value;
        }
        let mut best = Value::Loss(0);
        game.for_each_move(position, |legal| best = best.max(self.after(&game.play_unchecked(position, legal))));
        self.known.insert(state, best);
        best
    }

    /// For the player whose action has led to `next`.
    fn after(&mut self, next: &Position<Haneto>) -> Value {
        match self.game.winner(next) {
            _ if self.game.is_mid_turn(next) => self.best(next),
            Some(side) if side.index() == next.player().index() => Value::Loss(1),
            Some(_) => Value::Win(1),
            None if next.quiet_count() >= self.quiet_limit || self.repeats.contains(&next.key()) => Value::Draw,
            None => self.best(next).a_turn_earlier(),
        }
    }

    /// Checks the engine's turn, score, chances and line and the table's values, and returns the right value.
    fn check(&mut self, table: &Table, game: &GameState) -> Value {
        let (right, mut engine) = (self.best(&game.position().unwrap()), Engine::new(game.clone()));
        engine.set_table(Some(table.clone()));
        let (best, mut end) = (engine.search(&Limits::with_depth(1)).unwrap(), game.clone());
        let case = format!("{} after {} turns", game.fen(), game.turns().len());
        end.play_turn(&best.turn).unwrap();
        assert_eq!(self.after(&end.position().unwrap()), right, "{} in {case}", best.turn);
        best.pv[1..].iter().for_each(|turn| end.play_turn(turn).unwrap());
        let has_won = end.outcome().and_then(|outcome| outcome.winner).map(|winner| winner == game.side());
        let expected = match right {
            Value::Win(turns) => (Score::Mate(turns.div_ceil(2) as i32), [1000, 0, 0], Some(true)),
            Value::Loss(turns) => (Score::Mate(-(turns.div_ceil(2) as i32)), [0, 0, 1000], Some(false)),
            Value::Draw => (Score::Cp(0), [0, 1000, 0], None),
        };
        assert_eq!((best.score, best.chances.wdl(game.side()), has_won), expected, "{case}");
        assert_eq!(table.value(game).unwrap(), Some(right), "{case}");
        let value_of = |action| {
            let mut next = game.clone();
            next.play(&[action]).unwrap();
            (action, self.after(&next.position().unwrap()))
        };
        let values: Vec<_> = game.legal_actions().into_iter().map(value_of).collect();
        assert_eq!(table.action_values(game).unwrap(), values, "{case}");
        right
    }
}

/// Short wins most of all, since a drop can still save those.
fn decided(table: &Table) -> Vec<String> {
    let wanted = |value: Value| match value.turns() {
        Some(2..=7) => 50,
        Some(8..) => 1,
        _ => 0,
    };
    // Very few wins are only made longer by the quiet limit, since they need a drop on the way.
    let longer = ["Ma1,Mc2,Cd2/Mb1,Mb3 1 - 0 0", "Mc2,Md2,Cc3/Mb1,Md3 2 - 0 0"];
    table.sample(&wanted).into_iter().map(|(_, fen)| fen).chain(longer.map(String::from)).collect()
}

fn value_without_draw_rules(table: &Table, game: &GameState) -> Option<Value> {
    static ENDLESS: LazyLock<Variant> = LazyLock::new(|| strip_with("quiet_limit = 0\nrepetitions = 0"));
    table.value(&GameState::from_fen(&ENDLESS, &game.fen()).unwrap()).unwrap()
}

/// Counts where the draw rules have made a win a draw, and where they have made it longer.
fn count_change(changes: &mut [u32; 2], table: &Table, game: &GameState, right: Value) {
    if value_without_draw_rules(table, game) != Some(right) {
        changes[usize::from(right != Value::Draw)] += 1;
    }
}

#[test]
fn at_every_quiet_count_the_answer_is_that_of_the_real_rules() {
    let (table, variant) = (solved(&small_board("strip"), Scope::All), strip_with("quiet_limit = 7\nrepetitions = 0"));
    let (mut plain, mut changes) = (Plain::new(&variant, 7, HashSet::new()), [0; 2]);
    for fen in decided(&table) {
        for quiet in 0..7 {
            let mut game = GameState::from_fen(&variant, &fen.replace(" - 0 ", &format!(" - {quiet} "))).unwrap();
            count_change(&mut changes, &table, &game, plain.check(&table, &game));
            game.play(&[game.legal_actions()[quiet % game.legal_actions().len()]]).unwrap();
            if game.is_mid_turn() {
                plain.check(&table, &game);
            }
        }
    }
    assert!(changes[0] > 200 && changes[1] > 0, "{changes:?}");
}

#[test]
fn where_the_shortest_win_would_repeat_the_answer_is_that_of_the_real_rules() {
    let (table, variant) =
        (solved(&small_board("strip"), Scope::CaptainsInPlay), strip_with("quiet_limit = 6\nrepetitions = 2"));
    let mut changes = [0; 2];
    for (_, fen) in table.sample(&|value| if value == Value::Win(1) { 12 } else { 0 }) {
        // The winner keeps the win and the loser holds out, both as slowly as they can.
        let mut game = GameState::from_fen(&variant, &fen).unwrap();
        let mut repeats = HashSet::from([game.position::<Haneto>().unwrap().key()]);
        for _ in 0..3 {
            let nexts = game.legal_turns().map(|turn| {
                let mut next = game.clone();
                next.play_turn(&turn).unwrap();
                next
            });
            let slowest = |next: &GameState| value_without_draw_rules(&table, next).and_then(Value::turns);
            let Some(next) = nexts.filter(|next| next.outcome().is_none()).max_by_key(slowest) else { break };
            game = next;
            repeats.insert(game.position::<Haneto>().unwrap().key());
            let right = Plain::new(&variant, 6, repeats.clone()).check(&table, &game);
            count_change(&mut changes, &table, &game, right);
        }
    }
    assert!(changes[0] > 10, "{changes:?}");
}

#[test]
fn a_drop_or_a_repetition_decides_under_the_usual_rules() {
    let table = solved(&small_board("strip"), Scope::All);
    for (fen, turns, right, score) in [
        ("Ma1,Md2/Mc3,Md3,Ce3 1 - 198 300", "", &["a1b1", "d2c1"][..], Some(Score::Cp(0))),
        ("Ma1,Mb2/Mb3,Me3 1 - 198 300", "", &["@b1"], None),
        ("Cb2,Mc3,Md3/Ma1,Mb3,Ce3 1 -", "b2c2 a1b1 c2b2 b1a1 b2c2 a1b1", &["c3b2"], Some(Score::Mate(2))),
    ] {
        let mut game = GameState::from_fen(table.variant(), fen).unwrap();
        turns
            .split_whitespace()
            .for_each(|turn| game.play_turn(&turn.parse::<nebuta::rules::Turn>().unwrap()).unwrap());
        let mut engine = Engine::new(game);
        engine.set_table(Some(table.clone()));
        let best = engine.search(&Limits::with_nodes(1)).unwrap();
        assert!(right.contains(&&*best.turn.to_string()), "{} in {fen}", best.turn);
        assert!(score.map_or(matches!(best.score, Score::Mate(1..)), |score| best.score == score), "{fen}");
    }
}
