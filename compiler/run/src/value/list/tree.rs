//! A B-tree that counts its items, for a long list that is changed in the middle, as a sorted map's is.
//!
//! A full node is split, and an empty one is removed. Thin ones are not merged, so its height is logarithmic in
//! the number of items that it has ever had.

use std::cell::Cell;

use crate::value::Value;

const MOST_ITEMS: usize = 128;
const MOST_CHILDREN: usize = 64;
const NO_LEAF: (usize, usize) = (usize::MAX, 0);

pub(super) struct Tree {
    root: Node,
    leaves: Leaves,
    /// The first index of the leaf that was last read, and its number. A search reads one leaf many times.
    cursor: Cell<(usize, usize)>,
}

#[derive(Default)]
struct Leaves {
    items: Vec<Vec<Value>>,
    free: Vec<usize>,
}

enum Node {
    Leaf(usize),
    Branch(Branch),
}

struct Branch {
    /// For each child, how many items it and those before it have.
    ends: Vec<u32>,
    children: Vec<Node>,
}

impl Tree {
    pub fn new(items: impl Iterator<Item = Value>) -> Tree {
        let mut leaves = Leaves::default();
        let mut tree = Tree {
            root: leaves.add(Vec::new()),
            leaves,
            cursor: Cell::new(NO_LEAF),
        };
        for (index, item) in items.enumerate() {
            tree.insert(index, item);
        }
        tree
    }

    pub fn len(&self) -> usize {
        self.root.len(&self.leaves) as usize
    }

    /// The leaf of an item, and its place there. Past the end that is no place in the leaf.
    #[inline(always)]
    fn locate(&self, index: usize) -> Option<(usize, usize)> {
        let (start, leaf) = self.cursor.get();
        if index >= start && index - start < self.leaves.items.get(leaf)?.len() {
            return Some((leaf, index - start));
        }
        let (mut node, mut offset) = (&self.root, index);
        loop {
            match node {
                Node::Leaf(leaf) => {
                    self.cursor.set((index - offset, *leaf));
                    return Some((*leaf, offset));
                }
                Node::Branch(branch) => {
                    let child;
                    (child, offset) = branch.child_at(offset);
                    node = branch.children.get(child)?;
                }
            }
        }
    }

    #[inline(always)]
    pub fn find(&self, index: usize) -> Option<&Value> {
        let (leaf, offset) = self.locate(index)?;
        self.leaves.items.get(leaf)?.get(offset)
    }

    #[inline(never)]
    pub fn get(&self, index: usize) -> &Value {
        self.find(index).expect("the index is within the tree")
    }

    #[inline(never)]
    pub fn get_mut(&mut self, index: usize) -> &mut Value {
        let (leaf, offset) = self.locate(index).expect("the index is within the tree");
        &mut self.leaves.items[leaf][offset]
    }

    pub fn insert(&mut self, index: usize, item: Value) {
        self.cursor.set(NO_LEAF);
        if let Some(back) = self.root.insert(index, item, &mut self.leaves) {
            let front = std::mem::replace(&mut self.root, Node::Leaf(0));
            let middle = front.len(&self.leaves);
            self.root = Node::Branch(Branch {
                ends: vec![middle, middle + back.len(&self.leaves)],
                children: vec![front, back],
            });
        }
    }

    pub fn remove(&mut self, index: usize) {
        self.cursor.set(NO_LEAF);
        self.root.remove(index, &mut self.leaves);
    }

    /// Its items, in no order.
    pub fn leaves(&self) -> &[Vec<Value>] {
        &self.leaves.items
    }

    pub fn leaves_mut(&mut self) -> &mut [Vec<Value>] {
        &mut self.leaves.items
    }
}

impl Leaves {
    fn add(&mut self, items: Vec<Value>) -> Node {
        let Some(leaf) = self.free.pop() else {
            self.items.push(items);
            return Node::Leaf(self.items.len() - 1);
        };
        self.items[leaf] = items;
        Node::Leaf(leaf)
    }
}

impl Branch {
    /// The child that holds an index, and the index within it. The last child holds the end.
    #[inline(always)]
    fn child_at(&self, index: usize) -> (usize, usize) {
        // Children are of about one size, so a guess is quicker than a binary search.
        let Some((total, inner_ends)) = self.ends.split_last() else {
            return (0, index);
        };
        let guess = index as u64 * self.ends.len() as u64 / (u64::from(*total) + 1);
        let mut child = (guess as usize).min(inner_ends.len());
        while inner_ends
            .get(child)
            .is_some_and(|end| *end as usize <= index)
        {
            child += 1;
        }
        while let Some(start) = inner_ends.get(child.wrapping_sub(1)) {
            if *start as usize <= index {
                return (child, index - *start as usize);
            }
            child -= 1;
        }
        (0, index)
    }
}

impl Node {
    fn len(&self, leaves: &Leaves) -> u32 {
        match self {
            Node::Leaf(leaf) => leaves.items[*leaf].len() as u32,
            Node::Branch(branch) => branch.ends[branch.ends.len() - 1],
        }
    }

    /// Gives its second half, if it has had to split.
    fn insert(&mut self, index: usize, item: Value, leaves: &mut Leaves) -> Option<Node> {
        let branch = match self {
            Node::Branch(branch) => branch,
            Node::Leaf(leaf) => {
                let items = &mut leaves.items[*leaf];
                items.insert(index, item);
                if items.len() < MOST_ITEMS {
                    return None;
                }
                let back = items.split_off(MOST_ITEMS / 2);
                return Some(leaves.add(back));
            }
        };
        let (child, offset) = branch.child_at(index);
        for end in &mut branch.ends[child..] {
            *end += 1;
        }
        let back = branch.children[child].insert(offset, item, leaves)?;
        branch
            .ends
            .insert(child, branch.ends[child] - back.len(leaves));
        branch.children.insert(child + 1, back);
        if branch.children.len() < MOST_CHILDREN {
            return None;
        }
        let half = MOST_CHILDREN / 2;
        let kept = branch.ends[half - 1];
        Some(Node::Branch(Branch {
            ends: branch.ends.drain(half..).map(|end| end - kept).collect(),
            children: branch.children.split_off(half),
        }))
    }

    fn remove(&mut self, index: usize, leaves: &mut Leaves) {
        let branch = match self {
            Node::Branch(branch) => branch,
            Node::Leaf(leaf) => return drop(leaves.items[*leaf].remove(index)),
        };
        let (child, offset) = branch.child_at(index);
        for end in &mut branch.ends[child..] {
            *end -= 1;
        }
        branch.children[child].remove(offset, leaves);
        if branch.children.len() > 1 && branch.children[child].len(leaves) == 0 {
            branch.ends.remove(child);
            let leaf = branch.children.remove(child).first_leaf();
            leaves.items[leaf] = Vec::new();
            leaves.free.push(leaf);
        }
    }

    /// An empty node has no other.
    fn first_leaf(&self) -> usize {
        match self {
            Node::Leaf(leaf) => *leaf,
            Node::Branch(branch) => branch.children[0].first_leaf(),
        }
    }
}
