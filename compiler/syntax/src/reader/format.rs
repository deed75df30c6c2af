//! Expands the formatting macros. The arguments are borrowed first, and then each piece is written in turn.

use crate::ast::{
    Block, Expr, ExprKind, Ident, Let, Literal, Path, Pattern, PatternKind, Segment, Statement,
};
use crate::{Diagnostic, LIBRARY_ROOT, Name, Span};

const TEXT: &str = "text#";

struct Expansion {
    /// Each with its name, if it has one.
    arguments: Vec<(Option<Name>, Expr)>,
    next_position: usize,
    span: Span,
}

pub(super) fn expand(name: &str, arguments: Vec<Expr>, span: Span) -> ExprKind {
    let mut arguments = arguments.into_iter();
    let destination = if name.starts_with("write") {
        arguments.next()
    } else {
        None
    };
    let mut template = match arguments.next().map(|first| first.kind) {
        Some(ExprKind::Literal(Literal::Str(template))) => template.to_string(),
        None if name.ends_with("ln") => String::new(),
        _ => {
            return ExprKind::Refused(Box::new(Diagnostic::new(
                span,
                "the format must be a string literal",
            )));
        }
    };
    template.extend(name.ends_with("ln").then_some('\n'));
    let named = |argument: Expr| match argument.kind {
        ExprKind::Assign(name, value) => match name.kind {
            ExprKind::Path(path) => (path.as_ident().map(|ident| ident.name.clone()), *value),
            _ => (None, *value),
        },
        _ => (None, argument),
    };
    let mut expansion = Expansion {
        arguments: arguments.map(named).collect(),
        next_position: 0,
        span,
    };
    match expansion.pieces(&template) {
        Ok(pieces) => expansion.write(
            name.starts_with("print"),
            name.starts_with("eprint"),
            pieces,
            destination,
        ),
        Err(error) => ExprKind::Refused(Box::new(error)),
    }
}

impl Expansion {
    fn node(&self, kind: ExprKind) -> Expr {
        Expr {
            kind,
            span: self.span,
        }
    }

    fn path(&self, names: &[&str]) -> Expr {
        self.node(ExprKind::Path(Path::new(names, self.span)))
    }

    fn call(&self, names: &[&str], arguments: Vec<Expr>) -> Expr {
        self.node(ExprKind::Call(
            Box::new(self.path(&[&[LIBRARY_ROOT], names].concat())),
            arguments,
        ))
    }

    fn borrow(&self, mutable: bool, place: Expr) -> Expr {
        self.node(ExprKind::Borrow(mutable, Box::new(place)))
    }

    fn bind(&self, name: &str, value: Expr) -> Statement {
        let (span, ident) = (
            self.span,
            Ident {
                name: name.into(),
                span: self.span,
            },
        );
        let pattern = Pattern {
            kind: PatternKind::Name {
                ident,
                by_ref: false,
                mutable: name == TEXT,
                inner: None,
            },
            span,
        };
        Statement::Let(Box::new(Let {
            pattern,
            ty: None,
            value: Some(value),
            otherwise: None,
            span,
        }))
    }

    fn write(
        mut self,
        prints: bool,
        discards: bool,
        pieces: Vec<Expr>,
        destination: Option<Expr>,
    ) -> ExprKind {
        let arguments = std::mem::take(&mut self.arguments).into_iter().enumerate();
        let mut statements: Vec<_> = arguments
            .map(|(index, (_, value))| {
                self.bind(&format!("shown#{index}"), self.borrow(false, value))
            })
            .collect();
        statements.extend(
            (!prints).then(|| self.bind(TEXT, self.call(&["string", "String", "new"], Vec::new()))),
        );
        statements.extend(pieces.into_iter().map(|piece| {
            let expr = match prints {
                true => self.call(&["intrinsics", "print"], vec![piece]),
                false => self.call(
                    &["string", "String", "push_str"],
                    vec![self.borrow(true, self.path(&[TEXT])), piece],
                ),
            };
            Statement::Expr {
                expr,
                has_semicolon: true,
            }
        }));
        let tail = (!prints && !discards).then(|| self.path(&[TEXT]));
        let block = ExprKind::Block(Box::new(Block {
            statements,
            tail,
            ..Block::default()
        }));
        match destination {
            Some(destination) => ExprKind::Method(
                Box::new(Segment::new("write_str", self.span)),
                vec![destination, self.borrow(false, self.node(block))],
            ),
            None => block,
        }
    }

    /// Each piece is a `&str`, or converts to one.
    fn pieces(&mut self, template: &str) -> Result<Vec<Expr>, Diagnostic> {
        let (mut pieces, mut plain, mut rest) = (Vec::new(), String::new(), template);
        loop {
            let (before, after) = rest.split_at(rest.find(['{', '}']).unwrap_or(rest.len()));
            plain.push_str(before);
            if after.starts_with("{{") || after.starts_with("}}") {
                plain.push_str(&after[..1]);
                rest = &after[2..];
                continue;
            }
            if !plain.is_empty() {
                pieces.push(self.node(ExprKind::Literal(Literal::Str(
                    std::mem::take(&mut plain).into(),
                ))));
            }
            if after.is_empty() {
                return Ok(pieces);
            }
            let hole = after
                .strip_prefix('{')
                .and_then(|inside| inside.split_once('}'));
            let (hole, after) = hole.ok_or_else(|| {
                Diagnostic::new(self.span, "invalid format string: a brace is unmatched")
            })?;
            let shown = self.hole(hole)?;
            pieces.push(self.borrow(false, shown));
            rest = after;
        }
    }

    fn argument(&mut self, name: &str) -> Result<Expr, Diagnostic> {
        let position = match name.parse() {
            Ok(position) => position,
            Err(_) if name.is_empty() => {
                self.next_position += 1;
                self.next_position - 1
            }
            Err(_) => self
                .arguments
                .iter()
                .position(|(own, _)| own.as_deref() == Some(name))
                .unwrap_or_else(|| {
                    self.arguments.push((Some(name.into()), self.path(&[name])));
                    self.arguments.len() - 1
                }),
        };
        if position >= self.arguments.len() {
            return Err(Diagnostic::new(
                self.span,
                "the format string names more arguments than are given",
            ));
        }
        Ok(self.path(&[&format!("shown#{position}")]))
    }

    /// `argument:[[fill]align][+][#][0][width][base]`
    fn hole(&mut self, hole: &str) -> Result<Expr, Diagnostic> {
        let (name, style) = hole.split_once(':').unwrap_or((hole, ""));
        let (value, style) = (self.argument(name.trim())?, style.trim_end());
        if let Some(function) = [("", "display"), ("?", "debug")]
            .iter()
            .find(|(own, _)| *own == style)
        {
            return Ok(self.call(&["fmt", function.1], vec![value]));
        }
        let is_align = |character: &char| matches!(character, '<' | '^' | '>');
        let (fill, align, mut rest) =
            match (style.chars().next(), style.chars().nth(1).filter(is_align)) {
                (Some(fill), Some(align)) => (fill, align, &style[fill.len_utf8() + 1..]),
                (Some(align), None) if is_align(&align) => (' ', align, &style[1..]),
                _ => (' ', ' ', style),
            };
        let flags = ['+', '#', '0'].map(|flag| {
            let after = rest
                .strip_prefix(flag)
                .filter(|after| !after.starts_with('$'));
            Literal::Bool(after.inspect(|after| rest = after).is_some())
        });
        let (width, base) = rest
            .strip_suffix(['x', 'X', 'b', 'o'])
            .map_or((rest, ' '), |width| {
                (width, char::from(rest.as_bytes()[width.len()]))
            });
        let width = match (width.strip_suffix('$'), width.parse::<u16>()) {
            (Some(name), _) if !name.contains('.') => {
                ExprKind::Deref(Box::new(self.argument(name)?))
            }
            (_, parsed) if parsed.is_ok() || width.is_empty() => {
                ExprKind::Literal(Literal::Int(parsed.unwrap_or(0).into(), "".into()))
            }
            _ => {
                return Err(Diagnostic::unsupported(
                    self.span,
                    format!("the format `{{:{style}}}`"),
                ));
            }
        };
        let literals = [
            Literal::Char(fill),
            Literal::Char(align),
            Literal::Char(base),
        ]
        .into_iter()
        .chain(flags)
        .map(ExprKind::Literal);
        let names = [
            "fill",
            "align",
            "base",
            "plus",
            "alternate",
            "zero",
            "width",
        ]
        .map(|name| Ident {
            name: name.into(),
            span: self.span,
        });
        let fields = names
            .into_iter()
            .zip(literals.chain([width]).map(|kind| self.node(kind)))
            .collect();
        let style = self.node(ExprKind::Struct(
            Path::new(&[LIBRARY_ROOT, "fmt", "Style"], self.span),
            fields,
            None,
        ));
        Ok(self.call(&["fmt", "styled"], vec![value, style]))
    }
}
