//! The engine's flags, and its logs.

use nebuta::protocol::Reply;
use serde_json::{Value, json};

use crate::process::{
    Engine, ODD_VARIANTS, WIN_IN_ONE, command, feed, field, outline, output_lines, replies, run, text,
};

fn objects(commands: &str) -> Vec<Value> {
    output_lines(&["--json"], commands).iter().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn keys(object: &Value) -> String {
    object.as_object().unwrap().keys().map(String::as_str).collect::<Vec<_>>().join(" ")
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[test]
fn variant_and_variants_act_as_the_options_do() {
    let arguments = ["--variant", "Haneto-Tiny", "--variants", ODD_VARIANTS];
    let options = format!("setoption name VariantPath value {ODD_VARIANTS}\nsetoption name Variant value haneto-tiny");
    let commands = "status\nnewgame\nquery variants";
    assert_eq!(output_lines(&arguments, commands), replies(format!("{options}\n{commands}")));
    assert!(output_lines(&arguments, "uci").iter().any(|line| line.contains("combo default haneto-tiny ")));
    let perft = output_lines(&[&["perft", "2"], &arguments[..]].concat(), "");
    assert_eq!(perft, output_lines(&arguments, "go perft 2"));
}

#[test]
fn a_file_that_cannot_be_opened_is_named_before_any_reply() {
    for flag in ["--variants", "--log"] {
        let output = run(&[flag, "no/such/file"], "isready");
        assert!(!output.status.success() && output.stdout.is_empty(), "{output:?}");
        assert!(text(&output.stderr).contains("no/such/file"), "{output:?}");
    }
}

#[test]
fn strict_exits_straight_after_the_first_error() {
    for (commands, expected) in [
        ("isready\nfly\nisready", "readyok error"),
        ("go depth\nisready", "error"),
        ("go depth 2\nmove e2e4\nstatus", "bestmove error"),
        ("go infinite\nfly", "error"),
    ] {
        let mut engine = Engine::start(&["--strict"]);
        engine.send(commands);
        let (status, lines, _) = engine.exit();
        assert_eq!((status, outline(&lines).as_str()), (Some(1), expected), "{commands}");
        assert!(lines.last().unwrap().starts_with("error "));
    }
    assert_eq!(outline(&output_lines(&["--strict"], "go quickly depth 1\nstatus")), "bestmove status");
}

#[test]
fn the_type_of_a_json_reply_is_the_first_word_of_its_text() {
    let commands = "uci\nugi\nisready\nstatus\nlegal\neval\nquery board\n\"fly\\\ngo oddly depth 2\ngo depth";
    let words: Vec<_> = replies(commands).iter().map(|line| json!(line.split(' ').next())).collect();
    assert_eq!(objects(commands).iter().map(|object| object["type"].clone()).collect::<Vec<_>>(), words);
}

#[test]
fn json_replies_have_their_keys() {
    let mut shapes: Vec<_> = objects("uci\neval\nfly\ngo oddly depth 1\ngo depth").iter().map(keys).collect();
    shapes.sort();
    shapes.dedup();
    let expected = [
        "type",
        "type author",
        "type code message detail",
        "type cp",
        "type depth score",
        "type depth seldepth multipv score nodes nps hashfull time pv tbhits",
        "type move ponder",
        "type name",
        "type name kind",
        "type name kind default",
        "type name kind default min max",
        "type name kind default var",
        "type string code subject",
    ];
    assert_eq!(shapes, expected);
}

#[test]
fn json_values_are_typed() {
    let commands = "go depth 1\nmove a1i9\nlegal\ngo\nquery gameover\nquery side\nquery result";
    let lines = objects(&format!("{WIN_IN_ONE}\n{commands}"));
    assert_eq!((&lines[0]["score"], &lines[0]["pv"]), (&json!({ "mate": 1 }), &json!(["a1i9"])));
    let expected = [
        json!({ "type": "bestmove", "move": "a1i9", "ponder": null }),
        json!({
            "type": "status", "variant": "hexachess", "player": 2, "side": 2, "phase": "over", "result": "p1win",
            "reason": "pips", "last": "a1i9", "fen": "Ri9/Pe1 2 16,0 0 1", "legal": [],
            "pieces": [{ "team": 1, "letter": "R", "cell": "i9" }, { "team": 2, "letter": "P", "cell": "e1" }],
            "drops": {}, "jumped": [], "pips": [16, 0], "quiet": 0, "can_win": [true, false],
        }),
        json!({ "type": "legal", "legal": [] }),
        json!({ "type": "info", "depth": 0, "score": { "cp": 0 } }),
        json!({ "type": "bestmove", "move": null, "ponder": null }),
        json!({ "type": "response", "value": true }),
        json!({ "type": "response", "value": 2 }),
        json!({ "type": "response", "value": "p1win" }),
    ];
    assert_eq!(lines[1..], expected);
}

#[test]
fn an_illegal_action_has_its_cause_as_a_key() {
    let [occupied, unknown] = &objects("move b1b2 a3a2\nnewgame chess")[..] else { panic!() };
    let expected = json!({
        "type": "error", "code": "illegal-move", "message": "action 2 'a3a2': a2 is occupied",
        "detail": "a2 is occupied", "action": "a3a2", "place": 2, "cause": "occupied", "cell": "a2",
    });
    assert_eq!((occupied, &unknown["detail"]), (&expected, &json!("there is no variant 'chess'")));
}

#[test]
fn a_refusal_has_the_values_that_its_message_names() {
    for (command, values) in [
        ("move a3b3", json!({ "cause": "not-your-piece", "cell": "a3", "player": 2 })),
        ("move b1b3", json!({ "cause": "not-its-move", "piece": "M" })),
        ("newgame chess", json!({ "cause": "no-such-variant", "word": "chess" })),
        ("setoption name Variant value chess", json!({ "cause": "no-such-variant", "word": "chess" })),
        ("position fen Mb1/Ma2 1 -", json!({ "cause": "team-count", "limit": 4 })),
        ("position fen Mb1,Mc1/Ma2/Me7,Mf7/Mg5,Mg6 1 -", json!({ "cause": "missing-member", "team": 2 })),
        (
            "position fen Mb1,Mc1,Mc2/Ma2,Ma3/Me7,Mf7/Mg5,Mg6 1 -",
            json!({ "cause": "too-many-pieces", "piece": "M", "team": 1, "limit": 2 }),
        ),
        ("position variant hexachess3 fen Ra1/-/Rk11 2 0,0,0", json!({ "cause": "mover-has-no-piece", "player": 2 })),
    ] {
        let mut error = objects(command).remove(0);
        let common = ["type", "code", "message", "detail", "action", "place"];
        error.as_object_mut().unwrap().retain(|key, _| !common.contains(&key.as_str()));
        assert_eq!(error, values, "{command}");
    }
}

/// The code and the subject of each notice, which the text and JSON must agree on.
fn notices(commands: &str) -> Vec<String> {
    let read = |line: &String| match Reply::parse(line) {
        Ok(Some(Reply::Notice(notice))) => Some(format!("{} {}", notice.code, notice.subject)),
        _ => None,
    };
    let in_text: Vec<_> = replies(commands).iter().filter_map(read).collect();
    let pair = |object: &Value| Some(format!("{} {}", object["code"].as_str()?, object["subject"].as_str()?));
    assert_eq!(objects(commands).iter().filter_map(pair).collect::<Vec<_>>(), in_text);
    in_text
}

#[test]
fn a_notice_has_a_code_and_a_subject() {
    assert_eq!(
        notices("go oddly searchmoves b1b5 rubbish depth 1"),
        ["unknown-word oddly", "dropped-move rubbish", "dropped-move b1b5"]
    );
    assert_eq!(
        notices("setoption name EvalFile value src/eval/weights/haneto3.net\ngo depth 1"),
        ["unused-file EvalFile"]
    );
    assert_eq!(Reply::parse("info string EvalFile is not used: anyone may say this"), Ok(None));
}

#[test]
fn a_clock_that_is_not_the_movers_sides_gets_a_notice() {
    let third_player = "position variant haneto3v3 startpos moves b1b2 a2b3\ngo p1time 60000 p2time 60000";
    assert_eq!(
        notices(&format!("{third_player} p3time 200 p6inc 5 depth 1")),
        ["no-such-side p3time", "no-such-side p6inc"]
    );
    assert_eq!(notices(&format!("{third_player} p1inc 5 p2inc 5 depth 1")), [""; 0]);
    assert_eq!(notices("go btime 500\nstop\ngo winc 500\nstop"), ["no-clock p1time"; 2]);
    assert_eq!(notices("go btime 500 depth 1\ngo\nstop"), [""; 0]);
}

#[test]
fn a_variant_that_nobody_can_win_gets_a_warning_however_it_is_loaded() {
    const TOML: &str = "[hopeless]\nbase = 'haneto3'\ncentre_to_win = 4\n[fine]\nbase = 'haneto3'";
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my.toml").display().to_string();
    std::fs::write(&file, TOML).unwrap();
    for load in [format!("define {}", json!(TOML)), format!("setoption name VariantPath value {file}")] {
        assert_eq!(notices(&format!("{load}\n{load}\nnewgame hopeless")), ["unwinnable hopeless"]);
    }
    for arguments in [&["--variants", &file][..], &["--variants", &file, "perft", "1"]] {
        let output = run(arguments, "");
        let warnings: Vec<_> = text(&output.stderr).lines().filter(|line| line.contains("never be won")).collect();
        assert!(output.status.success() && !text(&output.stdout).contains("won"), "{output:?}");
        assert!(
            matches!(warnings[..], [only] if only.contains(": hopeless ") && only.contains("4 centre")),
            "{output:?}"
        );
    }
}

#[test]
fn perft_from_a_shell_has_the_json_of_go_perft() {
    let expected = r#"{"type":"perft","counts":{"b1b2":16,"b1c2":16,"c1c2":16,"c1d2":16},"nodes":64}"#;
    assert_eq!(output_lines(&["perft", "3", "--variant", "haneto3", "--json"], ""), [expected]);
    assert_eq!(output_lines(&["--variant", "haneto3", "--json"], "go perft 3"), [expected]);
}

#[test]
fn a_teams_shade_follows_its_name_or_else_its_place() {
    for (variant, shades) in [
        ("haneto", json!(["bright", "shadow", "shadow", "bright"])),
        ("haneto-rows", json!(["bright", "bright", "shadow", "shadow"])),
        ("hexachess", json!([null, null])),
    ] {
        let board =
            objects(&format!("setoption name VariantPath value {ODD_VARIANTS}\nnewgame {variant}\nquery board"));
        assert_eq!(
            list(&board[1]["value"]["teams"]).iter().map(|team| team["shade"].clone()).collect::<Value>(),
            shades
        );
    }
}

#[test]
fn d_help_and_perft_are_one_object_each() {
    let [diagram, help, perft, stopped] = &objects("d\nhelp\ngo perft 1\ngo perft 20\nstop")[..] else { panic!() };
    let mut lines = replies("d");
    let fen = lines.pop();
    assert_eq!(diagram, &json!({ "type": "d", "lines": lines, "fen": fen }));
    assert_eq!((&help["type"], list(&help["commands"]).len()), (&json!("help"), replies("help").len()));
    assert_eq!((keys(perft).as_str(), &perft["type"]), ("type counts nodes", &json!("perft")));
    assert_eq!(stopped, &json!({ "type": "perft", "counts": {}, "nodes": null }));
    let perft = objects("go perft 1").remove(0);
    assert_eq!((&perft["counts"]["b1b2"], &perft["nodes"]), (&json!(1), &json!(8)));
}

#[test]
fn query_board_is_enough_to_draw_every_variant() {
    let load = format!("setoption name VariantPath value {ODD_VARIANTS}");
    for variant in list(&objects(&format!("{load}\nquery variants"))[0]["value"]) {
        let commands = format!("{load}\nnewgame {}\nquery board\neval", variant.as_str().unwrap());
        let lines = replies(&commands);
        let board: Value = serde_json::from_str(lines[1].strip_prefix("response ").unwrap()).unwrap();
        assert_eq!(board, objects(&commands)[1]["value"]);
        assert_eq!(
            keys(&board),
            "variant game players sides cells bridged centre pieces teams win quiet_limit repetitions outlook"
        );
        assert_eq!(board["sides"], lines[2].split(' ').count() - 1, "eval has a score for each side");

        let cells = list(&board["cells"]);
        for (index, cell) in cells.iter().enumerate() {
            assert_eq!(cell["index"], index);
            for other in cells {
                let apart = |axis| cell[axis].as_f64().unwrap() - other[axis].as_f64().unwrap();
                let touches = (apart("x").hypot(apart("y")) - 1.0).abs() < 0.01;
                assert_eq!(list(&cell["neighbours"]).contains(&other["name"]), touches, "{cell} {other}");
            }
        }
        assert!(list(&board["centre"]).iter().all(|name| cells.iter().any(|cell| cell["name"] == *name)));
        assert!(list(&board["pieces"]).iter().all(|piece| keys(piece) == "letter name pips leaps slides range moves"));
        let in_fen: Vec<_> = field(&lines[0], "fen").split('/').collect();
        assert_eq!(in_fen.len(), list(&board["teams"]).len());
        for (team, in_fen) in list(&board["teams"]).iter().zip(in_fen) {
            assert_eq!(keys(team), "name colour pieces start drop player side shade");
            for (letter, cell) in list(&team["pieces"]).iter().zip(list(&team["start"])) {
                assert!(in_fen.contains(&[letter, cell].map(|word| word.as_str().unwrap()).concat()), "{team}");
            }
        }
    }
}

#[test]
fn the_log_file_gains_both_directions_with_time_stamps() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("engine.log");
    for (command, reply) in [("IsReady", "readyok"), ("query side # why", "response 1")] {
        assert_eq!(output_lines(&["--log", file.to_str().unwrap()], command), [reply]);
    }
    let log = std::fs::read_to_string(file).unwrap();
    let (stamps, lines): (Vec<_>, Vec<_>) = log.lines().map(|line| line.split_once(' ').unwrap()).unzip();
    assert_eq!(lines, ["> IsReady", "< readyok", "> query side # why", "< response 1"]);
    assert!(stamps.iter().all(|stamp| humantime::parse_rfc3339(stamp).is_ok()), "{log}");
}

#[test]
fn debug_switches_a_log_on_standard_error() {
    let output = run(&[], "query side\ndebug on\nquery player\ndebug off\nquery gameover");
    assert_eq!(text(&output.stdout), "response 1\nresponse 1\nresponse false\n");
    let logged = ["side", "player", "gameover"].map(|word| text(&output.stderr).contains(&format!("query {word}")));
    assert_eq!(logged, [false, true, false]);
}

#[test]
fn rust_log_sets_the_level() {
    for (level, is_logged) in [("debug", true), ("nebuta=debug", true), ("warn", false), ("off", false)] {
        let output = feed(command(&[]).env("RUST_LOG", level), "isready");
        assert_eq!(
            (text(&output.stdout), text(&output.stderr).contains("isready")),
            ("readyok\n", is_logged),
            "{level}"
        );
    }
}
