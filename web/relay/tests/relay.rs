//! The relay over real sockets, with a stand-in for Hobbit.
#![cfg(test)]

use std::net::SocketAddr;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use api::Verdict;
use api::hobbit::Answer;
use relay::{Admission, Hobbit};
use serde_json::json;
use tempfile::NamedTempFile;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio::time::sleep;

const LISTED: &str = "https://course.example";

struct Relay {
    address: SocketAddr,
    record: NamedTempFile,
}

impl Relay {
    async fn start(seconds: u64) -> Relay {
        let program = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stand-in");
        let admission = Admission {
            origins: vec![LISTED.parse().unwrap()],
            running: 4,
            waiting: 8,
        };
        let router = relay::router(
            Hobbit::new(program, Duration::from_secs(seconds)),
            admission,
        );
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        tokio::spawn(async { axum::serve(listener, router).await });
        Relay {
            address,
            record: NamedTempFile::new().unwrap(),
        }
    }

    fn body(&self, behaviour: &str) -> String {
        json!({ "pair": format!("stand-in: {behaviour} record: {}", self.record.path().display()) })
            .to_string()
    }

    async fn ask(&self, behaviour: &str) -> (u16, Answer) {
        self.post("", &self.body(behaviour)).await
    }

    async fn post(&self, headers: &str, body: &str) -> (u16, Answer) {
        receive(send(self.address, headers, body).await).await
    }

    fn recorded(&self) -> Vec<String> {
        std::fs::read_to_string(self.record.path())
            .unwrap()
            .lines()
            .map(String::from)
            .collect()
    }

    async fn expect_no_process(&self) {
        let recorded = self.recorded();
        let pids: Vec<_> = recorded
            .iter()
            .map(|line| line.split(' ').next().unwrap())
            .collect();
        assert!(!pids.is_empty());
        let all_ended = || {
            let states = Command::new("ps")
                .args(["-o", "stat=", "-p", &pids.join(",")])
                .output()
                .unwrap();
            String::from_utf8(states.stdout)
                .unwrap()
                .lines()
                .all(|state| state.starts_with('Z'))
        };
        eventually(all_ended).await;
    }
}

async fn eventually(condition: impl Fn() -> bool) {
    for _ in 0..200 {
        if condition() {
            return;
        }
        sleep(Duration::from_millis(50)).await;
    }
    panic!("it did not happen in 10 s");
}

async fn send(address: SocketAddr, headers: &str, body: &str) -> TcpStream {
    let mut stream = TcpStream::connect(address).await.unwrap();
    let request = format!(
        "POST /api/hobbit HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n{headers}\
         Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    );
    stream.write_all(request.as_bytes()).await.unwrap();
    stream
}

async fn receive(mut stream: TcpStream) -> (u16, Answer) {
    let mut response = String::new();
    stream.read_to_string(&mut response).await.unwrap();
    let (head, body) = response.split_once("\r\n\r\n").unwrap();
    (
        head.split(' ').nth(1).unwrap().parse().unwrap(),
        serde_json::from_str(body).unwrap(),
    )
}

#[tokio::test]
async fn recorded_verdicts_are_passed_on() {
    let relay = Relay::start(30).await;
    for (run, verdict, trace) in [
        ("equivalent", Verdict::Equivalent, ""),
        ("inconclusive", Verdict::Inconclusive, ""),
        (
            "inequivalent_by_termination",
            Verdict::Inequivalent,
            "only RHS terminates",
        ),
        (
            "inequivalent_no_model",
            Verdict::Inequivalent,
            "-pr_ret 1->",
        ),
        (
            "inequivalent_with_model",
            Verdict::Inequivalent,
            "(define-fun ac_5 () Int\n  (- 6))",
        ),
        (
            "inequivalent_model_not_a_witness",
            Verdict::Inequivalent,
            "Satisfying Assignment",
        ),
    ] {
        let (status, answer) = relay.ask(run).await;
        assert_eq!((status, answer.verdict), (200, verdict), "{run}");
        assert!(answer.trace.unwrap_or_default().contains(trace), "{run}");
    }
}

#[tokio::test]
async fn a_fault_is_an_error_with_its_cause() {
    let relay = Relay::start(30).await;
    for (run, expected_status, cause) in [
        (
            "parse_error",
            422,
            "refused the pair: 1.32-33: Parsing Error.",
        ),
        ("type_error", 422, "Cannot unify int with bool"),
        (
            "runtime_error_tuple_equality",
            422,
            "error reducing <equal>",
        ),
        ("crash_division_by_zero", 502, "Division_by_zero"),
        ("flood", 502, "printed more than"),
        ("die", 502, "signal: 9"),
        ("garble", 502, "not a verdict"),
        #[cfg(target_os = "linux")]
        ("memory", 502, "1048576"),
    ] {
        let (status, answer) = relay.ask(run).await;
        assert_eq!(
            (status, answer.verdict),
            (expected_status, Verdict::Error),
            "{run}"
        );
        assert!(
            answer.reason.as_ref().unwrap().contains(cause),
            "{run}: {answer:?}"
        );
    }
    relay.expect_no_process().await;
}

#[tokio::test]
async fn the_bound_rises_until_a_verdict_or_the_deadline() {
    let relay = Relay::start(3).await;
    let (_, answer) = relay.ask("deep").await;
    assert_eq!(
        (answer.verdict, answer.bound),
        (Verdict::Equivalent, Some(32))
    );
    let recorded = relay.recorded();
    let flags: Vec<_> = recorded
        .iter()
        .map(|line| line.split_once(' ').unwrap().1)
        .collect();
    assert_eq!(
        flags,
        ["-u gsrzue -b 8", "-u gsrzue -b 16", "-u gsrzue -b 32"]
    );

    let (_, answer) = relay.ask("slows").await;
    assert_eq!(
        (answer.verdict, answer.bound),
        (Verdict::Inconclusive, Some(16))
    );
    let (_, answer) = relay
        .post("", r#"{"pair": "stand-in: deep", "bound": 7}"#)
        .await;
    assert_eq!(
        (answer.verdict, answer.bound),
        (Verdict::Inconclusive, Some(7))
    );
}

#[tokio::test]
async fn bad_requests_are_refused_before_hobbit_runs() {
    let relay = Relay::start(30).await;
    let large = json!({ "pair": " ".repeat(1 << 20) }).to_string();
    for (body, expected_status) in [
        ("not json", 400),
        ("{}", 422),
        (r#"{"pair": "", "flags": "-d"}"#, 422),
        (r#"{"pair": "", "bound": 0}"#, 422),
        (r#"{"pair": "", "bound": 1000000}"#, 422),
        (&large, 413),
    ] {
        let (status, answer) = relay.post("", body).await;
        assert_eq!(
            (status, answer.verdict),
            (expected_status, Verdict::Error),
            "{answer:?}"
        );
    }
}

#[tokio::test]
async fn only_listed_origins_and_its_own_may_ask() {
    let relay = Relay::start(30).await;
    let own = format!("http://{}", relay.address);
    for (origin, expected_status) in [
        (LISTED, 200),
        (&own, 200),
        ("https://other.example", 403),
        ("null", 403),
    ] {
        let (status, _) = relay
            .post(&format!("Origin: {origin}\r\n"), &relay.body("equivalent"))
            .await;
        assert_eq!(status, expected_status, "{origin}");
    }
}

#[tokio::test]
async fn a_run_ends_when_its_client_leaves() {
    let relay = Relay::start(600).await;
    let stream = send(relay.address, "", &relay.body("hang")).await;
    eventually(|| relay.recorded().len() == 2).await;
    drop(stream);
    relay.expect_no_process().await;
}

#[tokio::test]
async fn two_hundred_requests_at_once_all_get_an_answer() {
    let relay = Relay::start(2).await;
    let mut requests = JoinSet::new();
    for behaviour in ["hang", "equivalent"].into_iter().cycle().take(200) {
        let (address, body) = (relay.address, relay.body(behaviour));
        requests.spawn(async move { (behaviour, receive(send(address, "", &body).await).await) });
    }
    let answers = requests.join_all().await;
    for (behaviour, (status, answer)) in &answers {
        match (*behaviour, status, answer.verdict) {
            (_, 503, Verdict::Error) | ("hang", 200, Verdict::Inconclusive) => {}
            ("equivalent", 200, Verdict::Equivalent) => {}
            other => panic!("{other:?}"),
        }
    }
    assert!(answers.iter().any(|(_, (status, _))| *status == 503));
    relay.expect_no_process().await;
    assert_eq!(relay.ask("equivalent").await.1.verdict, Verdict::Equivalent);
}
