//! The entry wrapper, which holds all of one side.

use std::ops::Range;

use bils::helper::ZERO;
use bils::{BinaryOp, Binder, Expr, Name, Step, StepKind, Type};
use front::ty::Ty;

use super::types::plain_type;
use crate::context::Context;
use crate::lower::{self, Lowering};
use crate::term::{self, apply, binder, pack, var};
use crate::{FunctionShape, Pool, Role, Shape, rules};

/// What is compared, as both sides have agreed.
#[derive(Clone)]
pub struct Interface {
    pub names: Vec<String>,
    pub function: FunctionShape,
    pub pools: Vec<Pool>,
    /// This side's type for the entries of each.
    pub pool_types: Vec<Ty>,
    pub prints: bool,
    /// How many const parameters are inputs. They follow the pools.
    pub open_lengths: usize,
}

/// A side, but for the spare input on which both must agree.
#[derive(Clone)]
pub struct Wrapper {
    /// What is defined outside the wrapper: a hand-written side, or the statics, which last from call to call.
    outside: Vec<Step>,
    params: Name,
    parameters: Vec<Name>,
    /// An integer among the inputs, if the helpers need one. It is the spare one if there is no other.
    zero_source: Option<Expr>,
    spare: Name,
    spare_guard: Step,
    steps: Vec<Step>,
    /// Which of those guard the input.
    guard: Range<usize>,
    /// A free name for each assumption in its turn.
    assumption: Name,
    result: Expr,
    mark: bils::Mark,
}

fn first_integer(value: Expr, ty: &Type) -> Option<Expr> {
    match ty {
        Type::Int => Some(value),
        Type::Tuple(types) => types.iter().enumerate().find_map(|(index, ty)| {
            first_integer(term::part(value.clone(), index, types.len()), ty)
        }),
        _ => None,
    }
}

impl Wrapper {
    /// Wraps the context's entry function, or else a hand-written one of the same type.
    pub fn new(
        context: &mut Context,
        interface: &Interface,
        hand_written: Option<Expr>,
    ) -> Wrapper {
        let (program, keeps_form) = (context.program, hand_written.is_some());
        let entry = &program.functions[0];
        let types: Vec<Ty> = entry
            .body
            .parameters
            .iter()
            .map(|pattern| pattern.ty.clone())
            .collect();
        let functions = if keeps_form {
            Vec::new()
        } else {
            lower::definitions(context)
        };
        let (callee, printed) = (context.functions[0].clone(), context.printed.clone());
        let mark = context.mark(None, Role::Wrapper, &rules::WRAPPER);

        let mut lowering = Lowering::new(context, &[], entry.span);
        let mut parameters: Vec<_> = interface
            .names
            .iter()
            .map(|name| lowering.names.fresh(name))
            .collect();
        let [params, spare] = ["params", "spare"].map(|name| lowering.names.fresh(name));
        let assumption = lowering.names.fresh("input__assumed");
        lowering.require(
            term::equal(var(&spare), term::int(0)),
            "a spare input other than 0",
        );
        let spare_guard = lowering.take_steps().remove(0);
        let (count, mut shapes) = (parameters.len(), interface.function.parameters.clone());
        for pool in &interface.pools {
            parameters.push(lowering.names.fresh("shared"));
            shapes.push(pool.list());
        }
        lowering.copy_lists(&shapes, &parameters);
        lowering.open_pools(
            &interface.pools,
            &interface.pool_types,
            &parameters[count..],
        );
        let values: Vec<_> = parameters.iter().map(var).collect();
        lowering.require_valid(&shapes, &values, "an input outside its type");
        for (pool, list) in interface.pools.iter().zip(&values[count..]) {
            lowering.require_no_cycle(&pool.entry(), list);
        }
        lowering.require_lengths(&types, &values);
        let guard = lowering.take_steps();
        let mut statics = lowering.start_statics();
        lowering.load_pools();
        let signature = (
            &types[..],
            program.result.as_ref().unwrap_or(&entry.body.result),
        );
        let local =
            |pattern: &front::tree::Pattern| Some(&entry.body.locals[pattern.variable()?.0]);
        let locals = Vec::from_iter(entry.body.parameters.iter().map(local));
        let mut parts = lowering.serve(
            keeps_form,
            &interface.function,
            signature,
            &parameters,
            &locals,
            |this, argument| {
                let result = apply(var(&callee), argument);
                let returns_function =
                    !keeps_form && matches!(interface.function.result, Shape::Function(_));
                if returns_function {
                    this.function_behind(result, &entry.body.result)
                } else {
                    result
                }
            },
        );
        let collects_text = interface.prints && !keeps_form;
        parts.extend(collects_text.then(|| term::deref(&printed)));
        let call = lowering.take_steps();
        drop(lowering);

        let as_wrapper = |steps: Vec<Step>| {
            steps.into_iter().map(|step| Step {
                mark: mark.clone(),
                ..step
            })
        };
        let mut state = context.arena_steps();
        state.extend(context.store_steps());
        if program.is_main() {
            state.append(&mut statics);
        }
        state.extend(as_wrapper(Vec::from_iter(
            collects_text.then(|| StepKind::Ref(printed, term::nil()).into()),
        )));
        let (shared, first) = context.shared.clone();
        state.extend(as_wrapper(Vec::from_iter(
            first.map(|first| StepKind::Ref(shared, first).into()),
        )));
        let mut helpers = context.helper_steps();
        helpers.extend(context.text_steps());
        let guard_range = helpers.len()..helpers.len() + guard.len();
        let steps = helpers
            .into_iter()
            .chain(as_wrapper(guard))
            .chain(state)
            .chain(functions)
            .chain(as_wrapper(call))
            .collect();
        let integer = |(name, shape): (&Name, &Shape)| first_integer(var(name), &plain_type(shape));
        let zero_source = context
            .helpers
            .iter()
            .any(|(helper, ..)| helper.needs_zero())
            .then(|| {
                parameters
                    .iter()
                    .zip(&interface.function.parameters)
                    .find_map(integer)
                    .unwrap_or_else(|| var(&spare))
            });
        parameters.extend(context.lengths.clone());
        let mut outside = statics;
        outside
            .extend(hand_written.map(|function| StepKind::Let(binder(&callee), function).into()));
        Wrapper {
            outside,
            params,
            parameters,
            zero_source,
            spare,
            spare_guard,
            steps,
            guard: guard_range,
            assumption,
            result: pack(parts),
            mark,
        }
    }

    /// Wraps a function whose result is a `bool`, for an input that is already guarded. It stops unless that is true.
    pub fn of_assumption(context: &mut Context, interface: &Interface) -> Wrapper {
        let mut wrapper = Wrapper::new(context, interface, None);
        // The guard names the length of each pool.
        if interface.pools.is_empty() {
            wrapper.steps.drain(wrapper.guard.clone());
        }
        let written = interface
            .function
            .parameters
            .iter()
            .filter(|shape| shape.is_written());
        let answer = std::mem::replace(&mut wrapper.result, term::unit());
        let is_met = term::part(answer, 0, 1 + written.count() + interface.pools.len());
        let mut lowering = Lowering::new(context, &[], context.program.functions[0].span);
        lowering.require(is_met, "the assumption is false");
        wrapper.steps.extend(lowering.take_steps());
        wrapper
    }

    /// Calls each of these functions of the whole input, right after the guard.
    pub fn assume(&mut self, assumptions: &[Expr], has_spare_input: bool) {
        let spare = has_spare_input.then_some(&self.spare);
        let input = pack(self.parameters.iter().chain(spare).map(var).collect());
        for function in assumptions {
            let definition = StepKind::Let(binder(&self.assumption), function.clone());
            let call = StepKind::Do(apply(var(&self.assumption), input.clone()));
            for kind in [definition, call] {
                let mark = self.mark.clone();
                self.steps.insert(self.guard.end, Step { kind, mark });
                self.guard.end += 1;
            }
        }
    }

    /// The same up to the end of the guard, where it returns `()`.
    pub fn guard_alone(&self) -> Wrapper {
        let mut wrapper = self.clone();
        wrapper.steps.truncate(self.guard.end);
        wrapper.result = term::unit();
        wrapper
    }

    pub fn needs_spare_input(&self) -> bool {
        self.zero_source == Some(var(&self.spare))
    }

    pub fn finish(mut self, has_spare_input: bool) -> Expr {
        self.parameters
            .extend(has_spare_input.then_some(self.spare));
        let mut opening: Vec<StepKind> = Vec::new();
        let parameter = match &self.parameters[..] {
            [] => Binder::Unit,
            [only] => binder(only),
            several => {
                opening.push(StepKind::LetTuple(
                    several.iter().map(binder).collect(),
                    var(&self.params),
                ));
                binder(&self.params)
            }
        };
        opening.extend(has_spare_input.then_some(self.spare_guard.kind));
        opening.extend(self.zero_source.map(|input| {
            StepKind::Let(
                binder(&ZERO.into()),
                term::binary(BinaryOp::Subtract, input.clone(), input),
            )
        }));
        let steps = opening
            .into_iter()
            .map(|kind| Step {
                kind,
                mark: self.mark.clone(),
            })
            .chain(self.steps)
            .collect();
        Expr::block(
            self.outside,
            term::fun(
                parameter,
                Expr::block(
                    steps,
                    Expr {
                        mark: self.mark,
                        ..self.result
                    },
                ),
            ),
        )
    }
}
