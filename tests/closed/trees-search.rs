struct Node {
    key: u32,
    left: Option<Box<Node>>,
    right: Option<Box<Node>>,
}

fn insert(tree: &mut Option<Box<Node>>, key: u32) {
    match tree {
        None => {
            *tree = Some(Box::new(Node {
                key,
                left: None,
                right: None,
            }))
        }
        Some(node) if key < node.key => insert(&mut node.left, key),
        Some(node) if key > node.key => insert(&mut node.right, key),
        Some(_) => {}
    }
}

fn contains(mut tree: &Option<Box<Node>>, key: u32) -> bool {
    while let Some(node) = tree {
        if key == node.key {
            return true;
        }
        tree = if key < node.key {
            &node.left
        } else {
            &node.right
        };
    }
    false
}

fn height(tree: &Option<Box<Node>>) -> u64 {
    tree.as_ref()
        .map_or(0, |node| 1 + height(&node.left).max(height(&node.right)))
}

pub fn f() -> u64 {
    let mut tree = None;
    let mut seed = 5u32;
    for _ in 0..250_000 {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        insert(&mut tree, seed >> 13);
    }
    let found = (0..500_000).filter(|&key| contains(&tree, key)).count();
    found as u64 * 100 + height(&tree)
}
