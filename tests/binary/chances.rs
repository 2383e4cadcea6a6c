//! The options that show chances and choose a network.

use nebuta::protocol::{Session, Settings};
use serde_json::{Value, json};

use crate::process::{NO_MOVE, WIN_IN_ONE, last_info, output_lines, replies};

const SHOW_BOTH: &str = "setoption name UCI_ShowWDL value true\nsetoption name ShowChances value true";
const NETWORK: &str = "src/eval/weights/hexachess.net";

fn numbers(line: &str, key: &str) -> Vec<u32> {
    line.split(' ').skip_while(|&word| word != key).skip(1).map_while(|word| word.parse().ok()).collect()
}

#[test]
fn each_option_adds_its_own_numbers_after_the_score() {
    for (options, expected) in [
        ("", " score mate 1 nodes "),
        ("setoption name UCI_ShowWDL value true", " score mate 1 wdl 1000 0 0 nodes "),
        ("setoption name ShowChances value true", " score mate 1 chances 1000 0 nodes "),
        (SHOW_BOTH, " score mate 1 wdl 1000 0 0 chances 1000 0 nodes "),
    ] {
        let lines = replies(format!("{options}\n{WIN_IN_ONE}\ngo depth 1"));
        assert!(last_info(&lines).contains(expected), "{lines:?}");
    }
    let info = output_lines(&["--json"], format!("{SHOW_BOTH}\n{WIN_IN_ONE}\ngo depth 1")).remove(0);
    let info: Value = serde_json::from_str(&info).unwrap();
    assert_eq!((&info["wdl"], &info["chances"]), (&json!([1000, 0, 0]), &json!([1000, 0])));
}

#[test]
fn wdl_is_the_movers_view_of_the_chances() {
    let lines = replies(format!("{SHOW_BOTH}\nposition variant hexachess3 startpos moves c7c5\ngo depth 2"));
    let (wdl, chances) = (numbers(last_info(&lines), "wdl"), numbers(last_info(&lines), "chances"));
    let [first, second, third] = chances[..] else { panic!("{lines:?}") };
    assert_eq!(wdl, [second, 1000 - first - second - third, first + third]);
}

#[test]
fn a_finished_game_shows_its_result_and_a_failed_position_nothing() {
    let won = format!("{SHOW_BOTH}\n{WIN_IN_ONE} moves a1i9");
    assert_eq!(replies(format!("{won}\ngo"))[0], "info depth 0 score cp 0 wdl 0 0 1000 chances 1000 0");
    assert_eq!(replies(format!("{won}\nposition fen nonsense\ngo"))[2..], NO_MOVE);
    let drawn = replies(format!("{SHOW_BOTH}\nposition variant hexachess fen Ra1/Pe1 1 0,0 100 100\ngo"));
    assert_eq!(drawn[0], "info depth 0 score cp 0 wdl 0 1000 0 chances 0 0");
}

#[test]
fn eval_file_chooses_the_weights_and_a_bad_one_leaves_the_old() {
    let after = |values: &[&str]| {
        let options: String = values.iter().map(|value| format!("setoption name EvalFile value {value}\n")).collect();
        replies(format!("position variant hexachess startpos moves c6e7 g4e4\n{options}eval"))
    };
    let (built_in, general) = (after(&[]), after(&["none"]));
    assert_ne!(built_in, general);
    for value in ["", "<empty>", NETWORK] {
        assert_eq!(after(&["NONE", value]), built_in, "{value}");
    }
    for value in ["no/such.net", "Cargo.toml", "src"] {
        let lines = after(&["none", value]);
        assert!(lines[0].starts_with("error bad-option ") && lines[0].contains(value), "{lines:?}");
        assert_eq!(lines[1..], general);
    }
}

#[test]
fn an_untrusted_session_reads_no_network_but_may_define_a_variant() {
    let (mut settings, (sender, replies)) = (Settings::default(), std::sync::mpsc::channel());
    settings.is_trusted = false;
    let session = Session::new(settings, move |message| sender.send(message.to_string()).unwrap());
    session.send(r#"define "[mine]\nbase = 'hexachess'""#);
    session.send("position variant mine startpos");
    for value in ["none", "", NETWORK] {
        session.send(&format!("setoption name EvalFile value {value}"));
    }
    session.finish();
    let expected = ["error bad-option EvalFile is refused: this session may not read files"];
    assert_eq!(replies.try_iter().collect::<Vec<_>>(), expected);
}
