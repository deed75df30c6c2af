// Arrays that are lists: as locals, fields, constants, rows, parameters and results.
fn f(given: &mut [u8; 300], at: u16, x: u8) -> ([u8; 257], u32, bool, Option<[bool; 260]>) {
    let at = usize::from(at % 320);
    let mut grid = [[x; 40]; 40];
    grid[at % 40][3] = given[at];
    let mut buffer = Buffer {
        bytes: [0; 4096],
        len: 0,
    };
    buffer.bytes[10..310].copy_from_slice(given);
    buffer.len += 1;
    let copy = buffer.clone();
    buffer.bytes[at] ^= 1;
    given.swap(0, 299);
    let [first, rest @ .., last] = *given;
    let head: [u8; 257] = rest[..257].try_into().unwrap();
    let squares: [u32; 300] = std::array::from_fn(|i| (i * i) as u32);
    let total = squares[at % 300] + ONES[at] + u32::from(first ^ last ^ grid[at % 40][3]);
    let flags = (x > 9).then(|| [x % 2 == 0; 260]);
    let is_same = copy.len == buffer.len && copy.bytes[..320] == buffer.bytes[..320];
    (head.map(|b| b / 2), total, is_same, flags)
}

const ONES: [u32; 2000] = [1; 2000];

#[derive(Clone)]
struct Buffer {
    bytes: [u8; 4096],
    len: usize,
}
