//! `check --engine hobbit`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use api::hobbit::{Answer, Question};
use api::{Report, Sources, Verdict};
use relay::Hobbit;
use rust2bils_core as core;
use tokio::signal::unix::{SignalKind, signal};

use crate::supervise::supervise_compiler;

/// The program that was named, which must exist, or else `hobbit` on PATH if that does.
pub fn find(named: Option<PathBuf>) -> Result<Option<PathBuf>> {
    let Some(named) = named else {
        return Ok(which::which("hobbit").ok());
    };
    let found = which::which(std::path::absolute(&named)?).or_else(|_| which::which(&named));
    found
        .map(Some)
        .with_context(|| format!("{} is not a program that can be run", named.display()))
}

/// The report, and Hobbit's trace of a difference.
pub fn check(
    sources: &Sources,
    named: Option<PathBuf>,
    time: Duration,
) -> Result<(Report, Option<String>)> {
    let program = find(named)?.context("`hobbit` is not on PATH; name it with --hobbit PATH")?;
    let (compiled, interpreted) = (sources.clone(), sources.clone());
    let listing = match supervise_compiler(move || core::list(&compiled))? {
        Ok(listing) => listing,
        Err(diagnostics) => return Ok((Report::rejected(diagnostics), None)),
    };
    // Where Hobbit is not exact, the report says why whatever it answers.
    let answer = if listing.hobbit_limits.is_empty() {
        ask(Hobbit::new(program, time), listing.text)?
    } else {
        Answer {
            verdict: Verdict::Inconclusive,
            bound: None,
            trace: None,
            reason: None,
        }
    };
    let trace = answer.trace.clone();
    let report = supervise_compiler(move || core::interpret(&interpreted, &answer));
    Ok((report?, trace))
}

#[tokio::main(flavor = "current_thread")]
async fn ask(hobbit: Hobbit, pair: String) -> Result<Answer> {
    let question = Question { pair, bound: None };
    tokio::select! {
        answer = hobbit.ask(&question) => Ok(answer.unwrap_or_else(Answer::from)),
        _ = interruption()? => bail!("interrupted"),
    }
}

/// Ends when this process is asked to. Hobbit has its own process group, so no signal reaches it by itself.
pub fn interruption() -> Result<impl Future<Output = ()>> {
    let (mut interrupt, mut terminate) = (
        signal(SignalKind::interrupt())?,
        signal(SignalKind::terminate())?,
    );
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}
