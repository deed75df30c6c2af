//! Reads expressions and statements. Spans are joined from the leaves up, which takes linear time.

use super::{Reader, label_name};
use crate::ast::{
    Arm, BinaryOp, Closure, Expr, ExprKind, Literal, Path, Pattern, Segment, Type, UnaryOp,
};
use crate::{Diagnostic, Int, LIBRARY_ROOT, Name, Span};

impl Reader {
    pub(super) fn expr(&mut self, expr: &syn::Expr) -> Expr {
        use syn::Expr as S;
        let (span, kind) = match expr {
            S::Lit(literal) => return self.literal(&literal.lit),
            S::Range(range) => return self.range(range),
            S::Macro(call) => return self.macro_call(&call.mac),
            S::Block(block) => return self.block(&block.block, label(&block.label)),
            S::Unsafe(block) => return self.block(&block.block, None),
            S::Const(block) => return self.block(&block.block, None),
            S::Closure(closure) => return self.closure(closure),
            S::Paren(inner) => (
                self.span(inner.paren_token.span.join()),
                self.expr(&inner.expr).kind,
            ),
            S::Path(path) => {
                let path = self.path(path.qself.as_ref(), &path.path);
                (path.span, ExprKind::Path(path))
            }
            S::Tuple(tuple) => (
                self.span(tuple.paren_token.span.join()),
                ExprKind::Tuple(self.exprs(&tuple.elems)),
            ),
            S::Array(array) => (
                self.span(array.bracket_token.span.join()),
                ExprKind::Array(self.exprs(&array.elems)),
            ),
            S::Repeat(repeat) => {
                let kind = ExprKind::Repeat(self.boxed(&repeat.expr), self.boxed(&repeat.len));
                (self.span(repeat.bracket_token.span.join()), kind)
            }
            S::Struct(record) => {
                let path = self.path(record.qself.as_ref(), &record.path);
                let fields = record
                    .fields
                    .iter()
                    .map(|field| (self.member(&field.member), self.expr(&field.expr)));
                let fields = fields.collect();
                let base = record.rest.as_ref().map(|base| self.boxed(base));
                (
                    path.span.to(self.span(record.brace_token.span.close())),
                    ExprKind::Struct(path, fields, base),
                )
            }
            S::Field(field) => {
                let (base, member) = (self.boxed(&field.base), self.member(&field.member));
                (base.span.to(member.span), ExprKind::Field(base, member))
            }
            S::Index(index) => {
                let base = self.boxed(&index.expr);
                let span = base.span.to(self.span(index.bracket_token.span.close()));
                (span, ExprKind::Index(base, self.boxed(&index.index)))
            }
            S::Reference(borrow) => {
                let place = self.boxed(&borrow.expr);
                (
                    self.span(borrow.and_token.span).to(place.span),
                    ExprKind::Borrow(borrow.mutability.is_some(), place),
                )
            }
            S::Unary(unary) => {
                let operand = self.boxed(&unary.expr);
                match &unary.op {
                    syn::UnOp::Neg(op) => (
                        self.span(op.span).to(operand.span),
                        ExprKind::Unary(UnaryOp::Neg, operand),
                    ),
                    syn::UnOp::Not(op) => (
                        self.span(op.span).to(operand.span),
                        ExprKind::Unary(UnaryOp::Not, operand),
                    ),
                    syn::UnOp::Deref(op) => (
                        self.span(op.span).to(operand.span),
                        ExprKind::Deref(operand),
                    ),
                    _ => return refused(self.span_of(expr), "this operator"),
                }
            }
            S::Binary(binary) => {
                let (left, right) = (self.boxed(&binary.left), self.boxed(&binary.right));
                let span = left.span.to(right.span);
                if [&left, &right]
                    .iter()
                    .any(|side| matches!(side.kind, ExprKind::Let(..)))
                    && self.result.only_2024.is_none()
                {
                    self.result.only_2024 =
                        Some(Diagnostic::new(span, "a chain of `let` needs edition 2024"));
                }
                match binary_op(&binary.op) {
                    Some((op, false)) => (span, ExprKind::Binary(op, left, right)),
                    Some((op, true)) => (span, ExprKind::AssignOp(op, left, right)),
                    None => return refused(span, "this operator"),
                }
            }
            S::Cast(cast) => {
                let (value, ty) = (self.boxed(&cast.expr), self.ty(&cast.ty));
                (value.span.to(ty.span), ExprKind::Cast(value, ty))
            }
            S::Assign(assign) => {
                let (place, value) = (self.boxed(&assign.left), self.boxed(&assign.right));
                (place.span.to(value.span), ExprKind::Assign(place, value))
            }
            S::Call(call) => {
                let callee = self.boxed(&call.func);
                let span = callee.span.to(self.span(call.paren_token.span.close()));
                (span, ExprKind::Call(callee, self.exprs(&call.args)))
            }
            S::MethodCall(call) => {
                let arguments = self.exprs(std::iter::once(&*call.receiver).chain(&call.args));
                let mut method = Segment::from(self.ident(&call.method));
                call.turbofish
                    .iter()
                    .for_each(|list| self.generic_arguments(&mut method, list));
                let span = arguments[0]
                    .span
                    .to(self.span(call.paren_token.span.close()));
                (span, ExprKind::Method(Box::new(method), arguments))
            }
            S::Try(attempt) => {
                let value = self.boxed(&attempt.expr);
                (
                    value.span.to(self.span(attempt.question_token.span)),
                    ExprKind::Try(value),
                )
            }
            S::Infer(ignore) => (self.span(ignore.underscore_token.span), ExprKind::Ignore),
            _ => return self.control(expr),
        };
        Expr { kind, span }
    }

    fn control(&mut self, expr: &syn::Expr) -> Expr {
        use syn::Expr as S;
        let (first, last, kind) = match expr {
            S::If(branch) => {
                let (condition, then) = (self.boxed(&branch.cond), self.body(&branch.then_branch));
                let otherwise = branch
                    .else_branch
                    .as_ref()
                    .map(|(_, otherwise)| self.boxed(otherwise));
                let last = otherwise.as_ref().unwrap_or(&then).span;
                (
                    branch.if_token.span,
                    Some(last),
                    ExprKind::If(condition, then, otherwise),
                )
            }
            S::Let(test) => {
                let (pattern, value) = (self.pattern(&test.pat), self.boxed(&test.expr));
                (
                    test.let_token.span,
                    Some(value.span),
                    ExprKind::Let(Box::new(pattern), value),
                )
            }
            S::Match(choice) => {
                let value = self.boxed(&choice.expr);
                let arms = choice.arms.iter().map(|arm| self.arm(arm)).collect();
                let last = self.span(choice.brace_token.span.close());
                (
                    choice.match_token.span,
                    Some(last),
                    ExprKind::Match(value, arms),
                )
            }
            S::Loop(repeat) => {
                let body = self.body(&repeat.body);
                (
                    repeat.loop_token.span,
                    Some(body.span),
                    ExprKind::Loop(label(&repeat.label), body),
                )
            }
            S::While(repeat) => {
                let (condition, body) = (self.boxed(&repeat.cond), self.body(&repeat.body));
                (
                    repeat.while_token.span,
                    Some(body.span),
                    ExprKind::While(label(&repeat.label), condition, body),
                )
            }
            S::ForLoop(each) => {
                let (pattern, items) = (Box::new(self.pattern(&each.pat)), self.boxed(&each.expr));
                let body = self.body(&each.body);
                (
                    each.for_token.span,
                    Some(body.span),
                    ExprKind::For(label(&each.label), pattern, items, body),
                )
            }
            S::Break(jump) => {
                let value = jump.expr.as_ref().map(|value| self.boxed(value));
                let last = value
                    .as_ref()
                    .map(|value| value.span)
                    .or(self.label_span(&jump.label));
                (
                    jump.break_token.span,
                    last,
                    ExprKind::Break(jump.label.as_ref().map(label_name), value),
                )
            }
            S::Continue(jump) => {
                let kind = ExprKind::Continue(jump.label.as_ref().map(label_name));
                (jump.continue_token.span, self.label_span(&jump.label), kind)
            }
            S::Return(jump) => {
                let value = jump.expr.as_ref().map(|value| self.boxed(value));
                (
                    jump.return_token.span,
                    value.as_ref().map(|value| value.span),
                    ExprKind::Return(value),
                )
            }
            S::Async(_) | S::Await(_) => return refused(self.span_of(expr), "`async` code"),
            S::RawAddr(raw) => {
                let (mutable, place) = (
                    matches!(raw.mutability, syn::PointerMutability::Mut(_)),
                    self.boxed(&raw.expr),
                );
                (
                    raw.and_token.span,
                    Some(place.span),
                    ExprKind::RawBorrow(mutable, place),
                )
            }
            _ => return refused(self.span_of(expr), "this kind of expression"),
        };
        let first = self.span(first);
        Expr {
            kind,
            span: first.to(last.unwrap_or(first)),
        }
    }

    fn label_span(&self, label: &Option<syn::Lifetime>) -> Option<Span> {
        label.as_ref().map(|label| self.span(label.ident.span()))
    }

    fn boxed(&mut self, expr: &syn::Expr) -> Box<Expr> {
        Box::new(self.expr(expr))
    }

    fn body(&mut self, block: &syn::Block) -> Box<Expr> {
        Box::new(self.block(block, None))
    }

    pub(super) fn exprs<'a>(
        &mut self,
        exprs: impl IntoIterator<Item = &'a syn::Expr>,
    ) -> Vec<Expr> {
        exprs.into_iter().map(|expr| self.expr(expr)).collect()
    }

    fn arm(&mut self, arm: &syn::Arm) -> Arm {
        let (pattern, guard) = match &arm.pat {
            syn::Pat::Guard(guarded) => {
                (self.pattern(&guarded.pat), Some(self.expr(&guarded.guard)))
            }
            pattern => (self.pattern(pattern), None),
        };
        Arm {
            pattern,
            guard,
            body: self.expr(&arm.body),
        }
    }

    pub(super) fn range(&mut self, range: &syn::ExprRange) -> Expr {
        let dots = self.span_of(&range.limits);
        let start = range.start.as_ref().map(|start| self.boxed(start));
        let end = range.end.as_ref().map(|end| self.boxed(end));
        let span = start
            .as_ref()
            .map_or(dots, |start| start.span)
            .to(end.as_ref().map_or(dots, |end| end.span));
        let inclusive = matches!(range.limits, syn::RangeLimits::Closed(_));
        Expr {
            kind: ExprKind::Range {
                start,
                end,
                inclusive,
            },
            span,
        }
    }

    pub(super) fn literal(&mut self, literal: &syn::Lit) -> Expr {
        let span = self.span(literal.span());
        let literal = match literal {
            syn::Lit::Int(int) if !int.suffix().starts_with('f') => {
                match int.base10_digits().parse::<Int>() {
                    Ok(value) => Literal::Int(value, int.suffix().into()),
                    Err(_) => return refused(span, "this literal"),
                }
            }
            syn::Lit::Int(whole) => {
                Literal::Float(whole.base10_digits().into(), whole.suffix().into())
            }
            syn::Lit::Float(float) => {
                Literal::Float(float.base10_digits().into(), float.suffix().into())
            }
            syn::Lit::Byte(byte) => Literal::Int(byte.value().into(), "u8".into()),
            syn::Lit::Bool(bool) => Literal::Bool(bool.value),
            syn::Lit::Char(char) => Literal::Char(char.value()),
            syn::Lit::Str(text) => Literal::Str(text.value().into()),
            syn::Lit::ByteStr(bytes) => Literal::Bytes(bytes.value().into()),
            syn::Lit::CStr(text) => {
                let bytes = Expr {
                    kind: ExprKind::Literal(Literal::Bytes(
                        text.value().as_bytes_with_nul().into(),
                    )),
                    span,
                };
                let maker = Expr {
                    kind: ExprKind::Path(Path::new(&[LIBRARY_ROOT, "ffi", "c_str"], span)),
                    span,
                };
                return Expr {
                    kind: ExprKind::Call(Box::new(maker), vec![bytes]),
                    span,
                };
            }
            _ => return refused(span, "this kind of literal"),
        };
        Expr {
            kind: ExprKind::Literal(literal),
            span,
        }
    }

    fn closure(&mut self, closure: &syn::ExprClosure) -> Expr {
        if closure.asyncness.is_some() {
            return refused(self.span_of(closure), "`async` code");
        }
        let parameters = closure
            .inputs
            .iter()
            .map(|input| self.typed_pattern(input))
            .collect();
        let result = match &closure.output {
            syn::ReturnType::Type(_, ty) => Some(self.ty(ty)),
            syn::ReturnType::Default => None,
        };
        let body = self.expr(&closure.body);
        let span = self
            .span(
                closure
                    .capture
                    .map_or(closure.inputs_begin.span, |word| word.span),
            )
            .to(body.span);
        let closure = Closure {
            is_move: closure.capture.is_some(),
            parameters,
            result,
            body,
        };
        Expr {
            kind: ExprKind::Closure(Box::new(closure)),
            span,
        }
    }

    pub(super) fn typed_pattern(&mut self, pattern: &syn::Pat) -> (Pattern, Option<Type>) {
        match pattern {
            syn::Pat::Type(typed) => (self.pattern(&typed.pat), Some(self.ty(&typed.ty))),
            pattern => (self.pattern(pattern), None),
        }
    }
}

pub(super) fn refused(span: Span, what: impl std::fmt::Display) -> Expr {
    Expr {
        kind: ExprKind::Refused(Box::new(Diagnostic::unsupported(span, what))),
        span,
    }
}

fn label(label: &Option<syn::Label>) -> Option<Name> {
    label.as_ref().map(|label| label_name(&label.name))
}

/// The operator, and whether it assigns.
fn binary_op(op: &syn::BinOp) -> Option<(BinaryOp, bool)> {
    use syn::BinOp as S;
    Some(match op {
        S::Add(_) => (BinaryOp::Add, false),
        S::Sub(_) => (BinaryOp::Sub, false),
        S::Mul(_) => (BinaryOp::Mul, false),
        S::Div(_) => (BinaryOp::Div, false),
        S::Rem(_) => (BinaryOp::Rem, false),
        S::And(_) => (BinaryOp::And, false),
        S::Or(_) => (BinaryOp::Or, false),
        S::BitXor(_) => (BinaryOp::BitXor, false),
        S::BitAnd(_) => (BinaryOp::BitAnd, false),
        S::BitOr(_) => (BinaryOp::BitOr, false),
        S::Shl(_) => (BinaryOp::Shl, false),
        S::Shr(_) => (BinaryOp::Shr, false),
        S::Eq(_) => (BinaryOp::Eq, false),
        S::Lt(_) => (BinaryOp::Lt, false),
        S::Le(_) => (BinaryOp::Le, false),
        S::Ne(_) => (BinaryOp::Ne, false),
        S::Ge(_) => (BinaryOp::Ge, false),
        S::Gt(_) => (BinaryOp::Gt, false),
        S::AddAssign(_) => (BinaryOp::Add, true),
        S::SubAssign(_) => (BinaryOp::Sub, true),
        S::MulAssign(_) => (BinaryOp::Mul, true),
        S::DivAssign(_) => (BinaryOp::Div, true),
        S::RemAssign(_) => (BinaryOp::Rem, true),
        S::BitXorAssign(_) => (BinaryOp::BitXor, true),
        S::BitAndAssign(_) => (BinaryOp::BitAnd, true),
        S::BitOrAssign(_) => (BinaryOp::BitOr, true),
        S::ShlAssign(_) => (BinaryOp::Shl, true),
        S::ShrAssign(_) => (BinaryOp::Shr, true),
        _ => return None,
    })
}
