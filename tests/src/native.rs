//! Builds many programs with one call of rustc, and collects what each run does.

use std::process::Command;

use api::{Edition, Ints};
use rust2bils_core::witness::{DRIVER, KEYED, SideModule, after_text};

/// What a driver needs. A run's output is its text and its events by turns.
const HARNESS: &str = r#"
extern crate alloc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
static CALLBACKS: AtomicUsize = AtomicUsize::new(0);
fn tell(event: String) { print!("\0event\0{event}\0event\0") }
fn begin_callback() -> usize { CALLBACKS.fetch_add(1, SeqCst) }
fn stop() -> ! { tell(String::new()); std::panic::resume_unwind(Box::new(())) }
fn attempt(run: &dyn Fn()) {
    CALLBACKS.store(0, SeqCst);
    let _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(run));
    print!("\0run\0");
}
fn main() {
    std::panic::set_hook(Box::new(|_| tell("panics".into())));
    std::thread::spawn(|| (std::thread::sleep(std::time::Duration::from_secs(60)), std::process::abort()));
    std::thread::Builder::new().stack_size(1 << 30).spawn(act_out_all).unwrap().join().unwrap();
}
"#;

pub struct Module<'a> {
    /// Its name must be its own among the modules that are built together.
    pub side: &'a SideModule,
    /// Statements that call `crate::attempt` once for each run.
    pub runs: String,
    pub count: usize,
}

/// What each run of each module does, told as a witness tells it but with no detail on a panic.
pub fn outcomes(
    modules: &[Module],
    ints: Ints,
    edition: Edition,
) -> Vec<Result<Vec<String>, String>> {
    match build_and_run(modules, ints, edition) {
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
            .flat_map(|part| outcomes(part, ints, edition))
            .collect(),
    }
}

fn build_and_run(modules: &[Module], ints: Ints, edition: Edition) -> Result<Vec<String>, String> {
    let (mut text, mut calls) = ([HARNESS, KEYED].concat(), String::new());
    for Module { side, runs, .. } in modules {
        text += &side.opening(runs);
        text += &side.closing();
        calls += &format!("unsafe {{ {}::{DRIVER}::act_out(); }}\n", side.name());
    }
    text += &format!("fn act_out_all() {{\n{calls}}}\n");
    let assertions = if ints == Ints::Wrapping {
        "-Cdebug-assertions=off"
    } else {
        "-Cdebug-assertions=on"
    };
    let (printed, _) = run_rust(
        &text,
        &["--edition", edition.name(), "--cap-lints=allow", assertions],
    )?;
    Ok(printed.split_terminator("\0run\0").map(outcome).collect())
}

/// What destructors do while a panic unwinds is left out, as it is from the bils.
fn outcome(output: &str) -> String {
    let pieces: Vec<_> = output.split("\0event\0").collect();
    let mut events = Vec::new();
    for pair in pieces.chunks_exact(2) {
        let (text, event) = (pair[0], pair[1]);
        if event.is_empty() {
            break;
        }
        events.push(after_text(text, event.to_owned()));
        if event == "panics" {
            break;
        }
    }
    events.join(", then ")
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
