//! How much memory the process can really have.
//!
//! Linux grants more than it has, and kills the process that goes on to use it. The machine's free
//! memory is one bound; each control group from the process's own up to the root is another.

use std::fs::read_to_string;
use std::path::Path;

/// For all that a search needs beside its table.
const RESERVE: u64 = 16 << 20;

/// Where one version of control groups keeps its figures.
struct Hierarchy {
    controller: &'static str,
    limit: &'static str,
    usage: &'static str,
    /// The keys in `memory.stat` of cached files, which count as used but give way.
    cache: [&'static str; 2],
}

const HIERARCHIES: [Hierarchy; 2] = [
    Hierarchy { controller: "", limit: "memory.max", usage: "memory.current", cache: ["active_file", "inactive_file"] },
    Hierarchy {
        controller: "memory",
        limit: "memory.limit_in_bytes",
        usage: "memory.usage_in_bytes",
        cache: ["total_active_file", "total_inactive_file"],
    },
];

fn number_after(key: &str, report: &str) -> Option<u64> {
    report.split_whitespace().skip_while(|&word| word != key).nth(1)?.parse().ok()
}

impl Hierarchy {
    /// `None` for a group with no limit.
    fn free_in(&self, group: &Path) -> Option<u64> {
        let read = |file| read_to_string(group.join(file)).unwrap_or_default();
        let [limit, usage] = [self.limit, self.usage].map(|file| read(file).trim().parse::<u64>().ok());
        let statistics = read("memory.stat");
        let cache = self.cache.iter().filter_map(|key| number_after(key, &statistics)).sum();
        Some(limit?.saturating_sub(usage.unwrap_or(0).saturating_sub(cache)))
    }

    /// A container sees its own group as the root, so the groups that it is told of may not exist.
    fn free(&self, root: &Path, memberships: &str) -> Option<u64> {
        let own = memberships.lines().find_map(|line| {
            let (controllers, path) = line.split_once(':')?.1.split_once(":/")?;
            controllers.split(',').any(|controller| controller == self.controller).then_some(path)
        });
        let mount = root.join("sys/fs/cgroup").join(self.controller);
        Path::new(own.unwrap_or("")).ancestors().filter_map(|group| self.free_in(&mount.join(group))).min()
    }
}

fn mebibytes_under(root: &Path) -> Option<u64> {
    let read = |file| read_to_string(root.join(file)).unwrap_or_default();
    let machine = number_after("MemAvailable:", &read("proc/meminfo")).map(|kibibytes| kibibytes << 10);
    let memberships = read("proc/self/cgroup");
    let free = HIERARCHIES.iter().filter_map(|hierarchy| hierarchy.free(root, &memberships)).chain(machine).min()?;
    Some(free.saturating_sub(RESERVE) >> 20)
}

/// `None` where the system does not say.
pub(crate) fn mebibytes() -> Option<u64> {
    mebibytes_under(Path::new("/"))
}

#[cfg(test)]
mod tests {
    use std::fs;

    /// In the files, `M` stands for 2²⁰ times the number before it.
    fn free(memberships: &str, groups: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        let write = |path: &str, text: &str| {
            let path = root.path().join(path);
            let bytes = |word: &str| Some((word.strip_suffix('M')?.parse::<u64>().ok()? << 20).to_string());
            let words: Vec<String> = text.split(' ').map(|word| bytes(word).unwrap_or(word.into())).collect();
            fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, words.join(" ") + "\n")).unwrap();
        };
        write("proc/meminfo", "MemFree: 5 kB\nMemAvailable: 4194304 kB");
        write("proc/self/cgroup", memberships);
        groups.iter().for_each(|(path, text)| write(&format!("sys/fs/cgroup/{path}"), text));
        super::mebibytes_under(root.path())
    }

    #[test]
    fn the_tightest_group_counts_less_what_it_uses_and_cannot_give_back() {
        let nested = [
            ("jobs/one/memory.max", "max"),
            ("jobs/memory.max", "1000M"),
            ("jobs/memory.current", "700M"),
            ("jobs/memory.stat", "file 500M inactive_file 150M active_file 50M"),
            ("memory.max", "2000M"),
            ("others/memory.max", "1M"),
        ];
        assert_eq!(free("0::/jobs/one", &nested), Some(500 - 16));
        assert_eq!(free("0::/", &nested), Some(2000 - 16));
        assert_eq!(free("0::/others", &nested), Some(0));
        assert_eq!(free("0::/", &[]), Some(4096 - 16));
    }

    #[test]
    fn the_first_version_is_read_too_and_from_inside_a_container() {
        let own = [("memory/memory.limit_in_bytes", "512M"), ("memory/memory.usage_in_bytes", "100M")];
        assert_eq!(free("5:cpu,cpuacct:/other\n4:memory:/docker/abc\n0::/", &own), Some(412 - 16));
        assert_eq!(free("4:memory:/job", &[("memory/job/memory.limit_in_bytes", "64M")]), Some(64 - 16));
    }
}
