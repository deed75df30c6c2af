pub struct Tree {
    pub left: Option<Box<Tree>>,
    pub right: Option<Box<Tree>>,
}

pub fn height(tree: &Tree) -> u32 {
    let below = |child: &Option<Box<Tree>>| child.as_deref().map_or(0, height);
    1 + below(&tree.left).max(below(&tree.right))
}
