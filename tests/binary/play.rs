//! `nebuta play` through pipes. Its line editing and colours are in `tests/clients`, with a terminal.

use std::fs;
use std::path::Path;

use crate::folder::Folder;
use crate::process::{ODD_VARIANTS, command, feed, output_lines, replies, run, text};
use crate::review::THROWN_AWAY;

const START: &str = "position variant haneto fen Mb1,Mc1/Ma2,Ma3/Me7,Mf7/Mg5,Mg6 1 - 0 0 moves";
const BEFORE_JUMP: &str = "position variant haneto fen Mc1,Mb3/Ma3,Mc3/Me7,Mf7/Md3,Mg6 1 - 0 0 moves";

/// In `haneto`, unless the flags name a variant.
fn play_in(folder: &Path, flags: &[&str], input: impl AsRef<[u8]>) -> String {
    let usual: &[&str] = if flags.contains(&"--variant") { &[] } else { &["--variant", "haneto"] };
    let output = feed(command(&[&["play", "--movetime", "1"], usual, flags].concat()).current_dir(folder), input);
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    assert!(!output.stdout.contains(&0x1b), "{output:?}");
    text(&output.stdout).into()
}

fn play(flags: &[&str], input: impl AsRef<[u8]>) -> String {
    play_in(Path::new("."), flags, input)
}

fn two_people(input: impl AsRef<[u8]>) -> String {
    play(&["--human", "1,2"], input)
}

fn last_line(output: &str) -> &str {
    output.lines().last().unwrap()
}

fn turns(output: &str) -> Vec<&str> {
    last_line(output).split(' ').skip_while(|word| *word != "moves").skip(1).collect()
}

#[test]
fn the_engine_plays_the_other_seats() {
    assert_eq!(last_line(&play(&[], "")), START);
    let output = play(&[], "c1c2");
    assert!(matches!(turns(&output)[..], ["c1c2", reply] if output.contains(&format!("Player 2 plays {reply}\n"))));

    // No piece can be jumped, so none is relocated into the way.
    let output = play(&["--variant", "haneto4", "--human", "1,3"], "c1d2\ne7e6\nquit\nd2c1\n");
    assert!(matches!(turns(&output)[..], ["c1d2", _, "e7e6", _]), "{output}");
}

#[test]
fn a_person_plays_a_whole_side_of_a_game_that_ends() {
    let people = |flags: &[&str]| {
        let output = run(&[&["play"], flags].concat(), "");
        let is_person = |player: &usize| text(&output.stdout).contains(&format!("Player {player} (you"));
        assert!(last_line(text(&output.stdout)).starts_with("position variant haneto3v3 "));
        (1..=6).filter(is_person).collect::<Vec<_>>()
    };
    assert_eq!(people(&[]), [1, 3, 5]);
    assert_eq!(people(&["--variant", "haneto3v3"]), [1, 3, 5]);
    assert_eq!(people(&["--variant", "haneto3v3", "--human", "1"]), [1]);
}

#[test]
fn a_suite_is_pasted_or_loaded_as_its_last_position() {
    let pasted = two_people("Ra1/Pe1,Ri9 1 13,0 bm a1i9; id \"no. #1\";");
    assert_eq!(last_line(&pasted), "position variant hexachess fen Ra1/Pe1,Ri9 1 13,0 0 0 moves");
    let suite = fs::read_to_string("suites/hexachess.epd").unwrap();
    let (last, _) = last_line(&suite).split_once(" ; ").unwrap();
    assert_eq!(last_line(&two_people("load suites/hexachess.epd")), format!("position {last} 0 0 moves"));
}

#[test]
fn engines_play_every_variant_to_its_end() {
    let names = output_lines(&["--variants", ODD_VARIANTS, "variants"], "");
    for name in names.iter().filter_map(|line| line.split(' ').next()).filter(|&name| name != "haneto-endless") {
        let variant = ["--variants", ODD_VARIANTS, "--variant", name];
        let output = play(&[&variant[..], &["--human", "none", "--level", "0", "--seed", "1"]].concat(), "");
        let result = output_lines(&variant, format!("{}\nquery result", last_line(&output))).remove(0);
        let said = output.lines().find(|line| line.starts_with("Game over: ")).unwrap();
        assert_eq!((said.contains("a draw"), result != "response none"), (result == "response draw", true), "{name}");
    }
}

#[test]
fn each_relocation_has_a_prompt() {
    let output = two_people(format!("{BEFORE_JUMP}\nb3e3\nc1c2\nd3 b5\nd3\n"));
    for expected in [
        "[M2]  [M2'] (M1)\x20  ..\n   a3    b3   *c3*  *d3*   e3    f3\n",
        "player 1, relocate c3 or d3 (from and to, or done)> c1c2\n'c1c2': not jumped",
        "player 1, relocate c3 to (a cell, or done)> d3\n",
    ] {
        assert!(output.contains(expected), "{expected}\n{output}");
    }
    assert_eq!(turns(&output), ["b3e3,d3b5,c3d3"]);
    assert_eq!(turns(&two_people(format!("{BEFORE_JUMP}\nb3e3 d3b5\ndone\n"))), ["b3e3,d3b5,done"]);
    assert_eq!(turns(&two_people(format!("{BEFORE_JUMP}\nb3e3\n"))), ["b3e3"]);
}

#[test]
fn a_mistake_gets_its_cause_and_another_try() {
    for (mistake, answer) in [
        ("hnit", "Did you mean 'hint'?"),
        ("e2-", "A move looks like b1b2"),
        ("undo 3", "'undo' takes nothing after it"),
        ("b1b3", "steps to a neighbour, or jumps straight over an unbroken row of pieces\nb1 may go to b2 c2."),
        ("a3b3", "the one on a3 is player 2's"),
        ("b1b2 a3b3", "the turn has already ended"),
        ("undo", "nothing to undo"),
        ("new chess", "no variant 'chess'"),
        ("position startpos moves e2e4", "no piece on e2"),
        ("load missing.txt", "missing.txt was not loaded"),
        ("load .", "not a regular file"),
        ("\u{1b}[2J\u{7}", "'\\u{1b}[2J\\u{7}' is no move"),
        (&"x".repeat(2 << 20), "over 1 MiB"),
    ] {
        let output = play(&[], format!("{mistake}\nc1c2\n"));
        assert!(output.contains(answer) && matches!(turns(&output)[..], ["c1c2", _]), "{output}");
    }
}

#[test]
fn undo_goes_back_to_the_persons_turn() {
    assert_eq!(last_line(&play(&["--variant", "haneto"], "c1c2\nundo\n")), START);
    assert_eq!(turns(&two_people("c1c2\na3b3\nb1d3\nundo\nundo\n")), ["c1c2"]);
    let output = play(&["--human", "2"], "undo\n");
    assert!(output.contains("nothing to undo") && output.matches("Player 1 plays").count() == 1, "{output}");
    assert_eq!(turns(&output).len(), 1);
}

#[test]
fn a_hint_is_not_played_and_the_end_says_who_won() {
    let output = play(&["--level", "0"], "variant hexachess fen Ra1/Pe1,Ri9 1 13,0\nhint\na1i9\nhint\nundo\n");
    assert!(output.contains("Hint: a1i9\nplayer 1> a1i9"), "{output}");
    assert!(output.contains("16 of 15 pips") && output.contains("Game over: player 1 wins; they have captured"));
    assert!(output.contains("hint\nthe game is over\n") && turns(&output).is_empty(), "{output}");
}

#[test]
fn a_finished_game_offers_its_review() {
    let output = two_people(format!("review\n{THROWN_AWAY}\nreview\n"));
    for expected in ["nothing to review", "Type 'review'", "100.0%  blunder     a1i9\n", "player  accuracy"] {
        assert!(output.contains(expected), "{expected}\n{output}");
    }
    assert_eq!(turns(&output), ["a1b2", "i9b2"]);
}

#[test]
fn save_writes_pgn_and_load_reads_a_game_however_it_was_stored() {
    let folder = tempfile::tempdir().unwrap();
    let people = |input: &str| play_in(folder.path(), &["--human", "all"], input);
    let transcript = people("c1c2\nsave\na3b3\nb1d3\nsave\nsave \"my game.txt\"\n");
    let game = last_line(&transcript);
    assert_eq!(game, format!("{START} c1c2 a3b3 b1d3"));
    assert!(
        fs::read_to_string(folder.path().join("nebuta-game.pgn")).unwrap().ends_with("\n1. c1c2 a3b3 2. b1d3 *\n\n")
    );
    assert!(replies(format!("{game}\nstatus"))[0].contains("phase relocate"));

    let utf16 = format!("\u{feff}{game}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let edited = format!("\u{feff}# the position before tea\r\n\r\n{}", game.to_uppercase().replace(' ', "\r\n"));
    for stored in [utf16, edited.into_bytes(), game["position ".len()..].into(), transcript.clone().into_bytes()] {
        assert_eq!(last_line(&people("new hexachess\nload my game.txt\n")), game);
        fs::write(folder.path().join("my game.txt"), stored).unwrap();
    }
    assert_eq!(last_line(&people("load 'my game.txt'\n")), game);
    fs::write(folder.path().join("typed"), "1. c1c2! {[%by opening]} a3b3 2. b1d3 *").unwrap();
    let output = people("load typed\nreview\n");
    assert!(last_line(&output) == game && output.matches("  opening\n").count() == 1, "{output}");
}

#[test]
fn save_with_no_name_keeps_every_game_and_load_reads_the_latest() {
    let folder = tempfile::tempdir().unwrap();
    let people = |input: &str| play_in(folder.path(), &["--human", "all"], input);
    people("c1c2\nsave\n");
    assert!(people("b1b2\nsave\n").contains("Saved to nebuta-game-2.pgn."));
    // The second game goes on, and then turns off another way.
    people("load\na3b3\nsave\nundo\na2b3\nsave\n");
    fs::write(folder.path().join("nebuta-game-4.pgn"), "my notes").unwrap();
    people("e7e6\nsave\n");
    for (end, moves) in [("", "c1c2"), ("-2", "b1b2 a3b3"), ("-3", "b1b2 a2b3"), ("-5", "e7e6")] {
        let saved = fs::read_to_string(folder.path().join(format!("nebuta-game{end}.pgn"))).unwrap();
        assert!(saved.ends_with(&format!("\n1. {moves} *\n\n")), "{saved}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 5);
    assert_eq!(turns(&people("load")), ["e7e6"]);
    fs::write(folder.path().join("nebuta-game-6.txt"), format!("{START} f7e6")).unwrap();
    assert_eq!(turns(&people("load")), ["f7e6"]);
}

#[test]
fn a_saved_game_has_its_names_its_result_and_its_rules() {
    let folder = Folder::new();
    folder.write("my.toml", "[hexachess]\nbase = 'hexachess'\npips_to_win = 2\n[quick]\nbase = 'hexachess'");
    for variant in ["quick", "hexachess"] {
        let input = format!("variant {variant} fen Ra1/Pe1,Ri9 1 0,0\na1i9\nsave {variant}");
        play_in(&folder.path("."), &["--variants", "my.toml", "--level", "0"], input);
    }
    let game = folder.games("hexachess").remove(0);
    assert_eq!(game.names(), ["Human", "Nebuta level 0"]);
    assert_eq!(game.result.unwrap().to_string(), "1-0");

    let output = play_in(&folder.path("."), &[], "load hexachess\nnew hexachess\nsave usual\nload quick\nnew quick");
    assert!(output.contains("Game over: player 1 wins") && last_line(&output).contains("variant quick"), "{output}");
    assert!(turns(&output).is_empty() && !folder.read("usual").contains("[Rules"), "{output}");
    play_in(&folder.path("."), &["--variant", "haneto3v3", "--human", "1"], "save team");
    assert_eq!(folder.games("team")[0].names(), ["Human and Nebuta level 3", "Nebuta level 3"]);
}

#[test]
fn a_loaded_game_keeps_its_notes_whatever_is_played() {
    let tags = "[White \"Ada\"]\n[Termination \"normal\"]\n\n";
    let moves = "{Start.} 1. c1c2 $1 {mine} 1... a3b3 {usual} (1... a2b3 {rare} 2. b1b2) 1-0";
    let branch = "{Start.} 1. c1c2 $1 {mine}";
    for (typed, expected) in [
        ("", moves.into()),
        ("b1b2", moves.replace("1-0", "2. b1b2 *")),
        ("undo\na2b3\nb1b2", format!("{branch} 1... a2b3 {{rare}} (1... a3b3 {{usual}}) 2. b1b2 *")),
        ("undo\na3b4", format!("{branch} 1... a3b4 (1... a3b3 {{usual}}) (1... a2b3 {{rare}} 2. b1b2) *")),
        ("undo", format!("{branch} (1. c1c2 a3b3 {{usual}} (1... a2b3 {{rare}} 2. b1b2)) *")),
    ] {
        let folder = Folder::new();
        folder.write("game", format!("{tags}{moves}"));
        let output =
            play_in(&folder.path("."), &["--human", "all"], format!("load game\n{typed}\nsave game\nsave game"));
        assert_eq!(output.matches("Saved to game.").count(), 2, "{output}");
        let saved = folder.read("game");
        assert_eq!(saved.split_once("\n\n").unwrap().1.trim().replace('\n', " "), expected);
        assert!(saved.contains("[White \"Ada\"]") && saved.contains("Termination") == typed.is_empty(), "{saved}");
    }
}

#[test]
fn the_engine_does_not_play_on_in_a_game_that_was_resigned() {
    let folder = Folder::new();
    folder.write("game", "[White \"Ada\"]\n1. c1c2 {enough} 1-0");
    let output = play_in(&folder.path("."), &[], "load game\nundo\nsave game");
    assert!(output.contains("Game over: Ada (side 1) wins by resignation.") && !output.contains("plays"), "{output}");
    assert!(output.contains("not saved: with every turn taken back") && folder.read("game").contains("enough"));
}

#[test]
fn a_pasted_fen_finds_its_variant() {
    let fen = "Mb1,Mc1/Ma2,Ma3/Mb5,Mc6/Me7,Mf7/Mg5,Mg6/Me2,Mf3 1 - 0 0";
    let output = two_people(fen.replace(',', ", "));
    assert!(output.contains("It also fits haneto3v3, haneto2v2v2;"), "{output}");
    assert_eq!(last_line(&output), format!("position variant haneto6 fen {fen} moves"));
    assert!(last_line(&two_people(format!("variant haneto3v3 {fen}"))).contains("haneto3v3"));
}

#[test]
fn nothing_is_lost_to_save_load_or_new() {
    let folder = tempfile::tempdir().unwrap();
    let notes = folder.path().join("notes.txt");
    fs::write(&notes, "my notes\n").unwrap();
    let output =
        play_in(folder.path(), &["--human", "all"], "c1c2\nsave notes.txt\nload notes.txt\nsave no/such\nnew\n");
    for expected in [
        "is not a saved game",
        "has no 'position' command",
        "not saved: no/such cannot",
        &format!("was: {START} c1c2\n"),
    ] {
        assert!(output.contains(expected), "{expected}\n{output}");
    }
    assert_eq!(fs::read_to_string(notes).unwrap(), "my notes\n");
}

#[test]
fn bad_flags_are_named() {
    for (flags, cause) in [
        (["--human", "1,7"], "there is no player 7; haneto3v3 has 6 players"),
        (["--human", "0"], "'0' is no player"),
        (["--level", "21"], "21"),
    ] {
        let output = run(&[&["play"], &flags[..]].concat(), "");
        assert!(output.status.code() == Some(2) && text(&output.stderr).contains(cause), "{output:?}");
    }
}

#[test]
#[cfg(unix)]
fn ctrl_c_prints_the_game_while_it_waits_and_while_it_thinks() {
    use crate::process::{AGES, Engine};
    use nix::sys::signal::{SIGINT, kill};
    use nix::unistd::Pid;

    for humans in ["1,2", "1"] {
        let mut game =
            Engine::start(&["play", "--variant", "haneto", "--human", humans, "--movetime", &AGES.to_string()]);
        game.send("c1c2");
        game.until("player 1> c1c2");
        game.until("> Player 2");
        kill(Pid::from_raw(game.child.id() as i32), SIGINT).unwrap();
        let (status, lines, _) = game.exit();
        assert_eq!((status, lines.last()), (Some(130), Some(&format!("{START} c1c2"))));
    }
}

#[test]
fn the_drawing_and_the_rules_follow_the_variants_movement() {
    let shown = |name| play(&["--variants", "tests/data/odd_moves.toml", "--variant", name], "").replace('\n', " ");
    let (haneto, hexachess) = (shown("haneto-bridges"), shown("hexachess-upended"));
    assert!(haneto.contains("..   -><-  -><-   ..") && haneto.contains("The captain of red: c3 e5."), "{haneto}");
    assert!(
        hexachess.contains("A pawn P (5 pips)") && hexachess.contains("A rook R (1 pip) goes along"),
        "{hexachess}"
    );
}
