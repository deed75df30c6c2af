fn run(a: i16) -> Vec<i16> {
    let mut steps: Vec<Box<dyn FnMut(i16) -> i16>> = Vec::new();
    for i in 0..3 {
        let mut total = i;
        steps.push(Box::new(move |x| {
            total ^= x;
            total
        }));
    }
    let mut seen = Vec::new();
    for _ in 0..2 {
        for step in steps.iter_mut() {
            seen.push(step(a));
        }
    }
    seen
}
