//! `nebuta check --rules`, with the real engine behind filters. tests/clients plants bugs in the rules themselves.

use nix::sys::signal::{SIGINT, kill};
use nix::unistd::Pid;
use serde_json::{Value, json};

use crate::folder::{Folder, json_lines};
use crate::matches::mock::wait_until;
use crate::process::{ODD_VARIANTS, exit_status, text};

const CHECK: &str = "check --rules --variant hexachess --cases 150";
/// Matches a `position` command in which player 2 has a rook.
const WITH_A_ROOK: &str = r"/^position .*\/[^ ]*R/";

/// The real engine with no option, whose input and output go through these scripts of `sed`.
fn edited(folder: &Folder, input: &str, output: &str) -> String {
    folder.mock_edited(input, output);
    folder.mock("edited")
}

fn report(folder: &Folder, status: i32, words: &str) -> Value {
    let report = json_lines(text(&folder.exits(status, &format!("{words} --json")).stdout)).remove(0);
    assert_eq!(report["passed"], status == 0);
    report
}

fn sole_difference(input: &str, output: &str, timeout: u32) -> Value {
    let folder = Folder::new();
    let report = report(&folder, 1, &format!("{CHECK} {} timeout={timeout}", edited(&folder, input, output)));
    folder.assert_no_mock_is_left();
    let [difference] = &report["differences"].as_array().unwrap()[..] else { panic!("{report}") };
    difference.clone()
}

fn pieces(difference: &Value) -> usize {
    difference["fen"].as_str().unwrap().matches(['P', 'N', 'R']).count()
}

#[test]
fn the_real_engine_has_no_difference() {
    let folder = Folder::new();
    std::fs::copy(ODD_VARIANTS, folder.path("own.toml")).unwrap();
    for variant in ["haneto2v2", "hexachess-holes"] {
        let words = format!("check --rules --variants own.toml --variant {variant} --cases 300 --engine timeout=60");
        assert_eq!(folder.run(&words), format!("{variant}: no difference in 300 cases\n"));
    }
}

#[test]
fn a_program_needs_no_other_command_and_may_say_more_than_it_is_asked() {
    let folder = Folder::new();
    folder.write("own.toml", "[hexachess]\nbase = \"hexachess\"\nseats_in_use = [2, 1]\n");
    let known = r"/^\(uci\|isready\|legal\|query fen\|query result\|quit\|position variant hexachess fen .*\)$/";
    let output = r"s/^legal \([^ ]*\)\(.*\)/info string thinking\n\nlegal \2   \1/; s/$/\r/";
    let mock = edited(&folder, &format!("{known}!s/.*/unknown/"), output);
    let report = report(&folder, 0, &format!("{CHECK} --variants own.toml {mock} timeout=60"));
    assert_eq!([&report["cases"], &report["skipped"], &report["differences"]], [&json!(150), &json!(0), &json!([])]);
}

#[test]
fn a_crash_a_hang_and_an_error_are_differences_at_their_position() {
    for (command, timeout, kind, got) in [
        ("Q", 60, "it crashes on 'position'", "it ended before its answer"),
        ("{x;s/.*/stuck/;x}; x; /stuck/{x;d}; x", 2, "it hangs on 'position'", "no answer within"),
        ("s/ fen / fen ?/", 60, "it answers with an error to 'position'", "error bad-position"),
    ] {
        let difference = sole_difference(&format!("{WITH_A_ROOK}{command}"), "", timeout);
        assert_eq!((&difference["kind"], &difference["moves"]), (&json!(kind), &json!([])), "{difference}");
        assert!(difference["got"].as_str().unwrap().starts_with(got) && pieces(&difference) == 1, "{difference}");
    }
}

#[test]
fn each_wrong_answer_is_charged_to_its_question() {
    for (input, output, question, kind) in [
        ("/^query result/d", "", "query result", "it does not answer 'query result'"),
        ("s/^legal/legal now/", "", "legal", "it answers with an error to 'legal'"),
        ("", "s/^response none/response playing/", "query result", "its result is none of"),
        ("", r"s/^legal \([^ ]*\)/& \1/", "legal", "it lists a legal action more than once"),
        ("", r"s/^legal \(..\)/legal \1-/", "legal", "it spells a legal action in another way"),
        ("", "s/^legal .*/& resign/", "legal", "its legal actions have a word that is no action"),
        ("", r"s/^\(response .*\/.*\) [0-9]*$/\1/", "query fen", "its FEN does not have five fields"),
    ] {
        let difference = sole_difference(input, output, 60);
        assert!(difference["kind"].as_str().unwrap().starts_with(kind), "{difference}");
        assert!(difference["question"] == question && pieces(&difference) <= 2, "{difference}");
    }
}

#[test]
fn the_text_and_the_junit_report_show_the_board_the_command_and_both_answers() {
    let folder = Folder::new();
    let mock = edited(&folder, "", "s/^legal$/legal pass <\x1b>/");
    let output = folder.exits(1, &format!("{CHECK} {mock} timeout=60 --junit junit.xml"));
    snapbox::assert_data_eq!(
        text(&output.stdout),
        "difference 1: its legal actions have a word that is no action\n\n\
         [..] e9  f9  g9  h9  i9\n...\n    \
         position variant hexachess fen [..]\n    \
         asked     legal\n    \
         expected  (nothing)\n    \
         got       pass <[..]1b[..]>\n    \
         extra     <[..]> (no action)\n    \
         extra     pass (the game is over)\n    \
         aimed at  [..]: [..]\n\n\
         hexachess: 1 kind of difference in 150 cases\n"
    );
    let junit = folder.read("junit.xml");
    for part in [r#"failures="1" errors="0""#, "got       pass &lt;", r#"<testcase name="pawn" classname="hexachess""#]
    {
        assert!(junit.contains(part), "no '{part}' in {junit}");
    }
}

#[test]
fn a_program_that_does_not_start_or_greet_is_an_error() {
    let folder = Folder::new();
    folder.refuses("check --rules --engine cmd=./absent", "./absent");
    folder.refuses(&format!("{CHECK} {}", folder.mock("stillborn")), "ImportError");
    folder.refuses("check --rules --engine option.Hush=1", "refused an option");
    folder.refuses("check --rules --cases 0", "--cases");
    folder.refuses("check --seed 1", "need --rules");
}

#[test]
fn a_signal_ends_it_with_a_report_and_leaves_no_child() {
    let folder = Folder::new();
    let mock = edited(&folder, "/^legal/w asked", "");
    let mut child =
        folder.command(&format!("check --rules --cases 99999999 {mock} timeout=60 --junit junit.xml")).spawn().unwrap();
    wait_until("it has asked a while", || std::fs::metadata(folder.path("asked")).is_ok_and(|file| file.len() > 100));
    kill(Pid::from_raw(child.id() as i32), SIGINT).unwrap();
    assert_eq!(exit_status(&mut child).code(), Some(130));
    folder.assert_no_mock_is_left();
    let junit = folder.read("junit.xml");
    assert!(junit.contains(r#"failures="0""#) && junit.contains(r#"<testcase name="step""#), "{junit}");
}
