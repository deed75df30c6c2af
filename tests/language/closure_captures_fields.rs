struct Pair {
    left: i32,
    right: i32,
}
fn run(a: i32, b: i32) -> (i32, i32, i32) {
    let mut pair = Pair { left: a, right: b };
    let mut bump = || {
        pair.left ^= 1;
        pair.left
    };
    pair.right ^= 2;
    let first = bump();
    let mut own = move || {
        pair.right ^= 4;
        pair.right
    };
    pair.left ^= 8;
    own();
    (first ^ own() ^ own(), pair.left, pair.right)
}
