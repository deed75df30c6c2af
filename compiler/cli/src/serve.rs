//! `serve`: the built page, and the relay.

use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use axum::Router;
use axum::extract::Request;
use axum::http::header::CACHE_CONTROL;
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::{self, Next};
use axum::response::Response;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use relay::{Admission, Hobbit};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tower_http::CompressionLevel;
use tower_http::compression::CompressionLayer;
use tower_http::services::ServeDir;

use crate::arguments::Serve;
use crate::hobbit::interruption;
use crate::{hobbit, print};

const WAITING_PER_RUN: usize = 4;
/// A connection is closed if the head of its next request takes longer.
const HEAD_TIME: Duration = Duration::from_secs(10);
/// Files are compressed as they are sent. At a higher level, Z3 would take seconds.
const COMPRESSION: CompressionLevel = CompressionLevel::Precise(3);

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
        router = router.fallback_service(files(site));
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
        () = answer_all(listener, router) => Ok(()),
        () = interruption => Ok(()),
    }
}

/// It never ends.
async fn answer_all(mut listener: TcpListener, router: Router) {
    loop {
        // This one waits and tries again after an error.
        let (stream, _) = Listener::accept(&mut listener).await;
        tokio::spawn(answer(stream, router.clone(), HEAD_TIME));
    }
}

async fn answer(stream: impl AsyncRead + AsyncWrite + Unpin, router: Router, head_time: Duration) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(head_time);
    // An error is the client's, and ends only its connection.
    let _ = http
        .serve_connection(TokioIo::new(stream), TowerToHyperService::new(router))
        .await;
}

fn files(site: &Path) -> Router {
    Router::new()
        .fallback_service(ServeDir::new(site))
        .layer(middleware::from_fn(set_lifetime))
        .layer(CompressionLayer::new().quality(COMPRESSION))
}

/// A build's folder is named by its hash and Z3 by its version, so those never change. Any other file may.
async fn set_lifetime(request: Request, next: Next) -> Response {
    let path = request.uri().path();
    let is_fixed = path.starts_with("/build-") || path.starts_with("/z3-");
    let mut response = next.run(request).await;
    let is_found = response.status().is_success() || response.status() == StatusCode::NOT_MODIFIED;
    let lifetime = if is_fixed && is_found {
        "public, max-age=31536000, immutable"
    } else {
        "no-cache"
    };
    response
        .headers_mut()
        .insert(CACHE_CONTROL, HeaderValue::from_static(lifetime));
    response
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

#[cfg(test)]
mod tests {
    use std::fs;

    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    use super::{Duration, answer, files};

    /// All that a server of a small site sends before it closes the connection.
    async fn exchange(request: &str, head_time: Duration) -> String {
        let site = tempfile::tempdir().unwrap();
        fs::create_dir(site.path().join("build-1")).unwrap();
        for name in ["index.html", "build-1/main.js", "z3-1.wasm"] {
            fs::write(site.path().join(name), "text ".repeat(10_000)).unwrap();
        }
        let (mut client, server) = tokio::io::duplex(1 << 16);
        tokio::spawn(answer(server, files(site.path()), head_time));
        client.write_all(request.as_bytes()).await.unwrap();
        let mut reply = Vec::new();
        let end = tokio::time::timeout(Duration::from_secs(60), client.read_to_end(&mut reply));
        end.await
            .expect("the server closes the connection")
            .unwrap();
        String::from_utf8_lossy(&reply).into_owned()
    }

    async fn get(path: &str, encodings: &str) -> String {
        let request = format!(
            "GET {path} HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: {encodings}\r\nConnection: close\r\n\r\n"
        );
        exchange(&request, Duration::from_secs(60)).await
    }

    #[tokio::test]
    async fn files_are_compressed_for_a_client_that_can_read_them() {
        for encoding in ["br", "gzip"] {
            let reply = get("/z3-1.wasm", encoding).await;
            assert!(
                reply.contains(&format!("content-encoding: {encoding}")),
                "{reply}"
            );
            assert!(reply.contains("content-type: application/wasm") && reply.len() < 5000);
        }
        assert!(get("/z3-1.wasm", "identity").await.len() > 50_000);
    }

    #[tokio::test]
    async fn only_files_that_never_change_are_cached_without_asking() {
        for (path, lifetime) in [
            ("/", "no-cache"),
            ("/build-1/main.js", "immutable"),
            ("/z3-1.wasm", "immutable"),
            ("/build-2/main.js", "no-cache"),
        ] {
            assert!(get(path, "gzip").await.contains(lifetime), "{path}");
        }
    }

    #[tokio::test]
    async fn a_request_that_is_never_completed_is_closed() {
        for start in ["", "GET / HTTP/1.1\r\nHost: loc"] {
            let reply = exchange(start, Duration::from_millis(50)).await;
            assert!(!reply.contains("200 OK"), "{reply}");
        }
    }
}
