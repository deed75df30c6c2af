//! Sampling in slices that can end anywhere.

use super::{TestHost, parse};
use crate::clock::Clock;
use crate::concrete::Sampling;
use crate::prepare;

#[test]
fn sampling_goes_on_wherever_a_slice_ends() {
    let text = "fun x -> let rec wait n = if n = 0 then x else wait (n - 1) in wait 200 ||| fun x -> x + 1";
    let game = prepare(&parse(text), &bils::Meaning::Contextual).unwrap();
    for slice in (0..30).map(|count| count * count * 100) {
        let host = TestHost::new(3_600_000);
        let clock = &mut Clock::new(&host);
        let mut sampling = Sampling::new(&game, clock);
        let early = clock.within(slice, |clock| sampling.resume(60, clock));
        assert!(
            early.or_else(|| sampling.resume(60, clock)).is_some(),
            "{slice:?}"
        );
    }
}
