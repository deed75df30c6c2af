//! Calls across the boundary: the caller's to a Rust function, and a Rust function's to a callback.

use bils::helper::{Helper, SeqOp};
use bils::{Binder, Expr, Name, StepKind, Type};
use front::CallKind;
use front::tree::Local;
use front::ty::Ty;

use super::convert::{Conversion, Written};
use super::types::plain_type;
use crate::lower::{Lowering, Place};
use crate::term::{self, apply, binder, pack, var};
use crate::{FunctionShape, Holder, Shape};

impl Lowering<'_, '_> {
    /// Binds each name again, to a value whose lists are [copied](Self::copied).
    pub(super) fn copy_lists(&mut self, shapes: &[Shape], names: &[Name]) {
        for (shape, name) in shapes.iter().zip(names) {
            let copy = self.copied(var(name), &plain_type(shape));
            if copy != var(name) {
                self.step(StepKind::Let(binder(name), copy));
            }
        }
    }

    /// Guards the named values that came from the caller, and gives terms for them.
    fn receive(&mut self, shapes: &[Shape], names: &[Name], failure: &str) -> Vec<Expr> {
        self.copy_lists(shapes, names);
        let values: Vec<_> = names.iter().map(var).collect();
        self.require_valid(shapes, &values, failure);
        values
    }

    /// Makes the call, and gives the parts of its answer: the result, the final values, and the pools. `locals` are
    /// the callee's own variables for its parameters, where they are known.
    pub fn serve(
        &mut self,
        keeps_form: bool,
        function: &FunctionShape,
        ty: (&[Ty], &Ty),
        names: &[Name],
        locals: &[Option<&Local>],
        call: impl FnOnce(&mut Self, Expr) -> Expr,
    ) -> Vec<Expr> {
        let inward = Conversion {
            is_inward: true,
            keeps_form,
            ..Conversion::default()
        };
        let (mut arguments, mut written) = (Vec::new(), Vec::new());
        let parameters = function.parameters.iter().zip(ty.0).zip(names);
        for (index, ((shape, ty), name)) in parameters.enumerate() {
            arguments.push(match shape {
                Shape::Mut(target) if !keeps_form && shape.is_written() => {
                    let contents = self.convert(inward, target, ty.inner(), var(name));
                    let place = self.location(&format!("{name}__place"), contents);
                    if let (Place::Ref(name), Some(Some(local))) = (&place, locals.get(index)) {
                        self.note_variable(
                            name,
                            Holder::User(local.name.clone(), local.span),
                            ty.inner(),
                        );
                    }
                    written.push(Written {
                        shape: (**target).clone(),
                        ty: ty.inner().clone(),
                        place: place.clone(),
                    });
                    self.borrow_mutably(place)
                }
                _ => {
                    let value = self.convert(inward, shape, ty, var(name));
                    let value = self.named(name, value);
                    if !keeps_form && shape.is_written() {
                        written.push(Written {
                            shape: shape.clone(),
                            ty: ty.clone(),
                            place: Place::Value(value.clone()),
                        });
                    }
                    value
                }
            });
        }
        self.require_owners();
        let mut result = call(self, pack(arguments));
        if !written.is_empty() || !self.pools.is_empty() {
            result = self.named("result", result);
        }
        self.start_renaming();
        let result = self.convert(
            Conversion {
                keeps_form,
                written: &written,
                ..Conversion::default()
            },
            &function.result,
            ty.1,
            result,
        );
        if self.pools.is_empty() {
            return [vec![result], self.finals(&written)].concat();
        }
        let mut parts = vec![self.named("result", result)];
        for last in self.finals(&written) {
            parts.push(self.named("last", last));
        }
        parts.extend(self.write_out_pools());
        parts
    }

    /// The binder of a function of several values, and their names.
    fn parameters(&mut self, count: usize) -> (Binder, Vec<Name>) {
        let names: Vec<_> = (0..count).map(|_| self.names.fresh("argument")).collect();
        let whole = match &names[..] {
            [] => Binder::Unit,
            [only] => binder(only),
            _ => {
                let whole = self.names.fresh("arguments");
                self.step(StepKind::LetTuple(
                    names.iter().map(binder).collect(),
                    var(&whole),
                ));
                binder(&whole)
            }
        };
        (whole, names)
    }

    fn function_of(
        &mut self,
        count: usize,
        body: impl FnOnce(&mut Self, Vec<Name>) -> Expr,
    ) -> Expr {
        let mut parameter = Binder::Unit;
        let body = self.closed(|this| {
            let names;
            (parameter, names) = this.parameters(count);
            body(this, names)
        });
        term::fun(parameter, body)
    }

    /// A closure for the caller, who may do no more with it than Rust allows.
    pub(super) fn returned_function(
        &mut self,
        keeps_form: bool,
        function: &FunctionShape,
        ty: &Ty,
        closure: Expr,
    ) -> Expr {
        let flag = (function.kind >= CallKind::FnMut).then(|| {
            self.names.fresh(if function.kind == CallKind::FnOnce {
                "is_used"
            } else {
                "is_running"
            })
        });
        if let Some(flag) = &flag {
            self.step(StepKind::Ref(flag.clone(), term::boolean(false)));
        }
        self.function_of(function.parameters.len(), |this, names| {
            this.receive(&function.parameters, &names, "an argument outside its type");
            let parts = this.serve(
                keeps_form,
                function,
                ty.signature(),
                &names,
                &[],
                |this, argument| {
                    let Some(flag) = &flag else {
                        return apply(closure, argument);
                    };
                    this.require(
                        term::not(term::deref(flag)),
                        "a call that Rust does not allow",
                    );
                    this.perform(term::assign(flag, term::boolean(true)));
                    let result = this.named("result", apply(closure, argument));
                    if function.kind == CallKind::FnMut {
                        this.perform(term::assign(flag, term::boolean(false)));
                    }
                    result
                },
            );
            pack(parts)
        })
    }

    /// The caller's function as Rust code calls it. It sees what is behind each `&mut`, and answers with the new contents.
    pub(super) fn callback(
        &mut self,
        keeps_form: bool,
        function: &FunctionShape,
        ty: &Ty,
        callback: Expr,
    ) -> Expr {
        let (outward, (types, result_type)) = (
            Conversion {
                keeps_form,
                ..Conversion::default()
            },
            ty.signature(),
        );
        let inward = Conversion {
            is_inward: true,
            ..outward
        };
        self.function_of(types.len(), |this, names| {
            let (mut shown, mut written, mut loans) = (Vec::new(), Vec::new(), Vec::new());
            for ((shape, ty), name) in function.parameters.iter().zip(types).zip(&names) {
                let value = this.convert(outward, shape, ty, var(name));
                let value = this.named("shown", value);
                if shape.holds_function() {
                    let (closure, flag) = this.lend(value);
                    shown.push(closure);
                    loans.push(flag);
                    continue;
                }
                if let Shape::Mut(target) = shape {
                    written.push((&**target, ty.inner(), name, value.clone()));
                }
                shown.push(value);
            }
            let shapes: Vec<_> = [&function.result]
                .into_iter()
                .chain(written.iter().map(|(shape, ..)| *shape))
                .cloned()
                .collect();
            let answers: Vec<_> = (0..shapes.len())
                .map(|index| {
                    this.names
                        .fresh(if index == 0 { "answer" } else { "changed" })
                })
                .collect();
            let call = apply(callback, pack(shown));
            this.step(match &answers[..] {
                [only] => StepKind::Let(binder(only), call),
                _ => StepKind::LetTuple(answers.iter().map(binder).collect(), call),
            });
            for flag in &loans {
                this.perform(term::assign(flag, term::boolean(false)));
            }
            let mut values = this.receive(&shapes, &answers, "an answer outside its type");
            for ((shape, ty, pair, before), after) in written.into_iter().zip(&values[1..]) {
                if let (Shape::Slice(_) | Shape::Str, Type::List(item)) = (shape, plain_type(shape))
                {
                    let [before, after] = [before, after.clone()].map(|list| {
                        this.context
                            .call_for(Helper::Seq(SeqOp::Len), (*item).clone(), vec![list])
                    });
                    this.require(
                        term::equal(before, after),
                        "a slice that changes its length",
                    );
                }
                if !keeps_form {
                    let contents = this.convert(inward, shape, ty, after.clone());
                    let update = this.write(Place::Behind(var(pair)), contents);
                    this.perform(update);
                }
            }
            values[0] = this.convert(inward, &function.result, result_type, values[0].clone());
            values.truncate(if keeps_form { values.len() } else { 1 });
            pack(values)
        })
    }
}
