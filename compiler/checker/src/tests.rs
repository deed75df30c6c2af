//! The checker's tests. They run the `z3` program.

mod lanes;
mod mutants;
mod operations;
mod sampling;
mod scheduling;
mod verdicts;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use bils::helper::Helper;
use bils::{Expr, Meaning, Pair, ParseError};

use crate::Host;

pub(crate) struct TestHost {
    start: Instant,
    timeout: Duration,
    pub has_z3: bool,
    z3: RefCell<Option<Child>>,
}

impl TestHost {
    pub fn new(milliseconds: u64) -> TestHost {
        TestHost {
            start: Instant::now(),
            timeout: Duration::from_millis(milliseconds),
            has_z3: true,
            z3: RefCell::default(),
        }
    }
}

impl Host for TestHost {
    fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    fn timeout(&self) -> Duration {
        self.timeout
    }

    fn audits(&self) -> bool {
        self.has_z3
    }

    fn solve(&self, script: &str, budget: Duration) -> Result<String, String> {
        if !self.has_z3 {
            return Err("it is switched off".into());
        }
        let start = || {
            Command::new("z3")
                .arg("-in")
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .spawn()
        };
        let mut z3 = self.z3.borrow_mut();
        let z3 = z3.get_or_insert_with(|| start().expect("z3 is installed"));
        let limit = budget
            .min(self.timeout.saturating_sub(self.elapsed()))
            .as_millis()
            + 1;
        writeln!(
            z3.stdin.as_mut().unwrap(),
            "(set-option :timeout {limit})\n{script}\n(echo \"end\")"
        )
        .unwrap();
        let lines = BufReader::new(z3.stdout.as_mut().unwrap())
            .lines()
            .map(Result::unwrap);
        Ok(lines
            .take_while(|line| line.trim_matches('"') != "end")
            .map(|line| line + "\n")
            .collect())
    }
}

impl Drop for TestHost {
    fn drop(&mut self) {
        if let Some(z3) = self.z3.get_mut() {
            z3.kill().and_then(|()| z3.wait()).unwrap();
        }
    }
}

/// A pair in the tests prints by appending to `out`.
pub(crate) fn traces() -> Meaning {
    Meaning::Traces {
        output: "out".into(),
    }
}

pub(crate) fn parse(text: &str) -> Pair {
    parse_with_helpers(text).unwrap_or_else(|error| panic!("{error:?} in {text}"))
}

/// Each side starts with the definitions of the helpers that the text names.
fn parse_with_helpers(text: &str) -> Result<Pair, ParseError> {
    let named = text
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter_map(Helper::named);
    let mut seen = BTreeSet::new();
    let helpers = named.flat_map(|helper| helper.needs().into_iter().chain([helper]));
    let steps: Vec<_> = helpers
        .filter(|helper| seen.insert(*helper))
        .map(Helper::definition)
        .collect();
    let define = |side| bils::print_expr(&Expr::block(steps.clone(), side)).text;
    let Pair { left, right, ty } = bils::parse_pair(text, 0)?.tree;
    let [left, right] =
        [left, right].map(|side| bils::parse_expr(&format!("let zero = 0 in {}", define(side)), 0));
    Ok(Pair {
        left: left?.tree,
        right: right?.tree,
        ty,
    })
}

/// The path and text of each pair in a folder, which is relative to the crate.
fn pairs_in(folder: impl AsRef<Path>) -> Vec<(PathBuf, String)> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join(folder)
        .read_dir()
        .unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| {
        path.extension()
            .is_some_and(|extension| extension == "bils")
    });
    paths.sort();
    assert!(!paths.is_empty());
    paths
        .into_iter()
        .map(|path| (path.clone(), std::fs::read_to_string(path).unwrap()))
        .collect()
}
