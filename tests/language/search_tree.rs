#[derive(Clone, PartialEq)]
enum Tree {
    Leaf,
    Node(Box<Tree>, i8, Box<Tree>),
}
impl Tree {
    fn insert(&mut self, key: i8) {
        match self {
            Tree::Leaf => *self = Tree::Node(Box::new(Tree::Leaf), key, Box::new(Tree::Leaf)),
            Tree::Node(left, here, _) if key < *here => left.insert(key),
            Tree::Node(_, _, right) => right.insert(key),
        }
    }
}
fn run(tree: &mut Tree, keys: [i8; 2]) -> (Tree, bool) {
    let before = tree.clone();
    for key in keys {
        tree.insert(key);
    }
    (before.clone(), before == *tree)
}
