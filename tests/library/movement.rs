//! Bridges, drops and pieces of one's own, and correcting the board.

use nebuta::engine::{Engine, Limits, Score};
use nebuta::protocol::Board;
use nebuta::rules::{GameState, PieceKind, Turn, Variant, Variants};
use serde_json::json;

use crate::variant_files::loaded;

const BISHOPS: &str = include_str!("../../examples/variants/hexachess-bishops.toml");
const BRIDGED: &str = include_str!("../../examples/variants/haneto-bridged.toml");

fn own(toml: &str, name: &str) -> Variant {
    loaded(toml).get(name).unwrap().clone()
}

/// The FEN after `actions`, or why they are refused.
fn after(variant: &Variant, fen: &str, actions: &str) -> String {
    let mut game = GameState::from_fen(variant, fen).unwrap();
    game.play(&actions.parse::<Turn>().unwrap()).map_or_else(|error| error.to_string(), |()| game.fen())
}

#[test]
fn a_bridge_is_crossed_by_steps_and_jumps_and_never_stood_on() {
    let (bridged, fen) = (own(BRIDGED, "haneto3-bridged"), "Mc3,Mb4/Mc4,Me4/Mg5,Mg6 1 -");
    for (actions, expected) in [
        ("c3e5", "Mb4,Me5/Mc4,Me4/Mg5,Mg6 2 - 1 1"),
        ("b4f4", "Mc3,Mf4/Mc4,Me4/Mg5,Mg6 1 c4,e4 0 0"),
        ("c3d4", "d4 is not on this board"),
        ("b4f4,c4d4", "d4 is not on this board"),
        ("c3f6", "not that piece's move"),
    ] {
        assert!(after(&bridged, fen, actions).contains(expected), "{actions}");
    }
    assert!(after(&crate::variant("haneto3"), fen, "c3e5").ends_with("blocked by the hole at d4"));
}

#[test]
fn a_refusal_tells_the_pieces_own_moves() {
    let (bishops, fen) = (own(BISHOPS, "hexachess-bishops"), "Ra1,Nb1/Pc2,Ri9 1 0,0");
    for (action, expected) in [
        ("a1c2", "Nb1,Rc2/Ri9 2 1,0 0 1"),
        ("a1e3", "blocked by the piece on c2"),
        ("a1a5", "a rook goes at most three steps in a line; or goes one step and one more after a turn of 60 degrees"),
        ("b1d1", "a knight goes one step and one more after a turn of 60 degrees, over anything"),
    ] {
        assert!(after(&bishops, fen, action).contains(expected), "{}", after(&bishops, fen, action));
    }
}

#[test]
fn proofs_count_the_variants_pips() {
    // Only a pawn's 15 pips win, and the knight forks two pawns that cannot run.
    let royal = own("[royal]\nbase = 'hexachess'\npawn = { leaps = [], pips = 15 }", "royal");
    for (fen, turns) in [("Na1/Pc1,Ri9 1 0,0", 1), ("Na1/Pe3,Pc5,Ri7 1 0,0", 2)] {
        let mut limits = Limits::default();
        limits.mate = Some(turns);
        let best = Engine::new(GameState::from_fen(&royal, fen).unwrap()).search(&limits).unwrap();
        assert_eq!(best.score, Score::Mate(turns as i32), "{fen}");
    }
}

#[test]
fn each_key_of_a_piece_is_inherited_by_itself() {
    let far = own(&format!("[far]\nbase = 'hexachess-bishops'\nrook.range = 0\n{BISHOPS}"), "far");
    let rook = &serde_json::to_value(Board::of(&far)).unwrap()["pieces"][2];
    assert_eq!(
        [&rook["leaps"], &rook["slides"], &rook["range"], &rook["pips"]],
        [&json!([]), &json!([[1, 0], [1, 1]]), &json!(0), &json!(4)]
    );
    assert_eq!((far.pips_of(PieceKind::Rook), far.pips_of(PieceKind::Knight)), (4, 2));
}

#[test]
fn the_usual_movement_is_the_same_however_it_is_spelled() {
    let spelled = "[hexachess]\nbase = 'hexachess'\n[hexachess.knight]\nleaps = [[1, 1], [0, 2], [2, 0]]";
    assert_eq!(own(spelled, "hexachess"), crate::variant("hexachess"));
    for variant in Variants::built_in().iter() {
        assert!(["leaps", "bridged"].iter().any(|key| variant.to_toml().contains(key)));
    }
}

#[test]
fn the_board_tells_its_bridges_and_drops() {
    let board = Board::of(&own(include_str!("../data/odd_moves.toml"), "haneto-bridges"));
    assert_eq!(Vec::from_iter(board.bridged.iter().map(|cell| &cell.name)), ["d4", "e4", "f7"]);
    assert!(board.cells.iter().any(|cell| cell.name == "c4" && cell.neighbours.contains(&"f4".into())));
    assert_eq!([board.teams[0].drop.join(" "), board.teams[3].drop.join(" ")], ["b1 c3", "g5 g6"]);
}

#[test]
fn one_table_corrects_the_board_of_all_eight() {
    let variants = loaded(
        "[mine]\nbase = 'haneto5'\n[haneto4]\nbase = 'haneto4'\nquiet_limit = 9\n\
         [real]\nbase = 'haneto3'\nbridged = 'd4'\ncorrects_board = true\n[heir]\nbase = 'real'",
    );
    let bridged = variants.iter().filter(|variant| !Board::of(variant).bridged.is_empty());
    assert_eq!(bridged.count(), 8 + 3);
    for old in Variants::built_in().iter() {
        let text = variants.get(old.name()).unwrap().to_toml();
        let text =
            text.replace("bridged = [\"d4\"]", "bridged = []").replace("quiet_limit = 9\n", "quiet_limit = 400\n");
        assert_eq!(text, old.to_toml());
    }
    let alone = loaded("[haneto]\nbase = 'haneto'\nbridged = 'd4'\ncorrects_board = false");
    assert_eq!(alone.get("haneto3"), Variants::built_in().get("haneto3"));
}

#[test]
fn a_variant_that_is_over_at_its_start_opens_only_as_a_record_has_it() {
    let recorded = crate::variant("haneto").to_toml().replace(r#""c3", "d3", "c4", "e4", "d5", "e5""#, r#""b1""#);
    assert!(GameState::new(&Variant::stored("haneto", &recorded).unwrap()).outcome().is_some());
    let error = Variants::built_in().clone().load("mine.toml", &recorded).unwrap_err();
    assert!(error.to_string().contains("over before its first turn"), "{error}");
    // A full centre with no leader is still to be played for.
    assert!(GameState::new(&own("[tied]\nbase = 'haneto'\ncentre = 'b1 a2'", "tied")).outcome().is_none());
}

#[test]
fn every_example_loads_and_is_played() {
    let mut variants = Variants::built_in().clone();
    for file in std::fs::read_dir("examples/variants").unwrap() {
        variants.load_file(&file.unwrap().path()).unwrap();
    }
    assert_eq!(variants.iter().count(), 10 + 10);
    for variant in variants.iter().skip(10) {
        assert!(variant.game_name() == "hexachess" || variant.cells().len() == 30);
        let mut engine = Engine::new(GameState::new(variant));
        for _ in 0..12 {
            let best = engine.search(&Limits::with_nodes(300)).unwrap();
            engine.game_mut().play_turn(&best.turn).unwrap();
        }
    }
}
