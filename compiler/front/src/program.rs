//! The functions and the types that an entry function reaches.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use syntax::ast::FunctionKind;

use crate::entry::function_path;
use crate::lang::{LangFunction, LangType};
use crate::mono::Instantiator;
use crate::tree::{Body, Expr, ExprKind, Instance};
use crate::ty::{Head, Ty};
use crate::validate::validate;
use crate::{Diagnostic, Edition, EntryName, Form, Int, Name, Span, Stage, constant, limits};

#[derive(Default)]
pub struct Program {
    /// The entry function is the first.
    pub functions: Vec<Function>,
    positions: FxHashMap<Instance, usize>,
    /// Every struct, enum and `dyn` trait that the functions use.
    pub data: FxHashMap<Ty, Data>,
    pub entry: EntryName,
    /// The entry's result as its caller may use it.
    pub result: Option<Ty>,
    /// The type or the value chosen for each generic parameter of the entry.
    pub samples: Vec<crate::Sample>,
    pub generality: crate::Generality,
    /// Whether it may tell one type from another by more than their bounds.
    pub(crate) inspects_types: bool,
    /// The positions of the entry's raw pointers, for each of which it is given an optional reference.
    pub pointers: Vec<usize>,
    /// Whether the entry has been given [`crate::C_PARAMETER`].
    pub calls_c: bool,
    /// The edition that it was read in.
    pub edition: Edition,
    /// Whether the other edition accepts it too, and may give it another meaning.
    pub depends_on_edition: bool,
    /// Whether it has a list of enums that take no room. That may be longer than a list of numbers can be.
    pub lists_empty_enums: bool,
    /// Whether it has a list whose items take no room if an open length is 0.
    pub lists_open_arrays: bool,
    /// The const arguments in the entry's parameters and result, in an order that is the same for types that fit.
    pub(crate) signature_consts: Vec<Int>,
    pub unwinding: Unwinding,
    pub needs: crate::Needs,
    /// The statics that it uses, and that other code may change or read between two of its calls.
    pub shared_statics: Vec<SharedStatic>,
}

pub struct Function {
    pub(crate) instance: Instance,
    /// From the root of its file: modules, then the type of a method, then its name.
    pub path: Vec<Name>,
    pub body: Body,
    pub is_constant: bool,
    /// Declared in an `extern` block.
    pub is_foreign: bool,
    pub span: Span,
    /// The place in the user's text that first led here.
    pub reached_from: Span,
}

pub struct Data {
    pub path: Vec<Name>,
    pub in_library: bool,
    pub lang: Option<LangType>,
    pub is_enum: bool,
    pub variants: Vec<Variant>,
}

pub struct Variant {
    pub name: Name,
    pub form: Form,
    pub discriminant: Int,
    pub fields: Vec<(Name, Ty)>,
}

impl Program {
    /// The entry's const parameters that are inputs.
    pub fn open_lengths(&self) -> impl Iterator<Item = &crate::Sample> {
        self.samples
            .iter()
            .filter(|it| it.is_length && self.needs.has_open_lengths)
    }

    /// Whether each open length is the same length of the signature in both programs. They are numbered as they are
    /// declared, and an `impl` may declare them in any order.
    pub fn has_the_lengths_of(&self, other: &Program) -> bool {
        let count = self.open_lengths().count();
        let is_in_signature = |position| matches!(Ty::open_length(position).head(), Head::Const(it) if self.signature_consts.contains(it));
        count == other.open_lengths().count()
            && self.signature_consts == other.signature_consts
            && (count == 1 || (0..count).all(is_in_signature))
    }

    /// The const arguments in these types and in their fields. Variants and fields are matched by name, so they go by that.
    pub(crate) fn consts_in(&self, mut pending: Vec<Ty>) -> Vec<Int> {
        let (mut consts, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some(ty) = pending.pop() {
            if let Head::Const(value) = ty.head() {
                consts.push(value.clone());
            }
            pending.extend_from_slice(ty.arguments());
            if let Some(data) = self.data.get(&ty)
                && !data.in_library
                && seen.insert(ty)
            {
                let mut fields = BTreeMap::new();
                for variant in &data.variants {
                    fields.extend(
                        variant
                            .fields
                            .iter()
                            .map(|(name, ty)| ((&variant.name, name), ty.clone())),
                    );
                }
                pending.extend(fields.into_values());
            }
        }
        consts
    }

    pub fn position(&self, instance: &Instance) -> usize {
        self.positions[instance]
    }

    /// Whether the entry is the file's `main`, which runs once.
    pub fn is_main(&self) -> bool {
        self.entry.name == "main"
    }

    /// Whether it has more than one function of the user's.
    pub fn has_helpers(&self) -> bool {
        let mut own = self.functions.iter().filter(|it| !it.span.in_library());
        own.nth(1).is_some()
    }

    /// A library function with its type arguments, and the fields of the user's types among them. Two sides run the
    /// same code of std where this is the same. Nothing if a type is too large to write.
    pub fn describe(&self, position: usize) -> Option<String> {
        let Function { instance, span, .. } = &self.functions[position];
        let mut text = format!("{span:?}");
        let (mut pending, mut seen) = (instance.arguments.clone(), FxHashSet::default());
        while let Some(ty) = pending.pop() {
            if ty.size() > Ty::LARGEST_SHOWN {
                return None;
            }
            text += &format!(" {ty}");
            if !seen.insert(ty.clone()) {
                continue;
            }
            pending.extend_from_slice(ty.arguments());
            if let Some(data) = self.data.get(&ty).filter(|data| !data.in_library) {
                let fields = data.variants.iter().flat_map(|variant| &variant.fields);
                pending.extend(fields.map(|(_, ty)| ty.clone()));
            }
        }
        Some(text)
    }

    pub(crate) fn instances(&self) -> impl Iterator<Item = &Instance> {
        self.positions.keys()
    }
}

struct Gatherer<'a> {
    instantiator: Instantiator<'a>,
    program: Program,
    /// The instances met so far, each with the place that led to it.
    instances: Vec<(Instance, Span)>,
    seen_types: FxHashSet<Ty>,
}

/// What it gives is whole only if no error has been reported. `before` is a function that stands before the entry,
/// and calls it.
pub(crate) fn gather(
    mut instantiator: Instantiator,
    entry: Instance,
    span: Span,
    before: Option<LangFunction>,
) -> Program {
    let items = instantiator.items;
    let mut first = entry.clone();
    let pointers = instantiator.pointer_parameters(&entry, span);
    instantiator.takes_pointers = !pointers.is_empty();
    let for_pointers = instantiator
        .takes_pointers
        .then_some(LangFunction::EntryWithPointers);
    if let Some(before) = before.or(for_pointers) {
        instantiator.entry = Some(entry.clone());
        instantiator.calls_c = before == LangFunction::Entry;
        first = Instance {
            function: items.lang_function(before),
            arguments: Vec::new(),
        };
    }
    let mut program = gather_from(instantiator, first, span);
    program.pointers = pointers;
    if let Some(first) = program.functions.first_mut() {
        let own = items[entry.function].syntax.span;
        first.path = function_path(items, &entry);
        // A constant is compared as a function of nothing.
        first.is_constant = false;
        first.span = if own.in_library() { span } else { own };
    }
    program
}

fn gather_from(instantiator: Instantiator, entry: Instance, span: Span) -> Program {
    let mut gatherer = Gatherer {
        instantiator,
        program: Program::default(),
        instances: Vec::new(),
        seen_types: FxHashSet::default(),
    };
    gatherer.meet(&entry, span);
    let mut functions: Vec<Option<Function>> = Vec::new();
    let mut implementor_count = 0;
    while gatherer.instantiator.items.errors.borrow().len() < limits::ERRORS {
        if functions.len() < gatherer.instances.len() {
            functions.push(gatherer.function(functions.len()));
            continue;
        }
        // A `dyn` method is made again whenever another type may be behind it.
        let count = gatherer
            .instantiator
            .implementors
            .values()
            .map(Vec::len)
            .sum();
        if std::mem::replace(&mut implementor_count, count) == count {
            break;
        }
        for (position, function) in functions.iter_mut().enumerate() {
            if gatherer
                .instantiator
                .depends_on_implementors(&gatherer.instances[position].0)
            {
                *function = gatherer.function(position);
            }
        }
    }
    let Gatherer {
        mut program,
        mut instantiator,
        ..
    } = gatherer;
    for (object, types) in std::mem::take(&mut instantiator.implementors) {
        let variant = |(index, ty): (usize, Ty)| Variant {
            name: ty.to_string().into(),
            form: Form::Tuple,
            discriminant: index.into(),
            fields: vec![("0".into(), ty)],
        };
        program.data.entry(object).and_modify(|data| {
            data.variants = types.into_iter().enumerate().map(variant).collect()
        });
    }
    let whole: Option<Vec<Function>> = functions.into_iter().collect();
    if whole.is_none() && instantiator.items.errors.borrow().is_empty() {
        instantiator.items.error(Diagnostic::unsupported(
            span,
            "a function that this one calls, which has no body",
        ));
    }
    program.functions = whole.unwrap_or_default();
    program.calls_c = instantiator.calls_c;
    program.inspects_types = instantiator.inspects_types;
    if instantiator.items.errors.borrow().is_empty() {
        instantiator.settle_laws(&mut program);
        program.unwinding = instantiator.find_unwinding(&program);
    }
    program
}

impl Gatherer<'_> {
    fn meet(&mut self, instance: &Instance, span: Span) {
        if !self.program.positions.contains_key(instance) {
            self.program
                .positions
                .insert(instance.clone(), self.instances.len());
            self.instances.push((instance.clone(), span));
        }
    }

    fn function(&mut self, position: usize) -> Option<Function> {
        let ((instance, reached_from), items) =
            (self.instances[position].clone(), self.instantiator.items);
        let reported = items.errors.borrow().len();
        let function = if position < limits::INSTANCES {
            self.build(&instance, reached_from)
        } else {
            items.error(Diagnostic::new(
                reached_from,
                format!(
                    "the program needs more than the limit of {} functions",
                    limits::INSTANCES
                ),
            ));
            None
        };
        items.errors.borrow_mut()[reported..]
            .iter_mut()
            .for_each(|error| error.relocate(reached_from));
        function
    }

    fn build(&mut self, instance: &Instance, reached_from: Span) -> Option<Function> {
        let items = self.instantiator.items;
        let Some(mut body) = self.instantiator.body(instance) else {
            self.report_callees(instance);
            return None;
        };
        let syntax = &items[instance.function].syntax;
        let is_constant = matches!(
            syntax.kind,
            FunctionKind::Const | FunctionKind::Static | FunctionKind::StaticMut
        );
        if is_constant
            && body.result.is_scalar()
            && let Some(value) =
                constant::evaluate(&mut self.instantiator, body.locals.len(), &body.value)
            && let Some(literal) = value.literal(&body.result)
        {
            body.value.kind = literal;
        }
        body.types_mut(&mut |ty: &mut Ty, span| self.register(ty, span));
        body.value.any(&mut |expr: &Expr| {
            if let ExprKind::Call(callee, _) | ExprKind::Function(callee) = &expr.kind {
                self.meet(
                    callee,
                    if expr.span.in_library() {
                        reached_from
                    } else {
                        expr.span
                    },
                );
            }
            false
        });
        validate(items, &body, Stage::Mono);
        Some(Function {
            instance: instance.clone(),
            path: function_path(items, instance),
            body,
            is_constant,
            is_foreign: syntax.kind == FunctionKind::Foreign,
            span: syntax.span,
            reached_from,
        })
    }

    /// A body with errors has no tree, but the user's functions that it names may have errors of their own.
    fn report_callees(&mut self, instance: &Instance) {
        let items = self.instantiator.items;
        let mut waiting = items[instance.function].mentions.take();
        while let Some(function) = waiting.pop()
            && items.errors.borrow().len() < limits::ERRORS
        {
            items.checked(function);
            waiting.extend(items[function].mentions.take());
        }
    }

    fn register(&mut self, ty: &Ty, span: Span) {
        if ty.is_scalar() || self.seen_types.contains(ty) {
            return;
        }
        let (items, mut waiting) = (self.instantiator.items, vec![ty.clone()]);
        while let Some(ty) = waiting.pop()
            && items.errors.borrow().len() < limits::ERRORS
        {
            if !self.seen_types.insert(ty.clone()) {
                continue;
            }
            waiting.extend(ty.arguments().iter().cloned());
            self.instantiator.want_for_type(&ty, span);
            let is_open = *ty.head() == Head::Array && ty.as_open_length().is_some();
            if *ty.head() == Head::Slice || is_open || items.lang_of(&ty) == Some(LangType::Vec) {
                self.program.lists_empty_enums |= self.instantiator.is_empty_enum(ty.inner(), span);
                self.program.lists_open_arrays |=
                    self.instantiator.is_empty_at_some_length(ty.inner(), span);
            }
            let data = match ty.head() {
                Head::Array
                    if !is_open
                        && ty
                            .array_length()
                            .is_none_or(|length| length > limits::ARRAY_LENGTH) =>
                {
                    items.error(Diagnostic::new(
                        span,
                        format!(
                            "`{ty}` is longer than the limit of {} elements",
                            limits::ARRAY_LENGTH
                        ),
                    ));
                    continue;
                }
                Head::Dyn(_, name) => Data {
                    path: vec![name.clone()],
                    in_library: false,
                    lang: None,
                    is_enum: true,
                    variants: Vec::new(),
                },
                Head::Data(id, _) if self.instantiator.holds_itself(&ty, span) => {
                    let error = Diagnostic::new(
                        items[*id].syntax.ident.span,
                        format!("recursive type `{ty}` has infinite size"),
                    );
                    items.error(error.code("E0072").help("put the inner one in a `Box`"));
                    continue;
                }
                Head::Data(..) => self.data(&ty, span),
                _ => continue,
            };
            waiting.extend(
                data.variants
                    .iter()
                    .flat_map(|variant| &variant.fields)
                    .map(|(_, field)| field.clone()),
            );
            self.program.data.insert(ty, data);
        }
    }

    fn data(&mut self, ty: &Ty, span: Span) -> Data {
        let items = self.instantiator.items;
        let Head::Data(id, name) = ty.head() else {
            unreachable!("the caller has matched on the head")
        };
        let (syntax, module) = (&items[*id].syntax, items[*id].module);
        let variants = syntax
            .variants
            .iter()
            .zip(items.discriminants(*id))
            .enumerate()
            .map(|(index, (variant, discriminant))| {
                let fields = variant
                    .fields
                    .iter()
                    .map(|field| field.name.clone())
                    .zip(self.instantiator.field_types(ty, index, span));
                Variant {
                    name: variant.ident.name.clone(),
                    form: variant.form,
                    discriminant,
                    fields: fields.collect(),
                }
            });
        let path = items
            .module_path(module)
            .into_iter()
            .chain([name.clone()])
            .collect();
        Data {
            path,
            in_library: items.in_library(module),
            lang: items[*id].lang,
            is_enum: syntax.is_enum,
            variants: variants.collect(),
        }
    }
}

/// Where a program may panic with a loud value alive.
#[derive(Default)]
pub struct Unwinding {
    /// One such place in the user's text.
    pub at: Option<Span>,
    /// One where the panic is not from overflow.
    pub at_when_wrapping: Option<Span>,
    /// Two programs with the same bils unwind alike if this is the same. There is none if a destructor that
    /// only a panic would run has not been read.
    pub fingerprint: Option<String>,
}

/// Two sides use the same static if these are equal.
#[derive(Clone, Debug, PartialEq)]
pub struct SharedStatic {
    pub name: Name,
    pub(crate) modules: Vec<Name>,
    pub(crate) is_in_block: bool,
}
