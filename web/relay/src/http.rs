//! `/api/hobbit`: who may ask, and how many at once.

use std::sync::Arc;
use std::time::Duration;

use api::hobbit::{Answer, Question};
use axum::extract::{DefaultBodyLimit, FromRequest, Request, State};
use axum::http::header::{CONTENT_TYPE, HOST, ORIGIN};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode};
use axum::routing::post;
use axum::{Json, Router};
use tokio::sync::Semaphore;
use tokio::time::timeout;
use tower_http::cors::CorsLayer;

use crate::{Failure, Hobbit, MAX_BOUND};

const MAX_BODY_BYTES: usize = 1 << 20;
const BODY_TIME: Duration = Duration::from_secs(10);

#[derive(Clone, Debug)]
pub struct Admission {
    /// Pages that may call, besides the relay's own on loopback.
    pub origins: Vec<HeaderValue>,
    pub running: usize,
    pub waiting: usize,
}

struct Relay {
    hobbit: Hobbit,
    origins: Vec<HeaderValue>,
    /// One for each request that is running or waiting.
    places: Semaphore,
    runs: Semaphore,
}

type Refusal = (StatusCode, Json<Answer>);

/// `POST` asks Hobbit. `GET` answers 204, which is how a page finds the relay without sending code.
pub fn router(hobbit: Hobbit, admission: Admission) -> Router {
    let Admission {
        origins,
        running,
        waiting,
    } = admission;
    let cors = CorsLayer::new()
        .allow_origin(origins.clone())
        .allow_methods([Method::GET, Method::POST])
        .allow_headers([CONTENT_TYPE]);
    let relay = Relay {
        hobbit,
        origins,
        places: Semaphore::new(running + waiting),
        runs: Semaphore::new(running),
    };
    Router::new()
        .route("/api/hobbit", post(answer).get(StatusCode::NO_CONTENT))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(cors)
        .with_state(Arc::new(relay))
}

async fn answer(
    State(relay): State<Arc<Relay>>,
    request: Request,
) -> Result<Json<Answer>, Refusal> {
    if !is_allowed(&relay.origins, request.headers()) {
        return Err(refuse(
            StatusCode::FORBIDDEN,
            "This relay's operator has not listed this page's origin.",
        ));
    }
    let question = read_question(request).await?;
    let _place = relay.places.try_acquire().map_err(|_| busy())?;
    let _run = timeout(relay.hobbit.time, relay.runs.acquire())
        .await
        .map_err(|_| busy())?;
    relay
        .hobbit
        .ask(&question)
        .await
        .map(Json)
        .map_err(|failure| {
            let status = match failure {
                Failure::Refused(_) => StatusCode::UNPROCESSABLE_ENTITY,
                Failure::Broken(_) => StatusCode::BAD_GATEWAY,
            };
            (status, Json(failure.into()))
        })
}

async fn read_question(request: Request) -> Result<Question, Refusal> {
    let Json(question) = timeout(BODY_TIME, Json::<Question>::from_request(request, &()))
        .await
        .map_err(|_| {
            refuse(
                StatusCode::REQUEST_TIMEOUT,
                "The request's body did not arrive in time.",
            )
        })?
        .map_err(|rejection| match rejection.status() {
            status @ StatusCode::PAYLOAD_TOO_LARGE => {
                refuse(status, "A request holds at most 1 MiB.")
            }
            status => refuse(status, rejection.body_text()),
        })?;
    if question
        .bound
        .is_some_and(|bound| !(1..=MAX_BOUND).contains(&bound))
    {
        return Err(refuse(
            StatusCode::UNPROCESSABLE_ENTITY,
            format!("The bound is from 1 to {MAX_BOUND}."),
        ));
    }
    Ok(question)
}

/// Only browsers send an origin. One that equals the host is trusted on loopback alone,
/// since anyone can point a name of their own at the relay's address.
fn is_allowed(origins: &[HeaderValue], headers: &HeaderMap) -> bool {
    let Some(origin) = headers.get(ORIGIN) else {
        return true;
    };
    let host = headers
        .get(HOST)
        .and_then(|host| host.to_str().ok())
        .unwrap_or_default();
    let name = match host.rsplit_once(':') {
        Some((name, _port)) if !host.ends_with(']') => name,
        _ => host,
    };
    let is_own =
        *origin == format!("http://{host}") && matches!(name, "localhost" | "127.0.0.1" | "[::1]");
    is_own || origins.contains(origin)
}

fn busy() -> Refusal {
    refuse(
        StatusCode::SERVICE_UNAVAILABLE,
        "The relay is busy. Try again in a moment.",
    )
}

fn refuse(status: StatusCode, reason: impl Into<String>) -> Refusal {
    (status, Json(Answer::error(reason)))
}
