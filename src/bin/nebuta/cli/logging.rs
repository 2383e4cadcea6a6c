//! Logs go to standard error.

use std::io::Write;
use std::time::SystemTime;

use env_logger::{Builder, Env};
use log::LevelFilter;

pub fn start() {
    let environment = || Env::default().default_filter_or("warn");
    let level = Builder::from_env(environment()).build().filter();
    // The filter lets the protocol's log through, so that `debug on` has only the level to raise.
    Builder::from_env(environment())
        .filter_module("nebuta::protocol", LevelFilter::Debug)
        .format(|output, record| {
            let time = humantime::format_rfc3339_seconds(SystemTime::now());
            writeln!(output, "[{time} {:5} {}] {}", record.level(), record.target(), record.args())
        })
        .init();
    log::set_max_level(level);
}
