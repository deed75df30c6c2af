//! Sampling on a machine so busy that a slice of time can end anywhere.

use std::cell::Cell;
use std::time::Duration;

use super::parse;
use crate::clock::Clock;
use crate::concrete::Sampling;
use crate::{Host, prepare};

/// A millisecond passes at each look at the clock.
struct Ticking(Cell<u64>);

impl Host for Ticking {
    fn elapsed(&self) -> Duration {
        Duration::from_millis(self.0.replace(self.0.get() + 1))
    }

    fn timeout(&self) -> Duration {
        Duration::from_secs(3600)
    }

    fn solve(&mut self, _: &str, _: Duration) -> Result<String, String> {
        Err("it is not needed".into())
    }
}

#[test]
fn sampling_goes_on_wherever_a_slice_ends() {
    let text = "fun x -> let rec wait n = if n = 0 then x else wait (n - 1) in wait 200 ||| fun x -> x + 1";
    let game = prepare(&parse(text), &bils::Meaning::Contextual).unwrap();
    for slice in (0..30).map(Duration::from_millis) {
        let mut host = Ticking(Cell::new(0));
        let clock = &mut Clock::new(&mut host);
        let mut sampling = Sampling::new(&game, clock);
        let early = clock.within(slice, |clock| sampling.resume(60, clock));
        assert!(
            early.or_else(|| sampling.resume(60, clock)).is_some(),
            "{slice:?}"
        );
    }
}
