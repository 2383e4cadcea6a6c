//! `nebuta train`, and its files.

use std::fs;

use crate::outputs::furnished;
use crate::process::text;

const TRAIN: &str = "nebuta --variant hexachess train --nodes 1";

#[test]
fn a_training_run_makes_a_network_that_beats_a_weak_one() {
    let (folder, stored) = (furnished(), std::path::absolute("tests/data/stored/6b56cec").unwrap());
    let train = format!(
        "nebuta --variants '{0}/variants.toml' --variant leaper train --nodes 10 --from '{0}/leaper.net'",
        stored.display()
    );
    folder.succeed(&format!("{train} --generations 2 --positions 20000 --out new.net"));
    let duel = folder.succeed(&format!("{train} duel new.net 200 --seed 2"));
    assert!(text(&duel).split('%').next().unwrap().parse::<f64>().unwrap() > 60.0, "{}", text(&duel));
}

#[test]
fn games_are_added_to_games_of_the_same_variant_only_and_never_replaced() {
    let folder = furnished();
    folder.succeed(&format!("{TRAIN} play --positions 1 --out a.games; {TRAIN} fit a.games --samples 1 --out a.net"));
    folder.write("noted.games", [folder.bytes("a.games"), b"# from Tuesday".into()].concat());
    for (line, cause) in [
        (format!("{TRAIN} fit a.games --out a.games"), "a.games is an input"),
        (format!("{TRAIN} --from a.net --out a.net"), "a.net is an input"),
        (format!("{TRAIN} --out a.games"), "a.games exists and is not a Nebuta network"),
        (format!("{TRAIN} play --out noted.games"), "noted.games: its last line is no game"),
        ("nebuta train play --out a.games".into(), "a.games, line 1: "),
    ] {
        folder.refuse(&line, cause);
    }
}

#[test]
fn a_game_is_kept_if_an_editor_has_changed_only_its_line_ending() {
    let folder = furnished();
    let terms = || folder.succeed(&format!("{TRAIN} terms a.games"));
    folder.succeed(&format!("{TRAIN} play --positions 1 --out a.games"));
    let (game, fitted) = (folder.read("a.games"), terms());
    for stored in [format!("\u{feff}{}", game.replace('\n', "\r\n\r\n")), game.replace('\n', "")] {
        folder.write("a.games", stored);
        assert_eq!(terms(), fitted);
    }
    folder.succeed(&format!("{TRAIN} play --positions 1 --seed 2 --out a.games"));
    assert_eq!(folder.bytes("a.games"), game.as_bytes());
}

#[test]
fn a_training_run_goes_on_only_with_the_work_of_the_same_settings() {
    let folder = furnished();
    let networks_after = |flags: &str| {
        let (status, output, errors) =
            folder.shell(&format!("nebuta --variants boards.toml --variant strip train --generations 1 {flags}"));
        // So short a run may find nothing better, and must then say so and fail.
        let is_kept = text(&output).contains("; kept");
        assert_eq!(status, if is_kept { 0 } else { 2 }, "{errors}");
        assert_eq!(errors.contains("no network beat the first weights"), !is_kept);
        let files = fs::read_dir(folder.path("strip.training")).unwrap().map(|entry| entry.unwrap().path());
        files.filter(|path| path.extension().is_some_and(|ending| ending == "net")).count()
    };
    let runs = [
        "--nodes 1 --positions 200",
        "--nodes 1 --positions 200",
        "--nodes 2 --positions 200",
        "--nodes 1 --positions 201",
        "--nodes 1 --positions 200 --seed 2",
    ];
    assert_eq!(runs.map(networks_after), [1, 1, 2, 3, 4]);
}
