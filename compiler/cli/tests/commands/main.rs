//! The `rust2bils` program, run as a user runs it.
#![cfg(test)]

mod check;
mod conditions;
mod conformance;
mod crates;
mod diff;
mod edition;
mod examples;
mod files;
mod git;
mod hobbit;
mod jobs;
mod lessons;
mod limits;
mod linked;
mod manual;
mod snippets;

use std::path::{Path, PathBuf};
use std::process::Command;

use api::link::{Content, Document};
use serde_json::Value;
use tempfile::TempDir;

/// A folder of files, in which commands run.
struct Folder(TempDir);

#[derive(Debug)]
struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn with<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        files
            .iter()
            .for_each(|(name, contents)| folder.write(name, contents));
        folder
    }

    fn pair(left: &str, right: &str) -> Folder {
        Folder::with(&[("left.rs", left), ("right.rs", right)])
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    /// The arguments are split at spaces.
    fn command(&self, arguments: &str) -> Command {
        let mut command = rust2bils();
        command
            .current_dir(self.0.path())
            .args(arguments.split_whitespace());
        command
    }

    fn run(&self, arguments: &str) -> Run {
        run(&mut self.command(arguments))
    }
}

impl Run {
    /// The one object printed, whose verdict must agree with the exit code.
    fn json(&self) -> Value {
        let object: Value =
            serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{self:?}"));
        let verdict = ["equivalent", "inequivalent", "error", "inconclusive"][self.code as usize];
        assert_eq!(object["verdict"], verdict, "{self:?}");
        object
    }

    #[track_caller]
    fn expect(&self, code: i32, words: &str) {
        assert!(
            self.code == code && (self.stdout.contains(words) || self.stderr.contains(words)),
            "{self:#?}"
        );
    }
}

fn rust2bils() -> Command {
    Command::new(env!("CARGO_BIN_EXE_rust2bils"))
}

fn run(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run {
        code: output
            .status
            .code()
            .unwrap_or_else(|| panic!("{}: {stderr}", output.status)),
        stdout,
        stderr,
    }
}

fn linked_pair(fragment: &str) -> Document {
    match Content::from_fragment(fragment) {
        Ok(Content::Pair(pair)) => pair,
        other => panic!("{other:?}"),
    }
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

fn read_toml(path: &Path) -> Value {
    toml::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}
