//! Tokens to a tree, by precedence climbing.

mod cursor;
mod types;

use std::ops::Range;

use crate::lex::{ParseError, Token, tokens};
use crate::operator::UNARY_LEVEL;
use crate::{
    BinaryOp, Binder, Expr, ExprKind, Function, Invariant, Name, Origin, Pair, Step, StepKind,
    Stop, UnaryOp,
};

/// How deep expressions may nest. Each link of an operator chain counts as a level.
pub const MAX_NESTING: usize = 600;
const MAX_DIGITS: usize = 1000;
const MAX_ARITY: usize = 1 << 20;

/// The level at which a comma continues an expression.
const TUPLE_LEVEL: u8 = 0;

/// A tree in which every node has an origin.
#[derive(Clone, Debug)]
pub struct Parsed<T> {
    pub tree: T,
    first_origin: u32,
    spans: Vec<Range<usize>>,
}

impl<T> Parsed<T> {
    /// The bytes that a node of this tree was read from.
    pub fn span(&self, origin: Origin) -> Option<Range<usize>> {
        self.spans
            .get(origin.0.checked_sub(self.first_origin)? as usize)
            .cloned()
    }
}

/// Reads one expression, numbering its origins from `first_origin`.
pub fn parse_expr(text: &str, first_origin: u32) -> Result<Parsed<Expr>> {
    let mut parser = Parser::new(text, Some(first_origin))?;
    let tree = parser.sequence()?;
    parser.finish(tree)
}

/// Reads `left ||| right`, numbering its origins from `first_origin`.
pub fn parse_pair(text: &str, first_origin: u32) -> Result<Parsed<Pair>> {
    let mut parser = Parser::new(text, Some(first_origin))?;
    let left = parser.sequence()?;
    if !parser.eat("|||") {
        return Err(parser.expected("`|||` and a second program"));
    }
    let ty = if parser.eat("_") {
        Some(parser.ty()?)
    } else {
        None
    };
    let right = parser.sequence()?;
    parser.finish(Pair { left, right, ty })
}

/// Reads `let ... in` as a helper's definition: it has no origins, and its `_bot_`s are panics.
pub(crate) fn parse_definition(text: &str) -> Result<Step> {
    Parser::new(text, None)?.binding()
}

type Result<T> = std::result::Result<T, ParseError>;

struct Parser<'a> {
    tokens: Vec<(Token<'a>, Range<usize>)>,
    next: usize,
    depth: usize,
    /// The greatest depth within what the innermost [`Parser::nested`] has read.
    deepest: usize,
    first_origin: Option<u32>,
    spans: Vec<Range<usize>>,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, first_origin: Option<u32>) -> Result<Self> {
        Ok(Parser {
            tokens: tokens(text)?,
            next: 0,
            depth: 0,
            deepest: 0,
            first_origin,
            spans: Vec::new(),
        })
    }

    fn finish<T>(self, tree: T) -> Result<Parsed<T>> {
        if self.peek() != Token::End {
            return Err(self.expected("the end of the program"));
        }
        Ok(Parsed {
            tree,
            first_origin: self.first_origin.unwrap_or(0),
            spans: self.spans,
        })
    }

    fn name(&mut self) -> Result<Name> {
        let Token::Name(name) = self.peek() else {
            return Err(self.expected("a name"));
        };
        self.next += 1;
        Ok(name.into())
    }

    fn binder(&mut self) -> Result<Binder> {
        if self.eat("_") {
            Ok(Binder::Ignore)
        } else if self.at("(") && self.ahead(1) == Token::Fixed(")") {
            self.next += 2;
            Ok(Binder::Unit)
        } else {
            self.name().map(Binder::Name)
        }
    }

    fn separated<T>(
        &mut self,
        separator: &str,
        item: fn(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(separator) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn at_atom(&self) -> bool {
        matches!(
            self.peek(),
            Token::Name(_)
                | Token::Number(_)
                | Token::Fixed("(" | "begin" | "true" | "false" | "[]" | "!" | "_bot_")
        )
    }

    fn unary_op(&self) -> Option<UnaryOp> {
        UnaryOp::ALL.into_iter().find(|op| self.at(op.symbol()))
    }

    fn binary_op(&self) -> Option<BinaryOp> {
        let Token::Fixed(symbol) = self.peek() else {
            return None;
        };
        BinaryOp::ALL.into_iter().find(|op| op.symbol() == symbol)
    }

    fn at_expression(&self) -> bool {
        let keyword = matches!(
            self.peek(),
            Token::Fixed("let" | "ref" | "fun" | "if" | "match" | "_sync_")
        );
        keyword || self.at_atom() || self.unary_op().is_some()
    }

    fn sequence(&mut self) -> Result<Expr> {
        let start = self.next;
        let mut steps = Vec::new();
        let result = loop {
            if self.at("let") || self.at("ref") {
                steps.push(self.binding()?);
                continue;
            }
            let first = self.next;
            let expr = self.expression(TUPLE_LEVEL)?;
            if !(self.eat(";") && self.at_expression()) {
                break expr;
            }
            steps.push(Step {
                kind: StepKind::Do(expr),
                mark: self.mark(first),
            });
        };
        if steps.is_empty() {
            return Ok(result);
        }
        Ok(self.node(start, Expr::block(steps, result).kind))
    }

    fn binding(&mut self) -> Result<Step> {
        let first = self.next;
        let kind = if self.eat("ref") {
            let name = self.name()?;
            self.expect("=")?;
            StepKind::Ref(name, self.nested(|parser| parser.expression(TUPLE_LEVEL))?)
        } else {
            self.expect("let")?;
            self.nested(Self::let_kind)?
        };
        self.expect("in")?;
        Ok(Step {
            kind,
            mark: self.mark(first),
        })
    }

    fn let_kind(&mut self) -> Result<StepKind> {
        if self.eat("(") {
            let binders = self.separated(",", Self::binder)?;
            if binders.len() < 2 {
                return Err(self.expected("`,`"));
            }
            self.expect(")")?;
            self.expect("=")?;
            return Ok(StepKind::LetTuple(binders, self.sequence()?));
        }
        let recursive = self.eat("rec");
        let name = if self.eat("_") {
            None
        } else {
            Some(self.name()?)
        };
        if !recursive && self.eat("=") {
            return Ok(StepKind::Let(
                name.map_or(Binder::Ignore, Binder::Name),
                self.sequence()?,
            ));
        }
        let parameter = self.binder()?;
        let function = self.function(parameter, "=")?;
        Ok(StepKind::LetFun {
            name: name.unwrap_or_else(|| "_".into()),
            recursive,
            function,
        })
    }

    fn function(&mut self, parameter: Binder, arrow: &str) -> Result<Function> {
        let invariant = self.invariant()?;
        self.expect(arrow)?;
        Ok(Function {
            parameter,
            invariant,
            body: self.sequence()?,
        })
    }

    fn invariant(&mut self) -> Result<Option<Box<Invariant>>> {
        if !self.eat("{") {
            return Ok(None);
        }
        let mut invariant = Invariant {
            names: Vec::new(),
            locations: Vec::new(),
            condition: None,
        };
        while let Token::Name(_) = self.peek() {
            invariant.names.push(self.name()?);
            if !self.eat(",") {
                break;
            }
        }
        if self.eat("|") {
            invariant.locations = self.separated(";", |parser| {
                let location = parser.name()?;
                parser.expect("as")?;
                Ok((location, parser.expression(TUPLE_LEVEL)?))
            })?;
            self.expect("|")?;
            invariant.condition = Some(self.expression(TUPLE_LEVEL)?);
        }
        self.expect("}")?;
        Ok(Some(Box::new(invariant)))
    }

    fn expression(&mut self, level: u8) -> Result<Expr> {
        self.nested(|parser| parser.chain(level))
    }

    fn chain(&mut self, level: u8) -> Result<Expr> {
        let first = self.next;
        let mut left = self.prefixed()?;
        while let Some(op) = self.binary_op().filter(|op| op.level() >= level) {
            self.deepen()?;
            self.next += 1;
            let right = self.expression(op.operand_levels().1)?;
            left = self.node(first, ExprKind::Binary(op, Box::new(left), Box::new(right)));
        }
        if level == TUPLE_LEVEL && self.eat(",") {
            let mut parts = self.separated(",", |parser| parser.expression(TUPLE_LEVEL + 1))?;
            parts.insert(0, left);
            left = self.node(first, ExprKind::Tuple(parts));
        }
        Ok(left)
    }

    fn boxed(&mut self, level: u8) -> Result<Box<Expr>> {
        self.expression(level).map(Box::new)
    }

    fn prefixed(&mut self) -> Result<Expr> {
        let first = self.next;
        let kind = if self.at("let") || self.at("ref") {
            return self.sequence();
        } else if self.eat("fun") {
            self.lambda()?
        } else if self.eat("if") {
            self.conditional()?
        } else if self.eat("match") {
            self.list_match()?
        } else if let Some(op) = self.unary_op() {
            self.next += 1;
            ExprKind::Unary(op, self.boxed(UNARY_LEVEL)?)
        } else if self.ahead(1) == Token::Fixed(":=") {
            let name = self.name()?;
            self.next += 1;
            ExprKind::Assign(name, self.boxed(TUPLE_LEVEL)?)
        } else {
            return self.application();
        };
        Ok(self.node(first, kind))
    }

    fn lambda(&mut self) -> Result<ExprKind> {
        let named = matches!(self.peek(), Token::Name(_) | Token::Fixed("_"))
            && !matches!(self.ahead(1), Token::Fixed("->" | "{"));
        let name = if named && !self.eat("_") {
            Some(self.name()?)
        } else {
            None
        };
        let wrapped = self.ahead(1) != Token::Fixed(")") && self.eat("(");
        let parameter = self.binder()?;
        if wrapped && self.at(",") {
            return Err(self
                .error("a function takes one parameter: unpack it with `let (a, b) = p`".into()));
        } else if wrapped {
            self.expect(")")?;
        }
        Ok(ExprKind::Fun(
            name,
            Box::new(self.function(parameter, "->")?),
        ))
    }

    fn conditional(&mut self) -> Result<ExprKind> {
        let condition = Box::new(self.sequence()?);
        self.expect("then")?;
        let then = self.boxed(TUPLE_LEVEL)?;
        let otherwise = if self.eat("else") {
            self.boxed(TUPLE_LEVEL)?
        } else {
            Box::new(ExprKind::Unit.into())
        };
        Ok(ExprKind::If {
            condition,
            then,
            otherwise,
        })
    }

    fn list_match(&mut self) -> Result<ExprKind> {
        let list = self.boxed(TUPLE_LEVEL)?;
        self.expect("with")?;
        self.eat("|");
        self.expect("[]")?;
        self.expect("->")?;
        let empty = self.boxed(TUPLE_LEVEL)?;
        self.expect("|")?;
        let head = self.binder()?;
        self.expect("::")?;
        let tail = self.binder()?;
        self.expect("->")?;
        Ok(ExprKind::Match {
            list,
            empty,
            head,
            tail,
            cons: self.boxed(TUPLE_LEVEL + 1)?,
        })
    }

    fn application(&mut self) -> Result<Expr> {
        let first = self.next;
        let mut callee = if self.eat("_sync_") {
            let invariant = self.invariant()?;
            self.node(first, ExprKind::Sync(invariant))
        } else {
            self.atom()?
        };
        // Parentheses make no node, so the first link after them takes their level.
        self.deepest = self.depth.max(self.deepest - 1);
        if self.eat("[") {
            return self.projection(first, Box::new(callee));
        }
        while self.at_atom() {
            self.deepen()?;
            let argument = self.atom()?;
            callee = self.node(first, ExprKind::Apply(Box::new(callee), Box::new(argument)));
        }
        Ok(callee)
    }

    fn projection(&mut self, first: usize, tuple: Box<Expr>) -> Result<Expr> {
        let index = self.count(0..MAX_ARITY)?;
        self.expect("/")?;
        let arity = self.count((index + 1).max(2)..MAX_ARITY + 1)?;
        let kind = if self.eat(":=") {
            ExprKind::Update {
                tuple,
                index,
                arity,
                value: self.boxed(TUPLE_LEVEL)?,
            }
        } else {
            ExprKind::Project {
                tuple,
                index,
                arity,
            }
        };
        self.expect("]")?;
        Ok(self.node(first, kind))
    }

    fn count(&mut self, allowed: Range<usize>) -> Result<usize> {
        if let Token::Number(digits) = self.peek()
            && let Ok(count) = digits.parse()
            && allowed.contains(&count)
        {
            self.next += 1;
            return Ok(count);
        }
        Err(self.expected(&format!(
            "a number from {} to {}",
            allowed.start,
            allowed.end - 1
        )))
    }

    fn atom(&mut self) -> Result<Expr> {
        let (first, token) = (self.next, self.peek());
        if !self.at_atom() {
            return Err(self.expected("an expression"));
        }
        if matches!(token, Token::Number(digits) if digits.len() > MAX_DIGITS) {
            return Err(self.error(format!("a number may have at most {MAX_DIGITS} digits")));
        }
        self.next += 1;
        let kind = match token {
            Token::Name(name) => ExprKind::Var(name.into()),
            Token::Number(digits) => {
                ExprKind::Int(digits.parse().expect("the token is all digits"))
            }
            Token::Fixed("true") => ExprKind::Bool(true),
            Token::Fixed("false") => ExprKind::Bool(false),
            Token::Fixed("[]") => ExprKind::Nil,
            Token::Fixed("!") => ExprKind::Deref(self.name()?),
            Token::Fixed("_bot_") if self.first_origin.is_none() => ExprKind::Bot(Stop::Panic),
            Token::Fixed("_bot_") => ExprKind::Bot(Stop::Plain),
            Token::Fixed("(") if self.eat(")") => ExprKind::Unit,
            opener => {
                let inner = self.sequence()?;
                self.expect(if opener == Token::Fixed("(") {
                    ")"
                } else {
                    "end"
                })?;
                return Ok(inner);
            }
        };
        Ok(self.node(first, kind))
    }
}
