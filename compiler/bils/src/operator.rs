//! How operators are spelled and how tightly they bind, for the parser and the printer alike.

use crate::{BinaryOp, UnaryOp};

pub(crate) const UNARY_LEVEL: u8 = 8;

impl UnaryOp {
    pub(crate) const ALL: [UnaryOp; 5] = [
        UnaryOp::Negate,
        UnaryOp::Not,
        UnaryOp::First,
        UnaryOp::Second,
        UnaryOp::Print,
    ];

    pub(crate) fn symbol(self) -> &'static str {
        match self {
            UnaryOp::Negate => "-",
            UnaryOp::Not => "not",
            UnaryOp::First => "fst",
            UnaryOp::Second => "snd",
            UnaryOp::Print => "_print_",
        }
    }
}

impl BinaryOp {
    pub(crate) const ALL: [BinaryOp; 15] = {
        use BinaryOp::*;
        [
            Add,
            Subtract,
            Multiply,
            Divide,
            Modulo,
            And,
            Or,
            Implies,
            Equal,
            NotEqual,
            Less,
            LessEqual,
            Greater,
            GreaterEqual,
            Cons,
        ]
    };

    pub(crate) fn symbol(self) -> &'static str {
        match self {
            BinaryOp::Add => "+",
            BinaryOp::Subtract => "-",
            BinaryOp::Multiply => "*",
            BinaryOp::Divide => "/",
            BinaryOp::Modulo => "mod",
            BinaryOp::And => "&&",
            BinaryOp::Or => "||",
            BinaryOp::Implies => "==>",
            BinaryOp::Equal => "=",
            BinaryOp::NotEqual => "<>",
            BinaryOp::Less => "<",
            BinaryOp::LessEqual => "<=",
            BinaryOp::Greater => ">",
            BinaryOp::GreaterEqual => ">=",
            BinaryOp::Cons => "::",
        }
    }

    pub(crate) fn level(self) -> u8 {
        use BinaryOp::*;
        match self {
            Cons => 1,
            Or => 2,
            And => 3,
            Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual => 4,
            Implies => 5,
            Add | Subtract => 6,
            Multiply | Divide | Modulo => 7,
        }
    }

    /// The least levels that its left and right operands may have without parentheses.
    pub(crate) fn operand_levels(self) -> (u8, u8) {
        let level = self.level();
        match self {
            BinaryOp::Cons | BinaryOp::Or | BinaryOp::And | BinaryOp::Implies => (level + 1, level),
            _ => (level, level + 1),
        }
    }
}
