fn run(a: u8) -> (Vec<u8>, [u8; 2], u8) {
    let mut order = Vec::new();
    let mut note = |n: u8| {
        order.push(n);
        n
    };
    let mut cells = [a, a];
    cells[note(1) as usize] = note(2);
    cells[note(0) as usize] ^= note(3);
    let mut wrapped = [std::num::Wrapping(a)];
    wrapped[note(0) as usize] += note(4);
    let mut x = a;
    let y =
        x ^ {
            x = 5;
            x
        } ^ std::mem::replace(&mut x, 6)
            ^ x;
    let mut v = vec![a];
    v.push(v.len() as u8);
    (order, cells, y ^ v[1] ^ wrapped[0].0)
}
