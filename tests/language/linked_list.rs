struct Node {
    value: u8,
    next: Option<Box<Node>>,
}
fn run(items: &[u8]) -> Vec<u8> {
    let mut head = None;
    let mut tail = &mut head;
    for &value in items {
        tail = &mut tail.insert(Box::new(Node { value, next: None })).next;
    }
    let mut reversed = None;
    while let Some(mut node) = head {
        head = node.next.take();
        node.next = reversed;
        reversed = Some(node);
    }
    std::iter::successors(reversed.as_deref(), |node| node.next.as_deref()).map(|node| node.value).collect()
}
