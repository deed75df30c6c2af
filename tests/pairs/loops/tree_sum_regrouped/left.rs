pub enum Tree {
    Leaf,
    Node(Box<Tree>, i32, Box<Tree>),
}

pub fn sum(t: &Tree) -> i32 {
    match t {
        Tree::Leaf => 0,
        Tree::Node(l, v, r) => sum(l).wrapping_add(*v).wrapping_add(sum(r)),
    }
}
