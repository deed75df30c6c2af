//! The sizes past which a text is refused.

pub const SOURCE_BYTES: usize = 8 << 20;
/// Brackets within brackets.
pub const NESTING: usize = 128;
/// Operators and names in one expression, with those around it.
pub const CHAIN_LENGTH: usize = 2048;
/// Calls of macros within the expansions of others, whatever `recursion_limit` says.
pub const RECURSION: usize = 512;
/// Tokens that are matched and written for one call of a macro in a file, and for all of a crate's.
pub const CALL_TOKENS: usize = 1_000_000;
pub const EXPANDED_TOKENS: usize = 10_000_000;
