//! Rankings of three engines and more.

use serde_json::json;

use super::folder::Folder;
use super::written::game;

/// `b` has the most points, but only against the weakest.
#[test]
fn the_ranking_follows_ratings_fitted_to_all_games() {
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
    assert!(report.contains("\n1     a       +254.5 ["), "{report}");
    let crosstable =
        "crosstable  a    b    c\na           .    3-1  .\nb           1-3  .    9-1\nc           .    1-9  .\n";
    assert!(report.contains(crosstable), "{report}");
}
