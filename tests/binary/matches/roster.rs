//! `--engines`

use crate::folder::Folder;

const ONE_GAME: &str = "match --games 1 --max-turns 1 --each depth=2 option.Hash=1";

#[test]
fn a_file_gives_the_engines_that_its_words_would() {
    let folder = Folder::new();
    let toml = "['zoë']\ntc = 5\noption.Seed = 1_000\noption.Ponder = false\n\n\
                [b]\nname = \"c\"\narg = [\"--variant\", \"haneto\"]\ntimeout = 2.5\n";
    let words = "--engine name=first --engine name=zoë tc=5 option.Seed=1000 option.Ponder=false \
                 --engine name=c arg=--variant arg=haneto timeout=2.5";
    let expected = folder.play(&format!("{ONE_GAME} {words}"), "flags");
    let utf16 = format!("\u{feff}{}", toml.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (out, bytes) in [("plain", toml.as_bytes().to_vec()), ("windows", utf16)] {
        folder.write("engines", bytes);
        assert_eq!(folder.play(&format!("{ONE_GAME} --engines engines --engine name=first"), out), expected);
    }
}

#[test]
fn a_bad_file_is_named_before_any_game() {
    let (folder, words) = (Folder::new(), format!("{ONE_GAME} --engines engines --out games"));
    folder.refuses(&words, "engines cannot be read");
    for (toml, complaint) in [
        ("", "engines has no engine"),
        ("[a]\n\ncmd = python3", "engines, line 3: not TOML"),
        ("[a]\n[a]", "engines, line 2: not TOML"),
        ("depth = 1", "engines, depth: each engine needs a table"),
        ("[[engine]]\nname = 'a'", "each engine needs a table"),
        ("[a]\nargs = 'x'", "engines, [a] args=x: the keys are"),
        ("[a]\ndepth = 0", "engines, [a] depth=0: it takes a whole number above 0"),
        ("[a]\ncmd = ['sh', 'x']", "engines, [a]: cmd takes a string"),
    ] {
        folder.write("engines", toml);
        folder.refuses(&words, complaint);
    }
    assert!(!folder.path("games").exists());
}
