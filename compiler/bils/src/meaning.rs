//! The two readings of a program: what its caller can tell apart.

use crate::Name;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Meaning {
    /// Hobbit's. The caller sees only plays that leave no call open, so a `_bot_` equals an endless
    /// loop, and either hides all that came before it.
    #[default]
    Contextual,
    /// The caller sees each call and each printed byte as it happens, and tells reaching a `_bot_`
    /// from running forever.
    ///
    /// The program prints by appending to the location named `output`, and does nothing else with
    /// it but return it. Here that location is a stream: what is stored is printed at once, and it
    /// always reads as `[]`.
    Traces { output: Name },
}

impl Meaning {
    pub fn is_contextual(&self) -> bool {
        *self == Meaning::Contextual
    }

    pub(crate) fn is_output(&self, location: &Name) -> bool {
        matches!(self, Meaning::Traces { output } if output == location)
    }
}
