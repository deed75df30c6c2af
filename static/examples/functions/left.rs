fn perimeter(width: i32, height: i32) -> i32 {
    twice(add(width, height))
}

fn add(a: i32, b: i32) -> i32 {
    a + b
}

fn twice(n: i32) -> i32 {
    add(n, n)
}
