//! Steers the search among inputs that may share, so that a witness shares only if the difference needs it.

use bils::Value;
use checker::Guide;
use fastrand::Rng;
use mapping::{Boundary, Link, LinkKind};

use super::graph::{Graph, Linker, Node, least_counts, number};

/// The kinds of input, plainest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Rank {
    /// One strong pointer leads to each entry.
    Tree,
    /// Several may, or the caller has more handles than it needs to.
    Shared,
    Cyclic,
    /// The caller holds a borrow of a `RefCell`.
    Borrowed,
    /// The caller lends more handles than it keeps. Rust can make only some such inputs, so none is a witness.
    Doubtful,
}

const RANKS: [Rank; 4] = [Rank::Tree, Rank::Shared, Rank::Cyclic, Rank::Borrowed];

/// There is one if the input has pools.
pub fn guide(boundary: &Boundary) -> Option<Box<dyn Guide>> {
    if boundary.pools.is_empty() {
        return None;
    }
    Some(Box::new(Sharing(boundary.clone())))
}

/// What a reader must know of a witness that is no plain tree.
pub fn sharing_note(boundary: &Boundary, argument: &Value) -> Option<&'static str> {
    if boundary.pools.is_empty() {
        return None;
    }
    match rank(&Graph::new(boundary, argument)) {
        Rank::Tree | Rank::Doubtful => None,
        Rank::Shared if boundary.pools.iter().any(|pool| pool.is_counted) => Some(
            "This input shares: a path stands for the pointer that is given there, and `.held(s, w)` for the strong \
             and weak handles that the caller keeps. No difference was found without sharing.",
        ),
        Rank::Shared => Some(
            "This input shares: a path stands for the pointer that is given there. No difference was found without \
             sharing.",
        ),
        Rank::Cyclic => Some(
            "This input has a cycle: a path stands for the pointer that is given there. No difference was found \
             without one.",
        ),
        Rank::Borrowed => Some(
            "In this input the caller holds a borrow of a `RefCell` during the call. No difference was found \
             without one.",
        ),
    }
}

/// Whether Rust may be unable to make this input, though the entry wrapper takes it.
pub fn is_doubtful(boundary: &Boundary, argument: &Value) -> bool {
    !boundary.pools.is_empty() && rank(&Graph::new(boundary, argument)) == Rank::Doubtful
}

struct Sharing(Boundary);

impl Guide for Sharing {
    fn rank(&self, argument: &Value) -> u32 {
        rank(&Graph::new(&self.0, argument)) as u32
    }

    fn highest_rank(&self) -> u32 {
        Rank::Borrowed as u32
    }

    fn repair(&self, drawn: Value, rank: u32, seed: u64) -> Value {
        let mut graph = Graph::new(&self.0, &drawn);
        let mut grower = Grower {
            rank: RANKS[rank as usize],
            rng: Rng::with_seed(seed),
            lengths: graph.pools.iter().map(Vec::len).collect(),
            used: Vec::new(),
            holder: None,
        };
        for done in 0.. {
            if !graph.relink(grower.holder, &mut grower) {
                return drawn;
            }
            let Some(next) = grower.used.get(done) else {
                break;
            };
            grower.holder = Some(next.node);
        }
        for Used { node, counts, .. } in grower.used {
            graph.pools[node.0][node.1].counts = counts;
        }
        graph.pruned().with_lent_handles().into_argument()
    }

    fn simpler(&self, argument: &Value) -> Vec<Value> {
        let whole = Graph::new(&self.0, argument);
        let graph = whole.pruned();
        let mut simpler = Vec::from_iter((graph.pools != whole.pools).then(|| graph.clone()));
        let sure = graph.with_lent_handles();
        if sure.pools != graph.pools {
            simpler.push(sure);
        }
        let owners = owners(&graph);
        for holder in graph.holders() {
            for (position, (link, node)) in graph.links(holder).into_iter().enumerate() {
                simpler.extend(redirected(&graph, holder, position, None));
                // What it leads to gives way to a part of that.
                for (_, below) in graph.links(Some(node)) {
                    let shorter = redirected(&graph, holder, position, Some(below.1));
                    simpler.extend(shorter.filter(|it| {
                        below.0 == node.0 && it.reached().len() < graph.reached().len()
                    }));
                }
                // It gets a copy of its own, which is a step to a tree only if nothing is shared below.
                let is_shared = owners.iter().filter(|it| **it == node).count() > 1;
                if is_shared && link.kind != LinkKind::Weak && graph.links(Some(node)).is_empty() {
                    let mut copied = graph.clone();
                    copied.pools[node.0].push(graph.pools[node.0][node.1].clone());
                    let copy = graph.pools[node.0].len();
                    simpler.extend(redirected(&copied, holder, position, Some(copy)));
                }
            }
        }
        simpler.into_iter().map(Graph::into_argument).collect()
    }
}

/// With one of a holder's links leading elsewhere, or gone.
fn redirected<'a>(
    graph: &Graph<'a>,
    holder: Option<Node>,
    position: usize,
    target: Option<usize>,
) -> Option<Graph<'a>> {
    let (mut graph, mut count) = (graph.clone(), 0);
    let is_done = graph.relink(holder, &mut |_: Link, old: &Value| {
        number(old)?;
        count += 1;
        if count == position + 1 {
            target.map(|index| Value::Int(index.into()))
        } else {
            Some(old.clone())
        }
    });
    is_done.then(|| graph.pruned())
}

/// Where the strong pointers and the references of a holder lead.
fn owned(graph: &Graph, holder: Option<Node>) -> Vec<Node> {
    let links = graph.links(holder).into_iter();
    links
        .filter(|(link, _)| link.kind != LinkKind::Weak)
        .map(|(_, node)| node)
        .collect()
}

/// Each entry, once for each such pointer to it.
fn owners(graph: &Graph) -> Vec<Node> {
    let holders = graph.holders().into_iter();
    holders.flat_map(|holder| owned(graph, holder)).collect()
}

fn rank(graph: &Graph) -> Rank {
    let is_counted = graph.boundary.pools.iter().any(|pool| pool.is_counted);
    if is_counted && graph.with_lent_handles().pools != graph.pools {
        return Rank::Doubtful;
    }
    let (mut copy, mut borrows) = (graph.clone(), FindsBorrow(false));
    for holder in graph.holders() {
        copy.relink(holder, &mut borrows);
    }
    if borrows.0 {
        return Rank::Borrowed;
    }
    // Entries that lead nowhere are taken away until only cycles are left.
    let reached = graph.reached();
    let mut left: Vec<_> = (reached.iter())
        .map(|(_, node)| (*node, owned(graph, Some(*node))))
        .collect();
    while let Some(leaf) = left.iter().position(|(_, below)| below.is_empty()) {
        let (leaf, _) = left.swap_remove(leaf);
        for (_, below) in &mut left {
            below.retain(|it| *it != leaf);
        }
    }
    if !left.is_empty() {
        return Rank::Cyclic;
    }
    let owners = owners(graph);
    let is_shared = |(link, node): &(Link, Node)| {
        let ([strong, weak], least) = (graph.pools[node.0][node.1].counts, least_counts(*link));
        strong > least[0] || weak > least[1] || owners.iter().filter(|it| *it == node).count() > 1
    };
    if reached.iter().any(is_shared) {
        Rank::Shared
    } else {
        Rank::Tree
    }
}

struct FindsBorrow(bool);

impl Linker for FindsBorrow {
    fn link(&mut self, _: Link, old: &Value) -> Option<Value> {
        Some(old.clone())
    }

    fn borrows(&mut self, old: &Value, _: bool) -> Value {
        self.0 |= number(old) != Some(0);
        old.clone()
    }
}

/// Links the entries of an input anew, from the parameters on and in the order of their lists.
struct Grower {
    rank: Rank,
    rng: Rng,
    lengths: Vec<usize>,
    used: Vec<Used>,
    holder: Option<Node>,
}

struct Used {
    node: Node,
    /// The holder of the first link to it.
    parent: Option<Node>,
    counts: [usize; 2],
}

impl Grower {
    /// An entry that is in use, and that the link may lead to at this rank.
    fn known(&mut self, link: Link) -> Option<usize> {
        let place = |node| self.used.iter().position(|it| Some(it.node) == node);
        let own = place(self.holder);
        let parent = own.and_then(|own| place(self.used[own].parent));
        if link.kind == LinkKind::Weak
            && let Some(parent) = parent.filter(|it| self.used[*it].node.0 == link.pool)
            && self.rng.u8(..4) > 0
        {
            return Some(parent);
        }
        let may_go_back = link.kind == LinkKind::Weak || self.rank >= Rank::Cyclic;
        let first = match own {
            _ if self.rank == Rank::Tree => return None,
            Some(own) if link.leads_on || !may_go_back => own + 1,
            _ => 0,
        };
        let fitting = (first..self.used.len()).filter(|it| self.used[*it].node.0 == link.pool);
        self.rng.choice(fitting.collect::<Vec<_>>())
    }

    fn fresh(&mut self, link: Link) -> Option<usize> {
        let index = self.used.iter().filter(|it| it.node.0 == link.pool).count();
        if index == self.lengths[link.pool] {
            return None;
        }
        let is_held = self.rank > Rank::Tree && self.rng.bool();
        let mut counts = least_counts(link);
        if is_held {
            for count in counts.iter_mut() {
                *count += self.rng.usize(..2);
            }
        }
        self.used.push(Used {
            node: (link.pool, index),
            parent: self.holder,
            counts,
        });
        Some(self.used.len() - 1)
    }
}

impl Linker for Grower {
    fn link(&mut self, link: Link, _: &Value) -> Option<Value> {
        let prefers_known = link.kind == LinkKind::Weak || self.rng.u8(..3) == 0;
        let mut chosen = if prefers_known {
            self.known(link)
        } else {
            None
        };
        if chosen.is_none() && (link.kind != LinkKind::Weak || self.rng.bool()) {
            chosen = self.fresh(link);
        }
        if chosen.is_none() && self.holder.is_none() {
            chosen = self.known(link);
        }
        Some(Value::Int(self.used[chosen?].node.1.into()))
    }

    fn fills(&mut self, _: Link) -> bool {
        self.rng.u8(..4) < if self.holder.is_none() { 3 } else { 2 }
    }

    fn borrows(&mut self, _: &Value, may_be_borrowed: bool) -> Value {
        let is_borrowed = may_be_borrowed && self.rank == Rank::Borrowed && self.rng.u8(..3) == 0;
        let state = if self.rng.bool() { 1 } else { -1 };
        Value::Int(if is_borrowed { state } else { 0 }.into())
    }
}
