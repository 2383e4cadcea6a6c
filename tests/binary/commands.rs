//! Lines, setting up and playing.

use serde_json::{Value, json};

use crate::process::{Engine, ODD_VARIANTS, field, output_lines, replies};

const JUMPED: &str = "position startpos moves c1c2 a3b3 b1d3";
const WON: &str = "position variant hexachess fen Ra1/Pe1,Ri9 1 13,0 0 30 moves a1i9";

#[test]
fn it_is_silent_until_spoken_to_and_needs_no_handshake() {
    assert!(replies("\n  \n# nothing\n").is_empty());
    assert_eq!(replies("query variant"), ["response haneto"]);
}

#[test]
fn input_as_people_write_it_gives_the_same_replies() {
    let clean = replies("new game haneto3\nmove c1c2 b5c5 g5f5 @c1\nlegal\n");
    let typed = "\u{feff}NEW \t Game  HANETO3 # three players\r\n\r\n  move C1-C2,b5xc5g5 f5 C@c1\r\nLegal";
    assert_eq!(replies(typed), clean);
    for encode in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(replies(typed.encode_utf16().flat_map(encode).collect::<Vec<u8>>()), clean);
    }
}

#[test]
fn a_failed_command_answers_one_line_and_changes_nothing() {
    let hexachess = "position variant hexachess startpos";
    for (set_up, command, code, words) in [
        ("", "fly", "unknown-command", "'fly'"),
        ("", "status now", "syntax", "'now'"),
        ("", "legal turns now", "syntax", "'now'"),
        ("", "act", "syntax", "an action"),
        ("", "act b1b2 a3b4", "illegal-move", "action 2 'a3b4': the turn has already ended"),
        ("", "define [mine]", "syntax", "JSON string"),
        ("", r#"define "[mine]\nbase = 'chess'""#, "bad-variant", "line 2"),
        ("", "new", "syntax", "'game'"),
        ("", "newgame haneto3 please", "syntax", "'please'"),
        ("", "move", "syntax", "an action"),
        ("", "move b1b2 a3", "syntax", "action 2 'a3'"),
        ("", "undo -1", "syntax", "'-1'"),
        ("", "query weather", "syntax", "'weather'"),
        ("", "debug maybe", "syntax", "'maybe'"),
        ("", "position", "syntax", "'startpos'"),
        ("", "position startpos b1b2", "syntax", "'b1b2'"),
        ("", "position fen Mb1,Mc1/Ma2,Ma3/Me7,Mf7/Mg5,Mg6 1 - 0 0 7", "syntax", "'7'"),
        ("", "newgame chess", "unknown-variant", "'chess'"),
        ("", "position variant hexachess fen Pa1/Pz9 1 0,0", "bad-position", "'z9'"),
        ("", "position variant hexachess startpos moves c5d5 c5d5", "illegal-move", "action 2 'c5d5'"),
        ("", "move b1b2 a3b4 b2d4", "illegal-move", "action 3 'b2d4': no such cell"),
        ("", "move a2b2", "illegal-move", "not your piece"),
        ("", "move c3c4", "illegal-move", "not your piece"),
        ("", "move b1c1", "illegal-move", "occupied"),
        ("", "move @b1", "illegal-move", "occupied"),
        ("", "move @c3", "illegal-move", "no captain"),
        ("", "move b1b3", "illegal-move", "not that piece's move"),
        ("", "move pass", "illegal-move", "only when nothing else"),
        ("", "move b1b2 done", "illegal-move", "no relocation is open"),
        ("", "relocate b1 b2", "illegal-move", "no relocation is open"),
        ("", "turn b1b2 a3b4", "illegal-move", "action 2 'a3b4': the turn has already ended"),
        ("", "undo", "nothing-to-undo", "no turn"),
        ("move c1c2 a3b3", "turn b1d3", "illegal-move", "unfinished"),
        ("move c1c2 a3b3 c2c3 b3c4", "move c3e5", "illegal-move", "blocked by the hole"),
        (JUMPED, "move d3e4", "illegal-move", "not jumped"),
        (JUMPED, "move @b1", "illegal-move", "a relocation is open (say done"),
        (JUMPED, "relocate c2 b5 a2 a3", "illegal-move", "the turn has already ended"),
        (JUMPED, "move c2b5 done done", "illegal-move", "action 3 'done'"),
        (JUMPED, "undo 4", "nothing-to-undo", "fewer than 4 turns"),
        (JUMPED, "undo action 99999999999999999999999", "nothing-to-undo", "actions"),
        (hexachess, "move a5d5", "illegal-move", "blocked by the piece on b5"),
        (hexachess, "move c5e5", "illegal-move", "not that piece's move"),
        (hexachess, "move a1a2", "illegal-move", "occupied"),
        (WON, "move e1e2", "game-over", "'e1e2'"),
    ] {
        let lines = replies(format!("{set_up}\nquery game\n{command}\nquery game"));
        let [.., before, error, after] = &lines[..] else { panic!("{lines:?}") };
        assert!(error.starts_with(&format!("error {code} ")) && error.contains(words), "{command}: {error}");
        assert_eq!(before, after, "{command}");
    }
}

#[test]
fn an_offending_word_is_cut_and_escaped() {
    let lines = replies(format!("\u{1b}[31m{}", "x".repeat(100)));
    assert_eq!(
        lines,
        [format!("error unknown-command '\\u{{1b}}[31m{}...' is no command; 'help' lists them", "x".repeat(35))]
    );
}

#[test]
fn a_spare_done_is_ignored_only_within_a_list() {
    let ended = replies(format!("{JUMPED}\nmove c2b5")).remove(0);
    for command in ["move c2b5 done", "turn c2b5,done", "relocate c2 b5 done"] {
        assert_eq!(replies(format!("{JUMPED}\n{command}")), [ended.as_str()]);
    }
    assert!(replies(format!("{JUMPED}\nmove c2b5\nmove done"))[1].starts_with("error illegal-move"));
}

#[test]
fn undo_takes_turns_or_actions_back_as_far_as_the_fen() {
    let last = |commands: &str| field(replies(format!("{JUMPED}\n{commands}")).last().unwrap(), "last").to_owned();
    assert_eq!(last("status"), "b1d3");
    assert_eq!(last("undo"), "a3b3");
    assert_eq!(last("move c2b5\nundo"), "a3b3");
    assert_eq!(last("move c2b5\nundo action"), "b1d3");
    assert_eq!(last("move c2b5\nundo action 3"), "c1c2");
    assert_eq!(last("undo 3"), "-");
    assert_eq!(field(&replies(format!("{WON}\nundo"))[0], "phase"), "move");
}

#[test]
fn a_finished_game_says_who_won_and_why() {
    let queries = ["gameover", "result", "reason", "p1turn", "p2turn", "p6turn", "player", "side"];
    let lines = replies(format!("{WON}\nstatus\nlegal\nquery {}", queries.join("\nquery ")));
    assert!(lines[0].ends_with("phase over result p1win reason pips last a1i9 fen Ri9/Pe1 2 16,0 0 31 legal"));
    let answers = ["true", "p1win", "pips", "false", "true", "false", "2", "2"].map(|word| format!("response {word}"));
    assert_eq!((lines[1].as_str(), &lines[2..]), ("legal", &answers[..]));
}

#[test]
fn the_number_in_p1turn_is_a_sides() {
    let lines = replies("position variant haneto3v3 startpos moves b1b2 a3b4\nquery player\nquery side\nquery p1turn");
    assert_eq!(lines, ["response 3", "response 1", "response true"]);
}

#[test]
fn position_takes_a_saved_game_as_it_came() {
    let open_at_first = "position fen Md3,Me4/Ma3,Md5/Mb2,Mc3,Ce7/Mc2,Me5 1 c2 25 46 moves c2b1";
    for set_up in ["", JUMPED, WON, open_at_first] {
        let saved = replies(format!("{set_up}\nquery game\nstatus"));
        let restored =
            replies(format!("newgame haneto6\n{}\nquery game\nstatus", saved[0].replace("response", "position")));
        assert_eq!(restored[1..], saved);
    }
}

#[test]
fn a_best_move_is_the_rest_of_the_turn_and_is_not_played() {
    let mut engine = Engine::start(&[]);
    for (set_up, limit) in
        [(JUMPED, "depth 3"), ("newgame hexachess3", "nodes 2000"), ("newgame haneto5", "p1time 300")]
    {
        let best = engine.ask(&format!("{set_up}\ngo {limit}"), "bestmove");
        let status = engine.ask(&format!("turn {}\nisready", field(&best, "bestmove")), "");
        assert!(status.starts_with("status") && field(&status, "player") == "2", "{status}");
        engine.until("readyok");
    }
}

#[test]
fn input_is_read_while_a_search_runs() {
    let mut engine = Engine::searching();
    engine.ask("go infinite", "info depth 3");
    engine.ask("isready", "readyok");
    assert_ne!(engine.ask("stop", "bestmove"), "bestmove (none)");
}

#[test]
fn act_plays_any_part_of_the_present_turn() {
    for actions in ["b1d3", "b1d3 c2b5", "b1d3 done", "b1d3 c2b5 done", "b1b2"] {
        assert_eq!(
            replies(format!("move c1c2 a3b3\nact {actions}")),
            replies(format!("move c1c2 a3b3\nmove {actions}"))
        );
    }
    assert!(replies(format!("{JUMPED}\nact c2b5 a2a3"))[0].starts_with("error illegal-move action 2"));
}

#[test]
fn legal_turns_has_a_line_for_each_and_then_their_number() {
    let lines = replies(format!("{JUMPED}\nlegal turns\nlegal"));
    let [turns @ .., count, legal] = &lines[..] else { panic!("{lines:?}") };
    assert!(turns.iter().map(|line| field(line, "turn")).eq(legal.split(' ').skip(1)), "{lines:?}");
    assert_eq!(count, "turns 23");
    assert_eq!(replies(format!("{WON}\nlegal turns")), ["turns 0"]);
}

#[test]
fn a_long_list_of_turns_is_whole_or_says_that_it_was_stopped() {
    let three_jumped = "position fen Ma3,Mb1/Mb3,Ma2/Mc3,Mf7/Md3,Mg5 1 -";
    let lines = replies(format!("{three_jumped}\ngo infinite\nlegal turns\nisready"));
    let listed = lines.iter().filter(|line| line.starts_with("turn ")).count();
    let others: Vec<_> = lines.iter().filter(|line| line.starts_with("turns ") || *line == "readyok").collect();
    assert!(listed > 10_000 && others == [&format!("turns {listed}"), "readyok"], "{listed} {others:?}");

    let five_jumped = "position variant haneto-full fen Ma4,Mb1/Mb4,Ma2/Mc4,Mb5/Md4,Me7/Me4,Mg5/Mf4,Me2 1 -";
    let mut engine = Engine::start(&["--variants", ODD_VARIANTS]);
    engine.ask(&format!("{five_jumped}\nlegal turns\nlegal turns\nisready"), "turn ");
    engine.send("stop");
    let ends: Vec<_> = engine.until("readyok").into_iter().filter(|line| !line.starts_with("turn ")).collect();
    assert_eq!(ends, ["turns stopped", "turns stopped", "readyok"]);
    engine.send("legal turns\nquit");
    let (status, lines, _) = engine.exit();
    assert_eq!((status, lines.last().unwrap().as_str()), (Some(0), "turns stopped"));
}

#[test]
fn status_in_json_has_all_that_the_fen_says() {
    let status = |position: &str| -> Value {
        serde_json::from_str(&output_lines(&["--json"], format!("position {position}\nstatus"))[0]).unwrap()
    };
    let haneto = status("variant haneto3 fen Cc2,Md3,Mb1/Mb5,Mc6/Mg5,Mg6 1 c2 7 9");
    let piece = |team: u8, letter: &str, cell: Option<&str>| json!({ "team": team, "letter": letter, "cell": cell });
    let pieces = haneto["pieces"].as_array().unwrap();
    assert_eq!((pieces.len(), &pieces[1], &pieces[5]), (9, &piece(1, "C", Some("c2")), &piece(2, "C", None)));
    assert_eq!(json!([haneto["jumped"], haneto["pips"], haneto["quiet"]]), json!([["c2"], [], 7]));
    let hexachess = status("variant hexachess fen Ra1/Pe1 2 13,4");
    assert_eq!(hexachess["pieces"], json!([piece(1, "R", Some("a1")), piece(2, "P", Some("e1"))]));
    assert_eq!(json!([hexachess["jumped"], hexachess["pips"]]), json!([[], [13, 4]]));
}

#[test]
fn only_a_variant_as_it_was_built_in_has_an_outlook() {
    let outlook = |commands: &str| {
        let reply = output_lines(&["--json"], format!("{commands}\nquery board")).pop().unwrap();
        serde_json::from_str::<Value>(&reply).unwrap()["value"]["outlook"].take()
    };
    let listed = output_lines(&["variants"], "");
    for (variant, line) in nebuta::rules::Variants::built_in().iter().zip(listed) {
        let expected = variant.outlook().unwrap();
        let object = json!({ "turns": expected.turns, "draws": expected.draws, "words": expected.words });
        assert_eq!(outlook(&format!("newgame {}", variant.name())), object);
        assert!(line.ends_with(&format!(" cells; {}", expected.words)), "{line}");
    }
    assert!(outlook("define \"[haneto]\\nbase = 'haneto'\\nrepetitions = 2\"\nnewgame").is_null());
}

#[test]
fn a_variant_that_is_over_at_its_start_is_defined_only_for_a_record() {
    let printed = replies("query definition").remove(0).replace("response ", "");
    let centre = &printed[printed.find("centre = ").unwrap()..printed.find("centre_to_win").unwrap()];
    let won = printed.replace(centre, r#"centre = [\"b1\"]\n"#);
    let lines = replies(format!("define {won}\nnewgame\ndefine recorded {won}\nnewgame"));
    assert!(lines[0].starts_with("error bad-variant ") && lines[0].contains("over before its first turn"), "{lines:?}");
    assert_eq!([field(&lines[1], "phase"), field(&lines[2], "phase")], ["move", "over"]);
}

#[test]
fn a_defined_variant_is_played_and_given_back() {
    let define = r#"define "[haneto] # corrected\nbase = 'haneto'\nrepetitions = 2""#;
    let lines =
        replies(format!("query definition\n{define}\nquery definition\nnewgame\nquery definition\nquery builtin"));
    let [usual, unchanged, _, corrected, built_in] = &lines[..] else { panic!("{lines:?}") };
    assert!(usual == unchanged && usual == built_in, "{lines:?}");
    assert_eq!(*corrected, usual.replace("repetitions = 3", "repetitions = 2"));

    let own = corrected.replace("response", "define").replace("[haneto]", "[own]");
    let lines = replies(format!("{own}\nnewgame own\nquery builtin\nquery definition"));
    assert_eq!(lines[1..], ["response none".into(), own.replace("define", "response")]);
}
