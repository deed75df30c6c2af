use std::cell::Cell;
struct Loud<'a>(&'a Cell<u64>, u8);
impl Drop for Loud<'_> {
    fn drop(&mut self) {
        self.0.set(self.0.get().wrapping_mul(31).wrapping_add(self.1 as u64));
    }
}
struct Both<'a> {
    first: Loud<'a>,
    second: Option<Box<Loud<'a>>>,
}
fn run(a: u8, b: bool) -> u64 {
    let log = Cell::new(0);
    scopes(&log, a, b);
    let _ = early(&log, a);
    temporaries(&log, a);
    log.get()
}
fn scopes(log: &Cell<u64>, a: u8, b: bool) {
    let mut x = Loud(log, 1);
    let y = Loud(log, 2);
    let _ = Loud(log, 3);
    let late;
    if b {
        late = Loud(log, 4);
        consume(y, late);
    }
    x = Loud(log, 5);
    let mut both = Both { second: (a > 9).then(|| Box::new(Loud(log, 6))), first: Loud(log, 7) };
    both.first = Loud(log, 8);
    if a % 2 == 0 {
        both.second.take();
    }
    std::mem::swap(&mut x, &mut both.first);
    let x = Loud(log, 9);
}
fn consume(_: Loud, _named: Loud) {}
fn early(log: &Cell<u64>, a: u8) -> Option<u8> {
    let _outer = Loud(log, 10);
    'all: for i in 0..3 {
        let _each = Loud(log, 11 + i);
        loop {
            let _inner = Loud(log, 15);
            match a.wrapping_add(i) % 5 {
                0 => continue 'all,
                1 => break 'all,
                2 => return Some(Loud(log, 16).1),
                _ => break,
            }
        }
        a.checked_sub(4)?;
    }
    None
}
fn temporaries(log: &Cell<u64>, a: u8) {
    let kept = &Loud(log, 20);
    let n = Loud(log, 21).1 + Loud(log, 22).1;
    if Loud(log, 23).1 > a && Loud(log, 24).1 > 0 {
        Loud(log, 25);
    }
    match Loud(log, 26).1 {
        _ => drop(Loud(log, 27)),
    }
    if let 28 = Loud(log, 28 + a % 2).1 {
        Loud(log, 30);
    } else {
        Loud(log, 31);
    }
    match (a > 3).then(|| Loud(log, 32)) {
        Some(taken) => drop(Loud(log, taken.1 + 1)),
        None => {}
    }
    let (p, q) = (Loud(log, 34), Loud(log, n));
    Some(p).map(|it| it.1).unwrap_or(kept.1);
}
