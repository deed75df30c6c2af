//! The bils type of a shape, and the test that a value of that type is one that Rust has.

use bils::helper::{ArrayOp, Helper, SeqOp, SizedOp, Width};
use bils::{BinaryOp, Binder, Expr, ExprKind, StepKind, Stop, Type};

use crate::lower::Lowering;
use crate::term::{self, apply, binary, binder, choose, equal, int, pack, pack_types, part, var};
use crate::{DataShape, FunctionShape, Shape};

/// `finals` is the type of the final values of the written parameters, which tell places apart.
pub fn bils_type(shape: &Shape, finals: &Type) -> Type {
    let of = |shape| bils_type(shape, finals);
    match shape {
        Shape::Int(_) | Shape::Char | Shape::Child => Type::Int,
        Shape::Bool => Type::Bool,
        Shape::Never | Shape::Opaque(_) => Type::Unit,
        Shape::Tuple(parts) => pack_types(parts.iter().map(of).collect()),
        Shape::Array(item, length) => pack_types(vec![of(item); *length]),
        Shape::Slice(item) => Type::List(Box::new(of(item))),
        Shape::Str => Type::List(Box::new(Type::Int)),
        Shape::Ref(inner) | Shape::Mut(inner) | Shape::Std { inner, .. } => of(inner),
        Shape::Place(inner) => Type::Tuple(vec![of(inner), finals.clone()]),
        Shape::Data(data) => node_type(data, finals),
        Shape::Nodes(data) => Type::List(Box::new(node_type(data, finals))),
        Shape::Function(function) => {
            let (taken, given) = signature_types(function);
            Type::Function(Box::new(pack_types(taken)), Box::new(pack_types(given)))
        }
    }
}

pub fn node_type(data: &DataShape, finals: &Type) -> Type {
    pack_types(
        data.is_enum
            .then_some(Type::Int)
            .into_iter()
            .chain(slots(data).map(|(_, shape)| bils_type(shape, finals)))
            .collect(),
    )
}

pub fn plain_type(shape: &Shape) -> Type {
    bils_type(shape, &Type::Unit)
}

/// What a function takes, and what it gives: its result and then the final values.
pub fn signature_types(function: &FunctionShape) -> (Vec<Type>, Vec<Type>) {
    let finals: Vec<_> =
        function.parameters.iter().filter(|shape| shape.is_written()).map(plain_type).collect();
    let result = bils_type(&function.result, &pack_types(finals.clone()));
    (function.parameters.iter().map(plain_type).collect(), [vec![result], finals].concat())
}

/// The fields of every variant in turn, each with its variant's tag.
pub fn slots(data: &DataShape) -> impl Iterator<Item = (usize, &Shape)> {
    data.variants
        .iter()
        .enumerate()
        .flat_map(|(tag, variant)| variant.fields.iter().map(move |(_, shape)| (tag, shape)))
}

fn between(low: impl Into<bils::Int>, value: &Expr, high: impl Into<bils::Int>) -> Expr {
    term::and(
        binary(BinaryOp::GreaterEqual, value.clone(), int(low)),
        binary(BinaryOp::LessEqual, value.clone(), int(high)),
    )
}

fn is_filler(value: Expr, ty: &Type) -> Expr {
    match ty {
        Type::Unit | Type::Function(..) => term::boolean(true),
        Type::Bool => term::not(value),
        Type::Int => equal(value, int(0)),
        Type::Tuple(types) => term::all(
            types
                .iter()
                .enumerate()
                .map(|(index, ty)| is_filler(part(value.clone(), index, types.len()), ty))
                .collect(),
        ),
        Type::List(_) => {
            term::match_list(value, term::boolean(true), Binder::Ignore, Binder::Ignore, term::boolean(false))
        }
    }
}

/// A test of integers and lists needs no short circuit, and the checker reads ranges from a plain `&&`.
fn each(tests: Vec<Expr>) -> Expr {
    let tests = tests.into_iter().filter(|test| *test != term::boolean(true)).collect();
    term::joined(tests, term::boolean(true), &mut |left, right| term::chained(BinaryOp::And, left, right))
}

fn conjuncts(test: Expr) -> Vec<Expr> {
    match test.kind {
        ExprKind::Binary(BinaryOp::And, left, right) => [conjuncts(*left), conjuncts(*right)].concat(),
        _ => vec![test],
    }
}

fn callee(test: &Expr) -> Option<&str> {
    let ExprKind::Apply(function, _) = &test.kind else { return None };
    if let ExprKind::Var(name) = &function.kind { Some(name) } else { None }
}

fn is_walk(test: &Expr) -> bool {
    match &test.kind {
        ExprKind::If { then, .. } => is_walk(then),
        _ => callee(test).is_some_and(|name| Helper::named(name).is_none()),
    }
}

impl Lowering<'_, '_> {
    /// Stops unless the test holds. Its walks over lists come last, since the checker reads no range past a loop.
    pub fn require(&mut self, test: Expr, failure: &str) {
        let (walks, others): (Vec<_>, Vec<_>) = conjuncts(test.clone()).into_iter().partition(is_walk);
        let tests = if walks.is_empty() { vec![test] } else { vec![each(others), each(walks)] };
        for test in tests.into_iter().filter(|test| *test != term::boolean(true)) {
            let stop = self.bot(Stop::Rejected, failure);
            self.step(StepKind::Do(choose(term::not(test), stop, term::unit())));
        }
    }

    pub fn are_valid<'s>(&mut self, values: impl IntoIterator<Item = (&'s Shape, &'s Expr)>) -> Expr {
        each(values.into_iter().map(|(shape, value)| self.is_valid(shape, value, None)).collect())
    }

    /// The value is atomic. Given the index of the `node` that holds it, this tests only that its children come first.
    fn is_valid(&mut self, shape: &Shape, value: &Expr, node: Option<&Expr>) -> Expr {
        match shape {
            _ if node.is_some()
                && (matches!(shape, Shape::Nodes(_)) || !shape.any(&|part| matches!(part, Shape::Child))) =>
            {
                term::boolean(true)
            }
            Shape::Int(width) => self.context.sized(SizedOp::Is, *width, vec![value.clone()]),
            Shape::Char => term::and(between(0, value, 0x10ffff), term::not(between(0xd800, value, 0xdfff))),
            Shape::Never => term::boolean(false),
            Shape::Std { inner, .. } if let Some(keyed) = shape.keyed() => {
                each(vec![self.is_valid(inner, value, node), self.keys_ascend(keyed, value)])
            }
            Shape::Bool | Shape::Function(_) | Shape::Opaque(_) | Shape::Place(_) => term::boolean(true),
            Shape::Ref(inner) | Shape::Mut(inner) | Shape::Std { inner, .. } => {
                self.is_valid(inner, value, node)
            }
            Shape::Tuple(parts) => each(
                parts
                    .iter()
                    .enumerate()
                    .map(|(index, shape)| {
                        self.is_valid(shape, &part(value.clone(), index, parts.len()), node)
                    })
                    .collect(),
            ),
            Shape::Array(item, length) => {
                self.holds_for_all(Helper::Array(ArrayOp::All, *length), item, value, node)
            }
            Shape::Slice(item) => self.holds_for_all(Helper::Seq(SeqOp::All), item, value, node),
            Shape::Str => {
                let byte = Shape::Int(Width::named("u8").expect("`u8` is a width"));
                each(vec![
                    self.holds_for_all(Helper::Seq(SeqOp::All), &byte, value, None),
                    self.context.call(Helper::IsUtf8, vec![value.clone()]),
                ])
            }
            Shape::Data(data) => self.is_valid_data(data, value, node),
            Shape::Child => {
                let is_earlier = node.map(|node| binary(BinaryOp::Less, value.clone(), node.clone()));
                each(
                    [binary(BinaryOp::GreaterEqual, value.clone(), int(0))]
                        .into_iter()
                        .chain(is_earlier)
                        .collect(),
                )
            }
            Shape::Nodes(data) => {
                let [check, pair, nodes, index, first, rest] =
                    ["children_come_first", "from", "nodes", "index", "node", "rest"]
                        .map(|name| self.names.fresh(name));
                let others =
                    apply(var(&check), pack(vec![var(&rest), binary(BinaryOp::Add, var(&index), int(1))]));
                let tests = each(vec![self.is_valid_data(data, &var(&first), Some(&var(&index))), others]);
                let walk = term::match_list(
                    var(&nodes),
                    binary(BinaryOp::Greater, var(&index), int(0)),
                    binder(&first),
                    binder(&rest),
                    tests,
                );
                let body = Expr::block(
                    vec![StepKind::LetTuple(vec![binder(&nodes), binder(&index)], var(&pair)).into()],
                    walk,
                );
                self.step(term::let_fun(&check, true, binder(&pair), body));
                // The checker reads the ranges of a list's items only from `seq_all`.
                let is_node = term::fun(binder(&first), self.is_valid_data(data, &var(&first), None));
                each(vec![
                    self.context.call_for(
                        Helper::Seq(SeqOp::All),
                        node_type(data, &Type::Unit),
                        vec![is_node, value.clone()],
                    ),
                    apply(var(&check), pack(vec![value.clone(), int(0)])),
                ])
            }
        }
    }

    fn holds_for_all(&mut self, helper: Helper, item: &Shape, items: &Expr, node: Option<&Expr>) -> Expr {
        let name = self.names.fresh("item");
        let test = match self.is_valid(item, &var(&name), node) {
            Expr { kind: ExprKind::Bool(true), .. } => return term::boolean(true),
            Expr { kind: ExprKind::Apply(function, argument), .. } if *argument == var(&name) => *function,
            test => term::fun(binder(&name), test),
        };
        self.context.call_for(helper, plain_type(item), vec![test, items.clone()])
    }

    fn is_valid_data(&mut self, data: &DataShape, value: &Expr, node: Option<&Expr>) -> Expr {
        let first = usize::from(data.is_enum);
        let arity = first + slots(data).count();
        let tag = part(value.clone(), 0, arity.max(1));
        let mut tests = Vec::from_iter(
            (data.is_enum && node.is_none()).then(|| between(0, &tag, data.variants.len() as isize - 1)),
        );
        for (position, (variant, shape)) in slots(data).enumerate() {
            let slot = part(value.clone(), first + position, arity);
            let is_valid = self.is_valid(shape, &slot, node);
            if data.variants.len() == 1 {
                tests.push(is_valid);
                continue;
            }
            // Equal values must be laid out alike, so the other variants' fields hold fillers.
            let (is_used, is_filler) =
                (equal(tag.clone(), int(variant)), is_filler(slot, &plain_type(shape)));
            let lacks_zero = |part: &Shape| {
                matches!(part, Shape::Never | Shape::Child | Shape::Nodes(_))
                    || matches!(part, Shape::Data(data) if data.variants.is_empty())
            };
            if node.is_some() {
                tests.extend((is_valid != term::boolean(true)).then(|| choose(is_used, is_valid, is_filler)));
            } else if shape.any(&lacks_zero) {
                // An empty list passes `seq_all`, which therefore needs no condition.
                let (on_items, others): (Vec<_>, Vec<_>) = conjuncts(is_valid)
                    .into_iter()
                    .partition(|test| callee(test).and_then(Helper::named) == Some(Helper::Seq(SeqOp::All)));
                tests.extend(on_items);
                tests.push(choose(is_used, each(others), is_filler));
            } else {
                tests.push(is_valid);
                tests.extend((is_filler != term::boolean(true)).then(|| term::or(is_used, is_filler)));
            }
        }
        each(tests)
    }
}
