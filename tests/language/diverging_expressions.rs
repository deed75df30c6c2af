fn run(a: u8) -> u8 {
    let n: u8 = match a {
        0 => return 9,
        1 => fail(),
        2 => unreachable!("at {a}"),
        3 => todo!(),
        n => n,
    };
    let found = 'search: {
        for i in 0..n.min(9) {
            if i * i > n {
                break 'search i;
            }
        }
        0
    };
    assert_ne!(found, 4, "four is {}", "out");
    debug_assert_eq!(n % 7 / 6, 0);
    found + if n > 200 { return 1 } else { 2 }
}
fn fail() -> ! {
    panic!()
}
