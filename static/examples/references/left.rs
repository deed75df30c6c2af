fn next(mut x: i32) -> i32 {
    plus_one(&mut x);
    x
}

fn plus_one(num: &mut i32) {
    *num += 1;
}
