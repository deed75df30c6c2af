//! What the checks find, and its wording, with rustc's codes.

use super::graph::{Access, BorrowKind, Event, Graph, Place, PointId, Step};
use crate::resolve::Items;
use crate::tree::Local;
use crate::ty::Ty;
use crate::{CallKind, Diagnostic, Span};

pub(super) enum Fault {
    /// A place is used after a move, or before it has a value.
    Empty {
        emptied: PointId,
        used: PointId,
    },
    AssignedTwice {
        first: PointId,
        again: PointId,
    },
    /// An access that a loan forbids.
    Conflict {
        loan: PointId,
        access: PointId,
        later: Option<PointId>,
        is_returned: bool,
    },
}

/// Why a value cannot be moved out of its place.
pub(super) enum Immovable {
    Borrowed { mutable: bool },
    InList(Ty),
    HasDestructor(Ty),
}

pub(super) struct Describer<'a> {
    pub items: &'a Items,
    pub locals: &'a [Local],
    pub graph: &'a Graph,
}

impl Describer<'_> {
    pub fn diagnostic(&self, fault: &Fault) -> Diagnostic {
        match *fault {
            Fault::Empty { emptied, used } => self.empty(emptied, used),
            Fault::AssignedTwice { first, again } => {
                let name = self.path(&self.event(first).place).unwrap_or_default();
                let error = assigned_twice(&name, self.graph[again].span);
                self.label(error, first, "first assigned here")
            }
            Fault::Conflict {
                loan,
                access,
                later,
                is_returned,
            } if self.event(access).access == Access::Drop => {
                self.outlived(loan, access, later, is_returned)
            }
            Fault::Conflict {
                loan,
                access,
                later,
                ..
            } => {
                let error = self.conflict(loan, access);
                self.with_later_use(error, later)
            }
        }
    }

    fn event(&self, point: PointId) -> &Event {
        self.graph[point]
            .event
            .as_ref()
            .expect("a fault lies at an access")
    }

    /// Leaves out a label at the error's own place, as in a loop that meets its own last turn.
    fn label(&self, error: Diagnostic, point: PointId, message: &str) -> Diagnostic {
        let span = self.graph[point].span;
        if span == error.span {
            return error.label(span, format!("{message}, in an earlier turn of the loop"));
        }
        error.label(span, message)
    }

    fn with_later_use(&self, error: Diagnostic, later: Option<PointId>) -> Diagnostic {
        match later.map(|point| &self.graph[point]) {
            Some(point) if point.successors.is_empty() => {
                error.help("the borrow lasts beyond the end of this function")
            }
            Some(point) if !is_marked(&error, point.span) => {
                error.label(point.span, "the borrow is still needed here")
            }
            _ => error,
        }
    }

    fn empty(&self, emptied: PointId, used: PointId) -> Diagnostic {
        let (before, after, span) = (self.event(emptied), self.event(used), self.graph[used].span);
        if before.access == Access::Declare {
            let message = format!("{} may have no value yet", self.name(&before.place));
            return self.label(
                Diagnostic::new(span, message).code("E0381"),
                emptied,
                "declared here",
            );
        }
        let (is_partial, action) = (
            after.place.path.len() < before.place.path.len(),
            match after.access {
                Access::Borrow(..) => "borrow of",
                Access::Assign => "assignment to a part of",
                _ => "use of",
            },
        );
        let message = if is_partial {
            format!(
                "{action} partially moved value: {}",
                self.name(&after.place)
            )
        } else {
            format!("{action} moved value: {}", self.name(&before.place))
        };
        let moved = if before.closure.is_some() {
            "moved into the closure here"
        } else {
            "moved here"
        };
        let error = Diagnostic::new(span, message).code("E0382");
        self.label(error, emptied, moved)
            .help("borrow it or clone it where it is moved")
    }

    fn conflict(&self, loan: PointId, access: PointId) -> Diagnostic {
        let (lent, event) = (self.event(loan), self.event(access));
        let is_shared =
            |event: &Event| matches!(event.access, Access::Borrow(BorrowKind::Shared, _));
        let (code, problem) = match event.access {
            Access::Move => ("E0505", "move out of {} because it is borrowed"),
            Access::Assign => ("E0506", "assign to {} because it is borrowed"),
            Access::Borrow(..) if is_shared(event) => (
                "E0502",
                "borrow {} as immutable because it is also borrowed as mutable",
            ),
            Access::Borrow(..) if is_shared(lent) => (
                "E0502",
                "borrow {} as mutable because it is also borrowed as immutable",
            ),
            Access::Borrow(..) => ("E0499", "borrow {} as mutable more than once at a time"),
            _ => ("E0503", "use {} because it is mutably borrowed"),
        };
        let message = format!("cannot {}", problem.replace("{}", &self.name(&event.place)));
        let error = Diagnostic::new(self.graph[access].span, message).code(code);
        let borrowed = if lent.closure.is_some() {
            "borrowed by the closure here"
        } else {
            "borrowed here"
        };
        self.label(error, loan, borrowed)
    }

    fn outlived(
        &self,
        loan: PointId,
        dropped: PointId,
        later: Option<PointId>,
        is_returned: bool,
    ) -> Diagnostic {
        let (lent, span) = (self.event(loan), self.graph[loan].span);
        let (owner, name) = (
            &self.graph[lent.place.root],
            self.name(&lent.place.root.into()),
        );
        let escapes = later.is_some_and(|point| self.graph[point].successors.is_empty());
        if let Some(closure) = lent.closure
            && (escapes || is_returned)
        {
            let message = format!(
                "this closure may outlive the function, but it borrows {name}, which the function owns"
            );
            let error = Diagnostic::new(closure, message).code("E0373");
            return error
                .label(span, "borrowed here")
                .help("make it a `move` closure");
        }
        if is_returned {
            let message =
                format!("cannot return a value that refers to {name}, which the function owns");
            let error = Diagnostic::new(span, message).code("E0515");
            return error.help("return an owned value");
        }
        let error = match owner.local {
            Some(_) => {
                Diagnostic::new(span, format!("{name} does not live long enough")).code("E0597")
            }
            None => Diagnostic::new(
                owner.span,
                "this temporary value is dropped while it is borrowed",
            )
            .code("E0716")
            .help("keep it in a variable of its own"),
        };
        self.with_later_use(self.label(error, dropped, "dropped here"), later)
    }

    pub fn immovable(&self, place: &Place, obstacle: Immovable, span: Span) -> Diagnostic {
        let (code, message) = match obstacle {
            Immovable::Borrowed { mutable } => {
                let reference = if mutable { "&mut" } else { "&" };
                let message = match self.path(place) {
                    Some(path) => {
                        format!("cannot move `{path}` out from behind a `{reference}` reference")
                    }
                    None => "cannot move a value that is only borrowed".into(),
                };
                ("E0507", message)
            }
            Immovable::InList(list) => ("E0508", format!("cannot move an element out of `{list}`")),
            Immovable::HasDestructor(ty) => (
                "E0509",
                format!("cannot move a field out of `{ty}`, which implements `Drop`"),
            ),
        };
        Diagnostic::new(span, message)
            .code(code)
            .help("borrow it or clone it")
    }

    pub fn name(&self, place: &Place) -> String {
        self.path(place)
            .map_or("a temporary value".into(), |path| format!("`{path}`"))
    }

    /// The place as the user would write it, if it starts at a variable of theirs.
    fn path(&self, place: &Place) -> Option<String> {
        let local = &self.locals[self.graph[place.root].local?.0];
        let (mut text, mut stars, mut whole) = (local.name.to_string(), 0, &local.ty);
        for (step, part) in &place.path {
            stars = if step.is_pointer() { stars + 1 } else { 0 };
            match (*step, self.items.declaration(whole)) {
                (Step::Field { variant, index }, Some(data)) => {
                    text += &format!(".{}", data.variants[variant].fields[index].name)
                }
                (Step::Field { index, .. }, None) => text += &format!(".{index}"),
                (step, _) if step.is_in_list() => text += "[_]",
                _ => {}
            }
            whole = part;
        }
        (!local.hidden).then(|| "*".repeat(stars) + &text)
    }
}

/// Whether the span begins at a place that the error marks already.
fn is_marked(error: &Diagnostic, span: Span) -> bool {
    span.start == error.span.start || error.labels.iter().any(|(it, _)| it.start == span.start)
}

pub(crate) fn assigned_twice(name: &str, span: Span) -> Diagnostic {
    Diagnostic::new(
        span,
        format!("cannot assign twice to immutable variable `{name}`"),
    )
    .code("E0384")
    .help(format!("declare it as `mut {name}`"))
}

pub(super) fn missing_lifetime(span: Span) -> Diagnostic {
    Diagnostic::new(
        span,
        "missing lifetime: the signature does not say what this borrows from",
    )
    .code("E0106")
    .help("name a lifetime, or return an owned value")
}

pub(super) fn immutable_callee(Local { name, .. }: &Local, span: Span) -> Diagnostic {
    Diagnostic::new(
        span,
        format!("cannot call `{name}`, which changes its state, as it is not declared as mutable"),
    )
    .code("E0596")
    .help(format!("declare it as `mut {name}`"))
}

/// The closure's body makes an access at `span` that the wanted kind forbids. `closure` is its own place, if it was
/// made before the call that wants it.
pub(super) fn wrong_closure_kind(
    wanted: CallKind,
    name: &str,
    access: Access,
    span: Span,
    closure: Option<Span>,
) -> Diagnostic {
    let (code, action) = match access {
        Access::Move => ("E0507", "move out of"),
        Access::Assign => ("E0594", "assign to"),
        _ => ("E0596", "mutably borrow"),
    };
    let message =
        format!("cannot {action} the captured {name} in a closure that must be `{wanted:?}`");
    match closure {
        Some(closure) => Diagnostic::new(closure, message)
            .code("E0525")
            .label(span, "it does so here"),
        None => Diagnostic::new(span, message).code(code),
    }
}
