//! The sizes past which a text is refused.

pub const SOURCE_BYTES: usize = 8 << 20;
/// Brackets within brackets.
pub const NESTING: usize = 128;
/// Operators and names in one expression, with those around it.
pub const CHAIN_LENGTH: usize = 2048;
