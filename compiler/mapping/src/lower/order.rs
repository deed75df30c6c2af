//! Which functions are defined, and in what order.

use bils::{Binder, Step, StepKind, Stop};

use super::Lowering;
use crate::context::Context;
use crate::term::{self, var};
use crate::{Role, rules};

struct Lowered {
    position: usize,
    step: Step,
    callees: Vec<usize>,
}

/// The entry function and those that its bils uses. Callees come first, except around a cycle.
fn reached(context: &mut Context) -> Vec<Lowered> {
    let program = context.program;
    let mut lower = |position: usize| {
        let function = &program.functions[position];
        let mut lowering = Lowering::new(context, &function.body.locals, function.reached_from);
        let step = lowering.at(function.span, |this| this.definition(position));
        (
            Lowered {
                position,
                step,
                callees: std::mem::take(&mut lowering.callees),
            },
            0,
        )
    };
    let (mut path, mut order, mut is_seen) = (
        vec![lower(0)],
        Vec::new(),
        vec![false; program.functions.len()],
    );
    is_seen[0] = true;
    while let Some((caller, visited)) = path.last_mut() {
        let Some(&callee) = caller.callees.get(*visited) else {
            order.extend(path.pop().map(|(done, _)| done));
            continue;
        };
        *visited += 1;
        if !std::mem::replace(&mut is_seen[callee], true) {
            path.push(lower(callee));
        }
    }
    order
}

pub fn definitions(context: &mut Context) -> Vec<Step> {
    let (functions, order) = (&context.program.functions, reached(context));
    // The library's functions go first where they can, so that the user's stand together.
    let mut is_support = vec![false; functions.len()];
    for Lowered {
        position, callees, ..
    } in &order
    {
        is_support[*position] = functions[*position].span.in_library()
            && callees
                .iter()
                .all(|callee| callee == position || is_support[*callee]);
    }
    let (support, others): (Vec<_>, Vec<_>) = order
        .into_iter()
        .partition(|lowered| is_support[lowered.position]);

    let (mut steps, mut is_named, mut locations) = (
        Vec::new(),
        vec![false; functions.len()],
        vec![None; functions.len()],
    );
    for Lowered {
        position,
        step,
        callees,
    } in support.into_iter().chain(others)
    {
        let span_of =
            |position: usize| Some(functions[position].span).filter(|span| !span.in_library());
        is_named[position] = true;
        for callee in callees
            .into_iter()
            .filter(|callee| !std::mem::replace(&mut is_named[*callee], true))
        {
            let name = context.functions[callee].clone();
            let [location, argument, latest] = [&format!("{name}__later"), "params", "defined"]
                .map(|name| context.names.fresh(name));
            let stand_in = [
                StepKind::Ref(
                    location.clone(),
                    term::fun(Binder::Ignore, term::bot(Stop::Plain)),
                )
                .into(),
                term::let_fun(
                    &name,
                    false,
                    term::binder(&argument),
                    term::apply_named(&latest, term::deref(&location), var(&argument)),
                ),
            ];
            steps.extend(stand_in.map(|step| Step {
                mark: context.mark(None, Role::Function, &rules::MUTUAL_RECURSION),
                ..step
            }));
            locations[callee] = Some(location);
        }
        let mark = match span_of(position) {
            None if context.findings.open_choices.is_empty() => {
                context.mark(None, Role::Library(None), &rules::LIBRARY)
            }
            None => {
                let name = context.program.describe(position).map(Into::into);
                context.mark(None, Role::Library(name), &rules::LIBRARY)
            }
            span => context.mark(span, Role::Function, &rules::FUNCTION),
        };
        steps.push(Step { mark, ..step });
        if let Some(location) = &locations[position] {
            let kind = StepKind::Do(term::assign(location, var(&context.functions[position])));
            steps.push(Step {
                kind,
                mark: context.mark(None, Role::Function, &rules::MUTUAL_RECURSION),
            });
        }
    }
    steps
}
