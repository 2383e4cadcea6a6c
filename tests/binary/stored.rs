//! What people keep. Each folder has files that the version or commit of its name wrote: never write them anew.

use crate::outputs::furnished;
use crate::process::text;

const ROWS: &str = "--variants odd.toml --variant haneto-rows match --each nodes=100 --opening-turns 2 --max-turns 4";

#[test]
fn every_stored_file_opens_whole_and_its_work_goes_on() {
    let (folder, data) = (furnished(), std::path::absolute("tests/data").unwrap());
    folder.succeed(&format!("cp -R '{0}/stored/'* .; cp '{0}/odd_variants.toml' odd.toml", data.display()));
    let says = |line: &str, parts: &[&str]| {
        let output = folder.succeed(&format!("{{ {line}; }} 2>&1"));
        assert!(parts.iter().all(|part| text(&output).contains(part)), "{line}: {}", text(&output));
    };
    for commit in ["e85cfe6", "6b56cec"] {
        let game = folder.bytes(&format!("{commit}/saved_game.txt"));
        says(&format!("echo load {commit}/saved_game.txt | nebuta play --human all"), &[text(&game)]);
    }

    for name in ["Quick.1", "trio", "duel", "haneto5"] {
        let [typed, printed] = ["typed", "printed"]
            .map(|kind| folder.succeed(&format!("nebuta --variants e85cfe6/{kind}_variants.toml variants {name}")));
        assert_eq!(text(&typed), text(&printed));
    }
    let own = "nebuta --variants 6b56cec/variants.toml";
    let printed = ["leaper", "short", "crowded"].map(|name| folder.succeed(&format!("{own} variants {name}")));
    assert_eq!(text(&printed.join(&b'\n')), folder.read("6b56cec/variants.toml"));

    says("nebuta report e85cfe6/records.jsonl", &["haneto-rows: 2 games", "hexachess: 2 games", "hexachess3: 3 games"]);
    says("grep haneto-rows e85cfe6/records.jsonl > rows", &[]);
    says(&format!("nebuta {ROWS} --games 4 --resume --out rows"), &["haneto-rows: 4 games"]);
    let resumed =
        format!("{own} --variant short match --each nodes=100 --games 4 --resume --out 6b56cec/records.jsonl");
    says(&resumed, &["short: 4 games"]);
    says("nebuta report 0.2.0/records.jsonl", &["hexachess3: 3 games", "adjudication 3", "crash 3"]);
    let endings =
        ["hexachess3: 1 game", "crash 1", "quick: 1 game", "pips 1", "resignation 1", "no result are left out: 1"];
    says("nebuta report 0.3.0/games.pgn --pgnout counted", &endings);
    assert!(folder.read("0.3.0/games.pgn").starts_with(&folder.read("counted")));
    says("nebuta review 0.3.0/games.pgn --depth 1", &["opening", "stand-in", "game 4: Human against Nebuta level 3"]);
    says("printf 'load 0.3.0/games.pgn\\nsave last' | nebuta play --human all", &["Saved to last."]);
    assert_eq!(folder.read("counted") + &folder.read("last"), folder.read("0.3.0/games.pgn"));
    says("nebuta analyse 6b56cec/suite.epd", &["positions 2, passed 2"]);

    says("nebuta solve --verify 6b56cec/crowded.table --sample 500", &["start win 3"]);
    says(
        "nebuta --variants boards.toml --variant strip solve --out 6b56cec/strip.table",
        &["from the checkpoint", "longest win 33"],
    );
    says("nebuta solve --verify 6b56cec/strip.table", &["verified 16800"]);
    says("nebuta solve --verify 0.3.0/wedge.table", &["verified 7763"]);
    let wedge = "nebuta --variants boards.toml --variant wedge solve";
    says(&format!("{wedge} --out 0.3.0/resumed.table"), &["stage 2 of 7, turn 5, from the checkpoint"]);
    says(&format!("{wedge} --verify 0.3.0/resumed.table"), &["verified 7763"]);

    let leaper = format!("{own} --variant leaper");
    says(&format!("printf 'setoption name EvalFile value 6b56cec/leaper.net\\neval' | {leaper}"), &["eval -19 19"]);
    if cfg!(feature = "train") {
        says(&format!("{leaper} train fit 6b56cec/leaper.games --samples 1"), &["38 positions"]);
    }
}
