//! Where the caller meets the function that is compared.

mod agreement;
mod assumption;
mod calls;
mod convert;
mod guard;
mod keyed;
mod lent;
mod open_pool;
mod pools;
mod shapes;
mod types;
mod wrapper;

use bils::Type;
use front::tree::{Expr, ExprKind, Pattern};
use front::{CallKind, Diagnostic, Sample, Span};

pub use agreement::gather_models;
pub use assumption::{has_loop, wrap_assumption};
pub use open_pool::OpenPool;
pub use shapes::traced_shape;
pub use wrapper::{Interface, Wrapper};

use crate::layout::Layouts;
use crate::term::pack_types;
use crate::{Boundary, FunctionShape, Parameter, Shape, Side};
use shapes::{Crossing, Shaper};

/// The error is what no comparison could be exact about.
fn check_signature(parameters: &[Shape], result: &Shape, crossing: Crossing) -> Result<(), String> {
    let mut written = parameters.iter().filter(|shape| shape.is_written());
    if written.clone().any(Shape::holds_function) {
        Err("one value that holds both a function and a `&mut`".into())
    } else if crossing == Crossing::CallbackArgument
        && written.clone().any(|shape| !matches!(shape, Shape::Mut(_)))
    {
        Err("a `&mut` inside another value that is passed to a callback".into())
    } else if result.holds_function() && written.next().is_some() {
        Err("a returned function that may hold on to a `&mut` parameter".into())
    } else {
        Ok(())
    }
}

fn refusal(span: Span, what: &str) -> Diagnostic {
    Diagnostic::unsupported(
        span,
        format_args!("{what} in the signature of the function compared"),
    )
    .help("compare a function that builds such a value and calls this one")
}

fn prints(program: &front::Program) -> bool {
    let is_print = &mut |part: &Expr| matches!(&part.kind, ExprKind::Intrinsic(name, ..) if *name == front::tree::Intrinsic::Print);
    program
        .functions
        .iter()
        .any(|function| function.body.value.any(is_print))
}

impl Interface {
    pub fn of(layouts: &Layouts) -> Result<Interface, Vec<Diagnostic>> {
        let (program, mut errors) = (layouts.program, Vec::new());
        let entry = &program.functions[0];
        let mut shaper = Shaper::new(layouts);
        let mut shape = |ty, crossing, span| {
            shaper.whole(ty, crossing).unwrap_or_else(|what| {
                errors.push(refusal(span, &what));
                Shape::Never
            })
        };
        let parameters: Vec<_> = entry
            .body
            .parameters
            .iter()
            .map(|pattern| shape(&pattern.ty, Crossing::Argument, pattern.span))
            .collect();
        let result = shape(
            program.result.as_ref().unwrap_or(&entry.body.result),
            Crossing::Result,
            entry.span,
        );
        errors.extend(
            check_signature(&parameters, &result, Crossing::Argument)
                .err()
                .map(|what| refusal(entry.span, &what)),
        );
        let prints = prints(program);
        let name = |(index, pattern): (usize, &Pattern)| {
            pattern.variable().map_or_else(
                || format!("arg{}", index + 1),
                |id| entry.body.locals[id.0].name.to_string(),
            )
        };
        let names = entry.body.parameters.iter().enumerate().map(name).collect();
        if !errors.is_empty() {
            return Err(errors);
        }
        let function = FunctionShape {
            kind: CallKind::Pointer,
            parameters,
            result,
        };
        let types: Vec<_> = entry.body.parameters.iter().map(|it| &it.ty).collect();
        let (pools, pool_types) = shaper
            .into_pools(&function, &types)
            .map_err(|what| vec![refusal(entry.span, &what)])?;
        Ok(Interface {
            names,
            function,
            pools,
            pool_types,
            prints,
            open_lengths: program.open_lengths().count(),
        })
    }

    /// Each side's view of what both have, with this side's names. The errors point into the right side.
    pub fn agreed_with(
        self,
        other: Interface,
        sides: [&front::Program; 2],
    ) -> Result<[Interface; 2], Vec<Diagnostic>> {
        let [left, right] = sides.map(|program| &program.functions[0]);
        let mismatch = |span, message: String| {
            Diagnostic::new(span, format!("the two signatures differ: {message}"))
        };
        let counts = [left, right].map(|function| function.body.parameters.len());
        if counts[0] != counts[1] {
            let plural = if counts[0] == 1 { "" } else { "s" };
            return Err(vec![mismatch(
                right.span,
                format!(
                    "the left function takes {} parameter{plural}, and this one takes {}",
                    counts[0], counts[1]
                ),
            )]);
        }
        let mut errors = Vec::new();
        let mut merge = |shapes: (&Shape, &Shape), types: [&front::ty::Ty; 2], what: &str, span| {
            agreement::fitted(shapes.0, shapes.1).unwrap_or_else(|cause| {
                errors.push(mismatch(
                    span,
                    cause.unwrap_or_else(|| {
                        format!(
                            "{what} is `{}` on the left, and `{}` here",
                            types[0], types[1]
                        )
                    }),
                ));
                [Shape::Never, Shape::Never]
            })
        };
        let mut parameters = Vec::new();
        for (index, shapes) in self
            .function
            .parameters
            .iter()
            .zip(&other.function.parameters)
            .enumerate()
        {
            let patterns = [left, right].map(|function| &function.body.parameters[index]);
            parameters.push(merge(
                shapes,
                patterns.map(|pattern| &pattern.ty),
                &format!("parameter {}", index + 1),
                patterns[1].span,
            ));
        }
        let results = sides.map(|program| {
            program
                .result
                .as_ref()
                .unwrap_or(&program.functions[0].body.result)
        });
        let result = merge(
            (&self.function.result, &other.function.result),
            results,
            "the result",
            right.span,
        );
        if !errors.is_empty() {
            return Err(errors);
        }
        let pools = agreement::merged_pools(&self.pools, &other.pools).map_err(|cause| {
            let cause = cause.unwrap_or("their shared pointers lead to different types".into());
            vec![mismatch(right.span, cause)]
        })?;
        Ok(Side::BOTH.map(|side| Interface {
            names: self.names.clone(),
            pools: pools.clone(),
            pool_types: [&self, &other][side].pool_types.clone(),
            function: FunctionShape {
                kind: self.function.kind,
                parameters: parameters
                    .iter()
                    .map(|shapes| shapes[side].clone())
                    .collect(),
                result: result[side].clone(),
            },
            prints: self.prints || other.prints,
            open_lengths: self.open_lengths,
        }))
    }

    /// The wrapper returns the text at its end, which says nothing of its order among calls.
    pub fn prints_among_calls(&self) -> bool {
        let FunctionShape {
            parameters, result, ..
        } = &self.function;
        self.prints && (result.holds_function() || parameters.iter().any(Shape::holds_function))
    }

    pub fn bils_type(&self, has_spare_input: bool) -> Type {
        let (mut taken, mut given) = types::signature_types(&self.function);
        for pool in &self.pools {
            taken.push(types::plain_type(&pool.list()));
            given.push(types::plain_type(&pool.list()));
        }
        taken.extend(vec![Type::Int; self.open_lengths]);
        taken.extend(has_spare_input.then_some(Type::Int));
        given.extend(self.prints.then(|| types::plain_type(&Shape::Str)));
        Type::Function(Box::new(pack_types(taken)), Box::new(pack_types(given)))
    }

    pub fn into_boundary(
        self,
        spare_input: bool,
        samples: Vec<Sample>,
        pointers: Vec<usize>,
    ) -> Boundary {
        let parameter = |(name, shape): (String, Shape)| Parameter {
            name,
            written: shape.is_written(),
            shape,
        };
        let parameters = self
            .names
            .into_iter()
            .zip(self.function.parameters)
            .map(parameter)
            .collect();
        Boundary {
            parameters,
            result: self.function.result,
            pools: self.pools,
            spare_input,
            prints: self.prints,
            samples,
            pointers,
        }
    }
}
