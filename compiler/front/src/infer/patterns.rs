//! Checks patterns, and writes out the dereferences and borrows of the default binding modes.

use syntax::ast::{self, FunctionKind, Ident, Path, PatternKind as A};

use super::Checker;
use super::Variable;
use super::paths::Resolved;
use crate::lang::LangType;
use crate::resolve::Missing;
use crate::resolve::std_index::Kind;
use crate::resolve::{Definition, Namespace};
use crate::tree::{BindBy, Expr, ExprKind, LocalId, Pattern, PatternKind};
use crate::ty::{HAS_ERROR, Head, Ty};
use crate::{Diagnostic, Edition};
use crate::{Form, Name, Span};

/// The variables of one whole pattern.
#[derive(Default)]
struct Bindings {
    /// The cases of an or-pattern share their variables.
    all: Vec<(Name, LocalId)>,
    /// Those bound on the way to the part being checked.
    seen: Vec<LocalId>,
    /// Whether the pattern may fail to match, so that a name in it may be a constant.
    is_refutable: bool,
}

impl Checker<'_> {
    /// Checks a pattern that must match, and brings its variables into scope.
    pub(super) fn declare(&mut self, pattern: &ast::Pattern, ty: &Ty) -> Pattern {
        self.whole_pattern(pattern, ty, Bindings::default())
    }

    /// The same for one that may fail.
    pub(super) fn declare_refutable(&mut self, pattern: &ast::Pattern, ty: &Ty) -> Pattern {
        self.whole_pattern(
            pattern,
            ty,
            Bindings {
                is_refutable: true,
                ..Bindings::default()
            },
        )
    }

    fn whole_pattern(
        &mut self,
        pattern: &ast::Pattern,
        ty: &Ty,
        mut bindings: Bindings,
    ) -> Pattern {
        let ty = self.inhabited(ty);
        let pattern = self.pattern(&mut bindings, pattern, &ty, BindBy::Value);
        let module = self.scope.module;
        self.names.extend(
            bindings
                .all
                .into_iter()
                .map(|(name, id)| Variable { name, id, module }),
        );
        pattern
    }

    fn pattern(
        &mut self,
        bindings: &mut Bindings,
        pattern: &ast::Pattern,
        ty: &Ty,
        mode: BindBy,
    ) -> Pattern {
        let span = pattern.span;
        let is_written = matches!(
            pattern.kind,
            A::Ref(..) | A::Name { by_ref: true, .. } | A::Name { mutable: true, .. }
        );
        if is_written
            && mode != BindBy::Value
            && self.items.edition == Edition::E2024
            && !self.in_library()
        {
            self.items.needs_2021.set(true);
            self.refuse(Diagnostic::new(span, "in edition 2024 `ref`, `mut` and `&` cannot stand in a pattern that borrows implicitly"));
        }
        let kind = match &pattern.kind {
            A::Any => PatternKind::Any,
            A::Name {
                ident,
                by_ref: false,
                mutable: false,
                inner: None,
            } if self.is_constant(ident, bindings.is_refutable) => {
                let path = Path::new(&[&ident.name], span);
                let outer = std::mem::take(&mut self.names);
                let pattern = self.pattern(
                    bindings,
                    &ast::Pattern {
                        kind: A::Path(path),
                        span,
                    },
                    ty,
                    mode,
                );
                self.names = outer;
                return pattern;
            }
            A::Name {
                ident,
                by_ref,
                mutable,
                inner,
            } => {
                let by = match (by_ref, mutable) {
                    (true, true) => BindBy::Mut,
                    (true, false) => BindBy::Ref,
                    (false, true) => BindBy::Value,
                    (false, false) => mode,
                };
                let bound = if by == BindBy::Value {
                    ty.clone()
                } else {
                    Ty::reference(by == BindBy::Mut, ty.clone())
                };
                let id = self.bind(bindings, ident, &bound, *mutable && !by_ref);
                let inner = inner
                    .as_ref()
                    .filter(|inner| !matches!(inner.kind, A::Rest));
                PatternKind::Bind(
                    id,
                    by,
                    inner.map(|inner| Box::new(self.pattern(bindings, inner, ty, mode))),
                )
            }
            A::Or(cases) => self.alternatives(bindings, cases, ty, mode),
            A::Ref(mutable, inner) => {
                let target = self.variable();
                self.expect_or_spoil(ty, &Ty::reference(*mutable, target.clone()), span);
                PatternKind::Deref(Box::new(self.pattern(
                    bindings,
                    inner,
                    &target,
                    BindBy::Value,
                )))
            }
            _ => match &self.known(ty) {
                ty if let Head::Ref(mutable) = ty.head() => {
                    if let A::Literal(value) = &pattern.kind
                        && matches!(value.kind, ast::ExprKind::Literal(ast::Literal::Str(_)))
                    {
                        self.solver
                            .table
                            .unify(ty.inner(), &self.items.lang_type(LangType::Str, Vec::new()));
                    }
                    let mode = if *mutable && mode != BindBy::Ref {
                        BindBy::Mut
                    } else {
                        BindBy::Ref
                    };
                    PatternKind::Deref(Box::new(self.pattern(bindings, pattern, ty.inner(), mode)))
                }
                ty => self.structural(bindings, pattern, ty, mode),
            },
        };
        Pattern {
            is_implicit: !is_written,
            ..Pattern::new(kind, ty.clone(), span)
        }
    }

    /// After a mismatch the parts have the error type, so that nothing more is said of them.
    fn expect_or_spoil(&mut self, ty: &Ty, found: &Ty, span: Span) {
        if !self.solver.table.unify(ty, found) {
            self.expect(ty, found, span);
            self.solver.table.unify(found, &Head::Error.into());
        }
    }

    /// What we cannot see may be a constant, and must not become a variable that matches anything.
    /// Where the pattern cannot fail, rustc would reject a constant.
    fn is_constant(&self, ident: &Ident, is_refutable: bool) -> bool {
        match self
            .items
            .lookup(self.scope.module, &ident.name, Namespace::Values)
        {
            Ok(Definition::Variant(..)) => true,
            Ok(Definition::Function(id)) => self.items[id].syntax.kind == FunctionKind::Const,
            Ok(Definition::Lacking(item)) => is_refutable && item.kind != Kind::Function,
            Ok(Definition::Refused(_)) | Err(Missing::Import(_) | Missing::Unread(_)) => {
                is_refutable
            }
            _ => false,
        }
    }

    fn bind(
        &mut self,
        bindings: &mut Bindings,
        ident: &Ident,
        ty: &Ty,
        assignable: bool,
    ) -> LocalId {
        let id = match bindings.all.iter().find(|(name, _)| *name == ident.name) {
            Some(&(_, id)) if bindings.seen.contains(&id) => {
                self.report(
                    ident.span,
                    "E0416",
                    format!(
                        "`{}` is bound more than once in the same pattern",
                        ident.name
                    ),
                );
                id
            }
            Some(&(_, id)) => {
                self.expect(&self.locals[id.0].ty.clone(), ty, ident.span);
                id
            }
            None => {
                let id = self.new_local(&ident.name, ty, assignable, ident.span);
                bindings.all.push((ident.name.clone(), id));
                id
            }
        };
        bindings.seen.push(id);
        id
    }

    fn alternatives(
        &mut self,
        bindings: &mut Bindings,
        cases: &[ast::Pattern],
        ty: &Ty,
        mode: BindBy,
    ) -> PatternKind {
        let (before, mut first, mut checked) = (bindings.seen.len(), None, Vec::new());
        for case in cases {
            bindings.seen.truncate(before);
            checked.push(self.pattern(bindings, case, ty, mode));
            bindings.seen[before..].sort();
            if *first.get_or_insert_with(|| bindings.seen.clone()) != bindings.seen {
                self.report(
                    case.span,
                    "E0408",
                    "a variable is not bound in all the patterns",
                );
            }
        }
        PatternKind::Or(checked)
    }

    /// A pattern that looks at the value, whose references have been followed.
    fn structural(
        &mut self,
        bindings: &mut Bindings,
        pattern: &ast::Pattern,
        ty: &Ty,
        mode: BindBy,
    ) -> PatternKind {
        let span = pattern.span;
        match &pattern.kind {
            A::Literal(value) => {
                let value = self.expr(value, None);
                self.constant(value, ty)
            }
            A::Range {
                start,
                end,
                inclusive,
            } => {
                let [start, end] =
                    [start, end].map(|end| end.as_ref().map(|end| Box::new(self.coerced(end, ty))));
                PatternKind::Between {
                    start,
                    end,
                    inclusive: *inclusive,
                }
            }
            A::Path(path) => match self.resolve(path) {
                Resolved::Variant(own, variant) if self.form(&own, variant) == Form::Unit => {
                    self.expect(ty, &own, span);
                    PatternKind::Variant(variant, Vec::new())
                }
                Resolved::Value(value) if !value.is_place() => self.constant(value, ty),
                _ => self.wrong(
                    span,
                    "E0532",
                    format!("expected a unit variant or a constant, found `{path}`"),
                ),
            },
            A::Tuple(parts) => {
                let own = match parts.iter().any(|part| matches!(part.kind, A::Rest)) {
                    true => Some(self.required(ty, span)).filter(|ty| *ty.head() == Head::Tuple),
                    false => None,
                };
                let own = own
                    .unwrap_or_else(|| Ty::tuple(parts.iter().map(|_| self.variable()).collect()));
                self.expect_or_spoil(ty, &own, span);
                PatternKind::Variant(
                    0,
                    self.positional(bindings, parts, own.arguments(), mode, span),
                )
            }
            A::TupleStruct(path, parts) => {
                let (variant, types) = match self.resolve(path) {
                    Resolved::Variant(own, variant) if self.form(&own, variant) == Form::Tuple => {
                        self.expect_or_spoil(ty, &own, span);
                        (variant, self.field_types(&own, variant, span))
                    }
                    other => {
                        if !matches!(other, Resolved::Value(value) if value.ty.has(HAS_ERROR)) {
                            self.wrong(
                                span,
                                "E0532",
                                format!(
                                    "expected a tuple struct or a tuple variant, found `{path}`"
                                ),
                            );
                        }
                        (0, vec![Head::Error.into(); parts.len()])
                    }
                };
                PatternKind::Variant(
                    variant,
                    self.positional(bindings, parts, &types, mode, span),
                )
            }
            A::Struct {
                path,
                fields,
                has_rest,
            } => {
                let (own, variant) = self.variant_path(path).unwrap_or((Head::Error.into(), 0));
                self.expect_or_spoil(ty, &own, span);
                let types = self.field_types(&own, variant, span);
                if !has_rest && fields.len() < types.len() {
                    self.wrong(
                        span,
                        "E0027",
                        format!("this pattern does not mention every field of `{path}`"),
                    );
                }
                let fields = fields.iter().map(|(name, field)| {
                    let index = self.field_index(&own, variant, name);
                    if index.is_none() && *own.head() != Head::Error {
                        self.no_field(&own, variant, name);
                    }
                    let ty = index.map_or_else(|| Head::Error.into(), |index| types[index].clone());
                    (index.unwrap_or(0), self.pattern(bindings, field, &ty, mode))
                });
                PatternKind::Variant(variant, fields.collect())
            }
            A::Slice(parts) => self.slice(bindings, parts, ty, mode, span),
            A::Refused(refusal) => {
                PatternKind::Constant(Box::new(self.refuse((**refusal).clone())))
            }
            _ => self.wrong(span, "E0532", "`..` is not allowed here".into()),
        }
    }

    fn wrong(&self, span: Span, code: &'static str, message: String) -> PatternKind {
        self.report(span, code, message);
        PatternKind::Any
    }

    fn constant(&mut self, mut value: Expr, ty: &Ty) -> PatternKind {
        if let Some(known) =
            Some(self.known(&value.ty)).filter(|known| matches!(known.head(), Head::Ref(_)))
        {
            if self.solver.table.is_unknown(ty) {
                self.solver.table.unify(ty, &known);
                return PatternKind::Constant(Box::new(value));
            }
            value = value.deref(known.inner().clone());
            if *value.ty.head() == Head::Array && *ty.head() == Head::Slice {
                value = value
                    .clone()
                    .wrap(Ty::slice(value.ty.inner().clone()), ExprKind::Unsize);
            }
        }
        self.expect(ty, &value.ty, value.span);
        PatternKind::Constant(Box::new(value))
    }

    fn positional(
        &mut self,
        bindings: &mut Bindings,
        parts: &[ast::Pattern],
        types: &[Ty],
        mode: BindBy,
        span: Span,
    ) -> Vec<(usize, Pattern)> {
        let rest = parts.iter().position(|part| matches!(part.kind, A::Rest));
        let (given, wanted) = (parts.len() - usize::from(rest.is_some()), types.len());
        if given > wanted || given < wanted && rest.is_none() {
            self.wrong(
                span,
                "E0023",
                format!("this pattern has {given} field(s), but the value has {wanted}"),
            );
        }
        let error = Head::Error.into();
        let parts = parts
            .iter()
            .enumerate()
            .filter(|(position, _)| Some(*position) != rest)
            .map(|(position, part)| {
                let index = if rest.is_some_and(|rest| position > rest) {
                    (position + wanted).saturating_sub(parts.len())
                } else {
                    position
                };
                (
                    index,
                    self.pattern(bindings, part, types.get(index).unwrap_or(&error), mode),
                )
            });
        parts.collect()
    }

    fn slice(
        &mut self,
        bindings: &mut Bindings,
        parts: &[ast::Pattern],
        ty: &Ty,
        mode: BindBy,
        span: Span,
    ) -> PatternKind {
        let is_rest = |part: &ast::Pattern| match &part.kind {
            A::Name {
                inner: Some(inner), ..
            } => matches!(inner.kind, A::Rest),
            other => matches!(other, A::Rest),
        };
        let rest = parts.iter().position(is_rest);
        let given = parts.len() - usize::from(rest.is_some());
        let element = self.variable();
        let length = self.solver.table.resolve(ty).array_length();
        let rest_type = match (
            ty.head(),
            length.and_then(|length| length.checked_sub(given)),
        ) {
            (Head::Array, Some(left)) if rest.is_some() => {
                self.expect(ty.inner(), &element, span);
                Ty::array(element.clone(), left)
            }
            _ => {
                let own = if *ty.head() == Head::Slice {
                    Ty::slice(element.clone())
                } else {
                    Ty::array(element.clone(), given)
                };
                self.expect_or_spoil(ty, &own, span);
                own
            }
        };
        let mut front: Vec<Pattern> = Vec::new();
        for (position, part) in parts.iter().enumerate() {
            front.push(match (Some(position) == rest, &part.kind) {
                (true, A::Rest) => Pattern::new(PatternKind::Any, rest_type.clone(), part.span),
                (is_rest, _) => self.pattern(
                    bindings,
                    part,
                    if is_rest { &rest_type } else { &element },
                    mode,
                ),
            });
        }
        let back = rest.map_or_else(Vec::new, |rest| front.split_off(rest + 1));
        let rest = rest.and_then(|_| front.pop()).map(Box::new);
        PatternKind::Slice { front, rest, back }
    }
}
