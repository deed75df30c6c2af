//! Code that was copied without the function or the `impl` around it.

use std::ops::Range;

use front::Source;
use proc_macro2::TokenTree;
use syn::spanned::Spanned;
use syn::{ImplItem, Item, Stmt};

use super::{Finding, parse_file, span_of};

/// What is tried for a parameter, and for the result, of a body that has no model.
const PARAMETER_TYPES: [&str; 4] = ["i32", "Vec<i32>", "&str", "bool"];
const RESULT_TYPES: [&str; 9] = [
    "()",
    "i32",
    "bool",
    "usize",
    "String",
    "Vec<i32>",
    "Option<i32>",
    "u32",
    "i64",
];
const MOST_PARAMETERS: usize = 8;
/// A longer body is not worth compiling many times.
const LONGEST_GUESSED: usize = 4096;

fn range(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

fn indented(text: &str) -> String {
    let margin = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let lines = text
        .trim_start_matches('\u{feff}')
        .trim_matches(['\r', '\n'])
        .trim_end()
        .lines();
    // A line within a string must stay as it is.
    if lines.clone().any(|line| line.matches('"').count() % 2 == 1) {
        return format!("{}\n", text.trim_matches('\u{feff}').trim());
    }
    let least = lines
        .clone()
        .filter(|line| !line.trim().is_empty())
        .map(margin)
        .min()
        .unwrap_or(0);
    let shifted = lines.map(|line| format!("    {}", &line[least.min(margin(line))..]));
    shifted
        .map(|line| format!("{}\n", line.trim_end()))
        .collect()
}

/// Statements with no function around them get the signature of the model's first, or else one that fits.
pub(super) fn bare_body(text: &str, model: &str) -> Option<Finding> {
    let opening = "fn f() {";
    let file = parse_file(&format!("{opening}{}\n}}", front::without_preamble(text)))?;
    let [Item::Fn(function)] = &file.items[..] else {
        return None;
    };
    let first = function
        .block
        .stmts
        .iter()
        .find(|it| !matches!(it, Stmt::Item(_)))?;
    // A lone word among items is more likely a slip of the hand.
    let has_items = function
        .block
        .stmts
        .iter()
        .any(|it| matches!(it, Stmt::Item(_)));
    if has_items
        && matches!(
            first,
            Stmt::Expr(syn::Expr::Path(_) | syn::Expr::Verbatim(_), _)
        )
    {
        return None;
    }
    let first = range(first);
    let body = format!("{{\n{}}}\n", indented(text));
    let signature = signature_in(model).unwrap_or_else(|| guess_signature(&body));
    Some(Finding {
        place: span_of(first.start - opening.len()..first.end - opening.len()),
        message: "this code is in no function, and only functions are compared",
        label: format!(
            "Put it in `{}`",
            signature.split_whitespace().collect::<Vec<_>>().join(" ")
        ),
        repaired: format!("{signature} {body}"),
    })
}

fn signature_in(model: &str) -> Option<String> {
    let mut signatures = Vec::new();
    for item in parse_file(model)?.items {
        match item {
            Item::Fn(function) => signatures.push(function.sig),
            Item::Impl(block) if block.trait_.is_none() => {
                for member in block.items {
                    if let ImplItem::Fn(function) = member {
                        signatures.push(function.sig);
                    }
                }
            }
            _ => {}
        }
    }
    let chosen = signatures
        .iter()
        .find(|it| it.ident != "main")
        .or(signatures.first())?;
    Some(model[range(chosen)].to_owned())
}

/// The errors of a text, each with its code and the text that it marks.
fn errors(text: &str) -> Vec<(Option<&'static str>, String)> {
    let errors = Source::parse(text, None)
        .and_then(|source| source.program(None))
        .err();
    let marked = |span: front::Span| {
        if span.file != front::FileId::ROOT {
            return None;
        }
        text.get(span.start as usize..span.end as usize)
    };
    let errors = errors.into_iter().flatten();
    errors
        .map(|it| (it.code, marked(it.span).unwrap_or_default().to_owned()))
        .collect()
}

/// The variables that the body does not declare become parameters, with the types that leave fewest errors.
fn guess_signature(body: &str) -> String {
    let signature = |parameters: &[(String, &str)], result: &str| {
        let parameters: Vec<_> = parameters
            .iter()
            .map(|(name, ty)| format!("{name}: {ty}"))
            .collect();
        let result = if result == "()" {
            String::new()
        } else {
            format!(" -> {result}")
        };
        format!("fn f({}){result}", parameters.join(", "))
    };
    if body.len() > LONGEST_GUESSED {
        return signature(&[], "()");
    }
    let errors_with = |parameters: &[(String, &str)], result: &str| {
        errors(&format!("{} {body}", signature(parameters, result)))
    };
    let mut parameters: Vec<(String, &str)> = Vec::new();
    for (code, name) in errors_with(&[], "()") {
        let is_variable =
            name.starts_with(char::is_lowercase) && syn::parse_str::<syn::Ident>(&name).is_ok();
        if code == Some("E0425")
            && is_variable
            && parameters.iter().all(|(known, _)| *known != name)
        {
            parameters.push((name, PARAMETER_TYPES[0]));
        }
    }
    parameters.truncate(MOST_PARAMETERS);
    let mut result = RESULT_TYPES[1];
    for index in 0..parameters.len() {
        let mut trial = parameters.clone();
        let best = PARAMETER_TYPES.into_iter().min_by_key(|ty| {
            trial[index].1 = ty;
            // One mismatch is the result's, which is not chosen yet.
            let errors = errors_with(&trial, result);
            let others = errors.iter().filter(|(code, _)| *code != Some("E0308"));
            (others.count(), errors.len())
        });
        parameters[index].1 = best.unwrap_or(PARAMETER_TYPES[0]);
    }
    result = RESULT_TYPES
        .into_iter()
        .min_by_key(|ty| errors_with(&parameters, ty).len())
        .unwrap_or(result);
    signature(&parameters, result)
}

/// The functions from the first method to the last go into an `impl`. That is for the text's own type, or else for
/// the model's, or else for a new one.
pub(super) fn bare_method(text: &str, model: &str) -> Option<Finding> {
    let items = parse_file(text)?.items;
    let receiver = |item: &Item| match item {
        Item::Fn(function) => function.sig.receiver().map(range),
        _ => None,
    };
    let place = items.iter().find_map(receiver)?;
    let is_member = |item: &&Item| {
        receiver(item).is_some()
            || matches!(item, Item::Fn(_)) && text[range(item)].contains("Self")
    };
    let members: Vec<&Item> = items.iter().filter(is_member).collect();
    let model_items = parse_file(model).map_or(Vec::new(), |file| file.items);
    let (name, declaration) = match (first_type(&items), first_type(&model_items)) {
        (Some((name, _)), _) => (name, String::new()),
        (None, Some((name, item))) => (name, format!("{}\n\n", &model[range(item)])),
        (None, None) => {
            let mut fields = Vec::new();
            for member in &members {
                add_fields(&mut fields, text[range(member)].parse().ok()?);
            }
            let fields: String = fields
                .iter()
                .map(|name| format!("    pub {name}: i32,\n"))
                .collect();
            (
                "This".to_owned(),
                format!("pub struct This {{\n{fields}}}\n\n"),
            )
        }
    };
    let (mut repaired, mut copied, mut methods) = (String::new(), 0, Vec::new());
    for member in members.into_iter().map(range) {
        let line_start = text[..member.start]
            .trim_end_matches([' ', '\t'])
            .len()
            .max(copied);
        repaired += &text[copied..line_start];
        methods.push(indented(&text[line_start..member.end]));
        copied = member.end;
    }
    repaired += &text[copied..];
    let rest = repaired.trim_start_matches('\u{feff}').trim();
    let gap = if rest.is_empty() { "" } else { "\n\n" };
    Some(Finding {
        place: span_of(place),
        message: "this function takes `self`, and is in no `impl`",
        label: format!("Put it in `impl {name}`"),
        repaired: format!(
            "{rest}{gap}{declaration}impl {name} {{\n{}}}\n",
            methods.join("\n")
        ),
    })
}

fn first_type(items: &[Item]) -> Option<(String, &Item)> {
    items.iter().find_map(|item| match item {
        Item::Struct(syn::ItemStruct {
            ident, generics, ..
        })
        | Item::Enum(syn::ItemEnum {
            ident, generics, ..
        }) => generics
            .params
            .is_empty()
            .then(|| (ident.to_string(), item)),
        _ => None,
    })
}

/// Adds each `name` of a `self.name` that is no call.
fn add_fields(fields: &mut Vec<String>, tokens: proc_macro2::TokenStream) {
    let tokens = Vec::from_iter(tokens);
    for (index, token) in tokens.iter().enumerate() {
        match (token, &tokens[index + 1..]) {
            (TokenTree::Group(group), _) => add_fields(fields, group.stream()),
            (
                TokenTree::Ident(word),
                [TokenTree::Punct(dot), TokenTree::Ident(name), rest @ ..],
            ) => {
                let is_call = matches!(rest.first(), Some(TokenTree::Group(it)) if it.delimiter() == proc_macro2::Delimiter::Parenthesis);
                if word == "self"
                    && dot.as_char() == '.'
                    && !is_call
                    && !fields.contains(&name.to_string())
                {
                    fields.push(name.to_string());
                }
            }
            _ => {}
        }
    }
}
