//! Answers what the library asks about a type, now that the type is known.

use syntax::ast::FunctionKind;

use super::Instantiator;
use crate::intrinsic::{Intrinsic, Query};
use crate::lang::{LangFunction, LangTrait, LangType};
use crate::tree::{Expr, ExprKind, Instance};
use crate::ty::{Head, Predicate, Ty};
use crate::{Diagnostic, Needs, Span, Tracking};

const FORMAT_TRAITS: [LangTrait; 8] = [
    LangTrait::Display,
    LangTrait::Debug,
    LangTrait::Binary,
    LangTrait::Octal,
    LangTrait::LowerHex,
    LangTrait::UpperHex,
    LangTrait::LowerExp,
    LangTrait::UpperExp,
];

impl Instantiator<'_> {
    /// A call of a function that the library declares without a body.
    pub(super) fn intrinsic(
        &mut self,
        instance: &Instance,
        mut arguments: Vec<Expr>,
        span: Span,
    ) -> Option<ExprKind> {
        let (name, types) = (
            &self.items[instance.function].syntax.name,
            &instance.arguments,
        );
        if let Some(intrinsic) = Intrinsic::named(name) {
            return Some(ExprKind::Intrinsic(intrinsic, types.clone(), arguments));
        }
        let query = Query::named(name).expect("an intrinsic is one or the other");
        let subject = &types.first().cloned().unwrap_or_else(Ty::unit);
        let needs = self.items.needs;
        let is_enum = self.items.declaration(subject).is_some_and(|it| it.is_enum);
        let mut has_custom = |traits| ExprKind::Bool(self.has_custom(subject, traits, span));
        Some(match query {
            Query::MinValue => ExprKind::Int(subject.as_int()?.min()),
            Query::MaxValue => ExprKind::Int(subject.as_int()?.max()),
            Query::Bits => ExprKind::Int(subject.as_int()?.bits.into()),
            Query::EmptySum if subject.as_float().is_some() => ExprKind::Float((-0.0).into()),
            Query::EmptySum => ExprKind::Int(0.into()),
            Query::IsSigned => ExprKind::Bool(subject.as_int()?.signed),
            Query::IsScalar => ExprKind::Bool(subject.is_scalar()),
            Query::SizeOf => ExprKind::Int(self.layout(subject, span)?.size.into()),
            Query::PromisedSize => ExprKind::Int(self.item_layout(subject, span)?.size.into()),
            Query::PromisedAlign => ExprKind::Int(self.item_layout(subject, span)?.align.into()),
            Query::ItemCount => self.item_count(arguments.remove(0)),
            Query::CheckSameSize => {
                self.check_same_size(subject, &types[1], span)?;
                ExprKind::Tuple(Vec::new())
            }
            Query::AllVariants => self.all_variants(subject, span)?,
            // rustc gives 0 for what is no enum, as a sample is not, though the type that it stands for may be.
            Query::Discriminant if !is_enum => {
                self.inspects_types = true;
                ExprKind::Int(0.into())
            }
            Query::Discriminant => {
                ExprKind::Cast(Box::new(arguments.remove(0).deref(subject.clone())))
            }
            Query::MaxItems => {
                let most = (u64::MAX / 2).checked_div(self.least_size(subject, span));
                ExprKind::Int(most.unwrap_or(u64::MAX).into())
            }
            Query::MayBeZeroSized => ExprKind::Bool(self.least_size(subject, span) == 0),
            Query::IsLibrary => {
                let is_named = matches!(subject.head(), Head::Data(..) | Head::Dyn(..));
                ExprKind::Bool(!is_named || self.items.is_library_type(subject))
            }
            Query::HasCustomEq => has_custom(&[LangTrait::PartialEq]),
            Query::HasCustomOrder => ExprKind::Bool(self.has_custom_order(subject, span)),
            Query::HasCustomHash => has_custom(&[LangTrait::Hash, LangTrait::PartialEq]),
            Query::HasCustomBorrow => has_custom(&[LangTrait::Borrow]),
            Query::HasCustomClone => has_custom(&[LangTrait::Clone]),
            Query::HasCustomFused => has_custom(&[LangTrait::FusedIterator]),
            Query::HasCustomCloneFrom => ExprKind::Bool(self.has_custom_clone_from(subject, span)),
            Query::IsTransparent => ExprKind::Bool(self.is_transparent(subject, span)),
            Query::IsPlainData => ExprKind::Bool(self.is_plain_data(subject, span)),
            Query::IsPlainKey => ExprKind::Bool(self.is_plain_key(subject, &types[1], span)),
            Query::HasOneOrder => ExprKind::Bool(self.has_one_order(subject, span)),
            Query::RunDisplay => self.run_format(
                LangTrait::Display,
                LangFunction::DisplayText,
                arguments.remove(0),
            ),
            Query::RunDebug => self.run_format(
                LangTrait::Debug,
                LangFunction::DebugText,
                arguments.remove(0),
            ),
            Query::RunPointerFormat => ExprKind::Tuple(Vec::new()),
            Query::HasCustomDisplay => {
                ExprKind::Bool(self.has_custom_format(subject, &[LangTrait::Display], span))
            }
            Query::HasCustomDebug => {
                ExprKind::Bool(self.has_custom_format(subject, &[LangTrait::Debug], span))
            }
            Query::HasCustomFormat => {
                ExprKind::Bool(self.has_custom_format(subject, &FORMAT_TRAITS, span))
            }
            Query::HasStyledText => {
                let id = self.items.lang_trait(LangTrait::StdDisplay);
                let bound = Predicate::Implements(id, vec![subject.clone()]);
                ExprKind::Bool(self.solver.may_hold(&[bound]))
            }
            Query::StyledText => {
                let declared = Instance {
                    function: self.items.lang_function(LangFunction::StyledText),
                    arguments: types.clone(),
                };
                ExprKind::Call(self.resolve(&declared, span)?, arguments)
            }
            Query::HasFlags => ExprKind::Bool(needs.has_format_flags),
            Query::TakesPointers => ExprKind::Bool(self.takes_pointers),
            Query::InspectSample => {
                self.inspects_types = true;
                ExprKind::Tuple(Vec::new())
            }
            Query::UseFlags => self.ask(|it| it.has_format_flags = true),
            Query::Unspecified => unspecified(arguments, span),
            Query::Unsupported => {
                arguments[0].any(&mut |part| {
                    if let ExprKind::Str(what) = &part.kind {
                        self.items.error(Diagnostic::unsupported(span, what));
                    }
                    false
                });
                return None;
            }
            Query::NeedsDrop => ExprKind::Bool(self.needs_drop(subject, span)),
            Query::DropsVisibly => ExprKind::Bool(self.drops_visibly(subject, span)),
            Query::Read => self.target(arguments.remove(0))?.kind,
            Query::Write => {
                let value = Box::new(arguments.remove(1));
                ExprKind::Assign(Box::new(self.target(arguments.remove(0))?), value)
            }
            Query::Leak => Expr::sequence(arguments, Expr::unit(span)).kind,
            Query::ArrayItems => {
                let slice = Ty::reference(false, Ty::slice(subject.clone()));
                let array = arguments.remove(0).borrow(false);
                ExprKind::Deref(Box::new(array.wrap(slice, ExprKind::Unsize)))
            }
            Query::Unsize => {
                let whole = self.items.lang_type(LangType::Box, vec![types[1].clone()]);
                let mut coerced = arguments.remove(0).wrap(whole, ExprKind::Unsize);
                self.simplify(&mut coerced)?;
                coerced.kind
            }
            Query::NumbersCells => ExprKind::Bool(needs.numbers_cells),
            Query::TracksIdentity => ExprKind::Bool(needs.tracking >= Tracking::Identity),
            Query::TracksCounts => ExprKind::Bool(needs.tracking == Tracking::Counts),
            Query::IsAllocated => ExprKind::Bool(self.is_allocated(subject)),
            Query::IsCell => ExprKind::Bool(self.is_cell(subject)),
            Query::IsSizedEq => ExprKind::Bool(self.is_sized_eq(subject)),
            Query::NumberCells => self.ask(|it| it.numbers_cells = true),
            Query::TrackIdentity => self.ask(|it| it.tracking = Tracking::Identity),
            Query::TrackAddresses => self.ask(|it| it.tracking = Tracking::Addresses),
            Query::TrackCounts => self.ask(|it| it.tracking = Tracking::Counts),
        })
    }

    /// The branch that the library's question about types picks, or else the expression itself.
    pub(super) fn settled<'e>(&mut self, mut expr: &'e Expr, types: &[Ty]) -> &'e Expr {
        while let ExprKind::If(condition, then, otherwise) = &bare(expr).kind
            && let Some(holds) = self.answer(condition, types)
        {
            expr = if holds { then } else { otherwise };
        }
        expr
    }

    /// The value of a condition that is one question about types.
    fn answer(&mut self, condition: &Expr, types: &[Ty]) -> Option<bool> {
        let ExprKind::Call(instance, arguments) = &bare(condition).kind else {
            return None;
        };
        let (syntax, span) = (&self.items[instance.function].syntax, condition.span);
        if syntax.kind != FunctionKind::Intrinsic || !arguments.is_empty() {
            return None;
        }
        let mut instance = instance.clone();
        if !types.is_empty() {
            for ty in &mut instance.arguments {
                *ty = self.concrete(&ty.substitute(types), span);
            }
        }
        match self.intrinsic(&instance, Vec::new(), span)? {
            ExprKind::Bool(holds) => Some(holds),
            _ => None,
        }
    }

    fn target(&mut self, pointer: Expr) -> Option<Expr> {
        let ty = pointer.ty.inner().clone();
        let mut place = pointer.deref(ty);
        self.simplify(&mut place)?;
        Some(place)
    }

    fn ask(&self, change: fn(&mut Needs)) -> ExprKind {
        self.want(change);
        ExprKind::Tuple(Vec::new())
    }

    fn is_sized_eq(&mut self, ty: &Ty) -> bool {
        let is_unsized = matches!(ty.head(), Head::Slice | Head::Dyn(..));
        let eq = self.items.lang_trait(LangTrait::Eq);
        let bound = Predicate::Implements(eq, vec![ty.clone()]);
        !is_unsized && self.solver.may_hold(&[bound])
    }

    /// Formats the value that a variable points to and drops the text, unless std alone would write it.
    fn run_format(&mut self, of_trait: LangTrait, text: LangFunction, value: Expr) -> ExprKind {
        let (ty, span) = (value.ty.inner().clone(), value.span);
        if !self.has_custom_format(&ty, &[of_trait], span) {
            return ExprKind::Tuple(Vec::new());
        }
        let string = self.items.lang_type(LangType::String, Vec::new());
        let call = self.lang_call(text, vec![ty], vec![value], string, span);
        Expr::sequence(vec![call], Expr::unit(span)).kind
    }
}

/// One answer to an open choice is undefined behaviour, on which the checker builds no verdict.
fn unspecified(what: Vec<Expr>, span: Span) -> ExprKind {
    let call = |intrinsic, ty: Head| {
        let kind = ExprKind::Intrinsic(intrinsic, Vec::new(), what.clone());
        Box::new(Expr::new(kind, ty.into(), span))
    };
    ExprKind::If(
        call(Intrinsic::OpenChoice, Head::Bool),
        call(Intrinsic::Undefined, Head::Never),
        Box::new(Expr::unit(span)),
    )
}

/// Without the scopes and the braces that are only around it.
pub(super) fn bare(mut expr: &Expr) -> &Expr {
    loop {
        match &expr.kind {
            ExprKind::Scope(_, inner) | ExprKind::Held(_, inner) => expr = inner,
            ExprKind::Block(statements, tail) if statements.is_empty() => expr = tail,
            _ => return expr,
        }
    }
}
