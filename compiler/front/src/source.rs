//! A user's file, and the choice of the function to compare.

use std::collections::BTreeSet;

use syntax::ast::{self, FunctionKind};

use crate::lang::LangType;
use crate::mono::Instantiator;
use crate::program::{self, Program};
use crate::resolve::{FunctionId, Items, ModuleId, Owner, near_name};
use crate::tree::Instance;
use crate::ty::{HAS_ERROR, HAS_OPAQUE, Head, IntTy, Predicate, Ty};
use crate::{Diagnostic, Name, Span, limits};
use crate::{Edition, Stage, stages};

/// The length at which an entry with a const parameter is compared.
const SAMPLE_LENGTH: u8 = 3;

/// The functions of a file that can be compared, by path. A file with a syntax error has none.
pub fn entry_names(text: &str) -> Vec<String> {
    Source::parse(text, None).map_or_else(|_| Vec::new(), |source| source.entry_names())
}

pub struct Source {
    file: ast::File,
    /// None if it is to be 2024, unless only 2021 accepts the file.
    edition: Option<Edition>,
}

impl Source {
    pub fn parse(text: &str, edition: Option<Edition>) -> Result<Source, Vec<Diagnostic>> {
        let file = syntax::parse(text).map_err(|error| vec![error])?;
        let edition = edition.or(file.only_2021.as_ref().map(|_| Edition::E2021));
        let fault = match edition {
            Some(Edition::E2021) => &file.only_2024,
            _ => &file.only_2021,
        };
        match fault {
            Some(error) => Err(vec![error.clone()]),
            None => Ok(Source { file, edition }),
        }
    }

    fn resolve(&self, edition: Edition) -> Resolved {
        let (items, root) = Items::collect(&self.file, edition);
        Resolved { items, root }
    }

    pub fn entry_names(&self) -> Vec<String> {
        self.resolve(Edition::default()).entry_names()
    }

    /// All that the entry function reaches.
    pub fn program(&self, entry: Option<&str>) -> Result<Program, Vec<Diagnostic>> {
        let (program, _) = self.translate(entry, false)?;
        if program.calls_c {
            self.program_with_c(entry)
        } else {
            Ok(program)
        }
    }

    /// The same, for comparison with a function that calls C.
    pub fn program_with_c(&self, entry: Option<&str>) -> Result<Program, Vec<Diagnostic>> {
        self.translate(entry, true).map(|(program, _)| program)
    }

    /// The user's functions that the entry reaches, as they stand after a stage.
    pub fn print(&self, entry: Option<&str>, stage: Stage) -> Result<String, Vec<Diagnostic>> {
        let (program, items) = self.translate(entry, false)?;
        Ok(stages::text(&items, &program, stage))
    }

    /// The library's public functions that the default entry does not reach.
    pub fn unreached_library_functions(&self) -> Result<BTreeSet<String>, Vec<Diagnostic>> {
        let (_, items) = self.translate(None, false)?;
        Ok(crate::library::unreached(&items))
    }

    fn translate(
        &self,
        entry: Option<&str>,
        with_c: bool,
    ) -> Result<(Program, Items), Vec<Diagnostic>> {
        let mut resolved = self.resolve(self.edition.unwrap_or_default());
        let mut program = resolved.translate(entry, with_c);
        let is_open = self.edition.is_none() && self.file.only_2024.is_none();
        if is_open && resolved.items.needs_2021.get() {
            resolved = self.resolve(Edition::E2021);
            program = resolved.translate(entry, with_c);
        }
        let (mut program, items) = (program?, resolved.items);
        program.edition = items.edition;
        program.depends_on_edition =
            is_open && items.edition == Edition::E2024 && items.depends_on_edition.get();
        Ok((program, items))
    }
}

/// A file's items. Its errors gather there, so it serves for one entry.
struct Resolved {
    items: Items,
    root: ModuleId,
}

impl Resolved {
    fn entry_names(&self) -> Vec<String> {
        self.entries().map(|id| self.name(id)).collect()
    }

    /// Free functions and inherent methods that are not inside another function.
    fn entries(&self) -> impl Iterator<Item = FunctionId> {
        let items = &self.items;
        (0..items.functions.len()).map(FunctionId).filter(move |id| {
            let function = &items[*id];
            let mut modules = std::iter::successors(Some(function.module), |module| items[*module].parent);
            let is_inherent =
                |parent| matches!(parent, Owner::Impl(block) if items[block].syntax.of_trait.is_none());
            !items.in_library(function.module)
                && function.syntax.kind == FunctionKind::Plain
                && function.parent.is_none_or(is_inherent)
                && modules.all(|module| module == self.root || items[module].name.is_some())
        })
    }

    fn name(&self, function: FunctionId) -> String {
        function_path(
            &self.items,
            &Instance {
                function,
                arguments: self.items.parameters(Owner::Function(function)),
            },
        )
        .join("::")
    }

    fn entry(&self, wanted: Option<&str>) -> Result<FunctionId, Diagnostic> {
        let items = &self.items;
        let Some(wanted) = wanted else {
            let rank = |id: &FunctionId| {
                (
                    &*items[*id].syntax.ident.name == "main",
                    items[*id].parent.is_some(),
                    items[*id].module != self.root,
                )
            };
            return self.entries().min_by_key(rank).ok_or_else(|| {
                Diagnostic::new(Span::default(), "there is no function to compare")
            });
        };
        let mut found: Vec<FunctionId> = self
            .entries()
            .filter(|id| self.name(*id) == wanted)
            .collect();
        if found.is_empty() {
            found.extend(
                self.entries()
                    .filter(|id| *items[*id].syntax.name == *wanted),
            );
        }
        match found[..] {
            [only] => Ok(only),
            [] => {
                let known: Vec<Name> = self.entry_names().into_iter().map(Name::from).collect();
                let error = Diagnostic::new(
                    Span::default(),
                    format!("there is no function named `{wanted}`"),
                );
                Err(Diagnostic {
                    help: near_name(wanted, known.iter()),
                    ..error
                })
            }
            [_, second, ..] => {
                let message = format!("several functions are named `{wanted}`");
                Err(Diagnostic::new(items[second].syntax.ident.span, message)
                    .help("give the whole path, or compare a function that calls one of them"))
            }
        }
    }

    fn translate(&self, entry: Option<&str>, with_c: bool) -> Result<Program, Vec<Diagnostic>> {
        let items = &self.items;
        let mut errors = Vec::new();
        let program = self
            .entry(entry)
            .map_err(|error| errors.push(error))
            .ok()
            .and_then(|entry| self.reach(entry, with_c));
        errors.extend(items.errors.borrow().iter().cloned());
        errors
            .iter_mut()
            .for_each(|error| error.relocate(Span::default()));
        // What we refuse may well be why the rest seems wrong.
        if errors.iter().any(Diagnostic::is_refusal) {
            errors.retain(|error| error.code.is_none());
        }
        errors.sort_by_key(|error| error.span.start);
        errors.dedup_by(|a, b| a.span == b.span);
        errors.truncate(limits::ERRORS);
        program.filter(|_| errors.is_empty()).ok_or(errors)
    }

    fn reach(&self, function: FunctionId, with_c: bool) -> Option<Program> {
        let mut instantiator = Instantiator::new(&self.items);
        let syntax = &self.items[function].syntax;
        if self.items[function].module == self.root && syntax.body.is_none() {
            self.items.error(Diagnostic::new(
                syntax.ident.span,
                "this function has no body",
            ));
        }
        let (arguments, samples) = self.samples(&mut instantiator, function)?;
        let result = self
            .exposed(&self.items.signature(function).result, syntax.result.span)
            .substitute(&arguments);
        let result = instantiator.concrete(&result, syntax.result.span);
        let callbacks = instantiator
            .signature(
                &Instance {
                    function,
                    arguments: arguments.clone(),
                },
                syntax.ident.span,
            )
            .0;
        let mut given_away =
            |ty: &Ty| ty.any(&mut |part| instantiator.needs_drop(part, syntax.ident.span));
        if given_away(&result)
            || callbacks.iter().any(|ty| {
                ty.any(&mut |part| matches!(part.head(), Head::Function(..)) && given_away(part))
            })
        {
            self.items.error(Diagnostic::unsupported(
                syntax.ident.span,
                "giving the caller a value that needs `Drop`",
            ));
        }
        let entry = Instance {
            function,
            arguments,
        };
        let mut program = if with_c {
            program::gather_with_c(instantiator, entry)
        } else {
            program::gather(instantiator, entry)
        };
        (program.result, program.samples) = (Some(result), samples);
        Some(program)
    }

    /// The result's type with each `impl Fn` as the kind of function that it promises.
    fn exposed(&self, ty: &Ty, span: Span) -> Ty {
        let Head::Opaque(function, index) = ty.head() else {
            return if ty.has(HAS_OPAQUE) {
                ty.map(|part| self.exposed(part, span))
            } else {
                ty.clone()
            };
        };
        match &self.items.signature(*function).opaques[*index][..] {
            [Predicate::Callable(_, signature)] => self.exposed(signature, span),
            _ => self.items.error(
                Diagnostic::unsupported(
                    span,
                    "this `impl Trait` as the result of the function compared",
                )
                .help("return a concrete type, such as a `Vec`"),
            ),
        }
    }

    /// A callback stands for itself. Any other generic parameter gets the first sample that meets its bounds.
    #[expect(
        clippy::type_complexity,
        reason = "the arguments, and the samples among them by name"
    )]
    fn samples(
        &self,
        instantiator: &mut Instantiator,
        function: FunctionId,
    ) -> Option<(Vec<Ty>, Vec<(String, String)>)> {
        let (items, owner, solver) = (
            &self.items,
            Owner::Function(function),
            &mut instantiator.solver,
        );
        let (arguments, span) = (
            solver.fresh_arguments(owner),
            items[function].syntax.ident.span,
        );
        let predicates: Vec<Predicate> = items
            .signature(function)
            .predicates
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
        candidates
            .extend(own.map(|(id, _)| items.data_type(crate::resolve::DataId(id), Vec::new())));
        let elements = [int, byte].into_iter().chain(IntTy::ALL.map(Ty::int));
        candidates.extend(elements.flat_map(|element| {
            [
                element.clone(),
                items.lang_type(LangType::Vec, vec![element]),
            ]
        }));
        candidates.push(items.lang_type(LangType::String, Vec::new()));
        let mut samples = Vec::new();
        for (index, (parameter, argument)) in
            items.parameters(owner).iter().zip(&arguments).enumerate()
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
                    format!(
                        "the generic parameter `{parameter}`, whose bounds no sample type meets"
                    ),
                );
                items
                    .error(error.help("compare a function that calls this one at a concrete type"));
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
}

pub(crate) fn function_path(items: &Items, instance: &Instance) -> Vec<Name> {
    let function = &items[instance.function];
    let mut path = if items.in_library(function.module) {
        Vec::new()
    } else {
        items.module_path(function.module)
    };
    let mut subject = match function.parent {
        Some(Owner::Impl(block)) => items
            .impl_header(block)
            .map(|header| header[0].substitute(&instance.arguments)),
        Some(_) => instance.arguments.first().cloned(),
        None => None,
    };
    while let Some(target) = subject
        .as_ref()
        .filter(|ty| matches!(ty.head(), Head::Ref(_)))
        .map(Ty::inner)
    {
        subject = Some(target.clone());
    }
    path.extend(subject.map(|ty| ty.short_name()));
    path.push(function.syntax.ident.name.clone());
    path
}
