//! `nebuta analyse`

use serde_json::{Value, json};

use crate::process::{Engine, NEBUTA, ODD_VARIANTS, run, text};

const LAST_ROOK: &str = "variant hexachess fen Ra1/Pe1,Ri9 1 13,0";
/// Only the two relocations together win.
const DOUBLE: &str = "Mb3,Mg5/Cd2,Mc3,Me4/Me6,Mf6/Md3,Md5,Cg6 2 -";

/// The status, the answers and standard error.
fn analyse(flags: &[&str], input: impl AsRef<[u8]>) -> (i32, Vec<Value>, String) {
    let output = run(&[&["analyse", "--json"], flags].concat(), input);
    let answers = text(&output.stdout).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    (output.status.code().unwrap(), answers, text(&output.stderr).into())
}

fn column(answers: &[Value], key: &str) -> Value {
    answers.iter().map(|answer| answer[key].clone()).collect()
}

#[test]
fn an_answer_has_its_keys() {
    let (status, mut answers, _) =
        analyse(&[], format!("# first\n\n{LAST_ROOK} ; bm a1i9 ; id \"last; #1 rook\"; # why"));
    assert!(answers[0].as_object_mut().unwrap().shift_remove("nodes").unwrap().is_u64());
    let expected = json!({
        "line": 3, "id": "last; #1 rook", "variant": "hexachess", "fen": "Ra1/Pe1,Ri9 1 13,0 0 0", "bestmove": "a1i9",
        "score": { "mate": 1 }, "chances": [1000, 0], "depth": 1, "pv": ["a1i9"], "passed": true,
    });
    assert_eq!((status, answers), (0, vec![expected]));

    let (_, answers, _) = analyse(&["--multipv", "3", "--depth", "2"], "startpos");
    let lines = answers[0]["lines"].as_array().unwrap();
    assert!(lines.len() == 3 && lines[0]["pv"] == answers[0]["pv"] && answers[0].get("passed").is_none());
}

#[test]
fn expectations_are_compared_by_the_position_reached() {
    let suite = [
        format!("{DOUBLE} ; bm g6d6,e6c4,f6e5"),
        format!("{DOUBLE} ; BM g6f5 g6d6,f6c4,e6e5 ; am g6d6,done ; c0 \"either order\""),
        format!("{DOUBLE} ; am g6d6,f6e5,e6c4"),
        format!("{LAST_ROOK} ; bm a1a2 a1b1"),
        format!("{LAST_ROOK} ; am a1a2"),
    ];
    let (status, answers, errors) = analyse(&["--depth", "1"], suite.join("\n"));
    assert_eq!((status, column(&answers, "passed")), (1, json!([true, true, false, false, true])));
    assert!(errors.contains("line 4: the engine chose a1i9, against bm a1a2 a1b1"), "{errors}");
}

#[test]
fn a_bad_line_is_named_and_the_others_are_done() {
    for (line, cause) in [
        ("Mb1/Ma2 1 -", "wrong number of teams"),
        ("variant chess startpos", "no variant 'chess'"),
        ("c1c2 c2c3", "action 2 'c2c3'"),
        (&format!("{LAST_ROOK} moves a1i9 ; bm e1e2"), "bm: action 1 'e1e2'"),
        ("c1c2 a3b3 ; bm b1d3", "bm: action 1 'b1d3': the turn is unfinished"),
        ("startpos ; am", "am: it needs a turn"),
        ("c1c2 ; a3b3", "'a3b3' is no operation"),
        ("c1c2 a3b3 b1d3 dne ; id x", "action 4 'dne'"),
        ("startpos move c1c2 ; id x", "'move'"),
        ("startpos ; id \"open", "not closed"),
        ("startpos ; id \"first\" bm c1c2", "'bm c1c2' needs a ';'"),
        ("startpos ; D1", "'D1' takes one whole number"),
        ("startpos ; D1 8 9", "'D1' takes one whole number, not '8 9'"),
        ("startpos ; D1 8 D2 64", "'D2 64' needs a ';'"),
        ("startpos ; D21 5", "perft goes to depth 20"),
        ("; bm c1c2", "no position"),
        ("1.", "no position"),
        (&"x".repeat(2 << 20), "over 1 MiB"),
    ] {
        let (status, answers, errors) = analyse(&["--nodes", "50"], format!("{LAST_ROOK} ; am a1i9\n{line}\nc1c2"));
        assert_eq!((status, column(&answers, "line")), (2, json!([1, 2, 3])), "{cause}");
        assert!(answers[1]["error"].as_str().unwrap().contains(cause), "{answers:?}");
        assert!(errors.lines().any(|error| error.contains("line 2: ") && error.contains(cause)), "{errors}");
    }
}

#[test]
fn standard_epd_a_bad_line_and_a_finished_game_each_get_their_object() {
    let suite = [
        format!("{LAST_ROOK} acd 3; bm a1i9; dm 1; Mine x; id \"standard\";"),
        "Mb1/Ma2 1 - bm b1b2; id \"bad\";".into(),
        format!("{LAST_ROOK} moves a1i9 ; id over"),
    ];
    let (status, answers, _) = analyse(&[], suite.join("\n"));
    assert_eq!((status, column(&answers, "id")), (2, json!(["standard", "bad", "over"])));
    assert_eq!(column(&answers, "passed"), json!([true, null, null]));
    assert!(answers[1]["error"].as_str().unwrap().contains("number of teams"));
    assert_eq!(
        ["bestmove", "result", "reason"].map(|key| &answers[2][key]),
        [&json!(null), &json!("p1win"), &json!("pips")]
    );

    let over = run(&["analyse"], &suite[2]);
    assert_eq!(text(&over.stdout), "line 1 id \"over\" bestmove (none) result p1win reason pips\n");
    assert!(over.status.success());
}

#[test]
fn a_file_with_no_position_gets_a_warning() {
    assert_eq!(analyse(&[], "# nothing"), (0, vec![], "nebuta: standard input has no position\n".into()));
}

#[test]
fn a_file_as_people_save_it_gives_the_same_answers() {
    let answers = |input: Vec<u8>| analyse(&["--depth", "1"], input);
    let clean = answers(format!("{LAST_ROOK} ; bm a1i9 ; id \"a rook\"\nc1c2\n").into());
    let from_a_spreadsheet = format!("\u{feff}\"{LAST_ROOK};bm a1xi9;id \"\"a rook\"\";\"\r\n\t\"C1-C2\" ");
    assert_eq!(answers(from_a_spreadsheet.encode_utf16().flat_map(u16::to_le_bytes).collect()), clean);
}

#[test]
fn answers_are_the_same_in_any_order_and_at_any_concurrency() {
    let mut lines = vec!["c1c2", "c1c2 a3b3", "c1c2 a3b3 b1d3", "variant haneto-rows startpos", "b1b2", "b1c2"];
    lines
        .extend(["startpos", "moves c6e7", "moves c6e7 g4e4"].map(|rest| &*format!("variant hexachess {rest}").leak()));
    lines.extend(["variant haneto3 startpos", "variant haneto3 b1b2"]);
    for limit in [["--nodes", "3000"], ["--depth", "3"]] {
        let answers = |lines: Vec<&str>, concurrency| {
            let flags = [&limit[..], &["--variants", ODD_VARIANTS, "--concurrency", concurrency]].concat();
            let (status, mut answers, _) = analyse(&flags, lines.join("\n"));
            assert_eq!((status, column(&answers, "line")), (0, (1..=lines.len()).collect()));
            answers.iter_mut().for_each(|answer| drop(answer["line"].take()));
            answers
        };
        let backwards = answers(lines.iter().rev().copied().collect(), "3");
        assert!(answers(lines.clone(), "1").iter().eq(backwards.iter().rev()));
    }
}

#[test]
fn an_answer_comes_before_the_input_ends() {
    let mut analysis = Engine::start(&["analyse", "--depth", "1", "--concurrency", "2"]);
    assert!(analysis.ask(LAST_ROOK, "line 1").starts_with("line 1 bestmove a1i9 score mate 1 chances 1000 0 depth 1"));
    assert_eq!(analysis.finish(), [""; 0]);
}

#[test]
fn junit_has_a_case_for_each_line_and_spares_the_input() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("results.xml").display().to_string();
    let suite = format!("{LAST_ROOK} ; bm a1i9 ; id \"<one> & only\"\n{LAST_ROOK} ; am a1i9\nnonsense");
    assert_eq!(analyse(&["--junit", &file], suite).0, 2);
    let xml = std::fs::read_to_string(&file).unwrap();
    for part in [r#"tests="3" failures="1" errors="1""#, r#"name="&lt;one&gt; &amp; only""#, r#"name="line 3""#] {
        assert!(xml.contains(part), "{xml}");
    }
    assert!(analyse(&["--junit", &file, &file], "").2.contains("is an input of this command"));
    assert_eq!(std::fs::read_to_string(&file).unwrap(), xml);
}

#[test]
fn perft_counts_are_checked_up_to_the_first_that_is_wrong() {
    let suite = [
        "Mb1,Mc1/Ma2,Ma3/Me7,Mf7/Mg5,Mg6 1 - ;D1 9".into(),
        "variant haneto3 startpos D3 64; d1 4; D0 1".into(),
        "variant haneto3 startpos ;D1 4 ;D2 17 ;D20 1".into(),
        format!("{LAST_ROOK} ; bm a1i9 ; D1 1"),
        format!("{LAST_ROOK} ; am a1i9 ; D0 1"),
        format!("{LAST_ROOK} moves a1i9 ; D1 0"),
    ];
    let (status, answers, errors) = analyse(&["--depth", "1"], suite.join("\n"));
    assert_eq!((status, column(&answers, "passed")), (1, json!([false, true, false, false, false, true])));
    let counts = json!([{ "D1": 8 }, { "D0": 1, "D1": 4, "D3": 64 }, { "D1": 4, "D2": 16 }]);
    assert_eq!(column(&answers[..3], "perft"), counts);
    assert_eq!(column(&answers, "bestmove"), json!([null, null, null, "a1i9", "a1i9", null]));
    assert!(errors.contains("line 1: perft 1 counts 8, against D1 9") && !errors.contains("skipped"), "{errors}");
    assert_eq!(text(&run(&["analyse"], &suite[1]).stdout), "line 1 passed D0 1 D1 4 D3 64\n");
    let engine = ["--depth", "1", "--engine", &format!("cmd={NEBUTA}"), "option.ShowChances=true"];
    assert_eq!(analyse(&engine, suite.join("\n")), (status, answers, errors));
}

#[test]
#[cfg(unix)]
fn another_engine_does_its_own_perft() {
    for (answer, cause) in [("Nodes searched: 7", "counts 7, against D1 8"), ("bestmove b1b2", "with a bestmove")] {
        let engine = format!(
            "arg=while read -r line; do case $line in uci) echo uciok;; isready) echo readyok;; \
            go*) echo {answer};; quit) exit;; esac; done"
        );
        let (status, _, errors) = analyse(&["--engine", "cmd=sh", "arg=-c", &engine], "startpos ; D1 8");
        assert!(status == 1 && errors.contains(cause), "{errors}");
    }
}

#[test]
fn a_line_that_expects_nothing_is_skipped_and_each_unknown_operation_is_named_once() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("results.xml").display().to_string();
    let suite = ["; mb a1b2", "; MB a1b2; dm 1", "; bm a1i9; acd 3; c0 \"x\"; Mine 1"];
    let (status, _, errors) = analyse(&["--junit", &file], suite.map(|rest| format!("{LAST_ROOK} {rest}\n")).concat());
    let named: Vec<_> = errors.lines().filter_map(|line| line.split('\'').nth(1)).collect();
    assert_eq!((status, named), (0, vec!["mb", "dm", "Mine"]), "{errors}");
    let xml = std::fs::read_to_string(&file).unwrap();
    assert!(xml.contains(r#"tests="3" failures="0" errors="0" skipped="2""#), "{xml}");
}

#[test]
fn another_engine_gets_the_same_suite() {
    let suite = format!("c1c2 a3b3 b1d3\n{LAST_ROOK} ; bm a1i9\nvariant haneto-rows startpos");
    let flags = ["--variants", ODD_VARIANTS, "--nodes", "2000", "--multipv", "2", "--concurrency", "2"];
    let engine = ["--engine", &format!("cmd={NEBUTA}"), "option.ShowChances=true"];
    assert_eq!(analyse(&[&flags[..], &engine].concat(), &suite), analyse(&flags, &suite));

    for (words, cause) in [("cmd=no/such/engine", "cannot be started"), ("nodes=5", "--nodes")] {
        let (status, _, errors) = analyse(&["--engine", words], "startpos");
        assert!(status == 2 && errors.contains(cause), "{errors}");
    }
}

#[test]
#[cfg(unix)]
fn an_engines_crash_costs_only_its_line() {
    const ENGINE: &str = "arg=while read -r line; do case $line in uci) echo uciok;; isready) echo readyok;; \
        *b1b2) exit 3;; go*) echo bestmove a3b3;; quit) exit;; esac; done";
    let (status, answers, errors) =
        analyse(&["--engine", "cmd=sh", "arg=-c", ENGINE], "b1b2\nstartpos ; am b1b2\nc1c2 ; bm a3b3");
    assert_eq!((status, column(&answers, "bestmove")), (1, json!([null, null, "a3b3"])));
    assert_eq!(column(&answers, "passed"), json!([null, false, true]));
    assert!(errors.contains("line 1: the engine failed: crash") && errors.contains("a3b3 is not legal"), "{errors}");
}

#[test]
fn nebuta_passes_both_suites() {
    for suite in ["suites/haneto.epd", "suites/hexachess.epd"] {
        let (status, answers, errors) = analyse(&[suite, "--nodes", "100000", "--concurrency", "2"], "");
        assert_eq!((status, answers.len()), (0, 100), "{errors}");
    }
}

/// The table that it was made from is too large for a test.
#[test]
fn what_the_search_proves_in_the_exact_suite_agrees_with_the_solver() {
    let (_, answers, errors) = analyse(&["suites/haneto-exact.epd", "--nodes", "50000"], "");
    assert!(answers.len() == 65 && errors.contains("bad lines 0"), "{errors}");
    for answer in answers {
        let length: u64 = answer["id"].as_str().unwrap().rsplit(' ').next().unwrap().parse().unwrap();
        let mate = answer["score"]["mate"].as_u64();
        assert!(answer["passed"] == true || length > 5 && mate.is_none(), "{answer}");
        assert!(mate.is_none_or(|mate| 2 * mate > length), "{answer}");
    }
}
