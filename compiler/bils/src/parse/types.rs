//! The grammar of types.

use super::{Parser, Result};
use crate::Type;

impl Parser<'_> {
    pub(super) fn ty(&mut self) -> Result<Type> {
        let mut parts = self.separated("*", |parser| parser.nested(Self::list_type))?;
        let mut ty = if parts.len() == 1 {
            parts.remove(0)
        } else {
            Type::Tuple(parts)
        };
        if self.eat("->") {
            ty = Type::Function(Box::new(ty), Box::new(self.nested(Self::ty)?));
        }
        Ok(ty)
    }

    fn list_type(&mut self) -> Result<Type> {
        let named = [
            ("unit", Type::Unit),
            ("bool", Type::Bool),
            ("int", Type::Int),
        ];
        let mut ty = if let Some((_, ty)) = named.into_iter().find(|(name, _)| self.eat(name)) {
            ty
        } else if self.eat("(") {
            let inner = self.ty()?;
            if self.at(",") {
                return Err(
                    self.error("a tuple type is written with `*`, as in `int * int`".into())
                );
            }
            self.expect(")")?;
            inner
        } else {
            return Err(self.expected("a type"));
        };
        while self.eat("list") {
            self.deepen()?;
            ty = Type::List(Box::new(ty));
        }
        Ok(ty)
    }
}
