//! The types that generated programs use. All have `Clone`, `Default` and `Ord`, and all but `Vec` `Copy`.

use super::Generator;

#[derive(Clone, PartialEq)]
pub enum Ty {
    Int(&'static str),
    Bool,
    Char,
    Tuple(Vec<Ty>),
    Array(Box<Ty>, usize),
    Option(Box<Ty>),
    Vec(Box<Ty>),
    /// The struct or enum with this index.
    Data(usize),
}

#[derive(Clone)]
pub struct Data {
    pub is_enum: bool,
    pub variants: Vec<Variant>,
}

#[derive(Clone)]
pub struct Variant {
    pub path: String,
    pub has_names: bool,
    pub fields: Vec<Ty>,
}

impl Variant {
    pub fn field(&self, index: usize) -> String {
        if self.has_names {
            format!("f{index}")
        } else {
            index.to_string()
        }
    }

    /// What follows the name in a declaration, an expression or a pattern.
    pub fn around(&self, parts: Vec<String>) -> String {
        let named = parts
            .iter()
            .enumerate()
            .map(|(index, part)| format!("f{index}: {part}"));
        match self.has_names {
            _ if parts.is_empty() => String::new(),
            true => format!(" {{ {} }}", named.collect::<Vec<_>>().join(", ")),
            false => format!("({})", parts.join(", ")),
        }
    }
}

pub fn tuple(parts: Vec<String>) -> String {
    format!(
        "({}{})",
        parts.join(", "),
        if parts.len() == 1 { "," } else { "" }
    )
}

impl Ty {
    pub fn is_copy(&self) -> bool {
        !matches!(self, Ty::Vec(_))
    }

    pub fn item(&self) -> Option<&Ty> {
        if let Ty::Array(item, _) | Ty::Vec(item) = self {
            Some(item)
        } else {
            None
        }
    }
}

impl std::fmt::Display for Ty {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Ty::Int(name) => write!(out, "{name}"),
            Ty::Bool => write!(out, "bool"),
            Ty::Char => write!(out, "char"),
            Ty::Tuple(parts) => write!(out, "{}", tuple(parts.iter().map(Ty::to_string).collect())),
            Ty::Array(item, length) => write!(out, "[{item}; {length}]"),
            Ty::Option(inner) => write!(out, "Option<{inner}>"),
            Ty::Vec(item) => write!(out, "Vec<{item}>"),
            Ty::Data(index) => write!(out, "D{index}"),
        }
    }
}

impl Generator {
    pub(super) fn integer_type(&mut self) -> Ty {
        Ty::Int(self.pick(&self.integers.clone()))
    }

    pub(super) fn any_type(&mut self) -> Ty {
        if self.one_in(10) {
            Ty::Vec(Box::new(self.copy_type(1)))
        } else {
            self.copy_type(2)
        }
    }

    /// Most often the type of a variable, so that code uses what came before.
    pub(super) fn likely_type(&mut self) -> Ty {
        match self.pick_any(&self.scope.variables.clone()) {
            Some(variable) if !self.one_in(3) => variable.ty,
            _ => self.any_type(),
        }
    }

    pub(super) fn copy_type(&mut self, depth: usize) -> Ty {
        match self.below(if depth == 0 { 9 } else { 16 }) {
            0 => Ty::Bool,
            1 if self.one_in(2) => Ty::Char,
            9 => Ty::Tuple(
                (0..self.pick(&[0, 1, 2, 2, 2, 3]))
                    .map(|_| self.copy_type(depth - 1))
                    .collect(),
            ),
            10 | 11 => Ty::Array(Box::new(self.copy_type(depth - 1)), 1 + self.below(4)),
            12 => Ty::Option(Box::new(self.copy_type(depth - 1))),
            13.. if !self.data.is_empty() => Ty::Data(self.below(self.data.len())),
            _ => self.integer_type(),
        }
    }
}
