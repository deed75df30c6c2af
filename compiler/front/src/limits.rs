//! The sizes past which a program is refused.

pub use syntax::limits::{
    CALL_TOKENS, CHAIN_LENGTH, EXPANDED_TOKENS, NESTING, RECURSION, SOURCE_BYTES,
};

pub const ARRAY_LENGTH: usize = 1 << 20;
/// Scalars in one value, not counting what its lists hold.
pub const VALUE_SIZE: usize = 1 << 14;
/// Constructors in one type.
pub const TYPE_SIZE: u32 = 2048;
/// Copies of generic functions in one program.
pub const INSTANCES: usize = 1 << 15;
/// Steps in the evaluation of one constant.
pub const CONSTANT_STEPS: usize = 200_000;
/// Errors reported for one file.
pub const ERRORS: usize = 20;
