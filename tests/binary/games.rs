//! The commands that read and write whole games, suites and drafts.

use serde_json::{Value, json};

use crate::process::{output_lines, replies};

const STUDY: &str = r#"[Event "Club \"night\""]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "Ada"]
[Black "?"]
[Result "1-0"]
[Variant "haneto"]

{Hi} 1. c1c2 $1 {[%clk 0:01:00] prep} ({or} 1. b1b2 a3b3) 1... a3b3 2. b1d3 1-0

"#;

fn objects(commands: impl AsRef<[u8]>) -> Vec<Value> {
    output_lines(&["--json"], commands).iter().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn ask(command: &str, text: &str) -> Vec<Value> {
    objects(format!("{command} {}", json!(text)))
}

fn written(game: &Value) -> String {
    let reply = objects(format!("writegame {game}")).remove(0);
    reply["text"].as_str().unwrap_or_else(|| panic!("{reply}")).into()
}

fn game_of(text: &str) -> Value {
    ask("read", text).pop().unwrap()["game"].take()
}

fn stored(file: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/data/stored/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn a_pgn_comes_as_its_whole_tree_and_is_written_back_the_same() {
    let game = game_of(STUDY);
    let variation = json!([{ "turn": "b1b2", "comment_before": "or" }, { "turn": "a3b3" }]);
    let first = json!({
        "turn": "c1c2", "nags": [1], "comment": "prep", "commands": [["clk", "0:01:00"]], "variations": [variation]
    });
    let expected = json!({
        "variant": "haneto", "definition": null, "fen": "Mb1,Mc1/Ma2,Ma3/Me7,Mf7/Mg5,Mg6 1 - 0 0",
        "names": ["Ada", null], "tags": { "Event": "Club \"night\"" }, "comment": "Hi",
        "turns": [first, { "turn": "a3b3" }, { "turn": "b1d3" }],
        "result": "1-0", "ending": { "result": "p1win", "reason": "resignation", "forfeits": [] },
    });
    assert_eq!(game, expected);
    assert_eq!(written(&game), STUDY);
}

#[test]
fn pgn_needs_no_tags_and_its_last_line_is_no_game_of_its_own() {
    for text in [
        "1. c1c2! {my prep} a3b3 b1b2",
        "c1c2 {in this position, a/b} a3b3 b1b2",
        "c1c2 a3b3 b1b2 1/2-1/2",
        "[White \"Ada\"]\n1. c1c2 a3b3 ; prep\n2. b1b2",
        "1. c1c2 a3b3 ; prep\n2. b1b2",
        "1. c1c2 ; best\na3b3 ; prep\nb1b2 ; at last",
        "1. c1c2 a3b3 b1b2 *\n\n1. b1b2 *",
    ] {
        assert_eq!(ask("read", text)[0]["turns"], json!(["c1c2", "a3b3", "b1b2"]), "{text}");
    }
    let lines = replies("newgame hexachess\nread 1. b4c3! {my prep} h6g7\nread 1. b4c3! b4c3");
    assert!(lines[1].starts_with("reading variants hexachess ") && lines[1].ends_with(" moves b4c3 h6g7"));
    assert!(lines[2].starts_with("error bad-game game 1, line 1: 'b4c3'"), "{}", lines[2]);
}

#[test]
fn a_game_keeps_its_own_rules_and_leaves_those_of_the_session_alone() {
    let define = json!("[hexachess]\nbase = 'hexachess'\npips_to_win = 3");
    let game = objects(format!("define {define}\nread variant hexachess fen Ra1/Pe1,Ri9 1 0,0 moves a1i9")).remove(0);
    let pgn = written(&game["game"]);
    let lines = objects(format!("read {}\nnewgame hexachess\nquery board", json!(pgn)));
    assert_eq!((&lines[0]["code"], &lines[0]["subject"]), (&json!("other-rules"), &json!("hexachess")));
    assert_eq!(lines[1]["game"], game["game"]);
    assert_eq!(lines[1]["game"]["ending"]["reason"], "pips");
    assert_ne!(lines[3]["value"]["win"]["pips_to_win"], 3);
}

#[test]
fn every_stored_record_is_read_and_its_ending_survives_pgn() {
    for folder in ["0.2.0", "6b56cec", "e85cfe6"] {
        let text = stored(&format!("{folder}/records.jsonl"));
        let records: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let entries = ask("readgames", &text);
        assert_eq!(entries.last(), Some(&json!({ "type": "entries", "count": records.len() })));
        let spread: String = records.iter().map(|record| format!("{record:#}\r\n")).collect();
        assert_eq!(ask("readgames", &spread), entries);
        for (record, entry) in records.iter().zip(&entries) {
            let mut game = entry["game"].clone();
            assert_eq!((&game["names"], &game["ending"]["reason"]), (&record["sides"], &record["reason"]), "{entry}");
            assert_eq!(game["tags"]["Round"], record["game"].to_string());
            let pgn = written(&game);
            game["ending"]["forfeits"].as_array_mut().unwrap().iter_mut().for_each(|one| one["detail"] = "".into());
            assert_eq!(game_of(&pgn), game);
            game["result"] = Value::Null;
            assert_eq!(written(&game), pgn);
        }
    }
}

#[test]
fn a_bad_game_is_named_and_the_others_are_read() {
    let record = stored("0.2.0/records.jsonl").lines().next().unwrap().to_owned();
    for (text, cause) in [
        (format!("{STUDY}[White \"x\"]\n1. c1c3 *\n{STUDY}"), "game 2, line 13: 'c1c3'"),
        (format!("{STUDY}[Forfeits \"9\"]\n1. c1c2 1-0\n{STUDY}"), "game 2, line 12: the tag Forfeits"),
        (format!("{record}\n# a note\n{}\n{record}", &record[..50]), "line 3: it is no whole record"),
        (format!("{record}\n{{\"format\": 3}}\n{record}"), "line 2: its format is 3"),
    ] {
        let entries = ask("readgames", &text);
        assert!(entries[1]["error"].as_str().unwrap().starts_with(cause), "{}", entries[1]);
        assert!(entries[0]["game"].is_object() && entries[0]["game"] == entries[2]["game"]);
        assert_eq!((&entries[2]["number"], &entries[3]["count"]), (&json!(3), &json!(3)));
    }
    assert_eq!(ask("readgames", "my notes.")[0]["code"], "no-game");
    assert_eq!(ask("readgames", "Ra1/Pe1,Rz9 1 13,0 # why?")[0]["code"], "bad-position");
    assert_eq!(ask("readgames", "Ra1/Pe1,Ri9 1 13,0")[0]["variants"], json!(["hexachess"]));
}

#[test]
fn an_ending_alone_gives_the_result_and_its_tags() {
    let crash = json!([{ "side": 2, "reason": "crash", "turn": null, "detail": "" }]);
    for (variant, result, reason, forfeits, points) in [
        ("haneto", "p2win", "resignation", json!([]), "0-1"),
        ("haneto", "p2win", "time", json!([]), "0-1"),
        ("haneto3", "draw", "agreement", json!([]), "1/3-1/3-1/3"),
        ("haneto", "draw", "max-turns", json!([]), "1/2-1/2"),
        ("haneto3", "p3win", "adjudication", json!([]), "0-0-1"),
        ("haneto", "p1win", "crash", crash.clone(), "1-0"),
        ("haneto3", "none", "crash", crash, "1/2-0-1/2"),
    ] {
        let ending = json!({ "result": result, "reason": reason, "forfeits": forfeits });
        let game = game_of(&written(&json!({ "variant": variant, "ending": ending })));
        assert_eq!((&game["result"], &game["ending"]), (&json!(points), &ending));
    }
}

#[test]
fn what_is_no_game_is_not_written() {
    let deep = (0..33).fold(json!({ "turn": "c1c2" }), |inner, _| json!({ "turn": "c1c2", "variations": [[inner]] }));
    for (key, value, code, words) in [
        ("variant", json!("chess"), "unknown-variant", "'chess'"),
        ("definition", json!("[haneto]\nbase = 'chess'"), "bad-variant", "'chess'"),
        ("fen", json!("a/b 1 -"), "bad-position", ""),
        ("turns", json!([{ "turn": "c1c2", "variations": [[{ "turn": "c1c3" }]] }]), "bad-game", "'c1c3'"),
        ("turns", json!([deep]), "bad-game", "32 deep"),
        ("turns", json!("x\n".repeat(9999)), "bad-game", "JSON"),
        ("names", json!(["a", "b", "c"]), "bad-game", "2 sides"),
        ("tags", json!({ "a b": "c" }), "bad-game", "'a b'"),
        ("tags", json!({ "Round": 1 }), "bad-game", "no string"),
        ("result", json!("0-0-1"), "bad-game", "2 sides"),
        ("ending", json!({ "result": "p3win", "reason": "time" }), "bad-game", "'p3win'"),
        ("ending", json!({ "result": "p1win", "reason": "centre" }), "bad-game", "'centre'"),
    ] {
        let mut game = json!({ "variant": "haneto" });
        game[key] = value;
        let error = replies(format!("writegame {game}")).remove(0);
        assert!(error.starts_with(&format!("error {code} ")) && error.contains(words) && error.len() < 600, "{error}");
    }
}

#[test]
fn a_file_longer_than_a_line_comes_in_parts() {
    let text = STUDY.replace("Hi", &"Hi ".repeat(1000)).repeat(400);
    let part = |bytes| format!("part {}\n", json!(str::from_utf8(bytes).unwrap()));
    let parts: String = text.as_bytes().chunks(100_001).map(part).collect();
    let lines = replies(format!("{parts}readgames\nread b1b2"));
    assert!(text.len() > 1 << 20 && lines[..400].iter().all(|line| line.contains("\"prep\"")));
    assert_eq!(lines[400], "entries 400");
    assert!(lines[401].ends_with(" moves b1b2"));
}

#[test]
fn a_text_with_a_refused_part_is_not_read() {
    let half = format!("part \"{}\"\n", " ".repeat(1 << 19));
    for (refused, code) in
        [("part b1b2\n".into(), "syntax"), (half.replace("  ", "     "), "limit"), (half.repeat(128), "limit")]
    {
        let lines = replies(format!("part \"c1c2 \"\n{refused}part \"a3b3\"\nread\nread b1b2"));
        assert!(lines[0].starts_with(&format!("error {code} ")) && lines[1].starts_with("error no-game "), "{lines:?}");
        assert!(lines[2].ends_with(" moves b1b2"));
    }
}

#[test]
fn a_suite_gives_each_line_with_its_operations() {
    let entries =
        ask("readsuite", "# notes\r\nRa1/Pe1,Ri9 1 13,0 BM a1i9; id \"a; b\"; bm a1a2\r\n\r\nc1c3 ; id x\r\nc1c2");
    assert_eq!(entries[0]["operations"], json!({ "bm": "a1i9 a1a2", "id": "a; b" }));
    assert_eq!(entries[0]["game"]["fen"], "Ra1/Pe1,Ri9 1 13,0 0 0");
    assert!(entries[1]["error"].as_str().unwrap().starts_with("line 4: action 1 'c1c3'"));
    assert_eq!((&entries[2]["game"]["turns"], &entries[3]["count"]), (&json!([{ "turn": "c1c2" }]), &json!(3)));
}

#[test]
fn a_draft_has_what_a_board_can_show() {
    let piece = |team, letter, cell: Option<&str>| json!({ "team": team, "letter": letter, "cell": cell });
    let draft = &ask("readdraft", "Mb1,Cc1,Md4,Rc2,?/Mb1,Ma2 9 x")[0];
    let placed = [piece(1, "M", Some("b1")), piece(1, "C", Some("c1")), piece(2, "M", Some("a2"))];
    assert_eq!(draft["pieces"], json!([placed, [2, 3, 4].map(|team| piece(team, "C", None))].concat()));
    assert_eq!((&draft["player"], &draft["pips"]), (&json!(1), &json!([])));

    let lines = objects("position variant hexachess3 fen Pa1/Rk11/Pk6 2 1,2,3\nstatus\nreaddraft Pa1/Rk11/Pk6 2 1,2,3");
    assert!(["pieces", "player", "pips"].iter().all(|key| lines[0][key] == lines[1][key]), "{lines:?}");
}

#[test]
fn a_status_says_whose_captain_each_drop_brings() {
    let lines = objects("move c1c2 a3b3 e7e6 a2b2\nmove @e7\nnewgame hexachess");
    assert_eq!(lines[0]["drops"], json!({ "c1": 1, "e7": 3 }));
    assert!(lines[1]["pieces"].as_array().unwrap().contains(&json!({ "team": 3, "letter": "C", "cell": "e7" })));
    assert_eq!(lines[2]["drops"], json!({}));
}
