//! Matches as PGN, and reports on games that people played.

use nebuta::formats::{GameTree, PgnReader};
use nebuta::rules::Variants;
use serde_json::{Value, json};

use crate::folder::{Folder, QUICK, json_lines, strings};
use crate::process::text;

impl Folder {
    pub fn games(&self, name: &str) -> Vec<GameTree> {
        PgnReader::new(&self.bytes(name)[..], Variants::built_in().clone()).map(Result::unwrap).collect()
    }

    /// Without the warnings, and with the engines in the order of their names.
    fn figures(&self, files: &str) -> Vec<Value> {
        let figures = |mut summary: Value| {
            let engines = summary["engines"].as_array_mut().unwrap();
            engines.sort_by_key(|engine| engine["name"].to_string());
            // Their last digits depend on the order of the engines.
            let bounds = engines.iter_mut().filter_map(|engine| engine["rating_interval"].as_array_mut()).flatten();
            bounds.for_each(|bound| *bound = format!("{:.3}", bound.as_f64().unwrap()).into());
            let keys = ["variant", "games", "repeats", "engines", "wins_by_side", "wins", "draws", "forfeits", "turns"];
            keys.into_iter().map(|key| (key, summary[key].take())).collect()
        };
        json_lines(&self.run(&format!("report {files} --json"))).into_iter().map(figures).collect()
    }
}

fn rounds(games: &[GameTree]) -> Vec<u64> {
    games.iter().map(|game| game.tags.get("Round").unwrap().parse().unwrap()).collect()
}

#[test]
fn a_match_has_the_same_figures_in_its_pgn_as_in_its_records() {
    let engines = "--engine name=a depth=1 --engine name=b depth=2 --engine name=c nodes=30 --each option.Hash=1";
    for flags in ["--variant hexachess --resign movecount=1 score=100", "--variant hexachess3", "--variant quick"] {
        let folder = Folder::new();
        folder.write("my.toml", "[quick]\nbase = 'hexachess'\npips_to_win = 2");
        let flags = format!("--variants my.toml {flags} {engines} --games 12 --max-turns 40 --concurrency 2");
        folder.run(&format!("match {flags} --out records --pgnout pgn"));
        assert_eq!(folder.figures("pgn"), folder.figures("records"), "{flags}");
        assert_eq!(folder.figures("records pgn"), folder.figures("records"), "a game counts once");
        assert_eq!(folder.figures("pgn records"), folder.figures("pgn"), "a game counts once");

        folder.run("report records --pgnout again");
        let undated = |name| folder.read(name).lines().filter(|line| !line.starts_with("[Date ")).collect::<String>();
        assert_eq!(undated("again"), undated("pgn"));
        assert!(folder.read("pgn").contains("[Date \"2"));
    }
}

#[test]
fn stored_records_have_the_same_figures_as_pgn() {
    for file in ["e85cfe6/records.jsonl", "6b56cec/records.jsonl", "0.2.0/records.jsonl"] {
        let folder = Folder::new();
        folder.write("records", std::fs::read(format!("tests/data/stored/{file}")).unwrap());
        folder.run("report records --pgnout pgn");
        assert_eq!(folder.figures("pgn"), folder.figures("records"), "{file}");
    }
}

#[test]
fn a_game_has_its_scores_its_clocks_and_its_opening() {
    let folder = Folder::new();
    folder.run("match --each tc=600+1 option.Hash=1 --games 1 --max-turns 2 --out records");
    let mut record = json_lines(&folder.read("records")).remove(0);
    let search = |cp: i32, time: u64| json!({ "score": { "cp": cp }, "depth": 3, "time": time });
    record["turns"] = json!(["c1c2", "a3b3", "b1b2", "a2a3"]);
    record["searches"] = json!([null, search(25, 1500), search(-4, 10), search(0, 61_000)]);
    folder.write("records", record.to_string());
    folder.run("report records --pgnout pgn");
    let expected = r#"[Event "Nebuta match"] [Site "?"] [Date "????.??.??"] [Round "1"] [White "nebuta"] [Black "nebuta-2"]
        [Result "1/2-1/2"] [Variant "haneto"] [Termination "adjudication"] [Reason "max-turns"] [OpeningNumber "1"]
        [TimeControl "600+1"] 1. c1c2 {[%by opening]} 1... a3b3 {[%eval -0.25,3] [%emt 0:00:01.5] [%clk 0:09:59.5]}
        2. b1b2 {[%eval -0.04,3] [%emt 0:00:00.01] [%clk 0:10:00.99]}
        2... a2a3 {[%eval 0.00,3] [%emt 0:01:01] [%clk 0:08:59.5]} 1/2-1/2"#;
    assert!(folder.read("pgn").split_whitespace().eq(expected.split_whitespace()), "{}", folder.read("pgn"));
}

#[test]
#[cfg(unix)]
fn forfeits_and_stand_ins_are_named_and_nothing_private_is() {
    for (variant, mode, termination, forfeits) in [
        ("hexachess", "crash", "abandoned", "1 crash"),
        ("hexachess", "say SECRET", "rules infraction", "1 illegal-move"),
        ("hexachess3", "crash", "adjudication", "1 crash 4"),
    ] {
        let folder = Folder::new();
        let engines =
            format!("{} arg=--key=SECRET option.Token=SECRET depth=1 {}", folder.mock(mode), super::mock::REAL);
        folder.run(&format!("match --variant {variant} --games 3 --max-turns 9 {engines} --out records --pgnout pgn"));
        let (pgn, tags) = (folder.read("pgn"), folder.games("pgn").remove(0).tags);
        assert_eq!([tags.get("Termination"), tags.get("Forfeits")], [Some(termination), Some(forfeits)]);
        assert!(["SECRET", "Token", "mock.sh", "Traceback", "status"].iter().all(|part| !pgn.contains(part)), "{pgn}");
        assert_eq!(folder.figures("pgn"), folder.figures("records"));

        let review = |file: &str| {
            let mut objects = json_lines(&folder.run(&format!("review {file} --game 1 --depth 1 --json")));
            let last = objects.last_mut().unwrap().as_object_mut().unwrap();
            last.retain(|key, _| !["forfeit", "stand_ins"].contains(&key.as_str()));
            objects
        };
        assert_eq!(review("pgn"), review("records"));
        assert_eq!(review("pgn").iter().any(|turn| turn["by"] == "stand-in"), variant == "hexachess3");
    }
}

#[test]
fn a_resumed_match_has_each_game_once_wherever_its_pgn_was_cut() {
    let (folder, words) = (Folder::new(), format!("{QUICK} --out records --pgnout pgn --resume --games"));
    folder.run(&format!("{words} 2"));
    let (records, pgn) = (folder.read("records"), folder.read("pgn").replacen("{[%by", "{my note [%by", 1));
    let second = pgn.rfind("[Event").unwrap();
    let moves = pgn.rfind("]\n\n").unwrap();
    for cut in [0, second, second + 4, second + 60, moves + 3, pgn.len() - 20, pgn.len() - 4, pgn.len() - 2, pgn.len()]
    {
        folder.write("records", &records);
        folder.write("pgn", &pgn[..cut]);
        folder.run(&format!("{words} 4"));
        assert_eq!(rounds(&folder.games("pgn")), [1, 2, 3, 4], "{cut}");
        assert_eq!(folder.read("pgn").contains("my note"), cut > 0);
        assert_eq!(folder.figures("pgn"), folder.figures("records"));
    }
}

#[test]
fn the_pgn_of_all_shards_is_the_match() {
    let folder = Folder::new();
    for shard in [1, 2] {
        folder.run(&format!("{QUICK} --games 8 --shard {shard}/2 --out records{shard} --pgnout pgn{shard}"));
    }
    assert_eq!(rounds(&folder.games("pgn2")), [3, 4, 7, 8]);
    assert_eq!(folder.figures("pgn1 pgn2"), folder.figures("records1 records2"));
    folder.refuses("report pgn1 --sprt elo0=0 elo1=5", "--sprt needs a match's records");
}

#[test]
fn pgnout_replaces_nothing() {
    let folder = Folder::new();
    folder.run(&format!("{QUICK} --games 2 --out records --pgnout pgn"));
    folder.write("notes", "mine");
    folder.write("input", folder.read("pgn"));
    let before = folder.contents();
    for command in ["match --openings input", "report input", "review input"] {
        for (file, cause) in [("pgn", "has games already"), ("notes", "is not a PGN file"), ("records", "is not a PGN")]
        {
            folder.refuses(&format!("{command} --pgnout {file}"), cause);
        }
        folder.refuses(&format!("{command} --pgnout ./input"), "is an input");
    }
    assert!(folder.contents() == before);
}

#[test]
fn the_main_lines_of_pgn_are_openings() {
    let folder = Folder::new();
    let fen = "Mb1,Mb2/Ma2,Ma3/Me7,Mf7/Mg5,Mg6 1 - 0 0";
    folder.write("lines", format!("f7e6 g5f4\n{fen}\n"));
    folder.write("pgn", format!("1. f7e6! {{best}} (1. b1b2) g5f4 1-0\n\n[FEN \"{fen}\"]\n\n*\n"));
    let [lines, pgn] = ["lines", "pgn"]
        .map(|name| folder.play(&format!("{QUICK} --games 4 --openings {name}"), &format!("{name}.out")));
    assert_eq!((&lines, &strings(&pgn[0]["turns"])[..2]), (&pgn, &["f7e6", "g5f4"][..]));
    for (bad, cause) in [
        ("[Event \"x\"]\nf7e6 f7e6 *", "pgn, game 2, line 4: 'f7e6' cannot be played"),
        ("[Variant \"hexachess\"]\n*", "pgn, game 2, line 3: it is not an opening of 'haneto'"),
        ("b1b2 a3b4 b2b1 b4a3 b1b2 a3b4 b2b1 b4a3", "pgn, game 2, line 3: the game is already over"),
    ] {
        folder.write("pgn", format!("1. f7e6 *\n\n{bad}"));
        folder.refuses(&format!("{QUICK} --openings pgn"), cause);
    }
}

fn club_game(white: &str, black: &str, more_tags: &str, result: &str) -> String {
    format!("[White \"{white}\"]\n[Black \"{black}\"]\n{more_tags}\n1. c1c2 a3b3 {result}\n\n")
}

fn points(summary: &Value) -> Value {
    let engines = summary["engines"].as_array().unwrap().iter();
    engines.map(|engine| (engine["name"].as_str().unwrap(), engine["points"].clone())).collect()
}

#[test]
fn a_club_ranks_its_games_however_they_ended() {
    let (folder, odd) = (Folder::new(), "<b>Zoë & \"co\"");
    let games = [
        club_game("Ada", "Bo", "", "1-0"),
        club_game("Ada", "Bo", "", "1-0"),
        club_game("Bo", odd, "", "1/2-1/2"),
        club_game(odd, "Ada", "[Termination \"Time forfeit\"]", "0-1"),
        club_game("Bo", "Ada", "[Termination \"abandoned\"]", "0-0"),
        club_game("Bo", "Dee", "", "*"),
    ];
    folder.write("club", games.concat());
    let output = folder.exits(0, "report club ./club --json --html page --pgnout counted");
    assert!(text(&output.stderr).contains("club: games that have no result are left out: 1"), "{output:?}");
    let summary = json_lines(text(&output.stdout)).remove(0);
    assert_eq!(points(&summary), json!({ "Ada": 3.0, "Bo": 0.5, odd: 0.5 }));
    assert_eq!(
        json!(["games", "repeats", "wins_by_side", "wins", "draws", "forfeits"].map(|key| &summary[key])),
        json!([5, 0, [2, 1], { "resignation": 2, "time": 1 }, { "agreement": 1 }, {}])
    );
    assert_eq!((&summary["ranking"][0], &summary["engines"][0]["share"]), (&json!("Ada"), &json!(0.75)));
    let page = folder.read("page");
    assert!(page.contains("&lt;b&gt;Zoë &amp; &quot;co&quot;") && !page.contains("<b>"), "{page}");
    assert!(page.contains("Ada (side 1) wins by resignation") && page.contains("nobody wins, by abandonment"));
    assert_eq!(folder.figures("counted"), folder.figures("club"));
}

#[test]
fn three_people_share_the_point_as_their_result_says() {
    let folder = Folder::new();
    let game = |result| format!("[White \"a\"][Black \"b\"][Side3 \"c\"]\n1. c1c2 b5c5 {result}\n");
    folder.write("club", ["0-0-1", "1/2-0-1/2", "1/3-1/3-1/3", "1/3-1/3-1/3", "1/3-1/3-1/3"].map(game).concat());
    folder.run(&format!("{QUICK} --games 2 --out records"));
    let summaries = json_lines(&folder.run("--variant haneto3 report records club --json"));
    assert_eq!([&summaries[0]["games"], &summaries[1]["draws"]], [&json!(2), &json!({ "agreement": 4 })]);
    assert_eq!(points(&summaries[1]), json!({ "a": 1.5, "b": 1.0, "c": 2.5 }));
}

#[test]
fn a_bad_game_is_named_and_the_others_count() {
    let (folder, good) = (Folder::new(), club_game("Ada", "Bo", "", "1-0"));
    for (bad, cause) in [
        (club_game("Ada", "Bo", "", "c1c2 1-0"), "club, game 2, line 9: 'c1c2' cannot be played"),
        (club_game("Ada", "Bo", "[Forfeits \"3 crash\"]", "1-0"), "club, game 2, line 6: the tag Forfeits: '3 crash'"),
    ] {
        folder.write("club", [&*good, &bad, &good].concat());
        for command in ["report club --json", "review club --depth 1 --json"] {
            let output = folder.refuses(command, cause);
            let last = json_lines(text(&output.stdout)).pop().unwrap();
            assert!(last["games"] == 2 || last["game"] == 3, "{last}");
        }
    }
}
