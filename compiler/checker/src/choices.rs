//! When an open choice of one side may be taken to fall as one of the other does.
//!
//! Where std leaves something open, its code still does one thing, and which one may depend on how it is called: `zip`
//! pulls an item for `for` that it does not pull for `collect`. So two choices are alike only if the user's code gets
//! to them through the same library functions, at the same types.

use std::collections::HashMap;
use std::rc::Rc;

use bils::Origin;
use bils::code::Site;

/// What the programs' origins stand for. With none, no choices are alike.
#[derive(Default)]
pub struct Choices {
    pub frames: HashMap<Origin, Frame>,
    /// Whether both sides come from one text that has no undefined behaviour, and so make all their choices alike.
    pub is_one_source: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Frame {
    /// A choice, by what it is about. If it is local, as a hash map's order is, its callers do not matter.
    Choice { what: Rc<str>, is_local: bool },
    /// An instance of a library function, by a name that is the same only for the same code.
    Library(Rc<str>),
    /// The user's code.
    User,
    /// It is like no other.
    Unique,
}

/// How an instruction is reached from the user's code.
pub(crate) struct Route<'a> {
    /// The innermost first.
    library: Vec<&'a Frame>,
    /// Not in a library function that is not inlined, whose calls have routes of their own.
    pub is_whole: bool,
}

impl Choices {
    pub(crate) fn route(&self, site: &Site) -> Route<'_> {
        let mut library = Vec::new();
        for origin in site.origins() {
            match self.frames.get(&origin) {
                Some(Frame::User) => {
                    return Route {
                        library,
                        is_whole: true,
                    };
                }
                frame => library.extend(frame),
            }
        }
        Route {
            library,
            is_whole: false,
        }
    }
}

impl Route<'_> {
    pub fn is_choice(&self) -> bool {
        matches!(self.library.first(), Some(Frame::Choice { .. }))
    }

    pub fn is_local(&self) -> bool {
        matches!(
            self.library.first(),
            Some(Frame::Choice { is_local: true, .. })
        )
    }

    pub fn is_like(&self, other: &Route) -> bool {
        if self.is_local() {
            return self.library.first() == other.library.first();
        }
        self.library == other.library && !self.library.contains(&&Frame::Unique)
    }
}
