//! Inference variables and unification.

use crate::ty::{HAS_VARIABLE, Head, Ty};
use crate::{CallKind, limits};

#[derive(Default)]
pub(crate) struct Table {
    slots: Vec<Slot>,
    /// The variables that have been given a type, in order.
    trail: Vec<usize>,
    /// Whether a literal may have a generic type, as it does in the library under `T: Number`.
    pub generic_literals: bool,
}

#[derive(Clone)]
struct Slot {
    value: Option<Ty>,
    kind: Kind,
}

/// The types that a variable may stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    General,
    /// That of a literal with no suffix, as is the next.
    Integer,
    Float,
}

pub(crate) struct Snapshot {
    trail: usize,
}

impl Table {
    pub fn variable(&mut self) -> Ty {
        self.variable_of(Kind::General)
    }

    pub fn variable_of(&mut self, kind: Kind) -> Ty {
        self.slots.push(Slot { value: None, kind });
        Head::Variable(self.slots.len() - 1).into()
    }

    /// Grows whenever something is learnt.
    pub fn version(&self) -> u64 {
        self.trail.len() as u64
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            trail: self.trail.len(),
        }
    }

    pub fn roll_back(&mut self, snapshot: Snapshot) {
        for variable in self.trail.drain(snapshot.trail..) {
            self.slots[variable].value = None;
        }
    }

    /// The type with its outermost variable replaced, if that is known.
    pub fn shallow<'a>(&'a self, mut ty: &'a Ty) -> Ty {
        while let Head::Variable(variable) = ty.head()
            && let Some(value) = &self.slots[*variable].value
        {
            ty = value;
        }
        ty.clone()
    }

    /// The type with all known variables replaced. One past the limit on size becomes an error.
    pub fn resolve(&self, ty: &Ty) -> Ty {
        self.resolve_within(ty, &mut { limits::TYPE_SIZE })
    }

    fn resolve_within(&self, ty: &Ty, room: &mut u32) -> Ty {
        let ty = self.shallow(ty);
        let is_open = ty.has(HAS_VARIABLE) && !ty.arguments().is_empty();
        match room.checked_sub(if is_open { 1 } else { ty.size() }) {
            Some(left) => *room = left,
            None => return Head::Error.into(),
        }
        if is_open {
            ty.map(|argument| self.resolve_within(argument, room))
        } else {
            ty
        }
    }

    fn open_slot(&self, ty: &Ty) -> Option<&Slot> {
        if let Head::Variable(variable) = self.shallow(ty).head() {
            Some(&self.slots[*variable])
        } else {
            None
        }
    }

    /// Whether nothing at all is known of the type.
    pub fn is_unknown(&self, ty: &Ty) -> bool {
        self.open_slot(ty)
            .is_some_and(|slot| slot.kind == Kind::General)
    }

    pub fn is_integer_variable(&self, ty: &Ty) -> bool {
        self.open_slot(ty)
            .is_some_and(|slot| slot.kind == Kind::Integer)
    }

    pub fn is_float_variable(&self, ty: &Ty) -> bool {
        self.open_slot(ty)
            .is_some_and(|slot| slot.kind == Kind::Float)
    }

    /// Gives every open variable of one kind the type `ty`.
    pub fn fall_back(&mut self, kind: Kind, ty: &Ty) {
        for variable in 0..self.slots.len() {
            if self.slots[variable].kind == kind && self.slots[variable].value.is_none() {
                self.bind(variable, ty);
            }
        }
    }

    /// Makes the types equal, or changes nothing.
    pub fn unify(&mut self, a: &Ty, b: &Ty) -> bool {
        self.unify_all(std::slice::from_ref(a), std::slice::from_ref(b))
    }

    pub fn unify_all(&mut self, a: &[Ty], b: &[Ty]) -> bool {
        let snapshot = self.snapshot();
        let unified = self.equate_all(a, b, &mut (4 * limits::TYPE_SIZE));
        if !unified {
            self.roll_back(snapshot);
        }
        unified
    }

    fn equate_all(&mut self, a: &[Ty], b: &[Ty], room: &mut u32) -> bool {
        a.len() == b.len() && a.iter().zip(b).all(|(a, b)| self.equate(a, b, room))
    }

    fn equate(&mut self, a: &Ty, b: &Ty, room: &mut u32) -> bool {
        let (a, b) = (self.shallow(a), self.shallow(b));
        if a == b {
            return true;
        }
        let Some(left) = room.checked_sub(1) else {
            return false;
        };
        *room = left;
        match (a.head(), b.head()) {
            // The newer variable points to the older, which keeps chains short.
            (Head::Variable(x), Head::Variable(y)) => {
                match (self.slots[*x].kind, self.slots[*y].kind) {
                    (own, other) if own == other && x > y => self.bind(*x, &b),
                    (own, other) if own == other => self.bind(*y, &a),
                    (Kind::General, _) => self.bind(*x, &b),
                    (_, Kind::General) => self.bind(*y, &a),
                    _ => false,
                }
            }
            (Head::Variable(variable), _) => self.may_be(*variable, &b) && self.bind(*variable, &b),
            (_, Head::Variable(variable)) => self.may_be(*variable, &a) && self.bind(*variable, &a),
            (Head::Error, _) => b.arguments().iter().all(|part| self.equate(part, &a, room)),
            (_, Head::Error) => a.arguments().iter().all(|part| self.equate(part, &b, room)),
            // Closures that meet in one type capture nothing, or rustc would have refused them.
            (Head::Function(CallKind::Pointer, _), Head::Function(CallKind::Pointer, _)) => {
                self.equate_all(a.arguments(), b.arguments(), room)
            }
            (x, y) => x == y && self.equate_all(a.arguments(), b.arguments(), room),
        }
    }

    fn may_be(&self, variable: usize, ty: &Ty) -> bool {
        let kind = self.slots[variable].kind;
        if kind != Kind::General {
            return match ty.head() {
                Head::Int(_) => kind == Kind::Integer,
                Head::Float(_) => kind == Kind::Float,
                Head::Error => true,
                Head::Parameter(..) | Head::Projection(..) => self.generic_literals,
                _ => false,
            };
        }
        !ty.has(HAS_VARIABLE)
            || !self
                .resolve(ty)
                .any(&mut |part| *part.head() == Head::Variable(variable))
    }

    fn bind(&mut self, variable: usize, ty: &Ty) -> bool {
        self.slots[variable].value = Some(ty.clone());
        self.trail.push(variable);
        true
    }
}
