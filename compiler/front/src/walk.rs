//! Visits the direct parts of the core's nodes, in the order of evaluation.

use rustc_hash::FxHashSet;

use crate::tree::{Body, Closure, Expr, ExprKind, LocalId, Pattern, PatternKind, Statement};
use crate::ty::Ty;

macro_rules! walks {
    ($part:ident, $parts:ident, $children:ident, $iter:ident $(, $mutable:tt)?) => {
        pub enum $part<'a> {
            Expr(&'a $($mutable)? Expr),
            Pattern(&'a $($mutable)? Pattern),
        }

        impl Expr {
            pub fn $parts<'a>(&'a $($mutable)? self, visit: &mut impl FnMut($part<'a>)) {
                use ExprKind as E;
                use $part::{Expr as X, Pattern as P};
                match &$($mutable)? self.kind {
                    E::Int(_) | E::Float(_) | E::Bool(_) | E::Str(_) | E::ConstParameter(_) | E::Local(_) => {}
                    E::Function(_) | E::Continue(_) | E::Panic(_) => {}
                    E::Field(a, _) | E::Deref(a) | E::Borrow(_, a) | E::Repeat(a) | E::Unary(_, a)
                    | E::Cast(a) | E::Unsize(a) | E::Labelled(_, a) | E::Loop(_, a) | E::Break(_, a)
                    | E::Return(a) | E::DebugOnly(a) | E::Temporary(_, a) | E::Move(a)
                    | E::Scope(_, a) | E::Held(_, a) => visit(X(a)),
                    E::Index(a, b) | E::Binary(_, a, b) | E::Assign(b, a) | E::While(_, a, b)
                    | E::AssignOp(_, b, a) => {
                        visit(X(a));
                        visit(X(b));
                    }
                    E::Tuple(all) | E::Array(all) | E::Call(_, all) | E::Intrinsic(_, _, all) => {
                        all.$iter().for_each(|a| visit(X(a)))
                    }
                    E::Construct { fields, base, .. } => {
                        fields.$iter().for_each(|(_, a)| visit(X(a)));
                        base.$iter().for_each(|a| visit(X(a)));
                    }
                    E::CallValue(callee, all) => {
                        visit(X(callee));
                        all.$iter().for_each(|a| visit(X(a)));
                    }
                    E::Closure(closure) => {
                        closure.parameters.$iter().for_each(|p| visit(P(p)));
                        visit(X(&$($mutable)? closure.body));
                    }
                    E::Block(statements, tail) => {
                        for statement in statements {
                            match statement {
                                Statement::Expr(a) => visit(X(a)),
                                Statement::Let { pattern, value, otherwise, .. } => {
                                    value.$iter().for_each(|a| visit(X(a)));
                                    visit(P(pattern));
                                    otherwise.$iter().for_each(|a| visit(X(a)));
                                }
                            }
                        }
                        visit(X(tail));
                    }
                    E::If(a, b, c) => [a, b, c].into_iter().for_each(|a| visit(X(a))),
                    E::Let(pattern, a) => {
                        visit(X(a));
                        visit(P(pattern));
                    }
                    E::Match(a, arms) => {
                        visit(X(a));
                        for arm in arms {
                            visit(P(&$($mutable)? arm.pattern));
                            arm.guard.$iter().for_each(|a| visit(X(a)));
                            visit(X(&$($mutable)? arm.body));
                        }
                    }
                    E::For(each) => {
                        visit(X(&$($mutable)? each.items));
                        visit(P(&$($mutable)? each.pattern));
                        visit(X(&$($mutable)? each.body));
                    }
                    E::ForRange(range) => {
                        visit(X(&$($mutable)? range.start));
                        visit(X(&$($mutable)? range.end));
                        visit(P(&$($mutable)? range.pattern));
                        visit(X(&$($mutable)? range.body));
                    }
                }
            }

            pub fn $children<'a>(&'a $($mutable)? self, mut visit: impl FnMut(&'a $($mutable)? Expr)) {
                self.$parts(&mut |part| {
                    if let $part::Expr(expr) = part {
                        visit(expr);
                    }
                });
            }
        }

        impl Pattern {
            pub fn $children<'a>(&'a $($mutable)? self, mut visit: impl FnMut(&'a $($mutable)? Pattern)) {
                use PatternKind as P;
                match &$($mutable)? self.kind {
                    P::Any | P::Range(..) | P::Float(_) | P::Bool(_) | P::Str(_) | P::Constant(_) | P::Between { .. } => {}
                    P::Bind(_, _, inner) => inner.$iter().for_each(|inner| visit(inner)),
                    P::Variant(_, fields) => fields.$iter().for_each(|(_, field)| visit(field)),
                    P::Deref(inner) => visit(inner),
                    P::Slice { front, rest, back } => {
                        front.$iter().for_each(&mut visit);
                        rest.$iter().for_each(|rest| visit(rest));
                        back.$iter().for_each(visit);
                    }
                    P::Or(cases) => cases.$iter().for_each(visit),
                }
            }
        }
    };
}

walks!(Part, parts, children, iter);
walks!(PartMut, parts_mut, children_mut, iter_mut, mut);

pub(crate) trait TypeVisitor: FnMut(&mut Ty, crate::Span) {}
impl<F: FnMut(&mut Ty, crate::Span)> TypeVisitor for F {}

impl Body {
    pub(crate) fn types_mut(&mut self, visit: &mut impl TypeVisitor) {
        self.locals
            .iter_mut()
            .for_each(|local| visit(&mut local.ty, local.span));
        self.parameters
            .iter_mut()
            .for_each(|pattern| pattern.types_mut(visit));
        visit(&mut self.result, self.value.span);
        self.value.types_mut(visit);
    }
}

impl Expr {
    /// Whether this expression, or one anywhere inside it, passes the test.
    pub fn any(&self, test: &mut impl FnMut(&Expr) -> bool) -> bool {
        let mut found = test(self);
        self.children(|child| found = found || child.any(test));
        found
    }

    /// Whether it holds a `return`, a `break` or a `continue`.
    pub(crate) fn may_jump(&self) -> bool {
        self.any(&mut |part| {
            matches!(
                part.kind,
                ExprKind::Return(_) | ExprKind::Break(..) | ExprKind::Continue(_)
            )
        })
    }

    pub(crate) fn types_mut(&mut self, visit: &mut impl TypeVisitor) {
        let span = self.span;
        visit(&mut self.ty, span);
        match &mut self.kind {
            ExprKind::ConstParameter(ty) => visit(ty, span),
            ExprKind::For(each) => visit(&mut each.iterator, span),
            ExprKind::Closure(closure) => closure.owned.iter_mut().for_each(|ty| visit(ty, span)),
            ExprKind::Call(instance, _) | ExprKind::Function(instance) => {
                instance.arguments.iter_mut().for_each(|ty| visit(ty, span))
            }
            ExprKind::Intrinsic(_, types, _) => types.iter_mut().for_each(|ty| visit(ty, span)),
            _ => {}
        }
        self.parts_mut(&mut |part| match part {
            PartMut::Expr(expr) => expr.types_mut(visit),
            PartMut::Pattern(pattern) => pattern.types_mut(visit),
        });
    }
}

impl Pattern {
    pub fn any(&self, test: &mut impl FnMut(&Pattern) -> bool) -> bool {
        let mut found = test(self);
        self.children(|child| found = found || child.any(test));
        found
    }

    fn types_mut(&mut self, visit: &mut impl TypeVisitor) {
        visit(&mut self.ty, self.span);
        match &mut self.kind {
            PatternKind::Constant(value) => value.types_mut(visit),
            PatternKind::Between { start, end, .. } => start
                .iter_mut()
                .chain(end)
                .for_each(|end| end.types_mut(visit)),
            _ => self.children_mut(|child| child.types_mut(visit)),
        }
    }
}

impl Closure {
    /// Its parameters, and the variables that its body declares.
    pub fn variables(&self) -> FxHashSet<LocalId> {
        let mut own = FxHashSet::default();
        let mut declare = |pattern: &Pattern| own.extend(pattern.variables());
        self.parameters.iter().for_each(&mut declare);
        self.body.any(&mut |expr| {
            expr.parts(&mut |part| {
                if let Part::Pattern(pattern) = part {
                    declare(pattern);
                }
            });
            false
        });
        own
    }
}
