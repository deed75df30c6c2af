//! Chooses generic arguments for an entry.

use crate::lang::LangType;
use crate::mono::Instantiator;
use crate::resolve::{DataId, Owner};
use crate::ty::{FloatTy, HAS_ERROR, Head, IntTy, Predicate, Ty};
use crate::{Diagnostic, Span};

/// The length at which an entry with a const parameter is compared.
const SAMPLE_LENGTH: u8 = 3;

/// Each generic parameter that got a sample, and the sample, as Rust text.
pub type Samples = Vec<(String, String)>;

/// A callback stands for itself. Any other generic parameter gets the first sample that meets its bounds.
pub(crate) fn choose(
    instantiator: &mut Instantiator,
    owner: Owner,
    bounds: &[Predicate],
    span: Span,
) -> Option<(Vec<Ty>, Samples)> {
    let (items, solver) = (instantiator.items, &mut instantiator.solver);
    let arguments = solver.fresh_arguments(owner);
    let predicates: Vec<Predicate> = bounds
        .iter()
        .map(|predicate| predicate.substitute(&arguments))
        .collect();
    for predicate in &predicates {
        if let Predicate::Callable(ty, signature) = predicate {
            let signature = solver.normalize(signature, span);
            solver.table.unify(ty, &signature);
        }
    }
    let [int, byte] = [IntTy::I32, IntTy::U8].map(Ty::int);
    let mut candidates = vec![int.clone(), byte.clone()];
    let own = items.data.iter().enumerate().filter(|(_, data)| {
        !items.in_library(data.module) && data.syntax.generics.parameters.is_empty()
    });
    candidates.extend(own.map(|(id, _)| items.data_type(DataId(id), Vec::new())));
    let elements = [int, byte].into_iter().chain(IntTy::ALL.map(Ty::int));
    candidates.extend(elements.flat_map(|element| {
        [
            element.clone(),
            items.lang_type(LangType::Vec, vec![element]),
        ]
    }));
    candidates.push(items.lang_type(LangType::String, Vec::new()));
    candidates.extend([FloatTy::F64, FloatTy::F32].map(|float| Ty::from(Head::Float(float))));
    let mut samples = Vec::new();
    for (index, (parameter, argument)) in items.parameters(owner).iter().zip(&arguments).enumerate()
    {
        if !solver.table.is_unknown(argument) {
            continue;
        }
        let fits = |sample: &&Ty| {
            solver.probe(|solver| {
                solver.table.unify(argument, sample) && solver.may_hold(&predicates)
            })
        };
        let sample = match items.const_parameter_type(owner, index) {
            Some(ty) => Some(
                Head::Const(
                    if *ty.head() == Head::Bool {
                        1
                    } else {
                        SAMPLE_LENGTH
                    }
                    .into(),
                )
                .into(),
            ),
            None => candidates.iter().find(fits).cloned(),
        };
        let Some(sample) = sample else {
            let error = Diagnostic::unsupported(
                span,
                format!("the generic parameter `{parameter}`, whose bounds no sample type meets"),
            );
            items.error(error.help("compare a function that calls this one at a concrete type"));
            return None;
        };
        solver.table.unify(argument, &sample);
        samples.push((parameter.to_string(), sample.to_string()));
    }
    solver.solve();
    let arguments: Vec<Ty> = arguments
        .iter()
        .map(|ty| solver.table.resolve(ty))
        .collect();
    if !solver.may_hold(&predicates) {
        items.error(
            Diagnostic::unsupported(span, "these bounds on the function compared")
                .help("a callback may have one `Fn` bound and no other"),
        );
    }
    (!arguments.iter().any(|ty| ty.has(HAS_ERROR))).then_some((arguments, samples))
}
