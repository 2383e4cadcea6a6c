//! `nebuta vectors`

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use clap::Args;
use clap::builder::RangedU64ValueParser;
use nebuta::rules::Variant;

use crate::arena::check::cases::{Answers, Case, cases};

// `check --rules` takes these too. Clap would print a doc comment as the help of both.
#[derive(Args)]
#[group(id = "case-choice")]
pub struct Arguments {
    /// Choose other cases for the same rules [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many cases [default: one round of all the rules, which is several thousand]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    cases: Option<usize>,
}

impl Arguments {
    pub fn is_used(&self) -> bool {
        self.seed.is_some() || self.cases.is_some()
    }

    pub fn cases(&self, variant: &Variant) -> impl Iterator<Item = Case> {
        cases(variant, self.seed.unwrap_or(0), self.cases)
    }

    pub fn run(self, variant: &Variant) -> Result<()> {
        let mut output = BufWriter::new(io::stdout().lock());
        for case in self.cases(variant) {
            let Answers { fen: after, legal, result, reason } = case.answers();
            let vector = serde_json::json!({
                "variant": variant.name(),
                "fen": case.start.fen(),
                "moves": case.move_names(),
                "after": after,
                "legal": legal,
                "result": result,
                "reason": reason,
                "about": case.about,
            });
            writeln!(output, "{vector}")?;
        }
        Ok(output.flush()?)
    }
}
