fn run(a: i8, name: &str) -> usize {
    for i in 0..a.min(3) {
        print!("{i},");
    }
    println!("{name:>4} {:?}", a.checked_neg());
    name.len()
}
