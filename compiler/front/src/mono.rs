//! Makes a function's body at its generic arguments: every type concrete, and every call to a known function.

mod compound;
mod custom;
mod debug;
mod derive;
mod dispatch;
mod downcast;
mod drops;
mod error_text;
mod foreign;
mod glue;
mod inline;
mod laws;
mod layout;
mod memory;
mod parts;
mod plain;
mod queries;
mod rewrite;
mod sharing;
mod stand_in;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::lang::{LangFunction, LangType};
use crate::resolve::{FunctionId, Items, Owner};
use crate::solve::{Candidate, Solver};
use crate::tree::{Body, Expr, ExprKind, Instance};
use crate::ty::{HAS_CLOSURE, HAS_ERROR, HAS_OPAQUE, HAS_PROJECTION, Head, Ty};
use crate::{Diagnostic, Span, elaborate, limits};

pub(crate) struct Instantiator<'a> {
    pub items: &'a Items,
    pub solver: Solver<'a>,
    concrete: FxHashMap<Ty, Ty>,
    resolved: FxHashMap<Instance, Option<Instance>>,
    droppable: FxHashMap<Ty, bool>,
    /// For each `dyn` type, the types that have been converted to it.
    pub implementors: FxHashMap<Ty, Vec<Ty>>,
    /// The function compared, if another stands before it to take C, to make raw pointers or to give an error's text.
    pub entry: Option<Instance>,
    pub calls_c: bool,
    pub takes_pointers: bool,
    /// Whether the program asks for a layout or a discriminant, downcasts, or shows a `Keyed`, and so may tell one type from another.
    pub inspects_types: bool,
}

impl<'a> Instantiator<'a> {
    pub fn new(items: &'a Items) -> Instantiator<'a> {
        let (concrete, resolved, droppable, implementors) = Default::default();
        Instantiator {
            items,
            solver: Solver::new(items, Vec::new()),
            concrete,
            resolved,
            droppable,
            implementors,
            entry: None,
            calls_c: false,
            takes_pointers: false,
            inspects_types: false,
        }
    }

    /// The body of an instance that `resolve` gave.
    pub fn body(&mut self, instance: &Instance) -> Option<Body> {
        let made = if self.is_dispatched(instance) {
            let mut body = self.dispatch(instance);
            self.guard_iterators(instance.function, &mut body);
            Some(body)
        } else {
            self.derive(instance)
        };
        let made = made
            .or_else(|| self.glue(instance))
            .or_else(|| self.memory_body(instance))
            .or_else(|| self.downcast_body(instance))
            .or_else(|| self.pointers_body(instance))
            .or_else(|| self.error_text_body(instance));
        if let Some(body) = made.or_else(|| self.foreign_body(instance)) {
            return self.specialize(body);
        }
        let mut body = self.at_arguments(
            self.items.checked(instance.function)?.body.clone(),
            &instance.arguments,
        )?;
        if self.items.in_library(self.items[instance.function].module) {
            self.guard_iterators(instance.function, &mut body);
        } else {
            self.insert_scopes(&mut body);
        }
        self.insert_drops(instance.function, &mut body);
        self.finish(body)
    }

    /// For a body that has no generic parameters and nothing to drop.
    pub fn specialize(&mut self, body: Body) -> Option<Body> {
        let mut body = self.at_arguments(body, &[])?;
        elaborate::desugar_operators(&mut self.solver, &mut body);
        self.finish(body)
    }

    fn finish(&mut self, mut body: Body) -> Option<Body> {
        self.rewrite(&mut body.value, &body.locals)?;
        Some(body)
    }

    fn at_arguments(&mut self, mut body: Body, arguments: &[Ty]) -> Option<Body> {
        let mut is_sound = true;
        body.types_mut(&mut |ty: &mut Ty, span| {
            *ty = self.concrete(&ty.substitute(arguments), span);
            is_sound &= !ty.has(HAS_ERROR);
        });
        is_sound.then_some(body)
    }

    /// The type without projections and opaque types. Closures are told apart no longer.
    pub fn concrete(&mut self, ty: &Ty, span: Span) -> Ty {
        let items = self.items;
        if ty.size() > limits::TYPE_SIZE {
            return items.error(Diagnostic::new(
                span,
                format!(
                    "a type here has more parts than the limit of {}",
                    limits::TYPE_SIZE
                ),
            ));
        }
        if !ty.has(HAS_PROJECTION | HAS_OPAQUE | HAS_CLOSURE) {
            return ty.clone();
        }
        if let Some(known) = self.concrete.get(ty) {
            return known.clone();
        }
        let parts = ty.map(|part| self.concrete(part, span));
        let concrete = match parts.head() {
            _ if parts.has(HAS_ERROR) => Head::Error.into(),
            Head::Function(kind, _) => {
                Ty::new(Head::Function(*kind, None), parts.arguments().to_vec())
            }
            Head::Projection(..) => self.solver.normal_form(&parts).unwrap_or_else(|| {
                items.error(Diagnostic::new(
                    span,
                    format!("cannot tell which type `{parts}` is"),
                ))
            }),
            Head::Opaque(function, index) => {
                let hidden = self.hidden_type(*function, *index, parts.arguments(), span);
                hidden
                    .and_then(|hidden| items.nested(span, || self.concrete(&hidden, span)))
                    .unwrap_or_else(|| Head::Error.into())
            }
            _ => parts,
        };
        self.concrete.insert(ty.clone(), concrete.clone());
        concrete
    }

    /// The type behind an `impl Trait`. For a trait's method it is what the impl has in that place of its result.
    fn hidden_type(
        &mut self,
        function: FunctionId,
        index: usize,
        arguments: &[Ty],
        span: Span,
    ) -> Option<Ty> {
        let (items, arguments) = (self.items, arguments.to_vec());
        let own = self.resolve(
            &Instance {
                function,
                arguments,
            },
            span,
        )?;
        if own.function == function {
            return Some(items.checked(function)?.hidden[index].substitute(&own.arguments));
        }
        let [declared, defined] = [function, own.function].map(|id| &items.signature(id).result);
        let found = counterpart(declared, defined, &Head::Opaque(function, index));
        let refused = || {
            items.error(Diagnostic::unsupported(
                span,
                "this `impl Trait` in the result of a trait's method",
            ))
        };
        Some(found.map_or_else(refused, |ty| ty.substitute(&own.arguments)))
    }

    /// Goes from a trait's function to the impl's, where an impl defines it.
    pub fn resolve(&mut self, instance: &Instance, span: Span) -> Option<Instance> {
        let items = self.items;
        let Some(Owner::Trait(id)) = items[instance.function].parent else {
            return Some(
                self.for_memory(instance)
                    .unwrap_or_else(|| instance.clone()),
            );
        };
        if let Some(known) = self.resolved.get(instance) {
            return known.clone();
        }
        let syntax = &items[instance.function].syntax;
        let (inherited, own) = instance
            .arguments
            .split_at(items.parameter_count(Owner::Trait(id)));
        let found = match self.solver.implementation(id, inherited) {
            Some(Candidate::Impl(block, arguments)) => {
                match items.member_named(&items[block].functions, &syntax.ident.name) {
                    Some(function) => Ok(Instance {
                        function,
                        arguments: arguments.iter().chain(own).cloned().collect(),
                    }),
                    None if syntax.body.is_some() => Ok(instance.clone()),
                    None => Err(items.missing_member(block, &syntax.ident.name)),
                }
            }
            Some(_) => Ok(instance.clone()),
            // `IndexMut` and `DerefMut` are first asked for here.
            None if self.solver.is_lacking(id, &inherited[0])
                || self.solver.gap(id, inherited).is_some() =>
            {
                let what = format!(
                    "`{}` for `{}`, which is part of std",
                    items[id].syntax.ident.name, inherited[0]
                );
                Err(items.error(Diagnostic::unsupported(span, what)))
            }
            None => {
                let message = format!(
                    "the trait `{}` is not implemented for `{}`",
                    items[id].syntax.ident.name, inherited[0]
                );
                Err(items.error(Diagnostic::new(span, message).code("E0277")))
            }
        };
        self.resolved.insert(instance.clone(), found.clone().ok());
        found.ok()
    }

    /// A call whose result has the type `ty`.
    pub fn lang_call(
        &self,
        function: LangFunction,
        types: Vec<Ty>,
        arguments: Vec<Expr>,
        ty: Ty,
        span: Span,
    ) -> Expr {
        let instance = Instance {
            function: self.items.lang_function(function),
            arguments: types,
        };
        Expr::new(ExprKind::Call(instance, arguments), ty, span)
    }

    /// The types of an instance's parameters and of its result.
    pub fn signature(&mut self, instance: &Instance, span: Span) -> (Vec<Ty>, Ty) {
        let signature = self.items.signature(instance.function);
        let mut at_arguments = |ty: &Ty| self.concrete(&ty.substitute(&instance.arguments), span);
        (
            signature.parameters.iter().map(&mut at_arguments).collect(),
            at_arguments(&signature.result),
        )
    }

    /// Whether the user's type holds a value of its own type with no pointer in between.
    pub fn holds_itself(&mut self, ty: &Ty, span: Span) -> bool {
        let (items, mut seen, mut waiting) = (self.items, FxHashSet::default(), vec![ty.clone()]);
        while let Some(next) = waiting.pop()
            && items.errors.borrow().is_empty()
        {
            let is_inline = !items.is_library_type(&next)
                || matches!(
                    items.lang_of(&next),
                    Some(LangType::Option | LangType::Result)
                );
            let parts = match items.declaration(&next) {
                Some(data) if is_inline => (0..data.variants.len())
                    .flat_map(|variant| self.field_types(&next, variant, span))
                    .collect(),
                _ if matches!(next.head(), Head::Tuple | Head::Array) => next.arguments().to_vec(),
                _ => Vec::new(),
            };
            if parts.contains(ty) && !items.is_library_type(ty) {
                return true;
            }
            waiting.extend(parts.into_iter().filter(|part| seen.insert(part.clone())));
        }
        false
    }

    pub fn field_types(&mut self, ty: &Ty, variant: usize, span: Span) -> Vec<Ty> {
        if let Some(index) = self.index_field(ty) {
            return vec![index];
        }
        let mut fields = self.items.field_types(ty, variant).to_vec();
        if self.items.lang_of(ty) == Some(LangType::Formatter) && !self.items.needs.has_format_flags
        {
            fields.truncate(1);
        }
        fields
            .iter()
            .map(|field| self.concrete(field, span))
            .collect()
    }
}

/// What the second type has where the first has a type with this head.
fn counterpart<'t>(first: &Ty, second: &'t Ty, head: &Head) -> Option<&'t Ty> {
    if first.head() == head {
        return Some(second);
    }
    if first.head() != second.head() {
        return None;
    }
    let mut parts = first.arguments().iter().zip(second.arguments());
    parts.find_map(|(first, second)| counterpart(first, second, head))
}
