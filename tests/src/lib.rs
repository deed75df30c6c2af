//! What the trust tests share: programs to try, inputs for them, and rustc as the oracle.

pub mod chains;
pub mod generate;
mod machine;
pub mod mutate;
mod native;
pub mod pairs;
pub mod sample;
pub mod trial;
pub mod verdict;

/// Runs work on a stack that is deep enough for the compiler.
pub fn on_a_deep_stack<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let thread = std::thread::Builder::new()
        .stack_size(rust2bils_core::STACK_BYTES)
        .spawn(work);
    thread
        .expect("a thread starts")
        .join()
        .expect("the work ends without a panic")
}

/// Fails with all that the work finds.
pub fn expect_no_faults(work: impl FnOnce() -> Vec<String> + Send + 'static) {
    let faults = on_a_deep_stack(work);
    assert!(
        faults.is_empty(),
        "{} faults:\n{}",
        faults.len(),
        faults.join("\n")
    );
}

/// Whether the variable `ONLY` is unset or is part of this name.
pub fn is_selected(name: &str) -> bool {
    std::env::var("ONLY")
        .ok()
        .is_none_or(|wanted| name.contains(&wanted))
}

/// The range in the variable `SEEDS`, such as `0..10000`.
pub fn seeds(default: std::ops::Range<u64>) -> std::ops::Range<u64> {
    let Ok(text) = std::env::var("SEEDS") else {
        return default;
    };
    let ends = text
        .split_once("..")
        .and_then(|(start, end)| Some(start.parse().ok()?..end.parse().ok()?));
    ends.expect("SEEDS is a range such as 0..10000")
}
