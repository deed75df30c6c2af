//! A tree to indented text, with a map from origins to the text they became.
//!
//! Each construct is first tried on the rest of the line, and laid out over several if that fails.

use std::ops::Range;

use crate::operator::UNARY_LEVEL;
use crate::{
    BinaryOp, Binder, Expr, ExprKind, Function, Invariant, Mark, Origin, Pair, Step, StepKind,
    UnaryOp,
};

const WIDTH: usize = 80;
/// However deep the indentation, a line has this much room.
const LEAST_ROOM: usize = 50;
const APPLY_LEVEL: u8 = UNARY_LEVEL + 1;
const ATOM_LEVEL: u8 = UNARY_LEVEL + 2;

#[derive(Clone, Debug, Default)]
pub struct Printed {
    pub text: String,
    /// The bytes of each node that has an origin, inner nodes first. Those of a step include its comment.
    pub map: Vec<(Origin, Range<usize>)>,
}

pub fn print_expr(expr: &Expr) -> Printed {
    let mut printer = Printer::default();
    printer.program(expr);
    printer.out
}

pub fn print_pair(pair: &Pair) -> Printed {
    let mut printer = Printer::default();
    printer.program(&pair.left);
    printer.text(&match &pair.ty {
        Some(ty) => format!("\n|||_{ty}\n\n"),
        None => "\n|||\n\n".into(),
    });
    printer.program(&pair.right);
    printer.out
}

/// Where an expression stands. Each place allows less without parentheses than the one before.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Place {
    Sequence,
    /// Before a closing token, where the grammar has no `;`.
    Closed,
    /// Before `;`.
    Statement,
    /// Before `else` or the second arm of a `match`.
    Branch,
    Operand(u8),
}

fn tightest_place(expr: &Expr) -> Place {
    match &expr.kind {
        ExprKind::Block(..) => Place::Sequence,
        ExprKind::Fun(..) => Place::Closed,
        ExprKind::If { .. } | ExprKind::Match { .. } => Place::Statement,
        ExprKind::Assign(..) => Place::Branch,
        ExprKind::Binary(op, ..) => Place::Operand(op.level()),
        ExprKind::Unary(..) | ExprKind::Project { .. } | ExprKind::Update { .. } => {
            Place::Operand(UNARY_LEVEL)
        }
        ExprKind::Apply(..) | ExprKind::Sync(_) => Place::Operand(APPLY_LEVEL),
        _ => Place::Operand(ATOM_LEVEL),
    }
}

fn binder_text(binder: &Binder) -> &str {
    match binder {
        Binder::Name(name) => name,
        Binder::Ignore => "_",
        Binder::Unit => "()",
    }
}

#[derive(Default)]
struct Printer {
    out: Printed,
    indent: usize,
    line_start: usize,
    /// While trying to fit a line, the length that the text must not pass.
    flat_limit: Option<usize>,
    failed: bool,
}

impl Printer {
    fn text(&mut self, text: &str) {
        self.out.text.push_str(text);
        self.failed |= self
            .flat_limit
            .is_some_and(|limit| self.out.text.len() > limit);
    }

    /// A new line, or a space while trying to fit one line.
    fn gap(&mut self) {
        if self.flat_limit.is_some() {
            return self.text(" ");
        }
        self.out.text.push('\n');
        self.line_start = self.out.text.len();
        self.out.text.extend(std::iter::repeat_n(' ', self.indent));
    }

    fn indented(&mut self, print: impl FnOnce(&mut Self)) {
        self.indent += 2;
        self.gap();
        print(self);
        self.indent -= 2;
    }

    /// Prints on the current line and says so, or prints nothing.
    fn fits(&mut self, print: impl FnOnce(&mut Self)) -> bool {
        if self.flat_limit.is_some() {
            print(self);
            return true;
        }
        let (length, marks) = (self.out.text.len(), self.out.map.len());
        self.flat_limit = Some(self.line_start + WIDTH.max(self.indent + LEAST_ROOM));
        print(self);
        self.flat_limit = None;
        let failed = std::mem::take(&mut self.failed);
        if failed {
            self.out.text.truncate(length);
            self.out.map.truncate(marks);
        }
        !failed
    }

    fn comment(&mut self, comment: &str) {
        self.text("(* ");
        self.text(&comment.replace("*)", "* )").replace(['\n', '\r'], " "));
        self.text(" *)");
    }

    fn record(&mut self, mark: &Mark, start: usize) {
        self.out.map.extend(
            mark.origin
                .map(|origin| (origin, start..self.out.text.len())),
        );
    }

    fn program(&mut self, expr: &Expr) {
        let start = self.out.text.len();
        self.line_start = start;
        if let Some(comment) = &expr.mark.comment {
            self.comment(comment);
            self.gap();
        }
        self.kind(&expr.kind, Place::Sequence);
        self.record(&expr.mark, start);
        self.text("\n");
    }

    fn expr(&mut self, expr: &Expr, place: Place) {
        if self.failed {
            return;
        }
        if place > tightest_place(expr) {
            return self.parenthesised(expr);
        }
        let start = self.out.text.len();
        let is_leaf = matches!(
            expr.kind,
            ExprKind::Var(_) | ExprKind::Deref(_) | ExprKind::Int(_)
        );
        if is_leaf || !self.fits(|out| out.kind(&expr.kind, place)) {
            self.kind(&expr.kind, place);
        }
        self.record(&expr.mark, start);
        if let Some(comment) = &expr.mark.comment {
            self.text(" ");
            self.comment(comment);
        }
    }

    fn parenthesised(&mut self, expr: &Expr) {
        self.text("(");
        if !self.fits(|out| out.expr(expr, Place::Sequence)) {
            if tightest_place(expr) >= Place::Branch || matches!(expr.kind, ExprKind::Fun(..)) {
                self.expr(expr, Place::Sequence);
            } else {
                self.indented(|out| out.expr(expr, Place::Sequence));
                self.gap();
            }
        }
        self.text(")");
    }

    /// What follows `=`, `->`, `then` or `else`: on this line if it fits, else below.
    /// Says whether it ended on a line of its own making.
    fn body(&mut self, body: &Expr, place: Place) -> bool {
        let is_block = matches!(body.kind, ExprKind::Block(..));
        let same_line = |out: &mut Self| {
            out.text(" ");
            out.expr(body, place);
        };
        if self.fits(same_line) {
            return false;
        }
        let brings_its_own_indent = match body.kind {
            ExprKind::Tuple(_) => true,
            _ => {
                place > tightest_place(body)
                    && (is_block || tightest_place(body) == Place::Statement)
            }
        };
        if brings_its_own_indent {
            same_line(self);
        } else {
            self.indented(|out| out.expr(body, place));
        }
        !brings_its_own_indent
    }

    fn kind(&mut self, kind: &ExprKind, place: Place) {
        let last = if place == Place::Sequence {
            Place::Closed
        } else {
            place
        };
        match kind {
            ExprKind::Unit => self.text("()"),
            ExprKind::Bool(value) => self.text(if *value { "true" } else { "false" }),
            ExprKind::Int(value) => self.text(&value.to_string()),
            ExprKind::Nil => self.text("[]"),
            ExprKind::Bot(_) => self.text("_bot_"),
            ExprKind::Var(name) => self.text(name),
            ExprKind::Deref(name) => {
                self.text("!");
                self.text(name);
            }
            ExprKind::Assign(name, value) => {
                self.text(name);
                self.text(" :=");
                self.body(value, last);
            }
            ExprKind::Tuple(parts) => {
                self.tuple(parts, |out, part| out.expr(part, Place::Operand(1)))
            }
            ExprKind::Project {
                tuple,
                index,
                arity,
            } => {
                self.expr(tuple, Place::Operand(ATOM_LEVEL));
                self.text(&format!("[{index}/{arity}]"));
            }
            ExprKind::Update {
                tuple,
                index,
                arity,
                value,
            } => {
                self.expr(tuple, Place::Operand(ATOM_LEVEL));
                self.text(&format!("[{index}/{arity} := "));
                self.expr(value, Place::Closed);
                self.text("]");
            }
            ExprKind::Unary(op, operand) => {
                self.text(op.symbol());
                self.text(if *op == UnaryOp::Negate { "" } else { " " });
                self.expr(operand, Place::Operand(ATOM_LEVEL));
            }
            ExprKind::Binary(op, left, right) => self.binary(*op, left, right),
            ExprKind::If {
                condition,
                then,
                otherwise,
            } => self.conditional(condition, then, otherwise, last),
            ExprKind::Match {
                list,
                empty,
                head,
                tail,
                cons,
            } => {
                self.text("match ");
                self.expr(list, Place::Branch);
                self.text(" with");
                self.gap();
                self.text(if self.flat_limit.is_some() {
                    "[] ->"
                } else {
                    "| [] ->"
                });
                self.body(empty, Place::Branch);
                self.gap();
                self.text(&format!(
                    "| {} :: {} ->",
                    binder_text(head),
                    binder_text(tail)
                ));
                self.body(cons, last);
            }
            ExprKind::Fun(name, function) => {
                self.text("fun ");
                self.signature(name.as_deref(), function);
                self.text(" ->");
                self.body(&function.body, Place::Sequence);
            }
            ExprKind::Apply(callee, argument) => {
                self.expr(callee, Place::Operand(APPLY_LEVEL));
                self.text(" ");
                self.expr(argument, Place::Operand(ATOM_LEVEL));
            }
            ExprKind::Sync(invariant) => {
                self.text("_sync_");
                self.invariant(invariant.as_deref());
            }
            ExprKind::Block(steps, result) => self.block(steps, result),
        }
    }

    fn tuple<T>(&mut self, parts: &[T], print: fn(&mut Self, &T)) {
        self.text("(");
        self.indent += 2;
        for (index, part) in parts.iter().enumerate() {
            if self.failed {
                break;
            }
            self.text(if index > 0 { "," } else { "" });
            let fitted = self.fits(|out| {
                out.text(if index > 0 { " " } else { "" });
                print(out, part);
            });
            if !fitted {
                self.gap();
                print(self, part);
            }
        }
        self.indent -= 2;
        self.text(")");
    }

    fn binary(&mut self, op: BinaryOp, left: &Expr, right: &Expr) {
        let (left_level, right_level) = op.operand_levels();
        // Comparisons of comparisons keep their parentheses, which the grammar could do without.
        let is_comparison = op.level() == BinaryOp::Equal.level();
        self.expr(left, Place::Operand(left_level + u8::from(is_comparison)));
        let rest = |out: &mut Self| {
            out.text(op.symbol());
            out.text(" ");
            out.expr(right, Place::Operand(right_level));
        };
        let fitted = self.fits(|out| {
            out.text(" ");
            rest(out);
        });
        if !fitted {
            self.indent += 2;
            self.gap();
            self.indent -= 2;
            rest(self);
        }
    }

    fn conditional(&mut self, condition: &Expr, then: &Expr, otherwise: &Expr, place: Place) {
        self.text("if ");
        self.expr(condition, Place::Branch);
        self.text(" then");
        let line = self.line_start;
        let ended_below = self.body(then, Place::Branch);
        if otherwise.kind == ExprKind::Unit {
            return;
        }
        if ended_below || line == self.line_start {
            self.gap();
        } else {
            self.text(" ");
        }
        self.text("else");
        if matches!(otherwise.kind, ExprKind::If { .. }) {
            self.text(" ");
            self.expr(otherwise, place);
        } else {
            self.body(otherwise, place);
        }
    }

    fn signature(&mut self, name: Option<&str>, function: &Function) {
        if let Some(name) = name {
            self.text(name);
            self.text(" ");
        }
        self.text(binder_text(&function.parameter));
        self.invariant(function.invariant.as_deref());
    }

    fn invariant(&mut self, invariant: Option<&Invariant>) {
        let Some(invariant) = invariant else { return };
        self.text(" {");
        self.text(&invariant.names.join(", "));
        for (index, (location, pattern)) in invariant.locations.iter().enumerate() {
            self.text(&format!(
                "{} {location} as ",
                if index == 0 { " |" } else { ";" }
            ));
            self.expr(pattern, Place::Branch);
        }
        if let Some(condition) = &invariant.condition {
            self.text(" | ");
            self.expr(condition, Place::Branch);
        }
        self.text("}");
    }

    fn block(&mut self, steps: &[Step], result: &Expr) {
        // Only one plain step may share a line with its result, as in `(x := 1; !x)`.
        let is_brief = matches!(
            steps,
            [Step {
                kind: StepKind::Do(_),
                mark: Mark { comment: None, .. }
            }]
        );
        self.failed |= self.flat_limit.is_some() && !is_brief;
        for (index, step) in steps.iter().enumerate() {
            if self.failed {
                return;
            }
            self.step(step);
            let stands_apart = |step: &Step| matches!(step.kind, StepKind::LetFun { .. });
            if self.indent <= 2 && steps[index..].iter().take(2).any(stands_apart) {
                self.text("\n");
            }
            self.gap();
        }
        self.expr(result, Place::Sequence);
    }

    fn step(&mut self, step: &Step) {
        let start = self.out.text.len();
        if let Some(comment) = &step.mark.comment {
            self.comment(comment);
            self.gap();
        }
        match &step.kind {
            StepKind::Do(effect) => {
                self.expr(effect, Place::Statement);
                self.text(";");
            }
            StepKind::Let(binder, value) => {
                self.text("let ");
                self.text(if *binder == Binder::Unit {
                    "_"
                } else {
                    binder_text(binder)
                });
                self.bound(value, Place::Sequence);
            }
            StepKind::LetTuple(binders, value) => {
                self.text("let ");
                self.tuple(binders, |out, binder| out.text(binder_text(binder)));
                self.bound(value, Place::Sequence);
            }
            StepKind::LetFun {
                name,
                recursive,
                function,
            } => {
                self.text(if *recursive { "let rec " } else { "let " });
                self.signature(Some(name), function);
                self.bound(&function.body, Place::Sequence);
            }
            StepKind::Ref(name, value) => {
                self.text("ref ");
                self.text(name);
                self.bound(value, Place::Closed);
            }
        }
        self.record(&step.mark, start);
    }

    fn bound(&mut self, value: &Expr, place: Place) {
        self.text(" =");
        if self.body(value, place) {
            self.gap();
        } else {
            self.text(" ");
        }
        self.text("in");
    }
}
