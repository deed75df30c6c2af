//! Leaves the library's methods unread until they are needed, since a program reaches few of them.

use std::cell::OnceCell;
use std::ops::Deref;
use std::rc::Rc;

use super::Reader;
use super::ast::{Function, FunctionKind, Visibility};
use crate::{Name, Span, library};

#[derive(Debug)]
pub(crate) struct LazyFunction {
    pub name: Name,
    visibility: Visibility,
    /// Its text, from the word `fn` on.
    span: Span,
    read: OnceCell<Function>,
}

impl LazyFunction {
    pub(super) fn ready(function: Function) -> Rc<LazyFunction> {
        let (name, visibility, span) = (function.ident.name.clone(), function.visibility, function.span);
        Rc::new(LazyFunction { name, visibility, span, read: function.into() })
    }

    pub(super) fn get_mut(&mut self) -> Option<&mut Function> {
        self.read.get_mut()
    }
}

impl Deref for LazyFunction {
    type Target = Function;

    fn deref(&self) -> &Function {
        self.read.get_or_init(|| {
            let method: syn::TraitItemFn =
                syn::parse_str(library::text(self.span)).expect("the library parses");
            let mut reader =
                Reader { library: self.span.library, offset: self.span.start, ..Reader::default() };
            reader.function(&method.sig, self.visibility, FunctionKind::Plain, method.default.as_ref())
        })
    }
}

impl Reader {
    /// The text with spaces for its comments and its methods. It must be laid out as rustfmt does it.
    pub(super) fn outline(&mut self, text: &str) -> String {
        let (mut outline, mut rest, mut is_foreign) = (String::with_capacity(text.len()), text, false);
        while !rest.is_empty() {
            let line = rest.split_inclusive('\n').next().unwrap_or(rest);
            is_foreign |= line.starts_with("extern");
            let method = self.method(rest, outline.len()).filter(|_| !is_foreign);
            let length =
                method.as_ref().map_or(line.len(), |method| method.span.end as usize - outline.len());
            if method.is_some() || line.trim_start().starts_with("//") {
                outline += &" ".repeat(length);
            } else {
                outline += line;
            }
            self.unread.extend(method);
            rest = &rest[length..];
        }
        outline
    }

    /// The method whose first line starts the text.
    fn method(&self, text: &str, offset: usize) -> Option<LazyFunction> {
        let words = text.strip_prefix("    ")?;
        let (visibility, words) = [("pub ", Visibility::Public), ("pub(crate) ", Visibility::Crate)]
            .into_iter()
            .find_map(|(prefix, visibility)| Some((visibility, words.strip_prefix(prefix)?)))
            .unwrap_or((Visibility::Private, words));
        let words = words.strip_prefix("unsafe ").unwrap_or(words);
        let name = words.strip_prefix("fn ")?.split(['(', '<']).next()?.into();
        let (mut end, mut is_open) = (0, false);
        text.split_inclusive('\n').find(|line| {
            end += line.len();
            let line = line.trim_end();
            is_open |= line.ends_with('{');
            if is_open { line == "    }" } else { line.ends_with([';', '}']) }
        })?;
        let (start, end) = ((offset + text.len() - words.len()) as u32, (offset + end) as u32);
        Some(LazyFunction {
            name,
            visibility,
            span: Span { start, end, library: self.library },
            read: OnceCell::new(),
        })
    }

    /// The methods that the outline has left out between these braces.
    pub(super) fn unread_methods(
        &mut self,
        braces: &syn::token::Brace,
        of_trait: bool,
    ) -> Vec<Rc<LazyFunction>> {
        if self.unread.is_empty() {
            return Vec::new();
        }
        let end = self.span(braces.span.close()).start;
        let count = self.unread.partition_point(|method| method.span.start < end);
        let seen = |method: LazyFunction| {
            if of_trait { LazyFunction { visibility: Visibility::Public, ..method } } else { method }
        };
        self.unread.drain(..count).map(seen).map(Rc::new).collect()
    }
}
