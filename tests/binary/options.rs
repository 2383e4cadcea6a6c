//! The handshake and the options.

use std::collections::HashSet;

use crate::process::{
    AGES, Engine, field, last_info, number, outline, output_lines, pv, replies, scored, searched, timeless,
};

#[test]
fn the_handshake_names_the_engine_and_declares_its_options() {
    for greeting in ["uci", "ugi"] {
        let lines = replies(greeting);
        let [name, author, options @ .., end] = &lines[..] else { panic!("{lines:?}") };
        assert!(name.starts_with("id name Nebuta ") && author.starts_with("id author "));
        assert_eq!(end, &format!("{greeting}ok"));
        assert!(options.iter().all(|line| line.starts_with("option name ") && !line.contains("UCI_Variant")));
        let variants = replies("query variants")[0].replace(' ', " var ").replace("response", "");
        for option in [
            &format!("Variant type combo default haneto{variants}"),
            "VariantPath type string default <empty>",
            "Hash type spin default 16 min 1 max 65536",
            "Clear Hash type button",
            "MultiPV type spin default 1 min 1 max 256",
            "Ponder type check default false",
            "Move Overhead type spin default 10 min 0 max 5000",
            "CompactMoves type check default false",
        ] {
            assert!(options.contains(&format!("option name {option}")), "{option}");
        }
    }
}

#[test]
fn every_option_takes_its_default_in_any_case_and_nothing_out_of_range() {
    for line in replies("uci").iter().filter_map(|line| line.strip_prefix("option name ")) {
        let name = line.split_once(" type ").unwrap().0.to_uppercase();
        let set = |value: &str| replies(format!("setoption name {name} value {value}"));
        let bad = match field(line, "type") {
            "button" => {
                assert!(replies(format!("setoption name {name}")).is_empty());
                continue;
            }
            "spin" => {
                let beyond = |key, step: i128| (field(line, key).parse::<i128>().unwrap() + step).to_string();
                vec![beyond("min", -1), beyond("max", 1), "9".repeat(50), "many".into(), String::new()]
            }
            _ => vec!["no such thing".into()],
        };
        assert!(set(field(line, "default")).is_empty(), "{line}");
        for value in bad {
            assert!(matches!(&set(&value)[..], [error] if error.starts_with("error bad-option ")), "{name} {value}");
        }
    }
}

#[test]
fn a_bad_name_or_value_leaves_the_old_value() {
    let lines = replies(
        "setoption name MultiPV value 2\nsetoption name MultiPV value 0\nsetoption name Multi value 3\ngo depth 1",
    );
    assert!(lines[0].starts_with("error bad-option ") && lines[0].contains("'0'"));
    assert!(lines[1].starts_with("error bad-option ") && lines[1].contains("'Multi'"));
    assert_eq!(number(last_info(&lines), "multipv"), 2);
}

#[test]
fn variant_sets_the_start_position() {
    for name in ["Variant", "uci_variant"] {
        let lines = replies(format!("move b1b2\nsetoption name {name} value HexaChess\nstatus"));
        assert_eq!(lines[1..], replies("newgame hexachess"));
    }
}

#[test]
fn variant_path_is_the_rest_of_the_line() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("My  Own #1 value.TOML");
    std::fs::write(&file, "[mine]\nbase = \"hexachess\"\npips_to_win = 3\n").unwrap();
    let load = format!("setoption name VariantPath value \t {} \t", file.display());
    let lines = replies(format!("{load}\nposition variant mine fen Ra1/Pe1,Ri9 1 0,0 moves a1i9\nquery result\nuci"));
    assert_eq!(lines[0], "response p1win");
    assert!(lines.iter().any(|line| line.starts_with("option name Variant ") && line.contains(" var mine")));

    let broken = folder.path().join("broken.toml");
    std::fs::write(&broken, "[other]\nbase = \"haneto\"\nwings = 2\n").unwrap();
    let lines = replies(format!("{load}\nsetoption name VariantPath value {}\nquery variants", broken.display()));
    assert!(["error bad-option ", "broken.toml", "3", "wings"].iter().all(|part| lines[0].contains(part)), "{lines:?}");
    assert!(lines[1].contains(" mine") && !lines[1].contains(" other"));
}

#[test]
fn the_search_remembers_until_it_is_told_to_forget() {
    let first = timeless(&searched("go depth 5"));
    let second = |between: &str| {
        let mut lines = timeless(&searched(format!("go depth 5\n{between}\ngo depth 5"))).split_off(first.len());
        lines.retain(|line| !line.starts_with("status"));
        lines
    };
    assert_ne!(second("position startpos"), first);
    for forget in ["setoption name Clear Hash", "ucinewgame", "uginewgame", "newgame"] {
        assert_eq!(second(forget), first, "{forget}");
    }
}

#[test]
fn a_smaller_hash_fills_sooner() {
    let fullness =
        |size| number(last_info(&searched(format!("setoption name Hash value {size}\ngo nodes 100000"))), "hashfull");
    assert!(fullness(1) > fullness(64));
}

#[test]
#[cfg(target_os = "linux")]
fn a_hash_that_cannot_be_had_leaves_the_old_table() {
    use crate::process::{NEBUTA, NO_TABLE, feed, text};
    use std::process::{Command, Stdio};

    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -v 2000000 && exec \"$0\"", NEBUTA]);
    shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let output = feed(&mut shell, format!("{NO_TABLE}\ngo depth 4\nsetoption name Hash value 4096\ngo depth 4"));
    let (errors, lines): (Vec<_>, Vec<_>) =
        text(&output.stdout).lines().map(str::to_owned).partition(|line| line.starts_with("error limit "));
    assert_eq!(errors.len(), 1, "{output:?}");
    assert_eq!(timeless(&lines), timeless(&searched("go depth 4\ngo depth 4")));
}

#[test]
fn a_hash_takes_its_memory_at_once_so_that_other_engines_see_it_gone() {
    let mut engine = Engine::start(&[]);
    engine.ask("setoption name Hash value 200\nisready", "readyok");
    assert!(engine.peak_memory().is_none_or(|mebibytes| mebibytes >= 200));
}

#[test]
fn a_file_may_come_before_its_variant_and_a_search_says_once_what_differs() {
    const FILES: &str = "setoption name EvalFile value src/eval/weights/haneto3.net\n\
        setoption name TablePath value tests/data/stored/6b56cec/crowded.table\n\
        setoption name VariantPath value tests/data/small_boards.toml";
    let notices = |commands: &str| -> Vec<String> {
        let lines = replies(format!("{FILES}\n{commands}"));
        assert!(!lines.iter().any(|line| line.starts_with("error")), "{lines:?}");
        lines.iter().filter_map(|line| Some(line.strip_prefix("info string ")?.to_owned())).collect()
    };
    assert!(replies(format!("{FILES}\nnewgame crowded\nquery value")).contains(&"response win 3".to_owned()));
    assert!(notices("status\neval\ngo perft 1").is_empty());
    let [table] = &notices("newgame haneto3\ngo depth 1\nreview\nucinewgame\ngo depth 1")[..] else { panic!() };
    assert!(
        table.starts_with(
            "unused-file TablePath is not used: it is for the rules of 'crowded', and those of 'haneto3' "
        )
    );

    let corrected = r#"define "[haneto3]\nbase = 'haneto3'\nbridged = 'd4'""#;
    let network = notices(&format!("{corrected}\nnewgame haneto3\nreview")).remove(0);
    assert_eq!(
        network,
        "unused-file EvalFile is not used: it is for other rules of 'haneto3', which differ in the bridges"
    );
    let again = "go depth 1\nsetoption name EvalFile value src/eval/weights/haneto3.net\ngo depth 1";
    assert_eq!(notices(again).iter().filter(|notice| notice.starts_with("unused-file EvalFile")).count(), 2);
}

#[test]
fn a_long_path_keeps_its_files_name_in_an_error() {
    for option in ["EvalFile", "TablePath"] {
        let error = replies(format!("setoption name {option} value {}mine.file", "folder/".repeat(60))).remove(0);
        assert!(error.contains("/mine.file': ") && error.len() < 250, "{error}");
    }
}

#[test]
fn multipv_lines_lead_to_different_positions() {
    // The second can relocate two pieces, in either order.
    for (position, wanted) in [
        ("position startpos moves c1c2 a3b3", 30),
        ("position fen Mb1,Mc2/Ma2,Ma3/Mc3,Me4/Md3,Mc4,Cg6 1 -", 256),
        ("position variant hexachess3 startpos", 5),
    ] {
        let lines = searched(format!("setoption name MultiPV value {wanted}\n{position}\ngo depth 1"));
        let infos: Vec<_> = scored(&lines).collect();
        assert!(infos.len() >= wanted.min(30) && infos.len() <= wanted, "{position}: {}", infos.len());
        assert!(infos.iter().map(|info| number(info, "multipv")).eq(1..=infos.len() as u64));
        assert_eq!(field(infos[0], "pv"), field(lines.last().unwrap(), "bestmove"));
        let play = |info: &&str| format!("{position}\nturn {}\n", field(info, "pv"));
        let ends = replies(infos.iter().map(play).collect::<String>());
        assert_eq!(ends.iter().map(|status| field(status, "fen")).collect::<HashSet<_>>().len(), infos.len());
    }
}

/// The lines of the last iteration, each with its first action and its score.
fn first_actions(flags: &[&str], commands: &str) -> Vec<(String, String)> {
    let lines = output_lines(flags, commands);
    let infos: Vec<_> = scored(&lines).collect();
    let first_action = |info| field(info, "pv").split(',').next().unwrap().to_owned();
    let score = |info: &str| format!("{} {}", field(info, "score"), field(info, field(info, "score")));
    let last = &infos[infos.len() - number(last_info(&lines), "multipv") as usize..];
    last.iter().map(|info| (first_action(info), score(info))).collect()
}

const DISTINCT: &str = "setoption name DistinctFirstActions value true";

#[test]
fn on_request_the_lines_begin_with_different_actions_under_any_limit() {
    for position in [
        "variant haneto3v3 startpos moves c1c2 a2b3 b5c5 e7e6 g6f5 f3e3",
        "variant haneto3 startpos moves c1c2 b5c5 g5f5",
        "fen Mb3,Me4/Ma3,Mc3/Cc4,Md5,Me5/Mg5,Mg6 1 -",
        "fen Mb1,Mc2/Ma2,Ma3/Mc3,Me4/Md3,Mc4,Cg6 1 -",
        "fen Mb1,Mc2/Ma2,Ma3/Mc3,Me4/Md3,Mc4,Cg6 1 - moves c2c5",
    ] {
        let legal = replies(format!("position {position}\nlegal")).concat();
        let legal = legal.strip_prefix("legal ").unwrap_or_else(|| panic!("{legal}")).split(' ').count();
        for (wanted, limit) in [(8, "nodes 1"), (8, "nodes 777"), (8, "depth 3"), (3, "nodes 30000"), (256, "depth 2")]
        {
            let commands =
                format!("{DISTINCT}\nsetoption name MultiPV value {wanted}\nposition {position}\ngo {limit}");
            let lines = first_actions(&[], &commands);
            let distinct: HashSet<_> = lines.iter().map(|(action, _)| action).collect();
            // Two relocations in either order lead to one position, so not every action need have a line.
            assert!((legal.min(wanted).min(8)..=wanted).contains(&lines.len()), "{commands}: {lines:?}");
            assert_eq!(distinct.len(), lines.len(), "{commands}: {lines:?}");
        }
    }
}

#[test]
fn the_endings_of_one_jump_leave_playouts_for_the_other_lines() {
    let position = "position variant haneto3 startpos moves c1c2 b5c5 g5f5";
    let lines = searched(format!("{DISTINCT}\nsetoption name MultiPV value 8\n{position}\ngo nodes 50000"));
    assert!(scored(&lines).rev().take(8).all(|info| pv(info).split(' ').count() > 3), "{lines:?}");
}

#[test]
fn by_a_table_each_first_action_gets_the_value_of_its_best_turn() {
    let flags = ["--variants", "tests/data/small_boards.toml", "--variant", "crowded"];
    let table =
        "setoption name TablePath value tests/data/stored/6b56cec/crowded.table\nposition startpos moves @a2 b3b2";
    let search = |options: &str| first_actions(&flags, &format!("{table}\n{options}\ngo depth 1"));
    let (mut best_of_each, mut seen) = (search("setoption name MultiPV value 256"), HashSet::new());
    let turns = best_of_each.len();
    best_of_each.retain(|(action, _)| seen.insert(action.clone()));
    assert!(best_of_each.len() < turns && turns < 256);
    let distinct = search(&format!("{DISTINCT}\nsetoption name MultiPV value 256"));
    assert_eq!(HashSet::<_>::from_iter(distinct), HashSet::from_iter(best_of_each));
}

#[test]
fn multipv_shows_no_more_lines_than_there_are_turns() {
    assert_eq!(number(last_info(&searched("setoption name MultiPV value 256\ngo depth 2")), "multipv"), 8);
}

#[test]
fn the_expected_reply_is_named_only_under_ponder() {
    let lines = searched("setoption name Ponder value TRUE\ngo depth 4");
    let turns: Vec<_> = pv(last_info(&lines)).split(' ').collect();
    assert_eq!(lines.last().unwrap(), &format!("bestmove {} ponder {}", turns[0], turns[1]));
    for set_up in [
        "",
        "setoption name Ponder value true\nsetoption name Ponder value false",
        "ugi\nsetoption name Ponder value true",
    ] {
        assert_eq!(searched(format!("{set_up}\ngo depth 4")).pop().unwrap(), format!("bestmove {}", turns[0]));
    }
}

#[test]
fn move_overhead_comes_off_the_clock() {
    let depth = |clock| {
        let commands = format!("setoption name Move Overhead value 5000\ngo wtime {clock} movestogo 1 depth 3");
        number(last_info(&searched(commands)), "depth")
    };
    assert!(depth(5000) <= 1);
    assert_eq!(depth(AGES), 3);
}

#[test]
fn compact_moves_changes_only_the_spelling_of_turns() {
    let commands = "move c1c2 a3b3\ngo depth 3 searchmoves b1d3\nmove b1d3,c2b5 a2a3\nlegal\ngo perft 1\n\
        go depth 2 searchmoves @b1\nmove dropb1\nundo 2\nquery game";
    let with = |value| {
        let options = format!("setoption name Ponder value true\nsetoption name CompactMoves value {value}");
        timeless(&searched(format!("{options}\n{commands}")))
    };
    let (plain, compact) = (with(false), with(true));
    assert!(!outline(&plain).contains("error") && plain.concat().contains("@b1") && plain.concat().contains("b1d3,"));
    let respell =
        |word: &str| if word.contains('/') { word.into() } else { word.replace(',', "").replace('@', "drop") };
    let expected: Vec<_> =
        plain.iter().map(|line| line.split(' ').map(respell).collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(compact, expected);
}

#[test]
fn exact_values_follow_the_draw_rules_as_go_does() {
    let folder = tempfile::tempdir().unwrap();
    let table = folder.path().join("strip.table").display().to_string();
    let strip = ["--variants", "tests/data/small_boards.toml", "--variant", "strip"];
    output_lines(&[&strip[..], &["solve", "--out", &table]].concat(), "");
    let ask = |position: &str| {
        let options = format!("setoption name TablePath value {table}\nsetoption name UCI_ShowWDL value true");
        let lines =
            output_lines(&strip, format!("{options}\nposition fen {position}\nquery value\nquery values\ngo depth 1"));
        (lines[0].clone(), lines[1].clone(), last_info(&lines).to_owned())
    };
    // The win takes seven turns, and the quiet limit is 200.
    for (quiet, value, score) in [(0, "win 7", "mate 4 wdl 1000 0 0"), (199, "draw", "cp 0 wdl 0 1000 0")] {
        let (answer, _, info) = ask(&format!("Mc1,Cb3,Mc3/Md3,Me3 1 - {quiet} {quiet}"));
        assert!(answer == format!("response {value}") && info.contains(score), "{answer}, {info}");
    }
    let (answer, values, info) = ask("Ma1,Mc2/Mb1,Mc1,Cd3 2 - 0 0 moves b1b2 c2c3 b2b1 c3c2 b1b2 c2c3 b2b1");
    assert_eq!((answer.as_str(), field(&values, "c3c2")), ("response draw", "draw"));
    assert!(info.contains(" wdl 0 1000 0 ") && field(&info, "pv") == "c3c2", "{info}");
}
