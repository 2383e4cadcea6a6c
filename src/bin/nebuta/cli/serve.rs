//! `nebuta serve`

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use nebuta::protocol::Settings;
use nebuta::tables::Table;

use crate::server;

#[derive(Args)]
pub struct Arguments {
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, default_value_t = super::BOARD_PORT)]
    port: u16,
    /// Open the board in your browser
    #[arg(long)]
    open: bool,
    /// Play by a table that `nebuta solve` wrote, and show its values
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
}

impl Arguments {
    /// `is_chosen` says whether the user has named the variant.
    pub fn run(self, mut settings: Settings, is_chosen: bool) -> Result<()> {
        let mut board_variant = super::board_variant(&settings, is_chosen)?;
        if let Some(path) = &self.table {
            let table = Table::open(path).with_context(|| path.display().to_string())?;
            let fitting = settings.variants.iter().find(|variant| table.check(variant).is_ok());
            let solved = table.variant().name();
            let fitting = fitting.with_context(|| {
                format!("{}: it is for '{solved}'; give the file that defines that with --variants", path.display())
            })?;
            board_variant = if is_chosen { board_variant } else { fitting.clone() };
            settings.table = Some(table);
        }
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, self.port))
            .with_context(|| format!("port {} cannot be used (--port 0 picks a free one)", self.port))?;
        let address = format!("http://{}", listener.local_addr()?);
        writeln!(io::stdout(), "{address}")?;
        if self.open {
            // Some openers return only when the browser ends.
            std::thread::spawn(move || {
                if let Err(error) = open::that(&address) {
                    super::complain(&format!("--open: no browser could be started ({error}); go to {address}"));
                }
            });
        }
        server::serve(&listener, settings, board_variant)
    }
}
