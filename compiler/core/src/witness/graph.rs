//! An input whose pointers may share, as a graph: the parameters and the entries of the pools, joined by links.

use bils::Value;
use mapping::{Boundary, DataShape, Link, LinkKind, Pool, Shape};

use super::layout::{construct, items, pack, unpack, variant};

/// An entry, by its pool and its index there.
pub(super) type Node = (usize, usize);

#[derive(Clone, PartialEq)]
pub(super) struct Entry {
    pub value: Value,
    /// The strong and the weak count, which are 0 if the pool has none.
    pub counts: [usize; 2],
}

pub(super) fn number(value: &Value) -> Option<usize> {
    match value {
        Value::Int(number) => number.try_into().ok(),
        _ => None,
    }
}

/// The entries in the lists of these pools.
pub(super) fn entries(pools: &[Pool], lists: &[Value]) -> Vec<Vec<Entry>> {
    let of_pool = |(pool, list): (&Pool, &Value)| {
        let entry = |value: &Value| match unpack(value, 3) {
            [value, strong, weak] if pool.is_counted => Entry {
                value: value.clone(),
                counts: [strong, weak].map(|count| number(count).unwrap_or(0)),
            },
            _ => Entry {
                value: value.clone(),
                counts: [0, 0],
            },
        };
        items(&Shape::Str, list).iter().map(entry).collect()
    };
    pools.iter().zip(lists).map(of_pool).collect()
}

/// The list of a pool with these entries.
pub(super) fn list(pool: &Pool, entries: Vec<Entry>) -> Value {
    let packed = |Entry { value, counts }| {
        if !pool.is_counted {
            return value;
        }
        let [strong, weak] = counts.map(|count: usize| Value::Int(count.into()));
        Value::Tuple(vec![value, strong, weak])
    };
    Value::List(entries.into_iter().map(packed).collect())
}

/// The fewest handles that the caller can have kept of an entry that this link leads to.
pub(super) fn least_counts(link: Link) -> [usize; 2] {
    let is_weak = link.kind == LinkKind::Weak;
    [link.is_lent || is_weak, link.is_lent && is_weak].map(usize::from)
}

#[derive(Clone)]
pub(super) struct Graph<'a> {
    pub boundary: &'a Boundary,
    pub parameters: Vec<Value>,
    pub pools: Vec<Vec<Entry>>,
}

impl<'a> Graph<'a> {
    pub fn new(boundary: &'a Boundary, argument: &Value) -> Graph<'a> {
        let values = unpack(argument, boundary.input_count());
        let (parameters, lists) = values.split_at(boundary.parameters.len());
        Graph {
            boundary,
            parameters: parameters.to_vec(),
            pools: entries(&boundary.pools, lists),
        }
    }

    pub fn into_argument(self) -> Value {
        let mut values = self.parameters;
        let pools = self.boundary.pools.iter().zip(self.pools);
        values.extend(pools.map(|(pool, entries)| list(pool, entries)));
        values.extend(self.boundary.spare_input.then(|| Value::Int(0.into())));
        pack(values)
    }

    /// The links of an entry, or with none those of the parameters, each with where it leads.
    pub fn links(&self, holder: Option<Node>) -> Vec<(Link, Node)> {
        let mut found = Vec::new();
        self.relinked(holder, &mut |link: Link, index: &Value| {
            let index = number(index).filter(|it| *it < self.pools[link.pool].len());
            found.extend(index.map(|index| (link, (link.pool, index))));
            Some(Value::Unit)
        });
        found
    }

    /// Changes the links of an entry or of the parameters. Tells whether that could be done.
    pub fn relink(&mut self, holder: Option<Node>, linker: &mut impl Linker) -> bool {
        match (self.relinked(holder, linker), holder) {
            (None, _) => return false,
            (Some(values), None) => self.parameters = values,
            (Some(values), Some((pool, index))) => self.pools[pool][index].value = pack(values),
        }
        true
    }

    fn relinked(&self, holder: Option<Node>, linker: &mut impl Linker) -> Option<Vec<Value>> {
        let Some((pool, index)) = holder else {
            let shapes = self.boundary.parameters.iter().map(|it| &it.shape);
            return each(shapes, &self.parameters, linker);
        };
        let target = &self.boundary.pools[pool].target;
        Some(vec![relink(
            target,
            &self.pools[pool][index].value,
            linker,
        )?])
    }

    /// The entries that the parameters lead to, each with the first link that does, nearest first.
    pub fn reached(&self) -> Vec<(Link, Node)> {
        let (mut reached, mut holder, mut done) = (Vec::<(Link, Node)>::new(), None, 0);
        loop {
            for (link, node) in self.links(holder) {
                if !reached.iter().any(|(_, known)| *known == node) {
                    reached.push((link, node));
                }
            }
            let Some((_, next)) = reached.get(done) else {
                return reached;
            };
            (holder, done) = (Some(*next), done + 1);
        }
    }

    /// The parameters, and then each entry that they lead to.
    pub fn holders(&self) -> Vec<Option<Node>> {
        let entries = self.reached().into_iter().map(|(_, node)| Some(node));
        [None].into_iter().chain(entries).collect()
    }

    /// With at least as many handles kept as are lent, so that Rust can surely make it.
    pub fn with_lent_handles(&self) -> Graph<'a> {
        let mut lent: Vec<_> = (self.holders().into_iter())
            .flat_map(|holder| self.links(holder))
            .filter(|(link, _)| link.is_lent)
            .collect();
        let all = lent.clone();
        // A parameter that is a reference to a handle may be one to any of the others.
        for (parameter, value) in self.boundary.parameters.iter().zip(&self.parameters) {
            if let Shape::Ref(target) = &parameter.shape
                && let (Shape::Link(link), Some(index)) = (&**target, number(value))
                && let Some(own) = lent
                    .iter()
                    .position(|it| *it == (*link, (link.pool, index)))
            {
                lent.swap_remove(own);
            }
        }
        let mut graph = self.clone();
        for (link, node) in all {
            let alike = lent.iter().filter(|(other, target)| {
                *target == node && other.kind == link.kind && other.kind != LinkKind::Ref
            });
            let counts = &mut graph.pools[node.0][node.1].counts;
            let count = &mut counts[usize::from(link.kind == LinkKind::Weak)];
            *count = alike.count().max(1).max(*count);
        }
        graph
    }

    /// Without the entries that nothing leads to. The others keep their order.
    pub fn pruned(&self) -> Graph<'a> {
        let mut kept = vec![Vec::new(); self.pools.len()];
        for (_, (pool, index)) in self.reached() {
            kept[pool].push(index);
        }
        kept.iter_mut().for_each(|it| it.sort_unstable());
        let mut graph = self.clone();
        for holder in self.holders() {
            graph.relink(holder, &mut |link: Link, old: &Value| {
                let new = kept[link.pool].binary_search(&number(old)?).ok()?;
                Some(Value::Int(new.into()))
            });
        }
        for (entries, kept) in graph.pools.iter_mut().zip(kept) {
            *entries = kept.into_iter().map(|it| entries[it].clone()).collect();
        }
        graph
    }
}

/// Says what becomes of each link in a value.
pub(super) trait Linker {
    /// The new index, or none if the link is to go.
    fn link(&mut self, link: Link, old: &Value) -> Option<Value>;

    /// Whether an empty `Option` of such a link is to get one.
    fn fills(&mut self, _link: Link) -> bool {
        false
    }

    /// The new state of a `RefCell`.
    fn borrows(&mut self, old: &Value, _may_be_borrowed: bool) -> Value {
        old.clone()
    }
}

impl<F: FnMut(Link, &Value) -> Option<Value>> Linker for F {
    fn link(&mut self, link: Link, old: &Value) -> Option<Value> {
        self(link, old)
    }
}

fn each<'s>(
    shapes: impl Iterator<Item = &'s Shape>,
    values: &[Value],
    linker: &mut impl Linker,
) -> Option<Vec<Value>> {
    let pairs = shapes.zip(values);
    pairs
        .map(|(shape, value)| relink(shape, value, linker))
        .collect()
}

/// A link that goes takes the nearest item of a list or variant of an enum with it. Nothing if there is neither.
fn relink(shape: &Shape, value: &Value, linker: &mut impl Linker) -> Option<Value> {
    Some(match shape {
        Shape::Link(link) => match linker.link(*link, value) {
            None if link.kind == LinkKind::Weak => Value::Int((-1).into()),
            new => new?,
        },
        Shape::Tuple(parts) => pack(each(parts.iter(), unpack(value, parts.len()), linker)?),
        Shape::Array(item, _) => pack(each(
            std::iter::repeat(&**item),
            items(shape, value),
            linker,
        )?),
        Shape::Slice(item) => {
            let all = items(shape, value).iter();
            Value::List(all.filter_map(|it| relink(item, it, linker)).collect())
        }
        Shape::Std {
            kind: mapping::StdKind::RefCell { may_be_borrowed },
            arguments,
            ..
        } => {
            let [contents, borrows] = unpack(value, 2) else {
                return None;
            };
            let contents = relink(&arguments[0], contents, linker)?;
            pack(vec![contents, linker.borrows(borrows, *may_be_borrowed)])
        }
        Shape::Ref(inner) | Shape::Mut(inner) | Shape::Std { inner, .. } => {
            relink(inner, value, linker)?
        }
        Shape::Data(data) => relink_data(data, value, linker)?,
        Shape::Nodes(data) => {
            let nodes = items(shape, value).iter();
            let nodes = nodes.map(|node| relink_data(data, node, linker));
            Value::List(nodes.collect::<Option<_>>()?)
        }
        _ => value.clone(),
    })
}

fn relink_data(data: &DataShape, value: &Value, linker: &mut impl Linker) -> Option<Value> {
    let empty = data.variants.iter().position(|it| it.fields.is_empty());
    let Some((own, values)) = variant(data, value) else {
        return Some(construct(data, empty?, Vec::new()));
    };
    for (index, other) in data.variants.iter().enumerate() {
        if let [(_, Shape::Link(link))] = &other.fields[..]
            && own.fields.is_empty()
            && linker.fills(*link)
            && let Some(new) = linker.link(*link, &Value::Unit)
        {
            return Some(construct(data, index, vec![new]));
        }
    }
    let index = data.variants.iter().position(|it| std::ptr::eq(it, own))?;
    match each(own.fields.iter().map(|(_, shape)| shape), values, linker) {
        Some(fields) => Some(construct(data, index, fields)),
        None => Some(construct(data, empty?, Vec::new())),
    }
}
