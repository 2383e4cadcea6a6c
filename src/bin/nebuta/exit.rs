//! The exit statuses that subcommands share. 1 is left to verdicts, such as `--strict`'s.

/// As clap's own status for bad usage.
pub const FAILURE: u8 = 2;
/// As a shell reports Ctrl-C.
pub const INTERRUPTED: u8 = 130;
/// As a shell reports a program that stopped because nobody read on, as before `head`.
pub const OUTPUT_CLOSED: u8 = 141;
