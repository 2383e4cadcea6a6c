//! No output of `match`, `report` or `check` destroys a file.

use crate::folder::{Folder, QUICK, json_lines};
use crate::process::text;

#[test]
fn an_output_never_touches_an_input_or_a_file_of_another_kind() {
    let folder = Folder::new();
    folder.write("notes", "Dear class\n");
    folder.write("own.toml", "");
    folder.write("engines", "[a]\n");
    folder.run(&format!("{QUICK} --games 2 --out games --openings-out book"));
    folder.write("more", folder.read("games"));
    std::fs::hard_link(folder.path("book"), folder.path("link")).unwrap();
    let contents = || ["notes", "own.toml", "engines", "games", "more", "book"].map(|name| folder.read(name));
    let before = contents();
    for (words, file) in [
        ("report games --html more", "more"),
        ("report --html more games", "more"),
        ("report games --html ./games", "games"),
        ("match --variants own.toml --log own.toml", "own.toml"),
        ("match --variants own.toml --out own.toml", "own.toml"),
        ("match --openings book --log book", "book"),
        ("match --openings book --openings-out link", "link"),
        ("match --engines engines --log engines", "engines"),
        ("match --log games", "games"),
        ("match --openings-out notes", "notes"),
        ("match --out notes --resume", "notes"),
        ("match --out new --log new", "new"),
        ("match --out newer --openings-out newer", "newer"),
        ("check --junit notes", "notes"),
        ("check --variants own.toml --junit own.toml", "own.toml"),
    ] {
        // Only Unix tells a hard link. Elsewhere the link is replaced, which leaves the input whole too.
        if cfg!(unix) || file != "link" {
            assert_eq!(text(&folder.refuses(words, file).stdout), "", "{words}");
        } else {
            folder.run(&format!("{QUICK} --games 2 --openings book --openings-out link"));
        }
        assert_eq!(contents(), before, "{words}");
    }
}

#[test]
fn an_output_takes_a_file_of_its_own_kind() {
    let folder = Folder::new();
    for seed in [1, 2] {
        let before = std::fs::read_to_string(folder.path("log")).unwrap_or_default();
        folder.run(&format!("{QUICK} --games 2 --seed {seed} --out games{seed} --openings-out book --log log"));
        folder.run(&format!("report games{seed} --html page"));
        assert!(folder.read("page").contains(&format!("seed {seed};")) && folder.read("log").starts_with(&before));
        assert_eq!(folder.read("book").lines().count(), 2);
    }
}

#[test]
#[cfg(unix)]
fn records_can_go_down_a_pipe() {
    let records = Folder::new().run(&format!("{QUICK} --games 2 --out /dev/stdout"));
    assert_eq!(json_lines(&records).len(), 2);
}
