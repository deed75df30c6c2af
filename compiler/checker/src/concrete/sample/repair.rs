//! Makes any value of a type one of its domain, with few changes. So mutations need not mind the domain.

use bils::{Int, Value};

use super::draw::Generator;
use super::space::{Kind, Node, Number, Rule, measure, parts};

/// A tree's depth may be its size, and its text is written by recursion.
const MAX_NODES: usize = 400;

impl Generator {
    pub fn repair(&mut self, node: &Node, value: &mut Value) {
        let (Value::Tuple(items) | Value::List(items)) = value else {
            return;
        };
        match &node.kind {
            Kind::Array(item, length) => self.resize(item, items, *length),
            Kind::List(item, _, lengths) => {
                let length = items.len().clamp(*lengths.start(), *lengths.end());
                self.resize(item, items, length);
            }
            _ => {}
        }
        if !node
            .item()
            .is_some_and(|item| matches!(item.kind, Kind::Number(..)))
        {
            for index in 0..items.len() {
                if node.uses(items, index) {
                    self.repair(node.part(index), &mut items[index]);
                } else {
                    items[index] = node.part(index).filler();
                }
            }
        }
        match &node.kind {
            Kind::List(_, Rule::Text, _) => mend_text(items),
            Kind::List(_, Rule::Set, _) => {
                items.sort();
                items.dedup();
            }
            Kind::List(_, Rule::Map, _) => {
                items.sort();
                items.dedup_by(|later, earlier| parts(later).first() == parts(earlier).first());
            }
            Kind::List(item, Rule::Tree, _) => *items = self.tree(item, std::mem::take(items)),
            _ => {}
        }
    }

    /// More items are new ones, or else repeat those that are there.
    pub fn resize(&mut self, item: &Node, items: &mut Vec<Value>, length: usize) {
        items.truncate(length);
        if items.len() == length {
            return;
        }
        if items.is_empty() || self.one_in(2) {
            let more = self.items(item, length - items.len());
            items.extend(more);
        }
        for index in 0..length - items.len() {
            items.push(items[index].clone());
        }
    }

    /// Links nodes into a tree, whatever indices they hold.
    ///
    /// Read from its end, a list in post-order gives each node before its children, the last child first. So each node
    /// fills the latest vacancy. A leaf is passed over if it would end the tree before the nodes are used up.
    fn tree(&mut self, item: &Node, mut supply: Vec<Value>) -> Vec<Value> {
        supply.drain(..supply.len().saturating_sub(MAX_NODES));
        let mut placed: Vec<(Value, Vec<usize>)> = Vec::new();
        let mut vacancies = vec![None];
        // A type with no finite value would go on for ever.
        while placed.len() < 32 * MAX_NODES
            && let Some(parent) = vacancies.pop()
        {
            let mut node = supply.pop().unwrap_or_else(|| self.leaf(item));
            let count = children(item, &mut node);
            if count == 0 && vacancies.is_empty() && !supply.is_empty() {
                vacancies.push(parent);
                continue;
            }
            let own = placed.len();
            placed.push((node, Vec::new()));
            if let Some(parent) = parent {
                let (_, below): &mut (Value, Vec<usize>) = &mut placed[parent];
                below.push(own);
            }
            vacancies.extend(std::iter::repeat_n(Some(own), count));
        }
        let last = placed.len() - 1;
        let link = |(mut node, mut below): (Value, Vec<usize>)| {
            visit_children(item, &mut node, &mut |child| {
                *child = Value::Int((last - below.pop().unwrap_or(last)).into());
            });
            node
        };
        placed.into_iter().rev().map(link).collect()
    }

    fn leaf(&mut self, item: &Node) -> Value {
        let mut node = self.value(item);
        self.prune(item, &mut node);
        self.repair(item, &mut node);
        node
    }

    /// Takes away the children that a node can do without.
    fn prune(&mut self, node: &Node, value: &mut Value) {
        let variants = match &node.kind {
            _ if children(node, value) == 0 => return,
            Kind::List(..) => return *value = node.filler(),
            Kind::Sum(parts, _) if let Kind::Number(tags, _) = &parts[0].kind => tags.high.clone(),
            _ => None,
        };
        let mut tag = Int::ZERO;
        loop {
            if variants.is_some() {
                *value = self.variant(node, tag.clone());
            }
            let items = parts(value);
            for index in 0..items.len() {
                if node.uses(items, index) {
                    self.prune(node.part(index), &mut items[index]);
                }
            }
            tag += 1;
            if children(node, value) == 0 || variants.as_ref().is_none_or(|last| tag > *last) {
                return;
            }
        }
    }
}

fn children(node: &Node, value: &mut Value) -> usize {
    let mut count = 0;
    visit_children(node, value, &mut |_| count += 1);
    count
}

/// Those of a tree within the node are that tree's own.
fn visit_children(node: &Node, value: &mut Value, visitor: &mut dyn FnMut(&mut Value)) {
    if node.is(Number::Child) {
        visitor(value);
    } else if !node.follows(Rule::Tree) {
        let items = parts(value);
        for index in 0..items.len() {
            if node.uses(items, index) {
                visit_children(node.part(index), &mut items[index], visitor);
            }
        }
    }
}

/// Each byte that is no part of a character loses its top bit, so the length stays.
fn mend_text(items: &mut [Value]) {
    let byte = |item: &Value| measure(item).unwrap_or(0) as u8;
    if items.iter().all(|item| byte(item).is_ascii()) {
        return;
    }
    let bytes: Vec<u8> = items.iter().map(byte).collect();
    let mut next = 0;
    for chunk in bytes.utf8_chunks() {
        next += chunk.valid().len();
        for stray in chunk.invalid() {
            items[next] = Value::Int((stray & 0x7f).into());
            next += 1;
        }
    }
}
