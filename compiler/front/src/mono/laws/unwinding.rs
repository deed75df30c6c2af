//! Finds where a panic may run a destructor whose work can be seen.
//!
//! The bils stops at a panic and drops nothing. That is exact unless a *loud* value is alive then: one whose
//! destructor may print, call a callback or C, or run forever. What other destructors change is not compared
//! after a panic. So each body is walked with the set of loud values that may be alive, read off the drop flags:
//!
//! ```text
//! let y = 9 / x;      // may panic, but nothing is alive
//! let guard = Loud;
//! y + 1               // may panic, and `guard` is alive: this is reported
//! ```

mod calls;

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use self::calls::{CallGraph, Trust, unwinds};
use super::{Analysis, Callee};
use crate::lang::{LangFunction, LangType};
use crate::mono::Instantiator;
use crate::program::{Function, Program, Unwinding};
use crate::tree::{BinaryOp, Expr, ExprKind, Instance, Label, Local, LocalId, Statement};
use crate::ty::Ty;
use crate::{Span, print};

impl Instantiator<'_> {
    pub fn find_unwinding(&mut self, program: &Program) -> Unwinding {
        let span = program.functions[0].span;
        let mut owners: Vec<Ty> = Vec::new();
        for (ty, needs_drop) in &self.droppable {
            if *needs_drop {
                owners.push(ty.clone());
            }
        }
        if owners.is_empty() {
            return Unwinding::default();
        }
        let parts: Vec<Vec<Ty>> = owners.iter().map(|ty| self.destructors(ty, span)).collect();
        let given = self.given_types(program);
        let graph = CallGraph::new(Analysis::new(self, program, given));
        let (mut loud, mut is_all_read) = (FxHashSet::default(), true);
        let mut with_loud_parts = FxHashSet::default();
        for (owner, parts) in owners.iter().zip(&parts) {
            for part in parts {
                // Of the library's destructors, only these run the user's code.
                let is_quiet = self.items.is_library_type(part)
                    && !matches!(
                        self.items.lang_of(part),
                        Some(LangType::Splice | LangType::Owning | LangType::PeekMut)
                    );
                let is_loud = match graph.drop_glue(part) {
                    _ if is_quiet => false,
                    Some(glue) => graph.is_loud(glue),
                    None => {
                        is_all_read = false;
                        true
                    }
                };
                if is_loud {
                    loud.insert(owner.clone());
                }
                if is_loud && part != owner {
                    with_loud_parts.insert(owner.clone());
                }
            }
        }
        if loud.is_empty() {
            return Unwinding::default();
        }
        let [at, at_when_wrapping] = [true, false].map(|overflow_panics| {
            let mut walk = Walk {
                graph: &graph,
                loud: &loud,
                with_loud_parts: &with_loud_parts,
                overflow_panics,
                panics: FxHashMap::default(),
                locals: &[],
                alive: Alive::new(),
                waiting: 0,
                jumps: FxHashMap::default(),
                found: None,
            };
            program.functions.iter().find_map(|it| walk.function(it))
        });
        let mut fingerprint = String::new();
        for function in program.functions.iter().filter(|it| !it.span.in_library()) {
            fingerprint += &print::body(self.items, "", &function.body);
        }
        Unwinding {
            at,
            at_when_wrapping,
            fingerprint: is_all_read.then_some(fingerprint),
        }
    }
}

/// The flags that may be set, and the variables without a flag that may hold a loud value.
type Alive = BTreeSet<LocalId>;

struct Walk<'w, 'a> {
    graph: &'w CallGraph<'a>,
    loud: &'w FxHashSet<Ty>,
    with_loud_parts: &'w FxHashSet<Ty>,
    overflow_panics: bool,
    /// Whether a call of each function may panic.
    panics: FxHashMap<&'a Instance, bool>,
    locals: &'a [Local],
    alive: Alive,
    /// How many loud operands wait for a later one.
    waiting: usize,
    /// What may be alive at the jumps to each label.
    jumps: FxHashMap<Label, Alive>,
    found: Option<Span>,
}

impl<'a> Walk<'_, 'a> {
    fn function(&mut self, function: &'a Function) -> Option<Span> {
        let (items, instance) = (self.graph.analysis.instantiator.items, &function.instance);
        // If a destructor panics, the parts that are left are still dropped.
        let holds_parts = items[instance.function].lang == Some(LangFunction::DropInPlace)
            && self.with_loud_parts.contains(&instance.arguments[0]);
        self.locals = &function.body.locals;
        self.alive.clear();
        self.jumps.clear();
        self.waiting = usize::from(holds_parts);
        self.expr(&function.body.value);
        let found = self.found?;
        Some(if found.in_library() {
            function.reached_from
        } else {
            found
        })
    }

    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Local(id) if self.locals[id.0].flag_of.is_none() => {
                self.alive.remove(id);
            }
            ExprKind::Assign(place, value) if let Some(flag) = self.flag(place) => {
                if matches!(value.kind, ExprKind::Bool(false)) {
                    self.alive.remove(&flag);
                } else {
                    self.alive.insert(flag);
                }
            }
            ExprKind::Closure(closure) => {
                let alive = std::mem::take(&mut self.alive);
                let waiting = std::mem::take(&mut self.waiting);
                self.expr(&closure.body);
                (self.alive, self.waiting) = (alive, waiting);
            }
            ExprKind::Block(statements, tail) => {
                statements.iter().for_each(|it| self.statement(it));
                self.expr(tail);
            }
            ExprKind::If(condition, then, otherwise) => {
                self.expr(condition);
                let after_then = self.branch(then);
                if let Some(flag) = self.flag(condition) {
                    self.alive.remove(&flag);
                }
                self.expr(otherwise);
                self.alive.extend(after_then);
            }
            ExprKind::Binary(BinaryOp::And | BinaryOp::Or, left, right) => {
                self.expr(left);
                self.optional(right);
            }
            ExprKind::DebugOnly(inner) => self.optional(inner),
            ExprKind::Match(scrutinee, arms) => {
                self.expr(scrutinee);
                let mut after = Alive::new();
                for arm in arms {
                    arm.guard.iter().for_each(|guard| self.optional(guard));
                    after.extend(self.branch(&arm.body));
                }
                self.alive = after;
            }
            ExprKind::Loop(label, body) => self.repeat(*label, &[body]),
            ExprKind::While(label, condition, body) => self.repeat(*label, &[condition, body]),
            ExprKind::ForRange(range) => {
                self.expr(&range.start);
                self.expr(&range.end);
                self.repeat(range.label, &[&range.body]);
            }
            ExprKind::Labelled(label, body) => {
                self.expr(body);
                self.land(*label);
            }
            ExprKind::Break(label, _) | ExprKind::Continue(label) => {
                expr.children(|value| self.expr(value));
                let alive = std::mem::take(&mut self.alive);
                self.jumps.entry(*label).or_default().extend(alive);
            }
            _ => self.operation(expr),
        }
        if expr.ty.is_never() {
            self.alive.clear();
        }
    }

    fn statement(&mut self, statement: &'a Statement) {
        match statement {
            Statement::Expr(expr) => self.expr(expr),
            Statement::Let { value: None, .. } => {}
            Statement::Let {
                pattern,
                value: Some(value),
                otherwise,
                ..
            } => {
                self.expr(value);
                otherwise.iter().for_each(|it| self.optional(it));
                // Such a variable only holds a value on its way, and is read once.
                if self.loud.contains(&pattern.ty) {
                    self.alive.extend(pattern.variable());
                }
            }
        }
    }

    /// The operands in order, and then the operation. A callee owns its arguments, so they wait no longer.
    fn operation(&mut self, expr: &'a Expr) {
        let outer = self.waiting;
        let takes_values = !matches!(expr.kind, ExprKind::Assign(..) | ExprKind::Index(..));
        expr.children(|operand| {
            self.expr(operand);
            self.waiting += usize::from(takes_values && self.loud.contains(&operand.ty));
        });
        self.waiting = outer;
        let is_at_risk = self.waiting > 0 || !self.alive.is_empty();
        if is_at_risk && self.found.is_none() && self.may_panic(expr) {
            self.found = Some(expr.span);
        }
    }

    /// The flag that the expression reads, if it is that of a loud value.
    fn flag(&self, expr: &Expr) -> Option<LocalId> {
        let ExprKind::Local(id) = expr.kind else {
            return None;
        };
        let slot = self.locals[id.0].flag_of?;
        self.loud.contains(&self.locals[slot.0].ty).then_some(id)
    }

    /// What is alive after the expression. The walk goes on from before it.
    fn branch(&mut self, expr: &'a Expr) -> Alive {
        let before = self.alive.clone();
        self.expr(expr);
        std::mem::replace(&mut self.alive, before)
    }

    fn optional(&mut self, expr: &'a Expr) {
        let after = self.branch(expr);
        self.alive.extend(after);
    }

    fn land(&mut self, label: Label) {
        self.alive
            .extend(self.jumps.remove(&label).unwrap_or_default());
    }

    /// The loop may be left, or begun again, after any of its steps and from any jump.
    fn repeat(&mut self, label: Label, steps: &[&'a Expr]) {
        let mut head = self.alive.clone();
        loop {
            let count = head.len();
            for step in steps {
                self.expr(step);
                head.extend(&self.alive);
            }
            self.land(label);
            head.extend(&self.alive);
            self.alive = head.clone();
            if head.len() == count {
                return;
            }
        }
    }

    fn may_panic(&mut self, expr: &'a Expr) -> bool {
        let (graph, overflow_panics) = (self.graph, self.overflow_panics);
        let test = |expr: &Expr, trust| unwinds(expr, trust, overflow_panics);
        test(expr, Trust::None)
            || graph.callees(expr).into_iter().any(|callee| {
                let search = || graph.reaches(callee, &test);
                match callee {
                    Callee::Function(it) => *self.panics.entry(it).or_insert_with(search),
                    _ => search(),
                }
            })
    }
}
