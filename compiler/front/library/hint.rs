//! Hints to the optimiser.

use crate::intrinsics::undefined;

pub fn black_box<T>(value: T) -> T {
    value
}

pub fn spin_loop() {}

pub unsafe fn unreachable_unchecked() -> ! {
    undefined("`unreachable_unchecked` is reached")
}

pub unsafe fn assert_unchecked(condition: bool) {
    if !condition {
        undefined("the condition of `assert_unchecked` is false")
    }
}

pub fn cold_path() {}

pub fn select_unpredictable<T>(condition: bool, if_true: T, if_false: T) -> T {
    if condition { if_true } else { if_false }
}
