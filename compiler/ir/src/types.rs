//! The type of each register and operand, by unification.

use std::collections::BTreeMap;
use std::rc::Rc;

use bils::code::{Compute, Constant, FunctionId, Op, Operand, Register};
use bils::helper::{ArrayOp, FloatOp, Helper, SeqOp};
use bils::{BinaryOp, Program, UnaryOp};
use rustc_hash::FxHashMap;

use crate::DirectCalls;

/// A part that nothing determines has no values in any run, and is `Unit`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Unit,
    Bool,
    Int,
    Tuple(Rc<[Type]>),
    /// A tuple that is indexed by a value.
    Array(Rc<Type>, usize),
    List(Rc<Type>),
    Function,
    Cell,
}

pub struct Types {
    places: FxHashMap<Place, Type>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    Register(FunctionId, Register),
    Capture(FunctionId, u32),
    Result(FunctionId, usize),
    /// A constant as an instruction's operand, since `[]` has many types.
    Constant(FunctionId, usize, usize),
}

impl Types {
    /// The program must be pruned, and have the type `whole`. Nothing if it does not, or has what is made only for the machine.
    pub fn new(program: &Program, whole: &bils::Type) -> Option<Types> {
        let mut inference = Inference {
            program,
            calls: DirectCalls::new(program),
            nodes: Vec::new(),
            places: FxHashMap::default(),
        };
        let (whole, result) = (
            inference.import(whole),
            inference.place(Place::Result(FunctionId(0), 0)),
        );
        inference.unify(whole, result)?;

        for (function, code) in (0..).map(FunctionId).zip(&program.functions) {
            for (index, op) in code.ops.iter().enumerate() {
                inference.op(function, index, op)?;
            }
        }
        let mut known = FxHashMap::default();
        let places = inference
            .places
            .iter()
            .map(|(place, node)| (*place, inference.export(*node, &mut known)));
        Some(Types {
            places: places.collect(),
        })
    }

    fn at(&self, place: Place) -> &Type {
        self.places.get(&place).unwrap_or(&Type::Unit)
    }

    pub fn register(&self, function: FunctionId, register: Register) -> &Type {
        self.at(Place::Register(function, register))
    }

    pub fn capture(&self, function: FunctionId, index: u32) -> &Type {
        self.at(Place::Capture(function, index))
    }

    pub fn result(&self, function: FunctionId, position: usize) -> &Type {
        self.at(Place::Result(function, position))
    }

    /// Of the operand at a position in the instruction at an index.
    pub fn operand(
        &self,
        function: FunctionId,
        index: usize,
        position: usize,
        operand: Operand,
    ) -> &Type {
        match operand {
            Operand::Register(register) => self.register(function, register),
            Operand::Capture(capture) => self.capture(function, capture),
            Operand::Constant(_) => self.at(Place::Constant(function, index, position)),
            Operand::Myself => &Type::Function,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct NodeId(usize);

#[derive(Clone)]
enum Node {
    Unknown,
    Same(NodeId),
    Unit,
    Bool,
    Int,
    /// As much of a tuple as is known.
    Tuple {
        size: Option<usize>,
        parts: BTreeMap<usize, NodeId>,
        item: Option<NodeId>,
    },
    List(NodeId),
    Function(NodeId, NodeId),
    Cell(NodeId),
}

struct Inference<'a> {
    program: &'a Program,
    calls: DirectCalls,
    nodes: Vec<Node>,
    places: FxHashMap<Place, NodeId>,
}

impl Inference<'_> {
    fn node(&mut self, node: Node) -> NodeId {
        self.nodes.push(node);
        NodeId(self.nodes.len() - 1)
    }

    fn place(&mut self, place: Place) -> NodeId {
        let unknown = self.node(Node::Unknown);
        *self.places.entry(place).or_insert(unknown)
    }

    fn import(&mut self, ty: &bils::Type) -> NodeId {
        let node = match ty {
            bils::Type::Unit => Node::Unit,
            bils::Type::Bool => Node::Bool,
            bils::Type::Int => Node::Int,
            bils::Type::Tuple(parts) => tuple(parts.iter().map(|part| self.import(part)).collect()),
            bils::Type::List(item) => Node::List(self.import(item)),
            bils::Type::Function(parameter, result) => {
                Node::Function(self.import(parameter), self.import(result))
            }
        };
        self.node(node)
    }

    fn export(&self, node: NodeId, known: &mut FxHashMap<NodeId, Type>) -> Type {
        let node = self.root(node);
        if let Some(ty) = known.get(&node) {
            return ty.clone();
        }
        let ty = match &self.nodes[node.0] {
            Node::Unknown | Node::Same(_) | Node::Unit => Type::Unit,
            Node::Bool => Type::Bool,
            Node::Int => Type::Int,
            Node::Tuple {
                size: Some(size),
                item: Some(item),
                ..
            } => Type::Array(self.export(*item, known).into(), *size),
            Node::Tuple { size, parts, .. } => {
                let size = size.unwrap_or(parts.keys().last().map_or(0, |last| last + 1));
                let part = |index| {
                    parts
                        .get(&index)
                        .map_or(Type::Unit, |part| self.export(*part, known))
                };
                Type::Tuple((0..size).map(part).collect())
            }
            Node::List(item) => Type::List(self.export(*item, known).into()),
            Node::Function(..) => Type::Function,
            Node::Cell(_) => Type::Cell,
        };
        known.insert(node, ty.clone());
        ty
    }

    fn root(&self, mut node: NodeId) -> NodeId {
        while let Node::Same(other) = self.nodes[node.0] {
            node = other;
        }
        node
    }

    fn unify(&mut self, a: NodeId, b: NodeId) -> Option<()> {
        let (a, b) = (self.root(a), self.root(b));
        // The older node stays the root, which keeps chains short.
        let (a, b) = if a.0 < b.0 { (a, b) } else { (b, a) };
        if a == b {
            return Some(());
        }
        let other = std::mem::replace(&mut self.nodes[b.0], Node::Same(a));
        let pairs = match (&mut self.nodes[a.0], other) {
            (_, Node::Unknown)
            | (Node::Unit, Node::Unit)
            | (Node::Bool, Node::Bool)
            | (Node::Int, Node::Int) => Vec::new(),
            (own @ Node::Unknown, other) => {
                *own = other;
                Vec::new()
            }
            (Node::List(x), Node::List(y)) | (Node::Cell(x), Node::Cell(y)) => vec![(*x, y)],
            (Node::Function(x, r), Node::Function(y, s)) => vec![(*x, y), (*r, s)],
            (
                Node::Tuple { size, parts, item },
                Node::Tuple {
                    size: other_size,
                    parts: more,
                    item: other_item,
                },
            ) => {
                *size = size.or(other_size);
                let mut pairs = Vec::from_iter(item.zip(other_item));
                *item = item.or(other_item);
                pairs.extend(
                    more.into_iter()
                        .map(|(index, part)| (*parts.entry(index).or_insert(part), part)),
                );
                if let Some(item) = *item {
                    pairs.extend(std::mem::take(parts).into_values().map(|part| (item, part)));
                }
                pairs
            }
            _ => return None,
        };
        pairs.into_iter().try_for_each(|(x, y)| self.unify(x, y))
    }

    fn is(&mut self, node: NodeId, form: Node) -> Option<()> {
        let form = self.node(form);
        self.unify(node, form)
    }

    fn closure(&mut self, function: FunctionId) -> Node {
        Node::Function(
            self.place(Place::Register(function, Register(0))),
            self.place(Place::Result(function, 0)),
        )
    }

    fn constant(&mut self, index: u32) -> Option<NodeId> {
        let node = match &self.program.constants[index as usize] {
            Constant::Unit => Node::Unit,
            Constant::Bool(_) => Node::Bool,
            Constant::Int(_) => Node::Int,
            Constant::Tuple(parts) => tuple(
                parts
                    .iter()
                    .map(|part| self.constant(*part))
                    .collect::<Option<_>>()?,
            ),
            Constant::List(items) => {
                let all = self.node(Node::Unknown);
                for item in items {
                    let item = self.constant(*item)?;
                    self.unify(all, item)?;
                }
                Node::List(all)
            }
            Constant::Function(function) => self.closure(*function),
        };
        Some(self.node(node))
    }

    fn op(&mut self, function: FunctionId, index: usize, op: &Op) -> Option<()> {
        let mut operands = Vec::new();
        for (position, operand) in op.operands().into_iter().enumerate() {
            operands.push(match operand {
                Operand::Register(register) => self.place(Place::Register(function, register)),
                Operand::Capture(capture) => self.place(Place::Capture(function, capture)),
                Operand::Constant(constant) => {
                    let node = self.constant(constant)?;
                    self.places
                        .insert(Place::Constant(function, index, position), node);
                    node
                }
                Operand::Myself => {
                    let closure = self.closure(function);
                    self.node(closure)
                }
            });
        }
        let mut results: Vec<_> = op
            .results()
            .into_iter()
            .map(|register| self.place(Place::Register(function, register)))
            .collect();
        if let Op::Call { into: None, .. } = op {
            results = (0..self.calls.results(function))
                .map(|position| self.place(Place::Result(function, position)))
                .collect();
        }
        match op {
            Op::Let(_, compute) => self.compute(compute, &operands, results[0]),
            Op::Store { .. } => self.is(operands[0], Node::Cell(operands[1])),
            Op::Write(_) => {
                let byte = self.node(Node::Int);
                self.is(operands[0], Node::List(byte))
            }
            Op::Branch { .. } => self.is(operands[0], Node::Bool),
            Op::Join { .. } => results
                .into_iter()
                .zip(operands)
                .try_for_each(|(into, value)| self.unify(into, value)),
            Op::Return(_) => self.all(&operands, |position| Place::Result(function, position)),
            Op::Call { callee, .. } => match self.calls.callee(*callee) {
                Some(callee) => {
                    self.all(&operands[1..], |position| {
                        Place::Register(callee, Register(position as u32))
                    })?;
                    self.all(&results, |position| Place::Result(callee, position))
                }
                None => self.is(operands[0], Node::Function(operands[1], results[0])),
            },
            Op::Print(_) | Op::Stop(_) => Some(()),
        }
    }

    fn all(&mut self, nodes: &[NodeId], place: impl Fn(usize) -> Place) -> Option<()> {
        for (position, node) in nodes.iter().enumerate() {
            let other = self.place(place(position));
            self.unify(*node, other)?;
        }
        Some(())
    }

    fn compute(&mut self, compute: &Compute, operands: &[NodeId], result: NodeId) -> Option<()> {
        let [int, boolean, item] =
            [Node::Int, Node::Bool, Node::Unknown].map(|node| self.node(node));
        let list = self.node(Node::List(item));
        let test = |is_test| if is_test { boolean } else { int };
        let mut part = |index: usize| {
            self.node(Node::Tuple {
                size: None,
                parts: [(index, item)].into(),
                item: None,
            })
        };
        // The operands' types, of which the last goes for any further ones, and the result's.
        let (expected, given) = match compute {
            Compute::Unary(UnaryOp::Not, _)
            | Compute::Binary(BinaryOp::And | BinaryOp::Or | BinaryOp::Implies, ..) => {
                (vec![boolean], boolean)
            }
            Compute::Binary(BinaryOp::Equal | BinaryOp::NotEqual, ..) => (vec![item], boolean),
            Compute::Binary(
                BinaryOp::Less | BinaryOp::LessEqual | BinaryOp::Greater | BinaryOp::GreaterEqual,
                ..,
            ) => (vec![int], boolean),
            Compute::Binary(BinaryOp::Cons, ..) => (vec![item, list], list),
            Compute::Unary(..) | Compute::Binary(..) => (vec![int], int),
            Compute::Tuple(_) => return self.is(result, tuple(operands.to_vec())),
            Compute::Project(_, index) => (vec![part(*index)], item),
            Compute::Update(_, index, _) => (vec![part(*index), item], operands[0]),
            Compute::IsEmpty(_) => (vec![list], boolean),
            Compute::Head(_) => (vec![list], item),
            Compute::Tail(_) => (vec![list], list),
            Compute::NewCell(_) => return self.is(result, Node::Cell(operands[0])),
            Compute::Load(_) => return self.is(operands[0], Node::Cell(result)),
            Compute::Closure(function, _) => {
                self.all(operands, |position| {
                    Place::Capture(*function, position as u32)
                })?;
                let closure = self.closure(*function);
                return self.is(result, closure);
            }
            Compute::Box(_) | Compute::Unbox(_) => return None,
            Compute::Helper(helper, _) => match *helper {
                Helper::Sized(op, _) => (vec![int], test(op.is_test())),
                Helper::Float(FloatOp::Text(_), _) => (vec![int], self.node(Node::List(int))),
                Helper::Float(op, _) => (vec![int], test(op.is_test())),
                Helper::Unicode(table) => (vec![int], test(table.is_test())),
                Helper::Quotient | Helper::Remainder | Helper::Big => (vec![int], int),
                Helper::OpenChoice | Helper::FastPath => (vec![item], boolean),
                Helper::Array(op, size) => {
                    let array = match size {
                        0 => self.node(Node::Unit),
                        1 => item,
                        _ => self.node(Node::Tuple {
                            size: Some(size),
                            parts: BTreeMap::new(),
                            item: Some(item),
                        }),
                    };
                    match op {
                        ArrayOp::Get => (vec![array, int], item),
                        ArrayOp::Set => (vec![array, int, item], array),
                        ArrayOp::Repeat => (vec![item], array),
                        ArrayOp::ToSeq => (vec![array], list),
                        ArrayOp::FromSeq => (vec![list], array),
                        ArrayOp::All => return None,
                    }
                }
                Helper::Seq(SeqOp::Len) => (vec![list], int),
                Helper::Seq(SeqOp::Get) => (vec![list, int], item),
                Helper::Seq(SeqOp::Set | SeqOp::Insert) => (vec![list, int, item], list),
                Helper::Seq(SeqOp::Slice | SeqOp::Remove) => (vec![list, int], list),
                Helper::Seq(SeqOp::Splice) => (vec![list, int, list], list),
                Helper::Seq(SeqOp::Append | SeqOp::Copy) => (vec![list], list),
                Helper::Seq(SeqOp::Push) => (vec![list, item], list),
                Helper::Seq(SeqOp::Repeat) => (vec![item, int], list),
                Helper::HashSeed => (vec![item], item),
                Helper::IsUtf8 => (vec![self.node(Node::List(int))], boolean),
                Helper::Find(_) => {
                    let entry = part(0);
                    (vec![self.node(Node::List(entry)), item], int)
                }
                Helper::Seq(SeqOp::All | SeqOp::Map) | Helper::Alike(_) => return None,
            },
        };
        for (position, operand) in operands.iter().enumerate() {
            self.unify(*operand, expected[position.min(expected.len() - 1)])?;
        }
        self.unify(result, given)
    }
}

fn tuple(parts: Vec<NodeId>) -> Node {
    Node::Tuple {
        size: Some(parts.len()),
        parts: parts.into_iter().enumerate().collect(),
        item: None,
    }
}
