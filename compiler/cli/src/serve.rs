//! `serve`: the built page, and the relay.

use std::path::PathBuf;
use std::thread;

use anyhow::{Context, Result, ensure};
use axum::Router;
use relay::{Admission, Hobbit};
use tokio::net::TcpListener;
use tokio::signal::unix::{SignalKind, signal};
use tower_http::services::ServeDir;

use crate::arguments::Serve;
use crate::{hobbit, print};

const WAITING_PER_RUN: usize = 4;

/// Returning drops the runtime, and with it every run of Hobbit.
#[tokio::main(flavor = "current_thread")]
pub async fn serve(
    Serve {
        port,
        listen,
        dist,
        hobbit,
        allow_origin,
        timeout,
    }: Serve,
) -> Result<()> {
    let (site, program) = (find_site(dist)?, hobbit::find(hobbit)?);
    ensure!(
        site.is_some() || program.is_some(),
        "there is no built site to serve; build it with `./x dist`, or name it with --dist DIR"
    );
    let running = thread::available_parallelism()?.get();
    let admission = Admission {
        origins: allow_origin,
        running,
        waiting: running * WAITING_PER_RUN,
    };
    let mut router = match &program {
        Some(program) => relay::router(Hobbit::new(program.clone(), timeout), admission),
        None => Router::new(),
    };
    if let Some(site) = &site {
        router = router.fallback_service(ServeDir::new(site));
    }

    let listener = TcpListener::bind((listen, port)).await;
    let listener = listener.with_context(|| format!("cannot listen on port {port} of {listen}"))?;
    let (address, interruption) = (listener.local_addr()?, interruption()?);
    if site.is_some() {
        print::line(format_args!("The playground is at http://{address}/"));
    }
    if let Some(program) = program {
        print::line(format_args!(
            "Relaying http://{address}/api/hobbit to {}",
            program.display()
        ));
    }
    tokio::select! {
        result = axum::serve(listener, router).into_future() => Ok(result?),
        () = interruption => Ok(()),
    }
}

fn find_site(named: Option<PathBuf>) -> Result<Option<PathBuf>> {
    let is_site = |folder: &PathBuf| folder.join("index.html").is_file();
    if let Some(folder) = named {
        ensure!(is_site(&folder), "{} holds no index.html", folder.display());
        return Ok(Some(folder));
    }
    let beside = std::env::current_exe()?
        .canonicalize()?
        .with_file_name("dist");
    Ok([beside, "dist".into()].into_iter().find(is_site))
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
