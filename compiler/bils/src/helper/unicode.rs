//! Unicode's tables, as the std that this crate is built with has them.
//!
//! A helper for one has no definition, since the largest would take thousands of lines. A run asks std, and a proof
//! must hold for any table.

use crate::Int;

/// Each takes a code point. Any other integer is in no class and has no other case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Table {
    Alphabetic,
    Numeric,
    Lowercase,
    Uppercase,
    /// It has case, and is not `CaseIgnorable`.
    Cased,
    /// The rule for a final sigma looks past it.
    CaseIgnorable,
    /// `escape_debug` leaves it alone after another character.
    Printable,
    /// And at the start of a text too.
    PrintableAlone,
    // The characters of the other case, each 0 if there are fewer.
    Lower1,
    Lower2,
    Upper1,
    Upper2,
    Upper3,
}

impl Table {
    pub const NAMES: [(Table, &'static str); 13] = [
        (Table::Alphabetic, "unicode_alphabetic"),
        (Table::Numeric, "unicode_numeric"),
        (Table::Lowercase, "unicode_lowercase"),
        (Table::Uppercase, "unicode_uppercase"),
        (Table::Cased, "unicode_cased"),
        (Table::CaseIgnorable, "unicode_case_ignorable"),
        (Table::Printable, "unicode_printable"),
        (Table::PrintableAlone, "unicode_printable_alone"),
        (Table::Lower1, "unicode_lower_first"),
        (Table::Lower2, "unicode_lower_second"),
        (Table::Upper1, "unicode_upper_first"),
        (Table::Upper2, "unicode_upper_second"),
        (Table::Upper3, "unicode_upper_third"),
    ];

    /// Whether it gives a boolean, which [`Table::apply`] writes as 0 or 1.
    pub fn is_test(self) -> bool {
        self < Table::Lower1
    }

    pub fn apply(self, code: &Int) -> u32 {
        let Some(found) = u32::try_from(code).ok().and_then(char::from_u32) else {
            return 0;
        };
        // std shows some tables only through what it does to a text.
        let makes_sigma_final = |start: &str| {
            let text = format!("{start}{found}Σ");
            text.to_lowercase().ends_with('ς')
        };
        match self {
            Table::Alphabetic => found.is_alphabetic().into(),
            Table::Numeric => found.is_numeric().into(),
            Table::Lowercase => found.is_lowercase().into(),
            Table::Uppercase => found.is_uppercase().into(),
            Table::Cased => makes_sigma_final("").into(),
            Table::CaseIgnorable => (makes_sigma_final("a") && !makes_sigma_final("")).into(),
            Table::Printable => (format!("a{found}").escape_debug().count() == 2).into(),
            Table::PrintableAlone => (found.escape_debug().len() == 1).into(),
            Table::Lower1 => found.to_lowercase().next().map_or(0, u32::from),
            Table::Lower2 => found.to_lowercase().nth(1).map_or(0, u32::from),
            Table::Upper1 => found.to_uppercase().next().map_or(0, u32::from),
            Table::Upper2 => found.to_uppercase().nth(1).map_or(0, u32::from),
            Table::Upper3 => found.to_uppercase().nth(2).map_or(0, u32::from),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_tables_are_those_that_the_docs_name() {
        assert_eq!(char::UNICODE_VERSION, (17, 0, 0));
    }

    #[test]
    fn no_lower_case_has_three_characters() {
        assert!(('\0'..=char::MAX).all(|it| it.to_lowercase().len() <= 2));
    }
}
