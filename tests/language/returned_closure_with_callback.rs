fn run(mut total: i16, scale: impl Fn(i16) -> i16 + 'static) -> Box<dyn FnMut(i16, bool) -> i16> {
    Box::new(move |x, scaled| {
        total ^= if scaled { scale(x) } else { x };
        total
    })
}
