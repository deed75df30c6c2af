//! What must hold of a body after each stage. Debug builds, and so the tests, check it on every body.

use rustc_hash::FxHashSet;

use crate::Stage;
use crate::lang::LangType;
use crate::resolve::Items;
use crate::tree::{
    BinaryOp, Body, Expr, ExprKind, Label, Lifetime, LocalId, Pattern, PatternKind, ScopeId,
};
use crate::ty::{
    HAS_CLOSURE, HAS_ERROR, HAS_OPAQUE, HAS_PARAMETER, HAS_PROJECTION, HAS_VARIABLE, Head, IntTy,
    Ty,
};
use crate::walk::Part;

struct Validator<'a> {
    items: &'a Items,
    body: &'a Body,
    stage: Stage,
    declared: FxHashSet<LocalId>,
    labels: Vec<Label>,
    scopes: Vec<ScopeId>,
}

type Outcome = Result<(), &'static str>;

fn ensure(holds: bool, rule: &'static str) -> Outcome {
    if holds { Ok(()) } else { Err(rule) }
}

/// Panics if the body breaks a rule of the stage, unless the program has errors anyway.
pub(crate) fn validate(items: &Items, body: &Body, stage: Stage) {
    if !cfg!(debug_assertions) || !items.errors.borrow().is_empty() {
        return;
    }
    if let Err(rule) = broken_rule(items, body, stage) {
        panic!(
            "after {stage:?}, {rule}:\n{}",
            crate::print::body(items, "body", body)
        );
    }
}

fn broken_rule(items: &Items, body: &Body, stage: Stage) -> Outcome {
    let (declared, labels, scopes) = Default::default();
    let mut validator = Validator {
        items,
        body,
        stage,
        declared,
        labels,
        scopes,
    };
    body.parameters
        .iter()
        .try_for_each(|it| validator.pattern(it))?;
    validator.expr(&body.value, false)
}

impl Validator<'_> {
    fn ty(&self, ty: &Ty) -> Outcome {
        ensure(!ty.has(HAS_VARIABLE | HAS_ERROR), "every type is known")?;
        let is_generic = ty.has(HAS_PARAMETER | HAS_PROJECTION | HAS_OPAQUE | HAS_CLOSURE);
        ensure(
            self.stage < Stage::Mono || !is_generic,
            "every type is concrete",
        )
    }

    fn pattern(&mut self, pattern: &Pattern) -> Outcome {
        let is_open = |part: &Pattern| {
            matches!(
                part.kind,
                PatternKind::Constant(_) | PatternKind::Between { .. }
            )
        };
        ensure(
            !pattern.any(&mut { is_open }),
            "a pattern's constants have been evaluated",
        )?;
        self.declared.extend(pattern.variables());
        self.ty(&pattern.ty)
    }

    fn expr(&mut self, expr: &Expr, is_condition: bool) -> Outcome {
        self.ty(&expr.ty)?;
        self.node(expr, is_condition)?;
        let (labels, scopes) = (self.labels.len(), self.scopes.len());
        match &expr.kind {
            ExprKind::Labelled(label, _)
            | ExprKind::Loop(label, _)
            | ExprKind::While(label, ..) => self.labels.push(*label),
            ExprKind::For(each) => self.labels.push(each.label),
            ExprKind::ForRange(range) => self.labels.push(range.label),
            ExprKind::Scope(id, _) | ExprKind::Held(id, _) => self.scopes.push(*id),
            _ => {}
        }
        let mut outcome = Ok(());
        expr.parts(&mut |part| {
            outcome = outcome.and_then(|()| match part {
                Part::Pattern(pattern) => self.pattern(pattern),
                Part::Expr(child) => self.expr(child, is_condition_of(child, expr, is_condition)),
            })
        });
        self.labels.truncate(labels);
        self.scopes.truncate(scopes);
        outcome
    }

    fn node(&self, expr: &Expr, is_condition: bool) -> Outcome {
        let is_elaborated = self.stage >= Stage::Elaborate;
        match &expr.kind {
            ExprKind::Local(id) => {
                ensure(
                    self.declared.contains(id),
                    "a variable is declared before it is used",
                )?;
                ensure(
                    self.body.locals[id.0].ty == expr.ty,
                    "a variable has one type",
                )
            }
            ExprKind::Break(label, _) | ExprKind::Continue(label) => {
                ensure(self.labels.contains(label), "a jump is inside its target")
            }
            ExprKind::Let(..) => ensure(is_condition, "a `let` stands only in a condition"),
            ExprKind::Assign(place, _) => ensure(place.is_place(), "only a place is assigned"),
            ExprKind::For(_) => ensure(!is_elaborated, "every `for` is lowered"),
            ExprKind::ConstParameter(_) => ensure(
                self.stage < Stage::Mono,
                "const parameters have their values",
            ),
            ExprKind::Scope(..)
            | ExprKind::Held(..)
            | ExprKind::Temporary(..)
            | ExprKind::Move(_)
                if self.stage != Stage::Elaborate =>
            {
                Err("scopes, temporaries and moves are marked only by elaboration")
            }
            ExprKind::Temporary(Lifetime::Until(id) | Lifetime::After(id), _) => {
                ensure(self.scopes.contains(id), "a temporary is inside its scope")
            }
            ExprKind::Move(place) => ensure(place.is_place(), "only a place is moved from"),
            _ if is_elaborated => self.is_built_in(expr),
            _ => Ok(()),
        }
    }

    fn is_built_in(&self, expr: &Expr) -> Outcome {
        // The library has operators on the generic types that stand for integers.
        let is_scalar = |operand: &Expr| {
            operand.ty.is_scalar()
                || operand.ty.is_never()
                || operand.ty.has(HAS_PARAMETER) && expr.span.in_library()
        };
        let holds = match &expr.kind {
            ExprKind::Unary(_, operand) => is_scalar(operand),
            ExprKind::Binary(_, left, right) | ExprKind::AssignOp(_, left, right) => {
                is_scalar(left) && is_scalar(right)
            }
            ExprKind::Deref(base)
                if matches!(
                    self.items.lang_of(&base.ty),
                    Some(LangType::Box | LangType::Owning)
                ) =>
            {
                self.stage < Stage::Mono
            }
            ExprKind::Deref(base) => matches!(base.ty.head(), Head::Ref(_) | Head::Never),
            ExprKind::Index(list, index) => {
                matches!(list.ty.head(), Head::Array | Head::Slice)
                    && index.ty.as_int() == Some(IntTy::USIZE)
            }
            _ => true,
        };
        ensure(holds, "every operator is built in")
    }
}

fn is_condition_of(child: &Expr, parent: &Expr, is_parent_one: bool) -> bool {
    match &parent.kind {
        ExprKind::If(condition, ..) | ExprKind::While(_, condition, _) => {
            std::ptr::eq(child, &**condition)
        }
        ExprKind::Match(_, arms) => arms.iter().any(|arm| {
            arm.guard
                .as_ref()
                .is_some_and(|guard| std::ptr::eq(child, guard))
        }),
        ExprKind::Binary(BinaryOp::And, ..) | ExprKind::Held(..) => is_parent_one,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::resolve::FunctionId;

    fn elaborated(text: &str) -> (Items, Body) {
        let (items, _) = Items::collect(
            &syntax::expand(text, Default::default())
                .unwrap()
                .tree()
                .unwrap(),
            crate::Edition::E2024,
        );
        let body = items
            .checked(FunctionId(items.functions.len() - 1))
            .unwrap()
            .body
            .clone();
        (items, body)
    }

    #[test]
    fn a_body_is_held_to_the_rules_of_the_stage() {
        let (items, mut body) = elaborated("fn f<T: Default>(x: T) -> T { T::default(); x }");
        assert_eq!(broken_rule(&items, &body, Stage::Elaborate), Ok(()));
        assert_eq!(
            broken_rule(&items, &body, Stage::Mono),
            Err("every type is concrete")
        );
        assert_eq!(
            broken_rule(&items, &body, Stage::Infer),
            Err("scopes, temporaries and moves are marked only by elaboration")
        );
        body.parameters.clear();
        assert_eq!(
            broken_rule(&items, &body, Stage::Elaborate),
            Err("a variable is declared before it is used")
        );
    }
}
