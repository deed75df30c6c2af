//! Answers the questions of `library/laws.rs`, and removes the library's code that the answers rule out.
//!
//! They are about function values, and an instance no longer knows which closure it is given. So they
//! wait for the whole program, and each is answered for all the values of its type. After
//! `v.sort_by(|a, b| b.0.cmp(&a.0))`, `compares_keys` is true, `check_comparator` folds to an empty body,
//! and its call goes too. The bils is then that of a plain sort.

mod effects;
mod keys;
mod unwinding;

use rustc_hash::FxHashMap;

use self::effects::Effect;
use super::Instantiator;
use crate::lang::LangFunction;
use crate::program::{Function, Program};
use crate::tree::{BinaryOp, Closure, Expr, ExprKind, Instance, Statement, UnaryOp};
use crate::ty::{Head, Ty};

/// A question, with the function that it names or else the type of the value that it is about.
type Question = (LangFunction, Result<Instance, Ty>);

/// Code that a function value may stand for.
#[derive(Clone, Copy)]
enum Callee<'a> {
    Function(&'a Instance),
    Closure(&'a Closure),
    /// A callback that the entry function is given.
    Unknown,
}

struct Analysis<'a> {
    instantiator: &'a Instantiator<'a>,
    program: &'a Program,
    /// Every function value that the program makes or is given, with its type.
    values: Vec<(Ty, Callee<'a>)>,
}

impl Instantiator<'_> {
    pub fn settle_laws(&mut self, program: &mut Program) {
        self.settle_size_hints(program);
        fold_program(program, &FxHashMap::default(), self);
        let mut questions = Vec::new();
        for function in &program.functions {
            function.body.value.any(&mut |expr| {
                questions.extend(self.question(expr));
                false
            });
        }
        if questions.is_empty() {
            return;
        }
        let given = self.given_types(program);
        let analysis = Analysis::new(self, program, given);
        let mut answers = FxHashMap::default();
        for question in questions {
            answers
                .entry(question)
                .or_insert_with_key(|question| analysis.answer(question));
        }
        fold_program(program, &answers, self);
    }

    /// The types of all that passes between the entry function and its caller.
    fn given_types(&mut self, program: &Program) -> Vec<Ty> {
        let entry = &program.functions[0];
        let parameters = entry
            .body
            .parameters
            .iter()
            .map(|pattern| pattern.ty.clone());
        let outside = Ty::tuple(parameters.chain([entry.body.result.clone()]).collect());
        self.parts_of(&outside, entry.span)
    }

    /// Gives each instance of `is_asked_size_hint` its value.
    fn settle_size_hints(&mut self, program: &mut Program) {
        let (items, span) = (self.items, program.functions[0].span);
        let instances_of = |lang| {
            let instances = program
                .instances()
                .filter(|instance| items[instance.function].lang == Some(lang));
            instances.cloned().collect::<Vec<Instance>>()
        };
        let (questions, consumers) = (
            instances_of(LangFunction::IsAskedSizeHint),
            instances_of(LangFunction::AsksSizeHint),
        );
        for question in questions {
            let is_source =
                |part: &Ty| *part == question.arguments[0] || matches!(part.head(), Head::Dyn(..));
            let is_asked = consumers.iter().any(|consumer| {
                self.parts_of(&consumer.arguments[0], span)
                    .iter()
                    .any(is_source)
            });
            let position = program.position(&question);
            let function = &mut program.functions[position];
            (function.is_constant, function.body.value.kind) = (true, ExprKind::Bool(is_asked));
        }
    }

    fn question(&self, expr: &Expr) -> Option<Question> {
        let ExprKind::Call(callee, arguments) = &expr.kind else {
            return None;
        };
        let asked = self.items[callee.function].lang?;
        if !matches!(
            asked,
            LangFunction::IsPure
                | LangFunction::IsTotal
                | LangFunction::AlwaysEnds
                | LangFunction::ComparesKeys
                | LangFunction::BreaksTiesSafely
        ) {
            return None;
        }
        match &arguments[0].kind {
            ExprKind::Function(instance) => Some((asked, Ok(instance.clone()))),
            _ => Some((asked, Err(arguments[0].ty.clone()))),
        }
    }
}

impl<'a> Analysis<'a> {
    fn new(
        instantiator: &'a Instantiator<'a>,
        program: &'a Program,
        given: Vec<Ty>,
    ) -> Analysis<'a> {
        let mut analysis = Analysis {
            instantiator,
            program,
            values: Vec::new(),
        };
        for ty in given {
            if matches!(ty.head(), Head::Function(..)) {
                analysis.values.push((ty, Callee::Unknown));
            }
        }
        for function in &program.functions {
            analysis.collect_values(&function.body.value);
        }
        analysis
    }

    fn collect_values(&mut self, expr: &'a Expr) {
        let value = match &expr.kind {
            ExprKind::Function(instance) => Some(Callee::Function(instance)),
            ExprKind::Closure(closure) => Some(Callee::Closure(closure)),
            // What is only asked about is not called.
            _ if self.instantiator.question(expr).is_some() => return,
            _ => None,
        };
        self.values
            .extend(value.map(|value| (expr.ty.clone(), value)));
        expr.children(|child| self.collect_values(child));
    }

    fn answer(&self, (asked, subject): &Question) -> bool {
        let callees = match subject {
            Ok(instance) => vec![Callee::Function(instance)],
            Err(ty) => self.values_of(ty),
        };
        callees
            .into_iter()
            .all(|callee| match (asked, self.effect(callee)) {
                (_, Effect::Observable) => false,
                (LangFunction::IsTotal, effect) => effect == Effect::None,
                (LangFunction::AlwaysEnds, _) => self.always_ends(callee),
                (LangFunction::ComparesKeys, _) => self.compares_keys(callee),
                (LangFunction::BreaksTiesSafely, Effect::MayStop) => {
                    self.breaks_ties_safely(callee)
                }
                _ => true,
            })
    }

    /// All that a value of the type, or the value that it points to, may stand for.
    fn values_of(&self, mut ty: &Ty) -> Vec<Callee<'a>> {
        while self.instantiator.solver.is_pointer(ty) {
            ty = ty.inner();
        }
        let (Head::Function(..), Some((result, parameters))) =
            (ty.head(), ty.arguments().split_last())
        else {
            return vec![Callee::Unknown];
        };
        let mut found = Vec::new();
        for (own, callee) in &self.values {
            if let Some((own_result, own_parameters)) = own.arguments().split_last()
                && own_parameters == parameters
                && (own_result == result || own_result.is_never())
            {
                found.push(*callee);
            }
        }
        found
    }

    fn function(&self, instance: &Instance) -> &'a Function {
        &self.program.functions[self.program.position(instance)]
    }

    fn is_library(&self, instance: &Instance) -> bool {
        let items = self.instantiator.items;
        items.in_library(items[instance.function].module)
    }
}

/// Folds until nothing changes, since a function that has become empty may empty its callers.
fn fold_program(
    program: &mut Program,
    answers: &FxHashMap<Question, bool>,
    instantiator: &Instantiator,
) {
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        let values: Vec<Option<ExprKind>> = program.functions.iter().map(known_value).collect();
        let mut functions = std::mem::take(&mut program.functions);
        let known = |expr: &Expr| {
            let ExprKind::Call(callee, arguments) = &expr.kind else {
                return None;
            };
            if let Some(question) = instantiator.question(expr) {
                return Some(ExprKind::Bool(*answers.get(&question)?));
            }
            let value = values[program.position(callee)].as_ref()?;
            arguments.iter().all(is_inert).then(|| value.clone())
        };
        for function in &mut functions {
            has_changed |= fold(&mut function.body.value, &known);
        }
        program.functions = functions;
    }
}

/// The value of one of the library's flags, or `()` for a function of the library that does nothing.
fn known_value(function: &Function) -> Option<ExprKind> {
    let value = &function.body.value;
    if !function.span.in_library() {
        None
    } else if function.is_constant && matches!(value.kind, ExprKind::Bool(_)) {
        Some(value.kind.clone())
    } else {
        does_nothing(value).then(|| ExprKind::Tuple(Vec::new()))
    }
}

/// Tells whether it has changed anything. The user's code stays as it is written.
fn fold(expr: &mut Expr, known: &impl Fn(&Expr) -> Option<ExprKind>) -> bool {
    let mut has_changed = false;
    expr.children_mut(|child| has_changed |= fold(child, known));
    if !expr.span.in_library() {
        return has_changed;
    }
    if let Some(value) = known(expr) {
        expr.kind = value;
        return true;
    }
    let simpler = match &mut expr.kind {
        ExprKind::Unary(UnaryOp::Not, operand) if let ExprKind::Bool(holds) = operand.kind => {
            operand.kind = ExprKind::Bool(!holds);
            operand
        }
        ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), left, right)
            if let ExprKind::Bool(holds) = left.kind =>
        {
            if holds == (*op == BinaryOp::And) {
                right
            } else {
                left
            }
        }
        ExprKind::If(condition, then, otherwise) if let ExprKind::Bool(holds) = condition.kind => {
            if holds {
                then
            } else {
                otherwise
            }
        }
        ExprKind::Block(statements, _) => {
            statements.retain(
                |statement| !matches!(statement, Statement::Expr(expr) if does_nothing(expr)),
            );
            return has_changed;
        }
        _ => return has_changed,
    };
    *expr = simpler.take();
    true
}

fn does_nothing(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Tuple(parts) => parts.is_empty(),
        ExprKind::Block(statements, tail) => statements.is_empty() && does_nothing(tail),
        _ => false,
    }
}

fn is_inert(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Local(_) => true,
        ExprKind::Field(base, _) | ExprKind::Deref(base) | ExprKind::Borrow(_, base) => {
            is_inert(base)
        }
        _ => false,
    }
}
