pub struct Ring<T, const N: usize> {
    slots: [Option<T>; N],
    head: usize,
}

pub fn record(ring: &mut Ring<u8, 3>, value: u8) -> Option<u8> {
    let Ring { slots, head } = ring;
    let old = std::mem::replace(&mut slots[*head], Some(value));
    *head = if *head == slots.len() - 1 {
        0
    } else {
        *head + 1
    };
    old
}
