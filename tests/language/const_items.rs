fn run(a: usize) -> (u8, u32, &'static str, bool) {
    const LOCAL: u8 = 3;
    (
        TABLE[a % SIZE],
        Square::SIDES + sides::<Square>(),
        NAMES[a % 2],
        matches!(a as u8, LOCAL | Square::EDGE..=u8::MAX),
    )
}
const fn squares() -> [u8; SIZE] {
    let mut table = [0; SIZE];
    let mut i = 0;
    while i < SIZE {
        table[i] = (i * i) as u8;
        i += 1;
    }
    table
}
const SIZE: usize = 2 * HALF + 1;
const HALF: usize = 1 << 1;
static TABLE: [u8; SIZE] = squares();
const NAMES: &[&str] = &["even", "odd"];
trait Shape {
    const SIDES: u32;
    const CORNERS: u32 = Self::SIDES;
}
struct Square;
impl Square {
    const EDGE: u8 = 200;
}
impl Shape for Square {
    const SIDES: u32 = 4;
}
fn sides<S: Shape>() -> u32 {
    S::CORNERS
}
