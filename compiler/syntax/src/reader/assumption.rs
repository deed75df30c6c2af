//! Reads an assumption, which is one expression, as the body of a function.

use super::types::named_type;
use super::{Reader, format};
use crate::ast::{
    BinaryOp, Block, Expr, ExprKind, Function, FunctionKind, Ident, LazyFunction, Statement,
    Visibility,
};
use crate::{Diagnostic, Expanded, FileId, Span};

/// A condition on the parameters of a function.
pub struct Assumption {
    body: Expr,
    /// See [`crate::ast::File`].
    pub only_2021: Option<Diagnostic>,
    pub only_2024: Option<Diagnostic>,
}

/// The macros of `context` hide those of std.
pub fn parse_assumption(
    text: &str,
    file: FileId,
    context: &Expanded,
) -> Result<Assumption, Diagnostic> {
    let whole = Span {
        start: 0,
        end: text.len() as u32,
        file,
    };
    let mut reader = Reader {
        file,
        ..Reader::default()
    };
    reader.function.is_open = true;
    let mut defines_macro = false;
    let condition = reader.file(text, |reader, input| {
        defines_macro = !reader.survey.macros.is_empty();
        reader.survey.macros.extend(
            context
                .macros
                .iter()
                .map(|name| (name.to_string(), Vec::new())),
        );
        Ok(reader.expr(&input.parse()?))
    });
    let condition = condition.map_err(|error| Diagnostic {
        span: Span { file, ..error.span },
        ..error
    })?;
    if defines_macro || !reader.function.scopes.is_empty() || !reader.survey.impls.is_empty() {
        let error = Diagnostic::new(whole, "an assumption cannot declare an item");
        return Err(error.help("declare it in the left file, and use it here"));
    }
    Ok(Assumption {
        body: as_guards(condition, whole),
        only_2021: reader.survey.only_2021,
        only_2024: reader.result.only_2024,
    })
}

/// `a && b && c` as `{ assert!(a); assert!(b); c }`, so that each part narrows the input before the next runs.
fn as_guards(condition: Expr, span: Span) -> Expr {
    let (mut pending, mut parts) = (vec![condition], Vec::new());
    while let Some(part) = pending.pop() {
        match part.kind {
            ExprKind::Binary(BinaryOp::And, first, second) => pending.extend([*second, *first]),
            _ => parts.push(part),
        }
    }
    let tail = parts.pop();
    let node = |kind| Box::new(Expr { kind, span });
    let guard = |part| {
        let failure = format::panic(Vec::new(), "the assumption is false", span);
        let kind = ExprKind::If(
            Box::new(part),
            node(ExprKind::Tuple(Vec::new())),
            Some(node(failure)),
        );
        Statement::Expr {
            expr: *node(kind),
            has_semicolon: true,
        }
    };
    let statements = parts.into_iter().map(guard).collect();
    *node(ExprKind::Block(Box::new(Block {
        statements,
        tail,
        ..Block::default()
    })))
}

impl Assumption {
    pub fn span(&self) -> Span {
        self.body.span
    }

    /// The function that takes the parameters of this one, and tells whether they meet the condition.
    pub fn on_parameters_of(&self, function: &Function) -> std::rc::Rc<LazyFunction> {
        let span = self.span();
        LazyFunction::ready(Function {
            ident: Ident {
                name: "is_met".into(),
                span,
            },
            visibility: Visibility::PRIVATE,
            kind: FunctionKind::Plain,
            generics: function.generics.clone(),
            has_self: function.has_self,
            parameters: function.parameters.clone(),
            result: named_type("bool", span),
            opaques: Vec::new(),
            body: Some(self.body.clone()),
            scopes: Vec::new(),
            refused: None,
            span,
        })
    }
}
