//! Expands the macros that format values.
//!
//! Each borrows its arguments in the head of a `match`, as std's do, so that their temporaries live as
//! long as they do there. `println!("x = {}", f(x))` becomes
//!
//! ```text
//! { match &f(x) { shown => { print("x = "); print_display(shown); print("\n"); } }; }
//! ```

mod template;

use self::template::{Hole, Piece, Template, Width};
use crate::ast::{
    Arm, BinaryOp, Block, Closure, Expr, ExprKind, Ident, Let, Literal, Path, Pattern, PatternKind,
    Segment, Statement,
};
use crate::{Diagnostic, LIBRARY_ROOT, Name, Span};

// A user cannot write these names, so they hide none of theirs.
const TEXT: &str = "text#";
const FORMATTER: &str = "f#";

pub(super) struct Argument {
    pub name: Option<Name>,
    pub value: Expr,
}

/// `format!`, `format_args!`, `print!`, `eprint!`, `write!` and their `ln` forms.
pub(super) fn expand(name: &str, mut arguments: Vec<Argument>, span: Span) -> ExprKind {
    let mut destination = None;
    if name.starts_with("write") && !arguments.is_empty() {
        destination = Some(arguments.remove(0).value);
    }
    let ending = if name.ends_with("ln") { "\n" } else { "" };
    let expanded =
        Expansion::new(arguments, ending, span).and_then(|expansion| match destination {
            Some(destination) => expansion.write(destination),
            None if name == "format_args" => Ok(expansion.arguments()?.kind),
            None if name == "format" => expansion.format(),
            None if name.starts_with("print") => expansion.print(),
            None => Ok(statement(expansion.discard(Vec::new(), None))),
        });
    expanded.unwrap_or_else(|error| ExprKind::Refused(Box::new(error)))
}

/// A panic's message is not compared, but making it runs the user's code.
pub(super) fn panic(arguments: Vec<Argument>, default_message: &str, span: Span) -> ExprKind {
    fail(arguments, default_message, Vec::new(), span)
}

/// `assert_eq!` or `assert_ne!`
pub(super) fn assert_equal(
    wants_equal: bool,
    operands: [Expr; 2],
    message: Vec<Argument>,
    span: Span,
) -> ExprKind {
    let make = Maker(span);
    let names = ["left#", "right#"];
    let [left, right] =
        names.map(|name| Box::new(make.node(ExprKind::Deref(Box::new(make.variable(name))))));
    let is_equal = Box::new(make.node(ExprKind::Binary(BinaryOp::Eq, left, right)));
    let shown =
        names.map(|name| make.call(&["intrinsics", "run_debug"], vec![make.variable(name)]));
    let default_message = if wants_equal {
        "assertion `left == right` failed"
    } else {
        "assertion `left != right` failed"
    };
    let failure = Box::new(make.node(fail(message, default_message, shown.into(), span)));
    let success = Box::new(make.node(ExprKind::Tuple(Vec::new())));
    let (then, otherwise) = if wants_equal {
        (success, failure)
    } else {
        (failure, success)
    };
    let test = make.node(ExprKind::If(is_equal, then, Some(otherwise)));
    make.borrowing(
        names.map(Name::from).into_iter().zip(operands).collect(),
        test,
    )
    .kind
}

/// `assert_matches!`, given the arm for a value that matches. Its temporaries end with it.
pub(super) fn assert_matches(
    value: Expr,
    success: Arm,
    message: Vec<Argument>,
    span: Span,
) -> ExprKind {
    let (make, name) = (Maker(span), "left#");
    let kind = PatternKind::Name {
        ident: make.ident(name),
        by_ref: true,
        mutable: false,
        inner: None,
    };
    let shown = make.call(&["intrinsics", "run_debug"], vec![make.variable(name)]);
    let failure = fail(
        message,
        "assertion `left matches right` failed",
        vec![shown],
        span,
    );
    let failure = Arm {
        pattern: Pattern { kind, span },
        guard: None,
        body: make.node(failure),
    };
    statement(make.node(ExprKind::Match(Box::new(value), vec![success, failure])))
}

/// `dbg!` of one value.
pub(super) fn dbg(value: Expr, span: Span) -> Expr {
    let (make, name) = (Maker(span), "value#");
    let show = make.call(
        &["intrinsics", "run_debug"],
        vec![make.borrow(false, make.variable(name))],
    );
    make.matching(
        value,
        make.binding(name, false),
        make.block(vec![show], Some(make.variable(name))),
    )
}

/// `{ expr; }`, at whose end the temporaries of `expr` are dropped.
pub(super) fn statement(expr: Expr) -> ExprKind {
    Maker(expr.span).block(vec![expr], None).kind
}

/// Formats the message, runs `steps`, and panics.
fn fail(arguments: Vec<Argument>, default_message: &str, steps: Vec<Expr>, span: Span) -> ExprKind {
    let make = Maker(span);
    let panic = |message| make.node(ExprKind::Panic(message));
    match arguments.first().map(|first| &first.value.kind) {
        Some(ExprKind::Literal(Literal::Str(message))) => {
            let panic = panic(message.clone());
            match Expansion::new(arguments, "", span) {
                Ok(expansion) => expansion.discard(steps, Some(panic)).kind,
                Err(error) => ExprKind::Refused(Box::new(error)),
            }
        }
        // A macro such as `concat!` may give the text, which then captures nothing.
        _ if arguments.len() <= 1 => make.block(steps, Some(panic(default_message.into()))).kind,
        _ => ExprKind::Refused(Box::new(lacks_literal(span))),
    }
}

fn lacks_literal(span: Span) -> Diagnostic {
    Diagnostic::new(span, "the format must be a string literal")
}

struct Expansion {
    make: Maker,
    template: Template,
    pieces: Vec<Piece>,
    /// The arguments that are written out.
    values: Vec<Expr>,
}

impl Expansion {
    fn new(
        mut arguments: Vec<Argument>,
        ending: &str,
        span: Span,
    ) -> Result<Expansion, Diagnostic> {
        let text = if arguments.is_empty() && !ending.is_empty() {
            ending.to_owned()
        } else if !arguments.is_empty()
            && let ExprKind::Literal(Literal::Str(text)) = arguments.remove(0).value.kind
        {
            format!("{text}{ending}")
        } else {
            return Err(lacks_literal(span));
        };
        let (names, values) = arguments
            .into_iter()
            .map(|argument| (argument.name, argument.value))
            .unzip();
        let mut template = Template::new(names, span);
        Ok(Expansion {
            make: Maker(span),
            pieces: template.pieces(&text)?,
            template,
            values,
        })
    }

    fn format(mut self) -> Result<ExprKind, Diagnostic> {
        let make = self.make;
        let mut steps = Vec::new();
        for piece in std::mem::take(&mut self.pieces) {
            let arguments = vec![make.variable(TEXT), self.text_of(&piece)?];
            let longer = Box::new(make.call(&["fmt", "joined"], arguments));
            steps.push(make.node(ExprKind::Assign(Box::new(make.variable(TEXT)), longer)));
        }
        let declaration = Statement::Let(Box::new(Let {
            pattern: make.binding(TEXT, true),
            ty: None,
            value: Some(make.call(&["string", "String", "new"], Vec::new())),
            otherwise: None,
            span: make.0,
        }));
        let filling = Statement::Expr {
            expr: self.with_arguments(make.block(steps, None)),
            has_semicolon: true,
        };
        Ok(ExprKind::Block(Box::new(Block {
            statements: vec![declaration, filling],
            tail: Some(make.variable(TEXT)),
            ..Block::default()
        })))
    }

    fn print(mut self) -> Result<ExprKind, Diagnostic> {
        let make = self.make;
        let mut steps = Vec::new();
        for piece in std::mem::take(&mut self.pieces) {
            steps.push(match &piece {
                Piece::Hole(hole) if hole.style.is_empty() => {
                    make.call(&["fmt", "print_display"], vec![self.shown(hole.argument)])
                }
                Piece::Hole(hole) if hole.style == "?" => {
                    make.call(&["fmt", "print_debug"], vec![self.shown(hole.argument)])
                }
                Piece::Hole(hole) => make.call(&["fmt", "print_styled"], self.styled(hole)?),
                Piece::Text(_) => make.call(&["intrinsics", "print"], vec![self.text_of(&piece)?]),
            });
        }
        Ok(statement(self.with_arguments(make.block(steps, None))))
    }

    fn write(self, destination: Expr) -> Result<ExprKind, Diagnostic> {
        let method = Box::new(Segment::new("write_fmt", self.make.0));
        Ok(ExprKind::Method(
            method,
            vec![destination, self.arguments()?],
        ))
    }

    /// A `fmt::Arguments`, from a closure that writes the pieces until one fails.
    fn arguments(mut self) -> Result<Expr, Diagnostic> {
        let make = self.make;
        let mut pieces = std::mem::take(&mut self.pieces);
        if pieces.is_empty() {
            pieces.push(Piece::Text(String::new()));
        }
        let mut steps = Vec::new();
        for piece in &pieces {
            let formatter = make.variable(FORMATTER);
            steps.push(match piece {
                Piece::Text(_) => make.call(
                    &["fmt", "Formatter", "write_str"],
                    vec![formatter, self.text_of(piece)?],
                ),
                Piece::Hole(hole) if hole.style == "?" => make.call(
                    &["fmt", "Debug", "fmt"],
                    vec![self.shown(hole.argument), formatter],
                ),
                Piece::Hole(hole) if hole.style.is_empty() && !self.is_literal(hole) => make.call(
                    &["fmt", "Display", "fmt"],
                    vec![self.shown(hole.argument), formatter],
                ),
                Piece::Hole(hole) if !hole.style.is_empty() => {
                    let mut arguments = self.styled(hole)?;
                    arguments.push(formatter);
                    make.call(&["fmt", "write_styled"], arguments)
                }
                Piece::Hole(_) => make.call(
                    &["fmt", "write_loose"],
                    vec![formatter, self.text_of(piece)?],
                ),
            });
        }
        let last = steps.pop();
        let steps = steps
            .into_iter()
            .map(|step| make.node(ExprKind::Try(Box::new(step))));
        let closure = make.node(ExprKind::Closure(Box::new(Closure {
            is_move: true,
            parameters: vec![(make.binding(FORMATTER, false), None)],
            result: None,
            body: make.block(steps.collect(), last),
        })));
        Ok(self.with_arguments(make.call(&["fmt", "arguments"], vec![closure])))
    }

    /// Runs the user's part in making a text that is not compared, and then `more` and `tail`.
    fn discard(mut self, more: Vec<Expr>, tail: Option<Expr>) -> Expr {
        let make = self.make;
        let mut steps = Vec::new();
        for piece in std::mem::take(&mut self.pieces) {
            let Piece::Hole(hole) = piece else { continue };
            let shown = vec![self.shown(hole.argument)];
            steps.push(match hole.style.as_str() {
                "" => make.call(&["intrinsics", "run_display"], shown),
                "?" => make.call(&["intrinsics", "run_debug"], shown),
                "p" => make.call(&["intrinsics", "run_pointer_format"], shown),
                _ => match self.styled(&hole) {
                    Ok(arguments) => make.call(&["fmt", "run_styled"], arguments),
                    Err(error) => make.node(ExprKind::Refused(Box::new(error))),
                },
            });
        }
        steps.extend(more);
        self.with_arguments(make.block(steps, tail))
    }

    /// rustc may merge such an argument into the text around it.
    fn is_literal(&self, hole: &Hole) -> bool {
        let mut value = self.values.get(hole.argument).map(|value| &value.kind);
        while let Some(ExprKind::Borrow(_, inner)) = value {
            value = Some(&inner.kind);
        }
        matches!(
            value,
            Some(ExprKind::Literal(Literal::Str(_) | Literal::Int(..)))
        )
    }

    /// A `&str`, or what converts to one.
    fn text_of(&mut self, piece: &Piece) -> Result<Expr, Diagnostic> {
        let make = self.make;
        let text = match piece {
            Piece::Text(text) => {
                return Ok(make.node(ExprKind::Literal(Literal::Str(text.as_str().into()))));
            }
            Piece::Hole(hole) => {
                let value = self.shown(hole.argument);
                match hole.style.as_str() {
                    "" => make.call(&["fmt", "display"], vec![value]),
                    "?" => make.call(&["fmt", "debug"], vec![value]),
                    _ => make.call(&["fmt", "styled"], self.styled(hole)?),
                }
            }
        };
        Ok(make.borrow(false, text))
    }

    /// An `Option<usize>`.
    fn count(&self, count: Option<Width>) -> ExprKind {
        let make = self.make;
        let value = match count {
            None => {
                let none = Path::new(&[LIBRARY_ROOT, "option", "Option", "None"], make.0);
                return ExprKind::Path(none);
            }
            Some(Width::Fixed(count)) => {
                make.node(ExprKind::Literal(Literal::Int(count.into(), "".into())))
            }
            Some(Width::Argument(position)) => {
                make.call(&["fmt", "check_width"], vec![self.shown(position)])
            }
        };
        make.call(&["option", "Option", "Some"], vec![value]).kind
    }

    /// The value, as one whose `Display` is the trait that the hole names, and the library's `fmt::Style`.
    fn styled(&mut self, hole: &Hole) -> Result<Vec<Expr>, Diagnostic> {
        let (make, style) = (self.make, self.template.style(hole)?);
        let view = match style.base {
            '?' => Some("by_debug"),
            'b' => Some("by_binary"),
            'o' => Some("by_octal"),
            'x' => Some("by_lower_hex"),
            'X' => Some("by_upper_hex"),
            'e' => Some("by_lower_exp"),
            'E' => Some("by_upper_exp"),
            _ => None,
        };
        let mut value = self.shown(hole.argument);
        if let Some(view) = view {
            value = make.borrow(false, make.call(&["fmt", "views", view], vec![value]));
        }
        let character = |it| ExprKind::Literal(Literal::Char(it));
        let flag = |it| ExprKind::Literal(Literal::Bool(it));
        let fields = [
            ("fill", character(style.fill)),
            ("align", character(style.align)),
            ("sign", character(style.sign)),
            ("base", character(style.base)),
            ("debug_base", character(style.debug_base)),
            ("alternate", flag(style.alternate)),
            ("zero", flag(style.zero)),
            ("width", self.count(style.width)),
            ("precision", self.count(style.precision)),
        ];
        let fields = fields.map(|(name, value)| (make.ident(name), make.node(value)));
        let path = Path::new(&[LIBRARY_ROOT, "fmt", "Style"], make.0);
        let style = make.node(ExprKind::Struct(path, fields.into(), None));
        Ok(vec![value, style])
    }

    fn shown(&self, position: usize) -> Expr {
        self.make.variable(&shown_name(position))
    }

    /// `body`, in which each argument is borrowed.
    fn with_arguments(self, body: Expr) -> Expr {
        let captured = self.template.names[self.values.len()..].iter().flatten();
        let values = self
            .values
            .into_iter()
            .chain(captured.map(|name| self.make.variable(name)));
        self.make
            .borrowing((0..).map(shown_name).zip(values).collect(), body)
    }
}

fn shown_name(position: usize) -> Name {
    format!("shown#{position}").into()
}

/// Makes nodes at the place of the macro's call.
#[derive(Clone, Copy)]
struct Maker(Span);

impl Maker {
    fn node(self, kind: ExprKind) -> Expr {
        Expr { kind, span: self.0 }
    }

    fn ident(self, name: &str) -> Ident {
        Ident {
            name: name.into(),
            span: self.0,
        }
    }

    fn variable(self, name: &str) -> Expr {
        self.node(ExprKind::Path(Path::new(&[name], self.0)))
    }

    /// Of a function of the library.
    fn call(self, names: &[&str], arguments: Vec<Expr>) -> Expr {
        let path = Path::new(&[&[LIBRARY_ROOT], names].concat(), self.0);
        self.node(ExprKind::Call(
            Box::new(self.node(ExprKind::Path(path))),
            arguments,
        ))
    }

    fn borrow(self, mutable: bool, place: Expr) -> Expr {
        self.node(ExprKind::Borrow(mutable, Box::new(place)))
    }

    fn binding(self, name: &str, mutable: bool) -> Pattern {
        let kind = PatternKind::Name {
            ident: self.ident(name),
            by_ref: false,
            mutable,
            inner: None,
        };
        Pattern { kind, span: self.0 }
    }

    fn block(self, steps: Vec<Expr>, tail: Option<Expr>) -> Expr {
        let tail = match tail {
            Some(tail) if steps.is_empty() => return tail,
            other => other,
        };
        let statements = steps.into_iter().map(|expr| Statement::Expr {
            expr,
            has_semicolon: true,
        });
        self.node(ExprKind::Block(Box::new(Block {
            statements: statements.collect(),
            tail,
            ..Block::default()
        })))
    }

    fn matching(self, value: Expr, pattern: Pattern, body: Expr) -> Expr {
        let arm = Arm {
            pattern,
            guard: None,
            body,
        };
        self.node(ExprKind::Match(Box::new(value), vec![arm]))
    }

    /// `match (&a, &b) { (x, y) => body }`
    fn borrowing(self, values: Vec<(Name, Expr)>, body: Expr) -> Expr {
        let (mut patterns, mut borrows): (Vec<_>, Vec<_>) = values
            .into_iter()
            .map(|(name, value)| (self.binding(&name, false), self.borrow(false, value)))
            .unzip();
        match borrows.len() {
            0 => body,
            1 => self.matching(borrows.remove(0), patterns.remove(0), body),
            _ => {
                let pattern = Pattern {
                    kind: PatternKind::Tuple(patterns),
                    span: self.0,
                };
                self.matching(self.node(ExprKind::Tuple(borrows)), pattern, body)
            }
        }
    }
}
