pub fn process(x: u8, invert: bool, floor: u8) -> u8 {
    floor.max(if invert { 255 - x } else { x })
}
