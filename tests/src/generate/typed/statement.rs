//! Statements: bindings, writes, borrows, branches and loops.

use super::Generator;
use super::expression::Place;
use super::ty::Ty;

impl Generator {
    pub(super) fn statements(&mut self, count: usize) -> String {
        (0..count).map(|_| self.statement() + "\n").collect()
    }

    fn statement(&mut self) -> String {
        let made = match self.below(if self.depth == 0 { 8 } else { 22 }) {
            0 | 1 => None,
            2..8 => self.write(),
            8..11 => Some(self.branch()),
            11..15 => Some(self.repetition()),
            15 | 16 => self.borrow(),
            17 => self.sequence_change(),
            18 => Some(self.stored_closure()),
            19 => self
                .pick_any(&self.functions.clone())
                .map(|function| self.call(&function) + ";"),
            20 => self
                .exit()
                .map(|exit| format!("if {} {{ {exit} }}", self.expression(&Ty::Bool))),
            _ => self.rarer_statement(),
        };
        made.unwrap_or_else(|| self.binding_statement())
    }

    fn body_block(&mut self) -> String {
        self.scoped(|this| {
            let count = 1 + this.below(2);
            let statements = this.statements(count);
            let exit = if this.one_in(6) { this.exit() } else { None };
            format!("{{\n{statements}{}}}", exit.unwrap_or_default())
        })
    }

    fn binding_statement(&mut self) -> String {
        let ty = self.likely_type();
        let (annotation, value) = if self.one_in(2) {
            (format!(": {ty}"), self.inferred(&ty))
        } else {
            (String::new(), self.expression(&ty))
        };
        let shadowed = self
            .pick_any(&self.scope.variables.clone())
            .filter(|it| it.place.starts_with('v'));
        let name = match shadowed {
            Some(variable) if self.one_in(4) => variable.place,
            _ => self.name(),
        };
        self.declare(&name, &ty, true);
        format!("let mut {name}{annotation} = {value};")
    }

    fn writable(&mut self, is_wanted: impl Fn(&Ty) -> bool) -> Option<Place> {
        self.place(|place| place.is_mutable && is_wanted(&place.ty))
    }

    fn write(&mut self) -> Option<String> {
        let mut place = self.writable(|_| true)?;
        let mut is_lent = false;
        if let Some(item) = place.ty.item().cloned()
            && self.one_in(2)
        {
            is_lent = !place.ty.is_copy();
            place = Place {
                text: format!("{}[{}]", place.text, self.index(&place)),
                ty: item,
                ..place
            };
        }
        let operator = match place.ty {
            Ty::Int(_) => self.pick(&["", "", "", "+", "+", "-", "*", "^", "^", "|", "&"]),
            Ty::Bool => self.pick(&["", "^", "|", "&"]),
            _ => "",
        };
        let value = if is_lent {
            self.read_only(|this| this.expression(&place.ty))
        } else {
            self.inferred(&place.ty)
        };
        Some(format!("{} {operator}= {value};", place.text))
    }

    fn exit(&mut self) -> Option<String> {
        if let Some(label) = self.pick_any(&self.scope.loops.clone()) {
            let label = if self.scope.may_omit_label && self.one_in(2) {
                String::new()
            } else {
                label
            };
            return Some(format!("{} {label};", self.pick(&["break", "continue"])));
        }
        let result = self.scope.result.clone()?;
        Some(format!("return {};", self.expression(&result)))
    }

    fn branch(&mut self) -> String {
        if self.one_in(4) {
            return self.match_with(&mut Self::body_block);
        }
        let first = self.scoped(|this| {
            let mut test = this.expression(&Ty::Bool);
            if this.one_in(3) {
                let (value, ty) = this.scrutinee();
                let matched = format!("let {} = {value}", this.pattern(&ty, 2, true));
                test = match this.below(4) {
                    0 => format!("{test} && {matched}"),
                    1 => format!("{matched} && {}", this.expression(&Ty::Bool)),
                    _ => matched,
                };
            }
            this.depth += 1;
            format!("if {test} {}", this.body_block())
        });
        if self.one_in(2) {
            first
        } else {
            format!("{first} else {}", self.body_block())
        }
    }

    fn repetition(&mut self) -> String {
        let (label, name) = (format!("'{}", self.name()), self.name());
        let body = |this: &mut Self, variable: Option<(&str, &Ty, bool)>| {
            this.scoped(|this| {
                this.depth += 1;
                this.scope.loops.push(label.clone());
                this.scope.may_omit_label = true;
                if let Some((place, ty, is_mutable)) = variable {
                    this.declare(place, ty, is_mutable);
                }
                this.body_block()
            })
        };
        let counter = Some((&*name, &Ty::Int("u8"), false));
        let sequence = self.writable(|ty| ty.item().is_some());
        match (
            self.below(8),
            sequence
                .as_ref()
                .and_then(|place| Some((place, place.ty.item()?))),
        ) {
            (0 | 1, Some((place, item))) => {
                let body = self.without(&place.root, |this| {
                    body(this, Some((&format!("(*{name})"), item, true)))
                });
                format!("{label}: for {name} in {}.iter_mut() {body}", place.text)
            }
            (2, _) => {
                let test = self.scoped(|this| {
                    this.scope.may_omit_label = false;
                    this.expression(&Ty::Bool)
                });
                let body = body(self, counter);
                format!(
                    "let mut {name} = 0u8;\n{label}: while {name} < 3 && {test} {{\n{name} += 1;\n{body}\n}}"
                )
            }
            (3, _) => {
                let body = body(self, counter);
                format!(
                    "let mut {name} = 0u8;\n{label}: loop {{\n{name} += 1;\nif {name} > 3 {{ break; }}\n{body}\n}}"
                )
            }
            (4, _) => {
                let item = self.copy_type(1);
                let items = format!("{}.collect::<Vec<_>>()", self.iterator(&item));
                let body = body(self, Some((&name, &item, false)));
                format!(
                    "let mut {name}_all = {items};\n{label}: while let Some({name}) = {name}_all.pop() {body}"
                )
            }
            _ => {
                let ty = self.integer_type();
                let (range, order) = (
                    self.range(&ty),
                    self.pick(&["", "", ".rev()", ".step_by(2)"]),
                );
                let range = if order.is_empty() {
                    &range[1..range.len() - 1]
                } else {
                    &range
                };
                format!(
                    "{label}: for {name} in {range}{order} {}",
                    body(self, Some((&name, &ty, false)))
                )
            }
        }
    }

    /// Writes through a `&mut`, which may be either of two places.
    fn borrow(&mut self) -> Option<String> {
        let (first, name) = (self.writable(|_| true)?, self.name());
        let test = self.expression(&Ty::Bool);
        Some(self.without(&first.root, |this| {
            let second = this.writable(|ty| *ty == first.ty);
            let (a, b) = (&first.text, second.as_ref().map(|place| &place.text));
            let mut ty = &first.ty;
            let head = match (b, this.below(3), ty) {
                (Some(b), 0, _) => return format!("std::mem::swap(&mut {a}, &mut {b});"),
                (Some(b), 1, _) => format!("{{ let {name} = larger(&mut {a}, &mut {b});"),
                (Some(b), ..) => {
                    format!("{{ let {name} = if {test} {{ &mut {a} }} else {{ &mut {b} }};")
                }
                (None, 0, Ty::Option(inner)) => {
                    ty = inner;
                    format!("if let Some(ref mut {name}) = {a} {{")
                }
                (None, _, Ty::Option(inner)) => {
                    ty = inner;
                    format!("if let Some({name}) = &mut {a} {{")
                }
                (None, _, Ty::Array(item, _) | Ty::Vec(item)) => {
                    ty = item;
                    format!("if let [.., {name}] = &mut {a}[..] {{")
                }
                (None, ..) => format!("{{ let {name} = &mut {a};"),
            };
            this.scope
                .variables
                .retain(|it| second.as_ref().is_none_or(|second| it.place != second.root));
            this.declare(&format!("(*{name})"), ty, true);
            format!(
                "{head}\n*{name} = {};\n{}}}",
                this.expression(ty),
                this.statements(1)
            )
        }))
    }

    fn sequence_change(&mut self) -> Option<String> {
        let place = self.writable(|ty| ty.item().is_some())?;
        let item = place.ty.item()?;
        let value = self.without(&place.root, |this| this.expression(item));
        let change = match self.below(if place.ty.is_copy() { 4 } else { 10 }) {
            0 => self.pick(&["reverse()", "sort()"]).to_owned(),
            1 => format!("swap(0, {})", self.index(&place)),
            2 => format!("split_at_mut(1).1.fill({value})"),
            3 => "rotate_left(1)".to_owned(),
            4 => self.pick(&["pop()", "dedup()", "truncate(2)"]).to_owned(),
            5 => format!("insert(0, {value})"),
            _ => format!("push({value})"),
        };
        Some(format!("{}.{change};", place.text))
    }

    /// A closure that is called twice, and may write to what it captures.
    fn stored_closure(&mut self) -> String {
        let (given, result) = (self.copy_type(1), self.likely_type());
        let [function, arguments, answer] = [(); 3].map(|()| self.name());
        let values = self.expression(&Ty::Array(Box::new(given.clone()), 2));
        let closure = self.closure(&[&given], &result);
        let kind = format!("dyn FnMut({given}) -> {result}");
        let declared = match self.below(3) {
            0 => format!("{function}: &mut {kind} = &mut {closure}"),
            1 => format!("mut {function}: Box<{kind}> = Box::new({closure})"),
            _ => format!("mut {function} = typed::<{given}, _, _>({closure})"),
        };
        self.declare(&answer, &result, true);
        format!(
            "let {arguments} = {values};\n\
             let mut {answer} = {{ let {declared}; {function}({arguments}[0]); {function}({arguments}[1]) }};"
        )
    }

    fn rarer_statement(&mut self) -> Option<String> {
        Some(match self.below(5) {
            0 => format!(
                "{}!({} || {});",
                self.pick(&["assert", "debug_assert"]),
                self.condition(),
                self.condition()
            ),
            1 => {
                let ((value, ty), exit) = (self.scrutinee(), self.exit()?);
                format!(
                    "let ({}) = ({value}) else {{ {exit} }};",
                    self.pattern(&ty, 2, true)
                )
            }
            2 => {
                let (ty, name) = (self.likely_type(), self.name());
                let (test, first, second) =
                    (self.condition(), self.expression(&ty), self.expression(&ty));
                self.declare(&name, &ty, false);
                format!(
                    "let {name};\nif {test} {{ {name} = {first}; }} else {{ {name} = {second}; }}"
                )
            }
            3 => {
                let (ty, name) = (self.copy_type(1), self.name());
                let (first, second) = (self.expression(&ty), self.expression(&ty));
                self.declare(&name, &ty, false);
                format!(
                    "let {name} = std::rc::Rc::new(std::cell::Cell::new({first}));\n\
                     let {name} = if {} {{ {name}.clone().replace({second}); {name}.get() }} else {{ {name}.take() }};",
                    self.without(&name, Self::condition)
                )
            }
            _ => {
                let (first, second) = (self.writable(Ty::is_copy)?, self.writable(Ty::is_copy)?);
                let values = self.expression(&Ty::Tuple(vec![first.ty, second.ty]));
                format!("({}, {}) = {values};", first.text, second.text)
            }
        })
    }
}
