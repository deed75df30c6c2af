//! Times `check` against compiling and running a differential `proptest`, on pairs that differ.
//!
//! The pairs are those of `tests/pairs/deep`, and then those of the folder that `PAIRS` names. `ONLY` picks by name.
//!
//! The test draws `any` value for each parameter of the first function, and compares what the sides return or that both
//! panic. A pair may bring a `property.rs` instead, which is put into each side and defines `inputs` and `call`.
#![allow(clippy::unwrap_used)]

mod common;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use common::{ROOT, rust2bils};
use serde_json::Value;
use syn::spanned::Spanned;

const PROPTEST: &str =
    "proptest = { version = \"=1.6.0\", default-features = false, features = [\"std\"] }";
/// It is what `check` takes by default.
const SECONDS: u64 = 10;
const DIFFERS: &str = "the sides differ";

const TEST: &str = r#"
#[test]
fn the_sides_agree() {
    use proptest::test_runner::{Config, RngAlgorithm, TestCaseError, TestRng, TestRunner};
    use std::panic::{AssertUnwindSafe, catch_unwind};
    std::panic::set_hook(Box::new(|_| {}));
    let config = Config { cases: u32::MAX, failure_persistence: None, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let result = runner.run(&left::inputs(), |input| {
        let left = catch_unwind(AssertUnwindSafe(|| left::call(input.clone()))).ok();
        let right = catch_unwind(AssertUnwindSafe(|| right::call(input))).ok();
        if left == right { Ok(()) } else { Err(TestCaseError::fail("the sides differ")) }
    });
    println!("{:.200}", result.unwrap_err().to_string());
}
"#;

fn main() {
    let seconds = env::var("SECONDS_EACH").map_or(SECONDS, |it| it.parse().unwrap());
    let bench = Bench {
        home: build_proptest(),
        seconds,
    };
    bench.compare(&Path::new(ROOT).join("tests/pairs/deep"));
    if let Some(folder) = env::var_os("PAIRS") {
        bench.compare(Path::new(&folder));
    }
}

/// Builds the library, optimised, in a folder of its own. That time is not counted.
fn build_proptest() -> PathBuf {
    let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join("proptest");
    fs::create_dir_all(home.join("src")).unwrap();
    let package = "[package]\nname = \"rival\"\nedition = \"2024\"\n[workspace]\n[dependencies]\n";
    fs::write(home.join("Cargo.toml"), format!("{package}{PROPTEST}\n")).unwrap();
    fs::write(home.join("src/lib.rs"), "pub use proptest::*;\n").unwrap();
    let mut cargo = Command::new("cargo");
    cargo
        .current_dir(&home)
        .args(["build", "--quiet", "--release", "--target-dir", "target"]);
    assert!(cargo.status().unwrap().success());
    home
}

struct Bench {
    home: PathBuf,
    seconds: u64,
}

/// How long one tool took, and whether it found a witness in that time.
#[derive(Clone, Copy)]
struct Trial {
    seconds: f64,
    found: bool,
}

impl Bench {
    fn compare(&self, folder: &Path) {
        let only = env::var("ONLY").unwrap_or_default();
        let mut pairs: Vec<_> = folder
            .read_dir()
            .unwrap()
            .map(|it| it.unwrap().path())
            .collect();
        pairs.retain(|pair| pair.file_name().unwrap().to_string_lossy().contains(&only));
        pairs.sort();
        let mut trials = Vec::new();
        for pair in &pairs {
            let label: Value =
                toml::from_str(&fs::read_to_string(pair.join("pair.toml")).unwrap()).unwrap();
            let options = label["options"].as_array().into_iter().flatten();
            let options: Vec<_> = options.map(|it| it.as_str().unwrap()).collect();
            let (ours, theirs) = (self.check(pair, &options), self.proptest(pair, &options));
            let [said, heard] = [ours, theirs].map(|it| {
                format!(
                    "{} in {:.2} s",
                    if it.found { "found" } else { "missed" },
                    it.seconds
                )
            });
            println!(
                "{}: check {said}, proptest {heard}",
                pair.file_name().unwrap().display()
            );
            trials.push((ours, theirs));
        }
        let mean = |keeps: &dyn Fn(Trial, Trial) -> bool| {
            let kept = trials.iter().filter(|(ours, theirs)| keeps(*ours, *theirs));
            let logs: Vec<_> = kept
                .map(|(ours, theirs)| (theirs.seconds / ours.seconds).ln())
                .collect();
            (
                logs.len(),
                (logs.iter().sum::<f64>() / logs.len() as f64).exp(),
            )
        };
        let (both, sooner) = mean(&|ours, theirs| ours.found && theirs.found);
        let (either, at_least) = mean(&|ours, theirs| ours.found || theirs.found);
        let (missed, _) = mean(&|ours, theirs| !ours.found && theirs.found);
        println!(
            "{} pairs in {}: {sooner:.1} times sooner than proptest on the {both} that both find, and {at_least:.1} on \
             the {either} that either finds, geometric means; {missed} missed that proptest finds",
            trials.len(),
            folder.display(),
        );
    }

    /// The whole command.
    fn check(&self, pair: &Path, options: &[&str]) -> Trial {
        let mut command = rust2bils(pair);
        command.args([
            "check",
            "left.rs",
            "right.rs",
            "--timeout",
            &self.seconds.to_string(),
        ]);
        let start = Instant::now();
        let found = command.args(options).output().unwrap().status.code() == Some(1);
        Trial {
            seconds: start.elapsed().as_secs_f64(),
            found,
        }
    }

    /// rustc on the test's one file, as `cargo test` would call it, and then the test up to its shrunk input.
    fn proptest(&self, pair: &Path, options: &[&str]) -> Trial {
        let [left, right] =
            ["left.rs", "right.rs"].map(|side| fs::read_to_string(pair.join(side)).unwrap());
        let own = fs::read_to_string(pair.join("property.rs"));
        let module = |name: &str, side: &str| {
            let property = own
                .as_ref()
                .map_or_else(|_| property(side, options), String::clone);
            format!("mod {name} {{\n{side}\nuse proptest::prelude::*;\n{property}\n}}\n")
        };
        fs::write(
            self.home.join("test.rs"),
            module("left", &left) + &module("right", &right) + TEST,
        )
        .unwrap();
        let mut rustc = Command::new("rustc");
        let flags = "--test --edition 2021 --cap-lints allow -L target/release/deps \
                     --extern proptest=target/release/librival.rlib test.rs";
        rustc.current_dir(&self.home).args(flags.split(' '));
        let start = Instant::now();
        assert!(rustc.status().unwrap().success(), "{}", pair.display());

        let mut test = Command::new(self.home.join("test"));
        test.args(["--nocapture", "--exact", "the_sides_agree"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let (mut test, deadline) = (
            test.spawn().unwrap(),
            Instant::now() + Duration::from_secs(self.seconds),
        );
        while test.try_wait().unwrap().is_none() && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(1));
        }
        let seconds = start.elapsed().as_secs_f64();
        test.kill().unwrap();
        let output = test.wait_with_output().unwrap().stdout;
        Trial {
            seconds,
            found: String::from_utf8_lossy(&output).contains(DIFFERS),
        }
    }
}

/// `inputs` and `call` for the first function of a side.
fn property(side: &str, options: &[&str]) -> String {
    let file = syn::parse_file(side).unwrap();
    let function = file.items.iter().find_map(|item| match item {
        syn::Item::Fn(function) => Some(&function.sig),
        _ => None,
    });
    let function = function.unwrap();
    let text = |node: &dyn Spanned| node.span().source_text().unwrap();
    let (mut names, mut types, mut arguments) = (String::new(), String::new(), String::new());
    for parameter in &function.inputs {
        let syn::FnArg::Typed(parameter) = parameter else {
            continue;
        };
        let name = text(&parameter.pat).replace("mut ", "");
        let (borrow, owned) = match &*parameter.ty {
            syn::Type::Reference(borrow) => (
                if borrow.mutability.is_some() {
                    "&mut "
                } else {
                    "&"
                },
                match &*borrow.elem {
                    syn::Type::Slice(slice) => format!("Vec<{}>", text(&slice.elem)),
                    other => text(other).replace("str", "String"),
                },
            ),
            other => ("", text(other)),
        };
        names += &format!("mut {name}, ");
        types += &format!("{owned}, ");
        arguments += &format!("{borrow}{name}, ");
    }
    let assumed = options.windows(2).filter(|it| it[0] == "--assume");
    let guards: String = assumed
        .map(|it| format!("if !({}) {{ return String::new(); }}\n", it[1]))
        .collect();
    format!(
        "pub fn inputs() -> impl Strategy<Value = ({types})> {{ any::<({types})>() }}\n\
         pub fn call(({names}): ({types})) -> String {{ {guards} format!(\"{{:?}}\", {}({arguments})) }}",
        function.ident
    )
}
