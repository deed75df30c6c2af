struct Node {
    value: u8,
    next: Option<Box<Node>>,
}

pub fn oldest(values: [u8; 3]) -> Option<u8> {
    let mut head = None;
    for value in values {
        head = Some(Box::new(Node {
            value,
            next: head.take(),
        }));
    }
    let mut cursor = &head;
    while let Some(node) = cursor {
        if node.value > 9 {
            return Some(node.value);
        }
        cursor = &node.next;
    }
    None
}
