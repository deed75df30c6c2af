fn f() -> usize {
    let mut d = std::collections::VecDeque::new();
    d.push_back(1u8);
    d.push_back(1);
    d.push_back(1);
    d.push_front(1);
    d.binary_search(&1).unwrap()
}
