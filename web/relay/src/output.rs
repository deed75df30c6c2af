//! Reads a finished run. A verdict needs both Hobbit's exit code and the line that goes with it.

use std::process::Output;

use api::Verdict;

use crate::Failure;

const MAX_MESSAGE_CHARS: usize = 500;

/// The verdict, and the trace of a difference.
pub fn read(output: &Output) -> Result<(Verdict, Option<String>), Failure> {
    let stdout = String::from_utf8_lossy(&output.stdout);
    let stderr = strip_ansi_escapes::strip_str(String::from_utf8_lossy(&output.stderr));
    let ends = |words| {
        stdout
            .lines()
            .any(|line| line.starts_with("END!") && line.ends_with(words))
    };
    let garbled = || Failure::Broken(format!("its output is not a verdict ({})", output.status));
    match output.status.code() {
        Some(43) if ends("indeed equivalent!") => Ok((Verdict::Equivalent, None)),
        Some(0) if ends("exceeded in some plays.") => Ok((Verdict::Inconclusive, None)),
        Some(42) => {
            let (_, trace) = stdout
                .split_once("\nBisimulation failed! Failing trace:")
                .ok_or_else(garbled)?;
            Ok((Verdict::Inequivalent, Some(trace.trim().to_owned())))
        }
        Some(1) => {
            let found = stderr
                .split_once("ERROR! <stdin>:")
                .or_else(|| stdout.split_once("\nError:"));
            Err(found.map_or_else(garbled, |(_, message)| Failure::Refused(excerpt(message))))
        }
        _ if stderr.trim().is_empty() => Err(garbled()),
        _ => Err(Failure::Broken(excerpt(&stderr))),
    }
}

fn excerpt(message: &str) -> String {
    message.trim().chars().take(MAX_MESSAGE_CHARS).collect()
}
