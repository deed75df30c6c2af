//! What the shells call. It takes and returns the plain data of [`api`], and does no I/O.

pub mod witness;
