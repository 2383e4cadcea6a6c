//! Random openings, and those from a file.

use std::collections::HashSet;

use nebuta::rules::{GameState, Turn, Variants};

use crate::folder::{Folder, QUICK, strings};

const FEN: &str = "Mb1,Mb2/Ma2,Ma3/Me7,Mf7/Mg5,Mg6 1 - 0 0";

#[test]
fn random_openings_are_distinct_and_played_in_each_seating() {
    // A limit of one turn leaves only the opening, and there are fewer than 30 of that length.
    let words = "match --each depth=1 --games 60 --opening-turns 1 --max-turns 1";
    let (records, mut positions) = (Folder::new().play(words, "games"), HashSet::new());
    for pair in records.chunks(2) {
        assert_eq!(pair[0]["turns"], pair[1]["turns"]);
        let mut game = GameState::new(Variants::built_in().get("haneto").unwrap());
        for turn in strings(&pair[0]["turns"]) {
            game.play_turn(&turn.parse::<Turn>().unwrap()).unwrap();
        }
        assert!(game.outcome().is_none());
        positions.insert(game.fen().split(' ').take(3).collect::<String>());
    }
    assert_eq!(positions.len(), 30);
}

#[test]
fn a_file_gives_fens_and_lists_of_turns() {
    let folder = Folder::new();
    folder.write("plain", format!("f7e6 g5f4\n{FEN}\n"));
    folder.write("windows", format!("\u{feff}f7e6 g5f4\r\n\r\n# A comment\r\n{FEN}"));
    let [plain, windows] = ["plain", "windows"]
        .map(|name| folder.play(&format!("{QUICK} --games 6 --openings {name}"), &format!("{name}.jsonl")));
    assert_eq!(plain, windows);
    // The third round begins the file again.
    for game in [0, 1, 4, 5] {
        assert_eq!(strings(&plain[game]["turns"])[..2], ["f7e6", "g5f4"]);
        assert_ne!(plain[game]["fen"], FEN);
    }
    assert_eq!([&plain[2]["fen"], &plain[3]["fen"]], [FEN, FEN]);
    folder.run("report plain.jsonl");
}

#[test]
fn a_bad_opening_is_named_before_any_game() {
    let (folder, words) = (Folder::new(), format!("{QUICK} --openings book --out games"));
    folder.refuses(&words, "book cannot be read");
    let drawn = "b1b2 a3b4 b2b1 b4a3 b1b2 a3b4 b2b1 b4a3";
    for bad in ["f7e6 f7e6", "Mb1/zz 1", "junk", drawn] {
        folder.write("book", format!("# A comment\nf7e6\n{bad}\n"));
        folder.refuses(&words, "book, line 3");
    }
    folder.write("book", "# A comment\n");
    folder.refuses(&words, "no opening");
    assert!(!folder.path("games").exists());
}

#[test]
fn a_suite_serves_as_a_book() {
    let folder = Folder::new();
    folder.write("book", format!("{FEN} bm b2b3; id \"one\";\n"));
    assert_eq!(folder.play(&format!("{QUICK} --games 1 --openings book"), "games")[0]["fen"], FEN);
}

#[test]
fn a_saved_book_gives_the_same_games() {
    let (folder, words) = (Folder::new(), format!("{QUICK} --variant haneto3v3 --games 6"));
    let games = |flags, out| {
        let records = folder.play(&format!("{words} {flags}"), out);
        records.iter().map(|record| record["turns"].clone()).collect::<Vec<_>>()
    };
    let balanced = games("--balanced --openings-out book", "first");
    assert_eq!(games("--openings book", "second"), balanced);
    assert_ne!(games("", "plain"), balanced);

    // A match that goes on has the same openings, also in a round that it left half played.
    folder.write("resumed", folder.read("first").lines().nth(2).unwrap());
    assert_eq!(games("--balanced --resume --openings-out again", "resumed"), balanced);
    assert_eq!(folder.read("again"), folder.read("book"));
}

#[test]
fn a_balanced_opening_is_neither_won_nor_lopsided() {
    let (folder, words) = (Folder::new(), format!("{QUICK} --variant hexachess --games 4 --balanced --openings book"));
    let uneven = "Ra1/Pe1,Ri9 1 13,0\nPa1/Pe1,Ri9,Ri8,Ri7,Rh9,Rg9 1 0,9\n";
    folder.write("book", uneven);
    folder.refuses(&words, "none of 2 openings in a row is near even");
    folder.write("book", format!("{uneven}startpos"));
    assert!(folder.play(&words, "games").iter().all(|record| record["opening"] == 3));
}
