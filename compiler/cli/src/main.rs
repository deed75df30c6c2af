//! The `rust2bils` command.

mod arguments;
mod batch;
mod check;
mod diff;
mod disk;
mod edition;
mod files;
mod git;
mod hobbit;
mod jobs;
mod link;
mod linked;
mod manifest;
mod package;
mod print;
mod serve;
mod supervise;
mod version;
mod whole;
mod z3;

use std::process::ExitCode;

use anyhow::{Result, bail};
use api::{Language, Report, Verdict};
use clap::Parser;
use rust2bils_core as core;

use arguments::{Cli, Command};
use files::Files;
use supervise::supervise_compiler;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let wants_json = std::env::args_os().any(|argument| argument == "--json");
    let result = match Cli::try_parse() {
        Ok(cli) => run(cli.command),
        Err(error) if wants_json && error.use_stderr() => {
            Err(anyhow::anyhow!(error.render().to_string()))
        }
        Err(error) => error.exit(),
    };
    result.unwrap_or_else(|error| {
        if wants_json {
            print::line(serde_json::json!(Report::new(
                Verdict::Error,
                format!("{error:#}")
            )));
        } else {
            eprintln!("error: {error:#}");
        }
        exit_code(Verdict::Error)
    })
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Compile {
            file,
            other,
            translation,
        } => compile(Files::read(&file, other.as_deref(), &translation)?),
        Command::Ast { file } => {
            let files = Files::as_they_are(&file, None)?;
            if files.sources.left.language == Language::Bils {
                bail!("`ast` takes a Rust file");
            }
            print_or_complain(files, |sources| core::syntax_tree(&sources.left))
        }
        Command::Check(arguments) => check::check(&arguments),
        Command::Diff(arguments) => diff::diff(&arguments),
        Command::Link(arguments) => link::link(arguments).map(|()| ExitCode::SUCCESS),
        Command::Serve(arguments) => serve::serve(arguments).map(|()| ExitCode::SUCCESS),
    }
}

/// Prints the first part, and names the others on standard error.
fn compile(mut files: Files) -> Result<ExitCode> {
    if files.sources.conditions.where_left_returns {
        bail!("bils cannot say --where-left-returns; state the inputs with --assume");
    }
    if files.is_one_rust_file() {
        return print_or_complain(files, core::compile_side);
    }
    // Printing reports the errors of files that have no plan.
    if let Ok(plan) = whole::plan(&files.sources, core::Purpose::Check)? {
        files.sources = plan.parts[0].sources(&files.sources);
        let others = plan.parts[1..]
            .iter()
            .filter(|part| part.obstacle.is_none());
        let others: Vec<_> = others.map(|part| &*part.name).collect();
        if !others.is_empty() {
            eprintln!(
                "This is {}. Choose another part with --entry: {}",
                plan.parts[0].name,
                others.join(", ")
            );
        }
    }
    print_or_complain(files, core::pair_file)
}

fn print_or_complain(
    files: Files,
    work: fn(&api::Sources) -> Result<String, Vec<api::Diagnostic>>,
) -> Result<ExitCode> {
    let sources = files.sources.clone();
    match supervise_compiler(move || work(&sources))? {
        Ok(text) => {
            print::line(text.trim_end());
            Ok(ExitCode::SUCCESS)
        }
        Err(diagnostics) => {
            print::diagnostics(&files, &diagnostics);
            Ok(exit_code(Verdict::Error))
        }
    }
}

fn exit_code(verdict: Verdict) -> ExitCode {
    ExitCode::from(match verdict {
        Verdict::Equivalent => 0,
        Verdict::Inequivalent => 1,
        Verdict::Error => 2,
        Verdict::Inconclusive => 3,
    })
}
