//! One run of Hobbit, within its caps.

use std::io;
use std::process::{Output, Stdio};

use rustix::process::{Pid, Signal, kill_process_group};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};
use tokio::process::Command;

use crate::{Failure, Hobbit};

/// Hobbit's default techniques give wrong verdicts once a program calls an unknown function.
const TECHNIQUES: &str = "gsrzue";

pub async fn run(hobbit: &Hobbit, pair: &str, bound: u32) -> Result<Output, Failure> {
    let running = converse(hobbit, pair, bound);
    running
        .await
        .map_err(|error| Failure::Broken(error.to_string()))
}

async fn converse(hobbit: &Hobbit, pair: &str, bound: u32) -> io::Result<Output> {
    let mut child = Command::new(&hobbit.program)
        .args(["-u", TECHNIQUES, "-b", &bound.to_string()])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .process_group(0)
        .kill_on_drop(true)
        .spawn()
        .map_err(|error| io::Error::other(format!("it could not be started ({error})")))?;
    let pid = child
        .id()
        .and_then(|id| Pid::from_raw(id as i32))
        .expect("nothing has waited for it");
    let _group = Group(pid);
    // Hobbit does no work until it has read the pair, so the caps are in time.
    #[cfg(target_os = "linux")]
    cap(hobbit, pid)?;

    let piped = "all three streams are piped";
    let mut stdin = child.stdin.take().expect(piped);
    let feed = async move {
        // Hobbit stops reading at a syntax error, which its output then reports.
        let _ = stdin.write_all(pair.as_bytes()).await;
        Ok(())
    };
    let stdout = read_capped(child.stdout.take().expect(piped), hobbit.output_bytes);
    let stderr = read_capped(child.stderr.take().expect(piped), hobbit.output_bytes);
    let ((), stdout, stderr, status) = tokio::try_join!(feed, stdout, stderr, child.wait())?;
    Ok(Output {
        status,
        stdout,
        stderr,
    })
}

/// Ends a run's processes, of which there are several if Hobbit is behind a script.
struct Group(Pid);

impl Drop for Group {
    fn drop(&mut self) {
        // This fails only if they have all ended.
        let _ = kill_process_group(self.0, Signal::KILL);
    }
}

/// The cap on processor time ends a run even if the relay itself is killed outright.
#[cfg(target_os = "linux")]
fn cap(hobbit: &Hobbit, pid: Pid) -> io::Result<()> {
    use rustix::process::{Resource, Rlimit, prlimit};
    for (resource, most) in [
        (Resource::As, hobbit.memory_bytes),
        (Resource::Cpu, hobbit.time.as_secs() + 2),
    ] {
        prlimit(
            Some(pid),
            resource,
            Rlimit {
                current: Some(most),
                maximum: Some(most),
            },
        )?;
    }
    Ok(())
}

async fn read_capped(stream: impl AsyncRead + Unpin, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(most + 1).read_to_end(&mut bytes).await?;
    if bytes.len() as u64 > most {
        return Err(io::Error::other(format!(
            "it printed more than {most} bytes"
        )));
    }
    Ok(bytes)
}
