//! The stages of the front end, in order, and the text that shows each one's result.

mod drive;

pub(crate) use drive::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Items and what their names mean. It comes first and covers the whole file, since any item may hide a name
    /// or add an impl. The other stages run only for what is reached, so the rest of a file may use anything.
    Resolve,
    /// Types for one body. Which method, operator or coercion is meant depends on them.
    Infer,
    /// Order, places, temporaries and moves. It needs those choices, and comes before `Mono` so that it is done
    /// once for a generic function, under the same rules for every type. The user's moves and borrows are
    /// checked on its form.
    Elaborate,
    /// A copy of a body for each list of generic arguments, with the impl of each call, and the drops.
    Mono,
}

impl Stage {
    pub const ALL: [Stage; 4] = [Stage::Resolve, Stage::Infer, Stage::Elaborate, Stage::Mono];
}
