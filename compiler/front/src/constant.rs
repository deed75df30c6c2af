//! Evaluates the constants that types and patterns depend on. A shared reference is the value itself.

mod operators;

use std::rc::Rc;

use syntax::ast;

use self::operators::{binary, intrinsic};
use crate::mono::Instantiator;
use crate::resolve::{DataId, Items, Owner, Scope};
use crate::tree::{
    BinaryOp, Body, Expr, ExprKind, FloatFunction, FloatRange, Intrinsic, Label, Local, Pattern,
    PatternKind, Statement, UnaryOp,
};
use crate::ty::{HAS_PARAMETER, Head, IntTy, Ty, saturate};
use crate::{Diagnostic, Int, Span, float, infer, limits};

const DEEPEST: usize = 400;

#[derive(Clone, Debug)]
pub(crate) enum Value {
    /// An integer, a `char` or a `bool`.
    Int(Int),
    Float(f64),
    Str(Rc<str>),
    /// A variant and its fields. A tuple, a struct or an array is variant 0.
    Parts(usize, Vec<Value>),
}

enum Exit {
    Break(Label, Value),
    Continue(Label),
    Return(Value),
    Panic,
    /// Something that we do not evaluate.
    Stuck,
}

const UNIT: Value = Value::Parts(0, Vec::new());

impl Items {
    /// The value of an array's length, a const argument or a discriminant.
    pub fn anonymous_constant(&self, scope: Scope, value: &ast::Expr, ty: &Ty) -> Option<Int> {
        if let ast::ExprKind::Literal(ast::Literal::Int(literal, suffix)) = &value.kind
            && suffix.is_empty()
        {
            return Some(literal.clone());
        }
        if let Some(known) = self.anonymous_constants.borrow().get(&value.span) {
            return known.clone();
        }
        let body = self
            .nested(value.span, || infer::constant(self, scope, value, ty))
            .flatten();
        let found = body.and_then(|body| {
            let found = evaluate_in(self, &body.locals, &body.value).and_then(Value::into_int);
            found
                .ok_or_else(|| {
                    self.error(
                        Diagnostic::new(value.span, "cannot evaluate this constant").code("E0080"),
                    )
                })
                .ok()
        });
        self.anonymous_constants
            .borrow_mut()
            .insert(value.span, found.clone());
        found
    }

    pub fn discriminants(&self, id: DataId) -> Vec<Int> {
        let (data, mut next) = (&self[id].syntax, Int::ZERO);
        let discriminant = |variant: &ast::Variant| {
            let declared = variant.discriminant.as_ref();
            let own = declared.and_then(|value| {
                self.anonymous_constant(
                    self.scope(Owner::Data(id)),
                    value,
                    &Ty::int(
                        data.repr
                            .iter()
                            .find_map(|word| IntTy::named(&word.name))
                            .unwrap_or(IntTy::ISIZE),
                    ),
                )
            });
            let own = own.unwrap_or_else(|| next.clone());
            next = &own + 1;
            own
        };
        data.variants.iter().map(discriminant).collect()
    }
}

/// Evaluates a checked expression, unless it depends on a generic parameter.
pub(crate) fn evaluate_in(items: &Items, locals: &[Local], value: &Expr) -> Option<Value> {
    if let ExprKind::Int(literal) = &value.kind {
        return Some(Value::Int(literal.clone()));
    }
    let (mut value, mut is_generic) = (value.clone(), false);
    value.types_mut(&mut |ty: &mut Ty, _| is_generic |= ty.has(HAS_PARAMETER));
    let mut instantiator = Instantiator::new(items);
    let body = Body {
        breakpoints: Vec::new(),
        locals: locals.to_vec(),
        parameters: Vec::new(),
        result: value.ty.clone(),
        value,
    };
    if is_generic {
        return None;
    }
    let body = instantiator.specialize(body)?;
    evaluate(&mut instantiator, body.locals.len(), &body.value)
}

pub(crate) fn evaluate(
    instantiator: &mut Instantiator,
    local_count: usize,
    value: &Expr,
) -> Option<Value> {
    let span = value.span;
    let items = instantiator.items;
    let mut machine = Machine {
        instantiator,
        locals: vec![UNIT; local_count],
        steps: 0,
        depth: 0,
    };
    let outcome = items.nested(span, || machine.value(value))?;
    if let Err(Exit::Panic) = outcome {
        items.error(Diagnostic::new(span, "this constant overflows or panics").code("E0080"));
    }
    outcome.ok()
}

impl Value {
    pub fn into_int(self) -> Option<Int> {
        if let Value::Int(value) = self {
            Some(value)
        } else {
            None
        }
    }

    pub fn into_float(self) -> Option<f64> {
        if let Value::Float(value) = self {
            Some(value)
        } else {
            None
        }
    }

    /// The literal for a scalar of the type.
    pub fn literal(self, ty: &Ty) -> Option<ExprKind> {
        match self {
            Value::Int(value) if *ty.head() == Head::Bool => Some(ExprKind::Bool(!value.is_zero())),
            Value::Int(value) => Some(ExprKind::Int(value)),
            Value::Float(value) => Some(ExprKind::Float(value.into())),
            Value::Str(_) | Value::Parts(..) => None,
        }
    }

    /// The pattern that matches just this value.
    pub fn pattern(self, items: &Items, ty: &Ty, span: Span) -> Option<Pattern> {
        let all =
            |values: Vec<Value>, types: &mut dyn Iterator<Item = Ty>| -> Option<Vec<Pattern>> {
                values
                    .into_iter()
                    .zip(types)
                    .map(|(value, ty)| value.pattern(items, &ty, span))
                    .collect()
            };
        let kind = match (self, ty.head()) {
            (value, Head::Ref(_)) => {
                PatternKind::Deref(Box::new(value.pattern(items, ty.inner(), span)?))
            }
            (Value::Int(value), Head::Bool) => PatternKind::Bool(!value.is_zero()),
            (Value::Int(value), _) => PatternKind::Range(value.clone(), value),
            (Value::Float(value), _) if value.is_nan() => {
                items.error(Diagnostic::new(span, "cannot use NaN in patterns"));
                PatternKind::Any
            }
            (Value::Float(value), _) => PatternKind::Float(FloatRange {
                start: value,
                end: value,
                inclusive: true,
            }),
            (Value::Str(text), _) => PatternKind::Str(text),
            (Value::Parts(_, elements), Head::Array | Head::Slice) => PatternKind::Slice {
                front: all(elements, &mut std::iter::repeat(ty.inner().clone()))?,
                rest: None,
                back: Vec::new(),
            },
            (Value::Parts(variant, fields), _) => {
                return Some(Pattern::variant(
                    ty.clone(),
                    variant,
                    all(fields, &mut items.field_types(ty, variant).into_iter())?,
                    span,
                ));
            }
        };
        Some(Pattern::new(kind, ty.clone(), span))
    }
}

struct Machine<'i, 'a> {
    instantiator: &'i mut Instantiator<'a>,
    locals: Vec<Value>,
    steps: usize,
    depth: usize,
}

impl Machine<'_, '_> {
    fn value(&mut self, expr: &Expr) -> Result<Value, Exit> {
        self.steps += 1;
        if self.steps > limits::CONSTANT_STEPS || self.depth > DEEPEST {
            return Err(Exit::Stuck);
        }
        self.depth += 1;
        let value = self.step(expr);
        self.depth -= 1;
        value
    }

    fn int(&mut self, expr: &Expr) -> Result<Int, Exit> {
        self.value(expr)?.into_int().ok_or(Exit::Stuck)
    }

    fn holds(&mut self, expr: &Expr) -> Result<bool, Exit> {
        Ok(!self.int(expr)?.is_zero())
    }

    fn all(&mut self, parts: &[Expr]) -> Result<Vec<Value>, Exit> {
        parts.iter().map(|part| self.value(part)).collect()
    }

    fn step(&mut self, expr: &Expr) -> Result<Value, Exit> {
        let truth = |holds: bool| Value::Int(holds.into());
        Ok(match &expr.kind {
            ExprKind::Int(value) => Value::Int(value.clone()),
            ExprKind::Float(value) => {
                Value::Float(value.at(expr.ty.as_float().ok_or(Exit::Stuck)?))
            }
            ExprKind::Bool(holds) => truth(*holds),
            ExprKind::Str(text) => Value::Str(text.clone()),
            ExprKind::Local(id) => self.locals[id.0].clone(),
            ExprKind::Deref(inner) | ExprKind::Borrow(false, inner) | ExprKind::Unsize(inner) => {
                self.value(inner)?
            }
            ExprKind::Field(base, index) => match self.value(base)? {
                Value::Parts(_, mut fields) => fields.swap_remove(*index),
                Value::Str(text) => Value::Parts(
                    0,
                    text.bytes().map(|byte| Value::Int(byte.into())).collect(),
                ),
                Value::Int(_) | Value::Float(_) => return Err(Exit::Stuck),
            },
            ExprKind::Index(base, index) => {
                match (self.value(base)?, usize::try_from(self.int(index)?)) {
                    (Value::Parts(_, mut elements), Ok(index)) if index < elements.len() => {
                        elements.swap_remove(index)
                    }
                    _ => return Err(Exit::Stuck),
                }
            }
            ExprKind::Tuple(parts) | ExprKind::Array(parts) => Value::Parts(0, self.all(parts)?),
            ExprKind::Construct {
                variant,
                fields,
                base: None,
            } => {
                let mut values = vec![UNIT; fields.len()];
                fields.iter().try_for_each(|(index, field)| {
                    self.value(field).map(|value| values[*index] = value)
                })?;
                Value::Parts(*variant, values)
            }
            ExprKind::Unary(_, operand) if expr.ty.as_float().is_some() => {
                Value::Float(-self.value(operand)?.into_float().ok_or(Exit::Stuck)?)
            }
            ExprKind::Unary(op, operand) => match (op, self.int(operand)?, expr.ty.as_int()) {
                (_, value, None) => truth(value.is_zero()),
                (UnaryOp::Not, value, Some(int)) => Value::Int(int.wrap(!value)),
                (UnaryOp::Neg, value, Some(int)) => Value::Int(
                    Some(-value)
                        .filter(|value| int.contains(value))
                        .ok_or(Exit::Stuck)?,
                ),
            },
            ExprKind::Binary(BinaryOp::And, left, right) => {
                truth(self.holds(left)? && self.holds(right)?)
            }
            ExprKind::Binary(BinaryOp::Or, left, right) => {
                truth(self.holds(left)? || self.holds(right)?)
            }
            ExprKind::Binary(op, left, right) => {
                binary(*op, self.value(left)?, self.value(right)?, &left.ty)?
            }
            ExprKind::Cast(operand) if let Some(to) = expr.ty.as_float() => {
                Value::Float(match self.value(operand)? {
                    Value::Float(value) => to.round(value),
                    Value::Int(value) => to.nearest_to(&value).ok_or(Exit::Stuck)?,
                    _ => return Err(Exit::Stuck),
                })
            }
            ExprKind::Cast(operand) => {
                match (self.value(operand)?, operand.ty.head(), expr.ty.as_int()) {
                    (Value::Float(value), _, Some(int)) => Value::Int(saturate(value, int)),
                    (Value::Int(value), _, Some(int)) => Value::Int(int.wrap(value)),
                    (Value::Parts(variant, _), Head::Data(id, _), Some(int)) => Value::Int(
                        int.wrap(
                            self.instantiator
                                .items
                                .discriminants(*id)
                                .swap_remove(variant),
                        ),
                    ),
                    (value, ..) => value,
                }
            }
            ExprKind::Assign(place, value) if let ExprKind::Local(id) = place.kind => {
                self.locals[id.0] = self.value(value)?;
                UNIT
            }
            ExprKind::AssignOp(op, place, value) if let ExprKind::Local(id) = place.kind => {
                let value = self.value(value)?;
                self.locals[id.0] = binary(*op, self.value(place)?, value, &place.ty)?;
                UNIT
            }
            ExprKind::Call(instance, arguments) => {
                let (arguments, body) = (
                    self.all(arguments)?,
                    self.instantiator.body(instance).ok_or(Exit::Stuck)?,
                );
                let outer = std::mem::replace(&mut self.locals, vec![UNIT; body.locals.len()]);
                body.parameters
                    .iter()
                    .zip(&arguments)
                    .try_for_each(|(pattern, value)| self.matches(pattern, value).map(drop))?;
                let outcome = self.value(&body.value);
                self.locals = outer;
                if let Err(Exit::Return(value)) = outcome {
                    value
                } else {
                    outcome?
                }
            }
            // A float is no integer here, so it cannot be taken for its rank.
            ExprKind::Intrinsic(Intrinsic::Retype, ..) if expr.ty.as_float().is_some() => {
                return Err(Exit::Stuck);
            }
            ExprKind::Intrinsic(Intrinsic::Float(function), _, arguments) => {
                let operand = self.value(&arguments[0])?.into_float().ok_or(Exit::Stuck)?;
                match function {
                    FloatFunction::IsNan => truth(operand.is_nan()),
                    _ => Value::Float(float::apply(*function, operand).ok_or(Exit::Stuck)?),
                }
            }
            ExprKind::Intrinsic(name, types, arguments) => {
                Value::Int(intrinsic(*name, types, self.all(arguments)?).ok_or(Exit::Stuck)?)
            }
            ExprKind::Block(statements, tail) => {
                statements
                    .iter()
                    .try_for_each(|statement| self.run(statement))?;
                self.value(tail)?
            }
            ExprKind::If(condition, then, otherwise) => {
                let branch = if self.holds(condition)? {
                    then
                } else {
                    otherwise
                };
                self.value(branch)?
            }
            ExprKind::Let(pattern, value) => self
                .value(value)
                .and_then(|value| self.matches(pattern, &value))
                .map(truth)?,
            ExprKind::Match(scrutinee, arms) => {
                let value = self.value(scrutinee)?;
                for arm in arms {
                    if self.matches(&arm.pattern, &value)?
                        && arm
                            .guard
                            .as_ref()
                            .map_or(Ok(true), |guard| self.holds(guard))?
                    {
                        return self.value(&arm.body);
                    }
                }
                return Err(Exit::Stuck);
            }
            ExprKind::Loop(label, body) => self.repeat(*label, None, body)?,
            ExprKind::While(label, condition, body) => {
                self.repeat(*label, Some(condition), body)?
            }
            ExprKind::Break(label, value) => return Err(Exit::Break(*label, self.value(value)?)),
            ExprKind::Continue(label) => return Err(Exit::Continue(*label)),
            ExprKind::Return(value) => return Err(Exit::Return(self.value(value)?)),
            ExprKind::DebugOnly(assertion) => self.value(assertion)?,
            ExprKind::Panic(_) => return Err(Exit::Panic),
            _ => return Err(Exit::Stuck),
        })
    }

    fn run(&mut self, statement: &Statement) -> Result<(), Exit> {
        match statement {
            Statement::Expr(expr) => self.value(expr).map(drop),
            Statement::Let { value: None, .. } => Ok(()),
            Statement::Let {
                pattern,
                value: Some(value),
                otherwise,
                ..
            } => {
                let value = self.value(value)?;
                match (self.matches(pattern, &value)?, otherwise) {
                    (false, Some(otherwise)) => self.value(otherwise).map(drop),
                    _ => Ok(()),
                }
            }
        }
    }

    fn repeat(&mut self, own: Label, condition: Option<&Expr>, body: &Expr) -> Result<Value, Exit> {
        while condition.map_or(Ok(true), |condition| self.holds(condition))? {
            match self.value(body) {
                Err(Exit::Break(label, value)) if label == own => return Ok(value),
                Err(Exit::Continue(label)) if label == own => {}
                other => {
                    other?;
                }
            }
        }
        Ok(UNIT)
    }

    fn matches(&mut self, pattern: &Pattern, value: &Value) -> Result<bool, Exit> {
        match (&pattern.kind, value) {
            (PatternKind::Any, _) => Ok(true),
            (PatternKind::Bind(id, _, inner), _) => {
                self.locals[id.0] = value.clone();
                inner
                    .as_ref()
                    .map_or(Ok(true), |inner| self.matches(inner, value))
            }
            (PatternKind::Deref(inner), _) => self.matches(inner, value),
            (PatternKind::Range(start, end), Value::Int(value)) => {
                Ok(start <= value && value <= end)
            }
            (PatternKind::Float(range), Value::Float(value)) => Ok(range.contains(*value)),
            (PatternKind::Bool(holds), Value::Int(value)) => Ok(*holds != value.is_zero()),
            (PatternKind::Variant(own, fields), Value::Parts(variant, values)) => fields
                .iter()
                .try_fold(own == variant, |all, (index, field)| {
                    Ok(all && self.matches(field, &values[*index])?)
                }),
            (PatternKind::Or(cases), _) => cases
                .iter()
                .try_fold(false, |any, case| Ok(any || self.matches(case, value)?)),
            _ => Err(Exit::Stuck),
        }
    }
}
