pub enum Tree {
    Leaf,
    Node(Box<Tree>, u8, Box<Tree>),
}
pub fn height(tree: &Tree) -> u32 {
    match tree {
        Tree::Leaf => 0,
        Tree::Node(left, _, right) => (1 + height(left).max(height(right))).min(50),
    }
}
