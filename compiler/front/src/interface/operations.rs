//! Lists what clients can do with a struct, or with the `Box<dyn Trait>` or `impl Trait` that a function returns.

mod contents;
mod signature;
mod spelling;

use syntax::ast::{FunctionKind, Visibility};

use super::{Interface, Struct};
use crate::Span;
use crate::abstract_type::{
    AbstractType, CallSyntax, Fallibility, Gap, Input, Operation, OperationSignature, Output,
    Passing,
};
use crate::entry::{self, Entry, EntryName, Route, Target};
use crate::lang::{LangTrait, LangType};
use crate::mono::Instantiator;
use crate::resolve::{DataId, FunctionId, Items, ModuleId, Owner, TraitId};
use crate::ty::{Head, Predicate, Ty};

struct Describer<'a> {
    items: &'a Items,
    instantiator: Instantiator<'a>,
    /// Of the file.
    text: &'a str,
    subject: Ty,
    span: Span,
    /// The public structs with a private field.
    sealed: Vec<DataId>,
    /// What the operations so far leave out.
    gaps: Vec<Gap>,
}

/// Nothing unless the name is that of a struct, or of a function whose result hides a type.
pub(crate) fn describe(
    items: &Items,
    root: ModuleId,
    interface: &Interface,
    text: &str,
    name: Option<&str>,
) -> Option<AbstractType> {
    let sealed = interface.structs.iter().filter(|it| it.is_sealed);
    let describer = Describer {
        items,
        instantiator: Instantiator::new(items),
        text,
        subject: Ty::unit(),
        span: Span::default(),
        gaps: Vec::new(),
        sealed: sealed.map(|it| it.id).collect(),
    };
    let mut described = match name.and_then(|name| interface.named_struct(name)) {
        Some(declared) => describer.of_struct(interface, declared)?,
        None => describer.of_result(&entry::find(items, root, name).ok()?)?,
    };
    let has_iterators = described.text.is_none()
        || described.operations.iter().any(|it| {
            let output = it.signature.as_ref().map(|it| &it.output);
            it.is_offered && matches!(output, Ok(Output::Items(_)))
        });
    if has_iterators {
        described.gaps.extend(iterator_overrides(items));
    }
    Some(described)
}

/// An iterator that is returned is asked only for its items, and all else follows from those unless it is overridden.
fn iterator_overrides(items: &Items) -> Vec<Gap> {
    let iterators = [LangTrait::Iterator, LangTrait::DoubleEndedIterator];
    let iterators = iterators.map(|lang| Some(items.lang_trait(lang)));
    let mut gaps = Vec::new();
    for block in items.impls.own() {
        if !iterators.contains(&block.of_trait) {
            continue;
        }
        for name in block.functions.iter().map(|id| &*items[*id].syntax.name) {
            if !matches!(name, "next" | "next_back") {
                gaps.push(Gap {
                    name: name.to_owned(),
                    cause: "an iterator that is returned may override it".to_owned(),
                });
            }
        }
    }
    gaps
}

fn initial(name: &str) -> String {
    let letter = name.chars().find(char::is_ascii_alphabetic).unwrap_or('x');
    letter.to_ascii_lowercase().to_string()
}

/// A client cannot take flags as an input, so it tries one set of them on a `fmt` that `reads` them.
fn with_flags(plain: &Operation, reads: bool) -> Option<Operation> {
    let style = match plain.syntax {
        CallSyntax::Format("") => ":*^+#9.1",
        CallSyntax::Format(_) => ":*^+#9.1?",
        _ => return None,
    };
    Some(Operation {
        name: format!("<{}> with flags", plain.name),
        word: "fmt_with_flags".to_owned(),
        syntax: CallSyntax::Format(style),
        signature: plain.signature.clone(),
        is_offered: plain.is_offered && reads,
    })
}

impl Describer<'_> {
    fn of_struct(mut self, interface: &Interface, declared: &Struct) -> Option<AbstractType> {
        let (items, id) = (self.items, declared.id);
        let syntax = &items[id].syntax;
        self.span = syntax.ident.span;
        let (arguments, samples) =
            entry::samples::choose(&mut self.instantiator, Owner::Data(id), &[], self.span)?;
        self.subject = items.data_type(id, arguments);

        let mut entries = entry::functions(items);
        let implementations = entry::implementations(items);
        entries.extend(implementations.into_iter().flat_map(|it| it.entries));
        let mut operations = Vec::new();
        for entry in &entries {
            if let Some(member) = interface
                .named(&entry.name)
                .find(|it| it.belongs_to(declared))
            {
                let is_offered = interface.serves_clients_of(declared, member);
                let operation = self.operation(entry, is_offered);
                let with_flags = with_flags(&operation, self.reads_flags(entry));
                operations.push(operation);
                operations.extend(with_flags);
            }
        }
        operations.extend(self.field_operations(id));
        let mut gaps = std::mem::take(&mut self.gaps);
        if syntax.derives.len() > items[id].derives.len() {
            gaps.push(Gap {
                name: "derive".to_owned(),
                cause: "it names a macro that is not std's".to_owned(),
            });
        }
        Some(AbstractType {
            entry: EntryName {
                takes_flags: false,
                name: declared.name.clone(),
                span: self.span,
                route: Route::Name { is_constant: false },
            },
            text: Some(spelling::ty(items, &self.subject).ok()?),
            variable: initial(&syntax.ident.name),
            is_boxed: false,
            contents: self.contents(),
            operations,
            gaps,
            has_unread_impls: false,
            samples,
        })
    }

    fn operation(&mut self, entry: &Entry, is_offered: bool) -> Operation {
        let (items, function) = (self.items, entry.function());
        let word = items[function].syntax.name.to_string();
        let known = self.gaps.len();
        let (syntax, signature) = match self.call(entry) {
            Ok((syntax, signature)) => (syntax, Ok(signature)),
            Err(cause) => (CallSyntax::Read(word.clone()), Err(cause)),
        };
        if !is_offered {
            self.gaps.truncate(known);
        }
        Operation {
            name: entry.name.clone(),
            word,
            syntax,
            signature,
            is_offered,
        }
    }

    /// Whether it is a `fmt` that is written out and may read its flags. A `Debug` counts in any case, since the
    /// other side's may be derived, and that one reads them.
    fn reads_flags(&self, entry: &Entry) -> bool {
        let debug = self.items.lang_trait(LangTrait::Debug);
        let is_debug = |parent| matches!(parent, Owner::Impl(block) if self.items[block].of_trait == Some(debug));
        matches!(entry.target, Target::Function(_))
            && entry.text_function(self.items).is_some()
            && (self.items[entry.function()].parent.is_some_and(is_debug)
                || entry::flags::may_be_read(self.items, entry.target))
    }

    fn has_reader_of_flags(&self) -> bool {
        let implementations = entry::implementations(self.items);
        let mut entries = implementations.iter().flat_map(|it| &it.entries);
        entries.any(|entry| self.reads_flags(entry))
    }

    fn call(&mut self, entry: &Entry) -> Result<(CallSyntax, OperationSignature), String> {
        let (items, function) = (self.items, entry.function());
        let unread = || "its `impl` is not supported".to_owned();
        let (owner, of_trait) = match (entry.target, items[function].parent) {
            (
                Target::Method {
                    owner, of_trait, ..
                },
                _,
            ) => (Some(owner), Some(of_trait)),
            (_, Some(Owner::Impl(block))) if items[block].syntax.of_trait.is_some() => (
                Some(Owner::Impl(block)),
                Some(items[block].of_trait.ok_or_else(unread)?),
            ),
            (_, parent) => (parent, None),
        };
        let header = match (owner, of_trait) {
            (Some(Owner::Impl(block)), _) => {
                let header = items.impl_header(block).ok_or_else(unread)?;
                let arguments = self.arguments_for(Owner::Impl(block), header);
                header.iter().map(|ty| ty.substitute(&arguments)).collect()
            }
            (_, Some(id)) => vec![self.subject.clone(); items.parameter_count(Owner::Trait(id))],
            _ => Vec::new(),
        };
        if let Some(special) = of_trait.and_then(|id| self.special_call(id, &header[0])) {
            return Ok(special);
        }
        let signature = items.signature(function);
        let mut arguments = match entry.target {
            Target::Method { .. } => {
                let own = items.parameters(Owner::Function(function));
                [&header[..], &own[header.len().min(own.len())..]].concat()
            }
            Target::Function(_) => {
                let mut types = signature.parameters.clone();
                types.push(signature.result.clone());
                self.arguments_for(Owner::Function(function), &types)
            }
        };
        self.bind_callbacks(function, &mut arguments);
        let name = spelling::identifier(&items[function].syntax.name);
        let (path, short) = match (header.split_first(), of_trait) {
            (Some((ty, rest)), _) => {
                let mut owner = spelling::ty(items, ty)?;
                if let Some(id) = of_trait {
                    owner += &format!(" as {}", spelling::of_trait(items, id, rest)?);
                }
                (
                    format!("<{owner}>::{name}"),
                    format!("{}::{name}", ty.short_name()),
                )
            }
            (None, _) => {
                let own = &items[function];
                (
                    spelling::path(items, own.module, &own.syntax.name),
                    entry.name.clone(),
                )
            }
        };
        let syntax = match &items[function].syntax {
            own if own.kind != FunctionKind::Plain => CallSyntax::Constant { path, short },
            own if own.has_self => CallSyntax::Method { path, name },
            _ => CallSyntax::Function { path, short },
        };
        Ok((syntax, self.signature(function, &arguments)?))
    }

    /// A client cannot call `fmt` or `drop` by name.
    fn special_call(&self, id: TraitId, ty: &Ty) -> Option<(CallSyntax, OperationSignature)> {
        if *ty != self.subject {
            return None;
        }
        let (syntax, passing, result) = match self.items[id].lang? {
            LangTrait::Display => (CallSyntax::Format(""), Passing::Shared, "String"),
            LangTrait::Debug => (CallSyntax::Format(":?"), Passing::Shared, "String"),
            LangTrait::Drop => (CallSyntax::drop(), Passing::Moved, "()"),
            _ => return None,
        };
        let signature = OperationSignature {
            inputs: vec![Input::Value(passing)],
            output: Output::Plain(result.to_owned()),
        };
        Some((syntax, signature))
    }

    /// Reading and writing each public field, a literal if all are public, and the drop of the fields.
    fn field_operations(&mut self, id: DataId) -> Vec<Operation> {
        let items = self.items;
        let syntax = &items[id].syntax;
        let (fields, name) = (&syntax.variants[0].fields, &syntax.ident.name);
        let mut operations = Vec::new();
        let mut add = |name, word, syntax, signature, is_offered| {
            operations.push(Operation {
                name,
                word,
                syntax,
                signature,
                is_offered,
            });
        };
        let signature = |inputs, output| OperationSignature { inputs, output };
        let unit = || Output::Plain("()".to_owned());
        let mut inputs = Vec::new();
        for (field, ty) in fields.iter().zip(items.field_types(&self.subject, 0)) {
            if field.visibility == Visibility::PRIVATE {
                continue;
            }
            let (own, word) = (&field.name, spelling::identifier(&field.name));
            let input = self.input("new", &ty);
            let read = self.output(&Ty::reference(false, ty));
            let read = read.map(|it| signature(vec![Input::Value(Passing::Shared)], it));
            let write = input.clone();
            let write = write.map(|it| signature(vec![Input::Value(Passing::Mutable), it], unit()));
            add(
                format!("{name}.{own}"),
                format!("get_{own}"),
                CallSyntax::Read(word.clone()),
                read,
                true,
            );
            add(
                format!("{name}.{own} = …"),
                format!("set_{own}"),
                CallSyntax::Write(word),
                write,
                true,
            );
            inputs.push(input);
        }
        if inputs.len() == fields.len() {
            let literal = CallSyntax::Literal {
                path: spelling::path(items, items[id].module, name),
                fields: fields
                    .iter()
                    .map(|it| spelling::identifier(&it.name))
                    .collect(),
            };
            let inputs: Result<Vec<_>, _> = inputs.into_iter().collect();
            let made = inputs.map(|it| signature(it, Output::Value(Fallibility::Never)));
            let names: Vec<&str> = fields.iter().map(|it| &*it.name).collect();
            add(
                format!("{name} {{ {} }}", names.join(", ")),
                "literal".to_owned(),
                literal,
                made,
                true,
            );
        }
        let dropped = Ok(signature(vec![Input::Value(Passing::Moved)], unit()));
        let is_seen = self.contents().destructors;
        add(
            "drop".to_owned(),
            "drop".to_owned(),
            CallSyntax::drop(),
            dropped,
            is_seen,
        );
        operations
    }

    /// The function is the type's one constructor, and its operations are those of the traits that are promised.
    fn of_result(mut self, entry: &Entry) -> Option<AbstractType> {
        let (items, function) = (self.items, entry.function());
        let result = &items.signature(function).result;
        let is_boxed = items.lang_of(result) == Some(LangType::Box);
        self.span = entry.span;
        self.subject = if is_boxed { result.inner() } else { result }.clone();
        let promises = match self.subject.head() {
            Head::Dyn(..) => items.dyn_promises(&self.subject, &self.subject),
            Head::Opaque(owner, index) => items.signature(*owner).opaques[*index].clone(),
            _ => return None,
        };
        if promises
            .iter()
            .any(|it| matches!(it, Predicate::Callable(..)))
        {
            return None;
        }
        let promises = items.with_supertraits(promises);
        let mut operations = vec![self.maker(entry, result)?];
        let mut variable = None;
        for promise in &promises {
            let Predicate::Implements(id, header) = promise else {
                continue;
            };
            if header[0] != self.subject {
                continue;
            }
            let own = &items[*id];
            variable.get_or_insert_with(|| initial(&own.syntax.ident.name));
            for &method in &own.functions {
                // What std provides follows from the other methods.
                if !items.in_library(own.module) || items[method].syntax.body.is_none() {
                    let operation = self.promised(*id, header, method);
                    let with_flags = with_flags(&operation, true);
                    operations.push(operation);
                    // Any type may be the hidden one.
                    operations.extend(with_flags.map(|it| Operation {
                        is_offered: self.has_reader_of_flags(),
                        ..it
                    }));
                }
            }
        }
        Some(AbstractType {
            entry: entry.summary(items),
            text: None,
            variable: variable?,
            is_boxed,
            contents: self.contents(),
            operations,
            gaps: self.gaps,
            has_unread_impls: false,
            samples: Vec::new(),
        })
    }

    /// Nothing if it takes what a client cannot build.
    fn maker(&mut self, entry: &Entry, result: &Ty) -> Option<Operation> {
        let hidden = std::mem::replace(&mut self.subject, result.clone());
        let mut maker = self.operation(entry, true);
        self.subject = hidden;
        // The two sides' functions may have different names.
        maker.name = "new".to_owned();
        maker.signature.is_ok().then_some(maker)
    }

    fn promised(&mut self, id: TraitId, header: &[Ty], method: FunctionId) -> Operation {
        let items = self.items;
        let word = items[method].syntax.name.to_string();
        let (syntax, signature) = match self.special_call(id, &header[0]) {
            Some((syntax, signature)) => (syntax, Ok(signature)),
            None => {
                let mut arguments = items.parameters(Owner::Function(method));
                arguments.splice(..header.len(), header.iter().cloned());
                self.bind_callbacks(method, &mut arguments);
                let name = spelling::identifier(&word);
                let of_trait =
                    spelling::path(items, items[id].module, &items[id].syntax.ident.name);
                let path = format!("{of_trait}::{name}");
                (
                    CallSyntax::Method { path, name },
                    self.signature(method, &arguments),
                )
            }
        };
        Operation {
            name: format!("{}::{word}", items[id].syntax.ident.name),
            word,
            syntax,
            signature,
            is_offered: true,
        }
    }
}
