//! The body that `derive(Debug)` stands for: a chain of the library's steps, each given the result of the one before.

use super::Instantiator;
use super::derive::{Builder, arm};
use crate::lang::{LangFunction, LangTrait, LangType};
use crate::tree::{Expr, ExprKind};
use crate::ty::{Head, Ty};
use crate::{Diagnostic, Form};

/// A variant or a tuple, as it is written.
struct Shown {
    /// Empty for a tuple.
    name: String,
    is_named: bool,
    /// Each with its `name: `, if it has one.
    fields: Vec<(String, Expr)>,
}

/// One call in the chain.
struct Step(LangFunction, String, Option<Expr>);

impl Shown {
    fn on_one_line(&self) -> Vec<Step> {
        let (open, close) = match self.fields.len() {
            0 if !self.name.is_empty() => ("", ""),
            1 if self.name.is_empty() => ("(", ",)"),
            _ if self.is_named => (" { ", " }"),
            _ => ("(", ")"),
        };
        let (mut steps, mut words) = (Vec::new(), format!("{}{open}", self.name));
        for (position, (label, field)) in self.fields.iter().enumerate() {
            words += if position == 0 { "" } else { ", " };
            let before = std::mem::take(&mut words) + label;
            steps.push(Step(LangFunction::DebugField, before, Some(field.clone())));
        }
        steps.push(Step(LangFunction::DebugEnd, words + close, None));
        steps
    }

    /// For `{:#?}`.
    fn on_lines(&self) -> Vec<Step> {
        let (open, close) = if self.is_named {
            (" {\n", "}")
        } else {
            ("(\n", ")")
        };
        let start = format!("{}{open}", self.name);
        let mut steps = vec![Step(LangFunction::DebugEnd, start, None)];
        for (label, field) in self.fields.iter().cloned() {
            steps.push(Step(LangFunction::DebugLine, label, Some(field)));
        }
        steps.push(Step(LangFunction::DebugEnd, close.into(), None));
        steps
    }
}

impl Instantiator<'_> {
    pub(super) fn derive_debug(&mut self, builder: &mut Builder, ty: &Ty, result: &Ty) -> Expr {
        let items = self.items;
        if matches!(ty.head(), Head::Data(id, _) if !items[*id].derives.contains(&LangTrait::Debug))
        {
            let what = format!("`{{:?}}` of `{ty}`");
            items.error(Diagnostic::unsupported(builder.span, what));
        }
        let (data, mut arms) = (items.declaration(ty), Vec::new());
        for index in 0..data.map_or(1, |data| data.variants.len()) {
            let (pattern, fields) = self.open(builder, ty, index, "field");
            let variant = data.map(|data| &data.variants[index]);
            let named = variant.filter(|variant| variant.form == Form::Named);
            let label = |position: usize| match named {
                Some(variant) => format!("{}: ", variant.fields[position].name),
                None => String::new(),
            };
            let shown = Shown {
                name: variant.map_or(String::new(), |it| it.ident.name.to_string()),
                is_named: named.is_some(),
                fields: (0..).map(label).take(fields.len()).zip(fields).collect(),
            };
            arms.push(arm(
                pattern,
                self.show(&shown, builder.parameter(1), result),
            ));
        }
        let value = builder.parameter(0).deref(ty.clone());
        value.wrap(result.clone(), |value| ExprKind::Match(value, arms))
    }

    fn show(&self, shown: &Shown, formatter: Expr, result: &Ty) -> Expr {
        let chain = |steps| self.chain(steps, &formatter, result);
        match (self.items.needs.has_format_flags, &shown.fields[..]) {
            (true, []) if shown.name.is_empty() => {
                chain(vec![Step(LangFunction::DebugPadded, "()".into(), None)])
            }
            (false, _) | (true, []) => chain(shown.on_one_line()),
            (true, _) => {
                let is_pretty = self.lang_call(
                    LangFunction::IsPretty,
                    Vec::new(),
                    vec![formatter.clone()],
                    Head::Bool.into(),
                    formatter.span,
                );
                let [pretty, plain] = [shown.on_lines(), shown.on_one_line()].map(chain);
                is_pretty.wrap(result.clone(), |test| {
                    ExprKind::If(test, Box::new(pretty), Box::new(plain))
                })
            }
        }
    }

    fn chain(&self, steps: Vec<Step>, formatter: &Expr, result: &Ty) -> Expr {
        let span = formatter.span;
        let call =
            |function, types, values| self.lang_call(function, types, values, result.clone(), span);
        let text = Ty::reference(false, self.items.lang_type(LangType::Str, Vec::new()));
        let mut so_far = call(LangFunction::DebugStart, Vec::new(), Vec::new());
        for Step(function, words, field) in steps {
            let words = Expr::new(ExprKind::Str(words.into()), text.clone(), span);
            let types = field.iter().map(|field| field.ty.clone()).collect();
            let mut values = vec![so_far, formatter.clone(), words];
            values.extend(field.map(|field| field.borrow(false)));
            so_far = call(function, types, values);
        }
        so_far
    }
}
