//! The engine with a table of exact values.

use nebuta::engine::{Engine, Limits, Score};
use nebuta::rules::{GameState, Turn};
use nebuta::tables::{Scope, Table, Value};

use crate::plain_solver::{small_board, solved};

fn engine(table: &Table, game: &GameState) -> Engine {
    let mut engine = Engine::new(game.clone());
    engine.set_table(Some(table.clone()));
    engine
}

pub fn after(game: &GameState, turns: &[Turn]) -> GameState {
    let mut next = game.clone();
    turns.iter().for_each(|turn| next.play_turn(turn).unwrap());
    next
}

pub fn value(table: &Table, game: &GameState) -> Value {
    table.value(game).unwrap().unwrap()
}

fn games(table: &Table, wanted: &dyn Fn(Value) -> u64) -> Vec<GameState> {
    let game = |(_, fen): (Value, String)| GameState::from_fen(table.variant(), &fen).unwrap();
    table.sample(wanted).into_iter().map(game).filter(|game| game.outcome().is_none()).collect()
}

#[test]
fn at_one_node_it_wins_by_the_shortest_way_and_loses_by_the_longest_also_within_a_turn() {
    let (table, mut longest) = (solved(&small_board("strip"), Scope::All), 0);
    for start in games(&table, &|_| 4) {
        let opened = |action| Some(start.clone()).and_then(|mut game| game.play(&[action]).ok().map(|()| game));
        let in_turn = start.legal_actions().into_iter().filter_map(opened).find(GameState::is_mid_turn);
        for game in [start].into_iter().chain(in_turn) {
            let (exact, best) = (value(&table, &game), engine(&table, &game).search(&Limits::with_nodes(1)).unwrap());
            assert_eq!(value(&table, &after(&game, &[best.turn])).a_turn_earlier(), exact, "{}", game.fen());
            assert_eq!(table.action_values(&game).unwrap().iter().map(|&(_, value)| value).max(), Some(exact));
            let Some(turns) = exact.turns() else {
                assert_eq!((best.score, best.chances.wdl(game.side())), (Score::Cp(0), [0, 1000, 0]));
                continue;
            };
            let sign = if exact > Value::Draw { 1 } else { -1 };
            assert_eq!((best.score, best.pv.len()), (Score::Mate(sign * turns.div_ceil(2) as i32), turns as usize));
            assert_eq!(after(&game, &best.pv).outcome().unwrap().winner == Some(game.side()), sign > 0);
            longest = longest.max(turns);
        }
    }
    assert!(longest > 25);
}

#[test]
fn mate_is_said_only_where_the_draw_rules_let_it_happen() {
    let table = solved(&small_board("strip"), Scope::CaptainsInPlay);
    let score = |game: &GameState| engine(&table, game).search(&Limits::with_depth(1)).unwrap().score;
    let wins = games(&table, &|value| if value == Value::Win(5) { 1000 } else { 0 });
    let at_quiet = |quiet: u32| wins[0].fen().replace(" - 0 ", &format!(" - {quiet} "));
    let scores = [195, 196].map(|quiet| score(&GameState::from_fen(table.variant(), &at_quiet(quiet)).unwrap()));
    assert_eq!(scores, [Score::Mate(3), Score::Cp(0)]);
}

#[test]
fn among_drawing_turns_it_picks_those_that_leave_the_rival_more_ways_to_lose() {
    let table = solved(&small_board("strip"), Scope::All);
    let risk = |game: &GameState| {
        let values = table.action_values(game).unwrap();
        values.iter().filter(|(_, value)| *value < Value::Draw).count() as f64 / values.len() as f64
    };
    let (mut chosen, mut usual) = (0.0, 0.0);
    for game in games(&table, &|value| if value == Value::Draw { 150 } else { 0 }) {
        let drawn =
            game.legal_turns().map(|turn| after(&game, &[turn])).filter(|next| value(&table, next) == Value::Draw);
        let risks: Vec<_> = drawn.map(|next| risk(&next)).collect();
        usual += risks.iter().sum::<f64>() / risks.len() as f64;
        chosen += risk(&after(&game, &[engine(&table, &game).search(&Limits::with_nodes(10_000)).unwrap().turn]));
    }
    assert!(chosen > 1.15 * usual, "{chosen} against {usual}");
}

#[test]
fn with_a_captain_in_hand_a_table_of_captains_in_play_knows_the_drops() {
    let variant = small_board("strip");
    let (all, part) = (solved(&variant, Scope::All), solved(&variant, Scope::CaptainsInPlay));
    let mut proved = 0;
    for game in games(&all, &|value| if matches!(value, Value::Win(3..)) { 100 } else { 0 }) {
        let has_winning_drop = part.action_values(&game).unwrap().iter().any(|&(_, value)| value > Value::Draw);
        if part.value(&game).unwrap().is_none() && has_winning_drop {
            let best = engine(&part, &game).search(&Limits::with_depth(1)).unwrap();
            assert!(value(&all, &after(&game, &[best.turn])) < Value::Draw, "{}", game.fen());
            assert_eq!(after(&game, &best.pv).outcome().unwrap().winner, Some(game.side()));
            proved += 1;
        }
    }
    assert!(proved > 0);
}
