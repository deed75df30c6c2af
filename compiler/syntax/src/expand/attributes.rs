//! Applies `cfg`, `cfg_attr` and `test` to the node that bears them.

use std::ops::Range;

use quote::ToTokens;
use syn::Attribute;

use super::render::render;
use super::token::{Token, flatten, inside, split_at_commas, unwrapped};
use super::{Edit, Expander, Origin, cfg, range_of};
use crate::{FileId, reader};

/// The attributes that the expander reads.
const READ: [&str; 8] = [
    "bench",
    "cfg",
    "cfg_attr",
    "macro_export",
    "macro_use",
    "path",
    "recursion_limit",
    "test",
];

/// What a node's attributes come to in this build.
#[derive(Default)]
pub(super) struct Attributes {
    /// The contents of those that the expander reads, and of all that a `cfg_attr` gives.
    active: Vec<Vec<Token>>,
    /// The text for each `cfg` and `cfg_attr` that is decided.
    edits: Vec<(Range<usize>, String)>,
    pub is_absent: bool,
    /// Whether every build that is no test leaves it out.
    is_never_built: bool,
    /// Whether a build script decides if it is there.
    pub is_in_doubt: bool,
}

impl Attributes {
    /// What follows the name in the attribute that has it.
    pub fn get(&self, name: &str) -> Option<&[Token]> {
        let found = self.active.iter().find(|it| it[0].is(name))?;
        Some(&found[1..])
    }
}

impl Expander<'_> {
    /// The tokens between a pair of brackets of the current unit.
    pub(super) fn tokens_within(
        &self,
        brackets: Range<usize>,
        stream: impl FnOnce() -> proc_macro2::TokenStream,
    ) -> Vec<Token> {
        match &self.current().origin {
            Origin::File(file) => {
                let mut tokens = Vec::new();
                flatten(&mut tokens, stream(), *file);
                tokens
            }
            Origin::Expansion {
                tokens, offsets, ..
            } => {
                // An invisible bracket may share its offset with a real one.
                let is_real = |index: &usize| !tokens[*index].text.is_empty();
                let at = |offset| {
                    (offsets.partition_point(|it| *it < offset)..tokens.len()).find(is_real)
                };
                match (at(brackets.start), at(brackets.end - 1)) {
                    (Some(open), Some(close)) if open < close => tokens[open + 1..close].to_vec(),
                    _ => Vec::new(),
                }
            }
        }
    }

    pub(super) fn read_attributes(&mut self, attributes: &[Attribute]) -> Attributes {
        let mut read = Attributes::default();
        for attribute in attributes {
            if !READ.iter().any(|name| attribute.path().is_ident(name)) {
                continue;
            }
            let brackets = attribute.bracket_token.span.join().byte_range();
            let contents =
                self.tokens_within(brackets.clone(), || attribute.meta.to_token_stream());
            let first = read.active.len();
            self.apply(&mut read, &contents);
            if attribute.path().is_ident("cfg") || attribute.path().is_ident("cfg_attr") {
                let bang = if matches!(attribute.style, syn::AttrStyle::Outer) {
                    ""
                } else {
                    "!"
                };
                let kept = read.active[first..].iter();
                let text = kept.map(|it| format!("#{bang}[{}] ", render(it).text));
                let start = attribute.pound_token.span.byte_range().start;
                read.edits.push((start..brackets.end, text.collect()));
            }
        }
        read
    }

    fn apply(&mut self, read: &mut Attributes, contents: &[Token]) {
        let contents = unwrapped(contents);
        let Some((name, rest)) = contents.split_first() else {
            return;
        };
        if rest.is_empty() && (name.is("test") || name.is("bench")) {
            (read.is_absent, read.is_never_built) = (true, true);
        }
        let parts = split_at_commas(inside(rest));
        let ("cfg" | "cfg_attr", [condition, given @ ..]) = (&*name.text, &parts[..]) else {
            return read.active.push(contents.to_vec());
        };
        match cfg::holds(&self.build, condition) {
            Some(true) => given.iter().for_each(|it| self.apply(read, it)),
            Some(false) if name.is("cfg") => {
                read.is_absent = true;
                read.is_never_built |= cfg::is_fixed(condition);
            }
            Some(false) => {}
            // The reader refuses what bears it.
            None => {
                read.is_in_doubt = true;
                read.active.push(contents.to_vec());
            }
        }
    }

    /// Removes a node that this build leaves out, with any comma after it. Otherwise it gives the attributes.
    pub(super) fn configure(
        &mut self,
        attributes: &[Attribute],
        node: &impl ToTokens,
    ) -> Option<Attributes> {
        let read = self.read_attributes(attributes);
        if !read.is_absent {
            return Some(read);
        }
        let range = range_of(node);
        let after = skip_trivia(&self.current().text[range.end..]);
        let end = match after.strip_prefix(',') {
            Some(rest) => self.current().text.len() - rest.len(),
            None => range.end,
        };
        self.leave_out(&read, range.start..end);
        None
    }

    pub(super) fn leave_out(&mut self, attributes: &Attributes, range: Range<usize>) {
        if !attributes.is_never_built {
            let text = &self.current().text[range.clone()];
            let tokens = reader::parse_with(text, FileId::EXPANDED, |input| input.parse());
            let tokens = tokens.map_or_else(|_| text.to_owned(), reader::without_docs);
            self.result.left_out.push(tokens);
        }
        self.remove(range);
    }

    /// Writes the attributes of a node that stays as they are in this build.
    pub(super) fn rewrite(&mut self, attributes: &Attributes) {
        for (range, text) in &attributes.edits {
            self.edit(range.clone(), Edit::Text(text.clone()));
        }
    }

    /// `configure` and `rewrite`, for a node that nothing replaces.
    pub(super) fn keeps(&mut self, attributes: &[Attribute], node: &impl ToTokens) -> bool {
        let read = self.configure(attributes, node);
        read.inspect(|read| self.rewrite(read)).is_some()
    }
}

/// What follows the blanks and comments at the start.
fn skip_trivia(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let end = match text.get(..2) {
            Some("//") => "\n",
            Some("/*") => "*/",
            _ => return text,
        };
        text = text.split_once(end).map_or("", |(_, rest)| rest);
    }
}

pub(super) fn of_expr(expr: &syn::Expr) -> &[Attribute] {
    macro_rules! of_any {
        ($($variant:ident)*) => {
            match expr {
                $(syn::Expr::$variant(it) => &it.attrs,)*
                _ => &[],
            }
        };
    }
    of_any!(
        Array Assign Async Await Binary Block Break Call Cast Closure Const Continue Field ForLoop If Index Let Lit
        Loop Macro Match MethodCall Paren Path Range RawAddr Reference Repeat Return Struct Try Tuple Unary Unsafe While
    )
}
