#[rustfmt::skip]
fn run(x: u8) -> String {
    let last = (
        #[cfg(test)]
        1,
        x
    );
    let first = (
        x,
        #[cfg(test)]
        1
    );
    format!("{last:?} {first:?}")
}
