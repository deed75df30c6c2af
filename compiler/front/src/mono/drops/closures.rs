//! Closures that own a value that needs a drop.
//!
//! A closure's type says nothing of what it holds. So when one is found to own such a value, the program is translated
//! again, and that closure is then the library's `Owning`: the function, and another that drops what it has left.
//!
//! ```text
//! move || use(&a)       { let a2 = a; let mut live = true; Owning(|| use(&a2), || if live { drop(a2) }) }
//! ```

use super::{Dropper, truth};
use crate::LangType;
use crate::resolve::Items;
use crate::tree::{Closure, Expr, ExprKind, Statement};
use crate::ty::Head;

impl Dropper<'_, '_> {
    pub(super) fn closure(&mut self, expr: &mut Expr) {
        let ExprKind::Closure(closure) = &mut expr.kind else {
            return;
        };
        let (items, span) = (self.instantiator.items, expr.span);
        let mut owned = closure.owned.iter();
        if owned.any(|ty| self.instantiator.needs_drop(ty, span)) {
            if span.in_library() || items.owning_closures.contains(&span) {
                self.refuse(span, "a closure that takes a value");
            } else {
                items.wanted_closures.borrow_mut().push(span);
            }
        }
        self.function(&mut closure.parameters, &mut closure.body);
    }

    /// Fills in the second field of an `Owning`. The first is the closure, after the `let`s for what it captures.
    pub(super) fn owning(&mut self, expr: &mut Expr) {
        let ExprKind::Construct { fields, .. } = &mut expr.kind else {
            return;
        };
        let [(_, call), (_, release)] = &mut fields[..] else {
            unreachable!("an `Owning` has two fields");
        };
        let mut statements = Vec::new();
        if let ExprKind::Block(lets, closure) = &mut call.kind {
            statements = std::mem::take(lets);
            *call = closure.take();
        }
        let (span, mut slots, mut flags) = (call.span, Vec::new(), Vec::new());
        for statement in &mut statements {
            if let Statement::Let {
                pattern,
                value: Some(value),
                ..
            } = statement
                && let Some(slot) = pattern.variable()
            {
                self.expr(value);
                if !self.needs_drop(value) {
                    continue;
                }
                let name = format!("{}__live", self.locals[slot.0].name);
                let flag = self.variable(&name, &Head::Bool.into(), span);
                if !self.locals[slot.0].changes {
                    self.fixed.push(slot);
                }
                for id in [slot, flag] {
                    (self.locals[id.0].assignable, self.locals[id.0].changes) = (true, true);
                }
                self.frame.flags.insert(slot, flag);
                flags.push(self.declare(flag, Some(truth(true, span))));
                slots.push(slot);
            }
        }
        if let ExprKind::Closure(closure) = &mut call.kind {
            self.function(&mut closure.parameters, &mut closure.body);
        }
        let drops = slots.into_iter().map(|slot| self.release(slot)).collect();
        *release = Closure::of_nothing(Expr::sequence(drops, Expr::unit(span)));
        statements.extend(flags);
        *expr = Expr::block(statements, expr.take());
    }
}

impl Closure {
    /// The function as the library's `Owning`, with nothing to drop so far.
    pub(crate) fn owning(items: &Items, function: Expr) -> Expr {
        let (span, types) = (function.span, vec![function.ty.clone()]);
        let fields = vec![function, Closure::of_nothing(Expr::unit(span))];
        Expr::construct(items.lang_type(LangType::Owning, types), 0, fields, span)
    }
}
