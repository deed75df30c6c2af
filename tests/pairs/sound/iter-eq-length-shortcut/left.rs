fn f() -> Option<u8> {
    let mut a = 0..3u8;
    let _ = a.by_ref().eq(0..7u8);
    a.next()
}
