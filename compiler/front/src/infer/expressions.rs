//! Infers the type of an expression, and of the forms that build and take apart data.

use syntax::ast::{self, ExprKind as A, Ident, Literal};

use super::coerce::Unfound;
use super::{Checker, failed};
use crate::lang::{LangTrait, LangType};
use crate::resolve::near_name;
use crate::resolve::{Definition, Namespace};
use crate::solve::Kind;
use crate::tree::{Expr, ExprKind, Float};
use crate::ty::{FloatTy, Head, IntTy, Predicate, Ty};
use crate::{Diagnostic, Span};

impl Checker<'_> {
    /// The hint is the type that the context would like. It guides inference and is not enforced.
    pub(super) fn expr(&mut self, expr: &ast::Expr, hint: Option<&Ty>) -> Expr {
        let span = expr.span;
        let value = match &expr.kind {
            A::Literal(literal) => self.literal(literal, span),
            A::Path(path) => self.path_value(path),
            A::Tuple(parts) => self.tuple(parts, hint, span),
            A::Array(elements) => self.array(elements, hint, span),
            A::Repeat(element, length) => self.repeat(element, length, hint, span),
            A::Struct(path, fields, base) => {
                self.structure(path, fields, base.as_deref(), hint, span)
            }
            A::Field(base, name) => self.field(base, name),
            A::Index(base, index) => self.index(base, index, span),
            A::Deref(pointer) => self.dereference(pointer, span),
            A::Borrow(mutable, place) => {
                let hint = hint
                    .map(|hint| self.known(hint))
                    .filter(|hint| matches!(hint.head(), Head::Ref(_)));
                self.expr(place, hint.as_ref().map(Ty::inner))
                    .borrow(*mutable)
            }
            A::RawBorrow(mutable, place) => self.raw_borrow(*mutable, place),
            A::Unary(op, operand) => self.unary(*op, operand, span),
            A::Binary(op, left, right) => self.binary(*op, left, right, span),
            A::Cast(operand, ty) => self.cast(operand, ty),
            A::Assign(place, value) => self.assign(place, value, span),
            A::AssignOp(op, place, value) => self.assign_op(*op, place, value, span),
            A::Call(callee, arguments) => self.call(callee, arguments, hint, span),
            A::Method(segment, arguments) => self.method_call(segment, arguments, hint, span),
            A::Closure(closure) => self.closure(closure, hint, span),
            A::Range {
                start,
                end,
                inclusive,
            } => self.range(start.as_deref(), end.as_deref(), *inclusive, span),
            A::Block(block) => self.block(block, hint, span),
            A::If(condition, then, otherwise) => {
                self.branch(condition, then, otherwise.as_deref(), hint, span)
            }
            A::Let(..) => self.refuse(Diagnostic::new(
                span,
                "expected an expression, found a `let` statement",
            )),
            A::Match(scrutinee, arms) => self.match_arms(scrutinee, arms, hint, span),
            A::Loop(name, body) => self.endless_loop(name, body, hint, span),
            A::While(name, condition, body) => self.while_loop(name, condition, body, span),
            A::For(name, pattern, items, body) => self.for_loop(name, pattern, items, body, span),
            A::Break(name, value) => self.break_out(name, value.as_deref(), span),
            A::Continue(name) => self.continue_loop(name, span),
            A::Return(value) => {
                let result = self.result.clone();
                let value = self.value_or_unit(value.as_deref(), &result, span);
                value.wrap(Head::Never.into(), ExprKind::Return)
            }
            A::Try(value) => self.question_mark(value, span),
            A::Panic(message) => {
                Expr::new(ExprKind::Panic(message.clone()), Head::Never.into(), span)
            }
            A::DebugOnly(assertion) => {
                let diverged = self.diverges;
                let assertion = self.coerced(assertion, &Ty::unit());
                self.diverges = diverged;
                assertion.wrap(Ty::unit(), ExprKind::DebugOnly)
            }
            A::Expansion(path, name, expansion) => {
                match self
                    .items
                    .resolve(self.scope.module, path.idents(), Namespace::Macros)
                {
                    Ok((Definition::Macro(found), _)) if found == *name => {
                        self.expr(expansion, hint)
                    }
                    Err(cause) if cause.code.is_none() => self.refuse(cause),
                    _ => self.refuse(Diagnostic::unsupported(
                        span,
                        format!("the macro `{path}!`"),
                    )),
                }
            }
            A::Ignore => self.refuse(Diagnostic::new(
                span,
                "`_` can only be used on the left of an assignment",
            )),
            A::Refused(refusal) => self.refuse((**refusal).clone()),
        };
        self.diverges |= self.solver.table.shallow(&value.ty).is_never();
        Expr {
            span,
            is_implicit: false,
            ..value
        }
    }

    fn literal(&mut self, literal: &Literal, span: Span) -> Expr {
        let (kind, ty) = match literal {
            Literal::Int(value, suffix) => match IntTy::named(suffix) {
                Some(int) => (ExprKind::Int(value.clone()), Ty::int(int)),
                None if suffix.is_empty() => (
                    ExprKind::Int(value.clone()),
                    self.solver.table.variable_of(Kind::Integer),
                ),
                None => {
                    return self.refuse(Diagnostic::unsupported(
                        span,
                        format!("numbers with the suffix `{suffix}`"),
                    ));
                }
            },
            Literal::Float(digits, suffix) => {
                match (Float::parse(digits), FloatTy::named(suffix)) {
                    (Some(value), Some(float)) => {
                        (ExprKind::Float(value), Head::Float(float).into())
                    }
                    (Some(value), None) if suffix.is_empty() => (
                        ExprKind::Float(value),
                        self.solver.table.variable_of(Kind::Float),
                    ),
                    _ => {
                        return self.refuse(Diagnostic::unsupported(
                            span,
                            format!("numbers with the suffix `{suffix}`"),
                        ));
                    }
                }
            }
            Literal::Bool(value) => (ExprKind::Bool(*value), Head::Bool.into()),
            Literal::Char(value) => (ExprKind::Int(u32::from(*value).into()), Head::Char.into()),
            Literal::Str(text) => (
                ExprKind::Str(text.clone()),
                Ty::reference(false, self.items.lang_type(LangType::Str, Vec::new())),
            ),
            Literal::Bytes(bytes) => {
                let byte =
                    |byte: &u8| Expr::new(ExprKind::Int((*byte).into()), Ty::int(IntTy::U8), span);
                let ty = Ty::array(Ty::int(IntTy::U8), bytes.len());
                return Expr::new(ExprKind::Array(bytes.iter().map(byte).collect()), ty, span)
                    .borrow(false);
            }
        };
        Expr::new(kind, ty, span)
    }

    fn tuple(&mut self, parts: &[ast::Expr], hint: Option<&Ty>, span: Span) -> Expr {
        let hint = hint
            .map(|hint| self.known(hint))
            .filter(|hint| *hint.head() == Head::Tuple);
        let (mut values, mut types) = (Vec::new(), Vec::new());
        for (index, part) in parts.iter().enumerate() {
            let hint = hint.as_ref().and_then(|hint| hint.arguments().get(index));
            let mut value = self.expr(part, hint);
            let ty = self
                .firm(hint)
                .filter(|hint| self.try_coerce(&mut value, hint));
            types.push(ty.unwrap_or_else(|| self.inhabited(&value.ty)));
            values.push(value);
        }
        Expr::new(ExprKind::Tuple(values), Ty::tuple(types), span)
    }

    /// The type, or for `!` any type that the context may want.
    pub(super) fn inhabited(&mut self, ty: &Ty) -> Ty {
        if self.solver.table.shallow(ty).is_never() {
            self.variable()
        } else {
            ty.clone()
        }
    }

    fn element_hint(&mut self, hint: Option<&Ty>) -> Option<Ty> {
        let hint = self.known(hint?);
        matches!(hint.head(), Head::Array | Head::Slice).then(|| hint.inner().clone())
    }

    fn array(&mut self, elements: &[ast::Expr], hint: Option<&Ty>, span: Span) -> Expr {
        let (hint, mut element, mut values) = (self.element_hint(hint), None, Vec::new());
        for value in elements {
            values.push(self.expr(value, element.as_ref().or(hint.as_ref())));
            self.join(&mut element, &mut values, hint.as_ref());
        }
        let ty = Ty::array(element.unwrap_or_else(|| self.variable()), values.len());
        Expr::new(ExprKind::Array(values), ty, span)
    }

    fn repeat(
        &mut self,
        element: &ast::Expr,
        length: &ast::Expr,
        hint: Option<&Ty>,
        span: Span,
    ) -> Expr {
        let hint = self.element_hint(hint);
        let (mut values, mut ty) = ([self.expr(element, hint.as_ref())], None);
        self.join(&mut ty, &mut values, hint.as_ref());
        let ty = Ty::new(
            Head::Array,
            vec![
                ty.unwrap_or_else(|| self.variable()),
                self.lower().length(length),
            ],
        );
        let [element] = values;
        Expr::new(ExprKind::Repeat(Box::new(element)), ty, span)
    }

    fn structure(
        &mut self,
        path: &ast::Path,
        given: &[(Ident, ast::Expr)],
        base: Option<&ast::Expr>,
        hint: Option<&Ty>,
        span: Span,
    ) -> Expr {
        let Some((ty, variant)) = self.variant_path(path) else {
            return failed(span);
        };
        if let Some(hint) = hint
            && !self.is_unsized(hint)
        {
            self.solver.table.unify(&ty, hint);
        }
        let types = self.field_types(&ty, variant, span);
        let mut fields: Vec<(usize, Expr)> = Vec::new();
        for (name, value) in given {
            let Some(index) = self.field_index(&ty, variant, name) else {
                return self.no_field(&ty, variant, name);
            };
            if fields.iter().any(|(earlier, _)| *earlier == index) {
                return self.report(
                    name.span,
                    "E0062",
                    format!("field `{}` specified more than once", name.name),
                );
            }
            fields.push((index, self.coerced(value, &types[index])));
        }
        let base = base.map(|base| Box::new(self.coerced(base, &ty)));
        let missing = (0..types.len())
            .find(|index| base.is_none() && fields.iter().all(|(given, _)| given != index));
        if let (Some(index), Some(data)) = (missing, self.items.declaration(&ty)) {
            let name = &data.variants[variant].fields[index].name;
            return self.report(
                path.span,
                "E0063",
                format!("missing field `{name}` in initializer of `{path}`"),
            );
        }
        Expr::new(
            ExprKind::Construct {
                variant,
                fields,
                base,
            },
            ty,
            span,
        )
    }

    pub(super) fn field_types(&mut self, ty: &Ty, variant: usize, span: Span) -> Vec<Ty> {
        self.items
            .field_types(ty, variant)
            .iter()
            .map(|field| self.normalize(field, span))
            .collect()
    }

    /// The position of a field that is visible from here.
    pub(super) fn field_index(&self, ty: &Ty, variant: usize, name: &Ident) -> Option<usize> {
        match ty.head() {
            Head::Tuple => name
                .name
                .parse()
                .ok()
                .filter(|index| *index < ty.arguments().len()),
            Head::Data(id, _) => {
                let data = &self.items[*id];
                let is_visible = |field: &ast::Field| {
                    data.syntax.is_enum
                        || self
                            .items
                            .is_visible(field.visibility, data.module, self.scope.module)
                };
                data.syntax.variants[variant]
                    .fields
                    .iter()
                    .position(|field| field.name == name.name && is_visible(field))
            }
            _ => None,
        }
    }

    pub(super) fn no_field(&self, ty: &Ty, variant: usize, name: &Ident) -> Expr {
        let variant = self
            .items
            .declaration(ty)
            .and_then(|data| data.variants.get(variant));
        let mut known = variant
            .iter()
            .flat_map(|variant| &variant.fields)
            .map(|field| &field.name);
        if !self.items.is_library_type(ty) && known.clone().any(|known| *known == name.name) {
            return self.report(
                name.span,
                "E0616",
                format!("field `{}` of {} is private", name.name, self.describe(ty)),
            );
        }
        let error = Diagnostic::new(
            name.span,
            format!("no field `{}` on type {}", name.name, self.describe(ty)),
        );
        self.refuse(Diagnostic {
            help: near_name(&name.name, &mut known),
            ..error.code("E0609")
        })
    }

    fn field(&mut self, base: &ast::Expr, name: &Ident) -> Expr {
        let mut base = self.expr(base, None);
        let found = self.autoderef(&mut base, |checker, ty| {
            let is_enum = checker
                .items
                .declaration(ty)
                .is_some_and(|data| data.is_enum);
            let index = if is_enum {
                None
            } else {
                checker.field_index(ty, 0, name)
            }?;
            Some((
                index,
                checker.normalize(&checker.items.field_types(ty, 0)[index], name.span),
            ))
        });
        match found {
            Ok((index, ty)) => base.field(index, ty),
            Err(Unfound::Among(tried)) => {
                let ty = tried
                    .iter()
                    .find(|ty| !self.solver.is_pointer(ty))
                    .unwrap_or(&tried[0]);
                let is_enum = self.items.declaration(ty).is_some_and(|data| data.is_enum);
                self.no_field(ty, if is_enum { usize::MAX } else { 0 }, name)
            }
            Err(Unfound::Reported) => failed(name.span),
        }
    }

    fn index(&mut self, base: &ast::Expr, index: &ast::Expr, span: Span) -> Expr {
        let (mut base, mut index) = (self.expr(base, None), self.expr(index, None));
        let index_trait = self.items.lang_trait(LangTrait::Index);
        let found = self.autoderef(&mut base, |checker, ty| {
            let (is_list, key) = (
                matches!(ty.head(), Head::Array | Head::Slice),
                checker.known(&index.ty),
            );
            if checker.solver.is_integer(&key) || is_list && checker.solver.table.is_unknown(&key) {
                let is_text = matches!(
                    checker.items.lang_of(ty),
                    Some(LangType::Str | LangType::String)
                );
                if is_list && checker.solver.table.unify(&Ty::int(IntTy::USIZE), &key) {
                    return Some(ty.inner().clone());
                } else if is_list || is_text {
                    let message = format!(
                        "{} cannot be indexed by {}",
                        checker.describe(ty),
                        checker.describe(&key)
                    );
                    let help = if is_text {
                        "use `.chars().nth(i)` or `.as_bytes()[i]`"
                    } else {
                        "an index is a `usize`"
                    };
                    return Some(
                        checker
                            .refuse(
                                Diagnostic::new(index.span, message)
                                    .code("E0277")
                                    .help(help),
                            )
                            .ty,
                    );
                }
            }
            // Its slice or its `str` is indexed next, which means the same and reads better than the trait's call.
            let items = checker.items;
            let target = match items.lang_of(ty) {
                Some(LangType::Vec) => Some(Ty::slice(ty.inner().clone())),
                Some(LangType::String) => Some(items.lang_type(LangType::Str, Vec::new())),
                _ => None,
            };
            if let Some(target) = target
                && (checker.solver.is_integer(&key)
                    || checker.solver.may_hold(&[Predicate::Implements(
                        index_trait,
                        vec![target, key.clone()],
                    )]))
            {
                return None;
            }
            let arguments = vec![ty.clone(), checker.variable()];
            let predicate = Predicate::Implements(index_trait, arguments.clone());
            if !checker.solver.may_hold(std::slice::from_ref(&predicate)) {
                return None;
            }
            checker.solver.require(&predicate, span);
            checker.coerce(&mut index, &arguments[1]);
            Some(checker.normalize(
                &Ty::new(Head::Projection(index_trait, "Output".into()), arguments),
                span,
            ))
        });
        match found {
            Ok(ty) => Expr::new(ExprKind::Index(Box::new(base), Box::new(index)), ty, span),
            Err(Unfound::Among(tried)) => self.report(
                span,
                "E0608",
                format!(
                    "cannot index into a value of type {}",
                    self.describe(&tried[0])
                ),
            ),
            Err(Unfound::Reported) => failed(span),
        }
    }

    fn dereference(&mut self, written: &ast::Expr, span: Span) -> Expr {
        let pointer = self.expr(written, None);
        if let Some(place) = self.addressed_static(written, &pointer) {
            return place;
        }
        let ty = self.required(&pointer.ty, pointer.span);
        match self.dereferenced(&ty, span) {
            Some(target) => pointer.deref(target),
            None if *ty.head() == Head::Error => failed(span),
            None if self.raw_pointer(&ty).is_some() => self.raw_place(pointer, ty.inner(), span),
            None => self.report(
                span,
                "E0614",
                format!("type {} cannot be dereferenced", self.describe(&ty)),
            ),
        }
    }

    fn range(
        &mut self,
        start: Option<&ast::Expr>,
        end: Option<&ast::Expr>,
        inclusive: bool,
        span: Span,
    ) -> Expr {
        let ty = self.variable();
        let [start, end] = [start, end].map(|end| end.map(|end| self.coerced(end, &ty)));
        let path = match (&start, &end, inclusive) {
            (Some(_), Some(_), false) => LangType::Range,
            (Some(_), Some(_), true) => LangType::RangeInclusive,
            (Some(_), None, _) => LangType::RangeFrom,
            (None, Some(_), false) => LangType::RangeTo,
            (None, Some(_), true) => LangType::RangeToInclusive,
            (None, None, _) => LangType::RangeFull,
        };
        let mut fields: Vec<Expr> = start.into_iter().chain(end).collect();
        let ty = self.items.lang_type(
            path,
            fields
                .iter()
                .take(1)
                .map(|field| field.ty.clone())
                .collect(),
        );
        if inclusive && fields.len() == 2 {
            fields.push(Expr::new(ExprKind::Bool(false), Head::Bool.into(), span));
        }
        Expr::construct(ty, 0, fields, span)
    }
}
