fn f() -> u64 {
    E::A as u64
}
#[repr(u8, align(4))]
enum E {
    A = !0,
}
