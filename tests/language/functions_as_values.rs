fn run(a: i32, which: u8) -> (i32, Option<i32>, i32) {
    let table: [fn(i32) -> i32; 3] = [double, |x| x ^ 5, i32::wrapping_neg];
    let pick = if which > 1 { double } else { halve };
    let both = compose(halve, table[which as usize % 3]);
    (pick(a), Some(a).map(Meters).map(|m| m.0).and_then(Some), both(a))
}
struct Meters(i32);
fn double(x: i32) -> i32 {
    x.wrapping_mul(2)
}
fn halve(x: i32) -> i32 {
    x / 2
}
fn compose<A, B, C>(f: impl Fn(A) -> B, g: impl Fn(B) -> C) -> impl Fn(A) -> C {
    move |x| g(f(x))
}
