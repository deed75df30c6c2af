pub fn queue() -> impl FnMut(Option<i32>) -> Option<i32> {
    let mut inbox = Vec::new();
    let mut outbox = Vec::new();
    move |op| match op {
        Some(x) => {
            inbox.push(x);
            None
        }
        None => {
            if outbox.is_empty() {
                while let Some(x) = inbox.pop() {
                    outbox.push(x);
                }
            }
            outbox.pop()
        }
    }
}
