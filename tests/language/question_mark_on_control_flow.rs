use std::ops::ControlFlow;

fn f(items: &[u8], is_short: bool) -> ControlFlow<u8, usize> {
    // The second arm's type is known only once its index has been looked up.
    let limits = match is_short {
        false => &LIMITS,
        true => &LIMITS[..1],
    };
    let mut total = 0;
    for (item, limit) in items.iter().zip(limits) {
        total += usize::from(below(*item, *limit)?);
    }
    ControlFlow::Continue(total)
}

const LIMITS: [u8; 3] = [200, 100, 50];

fn below(item: u8, limit: u8) -> ControlFlow<u8, bool> {
    if item < limit {
        ControlFlow::Continue(item % 2 == 0)
    } else {
        ControlFlow::Break(item)
    }
}
