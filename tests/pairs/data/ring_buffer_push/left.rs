pub struct Ring<T, const N: usize> {
    slots: [Option<T>; N],
    head: usize,
}

pub fn record(ring: &mut Ring<u8, 3>, value: u8) -> Option<u8> {
    ring.push(value)
}

impl<T, const N: usize> Ring<T, N> {
    fn push(&mut self, value: T) -> Option<T> {
        let old = self.slots[self.head].replace(value);
        self.head = (self.head + 1) % N;
        old
    }
}
