//! What can be compared in a file, and by which name.

pub(crate) mod flags;
pub(crate) mod samples;
pub(crate) mod universal;

use syntax::ast::FunctionKind;

use self::samples::Sample;
use crate::lang::{LangFunction, LangTrait};
use crate::mono::Instantiator;
use crate::resolve::{DataId, FunctionId, ImplId, Items, ModuleId, Owner, TraitId, near_name};
use crate::tree::Instance;
use crate::ty::{Head, Predicate, Ty};
use crate::{Diagnostic, Name, Span};

/// The entry of a program, as others may refer to it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EntryName {
    /// As `--entry` takes it: `shapes::area`, `Stack::push` or `<Stack as Default>::default`.
    pub name: String,
    /// Where the file defines it, or the impl or derive that stands for it.
    pub span: Span,
    pub route: Route,
    /// Whether it is a `fmt` that is given its flags as a second parameter.
    pub takes_flags: bool,
}

/// How Rust code calls an entry.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Route {
    /// It cannot: the entry is a `drop`, or its trait is in another file.
    #[default]
    None,
    Name {
        is_constant: bool,
    },
    /// Through the `impl` of a trait.
    Impl {
        method: Name,
        is_constant: bool,
    },
    /// Through a trait of std, by its path below `std`, which the type with this path derives.
    Derive {
        ty: String,
        of_trait: &'static str,
        method: Name,
    },
    /// By formatting with `{}`.
    Display,
    /// By formatting with `{:?}`. The path is that of a type that derives `Debug`.
    Debug {
        derived_by: Option<String>,
    },
}

pub(crate) struct Entry {
    pub name: String,
    pub target: Target,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub(crate) enum Target {
    /// One that the file writes out.
    Function(FunctionId),
    /// A function of a trait, for the type of an `impl` or for a type that derives the trait.
    Method {
        owner: Owner,
        of_trait: TraitId,
        method: FunctionId,
    },
}

/// Whether the module is the file's, and inside no function.
pub(crate) fn is_open(items: &Items, module: ModuleId) -> bool {
    let mut modules = std::iter::successors(Some(module), |module| items[*module].parent);
    !items.in_library(module)
        && modules.all(|id| items[id].name.is_some() || items[id].parent.is_none())
}

/// Free functions, inherent methods and constants.
pub(crate) fn functions(items: &Items) -> Vec<Entry> {
    functions_among(items, items.functions.own_positions().map(FunctionId))
}

fn functions_among(items: &Items, candidates: impl Iterator<Item = FunctionId>) -> Vec<Entry> {
    let mut entries = Vec::new();
    for function in candidates {
        let is_inherent = match items[function].parent {
            Some(Owner::Impl(block)) => items[block].syntax.of_trait.is_none(),
            parent => parent.is_none(),
        };
        let syntax = &items[function].syntax;
        if !is_inherent
            || !is_open(items, items[function].module)
            || syntax.kind == FunctionKind::Foreign
            || &*syntax.name == "_"
        {
            continue;
        }
        let arguments = items.parameters(Owner::Function(function));
        entries.push(Entry {
            name: function_path(
                items,
                &Instance {
                    function,
                    arguments,
                },
            )
            .join("::"),
            target: Target::Function(function),
            span: syntax.ident.span,
        });
    }
    entries
}

/// A trait as one type implements it.
pub(crate) struct Implementation {
    /// `<Type as Trait>`
    pub name: String,
    /// The `impl`, or the type that derives the trait.
    pub owner: Owner,
    pub of_trait: Option<TraitId>,
    pub span: Span,
    /// One for each function of the trait, whether or not the `impl` writes it out.
    pub entries: Vec<Entry>,
}

/// Those whose type we can read.
pub(crate) fn implementations(items: &Items) -> Vec<Implementation> {
    let mut all = Vec::new();
    for block in items.impls.own_positions().map(ImplId) {
        if let Some(path) = &items[block].syntax.of_trait
            && is_open(items, items[block].module)
            && let Some(header) = items.impl_header(block)
        {
            let of_trait = items[block].of_trait;
            let name =
                of_trait.map_or_else(|| path.to_string(), |id| trait_name(items, id, header));
            let name = format!("<{} as {name}>", header[0]);
            all.push(implementation(
                items,
                name,
                Owner::Impl(block),
                of_trait,
                items[block].syntax.self_type.span,
            ));
        }
    }
    for id in items
        .data
        .own_positions()
        .map(DataId)
        .filter(|id| is_open(items, items[*id].module))
    {
        let ty = items.data_type(id, items.parameters(Owner::Data(id)));
        for derived in &items[id].derives {
            let of_trait = items.lang_trait(*derived);
            let name = format!("<{ty} as {}>", items[of_trait].syntax.ident.name);
            all.push(implementation(
                items,
                name,
                Owner::Data(id),
                Some(of_trait),
                items[id].syntax.ident.span,
            ));
        }
    }
    all
}

/// It leaves out arguments that are all `Self`, as `impl Add for V` does.
fn trait_name(items: &Items, id: TraitId, header: &[Ty]) -> String {
    let name = &items[id].syntax.ident.name;
    if header.iter().all(|ty| *ty == header[0]) {
        return name.to_string();
    }
    let arguments: Vec<String> = header[1..].iter().map(Ty::to_string).collect();
    format!("{name}<{}>", arguments.join(", "))
}

fn implementation(
    items: &Items,
    name: String,
    owner: Owner,
    of_trait: Option<TraitId>,
    span: Span,
) -> Implementation {
    let written = match owner {
        Owner::Impl(block) => &items[block].functions[..],
        _ => &[],
    };
    let entry = |function: FunctionId, target, span| Entry {
        name: format!("{name}::{}", items[function].syntax.name),
        target,
        span,
    };
    let mut entries = Vec::new();
    for function in written {
        entries.push(entry(
            *function,
            Target::Function(*function),
            items[*function].syntax.ident.span,
        ));
    }
    if let Some(of_trait) = of_trait {
        for &method in &items[of_trait].functions {
            if items
                .member_named(written, &items[method].syntax.name)
                .is_none()
            {
                entries.push(entry(
                    method,
                    Target::Method {
                        owner,
                        of_trait,
                        method,
                    },
                    span,
                ));
            }
        }
    }
    Implementation {
        name,
        owner,
        of_trait,
        span,
        entries,
    }
}

/// With no name it is the first function, and free ones at the root come before others, and `main` last.
pub(crate) fn find(
    items: &Items,
    root: ModuleId,
    wanted: Option<&str>,
) -> Result<Entry, Diagnostic> {
    // Spelling out the name of every function would make a file's entries cost the square of their number.
    if let Some(wanted) = wanted {
        let last = wanted.rsplit("::").next().unwrap_or(wanted);
        let all = items.functions.own_positions().map(FunctionId);
        let mut namesakes =
            functions_among(items, all.filter(|id| *items[*id].syntax.name == *last));
        namesakes.retain(|entry| entry.name == wanted);
        if namesakes.len() == 1 {
            return Ok(namesakes.remove(0));
        }
    }
    let mut entries = functions(items);
    let Some(wanted) = wanted else {
        entries.retain(|entry| items[entry.function()].syntax.kind == FunctionKind::Plain);
        let rank = |entry: &Entry| {
            let function = &items[entry.function()];
            (
                &*function.syntax.name == "main",
                function.parent.is_some(),
                function.module != root,
            )
        };
        let first = entries.into_iter().min_by_key(rank);
        return first
            .ok_or_else(|| Diagnostic::new(Span::default(), "there is no function to compare"));
    };
    if wanted.starts_with('<') {
        entries = implementations(items)
            .into_iter()
            .flat_map(|it| it.entries)
            .collect();
    }
    let known: Vec<Name> = entries
        .iter()
        .map(|entry| Name::from(&*entry.name))
        .collect();
    if known.iter().any(|name| **name == *wanted) {
        entries.retain(|entry| entry.name == wanted);
    } else {
        entries.retain(|entry| *items[entry.function()].syntax.name == *wanted);
    }
    if let Some(second) = entries.get(1) {
        let error = Diagnostic::new(
            second.span,
            format!("several functions are named `{wanted}`"),
        );
        return Err(error.help("give the whole path, or compare a function that calls one of them"));
    }
    entries.pop().ok_or_else(|| Diagnostic {
        help: near_name(wanted, known.iter()),
        ..Diagnostic::new(
            Span::default(),
            format!("there is no function named `{wanted}`"),
        )
    })
}

impl Entry {
    pub fn function(&self) -> FunctionId {
        match self.target {
            Target::Function(function)
            | Target::Method {
                method: function, ..
            } => function,
        }
    }

    /// The `impl` or the deriving type, and the trait, if this is a trait's method.
    fn implementation(&self, items: &Items) -> Option<(Owner, TraitId)> {
        match (self.target, items[self.function()].parent) {
            (
                Target::Method {
                    owner, of_trait, ..
                },
                _,
            ) => Some((owner, of_trait)),
            (_, Some(Owner::Impl(block))) => Some((Owner::Impl(block), items[block].of_trait?)),
            _ => None,
        }
    }

    /// No caller can make a `Formatter`, so `fmt` is compared by the text that this function gives.
    pub fn text_function(&self, items: &Items) -> Option<LangFunction> {
        match items[self.implementation(items)?.1].lang? {
            LangTrait::Display => Some(LangFunction::DisplayText),
            LangTrait::Debug => Some(LangFunction::DebugText),
            _ => None,
        }
    }

    /// The function, if the file writes it out and it is compared by its own parameters.
    pub fn written_function(&self, items: &Items) -> Option<FunctionId> {
        match self.target {
            Target::Function(function) if self.text_function(items).is_none() => Some(function),
            _ => None,
        }
    }

    /// The function to start from, and the samples chosen for it.
    pub fn instance(&self, instantiator: &mut Instantiator) -> Option<(Instance, Vec<Sample>)> {
        let (items, function) = (instantiator.items, self.function());
        let mut text = self.text_function(items);
        if text.is_some() && flags::may_be_read(items, self.target) {
            instantiator.want(|it| it.takes_format_flags = true);
        }
        if items.needs.takes_format_flags {
            text = text.map(|plain| match plain {
                LangFunction::DisplayText => LangFunction::DisplayWithFlags,
                _ => LangFunction::DebugWithFlags,
            });
        }
        let (owner, of_trait) = match (self.target, self.implementation(items)) {
            (Target::Method { .. }, Some(implementation)) => implementation,
            (_, Some(implementation)) if text.is_some() => implementation,
            _ => {
                let bounds = &items.signature(function).predicates;
                let (arguments, samples) =
                    samples::choose(instantiator, Owner::Function(function), bounds, self.span)?;
                return Some((
                    Instance {
                        function,
                        arguments,
                    },
                    samples,
                ));
            }
        };
        if !items[function].syntax.generics.parameters.is_empty() {
            let what = format!(
                "comparing `{}`, which is generic and not written out",
                self.name
            );
            items.error(Diagnostic::unsupported(self.span, what));
            return None;
        }
        let header = match owner {
            Owner::Impl(block) => items.impl_header(block)?.to_vec(),
            Owner::Data(id) => vec![
                items.data_type(id, items.parameters(owner));
                items.parameter_count(Owner::Trait(of_trait))
            ],
            _ => unreachable!("only an impl or a derive implements a trait"),
        };
        let bounds = [Predicate::Implements(of_trait, header.clone())];
        let (chosen, samples) = samples::choose(instantiator, owner, &bounds, self.span)?;
        let instance = Instance {
            function: text.map_or(function, |text| items.lang_function(text)),
            arguments: header.iter().map(|ty| ty.substitute(&chosen)).collect(),
        };
        Some((instance, samples))
    }

    pub fn summary(&self, items: &Items) -> EntryName {
        let function = &items[self.function()];
        let method = function.syntax.name.clone();
        let is_constant = function.syntax.kind != FunctionKind::Plain;
        let derive = match self.target {
            Target::Method {
                owner: Owner::Data(id),
                of_trait,
                ..
            } => {
                let mut path = items.module_path(items[id].module);
                path.push(items[id].syntax.ident.name.clone());
                items[of_trait]
                    .lang
                    .map(|lang| (path.join("::"), lang.path()))
            }
            _ => None,
        };
        let route = match (self.text_function(items), derive) {
            (Some(LangFunction::DisplayText), _) => Route::Display,
            (Some(_), derive) => Route::Debug {
                derived_by: derive.map(|(ty, _)| ty),
            },
            (None, Some((ty, of_trait))) => Route::Derive {
                ty,
                of_trait,
                method,
            },
            _ => match self.implementation(items) {
                Some((_, of_trait)) if items[of_trait].lang == Some(LangTrait::Drop) => Route::None,
                Some(_) => Route::Impl {
                    method,
                    is_constant,
                },
                None if self.name.starts_with('<') => Route::None,
                None => Route::Name { is_constant },
            },
        };
        EntryName {
            name: self.name.clone(),
            span: self.span,
            route,
            takes_flags: items.needs.takes_format_flags,
        }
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
    // `map` on a `Filter` would read as `Filter_map`.
    if function.parent == Some(Owner::Trait(items.lang_trait(LangTrait::Iterator))) {
        path.push("Iterator".into());
    } else {
        path.extend(subject.map(|ty| ty.short_name()));
    }
    path.push(function.syntax.ident.name.clone());
    path
}
