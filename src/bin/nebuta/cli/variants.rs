//! `nebuta variants`

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use nebuta::protocol::Board;
use nebuta::rules::Variants;

#[derive(Args)]
pub struct Arguments {
    /// Print this variant in full, as a file for --variants
    name: Option<String>,
}

impl Arguments {
    pub fn run(self, variants: &Variants) -> Result<()> {
        let mut output = io::stdout().lock();
        if let Some(name) = self.name {
            return Ok(write!(output, "{}", variants.get(&name)?.to_toml())?);
        }
        let width = variants.iter().map(|variant| variant.name().len()).max().unwrap_or(0);
        for variant in variants.iter() {
            let (name, players, sides, cells) =
                (variant.name(), variant.players(), variant.sides(), variant.cells().len());
            let outlook = Board::of(variant).outlook.map(|outlook| format!("; {}", outlook.words)).unwrap_or_default();
            writeln!(output, "{name:width$}  {players} players, {sides} sides, {cells} cells{outlook}")?;
        }
        Ok(())
    }
}
