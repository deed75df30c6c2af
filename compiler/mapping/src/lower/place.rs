//! Places: what can be read, written and borrowed.

use bils::helper::{ArrayOp, Helper, SeqOp};
use bils::{Binder, Expr, ExprKind, Name, StepKind};
use front::tree::{self, ExprKind as Rust};
use front::ty::{Head, Ty};

use super::Lowering;
use crate::rules;
use crate::term::{self, apply, part, var};

#[derive(Clone)]
pub enum Place {
    /// Never written.
    Value(Expr),
    Ref(Name),
    /// Behind a `&mut`, which is a getter and a setter.
    Behind(Expr),
    Within(Box<Place>, Path),
}

/// The way from a value to a part of it, or to another view of it.
#[derive(Clone)]
pub enum Path {
    Part {
        index: usize,
        arity: usize,
        name: Option<Name>,
    },
    Element {
        container: Ty,
        index: Expr,
        is_in_bounds: bool,
    },
    Slice {
        element: Ty,
        start: Expr,
        end: Expr,
        is_in_bounds: bool,
    },
    /// The packed parts of a value of a type that contains itself.
    Node(Ty),
    /// A value of the first type as one of the second, where one of them is the other unsized.
    Recast(Ty, Ty),
}

impl Place {
    pub fn within(self, path: Path) -> Place {
        Place::Within(Box::new(self), path)
    }

    /// Without the last steps into structs of one field, which change nothing.
    pub(super) fn bare(self) -> Place {
        match self {
            Place::Within(base, Path::Part { arity: 1, .. }) => base.bare(),
            place => place,
        }
    }

    /// Whether every term in it passes the test.
    pub(super) fn all(&self, test: &impl Fn(&Expr) -> bool) -> bool {
        match self {
            Place::Ref(_) => true,
            Place::Value(term) | Place::Behind(term) => test(term),
            Place::Within(base, Path::Element { index, .. }) => base.all(test) && test(index),
            Place::Within(base, Path::Slice { start, end, .. }) => {
                base.all(test) && test(start) && test(end)
            }
            Place::Within(base, _) => base.all(test),
        }
    }
}

/// Whether it is a pair of names, as a `&mut` is once it has been unpacked.
pub(super) fn is_unpacked(pair: &Expr) -> bool {
    matches!(&pair.kind, ExprKind::Tuple(parts) if parts.iter().all(term::is_atomic))
}

impl Lowering<'_, '_> {
    /// A temporary gets a location only if the place is to be `written`.
    pub(super) fn place(&mut self, expr: &tree::Expr, written: bool) -> Place {
        match &expr.kind {
            Rust::Local(id) => self
                .places
                .get(id)
                .cloned()
                .unwrap_or_else(|| Place::Value(term::unit())),
            Rust::Field(base, field) => {
                let whole = self.place(base, written);
                self.field(whole, &base.ty, 0, *field)
            }
            Rust::Deref(pointer) => match &pointer.kind {
                Rust::Borrow(true, target) if written => self.place(target, true),
                _ if let Some(place) = self.shared_place(pointer) => place,
                _ => Self::target(self.value(pointer), &pointer.ty),
            },
            Rust::Index(base, index) => {
                let mut whole = self.place(base, written);
                let (statements, mut index) = self.apart(|this| this.value(index));
                let is_calm = self.are_quiet(&statements) && self.context.is_quiet(&index);
                if !is_calm || !whole.all(&|term| self.may_wait(term, &statements)) {
                    whole = self.pinned(whole);
                }
                self.statements.extend(statements);
                if !is_calm {
                    index = self.named("index", index);
                }
                self.element(whole, &base.ty, index, false)
            }
            _ => {
                let value = self.value(expr);
                if written {
                    self.location("temporary", value)
                } else {
                    Place::Value(value)
                }
            }
        }
    }

    pub fn location(&mut self, name: &str, value: Expr) -> Place {
        let (value, name) = (self.opened(value), self.names.fresh(name));
        self.step(StepKind::Ref(name.clone(), value));
        Place::Ref(name)
    }

    pub fn target(pointer: Expr, ty: &Ty) -> Place {
        if *ty.head() == Head::Ref(true) {
            Place::Behind(pointer)
        } else {
            Place::Value(pointer)
        }
    }

    pub fn element(&self, whole: Place, container: &Ty, index: Expr, is_in_bounds: bool) -> Place {
        let known = term::as_int(&index).and_then(|index| usize::try_from(index).ok());
        whole.within(
            match (known, self.context.layouts.tuple_length(container)) {
                (Some(index), Some(arity)) if index < arity => Path::Part {
                    index,
                    arity,
                    name: None,
                },
                _ => Path::Element {
                    container: container.clone(),
                    index,
                    is_in_bounds,
                },
            },
        )
    }

    /// The same place for as long as a borrow of it lasts. Its indexes are evaluated and checked now.
    pub fn pinned(&mut self, place: Place) -> Place {
        self.settled(place, true)
    }

    /// Names the terms that cannot be repeated, or all of them if the place is `kept` for later.
    pub(super) fn settled(&mut self, place: Place, kept: bool) -> Place {
        let settle = |this: &mut Self, name, term| {
            if !kept && term::is_pure(&term) {
                term
            } else {
                this.named(name, term)
            }
        };
        let (base, path) = match place {
            Place::Ref(_) => return place,
            Place::Value(value) => return Place::Value(settle(self, "value", value)),
            Place::Behind(pair) if is_unpacked(&pair) => return Place::Behind(pair),
            Place::Behind(pair) => return Place::Behind(self.unpacked("target", pair)),
            Place::Within(base, path) => (self.settled(*base, kept), path),
        };
        let (path, needs_check) = match path {
            Path::Element {
                container,
                index,
                is_in_bounds,
            } => {
                let index = settle(self, "index", index);
                (
                    Path::Element {
                        container,
                        index,
                        is_in_bounds: is_in_bounds || kept,
                    },
                    !is_in_bounds,
                )
            }
            Path::Slice {
                element,
                start,
                end,
                is_in_bounds,
            } => {
                let (start, end) = (settle(self, "start", start), settle(self, "stop", end));
                (
                    Path::Slice {
                        element,
                        start,
                        end,
                        is_in_bounds: is_in_bounds || kept,
                    },
                    !is_in_bounds,
                )
            }
            path => (path, false),
        };
        let place = base.within(path);
        if kept && needs_check {
            let check = term::commented(self.read(place.clone()), Some("checks the bounds"));
            self.step(StepKind::Let(Binder::Ignore, check));
        }
        place
    }

    /// Names the getter and the setter of a `&mut`.
    pub fn unpacked(&mut self, name: &str, pair: Expr) -> Expr {
        let pair = self.opened(pair);
        let [get, set] = ["get", "set"].map(|role| self.names.fresh(&format!("{name}__r_{role}")));
        match pair.kind {
            ExprKind::Tuple(parts)
                if parts
                    .iter()
                    .all(|part| matches!(part.kind, ExprKind::Fun(None, _))) =>
            {
                for (name, part) in [&get, &set].into_iter().zip(parts) {
                    let ExprKind::Fun(_, function) = part.kind else {
                        unreachable!("the guard saw functions")
                    };
                    self.step(term::let_fun(
                        name,
                        false,
                        function.parameter,
                        function.body,
                    ));
                }
            }
            _ => self.step(StepKind::LetTuple(
                vec![term::binder(&get), term::binder(&set)],
                pair,
            )),
        }
        self.context.quiet.insert(get.clone());
        self.getters.push(get.clone());
        term::pack(vec![var(&get), var(&set)])
    }

    pub fn read(&mut self, place: Place) -> Expr {
        let (whole, path) = match place {
            Place::Value(value) => return value,
            Place::Ref(name) => return term::deref(&name),
            Place::Behind(pair) => return apply(part(pair, 0, 2), term::unit()),
            Place::Within(base, path) => (self.read(*base), path),
        };
        match path {
            Path::Part { arity: 1, .. } => whole,
            Path::Part { index, arity, name } => {
                term::commented(part(whole, index, arity), name.as_deref())
            }
            Path::Element {
                container, index, ..
            } => self.on_elements(&container, ArrayOp::Get, SeqOp::Get, vec![whole, index]),
            Path::Slice {
                element,
                start,
                end,
                ..
            } => {
                let slice = self
                    .context
                    .seq(SeqOp::Slice, &element, vec![whole, start, end]);
                self.marked(slice, &rules::SEQUENCE)
            }
            Path::Node(ty) => apply(var(&self.context.arena(&ty).get), whole),
            Path::Recast(from, to) => self.closed(|this| this.recast(whole, &from, &to)),
        }
    }

    /// The place must be settled, and the value quiet unless the place is a whole variable or target.
    pub fn write(&mut self, place: Place, value: Expr) -> Expr {
        let (base, path) = match place {
            // Only code that is never reached, or that the borrow checker rejects, comes here.
            Place::Value(_) => {
                return self.bot(bils::Stop::Undefined, "a write through a shared reference");
            }
            Place::Ref(name) => return term::assign(&name, value),
            Place::Behind(pair) => return apply(part(pair, 1, 2), value),
            Place::Within(base, path) => (*base, path),
        };
        let whole = self.replaced(base.clone(), path, value);
        self.write(base, whole)
    }

    /// The value in `base`, with another at the end of the path.
    pub(super) fn replaced(&mut self, base: Place, path: Path, value: Expr) -> Expr {
        match path {
            Path::Part { arity: 1, .. } => value,
            Path::Part { index, arity, name } => term::commented(
                term::with_part(self.read(base), index, arity, value),
                name.as_deref(),
            ),
            Path::Element {
                container, index, ..
            } => {
                let operands = vec![self.read(base), index, value];
                self.on_elements(&container, ArrayOp::Set, SeqOp::Set, operands)
            }
            Path::Slice { element, start, .. } => {
                let operands = vec![self.read(base), start, value];
                self.context.seq(SeqOp::Splice, &element, operands)
            }
            Path::Node(ty) => apply(var(&self.context.arena(&ty).add), value),
            Path::Recast(from, to) => self.closed(|this| this.recast(value, &to, &from)),
        }
    }

    pub fn borrow_mutably(&mut self, place: Place) -> Expr {
        let place = match place.bare() {
            Place::Behind(pair) => return pair,
            place => self.pinned(place),
        };
        if let Some(pair) = self.borrow_field(&place) {
            return pair;
        }
        let new = self.names.reusable("new");
        let (get, set) = (self.read(place.clone()), self.write(place, var(&new)));
        term::pack(vec![
            term::fun(Binder::Unit, get),
            term::fun(term::binder(&new), set),
        ])
    }

    /// The length that an array's type gives it, or the value of an open length itself.
    pub fn declared_length(&self, ty: &Ty) -> Expr {
        match ty.as_open_length() {
            Some(position) => var(&self.context.lengths[position]),
            None => term::int(ty.array_length().unwrap_or(0)),
        }
    }

    pub fn on_array(&mut self, array: &Ty, op: ArrayOp, operands: Vec<Expr>) -> Expr {
        let (length, element) = (array.array_length().unwrap_or(0), array.inner());
        if self.context.layouts.tuple_length(array).is_some() {
            let element = self.context.layouts.bils_type(element);
            return self
                .context
                .call_for(Helper::Array(op, length), element, operands);
        }
        // A long array is a list already, and whatever becomes one has the right length.
        if op != ArrayOp::Repeat {
            return term::pack(operands);
        }
        let count = self.declared_length(array);
        let repeated = self
            .context
            .seq(SeqOp::Repeat, element, [operands, vec![count]].concat());
        self.marked(repeated, &rules::ARRAY)
    }

    fn on_elements(
        &mut self,
        container: &Ty,
        of_array: ArrayOp,
        of_seq: SeqOp,
        operands: Vec<Expr>,
    ) -> Expr {
        if self.context.layouts.tuple_length(container).is_some() {
            let call = self.on_array(container, of_array, operands);
            return self.marked(call, &rules::ARRAY);
        }
        let call = self.context.seq(of_seq, container.inner(), operands);
        self.marked(call, &rules::SEQUENCE)
    }
}
