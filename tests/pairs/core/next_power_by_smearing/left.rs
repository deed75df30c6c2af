pub fn capacity(n: u16) -> u16 {
    n.next_power_of_two()
}
