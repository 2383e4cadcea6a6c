//! Records made by hand, whose results are known.

use serde_json::{Value, json};

use crate::folder::{Folder, json_lines};

/// A game of Hexachess that the first side wins, or that is drawn. Those with one `opening` go alike.
pub fn game(number: usize, opening: usize, sides: [&str; 2], is_won: bool) -> Value {
    let (turns, result, reason, points) = match is_won {
        true => (json!(["a1i9"]), "p1win", "pips", [1.0, 0.0]),
        false => (json!([]), "draw", "max-turns", [0.5, 0.5]),
    };
    json!({
        "format": 1, "game": number, "opening": opening, "variant": "hexachess", "sides": sides,
        "fen": format!("Ra1/Pe1,Ri9 1 13,0 0 {opening}"), "turns": turns, "result": result, "reason": reason, "points": points,
    })
}

impl Folder {
    /// Leaves the records in `games`.
    pub fn summary_of(&self, games: impl IntoIterator<Item = Value>) -> Value {
        self.write("games", games.into_iter().map(|game| format!("{game}\n")).collect::<String>());
        json_lines(&self.run("report games --json")).remove(0)
    }
}

#[test]
fn a_repeated_game_counts_once_in_every_estimate() {
    let estimates = |count: usize| {
        let seated = |number: usize| if number.is_multiple_of(2) { ["a", "b"] } else { ["b", "a"] };
        // Four openings, of which the first is played again and again.
        let opening = |number: usize| if number < 8 { number / 2 } else { 0 };
        let summary = Folder::new()
            .summary_of((0..count).map(|n| game(n + 1, opening(n), seated(n), n % 2 == 0 && opening(n) < 2)));
        let engine =
            ["share", "share_interval", "elo", "elo_interval", "rating"].map(|key| &summary["engines"][0][key]);
        let seats = ["wins_by_side", "share_by_side", "share_by_side_interval"].map(|key| &summary[key]);
        (json!([engine, seats]), summary["repeats"].clone())
    };
    let ((once, few), (often, many)) = (estimates(8), estimates(108));
    assert_eq!(once, often);
    assert_eq!(json!([once[0][0], once[1][0], few, many]), json!([0.625, [2, 0], 2, 102]));
}

#[test]
fn a_few_equal_results_have_wide_intervals() {
    let folder = Folder::new();
    for (is_won, lines) in [
        (true, ["b: score 0.00 of 6, 0.0% [0.0, 44.3], Elo -inf [-inf, -39.9]", "side 1 6 (100.0%) [55.7, 100.0]"]),
        (false, ["Elo +0.0 [-", "side 1 0 (0.0%) [0.0, 44.3]"]),
    ] {
        folder.summary_of((1..=6).map(|number| game(number, number, ["a", "b"], is_won)));
        let report = folder.run("report games");
        assert!(lines.iter().all(|line| report.contains(line)), "{report}");
    }
}
