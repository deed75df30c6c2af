pub fn process(x: u8, invert: bool, floor: u8) -> u8 {
    let mut stages: Vec<Box<dyn Fn(u8) -> u8>> = Vec::new();
    if invert {
        stages.push(Box::new(|v| !v));
    }
    stages.push(Box::new(move |v| v.max(floor)));
    stages.iter().fold(x, |v, stage| stage(v))
}
