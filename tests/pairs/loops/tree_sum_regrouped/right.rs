pub enum Tree {
    Leaf,
    Node(Box<Tree>, i32, Box<Tree>),
}

pub fn sum(t: &Tree) -> i32 {
    if let Tree::Node(l, v, r) = t {
        let a = sum(l);
        let b = sum(r);
        v.wrapping_add(a.wrapping_add(b))
    } else {
        0
    }
}
