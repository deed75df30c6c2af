//! Lists and texts, written out or in the forms of [`crate::witness::brief`].

use bils::Value;
use bils::helper::Width;
use mapping::Shape;
use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Expr, ExprMethodCall, Lit, RangeLimits};

use super::{Reader, bytes, is_conversion, literal, number, parse, read, segments};

const MAX_ITEMS: usize = 1 << 20;
const NO_LIST: &str = "expected items between `[` and `]`";

pub(super) fn sequence(
    reader: &mut Reader,
    item: &Shape,
    expr: &Expr,
) -> Result<Vec<Value>, String> {
    let is_byte = matches!(item, Shape::Int(width) if width.name == "u8");
    match (expr, literal(expr)) {
        (Expr::Paren(inner), _) => sequence(reader, item, &inner.expr),
        (Expr::Array(array), _) => array
            .elems
            .iter()
            .map(|expr| read(reader, item, expr))
            .collect(),
        (Expr::Repeat(repeat), _) => {
            repeated(vec![read(reader, item, &repeat.expr)?], count(&repeat.len))
        }
        (Expr::Macro(call), _) if call.mac.path.is_ident("vec") => {
            sequence(reader, item, &parse(&format!("[{}]", call.mac.tokens))?)
        }
        (Expr::Call(call), _)
            if call.args.len() == 1
                && segments(expr).last().is_some_and(|it| it == "from_iter") =>
        {
            sequence(reader, item, &call.args[0])
        }
        (Expr::Range(_), _)
            if let (Shape::Int(width), Some((start, length))) = (item, range(expr)) =>
        {
            if !width.contains(&start) || !width.contains(&(&start + length.saturating_sub(1))) {
                return Err(format!("the range does not fit in `{}`", width.name));
            }
            Ok((0..length)
                .map(|index| Value::Int(&start + index))
                .collect())
        }
        (Expr::MethodCall(call), _) => method(reader, item, call),
        (_, Some(Lit::ByteStr(text))) if is_byte => Ok(bytes(&text.value())),
        _ => Err(NO_LIST.into()),
    }
}

fn method(reader: &mut Reader, item: &Shape, call: &ExprMethodCall) -> Result<Vec<Value>, String> {
    let times = || range(&call.receiver).map(|(_, length)| length);
    match (&*call.method.to_string(), call.args.first()) {
        ("repeat", Some(times)) => repeated(sequence(reader, item, &call.receiver)?, count(times)),
        ("map", Some(Expr::Closure(each)))
            if let Some(syn::Pat::Ident(name)) = each.inputs.first() =>
        {
            let counter = Shape::Int(Width::named("i128").expect("`i128` is a width"));
            let (mut items, mut total) = (Vec::new(), 0);
            for number in sequence(reader, &counter, &call.receiver)? {
                let body = substituted(each.body.to_token_stream(), &name.ident, &number);
                let value = read(reader, item, &parse(&body.to_string())?)?;
                total += size(&value);
                at_most(Some(1), total)?;
                items.push(value);
            }
            Ok(items)
        }
        ("map", Some(Expr::Closure(each))) => {
            repeated(vec![read(reader, item, &each.body)?], times())
        }
        ("flat_map", Some(Expr::Closure(each))) => {
            repeated(sequence(reader, item, &each.body)?, times())
        }
        ("rev", None) => Ok(sequence(reader, item, &call.receiver)?
            .into_iter()
            .rev()
            .collect()),
        ("concat" | "flatten", None) => {
            let mut all = Vec::new();
            for part in parts(&call.receiver).ok_or(NO_LIST)? {
                all.extend(sequence(reader, item, part)?);
                all = repeated(all, Some(1))?;
            }
            Ok(all)
        }
        (name, None) if name == "collect" || is_conversion(&call.method) => {
            sequence(reader, item, &call.receiver)
        }
        _ => Err(NO_LIST.into()),
    }
}

pub(super) fn text(expr: &Expr) -> Result<String, String> {
    let no_text = || "expected a string, such as `\"abc\"`".to_owned();
    Ok(match (expr, literal(expr)) {
        (_, Some(Lit::Str(text))) => text.value(),
        (Expr::Paren(inner), _) => text(&inner.expr)?,
        (Expr::Reference(borrow), _) => text(&borrow.expr)?,
        (Expr::Unary(unary), _) if matches!(unary.op, syn::UnOp::Deref(_)) => text(&unary.expr)?,
        (Expr::MethodCall(call), _) => match (&*call.method.to_string(), call.args.first()) {
            ("repeat", Some(times)) => {
                let period = text(&call.receiver)?;
                period.repeat(at_most(count(times), period.len())?)
            }
            ("concat", None) => {
                let mut all = String::new();
                for part in parts(&call.receiver).ok_or_else(no_text)? {
                    all += &text(part)?;
                    at_most(Some(1), all.len())?;
                }
                all
            }
            (_, None) if is_conversion(&call.method) => text(&call.receiver)?,
            _ => return Err(no_text()),
        },
        _ => return Err(no_text()),
    })
}

/// The tokens with a number for each use of the variable. A field of that name is followed by a colon.
fn substituted(tokens: TokenStream, variable: &Ident, number: &Value) -> TokenStream {
    let (mut tokens, mut result) = (tokens.into_iter().peekable(), TokenStream::new());
    while let Some(token) = tokens.next() {
        let is_field =
            matches!(tokens.peek(), Some(TokenTree::Punct(next)) if next.as_char() == ':');
        match token {
            TokenTree::Ident(name) if name == *variable && !is_field => {
                result.extend(number.to_string().parse::<TokenStream>())
            }
            TokenTree::Group(group) => {
                let inner = substituted(group.stream(), variable, number);
                result.extend([TokenTree::Group(Group::new(group.delimiter(), inner))]);
            }
            other => result.extend([other]),
        }
    }
    result
}

/// The items of an array of sequences.
fn parts(expr: &Expr) -> Option<impl Iterator<Item = &Expr>> {
    match expr {
        Expr::Array(array) => Some(array.elems.iter()),
        Expr::MethodCall(call)
            if is_conversion(&call.method)
                && let Expr::Array(array) = &*call.receiver =>
        {
            Some(array.elems.iter())
        }
        _ => None,
    }
}

/// Its first number, and how many it has if those are not too many.
fn range(expr: &Expr) -> Option<(bils::Int, usize)> {
    match expr {
        Expr::Paren(inner) => range(&inner.expr),
        Expr::Range(range) => {
            let (start, end) = (number(range.start.as_ref()?)?, number(range.end.as_ref()?)?);
            let length = end - &start + u8::from(matches!(range.limits, RangeLimits::Closed(_)));
            let length = usize::try_from(length.max(0.into())).ok()?;
            (length <= MAX_ITEMS).then_some((start, length))
        }
        _ => None,
    }
}

fn count(expr: &Expr) -> Option<usize> {
    usize::try_from(number(expr)?).ok()
}

fn repeated(period: Vec<Value>, times: Option<usize>) -> Result<Vec<Value>, String> {
    let times = at_most(times, period.iter().map(size).sum())?;
    Ok(period
        .iter()
        .cycle()
        .take(period.len() * times)
        .cloned()
        .collect())
}

fn at_most(times: Option<usize>, size: usize) -> Result<usize, String> {
    match times {
        Some(times) if times <= MAX_ITEMS / size.max(1) => Ok(times),
        _ => Err(format!(
            "expected a length that makes at most {MAX_ITEMS} items"
        )),
    }
}

fn size(value: &Value) -> usize {
    match value {
        Value::Tuple(parts) | Value::List(parts) => parts.iter().map(size).sum::<usize>().max(1),
        _ => 1,
    }
}
