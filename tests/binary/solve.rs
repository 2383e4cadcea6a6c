//! `nebuta solve`, and its tables in the protocol.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Output, Stdio};

use crate::process::{Engine, NO_TABLE, command, last_info, number, output_lines, replies, run, text};

const BOARDS: [&str; 2] = ["--variants", "tests/data/small_boards.toml"];

fn solve(variant: &str, flag: &str, file: &Path) -> Output {
    run(&[&BOARDS[..], &["solve", "--variant", variant, flag, file.to_str().unwrap()]].concat(), "")
}

fn refusal(output: &Output) -> &str {
    assert_eq!((output.status.code(), text(&output.stdout)), (Some(2), ""));
    text(&output.stderr).lines().last().unwrap()
}

fn session(flags: &[&str], table: &Path, commands: &str) -> Vec<String> {
    output_lines(
        &[&BOARDS[..], flags].concat(),
        format!("setoption name TablePath value {}\n{commands}", table.display()),
    )
}

#[test]
fn a_killed_solve_goes_on_from_its_checkpoint_and_writes_the_same_table() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, resumed, checkpoint] = ["whole", "resumed", "resumed.checkpoint"].map(|name| folder.path().join(name));
    let first = solve("crowded", "--out", &whole);
    assert!(text(&first.stderr).lines().next().unwrap().contains("of memory and"));

    let arguments = [&BOARDS[..], &["solve", "--variant", "crowded", "--out", resumed.to_str().unwrap()]].concat();
    // On a busy machine the solve may end before the signal comes.
    while !checkpoint.exists() {
        let mut child = command(&arguments).stderr(Stdio::piped()).spawn().unwrap();
        assert!(BufReader::new(child.stderr.take().unwrap()).lines().any(|line| line.unwrap().starts_with("stage 3 ")));
        child.kill().and_then(|()| child.wait()).unwrap();
    }
    let kept = fs::read(&checkpoint).unwrap();
    assert!(refusal(&solve("strip", "--out", &resumed)).contains("belongs to another solve"));
    for length in [kept.len(), kept.len() - 3, kept.len() / 2] {
        fs::write(&checkpoint, &kept[..length]).unwrap();
        let second = solve("crowded", "--out", &resumed);
        assert!(
            text(&second.stderr).contains("from the checkpoint")
                && !text(&second.stderr).contains("stage 1 of 16, turn 0:")
        );
        assert_eq!((&second.stdout, fs::read(&resumed).unwrap()), (&first.stdout, fs::read(&whole).unwrap()));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
}

#[test]
fn what_cannot_be_solved_is_refused_and_no_other_file_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let (out, own) = (folder.path().join("table"), folder.path().join("notes"));
    for (variant, cause) in [("hexachess", "two players"), ("haneto2v2", "two players"), ("vast", "needs")] {
        assert!(refusal(&solve(variant, "--out", &out)).contains(cause), "{variant}");
    }
    fs::write(&own, "mine").unwrap();
    assert!(refusal(&solve("strip", "--out", &own)).contains("is not a Nebuta table"));
    assert_eq!((fs::read_dir(&folder).unwrap().count(), fs::read(&own).unwrap()), (1, b"mine".to_vec()));
}

#[test]
fn a_table_that_is_damaged_cut_short_newer_or_for_other_rules_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (good, bad) = (folder.path().join("good"), folder.path().join("bad"));
    solve("strip", "--out", &good);
    assert!(
        text(&solve("strip", "--verify", &good).stdout).starts_with("verified 16800 of 16800 values\nstart draw\n")
    );
    let bytes = fs::read(&good).unwrap();
    let flipped = |place: usize| [&bytes[..place], &[bytes[place] ^ 2], &bytes[place + 1..]].concat();
    for (variant, file, cause) in [
        ("strip", flipped(bytes.len() - 700), "damaged"),
        ("strip", flipped(60), "damaged"),
        ("strip", flipped(21), "damaged"),
        ("strip", flipped(17), "format 514"),
        ("strip", bytes[..bytes.len() - 260].to_vec(), "cut short"),
        ("strip", bytes[..18].to_vec(), "cut short"),
        ("strip", Vec::new(), "no Nebuta table"),
        ("lopsided", bytes.clone(), "rules of 'strip'"),
    ] {
        fs::write(&bad, file).unwrap();
        assert!(refusal(&solve(variant, "--verify", &bad)).contains(cause), "{cause}");
        let lines = session(&["--variant", variant], &bad, "query value");
        let is_refused = lines[0].starts_with("error bad-option TablePath") && lines[0].contains(cause);
        assert_eq!((is_refused, lines.last().unwrap().as_str()), (variant == "strip", "response unknown"), "{lines:?}");
    }
}

#[test]
fn a_table_answers_queries_and_searches_in_its_own_variant_only() {
    let (table, crowded) = (Path::new("tests/data/stored/6b56cec/crowded.table"), ["--variant", "crowded"]);
    let commands = "setoption name TablePath value nowhere\nquery value\ngo depth 1\nposition variant strip startpos\n\
                    query value\nquery values\ngo depth 1";
    let lines = session(&crowded, table, commands);
    assert!(lines[0].starts_with("error bad-option") && lines[1] == "response win 3", "{lines:?}");
    assert!(lines[2].contains(" score mate 2 ") && number(&lines[2], "tbhits") > 0);
    assert!(lines[4..6] == ["response unknown", "response none"] && !last_info(&lines).contains("tbhits"));

    let json = session(&[&crowded[..], &["--json"]].concat(), table, "query value\nquery values\ngo depth 1");
    assert_eq!(json[0], r#"{"type":"response","value":"win 3"}"#);
    assert!(json[1].contains(r#"":"win 3""#) && json[2].contains(r#""tbhits":"#), "{json:?}");
    for off in ["TablePath value <empty>", "Skill Level value 19"] {
        assert!(!last_info(&session(&crowded, table, &format!("setoption name {off}\ngo depth 1"))).contains("tbhits"));
    }
}

#[test]
fn haneto_needs_no_file_and_its_table_can_be_turned_off() {
    let ask = |options: &str| replies(format!("{options}\nquery value\ngo depth 3"));
    for (options, value, is_played_by) in [
        ("", "draw", true),
        ("setoption name Skill Level value 19", "draw", false),
        (NO_TABLE, "unknown", false),
        (&format!("{NO_TABLE}\nsetoption name TablePath value <empty>"), "draw", true),
        ("define \"[mine]\\nbase = 'haneto'\\nquiet_limit = 30\"\nposition variant mine startpos", "draw", true),
        ("position variant haneto2v2 startpos", "unknown", false),
    ] {
        let lines = ask(options);
        assert!(lines.contains(&format!("response {value}")), "{options}: {lines:?}");
        assert_eq!(last_info(&lines).contains("tbhits"), is_played_by, "{options}");
    }
}

#[test]
fn by_the_table_a_search_without_limits_still_waits_for_its_end() {
    let mut engine = Engine::start(&[]);
    engine.send("setoption name Ponder value true");
    for (go, end) in [("go infinite", "stop"), ("go ponder movetime 50", "ponderhit")] {
        engine.ask(go, "info depth 3");
        assert_eq!(engine.ask("isready", "readyok"), "readyok");
        assert!(engine.ask(end, "bestmove").contains(" ponder "));
    }
}
