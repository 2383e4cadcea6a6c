//! `nebuta solve`

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::Args;
use indicatif::{HumanBytes, HumanCount};
use nebuta::output::AtomicFile;
use nebuta::rules::{GameState, Variant};
use nebuta::tables::{Progress, Scope, Solver, Table, TableError, Value};

use crate::files;
use crate::printing::{complain, even_if_unread, say};

/// A table with no more entries is verified whole, and a larger one by so many of them.
const MAX_ENTRIES_VERIFIED: u64 = 5_000_000;
const SAMPLE: u64 = 20_000;

#[derive(Args)]
pub struct Arguments {
    /// Where the table goes
    #[arg(long, value_name = "FILE", required_unless_present = "verify")]
    out: Option<PathBuf>,
    /// Solve only the positions with no captain in hand
    #[arg(long)]
    captains_in_play: bool,
    /// Check a table against the move generator
    #[arg(long, value_name = "FILE", conflicts_with_all = ["out", "captains_in_play"])]
    verify: Option<PathBuf>,
    /// How many values to check [default: all of a small table, else 20000]
    #[arg(long, value_name = "N", requires = "verify", conflicts_with = "out")]
    sample: Option<u64>,
    /// List each length too, with its count and one position
    #[arg(long)]
    lengths: bool,
}

#[cfg(unix)]
fn free_disk(folder: &Path) -> Result<u64> {
    let disk = nix::sys::statvfs::statvfs(folder)?;
    Ok((disk.blocks_available() as u128 * disk.fragment_size() as u128) as u64)
}

#[cfg(not(unix))]
fn free_disk(_: &Path) -> Result<u64> {
    Ok(u64::MAX)
}

fn solve_into(solver: &Solver, out: &Path) -> Result<Table> {
    let (entries, memory, disk) =
        (HumanCount(solver.entries()), HumanBytes(solver.memory()), HumanBytes(solver.disk()));
    let _ =
        writeln!(io::stderr(), "about {entries} positions after symmetry: about {memory} of memory and {disk} of disk");
    let kept = Solver::checkpoint(out).metadata().map_or(0, |checkpoint| checkpoint.len());
    let free = free_disk(std::path::absolute(out)?.parent().unwrap_or(out))?.saturating_add(kept);
    ensure!(solver.disk() <= free, "solving needs {disk} of disk, and {} are free", HumanBytes(free));
    let started = Instant::now();
    let mut show = |Progress { stage, stages, turns, positions, is_restored, .. }| {
        let (source, seconds) =
            (if is_restored { ", from the checkpoint" } else { "" }, started.elapsed().as_secs_f64());
        let positions = HumanCount(positions);
        let _ = writeln!(
            io::stderr(),
            "stage {stage} of {stages}, turn {turns}{source}: {positions} positions after {seconds:.1} s"
        );
    };
    solver.run(out, &mut show)?;
    Table::open(out).with_context(|| out.display().to_string())
}

fn solve(solver: &Solver, out: &Path) -> Result<Table> {
    let out = files::sole_output(out, &Solver::OUTPUT, AtomicFile::open)?;
    if let Some(path) = out.path() {
        return solve_into(solver, path);
    }
    // A pipe has no place beside it for a checkpoint, and cannot be read back.
    let folder = tempfile::tempdir().context("no temporary folder can be made")?;
    let path = folder.path().join("table");
    let table = solve_into(solver, &path)?;
    out.write(|mut pipe| io::copy(&mut File::open(&path)?, &mut pipe).map(drop))?;
    Ok(table)
}

fn summarise(table: &Table, lengths: bool) -> Result<()> {
    let (mut output, tallies) = (io::stdout().lock(), table.tallies());
    let start = table.value(&GameState::new(table.variant()))?;
    writeln!(output, "start {}", start.map_or("unknown".into(), |value| value.to_string()))?;
    let count =
        |word| tallies.iter().filter(|tally| tally.value.word() == word).map(|tally| u128::from(tally.positions)).sum();
    let [wins, losses, draws]: [u128; 3] = ["win", "loss", "draw"].map(count);
    writeln!(output, "positions {} wins {wins} losses {losses} draws {draws}", wins + losses + draws)?;
    let examples = tallies.iter().filter_map(|tally| Some((tally, tally.example.as_ref()?)));
    match examples.clone().rfind(|(tally, _)| matches!(tally.value, Value::Win(_))) {
        Some((tally, fen)) => writeln!(output, "longest {} fen {fen}", tally.value)?,
        None => writeln!(output, "longest none")?,
    }
    for (tally, fen) in examples.filter(|_| lengths) {
        writeln!(output, "{} positions {} fen {fen}", tally.value, tally.positions)?;
    }
    Ok(())
}

impl Arguments {
    /// `is_chosen` says whether the user has named `variant`.
    pub fn run(self, variant: &Variant, is_chosen: bool) -> Result<ExitCode> {
        let path = self.out.as_ref().or(self.verify.as_ref()).context("--out is missing")?;
        let name = || path.display().to_string();
        let scope = if self.captains_in_play { Scope::CaptainsInPlay } else { Scope::All };
        let table = match self.out {
            Some(_) => solve(&Solver::new(variant, scope)?, path)?,
            None => Table::open(path).with_context(name)?,
        };
        if self.verify.is_some() {
            table.check(if is_chosen { variant } else { table.variant() }).with_context(name)?;
            let entries = table.entries();
            let sample = self.sample.unwrap_or(if entries <= MAX_ENTRIES_VERIFIED { u64::MAX } else { SAMPLE });
            match table.verify(sample) {
                Err(wrong @ TableError::Wrong { .. }) => {
                    complain(&format!("{}: {wrong}", name()));
                    return Ok(ExitCode::FAILURE);
                }
                other => other.with_context(name)?,
            }
            say(&format!("verified {} of {entries} values", sample.min(entries)))?;
        }
        even_if_unread(summarise(&table, self.lengths)).map(|()| ExitCode::SUCCESS)
    }
}
