type Operation = fn(u32, u32) -> Option<u32>;

const OPERATIONS: [Operation; 3] = [u32::checked_add, u32::checked_sub, |a, b| Some(a ^ b)];

pub fn apply(op: u8, a: u32, b: u32) -> Option<u32> {
    OPERATIONS.get(op as usize).and_then(|f| f(a, b))
}
