//! Replays the examples in the manual. In what they expect, `…` stands for any text, and alone on
//! a line for any lines.

use std::path::Path;
use std::process::Command;

use crate::process::{NEBUTA, replies, text};

fn blocks(file: &str, language: &str) -> Vec<String> {
    let page = std::fs::read_to_string(file).unwrap();
    page.split(&format!("```{language}\n")).skip(1).map(|rest| rest.split("```").next().unwrap().to_owned()).collect()
}

/// The lines that begin with `prompt`, and as a pattern the others.
fn split(block: &str, prompt: &str) -> (String, String) {
    let (mut input, mut pattern) = (String::new(), String::new());
    for line in block.lines() {
        match line.strip_prefix(prompt) {
            Some(command) => input += &format!("{command}\n"),
            None if line == "…" => pattern += "...\n",
            None => pattern += &format!("{}\n", line.replace('…', "[..]")),
        }
    }
    (input, pattern)
}

#[test]
fn the_sessions_in_the_protocol_manual_are_true() {
    let sessions = blocks("protocol.md", "session");
    assert!(sessions.len() >= 6);
    for session in sessions {
        let (input, pattern) = split(&session, "> ");
        // A backslash here is JSON's, and no part of a path.
        snapbox::Assert::new().normalize_paths(false).eq(replies(input).join("\n") + "\n", pattern);
    }
}

#[test]
#[cfg(unix)]
fn the_shell_examples_are_true() {
    let pages = std::fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path().display().to_string());
    let path = format!("{}:{}", Path::new(NEBUTA).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut replayed = 0;
    for page in pages.filter(|page| page.ends_with(".md")).chain(["README.md".into(), "protocol.md".into()]) {
        let folder = tempfile::tempdir().unwrap();
        // The page's examples may load the variants that it shows.
        std::fs::write(folder.path().join("my.toml"), blocks(&page, "toml").concat()).unwrap();
        for example in blocks(&page, "console") {
            let (script, pattern) = split(&example, "$ ");
            let mut shell = Command::new("sh");
            shell
                .args(["-ec", &script.replace("cargo run --release", "nebuta")])
                .env("PATH", &path)
                .current_dir(&folder);
            let output = shell.output().unwrap();
            assert!(output.status.success(), "{page}: {output:?}");
            snapbox::assert_data_eq!(text(&output.stdout), pattern);
            replayed += 1;
        }
    }
    assert!(replayed > 0);
}
