//! Turns statements with jumps into one bils expression, which has none.
//!
//! A statement that no jump leaves is an ordinary step. Otherwise the code after it is its
//! *continuation*: placed at its exit if it has just one, and else named as a local function.
//!
//! ```text
//! if a { return 0 }                   if a then 0 else
//! if b { if c { return 1 } f() }      let after () = g () in
//! g()                                 if b then (if c then 1 else (f (); after ())) else after ()
//! ```
//!
//! The first statement has one exit, its missing `else`. The second has two, so `g()` gets a name.

use bils::{Binder, Expr, ExprKind, Mark, Name, Step, StepKind};
use rustc_hash::FxHashMap;

use crate::names::Names;
use crate::term;

/// Deeper code would pass the nesting that bils may have.
const DEEPEST: usize = bils::MAX_NESTING;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Label(pub usize);

pub enum Statement {
    Step(Step),
    If {
        condition: Expr,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
        mark: Mark,
    },
    /// A jump to the label goes on after the block, with its value bound to `result`.
    Block {
        label: Label,
        result: Binder,
        body: Vec<Statement>,
    },
    /// A jump to the label starts the body again. The body never runs off its end.
    Loop {
        label: Label,
        body: Vec<Statement>,
        mark: Mark,
    },
    /// Its mark is for the call or the plain value that it may become.
    Jump(Label, Expr, Mark),
    /// Evaluates something that never returns.
    Stop(Expr),
}

/// How control may leave some statements.
#[derive(Default)]
pub struct Exits {
    /// How many places run off the end.
    pub falls: usize,
    /// One entry for each jump to a label outside.
    pub jumps: Vec<Label>,
}

pub fn exits(statements: &[Statement]) -> Exits {
    let mut all = Exits {
        falls: 1,
        jumps: Vec::new(),
    };
    for statement in statements {
        let own = exits_of(statement);
        all.jumps.extend(&own.jumps);
        all.falls = if own.jumps.is_empty() {
            own.falls.min(1)
        } else {
            own.falls
        };
        if all.falls == 0 {
            break;
        }
    }
    all
}

pub fn exits_of(statement: &Statement) -> Exits {
    match statement {
        Statement::Step(_) => Exits {
            falls: 1,
            jumps: Vec::new(),
        },
        Statement::Jump(label, ..) => Exits {
            falls: 0,
            jumps: vec![*label],
        },
        Statement::Stop(_) => Exits::default(),
        Statement::If {
            then, otherwise, ..
        } => {
            let (a, b) = (exits(then), exits(otherwise));
            Exits {
                falls: a.falls + b.falls,
                jumps: [a.jumps, b.jumps].concat(),
            }
        }
        Statement::Block { label, body, .. } | Statement::Loop { label, body, .. } => {
            let Exits { falls, mut jumps } = exits(body);
            let before = jumps.len();
            jumps.retain(|target| target != label);
            let own = if matches!(statement, Statement::Block { .. }) {
                before - jumps.len()
            } else {
                0
            };
            Exits {
                falls: falls + own,
                jumps,
            }
        }
    }
}

#[derive(Clone)]
enum Next {
    /// The value is that of the whole expression.
    Give,
    Call(Name),
    /// The whole expression has this value, which is short enough to repeat.
    Answer(Box<Expr>),
    /// The code that is waiting for its only use.
    Inline(usize),
}

struct Structurer<'n> {
    names: &'n mut Names,
    targets: FxHashMap<Label, Next>,
    waiting: Vec<Option<(Binder, Vec<Statement>, Next)>>,
    depth: usize,
    is_too_deep: bool,
}

/// The statements must jump to no label outside them but `label`, whose value is the result.
pub fn structure(names: &mut Names, label: Label, statements: Vec<Statement>) -> Option<Expr> {
    let targets = [(label, Next::Give)].into_iter().collect();
    let mut structurer = Structurer {
        names,
        targets,
        waiting: Vec::new(),
        depth: 0,
        is_too_deep: false,
    };
    let expr = structurer.sequence(statements, Next::Give);
    (!structurer.is_too_deep).then_some(expr)
}

impl Structurer<'_> {
    fn sequence(&mut self, statements: Vec<Statement>, next: Next) -> Expr {
        if self.depth > 2 * DEEPEST {
            self.is_too_deep = true;
            return term::unit();
        }
        self.depth += 1;
        let (mut steps, mut rest) = (Vec::new(), statements.into_iter());
        let result = loop {
            let statement = match rest.next() {
                None => break self.go(next, term::unit(), Mark::default()),
                Some(Statement::Step(step)) => {
                    steps.push(step);
                    continue;
                }
                Some(statement) => statement,
            };
            let Exits { falls, jumps } = exits_of(&statement);
            let result = if let Statement::Block { result, .. } = &statement {
                result.clone()
            } else {
                Binder::Unit
            };
            if falls == 0 {
                break self.compound(statement, Next::Give, &mut steps);
            }
            if let Some(next) =
                self.forwarded(&result, rest.as_slice(), &next, falls, jumps.is_empty())
            {
                break self.compound(statement, next, &mut steps);
            }
            if jumps.is_empty() {
                let value = self.compound(statement, Next::Give, &mut steps);
                steps.push(bind(result, value));
                continue;
            }
            let next = if falls == 1 {
                self.waiting.push(Some((result, rest.collect(), next)));
                Next::Inline(self.waiting.len() - 1)
            } else {
                let name = self.names.fresh("after");
                steps.push(term::let_fun(
                    &name,
                    false,
                    result,
                    self.sequence(rest.collect(), next),
                ));
                Next::Call(name)
            };
            break self.compound(statement, next, &mut steps);
        };
        self.depth -= 1;
        finish(steps, result)
    }

    /// Where control goes on, if the rest does nothing but pass it along.
    fn forwarded(
        &self,
        result: &Binder,
        rest: &[Statement],
        next: &Next,
        falls: usize,
        is_closed: bool,
    ) -> Option<Next> {
        let target = match (result, rest) {
            (Binder::Unit, []) => next,
            (
                Binder::Unit,
                [
                    Statement::Jump(
                        label,
                        Expr {
                            kind: ExprKind::Unit,
                            ..
                        },
                        _,
                    ),
                    ..,
                ],
            ) => &self.targets[label],
            (
                Binder::Name(name),
                [
                    Statement::Jump(
                        label,
                        Expr {
                            kind: ExprKind::Var(used),
                            ..
                        },
                        _,
                    ),
                    ..,
                ],
            ) if name == used => &self.targets[label],
            (Binder::Unit, [Statement::Jump(label, value, _), ..])
                if !is_closed
                    && term::is_atomic(value)
                    && matches!(self.targets[label], Next::Give) =>
            {
                return Some(Next::Answer(Box::new(value.clone())));
            }
            _ => return None,
        };
        match target {
            Next::Give => Some(Next::Give),
            // `if c then a; loop ()` reads better than a call in each branch.
            _ if is_closed => None,
            Next::Inline(_) if falls > 1 => None,
            _ => Some(target.clone()),
        }
    }

    fn compound(&mut self, statement: Statement, next: Next, steps: &mut Vec<Step>) -> Expr {
        match statement {
            Statement::Step(_) => unreachable!("`sequence` takes the steps"),
            Statement::Stop(expr) => expr,
            Statement::Jump(label, value, mark) => {
                self.go(self.targets[&label].clone(), value, mark)
            }
            Statement::If {
                condition,
                then,
                otherwise,
                mark,
            } => {
                let (then, otherwise) = (
                    self.sequence(then, next.clone()),
                    self.sequence(otherwise, next),
                );
                let choice = match (&then.kind, &otherwise.kind) {
                    (ExprKind::Unit, ExprKind::Bot(_)) => {
                        term::choose(term::not(condition), otherwise, then)
                    }
                    (ExprKind::Bool(true), ExprKind::Bool(false)) => condition,
                    _ => term::choose(condition, then, otherwise),
                };
                if mark.origin.is_some() {
                    Expr { mark, ..choice }
                } else {
                    choice
                }
            }
            Statement::Block { label, body, .. } => {
                self.targets.insert(label, next.clone());
                match self.sequence(body, next) {
                    Expr {
                        kind: ExprKind::Block(inner, result),
                        ..
                    } => {
                        steps.extend(inner);
                        *result
                    }
                    other => other,
                }
            }
            Statement::Loop { label, body, mark } => {
                let name = self.names.fresh("loop");
                self.targets.insert(label, Next::Call(name.clone()));
                steps.push(Step {
                    mark: mark.clone(),
                    ..term::let_fun(&name, true, Binder::Unit, self.sequence(body, next))
                });
                Expr {
                    mark,
                    ..term::apply(term::var(&name), term::unit())
                }
            }
        }
    }

    fn go(&mut self, next: Next, value: Expr, mark: Mark) -> Expr {
        match next {
            Next::Give if mark.origin.is_some() && term::is_atomic(&value) => Expr {
                mark: Mark {
                    comment: value.mark.comment,
                    ..mark
                },
                ..value
            },
            Next::Give => value,
            Next::Answer(answer) => *answer,
            Next::Call(name) => Expr {
                mark,
                ..term::apply(term::var(&name), value)
            },
            Next::Inline(index) => {
                let (result, rest, next) = self.waiting[index]
                    .take()
                    .expect("a continuation is inlined only at its one exit");
                let first = (value.kind != ExprKind::Unit || matches!(result, Binder::Name(_)))
                    .then(|| bind(result, value));
                let rest = self.sequence(rest, next);
                finish(first.into_iter().collect(), rest)
            }
        }
    }
}

fn bind(result: Binder, value: Expr) -> Step {
    match result {
        Binder::Unit => StepKind::Do(value).into(),
        result => StepKind::Let(result, value).into(),
    }
}

/// Drops the `()` after a last effect, and a last name that is only given back.
fn finish(mut steps: Vec<Step>, result: Expr) -> Expr {
    let is_redundant = |step: &mut Step| match (&step.kind, &result.kind) {
        (StepKind::Do(_), ExprKind::Unit) => true,
        (StepKind::Let(Binder::Name(name), _), ExprKind::Var(used)) => name == used,
        _ => false,
    };
    match steps.pop_if(is_redundant) {
        Some(Step {
            kind: StepKind::Do(mut last) | StepKind::Let(_, mut last),
            mark,
        }) => {
            last.mark.origin = mark.origin.or(last.mark.origin);
            Expr::block(steps, last)
        }
        _ => Expr::block(steps, result),
    }
}
