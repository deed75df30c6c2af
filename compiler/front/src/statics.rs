//! Whether code that is not compared may use a static that can change.

use rustc_hash::FxHashSet;
use syntax::ast::{self, FunctionKind, Visibility};

use crate::entry::{self, Entry};
use crate::program::{Program, SharedStatic};
use crate::resolve::{FunctionId, Items, Owner};
use crate::tree::{ExprKind, Intrinsic};
use crate::ty::Head;

/// Such statics, as the program comes to use them. It errs towards finding one.
pub(crate) fn shared_with_other_code(
    items: &Items,
    program: &Program,
    entry: &Entry,
) -> Vec<SharedStatic> {
    let mut statics = Vec::new();
    for function in &program.functions {
        function.body.value.any(&mut |expr| {
            if let ExprKind::Intrinsic(Intrinsic::StaticPlace, _, first) = &expr.kind
                && let ExprKind::Call(instance, _) = &first[0].kind
                && !statics.contains(&instance.function)
            {
                statics.push(instance.function);
            }
            false
        });
    }
    if statics.is_empty() || program.is_main() {
        return Vec::new();
    }
    let is_reached = |id| program.instances().any(|it| it.function == id);
    let runs_by_itself = |id: FunctionId| {
        let function = &items[id];
        let is_of_trait = match function.parent {
            Some(Owner::Impl(block)) => items[block].syntax.of_trait.is_some(),
            parent => parent.is_some(),
        };
        let is_offered = is_of_trait || function.syntax.visibility != Visibility::PRIVATE;
        let may_use_one = match function.syntax.kind {
            FunctionKind::Plain => is_offered || !is_reached(id),
            // Its value may be a function, or a reference to a static.
            FunctionKind::Const | FunctionKind::Static | FunctionKind::StaticMut => {
                let value = function.syntax.body.as_ref().map(|it| &it.kind);
                is_offered && !matches!(value, Some(ast::ExprKind::Literal(_)))
            }
            FunctionKind::Intrinsic | FunctionKind::Foreign => false,
        };
        id != entry.function() && may_use_one
    };
    let functions = items.functions.own_positions().map(FunctionId);
    let others: Vec<_> = functions.filter(|id| runs_by_itself(*id)).collect();
    let around = items[entry.function()].syntax.span;
    let is_in_entry = |id: FunctionId| {
        let span = items[id].syntax.span;
        around.start <= span.start && span.end <= around.end
    };
    let is_lent = returns_a_place(program);
    let mut shared = Vec::new();
    for id in statics {
        let (own, is_open) = (&items[id].syntax, entry::is_open(items, items[id].module));
        // An `impl` inside the entry function is one that any code can call.
        let has_other_users = if !is_open && is_in_entry(id) {
            others.iter().any(|other| is_in_entry(*other))
        } else {
            items.unread_impls.is_some() || !others.is_empty()
        };
        if is_lent || has_other_users || own.visibility != Visibility::PRIVATE {
            shared.push(SharedStatic {
                name: own.ident.name.clone(),
                modules: items.module_path(items[id].module),
                is_in_block: !is_open,
            });
        }
    }
    shared
}

/// Whether the result holds a `&mut`, through which the caller could write to a static.
fn returns_a_place(program: &Program) -> bool {
    let (mut seen, mut waiting) = (FxHashSet::default(), Vec::from_iter(&program.result));
    while let Some(ty) = waiting.pop() {
        if *ty.head() == Head::Ref(true) {
            return true;
        }
        if seen.insert(ty) {
            let variants = program.data.get(ty).map_or(&[][..], |it| &it.variants);
            waiting.extend(variants.iter().flat_map(|it| &it.fields).map(|it| &it.1));
            waiting.extend(ty.arguments());
        }
    }
    false
}
