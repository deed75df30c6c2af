//! `Error`, which is only a bound here.

use crate::fmt::Display;
use crate::num::{ParseIntError, TryFromIntError};

#[unsupported(cause, description, source)]
pub trait Error: Display {}

impl Error for ParseIntError {}
impl Error for TryFromIntError {}
