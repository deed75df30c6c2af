pub struct Tree {
    pub left: Option<Box<Tree>>,
    pub right: Option<Box<Tree>>,
}

pub fn height(mut tree: &Tree) -> u32 {
    let mut height = 1;
    while let Some(child) = tree.left.as_ref().or(tree.right.as_ref()) {
        tree = child;
        height += 1;
    }
    height
}
