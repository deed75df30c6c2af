//! The `z3` program, kept running between scripts because a proof sends many small ones.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{fs, thread};

const END: &str = "end of script";
const POLL_INTERVAL: Duration = Duration::from_millis(5);

pub struct Z3 {
    /// After this Z3 ends by itself, even if this process is gone.
    lifetime: Duration,
    process: Option<Process>,
}

struct Process {
    child: Child,
    started: Instant,
    /// None where there is no shell. Z3 then ends with its lifetime.
    guard: Option<Child>,
    scripts: Sender<String>,
    lines: Receiver<String>,
}

impl Z3 {
    pub fn new(lifetime: Duration) -> Z3 {
        Z3 {
            lifetime,
            process: None,
        }
    }

    /// What Z3 printed for the script before it had worked for `patience`, or `is_late` said so.
    pub fn solve(
        &mut self,
        script: &str,
        patience: Duration,
        is_late: impl Fn() -> bool,
    ) -> Result<String, String> {
        let process = self
            .process
            .take()
            .map_or_else(|| Process::start(self.lifetime), Ok);
        let process =
            process.map_err(|error| format!("the `z3` program could not be started: {error}"))?;
        let limit = process.work() + patience;
        let _ = process
            .scripts
            .send(format!("{script}\n(echo \"{END}\")\n"));
        let mut output = String::new();
        while !is_late() {
            let line = match process.lines.recv_timeout(POLL_INTERVAL) {
                Ok(line) => line,
                Err(RecvTimeoutError::Timeout) if process.work() < limit => continue,
                Err(_) => break,
            };
            if line.trim_matches('"') == END {
                // After a fault, the script may have left something behind.
                self.process = if output.lines().any(is_fault) {
                    None
                } else {
                    Some(process)
                };
                break;
            }
            output.extend([&line, "\n"]);
        }
        Ok(output)
    }
}

/// A script asks for a model before it knows that there is one.
fn is_fault(line: &str) -> bool {
    line.starts_with("(error") && !line.contains("model is not available")
}

impl Process {
    /// Its time on a processor, which other load does not add to. Where the system does not tell, its age.
    fn work(&self) -> Duration {
        let text = fs::read_to_string(format!("/proc/{}/schedstat", self.child.id()));
        let nanoseconds = text
            .ok()
            .and_then(|text| text.split(' ').next()?.parse().ok());
        nanoseconds.map_or(self.started.elapsed(), Duration::from_nanos)
    }

    /// Each pipe has a thread, so that a full one never holds the check past its budget.
    fn start(lifetime: Duration) -> io::Result<Process> {
        let mut child = Command::new("z3")
            .args([
                "-in",
                "-memory:768",
                &format!("-T:{}", lifetime.as_secs() + 1),
            ])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let (mut stdin, stdout) = child
            .stdin
            .take()
            .zip(child.stdout.take())
            .expect("both are piped");
        let ((scripts, unsent), (printed, lines)) = (mpsc::channel::<String>(), mpsc::channel());
        thread::spawn(move || {
            unsent
                .iter()
                .try_for_each(|script| stdin.write_all(script.as_bytes()))
        });
        thread::spawn(move || {
            BufReader::new(stdout)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| printed.send(line))
        });
        Ok(Process {
            guard: guard(&child).ok(),
            child,
            started: Instant::now(),
            scripts,
            lines,
        })
    }
}

/// A shell that kills Z3 once this process is gone, which a busy Z3 would not notice. It waits for the end of a pipe
/// that only we hold, and the system closes that however we end.
fn guard(z3: &Child) -> io::Result<Child> {
    Command::new("/bin/sh")
        .args(["-c", r#"trap '' HUP INT TERM; read -r _; kill -9 "$0""#])
        .arg(z3.id().to_string())
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
}

impl Drop for Process {
    fn drop(&mut self) {
        // The guard goes first, since Z3's id may be another process's once it has been waited for.
        for child in self.guard.iter_mut().chain([&mut self.child]) {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scripts_are_independent_and_a_slow_one_is_cut_off() {
        let (mut z3, patience) = (Z3::new(Duration::from_secs(60)), Duration::from_secs(30));
        let mut solve = |script: &str, patience| z3.solve(script, patience, || false).unwrap();
        let declare = "(declare-const x Int) (declare-const y Int) (declare-const z Int)";
        let script = |claim: &str| format!("(push) {declare} (assert {claim}) (check-sat) (pop)");
        assert_eq!(solve(&script("(< x x)"), patience), "unsat\n");
        assert!(solve("(assert false) (assert oops)", patience).starts_with("(error"));
        assert_eq!(solve(&script("(< x y)"), patience), "sat\n");
        let three_cubes = script("(= (+ (* x x x) (* y y y) (* z z z)) 114)");
        assert!(!solve(&three_cubes, Duration::from_millis(200)).contains("sat"));
        assert_eq!(solve(&script("(< x x)"), patience), "unsat\n");
        // It waits for the rest of this script, and does no work.
        let start = Instant::now();
        let is_late = || start.elapsed() > Duration::from_millis(200);
        assert!(z3.solve("(assert false) (oops", patience, is_late).is_ok());
        assert_eq!(
            z3.solve(&script("(< x y)"), patience, || false).unwrap(),
            "sat\n"
        );
    }
}
