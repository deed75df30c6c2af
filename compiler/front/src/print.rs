//! Prints a body in something near to Rust, to show what a stage has made of it.
//!
//! A variable that is not the user's, or that shares its name, has its number after a `#`.

use crate::entry::function_path;
use crate::resolve::Items;
use crate::tree::{
    Arm, BindBy, Body, Expr, ExprKind, Instance, Lifetime, LocalId, Pattern, PatternKind,
    Statement, UnaryOp,
};
use crate::ty::Ty;

struct Printer<'a> {
    items: &'a Items,
    body: &'a Body,
}

pub(crate) fn body(items: &Items, name: &str, body: &Body) -> String {
    let printer = Printer { items, body };
    let parameters = list(&body.parameters, |it| {
        format!("{}: {}", printer.pattern(it), it.ty)
    });
    format!(
        "fn {name}({parameters}) -> {} {}\n",
        body.result,
        printer.expr(&body.value)
    )
}

fn list<T>(parts: impl IntoIterator<Item = T>, print: impl FnMut(T) -> String) -> String {
    parts.into_iter().map(print).collect::<Vec<_>>().join(", ")
}

fn braces(lines: Vec<String>) -> String {
    match &lines[..] {
        [] => "{}".into(),
        [only] if !only.contains(['\n', ';']) => format!("{{ {only} }}"),
        _ => format!("{{\n    {}\n}}", lines.join("\n").replace('\n', "\n    ")),
    }
}

impl Printer<'_> {
    fn local(&self, id: LocalId) -> String {
        let (locals, own) = (&self.body.locals, &self.body.locals[id.0]);
        if own.hidden || locals[..id.0].iter().any(|other| other.name == own.name) {
            return format!("{}#{}", own.name, id.0);
        }
        own.name.to_string()
    }

    fn function(&self, instance: &Instance) -> String {
        function_path(self.items, instance).join("::")
    }

    fn variant(&self, ty: &Ty, variant: usize) -> String {
        let variants = self
            .items
            .declaration(ty)
            .map_or(&[][..], |data| &data.variants);
        variants
            .get(variant)
            .map_or_else(String::new, |it| it.ident.name.to_string())
    }

    fn all(&self, parts: &[Expr]) -> String {
        list(parts, |part| self.expr(part))
    }

    /// With brackets unless it binds as tightly as a call.
    fn operand(&self, expr: &Expr) -> String {
        use ExprKind as E;
        match &expr.kind {
            E::Deref(_)
            | E::Borrow(..)
            | E::Unary(..)
            | E::Binary(..)
            | E::Cast(_)
            | E::Move(_)
            | E::Closure(_) => format!("({})", self.expr(expr)),
            _ => self.expr(expr),
        }
    }

    fn expr(&self, expr: &Expr) -> String {
        use ExprKind as E;
        match &expr.kind {
            E::Int(value) => value.to_string(),
            E::Bool(value) => value.to_string(),
            E::Float(value) => format!("{:?}", value.at(crate::ty::FloatTy::F64)),
            E::Str(text) => format!("{text:?}"),
            E::ConstParameter(parameter) => parameter.to_string(),
            E::Local(id) => self.local(*id),
            E::Field(base, index) => format!("{}.{index}", self.operand(base)),
            E::Deref(base) => format!("*{}", self.expr(base)),
            E::Index(base, index) => format!("{}[{}]", self.operand(base), self.expr(index)),
            E::Temporary(Lifetime::Until(id), value) => {
                format!("temporary<s{}>({})", id.0, self.expr(value))
            }
            E::Temporary(Lifetime::After(id), value) => {
                format!("extended<s{}>({})", id.0, self.expr(value))
            }
            E::Move(place) => format!("move {}", self.expr(place)),
            E::Borrow(mutable, place) => format!(
                "&{}{}",
                if *mutable { "mut " } else { "" },
                self.expr(place)
            ),
            E::Tuple(parts) => format!("({})", self.all(parts)),
            E::Array(parts) => format!("[{}]", self.all(parts)),
            E::Repeat(item) => format!("[{}; _]", self.expr(item)),
            E::Construct {
                variant,
                fields,
                base,
            } => {
                let fields = fields
                    .iter()
                    .map(|(index, field)| format!("{index}: {}", self.expr(field)));
                let base = base.iter().map(|base| format!("..{}", self.expr(base)));
                format!(
                    "{}({})",
                    self.variant(&expr.ty, *variant),
                    list(fields.chain(base), |it| it)
                )
            }
            E::Unary(UnaryOp::Neg, operand) => format!("-{}", self.operand(operand)),
            E::Unary(UnaryOp::Not, operand) => format!("!{}", self.operand(operand)),
            E::Binary(op, left, right) => format!(
                "{} {} {}",
                self.operand(left),
                op.sign(),
                self.operand(right)
            ),
            E::Cast(operand) => format!("{} as {}", self.operand(operand), expr.ty),
            E::Unsize(pointer) => format!("unsize({})", self.expr(pointer)),
            E::Assign(place, value) => format!("{} = {}", self.expr(place), self.expr(value)),
            E::AssignOp(op, place, value) => {
                format!("{} {}= {}", self.expr(place), op.sign(), self.expr(value))
            }
            E::Call(instance, arguments) => {
                format!("{}({})", self.function(instance), self.all(arguments))
            }
            E::CallValue(callee, arguments) => {
                format!("{}({})", self.operand(callee), self.all(arguments))
            }
            E::Intrinsic(intrinsic, _, arguments) => {
                format!("{intrinsic:?}!({})", self.all(arguments))
            }
            E::Function(instance) => self.function(instance),
            E::Closure(closure) => format!(
                "|{}| {}",
                list(&closure.parameters, |it| self.pattern(it)),
                self.expr(&closure.body)
            ),
            E::Scope(id, inner) => format!("scope<s{}>({})", id.0, self.expr(inner)),
            E::Held(id, inner) => format!("held<s{}>({})", id.0, self.expr(inner)),
            E::Block(statements, tail) => {
                let mut lines: Vec<String> =
                    statements.iter().map(|it| self.statement(it)).collect();
                if !matches!(&tail.kind, E::Tuple(parts) if parts.is_empty()) {
                    lines.push(self.expr(tail));
                }
                braces(lines)
            }
            E::If(condition, then, otherwise) => format!(
                "if {} {} else {}",
                self.expr(condition),
                self.expr(then),
                self.expr(otherwise)
            ),
            E::Let(pattern, value) => {
                format!("let {} = {}", self.pattern(pattern), self.expr(value))
            }
            E::Match(value, arms) => format!(
                "match {} {}",
                self.expr(value),
                braces(arms.iter().map(|arm| self.arm(arm)).collect())
            ),
            E::Labelled(label, body) => format!("'{}: {}", label.0, self.expr(body)),
            E::Loop(label, body) => format!("'{}: loop {}", label.0, self.expr(body)),
            E::While(label, condition, body) => format!(
                "'{}: while {} {}",
                label.0,
                self.expr(condition),
                self.expr(body)
            ),
            E::For(each) => format!(
                "'{}: for {} in {} {}",
                each.label.0,
                self.pattern(&each.pattern),
                self.expr(&each.items),
                self.expr(&each.body)
            ),
            E::ForRange(range) => {
                let dots = if range.inclusive { "..=" } else { ".." };
                let (start, end) = (self.operand(&range.start), self.operand(&range.end));
                format!(
                    "'{}: count {} in {start}{dots}{end} {}",
                    range.label.0,
                    self.pattern(&range.pattern),
                    self.expr(&range.body)
                )
            }
            E::Break(label, value) => format!("break '{} {}", label.0, self.expr(value)),
            E::Continue(label) => format!("continue '{}", label.0),
            E::Return(value) => format!("return {}", self.expr(value)),
            E::Panic(message) => format!("panic!({message:?})"),
            E::DebugOnly(check) => format!("debug_only({})", self.expr(check)),
        }
    }

    fn statement(&self, statement: &Statement) -> String {
        match statement {
            Statement::Expr(expr) => format!("{};", self.expr(expr)),
            Statement::Let {
                pattern,
                value,
                otherwise,
                ..
            } => {
                let value = value
                    .as_ref()
                    .map(|it| format!(" = {}", self.expr(it)))
                    .unwrap_or_default();
                let otherwise = otherwise
                    .as_ref()
                    .map(|it| format!(" else {}", self.expr(it)))
                    .unwrap_or_default();
                format!(
                    "let {}: {}{value}{otherwise};",
                    self.pattern(pattern),
                    pattern.ty
                )
            }
        }
    }

    fn arm(&self, arm: &Arm) -> String {
        let guard = arm
            .guard
            .as_ref()
            .map(|it| format!(" if {}", self.expr(it)))
            .unwrap_or_default();
        format!(
            "{}{guard} => {},",
            self.pattern(&arm.pattern),
            self.expr(&arm.body)
        )
    }

    fn pattern(&self, pattern: &Pattern) -> String {
        match &pattern.kind {
            PatternKind::Any => "_".into(),
            PatternKind::Bind(id, by, inner) => {
                let mode = match by {
                    BindBy::Value => "",
                    BindBy::Ref => "ref ",
                    BindBy::Mut => "ref mut ",
                };
                let inner = inner
                    .as_ref()
                    .map(|it| format!(" @ {}", self.pattern(it)))
                    .unwrap_or_default();
                format!("{mode}{}{inner}", self.local(*id))
            }
            PatternKind::Range(start, end) if start == end => start.to_string(),
            PatternKind::Range(start, end) => format!("{start}..={end}"),
            PatternKind::Bool(value) => value.to_string(),
            PatternKind::Float(range) => {
                let dots = if range.inclusive { "..=" } else { ".." };
                format!("{:?}{dots}{:?}", range.start, range.end)
            }
            PatternKind::Str(text) => format!("{text:?}"),
            PatternKind::Variant(variant, fields) => {
                let fields = list(fields, |(index, field)| {
                    format!("{index}: {}", self.pattern(field))
                });
                format!("{}({fields})", self.variant(&pattern.ty, *variant))
            }
            PatternKind::Deref(inner) => format!("&{}", self.pattern(inner)),
            PatternKind::Slice { front, rest, back } => {
                let print = |part: &Pattern| self.pattern(part);
                let rest = rest.iter().map(|rest| format!("{} @ ..", print(rest)));
                format!(
                    "[{}]",
                    list(
                        front
                            .iter()
                            .map(print)
                            .chain(rest)
                            .chain(back.iter().map(print)),
                        |it| it
                    )
                )
            }
            PatternKind::Or(cases) => cases
                .iter()
                .map(|it| self.pattern(it))
                .collect::<Vec<_>>()
                .join(" | "),
            PatternKind::Constant(value) => self.expr(value),
            PatternKind::Between { .. } => "_.._".into(),
        }
    }
}
