fn f() -> Vec<u8> {
    [0u8, 1, 2, 3, 4]
        .iter()
        .map_while(|x| (*x != 0).then_some(*x))
        .step_by(2)
        .skip(1)
        .collect()
}
