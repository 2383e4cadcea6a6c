//! How much memory the process can really have.
//!
//! Linux grants more than it has, and kills the process that goes on to use it.

use std::fs::read_to_string;

/// `None` where the system does not say.
pub(super) fn mebibytes() -> Option<u64> {
    let machine = || {
        let report = read_to_string("/proc/meminfo").ok()?;
        let line = report.lines().find_map(|line| line.strip_prefix("MemAvailable:"))?;
        Some(line.split_whitespace().next()?.parse::<u64>().ok()? >> 10)
    };
    let container = |path| Some(read_to_string(path).ok()?.trim().parse::<u64>().ok()? >> 20);
    [machine(), container("/sys/fs/cgroup/memory.max"), container("/sys/fs/cgroup/memory/memory.limit_in_bytes")]
        .into_iter()
        .flatten()
        .min()
}
