use std::cell::RefCell;
use std::rc::Rc;
struct Log {
    lines: Rc<RefCell<Vec<u8>>>,
}
impl Log {
    fn add(&self, line: u8) -> usize {
        let mut lines = self.lines.borrow_mut();
        if line == 0 {
            return 0;
        }
        lines.push(line);
        lines.len()
    }
}
fn run(a: u8, b: u8) -> Vec<u8> {
    let lines = Rc::new(RefCell::new(Vec::new()));
    let logs = [Log { lines: lines.clone() }, Log { lines: Rc::clone(&lines) }];
    logs[0].add(a);
    for line in lines.borrow().iter() {
        if *line == 3 {
            logs[1].add(b);
        }
    }
    if let Some(2) = lines.borrow().first() {
        logs[1].add(b);
    }
    for _ in 0..2 {
        let held = lines.borrow();
        if held.is_empty() {
            continue;
        }
        break;
    }
    logs[1].add(b);
    lines.take()
}
