//! What calling a function can do besides giving its result.
//!
//! Rust's types do most of the work. Code can change what its caller sees only through a variable that a
//! closure has captured, a cell, a raw pointer, printing or a call to the outside. A write through a `&mut`
//! parameter is charged to whoever made the borrow.

use rustc_hash::FxHashSet;

use super::{Analysis, Callee};
use crate::lang::{LangFunction, LangTrait, LangType};
use crate::resolve::Owner;
use crate::tree::{
    BinaryOp, BindBy, Expr, ExprKind, Instance, Intrinsic, LocalId, PatternKind, UnaryOp,
};
use crate::ty::{Head, Ty};
use crate::walk::Part;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effect {
    None,
    /// It may panic or run forever.
    MayStop,
    /// It may change something outside itself, or read what others change.
    Observable,
}

/// A search through all the code that one call can reach.
struct Search<'a, 's> {
    analysis: &'s Analysis<'a>,
    /// The bodies met so far, by address.
    seen: FxHashSet<*const Expr>,
    /// The bodies being searched, each with whether it is trusted to return.
    open: Vec<(*const Expr, bool)>,
    effect: Effect,
    /// Whether it may stop in another way than by a panic.
    may_not_end: bool,
}

/// Deeper chains of calls are not followed, so that the search fits on the stack.
const DEEPEST: usize = 64;

impl Analysis<'_> {
    pub(super) fn effect(&self, callee: Callee) -> Effect {
        let mut search = Search::new(self);
        search.call(callee);
        search.effect
    }

    pub(super) fn always_ends(&self, callee: Callee) -> bool {
        let mut search = Search::new(self);
        search.call(callee);
        !search.may_not_end
    }

    /// Whether all that may stop a comparison is done before it looks at any result.
    pub(super) fn breaks_ties_safely(&self, callee: Callee) -> bool {
        matches!(callee, Callee::Function(instance) if self.has_total_branches(&self.function(instance).body.value, 0))
    }

    fn has_total_branches(&self, expr: &Expr, depth: usize) -> bool {
        let is_total = |part: &Expr| {
            let mut search = Search::new(self);
            search.expr(part, false);
            search.effect == Effect::None
        };
        let mut holds = match &expr.kind {
            // It is judged where it is called.
            ExprKind::Closure(_) => return true,
            ExprKind::If(_, then, otherwise) => is_total(then) && is_total(otherwise),
            ExprKind::Match(_, arms) => arms.iter().all(|arm| is_total(&arm.body)),
            ExprKind::ForRange(_) | ExprKind::While(..) | ExprKind::Loop(..) => is_total(expr),
            // In a comparison of keys it fails only for a NaN, whatever that is compared with.
            ExprKind::Call(callee, _)
                if self.instantiator.declared_as(callee.function) == Some(LangFunction::Unwrap) =>
            {
                true
            }
            // How a key is computed does not matter, as long as it is computed for every pair.
            ExprKind::Call(callee, _) if self.gives_order(&expr.ty) => {
                self.effect(Callee::Function(callee)) == Effect::None
                    || depth < DEEPEST
                        && self.has_total_branches(&self.function(callee).body.value, depth + 1)
            }
            _ => true,
        };
        expr.children(|child| holds = holds && self.has_total_branches(child, depth));
        holds
    }

    fn gives_order(&self, ty: &Ty) -> bool {
        match self.instantiator.items.lang_of(ty) {
            Some(LangType::Option) => self.gives_order(ty.inner()),
            lang => lang == Some(LangType::Ordering),
        }
    }

    /// std's comparisons, hashes and clones loop and index, but stop only where the code that they call does.
    pub(super) fn is_trusted(&self, instance: &Instance) -> bool {
        use LangTrait::{Clone, Hash, Ord, PartialEq, PartialOrd};
        let items = self.instantiator.items;
        let of_trait = match items[instance.function].parent {
            Some(Owner::Trait(id)) => Some(id),
            Some(Owner::Impl(block)) => items[block].of_trait,
            _ => None,
        };
        let lang = of_trait.and_then(|id| items[id].lang);
        self.is_library(instance)
            && matches!(lang, Some(PartialEq | PartialOrd | Ord | Hash | Clone))
    }
}

impl<'a, 's> Search<'a, 's> {
    fn new(analysis: &'s Analysis<'a>) -> Search<'a, 's> {
        Search {
            analysis,
            seen: FxHashSet::default(),
            open: Vec::new(),
            effect: Effect::None,
            may_not_end: false,
        }
    }

    fn note(&mut self, effect: Effect) {
        self.effect = self.effect.max(effect);
    }

    fn call(&mut self, callee: Callee) {
        let (body, is_trusted) = match callee {
            Callee::Unknown => return self.note(Effect::Observable),
            Callee::Function(instance) => {
                let function = self.analysis.function(instance);
                if function.is_foreign {
                    return self.note(Effect::Observable);
                }
                (&function.body.value, self.analysis.is_trusted(instance))
            }
            Callee::Closure(closure) => {
                // What the library's closures write belongs to the library, or has been lent to it.
                if !closure.body.span.in_library()
                    && writes_captured(&closure.body, &closure.variables())
                {
                    return self.note(Effect::Observable);
                }
                (&closure.body, false)
            }
        };
        let address = std::ptr::from_ref(body);
        if let Some(start) = self.open.iter().position(|(open, _)| *open == address) {
            if self.open[start..].iter().any(|(_, is_trusted)| !is_trusted) {
                self.may_not_end = true;
                self.note(Effect::MayStop);
            }
        } else if self.open.len() > DEEPEST {
            self.note(Effect::Observable);
        } else if self.seen.insert(address) {
            self.open.push((address, is_trusted));
            self.expr(body, is_trusted);
            self.open.pop();
        }
    }

    fn expr(&mut self, expr: &Expr, is_trusted: bool) {
        if self.effect == Effect::Observable || self.analysis.instantiator.question(expr).is_some()
        {
            return;
        }
        self.may_not_end |= match expr.kind {
            ExprKind::Loop(..) | ExprKind::While(..) => !is_trusted,
            ExprKind::Intrinsic(intrinsic, ..) => intrinsic == Intrinsic::Undefined,
            _ => false,
        };
        match &expr.kind {
            // Making a closure does not run it.
            ExprKind::Closure(_) => return,
            ExprKind::Call(instance, _) => self.call(Callee::Function(instance)),
            ExprKind::CallValue(value, _) => {
                for callee in self.analysis.values_of(&value.ty) {
                    self.call(callee);
                }
            }
            ExprKind::Intrinsic(
                Intrinsic::Print
                | Intrinsic::Shared
                | Intrinsic::StaticPlace
                | Intrinsic::AllCells
                | Intrinsic::AllRefCells,
                ..,
            ) => self.note(Effect::Observable),
            ExprKind::Field(base, _) if self.analysis.instantiator.is_shared_state(&base.ty) => {
                self.note(Effect::Observable);
            }
            ExprKind::Panic(_) => self.note(Effect::MayStop),
            _ if !is_trusted && may_stop(expr) => self.note(Effect::MayStop),
            _ => {}
        }
        expr.children(|child| self.expr(child, is_trusted));
    }
}

/// Whether the expression itself, apart from its operands, may panic or loop.
fn may_stop(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Loop(..) | ExprKind::While(..)) || may_panic(expr)
}

/// Whether it is a built-in operation that may panic.
pub(super) fn may_panic(expr: &Expr) -> bool {
    use BinaryOp::{Add, Div, Mul, Rem, Shl, Shr, Sub};
    match &expr.kind {
        ExprKind::Binary(_, operand, _)
        | ExprKind::AssignOp(_, operand, _)
        | ExprKind::Unary(_, operand)
            if operand.ty.as_float().is_some() =>
        {
            false
        }
        ExprKind::Binary(op, _, value) | ExprKind::AssignOp(op, _, value) => {
            match (op, &value.kind) {
                (Div | Rem, ExprKind::Int(divisor)) => *divisor < 1.into(),
                (Shl | Shr, ExprKind::Int(distance)) => {
                    *distance < 0.into() || *distance > 7.into()
                }
                _ => matches!(op, Add | Sub | Mul | Div | Rem | Shl | Shr),
            }
        }
        ExprKind::Intrinsic(intrinsic, ..) => matches!(
            intrinsic,
            Intrinsic::SeqSlice
                | Intrinsic::SeqSliceMut
                | Intrinsic::SeqInsert
                | Intrinsic::SeqRemove
                | Intrinsic::SeqToArray
        ),
        ExprKind::Index(base, index) => match (base.ty.head(), &index.kind) {
            (Head::Array, ExprKind::Int(index)) => {
                *index >= base.ty.array_length().unwrap_or(0).into()
            }
            _ => true,
        },
        ExprKind::Unary(UnaryOp::Neg, _) => true,
        _ => false,
    }
}

/// Whether a closure's body may write to, or through, a variable that is not its own.
fn writes_captured(expr: &Expr, own: &FxHashSet<LocalId>) -> bool {
    let is_captured = |place: &Expr| root(place).is_some_and(|id| !own.contains(&id));
    let mut binds_mutably = false;
    expr.parts(&mut |part| {
        if let Part::Pattern(pattern) = part {
            binds_mutably |= pattern
                .any(&mut |inner| matches!(inner.kind, PatternKind::Bind(_, BindBy::Mut, _)));
        }
    });
    let mut writes = match &expr.kind {
        ExprKind::Assign(place, _)
        | ExprKind::AssignOp(_, place, _)
        | ExprKind::Borrow(true, place) => is_captured(place),
        _ if binds_mutably => expr.any(&mut |part| is_captured(part)),
        _ => false,
    };
    let is_read_through = matches!(expr.kind, ExprKind::Deref(_) | ExprKind::Borrow(false, _));
    expr.children(|child| {
        let hands_on_borrow =
            !is_read_through && *child.ty.head() == Head::Ref(true) && is_captured(child);
        writes |= hands_on_borrow || writes_captured(child, own);
    });
    writes
}

fn root(place: &Expr) -> Option<LocalId> {
    match &place.kind {
        ExprKind::Local(id) => Some(*id),
        ExprKind::Field(base, _) | ExprKind::Deref(base) | ExprKind::Index(base, _) => root(base),
        _ => None,
    }
}
