//! Expressions of any type. Each is safe to use as an operand or a receiver without more parentheses.

use super::ty::{Ty, tuple};
use super::{Function, Generator, Passing};

#[derive(Clone)]
pub struct Place {
    /// The variable that it is a part of.
    pub root: String,
    pub text: String,
    pub ty: Ty,
    pub is_mutable: bool,
}

impl Generator {
    pub(super) fn expression(&mut self, ty: &Ty) -> String {
        if self.one_in(12) {
            let expression = self.expression(ty);
            return self.noted(expression);
        }
        if self.depth == 0 || self.one_in(4) {
            return self.leaf(ty);
        }
        self.scoped(|this| {
            let general = if this.one_in(3) {
                this.general(ty)
            } else {
                None
            };
            general.unwrap_or_else(|| this.built(ty))
        })
    }

    /// An expression for where the type is already known, so that a number needs no suffix.
    pub(super) fn inferred(&mut self, ty: &Ty) -> String {
        if matches!(ty, Ty::Int(_)) && self.one_in(4) {
            self.below(10).to_string()
        } else {
            self.expression(ty)
        }
    }

    pub(super) fn leaf(&mut self, ty: &Ty) -> String {
        match self.place(|place| place.ty == *ty) {
            Some(_) if self.one_in(6) => self.literal(ty),
            Some(place) if ty.is_copy() => place.text,
            Some(place) => format!("{}.clone()", place.text),
            None => match (ty, self.place(|place| matches!(place.ty, Ty::Int(_)))) {
                (Ty::Int(_), Some(place)) => format!("({} as {ty})", place.text),
                (Ty::Bool, Some(place)) => {
                    format!(
                        "({} {})",
                        place.text,
                        self.pick(&["< 2", "> 0", "% 2 == 0"])
                    )
                }
                _ => self.literal(ty),
            },
        }
    }

    pub(super) fn literal(&mut self, ty: &Ty) -> String {
        self.made_of(ty, Self::literal)
    }

    fn made_of(&mut self, ty: &Ty, part: fn(&mut Self, &Ty) -> String) -> String {
        match ty {
            Ty::Int(name) => self.integer_literal(name),
            Ty::Bool => self.one_in(2).to_string(),
            Ty::Char => format!(
                "{:?}",
                self.pick(&['a', 'z', 'A', '0', '7', ' ', '\n', 'é', '\u{10ffff}'])
            ),
            Ty::Tuple(parts) => tuple(parts.iter().map(|ty| part(self, ty)).collect()),
            Ty::Array(item, length) if self.one_in(4) => {
                format!("[{}; {length}]", part(self, item))
            }
            Ty::Array(item, length) => {
                format!(
                    "[{}]",
                    (0..*length)
                        .map(|_| part(self, item))
                        .collect::<Vec<_>>()
                        .join(", ")
                )
            }
            Ty::Option(inner) if self.one_in(4) => format!("None::<{inner}>"),
            Ty::Option(inner) => format!("Some({})", part(self, inner)),
            Ty::Vec(item) => match self.below(4) {
                0 => format!("Vec::<{item}>::new()"),
                count => {
                    format!(
                        "vec![{}]",
                        (0..count)
                            .map(|_| part(self, item))
                            .collect::<Vec<_>>()
                            .join(", ")
                    )
                }
            },
            Ty::Data(index) => {
                let variant = self.pick(&self.data[*index].variants.clone());
                let mut fields: Vec<_> = variant
                    .fields
                    .iter()
                    .enumerate()
                    .map(|(index, ty)| (index, part(self, ty)))
                    .collect();
                if variant.has_names && !fields.is_empty() {
                    // Fields are evaluated in the order written.
                    self.rng.shuffle(&mut fields);
                    let fields: Vec<_> = fields
                        .iter()
                        .map(|(index, text)| format!("f{index}: {text}"))
                        .collect();
                    return format!("({} {{ {} }})", variant.path, fields.join(", "));
                }
                format!(
                    "{}{}",
                    variant.path,
                    variant.around(fields.into_iter().map(|(_, text)| text).collect())
                )
            }
        }
    }

    /// An expression by an operation that belongs to the type.
    pub(super) fn built(&mut self, ty: &Ty) -> String {
        match (ty, self.below(8)) {
            (Ty::Int(name), _) => self.integer(name),
            (Ty::Bool, _) => self.condition(),
            (Ty::Char, 0..3) => format!("({} as char)", self.expression(&Ty::Int("u8"))),
            (Ty::Char, _) => format!("{}.to_ascii_uppercase()", self.expression(ty)),
            (Ty::Option(inner), 0..5) => self.option(inner),
            (Ty::Vec(item), 0..5) => format!("{}.collect::<Vec<_>>()", self.iterator(item)),
            (Ty::Array(item, length), 0) => {
                let source = self.copy_type(0);
                let array = self.expression(&Ty::Array(Box::new(source.clone()), *length));
                format!("{array}.map({})", self.closure(&[&source], item))
            }
            (Ty::Array(item, length), 1) => {
                format!(
                    "std::array::from_fn::<_, {length}, _>({})",
                    self.closure(&[&Ty::Int("usize")], item)
                )
            }
            (Ty::Data(_), 0 | 1) if self.unfinished.as_ref() != Some(ty) => {
                format!("({} + {})", self.expression(ty), self.expression(ty))
            }
            (Ty::Data(index), 2 | 3) if !self.data[*index].is_enum => {
                let variant = self.data[*index].variants[0].clone();
                let changed = self.below(variant.fields.len());
                let value = self.expression(&variant.fields[changed]);
                format!(
                    "({ty} {{ {}: {value}, ..{} }})",
                    variant.field(changed),
                    self.expression(ty)
                )
            }
            _ => self.made_of(ty, Self::expression),
        }
    }

    fn option(&mut self, inner: &Ty) -> String {
        let (ty, source) = (Ty::Option(Box::new(inner.clone())), self.copy_type(1));
        let other = Ty::Option(Box::new(source.clone()));
        match (self.below(9), inner) {
            (0..3, Ty::Int(_)) => {
                let method = self.pick(&["add", "sub", "mul", "div", "rem"]);
                format!(
                    "{}.checked_{method}({})",
                    self.expression(inner),
                    self.inferred(inner)
                )
            }
            (3, Ty::Int(_)) => {
                let wider = self.integer_type();
                format!("{inner}::try_from({}).ok()", self.expression(&wider))
            }
            (0, _) => format!(
                "{}.then_some({})",
                self.expression(&Ty::Bool),
                self.expression(inner)
            ),
            (1, _) => format!(
                "{}.then({})",
                self.expression(&Ty::Bool),
                self.closure(&[], inner)
            ),
            (2 | 4, _) => format!(
                "{}.map({})",
                self.expression(&other),
                self.closure(&[&source], inner)
            ),
            (3, _) => format!(
                "{}.and_then({})",
                self.expression(&other),
                self.closure(&[&source], &ty)
            ),
            (5, _) => {
                format!(
                    "{}.{}({})",
                    self.expression(&ty),
                    self.pick(&["or", "xor"]),
                    self.expression(&ty)
                )
            }
            _ => format!(
                "{}.{}",
                self.iterator(inner),
                self.pick(&["next()", "last()", "max()", "min()", "nth(1)"])
            ),
        }
    }

    /// An expression of a form that gives any type.
    fn general(&mut self, ty: &Ty) -> Option<String> {
        let maybe = Ty::Option(Box::new(ty.clone()));
        Some(match self.below(19) {
            0 | 1 => {
                format!(
                    "(if {} {} else {})",
                    self.expression(&Ty::Bool),
                    self.block(ty),
                    self.block(ty)
                )
            }
            2 => format!("({})", self.block(ty)),
            3 | 4 => format!("({})", self.match_with(&mut |this| this.expression(ty))),
            5..8 => {
                let callable: Vec<_> = self
                    .functions
                    .iter()
                    .filter(|it| it.result == *ty)
                    .cloned()
                    .collect();
                let function = self.pick_any(&callable)?;
                self.call(&function)
            }
            8 => format!(
                "choose({}, {}, {})",
                self.expression(&Ty::Bool),
                self.expression(ty),
                self.inferred(ty)
            ),
            9 => format!(
                "twice({}, {})",
                self.expression(ty),
                self.closure(&[ty], ty)
            ),
            10 => format!("(*Box::new(constant({})()))", self.expression(ty)),
            11 => format!(
                "std::cmp::{}({}, {})",
                self.pick(&["min", "max"]),
                self.expression(ty),
                self.expression(ty)
            ),
            12 => {
                let place = self.place(|place| place.ty == *ty && place.is_mutable)?;
                let value = self.without(&place.root, |this| this.expression(ty));
                format!("std::mem::replace(&mut {}, {value})", place.text)
            }
            13 => {
                let label = format!("'{}", self.name());
                // A plain `break` may not cross a labelled block.
                self.scope.may_omit_label = false;
                let (test, early, late) = (
                    self.expression(&Ty::Bool),
                    self.expression(ty),
                    self.expression(ty),
                );
                let keyword = self.pick(&["", "loop "]);
                format!(
                    "({label}: {keyword}{{ if {test} {{ break {label} {early}; }} break {label} {late}; }})"
                )
            }
            _ if !ty.is_copy() => return None,
            14 => format!(
                "{}.unwrap_or({})",
                self.expression(&maybe),
                self.inferred(ty)
            ),
            15 if matches!(self.scope.result, Some(Ty::Option(_))) => {
                format!("{}?", self.expression(&maybe))
            }
            15 => format!("{}.unwrap_or_default()", self.expression(&maybe)),
            16 => format!(
                "middle({})",
                self.expression(&Ty::Array(Box::new(ty.clone()), 3))
            ),
            17 => {
                let item = self.copy_type(0);
                let items = self.iterator(&item);
                let (start, step) =
                    self.read_only(|this| (this.expression(ty), this.closure(&[ty, &item], ty)));
                format!("{items}.fold({start}, {step})")
            }
            _ => {
                let place = self.place(|place| place.ty.item() == Some(ty))?;
                format!("{}[{}]", place.text, self.index(&place))
            }
        })
    }

    /// Mostly within bounds.
    pub(super) fn index(&mut self, sequence: &Place) -> String {
        let number = self.integer_type();
        let index = self.without(&sequence.root, |this| this.expression(&number));
        match sequence.ty {
            Ty::Array(_, length) => format!(
                "{index} as usize % {}",
                length + usize::from(self.one_in(8))
            ),
            _ => format!("{index} as usize % 2"),
        }
    }

    pub(super) fn call(&mut self, function: &Function) -> String {
        let mut arguments = self.scoped(|this| {
            let argument = |(passing, ty): &(Passing, Ty)| {
                if *passing == Passing::Value {
                    return this.expression(ty);
                }
                let sign = if *passing == Passing::Shared {
                    "&"
                } else {
                    "&mut "
                };
                let Some(place) =
                    this.place(|it| it.ty == *ty && (it.is_mutable || *passing == Passing::Shared))
                else {
                    return format!("{sign}{{ {} }}", this.expression(ty));
                };
                this.scope
                    .variables
                    .retain(|variable| variable.place != place.root);
                format!("{sign}{}", place.text)
            };
            function.parameters.iter().map(argument).collect::<Vec<_>>()
        });
        if function.path.ends_with("::method") && self.one_in(2) {
            let receiver = arguments.remove(0);
            let receiver = receiver.trim_start_matches("&mut ").trim_start_matches('&');
            return format!("({receiver}).method({})", arguments.join(", "));
        }
        format!("{}({})", function.path, arguments.join(", "))
    }

    pub(super) fn block(&mut self, ty: &Ty) -> String {
        self.scoped(|this| {
            let count = this.below(2);
            format!("{{ {}{} }}", this.statements(count), this.expression(ty))
        })
    }

    pub(super) fn closure(&mut self, parameters: &[&Ty], result: &Ty) -> String {
        self.scoped(|this| {
            this.scope.loops.clear();
            this.scope.result = Some(result.clone());
            let moves = this.one_in(4);
            if moves {
                this.scope
                    .variables
                    .retain(|variable| variable.ty.is_copy() && !variable.place.starts_with('('));
            }
            let mut declared = Vec::new();
            for ty in parameters {
                let name = this.name();
                this.declare(&name, ty, false);
                declared.push(if this.one_in(2) {
                    format!("{name}: {ty}")
                } else {
                    name
                });
            }
            this.depth += 1;
            format!(
                "{}|{}| -> {result} {}",
                if moves { "move " } else { "" },
                declared.join(", "),
                this.block(result)
            )
        })
    }

    /// A variable, or a field or an element of one.
    pub(super) fn place(&mut self, is_wanted: impl Fn(&Place) -> bool) -> Option<Place> {
        let whole = |it: &super::Variable| Place {
            root: it.place.clone(),
            text: it.place.clone(),
            ty: it.ty.clone(),
            is_mutable: it.is_mutable,
        };
        let mut pending: Vec<Place> = self.scope.variables.iter().map(whole).collect();
        let mut found = Vec::new();
        while let Some(place) = pending.pop() {
            let part = |step: String, ty: &Ty| Place {
                text: format!("{}{step}", place.text),
                ty: ty.clone(),
                ..place.clone()
            };
            match &place.ty {
                Ty::Tuple(parts) => pending.extend(
                    parts
                        .iter()
                        .enumerate()
                        .map(|(index, ty)| part(format!(".{index}"), ty)),
                ),
                Ty::Array(item, length) => {
                    pending.push(part(format!("[{}]", self.below(*length)), item))
                }
                Ty::Data(index) if !self.data[*index].is_enum => {
                    let variant = &self.data[*index].variants[0];
                    pending.extend(
                        variant
                            .fields
                            .iter()
                            .enumerate()
                            .map(|(index, ty)| part(format!(".{}", variant.field(index)), ty)),
                    );
                }
                _ => {}
            }
            found.extend(Some(place).filter(&is_wanted));
        }
        self.pick_any(&found)
    }
}
