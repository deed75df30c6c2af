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
/// It may pull from its source again after `None`, and that could be noticed.
pub(crate) const REPULLS: u16 = 256;

// std hands these requests down through the adapters that have no closure.

/// A request to step over no items may move it, as by carrying out a `skip`.
pub(crate) const SKIPS_EARLY: u16 = 512;
/// The same request at the back may compute the surplus of an empty `take`.
pub(crate) const TRIMS_EARLY: u16 = 1024;
/// Its `last` does not go through its items.
pub(crate) const JUMPS_TO_LAST: u16 = 2048;

/// The flags of an adapter that calls a closure for each item.
pub(crate) const fn calling(flags: u16) -> u16 {
    flags & !(SKIPS_EARLY | TRIMS_EARLY | JUMPS_TO_LAST) | RUNS_CODE
}

/// The flags of a `zip`, which is no longer than either iterator.
pub(crate) const fn zipping(a: u16, b: u16) -> u16 {
    let kept = of_both(a, b) & (a & b | !HUGE) & !(SKIPS_EARLY | TRIMS_EARLY | JUMPS_TO_LAST);
    if is_noticed(a) { kept | REPULLS } else { kept }
}

/// The flags of a `flatten`, whose length std knows if that of each inner iterator is fixed.
pub(crate) const fn flattening(outer: u16, inner: u16, is_fixed: bool) -> u16 {
    let flags = if is_fixed {
        discarding(outer)
    } else {
        untrusted(outer | inner)
    };
    let skips_early = if outer & REPULLS != 0 { SKIPS_EARLY } else { 0 };
    flags & !RESUMES | skips_early
}

/// The flags of a `skip`.
pub(crate) const fn skipping(flags: u16) -> u16 {
    let skips_code = if flags & RUNS_CODE != 0 {
        SKIPS_CODE
    } else {
        0
    };
    let skips_early = if flags & (RESUMES | REPULLS) != 0 {
        SKIPS_EARLY
    } else {
        0
    };
    discarding(flags) | skips_code | skips_early
}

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
    if is_noticed(flags) {
        flags | DISCARDS
    } else {
        flags
    }
}

/// The flags of a `take`.
pub(crate) const fn taking(flags: u16) -> u16 {
    if flags & DISCARDS != 0 {
        flags | TRIMS_EARLY | SKIPS_EARLY
    } else if is_noticed(flags) {
        flags | TRIMS_EARLY
    } else {
        flags
    }
}

const fn is_noticed(flags: u16) -> bool {
    flags & (RUNS_CODE | LEAVES_TRACE) != 0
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
    /// Whether its items are only read, and are not too many to go through.
    const IS_INERT: bool;
    const DISCARDS: bool;
    const SKIPS_EARLY: bool;
    const TRIMS_EARLY: bool;
    const SKIPS_CODE: bool;
    const MAY_SKIP_IN_PLACE: bool;
    const MAY_BE_HUGE: bool;
    /// Whether a pull after `None` could be noticed.
    const RESUMES: bool;
    const REPULLS: bool;
    const JUMPS_TO_LAST: bool;
}

impl<I: Iterator> Facts for I {
    const IS_TRUSTED: bool = has_all(I::FLAGS, TRUSTED);
    const RUNS_CODE: bool = has_all(I::FLAGS, TRUSTED | RUNS_CODE);
    const IS_NOTICED: bool = is_noticed(I::FLAGS);
    const SHOWS_PULLS: bool = I::IS_TRUSTED && I::IS_NOTICED;
    const IS_INERT: bool = I::FLAGS == TRUSTED;
    const DISCARDS: bool = has_all(I::FLAGS, DISCARDS);
    const SKIPS_EARLY: bool = has_all(I::FLAGS, SKIPS_EARLY);
    const TRIMS_EARLY: bool = has_all(I::FLAGS, TRIMS_EARLY);
    const SKIPS_CODE: bool = has_all(I::FLAGS, TRUSTED | SKIPS_CODE);
    const MAY_SKIP_IN_PLACE: bool = has_all(I::FLAGS, TRUSTED | SKIPS_CODE | OWNS_VECTOR);
    const MAY_BE_HUGE: bool = has_all(I::FLAGS, TRUSTED | HUGE);
    const RESUMES: bool = I::FLAGS & (RESUMES | REPULLS) != 0;
    const REPULLS: bool = has_all(I::FLAGS, REPULLS);
    const JUMPS_TO_LAST: bool = has_all(I::FLAGS, JUMPS_TO_LAST);
}
