//! Seeded Rust programs that rustc accepts and that always come to an end.
//!
//! Operands, closures and trait impls print marks, so the output shows what ran, how often and in what order.

mod grammar;
mod typed;

use fastrand::Rng;

use grammar::Grammar;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Types, functions, patterns, loops and iterators of all sorts, nested in each other.
    Typed,
    /// The order in which operands and places are evaluated.
    Order,
    /// References that are re-pointed while something made from them is in use.
    Places,
    /// When temporaries and variables are dropped.
    Temporaries,
    /// How often and in what order std calls closures and trait impls.
    Calls,
    /// Arithmetic, casts, patterns and formats of floats.
    Floats,
    /// Formats with flags, nested in the user's impls, and written to strings and to `io::Write`.
    Text,
    /// `Rc`s that the caller may share, their counts, and collections of values that need a drop.
    Sharing,
    /// Names that several items have, std's among them.
    Names,
    /// The same, where the library may lack std's item. Only these may be refused.
    Gaps,
    /// Macros whose variables, labels and names meet those of their callers, and conditions.
    Macros,
    /// Long arrays, and unsized views of structs and cells.
    Sizes,
}

impl Kind {
    /// Seeds take these in turn.
    pub const CYCLE: [Kind; 13] = [
        Kind::Typed,
        Kind::Order,
        Kind::Places,
        Kind::Temporaries,
        Kind::Names,
        Kind::Typed,
        Kind::Floats,
        Kind::Gaps,
        Kind::Text,
        Kind::Calls,
        Kind::Macros,
        Kind::Sharing,
        Kind::Sizes,
    ];

    pub fn of(seed: u64) -> Kind {
        Kind::CYCLE[seed as usize % Kind::CYCLE.len()]
    }

    /// Its first function is the one to compare.
    pub fn program(self, seed: u64) -> String {
        let rng = Rng::with_seed(seed);
        let names = include_str!("grammars/names.txt");
        let (rules, start) = match self {
            Kind::Typed => return typed::program(rng) + NOTED,
            Kind::Order => (include_str!("grammars/order.txt"), "program"),
            Kind::Places => (include_str!("grammars/places.txt"), "program"),
            Kind::Temporaries => (include_str!("grammars/temporaries.txt"), "program"),
            Kind::Calls => (include_str!("grammars/calls.txt"), "program"),
            Kind::Floats => (include_str!("grammars/floats.txt"), "program"),
            Kind::Text => (include_str!("grammars/text.txt"), "program"),
            Kind::Macros => (include_str!("grammars/macros.txt"), "program"),
            Kind::Sharing => (include_str!("grammars/sharing.txt"), "program"),
            Kind::Sizes => (include_str!("grammars/sizes.txt"), "program"),
            Kind::Names => (names, "program"),
            Kind::Gaps => (names, "program-with-gap"),
        };
        Grammar::parse(rules).generate(start, rng) + NOTED
    }
}

const NOTED: &str = r#"
fn note(mark: &str) { print!("{mark} ") }
fn noted<T>(mark: &str, value: T) -> T { note(mark); value }
"#;
