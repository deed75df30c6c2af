//! Plain values, and the moves in which a program and its caller exchange them.

use std::fmt;

use crate::{BinaryOp, Expr, ExprKind, Int, Type, UnaryOp};

#[derive(Clone, Debug, Eq, Hash, PartialOrd, Ord)]
#[expect(
    clippy::derived_hash_with_manual_eq,
    reason = "it is the same equality"
)]
pub enum Value {
    Unit,
    Bool(bool),
    Int(Int),
    Tuple(Vec<Value>),
    List(Vec<Value>),
    /// A function of whoever made the move. Each party numbers its own from 0, left to right, as it
    /// hands them over. Handing over the same function again gives it a new number.
    Function(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Move {
    /// Calls a function of the other party.
    Call { function: usize, argument: Value },
    /// Answers the other party's latest open call.
    Return(Value),
}

/// `==` on two zeros calls `memcmp` with a dangling pointer, which takes some processors 100 times as long.
impl PartialEq for Value {
    fn eq(&self, other: &Value) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Move {
    pub fn value(&self) -> &Value {
        match self {
            Move::Call {
                argument: value, ..
            }
            | Move::Return(value) => value,
        }
    }
}

impl Value {
    /// The value that an expression made only of literals stands for.
    pub fn from_literal(expr: &Expr) -> Option<Value> {
        Some(match &expr.kind {
            ExprKind::Unit => Value::Unit,
            ExprKind::Bool(value) => Value::Bool(*value),
            ExprKind::Int(value) => Value::Int(value.clone()),
            ExprKind::Nil => Value::List(Vec::new()),
            ExprKind::Tuple(parts) => Value::Tuple(
                parts
                    .iter()
                    .map(Value::from_literal)
                    .collect::<Option<_>>()?,
            ),
            ExprKind::Unary(UnaryOp::Negate, operand) => match Value::from_literal(operand)? {
                Value::Int(value) => Value::Int(-value),
                _ => return None,
            },
            ExprKind::Binary(BinaryOp::Cons, head, tail) => match Value::from_literal(tail)? {
                Value::List(rest) => Value::List([vec![Value::from_literal(head)?], rest].concat()),
                _ => return None,
            },
            _ => return None,
        })
    }

    pub fn has_type(&self, ty: &Type) -> bool {
        match (self, ty) {
            (Value::Tuple(parts), Type::Tuple(types)) => {
                parts.len() == types.len()
                    && parts.iter().zip(types).all(|(part, ty)| part.has_type(ty))
            }
            (Value::List(items), Type::List(ty)) => items.iter().all(|item| item.has_type(ty)),
            (Value::Unit, Type::Unit)
            | (Value::Bool(_), Type::Bool)
            | (Value::Int(_), Type::Int) => true,
            (Value::Function(_), Type::Function(..)) => true,
            _ => false,
        }
    }
}

/// As bils, with `f0`, `f1` and so on for functions. The alternate form has `g` for `f`.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (items, separator, end) = match self {
            Value::Unit => return out.write_str("()"),
            Value::Bool(value) => return write!(out, "{value}"),
            Value::Int(value) => return write!(out, "{value}"),
            Value::Function(index) => {
                return write!(out, "{}{index}", if out.alternate() { 'g' } else { 'f' });
            }
            Value::List(items) if items.is_empty() => return out.write_str("[]"),
            Value::Tuple(parts) => (parts, ", ", ")"),
            Value::List(items) => (items, " :: ", " :: [])"),
        };
        for (index, item) in items.iter().enumerate() {
            out.write_str(if index == 0 { "(" } else { separator })?;
            item.fmt(out)?;
        }
        out.write_str(end)
    }
}
