use std::collections::VecDeque;
pub fn queue() -> impl FnMut(Option<i32>) -> Option<i32> {
    let mut q = VecDeque::new();
    move |op| match op {
        Some(x) => {
            q.push_back(x);
            None
        }
        None => q.pop_front(),
    }
}
