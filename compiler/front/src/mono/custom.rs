//! Tells the library which parts of a type's behaviour the user has written.
//!
//! Derived impls and std's own keep the laws of their traits and have no effects. For a type that has
//! only those, the library's checks and open choices fall away here.

use rustc_hash::FxHashSet;

use super::Instantiator;
use crate::Span;
use crate::lang::{LangFunction, LangTrait, LangType};
use crate::resolve::{FunctionId, ImplId, Owner};
use crate::tree::{Body, Expr, ExprKind, Instance, LocalId};
use crate::ty::{Head, Ty};

/// The methods that a user's iterator may define without the library having to ask whether std calls them.
const EXPECTED_OF_ITERATORS: [LangFunction; 4] = [
    LangFunction::Next,
    LangFunction::NextBack,
    LangFunction::SizeHint,
    LangFunction::Len,
];

impl Instantiator<'_> {
    pub(super) fn has_custom(&mut self, ty: &Ty, traits: &[LangTrait], span: Span) -> bool {
        let parts = self.parts_of(ty, span);
        let is_custom = |part: &Ty| !self.custom_impls(part, traits).is_empty();
        parts.iter().any(is_custom)
    }

    /// A value of std's that holds a closure or an error formats by running that.
    pub(super) fn has_custom_format(&mut self, ty: &Ty, traits: &[LangTrait], span: Span) -> bool {
        use LangType::{Arguments, FromFn, IoError};
        let parts = self.parts_of(ty, span);
        let runs_code =
            |part: &Ty| matches!(self.items.lang_of(part), Some(Arguments | FromFn | IoError));
        parts.iter().any(runs_code) || self.has_custom(ty, traits, span)
    }

    pub(super) fn has_custom_order(&mut self, ty: &Ty, span: Span) -> bool {
        self.has_custom(ty, &[LangTrait::PartialOrd, LangTrait::Ord], span)
            || self
                .parts_of(ty, span)
                .iter()
                .any(|part| self.is_shared_state(part))
    }

    pub(super) fn has_custom_clone_from(&mut self, ty: &Ty, span: Span) -> bool {
        let parts = self.parts_of(ty, span);
        let mut impls = parts
            .iter()
            .flat_map(|part| self.custom_impls(part, &[LangTrait::Clone]));
        impls.any(|block| self.method_of(block, LangFunction::CloneFrom).is_some())
    }

    /// Whether equal values are alike in every way. Those that point to something writable are not, nor
    /// are `0.0` and `-0.0`, the paths `a` and `a/`, the two variants of a `Cow`, or two `Keyed` with one key.
    pub(super) fn is_transparent(&mut self, ty: &Ty, span: Span) -> bool {
        let traits = [LangTrait::PartialEq, LangTrait::PartialOrd, LangTrait::Ord];
        self.parts_of(ty, span).iter().all(|part| {
            !matches!(
                part.head(),
                Head::Ref(true) | Head::Function(..) | Head::Float(_)
            ) && !self.is_shared_state(part)
                && !matches!(
                    self.items.lang_of(part),
                    Some(LangType::Cow | LangType::Path | LangType::PathBuf | LangType::Keyed)
                )
                && self.custom_impls(part, &traits).is_empty()
        })
    }

    /// Whether a value of the type can change behind a shared reference.
    pub(super) fn is_shared_state(&self, ty: &Ty) -> bool {
        use LangType::{ConstPointer, MutPointer};
        self.items.is_cell_or_lock(ty)
            || matches!(self.items.lang_of(ty), Some(ConstPointer | MutPointer))
    }

    pub fn reaches_shared_state(&mut self, ty: &Ty, span: Span) -> bool {
        let parts = self.parts_of(ty, span);
        parts.iter().any(|part| self.is_shared_state(part))
    }

    /// Whether `cmp`, `partial_cmp` and the operators agree by their form.
    pub(super) fn has_one_order(&mut self, ty: &Ty, span: Span) -> bool {
        self.parts_of(ty, span).iter().all(|part| {
            let total = self.custom_impls(part, &[LangTrait::Ord]);
            let partial = self.custom_impls(part, &[LangTrait::PartialOrd]);
            let has_operators = |block: &ImplId| self.items[*block].functions.len() > 1;
            match (&total[..], &partial[..]) {
                ([], []) => true,
                _ if partial.iter().any(has_operators) => false,
                ([_], [block]) if self.partial_cmp_calls_cmp(*block) => true,
                ([block], [] | [_]) => self.cmp_calls_partial_cmp(*block),
                _ => false,
            }
        })
    }

    /// `Some(self.cmp(other))`
    fn partial_cmp_calls_cmp(&self, block: ImplId) -> bool {
        self.body_is(block, LangFunction::PartialCmp, |value| match &value.kind {
            ExprKind::Construct { fields, .. } if fields.len() == 1 => {
                self.forwards_to(&fields[0].1, LangFunction::Cmp)
            }
            _ => false,
        })
    }

    /// `self.partial_cmp(other).unwrap()`
    fn cmp_calls_partial_cmp(&self, block: ImplId) -> bool {
        self.body_is(block, LangFunction::Cmp, |value| match &value.kind {
            ExprKind::Call(callee, arguments) => {
                self.items[callee.function].lang == Some(LangFunction::Unwrap)
                    && self.forwards_to(&arguments[0], LangFunction::PartialCmp)
            }
            _ => false,
        })
    }

    /// Whether the expression calls the method on the two parameters themselves.
    fn forwards_to(&self, expr: &Expr, method: LangFunction) -> bool {
        let ExprKind::Call(callee, arguments) = &expr.kind else {
            return false;
        };
        let is_parameter = |index: usize| {
            let mut argument = &arguments[index];
            // A `Deref` of the user's would lead to another type's order.
            while let ExprKind::Borrow(_, inner) = &argument.kind
                && let ExprKind::Deref(pointer) = &inner.kind
                && matches!(pointer.ty.head(), Head::Ref(_))
            {
                argument = pointer;
            }
            matches!(argument.kind, ExprKind::Local(id) if id == LocalId(index))
        };
        self.items[callee.function].lang == Some(method) && is_parameter(0) && is_parameter(1)
    }

    /// Whether the impl defines the method as one expression that passes the test.
    fn body_is(&self, block: ImplId, method: LangFunction, test: impl Fn(&Expr) -> bool) -> bool {
        let function = self.method_of(block, method);
        let Some(checked) = function.and_then(|function| self.items.checked(function)) else {
            return false;
        };
        let mut value = &checked.body.value.without_marks();
        while let ExprKind::Block(statements, tail) = &value.kind
            && statements.is_empty()
        {
            value = tail;
        }
        test(value)
    }

    fn method_of(&self, block: ImplId, method: LangFunction) -> Option<FunctionId> {
        let mut functions = self.items[block].functions.iter().copied();
        functions.find(|function| self.declared_as(*function) == Some(method))
    }

    /// The lang item that the function is, or that it implements.
    pub(super) fn declared_as(&self, function: FunctionId) -> Option<LangFunction> {
        let items = self.items;
        if let Some(Owner::Impl(block)) = items[function].parent
            && let Some(id) = items[block].of_trait
        {
            let declared =
                items.member_named(&items[id].functions, &items[function].syntax.name)?;
            return items[declared].lang;
        }
        items[function].lang
    }

    /// The user's impls of the traits for the type's outermost constructor. Any of them may be behind a `dyn`.
    fn custom_impls(&self, ty: &Ty, traits: &[LangTrait]) -> Vec<ImplId> {
        let items = self.items;
        let mut found = Vec::new();
        for lang in traits {
            for &block in &items[items.lang_trait(*lang)].impls {
                if !items.in_library(items[block].module)
                    && let Some(header) = items.impl_header(block)
                    && (header[0].head() == ty.head() || matches!(ty.head(), Head::Dyn(..)))
                {
                    found.push(block);
                }
            }
        }
        found
    }

    /// The type, its arguments and the fields of the user's types, all the way down.
    pub(super) fn parts_of(&mut self, ty: &Ty, span: Span) -> Vec<Ty> {
        let items = self.items;
        let (mut seen, mut parts, mut waiting) =
            (FxHashSet::default(), Vec::new(), vec![ty.clone()]);
        while let Some(part) = waiting.pop()
            && items.errors.borrow().is_empty()
        {
            if !seen.insert(part.clone()) {
                continue;
            }
            waiting.extend_from_slice(part.arguments());
            if let Some(data) = items.declaration(&part)
                && !items.is_library_type(&part)
            {
                for variant in 0..data.variants.len() {
                    waiting.extend(self.field_types(&part, variant, span));
                }
            }
            parts.push(part);
        }
        parts
    }

    /// Whether it may take no room, though it is an enum or holds one.
    pub(crate) fn is_empty_enum(&mut self, ty: &Ty, span: Span) -> bool {
        let items = self.items;
        let is_enum = |part: &Ty| items.declaration(part).is_some_and(|it| it.is_enum);
        // A function holds none of the enums in its signature.
        !matches!(ty.head(), Head::Function(..))
            && self.least_size(ty, span) == 0
            && self.parts_of(ty, span).iter().any(is_enum)
    }

    /// Whether it may take no room, though it holds an array of an open length.
    pub(crate) fn is_empty_at_some_length(&mut self, ty: &Ty, span: Span) -> bool {
        self.items.needs.has_open_lengths
            && self.least_size(ty, span) == 0
            && self
                .parts_of(ty, span)
                .iter()
                .any(|part| part.as_open_length().is_some())
    }

    /// No layout of the type takes fewer bytes.
    pub(super) fn least_size(&mut self, ty: &Ty, span: Span) -> u64 {
        let items = self.items;
        match (ty.head(), items.lang_of(ty)) {
            (Head::Bool, _) => 1,
            (Head::Char, _) => 4,
            (Head::Float(float), _) => u64::from(float.bits() / 8),
            (Head::Int(int), _) => u64::from(int.bits / 8),
            (Head::Ref(_), _) | (_, Some(LangType::Box | LangType::Rc | LangType::Weak)) => 8,
            (_, Some(LangType::Vec | LangType::String)) => 24,
            (_, Some(LangType::Cell | LangType::RefCell)) => self.least_size(ty.inner(), span),
            (Head::Array, _) => {
                let length = ty.array_length().unwrap_or(0) as u64;
                self.least_size(ty.inner(), span).saturating_mul(length)
            }
            (Head::Tuple | Head::Data(..), _) if !self.holds_itself(ty, span) => {
                let count = items.declaration(ty).map_or(1, |data| data.variants.len());
                let (mut largest, mut inhabited) = (0, 0);
                for variant in 0..count {
                    let (mut size, fields) = (0u64, self.field_types(ty, variant, span));
                    for field in &fields {
                        size = size.saturating_add(self.least_size(field, span));
                    }
                    largest = largest.max(size);
                    // A variant that has no value needs no tag.
                    if !fields
                        .iter()
                        .any(|field| self.may_be_uninhabited(field, span))
                    {
                        inhabited += 1;
                    }
                }
                largest.max(u64::from(inhabited > 1))
            }
            _ => 0,
        }
    }

    fn may_be_uninhabited(&mut self, ty: &Ty, span: Span) -> bool {
        let parts = self.parts_of(ty, span);
        let is_empty = |part: &Ty| {
            part.is_never()
                || self
                    .items
                    .declaration(part)
                    .is_some_and(|it| it.variants.is_empty())
        };
        parts.iter().any(is_empty)
    }

    /// Sends a library function's calls on the user's iterators through `library/iter/custom.rs`.
    pub(super) fn guard_iterators(&self, function: FunctionId, body: &mut Body) {
        let is_guard = matches!(
            self.items[function].lang,
            Some(LangFunction::HintedNext | LangFunction::HintedLen | LangFunction::Len)
        );
        if !is_guard && self.has_custom_iterators() {
            self.guard_calls(&mut body.value);
        }
    }

    /// Whether the call must stay in the library, where `guard_iterators` sees it.
    pub(super) fn involves_custom_iterator(&self, instance: &Instance) -> bool {
        let mut waiting: Vec<&Ty> = instance.arguments.iter().collect();
        while let Some(ty) = waiting.pop() {
            if self.overrides_provided(ty) || self.has_own_size_hint(ty) {
                return true;
            }
            waiting.extend(ty.arguments());
        }
        false
    }

    fn has_custom_iterators(&self) -> bool {
        let items = self.items;
        let impls = &items[items.lang_trait(LangTrait::Iterator)].impls;
        impls
            .iter()
            .any(|block| !items.in_library(items[*block].module))
    }

    fn guard_calls(&self, expr: &mut Expr) {
        expr.children_mut(|child| self.guard_calls(child));
        let items = self.items;
        let ExprKind::Call(callee, _) = &mut expr.kind else {
            return;
        };
        let function = &items[callee.function];
        let Some(Owner::Trait(id)) = function.parent else {
            return;
        };
        let is_iteration = ITERATOR_TRAITS
            .iter()
            .any(|lang| items[id].lang == Some(*lang));
        let subject = &callee.arguments[0];
        if !is_iteration || !function.syntax.has_self || !self.is_custom_iterator(subject) {
            return;
        }
        if self.overrides_provided(subject) {
            let warning = self.lang_call(
                LangFunction::Overridden,
                Vec::new(),
                Vec::new(),
                Ty::unit(),
                expr.span,
            );
            *expr = Expr::sequence(vec![warning], expr.take());
        } else if function.lang == Some(LangFunction::Len) {
            callee.function = items.lang_function(LangFunction::HintedLen);
        } else if function.lang == Some(LangFunction::Next) && self.has_own_size_hint(subject) {
            callee.function = items.lang_function(LangFunction::HintedNext);
        }
    }

    /// A `dyn` iterator is guarded where its method is dispatched.
    fn is_custom_iterator(&self, ty: &Ty) -> bool {
        matches!(ty.head(), Head::Data(..)) && !self.items.is_library_type(ty)
    }

    fn overrides_provided(&self, ty: &Ty) -> bool {
        if !self.is_custom_iterator(ty) {
            return false;
        }
        let impls = self.custom_impls(ty, &ITERATOR_TRAITS);
        let mut functions = impls.iter().flat_map(|block| &self.items[*block].functions);
        functions.any(|function| {
            let method = self.declared_as(*function);
            !method.is_some_and(|method| EXPECTED_OF_ITERATORS.contains(&method))
        })
    }

    /// One that only asks an iterator of std's does not count.
    fn has_own_size_hint(&self, ty: &Ty) -> bool {
        let asks_std = |value: &Expr| match &value.kind {
            ExprKind::Call(callee, arguments) => {
                let is_field = !arguments.iter().any(|argument| {
                    argument.any(&mut |part| {
                        matches!(part.kind, ExprKind::Call(..) | ExprKind::Index(..))
                    })
                });
                self.items[callee.function].lang == Some(LangFunction::SizeHint)
                    && self.items.is_library_type(&callee.arguments[0])
                    && is_field
            }
            _ => false,
        };
        self.is_custom_iterator(ty)
            && self
                .custom_impls(ty, &[LangTrait::Iterator])
                .iter()
                .any(|block| {
                    self.method_of(*block, LangFunction::SizeHint).is_some()
                        && !self.body_is(*block, LangFunction::SizeHint, asks_std)
                })
    }
}

const ITERATOR_TRAITS: [LangTrait; 3] = [
    LangTrait::Iterator,
    LangTrait::DoubleEndedIterator,
    LangTrait::ExactSizeIterator,
];
