//! Words the bounds that do not hold.

use super::Checker;
use crate::lang::{LangTrait, Operator};
use crate::resolve::TraitId;
use crate::resolve::std_impls::Gap;
use crate::solve::{Obligation, Solver};
use crate::ty::{HAS_PARAMETER, HAS_VARIABLE, Head, Predicate, Ty};
use crate::{CallKind, Diagnostic, Span};

impl Checker<'_> {
    pub(super) fn unsatisfied(&mut self, obligation: &Obligation) {
        if let Some(refusal) = self.lacking_impl(&obligation.predicate, obligation.span) {
            self.refuse(refusal);
            return;
        }
        // An impl for any integer may have been chosen before the trait's argument was known.
        if let Some(root @ Predicate::Implements(id, arguments)) = &obligation.root
            && self.solver.gap(*id, arguments).is_some()
            && let Some(refusal) = self.lacking_impl(root, obligation.span)
        {
            self.refuse(refusal);
            return;
        }
        let root = obligation.root.as_ref().unwrap_or(&obligation.predicate);
        let mismatch = |code, wanted: String| {
            Diagnostic::new(
                obligation.span,
                format!("mismatched types: expected {wanted}"),
            )
            .code(code)
        };
        let error = match (
            &root.map(|ty| self.solver.table.resolve(ty)),
            &obligation.predicate,
        ) {
            (_, Predicate::Equals(projection, ty))
                if !self.solver.table.is_unknown(ty) && self.is_implemented(projection) =>
            {
                mismatch(
                    "E0271",
                    format!("{} to be {}", self.describe(projection), self.describe(ty)),
                )
            }
            (Predicate::Implements(id, arguments), _) => self.lacks(*id, arguments, obligation),
            (Predicate::Equals(projection, _), _) => {
                let Head::Projection(id, _) = projection.head() else {
                    return;
                };
                self.lacks(*id, projection.arguments(), obligation)
            }
            (Predicate::Callable(ty, wanted), _) => mismatch(
                "E0631",
                format!(
                    "a `{}`, found `{ty}`",
                    wanted.to_string().trim_start_matches("dyn ")
                ),
            ),
        };
        self.refuse(error);
    }

    /// Refuses a bound that still waits for an impl that the library lacks. rustc may know more of that impl.
    pub(super) fn refuse_rivalled(&mut self) -> bool {
        for obligation in self.solver.pending().to_vec() {
            if let Predicate::Implements(id, arguments) = &obligation.predicate
                && !self.solver.table.is_unknown(&arguments[0])
                && !self
                    .solver
                    .table
                    .is_unknown(&arguments[arguments.len() - 1])
                && self.solver.gap(*id, arguments) == Some(Gap::Rival)
                && let Some(refusal) = self.lacking_impl(&obligation.predicate, obligation.span)
            {
                self.refuse(refusal);
                return true;
            }
        }
        false
    }

    fn lacking_impl(&mut self, predicate: &Predicate, span: Span) -> Option<Diagnostic> {
        let (id, arguments) = match predicate {
            Predicate::Implements(id, arguments) => (*id, &arguments[..]),
            Predicate::Equals(projection, _) if let Head::Projection(id, _) = projection.head() => {
                (*id, projection.arguments())
            }
            _ => return None,
        };
        let mut name = self.items[id].syntax.ident.name.to_string();
        if !self.solver.is_lacking(id, &arguments[0]) {
            self.solver.gap(id, arguments)?;
            name += &format!("<{}>", self.solver.table.resolve(&arguments[1]));
        }
        let what = format!(
            "`{name}` for {}, which is part of std",
            self.describe(&arguments[0])
        );
        Some(Diagnostic::unsupported(span, what))
    }

    /// Whether a projection that failed has its trait implemented, so that only the type is wrong.
    fn is_implemented(&self, projection: &Ty) -> bool {
        let projection = self.solver.table.resolve(projection);
        let Head::Projection(id, _) = projection.head() else {
            return false;
        };
        projection.has(HAS_PARAMETER | HAS_VARIABLE)
            || Solver::new(self.items, Vec::new())
                .implementation(*id, projection.arguments())
                .is_some()
    }

    fn lacks(&mut self, id: TraitId, arguments: &[Ty], obligation: &Obligation) -> Diagnostic {
        let items = self.items;
        let (name, own) = (&*items[id].syntax.ident.name, &arguments[0]);
        let lang = items[id].lang;
        if lang == Some(LangTrait::StdDisplay) {
            return Diagnostic::unsupported(obligation.span, format!("`{{:p}}` for `{own}`"));
        }
        if lang == Some(LangTrait::Span)
            && !items.is_library_type(own)
            && matches!(own.head(), Head::Parameter(..) | Head::Data(..))
        {
            return Diagnostic::unsupported(
                obligation.span,
                format!("`{own}` as a range of positions"),
            );
        }
        if lang == Some(LangTrait::Plain) {
            let help =
                "it takes numbers, `bool`, `char`, enums without fields, and arrays of those";
            return Diagnostic::unsupported(obligation.span, format!("`transmute` of `{own}`"))
                .help(help);
        }
        if matches!(lang, Some(LangTrait::PartialEq | LangTrait::PartialOrd))
            && arguments
                .iter()
                .all(|ty| matches!(ty.head(), Head::Function(CallKind::Pointer, None)))
        {
            return Diagnostic::unsupported(
                obligation.span,
                "comparing the addresses of functions",
            );
        }
        let operator = items[id]
            .functions
            .iter()
            .find_map(|method| Operator::of_method(items[*method].lang?));
        let (code, message) = match (operator, &arguments[1..]) {
            (Some(Operator::Binary(op) | Operator::Assign(op)), [other]) => {
                let (sign, assigns) = (op.sign(), operator == Some(Operator::Assign(op)));
                let any = Predicate::Implements(id, vec![own.clone(), self.variable()]);
                let (code, sign) = if assigns {
                    ("E0368", format!("{sign}="))
                } else {
                    ("E0369", sign.to_string())
                };
                let code = if self.solver.may_hold(&[any]) {
                    "E0277"
                } else {
                    code
                };
                (
                    code,
                    format!("cannot apply `{sign}` to `{own}` and `{other}`"),
                )
            }
            (_, [key]) if lang == Some(LangTrait::Index) => {
                ("E0277", format!("`{own}` cannot be indexed by `{key}`"))
            }
            (_, []) => (
                "E0277",
                format!("the trait `{name}` is not implemented for `{own}`"),
            ),
            (_, rest) => {
                let rest = rest
                    .iter()
                    .map(Ty::to_string)
                    .collect::<Vec<_>>()
                    .join(", ");
                (
                    "E0277",
                    format!("the trait `{name}<{rest}>` is not implemented for `{own}`"),
                )
            }
        };
        let is_own_type = items.declaration(own).is_some() && !items.is_library_type(own);
        let help = match lang {
            Some(lang) if lang.is_derivable() && is_own_type => {
                Some(format!("add `#[derive({name})]` to `{}`", own.short_name()))
            }
            _ if operator.is_some()
                && arguments.iter().any(|ty| matches!(ty.head(), Head::Ref(_))) =>
            {
                Some("`*` gives the value behind a reference".into())
            }
            _ => None,
        };
        Diagnostic {
            help,
            ..Diagnostic::new(obligation.span, message).code(code)
        }
    }
}
