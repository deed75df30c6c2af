pub fn inputs() -> impl Strategy<Value = Vec<(u8, i32)>> {
    prop::collection::vec((0..4u8, any::<i32>()), 0..100)
}

pub fn call(codes: Vec<(u8, i32)>) -> String {
    let op = |(code, x): (u8, i32)| match code {
        0 => Op::Push(x),
        1 => Op::Add,
        2 => Op::Pop,
        _ => Op::Jump {
            to: x as u16,
            unless: x < 0,
        },
    };
    format!("{:?}", run(&Vec::from_iter(codes.into_iter().map(op))))
}
