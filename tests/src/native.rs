//! Builds many programs with one call of rustc, and collects what each run does.

use std::process::Command;

use api::Ints;
use rust2bils_core::witness::{edition, module_body};

const HARNESS: &str = r#"
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
static CALLBACKS: AtomicUsize = AtomicUsize::new(0);
fn tell(event: String) { eprint!("{event}\x1f") }
fn callbacks_so_far() -> usize { CALLBACKS.fetch_add(1, SeqCst) }
fn stop() -> ! { std::panic::resume_unwind(Box::new(())) }
fn attempt(run: &dyn Fn()) {
    CALLBACKS.store(0, SeqCst);
    let _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(run));
    print!("\x1e");
    eprint!("\x1e");
}
fn main() {
    std::panic::set_hook(Box::new(|_| tell("panics".into())));
    std::thread::spawn(|| (std::thread::sleep(std::time::Duration::from_secs(60)), std::process::abort()));
    std::thread::Builder::new().stack_size(1 << 30).spawn(act_out_all).unwrap().join().unwrap();
}
"#;

pub struct Module<'a> {
    pub text: &'a str,
    /// Statements that call `crate::attempt` once for each run.
    pub runs: String,
    pub count: usize,
}

/// What each run of each module does, told as a witness tells it but with no detail on a panic.
pub fn outcomes(modules: &[Module], ints: Ints) -> Vec<Result<Vec<String>, String>> {
    match build_and_run(modules, ints) {
        Ok(all) => {
            let mut all = all.into_iter();
            modules
                .iter()
                .map(|module| Ok(all.by_ref().take(module.count).collect()))
                .collect()
        }
        Err(error) if modules.len() == 1 => vec![Err(error)],
        Err(_) => modules
            .chunks(modules.len().div_ceil(4))
            .flat_map(|part| outcomes(part, ints))
            .collect(),
    }
}

fn build_and_run(modules: &[Module], ints: Ints) -> Result<Vec<String>, String> {
    let (mut text, mut calls) = (HARNESS.to_owned(), String::new());
    for (
        index,
        Module {
            text: source, runs, ..
        },
    ) in modules.iter().enumerate()
    {
        let body = module_body(source, &format!("m{index}"));
        text += &format!("mod m{index} {{\n{body}pub fn act_out() {{\n{runs}}}\n}}\n");
        calls += &format!("m{index}::act_out();\n");
    }
    text += &format!("fn act_out_all() {{\n{calls}}}\n");
    let assertions = if ints == Ints::Wrapping {
        "-Cdebug-assertions=off"
    } else {
        "-Cdebug-assertions=on"
    };
    let (printed, told) = run_rust(
        &text,
        &[
            "--edition",
            edition([&text]),
            "--cap-lints=allow",
            assertions,
        ],
    )?;
    let outcome = |(told, printed): (&str, &str)| {
        let told = told
            .split_terminator('\x1f')
            .collect::<Vec<_>>()
            .join(", then ");
        if printed.is_empty() || told.ends_with("panics") {
            told
        } else {
            format!("{told} and prints {printed:?}")
        }
    };
    Ok(told
        .split_terminator('\x1e')
        .zip(printed.split_terminator('\x1e'))
        .map(outcome)
        .collect())
}

/// A program's standard output and standard error.
pub fn run_rust(text: &str, flags: &[&str]) -> Result<(String, String), String> {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    std::fs::write(folder.path().join("main.rs"), text).expect("the temporary folder is writable");
    let run = |command: &mut Command, what: &str| {
        let output = command
            .current_dir(folder.path())
            .output()
            .expect("rustc is installed");
        let [out, errors] =
            [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it).into_owned());
        let head: String = errors.chars().take(700).collect();
        if output.status.success() {
            Ok((out, errors))
        } else {
            Err(format!("{what}: {head}"))
        }
    };
    run(
        Command::new("rustc").args(flags).arg("main.rs"),
        "rustc rejects it",
    )?;
    run(
        &mut Command::new(folder.path().join("main")),
        "rustc's build crashes or hangs",
    )
}
