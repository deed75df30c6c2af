//! Sends each kind of expression to its rule.

use bils::helper::ArrayOp;
use bils::{Binder, Expr, ExprKind, StepKind, Stop};
use front::tree::{self, BinaryOp, ExprKind as Rust};
use front::ty::Head;

use super::{Lowering, Place};
use crate::flow::Statement;
use crate::{Ints, Role, Rule, rules, term};

/// A long chain of operators is cut into stretches, so that its bils does not nest too deeply.
fn ends_a_stretch(last: &tree::Expr) -> bool {
    const STRETCH: usize = 32;
    let chain = std::iter::successors(Some(last), |link| {
        if let Rust::Binary(_, left, _) = &link.kind {
            Some(&**left)
        } else {
            None
        }
    });
    chain.count() % STRETCH == 0
}

impl Lowering<'_, '_> {
    /// Evaluates an expression whose value is not used.
    pub(super) fn effect(&mut self, expr: &tree::Expr) {
        let value = self.value(expr);
        let value = self.opened(value);
        if term::is_pure(&value) {
            return;
        }
        self.step(if expr.ty.is_unit() {
            StepKind::Do(value)
        } else {
            StepKind::Let(Binder::Ignore, value)
        });
        if !expr.span.in_library() && !matches!(expr.kind, Rust::Block(..)) {
            self.at(expr.span, |this| this.link_last_step(this.rule_of(expr)));
        }
    }

    pub(super) fn value(&mut self, expr: &tree::Expr) -> Expr {
        self.at(expr.span, |this| {
            if !this.fits(&expr.ty) {
                return term::unit();
            }
            this.note_type(expr);
            this.trace_expression(expr);
            let mut value = this.unmarked(expr);
            // `*x` and `&x` add nothing to the bils of `x`, and their rule says why.
            if let Rust::Deref(inner) | Rust::Borrow(false, inner) = &expr.kind
                && matches!(inner.kind, Rust::Local(_))
                && inner.span != expr.span
            {
                value.mark.origin = None;
            }
            // A call keeps its place even in inlined library code, since that is where a panic is reported.
            let is_linked = !expr.span.in_library() || matches!(value.kind, ExprKind::Apply(..));
            if is_linked
                && !matches!(expr.kind, Rust::Block(..))
                && !matches!(value.kind, ExprKind::Unit | ExprKind::Block(..))
            {
                value = this.marked(value, this.rule_of(expr));
            }
            if expr.ty.is_never() {
                this.stop(value);
                return term::unit();
            }
            value
        })
    }

    fn note_type(&mut self, expr: &tree::Expr) {
        let types = &mut self.context.findings.number_types[self.context.side];
        if matches!(expr.ty.head(), Head::Int(_) | Head::Float(_))
            && !matches!(expr.kind, Rust::Int(_) | Rust::Float(_))
            && !expr.span.in_library()
            && !types.contains(&expr.ty)
        {
            types.push(expr.ty.clone());
        }
    }

    /// Nothing runs after the term. A `_bot_` follows it, because only that has every type.
    fn stop(&mut self, mut last: Expr) {
        if !matches!(last.kind, ExprKind::Bot(_)) {
            self.perform(last);
            last = term::bot(Stop::Plain);
        }
        self.statements.push(Statement::Stop(last));
    }

    fn unmarked(&mut self, expr: &tree::Expr) -> Expr {
        let ty = &expr.ty;
        match &expr.kind {
            Rust::Int(value) => self.context.literal(value),
            Rust::Float(value) => {
                let float = ty.as_float().expect("a float literal has a float type");
                self.float_literal(value.at(float), float)
            }
            Rust::Bool(value) => term::boolean(*value),
            Rust::Str(text) => self.context.text(text.as_bytes()),
            Rust::Local(_) | Rust::Field(..) | Rust::Deref(_) | Rust::Index(..) => {
                let place = self.place(expr, false);
                self.read(place)
            }
            Rust::Borrow(false, target) => self.value(target),
            Rust::Borrow(true, target) => {
                let place = self.place(target, true);
                self.borrow_mutably(place)
            }
            Rust::Tuple(parts) => term::pack(self.operands(parts)),
            Rust::Array(items) => {
                let items = self.operands(items);
                self.array(ty, items)
            }
            // Such a type is not `Copy`, so the item is a constant, which Rust evaluates for each element.
            Rust::Repeat(item)
                if ty.array_length() > Some(1) && self.context.layouts.owns_location(&item.ty) =>
            {
                let items =
                    self.operands(std::iter::repeat_n(&**item, ty.array_length().unwrap_or(0)));
                self.array(ty, items)
            }
            Rust::Repeat(item) if ty.as_open_length().is_some() => {
                if self.context.layouts.owns_location(&item.ty) {
                    self.refuse(format_args!(
                        "an array of any length whose items are each a new `{}`",
                        item.ty
                    ));
                }
                let item = self.value(item);
                self.on_array(ty, ArrayOp::Repeat, vec![item])
            }
            Rust::Repeat(item) => {
                const LONGEST_WRITTEN_OUT: usize = 8;
                let (item, length) = (self.value(item), ty.array_length().unwrap_or(0));
                if term::is_atomic(&item) && length <= LONGEST_WRITTEN_OUT {
                    self.array(ty, vec![item; length])
                } else {
                    self.on_array(ty, ArrayOp::Repeat, vec![item])
                }
            }
            Rust::Construct {
                variant,
                fields,
                base,
            } => self.construction(ty, *variant, fields, base.as_deref()),
            Rust::Unary(op, operand) => {
                let value = self.value(operand);
                self.unary(*op, ty, value)
            }
            Rust::Binary(op @ (BinaryOp::And | BinaryOp::Or), left, right) => {
                let first = self.value(left);
                self.short_circuit(first, right, *op == BinaryOp::And)
            }
            Rust::Binary(op, left, right) => {
                let operands = self.operands([&**left, right]);
                let value = self.binary(
                    *op,
                    if left.ty.is_never() {
                        &right.ty
                    } else {
                        &left.ty
                    },
                    operands,
                );
                if !ends_a_stretch(expr) {
                    return value;
                }
                let value = self.marked(value, self.rule_of(expr));
                self.named("so_far", value)
            }
            Rust::Cast(operand) => self.cast(operand, ty),
            Rust::Unsize(pointer) => self.unsize(pointer, ty),
            Rust::Assign(target, value) => {
                let (place, mut value) = self.assignment(target, value, false);
                self.trace_assignment(target);
                if self.is_cursor(target, expr) {
                    value = self.remembering(value);
                }
                self.assign(place, |_, _| value)
            }
            Rust::AssignOp(op, target, value) => {
                let (place, value) = self.assignment(target, value, true);
                let rule = match target.ty.head() {
                    Head::Float(_) => &rules::FLOAT,
                    _ => &rules::ARITHMETIC,
                };
                self.assign(place, |this, current| {
                    let operands = vec![this.read(current), value];
                    let result = this.binary(*op, &target.ty, operands);
                    this.marked(result, rule)
                })
            }
            Rust::Call(instance, arguments) => self.call_with(instance, arguments, expr),
            Rust::CallValue(callee, arguments) => {
                let mut operands = self.operands([&**callee].into_iter().chain(arguments));
                let function = self.function_behind(operands.remove(0), &callee.ty);
                if term::is_atomic(&function) {
                    return term::apply(function, term::pack(operands));
                }
                let call = term::apply_named(
                    &self.names.fresh("function"),
                    function,
                    term::pack(operands),
                );
                self.marked_within(call, &rules::CLOSURE)
            }
            Rust::Intrinsic(name, types, arguments) => self.intrinsic(*name, types, arguments, ty),
            Rust::Function(instance) => self.function_value(instance),
            Rust::Closure(closure) => self.closure(closure),
            Rust::Block(statements, last) => self.block(statements, last, expr.span),
            Rust::If(condition, then, otherwise) => self.branch(ty, condition, then, otherwise),
            Rust::Match(scrutinee, arms) => self.matching(ty, scrutinee, arms),
            Rust::Labelled(label, body) => self.labelled(ty, *label, body),
            Rust::Loop(label, body) => self.looping(ty, *label, None, body),
            Rust::While(label, condition, body) => self.looping(ty, *label, Some(condition), body),
            Rust::ForRange(range) => self.for_range(range),
            Rust::Break(label, value) => self.leave(self.loops[label].0, value),
            Rust::Continue(label) => self.leave(self.loops[label].1, &tree::Expr::unit(expr.span)),
            Rust::Return(value) => self.leave(self.exit, value),
            Rust::Panic(message) => self.bot(Stop::Panic, message.clone()),
            Rust::DebugOnly(_) if self.context.ints == Ints::Wrapping => term::unit(),
            Rust::DebugOnly(check) => self.value(check),
            Rust::Let(..)
            | Rust::ConstParameter(_)
            | Rust::For(_)
            | Rust::Scope(..)
            | Rust::Held(..)
            | Rust::Temporary(..)
            | Rust::Move(_) => unreachable!("the front end leaves none of these here"),
        }
    }

    fn leave(&mut self, label: crate::flow::Label, value: &tree::Expr) -> Expr {
        let mark = self.here(Role::Expression, &rules::JUMP);
        self.jump(label, value, mark);
        term::unit()
    }

    /// The place and the value of an assignment. Rust evaluates the value first.
    fn assignment(
        &mut self,
        target: &tree::Expr,
        value: &tree::Expr,
        is_read_too: bool,
    ) -> (Place, Expr) {
        let mut value = self.value(value);
        let (statements, place) = self.apart(|this| {
            let place = this.place(target, true).bare();
            this.settled(place, false)
        });
        let is_read_first = is_read_too || matches!(place, Place::Within(..));
        if !self.may_wait(&value, &statements) || is_read_first && !self.context.is_quiet(&value) {
            value = self.named("value", value);
        }
        self.statements.extend(statements);
        (place, value)
    }

    fn rule_of(&self, expr: &tree::Expr) -> &'static Rule {
        let of_data = |ty: &front::ty::Ty| match self.context.layouts.data(ty) {
            _ if self.context.layouts.is_recursive(ty) => &rules::RECURSIVE_TYPE,
            Some(data) if data.is_enum => &rules::ENUM,
            Some(_) => &rules::STRUCT,
            None => &rules::TUPLE,
        };
        let of_pointer = |ty: &front::ty::Ty| {
            if *ty.head() == Head::Ref(true) {
                &rules::MUTABLE_REFERENCE
            } else {
                &rules::SHARED_REFERENCE
            }
        };
        match &expr.kind {
            Rust::Float(_) => &rules::FLOAT,
            Rust::Unary(_, operand) | Rust::Binary(_, operand, _) | Rust::Cast(operand)
                if operand.ty.as_float().is_some() || expr.ty.as_float().is_some() =>
            {
                &rules::FLOAT
            }
            Rust::Int(_) | Rust::Bool(_) | Rust::ConstParameter(_) => &rules::LITERAL,
            Rust::Str(_) => &rules::TEXT,
            Rust::Unsize(_) => &rules::SEQUENCE,
            Rust::Local(_) | Rust::Temporary(..) | Rust::Move(_) => &rules::VARIABLE,
            Rust::Block(..) | Rust::Scope(..) | Rust::Held(..) => &rules::VARIABLE,
            Rust::Field(base, _) => of_data(&base.ty),
            Rust::Tuple(_) | Rust::Construct { .. } => of_data(&expr.ty),
            Rust::Deref(pointer) => of_pointer(&pointer.ty),
            Rust::Borrow(..) => of_pointer(&expr.ty),
            Rust::Index(base, _) if base.ty.array_length().is_none() => &rules::SEQUENCE,
            Rust::Index(..) | Rust::Array(_) | Rust::Repeat(_) => &rules::ARRAY,
            Rust::Binary(op, ..) if op.is_comparison() => &rules::COMPARISON,
            Rust::Unary(..) | Rust::Binary(..) if *expr.ty.head() == Head::Bool => &rules::LOGIC,
            Rust::Binary(op, ..) if op.is_bitwise() || op.is_shift() => &rules::BITS,
            Rust::Unary(tree::UnaryOp::Not, _) => &rules::BITS,
            Rust::Unary(..) | Rust::Binary(..) => &rules::ARITHMETIC,
            Rust::Cast(_) => &rules::CAST,
            Rust::Assign(..) | Rust::AssignOp(..) => &rules::ASSIGNMENT,
            Rust::Call(instance, _) => {
                match &self.context.program.functions[self.context.program.position(instance)] {
                    function if function.is_foreign => &rules::FOREIGN,
                    function if function.span.in_library() => &rules::LIBRARY,
                    _ => &rules::CALL,
                }
            }
            Rust::Intrinsic(..) => &rules::LIBRARY,
            Rust::Function(_) => &rules::CALL,
            Rust::CallValue(..) | Rust::Closure(_) => &rules::CLOSURE,
            Rust::If(..) => &rules::IF,
            Rust::Let(..) | Rust::Match(..) => &rules::MATCH,
            Rust::Loop(..) | Rust::While(..) => &rules::LOOP,
            Rust::For(_) | Rust::ForRange(_) => &rules::FOR,
            Rust::Labelled(..) | Rust::Break(..) | Rust::Continue(_) | Rust::Return(_) => {
                &rules::JUMP
            }
            Rust::Panic(_) | Rust::DebugOnly(_) => &rules::PANIC,
        }
    }
}
