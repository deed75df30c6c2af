//! The manual's commands print what it says, and its links lead somewhere. `UPDATE=1` rewrites the output.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Folder, in_repository, run};

fn pages() -> Vec<PathBuf> {
    let mut pages = vec![in_repository("README.md")];
    for folder in ["docs", "docs/guides"] {
        pages.extend(
            fs::read_dir(in_repository(folder))
                .unwrap()
                .map(|it| it.unwrap().path()),
        );
    }
    pages.retain(|path| path.extension().is_some_and(|it| it == "md"));
    pages
}

/// The language and the text of each fenced block.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    let fenced = page.split("\n```").skip(1).step_by(2);
    fenced.filter_map(|block| block.split_once('\n'))
}

/// `…` in the pattern stands for any text.
fn fits(pattern: &str, text: &str) -> bool {
    let Some((first, others)) = pattern.split_once('…') else {
        return pattern == text;
    };
    let Some(rest) = text.strip_prefix(first) else {
        return false;
    };
    let mut starts = rest.char_indices().map(|(at, _)| at).chain([rest.len()]);
    starts.any(|at| fits(others, &rest[at..]))
}

/// Runs a line of bash, with this build as `rust2bils`, and gives all that it prints.
fn shell(folder: &Folder, line: &str) -> crate::Run {
    let programs = Path::new(env!("CARGO_BIN_EXE_rust2bils")).parent().unwrap();
    let mut command = Command::new("bash");
    command
        .args(["-c", &format!("exec 2>&1; {line}")])
        .current_dir(folder.0.path())
        .env(
            "PATH",
            format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()),
        )
        .env("GIT_CONFIG_GLOBAL", "/dev/null");
    for role in ["AUTHOR", "COMMITTER"] {
        command
            .env(format!("GIT_{role}_NAME"), "test")
            .env(format!("GIT_{role}_EMAIL"), "test@example.org");
    }
    run(&mut command)
}

/// A folder in which the repository's examples have the paths that the manual gives.
fn workplace() -> Folder {
    let folder = Folder::with::<&str>(&[]);
    for name in ["static", "tests"] {
        std::os::unix::fs::symlink(in_repository(name), folder.0.path().join(name)).unwrap();
    }
    folder
}

#[test]
fn each_session_prints_what_is_shown() {
    let (mut faults, mut count) = (Vec::new(), 0);
    for path in pages() {
        let (page, folder) = (fs::read_to_string(&path).unwrap(), workplace());
        let mut updated = page.clone();
        for (language, text) in blocks(&page) {
            let heading = text.lines().next().unwrap_or_default();
            if let Some(name) = heading.strip_prefix("// ").or(heading.strip_prefix("# "))
                && (name.ends_with(".rs") || name.ends_with(".toml"))
            {
                folder.write(name, text);
            }
            if language != "console" {
                continue;
            }
            let session = text
                .strip_prefix("$ ")
                .expect("a session begins with a command");
            for exchange in session.split("\n$ ") {
                let (line, shown) = exchange.split_once('\n').unwrap_or((exchange, ""));
                let printed = shell(&folder, line).stdout;
                count += 1;
                if !fits(shown, printed.trim_end()) {
                    faults.push(format!("{}: `{line}` prints\n{printed}", path.display()));
                    updated =
                        updated.replacen(exchange, &format!("{line}\n{}", printed.trim_end()), 1);
                }
            }
        }
        if updated != page && std::env::var_os("UPDATE").is_some() {
            fs::write(path, updated).unwrap();
        }
    }
    assert!(
        count > 0 && faults.is_empty(),
        "{}\nIf that is right, run with UPDATE=1.",
        faults.join("\n")
    );
}

#[test]
fn each_other_command_has_options_and_tasks_that_exist() {
    let folder = workplace();
    let tasks = run(Command::new(in_repository("x")).arg("help")).stdout;
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        let is_unfenced =
            |line: &str| line.starts_with("    $ ") || line.starts_with("    rust2bils ");
        assert!(
            !page.lines().any(is_unfenced),
            "{} has a command outside a block",
            path.display()
        );
        let scripts = blocks(&page).filter(|(language, _)| matches!(*language, "sh" | "yaml"));
        for line in scripts.flat_map(|(_, text)| text.lines()) {
            let line = line.trim().trim_start_matches("- run: ");
            let line = line.split(['#', '|']).next().unwrap();
            if line.starts_with("rust2bils ") {
                // Options are read in order, so one that is unknown fails before the help is printed.
                shell(&folder, &format!("{line} --help")).expect(0, "Usage");
            } else if let Some((_, rest)) = line.split_once("./x ") {
                let task = rest.split(' ').next().unwrap();
                assert!(tasks.contains(&format!("./x {task} ")), "{line}");
            } else if let Some((_, crate_folder)) = line.split_once("--path ") {
                assert!(
                    in_repository(crate_folder.trim())
                        .join("Cargo.toml")
                        .exists(),
                    "{line}"
                );
            }
        }
    }
}

#[test]
fn each_link_leads_to_a_page_and_a_heading() {
    let anchor = |heading: &str| {
        let words = heading
            .trim_start_matches('#')
            .trim()
            .to_lowercase()
            .replace(' ', "-");
        words.replace(
            |it: char| !it.is_alphanumeric() && !matches!(it, '-' | '_'),
            "",
        )
    };
    let mut faults = Vec::new();
    for path in pages().into_iter().chain([in_repository("CHANGELOG.md")]) {
        let page = fs::read_to_string(&path).unwrap();
        let prose = page.split('`').step_by(2).collect::<String>();
        for link in prose
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next())
        {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                path.clone()
            } else {
                path.with_file_name(file)
            };
            let has_heading = |text: String| {
                text.lines()
                    .any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            let is_found = target.exists()
                && (heading.is_empty() || fs::read_to_string(&target).is_ok_and(has_heading));
            if !link.starts_with("https://") && !is_found {
                faults.push(format!("{}: {link}", path.display()));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
