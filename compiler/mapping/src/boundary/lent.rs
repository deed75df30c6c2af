//! A closure that is lent to a callback, as in `client(&|| count.set(0))`. The caller may use it until it answers.

use bils::{Expr, Name, StepKind};
use front::CallKind;
use front::ty::{Head, Ty};

use super::Interface;
use crate::Shape;
use crate::lower::Lowering;
use crate::term::{self, apply, binder, var};

/// Whether it is `&dyn Fn(…)` or the like.
pub(super) fn is_lent(ty: &Ty) -> bool {
    matches!(ty.head(), Head::Ref(_))
        && matches!(ty.inner().head(), Head::Function(kind, _) if *kind != CallKind::Pointer)
}

fn lends(shape: &Shape) -> bool {
    shape.any(&|part| match part {
        Shape::Function(function) => {
            let is_loan =
                |it: &Shape| matches!(it, Shape::Ref(_) | Shape::Mut(_)) && it.holds_function();
            function
                .parameters
                .iter()
                .any(|it| is_loan(it) || lends(it))
                || lends(&function.result)
        }
        _ => false,
    })
}

impl Interface {
    /// Whether the caller may keep a closure that seems to be lent. Types have no lifetimes here, so any `&'a dyn` in
    /// the file counts.
    pub fn may_lend_for_longer(&self, file: &str) -> bool {
        let has_lifetime = |rest: &str| {
            let is_in_word = |it: char| it.is_alphanumeric() || it == '_';
            let mut words = rest.split(|it| !is_in_word(it)).filter(|it| !it.is_empty());
            rest.trim_start().starts_with('\'')
                && words.next() != Some("_")
                && words.find(|it| *it != "mut") == Some("dyn")
        };
        let function = &self.function;
        function
            .parameters
            .iter()
            .chain([&function.result])
            .any(lends)
            && file.split('&').skip(1).any(has_lifetime)
    }
}

impl Lowering<'_, '_> {
    /// The closure, for as long as the location that comes with it is `true`.
    pub(super) fn lend(&mut self, closure: Expr) -> (Expr, Name) {
        let [flag, argument] = ["is_lent", "argument"].map(|name| self.names.fresh(name));
        self.step(StepKind::Ref(flag.clone(), term::boolean(true)));
        let body = self.closed(|this| {
            this.require(term::deref(&flag), "a call after the loan has ended");
            apply(closure, var(&argument))
        });
        (term::fun(binder(&argument), body), flag)
    }
}
