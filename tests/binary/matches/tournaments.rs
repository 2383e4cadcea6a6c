//! The schedule of many engines, as a match plays it. Its unit tests try many more sizes.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::folder::{Folder, json_lines, strings};
use crate::process::text;

/// Each game ends with its opening.
const UNPLAYED: &str = "--each depth=1 --opening-turns 3 --max-turns 1";

fn engines(names: &str) -> String {
    names.chars().map(|name| format!(" --engine name={name}")).collect()
}

fn seatings(records: &[Value]) -> String {
    records.iter().map(|record| strings(&record["sides"]).concat()).collect::<Vec<_>>().join(" ")
}

fn eight_bots(flags: &str) -> String {
    format!("match --variant haneto6 {UNPLAYED} {flags} {}", engines("abcdefgh"))
}

#[test]
fn eight_engines_at_six_sides_get_the_same_games_sides_and_openings() {
    let (records, mut seats) = (Folder::new().play(&eight_bots("--games 48"), "games"), BTreeMap::new());
    for record in &records {
        for (side, name) in strings(&record["sides"]).into_iter().enumerate() {
            *seats.entry((record["opening"].as_u64(), side, name)).or_insert(0) += 1;
        }
    }
    assert_eq!(seats.into_values().collect::<Vec<_>>(), [1; 6 * 6 * 8], "6 openings, 6 sides and 8 engines");
}

#[test]
fn the_default_number_of_games_is_announced_first() {
    let output = Folder::new().exits(0, &eight_bots(""));
    assert!(text(&output.stderr).starts_with("playing 104 games of haneto6 among 8 engines\ngame 1: "), "{output:?}");
    assert!(text(&output.stdout).starts_with("haneto6: 104 games"), "{output:?}");
}

#[test]
fn a_tournament_is_the_same_when_it_is_cut_short_sharded_or_resumed() {
    let folder = Folder::new();
    let whole = folder.play(&eight_bots("--games 29"), "whole");
    assert_eq!(folder.play(&eight_bots("--games 11 --concurrency 2"), "short"), whole[..11]);
    assert_eq!(folder.play(&eight_bots("--games 29 --resume"), "short"), whole);
    let shard = |number| folder.play(&eight_bots(&format!("--games 29 --shard {number}/2")), &format!("part{number}"));
    let mut merged = [1, 2].map(shard).concat();
    merged.sort_by_key(|record| record["game"].as_u64());
    assert_eq!(merged, whole);
}

#[test]
fn too_few_games_for_all_to_meet_get_a_warning() {
    let warning = "some engines will not meet: that takes at least 10 games";
    for (games, is_warned) in [(9, true), (10, false)] {
        let output = Folder::new().exits(0, &format!("match {UNPLAYED} --games {games} {}", engines("abcde")));
        assert_eq!(text(&output.stderr).contains(warning), is_warned);
    }
}

/// The expected seatings and the last opening are those that each file's own release went on to play.
#[test]
fn a_stored_tournament_resumes_with_its_own_schedule() {
    let round_robin =
        "abc cab bca abd dab bda acb bac cba acd dac cda adb bad dba adc cad dca bcd dbc cdb bdc cbd dcb abc cab";
    let gauntlet = "abb bab bba acc cac cca add dad dda abb";
    for (stored, flags, expected) in [
        (include_str!("../../data/stored/438e1a4/unfinished_round_robin.jsonl"), "--games 26", round_robin),
        (
            include_str!("../../data/stored/438e1a4/unfinished_gauntlet.jsonl"),
            "--games 10 --tournament gauntlet",
            gauntlet,
        ),
    ] {
        let folder = Folder::new();
        folder.write("games", stored);
        let records =
            folder.play(&format!("match --variant haneto3 {UNPLAYED} {flags} --resume {}", engines("abcd")), "games");
        let last = records.last().unwrap();
        assert_eq!(seatings(&records), expected);
        assert_eq!(json!([last["opening"], last["turns"]]), json!([2, ["b1b2", "c6d6", "g6f5"]]));
        assert!(folder.read("games").starts_with(stored) && last["match"] == json_lines(stored)[0]["match"]);
    }
}

#[test]
fn the_page_opens_with_its_title_and_the_standings() {
    let folder = Folder::new();
    folder.run(&format!("match {UNPLAYED} --games 6 --out games {}", engines("abc")));
    for (title, shown) in [("Class<7>", "Class&lt;7&gt;"), ("Final", "Final")] {
        folder.run(&format!("report games --html page --title {title}"));
        let page = folder.read("page");
        assert!(page.contains(&format!("<title>{shown}</title>")) && page.contains(&format!("<h1>{shown}</h1>")));
        let (standings, rest) = page.split_once("<body>").unwrap().1.split_once("</table>").unwrap();
        let cells: Vec<_> = standings.split(['<', '>']).step_by(2).filter(|text| !text.is_empty()).collect();
        assert_eq!([&cells[3..7], &cells[11..15]], [["rank", "name", "points", "games"], ["1", "a", "2", "4"]]);
        assert!(!standings.contains("Elo") && !standings.contains('[') && rest.contains("Elo"), "{page}");
    }
    folder.refuses("report games --title Final", "--html");
}
