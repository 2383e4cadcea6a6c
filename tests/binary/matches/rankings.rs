//! Rankings of three engines and more.

use serde_json::{Value, json};

use super::made_up::game;
use crate::folder::Folder;

/// `b` has the most points, but only against the weakest.
#[test]
fn after_unequal_numbers_of_games_ranks_follow_the_ratings() {
    let results = [(["a", "b"], 2, 2), (["b", "c"], 8, 2)];
    let games = results.iter().flat_map(|&(sides, wins, draws)| (0..wins + draws).map(move |n| (sides, n < wins)));
    let folder = Folder::new();
    let summary = folder.summary_of((1..).zip(games).map(|(n, (sides, is_won))| game(n, n, sides, is_won)));
    assert_eq!(summary["ranking"], json!(["a", "b", "c"]));
    let pair = |engines, games, points| json!({ "engines": engines, "games": games, "points": points });
    assert_eq!(summary["pairs"], json!([pair(["a", "b"], 4, [3.0, 1.0]), pair(["b", "c"], 10, [9.0, 1.0])]));

    // In a chain the fit gives each pair its own odds: 3 to 1, and 9 to 1.
    let unit = 400.0 * 3_f64.log10() / 3.0;
    for (engine, expected) in summary["engines"].as_array().unwrap().iter().zip([4.0 * unit, unit, -5.0 * unit]) {
        let [rating, low, high] = [&engine["rating"], &engine["rating_interval"][0], &engine["rating_interval"][1]]
            .map(|number| number.as_f64().unwrap());
        assert!((rating - expected).abs() < 0.01 && low < rating && rating < high, "{engine}");
    }
    let report = folder.run("report games");
    let head = "rank  name  points  games  won  drew  lost  forfeited\n1     a     3       4      2    2     0     0\n";
    assert!(
        [head, "\na     +254.5 [", "ranks follow the ratings"].iter().all(|part| report.contains(part)),
        "{report}"
    );
    let crosstable =
        "crosstable  a    b    c\na           .    3-1  .\nb           1-3  .    9-1\nc           .    1-9  .\n";
    assert!(report.contains(crosstable), "{report}");
}

/// In each of these pairs the first wins so many games, each from an opening of its own.
fn sweeps(folder: &Folder, results: &[([&'static str; 2], usize)]) -> Value {
    let games = results.iter().flat_map(|&(sides, wins)| std::iter::repeat_n(sides, wins));
    folder.summary_of((1..).zip(games).map(|(number, sides)| game(number, number, sides, true)))
}

fn of_each(summary: &Value, key: &str) -> Value {
    summary["engines"].as_array().unwrap().iter().map(|engine| engine[key].clone()).collect()
}

#[test]
fn groups_that_never_met_are_ranked_apart() {
    let folder = Folder::new();
    let summary = sweeps(&folder, &[(["a", "b"], 3), (["b", "a"], 1), (["d", "c"], 2), (["c", "d"], 40)]);
    let groups = json!([{ "ranking": ["a", "b"], "undecided": [[1, 2]] }, { "ranking": ["c", "d"], "undecided": [] }]);
    assert_eq!([&summary["groups"], &of_each(&summary, "rank")], [&groups, &json!([1, 2, 2, 1])]);
    assert_eq!(summary["engines"][0]["rating"], 95.424, "as if the others were not there");
    let report = folder.run("report games --html page");
    assert_eq!(report.matches("\nrank ").count(), 2, "{report}");
    assert!(
        report.contains("WARNING: 2 groups never met") && report.contains("not decided places 1 and 2"),
        "{report}"
    );
    let page = folder.read("page");
    let bars: Vec<_> = page.split(r#"<th scope="row">"#).skip(1).take(4).map(|row| &row[..1]).collect();
    assert!(bars == ["a", "b", "c", "d"] && page.contains(">c wins.<") && page.contains("never met"), "{page}");
}

#[test]
fn an_engine_that_never_scores_does_not_blur_the_others_places() {
    let close = [(["a", "b"], 120), (["b", "a"], 70)];
    let summary = sweeps(&Folder::new(), &[&close[..], &[(["a", "c"], 50), (["b", "c"], 50)]].concat());
    assert_eq!(summary["groups"], json!([{ "ranking": ["a", "b", "c"], "undecided": [] }]));
}

#[test]
fn equal_scores_share_a_rank() {
    let circle = [["a", "b"], ["b", "c"], ["c", "a"], ["a", "d"], ["b", "d"], ["c", "d"]];
    let summary = sweeps(&Folder::new(), &circle.map(|sides| (sides, 2)));
    assert_eq!(of_each(&summary, "rank"), json!([1, 1, 1, 4]));
}

/// Each plays twelve games. `c` has more points than `b`, but from weaker rivals.
#[test]
fn after_equal_numbers_of_games_ranks_follow_the_points() {
    let results =
        [(["a", "b"], 6), (["b", "a"], 4), (["b", "c"], 2), (["c", "d"], 7), (["d", "c"], 3), (["a", "d"], 2)];
    let summary = sweeps(&Folder::new(), &results);
    assert_eq!(
        [of_each(&summary, "points"), of_each(&summary, "games")],
        [json!([8.0, 6.0, 7.0, 3.0]), json!(vec![12; 4])]
    );
    assert!(summary["engines"][1]["rating"].as_f64() > summary["engines"][2]["rating"].as_f64());
    assert_eq!(summary["ranking"], json!(["a", "c", "b", "d"]));
}

#[test]
fn one_opening_gives_no_interval() {
    let pairs = [["a", "b"], ["b", "c"], ["c", "a"]];
    let summary = Folder::new().summary_of((1..=6).map(|number| game(number, 1, pairs[number % 3], number < 3)));
    for key in ["rating_interval", "share_interval", "elo_interval"] {
        assert_eq!(of_each(&summary, key), json!([null, null, null]), "{key}");
    }
    assert_eq!(summary["groups"][0]["undecided"], json!([[1, 3]]));
}
