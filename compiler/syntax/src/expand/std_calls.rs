//! Walks the arguments of the macros of std that the reader expands, since they may hold calls and variables.

use std::ops::Range;

use syn::parse::ParseStream;
use syn::visit::Visit;
use syn::{Expr, Token};

use super::{Edit, Expander, name_of};
use crate::{Name, reader};

impl Expander<'_> {
    /// False if it is no such macro. The reader reports arguments that do not parse.
    pub(super) fn walk_std_call(&mut self, name: &str, call: &syn::Macro) -> bool {
        if name == reader::THREAD_LOCAL
            && let Ok(all) = call.parse_body_with(reader::thread_locals)
        {
            for declared in all {
                self.visit_type(&declared.ty);
                self.visit_expr(&declared.value);
            }
            return true;
        }
        if !reader::EXPANDED.contains(&name) {
            return false;
        }
        if matches!(name, "matches" | "assert_matches" | "debug_assert_matches") {
            if let Ok((test, message)) = call.parse_body_with(reader::assert_matches_arguments) {
                self.visit_expr(&test.value);
                let scope = self.scopes.enter();
                self.walk_pattern(&test.pattern);
                test.guard.iter().for_each(|guard| self.visit_expr(guard));
                self.scopes.leave(scope);
                self.walk_formatted(&Vec::from_iter(message));
            }
            return true;
        }
        let arguments = call.parse_body_with(arguments).unwrap_or_default();
        let format_position = match name.trim_start_matches("debug_") {
            "addr_of" | "addr_of_mut" | "dbg" | "vec" => arguments.len(),
            "assert_eq" | "assert_ne" => 2,
            "assert" | "write" | "writeln" => 1,
            _ => 0,
        };
        let (values, formatted) = arguments.split_at(format_position.min(arguments.len()));
        values.iter().for_each(|value| self.visit_expr(value));
        self.walk_formatted(formatted);
        true
    }

    /// A format string, and its arguments.
    fn walk_formatted(&mut self, formatted: &[Expr]) {
        let mut named = Vec::new();
        for argument in formatted {
            if let Expr::Assign(assign) = argument
                && let Expr::Path(left) = &*assign.left
                && let Some(name) = left.path.get_ident()
            {
                named.push(name_of(name));
                self.visit_expr(&assign.right);
            } else {
                self.visit_expr(argument);
            }
        }
        if let Some(Expr::Lit(literal)) = formatted.first()
            && let syn::Lit::Str(format) = &literal.lit
        {
            self.walk_format(format, &named);
        }
    }

    /// A name that the string captures has the hygiene of the string.
    fn walk_format(&mut self, format: &syn::LitStr, named: &[Name]) {
        let (value, range) = (format.value(), format.span().byte_range());
        let context = self.context_at(range.start);
        let mut captured = Vec::new();
        for place in names_in(&value) {
            let name = &value[place.clone()];
            if !named.iter().any(|it| **it == *name)
                && let Some(binding) = self.scopes.resolve(name, context)
            {
                captured.push((place, binding));
            }
        }
        if !captured.is_empty() {
            self.edit(range, Edit::Format(value, captured));
        }
    }
}

/// Expressions between commas, or around the `;` of `vec![x; n]`.
fn arguments(input: ParseStream) -> syn::Result<Vec<Expr>> {
    let mut arguments = Vec::new();
    while !input.is_empty() {
        arguments.push(input.parse()?);
        if !input.is_empty() && input.parse::<Option<Token![;]>>()?.is_none() {
            input.parse::<Token![,]>()?;
        }
    }
    Ok(arguments)
}

/// Where a format string names arguments, as `x` and `width` in `{x:>width$}`.
fn names_in(format: &str) -> Vec<Range<usize>> {
    let is_word = |it: char| it.is_alphanumeric() || it == '_';
    let (mut names, mut position) = (Vec::new(), 0);
    while let Some(open) = format[position..].find('{') {
        let start = position + open + 1;
        if format[start..].starts_with('{') {
            position = start + 1;
            continue;
        }
        let hole = format[start..].split('}').next().unwrap_or_default();
        names.push(start..start + hole.find(|it| !is_word(it)).unwrap_or(hole.len()));
        for (dollar, _) in hole.match_indices('$') {
            let word = &hole[hole[..dollar].trim_end_matches(is_word).len()..dollar];
            // A `0` before a width is a flag.
            names.push(start + dollar - word.trim_start_matches('0').len()..start + dollar);
        }
        position = start + hole.len();
    }
    names
}
