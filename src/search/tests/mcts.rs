//! MCTS, the search for three sides or more.

use super::{best, request, run};
use crate::engine::{Engine, Event};
use crate::rules::testing::state;
use crate::rules::{GameState, with_history};
use crate::search::{Best, Info, Limits, Options, Score};

const THREE_ARMIES: &str = "c7e9 h11g9 e2c2 b4b3 j9j7 i4h5";

fn search(state: &GameState, limits: Limits, options: Options) -> (Best, Vec<Info>) {
    with_history!(&state.history, history => run(&request(history, limits, options)))
}

fn opening(variant: &str, turns: &str) -> GameState {
    state(variant, &GameState::new(crate::rules::testing::VARIANTS.get(variant).unwrap()).fen(), turns)
}

#[test]
fn a_rival_is_left_to_stop_the_leader() {
    // Player 3 wins by taking the rook on i7. Player 2 must take that attacker, so player 1 is free to take a rook.
    let state = state("hexachess3", "Pa1,Ra4/Ri7,Pj8,Rd4,Pk11/Pj7,Pf1 1 20,10,22", "");
    assert_eq!(best(&state, 4).0, "a4d4");
}

#[test]
fn a_full_tree_is_pruned_and_the_search_goes_on_also_with_helpers() {
    for threads in [1, 3] {
        let (mut game, options) = (opening("hexachess3", THREE_ARMIES), Options { threads, ..Options::default() });
        let (best, infos) = search(&game, Limits::with_depth(12), options);
        // A tree of 1 MiB has room for the first few thousand visits, and depth 12 has 16,384.
        assert!(best.depth == 12 && infos.iter().any(|info| info.hashfull > 300), "{threads}");
        assert!(best.pv.len() > 3 && best.pv.iter().all(|turn| game.play_turn(turn).is_ok()), "{threads}");
    }
}

#[test]
fn several_lines_are_all_searched_and_come_best_first() {
    for game in [opening("hexachess3", THREE_ARMIES), opening("haneto2v2v2", "c1c2 a3b3")] {
        let (_, infos) = search(&game, Limits::with_nodes(30_000), Options { multi_pv: 4, ..Options::default() });
        let last = &infos[infos.len() - 4..];
        let scores = last.iter().map(|info| if let Score::Cp(cp) = info.score { -cp } else { panic!("{info:?}") });
        assert!(scores.is_sorted() && last.iter().all(|info| info.pv.len() > 2), "{last:?}");
    }
}

#[test]
fn where_every_line_ends_the_search_does_too() {
    let near_limit = |variant: &str, quiet| {
        let start = opening(variant, "").fen();
        state(variant, &format!("{} {quiet} 300", start.strip_suffix(" 0 0").unwrap()), "")
    };
    for game in [
        state("hexachess3", "Pa1/Pk11/Pf1 1 0,0,0 147 300", ""),
        near_limit("hexachess3", 149),
        near_limit("haneto3", 298),
    ] {
        let (best, _) = search(&game, Limits { nodes: Some(1_000_000), ..Limits::with_depth(30) }, Options::default());
        assert!(best.nodes < 20_000 && best.score == Score::Cp(0), "{}: {best:?}", game.fen());
    }
}

#[test]
fn no_line_is_longer_than_the_greatest_depth() {
    let mut variants = crate::rules::testing::VARIANTS.clone();
    // These pawns never move, so every turn is a pass.
    let keys = "seats = [{ pieces = 'Pa1' }, { pieces = 'Pe5' }, { pieces = 'Pc5' }]\nquiet_limit = 0\nrepetitions = 0";
    variants.load("still.toml", &format!("[still]\nbase = 'hexachess-medley'\n{keys}")).unwrap();
    let mut engine = Engine::new(GameState::new(variants.get("still").unwrap()));
    let (sender, events) = std::sync::mpsc::channel();
    let running =
        engine.start(Limits { infinite: true, ..Limits::default() }, move |event| _ = sender.send(event)).unwrap();
    let mut seldepths =
        events.iter().filter_map(|event| if let Event::Info(info) = event { Some(info.seldepth) } else { None });
    assert_eq!(seldepths.find(|&seldepth| seldepth >= 100), Some(100));
    running.stop();
}

#[test]
fn the_tree_leaves_nothing_in_the_hash_memory_for_alpha_beta_to_trip_over() {
    let (mut engine, limits) = (Engine::new(opening("hexachess", "")), Limits::with_nodes(20_000));
    engine.set_hash(1).unwrap();
    let fresh = engine.search(&limits);
    for variant in ["hexachess3", "hexachess"] {
        *engine.game_mut() = opening(variant, "");
        assert_eq!(engine.search(&limits) == fresh, variant == "hexachess");
    }
}

#[test]
fn the_next_player_sees_about_the_same_chances() {
    let (mut game, mut gaps, mut before) = (opening("hexachess3", THREE_ARMIES), Vec::new(), None::<Best>);
    for _ in 0..30 {
        let (best, _) = search(&game, Limits::with_nodes(5000), Options::default());
        game.play_turn(&best.turn).unwrap();
        let chances = best.chances;
        if let Some(before) = before.replace(best) {
            gaps.extend(
                before.chances.wins().iter().zip(chances.wins()).map(|(old, new)| u32::from(old.abs_diff(*new))),
            );
        }
    }
    assert!(gaps.iter().sum::<u32>() < 40 * gaps.len() as u32, "{gaps:?}");
}

#[test]
fn a_rivals_win_that_no_turn_prevents_is_certain() {
    let haneto = "Mc1,Ce3,Me6/Mc3,Mc4,Ce5/Md3,Me4,Cd5/Mc2,Ma3,Cg6/Mb3,Mf3,Cc6/Me2,Mb4,Cf7 5 - 230 256";
    for (variant, fen, wins) in
        [("haneto2v2v2", haneto, [0, 0, 1000]), ("hexachess3", "Pa1/Rk11/Pk6,Pf11 1 0,24,0", [0, 1000, 0])]
    {
        let (best, _) = search(&state(variant, fen, ""), Limits::with_nodes(3000), Options::default());
        assert_eq!((best.score, best.chances.wins()), (Score::Mate(-1), &wins[..]), "{variant}");
    }
}

#[test]
fn a_threat_that_has_an_answer_leaves_no_trace_in_the_score() {
    // 300,000 nodes give each about 15.
    for fen in [
        "Ma2,Mb2,Ca3/Mf4,Cd6,Me6/Me5,Cc6,Mf6/Cb3,Me3,Mb5/Me2,Mc4,Ce4/Cc3,Mg5,Me7 6 - 117 143",
        "Me2,Cc3,Mb5/Me6,Me7,Cf7/Mb4,Cc4,Mf5/Md3,Ce3,Mf4/Cd2,Me4,Md5/Mc5,Ce5,Mg5 6 - 137 149",
        "Cc1,Mc3,Mc5/Cg5,Mc6,Mf7/Me4,Me6,Ce7/Ma2,Cc2,Md5/Md2,Md3,Ce5/Me2,Mf3,Cc4 1 - 10 120",
    ] {
        let (best, _) = search(&state("haneto2v2v2", fen, ""), Limits::with_nodes(3000), Options::default());
        assert!(matches!(best.score, Score::Cp(-50..50)), "{fen}: {:?}", best.score);
    }
}

#[test]
fn rollouts_serve_a_lone_player_at_full_skill_and_repeat_exactly() {
    let score = |variant, skill_level, sets_traps| {
        with_history!(&opening(variant, "c1c2").history, history => {
            let options = Options { skill_level, ..Options::default() };
            let mut request = request(history, Limits::with_depth(4), options);
            request.sets_traps = sets_traps;
            let (best, _) = run(&request);
            (best.nodes, best.turn, best.chances)
        })
    };
    assert_eq!(score("haneto4", 20, true), score("haneto4", 20, true));
    assert_ne!(score("haneto4", 20, true), score("haneto4", 20, false));
    assert_eq!(score("haneto4", 19, true), score("haneto4", 19, false));
    assert_eq!(score("haneto2v2v2", 20, true), score("haneto2v2v2", 20, false));
}
