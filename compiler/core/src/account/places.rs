//! Finds a loop or a recursion in the user's text, and words for it.

use api::{Excerpt, Language, Side, Span};
use bils::Origin;
use mapping::{OriginInfo, Role};

use crate::subject::{Subject, span_of};

/// Longer code is not quoted.
pub(super) const LONGEST_QUOTE: usize = 48;

pub(super) struct LoopSite {
    pub excerpt: Excerpt,
    pub words: String,
    /// The function of std's whose call it lies within.
    pub callee: Option<String>,
}

fn info<'s>(subject: &'s Subject, origin: Origin) -> Option<&'s OriginInfo> {
    subject.translation()?.origins.get(origin.0 as usize)
}

/// The origins up to the first that is the user's. Those beyond only tell one call of it from another.
pub(super) fn up_to_the_user<'o>(subject: &Subject, origins: &'o [Origin]) -> &'o [Origin] {
    let is_users = |origin: &Origin| info(subject, *origin).is_none_or(|it| it.span.is_some());
    match origins.iter().position(is_users) {
        Some(last) => &origins[..=last],
        None => origins,
    }
}

pub(super) fn excerpt(subject: &Subject, side: Side, span: Span) -> Excerpt {
    let place = subject.place(side, span);
    let text = &subject.sources[side].text[place.span().range()];
    Excerpt {
        side,
        place,
        last_line: place.line + text.trim_end().matches('\n').count() as u32,
    }
}

impl LoopSite {
    /// The origins must end with the user's.
    pub fn new(subject: &Subject, origins: &[Origin]) -> Option<LoopSite> {
        let origin = *origins.last()?;
        let (side, span) = subject.locate(origin)?;
        let info = info(subject, origin);
        if info.is_some_and(|it| it.span.is_some_and(|span| span.file.assumption().is_some())) {
            return None;
        }
        let text = subject.sources[side].text.get(span.range())?;
        let is_rust = subject.sources[side].language == Language::Rust;
        let is_within_std = origins.len() > 1;
        let callee = if is_within_std { callee(text) } else { None };
        let head = match callee {
            Some(_) => text,
            None => text
                .split(['\n', if is_rust { '{' } else { '=' }])
                .next()?
                .trim_end(),
        };
        let function = match info.map(|it| &it.role) {
            Some(Role::Function) => function_name(text),
            _ => None,
        };
        let is_quoted = head.len() <= LONGEST_QUOTE && !head.contains('`');
        let words = match (&callee, function) {
            (Some(callee), _) => format!("the loop within `{callee}`"),
            (None, Some(function)) => format!("`{function}`"),
            _ if is_within_std && is_quoted => format!("a loop of std's within `{head}`"),
            _ if is_within_std => format!("a loop of std's on the {}", side.name()),
            _ if is_quoted => format!("`{head}`"),
            _ => format!("the {} loop", side.name()),
        };
        let start = span.start as usize;
        Some(LoopSite {
            excerpt: excerpt(subject, side, span_of(start..start + head.len())),
            words,
            callee,
        })
    }
}

/// The name of what an expression calls last.
fn callee(text: &str) -> Option<String> {
    let path = match syn::parse_str(text).ok()? {
        syn::Expr::MethodCall(call) => return Some(call.method.to_string()),
        syn::Expr::Macro(call) => call.mac.path,
        syn::Expr::Call(call) => match *call.func {
            syn::Expr::Path(function) => function.path,
            _ => return None,
        },
        _ => return None,
    };
    Some(path.segments.last()?.ident.to_string())
}

fn function_name(text: &str) -> Option<&str> {
    let rest = text.split_once("fn ").map_or(text, |(_, rest)| rest);
    super::words(rest).next()
}
