pub fn inputs() -> impl Strategy<Value = Vec<Option<u8>>> {
    any::<Vec<Option<u8>>>()
}

pub fn call(preorder: Vec<Option<u8>>) -> String {
    fn tree(items: &mut impl Iterator<Item = Option<u8>>) -> Tree {
        match items.next().flatten() {
            Some(item) => Tree::Node(Box::new(tree(items)), item, Box::new(tree(items))),
            None => Tree::Leaf,
        }
    }
    height(&tree(&mut preorder.into_iter())).to_string()
}
