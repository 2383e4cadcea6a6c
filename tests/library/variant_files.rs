//! Users' own variants.

use nebuta::engine::{Engine, Limits, Score};
use nebuta::rules::{GameState, Turn, VariantError, Variants};

use crate::play::wins_against_random_movers;
use crate::{game_at, variant};

pub fn loaded(toml: &str) -> Variants {
    let mut variants = Variants::built_in().clone();
    variants.load("my.toml", toml).unwrap();
    variants
}

fn result_after(mut game: GameState, actions: &str) -> String {
    game.play(&actions.parse::<Turn>().unwrap()).unwrap();
    game.outcome().map_or("none".into(), |outcome| outcome.to_string())
}

#[test]
fn thresholds_decide_games() {
    let variants = loaded(
        "[quick]\nbase='hexachess'\npips_to_win=8\n[four]\nbase='haneto3'\ncentre_to_win=4\n\
         [twice]\nbase='haneto'\nrepetitions=2\n[short]\nbase='haneto'\nquiet_limit=3",
    );
    let at = |name, fen| GameState::from_fen(variants.get(name).unwrap(), fen).unwrap();
    let start = |name| GameState::new(variants.get(name).unwrap());
    assert_eq!(result_after(at("quick", "Ra1/Pe1,Pi9 1 7,0"), "a1e1"), "p1win");
    let three_two_one = "Mc3,Md3,Cc4/Me4,Me5/Md5,Mg6 1 -";
    assert_eq!(result_after(at("haneto3", three_two_one), ""), "p1win");
    assert_eq!(result_after(at("four", three_two_one), ""), "none");
    assert_eq!(result_after(start("twice"), "b1b2 a3b4 b2b1 b4a3"), "draw");
    assert_eq!(result_after(start("short"), "b1b2 a3b4 b2b1"), "draw");
    assert_eq!(result_after(GameState::new(&variant("haneto-endless")), &"b1b2 a3b4 b2b1 b4a3 ".repeat(100)), "none");
}

#[test]
fn a_missing_cell_stops_a_rook_and_not_a_knight() {
    let game = game_at("hexachess-holes", "Ra1,Nb1/Pi9 1 0,0");
    assert_eq!(result_after(game.clone(), "b1d1 i9i8 a1c3"), "none");
    let error = game.clone().play(&"a1g7".parse::<Turn>().unwrap()).unwrap_err();
    assert!(error.to_string().ends_with("blocked by the hole at d4"), "{error}");
}

#[test]
fn the_board_with_rows_of_4_5_6_6_5_4_is_played_to_the_end() {
    let rows = variant("haneto-rows");
    let lengths: Vec<usize> = rows.cells().chunk_by(|a, b| a.rank() == b.rank()).map(<[_]>::len).collect();
    assert_eq!(lengths, [4, 5, 6, 6, 5, 4]);
    assert_eq!(wins_against_random_movers(&rows, 4), 4);
}

#[test]
fn a_jump_over_five_is_played_and_searched() {
    let game = game_at("haneto-full", "Ma4,Mb1/Mb4,Ma2/Mc4,Mc6/Md4,Me7/Me4,Mg6/Mf4,Me2 1 -");
    assert_eq!(result_after(game.clone(), "a4g4,b4c3,c4d3,d4d5,e4e5,f4c4"), "none");
    let mut engine = Engine::new(game);
    engine.game_mut().play(&"a4g4".parse::<Turn>().unwrap()).unwrap();
    assert!(game_at("haneto-full", &engine.game().fen()).fen().contains(" b4,c4,d4,e4,f4 "));
    let best = engine.search(&Limits::with_depth(3)).unwrap();
    engine.game_mut().play_turn(&best.turn).unwrap();

    // Here only all five together fill the centre.
    let mut engine = Engine::new(game_at("haneto-full", "Ma1,Mc4/Mb2,Ma2/Mc3,Mc6/Md4,Me7/Me5,Mf6/Mf3,Me2 1 -"));
    let best = engine.search(&Limits::with_nodes(1)).unwrap();
    engine.game_mut().play_turn(&best.turn).unwrap();
    assert_eq!((best.score, engine.game().outcome().unwrap().to_string().as_str()), (Score::Mate(1), "p1win"));
}

#[test]
fn a_printed_variant_loads_as_itself() {
    for built_in in Variants::built_in().iter() {
        assert_eq!(loaded(&built_in.to_toml()).get(built_in.name()), Ok(built_in));
    }
}

#[test]
fn bases_may_come_later_and_a_built_in_variant_can_be_corrected() {
    let variants = loaded("[b]\nbase='A'\n[a]\nbase='haneto'\nplayers=4\n[haneto]\nbase='haneto'\nmissing=[]");
    let b = variants.get("B").unwrap();
    assert_eq!((b.players(), b.sides(), b.cells().len()), (4, 4, 37));
    assert!(b.to_toml().contains("quiet_limit = 400"));
    assert_eq!(variants.get("haneto3").unwrap().cells().len(), 30);
}

#[test]
fn a_mistake_is_refused_with_its_line_and_cause_and_loads_nothing() {
    let sixteen = "Pa1 Pa2 Pa3 Pa4 Pa5 Pb1 Pb2 Pb3 Pb4 Pb5 Pc1 Pc2 Pc3 Pc4 Pc5 Pc6";
    let queen = "{leaps=[],slides=[[1,0],[1,1]]}";
    let five_seats = "seats=[{cells='b1 c1'},{cells='a2 a3'},{cells='e7 f7'},{cells='g5 g6'},{cells='b5 c6'}]";
    for (text, line, cause) in [
        ("base='haneto'\ncenter='c3'", 5, "unknown key `center`"),
        ("base='haneto'\ncentre=[\n'c3',\n'd4']", 7, "d4 is off the board"),
        ("base='haneto'\ncentre='c3 c3'", 5, "c3 is used twice"),
        ("base='haneto'\ncentre=[]", 5, "at least one"),
        ("base='haneto'\nboard_side=5", 5, "5 is past the limits, 2 to 4"),
        ("base='hexachess'\nboard_side=7", 5, "7 is past the limits, 2 to 6"),
        ("base='haneto'\nmissing='b1'", 3, "inherits seats from its base"),
        ("base='haneto'\npips_to_win=3", 5, "no key of a haneto variant"),
        ("base='haneto'\nplayers='two'", 5, "expected a whole number"),
        ("base='haneto'\ncentre=[\n'c3',\n'hub']", 7, "'hub'"),
        ("base='haneto'\n\ncentre=3", 6, "expected text in quotes"),
        ("base='haneto'\n\nbase2.x=3", 6, "unknown key `base2`"),
        ("base='haneto'\n[[bad.seats]]\ncells='b1 c1'\ncolor='red'", 7, "unknown key `color`"),
        ("base='haneto'\nseats=[\n'b1 c1']", 6, "expected a seat such as { cells"),
        ("base='haneto'\nseats=[{},\n{name=\"a\\nb\"}]", 6, "not one line"),
        ("base='haneto'\nplayers=99999999999999999999", 5, "a whole number"),
        (&format!("base='haneto'\nmissing='{}'", "a1 ".repeat(92)), 5, "more than 91 items"),
        ("base='haneto'\nplayers=5", 5, "2 to 4"),
        ("base='haneto'\nseats_in_use=[1,1]", 5, "named twice"),
        ("base='haneto'\nrepetitions=1", 5, "0 turns the rule off"),
        ("base='haneto'\nquiet_limit=-1", 5, "past the limits"),
        ("base='haneto'\nseats=[{cells='b1'},{cells='a2 a3'}]", 5, "two starting cells"),
        ("base='hexachess3'\nsides=2", 5, "3 to 3"),
        (&format!("base='hexachess'\nseats=[{{pieces='{sixteen}'}},{{pieces='Pi9'}}]"), 5, "1 to 15"),
        ("base='haneto'\ncentre='b1'", 5, "over before its first turn"),
        ("base='haneto'\nbridged=[\n'd4',\n'c3']", 7, "only a missing one can be bridged"),
        ("base='haneto'\nbridged='h9'", 5, "h9 is off the board"),
        ("base='hexachess'\nbridged='d4'", 5, "no key of a hexachess variant"),
        ("base='haneto'\nrook.pips=4", 5, "no key of a haneto variant"),
        ("base='haneto'\nseats=[{cells='b1 c1'},\n{cells='a2 a3',drop='d4'}]", 6, "d4 is off the board"),
        ("base='hexachess'\nseats=[{pieces='Pa1'},\n{pieces='Pi9',drop='e5'}]", 6, "nothing to drop"),
        ("base='hexachess'\nrook.range=2\nrook.pips=0", 6, "rook.pips: 0 is past the limits, 1 to 30"),
        ("base='hexachess'\n[bad.pawn]\nrange=11", 6, "pawn.range: 11 is past the limits, 0 to 10"),
        ("base='hexachess'\nrook.pips=2\nrook.leaps=[[0,0]]", 6, "[0, 0] is past the limits"),
        ("base='hexachess'\nrook.slides=[[2,-1]]", 5, "[2, -1] is past the limits"),
        ("base='hexachess'\nrook.slides=[[9223372036854775807,1]]", 5, "is past the limits"),
        ("base='hexachess'\nrook.slides=[[1,1,1]]", 5, "two numbers"),
        ("base='hexachess'\nknight.leaps=[2,1]", 5, "expected a list in [ ]"),
        ("base='hexachess'\nknight.leap=[[2,1]]", 5, "unknown key `leap`"),
        ("base='hexachess'\nknight=3", 5, "a piece's keys"),
        (&format!("base='hexachess3'\npawn={queen}\nknight={queen}\nrook={queen}"), 3, "630 moves"),
        ("base='hexachess'\ncorrects_board=true", 5, "no key of a hexachess variant"),
        ("base='haneto'\ncorrects_board=true\n[too]\nbase='bad'\ncorrects_board=true", 8, "only one table"),
        (&format!("base='haneto3'\ncorrects_board=true\n{five_seats}"), 5, "'haneto6' does not fit this board"),
        ("base='chess'", 4, "'chess' is no known variant"),
        ("base='bad'", 4, "circle"),
        ("base='other'\n[other]\nbase='bad'", 6, "circle"),
        ("pips_to_win=8", 3, "needs the key 'game'"),
        ("base='haneto'\n[GOOD]", 5, "defined twice"),
        ("base='haneto'\n['two words']", 5, "must be 1 to 40"),
        ("base=haneto", 4, "not TOML"),
    ] {
        let mut variants = loaded("[earlier]\nbase='haneto'");
        let error = variants.load("my.toml", &format!("[good]\nbase='haneto'\n[bad]\n{text}")).unwrap_err().to_string();
        assert!(error.starts_with(&format!("my.toml, line {line}: ")) && error.contains(cause), "{text}: {error}");
        assert!(variants.get("earlier").is_ok() && variants.get("good").is_err());
    }
}

#[test]
fn files_are_read_as_people_save_them() {
    let folder = tempfile::tempdir().unwrap();
    let load = |bytes: &[u8]| {
        let (path, mut variants) = (folder.path().join("my.toml"), Variants::built_in().clone());
        std::fs::write(&path, bytes).unwrap();
        variants.load_file(&path).and_then(|()| variants.get("quick").cloned())
    };
    let clean = load(b"[quick]\nbase = 'hexachess'\npips_to_win = 8\n").unwrap();
    let windows = "\u{feff}[quick]\r\nbase = 'Hexachess' # é\r\n\r\npips_to_win = 8";
    assert_eq!(load(windows.as_bytes()).unwrap(), clean);
    assert_eq!(load(&windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap(), clean);
    assert!(load(&[b'#'; (1 << 20) + 1]).unwrap_err().to_string().ends_with("is over 1 MiB"));
    for path in [folder.path(), &folder.path().join("absent")] {
        assert!(matches!(Variants::built_in().clone().load_file(path), Err(VariantError::Unreadable { .. })));
    }
}

#[test]
fn the_number_of_variants_is_bounded() {
    let chain = |count: usize| (0..count).map(|n| format!("[v{n}]\nbase='v{}'\n", n + 1)).collect::<String>();
    let mut variants = loaded(&format!("{}[v989]\nbase='haneto'", chain(989)));
    assert_eq!(variants.iter().count(), 1000);
    assert!(variants.load("more.toml", "[more]\nbase='v0'").unwrap_err().to_string().contains("at most 1000"));
}
