//! Calls to the relay, which runs Hobbit.

use api::hobbit::{Answer, Question};
use gloo::net::http::Request;
use gloo::timers::callback::Timeout;
use web_sys::AbortController;
use yew::Callback;
use yew::platform::spawn_local;

use crate::storage;

const ADDRESS_KEY: &str = "rust2bils.relay";
const PATIENCE_SECONDS: u32 = 90;

/// The address that the user set. Blank means the page's own server.
pub fn stored_address() -> String {
    storage::get(ADDRESS_KEY).unwrap_or_default()
}

pub fn store_address(address: &str) {
    storage::set(ADDRESS_KEY, address);
}

fn endpoint(address: &str) -> String {
    match address
        .trim()
        .trim_end_matches('/')
        .trim_end_matches("/api/hobbit")
    {
        "" => "api/hobbit".into(),
        base if base.contains("://") => format!("{base}/api/hobbit"),
        host => format!("http://{host}/api/hobbit"),
    }
}

/// What the page's own server is.
#[derive(Clone, Copy, PartialEq)]
pub enum Host {
    Relay,
    Static,
    /// The page came from its offline copy, or the server has stopped since.
    Down,
}

/// Sends no code.
pub async fn probe_own_origin() -> Host {
    match Request::get(&endpoint("")).send().await {
        Ok(response) if response.status() == 204 => Host::Relay,
        Ok(response) if response.status() < 500 => Host::Static,
        _ => Host::Down,
    }
}

/// A question under way. Dropping it hangs up, which ends Hobbit's run.
pub struct Call {
    controller: AbortController,
    _patience: Timeout,
}

impl Call {
    pub fn start(address: &str, pair: String, answered: Callback<Answer>) -> Call {
        let controller = AbortController::new().expect("browsers that run WebAssembly have it");
        let (signal, url, give_up) = (controller.signal(), endpoint(address), answered.clone());
        spawn_local(async move {
            let exchange = async {
                let request = Request::post(&url).abort_signal(Some(&signal));
                let response = request
                    .json(&Question { pair, bound: None })?
                    .send()
                    .await?;
                let status = response.status();
                let foreign =
                    |_| Answer::error(format!("The reply (status {status}) is not a relay's."));
                Ok::<_, gloo::net::Error>(response.json().await.unwrap_or_else(foreign))
            };
            let unreachable =
                "The relay could not be reached. It may be down, or not allow this page's origin.";
            let answer = exchange
                .await
                .unwrap_or_else(|_| Answer::error(unreachable));
            if !signal.aborted() {
                answered.emit(answer);
            }
        });
        let patience = Timeout::new(PATIENCE_SECONDS * 1000, move || {
            give_up.emit(Answer::error(format!(
                "The relay did not answer in {PATIENCE_SECONDS} s."
            )));
        });
        Call {
            controller,
            _patience: patience,
        }
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        self.controller.abort();
    }
}
