//! Games as PGN.

use nebuta::engine::{Engine, Limits, Score};
use nebuta::formats::{AnnotatedTurn, GameTree, PgnReader, Tags};
use nebuta::rules::{GameState, Side, Turn, Variants};

use crate::{game_at, variant};

fn read_all(text: impl AsRef<[u8]>) -> Vec<Result<GameTree, String>> {
    let games = PgnReader::new(text.as_ref(), Variants::built_in().clone());
    games.map(|game| game.map_err(|error| error.to_string())).collect()
}

fn read(text: impl AsRef<[u8]>) -> GameTree {
    let [game] = read_all(text).try_into().unwrap();
    game.unwrap()
}

fn moves(tree: &GameTree) -> String {
    tree.to_pgn().unwrap().split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

#[test]
fn a_game_is_written_in_the_export_format() {
    let typed = "[Black \"Bo \\\\ Chen\"] [termination \"normal\"]\n[White \"Ada \"the rook\" Müller\"]\n\n\
                 {A short one.} c1c2! {my prep [%clk 0:01:00]} (b1b2 a3b3 ({or} a2b3)) a3b3 b1d3 c2b5 1-0";
    let expected = r#"[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "Ada \"the rook\" Müller"]
[Black "Bo \\ Chen"]
[Result "1-0"]
[Variant "haneto"]
[termination "normal"]

{A short one.} 1. c1c2 $1 {[%clk 0:01:00] my prep} (1. b1b2 a3b3 ({or}
1... a2b3)) 1... a3b3 2. b1d3,c2b5 1-0

"#;
    assert_eq!(read(typed).to_pgn().unwrap(), expected);
    assert_eq!(read(expected).to_pgn().unwrap(), expected);
}

#[test]
fn a_game_reads_the_same_however_it_was_typed_or_saved() {
    let clean = "[White \"Ada\"]\n[Result \"1/2-1/2\"]\n\n1. c1c2 a3b3 $6 2. b1d3,c2b5 {fine} 1/2-1/2\n";
    let utf_16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(utf_16).to_pgn().unwrap(), read(clean).to_pgn().unwrap());
    for typed in [
        &clean.replace('\n', "\r\n\r\n"),
        &clean.replace('\n', " "),
        &format!("Our club's games, all done\n% export\n\n{clean}\n\nThat is all.\n"),
        "[ white “Ada” ]\n1.C1-C2 1…a3xb3?! 2.b1d3, c2b5, done+ ; fine\n½–½",
        "[White \"Ada\"][Result \"0.5 - 0.5\"]\n1 c1 c2 a3b3$6\n2 . b1d3{\nfine\n}c2b5",
    ] {
        assert_eq!(read(typed).to_pgn().unwrap(), read(clean).to_pgn().unwrap(), "{typed}");
    }
}

#[test]
fn a_mistake_is_named_with_its_game_and_line_and_spares_the_other_games() {
    let deep = format!("c1c2 {}{}", "(c1c2 ".repeat(33), ")".repeat(33));
    let many_tags: String = (0..256).map(|number| format!("[T{number} \"x\"]")).collect();
    for (bad, line, cause) in [
        ("1. c1c2\nb1b2 *", 5, "'b1b2' cannot be played: not your piece"),
        ("1. e4 e5 *", 4, "'e4e5' cannot be played"),
        ("1. c1c2 Nf3 *", 4, "'Nf3' is no move"),
        ("1. c1c2 {never\nclosed *", 4, "no closing '}'"),
        ("1. c1c2\n(1. b1b2\na3b3", 5, "no closing ')'"),
        ("1. c1c2 ) *", 4, "closes no variation"),
        ("(1. c1c2) *", 4, "must follow a move"),
        ("1. c1c2 * a3b3", 4, "go on after the result"),
        ("1. c1c2 0-0-1", 4, "is not for 2 sides"),
        ("1. c1c2 1-1", 4, "more than one point"),
        ("[Result \"0-1\"]\n1. c1c2 1-0", 5, "is not that of the tag"),
        ("[Result \"won\"]", 4, "the tag Result: 'won' is no result"),
        ("[Variant \"chess\"]", 4, "the tag Variant: "),
        ("[Rules \"base = 'haneto', players = 9\"]", 4, "the tag Rules: "),
        ("[FEN \"Mb1 1 -\"]", 4, "the tag FEN: "),
        ("[Round \"3]\n[Site \"x\"]\n1. c1c2 *", 4, "a tag must look like"),
        (
            "[Variant \"hexachess\"][FEN \"Ra1/Pe1,Ri9 1 13,0\"]\na1i9 0-1",
            5,
            "contradicts the game, which has ended 1-0",
        ),
        ("[Variant \"hexachess3\"][FEN \"Pa1/-/Pj9 1 0,0,0\"] 0-1-0", 4, "names side 2, which cannot win"),
        ("{caf\u{fffd}} *", 4, "not UTF-8"),
        (&deep, 4, "nested more than 32 deep"),
        (&many_tags, 4, "at most 256 tags"),
        (&"{a long comment}\n".repeat(600_000), 3, "longer than 8 MiB"),
    ] {
        let games = read_all(format!("1. b1b2 *\n\n[Event \"bad\"]\n{bad}\n\n[Event \"good\"]\n\n1. c1c2 *\n"));
        let [Ok(_), Err(error), Ok(last)] = &games[..] else { panic!("{cause}: {games:?}") };
        assert!(error.starts_with(&format!("game 2, line {line}: ")) && error.contains(cause), "{cause}: {error}");
        assert_eq!((last.tags.get("Event"), last.turns.len()), (Some("good"), 1));
    }
}

#[test]
fn more_sides_have_names_rounds_and_results_of_their_own() {
    let mut game = game_at("hexachess3", "Pa1/Pc1/Pj9,Pk6 2 0,0,23 0 7");
    game.play(&"c1b1 j9j8 a1b1 j8j7 b1a1".parse::<Turn>().unwrap()).unwrap();
    let mut tree = GameTree::from(&game);
    tree.tags.set(Tags::name_of_side(Side::from_index(2).unwrap()), "Cy");
    tree.result = Some("1/2-0-1/2".parse().unwrap());
    let pgn = tree.to_pgn().unwrap();
    assert!(pgn.contains("[Result \"1/2-0-1/2\"]\n[Side3 \"Cy\"]\n[Variant \"hexachess3\"]\n[SetUp \"1\"]\n"), "{pgn}");
    assert_eq!(moves(&tree), "3... c1b1 j9j8 4. a1b1 j8j7 5. b1a1 1/2-0-1/2");
    assert_eq!(read(&pgn).result.unwrap().to_vec(), [0.5, 0.0, 0.5]);
}

/// A line of random turns, with random annotations and alternatives.
fn random_line(mut game: GameState, nesting: u32, rng: &mut fastrand::Rng) -> Vec<AnnotatedTurn> {
    const WORDS: [&str; 12] =
        ["{", "}", ";", "%", "[Event", "\"x\"]", "(", ")", "1-0", "é🎲", "\\", "a-rather-long-word-to-wrap"];
    let words = |rng: &mut fastrand::Rng| {
        (0..rng.usize(..40).saturating_sub(25)).map(|_| WORDS[rng.usize(..12)]).collect::<Vec<_>>().join(" ")
    };
    let mut line = Vec::new();
    for _ in 0..rng.usize(1..=60 >> (2 * nesting)) {
        let before = game.clone();
        while let Some(action) = rng.choice(game.legal_actions()) {
            game.play(&[action]).unwrap();
            if !game.is_mid_turn() || rng.u8(..30) == 0 {
                break;
            }
        }
        let Some(turn) = game.last_turn().filter(|_| before.outcome().is_none()) else { break };
        let mut turn = AnnotatedTurn::from(turn);
        (turn.comment, turn.nags) = (words(rng), (0..rng.u8(..3)).map(|_| rng.u8(..)).collect());
        turn.comment_before = if line.is_empty() && nesting > 0 { words(rng) } else { String::new() };
        while nesting < 2 && rng.u8(..8) == 0 {
            turn.variations.push(random_line(before.clone(), nesting + 1, rng));
        }
        line.push(turn);
        if game.is_mid_turn() {
            break;
        }
    }
    line
}

#[test]
fn any_tree_of_any_variant_comes_back_whole_from_a_file_of_many() {
    let mut rng = fastrand::Rng::with_seed(1);
    let own = ["haneto-bridges", "haneto-uneven", "haneto-tiny", "hexachess-medley", "hexachess-tiny"].map(variant);
    let mut trees = Vec::new();
    for variant in (0..10).flat_map(|_| Variants::built_in().iter().chain(&own)) {
        let mut tree = GameTree::from(&GameState::new(variant));
        tree.turns = random_line(tree.start.clone(), 0, &mut rng);
        tree.result = GameTree::from(&tree.end().unwrap()).result;
        tree.tags.set("White", "a \"b\"] \\ {c} [d \\\"");
        trees.push(tree);
    }
    let file: String = trees.iter().map(|tree| tree.to_pgn().unwrap()).collect();
    let read = read_all(&file);
    assert_eq!(read.len(), trees.len());
    for (read, tree) in read.into_iter().map(Result::unwrap).zip(trees) {
        assert_eq!(read.start.variant(), tree.start.variant());
        assert_eq!((read.tags, read.turns, read.result), (tree.tags, tree.turns, tree.result));
    }
}

#[test]
fn a_game_won_under_changed_rules_is_still_won_elsewhere() {
    let typed =
        "[Variant \"hexachess\"]\n[Rules \"base = 'hexachess', pips_to_win = 1\"]\n[FEN \"Ra1/Pd1,Pi9 1 0,0\"]\na1d1";
    let again = read(read(typed).to_pgn().unwrap());
    assert_eq!(
        (again.end().unwrap().outcome().unwrap().to_string(), moves(&again)),
        ("p1win".into(), "1. a1d1 1-0".into())
    );
}

#[test]
fn a_tree_that_could_not_be_read_again_is_not_written() {
    let refusal = |spoil: fn(&mut GameTree)| {
        let mut tree = read("c1c2 a3b3 b1d3");
        spoil(&mut tree);
        tree.to_pgn().unwrap_err().to_string()
    };
    assert!(refusal(|tree| tree.turns.swap(0, 1)).contains("'a3b3' cannot be played"));
    assert!(refusal(|tree| tree.turns.push(tree.turns[0].clone())).contains("'b1d3' cannot be played"));
    assert!(refusal(|tree| tree.turns[0].variations.push(vec![AnnotatedTurn::default()])).contains("cannot be played"));
    assert!(refusal(|tree| tree.tags.set("a\"]\n[b", "c")).contains("cannot be the name of a tag"));
    assert!(refusal(|tree| tree.turns[0].set_command("clk", "] x".into())).contains("is no command"));
    assert!(refusal(|tree| tree.result = "1-0-0".parse().ok()).contains("is not for 2 sides"));
}

#[test]
fn scores_are_for_side_1_and_times_are_as_in_chess() {
    let second = Side::from_index(1).unwrap();
    let eval = |name: &str, score, depth| {
        let mut turn = AnnotatedTurn::default();
        turn.set_score(&variant(name), second, score, depth);
        turn.command("eval").map(String::from).unwrap_or_default()
    };
    let scores = [Score::Cp(25), Score::Cp(0), Score::Mate(3), Score::Mate(-2), Score::Mate(1)];
    assert_eq!(scores.map(|score| eval("haneto", score, None)), ["-0.25", "0.00", "#-2", "#2", ""]);
    assert_eq!(eval("haneto3", Score::Cp(25), Some(9)), "0.25,9");
    let mut turn = AnnotatedTurn::default();
    turn.set_clock(std::time::Duration::from_secs(3670));
    turn.set_elapsed(std::time::Duration::from_millis(20));
    assert_eq!([turn.command("clk"), turn.command("emt")], [Some("1:01:10"), Some("0:00:00.02")]);
}

#[test]
fn a_review_adds_its_marks_once_and_leaves_people_their_own() {
    let mut tree = read("[Variant \"hexachess\"][FEN \"Ra1/Pe1,Ri9 1 13,13\"] a1b2! {bold} i9b2");
    let review = Engine::new(tree.end().unwrap()).review(&Limits::with_depth(3));
    for _ in 0..2 {
        tree.annotate(&review);
        tree = read(tree.to_pgn().unwrap());
        let expected =
            "1. a1b2 $1 $4 {[%chances 0,1000] [%mark blunder] bold} (1. a1i9) 1... i9b2 {[%chances 0,1000]} 0-1";
        assert_eq!((moves(&tree).as_str(), tree.tags.get("Accuracy").is_some()), (expected, true));
    }
}

#[test]
fn no_damage_to_a_file_makes_the_reader_panic() {
    let whole = read("[White \"é\"][Variant \"haneto3\"] {a} c1c2! {[%clk 1] b} (b1b2 b5c5 (b5b4)) ; c\nb5c5 1-0-0")
        .to_pgn()
        .unwrap();
    let (mut rng, mut read_and_refused) = (fastrand::Rng::with_seed(1), [0; 2]);
    for _ in 0..20_000 {
        let mut bytes = whole.clone().into_bytes();
        for _ in 0..rng.usize(1..4) {
            let (from, to) = (rng.usize(..bytes.len()), rng.usize(..bytes.len()));
            if rng.bool() { bytes.swap(from, to) } else { bytes[to] = bytes[from] }
        }
        for game in read_all(bytes) {
            read_and_refused[usize::from(game.is_err())] += 1;
            game.into_iter().for_each(|tree| assert_eq!(read(tree.to_pgn().unwrap()).turns, tree.turns));
        }
    }
    assert!(read_and_refused.iter().all(|&games| games > 1000), "{read_and_refused:?}");
}
