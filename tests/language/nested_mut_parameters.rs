struct Slots<'a> {
    one: &'a mut u8,
    many: &'a mut [u8],
}
fn run(slots: Slots, extra: Option<&mut u8>, pair: (&mut bool, u8), text: &mut String) {
    slots.many.fill(*slots.one);
    *slots.one = pair.1;
    if let Some(extra) = extra {
        *extra ^= 1;
        *pair.0 = true;
        text.push('é');
    }
}
