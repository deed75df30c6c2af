//! What an iterator's type says about the shortcuts that std may take with it.
//!
//! std leaves out a pull whose item it knows it will not use. An adapter offers that as an open choice
//! only where its flags say that the pull could be noticed, so most chains have none.

/// std relies on its length, which `known_length` gives.
pub(crate) const TRUSTED: u16 = 1;
/// A pull runs a closure or a `clone` of the user's.
pub(crate) const RUNS_CODE: u16 = 2;
/// A pull moves an iterator that is only borrowed, or a counter that may overflow.
pub(crate) const LEAVES_TRACE: u16 = 4;
/// It throws away items whose pull could be noticed, so it may be noticed even when it has no items.
pub(crate) const DISCARDS: u16 = 8;
/// It is a `skip` of items that run code.
pub(crate) const SKIPS_CODE: u16 = 16;
/// Its items come out of a vector, whose memory `collect` may use again.
pub(crate) const OWNS_VECTOR: u16 = 32;
/// It may have more items than fit in memory.
pub(crate) const HUGE: u16 = 64;
/// It may yield an item after `None`.
pub(crate) const RESUMES: u16 = 128;
/// It is a `take` of a `skip`. Stepping over none of its items may still carry out the `skip`.
pub(crate) const TAKES_SKIPPED: u16 = 256;
/// It is a `take` of items whose pull could be noticed. The same goes for its surplus at the back.
pub(crate) const TAKES_NOTICED: u16 = 512;

/// The flags of an adapter whose length std does not rely on.
pub(crate) const fn untrusted(flags: u16) -> u16 {
    flags & !TRUSTED
}

/// The flags of an adapter that draws on two iterators.
pub(crate) const fn of_both(a: u16, b: u16) -> u16 {
    if a & b & TRUSTED != 0 {
        a | b
    } else {
        untrusted(a | b)
    }
}

/// The flags of an adapter that throws some items away.
pub(crate) const fn discarding(flags: u16) -> u16 {
    if flags & (RUNS_CODE | LEAVES_TRACE) != 0 {
        flags | DISCARDS
    } else {
        flags
    }
}

/// The flags of a `take`.
pub(crate) const fn taking(flags: u16) -> u16 {
    if flags & DISCARDS != 0 {
        flags | TAKES_NOTICED | TAKES_SKIPPED
    } else if flags & (RUNS_CODE | LEAVES_TRACE) != 0 {
        flags | TAKES_NOTICED
    } else {
        flags
    }
}

const fn has_all(flags: u16, wanted: u16) -> bool {
    flags & wanted == wanted
}

/// The flags as constants, so that the compiler drops the code that they rule out.
pub(crate) trait Facts {
    const IS_TRUSTED: bool;
    const RUNS_CODE: bool;
    /// Whether a pull can be noticed. `SHOWS_PULLS` also asks that the iterator be trusted.
    const IS_NOTICED: bool;
    const SHOWS_PULLS: bool;
    const DISCARDS: bool;
    const TAKES_SKIPPED: bool;
    const TAKES_NOTICED: bool;
    const SKIPS_CODE: bool;
    const MAY_SKIP_IN_PLACE: bool;
    const MAY_BE_HUGE: bool;
    const RESUMES: bool;
}

impl<I: Iterator> Facts for I {
    const IS_TRUSTED: bool = has_all(I::FLAGS, TRUSTED);
    const RUNS_CODE: bool = has_all(I::FLAGS, TRUSTED | RUNS_CODE);
    const IS_NOTICED: bool = I::FLAGS & (RUNS_CODE | LEAVES_TRACE) != 0;
    const SHOWS_PULLS: bool = I::IS_TRUSTED && I::IS_NOTICED;
    const DISCARDS: bool = has_all(I::FLAGS, DISCARDS);
    const TAKES_SKIPPED: bool = has_all(I::FLAGS, TAKES_SKIPPED);
    const TAKES_NOTICED: bool = has_all(I::FLAGS, TAKES_NOTICED);
    const SKIPS_CODE: bool = has_all(I::FLAGS, TRUSTED | SKIPS_CODE);
    const MAY_SKIP_IN_PLACE: bool = has_all(I::FLAGS, TRUSTED | SKIPS_CODE | OWNS_VECTOR);
    const MAY_BE_HUGE: bool = has_all(I::FLAGS, TRUSTED | HUGE);
    const RESUMES: bool = has_all(I::FLAGS, RESUMES);
}
