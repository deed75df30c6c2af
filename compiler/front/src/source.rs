//! A user's file, and the program that one of its entries reaches.

mod remembered;

use std::collections::BTreeSet;
use std::rc::Rc;

use syntax::{Assumption, Build, Expanded, FileId, ast};

use self::remembered::Collected;
use crate::entry::{self, Entry, Target};
use crate::interface::operations;
use crate::lang::LangFunction;
use crate::mono::Instantiator;
use crate::program::{self, Program};
use crate::resolve::{Items, ModuleId, Owner};
use crate::tree::Instance;
use crate::ty::{HAS_OPAQUE, HAS_PROJECTION, Head, Predicate, Ty};
use crate::{
    AbstractType, CLIENT, Diagnostic, Edition, Generality, Interface, Needs, Span, Stage, limits,
    stages, statics,
};

pub struct Source {
    code: Rc<Expanded>,
    file: Rc<ast::File>,
    /// None if it is to be 2024, unless only 2021 accepts the file.
    edition: Option<Edition>,
    /// The least that its programs have.
    needs: Needs,
}

impl Source {
    /// Reads a file that stands alone.
    pub fn parse(text: &str, edition: Option<Edition>) -> Result<Source, Vec<Diagnostic>> {
        let build = Build {
            is_2021: edition == Some(Edition::E2021),
            ..Build::default()
        };
        let code = syntax::expand(text, build).map_err(|(error, _)| vec![*error])?;
        Source::read(&Rc::new(code), edition)
    }

    /// The spans of all that comes of it are in the expanded text.
    pub fn read(code: &Rc<Expanded>, edition: Option<Edition>) -> Result<Source, Vec<Diagnostic>> {
        let file = code.tree().map_err(|error| vec![error])?;
        let edition = edition.or(file.only_2021.as_ref().map(|_| Edition::E2021));
        let fault = match edition {
            Some(Edition::E2021) => &file.only_2024,
            _ => &file.only_2021,
        };
        match fault {
            Some(error) => Err(vec![error.clone()]),
            None => Ok(Source {
                code: code.clone(),
                file,
                edition,
                needs: Needs::default(),
            }),
        }
    }

    /// For comparison with a program that needs this much.
    pub fn with_needs(self, needs: Needs) -> Source {
        Source { needs, ..self }
    }

    fn resolve(&self, edition: Edition) -> Resolved {
        let collected = Collected::of(&self.file, edition);
        Resolved {
            items: collected.items.clone(),
            root: collected.root,
        }
    }

    /// What the file offers to its users.
    pub fn interface(&self) -> Result<Rc<Interface>, Vec<Diagnostic>> {
        let collected = Collected::of(&self.file, self.edition.unwrap_or_default());
        match collected.interface(&self.code) {
            Ok((interface, _)) => Ok(interface.clone()),
            Err(error) => Err(vec![error]),
        }
    }

    /// What clients can do with the struct of this name, or with the type that this function's result hides.
    pub fn abstract_type(&self, entry: Option<&str>) -> Option<AbstractType> {
        let collected = Collected::of(&self.file, self.edition.unwrap_or_default());
        let (interface, items) = collected.interface(&self.code).ok()?;
        let (items, root) = (items.clone(), collected.root);
        let mut described = operations::describe(&items, root, interface, &self.code.text, entry)?;
        described.has_unread_impls = self.file.unread_impls.is_some();
        Some(described)
    }

    /// All that the entry function reaches.
    pub fn program(&self, entry: Option<&str>) -> Result<Program, Vec<Diagnostic>> {
        let (program, _) = self.translate(entry, Goal::Entry)?;
        if program.calls_c {
            self.program_with_c(entry)
        } else {
            Ok(program)
        }
    }

    /// The same, for comparison with a function that calls C.
    pub fn program_with_c(&self, entry: Option<&str>) -> Result<Program, Vec<Diagnostic>> {
        self.translate(entry, Goal::EntryWithC)
            .map(|(program, _)| program)
    }

    /// `file` tells the assumption's spans from the file's.
    pub fn read_assumption(
        &self,
        assumption: &str,
        file: FileId,
    ) -> Result<Assumption, Diagnostic> {
        let assumption = syntax::parse_assumption(assumption, file, &self.code)?;
        let fault = match self.edition {
            Some(Edition::E2021) => &assumption.only_2024,
            _ => &assumption.only_2021,
        };
        match fault {
            Some(error) => Err(error.clone()),
            None => Ok(assumption),
        }
    }

    /// A program that takes the entry's parameters, and tells whether they meet the assumption.
    pub fn assumption_program(
        &self,
        entry: Option<&str>,
        assumption: &Assumption,
    ) -> Result<Program, Vec<Diagnostic>> {
        let (program, _) = self.translate(entry, Goal::Assumption(assumption))?;
        Ok(program)
    }

    /// The user's functions that the entry reaches, as they stand after a stage.
    pub fn print(&self, entry: Option<&str>, stage: Stage) -> Result<String, Vec<Diagnostic>> {
        let (program, items) = self.translate(entry, Goal::Entry)?;
        Ok(stages::text(&items, &program, stage))
    }

    /// The library's public functions that the default entry does not reach.
    pub fn unreached_library_functions(&self) -> Result<BTreeSet<String>, Vec<Diagnostic>> {
        let (_, items) = self.translate(None, Goal::Entry)?;
        Ok(crate::library::unreached(&items))
    }

    fn translate(
        &self,
        entry: Option<&str>,
        goal: Goal,
    ) -> Result<(Program, Items), Vec<Diagnostic>> {
        let (mut resolved, mut program) =
            self.translate_in(self.edition.unwrap_or_default(), entry, goal);
        let is_open = self.edition.is_none() && self.file.only_2024.is_none();
        if is_open && resolved.items.needs_2021.get() {
            (resolved, program) = self.translate_in(Edition::E2021, entry, goal);
        }
        let (mut program, items) = (program?, resolved.items);
        if self.code.depends_on_edition && items.edition == Edition::E2021 {
            let what =
                "`_` or a `const` block as an `expr` of a macro, in a file of no given edition";
            let error = Diagnostic::unsupported(program.entry.span, what);
            return Err(vec![error.help("choose edition 2021")]);
        }
        // A function in the right section runs before `main`, and may change its statics.
        if program.is_main() && self.code.text.contains("link_section") {
            let what = "`main` in a file that uses `link_section`";
            return Err(vec![Diagnostic::unsupported(program.entry.span, what)]);
        }
        program.edition = items.edition;
        program.depends_on_edition = is_open
            && items.edition == Edition::E2024
            && (items.depends_on_edition.get() || self.code.depends_on_edition);
        program.needs = items.needs;
        Ok((program, items))
    }

    /// Starts again until the program asks for no more than it has.
    fn translate_in(
        &self,
        edition: Edition,
        entry: Option<&str>,
        goal: Goal,
    ) -> (Resolved, Result<Program, Vec<Diagnostic>>) {
        let (mut needs, mut closures) = (self.needs, Vec::new());
        loop {
            let mut resolved = self.resolve(edition);
            resolved.items.needs = needs;
            resolved.items.owning_closures.clone_from(&closures);
            let program = resolved.translate(entry, goal);
            let wanted = needs.join(resolved.items.wanted_needs.get());
            let more = resolved.items.wanted_closures.take();
            if wanted != needs {
                needs = wanted;
            } else if more.is_empty() || program.is_err() {
                return (resolved, program);
            } else {
                closures.extend(more);
            }
        }
    }
}

/// What a program starts from.
#[derive(Clone, Copy)]
enum Goal<'a> {
    Entry,
    EntryWithC,
    Assumption(&'a Assumption),
}

/// A file's items. Its errors gather there, so it serves for one entry.
struct Resolved {
    items: Items,
    root: ModuleId,
}

impl Resolved {
    fn translate(&mut self, entry: Option<&str>, goal: Goal) -> Result<Program, Vec<Diagnostic>> {
        let is_client = entry == Some(CLIENT);
        let entry = entry::find(&self.items, self.root, entry).map_err(|error| vec![error]);
        if is_client && let Ok(entry) = &entry {
            self.items.generated_entry = entry.written_function(&self.items);
        }
        let (program, mut errors) = match (entry, goal) {
            (Err(errors), _) => (None, errors),
            (Ok(entry), Goal::Entry) => (self.reach(&entry, false), Vec::new()),
            (Ok(entry), Goal::EntryWithC) => (self.reach(&entry, true), Vec::new()),
            (Ok(entry), Goal::Assumption(assumption)) => {
                (self.reach_assumption(&entry, assumption), Vec::new())
            }
        };
        errors.extend(self.items.errors.borrow().iter().cloned());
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
        match program {
            Some(program) if errors.is_empty() => Ok(program),
            _ => Err(errors),
        }
    }

    fn reach(&self, entry: &Entry, with_c: bool) -> Option<Program> {
        let (items, span) = (&self.items, entry.span);
        let mut instantiator = Instantiator::new(items);
        let (instance, samples) = entry.instance(&mut instantiator)?;
        let declared = &items.signature(instance.function).result;
        let result_span = match entry.target {
            Target::Function(function) => items[function].syntax.result.span,
            Target::Method { .. } => span,
        };
        let result = self
            .exposed(declared, result_span)
            .substitute(&instance.arguments);
        let result = instantiator.concrete(&result, result_span);
        let callbacks = instantiator.signature(&instance, span).0;
        for ty in callbacks.iter().chain([&result]) {
            instantiator.want_for_signature(ty, span);
        }
        if items.needs.join(items.wanted_needs.get()) != items.needs {
            return None;
        }
        let is_owning = &mut |part: &Ty| items.lang_of(part) == Some(crate::LangType::Owning);
        let hands_over_closure = !items.owning_closures.is_empty()
            && (result.any(&mut |part| matches!(part.head(), Head::Function(..)))
                || callbacks.iter().any(|ty| ty.any(is_owning)));
        if hands_over_closure {
            let what =
                "a closure in this signature, where a closure owns a value that needs `Drop`";
            items.error(Diagnostic::unsupported(span, what));
            return None;
        }
        let mut given_away = |ty: &Ty| ty.any(&mut |part| instantiator.drops_visibly(part, span));
        if given_away(&result)
            || callbacks.iter().any(|ty| {
                ty.any(&mut |part| matches!(part.head(), Head::Function(..)) && given_away(part))
            })
        {
            self.items.error(Diagnostic::unsupported(
                span,
                "giving the caller a value that needs `Drop`",
            ));
        }
        let (before, result) = match instantiator.with_error_text(&result) {
            _ if with_c => (Some(LangFunction::Entry), result),
            Some(seen) => (Some(LangFunction::EntryWithErrorText), seen),
            None => (None, result),
        };
        let is_forced = is_told_by_signature(items, &instance);
        let mut program = program::gather(instantiator, instance, span, before);
        program.generality = if items.needs.bounds.are_universal() && !program.inspects_types {
            Generality::Universal
        } else if is_forced {
            Generality::Forced
        } else {
            Generality::Sample
        };
        if items.needs.has_open_lengths {
            program.signature_consts =
                program.consts_in([callbacks, vec![result.clone()]].concat());
        }
        (program.result, program.samples) = (Some(result), samples);
        program.entry = entry.summary(items);
        program.shared_statics = statics::shared_with_other_code(items, &program, entry);
        Some(program)
    }

    /// The assumption becomes a function beside the entry, so it sees the same names and generic parameters.
    fn reach_assumption(&mut self, entry: &Entry, assumption: &Assumption) -> Option<Program> {
        let (items, span) = (&mut self.items, assumption.span());
        let Some(function) = entry.written_function(items) else {
            let message = format!(
                "`{}` has no parameters of its own for an assumption to name",
                entry.name
            );
            items.error(Diagnostic::new(span, message).code("E0425"));
            return None;
        };
        let syntax = assumption.on_parameters_of(&items[function].syntax);
        let function = items.add_function(items[function].module, items[function].parent, &syntax);
        let mut instantiator = Instantiator::new(items);
        let (instance, samples) = entry.instance(&mut instantiator)?;
        let instance = Instance {
            function,
            ..instance
        };
        let mut program = program::gather(instantiator, instance, span, None);
        program.samples = samples;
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
}

/// Whether each generic parameter stands in the signature outside any projection, so that the types there decide it.
fn is_told_by_signature(items: &Items, instance: &Instance) -> bool {
    let signature = items.signature(instance.function);
    let types = || signature.parameters.iter().chain([&signature.result]);
    let parameters = items.parameters(Owner::Function(instance.function));
    !types().any(|ty| ty.has(HAS_PROJECTION))
        && parameters
            .iter()
            .all(|parameter| types().any(|ty| ty.any(&mut |part| part == parameter)))
}
