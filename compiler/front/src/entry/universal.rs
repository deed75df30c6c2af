//! Samples that stand for every type, so that a proof at one is a proof of a generic function.
//!
//! Generic code can do with a value only what its bounds allow. If they allow no comparison, a run that tells two
//! functions apart does so by one value standing where another should. Write 1 for that value and 0 for all others, and it
//! is a run at `i32`. If they allow `==` or `cmp`, add to that tag a key that ranks the value among those of the run:
//! that is `Keyed<i64>`. Under `PartialEq` alone a value may differ from itself, so the key is an `f64`.
//!
//! A length needs no sample, since it can be an input of the program: see `Needs::has_open_lengths`.
//!
//! No sample stands for all partial orders, nor for what a type's size, text or hash may be.

use bitflags::bitflags;

use crate::lang::{LangTrait, LangType};
use crate::resolve::Items;
use crate::ty::{FloatTy, Head, IntTy, Predicate, Ty};

/// An entry with more generic parameters gets plain samples.
const MOST_PARAMETERS: usize = 8;

bitflags! {
    /// What the bounds on a parameter allow, besides moving and cloning.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    struct Uses: u8 {
        const PARTIAL_EQ = 1;
        const EQ = 1 << 1;
        const PARTIAL_ORD = 1 << 2;
        const ORD = 1 << 3;
        const DEFAULT = 1 << 4;
        /// `Debug`, `Display` or `Hash`.
        const INSPECT = 1 << 5;
        const HASH = 1 << 6;
    }
}

/// The bounds on an entry's type parameters, in order. Joined with the other side's, they are those that both accept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    uses: [Uses; MOST_PARAMETERS],
    /// Whether there is one that no universal sample meets.
    is_plain: bool,
}

impl Bounds {
    /// Under these the samples are common types, which stand only for themselves.
    pub const PLAIN: Bounds = Bounds {
        uses: [Uses::empty(); MOST_PARAMETERS],
        is_plain: true,
    };

    /// `parameters` are those that are not callbacks.
    pub(crate) fn of(items: &Items, parameters: &[Ty], predicates: &[Predicate]) -> Bounds {
        if parameters.len() > MOST_PARAMETERS {
            return Bounds::PLAIN;
        }
        let mut bounds = Bounds::default();
        for predicate in predicates {
            let (id, types) = match predicate {
                Predicate::Implements(id, types) => (*id, types),
                Predicate::Callable(..) => continue,
                Predicate::Equals(..) => return Bounds::PLAIN,
            };
            let Some((_, uses)) = TRAITS.iter().find(|it| items.lang_trait(it.0) == id) else {
                return Bounds::PLAIN;
            };
            let position = parameters
                .iter()
                .position(|it| types.iter().all(|ty| ty == it));
            match position {
                Some(position) => bounds.uses[position] |= *uses,
                None if uses.is_empty() && matches!(types[0].head(), Head::Function(..)) => {}
                None => return Bounds::PLAIN,
            }
        }
        bounds
    }

    pub(crate) fn join(mut self, other: Bounds) -> Bounds {
        if self.is_plain || other.is_plain {
            return Bounds::PLAIN;
        }
        for (own, other) in self.uses.iter_mut().zip(other.uses) {
            *own |= other;
        }
        self
    }

    /// The sample for a parameter, if its values are compared.
    pub(crate) fn keyed(self, items: &Items, position: usize) -> Option<Ty> {
        let uses = *self.uses.get(position)?;
        let key = if !uses.contains(Uses::PARTIAL_EQ) {
            return None;
        } else if uses.intersects(Uses::EQ | Uses::HASH) {
            Ty::int(IntTy::I64)
        } else {
            Head::Float(FloatTy::F64).into()
        };
        Some(items.lang_type(LangType::Keyed, vec![key]))
    }

    /// Whether the samples stand for every type, provided that the program inspects none.
    pub(crate) fn are_universal(self) -> bool {
        let is_universal = |uses: &Uses| {
            let is_partial_order = uses.contains(Uses::PARTIAL_ORD) && !uses.contains(Uses::ORD);
            // The default might be a value that differs from itself, and no float has a hash.
            let misses_nan = uses.contains(Uses::PARTIAL_EQ)
                && !uses.contains(Uses::EQ)
                && uses.intersects(Uses::DEFAULT | Uses::HASH);
            // Only `Keyed` tells when it is inspected.
            let may_be_inspected = uses.contains(Uses::INSPECT) && !uses.contains(Uses::PARTIAL_EQ);
            !(is_partial_order || misses_nan || may_be_inspected)
        };
        !self.is_plain && self.uses.iter().all(is_universal)
    }
}

const TRAITS: [(LangTrait, Uses); 14] = [
    (LangTrait::Sized, Uses::empty()),
    (LangTrait::Send, Uses::empty()),
    (LangTrait::Sync, Uses::empty()),
    (LangTrait::Unpin, Uses::empty()),
    (LangTrait::Copy, Uses::empty()),
    (LangTrait::Clone, Uses::empty()),
    (LangTrait::Default, Uses::DEFAULT),
    (LangTrait::PartialEq, Uses::PARTIAL_EQ),
    (LangTrait::Eq, Uses::PARTIAL_EQ.union(Uses::EQ)),
    (
        LangTrait::PartialOrd,
        Uses::PARTIAL_EQ.union(Uses::PARTIAL_ORD),
    ),
    (
        LangTrait::Ord,
        Uses::PARTIAL_EQ.union(Uses::EQ).union(Uses::ORD),
    ),
    (LangTrait::Debug, Uses::INSPECT),
    (LangTrait::Display, Uses::INSPECT),
    (LangTrait::Hash, Uses::INSPECT.union(Uses::HASH)),
];
