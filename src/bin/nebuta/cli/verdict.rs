//! How `match` and `report` give their results.

use std::process::ExitCode;

use anyhow::Result;
use clap::Args;

use crate::arena::results::{Hypothesis, Sprt, Summary, side_by_side};
use crate::printing::say;

const EXIT_H0: u8 = 1;
const EXIT_UNDECIDED: u8 = 3;

#[derive(Args)]
pub struct Reporting {
    /// Test the first engine: elo0= elo1= [alpha=] [beta=] [model=logistic|normalized]. Exit status 0 is H1, 1 is H0, 3 is undecided
    #[arg(long, num_args = 1..=5, value_name = "KEY=VALUE")]
    sprt: Option<Vec<String>>,
    /// Print the result as JSON: one line for each variant
    #[arg(long)]
    json: bool,
}

impl Reporting {
    pub fn sprt(&self) -> Result<Option<Sprt>> {
        self.sprt.as_deref().map(Sprt::new).transpose()
    }

    /// The status is that of the first SPRT that has not passed.
    pub fn print(&self, summaries: &[Summary]) -> Result<ExitCode> {
        let text = |summary: &Summary| if self.json { serde_json::to_string(summary) } else { Ok(summary.to_string()) };
        let mut texts = summaries.iter().map(text).collect::<Result<Vec<_>, _>>()?;
        texts.extend(side_by_side(summaries).filter(|_| !self.json).map(|table| table.to_string()));
        say(texts.join("\n").trim_end())?;
        let mut verdicts = summaries.iter().filter_map(|summary| summary.sprt.as_ref()).map(|sprt| sprt.accepted);
        Ok(match verdicts.find(|&verdict| verdict != Some(Hypothesis::H1)) {
            None => ExitCode::SUCCESS,
            Some(None) => EXIT_UNDECIDED.into(),
            Some(Some(_)) => EXIT_H0.into(),
        })
    }
}
