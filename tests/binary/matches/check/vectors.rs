//! `nebuta vectors`

use std::collections::BTreeSet;

use serde_json::Value;

use crate::folder::{json_lines, strings};
use crate::process::{field, output_lines, replies};

fn vectors(flags: &str) -> Vec<Value> {
    let words: Vec<&str> = ["vectors"].into_iter().chain(flags.split(' ')).collect();
    json_lines(&output_lines(&words, "").join("\n"))
}

fn word<'a>(vector: &'a Value, key: &str) -> &'a str {
    vector[key].as_str().unwrap()
}

#[test]
fn a_vector_holds_what_the_engine_answers() {
    for variant in ["haneto3", "hexachess3"] {
        let vectors = vectors(&format!("--variant {variant} --cases 500"));
        let command = |vector: &Value| {
            let (variant, moves) = (word(vector, "variant"), strings(&vector["moves"]).join(" "));
            format!("position variant {variant} fen {} moves {moves}\nstatus\n", word(vector, "fen"))
        };
        let statuses = replies(vectors.iter().map(command).collect::<String>());
        assert_eq!((vectors.len(), statuses.len()), (500, 500));
        for (vector, status) in vectors.iter().zip(statuses) {
            let end = format!(" fen {} legal {}", word(vector, "after"), strings(&vector["legal"]).join(" "));
            assert!(status.ends_with(end.trim_end()), "{vector} {status}");
            for key in ["variant", "result", "reason"] {
                assert_eq!(field(&status, key), word(vector, key));
            }
        }
    }
}

#[test]
fn fewer_cases_are_the_first_of_more_and_a_seed_gives_others() {
    let default = vectors("--variant haneto3");
    let more = vectors(&format!("--variant haneto3 --seed 0 --cases {}", default.len() + 100));
    assert!(more.len() == default.len() + 100 && more.starts_with(&default));
    assert!(more[default.len()..] != default[..100], "the second round is not the first again");
    assert!(vectors("--variant haneto3 --cases 100") == default[..100]);
    assert!(vectors("--variant haneto3 --cases 100 --seed 1") != default[..100]);
}

/// A case that cannot be built is left out silently, so a rule could lose all of its cases unnoticed.
#[test]
fn every_rule_of_a_variant_has_cases() {
    let rules = |flags: &str| -> BTreeSet<String> {
        vectors(flags).iter().map(|vector| word(vector, "about").split(':').next().unwrap().into()).collect()
    };
    let (haneto, hexachess) = (rules("--variant haneto6"), rules("--variant hexachess3"));
    assert_eq!((haneto.len(), hexachess.len(), haneto.intersection(&hexachess).count()), (41, 25, 15));
    assert!(rules("--variants tests/data/odd_moves.toml --variant haneto-bridges").contains("bridge"));
    assert!(rules("--variants tests/data/odd_variants.toml --variant hexachess-tiny").contains("pass"));
}
