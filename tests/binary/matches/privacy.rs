//! The page of `report --html` is for publishing.

use super::mock::REAL;
use crate::folder::Folder;

#[test]
fn the_page_has_no_command_no_option_and_no_output_of_an_engine() {
    let folder = Folder::new();
    for (out, variant, mode) in
        [("a", "hexachess", "crash"), ("b", "hexachess", "say SECRET"), ("c", "hexachess3", "crash")]
    {
        let mock = format!("{} arg=--key=SECRET option.Token=SECRET depth=3", folder.mock(mode));
        folder.run(&format!("match --variant {variant} --games 2 --max-turns 6 {mock} {REAL} --out {out}"));
        assert!(folder.read(out).contains("--key=SECRET"));
    }
    assert!(folder.run("report a b c --html page").contains("mock#2 is cmd=sh"), "the terminal tells namesakes apart");
    let page = folder.read("page");
    for part in ["SECRET", "Token", "mock.sh", "cmd=", "Traceback", "exit status", "exit+status", "detail="] {
        assert!(!page.contains(part), "'{part}' in {page}");
    }
    for part in ["<dt>mock#2</dt><dd><code>depth=3<", ">mock, by crash<", ">mock#2, by illegal-move<", "share a name"] {
        assert!(page.contains(part), "no '{part}' in {page}");
    }
}
