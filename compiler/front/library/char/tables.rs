//! Unicode's tables, which the mapping translates. `bils::helper::Table` describes them.

extern "rust2bils" {
    pub fn unicode_alphabetic(found: char) -> bool;
    pub fn unicode_numeric(found: char) -> bool;
    pub fn unicode_lowercase(found: char) -> bool;
    pub fn unicode_uppercase(found: char) -> bool;
    pub fn unicode_cased(found: char) -> bool;
    pub fn unicode_case_ignorable(found: char) -> bool;
    pub fn unicode_printable(found: char) -> bool;
    pub fn unicode_printable_alone(found: char) -> bool;
    pub fn unicode_lower_first(found: char) -> char;
    pub fn unicode_lower_second(found: char) -> char;
    pub fn unicode_upper_first(found: char) -> char;
    pub fn unicode_upper_second(found: char) -> char;
    pub fn unicode_upper_third(found: char) -> char;
}
