//! Operators, casts and assignments. On other types than scalars an operator stays as it is written,
//! with its trait as an obligation, and elaboration makes it a call.

use syntax::ast::{self, ExprKind as A, PatternKind as P};

use super::Checker;
use crate::Span;
use crate::lang::Operator;
use crate::tree::{BinaryOp, Expr, ExprKind, UnaryOp};
use crate::ty::{Head, IntTy, Predicate, Ty};

impl Checker<'_> {
    /// The scalar that an operand is, or that it refers to.
    fn scalar_operand(&mut self, ty: &Ty) -> Option<Ty> {
        let ty = self.known(ty);
        let ty = if *ty.head() == Head::Ref(false) {
            self.known(ty.inner())
        } else {
            ty
        };
        (ty.is_scalar() || self.solver.is_number(&ty)).then_some(ty)
    }

    fn read_scalar(&mut self, operand: &mut Expr, scalar: &Ty) {
        if matches!(self.known(&operand.ty).head(), Head::Ref(_)) {
            *operand = operand.take().deref(scalar.clone());
        }
    }

    /// Requires an operator's trait, and gives its `Output`.
    fn overloaded(&mut self, operator: Operator, types: Vec<Ty>, span: Span) -> Ty {
        let id = self.items.trait_of(operator.method());
        self.solver
            .require(&Predicate::Implements(id, types.clone()), span);
        if self.items[id].syntax.types.is_empty() {
            return Head::Bool.into();
        }
        self.normalize(&Ty::new(Head::Projection(id, "Output".into()), types), span)
    }

    pub(super) fn unary(&mut self, op: UnaryOp, operand: &ast::Expr, span: Span) -> Expr {
        let mut value = self.expr(operand, None);
        if let (UnaryOp::Neg, ExprKind::Int(literal), A::Literal(ast::Literal::Int(..))) =
            (op, &value.kind, &operand.kind)
        {
            return Expr::new(ExprKind::Int(-literal), value.ty, span);
        }
        if let (UnaryOp::Neg, ExprKind::Float(literal)) = (op, &value.kind) {
            return Expr::new(ExprKind::Float(literal.negated()), value.ty, span);
        }
        let scalar = self.scalar_operand(&value.ty);
        let ty = match scalar.filter(|ty| match op {
            UnaryOp::Neg => self.solver.is_number(ty),
            UnaryOp::Not => self.solver.is_integer(ty) || *ty.head() == Head::Bool,
        }) {
            Some(scalar) => {
                self.read_scalar(&mut value, &scalar);
                scalar
            }
            None if self.known(&value.ty).is_never() => return value,
            None => self.overloaded(Operator::Unary(op), vec![value.ty.clone()], span),
        };
        value.wrap(ty, |value| ExprKind::Unary(op, value))
    }

    pub(super) fn binary(
        &mut self,
        op: BinaryOp,
        left: &ast::Expr,
        right: &ast::Expr,
        span: Span,
    ) -> Expr {
        if op.is_lazy() {
            let boolean = Head::Bool.into();
            let (left, diverges) = (self.coerced(left, &boolean), self.diverges);
            let right = self.coerced(right, &boolean);
            self.diverges = diverges;
            return Expr::new(
                ExprKind::Binary(op, Box::new(left), Box::new(right)),
                boolean,
                span,
            );
        }
        let mut left = self.expr(left, None);
        let (right, ty) = self.operate(op, Operator::Binary(op), &mut left, right, span);
        Expr::new(
            ExprKind::Binary(op, Box::new(left), Box::new(right)),
            ty,
            span,
        )
    }

    /// Checks the right operand, and gives the type of the result.
    fn operate(
        &mut self,
        op: BinaryOp,
        operator: Operator,
        left: &mut Expr,
        right: &ast::Expr,
        span: Span,
    ) -> (Expr, Ty) {
        let Some(a) = self.scalar_operand(&left.ty) else {
            let (own, other) = (self.inhabited(&left.ty), self.variable());
            let result = self.overloaded(operator, vec![own, other.clone()], span);
            return (self.coerced(right, &other), result);
        };
        let mut right = self.expr(right, None);
        let b = if self.known(&right.ty).is_never() {
            Some(a.clone())
        } else {
            self.scalar_operand(&right.ty)
        };
        let [left_refers, right_refers] =
            [&left.ty, &right.ty].map(|ty| matches!(self.known(ty).head(), Head::Ref(_)));
        let is_built_in = |b: &Ty| {
            if op.is_comparison() {
                left_refers == right_refers
            } else if left_refers && operator == Operator::Assign(op) {
                false
            } else if op.is_bitwise() && *a.head() == Head::Bool {
                true
            } else if self.solver.is_integer(&a) {
                self.solver.is_integer(b)
            } else {
                let are_floats = self.solver.is_number(&a)
                    && self.solver.is_number(b)
                    && !self.solver.is_integer(b);
                are_floats && !op.is_bitwise() && !op.is_shift()
            }
        };
        let Some(b) = b.filter(is_built_in) else {
            let result = self.overloaded(operator, vec![left.ty.clone(), right.ty.clone()], span);
            return (right, result);
        };
        if !op.is_shift() {
            self.expect(&a, &b, right.span);
        }
        self.read_scalar(left, &a);
        // `x += &y` goes through the trait, which evaluates in another order.
        if operator != Operator::Assign(op) {
            self.read_scalar(&mut right, &b);
        }
        (
            right,
            if op.is_comparison() {
                Head::Bool.into()
            } else {
                a
            },
        )
    }

    pub(super) fn assign_op(
        &mut self,
        op: BinaryOp,
        place: &ast::Expr,
        value: &ast::Expr,
        span: Span,
    ) -> Expr {
        let mut place = self.place(place);
        let (value, _) = self.operate(op, Operator::Assign(op), &mut place, value, span);
        let (place, value) = (Box::new(place), Box::new(value));
        Expr::new(ExprKind::AssignOp(op, place, value), Ty::unit(), span)
    }

    fn place(&mut self, place: &ast::Expr) -> Expr {
        let place = self.expr(place, None);
        if place.is_place() || *place.ty.head() == Head::Error {
            return place;
        }
        self.report(place.span, "E0070", "invalid left-hand side of assignment")
    }

    pub(super) fn assign(&mut self, place: &ast::Expr, value: &ast::Expr, span: Span) -> Expr {
        if matches!(
            place.kind,
            A::Tuple(_) | A::Array(_) | A::Struct(..) | A::Call(..) | A::Ignore
        ) {
            let mut statements = Vec::new();
            let pattern = assignee_pattern(place, &mut statements);
            let binding = ast::Let {
                pattern,
                ty: None,
                value: Some(value.clone()),
                otherwise: None,
                span,
            };
            statements.insert(0, ast::Statement::Let(Box::new(binding)));
            return self.block(
                &ast::Block {
                    statements,
                    ..ast::Block::default()
                },
                None,
                span,
            );
        }
        let place = self.place(place);
        let value = self.coerced(value, &place.ty);
        Expr::new(
            ExprKind::Assign(Box::new(place), Box::new(value)),
            Ty::unit(),
            span,
        )
    }

    pub(super) fn cast(&mut self, operand: &ast::Expr, ty: &ast::Type) -> Expr {
        let ty = self.written_type(ty);
        let ty = self.known(&ty);
        if self.raw_pointer(&ty).is_some() {
            return self.cast_to_raw(operand, &ty).wrap(ty, ExprKind::Cast);
        }
        if !ty.is_scalar() && !self.solver.is_number(&ty) && !matches!(ty.head(), Head::Variable(_))
        {
            return self.coerced(operand, &ty).wrap(ty, ExprKind::Cast);
        }
        let value = self.expr(operand, None);
        // A literal takes the type that it is cast to: `!0 as u64` has 64 ones.
        let mut inner = &value;
        while let ExprKind::Unary(_, next) | ExprKind::Block(_, next) = &inner.kind {
            inner = next;
        }
        if matches!(inner.kind, ExprKind::Float(_)) && ty.as_float().is_some() {
            self.solver.table.unify(&inner.ty, &ty);
        } else if matches!(inner.kind, ExprKind::Int(_))
            && self.solver.table.is_integer_variable(&inner.ty)
        {
            self.solver.table.unify(
                &inner.ty,
                &if *ty.head() == Head::Char {
                    Ty::int(IntTy::U8)
                } else {
                    ty.clone()
                },
            );
        }
        value.wrap(ty, ExprKind::Cast)
    }
}

/// `(a, b) = value` binds the parts of the value first, and then assigns them in order.
fn assignee_pattern(place: &ast::Expr, assignments: &mut Vec<ast::Statement>) -> ast::Pattern {
    let span = place.span;
    let mut all = |parts: &[ast::Expr]| {
        parts
            .iter()
            .map(|part| assignee_pattern(part, assignments))
            .collect()
    };
    let kind = match &place.kind {
        A::Ignore => P::Any,
        A::Range {
            start: None,
            end: None,
            ..
        } => P::Rest,
        A::Tuple(parts) => P::Tuple(all(parts)),
        A::Array(parts) => P::Slice(all(parts)),
        A::Call(callee, parts) if let A::Path(path) = &callee.kind => {
            P::TupleStruct(path.clone(), all(parts))
        }
        A::Struct(path, fields, None) => {
            let fields = fields
                .iter()
                .map(|(name, part)| (name.clone(), assignee_pattern(part, assignments)));
            P::Struct {
                path: path.clone(),
                fields: fields.collect(),
                has_rest: true,
            }
        }
        other => {
            let variable = if let A::Path(path) = other {
                path.as_ident()
            } else {
                None
            };
            let name = format!(
                "{}__new#{}",
                variable.map_or("part", |ident| &ident.name),
                assignments.len()
            );
            let part = ast::Expr {
                kind: A::Path(ast::Path::new(&[&name], span)),
                span,
            };
            let kind = match other {
                A::Call(..) | A::Struct(..) => A::Ignore,
                _ => A::Assign(Box::new(place.clone()), Box::new(part)),
            };
            assignments.push(ast::Statement::Expr {
                expr: ast::Expr { kind, span },
                has_semicolon: true,
            });
            P::Name {
                ident: ast::Ident {
                    name: name.into(),
                    span,
                },
                by_ref: false,
                mutable: false,
                inner: None,
            }
        }
    };
    ast::Pattern { kind, span }
}
