//! Patterns, and `match`.

use super::Generator;
use super::ty::{Ty, tuple};

impl Generator {
    /// Declares the variables that it binds, which it has only if `binds`.
    pub(super) fn pattern(&mut self, ty: &Ty, depth: usize, binds: bool) -> String {
        if depth == 0 || depth < 2 && self.one_in(2) {
            return if binds && !self.one_in(4) {
                self.binding(ty)
            } else {
                "_".to_owned()
            };
        }
        match self.below(10) {
            0 => format!(
                "({} | {})",
                self.pattern(ty, depth, false),
                self.pattern(ty, depth, false)
            ),
            1 if binds => format!(
                "{} @ ({})",
                self.binding(ty),
                self.pattern(ty, depth, false)
            ),
            _ => self.shaped_pattern(ty, depth - 1, binds),
        }
    }

    fn binding(&mut self, ty: &Ty) -> String {
        let (name, is_mutable) = (self.name(), self.one_in(4));
        self.declare(&name, ty, is_mutable);
        if is_mutable {
            format!("mut {name}")
        } else {
            name
        }
    }

    fn shaped_pattern(&mut self, ty: &Ty, depth: usize, binds: bool) -> String {
        match ty {
            Ty::Int(name) => match (self.below(6), self.below(5)) {
                (0, low) => format!("{low}..={}", low + self.below(5)),
                (1, low) => format!("{low}..{}", low + 1 + self.below(5)),
                (2, low) => format!("({low}..)"),
                (3, _) if name.starts_with('i') => "(..=-1)".to_owned(),
                (4, 0) => format!("{name}::MAX"),
                (_, only) => only.to_string(),
            },
            Ty::Bool => self.one_in(2).to_string(),
            Ty::Char => self
                .pick(&["'a'", "'a'..='z'", "'0'..='9'", "'\\u{80}'..=char::MAX"])
                .to_owned(),
            Ty::Tuple(parts) if parts.len() > 1 && self.one_in(4) => {
                format!("({}, ..)", self.pattern(&parts[0], depth, binds))
            }
            Ty::Tuple(parts) => tuple(
                parts
                    .iter()
                    .map(|ty| self.pattern(ty, depth, binds))
                    .collect(),
            ),
            Ty::Array(item, length) => {
                let count = self.below(length + 1);
                let mut parts: Vec<_> = (0..count)
                    .map(|_| self.pattern(item, depth, binds))
                    .collect();
                if count < *length {
                    let rest = Ty::Array(item.clone(), length - count);
                    let name = if binds && self.one_in(3) {
                        self.binding(&rest) + " @ "
                    } else {
                        String::new()
                    };
                    parts.insert(self.below(count + 1), name + "..");
                }
                format!("[{}]", parts.join(", "))
            }
            Ty::Option(_) if self.one_in(4) => "None".to_owned(),
            Ty::Option(inner) => format!("Some({})", self.pattern(inner, depth, binds)),
            Ty::Vec(_) => "_".to_owned(),
            Ty::Data(index) => {
                let variant = self.pick(&self.data[*index].variants.clone());
                let fields = variant
                    .fields
                    .iter()
                    .map(|ty| self.pattern(ty, depth, binds))
                    .collect();
                format!("{}{}", variant.path, variant.around(fields))
            }
        }
    }

    /// A value to match, and its type.
    pub(super) fn scrutinee(&mut self) -> (String, Ty) {
        let ty = Some(self.likely_type())
            .filter(Ty::is_copy)
            .unwrap_or_else(|| self.copy_type(2));
        (self.expression(&ty), ty)
    }

    pub(super) fn match_with(&mut self, body: &mut dyn FnMut(&mut Self) -> String) -> String {
        let slice = match self.place(|place| place.ty.item().is_some()) {
            Some(place) if self.one_in(5) => Some(place),
            _ => None,
        };
        let (value, ty) = match &slice {
            Some(place) => (format!("{}[..]", place.text), place.ty.clone()),
            None => self.scrutinee(),
        };
        let mut arms = String::new();
        for _ in 0..1 + self.below(3) {
            arms += &self.scoped(|this| {
                let pattern = match ty.item() {
                    Some(item) if slice.is_some() => this.slice_pattern(item),
                    _ => this.pattern(&ty, 2, true),
                };
                let guard = if this.one_in(3) {
                    format!(" if {}", this.read_only(Self::condition))
                } else {
                    String::new()
                };
                format!("{pattern}{guard} => {},\n", body(this))
            });
        }
        format!("match {value} {{\n{arms}_ => {},\n}}", body(self))
    }

    fn slice_pattern(&mut self, item: &Ty) -> String {
        let count = self.below(3);
        let mut parts: Vec<_> = (0..count).map(|_| self.pattern(item, 1, true)).collect();
        if self.one_in(2) {
            parts.insert(self.below(count + 1), "..".to_owned());
        }
        format!("[{}]", parts.join(", "))
    }
}
