//! Reads a format string.

use crate::{Diagnostic, Name, Span};

pub(super) enum Piece {
    Text(String),
    Hole(Hole),
}

/// `{argument:style}`
pub(super) struct Hole {
    /// The position of the argument shown.
    pub argument: usize,
    /// The position of the argument that a precision of `*` takes.
    pub starred: usize,
    /// What follows the colon.
    pub style: String,
}

/// `[[fill]align][sign][#][0][width][.precision][base]`. A space stands for a character that is left out.
pub(super) struct Style {
    pub fill: char,
    pub align: char,
    pub sign: char,
    pub alternate: bool,
    pub zero: bool,
    pub width: Option<Width>,
    pub precision: Option<Width>,
    /// The last character, which picks the trait.
    pub base: char,
    /// The `x` of `{:x?}`.
    pub debug_base: char,
}

pub(super) enum Width {
    Fixed(u16),
    Argument(usize),
}

/// Finds the arguments that a format string refers to.
pub(super) struct Template {
    /// The name of each argument that has one. The variables that the string captures come last.
    pub names: Vec<Option<Name>>,
    next_position: usize,
    span: Span,
}

impl Template {
    pub fn new(names: Vec<Option<Name>>, span: Span) -> Template {
        Template {
            names,
            next_position: 0,
            span,
        }
    }

    pub fn pieces(&mut self, mut rest: &str) -> Result<Vec<Piece>, Diagnostic> {
        let (mut pieces, mut text) = (Vec::new(), String::new());
        loop {
            let (before, after) = rest.split_at(rest.find(['{', '}']).unwrap_or(rest.len()));
            text.push_str(before);
            if after.starts_with("{{") || after.starts_with("}}") {
                text.push_str(&after[..1]);
                rest = &after[2..];
                continue;
            }
            if !text.is_empty() {
                pieces.push(Piece::Text(std::mem::take(&mut text)));
            }
            if after.is_empty() {
                return Ok(pieces);
            }
            let Some((hole, after)) = after
                .strip_prefix('{')
                .and_then(|inside| inside.split_once('}'))
            else {
                return Err(Diagnostic::new(
                    self.span,
                    "invalid format string: a brace is unmatched",
                ));
            };
            let (name, style) = hole.split_once(':').unwrap_or((hole, ""));
            // A precision of `*` takes the next argument, before the value does.
            let starred = self.next_position;
            self.next_position += usize::from(style.contains(".*"));
            let argument = self.position(name.trim())?;
            pieces.push(Piece::Hole(Hole {
                argument,
                starred,
                style: style.trim_end().into(),
            }));
            rest = after;
        }
    }

    fn position(&mut self, name: &str) -> Result<usize, Diagnostic> {
        let position = if name.is_empty() {
            self.next_position += 1;
            self.next_position - 1
        } else if let Ok(position) = name.parse() {
            position
        } else if let Some(position) = self
            .names
            .iter()
            .position(|own| own.as_deref() == Some(name))
        {
            position
        } else {
            self.names.push(Some(name.into()));
            self.names.len() - 1
        };
        if position >= self.names.len() {
            return Err(Diagnostic::new(
                self.span,
                "the format string names more arguments than are given",
            ));
        }
        Ok(position)
    }

    /// A number, or the name or position of an argument before a `$`.
    fn count(&mut self, text: &str, style: &str) -> Result<Width, Diagnostic> {
        match (text.strip_suffix('$'), text.parse()) {
            (Some(name), _) => Ok(Width::Argument(self.position(name)?)),
            (_, Ok(count)) => Ok(Width::Fixed(count)),
            _ => Err(Diagnostic::unsupported(
                self.span,
                format!("the format `{{:{style}}}`"),
            )),
        }
    }

    pub fn style(&mut self, hole: &Hole) -> Result<Style, Diagnostic> {
        let style = hole.style.as_str();
        let is_align = |character| matches!(character, '<' | '^' | '>');
        let (fill, align, mut rest) = match (style.chars().next(), style.chars().nth(1)) {
            (Some(fill), Some(align)) if is_align(align) => {
                (fill, align, &style[fill.len_utf8() + 1..])
            }
            (Some(align), _) if is_align(align) => (' ', align, &style[1..]),
            _ => (' ', ' ', style),
        };
        let flags = ['+', '-', '#', '0'];
        let [plus, minus, alternate, zero] = flags.map(|flag| match rest.strip_prefix(flag) {
            Some(after) if !after.starts_with('$') => {
                rest = after;
                true
            }
            _ => false,
        });
        let sign = match (plus, minus) {
            (true, _) => '+',
            (_, true) => '-',
            _ => ' ',
        };
        let (counts, base) = split_last(rest, &['x', 'X', 'b', 'o', 'e', 'E', '?']);
        let (counts, debug_base) = split_last(counts, &['x', 'X']);
        let (width, precision) = counts.split_once('.').unwrap_or((counts, ""));
        let width = match width {
            "" => None,
            _ => Some(self.count(width, style)?),
        };
        let precision = match precision {
            "" => None,
            "*" => Some(Width::Argument(self.position(&hole.starred.to_string())?)),
            _ => Some(self.count(precision, style)?),
        };
        Ok(Style {
            fill,
            align,
            sign,
            alternate,
            zero,
            width,
            precision,
            base,
            debug_base,
        })
    }
}

/// The text before its last character and that character, if it is one of those given.
fn split_last<'a>(text: &'a str, lasts: &[char]) -> (&'a str, char) {
    match text.strip_suffix(lasts) {
        Some(before) => (before, char::from(text.as_bytes()[before.len()])),
        None => (text, ' '),
    }
}
