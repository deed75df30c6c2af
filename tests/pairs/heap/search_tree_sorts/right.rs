enum Tree {
    Leaf,
    Node(Box<Tree>, u8, Box<Tree>),
}

pub fn ordered(keys: [u8; 3]) -> Vec<u8> {
    let mut tree = Tree::Leaf;
    for key in keys {
        tree.insert(key);
    }
    let mut out = vec![];
    tree.walk(&mut out);
    out
}

impl Tree {
    fn insert(&mut self, key: u8) {
        match self {
            Tree::Leaf => *self = Tree::Node(Box::new(Tree::Leaf), key, Box::new(Tree::Leaf)),
            Tree::Node(left, here, _) if key < *here => left.insert(key),
            Tree::Node(_, _, right) => right.insert(key),
        }
    }
    fn walk(&self, out: &mut Vec<u8>) {
        if let Tree::Node(left, key, right) = self {
            left.walk(out);
            out.push(*key);
            right.walk(out);
        }
    }
}
