//! Assumptions, which both sides test after the guard on their input.
//!
//! Each is a closed function of the input, with locations of its own. So it changes nothing that
//! a side sees, and if it is false, panics or runs forever, both sides do so alike.

use bils::helper::Helper;
use bils::{Expr, ExprKind, Step, StepKind};
use front::tree::{self, ExprKind as Rust};
use front::{Diagnostic, Program};

use super::{Interface, Wrapper};
use crate::context::{Context, Findings};
use crate::layout::Layouts;
use crate::{FunctionShape, Ints, Shape, Side, term};

/// `program` is that of the assumption, and `compared` what the sides have agreed on.
pub fn wrap_assumption(
    program: &Program,
    compared: &Interface,
    ints: Ints,
    findings: &mut Findings,
) -> Result<Wrapper, Vec<Diagnostic>> {
    check_unseen(program, &compared.function.parameters).map_err(|error| vec![error])?;
    let interface = Interface {
        function: FunctionShape {
            result: Shape::Bool,
            ..compared.function.clone()
        },
        prints: false,
        ..compared.clone()
    };
    let first_origin = findings.origins.len();
    let mut context = Context::new(
        Layouts::new(program, Vec::new()),
        Side::Left,
        ints,
        false,
        findings,
    );
    let wrapper = Wrapper::of_assumption(&mut context, &interface);
    if !context.errors.is_empty() {
        return Err(context.errors);
    }
    // This code stands in both sides, and is the text of neither.
    for origin in &mut findings.origins[first_origin..] {
        origin.span = None;
    }
    Ok(wrapper)
}

/// Refuses an assumption that the caller could see at work.
fn check_unseen(program: &Program, parameters: &[Shape]) -> Result<(), Diagnostic> {
    let function = &program.functions[0];
    if program.calls_c {
        return Err(Diagnostic::new(
            function.span,
            "an assumption cannot call C",
        ));
    }
    let uses_static = &mut |part: &tree::Expr| {
        matches!(part.kind, Rust::Intrinsic(tree::Intrinsic::StaticPlace, ..))
    };
    if (program.functions.iter()).any(|it| it.body.value.any(uses_static)) {
        return Err(Diagnostic::new(
            function.span,
            "an assumption cannot use a static that can change",
        ));
    }
    if super::prints(program) {
        return Err(Diagnostic::new(function.span, "an assumption cannot print"));
    }
    for (pattern, shape) in function.body.parameters.iter().zip(parameters) {
        if !shape.holds_function() {
            continue;
        }
        for local in pattern.variables() {
            let is_use =
                &mut |part: &tree::Expr| matches!(part.kind, Rust::Local(it) if it == local);
            if function.body.value.any(is_use) {
                let name = &function.body.locals[local.0].name;
                let message = format!(
                    "an assumption cannot use `{name}`, which holds a function of the caller's"
                );
                return Err(Diagnostic::new(function.span, message));
            }
        }
    }
    Ok(())
}

/// Whether it defines a loop or a recursion, past which the checker learns no bound on the input.
pub fn has_loop(expr: &Expr) -> bool {
    let ExprKind::Block(steps, result) = &expr.kind else {
        return !term::all_children(expr, &mut |child| !has_loop(child));
    };
    let loops = |step: &Step| match &step.kind {
        // The checker takes a helper in one step. Its copies for other types have a suffix.
        StepKind::LetFun { name, .. }
            if name.split("__").next().and_then(Helper::named).is_some() =>
        {
            false
        }
        StepKind::LetFun {
            recursive: true, ..
        } => true,
        _ => has_loop(term::step_body(step)),
    };
    steps.iter().any(loops) || has_loop(result)
}
