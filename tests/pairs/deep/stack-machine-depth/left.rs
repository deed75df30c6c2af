pub enum Op {
    Push(i32),
    Add,
    Pop,
    Jump { to: u16, unless: bool },
}
pub fn run(ops: &[Op]) -> Option<i32> {
    let mut stack = Vec::new();
    for op in ops {
        match op {
            Op::Push(x) => stack.push(*x),
            Op::Add => {
                let sum = stack.pop()?.wrapping_add(stack.pop()?);
                stack.push(sum)
            }
            Op::Pop => {
                stack.pop()?;
            }
            Op::Jump { .. } => return None,
        }
    }
    stack.pop()
}
