//! Recognises a comparator that compares keys, which makes it a total order whatever the keys are.
//!
//! In `|a, b| b.cost.cmp(&a.cost).then_with(|| key(a).cmp(&key(b)))` the two operands of each `cmp` are
//! *mirror images*: one is the other with `a` and `b` exchanged, and each names only one of them.

use std::mem::discriminant;

use super::{Analysis, Callee};
use crate::intrinsic::Intrinsic;
use crate::lang::{LangFunction, LangType};
use crate::tree::{
    Arm, BinaryOp, Expr, ExprKind, Instance, LocalId, Pattern, PatternKind, Statement,
};
use crate::ty::{Head, Ty};

/// Each variable that depends on the first argument, with its twin for the second.
#[derive(Clone, Default)]
struct Twins(Vec<(LocalId, LocalId)>);

/// How many of the user's comparators may be within each other. It also ends a recursion.
const DEEPEST: usize = 6;

impl Analysis<'_> {
    pub(super) fn compares_keys(&self, callee: Callee) -> bool {
        match callee {
            Callee::Function(instance) => self.is_order(instance, 0),
            Callee::Closure(closure) => self.is_comparator(&closure.parameters, &closure.body, 0),
            Callee::Unknown => false,
        }
    }

    /// `key(a).partial_cmp(&key(b))` for a key that is a float. Once it is unwrapped, it is like any key that may
    /// panic: it does so for each pair with an item whose key is NaN.
    fn orders_floats(&self, order: &Expr, twins: &Twins) -> bool {
        // A call on floats themselves has been inlined, and one on references to them has not.
        let inlined = self.arguments_of(order, LangFunction::FloatOrder);
        let Some([a, b]) = inlined.or(self.arguments_of(order, LangFunction::PartialCmp)) else {
            return false;
        };
        let mut key = &a.ty;
        while let Head::Ref(_) = key.head() {
            key = key.inner();
        }
        key.as_float().is_some() && (twins.mirror(a, b) || twins.mirror(b, a))
    }

    fn arguments_of<'e>(&self, expr: &'e Expr, function: LangFunction) -> Option<&'e [Expr]> {
        match &expr.kind {
            ExprKind::Call(callee, arguments)
                if self.instantiator.declared_as(callee.function) == Some(function) =>
            {
                Some(arguments)
            }
            _ => None,
        }
    }

    fn is_order(&self, instance: &Instance, depth: usize) -> bool {
        if !self.is_library(instance) {
            let body = &self.function(instance).body;
            return depth < DEEPEST && self.is_comparator(&body.parameters, &body.value, depth + 1);
        }
        match self.instantiator.declared_as(instance.function) {
            Some(LangFunction::TotalCmp) => true,
            Some(LangFunction::Cmp | LangFunction::PartialCmp) => {
                self.reached_by(instance).iter().all(|callee| {
                    if self.is_library(callee) {
                        !compares_floats(&self.function(callee).body.value)
                    } else {
                        self.is_order(callee, depth)
                    }
                })
            }
            _ => false,
        }
    }

    /// The functions that a derived comparison or one of std's leads to, as far as the user's.
    fn reached_by(&self, instance: &Instance) -> Vec<Instance> {
        let (mut reached, mut next) = (vec![instance.clone()], 0);
        while let Some(caller) = reached.get(next).cloned() {
            next += 1;
            if self.is_library(&caller) {
                self.function(&caller).body.value.any(&mut |expr| {
                    if let ExprKind::Call(callee, _) = &expr.kind
                        && !reached.contains(callee)
                    {
                        reached.push(callee.clone());
                    }
                    false
                });
            }
        }
        reached
    }

    fn is_comparator(&self, parameters: &[Pattern], body: &Expr, depth: usize) -> bool {
        let mut twins = Twins::default();
        matches!(parameters, [a, b] if twins.bind(a, b)) && self.is_comparison(body, &twins, depth)
    }

    /// For an `Ordering`, or an `Option` of one that is always `Some`.
    fn is_comparison(&self, expr: &Expr, twins: &Twins, depth: usize) -> bool {
        let is_comparison = |part: &Expr| self.is_comparison(part, twins, depth);
        match &expr.kind {
            ExprKind::Block(statements, tail) => {
                let mut twins = twins.clone();
                twins.declare(statements) && self.is_comparison(tail, &twins, depth)
            }
            ExprKind::Construct { fields, .. } => match &fields[..] {
                [(_, only)] => is_comparison(only),
                _ => self.is_ordering(expr, "Equal"),
            },
            ExprKind::Match(first, arms) => self
                .passes_on_unequal(first, arms)
                .is_some_and(|tie| is_comparison(first) && is_comparison(tie)),
            ExprKind::If(condition, then, otherwise) => self
                .tie_of_branches(condition, then, otherwise, twins, depth)
                .is_some_and(is_comparison),
            ExprKind::Call(callee, arguments) => {
                match (
                    self.instantiator.declared_as(callee.function),
                    &arguments[..],
                ) {
                    (Some(LangFunction::Unwrap), [order]) => {
                        is_comparison(order) || self.orders_floats(order, twins)
                    }
                    (Some(LangFunction::ReverseOrder), [order]) => is_comparison(order),
                    (Some(LangFunction::Then), [first, second]) => {
                        is_comparison(first) && is_comparison(second)
                    }
                    (Some(LangFunction::ThenWith), [first, second]) => {
                        is_comparison(first)
                            && matches!(&second.kind, ExprKind::Closure(closure) if is_comparison(&closure.body))
                    }
                    (_, [a, b]) => {
                        let (a, b) = (referent(a), referent(b));
                        (twins.mirror(a, b) || twins.mirror(b, a)) && self.is_order(callee, depth)
                    }
                    _ => false,
                }
            }
            _ => false,
        }
    }

    /// The `tie` of `match first { Equal => tie, other => other }`.
    fn passes_on_unequal<'e>(&self, first: &Expr, arms: &'e [Arm]) -> Option<&'e Expr> {
        let [tie, other] = arms else {
            return None;
        };
        let is_tie = matches!(tie.pattern.kind, PatternKind::Variant(variant, _) if self.is_variant(&first.ty, variant, "Equal"));
        let passes_on = matches!(unwrapped(&other.body).kind, ExprKind::Local(id) if other.pattern.variable() == Some(id));
        (is_tie && passes_on && tie.guard.is_none() && other.guard.is_none()).then_some(&tie.body)
    }

    /// The `tie` of `if x != y { x.cmp(&y) } else { tie }`, of the same with `==`, or of
    /// `if x < y { Less } else if x > y { Greater } else { tie }`, for scalar keys `x` and `y`.
    fn tie_of_branches<'e>(
        &self,
        condition: &Expr,
        then: &'e Expr,
        otherwise: &'e Expr,
        twins: &Twins,
        depth: usize,
    ) -> Option<&'e Expr> {
        let ExprKind::Binary(op, x, y) = &condition.kind else {
            return None;
        };
        if x.ty.as_float().is_some() || !twins.mirror(x, y) && !twins.mirror(y, x) {
            return None;
        }
        let are_the_keys = |a: &Expr, b: &Expr| is_same(a, x) && is_same(b, y);
        let (unequal, tie) = match op {
            BinaryOp::Ne => (unwrapped(then), otherwise),
            BinaryOp::Eq => (unwrapped(otherwise), then),
            BinaryOp::Lt | BinaryOp::Gt => {
                let ExprKind::If(second, opposite, tie) = &unwrapped(otherwise).kind else {
                    return None;
                };
                let is_converse = match &second.kind {
                    ExprKind::Binary(other, a, b) if other == op => are_the_keys(b, a),
                    ExprKind::Binary(BinaryOp::Lt | BinaryOp::Gt, a, b) => are_the_keys(a, b),
                    _ => false,
                };
                let gives = |first, second| {
                    self.is_ordering(then, first) && self.is_ordering(opposite, second)
                };
                return (is_converse && (gives("Less", "Greater") || gives("Greater", "Less")))
                    .then_some(tie);
            }
            _ => return None,
        };
        let ExprKind::Call(callee, arguments) = &unequal.kind else {
            return None;
        };
        let compares_them =
            matches!(&arguments[..], [a, b] if are_the_keys(a, b) || are_the_keys(b, a));
        (compares_them && self.is_library(callee) && self.is_order(callee, depth)).then_some(tie)
    }

    fn is_ordering(&self, expr: &Expr, name: &str) -> bool {
        matches!(unwrapped(expr).kind, ExprKind::Construct { variant, .. } if self.is_variant(&expr.ty, variant, name))
    }

    fn is_variant(&self, ty: &Ty, variant: usize, name: &str) -> bool {
        let items = self.instantiator.items;
        items.lang_of(ty) == Some(LangType::Ordering) && items.library_variant(ty, name) == variant
    }
}

fn compares_floats(body: &Expr) -> bool {
    body.any(&mut |expr| matches!(&expr.kind, ExprKind::Binary(_, left, _) if left.ty.as_float().is_some()))
}

/// Without the braces around it.
fn unwrapped(mut expr: &Expr) -> &Expr {
    while let ExprKind::Block(statements, tail) = &expr.kind
        && statements.is_empty()
    {
        expr = tail;
    }
    expr
}

/// Without the references that are made or followed last.
fn referent(mut expr: &Expr) -> &Expr {
    while let ExprKind::Borrow(_, inner) | ExprKind::Deref(inner) = &expr.kind {
        expr = inner;
    }
    expr
}

/// Whether the two stand for one value, however many references lead to it.
fn is_same(a: &Expr, b: &Expr) -> bool {
    Twins::default().mirror(referent(a), referent(b))
}

impl Twins {
    /// Whether the patterns take their values apart alike. Their variables become twins.
    fn bind(&mut self, a: &Pattern, b: &Pattern) -> bool {
        match (&a.kind, &b.kind) {
            (PatternKind::Any, PatternKind::Any) => true,
            (PatternKind::Bind(a, by, None), PatternKind::Bind(b, other, None)) => {
                self.0.push((*a, *b));
                by == other
            }
            (PatternKind::Deref(a), PatternKind::Deref(b)) => self.bind(a, b),
            (PatternKind::Variant(_, a), PatternKind::Variant(_, b)) => {
                a.len() == b.len()
                    && a.iter()
                        .zip(b)
                        .all(|(a, b)| a.0 == b.0 && self.bind(&a.1, &b.1))
            }
            _ => false,
        }
    }

    /// Whether the statements are pairs of `let`s that mirror each other.
    fn declare(&mut self, statements: &[Statement]) -> bool {
        statements.chunks(2).all(|pair| match pair {
            [
                Statement::Let {
                    pattern: a,
                    value: Some(first),
                    otherwise: None,
                    ..
                },
                Statement::Let {
                    pattern: b,
                    value: Some(second),
                    otherwise: None,
                    ..
                },
            ] => {
                self.mirror(first, second) && self.bind(a, b)
                    || self.mirror(second, first) && self.bind(b, a)
            }
            _ => false,
        })
    }

    /// Whether `a` computes from the first argument what `b` computes from the second.
    fn mirror(&self, a: &Expr, b: &Expr) -> bool {
        use ExprKind as E;
        let is_alike = match (&a.kind, &b.kind) {
            (E::Local(a), E::Local(b)) => {
                let is_shared = a == b && self.0.iter().all(|twins| twins.0 != *a && twins.1 != *a);
                is_shared || self.0.contains(&(*a, *b))
            }
            (E::Int(a), E::Int(b)) => a == b,
            (E::Float(a), E::Float(b)) => a == b,
            (E::Bool(a), E::Bool(b)) => a == b,
            (E::Str(a), E::Str(b)) => a == b,
            (E::Field(_, a), E::Field(_, b)) => a == b,
            (E::Unary(a, _), E::Unary(b, _)) => a == b,
            (E::Binary(a, ..), E::Binary(b, ..)) => a == b,
            (E::Call(a, _), E::Call(b, _)) => a == b,
            (E::Intrinsic(a, own, _), E::Intrinsic(b, other, _)) => {
                a == b && (*a != Intrinsic::OpenLength || own == other)
            }
            (E::Block(a, _), E::Block(b, _)) => a.is_empty() && b.is_empty(),
            (
                E::Construct {
                    variant: a,
                    fields: first,
                    ..
                },
                E::Construct {
                    variant: b,
                    fields: second,
                    ..
                },
            ) => {
                a == b
                    && first
                        .iter()
                        .map(|field| field.0)
                        .eq(second.iter().map(|field| field.0))
            }
            (
                E::Deref(_)
                | E::Borrow(..)
                | E::Index(..)
                | E::Cast(_)
                | E::Unsize(_)
                | E::Tuple(_)
                | E::CallValue(..)
                | E::If(..),
                other,
            ) => discriminant(&a.kind) == discriminant(other),
            _ => false,
        };
        let (mut firsts, mut seconds) = (Vec::new(), Vec::new());
        a.children(|child| firsts.push(child));
        b.children(|child| seconds.push(child));
        is_alike
            && a.ty == b.ty
            && firsts.len() == seconds.len()
            && firsts.iter().zip(seconds).all(|(a, b)| self.mirror(a, b))
    }
}
