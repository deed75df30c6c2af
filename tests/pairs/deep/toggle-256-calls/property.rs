pub fn inputs() -> impl Strategy<Value = usize> {
    0..1000usize
}

pub fn call(calls: usize) -> String {
    let mut next = toggle();
    format!("{:?}", Vec::from_iter((0..calls).map(|_| next())))
}
