//! Whether the text of a `fmt` may depend on the width and the other flags that its caller sets.

use super::Target;
use crate::lang::LangFunction;
use crate::resolve::{Items, Owner};
use crate::tree::{Expr, ExprKind, LocalId};

/// It cannot if all that it does with its formatter is to write to it, as with `write!`.
pub(crate) fn may_be_read(items: &Items, target: Target) -> bool {
    let function = match target {
        Target::Function(function) => function,
        // A derive hands the formatter to each field.
        Target::Method {
            owner: Owner::Data(id),
            ..
        } => {
            let variants = &items[id].syntax.variants;
            return variants.iter().any(|variant| !variant.fields.is_empty());
        }
        Target::Method { .. } => return false,
    };
    let Some(checked) = items.checked(function) else {
        return false;
    };
    let Some(parameter) = checked.body.parameters.get(1) else {
        return false;
    };
    let Some(formatter) = parameter.variable() else {
        return !matches!(parameter.kind, crate::tree::PatternKind::Any);
    };
    let (mut uses, mut writes) = (0, 0);
    checked.body.value.without_marks().any(&mut |part| {
        match &part.kind {
            ExprKind::Local(id) if *id == formatter => uses += 1,
            ExprKind::Call(callee, arguments)
                if items[callee.function].lang.is_some_and(only_writes)
                    && is_reborrow(&arguments[0], formatter) =>
            {
                writes += 1;
            }
            _ => {}
        }
        false
    });
    uses > writes
}

fn only_writes(function: LangFunction) -> bool {
    use LangFunction::{WriteChar, WriteFmt, WriteStr};
    matches!(function, WriteChar | WriteFmt | WriteStr)
}

fn is_reborrow(expr: &Expr, variable: LocalId) -> bool {
    match &expr.kind {
        ExprKind::Borrow(_, inner) | ExprKind::Deref(inner) => is_reborrow(inner, variable),
        kind => matches!(kind, ExprKind::Local(id) if *id == variable),
    }
}
