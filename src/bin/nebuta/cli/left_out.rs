//! A subcommand whose Cargo feature this build lacks.

use std::ffi::OsString;

use anyhow::{Error, anyhow};
use clap::Args;

// Any words at all, so that they get the same answer.
#[derive(Args)]
#[command(disable_help_flag = true)]
pub struct Arguments {
    #[arg(hide = true, trailing_var_arg = true, allow_hyphen_values = true)]
    words: Vec<OsString>,
}

pub fn error(subcommand: &str, feature: &str) -> Error {
    anyhow!(
        "this build has no '{subcommand}'. To get it, run this in Nebuta's source folder: \
         cargo install --locked --path . --features {feature}"
    )
}
