//! Answers what the library asks about a type, now that the type is known.

use super::Instantiator;
use crate::Span;
use crate::intrinsic::{Intrinsic, Query};
use crate::lang::{LangFunction, LangTrait, LangType};
use crate::tree::{Expr, ExprKind, Instance};
use crate::ty::{Head, Ty};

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
            Query::HasCustomDisplay => has_custom(&[LangTrait::Display]),
            Query::HasCustomDebug => has_custom(&[LangTrait::Debug]),
            Query::HasCustomFused => has_custom(&[LangTrait::FusedIterator]),
            Query::HasCustomCloneFrom => ExprKind::Bool(self.has_custom_clone_from(subject, span)),
            Query::IsTransparent => ExprKind::Bool(self.is_transparent(subject, span)),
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
            Query::RunOtherFormat => ExprKind::Tuple(Vec::new()),
            Query::Unspecified => unspecified(arguments, span),
        })
    }

    /// Formats the value that a variable points to and drops the text, unless std alone would write it.
    fn run_format(&mut self, of_trait: LangTrait, text: LangFunction, value: Expr) -> ExprKind {
        let (ty, span) = (value.ty.inner().clone(), value.span);
        if !self.has_custom(&ty, &[of_trait], span) {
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
