fn f() -> String {
    let mut x = 1;
    let s = format!("{:?}", (x = 2));
    format!("{s}{x}")
}
