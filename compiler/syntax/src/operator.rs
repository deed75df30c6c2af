//! Operators, and the traits behind them.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum UnaryOp {
    Neg,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    BitAnd,
    BitOr,
    BitXor,
    Shl,
    Shr,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    And,
    Or,
}

impl UnaryOp {
    /// The operator's trait and method.
    pub fn method(self) -> (&'static str, &'static str) {
        if self == Self::Neg {
            ("ops::Neg", "neg")
        } else {
            ("ops::Not", "not")
        }
    }
}

impl BinaryOp {
    /// The operator's trait and method. `&&` and `||` have none.
    pub fn method(self) -> Option<(&'static str, &'static str)> {
        Some(match self {
            Self::Add => ("ops::Add", "add"),
            Self::Sub => ("ops::Sub", "sub"),
            Self::Mul => ("ops::Mul", "mul"),
            Self::Div => ("ops::Div", "div"),
            Self::Rem => ("ops::Rem", "rem"),
            Self::BitAnd => ("ops::BitAnd", "bitand"),
            Self::BitOr => ("ops::BitOr", "bitor"),
            Self::BitXor => ("ops::BitXor", "bitxor"),
            Self::Shl => ("ops::Shl", "shl"),
            Self::Shr => ("ops::Shr", "shr"),
            Self::Eq => ("cmp::PartialEq", "eq"),
            Self::Ne => ("cmp::PartialEq", "ne"),
            Self::Lt => ("cmp::PartialOrd", "lt"),
            Self::Le => ("cmp::PartialOrd", "le"),
            Self::Gt => ("cmp::PartialOrd", "gt"),
            Self::Ge => ("cmp::PartialOrd", "ge"),
            Self::And | Self::Or => return None,
        })
    }

    pub fn assign_method(self) -> (&'static str, &'static str) {
        match self {
            Self::Add => ("ops::AddAssign", "add_assign"),
            Self::Sub => ("ops::SubAssign", "sub_assign"),
            Self::Mul => ("ops::MulAssign", "mul_assign"),
            Self::Div => ("ops::DivAssign", "div_assign"),
            Self::Rem => ("ops::RemAssign", "rem_assign"),
            Self::BitAnd => ("ops::BitAndAssign", "bitand_assign"),
            Self::BitOr => ("ops::BitOrAssign", "bitor_assign"),
            Self::BitXor => ("ops::BitXorAssign", "bitxor_assign"),
            Self::Shl => ("ops::ShlAssign", "shl_assign"),
            Self::Shr => ("ops::ShrAssign", "shr_assign"),
            _ => unreachable!("{self:?} has no assigning form"),
        }
    }

    pub fn is_comparison(self) -> bool {
        matches!(
            self,
            Self::Eq | Self::Ne | Self::Lt | Self::Le | Self::Gt | Self::Ge
        )
    }

    pub fn is_shift(self) -> bool {
        matches!(self, Self::Shl | Self::Shr)
    }

    pub fn is_bitwise(self) -> bool {
        matches!(self, Self::BitAnd | Self::BitOr | Self::BitXor)
    }
}
