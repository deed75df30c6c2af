//! Whether code that is not compared may use a static that can change.

use syntax::ast::{FunctionKind, Visibility};

use crate::Name;
use crate::entry::{self, Entry};
use crate::program::Program;
use crate::resolve::{FunctionId, Items, Owner};
use crate::tree::{ExprKind, Intrinsic};

/// The name of one such static that the program uses. It errs towards finding one.
pub(crate) fn shared_with_other_code(
    items: &Items,
    program: &Program,
    entry: &Entry,
) -> Option<Name> {
    let mut statics = Vec::new();
    for function in &program.functions {
        function.body.value.any(&mut |expr| {
            if let ExprKind::Intrinsic(Intrinsic::StaticPlace, _, first) = &expr.kind
                && let ExprKind::Call(instance, _) = &first[0].kind
            {
                statics.push(instance.function);
            }
            false
        });
    }
    if statics.is_empty() || program.is_main() {
        return None;
    }
    let is_reached = |id| program.instances().any(|it| it.function == id);
    let runs_by_itself = |id: FunctionId| {
        let function = &items[id];
        let is_of_trait = match function.parent {
            Some(Owner::Impl(block)) => items[block].syntax.of_trait.is_some(),
            parent => parent.is_some(),
        };
        id != entry.function()
            && !items.in_library(function.module)
            && function.syntax.kind == FunctionKind::Plain
            && (is_of_trait || function.syntax.visibility == Visibility::Public || !is_reached(id))
    };
    let has_other_code = (0..items.functions.len())
        .map(FunctionId)
        .any(runs_by_itself);
    let around = items[entry.function()].syntax.span;
    let is_shared = |id: &FunctionId| {
        let own = &items[*id];
        let is_in_entry = !entry::is_open(items, own.module)
            && around.start <= own.syntax.span.start
            && own.syntax.span.end <= around.end;
        !is_in_entry && (has_other_code || own.syntax.visibility == Visibility::Public)
    };
    let found = statics.into_iter().find(is_shared)?;
    Some(items[found].syntax.ident.name.clone())
}
