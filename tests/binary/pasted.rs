//! `read`: games as people paste them.

use serde_json::json;

use crate::process::{field, last_info, replies};

const START: &str = "Mb1,Mc1/Ma2,Ma3/Me7,Mf7/Mg5,Mg6 1 - 0 0";

fn read(text: &str) -> String {
    replies(format!("read {}", json!(text))).remove(0)
}

#[test]
fn every_form_of_a_game_reads_the_same() {
    for text in [
        "c1c2 a3b3 b1d3,c2b5".into(),
        "1. C1–C2 a3xb3\r\n2. b1d3, c2b5 # a jump".into(),
        "moves c1c2 a3b3 b1d3,c2b5".into(),
        ",,\nstartpos\n;;\nmoves c1c2 a3b3 b1d3,c2b5 ; id x\n,,".into(),
        "\u{feff}# notes\n\n`startpos moves c1c2 a3b3 b1d3,c2b5`".into(),
        "variant haneto c1c2 a3b3 b1d3,c2b5".into(),
        "I am done with variant haneto\nstartpos moves c1c2 a3b3 b1d3,c2b5".into(),
        format!("“variant HANETO {} moves c1c2 a3b3 b1d3,c2b5”", START.replace(',', ", ").replace('/', " / ")),
        format!("response variant haneto fen {START} moves c1c2 a3b3 b1d3,c2b5"),
        format!("position startpos\nplayer 1> quit\nPOSITION variant haneto fen\n{START}\nmoves c1c2 a3b3\nb1d3,c2b5"),
    ] {
        assert_eq!(read(&text), format!("reading variants haneto fen {START} moves c1c2 a3b3 b1d3,c2b5"), "{text}");
    }
    assert_eq!(replies("read \"c1c2\" a3b3 # as typed"), [read("c1c2 a3b3")]);
}

#[test]
fn operations_are_skipped_however_they_are_written_and_the_last_position_counts() {
    let fen = "Ra1/Pe1,Ri9 1 13,0";
    for text in [
        format!("variant hexachess fen {fen} bm a1i9; id \"x\";"),
        format!("{fen} 0 0 dm 1; acd 3; noop; Private_1 \"a \\\"; b\" 7;"),
        format!("{fen} c0 \"variant haneto startpos # ;\"; c1 plain;"),
        format!("{fen} D1 20; D2 400"),
        format!("{fen} D1 20"),
        format!("{fen} # first\n; bm a1i9 # second\n; id x"),
        format!("my notes\n{fen}"),
        format!("{fen};bm a1i9;unknown"),
        format!("`{fen} bm a1i9`"),
        format!("\"{fen} id \"\"x\"\";\""),
        format!("# a suite\nvariant haneto startpos ; id \"open\nc1c2 bm a3b3;\n\n{fen} ; id last\n# end"),
        format!("{START}\nvariant haneto4 startpos\n{fen}"),
    ] {
        assert_eq!(read(&text), format!("reading variants hexachess fen {fen} 0 0 moves"), "{text}");
    }
    for operations in ["bm b1d3;", "c0 \"x\"", "Mine 1;", "D1 9", "; mine"] {
        assert_eq!(read(&format!("c1 c2 a3 b3 {operations}")), read("c1c2 a3b3"), "{operations}");
    }
    assert_eq!(read(&format!("{fen} hmvc 97; fmvn 80;")), read(&format!("{fen} 97")));
}

#[test]
fn a_fen_names_every_variant_that_it_fits_and_the_present_one_first() {
    assert_eq!(field(&read(START), "variants"), "haneto,haneto4,haneto2v2");
    assert_eq!(field(&read(&format!("fen {START} moves b1b2 a3b4 b2b1")), "variants"), "haneto");
    assert_eq!(field(&replies(format!("newgame haneto2v2\nread {START}"))[1], "variants"), "haneto2v2,haneto,haneto4");
    assert_eq!(read("Ra1/Pe1, Ri9 1 13, 0"), "reading variants hexachess fen Ra1/Pe1,Ri9 1 13,0 0 0 moves");
}

#[test]
fn a_mistake_is_that_of_the_variant_that_comes_nearest() {
    for (text, code, words) in [
        ("Ra1/Pe1,Rz9 1 13,0", "bad-position", "'z9'"),
        ("Pa1/Rk11/Pk1 1 0,0,0", "bad-position", "'k1'"),
        ("Pa1/Rk11/Pk6 1 0,0", "bad-position", "pip counts"),
        ("Mb1,Mc1/Ma2,Ma3/Me7,Mf7/Mg5,Mg6 3 c3", "bad-position", "'c3' is empty"),
        ("Ra1/Pe1,Ri9 1 0,0 moves a1a2 e1e5", "illegal-move", "action 2 'e1e5'"),
        ("c1c2 a3", "syntax", "action 2 'a3'"),
        ("c1c2 a3b3 b1d3 dne; id x;", "syntax", "action 4 'dne'"),
        ("c1c2; a3b3; b1b2", "syntax", "'a3b3' is no operation"),
        ("Ra1/Pe1,Ri9 1 13,0 a1a2; id x;", "bad-position", "'a1a2'"),
        ("Ra1/Pe1,Ri9 1 13,0 mves a1a2", "bad-position", "'mves'"),
        ("Ra1/Pe1,Ri9 1 13,0 variant haneto", "bad-position", "'variant'"),
        ("startpos ; id x D1 8", "syntax", "'D1 8' needs a ';'"),
        ("startpos ; noop bm b1b2", "syntax", "'bm b1b2' needs a ';'"),
        ("variant hexachess id Ra1/Pe1,Ri9 1 13,0", "syntax", "'id'"),
        ("position", "syntax", "'startpos'"),
        ("variant", "syntax", "a name"),
        ("variant chess startpos", "unknown-variant", "'chess'"),
        ("my notes", "no-game", "'my'"),
        (" # nothing", "no-game", "blank"),
        (",,", "no-game", "blank"),
        (r#""";"";"#, "no-game", "blank"),
        (", , # nothing", "no-game", "blank"),
        (",, ; id x", "no-game", "no position"),
    ] {
        let error = read(text);
        assert!(error.starts_with(&format!("error {code} ")) && error.contains(words), "{text}: {error}");
    }
}

#[test]
fn a_variant_may_have_any_name() {
    for name in ["position", "variant", "fen", "moves", "1.", "bm", "startpos", "c1c2"] {
        let define = json!(format!("['{name}']\nbase = 'haneto'"));
        let lines = replies(format!("define {define}\nread position variant {name} fen {START} moves"));
        assert_eq!(lines, [format!("reading variants {name} fen {START} moves")]);
    }
}

#[test]
fn reading_changes_nothing_even_when_it_fails() {
    let lines = replies("read variant hexachess startpos\nread variant chess startpos\nquery fen\ngo depth 1");
    assert_eq!(lines[2], format!("response {START}"));
    assert!(last_info(&lines).contains(" pv "));
}
