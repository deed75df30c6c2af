//! Downcasting. A `dyn` type is an enum of the types behind it, so this is a match on one variant.

use super::Instantiator;
use super::derive::{Builder, arm};
use crate::Diagnostic;
use crate::lang::{LangFunction, LangType};
use crate::tree::{BindBy, Body, Expr, ExprKind, Instance, Pattern, PatternKind};
use crate::ty::{Head, Ty};

impl Instantiator<'_> {
    /// How the function borrows the value, if it is a downcast.
    pub(super) fn downcast_binding(&self, instance: &Instance) -> Option<BindBy> {
        match self.items[instance.function].lang? {
            LangFunction::DowncastRef => Some(BindBy::Ref),
            LangFunction::DowncastMut => Some(BindBy::Mut),
            _ => None,
        }
    }

    pub(super) fn downcast_body(&mut self, instance: &Instance) -> Option<Body> {
        let (by, items) = (self.downcast_binding(instance)?, self.items);
        self.inspects_types = true;
        let span = items[instance.function].syntax.ident.span;
        let (object, wanted) = (&instance.arguments[0], &instance.arguments[1]);
        let known = self.implementors.get(object).cloned().unwrap_or_default();
        if known.iter().any(|ty| matches!(ty.head(), Head::Dyn(..))) {
            items.error(Diagnostic::unsupported(span, "a downcast after an upcast"));
        }
        if wanted.any(&mut |part| self.stands_for_several(part)) {
            items.error(Diagnostic::unsupported(
                span,
                format!("a downcast to `{wanted}`"),
            ));
        }
        let (parameters, result) = self.signature(instance, span);
        let mut builder = Builder::new(&parameters, span);
        let option = |name, fields| {
            Expr::construct(
                result.clone(),
                items.library_variant(&result, name),
                fields,
                span,
            )
        };
        let none = option("None", Vec::new());
        let Some(variant) = known.iter().position(|ty| ty == wanted) else {
            return Some(builder.finish(none));
        };
        let (pattern, value) = builder.bind("object", wanted, by);
        let case = |kind| Pattern::new(kind, object.clone(), span);
        let arms = vec![
            arm(
                case(PatternKind::Variant(variant, vec![(0, pattern)])),
                option("Some", vec![value]),
            ),
            arm(case(PatternKind::Any), none),
        ];
        let value = builder.parameter(0).deref(object.clone());
        Some(builder.finish(value.wrap(result.clone(), |value| ExprKind::Match(value, arms))))
    }

    /// Whether types that rustc tells apart may be this one here, as closures and some of std's iterators are.
    fn stands_for_several(&mut self, ty: &Ty) -> bool {
        use LangType as L;
        let items = self.items;
        match ty.head() {
            Head::Function(..) | Head::Dyn(..) => true,
            Head::Data(..) if items.is_library_type(ty) => {
                let error = items.lang_trait(crate::lang::LangTrait::Error);
                let is_plain = matches!(
                    items.lang_of(ty),
                    Some(
                        L::Str | L::String | L::Vec | L::Box | L::Option | L::Result | L::Duration
                    )
                );
                !is_plain
                    && self
                        .solver
                        .implementation(error, std::slice::from_ref(ty))
                        .is_none()
            }
            _ => false,
        }
    }
}
