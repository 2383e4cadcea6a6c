//! The table of `haneto` that comes with the engine.

use nebuta::engine::{Engine, Label, Limits, Score};
use nebuta::rules::{GameState, Turn, Variant, Variants};
use nebuta::tables::{Table, Value};

use crate::perfect_play::{after, value};
use crate::{game_at, variant};

const WIN_IN_13: &str = "Mc3,Me3,Cf3/Ma2,Mc2,Ca3/Mc4,Me4,Cc5/Mc6,Md6,Cg6 1 -";

fn haneto_with(keys: &str) -> Variant {
    let mut variants = Variants::built_in().clone();
    variants.load("own.toml", &format!("[haneto]\nbase = 'haneto'\n{keys}")).unwrap();
    variants.get("haneto").unwrap().clone()
}

fn probes(engine: &mut Engine) -> bool {
    let mut hits = None;
    engine.search_with(&Limits::with_nodes(100), |info| hits = info.tbhits);
    hits.is_some()
}

#[test]
fn the_file_is_the_one_that_was_verified_and_a_sample_follows_from_the_rules() {
    let bytes = include_bytes!("../../src/tablebase/haneto.table");
    assert_eq!((bytes.len(), crc32fast::hash(bytes)), (853_510, 0x564092c6));
    Table::built_in().unwrap().verify(2000).unwrap();
}

#[test]
fn the_start_is_a_draw_and_no_first_turn_loses() {
    let (table, start) = (Table::built_in().unwrap(), GameState::new(&variant("haneto")));
    let values: Vec<_> = start.legal_turns().map(|turn| value(&table, &after(&start, &[turn]))).collect();
    assert_eq!((value(&table, &start), values), (Value::Draw, vec![Value::Draw; 8]));
}

#[test]
fn with_no_option_set_every_length_is_played_perfectly_at_one_node() {
    let table = Table::built_in().unwrap();
    for tally in table.tallies().iter().filter(|tally| tally.value.turns() > Some(0)) {
        let (game, turns) = (game_at("haneto", tally.example.as_ref().unwrap()), tally.value.turns().unwrap());
        let best = Engine::new(game.clone()).search(&Limits::with_nodes(1)).unwrap();
        let sign = if tally.value > Value::Draw { 1 } else { -1 };
        assert_eq!((best.score, best.pv.len()), (Score::Mate(sign * turns.div_ceil(2) as i32), turns as usize));
        assert_eq!(after(&game, &best.pv).outcome().unwrap().winner == Some(game.side()), sign > 0);
        assert_eq!(table.action_values(&game).unwrap().iter().map(|&(_, value)| value).max(), Some(tally.value));
    }
}

#[test]
fn in_a_drawn_position_every_line_keeps_the_draw_under_any_limit() {
    let table = Table::built_in().unwrap();
    for (number, (_, fen)) in table.sample(&|value| if value == Value::Draw { 120 } else { 0 }).into_iter().enumerate()
    {
        let (game, mut lines) = (game_at("haneto", &fen), Vec::new());
        let mut engine = Engine::new(game.clone());
        engine.options_mut().multi_pv = if number % 5 == 0 { 3 } else { 1 };
        let best =
            engine.search_with(&Limits::with_nodes([1, 300, 9000][number % 3]), |info| lines.push(info)).unwrap();
        assert_eq!((best.score, best.chances.wdl(game.side())), (Score::Cp(0), [0, 1000, 0]), "{fen}");
        for line in lines.iter().filter(|line| line.score == Score::Cp(0)) {
            assert_eq!(value(&table, &after(&game, &line.pv[..1])), Value::Draw, "{fen}");
            assert_eq!(value(&table, &after(&game, &line.pv)), Value::Draw, "{fen}");
        }
        assert_eq!(value(&table, &after(&game, &[best.turn])), Value::Draw, "{fen}");
    }
}

#[test]
fn a_line_for_each_first_action_has_that_action_s_value() {
    let table = Table::built_in().unwrap();
    let mut opened = game_at("haneto", WIN_IN_13);
    opened.play(&"c5c1".parse::<Turn>().unwrap()).unwrap();
    let wins = table.sample(&|value| if matches!(value, Value::Win(3..=9)) { 5 } else { 0 });
    for game in wins.iter().map(|(_, fen)| game_at("haneto", fen)).chain([opened]) {
        let (mut engine, values) = (Engine::new(game.clone()), table.action_values(&game).unwrap());
        (engine.options_mut().multi_pv, engine.options_mut().distinct_first_actions) = (4, true);
        engine.search_with(&Limits::with_nodes(1), |line| {
            let shown = (line.pv[0][0], value(&table, &after(&game, &line.pv[..1])).a_turn_earlier());
            assert!(values.contains(&shown), "{} in {}", line.pv[0], game.fen());
        });
    }
}

#[test]
fn near_the_quiet_limit_every_position_has_a_value_and_the_engine_keeps_it() {
    let table = Table::built_in().unwrap();
    let mut outcomes = [0; 3];
    for (plain, fen) in table.sample(&|value| if matches!(value, Value::Win(3..=7)) { 12 } else { 0 }) {
        let game = game_at("haneto", &fen.replace(" - 0 0", " - 198 300"));
        let (exact, best) = (value(&table, &game), Engine::new(game.clone()).search(&Limits::with_nodes(1)).unwrap());
        assert_eq!(value(&table, &after(&game, &[best.turn])).a_turn_earlier(), exact, "{fen}");
        assert_eq!(table.action_values(&game).unwrap().len(), game.legal_actions().len(), "{fen}");
        // Only a drop sets the count back.
        assert!(exact == Value::Draw || exact <= plain && exact > Value::Draw && fen.matches('C').count() < 4, "{fen}");
        outcomes[usize::from(exact != Value::Draw) + usize::from(exact == plain)] += 1;
    }
    assert!(outcomes[0] > 10, "{outcomes:?}");
}

#[test]
fn it_serves_only_the_rules_of_haneto_at_full_skill_and_can_be_turned_off() {
    let mut engine = Engine::default();
    assert!(probes(&mut engine));
    engine.options_mut().skill_level = 19;
    assert!(!probes(&mut engine));
    engine.options_mut().skill_level = 20;
    engine.use_built_in_table(false);
    assert!(!probes(&mut engine) && engine.table().unwrap().is_none());

    assert!(probes(&mut Engine::new(GameState::new(&haneto_with("quiet_limit = 9\nrepetitions = 2")))));
    for other in [haneto_with("bridged = 'd4'"), haneto_with("centre_to_win = 5"), variant("haneto2v2")] {
        assert!(!probes(&mut Engine::new(GameState::new(&other))), "{}", other.to_toml());
    }
}

#[test]
fn a_review_at_one_node_sees_a_long_win_thrown_away() {
    let mut game = game_at("haneto", WIN_IN_13);
    game.play(&"f3f4".parse::<Turn>().unwrap()).unwrap();
    let review = Engine::new(game).review(&Limits::with_nodes(1));
    let turn = &review.turns[0];
    assert_eq!((turn.label, turn.loss), (Some(Label::Blunder), 500));
    assert!(turn.best.to_string().starts_with("c5c1"), "{}", turn.best);
}
