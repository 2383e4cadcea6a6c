//! `review`, as a command and as a subcommand.

use nebuta::engine::{Label, Limits};
use nebuta::rules::{GameState, Turn, Variants};
use serde_json::{Value, json};

use crate::folder::{Folder, json_lines};
use crate::process::{AGES, Engine, field, last_info, outline, output_lines, replies, run, text};

/// The first player could win at once, and puts the rook where the second takes it to win.
pub const THROWN_AWAY: &str = "position variant hexachess fen Ra1/Pe1,Ri9 1 13,13 moves a1b2 i9b2";

#[test]
fn each_turn_has_a_line_and_the_accuracy_comes_last() {
    let expected = [
        "review turn 1 player 1 played a1b2 best a1i9 chances 0 1000 loss 1000 label blunder",
        "review turn 2 player 2 played i9b2 best i9b2 chances 0 1000 loss 0 label none",
        "review accuracy 0.0 100.0",
    ];
    for limit in ["", "depth 3", "nodes 5000", "movetime 9000", "DEPTH 3 nodes 1e6"] {
        let options = "setoption name Skill Level value 0\nsetoption name MultiPV value 3";
        assert_eq!(replies(format!("{options}\n{THROWN_AWAY}\nreview {limit}")), expected, "{limit}");
    }
    let lines = output_lines(&["--json"], format!("{THROWN_AWAY}\nreview depth 3"));
    let objects: Vec<Value> = lines.iter().map(|line| serde_json::from_str(line).unwrap()).collect();
    let blunder = json!({
        "type": "review", "turn": 1, "player": 1, "played": "a1b2", "best": "a1i9", "chances": [0, 1000],
        "loss": 1000, "label": "blunder",
    });
    assert_eq!((&objects[0], &objects[1]["label"]), (&blunder, &Value::Null));
    assert_eq!(objects[2..], [json!({ "type": "review", "accuracy": [0.0, 100.0] })]);
}

#[test]
fn every_whole_turn_is_judged_at_any_limit_and_the_game_stays() {
    let open_at_both_ends = "position fen Mc2,Md3/Ma2,Mb3/Me7,Mf7/Mg5,Mg6 1 c2 moves c2b1 a2a3 b1b2 a3c3";
    for limit in ["nodes 0", "nodes 1", "nodes 300", "depth 0", "depth 2", "movetime 0", "movetime 2"] {
        let lines = replies(format!("{open_at_both_ends}\nquery game\nreview {limit}\nquery game"));
        let [before, turns @ .., _, after] = &lines[..] else { panic!("{lines:?}") };
        assert!(turns.iter().map(|line| field(line, "played")).eq(["c2b1", "a2a3", "b1b2"]), "{limit}: {lines:?}");
        assert_eq!(before, after);
    }
    assert_eq!(replies("newgame haneto3\nreview")[1], "review accuracy - - -");
}

#[test]
fn a_slower_win_and_another_order_of_relocations_lose_nothing() {
    let slower = "position variant hexachess fen Ra1,Ra2/Pb2 1 0,0 moves a2a3";
    let line = replies(format!("{slower}\nreview nodes 200000")).remove(0);
    assert_eq!(field(&line, "label"), "none", "{line}");

    let before = "position fen Mc1,Mb3/Ma3,Mc3/Me7,Mf7/Md3,Mg6 1 - moves b3e3";
    let review = |order: &str| replies(format!("{before} {order}\nreview depth 2")).remove(0);
    let verdict = |order| review(order).split_once(" chances ").unwrap().1.to_owned();
    assert_eq!(verdict("c3b5 d3c6"), verdict("d3c6 c3b5"));
}

#[test]
fn nobody_is_blamed_for_a_rivals_gift() {
    // The first player could win, and lets the third. The second can do nothing about it.
    let gift = "position variant hexachess3 fen Pa1,Pf6/Pk11/Pc1,Pf7 1 24,0,24 moves a1b1 k11j11 c1b1";
    let lines = replies(format!("{gift}\nreview depth 3"));
    assert_eq!([0, 1, 2].map(|turn| field(&lines[turn], "label")), ["blunder", "none", "none"], "{lines:?}");
    assert!(lines[2].contains(" chances 0 0 1000 "), "{lines:?}");
}

#[test]
fn a_needless_loss_at_once_is_a_blunder_at_every_limit() {
    for (before, turn) in [
        ("variant haneto3v3 fen Cc3,Mf4,Md6/Mc4,Me4/Mc1,Mc2/Md2,Me3,Cg6/Mf5,Mf6/Me2,Cd5,Mf7 3 -", "c2c5,done"),
        ("variant haneto2v2v2 fen Md2,Mf4/Md3,Mc4,Ce7/Mc2,Mc6/Mb3,Mb4,Ce5/Cc3,Md5,Mf6/Ma2,Mc5 4 -", "b3e6,done"),
    ] {
        for limit in ["nodes 0", "nodes 500", "nodes 2000", "nodes 50000", "depth 1", "movetime 1"] {
            let line = replies(format!("position {before} moves {turn}\nreview {limit}")).remove(0);
            assert_eq!(field(&line, "label"), "blunder", "{limit}: {line}");
            let after_best = replies(format!("position {before} moves {}\ngo depth 1", field(&line, "best")));
            assert!(!last_info(&after_best).contains(" mate 1 "), "{limit}: {line}");
        }
    }
    let hopeless = "position variant hexachess fen Pa1/Ra5,Re1,Re5 1 0,14 moves a1b1";
    let lines = replies(format!("{hopeless}\nreview nodes 2000"));
    assert_eq!([field(&lines[0], "label"), &lines[1]], ["none", "review accuracy - -"]);
}

/// A game from the start, with the engine at so many nodes against itself or against a first side that moves at random.
/// The first action is random too, so that each `seed` gives another game.
fn played_game(variant: &str, nodes: u64, has_random_side: bool, seed: usize, most_turns: usize) -> GameState {
    let mut game = GameState::new(Variants::built_in().get(variant).unwrap());
    let (mut engine, mut rng) = (nebuta::engine::Engine::new(game.clone()), seed);
    while game.outcome().is_none() && game.turns().len() < most_turns {
        let actions = game.legal_actions();
        rng = rng * 75 % 65537;
        if has_random_side && game.side().number() == 1 || game.action_count() == 0 {
            game.play(&[actions[rng % actions.len()]]).unwrap();
        } else {
            *engine.game_mut() = game.clone();
            game.play(&engine.search(&Limits::with_nodes(nodes)).unwrap().turn).unwrap();
        }
    }
    game
}

/// Each player's accuracy and worst label, which must agree.
fn checked_accuracies(game: &GameState, nodes: u64) -> Vec<(Option<f64>, Option<Label>)> {
    let review = nebuta::engine::Engine::new(game.clone()).review(&Limits::with_nodes(nodes));
    let checked = |(player, accuracy): (usize, Option<f64>)| {
        let own = review.turns.iter().filter(|turn| turn.player.number() == player);
        let worst = own.filter_map(|turn| turn.label).max();
        let agrees = match worst {
            None => accuracy.is_none_or(|percent| percent > 85.0),
            Some(label) => accuracy.is_some_and(|percent| percent < if label == Label::Blunder { 90.0 } else { 100.0 }),
        };
        assert!(agrees, "{}: player {player} has {accuracy:?} with {worst:?}", game.variant().name());
        (accuracy, worst)
    };
    (1..).zip(review.accuracy()).map(checked).collect()
}

#[test]
fn accuracy_agrees_with_the_labels_in_games_of_the_engine() {
    let mut worst_labels = Vec::new();
    for variant in ["hexachess", "hexachess3", "haneto3v3", "haneto2v2", "haneto3"] {
        let players = checked_accuracies(&played_game(variant, 200, false, 1, 100), 2000);
        worst_labels.extend(players.into_iter().map(|(_, worst)| worst));
    }
    assert!(worst_labels.contains(&None) && worst_labels.contains(&Some(Label::Blunder)), "{worst_labels:?}");
}

#[test]
fn a_random_mover_who_loses_gets_under_half() {
    for variant in ["hexachess", "hexachess3", "haneto", "haneto2v2", "haneto3v3"] {
        let games = (1..=3).map(|seed| played_game(variant, 1500, true, seed, 150));
        let is_lost =
            |game: &GameState| game.outcome().and_then(|end| end.winner).is_some_and(|side| side.number() != 1);
        let mut accuracies = Vec::new();
        for game in games.filter(is_lost) {
            let random_side = checked_accuracies(&game, 1500).into_iter().step_by(game.variant().sides());
            // Of partners, one may lose the game before another has done much wrong. No label means over 85.
            accuracies.extend(random_side.filter_map(|(accuracy, worst)| worst.and(accuracy)).reduce(f64::min));
        }
        assert!(
            !accuracies.is_empty() && accuracies.iter().all(|&percent| percent < 50.0),
            "{variant}: {accuracies:?}"
        );
    }
}

#[test]
fn the_turns_of_a_decided_game_count_for_nobody() {
    let decided = "position variant hexachess fen Ra2,Ra3,Ra4,Rb1/Pi9 1 14,0 moves a2a1 i9h9";
    assert_eq!(replies(format!("{decided}\nreview nodes 5000")).pop().unwrap(), "review accuracy - -");
}

#[test]
fn a_side_that_cannot_win_has_no_chance() {
    let eliminated = "position variant hexachess3 fen Pa1,Na2/-/Rk11,Rk10,Pj9 1 5,20,5 moves a1b1 k11j11";
    for line in &replies(format!("{eliminated}\nreview nodes 2000"))[..2] {
        assert_eq!(line.split_once(" chances ").unwrap().1.split(' ').nth(1), Some("0"), "{line}");
    }
    let unwinnable = r#"define "[strict]\nbase = 'haneto3'\ncentre_to_win = 4""#;
    let lines = replies(format!("{unwinnable}\nposition variant strict startpos moves b1b2\nreview nodes 2000"));
    let expected =
        ["review turn 1 player 1 played b1b2 best b1b2 chances 0 0 0 loss 0 label none", "review accuracy - - -"];
    assert_eq!(lines[lines.len() - 2..], expected);
}

#[test]
fn a_verdict_is_the_same_alone_and_its_chances_are_those_of_a_search() {
    for variant in ["haneto3v3", "hexachess3"] {
        let start = format!("position variant {variant} startpos moves");
        let turns: Vec<_> = played_game(variant, 200, true, 1, 18).turns().iter().map(Turn::to_string).collect();
        let whole = replies(format!("{start} {}\nreview nodes 1000", turns.join(" ")));
        let mut engine = Engine::start(&[]);
        engine.send("setoption name ShowChances value true");
        for (number, line) in (1..=turns.len()).zip(&whole) {
            let position = format!("{start} {}", turns[..number].join(" "));
            assert_eq!(&engine.ask(&format!("{position}\nreview from {number} nodes 1000"), "review turn"), line);
            engine.send("setoption name Clear Hash\ngo nodes 1000");
            let chances = &line[line.find(" chances ").unwrap()..line.find(" loss ").unwrap()];
            assert!(last_info(&engine.until("bestmove")).contains(chances), "{line}");
        }
    }
    assert_eq!(replies(format!("{THROWN_AWAY}\nreview from 3")), ["review accuracy - -"]);
}

#[test]
fn an_excepted_turn_has_its_chances_and_is_charged_to_nobody() {
    let expected = [
        "review turn 1 player 1 played a1b2 best a1b2 chances 0 1000 loss 0 label none",
        "review turn 2 player 2 played i9b2 best i9b2 chances 0 1000 loss 0 label none",
        "review accuracy - 100.0",
    ];
    for words in ["except 1 depth 3", "depth 3 EXCEPT 7 1 1 0", "except except 1"] {
        assert_eq!(replies(format!("{THROWN_AWAY}\nreview {words}")), expected, "{words}");
    }
}

#[test]
fn the_games_history_counts_also_from_a_later_turn() {
    // The side that is a rook down repeats the position for the third time.
    let repeated = "position variant hexachess fen Ra1,Ra2/Ri7 1 0,0 moves a1b1 i7i8 b1a1 i8i7 a1b1 i7i8 b1a1 i8i7";
    let line = replies(format!("{repeated}\nreview from 8 nodes 2000")).remove(0);
    assert!(line.starts_with("review turn 8 ") && line.ends_with(" chances 0 0 loss 0 label none"), "{line}");
}

#[test]
fn it_runs_as_a_search_does() {
    let mut engine = Engine::searching();
    engine.send(&format!("position startpos moves c1c2 a3b3\nreview movetime {AGES}\nisready"));
    assert_eq!(engine.until("readyok"), ["readyok"]);
    engine.send("review depth 90\nstatus\nstop\ngo depth 1");
    let lines = engine.until("bestmove");
    assert_eq!(lines[..2], ["review accuracy - -"; 2]);
    assert_eq!(outline(&lines), "review review status bestmove");
}

#[test]
fn a_review_that_fails_gets_only_its_error() {
    for (commands, start) in [
        (
            "review infinite",
            "error syntax 'review' takes 'from', 'except', 'depth', 'nodes' or 'movetime', not 'infinite'",
        ),
        ("review from last", "error syntax 'from' takes a turn's number"),
        ("review nodes", "error syntax 'nodes' needs a number"),
        ("position startpos moves e2e4\nreview", "error no-position"),
    ] {
        assert!(replies(commands).pop().unwrap().starts_with(start), "{commands}");
    }
}

#[test]
fn the_subcommand_prints_the_commands_json_for_a_saved_game() {
    let expected = output_lines(&["--json"], format!("{THROWN_AWAY}\nreview depth 2"));
    let wrapped = format!("\u{feff}# saved\r\n{}", THROWN_AWAY.replace(' ', "\r\n"));
    for saved in [THROWN_AWAY, &wrapped, "Ra1/Pe1,Ri9 1 13,13 moves a1b2 i9b2"] {
        assert_eq!(output_lines(&["review", "-", "--depth", "2", "--json"], saved), expected);
    }
}

#[test]
fn the_subcommand_reviews_a_record_on_the_rules_that_it_carries() {
    let records = std::fs::read_to_string("tests/data/stored/e85cfe6/records.jsonl").unwrap();
    let records: Vec<&str> = records.lines().filter(|line| line.contains("haneto-rows")).collect();
    let turns = serde_json::from_str::<Value>(records[1]).unwrap()["turns"].clone();
    for (flags, input) in [(&["--game", "2"][..], records.join("\n")), (&[], records[1].into())] {
        let mut lines = output_lines(&[&["review", "-", "--nodes", "200", "--json"], flags].concat(), input);
        assert!(lines.pop().unwrap().contains("accuracy"));
        let played = lines.iter().map(|line| serde_json::from_str::<Value>(line).unwrap()["played"].take());
        assert_eq!(played.collect::<Value>(), turns);
    }
    for (flags, input, cause) in [
        (&["-", "--game", "3"][..], records[0], "it has no game 3"),
        (&["-", "--game", "1"], "c1c2", "--game chooses among the records"),
        (&["-"], "c1c2 c2c3", "standard input: action 2 'c2c3'"),
        (&["-"], "", "it is blank"),
        (&["no/such/game"], "", "no/such/game cannot be read"),
    ] {
        let output = run(&[&["review"], flags].concat(), input);
        assert!(output.status.code() == Some(2) && text(&output.stderr).contains(cause), "{output:?}");
    }
}

#[test]
fn a_record_has_its_engines_and_its_end_named_and_its_opening_is_nobodys() {
    let record = json!({
        "format": 1, "game": 2, "variant": "hexachess", "fen": "Ra1/Pe1,Ri9 1 13,13", "sides": ["ann", "bob\u{1b}"],
        "turns": ["a1b2", "e1e2"], "result": "p2win", "reason": "crash", "points": [0, 1], "opening": 1,
        "forfeit": { "side": 1, "detail": "it ended early" }, "searches": [null, { "score": null, "depth": 1, "time": 1 }],
    });
    let review = |flags: &[&str]| {
        let records = format!("\u{feff}\r\n# {}\r\n{record}\r\n", "long ".repeat(5000));
        output_lines(&[&["review", "-", "--game", "2", "--depth", "2"], flags].concat(), records)
    };
    let table = review(&[]).join("\n");
    for part in
        ["game 2: ann against bob\\u{1b}\n", "ann (side 1) forfeits by crash", "it ended early", "%          opening\n"]
    {
        assert!(table.contains(part), "{part}\n{table}");
    }
    assert!(table.contains("     1         -             0         0         0  ann\n"), "{table}");

    let objects: Vec<Value> = review(&["--json"]).iter().map(|line| serde_json::from_str(line).unwrap()).collect();
    let [opening, own, end] = &objects[..] else { panic!("{objects:?}") };
    assert_eq!(json!([opening["by"], opening["loss"], opening["label"]]), json!(["opening", 0, null]));
    assert_eq!(json!([own["by"], own["label"]]), json!([null, "blunder"]));
    assert_eq!(end["accuracy"], json!([null, 0.0]));
    assert!(["sides", "result", "reason", "forfeit"].iter().all(|&key| end[key] == record[key]), "{end}");
}

#[test]
fn a_stand_ins_turns_are_not_charged_to_the_engine_that_it_replaced() {
    let record = json!({
        "format": 2, "game": 1, "variant": "hexachess3", "fen": "Pa1,Pf6/Pk11/Pc1,Pf7 1 24,0,24", "sides": ["a", "b", "c"],
        "turns": ["a1b1", "k11j11", "c1b1"], "result": "p3win", "reason": "pips", "points": [0, 0, 1], "opening": 1,
        "stand_ins": [{ "side": 1, "turn": 1, "reason": "crash", "detail": "it ended" }],
    });
    let lines = output_lines(&["review", "-", "--depth", "2", "--json"], record.to_string());
    assert!(lines[0].ends_with(r#""label":null,"by":"stand-in"}"#) && !lines[2].contains("by"), "{lines:?}");
    assert!(lines[3].contains(r#""accuracy":[null,"#), "{lines:?}");
}

const STUDY: &str = r#"[White "Ada"] [Black "Bo"] [Variant "hexachess"] [FEN "Ra1/Pe1,Ri9 1 13,13"]
1. a1b2 {a trap} (1. a1a2 {safe}) i9b2 0-1

"#;

#[test]
fn every_game_of_a_file_is_reviewed_and_written_with_its_own_notes() {
    let folder = Folder::new();
    folder.write("games", format!("{STUDY}1. c1c2 *\n"));
    let table = folder.run("review games --depth 2 --pgnout once");
    for part in
        ["hexachess, game 1: Ada against Bo\nBo (side 2) wins by pips\n", "1  Ada\n", "Bo\n\nhaneto, game 2\nturn"]
    {
        assert!(table.contains(part), "{part}\n{table}");
    }
    let moves = "1. a1b2 $4 {[%chances 0,1000] [%mark blunder] a trap} (1. a1a2 {safe}) (1. a1i9) 1... i9b2";
    assert!(folder.read("once").replace('\n', " ").contains(moves), "{}", folder.read("once"));
    folder.run("review once --depth 2 --pgnout twice");
    assert_eq!((folder.read("twice"), folder.games("twice").len()), (folder.read("once"), 2));

    let last = json_lines(&folder.run("review games --depth 1 --game 2 --json")).remove(1);
    assert_eq!(json!([last["game"], last["sides"], last["result"]]), json!([2, ["?", "?"], null]));
    folder.refuses("review games --game 3", "it has no game 3");
}

#[test]
fn every_record_of_a_file_is_reviewed() {
    let folder = Folder::new();
    folder.write("records", include_str!("../data/stored/e85cfe6/records.jsonl"));
    let objects = json_lines(&folder.run("review records --depth 1 --json --pgnout games"));
    assert_eq!(objects.iter().filter(|object| object.get("accuracy").is_some()).count(), 7);
    assert_eq!(folder.games("games").iter().filter(|game| game.tags.get("Accuracy").is_some()).count(), 7);
}

#[test]
#[cfg(unix)]
fn ctrl_c_keeps_the_games_that_are_done() {
    let folder = Folder::new();
    folder.write("games", "[White \"no turns\"] *\n[White \"slow\"] 1. c1c2 *");
    let [games, out] = ["games", "out"].map(|name| folder.path(name).display().to_string());
    let mut review = Engine::start(&["review", &games, "--movetime", &AGES.to_string(), "--pgnout", &out]);
    review.until("haneto, game 2");
    nix::sys::signal::kill(nix::unistd::Pid::from_raw(review.child.id() as i32), nix::sys::signal::SIGINT).unwrap();
    assert_eq!((review.exit().0, folder.games("out").len()), (Some(130), 1));
}
