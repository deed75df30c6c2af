use std::{cell::RefCell, rc::Rc};
type Link = Option<Rc<RefCell<Node>>>;
struct Node {
    value: u8,
    left: Link,
    right: Link,
}
fn run(values: &[u8]) -> (usize, Vec<u8>) {
    let mut root = None;
    values.iter().for_each(|value| insert(&mut root, *value));
    let (mut stack, mut order) = (vec![root.clone()], Vec::new());
    while let Some(link) = stack.pop() {
        let Some(node) = link else { continue };
        let node = &mut *node.borrow_mut();
        std::mem::swap(&mut node.left, &mut node.right);
        order.push(node.value);
        stack.extend([node.left.clone(), node.right.clone()]);
    }
    (depth(&root), order)
}
fn insert(link: &mut Link, value: u8) {
    match link {
        None => *link = Some(Rc::new(RefCell::new(Node { value, left: None, right: None }))),
        Some(node) if value < node.borrow().value => insert(&mut node.borrow_mut().left, value),
        Some(node) => insert(&mut node.borrow_mut().right, value),
    }
}
fn depth(link: &Link) -> usize {
    link.as_ref().map_or(0, |node| 1 + depth(&node.borrow().left).max(depth(&node.borrow().right)))
}
