//! Logs go to standard error.

use env_logger::{Builder, Env};
use log::LevelFilter;

pub fn start() {
    let environment = || Env::default().default_filter_or("warn");
    let level = Builder::from_env(environment()).build().filter();
    // The filter lets the protocol's log through, so that `debug on` has only the level to raise.
    Builder::from_env(environment()).filter_module("nebuta::protocol", LevelFilter::Debug).init();
    log::set_max_level(level);
}
