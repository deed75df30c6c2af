//! The macros of std that only the compiler can expand, where their result is known exactly.

use proc_macro2::Literal;

use super::paths::Resolution;
use super::render::render;
use super::token::{Context, Kind, Token, inside, split_at_commas, trees, unwrapped};
use super::{Expander, cfg};
use crate::{Diagnostic, Name, Span};

/// rustc breaks a longer text into lines.
const LONGEST_STRINGIFIED: usize = 64;

impl Expander<'_> {
    /// None if it is no such macro. `call` is the outermost one.
    pub(super) fn builtin(
        &mut self,
        name: &str,
        input: &[Token],
        call: Span,
    ) -> Result<Option<Vec<Token>>, Diagnostic> {
        let token = |kind, text: String| Token {
            kind,
            text: text.into(),
            written: call,
            context: Context::ROOT,
        };
        let string = |text: &str| token(Kind::Literal, Literal::string(text).to_string());
        let refusal = |what: &str| Diagnostic::unsupported(call, format!("`{name}!` {what}"));
        let arguments = split_at_commas(input);
        let result = match (name, &arguments[..]) {
            ("cfg", [condition]) => {
                self.result.asks_about_build |= !cfg::is_fixed(condition);
                let holds = cfg::holds(&self.build, condition);
                let holds = holds.ok_or_else(|| refusal("of this condition"))?;
                token(Kind::Word, holds.to_string())
            }
            ("cfg_select", _) => {
                let chosen = self.select(input);
                return Ok(Some(chosen.ok_or_else(|| refusal("of these conditions"))?));
            }
            ("line" | "column", []) => {
                let (line, column) = self.files[call.file].line_and_column(call.start);
                let number = if name == "line" { line } else { column };
                token(Kind::Literal, format!("{number}u32"))
            }
            ("stringify", _) => {
                let text = self.stringify(unwrapped(input));
                string(&text.ok_or_else(|| refusal("of tokens whose spacing rustc chooses"))?)
            }
            ("concat", _) => {
                let mut text = String::new();
                for argument in arguments {
                    let part = self.literal_text(argument, call)?;
                    text += &part.ok_or_else(|| refusal("of this argument"))?;
                }
                string(&text)
            }
            ("compile_error", [message]) if !self.is_in_doubt => {
                let message = self.literal_text(message, call)?.unwrap_or_default();
                self.stop(Diagnostic::new(call, message));
                return Ok(None);
            }
            ("include" | "include_str" | "include_bytes", [path]) => {
                let path = self.literal_text(path, call)?;
                let file = path.and_then(|path| self.files.open_beside(call.file, &path));
                let file = file.ok_or_else(|| refusal("of a file that cannot be read as text"))?;
                let text = self.files[file].text.clone();
                match name {
                    "include" => return self.files.tokens(file).map(Some),
                    "include_str" => string(&text),
                    _ => token(
                        Kind::Literal,
                        Literal::byte_string(text.as_bytes()).to_string(),
                    ),
                }
            }
            _ => return Ok(None),
        };
        Ok(Some(vec![result]))
    }

    /// The first arm of a `cfg_select!` whose condition holds.
    fn select(&mut self, input: &[Token]) -> Option<Vec<Token>> {
        let trees: Vec<&[Token]> = trees(input).collect();
        let (mut rest, mut chosen) = (&trees[..], None);
        while let Some(arrow) = rest.iter().position(|tree| tree[0].is("=>")) {
            let (condition, after) = (rest[..arrow].concat(), &rest[arrow + 1..]);
            let (body, length) = if after.first()?[0].is("{") {
                (inside(after[0]).to_vec(), 1)
            } else {
                let length = after.iter().take_while(|tree| !tree[0].is(",")).count();
                (after[..length].concat(), length)
            };
            let is_default = matches!(&condition[..], [only] if only.is("_"));
            if chosen.is_none() && (is_default || cfg::holds(&self.build, &condition)?) {
                chosen = Some(body);
            } else {
                self.result.left_out.push(render(&body).text);
            }
            let has_comma = after.get(length).is_some_and(|tree| tree[0].is(","));
            rest = &after[length + usize::from(has_comma)..];
        }
        chosen
    }

    /// What `concat!` makes of an argument, which is a literal or a call that expands to one.
    fn literal_text(&mut self, tokens: &[Token], call: Span) -> Result<Option<String>, Diagnostic> {
        let tokens = unwrapped(tokens);
        if let Some(bang) = tokens.iter().position(|token| token.is("!")) {
            let words = tokens[..bang].iter().filter(|it| it.kind == Kind::Word);
            let path: Vec<Name> = words.map(|word| word.text.clone()).collect();
            let resolution = self.resolve_macro(path, tokens[0].context);
            if resolution == Resolution::Unknown || !self.descend(call) {
                return Ok(None);
            }
            let text = match self.expand_once(&resolution, inside(&tokens[bang + 1..]), call) {
                Ok(Some(output)) => self.literal_text(&output, call),
                other => other.map(|_| None),
            };
            self.budget.depth -= 1;
            return text;
        }
        let (sign, tokens) = match tokens {
            [minus, rest @ ..] if minus.is("-") => ("-", unwrapped(rest)),
            _ => ("", tokens),
        };
        let [literal] = tokens else {
            return Ok(None);
        };
        Ok(match syn::parse_str(&literal.text) {
            Ok(syn::Lit::Str(text)) => Some(text.value()),
            Ok(syn::Lit::Char(character)) => Some(character.value().into()),
            Ok(syn::Lit::Bool(bool)) => Some(bool.value.to_string()),
            Ok(syn::Lit::Int(int)) => Some(format!("{sign}{}", int.base10_digits())),
            Ok(syn::Lit::Float(float)) if !literal.text.contains(['e', 'E']) => {
                Some(format!("{sign}{}", float.base10_digits()))
            }
            _ => None,
        })
    }

    /// rustc keeps the spacing of what stands in a file, but for some spaces that it drops. What a macro's body
    /// holds, it lays out anew.
    fn stringify(&self, tokens: &[Token]) -> Option<String> {
        let Some((first, rest)) = tokens.split_first() else {
            return Some(String::new());
        };
        let mut text = first.text.to_string();
        for (previous, token) in tokens.iter().zip(rest) {
            let is_plain = |it: &Token| {
                it.context == Context::ROOT && !matches!(&*it.text, "" | "{" | "$" | "#")
            };
            if !is_plain(previous)
                || !is_plain(token)
                || previous.written.file != token.written.file
            {
                return None;
            }
            let gap = previous.written.end as usize..token.written.start as usize;
            let gap = self.files[token.written.file].text.get(gap)?;
            let may_be_dropped = previous.opens()
                || previous.is(".")
                || token.closes()
                || matches!(&*token.text, "," | ";" | ".")
                || previous.kind == Kind::Word && token.is("(");
            if !gap.is_empty() && (may_be_dropped || !gap.trim().is_empty()) {
                return None;
            }
            text += if gap.is_empty() { "" } else { " " };
            text += &token.text;
        }
        (rest.is_empty() || text.len() <= LONGEST_STRINGIFIED).then_some(text)
    }
}
