//! Builds bils terms, with the few simplifications that keep them easy to read.

use bils::{
    BinaryOp, Binder, Expr, ExprKind, Function, Int, Name, Step, StepKind, Stop, Type, UnaryOp,
};

/// More operands than this are grouped, so that the tree stays shallow.
const LONGEST_CHAIN: usize = 16;

pub fn unit() -> Expr {
    ExprKind::Unit.into()
}

pub fn boolean(value: bool) -> Expr {
    ExprKind::Bool(value).into()
}

pub fn int(value: impl Into<Int>) -> Expr {
    let value = value.into();
    if value < Int::ZERO {
        unary(UnaryOp::Negate, int(-value))
    } else {
        ExprKind::Int(value).into()
    }
}

pub fn nil() -> Expr {
    ExprKind::Nil.into()
}

pub fn bot(stop: Stop) -> Expr {
    ExprKind::Bot(stop).into()
}

pub fn var(name: &Name) -> Expr {
    ExprKind::Var(name.clone()).into()
}

pub fn deref(name: &Name) -> Expr {
    ExprKind::Deref(name.clone()).into()
}

pub fn assign(name: &Name, value: Expr) -> Expr {
    ExprKind::Assign(name.clone(), Box::new(value)).into()
}

pub fn unary(op: UnaryOp, operand: Expr) -> Expr {
    ExprKind::Unary(op, Box::new(operand)).into()
}

pub fn binary(op: BinaryOp, left: Expr, right: Expr) -> Expr {
    ExprKind::Binary(op, Box::new(left), Box::new(right)).into()
}

/// `&&` or `||` of bils. These group to the right, so a chain that does needs no parentheses.
pub fn chained(op: BinaryOp, left: Expr, right: Expr) -> Expr {
    fn length(op: BinaryOp, chain: &Expr) -> usize {
        match &chain.kind {
            ExprKind::Binary(own, _, rest) if *own == op => 1 + length(op, rest),
            _ => 1,
        }
    }
    let is_short = length(op, &left) + length(op, &right) <= LONGEST_CHAIN;
    match left.kind {
        ExprKind::Binary(own, first, rest) if own == op && is_short => {
            binary(op, *first, chained(op, *rest, right))
        }
        _ => binary(op, left, right),
    }
}

pub fn equal(left: Expr, right: Expr) -> Expr {
    binary(BinaryOp::Equal, left, right)
}

pub fn not(operand: Expr) -> Expr {
    match operand.kind {
        ExprKind::Bool(value) => boolean(!value),
        _ => unary(UnaryOp::Not, operand),
    }
}

/// Rust's `&&`. That of bils evaluates both operands, which only a pure one does not mind.
pub fn and(left: Expr, right: Expr) -> Expr {
    match (&left.kind, &right.kind) {
        (ExprKind::Bool(true), _) => right,
        (_, ExprKind::Bool(true)) => left,
        _ if is_pure(&right) => chained(BinaryOp::And, left, right),
        _ => choose(left, right, boolean(false)),
    }
}

pub fn or(left: Expr, right: Expr) -> Expr {
    match (&left.kind, &right.kind) {
        (ExprKind::Bool(false), _) => right,
        (_, ExprKind::Bool(false)) => left,
        _ if is_pure(&right) => chained(BinaryOp::Or, left, right),
        _ => choose(left, boolean(true), right),
    }
}

/// Joins many parts with an associative operation, in a tree that stays shallow however many they are.
pub fn joined(mut parts: Vec<Expr>, none: Expr, join: &mut impl FnMut(Expr, Expr) -> Expr) -> Expr {
    if parts.len() <= LONGEST_CHAIN {
        return parts
            .into_iter()
            .rev()
            .reduce(|rest, part| join(part, rest))
            .unwrap_or(none);
    }
    let back = joined(parts.split_off(parts.len() / 2), none.clone(), join);
    let front = joined(parts, none, join);
    join(front, back)
}

pub fn all(tests: Vec<Expr>) -> Expr {
    joined(tests, boolean(true), &mut and)
}

pub fn choose(condition: Expr, then: Expr, otherwise: Expr) -> Expr {
    ExprKind::If {
        condition: Box::new(condition),
        then: Box::new(then),
        otherwise: Box::new(otherwise),
    }
    .into()
}

pub fn apply(function: Expr, argument: Expr) -> Expr {
    ExprKind::Apply(Box::new(function), Box::new(argument)).into()
}

/// Hobbit shares a function's locations between its calls unless the function has been bound to a name.
pub fn apply_named(name: &Name, function: Expr, argument: Expr) -> Expr {
    Expr::block(
        vec![StepKind::Let(binder(name), function).into()],
        apply(var(name), argument),
    )
}

pub fn function(parameter: Binder, body: Expr) -> Function {
    Function {
        parameter,
        invariant: None,
        body,
    }
}

pub fn fun(parameter: Binder, body: Expr) -> Expr {
    ExprKind::Fun(None, Box::new(function(parameter, body))).into()
}

pub fn binder(name: &Name) -> Binder {
    Binder::Name(name.clone())
}

pub fn let_fun(name: &Name, recursive: bool, parameter: Binder, body: Expr) -> Step {
    StepKind::LetFun {
        name: name.clone(),
        recursive,
        function: function(parameter, body),
    }
    .into()
}

pub fn match_list(list: Expr, empty: Expr, head: Binder, tail: Binder, cons: Expr) -> Expr {
    ExprKind::Match {
        list: Box::new(list),
        empty: Box::new(empty),
        head,
        tail,
        cons: Box::new(cons),
    }
    .into()
}

/// Makes `()` of no parts, the part itself of one, and a tuple of more.
pub fn pack(mut parts: Vec<Expr>) -> Expr {
    match parts.len() {
        0 => unit(),
        1 => parts.remove(0),
        _ => ExprKind::Tuple(parts).into(),
    }
}

pub fn pack_types(mut parts: Vec<Type>) -> Type {
    match parts.len() {
        0 => Type::Unit,
        1 => parts.remove(0),
        _ => Type::Tuple(parts),
    }
}

/// One of the `arity` parts that are packed in a value.
pub fn part(packed: Expr, index: usize, arity: usize) -> Expr {
    match packed.kind {
        _ if arity == 1 => packed,
        ExprKind::Tuple(mut parts) if parts.iter().all(is_pure) => parts.swap_remove(index),
        _ => ExprKind::Project {
            tuple: Box::new(packed),
            index,
            arity,
        }
        .into(),
    }
}

pub fn with_part(packed: Expr, index: usize, arity: usize, value: Expr) -> Expr {
    ExprKind::Update {
        tuple: Box::new(packed),
        index,
        arity,
        value: Box::new(value),
    }
    .into()
}

pub fn commented(mut expr: Expr, comment: Option<&str>) -> Expr {
    expr.mark.comment = comment.map(Into::into).or(expr.mark.comment);
    expr
}

/// The value of a slot that is never read.
pub fn filler(ty: &Type) -> Expr {
    match ty {
        Type::Unit => unit(),
        Type::Bool => boolean(false),
        Type::Int => int(0),
        Type::Tuple(parts) => pack(parts.iter().map(filler).collect()),
        Type::List(_) => nil(),
        Type::Function(..) => fun(Binder::Ignore, bot(Stop::Plain)),
    }
}

pub fn as_int(expr: &Expr) -> Option<Int> {
    match &expr.kind {
        ExprKind::Int(value) => Some(value.clone()),
        ExprKind::Unary(UnaryOp::Negate, operand) => as_int(operand).map(|value| -value),
        _ => None,
    }
}

/// Whether it has the same value wherever it is put, and is short enough to repeat.
pub fn is_atomic(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Unit | ExprKind::Bool(_) | ExprKind::Nil | ExprKind::Var(_) => true,
        ExprKind::Project { tuple, .. } => is_atomic(tuple),
        _ => as_int(expr).is_some(),
    }
}

/// Whether it always gives a value, and at most reads locations.
pub fn is_pure(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Bot(_) | ExprKind::Apply(..) | ExprKind::Assign(..) | ExprKind::Block(..) => {
            false
        }
        ExprKind::Unary(UnaryOp::Print, _) => false,
        ExprKind::Fun(..) => true,
        _ => all_children(expr, &mut is_pure),
    }
}

pub fn is_pure_step(step: &Step) -> bool {
    matches!(step.kind, StepKind::LetFun { .. }) || is_pure(step_body(step))
}

/// Whether every direct part passes the test.
pub fn all_children(expr: &Expr, test: &mut impl FnMut(&Expr) -> bool) -> bool {
    match &expr.kind {
        ExprKind::Assign(_, a) | ExprKind::Project { tuple: a, .. } | ExprKind::Unary(_, a) => {
            test(a)
        }
        ExprKind::Update {
            tuple: a, value: b, ..
        }
        | ExprKind::Binary(_, a, b)
        | ExprKind::Apply(a, b) => test(a) && test(b),
        ExprKind::If {
            condition: a,
            then: b,
            otherwise: c,
        }
        | ExprKind::Match {
            list: a,
            empty: b,
            cons: c,
            ..
        } => test(a) && test(b) && test(c),
        ExprKind::Tuple(parts) => parts.iter().all(test),
        ExprKind::Fun(_, function) => test(&function.body),
        ExprKind::Block(steps, result) => {
            steps.iter().all(|step| test(step_body(step))) && test(result)
        }
        _ => true,
    }
}

pub fn step_body(step: &Step) -> &Expr {
    match &step.kind {
        StepKind::Let(_, value)
        | StepKind::LetTuple(_, value)
        | StepKind::Ref(_, value)
        | StepKind::Do(value) => value,
        StepKind::LetFun { function, .. } => &function.body,
    }
}

pub fn is_shallower_than(expr: &Expr, depth: usize) -> bool {
    depth > 0 && all_children(expr, &mut |child| is_shallower_than(child, depth - 1))
}
