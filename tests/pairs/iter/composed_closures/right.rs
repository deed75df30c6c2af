pub fn adjust(x: u8, gain: u8) -> u8 {
    compose(scale(gain), |v: u8| v.saturating_add(1))(x)
}

fn scale(gain: u8) -> impl Fn(u8) -> u8 {
    move |v| v.saturating_mul(gain)
}

fn compose<A, B, C>(outer: impl Fn(B) -> C, inner: impl Fn(A) -> B) -> impl Fn(A) -> C {
    move |a| outer(inner(a))
}
