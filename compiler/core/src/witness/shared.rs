//! Tells values whose pointers may share.
//!
//! An entry of the input is written out where it is first met, and is known from then on by the path to that place.
//! One that the function has made is written out where it is first met too, and is then `new1`, `new2` and so on:
//!
//! ```text
//! a = Rc::new(Cell::new(1)), b = a
//! returns [b, Rc::new(Cell::new(0)), new1], leaving a = Cell::new(2)
//! ```

use api::Side;
use bils::Value;
use front::LangType;
use mapping::{Link, LinkKind, Parameter, Pool, Shape};

use super::graph::{Entry, Node, entries, least_counts, number};
use super::layout::is_in_prelude;
use super::parts::Part;
use super::text::{HOLE, Length, last_segment, maker, show_with};

pub(super) const DROPPED: &str = "dropped";
pub(super) const DANGLING: &str = "Weak::new()";

/// The entries of an input, and what they are called.
#[derive(Default)]
pub(super) struct Given {
    pub pools: Vec<Pool>,
    pub entries: Vec<Vec<Entry>>,
    /// Those that the parameters lead to, in the order in which they are written.
    pub names: Vec<(Node, String)>,
}

impl Given {
    /// `values` are the parameters and then the pools' lists.
    pub fn new(parameters: &[Parameter], pools: &[Pool], values: &[Value]) -> Given {
        let lists = values.get(parameters.len()..).unwrap_or_default();
        let mut given = Given {
            pools: pools.to_vec(),
            entries: entries(pools, lists),
            names: Vec::new(),
        };
        let mut names = Vec::new();
        for (parameter, value) in parameters.iter().zip(values) {
            let whole = Part::new(&parameter.shape, value, &parameter.name);
            given.name_within(whole, &mut names);
        }
        given.names = names;
        given
    }

    fn name_within(&self, part: Part, names: &mut Vec<(Node, String)>) {
        let Shape::Link(link) = part.shape else {
            if !self.pools.is_empty() {
                let is_option = matches!(part.shape, Shape::Data(data) if is_in_prelude(data));
                for mut child in part.children(Side::Left) {
                    if is_option {
                        child.name.clone_from(&part.name);
                    }
                    self.name_within(child, names);
                }
            }
            return;
        };
        let Some((node, entry)) = find(&self.entries, *link, part.value) else {
            return;
        };
        if names.iter().any(|(known, _)| *known == node) {
            return;
        }
        // A pointer straight to a pointer has the same path.
        let mut name = part.name;
        while names.iter().any(|(_, known)| *known == name) {
            name += ".0";
        }
        names.push((node, name.clone()));
        let target = Part::new(&self.pools[node.0].target, &entry.value, &name);
        self.name_within(target, names);
    }

    /// Those whose end the caller sees.
    pub fn kept(&self) -> impl Iterator<Item = &(Node, String)> {
        self.names.iter().filter(|((pool, index), _)| {
            !self.pools[*pool].is_counted || self.entries[*pool][*index].counts != [0, 0]
        })
    }

    /// The text of each argument.
    pub fn arguments(
        &self,
        parameters: &[Parameter],
        values: &[Value],
        length: Length,
    ) -> Vec<String> {
        let mut teller = Teller {
            given: self,
            entries: self.entries.clone(),
            known: Vec::new(),
            is_input: true,
            length,
        };
        let pairs = parameters.iter().zip(values);
        pairs
            .map(|(parameter, value)| teller.show(&parameter.shape, value))
            .collect()
    }

    /// For what comes out of a call, with the final list of each pool.
    pub fn teller(&self, lists: &[Value]) -> Teller<'_> {
        Teller {
            given: self,
            entries: entries(&self.pools, lists),
            known: self.kept().cloned().collect(),
            is_input: false,
            length: Length::Full,
        }
    }

    /// The text that an entry has if the call leaves it alone. One with counts is always told.
    pub fn unchanged(&self, (pool, index): Node) -> String {
        if self.pools[pool].is_counted {
            return String::new();
        }
        let mut teller = Teller {
            entries: self.entries.clone(),
            ..self.teller(&[])
        };
        teller.show(&self.pools[pool].target, &self.entries[pool][index].value)
    }
}

fn find<'e>(entries: &'e [Vec<Entry>], link: Link, index: &Value) -> Option<(Node, &'e Entry)> {
    let index = number(index)?;
    Some(((link.pool, index), entries.get(link.pool)?.get(index)?))
}

pub(super) struct Teller<'g> {
    given: &'g Given,
    entries: Vec<Vec<Entry>>,
    known: Vec<(Node, String)>,
    is_input: bool,
    length: Length,
}

impl Teller<'_> {
    pub fn show(&mut self, shape: &Shape, value: &Value) -> String {
        show_with(shape, value, self.length, &mut |shape, value| match shape {
            Shape::Link(link) => Some(self.link(*link, value)),
            _ => None,
        })
    }

    fn link(&mut self, link: Link, index: &Value) -> String {
        let Some((node, entry)) = find(&self.entries, link, index) else {
            return DANGLING.to_owned();
        };
        let (entry, pool) = (entry.clone(), &self.given.pools[link.pool]);
        if let Some((_, name)) = self.known.iter().find(|(known, _)| *known == node) {
            return downgraded(pool, link).replace(HOLE, name);
        }
        let name = match self.given.names.iter().find(|(own, _)| *own == node) {
            Some((_, name)) if self.is_input => name.clone(),
            _ => format!("new{}", self.known.len() + 1 - self.given.kept().count()),
        };
        self.known.push((node, name));
        let mut text = made(pool, link).replace(HOLE, &self.show(&pool.target, &entry.value));
        let [strong, weak] = entry.counts;
        if pool.is_counted && self.is_input && entry.counts != least_counts(link) {
            text += &format!(".held({strong}, {weak})");
        } else if pool.is_counted && !self.is_input && entry.counts != [1, 0] {
            text += &counts_text(entry.counts);
        }
        downgraded(pool, link).replace(HOLE, &text)
    }

    /// What follows the result: the entries that the caller has kept, and that have changed.
    pub fn leaving(&mut self) -> String {
        let mut changes = Vec::new();
        for (node, name) in self.given.kept() {
            let pool = &self.given.pools[node.0];
            let Some(entry) = self
                .entries
                .get(node.0)
                .and_then(|it| it.get(node.1))
                .cloned()
            else {
                continue;
            };
            let text = match entry.counts {
                _ if !pool.is_counted => self.show(&pool.target, &entry.value),
                [0, _] => DROPPED.to_owned(),
                counts => self.show(&pool.target, &entry.value) + &counts_text(counts),
            };
            if text != self.given.unchanged(*node) {
                changes.push(format!("{name} = {text}"));
            }
        }
        if changes.is_empty() {
            return String::new();
        }
        format!(", leaving {}", changes.join(", "))
    }
}

fn counts_text([strong, weak]: [usize; 2]) -> String {
    format!(" /* {strong} strong, {weak} weak */")
}

/// The text of a pointer to a new value, with a hole for that.
pub(super) fn made(pool: &Pool, link: Link) -> String {
    match &pool.owner {
        Some(owner) if link.kind != LinkKind::Ref => {
            let (open, close) = maker(LangType::Rc, owner, &pool.target, None);
            format!("{open}{HOLE}{close}")
        }
        _ => format!("&{HOLE}"),
    }
}

/// The text of a link, with a hole for that of a strong pointer.
pub(super) fn downgraded(pool: &Pool, link: Link) -> String {
    match &pool.owner {
        Some(owner) if link.kind == LinkKind::Weak => {
            format!("{}::downgrade(&{HOLE})", last_segment(owner))
        }
        _ => HOLE.to_owned(),
    }
}
