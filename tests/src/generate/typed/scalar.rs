//! Operations that give integers and booleans.

use super::Generator;
use super::ty::Ty;

impl Generator {
    pub(super) fn integer_literal(&mut self, name: &str) -> String {
        match self.below(14) {
            0 => format!("{name}::MAX"),
            1 => format!("{name}::MIN"),
            2 | 3 if name.starts_with('i') => format!("(-{}{name})", 1 + self.below(9)),
            4 => format!("0x{:x}_{name}", self.below(128)),
            _ => format!("{}{name}", self.below(10)),
        }
    }

    pub(super) fn integer(&mut self, name: &'static str) -> String {
        let (ty, other) = (&Ty::Int(name), &self.integer_type());
        let is_signed = name.starts_with('i');
        match self.below(24) {
            0..4 => self.binary(ty, &["+", "+", "-", "*"]),
            4..7 => self.binary(ty, &["&", "|", "^"]),
            7 if self.one_in(3) => self.binary(ty, &["/", "%"]),
            7 | 8 => format!(
                "({} {} {})",
                self.expression(ty),
                self.pick(&["/", "%"]),
                1 + self.below(9)
            ),
            9 if self.one_in(4) => {
                format!(
                    "({} {} {})",
                    self.expression(ty),
                    self.pick(&["<<", ">>"]),
                    self.expression(other)
                )
            }
            9 | 10 => format!(
                "({} {} ({} & 7))",
                self.expression(ty),
                self.pick(&["<<", ">>"]),
                self.expression(other)
            ),
            11 => {
                format!(
                    "({}{})",
                    if is_signed {
                        self.pick(&["-", "!"])
                    } else {
                        "!"
                    },
                    self.expression(ty)
                )
            }
            12 | 13 => {
                let source = self.pick(&[other, other, other, &Ty::Bool, &Ty::Char]);
                format!("({} as {ty})", self.expression(source))
            }
            14..18 => {
                let method = self.pick(&[
                    "wrapping_add",
                    "wrapping_sub",
                    "wrapping_mul",
                    "saturating_add",
                    "saturating_sub",
                    "saturating_mul",
                    "min",
                    "max",
                    "midpoint",
                    "rem_euclid",
                ]);
                format!("{}.{method}({})", self.expression(ty), self.inferred(ty))
            }
            18 => {
                let method = self.pick(&["rotate_left", "wrapping_shr", "wrapping_pow", "pow"]);
                format!("{}.{method}({})", self.expression(ty), self.below(4))
            }
            19 => {
                let method = self.pick(&[
                    "count_ones",
                    "leading_zeros",
                    "trailing_zeros",
                    "swap_bytes",
                ]);
                format!("({}.{method}() as {ty})", self.expression(other))
            }
            20 => format!("{}.sum::<{ty}>()", self.iterator(ty)),
            21 => format!("({}.count() as {ty})", self.iterator(other)),
            22 => match self.weighable() {
                Some(data) if self.one_in(2) => {
                    format!("({}.weight() as {ty})", self.expression(&data))
                }
                Some(data) => format!(
                    "((&{} as &dyn Weigh).weight() as {ty})",
                    self.expression(&data)
                ),
                None => format!("({}.len_utf8() as {ty})", self.expression(&Ty::Char)),
            },
            _ => match self.place(|place| place.ty.item().is_some()) {
                Some(place) => format!("({}.len() as {ty})", place.text),
                None => format!("({}.to_string().len() as {ty})", self.expression(other)),
            },
        }
    }

    fn binary(&mut self, ty: &Ty, operators: &[&str]) -> String {
        format!(
            "({} {} {})",
            self.expression(ty),
            self.pick(operators),
            self.inferred(ty)
        )
    }

    fn weighable(&mut self) -> Option<Ty> {
        let all = (0..self.data.len())
            .map(Ty::Data)
            .filter(|ty| self.unfinished.as_ref() != Some(ty));
        self.pick_any(&all.collect::<Vec<_>>())
    }

    pub(super) fn condition(&mut self) -> String {
        const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];
        let (number, any) = (&self.integer_type(), &self.likely_type());
        match self.below(14) {
            0..5 => self.binary(number, &COMPARISONS),
            5 | 6 => self.read_only(|this| this.binary(any, &COMPARISONS)),
            7..10 => self.binary(
                &Ty::Bool,
                &["&&", "||", "&&", "||", "&", "|", "^", "==", "<"],
            ),
            10 => format!("(!{})", self.expression(&Ty::Bool)),
            11 if any.is_copy() => {
                format!(
                    "matches!({}, {})",
                    self.expression(any),
                    self.scoped(|this| this.pattern(any, 2, false))
                )
            }
            12 => {
                let (items, method) = (self.iterator(number), self.pick(&["any", "all"]));
                format!(
                    "{items}.{method}({})",
                    self.read_only(|this| this.closure(&[number], &Ty::Bool))
                )
            }
            _ => match self.weighable() {
                Some(data) => format!("{}.heavier({})", self.expression(&data), self.below(5)),
                None => format!("{}.is_ascii_digit()", self.expression(&Ty::Char)),
            },
        }
    }
}
