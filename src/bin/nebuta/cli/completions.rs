//! `nebuta completions`

use std::io::{self, Write};

use anyhow::Result;
use clap::{Args, Command};
use clap_complete::Shell;

#[derive(Args)]
pub struct Arguments {
    /// The shell that will read the script
    shell: Shell,
}

impl Arguments {
    pub fn run(self, mut command: Command) -> Result<()> {
        // The generator panics when it cannot write, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "nebuta", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}
