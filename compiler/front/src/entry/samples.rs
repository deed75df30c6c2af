//! Chooses generic arguments for an entry.

use super::universal::Bounds;
use crate::lang::LangType;
use crate::mono::Instantiator;
use crate::resolve::{DataId, Items, Owner};
use crate::solve::Solver;
use crate::ty::{FloatTy, HAS_ERROR, HAS_PROJECTION, HAS_VARIABLE, Head, IntTy, Predicate, Ty};
use crate::{Diagnostic, Needs, Span};

/// The length at which an entry with a const parameter is compared.
const SAMPLE_LENGTH: u8 = 3;

/// The argument that is chosen for a generic parameter.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub parameter: String,
    /// As Rust writes it.
    pub text: String,
    /// Whether it is the library's `Keyed`. std has no such type, so a witness' program must define it.
    pub is_keyed: bool,
    /// Whether it is a const parameter of type `usize`.
    pub is_length: bool,
}

/// What agreement at the samples shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Generality {
    /// Nothing about other choices.
    #[default]
    Sample,
    /// The samples are the only choice that makes the signature fit the other side's.
    Forced,
    /// That the sides agree at every type that obeys std's laws.
    Universal,
}

/// A callback stands for itself. Any other generic parameter gets a universal sample if there is one, or else the first
/// that meets its bounds.
pub(crate) fn choose(
    instantiator: &mut Instantiator,
    owner: Owner,
    bounds: &[Predicate],
    span: Span,
) -> Option<(Vec<Ty>, Vec<Sample>)> {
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
    let open: Vec<Ty> = arguments
        .iter()
        .filter(|it| solver.table.is_unknown(it))
        .cloned()
        .collect();
    let is_length = |index| {
        items
            .const_parameter_type(owner, index)
            .is_some_and(|ty| ty.as_int() == Some(IntTy::USIZE))
    };
    let is_open = |index| items.needs.has_open_lengths && is_length(index);
    let has_constant = (0..arguments.len())
        .any(|index| items.const_parameter_type(owner, index).is_some() && !is_open(index));
    let own = if open.is_empty() {
        Bounds::default()
    } else if has_constant {
        Bounds::PLAIN
    } else {
        let resolved = predicates
            .iter()
            .map(|it| it.map(|ty| solver.table.resolve(ty)));
        Bounds::of(items, &open, &resolved.collect::<Vec<_>>())
    };
    let wanted = &items.wanted_needs;
    wanted.set(wanted.get().join(Needs {
        bounds: own,
        ..Needs::default()
    }));
    let bounds = own.join(items.needs.bounds);
    let candidates = candidates(items);
    let mut samples: Vec<Sample> = Vec::new();
    for (index, (parameter, argument)) in items.parameters(owner).iter().zip(&arguments).enumerate()
    {
        if !solver.table.is_unknown(argument) {
            continue;
        }
        let fits = |sample: &&Ty| {
            solver.probe(|solver| {
                solver.table.unify(argument, sample)
                    && solver.may_hold(&predicates)
                    && predicates.iter().all(|it| !is_lacking(solver, it))
            })
        };
        let sample = match items.const_parameter_type(owner, index) {
            _ if is_open(index) => Some(Ty::open_length(
                samples.iter().filter(|it| it.is_length).count(),
            )),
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
            None => {
                let keyed = bounds.keyed(items, samples.len());
                keyed.iter().chain(&candidates).find(fits).cloned()
            }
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
        samples.push(Sample {
            parameter: parameter.to_string(),
            text: if is_open(index) {
                "any length".into()
            } else {
                text(items, &sample)
            },
            is_keyed: items.lang_of(&sample) == Some(LangType::Keyed),
            is_length: is_length(index),
        });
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

/// Whether it may hold only by an impl of std's that the library lacks.
fn is_lacking(solver: &mut Solver, predicate: &Predicate) -> bool {
    let Predicate::Implements(id, arguments) = predicate else {
        return false;
    };
    let types: Vec<Ty> = arguments
        .iter()
        .map(|ty| solver.table.resolve(ty))
        .collect();
    let is_known = !types.iter().any(|ty| ty.has(HAS_VARIABLE | HAS_PROJECTION));
    is_known && solver.implementation(*id, &types).is_none()
}

/// The plainest first.
fn candidates(items: &Items) -> Vec<Ty> {
    let of = |lang, element: &Ty| items.lang_type(lang, vec![element.clone()]);
    let [int, byte] = [IntTy::I32, IntTy::U8].map(Ty::int);
    let mut candidates = vec![int.clone(), byte.clone()];
    let mut own = Vec::new();
    for id in items.data.own_positions().map(DataId) {
        if items[id].syntax.generics.parameters.is_empty() {
            own.push(items.data_type(id, Vec::new()));
        }
    }
    candidates.extend(own.clone());

    let mut elements = vec![int, byte];
    elements.extend(IntTy::ALL.map(Ty::int));
    elements.push(items.lang_type(LangType::String, Vec::new()));
    elements.extend([FloatTy::F64, FloatTy::F32].map(|float| Ty::from(Head::Float(float))));
    elements.extend([
        Head::Char.into(),
        Head::Bool.into(),
        items.lang_type(LangType::Str, Vec::new()),
    ]);
    elements.extend(own);
    let references: Vec<Ty> = elements
        .iter()
        .map(|ty| Ty::reference(false, ty.clone()))
        .collect();
    elements.retain(|ty| items.lang_of(ty) != Some(LangType::Str));
    elements.extend(references);
    for element in &elements {
        candidates.extend([element.clone(), of(LangType::Vec, element)]);
    }
    candidates.extend(
        elements
            .iter()
            .map(|element| of(LangType::SampleIterator, element)),
    );
    candidates.extend(IntTy::ALL.map(|int| of(LangType::Range, &Ty::int(int))));
    candidates.push(Ty::reference(false, Ty::slice(Ty::int(IntTy::U8))));
    candidates
}

/// As Rust that needs no import.
fn text(items: &Items, sample: &Ty) -> String {
    match items.lang_of(sample) {
        Some(LangType::SampleIterator) => format!("std::vec::{sample}"),
        Some(LangType::Range) => format!("std::ops::{sample}"),
        _ => sample.to_string(),
    }
}
