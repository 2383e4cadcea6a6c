//! What a FEN may look like, and how it is judged.

use nebuta::rules::{GameState, Reason, Turn};

use crate::{game_at, variant};

#[test]
fn order_case_and_the_last_fields_are_free() {
    let game = game_at("haneto", " mC1,cb2,Mb1/ma3,ma2/Mf7,Me7/Mg6,Mg5\t2  A3,a2 ");
    assert_eq!(game.fen(), "Mb1,Mc1,Cb2/Ma2,Ma3/Me7,Mf7/Mg5,Mg6 2 a2,a3 0 0");
}

#[test]
fn each_fault_is_named() {
    let rest = "Ma2,Ma3/Me7,Mf7/Mg5,Mg6";
    let haneto = |first: &str, fields: &str| ("haneto", format!("{first}/{rest} {fields}"));
    let hexachess = |fen: &str| ("hexachess", fen.to_owned());
    for ((name, fen), cause) in [
        (haneto("Mb1,Mc1", "1"), "has 2 of the three"),
        (haneto("Mb1,Mc1/Mb5,Mc6", "1 -"), "wrong number of teams: 5"),
        (haneto("Mb1,Md4", "1 -"), "'d4' is not on the board"),
        (haneto("Mb1,Ma2", "1 -"), "'a2' is used twice"),
        (haneto("Mb1,Rc1", "1 -"), "'Rc1' is a piece of the other game"),
        (haneto("Mb1,Qc1", "1 -"), "'Qc1' is no piece"),
        (haneto("Mb1,Mc1,Mc2", "1 -"), "more members than the 2"),
        (haneto("Mb1,Mc1,Cc2,Cb2", "1 -"), "more captains than the 1"),
        (haneto("Mb1,Cc1", "1 -"), "team 1 needs both its members"),
        (haneto("Mb1,Mc1", "1 c3"), "'c3' is empty"),
        (haneto("Mb1,Mc1", "1 a2,a2"), "'a2' is named twice"),
        (haneto("Mb1,Mc1", "1 a2,a3,e7,f7,g5"), "than the 4 that one jump can pass"),
        (haneto("Mb1,Mc1", "1 - 2147483648 0"), "'2147483648' is no whole number"),
        (haneto("Mb1,Mc1", "1 - 0 -1"), "'-1' is no whole number"),
        (haneto("Mb1,Mc1", "3 -"), "'3' does not exist"),
        (haneto("Mb1,Mc1", "0 -"), "'0' does not exist"),
        (hexachess("Pa1/Pe1 1 0"), "wrong number of pip counts: 1"),
        (hexachess("Pa1/Pe1 1 15,16"), "two players have the winning pips"),
        (hexachess("Pa1/Pe1 1 1.5,0"), "'1.5' is no whole number"),
        (hexachess("-/- 1 0,0"), "player 1 is to move but has no piece"),
        (("hexachess3", "Pa1/-/Pe1 2 0,0,0".into()), "player 2 is to move but has no piece"),
    ] {
        let error = GameState::from_fen(&variant(name), &fen).unwrap_err().to_string();
        assert!(error.contains(cause), "{fen}: {error}");
    }
}

#[test]
fn a_fen_is_judged_as_if_a_turn_had_just_ended() {
    let full = "Mc3,Md3/Ma3,Mc4/Me4,Md5,Ce5/Mg5,Mg6";
    for (name, fen, reason) in [
        ("haneto", format!("{full} 2 - 999 0"), Some(Reason::Centre)),
        ("haneto", format!("{full} 2 c3 999 0"), None),
        ("hexachess", "Pa1/Pe1 1 0,0 100 0".into(), Some(Reason::Quiet)),
        ("hexachess", "-/Pe1 1 0,0".into(), Some(Reason::Survivor)),
        ("hexachess", "-/Pe1 1 15,0".into(), Some(Reason::Pips)),
    ] {
        assert_eq!(game_at(name, &fen).outcome().map(|outcome| outcome.reason), reason, "{fen}");
    }
}

#[test]
fn counts_stop_where_a_fen_can_still_hold_them() {
    let mut game = game_at("haneto-endless", "Mb1,Mc1/Ma2,Ma3/Me7,Mf7/Mg5,Mg6 1 - 2147483647 2147483647");
    game.play(&"b1b2".parse::<Turn>().unwrap()).unwrap();
    assert!(game_at("haneto-endless", &game.fen()).fen().ends_with(" 2147483647 2147483647"));
}
