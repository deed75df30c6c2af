//! The test that a value of a shape's bils type is one that Rust has.

use bils::helper::{ArrayOp, FloatOp, Helper, SeqOp, SizedOp, Width};
use bils::{BinaryOp, Binder, Expr, ExprKind, StepKind, Stop, Type};

use front::ty::{Head, IntTy, Ty};

use super::types::{node_type, plain_type, slots};
use crate::context::width;
use crate::lower::Lowering;
use crate::term::{self, apply, binary, binder, choose, equal, int, pack, part, var};
use crate::{DataShape, Shape, StdKind};

/// One of the conditions on a value. Its kind says where it may stand among the others.
struct Test {
    kind: Kind,
    term: Expr,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// It looks at a fixed number of scalars.
    Plain,
    /// A helper that the checker answers at once for a list of any length. An empty list passes.
    WholeList,
    /// A loop that the checker has to run.
    Walk,
}

impl Kind {
    fn test(self, term: Expr) -> Vec<Test> {
        if term == term::boolean(true) {
            Vec::new()
        } else {
            vec![Test { kind: self, term }]
        }
    }

    /// The kind of a test that is built around others, and is of this kind unless one of them loops.
    fn around(self, inner: &[Test]) -> Kind {
        if inner.iter().any(|test| test.kind == Kind::Walk) {
            Kind::Walk
        } else {
            self
        }
    }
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
        Type::List(_) => term::match_list(
            value,
            term::boolean(true),
            Binder::Ignore,
            Binder::Ignore,
            term::boolean(false),
        ),
    }
}

/// A test of integers and lists needs no short circuit, and the checker reads ranges from a plain `&&`.
fn each(tests: Vec<Test>) -> Expr {
    let terms = tests.into_iter().map(|test| test.term).collect();
    term::joined(terms, term::boolean(true), &mut |left, right| {
        term::chained(BinaryOp::And, left, right)
    })
}

/// Whether its filler may be no value of its type.
fn lacks_zero(shape: &Shape) -> bool {
    matches!(
        shape,
        Shape::Never | Shape::Child | Shape::Nodes(_) | Shape::Link(_)
    ) || matches!(shape, Shape::Data(data) if data.variants.is_empty())
}

fn leads_on(shape: &Shape) -> bool {
    matches!(shape, Shape::Link(link) if link.leads_on)
}

impl Lowering<'_, '_> {
    /// Stops unless the test holds.
    pub(super) fn require(&mut self, test: Expr, failure: &str) {
        let stop = self.bot(Stop::Rejected, failure);
        self.step(StepKind::Do(choose(term::not(test), stop, term::unit())));
    }

    /// Stops unless each atomic value has its shape. Loops come last, since the checker reads no range past one.
    pub(super) fn require_valid(&mut self, shapes: &[Shape], values: &[Expr], failure: &str) {
        let tests = shapes
            .iter()
            .zip(values)
            .flat_map(|(shape, value)| self.tests(shape, value, None));
        let (walks, others): (Vec<_>, Vec<_>) = tests.partition(|test| test.kind == Kind::Walk);
        for tests in [others, walks]
            .into_iter()
            .filter(|tests| !tests.is_empty())
        {
            self.require(each(tests), failure);
        }
    }

    /// Stops unless each open length is a `usize`, and the parameters that are arrays of one are so long.
    ///
    /// An array that lies deeper may have any length, which only gives a proof more inputs to cover, as long as
    /// the sides agree on where each length stands.
    pub(super) fn require_lengths(&mut self, types: &[Ty], values: &[Expr]) {
        let lengths = Vec::from_iter(self.context.lengths.iter().map(term::var));
        let shapes = vec![Shape::Int(width(IntTy::USIZE)); lengths.len()];
        self.require_valid(&shapes, &lengths, "a length outside its type");
        for (mut ty, value) in types.iter().zip(values) {
            while let Head::Ref(_) = ty.head() {
                ty = ty.inner();
            }
            if ty.as_open_length().is_some() && !self.context.layouts.holds_node(ty) {
                let item = self.context.layouts.bils_type(ty.inner());
                let length =
                    self.context
                        .call_for(Helper::Seq(SeqOp::Len), item, vec![value.clone()]);
                self.require(
                    equal(length, self.declared_length(ty)),
                    "an array of another length",
                );
            }
        }
    }

    /// Stops if an entry of the pool has a handle that must lead to a later one, and does not.
    pub(super) fn require_no_cycle(&mut self, entry: &Shape, list: &Expr) {
        if entry.any(&leads_on) {
            let in_order =
                |this: &mut Self, first: &Expr, index: &Expr| this.tests(entry, first, Some(index));
            let test = self.walk("handles_lead_on", list, false, in_order);
            self.require(each(test), "a cycle that Rust cannot make");
        }
    }

    /// Given the index of the `node` or the entry that holds the value, this tests only the order of what it leads to.
    fn tests(&mut self, shape: &Shape, value: &Expr, node: Option<&Expr>) -> Vec<Test> {
        let holds_child = || {
            !matches!(shape, Shape::Nodes(_))
                && shape.any(&|it| matches!(it, Shape::Child) || leads_on(it))
        };
        match shape {
            _ if node.is_some() && !holds_child() => Vec::new(),
            Shape::Bool | Shape::Function(_) | Shape::Opaque(_) | Shape::Place(_) => Vec::new(),
            Shape::Int(width) => {
                Kind::Plain.test(self.context.sized(SizedOp::Is, *width, vec![value.clone()]))
            }
            Shape::Float(format) => {
                Kind::Plain.test(self.on_floats(FloatOp::Is, *format, vec![value.clone()]))
            }
            Shape::Char => Kind::Plain.test(term::and(
                between(0, value, 0x10ffff),
                term::not(between(0xd800, value, 0xdfff)),
            )),
            Shape::Never => Kind::Plain.test(term::boolean(false)),
            Shape::Link(link) => Kind::Plain.test(match node {
                Some(entry) => binary(BinaryOp::Greater, value.clone(), entry.clone()),
                None => self.link_test(*link, value),
            }),
            Shape::Std {
                kind: StdKind::RefCell { may_be_borrowed },
                arguments,
                ..
            } => {
                let (most, borrows) = (i8::from(*may_be_borrowed), part(value.clone(), 1, 2));
                let mut tests = self.tests(&arguments[0], &part(value.clone(), 0, 2), node);
                tests.extend(Kind::Plain.test(between(-most, &borrows, most)));
                tests
            }
            Shape::Std {
                kind: StdKind::Duration,
                inner,
                ..
            } => {
                let (mut tests, nanos) =
                    (self.tests(inner, value, node), part(value.clone(), 1, 2));
                tests.extend(Kind::Plain.test(between(0, &nanos, 999_999_999)));
                tests
            }
            Shape::Ref(inner) | Shape::Mut(inner) | Shape::Std { inner, .. } => {
                let mut tests = self.tests(inner, value, node);
                if node.is_none()
                    && let Some(keyed) = shape.keyed()
                {
                    tests.extend(Kind::Walk.test(self.keys_ascend(keyed, value)));
                }
                tests
            }
            Shape::Tuple(parts) => {
                let of_part = |(index, shape)| {
                    self.tests(shape, &part(value.clone(), index, parts.len()), node)
                };
                parts.iter().enumerate().flat_map(of_part).collect()
            }
            Shape::Array(item, length) => {
                self.item_tests(Helper::Array(ArrayOp::All, *length), item, value, node)
            }
            Shape::Slice(item) => self.item_tests(Helper::Seq(SeqOp::All), item, value, node),
            Shape::Str => {
                let byte = Shape::Int(Width::named("u8").expect("`u8` is a width"));
                let mut tests = self.item_tests(Helper::Seq(SeqOp::All), &byte, value, None);
                tests.extend(
                    Kind::WholeList.test(self.context.call(Helper::IsUtf8, vec![value.clone()])),
                );
                tests
            }
            Shape::Data(data) => self.data_tests(data, value, node),
            Shape::Child => {
                let mut tests =
                    Kind::Plain.test(binary(BinaryOp::GreaterEqual, value.clone(), int(0)));
                if let Some(node) = node {
                    tests.extend(Kind::Plain.test(binary(
                        BinaryOp::Less,
                        value.clone(),
                        node.clone(),
                    )));
                }
                tests
            }
            Shape::Nodes(data) => self.nodes_tests(data, value),
        }
    }

    /// The helper is the `all` of an array or of a sequence.
    fn item_tests(
        &mut self,
        all: Helper,
        item: &Shape,
        items: &Expr,
        node: Option<&Expr>,
    ) -> Vec<Test> {
        let name = self.names.fresh("item");
        let tests = self.tests(item, &var(&name), node);
        let kind = if matches!(all, Helper::Seq(_)) {
            Kind::WholeList
        } else {
            Kind::Plain
        }
        .around(&tests);
        let test = match each(tests) {
            Expr {
                kind: ExprKind::Bool(true),
                ..
            } => return Vec::new(),
            Expr {
                kind: ExprKind::Apply(function, argument),
                ..
            } if *argument == var(&name) => *function,
            test => term::fun(binder(&name), test),
        };
        kind.test(
            self.context
                .call_for(all, plain_type(item), vec![test, items.clone()]),
        )
    }

    /// A loop that tests each item of a list, given that and its index.
    fn walk(
        &mut self,
        name: &str,
        list: &Expr,
        needs_item: bool,
        tests: impl FnOnce(&mut Self, &Expr, &Expr) -> Vec<Test>,
    ) -> Vec<Test> {
        let [check, pair, nodes, index, first, rest] =
            [name, "from", "nodes", "index", "node", "rest"].map(|name| self.names.fresh(name));
        let from = |nodes, index| Kind::Walk.test(apply(var(&check), pack(vec![nodes, index])));
        let mut in_order = tests(self, &var(&first), &var(&index));
        in_order.extend(from(var(&rest), binary(BinaryOp::Add, var(&index), int(1))));
        let at_end = if needs_item {
            binary(BinaryOp::Greater, var(&index), int(0))
        } else {
            term::boolean(true)
        };
        let walk = term::match_list(
            var(&nodes),
            at_end,
            binder(&first),
            binder(&rest),
            each(in_order),
        );
        let unpacking = StepKind::LetTuple(vec![binder(&nodes), binder(&index)], var(&pair));
        self.step(term::let_fun(
            &check,
            true,
            binder(&pair),
            Expr::block(vec![unpacking.into()], walk),
        ));
        from(list.clone(), int(0))
    }

    fn nodes_tests(&mut self, data: &DataShape, list: &Expr) -> Vec<Test> {
        let in_order = self.walk("children_come_first", list, true, |this, node, index| {
            this.data_tests(data, node, Some(index))
        });
        // The checker reads the ranges of a list's items only from `seq_all`.
        let first = self.names.fresh("node");
        let of_node = self.data_tests(data, &var(&first), None);
        let kind = Kind::WholeList.around(&of_node);
        let operands = vec![term::fun(binder(&first), each(of_node)), list.clone()];
        let mut tests = kind.test(self.context.call_for(
            Helper::Seq(SeqOp::All),
            node_type(data, &Type::Unit),
            operands,
        ));
        tests.extend(in_order);
        tests
    }

    fn data_tests(&mut self, data: &DataShape, value: &Expr, node: Option<&Expr>) -> Vec<Test> {
        let first = usize::from(data.is_enum);
        let arity = first + slots(data).count();
        let tag = part(value.clone(), 0, arity.max(1));
        let mut tests = Vec::new();
        if data.is_enum && node.is_none() {
            tests.extend(Kind::Plain.test(between(0, &tag, data.variants.len() as isize - 1)));
        }
        for (position, (variant, shape)) in slots(data).enumerate() {
            let slot = part(value.clone(), first + position, arity);
            let own = self.tests(shape, &slot, node);
            if data.variants.len() == 1 || node.is_some() && own.is_empty() {
                tests.extend(own);
                continue;
            }
            // Equal values must be laid out alike, so the other variants' fields hold fillers.
            let (is_used, is_filler) = (
                equal(tag.clone(), int(variant)),
                is_filler(slot, &plain_type(shape)),
            );
            if shape.any(&lacks_zero) {
                let (always, if_used): (Vec<_>, Vec<_>) = own
                    .into_iter()
                    .partition(|test| test.kind == Kind::WholeList);
                tests.extend(always);
                tests.extend(Kind::Plain.around(&if_used).test(choose(
                    is_used,
                    each(if_used),
                    is_filler,
                )));
            } else {
                tests.extend(own);
                if is_filler != term::boolean(true) {
                    tests.extend(Kind::Plain.test(term::or(is_used, is_filler)));
                }
            }
        }
        tests
    }
}
