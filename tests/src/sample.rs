//! Inputs: small values, values at the edges of their types, and scripts for callbacks and closures.

use bils::helper::{Format, Width};
use bils::run::Machine;
use bils::{Int, Move, Program, Value};
use fastrand::Rng;
use mapping::{Boundary, DataShape, FunctionShape, Shape, StdKind};
use rust2bils_core::witness::{construct, guide, pack, unpack};

const CHARS: &str = "aba ,\n\r\t019-+AZz'\"\0\u{7f}é\u{2003}\u{ffff}\u{10ffff}";
/// Levels in a value of a type that contains itself.
const DEEPEST: usize = 4;

pub struct Sampler<'a> {
    pub rng: Rng,
    /// The callbacks handed over so far.
    callbacks: Vec<&'a FunctionShape>,
    /// Inside a type that contains itself: that type, and the nodes made so far.
    tree: Option<(&'a DataShape, Vec<Value>)>,
    /// How many nodes lie above the one being made.
    depth: usize,
}

/// The values next to zero, to the limits and to the middle of the width.
pub fn edges(width: Width) -> Vec<Int> {
    let (least, greatest, root) = (
        width.least(),
        width.greatest(),
        Int::ONE << (width.bits as usize / 2),
    );
    let mut edges = [0, 1, 2, 3, 10, -1, -2].map(Int::from).to_vec();
    edges.extend([
        &least + 1,
        least,
        &greatest / 2 + 1,
        &greatest - 1,
        greatest,
        root,
    ]);
    edges.retain(|edge| width.contains(edge));
    edges.sort();
    edges.dedup();
    edges
}

/// The ranks of the special floats, of ties in rounding, and of those where the notation changes.
pub fn float_edges(format: Format) -> Vec<Int> {
    let (infinity, least_normal) = (format.infinity(), 1 << format.fraction_bits());
    let special = [
        0,
        -1,
        1,
        -2,
        least_normal,
        infinity - 1,
        infinity,
        format.least(),
        format.nan(),
    ];
    let plain = [1.0, -1.0, 0.5, -2.5, 0.1, 1e-4, 1e16, 256.0, 2147483648.0];
    let mut edges = special.map(Int::from).to_vec();
    edges.extend(plain.map(|value| format.rank(value)));
    edges
}

impl<'a> Sampler<'a> {
    pub fn new(seed: u64) -> Self {
        Sampler {
            rng: Rng::with_seed(seed),
            callbacks: Vec::new(),
            tree: None,
            depth: 0,
        }
    }

    fn below(&mut self, bound: usize) -> usize {
        self.rng.u32(..bound as u32) as usize
    }

    /// A caller's moves: it calls the entry, answers callbacks, and calls a returned closure a few times.
    pub fn script(&mut self, boundary: &'a Boundary, program: &Program, fuel: u64) -> Vec<Move> {
        self.callbacks.clear();
        let wildness = self.below(4);
        let mut arguments: Vec<_> = boundary
            .parameters
            .iter()
            .map(|it| self.value(&it.shape, wildness))
            .collect();
        for pool in &boundary.pools {
            let count = pool.most_entries.unwrap_or(5);
            let entry = |_| match self.value(&pool.target, wildness) {
                value if pool.is_counted => pack(vec![value, Value::Unit, Value::Unit]),
                value => value,
            };
            arguments.push(Value::List((0..count).map(entry).collect()));
        }
        arguments.extend(boundary.spare_input.then_some(Value::Int(Int::ZERO)));
        let mut argument = pack(arguments);
        if let Some(guide) = guide(boundary) {
            let rank = self.rng.u32(..=guide.highest_rank());
            argument = guide.repair(argument, rank, self.rng.u64(..));
        }
        let mut script = vec![Move::Call {
            function: 0,
            argument,
        }];
        let closure = function(&boundary.result);
        if self.callbacks.is_empty() && closure.is_none() {
            return script;
        }
        let mut machine = Machine::new(program);
        let _ = machine.start(&[], fuel);
        let mut calls = if closure.is_some_and(|it| it.kind == front::CallKind::FnOnce) {
            1
        } else {
            4
        };
        loop {
            let next = match (machine.answer(&script[script.len() - 1]), closure) {
                (Ok(Move::Call { function, .. }), _) if script.len() < 40 => {
                    Move::Return(self.answer(self.callbacks[function], wildness))
                }
                (Ok(Move::Return(_)), Some(closure)) if calls > 0 => {
                    calls -= 1;
                    let arguments = closure
                        .parameters
                        .iter()
                        .map(|shape| self.value(shape, wildness));
                    Move::Call {
                        function: 1,
                        argument: pack(arguments.collect()),
                    }
                }
                _ => return script,
            };
            script.push(next);
        }
    }

    fn answer(&mut self, callback: &'a FunctionShape, wildness: usize) -> Value {
        let written = callback
            .parameters
            .iter()
            .filter(|shape| matches!(shape, Shape::Mut(_)));
        pack(
            [&callback.result]
                .into_iter()
                .chain(written)
                .map(|shape| self.value(shape, wildness))
                .collect(),
        )
    }

    /// `wildness` in four of the integers are not small.
    pub fn value(&mut self, shape: &'a Shape, wildness: usize) -> Value {
        match shape {
            Shape::Int(width) => Value::Int(self.integer(*width, wildness)),
            Shape::Float(format) => Value::Int(self.float(*format, wildness)),
            Shape::Bool => Value::Bool(self.rng.bool()),
            Shape::Char => Value::Int(u32::from(self.character(wildness)).into()),
            Shape::Tuple(parts) => pack(
                parts
                    .iter()
                    .map(|part| self.value(part, wildness))
                    .collect(),
            ),
            Shape::Array(item, length) => {
                pack((0..*length).map(|_| self.value(item, wildness)).collect())
            }
            Shape::Slice(item) => {
                let longest = if self.depth == 0 {
                    6
                } else {
                    DEEPEST.saturating_sub(self.depth)
                };
                Value::List(
                    (0..self.below(longest + 1))
                        .map(|_| self.value(item, wildness))
                        .collect(),
                )
            }
            Shape::Str => {
                let text: String = (0..self.below(7))
                    .map(|_| self.character(wildness))
                    .collect();
                Value::List(text.bytes().map(|byte| Value::Int(byte.into())).collect())
            }
            Shape::Std {
                kind: StdKind::Duration,
                inner,
                ..
            } => {
                let mut parts = unpack(&self.value(inner, wildness), 2).to_vec();
                if let Value::Int(nanos) = &mut parts[1] {
                    *nanos %= bils::Int::from(1_000_000_000);
                }
                pack(parts)
            }
            Shape::Std {
                kind: kind @ (StdKind::Map { .. } | StdKind::Set { .. }),
                inner,
                ..
            } => {
                let Value::List(mut entries) = self.value(inner, wildness) else {
                    return Value::Unit;
                };
                let key = |entry: &Value| {
                    scalars(&unpack(entry, 1 + usize::from(matches!(kind, StdKind::Map { .. })))[0])
                };
                entries.sort_by_key(key);
                entries.dedup_by_key(|entry| key(entry));
                Value::List(entries)
            }
            Shape::Std {
                kind: StdKind::RefCell { .. },
                arguments,
                ..
            } => pack(vec![
                self.value(&arguments[0], wildness),
                Value::Int(Int::ZERO),
            ]),
            // The guide links the entries.
            Shape::Link(_) => Value::Int(Int::ZERO),
            Shape::Ref(inner) | Shape::Mut(inner) | Shape::Std { inner, .. } => {
                self.value(inner, wildness)
            }
            Shape::Data(data) => self.data(data, wildness),
            Shape::Nodes(data) => {
                let outer = self.tree.replace((data, Vec::new()));
                self.value(&Shape::Child, wildness);
                Value::List(
                    std::mem::replace(&mut self.tree, outer)
                        .expect("the tree was begun above")
                        .1,
                )
            }
            Shape::Child => {
                self.depth += 1;
                let node = self.data(
                    self.tree.as_ref().expect("a child stands in a node").0,
                    wildness,
                );
                self.depth -= 1;
                let (_, nodes) = self.tree.as_mut().expect("a child stands in a node");
                nodes.push(node);
                Value::Int((nodes.len() - 1).into())
            }
            Shape::Function(callback) => {
                self.callbacks.push(callback);
                Value::Function(self.callbacks.len() - 1)
            }
            Shape::Never | Shape::Place(_) | Shape::Opaque(_) => Value::Unit,
        }
    }

    fn data(&mut self, data: &'a DataShape, wildness: usize) -> Value {
        let may_grow = self.depth < DEEPEST;
        let allowed = |index: &usize| may_grow || !variant_needs_child(&data.variants[*index]);
        let allowed: Vec<usize> = (0..data.variants.len()).filter(allowed).collect();
        let index = allowed[self.below(allowed.len())];
        let fields = data.variants[index]
            .fields
            .iter()
            .map(|(_, shape)| self.value(shape, wildness));
        construct(data, index, fields.collect())
    }

    fn character(&mut self, wildness: usize) -> char {
        let chars: Vec<char> = CHARS.chars().take([5, 13, 99, 99][wildness]).collect();
        chars[self.below(chars.len())]
    }

    fn float(&mut self, format: Format, wildness: usize) -> Int {
        if self.below(4) >= wildness {
            return format.rank(f64::from(self.rng.i32(-20..60)) / [1.0, 4.0, 10.0][self.below(3)]);
        }
        match self.below(3) {
            0 => {
                let mut edges = float_edges(format);
                edges.swap_remove(self.below(edges.len()))
            }
            1 => format.rank((self.rng.f64() - 0.3) * 10f64.powi(self.rng.i32(-6..21))),
            _ => self.rng.i64(format.least()..format.nan()).into(),
        }
    }

    fn integer(&mut self, width: Width, wildness: usize) -> Int {
        if self.below(4) >= wildness {
            return Int::from(self.rng.i32(if width.signed { -2..6 } else { 0..6 }));
        }
        if self.rng.bool() {
            let mut edges = edges(width);
            return edges.swap_remove(self.below(edges.len()));
        }
        let bits = Int::from(self.rng.u128(..) >> (127 - self.below(width.bits as usize)));
        width.wrap(&if width.signed && self.rng.bool() {
            -bits
        } else {
            bits
        })
    }
}

/// What a key is ordered by.
fn scalars(value: &Value) -> Vec<Int> {
    match value {
        Value::Int(number) => vec![number.clone()],
        Value::Bool(truth) => vec![u8::from(*truth).into()],
        Value::Tuple(parts) | Value::List(parts) => parts.iter().flat_map(scalars).collect(),
        _ => Vec::new(),
    }
}

fn variant_needs_child(variant: &mapping::VariantShape) -> bool {
    variant.fields.iter().any(|(_, shape)| needs_child(shape))
}

fn needs_child(shape: &Shape) -> bool {
    match shape {
        Shape::Child => true,
        Shape::Tuple(parts) => parts.iter().any(needs_child),
        Shape::Array(inner, _) | Shape::Ref(inner) | Shape::Std { inner, .. } => needs_child(inner),
        Shape::Data(data) => data.variants.iter().all(variant_needs_child),
        _ => false,
    }
}

fn function(shape: &Shape) -> Option<&FunctionShape> {
    match shape {
        Shape::Function(function) => Some(function),
        Shape::Std { inner, .. } => function(inner),
        _ => None,
    }
}
