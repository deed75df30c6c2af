//! What a program needs of its translation, beyond the plainest: mostly, to know which of its pointers share what.
//!
//! By default an `Rc` is the value that it holds, and a cell is a location of its own. That makes plain bils, and
//! hides identity and counts. A program that looks at those asks for more, and is then translated again.

/// Both sides of a pair have the same, since it shows in their inputs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Needs {
    /// Whether a `Cell` or a `RefCell` is an index into a list of all those of its type.
    pub numbers_cells: bool,
    pub tracking: Tracking,
    /// Whether some `dyn` value has something to drop.
    pub(crate) drops_objects: bool,
    /// Whether some `Formatter` is given a width or another flag. Otherwise it has no field for them.
    pub(crate) has_format_flags: bool,
    /// Whether the entry is a `fmt` that may look at its flags, so that they are an input.
    pub(crate) takes_format_flags: bool,
    /// They decide the samples for a generic entry.
    pub bounds: crate::Bounds,
    /// Whether the entry's const parameters of type `usize` get no samples, and are inputs of the program.
    pub has_open_lengths: bool,
}

/// What is known of each `Rc`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tracking {
    #[default]
    Value,
    /// It is an index into a list of allocations. One that holds just a cell is told by that cell instead.
    Identity,
    /// Its address may be kept, so one that holds just a cell is an index too: a cell's own says nothing of its age.
    Addresses,
    /// Each allocation counts its handles too, so a handle needs a drop.
    Counts,
}

impl Needs {
    /// The least that serves both.
    pub fn join(self, other: Needs) -> Needs {
        Needs {
            numbers_cells: self.numbers_cells || other.numbers_cells,
            tracking: self.tracking.max(other.tracking),
            drops_objects: self.drops_objects || other.drops_objects,
            has_format_flags: self.has_format_flags || other.has_format_flags,
            takes_format_flags: self.takes_format_flags || other.takes_format_flags,
            bounds: self.bounds.join(other.bounds),
            has_open_lengths: self.has_open_lengths || other.has_open_lengths,
        }
    }

    /// Whether an `Rc` is an index into the list of allocations, given whether it holds just a cell.
    pub fn allocates(self, holds_cell: bool) -> bool {
        match self.tracking {
            Tracking::Value => false,
            Tracking::Identity => !holds_cell,
            Tracking::Addresses | Tracking::Counts => true,
        }
    }
}
