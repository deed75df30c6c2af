//! Formatting.

pub trait Debug {}
pub trait Display {}
