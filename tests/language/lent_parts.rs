fn parts(items: &mut [u8], keys: &[u8]) -> (u32, Vec<u8>) {
    let mut tree = None;
    for key in keys {
        insert(&mut tree, *key);
        descend(&mut tree, *key);
    }
    let mut kept = Vec::new();
    gather(&mut tree, &mut kept);
    for key in kept {
        *key /= 2;
    }
    if let Some(key) = least(&mut tree) {
        *key = 7;
    }
    let mut all = Vec::new();
    list(&tree, &mut all);
    let (front, back) = items.split_at_mut(items.len() / 2);
    (trade(front, back), all)
}

struct Node {
    key: u8,
    left: Option<Box<Node>>,
    right: Option<Box<Node>>,
}

fn insert(tree: &mut Option<Box<Node>>, key: u8) {
    match tree {
        Some(node) if key < node.key => insert(&mut node.left, key),
        Some(node) => insert(&mut node.right, key),
        None => {
            let (left, right) = (None, None);
            *tree = Some(Box::new(Node { key, left, right }));
        }
    }
}

/// Writes on the way down, and reads through the first borrow once the cursor is done.
fn descend(tree: &mut Option<Box<Node>>, key: u8) {
    let mut cursor = &mut *tree;
    while let Some(node) = cursor {
        cursor = if key % 3 == node.key % 3 { &mut node.left } else { &mut node.right };
        node.key ^= 1;
    }
    insert(cursor, key);
    insert(cursor, !key);
    insert(tree, 9);
}

/// The borrows outlive the call, in an argument.
fn gather<'a>(tree: &'a mut Option<Box<Node>>, kept: &mut Vec<&'a mut u8>) {
    if let Some(node) = tree {
        gather(&mut node.left, kept);
        kept.push(&mut node.key);
        gather(&mut node.right, kept);
    }
}

/// The borrow outlives the call, in the result.
fn least(tree: &mut Option<Box<Node>>) -> Option<&mut u8> {
    let node = tree.as_mut()?;
    least(&mut node.left).or(Some(&mut node.key))
}

fn list(tree: &Option<Box<Node>>, all: &mut Vec<u8>) {
    if let Some(node) = tree {
        list(&node.left, all);
        all.push(node.key);
        list(&node.right, all);
    }
}

/// Two parts of one slice are lent at once.
fn trade(front: &mut [u8], back: &mut [u8]) -> u32 {
    if front.is_empty() || back.is_empty() {
        return 0;
    }
    std::mem::swap(&mut front[0], &mut back[0]);
    trade(&mut back[1..], &mut front[1..]) + u32::from(front[front.len() - 1])
}
